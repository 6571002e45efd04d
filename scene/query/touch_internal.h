// Exact tests of one triangle, given in a probe's space. One that is not finite is never touched.
#pragma once

#include "search_internal.h"

typedef struct BoughTouch {
    double distance; // as in BoughHit
    Point weights;   // of the corners
    // Of a sweep alone: the unit vector from the triangle to the shape, and how far they overlap.
    Point away;
    double depth;
} BoughTouch;

// Each is false if the probe does not touch the triangle.
typedef bool BoughTouchTest(const BoughProbe *probe, const Point corners[3], BoughTouch *touch);

BoughTouchTest bough_touch_ray, bough_touch_sphere, bough_touch_swept, bough_touch_box;

// Gives a point that is on both.
bool bough_touch_triangles(const Point first[3], const Point second[3], Point *point);
