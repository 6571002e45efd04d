// The panel with the tree of nodes. It owns which of them are open, and the search.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct Outline Outline;

// NULL if memory runs out.
Outline *outline_new(void);
// Takes NULL too.
void outline_free(Outline *outline);

// For a new scene, or one whose nodes have come or gone.
void reset_outline(Viewer *viewer, bool new_scene);
// Opens and scrolls to the selection when the panel is next run.
void outline_reveal(Viewer *viewer);
void focus_search(Viewer *viewer);
// Selects the row above or below; and closes or opens the selected one.
void outline_step(Viewer *viewer, int way);
void outline_fold(Viewer *viewer, bool open);
void run_outline(Viewer *viewer);
