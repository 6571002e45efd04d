// Lines and labels over the scene. With a selection, bounds and normals are only for what is in it.
#pragma once

#include "pointers.h"

typedef struct Viewer Viewer;

typedef struct Overlays {
    bool grid, bounds, skeleton, normals, levels, markers;
} Overlays;

// The skins' bones or, where nothing is skinned, the nodes. Free `items`.
Pointers list_joints(const Viewer *viewer);
// The distance between the lines of the grid, as it is or would be drawn.
float grid_step(const Viewer *viewer);
void draw_overlays(Viewer *viewer);
