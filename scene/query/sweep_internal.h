// The gap between a capsule and a triangle, and when a moving one closes it. A sphere is a capsule
// whose axis has no length. A triangle may be as thin as a line.
#pragma once

#include "point_internal.h"

typedef struct BoughGap {
    // From the triangle to the axis. Where the axis goes through, minus how far it sticks out.
    double distance;
    Point weights; // of the corners, at the triangle's nearest point
    Point away;    // the unit direction in which the gap grows fastest
} BoughGap;

BoughGap bough_gap_to_point(const Point corners[3], Point point);
// Of points that are as near as each other, it gives the nearest to `center - half_axis`.
BoughGap bough_gap_to_axis(const Point corners[3], Point center, Point half_axis);

typedef struct BoughSweep {
    Point center, half_axis;
    Point direction; // of unit length
    double length;   // may be infinite
    double radius;
    double slack; // a triangle that it would never enter by more than this does not stop it
} BoughSweep;

// Whether the triangle stops it within `limit`; and if so, how far it goes, and the gap there.
bool bough_sweep_triangle(const BoughSweep *sweep, const Point corners[3], double limit,
                          double *distance, BoughGap *gap);
