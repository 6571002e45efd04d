// The selected path's points, to drag and add in the picture. The timeline keeps the chosen one.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

// The selected controller, or else the node's last path. May be NULL.
BoughPathController *selected_path(const Viewer *viewer);
void run_path_points(Viewer *viewer);
