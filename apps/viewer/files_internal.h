// What files.c shares with saving.c.
#pragma once

#include "files.h"
#include "paths.h"
#include <limits.h>

struct SceneFiles {
    char path[PATH_MAX];                 // the document's; empty for the demo
    char origin[PATH_MAX];               // the one it was loaded from
    char browsed[PATH_MAX];              // the last one asked for, though it may have failed
    Stamp loaded;                        // of what the document came from, or was saved as
    Stamp tried, polled;                 // at the last load, good or bad; and at the last look
    Stamp sources_tried, sources_polled; // the same, of all its instances' files together
    uint64_t polled_at;
    bool has_scene;      // something has loaded
    bool adds_animation; // --with is for this file

    BoughWorkers *workers;
    BoughChannel *channel;
    struct BackgroundLoad *load; // running, or done and waiting for its turn

    char saving[PATH_MAX];
    bool quit_after_saving;
};

// All zeros for a binary file, which holds its sources.
Stamp stamp_of_sources(const Viewer *viewer);
