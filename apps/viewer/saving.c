#include "saving.h"

#include "../cli/output.h"
#include "dialog.h"
#include "files_internal.h"
#include "notices.h"
#include "paths.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>

// Whether a save would replace a file of another program's with one of another format.
static bool is_imported(const char *path) {
    size_t size;
    char *bytes = bough_read_file(path, &size, NULL);
    const char *format = bytes ? bough_identify(bytes, size, path) : NULL;
    bough_free(bytes);
    if (format && is_nif_path(path)) return strcmp(format, "nif") != 0;
    return format && strcmp(format, "yaml") != 0 && strcmp(format, "bough") != 0;
}

enum {
    MOST_LISTED = 6
};

// A save that has something to warn of is called off, unless the user has agreed.
typedef struct Attempt {
    bool is_agreed;
    size_t losses;
    char listed[2048]; // the first few
} Attempt;

static void note_loss(void *context, const char *message) {
    Attempt *attempt = context;
    if (attempt->is_agreed) report_warning("%s", message);
    size_t used = strlen(attempt->listed);
    const char *gist = strstr(message, "not carried");
    if (attempt->losses++ < MOST_LISTED)
        snprintf(attempt->listed + used, sizeof attempt->listed - used, "%s%.300s.",
                 used ? "\n" : "", gist ? gist : message);
}

static bool may_go_on(void *context, double fraction) {
    (void)fraction;
    const Attempt *attempt = context;
    return attempt->is_agreed || !attempt->losses;
}

// Pages stay in their files, and must be found from the new one.
static bool write_file(Viewer *viewer, Attempt *attempt, BoughError *error) {
    const SceneFiles *files = viewer->files;
    const Document *document = viewer->document;
    BoughNode *root = document->authored->root;
    BoughSaveOptions options = {.format = is_nif_path(files->saving) ? files->nif_format : NULL,
                                .source_path = *files->origin ? files->origin : NULL,
                                .form = document->form,
                                .progress = may_go_on,
                                .warn = note_loss,
                                .context = attempt};
    const char *const *animations = viewer->options->additions.animations;
    if (files->adds_animation && animations && *animations && is_nif_path(files->saving))
        note_loss(attempt, "What the model can hold of the animation from --with goes into it. To "
                           "keep that out, open the model by itself");
    if (!bough_relocate_pages(root, files->path, files->saving, error)) return false;
    if (bough_save(top_to_save(document->authored, document->is_bare), files->saving, &options,
                   error))
        return true;
    bough_relocate_pages(root, files->saving, files->path, NULL);
    return false;
}

static void write_anyway(Viewer *viewer);
static void write_scene(Viewer *viewer);

static void write_for_morrowind(Viewer *viewer) {
    viewer->files->nif_format = "nif-4.0.0.2";
    write_scene(viewer);
}

static void write_for_oblivion(Viewer *viewer) {
    viewer->files->nif_format = "nif-20.0.0.5";
    write_scene(viewer);
}

static void write_with(Viewer *viewer, Attempt attempt) {
    SceneFiles *files = viewer->files;
    Document *document = viewer->document;
    BoughError error;
    if (!write_file(viewer, &attempt, &error)) {
        if (error.kind == BOUGH_ERROR_CANCELLED)
            ask(viewer, "The file cannot stay as it was",
                (Answer[3]){{"Save as…", save_as}, {"Write it", write_anyway}, {"Cancel", NULL}},
                "%s%s", attempt.listed,
                attempt.losses > MOST_LISTED ? "\nThere is more, which the terminal will list."
                                             : "");
        else if (error.kind == BOUGH_ERROR_ARGUMENT && is_nif_path(files->saving) &&
                 !files->nif_format)
            ask(viewer, "For which game?",
                (Answer[3]){{"Morrowind", write_for_morrowind},
                            {"Oblivion", write_for_oblivion},
                            {"Cancel", NULL}},
                "The scene has no NIF to go back into, so %s will be made anew, in version 4.0.0.2 "
                "or 20.0.0.5.",
                shown(bough_path_name(files->saving)));
        else
            show_error(viewer, &error);
        return;
    }
    history_end_step(document);
    document->saved = document->applied;
    forget_work(viewer);
    files->is_untitled = false;
    if (is_nif_path(files->saving))
        memcpy(files->saved_nif, files->saving, sizeof files->saved_nif);
    memcpy(files->path, files->saving, sizeof files->path);
    files->loaded = files->tried = stamp_of(files->path);
    note_sources(viewer);
    files->adds_animation = false;
    dismiss_error(viewer);
    cancel_reload(viewer);
    if (!files->load) memcpy(files->browsed, files->path, sizeof files->browsed);
    notify(viewer, theme.text, "Saved %s", shown(files->path));
    viewer->quit |= files->quit_after_saving;
}

static void write_anyway(Viewer *viewer) {
    write_with(viewer, (Attempt){.is_agreed = true});
}

static void write_scene(Viewer *viewer) {
    write_with(viewer, (Attempt){0});
}

static void refuse(Viewer *viewer, const char *title, const char *why) {
    ask(viewer, title, (Answer[3]){{"Save as…", save_as}, {"Cancel", NULL}}, "%s %s",
        shown(bough_path_name(viewer->files->saving)), why);
}

void save_to(Viewer *viewer, const char *path) {
    SceneFiles *files = viewer->files;
    if (strlen(path) >= sizeof files->saving) {
        notify(viewer, theme.bad, "That path is too long");
        return;
    }
    snprintf(files->saving, sizeof files->saving, "%s", path);
    bool exists = stamp_of(path).inode != 0;
    // A NIF is replaced without a question only once this window has written it.
    bool is_ours =
        is_document_file(viewer, path) && (!is_nif_path(path) || !strcmp(path, files->saved_nif));
    if (!is_ours) files->nif_format = NULL, files->saved_nif[0] = '\0';
    const char *why = !exists    ? NULL
                      : !is_ours ? "exists already."
                      : !same_stamp(stamp_of(path), files->loaded)
                          ? "has changes on disk that are not in this window."
                          : NULL;
    if (exists && is_imported(path))
        refuse(viewer, "That file is kept as it is",
               "is in an imported format, and the viewer never writes over one.");
    else if (!is_own_path(path) && !is_nif_path(path))
        refuse(viewer, "Save as .bough, .yaml or .nif",
               "has none of those suffixes. `bough convert` exports other formats.");
    else if (why)
        ask(viewer, "Replace the file?",
            (Answer[3]){{"Save as…", save_as}, {"Replace", write_scene}, {"Cancel", NULL}}, "%s %s",
            shown(bough_path_name(path)), why);
    else
        write_scene(viewer);
}

void save_as(Viewer *viewer) {
    choose_file(viewer, DIALOG_SAVE);
}

void save(Viewer *viewer) {
    const SceneFiles *files = viewer->files;
    bool is_saved_nif = *files->saved_nif && !strcmp(files->path, files->saved_nif);
    if ((is_own_path(files->path) || is_saved_nif) && !files->is_untitled)
        save_to(viewer, viewer->files->path);
    else
        save_as(viewer);
}

static void quit(Viewer *viewer) {
    forget_work(viewer);
    viewer->quit = true;
}

static void save_and_quit(Viewer *viewer) {
    viewer->files->quit_after_saving = true;
    save(viewer);
}

void request_quit(Viewer *viewer) {
    if (history_is_unsaved(viewer->document))
        ask(viewer, "Save your changes?",
            (Answer[3]){{"Save", save_and_quit}, {"Discard", quit}, {"Cancel", NULL}},
            "Quitting would discard the changes that you have not saved.");
    else
        quit(viewer);
}
