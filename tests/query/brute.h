// Random scenes, and answers for them found by trying every triangle with other formulas.
#pragma once

#include "../support/support.h"
#include "scene/query/point_internal.h"

typedef struct WorldTriangle {
    BoughMesh *mesh;
    uint32_t index;
    Point corners[3];
} WorldTriangle;

typedef struct Soup {
    WorldTriangle *items;
    size_t count;
} Soup;

BoughVec3 random_point(uint64_t *seed, float reach);
BoughQuat random_rotation(uint64_t *seed);
// Updated. It has every kind of transform, of choosing node and of deformed mesh.
BoughNode *random_scene(uint64_t *seed);
// Moves its bones, morph weights and some vertices, and updates it.
void stir(BoughNode *root, uint64_t *seed);

// What `view`, which may be NULL, sees. Free the items with free.
Soup soup_of(BoughNode *top, const BoughViewpoint *view);

// The multiple of `direction` at which the line crosses the triangle; NaN if it does not.
double crossing(const Point corners[3], Point origin, Point direction);
double distance_to_triangle(const Point corners[3], Point point);
// To the part of a line between two points.
double distance_to_line(const Point corners[3], Point from, Point to);
// By separating axes: above 0 if the two convex sets are apart, below 0 if they cross.
double gap_to_box(const Point corners[3], const BoughAffine *unit_box_to_world);
double gap_between(const Point a[3], const Point b[3]);
