// All that a program needs to open the viewer.
#pragma once

#include "../cli/additions.h"
#include "../cli/aim.h"

typedef struct Handover Handover;

// What it points to is borrowed for the run.
typedef struct ViewerOptions {
    const char *path; // "" for the demo scene
    bool starts_new;  // with an empty scene, if there is no file at `path`
    // These three are for that file only.
    Additions additions;
    const char *clip; // NULL for the first
    double time;      // seconds

    BoughLoadOptions load;
    uint64_t page_budget; // bytes; 0 for the usual

    int width, height; // of the window, in points; 0 for the usual
    BoughView view;    // its look, before it is aimed
    Aim aim;
    BoughRendererOptions renderer;

    uint64_t frames;           // to quit after; 0 has no limit
    const char *controls_path; // see controls.h; may be NULL

    const char *const *plugins; // that are loaded, to watch; NULL, or ends with NULL
    char *const *arguments;     // the program's own, to run it again when one changes
    Handover *handover;         // see handover.h; may be NULL
} ViewerOptions;

// Runs until the user quits, and prints any errors. Returns the exit status.
int run_viewer(const ViewerOptions *options);
