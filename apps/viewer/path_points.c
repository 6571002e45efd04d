#include "path_points.h"

void run_path_points(Viewer *viewer) {
    (void)viewer;
}
