// The selected path's points, to drag in the picture.
#pragma once

typedef struct Viewer Viewer;

void run_path_points(Viewer *viewer);
