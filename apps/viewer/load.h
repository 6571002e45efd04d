// A worker reads a scene and makes a Document of it.
#pragma once

#include "run.h"
#include "work_copy.h"

typedef struct BackgroundLoad {
    // What is wanted.
    const ViewerOptions *options;
    char path[BOUGH_PATH_SIZE]; // empty for the demo
    WorkCopy *copy;             // to read in place of that; its own, and may be NULL
    bool is_new;                // an empty scene is made instead
    bool is_untitled, reload, adds_animation;

    Stamp stamp;     // of the file, at the start
    BoughTask *task; // NULL once it has finished
    bool is_given_up;

    BoughFileForm *form; // until the document has it
    bool is_bare;
    Document *document; // NULL if it failed
    BoughError error;
} BackgroundLoad;

// Starts a copy of `wanted`, which is finished by polling the channel. NULL on failure, and then
// the WorkCopy is closed.
BackgroundLoad *load_start(BoughChannel *channel, const BackgroundLoad *wanted, BoughError *error);
// Frees it, at once or when its task ends. Takes NULL.
void load_give_up(BackgroundLoad *load);
