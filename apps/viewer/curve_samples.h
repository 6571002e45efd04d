// The curves of what is inspected, sampled across the timeline's span, in the units that are shown.
#pragma once

#include "timeline_internal.h"

enum {
    SAMPLES = 320,
    MOST_LINES = 8,
    MOST_CURVES = 12
};

typedef enum CurveUnit {
    UNIT_PLAIN,
    UNIT_RADIANS,   // shown as degrees
    UNIT_QUATERNION // shown as three angles
} CurveUnit;

typedef struct CurveSource {
    void *controller;
    void *keys;              // it or one that it links to; NULL for a curve of its effect
    const void *watched;     // for that, what has the field
    const BoughField *field; // curves of one field share a scale
    CurveUnit unit;
    size_t first_axis; // whose colour its first line has; SIZE_MAX for none
} CurveSource;

typedef struct Curve {
    CurveSource source;
    TimeMap map; // from the ruler's time to the controller's
    float values[SAMPLES][MOST_LINES];
    size_t lines;
    size_t fresh, filled; // samples that are up to date, and that have ever been taken
    double low, high;
} Curve;

typedef struct Curves {
    Curve items[MOST_CURVES]; // the selected controller's come first
    size_t count;
    uint64_t revision; // this and the rest are what they were sampled for
    double from, to;
    const BoughClip *clip;
} Curves;

// Brings the timeline's curves up to date. One that needs the whole scene may take several frames.
void sample_curves(Viewer *viewer);
// A value of its keys as the curve shows it at that time of theirs.
void shown_value(const Timeline *timeline, const Curve *curve, double time, const float *value,
                 float shown[MOST_LINES]);
