// The main thread polls for a finished load, and takes it up only when no dialog or drag is under
// way.
#include "files.h"

#include "../../object/containers/dictionary_internal.h"
#include "../cli/output.h"
#include "../cli/scenes.h"
#include "dialog.h"
#include "files_internal.h"
#include "handover.h"
#include "load.h"
#include "menu.h"
#include "notices.h"
#include "paging.h"
#include "paths.h"
#include "saving.h"
#include "swap.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    POLL_US = 100000,
    HEAD_START_US = 200000
};

static const char UNTITLED[] = "untitled.yaml";

void cancel_load(Viewer *viewer) {
    load_give_up(viewer->files->load);
    viewer->files->load = NULL;
    viewer->stale = true;
}

bool is_document_file(const Viewer *viewer, const char *path) {
    return !viewer->files->is_untitled && is_same_file(path, viewer->files->path);
}

void cancel_reload(Viewer *viewer) {
    const BackgroundLoad *load = viewer->files->load;
    if (load && !load->is_untitled && is_document_file(viewer, load->path)) cancel_load(viewer);
}

// All zeros for a binary file, which holds its sources.
static Stamp stamp_of_sources(const Viewer *viewer) {
    Stamp all = {0};
    if (!viewer->files->has_scene || !is_text_path(viewer->files->path)) return all;
    const Pointers *instances = &viewer->document->instances;
    for (size_t i = 0; i < instances->count; i++)
        all = mixed_stamps(all, stamp_of(bough_get_text(instances->items[i], "source")));
    const Pointers *scripts = &viewer->document->scripts;
    for (size_t i = 0; i < scripts->count; i++) {
        const char *own = bough_get_text(scripts->items[i], "path");
        if (i && !strcmp(own, bough_get_text(scripts->items[i - 1], "path"))) continue;
        char *path = bough_path_beside(viewer->files->origin, own);
        if (path) all = mixed_stamps(all, stamp_of(path));
        bough_free(path);
    }
    return all;
}

// Tells one set of paths from another.
static uint64_t sum_of_sources(const Viewer *viewer) {
    uint64_t sum = viewer->files->has_scene ? viewer->document->scripts.count : 0;
    for (size_t i = 0; viewer->files->has_scene && i < viewer->document->instances.count; i++) {
        const char *path = bough_get_text(viewer->document->instances.items[i], "source");
        sum += bough_hash_bytes(path, strlen(path));
    }
    return sum;
}

void note_sources(Viewer *viewer) {
    viewer->files->sources_tried = stamp_of_sources(viewer);
    viewer->files->sources_sum = sum_of_sources(viewer);
}

static bool start_load(Viewer *viewer, const char *path, BackgroundLoad *wanted,
                       BoughError *error) {
    SceneFiles *files = viewer->files;
    if (strlen(path) >= BOUGH_PATH_SIZE)
        return bough_fail(error, BOUGH_ERROR_IO, "the path is too long");
    cancel_load(viewer);
    wanted->options = viewer->options;
    snprintf(wanted->path, sizeof wanted->path, "%s", path);
    memcpy(files->browsed, wanted->path, sizeof files->browsed);
    if (!wanted->is_untitled) wanted->stamp = stamp_of(path);
    wanted->reload = !wanted->is_untitled && is_document_file(viewer, path);
    wanted->adds_animation = wanted->reload && files->adds_animation;
    if (wanted->reload) files->tried = wanted->stamp;
    if (wanted->reload) note_sources(viewer);
    files->load = load_start(files->channel, wanted, error);
    return files->load != NULL;
}

static bool start_new(Viewer *viewer, const char *path, BoughError *error) {
    return start_load(viewer, *path ? path : UNTITLED,
                      &(BackgroundLoad){.is_new = true, .is_untitled = !*path}, error);
}

static bool start_work_copy(Viewer *viewer, WorkCopy *copy, BoughError *error) {
    BackgroundLoad wanted = {.copy = copy, .is_untitled = copy->note.is_untitled};
    return start_load(viewer, copy->note.path, &wanted, error);
}

void open_file(Viewer *viewer, const char *path) {
    BoughError error;
    if (!start_load(viewer, path, &(BackgroundLoad){0}, &error)) show_error(viewer, &error);
}

void new_scene(Viewer *viewer) {
    BoughError error;
    if (!start_new(viewer, "", &error)) show_error(viewer, &error);
}

void open_work_copy(Viewer *viewer, WorkCopy *copy) {
    BoughError error;
    if (!start_work_copy(viewer, copy, &error)) show_error(viewer, &error);
}

void reload_file(Viewer *viewer) {
    if (viewer->files->is_untitled)
        notify(viewer, theme.warning, "This scene has no file yet");
    else
        open_file(viewer, viewer->files->path);
}

void open_neighbour(Viewer *viewer, int way) {
    const char *from = viewer->files->browsed, *name = bough_path_name(from);
    Pointers names = {0};
    list_folder(from, false, &names);
    size_t before = 0;
    while (before < names.count && compare_names(names.items[before], name) < 0) before++;
    bool listed = before < names.count && strcmp(names.items[before], name) == 0;
    if (names.count > listed) {
        size_t next = (way > 0 ? before + listed : before + names.count - 1) % names.count;
        char path[2 * BOUGH_PATH_SIZE];
        snprintf(path, sizeof path, "%.*s%s", (int)(name - from), from, (char *)names.items[next]);
        open_file(viewer, path);
    } else {
        notify(viewer, theme.warning, "There is no other scene in this folder");
    }
    free_names(&names);
}

bool load_progress(const Viewer *viewer, const char **name, double *fraction) {
    const BackgroundLoad *load = viewer->files->load;
    if (!load || !load->task) return false;
    *name = *load->path ? bough_path_name(load->path) : "the demo";
    *fraction = bough_task_progress(load->task);
    return true;
}

// A bad file on the command line ends the program, unless it is text that an editor can mend, or
// there is work on it to recover.
static void fail_load(Viewer *viewer) {
    const BackgroundLoad *load = viewer->files->load;
    bool is_first = load->reload && !viewer->files->has_scene && viewer->status == EXIT_OK;
    if (is_first) {
        bool can_mend = is_text_path(load->path) && load->stamp.inode;
        viewer->status = EXIT_BAD_FILE;
        viewer->quit = !find_lost_work(viewer) && (viewer->options->frames || !can_mend);
    }
    show_error(viewer, &load->error);
    if (is_first && viewer->quit && is_own_path(load->path) && !is_there(load->path))
        fputs("bough: to start a new scene there, add --new\n", stderr);
    cancel_load(viewer);
}

// A binary copy of text has lost its comments, so a save must ask before it replaces them.
static void take_work_copy(Viewer *viewer, WorkCopy *copy) {
    SceneFiles *files = viewer->files;
    bool has_its_form = copy->is_text || !is_text_path(files->path);
    memcpy(files->origin, copy->note.origin, sizeof files->origin);
    files->loaded = has_its_form ? copy->note.loaded : (Stamp){0};
    resume_work(viewer, copy);
}

static void take_load(Viewer *viewer) {
    SceneFiles *files = viewer->files;
    BackgroundLoad *load = files->load;
    Document *document = load->document;
    load->document = NULL;
    stop_paging(viewer); // it borrows the origin
    cancel_plugin_trial(viewer);
    forget_work(viewer);
    memcpy(files->path, load->path, sizeof files->path);
    memcpy(files->origin, load->path, sizeof files->origin);
    files->loaded = files->tried = load->stamp;
    files->is_untitled = load->is_untitled;
    files->adds_animation = load->adds_animation;
    viewer->status = EXIT_OK;
    dismiss_error(viewer);
    bool reload = load->reload && files->has_scene && !load->copy;
    bool is_handed_over = viewer->options->handover && !files->has_scene;
    install_document(viewer, document, reload);
    if (reload && !has_notice(viewer))
        notify(viewer, theme.text, "Reloaded %s", shown(bough_path_name(files->path)));
    if (load->copy)
        take_work_copy(viewer, load->copy);
    else if (!reload && !is_handed_over)
        find_lost_work(viewer);
    load->copy = NULL;
    files->has_scene = true;
    note_sources(viewer);
    cancel_load(viewer);
}

// The question comes after the load, so a bad file asks nothing, and edits made meanwhile count.
static void offer_load(Viewer *viewer, const BackgroundLoad *load) {
    const char *name = shown(bough_path_name(load->path));
    if (!history_is_unsaved(viewer->document))
        take_load(viewer);
    else if (load->reload)
        ask(viewer, "Reload and lose your changes?",
            (Answer[3]){{"Keep mine", cancel_load}, {"Reload", take_load}, {"Cancel", cancel_load}},
            "Reloading %s would discard the changes that you have made here and not saved.", name);
    else
        ask(viewer, "Save your changes?",
            (Answer[3]){{"Save", save}, {"Discard", take_load}, {"Cancel", cancel_load}},
            "Opening %s would discard the changes that you have not saved.",
            load->is_new ? "a new scene" : name);
}

// A change counts once the file has stayed the same for two looks, as it may be half written.
static void watch(Viewer *viewer) {
    SceneFiles *files = viewer->files;
    uint64_t now = bough_monotonic_us();
    if (files->load || now - files->polled_at < POLL_US) return;
    // A model that the author has just added is no change on the disk.
    if (sum_of_sources(viewer) != files->sources_sum) note_sources(viewer);
    Stamp stamp = stamp_of(files->path);
    Stamp sources = stamp_of_sources(viewer);
    bool changed = !same_stamp(stamp, files->tried) || !same_stamp(sources, files->sources_tried);
    if (stamp.inode && !files->is_untitled && changed && same_stamp(stamp, files->polled) &&
        same_stamp(sources, files->sources_polled))
        open_file(viewer, files->path);
    files->polled = stamp;
    files->sources_polled = sources;
    files->polled_at = now;
    // A plugin waits for a drag, a menu or some typing to end.
    if (!files->load && !viewer->ui.held_by && !viewer->ui.focus.owner && !menu_is_open(viewer))
        watch_plugins(viewer);
}

void poll_files(Viewer *viewer) {
    SceneFiles *files = viewer->files;
    bough_channel_poll(files->channel);
    keep_work(viewer);
    if (dialog_kind(viewer) != DIALOG_NONE && dialog_kind(viewer) != DIALOG_HELP) return;
    files->quit_after_saving = false;
    watch(viewer);
    viewer->stale |= files->load != NULL;
    if (!files->load) offer_lost_work(viewer);
    if (!files->load || files->load->task || viewer->ui.held_by) return;
    if (files->load->document)
        offer_load(viewer, files->load);
    else
        fail_load(viewer);
}

static bool start_first_load(Viewer *viewer, BoughError *error) {
    const ViewerOptions *options = viewer->options;
    const char *folder = options->handover ? handed_work(options->handover) : "";
    if (*folder) {
        WorkCopy *copy = work_copy_open(folder, !is_trial_run(options));
        return copy ? start_work_copy(viewer, copy, error)
                    : bough_fail(error, BOUGH_ERROR_IO, "cannot open the work in %s", folder);
    }
    if (options->starts_new && !is_there(options->path))
        return start_new(viewer, options->path, error);
    return start_load(viewer, options->path, &(BackgroundLoad){0}, error);
}

// A run that only finds out whether the plugins can load and pose the scene.
static bool run_trial(Viewer *viewer, BoughError *error) {
    BackgroundLoad *load = viewer->files->load;
    viewer->quit = true;
    bough_channel_wait(viewer->files->channel);
    if (!load->document) {
        *error = load->error;
        return false;
    }
    document_free(viewer->document);
    viewer->document = load->document;
    load->document = NULL;
    if (!resume_viewing(viewer)) pose(viewer);
    return true;
}

bool start_files(Viewer *viewer, BoughError *error) {
    const char *path = viewer->options->path;
    SceneFiles *files = viewer->files = bough_allocate(1, sizeof *files);
    if (!files) return bough_fail_memory(error);
    snprintf(files->path, sizeof files->path, "%s", path);
    const Handover *handover = viewer->options->handover;
    files->adds_animation = !handover || hands_over_animation(handover);
    start_watching_plugins(viewer);
    files->workers = bough_workers_new(2, error);
    if (files->workers) files->channel = bough_channel_new(files->workers, error);
    if (!files->channel || !start_first_load(viewer, error)) return false;
    if (is_trial_run(viewer->options)) return run_trial(viewer, error);
    // Most files are refused at once, if at all, and then no window need flash up.
    uint64_t until = bough_monotonic_us() + HEAD_START_US;
    while (bough_channel_poll(files->channel) && bough_monotonic_us() < until) usleep(1000);
    if (!files->load->task && !files->load->document) fail_load(viewer);
    return true;
}

void stop_files(Viewer *viewer) {
    if (!viewer->files) return;
    cancel_load(viewer);
    cancel_plugin_trial(viewer);
    stop_recovery(viewer);
    bough_channel_free(viewer->files->channel);
    bough_workers_free(viewer->files->workers);
    bough_free(viewer->files);
}

bool is_loading(const Viewer *viewer) {
    return viewer->files->load != NULL;
}

bool has_scene(const Viewer *viewer) {
    return viewer->files->has_scene;
}

bool is_untitled(const Viewer *viewer) {
    return viewer->files->is_untitled;
}

const char *document_path(const Viewer *viewer) {
    return viewer->files->path;
}

const char *document_origin(const Viewer *viewer) {
    return viewer->files->origin;
}
