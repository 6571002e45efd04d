// Vectors in doubles, for geometry that must not lose what floats would.
#pragma once

#include "../math.h"

#include <math.h>

typedef struct Point {
    double x, y, z;
} Point;

static inline Point point_of(BoughVec3 v) {
    return (Point){v.x, v.y, v.z};
}

static inline BoughVec3 point_narrow(Point p) {
    return (BoughVec3){(float)p.x, (float)p.y, (float)p.z};
}

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Point point_scale(Point p, double factor) {
    return (Point){p.x * factor, p.y * factor, p.z * factor};
}

static inline double point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point point_cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double point_length(Point p) {
    return sqrt(point_dot(p, p));
}

// A zero vector stays zero.
static inline Point point_unit(Point p) {
    double length = point_length(p);
    return length > 0 ? (Point){p.x / length, p.y / length, p.z / length} : (Point){0, 0, 0};
}

static inline Point point_between(Point a, Point b, double u) {
    return point_add(a, point_scale(point_sub(b, a), u));
}

// `from`, moved so many times by `step`.
static inline Point point_along(Point from, Point step, double times) {
    return point_add(from, point_scale(step, times));
}

// The part that is square to a unit vector.
static inline Point point_across(Point p, Point unit) {
    return point_along(p, unit, -point_dot(p, unit));
}

// Some unit vector that is square to this one.
static inline Point point_square_to(Point unit) {
    return point_unit(point_cross(fabs(unit.y) < 0.8 ? (Point){0, 1, 0} : (Point){1, 0, 0}, unit));
}

static inline bool points_are_finite(const Point corners[3]) {
    Point sum = point_add(point_add(corners[0], corners[1]), corners[2]);
    return isfinite(sum.x + sum.y + sum.z);
}

static inline Point point_blend(const Point corners[3], Point weights) {
    return point_add(
        point_add(point_scale(corners[0], weights.x), point_scale(corners[1], weights.y)),
        point_scale(corners[2], weights.z));
}

// Towards the side from which the corners run counter-clockwise, and twice the area long.
static inline Point point_normal(const Point corners[3]) {
    return point_cross(point_sub(corners[1], corners[0]), point_sub(corners[2], corners[0]));
}
