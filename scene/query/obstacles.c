#include "obstacles_internal.h"

#include "../node_internal.h"
#include "search_internal.h"

static Point lower_of(Point a, Point b) {
    return (Point){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static Point higher_of(Point a, Point b) {
    return (Point){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static BoughSpan span_of(Point a, Point b, Point margin) {
    return (BoughSpan){point_sub(lower_of(a, b), margin), point_add(higher_of(a, b), margin)};
}

// Whether no coordinate of the first is above the second's.
static bool is_below(Point a, Point b) {
    return a.x <= b.x && a.y <= b.y && a.z <= b.z;
}

static bool meet(const BoughSpan *a, const BoughSpan *b) {
    return is_below(a->low, b->high) && is_below(b->low, a->high);
}

// A large slanted triangle has a large box, so its plane rules out more.
static bool may_reach(const BoughSweep *sweep, const BoughSpan *box,
                      const BoughObstacle *obstacle) {
    if (!meet(&obstacle->box, box)) return false;
    double from = point_dot(obstacle->normal, point_sub(sweep->center, obstacle->corners[0]));
    double to = from + point_dot(obstacle->normal, sweep->direction) * sweep->length;
    double reach =
        sweep->radius + sweep->slack + fabs(point_dot(obstacle->normal, sweep->half_axis));
    return !(from > reach && to > reach) && !(from < -reach && to < -reach);
}

static void add(BoughObstacles *obstacles, BoughObstacle obstacle) {
    const Point *corners = obstacle.corners;
    obstacle.normal = point_unit(point_normal(corners));
    obstacle.box = span_of(lower_of(lower_of(corners[0], corners[1]), corners[2]),
                           higher_of(higher_of(corners[0], corners[1]), corners[2]),
                           (Point){obstacle.radius, obstacle.radius, obstacle.radius});
    if (points_are_finite(corners) && !BOUGH_PUSH(obstacles->near, obstacle))
        obstacles->failed = true;
}

void bough_obstacles_add_mover(BoughObstacles *obstacles, Point center, Point half_axis,
                               double radius) {
    Point top = point_add(center, half_axis);
    add(obstacles, (BoughObstacle){{point_sub(center, half_axis), top, top}, .radius = radius});
    obstacles->mover_count = obstacles->near.count;
}

static void search(BoughObstacles *obstacles, BoughSpan box) {
    BoughProbe probe = bough_probe_at(point_between(box.low, box.high, 0.5), 0);
    Point extent = point_scale(point_sub(box.high, box.low), 0.5 + 1e-6);
    probe.half_x = (float)extent.x;
    probe.half_y = (float)extent.y;
    probe.high_z = (float)extent.z;
    probe.low_z = -probe.high_z;
    BoughMeshSearch meshes;
    BoughTriangleSearch triangles;
    BoughPlacedMesh placed;
    bough_meshes_begin(&meshes, obstacles->top, &probe, &obstacles->options);
    while (!obstacles->failed && bough_meshes_next(&meshes, &placed)) {
        obstacles->failed = !bough_triangles_begin(&triangles, &placed, &probe);
        for (BoughTriangle found; !obstacles->failed && bough_triangles_next(&triangles, &found);) {
            BoughObstacle obstacle = {.mesh = placed.mesh, .triangle = found.index};
            bough_pose_corners(&placed.pose, found.index, obstacle.corners);
            add(obstacles, obstacle);
        }
    }
    obstacles->failed |= !bough_meshes_end(&meshes);
}

// The box round a sweep, with all that reaches into it now among those that are near.
static BoughSpan cover(BoughObstacles *obstacles, const BoughSweep *sweep) {
    BoughSpan box =
        span_of(sweep->center, point_along(sweep->center, sweep->direction, sweep->length),
                bough_capsule_extent(sweep->half_axis, sweep->radius));
    BoughSpan *searched = &obstacles->searched;
    if (obstacles->has_searched && is_below(searched->low, box.low) &&
        is_below(box.high, searched->high))
        return box;
    *searched = span_of(box.low, box.high, obstacles->margin);
    obstacles->has_searched = true;
    obstacles->near.count = obstacles->mover_count;
    search(obstacles, *searched);
    return box;
}

// The last word between two that are as near, so that no result depends on the shape of a tree.
static bool precedes(const BoughObstacle *a, const BoughObstacle *b) {
    if (!b->mesh) return false;
    return a->mesh == b->mesh ? a->triangle < b->triangle
                              : bough_node_precedes(&a->mesh->base, &b->mesh->base);
}

static double clearance(const BoughGap *gap, const BoughObstacle *obstacle) {
    return gap->distance - obstacle->radius;
}

static bool is_deeper(const BoughGap *gap, const BoughObstacle *obstacle,
                      const BoughObstacleHit *other) {
    double own = clearance(gap, obstacle), others = clearance(&other->gap, &other->obstacle);
    return own != others ? own < others : precedes(obstacle, &other->obstacle);
}

BoughObstacleHit bough_obstacles_sweep(BoughObstacles *obstacles, const BoughSweep *sweep) {
    BoughSpan box = cover(obstacles, sweep);
    BoughObstacleHit first = {.distance = sweep->length};
    BoughSweep grown = *sweep;
    for (size_t i = obstacles->carrier ? obstacles->mover_count : 0; i < obstacles->near.count;
         i++) {
        const BoughObstacle *obstacle = &obstacles->near.items[i];
        if (!may_reach(sweep, &box, obstacle) ||
            (obstacles->carrier && obstacle->mesh == obstacles->carrier))
            continue;
        grown.radius = sweep->radius + obstacle->radius;
        double distance;
        BoughGap gap;
        if (bough_sweep_triangle(&grown, obstacle->corners, first.distance, &distance, &gap) &&
            (!first.found || distance < first.distance || is_deeper(&gap, obstacle, &first)))
            first = (BoughObstacleHit){true, distance, gap, *obstacle};
    }
    return first;
}

BoughObstacleHit bough_obstacles_deepest(BoughObstacles *obstacles, const BoughSweep *sweep) {
    BoughSpan box = cover(obstacles, sweep);
    BoughObstacleHit deepest = {0};
    for (size_t i = 0; i < obstacles->near.count; i++) {
        const BoughObstacle *obstacle = &obstacles->near.items[i];
        if (!may_reach(sweep, &box, obstacle)) continue;
        BoughGap gap = bough_gap_to_axis(obstacle->corners, sweep->center, sweep->half_axis);
        double depth = sweep->radius - clearance(&gap, obstacle);
        if (depth > 0 && (!deepest.found || is_deeper(&gap, obstacle, &deepest)))
            deepest = (BoughObstacleHit){true, depth, gap, *obstacle};
    }
    return deepest;
}
