// The bar along the top: menus, the gizmo's tools, and the choice of camera. It has no state of its
// own.
#pragma once

typedef struct Viewer Viewer;

void run_toolbar(Viewer *viewer);
