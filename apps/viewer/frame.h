// Drawing a frame: the scene, the interface over it, and any screenshot.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef enum Shot {
    SHOT_NONE,
    SHOT_PICTURE,
    SHOT_WINDOW
} Shot;

// Draws the scene, and the interface over it.
bool draw_frame(Viewer *viewer, BoughError *error);
