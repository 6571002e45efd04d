#include "saving.h"

#include "../cli/output.h"
#include "comments.h"
#include "dialog.h"
#include "files_internal.h"
#include "notices.h"
#include "paths.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>

// What is in a file that might be replaced.
typedef struct Contents {
    bool exists, is_imported, has_comments, names_its_images;
} Contents;

static Contents examine_file(const char *path) {
    Contents contents = {.exists = stamp_of(path).inode != 0};
    size_t size;
    char *bytes = contents.exists ? bough_read_file(path, &size, NULL) : NULL;
    const char *format = bytes ? bough_identify(bytes, size, path) : NULL;
    bool is_text = format && strcmp(format, "yaml") == 0;
    contents.is_imported = format && !is_text && strcmp(format, "bough") != 0;
    contents.has_comments = is_text && has_comments(bytes, size);
    contents.names_its_images = is_text && !memmem(bytes, size, "encoded", strlen("encoded"));
    bough_free(bytes);
    return contents;
}

static bool is_own_path(const char *path) {
    return is_text_path(path) || bough_path_has_suffix(path, "bough");
}

// Pages, and images that the text only named, stay in their files and must be found from the new
// one.
static bool write_file(const SceneFiles *files, BoughScene *scene, BoughError *error) {
    BoughSaveOptions options = {.link_images = is_text_path(files->saving) &&
                                               is_text_path(files->path) &&
                                               examine_file(files->path).names_its_images,
                                .source_path = *files->origin ? files->origin : NULL};
    if (!bough_relocate_pages(scene->root, files->path, files->saving, error)) return false;
    if (bough_save(scene, files->saving, &options, error)) return true;
    bough_relocate_pages(scene->root, files->saving, files->path, NULL);
    return false;
}

static void write_scene(Viewer *viewer) {
    SceneFiles *files = viewer->files;
    Document *document = viewer->document;
    BoughError error;
    if (!write_file(files, document->authored, &error)) {
        show_error(viewer, &error);
        return;
    }
    history_end_step(document);
    document->saved = document->applied;
    memcpy(files->path, files->saving, sizeof files->path);
    files->loaded = files->tried = stamp_of(files->path);
    files->sources_tried = stamp_of_sources(viewer);
    files->adds_animation = false;
    dismiss_error(viewer);
    // A load of this same file that is waiting holds what has just been replaced.
    if (is_same_file(files->browsed, files->path)) cancel_load(viewer);
    if (!files->load) memcpy(files->browsed, files->path, sizeof files->browsed);
    notify(viewer, theme.text, "Saved %s", shown(files->path));
    viewer->quit |= files->quit_after_saving;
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
    Contents contents = examine_file(path);
    bool is_open = is_same_file(path, files->path);
    const char *why = !contents.exists ? NULL
                      : !is_open       ? "exists already."
                      : !same_stamp(stamp_of(path), files->loaded)
                          ? "has changes on disk that are not in this window."
                      : contents.has_comments ? "was written by hand."
                                              : NULL;
    if (contents.is_imported)
        refuse(viewer, "That file is kept as it is",
               "is in an imported format, and the viewer never writes over one.");
    else if (!is_own_path(path))
        refuse(viewer, "Save as .bough or .yaml",
               "has neither suffix. `bough convert` exports other formats.");
    else if (why)
        ask(viewer, "Replace the file?",
            (Answer[3]){{"Save as…", save_as}, {"Replace", write_scene}, {"Cancel", NULL}},
            "%s %s%s", shown(bough_path_name(path)), why,
            contents.has_comments ? " Its comments and layout would be lost." : "");
    else
        write_scene(viewer);
}

void save_as(Viewer *viewer) {
    choose_file(viewer, DIALOG_SAVE);
}

void save(Viewer *viewer) {
    if (is_own_path(viewer->files->path))
        save_to(viewer, viewer->files->path);
    else
        save_as(viewer);
}

static void quit(Viewer *viewer) {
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
