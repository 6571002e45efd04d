// Navigation meshes: adding, baking and showing them.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

// Each is one step for undo, and shows its own failure.
void add_nav_mesh(Viewer *viewer);
// Bakes them all from the scene as it was authored. If there is none, it adds one.
void bake_nav_meshes(Viewer *viewer);

// Whether one needs baking. While an edit is being made, the answer is that from before it.
bool needs_baking(Viewer *viewer);
// True if some were left out.
bool add_nav_mesh_lines(Viewer *viewer);
BoughVec4 door_color(const BoughNavDoor *door);
