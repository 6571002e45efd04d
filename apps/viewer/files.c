// A worker reads the file and makes a Document of it. The main thread polls, and takes that up only
// when no dialog or drag is under way. A load that is given up frees itself when its task ends.
#include "files.h"

#include "../cli/output.h"
#include "../cli/scenes.h"
#include "dialog.h"
#include "files_internal.h"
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

static const double READING_SHARE = 0.6; // of the progress bar

typedef struct BackgroundLoad {
    Viewer *viewer;
    char path[PATH_MAX];
    Stamp stamp;
    bool reload, adds_animation;
    BoughTask *task; // NULL once it has finished

    BoughFileForm *form; // until the document has it
    bool is_bare;
    Document *document; // NULL if it failed
    BoughError error;
} BackgroundLoad;

static bool note_progress(void *task, double fraction) {
    bough_task_set_progress(task, READING_SHARE * fraction);
    return !bough_task_is_cancelled(task);
}

static BoughScene *read_scene(BackgroundLoad *load, BoughTask *task) {
    const ViewerOptions *options = load->viewer->options;
    BoughLoadOptions watched = options->load;
    watched.progress = note_progress;
    watched.context = task;
    watched.form = &load->form;
    void *loaded = *load->path ? load_object(load->path, &watched, &load->error)
                               : demo_scene_new(&load->error);
    load->is_bare = load->form && bough_is(loaded, BOUGH_TYPE(BoughNode));
    BoughScene *scene = as_scene(loaded, load->path, &load->error);
    if (*load->path && !load->adds_animation) return scene;
    return with_animations(scene, options->animation_files, &options->load, &load->error);
}

// Does here what the first frame would otherwise stall on.
static void decode_ahead(const Document *document, BoughTask *task) {
    size_t count = document->kept.count;
    for (size_t i = 1; i < count && !bough_task_is_cancelled(task); i += 2) {
        BoughTexture *texture = bough_cast(BoughTexture, document->kept.items[i]);
        if (!texture) continue;
        bough_texture_image(texture, &(BoughImage){0}, NULL);
        bough_task_set_progress(task, 0.8 + 0.2 * (double)i / (double)count);
    }
    bough_update_bounds(document->shown->root);
}

static void run_load(BoughTask *task, void *data) {
    BackgroundLoad *load = data;
    BoughScene *scene = read_scene(load, task);
    bough_task_set_progress(task, READING_SHARE);
    if (scene) load->document = document_new(scene, &load->error);
    if (!load->document) return;
    load->document->form = load->form;
    load->document->is_bare = load->is_bare;
    load->form = NULL;
    decode_ahead(load->document, task);
}

static void free_load(BackgroundLoad *load) {
    bough_file_form_free(load->form);
    document_free(load->document);
    bough_free(load);
}

static void finish_load(BoughTask *task, void *data) {
    (void)task;
    BackgroundLoad *load = data;
    load->task = NULL;
    if (load->viewer->files->load != load) free_load(load);
}

void cancel_load(Viewer *viewer) {
    BackgroundLoad *load = viewer->files->load;
    viewer->files->load = NULL;
    viewer->stale = true;
    if (load && load->task)
        bough_task_cancel(load->task);
    else if (load)
        free_load(load);
}

Stamp stamp_of_sources(const Viewer *viewer) {
    Stamp all = {0};
    if (!viewer->files->has_scene || !is_text_path(viewer->files->path)) return all;
    for (size_t i = 0; i < viewer->document->instances.count; i++) {
        Stamp each = stamp_of(bough_get_text(viewer->document->instances.items[i], "source"));
        all = (Stamp){all.inode ^ each.inode, all.size + each.size, all.seconds + each.seconds,
                      all.nanoseconds + each.nanoseconds};
    }
    return all;
}

static bool start_load(Viewer *viewer, const char *path, BoughError *error) {
    SceneFiles *files = viewer->files;
    if (strlen(path) >= PATH_MAX) return bough_fail(error, BOUGH_ERROR_IO, "the path is too long");
    BackgroundLoad *load = bough_allocate(1, sizeof *load);
    if (!load) return bough_fail_memory(error);
    cancel_load(viewer);
    load->viewer = viewer;
    snprintf(load->path, sizeof load->path, "%s", path);
    memcpy(files->browsed, load->path, sizeof files->browsed);
    load->stamp = stamp_of(path);
    load->reload = is_same_file(path, files->path);
    load->adds_animation = load->reload && files->adds_animation;
    if (load->reload) files->tried = load->stamp;
    if (load->reload) files->sources_tried = stamp_of_sources(viewer);
    load->task = bough_task_start(files->channel, run_load, finish_load, load, error);
    if (load->task)
        files->load = load;
    else
        bough_free(load);
    return files->load != NULL;
}

void open_file(Viewer *viewer, const char *path) {
    BoughError error;
    if (!start_load(viewer, path, &error)) show_error(viewer, &error);
}

void open_neighbour(Viewer *viewer, int way) {
    const char *from = viewer->files->browsed, *name = bough_path_name(from);
    Pointers names = {0};
    list_folder(from, false, &names);
    size_t before = 0;
    while (before < names.count && strverscmp(names.items[before], name) < 0) before++;
    bool listed = before < names.count && strcmp(names.items[before], name) == 0;
    if (names.count > listed) {
        size_t next = (way > 0 ? before + listed : before + names.count - 1) % names.count;
        char path[2 * PATH_MAX];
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

// A bad file on the command line ends the program, unless it is text that an editor can mend.
static void fail_load(Viewer *viewer) {
    const BackgroundLoad *load = viewer->files->load;
    bool is_first = load->reload && !viewer->files->has_scene && viewer->status == EXIT_OK;
    if (is_first) {
        viewer->status = EXIT_BAD_FILE;
        viewer->quit = viewer->options->frames || !is_text_path(load->path) || !load->stamp.inode;
    }
    show_error(viewer, &load->error);
    cancel_load(viewer);
}

static void take_load(Viewer *viewer) {
    SceneFiles *files = viewer->files;
    BackgroundLoad *load = files->load;
    Document *document = load->document;
    load->document = NULL;
    stop_paging(viewer); // it borrows the origin
    memcpy(files->path, load->path, sizeof files->path);
    memcpy(files->origin, load->path, sizeof files->origin);
    files->loaded = files->tried = load->stamp;
    files->adds_animation = load->adds_animation;
    viewer->status = EXIT_OK;
    dismiss_error(viewer);
    bool reload = load->reload && files->has_scene;
    install_document(viewer, document, reload);
    if (reload && !has_notice(viewer))
        notify(viewer, theme.text, "Reloaded %s", shown(bough_path_name(files->path)));
    files->has_scene = true;
    files->sources_tried = stamp_of_sources(viewer);
    cancel_load(viewer);
}

// The question comes after the load, so a bad file asks nothing, and edits made meanwhile count.
static void offer_load(Viewer *viewer) {
    const BackgroundLoad *load = viewer->files->load;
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
            "Opening %s would discard the changes that you have not saved.", name);
}

// A change counts once the file has stayed the same for two looks, as it may be half written.
static void watch(Viewer *viewer) {
    SceneFiles *files = viewer->files;
    uint64_t now = bough_monotonic_us();
    if (files->load || now - files->polled_at < POLL_US) return;
    Stamp stamp = stamp_of(files->path);
    Stamp sources = stamp_of_sources(viewer);
    bool changed = !same_stamp(stamp, files->tried) || !same_stamp(sources, files->sources_tried);
    if (stamp.inode && changed && same_stamp(stamp, files->polled) &&
        same_stamp(sources, files->sources_polled))
        open_file(viewer, files->path);
    files->polled = stamp;
    files->sources_polled = sources;
    files->polled_at = now;
}

void poll_files(Viewer *viewer) {
    SceneFiles *files = viewer->files;
    bough_channel_poll(files->channel);
    if (dialog_kind(viewer) != DIALOG_NONE && dialog_kind(viewer) != DIALOG_HELP) return;
    files->quit_after_saving = false;
    watch(viewer);
    viewer->stale |= files->load != NULL;
    if (!files->load || files->load->task || viewer->ui.held_by) return;
    if (files->load->document)
        offer_load(viewer);
    else
        fail_load(viewer);
}

bool start_files(Viewer *viewer, BoughError *error) {
    const char *path = viewer->options->path;
    SceneFiles *files = viewer->files = bough_allocate(1, sizeof *files);
    if (!files) return bough_fail_memory(error);
    snprintf(files->path, sizeof files->path, "%s", path);
    files->adds_animation = true;
    files->workers = bough_workers_new(2, error);
    if (files->workers) files->channel = bough_channel_new(files->workers, error);
    if (!files->channel || !start_load(viewer, path, error)) return false;
    // Most files are refused at once, if at all, and then no window need flash up.
    uint64_t until = bough_monotonic_us() + HEAD_START_US;
    while (bough_channel_poll(files->channel) && bough_monotonic_us() < until) usleep(1000);
    if (!files->load->task && !files->load->document) fail_load(viewer);
    return true;
}

void stop_files(Viewer *viewer) {
    if (!viewer->files) return;
    cancel_load(viewer);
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

const char *document_path(const Viewer *viewer) {
    return viewer->files->path;
}

const char *document_origin(const Viewer *viewer) {
    return viewer->files->origin;
}
