// The gap between two convex shapes is a convex function of how far one has moved along a line. So
// Newton's method never steps past the first touch, and a gap that grows never shrinks again.
#include "sweep_internal.h"

// A move that closes a gap by less than this share of its length is parallel but for rounding.
static const double PARALLEL = 1e-5;
static const double CONVERGED = 1e-9; // of the radius

enum {
    MOST_ROUNDS = 64 // a face takes one, and an edge a handful
};

static const Point corner_weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// The nearest so far: from the triangle to the other shape, and the square of its length.
typedef struct Nearest {
    Point apart, weights;
    double square;
} Nearest;

static double within_unit(double number) {
    return number > 0 ? (number < 1 ? number : 1) : 0; // NaN too becomes 0
}

// It must win by more than rounding, so that the first of several as near is kept.
static void keep_nearer(Nearest *nearest, Point apart, Point weights) {
    double square = point_dot(apart, apart);
    if (square < nearest->square * (1 - 1e-12)) *nearest = (Nearest){apart, weights, square};
}

// The weights of where `point` falls on the triangle's plane. False if that is outside it.
static bool falls_inside(const Point corners[3], Point normal, Point point, Point *weights) {
    Point a = point_sub(corners[0], point), b = point_sub(corners[1], point);
    Point c = point_sub(corners[2], point);
    double u = point_dot(point_cross(b, c), normal), v = point_dot(point_cross(c, a), normal);
    double w = point_dot(point_cross(a, b), normal), area = u + v + w;
    if (!(u >= 0 && v >= 0 && w >= 0 && area > 0)) return false;
    *weights = (Point){u / area, v / area, w / area};
    return true;
}

static void try_face(Nearest *nearest, const Point corners[3], Point normal, Point point) {
    Point weights;
    if (falls_inside(corners, normal, point, &weights))
        keep_nearer(nearest, point_sub(point, point_blend(corners, weights)), weights);
}

// Against the line from `start` to `start + axis`.
static void try_edge(Nearest *nearest, const Point corners[3], size_t i, Point start, Point axis) {
    size_t next = (i + 1) % 3;
    Point edge = point_sub(corners[next], corners[i]), offset = point_sub(start, corners[i]);
    double edge_square = point_dot(edge, edge), axis_square = point_dot(axis, axis);
    double on_axis = 0, shared = point_dot(edge, axis), ahead = point_dot(offset, edge);
    if (axis_square > 0) {
        double skew = edge_square * axis_square - shared * shared;
        if (skew > 1e-14 * edge_square * axis_square)
            on_axis = within_unit((shared * ahead - edge_square * point_dot(offset, axis)) / skew);
    }
    double on_edge = within_unit((ahead + on_axis * shared) / edge_square);
    if (axis_square > 0)
        on_axis = within_unit((on_edge * shared - point_dot(offset, axis)) / axis_square);
    keep_nearer(nearest, point_along(point_along(offset, axis, on_axis), edge, -on_edge),
                point_between(corner_weights[i], corner_weights[next], on_edge));
}

// `fallback` is the way out for shapes that meet.
static BoughGap gap_of(Nearest nearest, Point fallback) {
    double distance = sqrt(nearest.square);
    return (BoughGap){distance, nearest.weights,
                      distance > 0 ? point_scale(nearest.apart, 1 / distance)
                                   : point_unit(fallback)};
}

BoughGap bough_gap_to_point(const Point corners[3], Point point) {
    Nearest nearest = {.square = INFINITY};
    Point normal = point_normal(corners);
    try_face(&nearest, corners, normal, point);
    for (size_t i = 0; i < 3; i++) try_edge(&nearest, corners, i, point, (Point){0, 0, 0});
    return gap_of(nearest, normal);
}

// If the axis goes through the triangle, the way out is towards its longer part.
static bool is_pierced(const Point corners[3], Point normal, Point start, Point end,
                       BoughGap *gap) {
    double first = point_dot(normal, point_sub(start, corners[0]));
    double last = point_dot(normal, point_sub(end, corners[0]));
    if (!(first * last < 0) ||
        !falls_inside(corners, normal, point_between(start, end, first / (first - last)),
                      &gap->weights))
        return false;
    gap->distance = -fmin(fabs(first), fabs(last)) / point_length(normal);
    gap->away = point_scale(point_unit(normal), first + last < 0 ? -1 : 1);
    return true;
}

BoughGap bough_gap_to_axis(const Point corners[3], Point center, Point half_axis) {
    if (point_dot(half_axis, half_axis) == 0) return bough_gap_to_point(corners, center);
    Point start = point_sub(center, half_axis), end = point_add(center, half_axis);
    Point normal = point_normal(corners);
    BoughGap gap;
    if (is_pierced(corners, normal, start, end, &gap)) return gap;
    Nearest nearest = {.square = INFINITY};
    try_face(&nearest, corners, normal, start);
    for (size_t i = 0; i < 3; i++) try_edge(&nearest, corners, i, start, point_scale(half_axis, 2));
    try_face(&nearest, corners, normal, end);
    if (nearest.square > 0) return gap_of(nearest, normal);
    if (point_dot(normal, normal) == 0)
        return gap_of(nearest, point_square_to(point_unit(half_axis)));
    bool is_behind = point_dot(normal, point_sub(center, corners[0])) < 0;
    return gap_of(nearest, point_scale(normal, is_behind ? -1 : 1));
}

// Goes on from `*distance`, where the gap is `*gap`, until that is `radius`. False if it does not
// come to that within `limit`, or is then no longer closing.
static bool close_in(const BoughSweep *sweep, const Point corners[3], double radius, double limit,
                     double *distance, BoughGap *gap) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double closing = -point_dot(gap->away, sweep->direction), spare = gap->distance - radius;
        if (!(closing > 0)) return false;
        double next = *distance + spare / closing;
        if (spare <= radius * CONVERGED || next == *distance) break;
        if (!(next <= limit)) return false;
        *distance = next;
        *gap = bough_gap_to_axis(corners, point_along(sweep->center, sweep->direction, next),
                                 sweep->half_axis);
    }
    return true;
}

bool bough_sweep_triangle(const BoughSweep *sweep, const Point corners[3], double limit,
                          double *distance, BoughGap *gap) {
    *distance = 0;
    *gap = bough_gap_to_axis(corners, sweep->center, sweep->half_axis);
    if (!close_in(sweep, corners, sweep->radius, limit, distance, gap)) return false;
    double closing = -point_dot(gap->away, sweep->direction);
    if (closing <= PARALLEL && closing * sweep->length <= sweep->slack) return false;
    // It is judged past the end of its path, or many short moves would use the slack up.
    double further = *distance;
    BoughGap deeper = *gap;
    return close_in(sweep, corners, sweep->radius - sweep->slack, 1e30, &further, &deeper);
}
