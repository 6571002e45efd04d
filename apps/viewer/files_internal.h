// What files.c shares with the parts that save, recover and hand over.
#pragma once

#include "files.h"
#include "plugins.h"
#include "recovery.h"

struct SceneFiles {
    char path[BOUGH_PATH_SIZE];          // the document's; empty for the demo
    char origin[BOUGH_PATH_SIZE];        // the one it was loaded from
    char browsed[BOUGH_PATH_SIZE];       // the last one asked for, though it may have failed
    Stamp loaded;                        // of what the document came from, or was saved as
    Stamp tried, polled;                 // at the last load, good or bad; and at the last look
    Stamp sources_tried, sources_polled; // the same, of all its instances' files together
    uint64_t sources_sum;
    uint64_t polled_at;
    bool has_scene;      // something has loaded
    bool is_untitled;    // `path` is only a proposal, and no file there is the document's
    bool adds_animation; // --with is for this file

    BoughWorkers *workers;
    BoughChannel *channel;
    struct BackgroundLoad *load; // running, or done and waiting for its turn

    char saving[BOUGH_PATH_SIZE];
    bool quit_after_saving;
    // The NIF that was last written, and its format if the scene needed one to be chosen.
    char saved_nif[BOUGH_PATH_SIZE];
    const char *nif_format;

    Recovery recovery;
    PluginWatch plugins;
};

// Takes the sources' files as they are now for the ones that the scene shows.
void note_sources(Viewer *viewer);
// Whether that is where the document is saved.
bool is_document_file(const Viewer *viewer, const char *path);
// Drops a load of that file, which holds what a save has just replaced.
void cancel_reload(Viewer *viewer);
// As open_file does. It takes the copy.
void open_work_copy(Viewer *viewer, WorkCopy *copy);
