// The panel of time: its buttons, and a ruler in the selected controller's own time, with clips
// in turn, events and curves under it. It owns the span in sight, and what is chosen and dragged.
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
// Opens the menu of the clips that the selected instance could play next.
void add_clip_in_turn(Viewer *viewer);
// At the playhead: to the chosen clip or, without one, to the scene.
void add_event(Viewer *viewer);
// Keys the curves that the selected controller links to, as a path's progress. False if it has
// none.
bool key_linked_curves(Viewer *viewer);
// Deletes the chosen key, cue, event or point of a path. False if none is chosen.
bool delete_in_timeline(Viewer *viewer);
