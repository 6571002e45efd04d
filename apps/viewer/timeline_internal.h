// What timeline.c shares with curve.c.
#pragma once

#include "timeline.h"

struct Timeline {
    const void *subject; // for which `from` and `to` were fitted
    double from, to;     // seconds
    double low, high;    // values
    double playhead;     // as last drawn
    size_t component;    // of the key being dragged
    bool drags_value;
    double start_time, start_value;
};

float time_to_x(const Timeline *timeline, BoughRect area, double time);
// Rounded to a figure that suits the zoom.
double x_to_time(const Timeline *timeline, BoughRect area, float x);

// Draws the selected controller's curve across the timeline's span, and lets its keys be dragged.
void run_curve(Viewer *viewer, BoughRect area);
