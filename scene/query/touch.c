#include "touch_internal.h"

// A sphere whose height above a plane stays within this share of its radius is sliding on it.
static const double SLIDING = 1e-3;

static const Point corner_weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static Point between(Point a, Point b, double u) {
    return point_add(a, point_scale(point_sub(b, a), u));
}

static bool is_finite(const Point corners[3]) {
    Point sum = point_add(point_add(corners[0], corners[1]), corners[2]);
    return isfinite(sum.x + sum.y + sum.z);
}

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

// The weights of where `point` falls on the triangle's plane. False if that is outside it.
static bool falls_inside(const Point corners[3], Point point, Point *weights) {
    Point normal = point_normal(corners), a = point_sub(corners[0], point);
    Point b = point_sub(corners[1], point), c = point_sub(corners[2], point);
    double u = point_dot(point_cross(b, c), normal), v = point_dot(point_cross(c, a), normal);
    double w = point_dot(point_cross(a, b), normal), area = u + v + w;
    if (!(u >= 0 && v >= 0 && w >= 0 && area > 0)) return false;
    *weights = (Point){u / area, v / area, w / area};
    return true;
}

static BoughTouch nearest_to_origin(const Point corners[3]) {
    BoughTouch best = {.distance = INFINITY};
    if (falls_inside(corners, (Point){0, 0, 0}, &best.weights))
        best.distance = point_length(point_blend(corners, best.weights));
    for (size_t i = 0; i < 3; i++) {
        size_t next = (i + 1) % 3;
        Point edge = point_sub(corners[next], corners[i]);
        double u = fmin(fmax(-point_dot(corners[i], edge) / point_dot(edge, edge), 0), 1);
        double distance = point_length(between(corners[i], corners[next], u));
        if (distance < best.distance)
            best = (BoughTouch){distance, between(corner_weights[i], corner_weights[next], u)};
    }
    return best;
}

bool bough_touch_sphere(const BoughProbe *probe, const Point corners[3], BoughTouch *touch) {
    *touch = nearest_to_origin(corners);
    return touch->distance <= probe->radius && is_finite(corners);
}

// The swept sphere first touches the face, an edge or a corner.

static void keep_earlier(BoughTouch *best, double distance, Point weights) {
    if (distance >= 0 && distance < best->distance) *best = (BoughTouch){distance, weights};
}

static void sweep_to_corner(const Point corners[3], size_t i, double radius, BoughTouch *best) {
    Point p = corners[i];
    double spare = radius * radius - p.x * p.x - p.y * p.y;
    if (spare >= 0) keep_earlier(best, p.z - sqrt(spare), corner_weights[i]);
}

static void sweep_to_edge(const Point corners[3], size_t i, double radius, BoughTouch *best) {
    size_t next = (i + 1) % 3;
    Point from = corners[i], edge = point_sub(corners[next], from);
    double flat = edge.x * edge.x + edge.y * edge.y, whole = flat + edge.z * edge.z;
    if (!(flat > 0)) return;
    // Seen along the path, the edge's line is nearest at `u`, and passes `aside` from it.
    double u = -(from.x * edge.x + from.y * edge.y) / flat;
    double aside = (from.x * edge.y - from.y * edge.x) / sqrt(flat);
    double spare = radius * radius - aside * aside;
    if (spare < 0) return;
    double early = sqrt(spare * whole / flat), distance = from.z + u * edge.z - early;
    u -= early * edge.z / whole;
    if (u >= 0 && u <= 1)
        keep_earlier(best, distance, between(corner_weights[i], corner_weights[next], u));
}

bool bough_touch_swept_sphere(const BoughProbe *probe, const Point corners[3], BoughTouch *touch) {
    if (!is_finite(corners)) return false;
    double radius = probe->radius;
    Point up = point_unit(point_normal(corners));
    double height = -point_dot(up, corners[0]);
    if (height < 0) up = point_scale(up, -1);
    height = fabs(height);
    double lowest = up.z < 0 ? height + up.z * probe->length : height;
    if (height <= radius * (1 + SLIDING) && lowest >= radius * (1 - SLIDING)) return false;

    // The distance to a triangle is convex along a line, so once it grows it never shrinks.
    *touch = nearest_to_origin(corners);
    if (touch->distance <= radius) {
        touch->distance = 0;
        return point_blend(corners, touch->weights).z > 0;
    }
    touch->distance = INFINITY;
    Point weights;
    double to_plane = up.z < 0 ? (radius - height) / up.z : -1;
    if (to_plane >= 0 && falls_inside(corners, (Point){0, 0, to_plane}, &weights))
        keep_earlier(touch, to_plane, weights);
    for (size_t i = 0; i < 3; i++) {
        sweep_to_edge(corners, i, radius, touch);
        sweep_to_corner(corners, i, radius, touch);
    }
    return touch->distance < INFINITY && (float)touch->distance <= probe->high_z;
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
            kept[count++] = between(from, to, start / (start - end));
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
    return is_finite(corners);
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
