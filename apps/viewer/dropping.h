// Dragging a file from the browser into the picture. A node is added as soon as the mouse gets
// there, and follows it; all of that is one step for undo, which Esc takes back.
#pragma once

#include "ui.h"

typedef struct Viewer Viewer;

typedef struct Dropping {
    bool on_surface;     // or else on the grid
    double step, height; // of the grid
    int quarter_turns;
    BoughNode *node; // being dragged; may be NULL
    bool has_failed;
} Dropping;

// For each pass in which the file's tile is held.
void drag_file(Viewer *viewer, Dropping *dropping, const char *path, Touch touch);
