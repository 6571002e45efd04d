// The selected path's points, to drag and add in the picture. The timeline keeps the chosen one.
#pragma once

typedef struct Viewer Viewer;

void run_path_points(Viewer *viewer);
