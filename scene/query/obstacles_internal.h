// What is round a mover. A move makes a dozen short sweeps, so the scene is searched once, with a
// margin, and again only when a sweep goes beyond that.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "mover.h"
#include "sweep_internal.h"

typedef struct BoughSpan {
    Point low, high;
} BoughSpan;

// A triangle, or the axis of another mover.
typedef struct BoughObstacle {
    Point corners[3];
    double radius;
    Point normal; // zero for a mover
    BoughSpan box;
    BoughMesh *mesh; // NULL for a mover
    uint32_t triangle;
} BoughObstacle;

// Set the first three, and bough_free `near.items` at the end.
typedef struct BoughObstacles {
    BoughNode *top;
    BoughPickOptions options;
    Point margin;
    const BoughMesh *carrier; // while it is set, sweeps pass through it and through movers
    bool failed;              // memory ran out

    BOUGH_VECTOR(BoughObstacle) near;
    size_t mover_count; // they come first
    bool has_searched;
    BoughSpan searched;
} BoughObstacles;

typedef struct BoughObstacleHit {
    bool found;
    double distance; // travelled; of an overlap, its depth
    BoughGap gap;
    BoughObstacle obstacle;
} BoughObstacleHit;

// Before any sweep.
void bough_obstacles_add_mover(BoughObstacles *obstacles, Point center, Point half_axis,
                               double radius);
// The first that stops the sweep. With none, `distance` is its whole length.
BoughObstacleHit bough_obstacles_sweep(BoughObstacles *obstacles, const BoughSweep *sweep);
// The one that the sweep's shape is deepest in where it starts.
BoughObstacleHit bough_obstacles_deepest(BoughObstacles *obstacles, const BoughSweep *sweep);

static inline Point bough_hit_point(const BoughObstacleHit *hit) {
    return point_along(point_blend(hit->obstacle.corners, hit->gap.weights), hit->gap.away,
                       hit->obstacle.radius);
}

// Half the size of the box round a capsule.
static inline Point bough_capsule_extent(Point half_axis, double radius) {
    return (Point){fabs(half_axis.x) + radius, fabs(half_axis.y) + radius,
                   fabs(half_axis.z) + radius};
}
