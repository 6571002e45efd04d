#include "touch_internal.h"

#include "sweep_internal.h"

#include <float.h>

// A shape whose height above a plane stays within this share of its radius is sliding on it.
static const double SLIDING = 1e-3;

static const Point corner_weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// Two triangles work out their shared edge from the same numbers, and get opposite signs or both
// zero. So a ray that misses one by that edge cannot miss the other by it.
bool bough_touch_ray(const BoughProbe *probe, const Point corners[3], BoughTouch *touch) {
    const Point *a = &corners[0], *b = &corners[1], *c = &corners[2];
    double u = b->x * c->y - b->y * c->x, v = c->x * a->y - c->y * a->x;
    double w = a->x * b->y - a->y * b->x, area = u + v + w;
    int inside = ((u >= 0) & (v >= 0) & (w >= 0)) | ((u <= 0) & (v <= 0) & (w <= 0));
    if (!inside || area == 0) return false;
    touch->distance = (u * a->z + v * b->z + w * c->z) / area;
    touch->weights = (Point){u / area, v / area, w / area};
    return touch->distance >= 0 && (float)touch->distance <= probe->high_z;
}

bool bough_touch_sphere(const BoughProbe *probe, const Point corners[3], BoughTouch *touch) {
    BoughGap gap = bough_gap_to_point(corners, (Point){0, 0, 0});
    *touch = (BoughTouch){.distance = gap.distance, .weights = gap.weights};
    return touch->distance <= probe->radius && points_are_finite(corners);
}

// What rests on a triangle's plane slides on it. Any other may be missed only by as much as the
// start's own rounding, which is enough to pass over the upright sides of a floor's tiles.
static double slack_for(const BoughProbe *probe, const Point corners[3]) {
    Point normal = point_unit(point_normal(corners));
    double height = fabs(point_dot(normal, point_sub(bough_probe_start(probe), corners[0]))) -
                    fabs(point_dot(normal, probe->half_axis));
    double most = probe->radius * SLIDING;
    if (fabs(height - probe->radius) <= most) return most;
    return fmin(most, 8 * FLT_EPSILON * (point_length(probe->origin) + probe->radius));
}

bool bough_touch_swept(const BoughProbe *probe, const Point corners[3], BoughTouch *touch) {
    BoughSweep sweep = {.center = bough_probe_start(probe),
                        .half_axis = probe->half_axis,
                        .direction = {0, 0, 1},
                        .length = probe->length,
                        .radius = probe->radius,
                        .slack = slack_for(probe, corners)};
    BoughGap gap;
    if (!points_are_finite(corners) ||
        !bough_sweep_triangle(&sweep, corners, nextafterf(probe->high_z, INFINITY),
                              &touch->distance, &gap))
        return false;
    touch->weights = gap.weights;
    touch->away = gap.away;
    touch->depth = touch->distance > 0 ? 0 : fmax(probe->radius - gap.distance, 0);
    return (float)touch->distance <= probe->high_z;
}

// Boxes and triangles cut a triangle down, plane by plane, to the part that is in them.

typedef struct ClippedPolygon {
    const Point *corners;
    size_t count;
    Point weights[12]; // of each of its own corners
} ClippedPolygon;

static ClippedPolygon whole_of(const Point corners[3]) {
    return (ClippedPolygon){corners, 3, {corner_weights[0], corner_weights[1], corner_weights[2]}};
}

// Keeps the part where normal . point <= limit. False if there is none.
static bool clip(ClippedPolygon *polygon, Point normal, double limit) {
    const Point *corners = polygon->corners;
    Point over = {point_dot(normal, corners[0]) - limit, point_dot(normal, corners[1]) - limit,
                  point_dot(normal, corners[2]) - limit};
    Point kept[2 * BOUGH_COUNT_OF(polygon->weights)];
    size_t count = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        Point from = polygon->weights[i], to = polygon->weights[(i + 1) % polygon->count];
        double start = point_dot(over, from), end = point_dot(over, to);
        if (start <= 0) kept[count++] = from;
        if ((start < 0 && end > 0) || (start > 0 && end < 0))
            kept[count++] = point_between(from, to, start / (start - end));
    }
    // Only rounding can add more than one corner, and then they are as good as one.
    if (count > BOUGH_COUNT_OF(polygon->weights)) count = BOUGH_COUNT_OF(polygon->weights);
    memcpy(polygon->weights, kept, count * sizeof *kept);
    polygon->count = count;
    return count > 0;
}

static Point middle_of(const ClippedPolygon *polygon) {
    Point sum = {0, 0, 0};
    for (size_t i = 0; i < polygon->count; i++) sum = point_add(sum, polygon->weights[i]);
    return point_scale(sum, 1 / (double)polygon->count);
}

bool bough_touch_box(const BoughProbe *probe, const Point corners[3], BoughTouch *touch) {
    const double halves[] = {probe->half_x, probe->half_y, probe->high_z};
    ClippedPolygon polygon = whole_of(corners);
    for (size_t i = 0; i < 3; i++)
        if (!clip(&polygon, corner_weights[i], halves[i]) ||
            !clip(&polygon, point_scale(corner_weights[i], -1), halves[i]))
            return false;
    touch->weights = middle_of(&polygon);
    touch->distance = point_length(point_blend(corners, touch->weights));
    return points_are_finite(corners);
}

// The second is given a thickness just above rounding, so triangles in one plane need no case of
// their own.
bool bough_touch_triangles(const Point first[3], const Point second[3], Point *point) {
    Point normal = point_unit(point_normal(second)), own = point_normal(first);
    if (!(point_dot(normal, normal) > 0 && point_dot(own, own) > 0)) return false;
    double size = 0;
    for (size_t i = 0; i < 3; i++) size += point_length(first[i]) + point_length(second[i]);
    double thickness = size * 1e-13, level = point_dot(normal, second[0]);
    ClippedPolygon polygon = whole_of(first);
    if (!isfinite(size) || !clip(&polygon, normal, level + thickness) ||
        !clip(&polygon, point_scale(normal, -1), thickness - level))
        return false;
    for (size_t i = 0; i < 3; i++) {
        Point out = point_unit(point_cross(point_sub(second[(i + 1) % 3], second[i]), normal));
        if (!clip(&polygon, out, point_dot(out, second[i]) + thickness)) return false;
    }
    *point = point_blend(first, middle_of(&polygon));
    return true;
}
