// The panel about one object: why it is not drawn, its fields, its states and its controllers. It
// owns its scrolling, and what is unfolded in it.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct Inspector Inspector;

// NULL if memory runs out.
Inspector *inspector_new(void);
// Takes NULL too.
void inspector_free(Inspector *inspector);

void start_renaming(Viewer *viewer);
void inspector_scroll_to_top(Viewer *viewer);
void inspector_scroll_to_controller(Viewer *viewer);
// Such as "Keyframe: translation". Lasts until the next call.
const char *controller_label(const void *controller);
void run_inspector(Viewer *viewer);
