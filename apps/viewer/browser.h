// The panel with a folder's models, images and sounds, to drag into the picture.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct Browser Browser;

// NULL if memory runs out.
Browser *browser_new(void);
// Takes NULL too.
void browser_free(Browser *browser);

void toggle_browser(Viewer *viewer);
// The folder in it, or else the scene's. It ends in a slash.
const char *browsed_folder(Viewer *viewer);
// The step of its grid while it is open, and otherwise 0.
double building_step(const Viewer *viewer);
// Call between frames. True while it is waiting for a file.
bool poll_browser(Viewer *viewer);
void run_browser(Viewer *viewer);
