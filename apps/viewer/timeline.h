// The panel of time: its buttons, and a ruler in the selected controller's own time. It owns the
// span in sight, and the drag of a key.
#pragma once

#include <bough/bough.h>

typedef struct Viewer Viewer;

typedef struct Timeline Timeline;

// NULL if memory runs out.
Timeline *timeline_new(void);
// Takes NULL too.
void timeline_free(Timeline *timeline);

// For a new scene: the span is fitted again.
void reset_timeline(Viewer *viewer);
// 1, 2 or 5 times a power of ten, no less than `least`.
double round_step(double least);
void focus_time(Viewer *viewer);
void run_timeline(Viewer *viewer);
