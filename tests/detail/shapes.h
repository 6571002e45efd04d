// Geometry to simplify, and measures of what is left.
#pragma once

#include "../support/support.h"

#include <bough/bough.h>

// `side` by `side` unit squares in x and z. The left and right halves have vertices of their own,
// and u jumps by 10 between them.
BoughGeometry *hills_new(size_t side, float height);
// Radius 1, with every triangle's vertices its own and its normal flat.
BoughGeometry *faceted_ball_new(void);

static inline bool are_equal(const void *a, const void *b) {
    return bough_compare(a, b, NULL, NULL) == 0;
}

size_t triangles_in(const BoughGeometryData *data);
BoughVec3 corner_of(const BoughGeometryData *data, size_t corner);
// Seen from +y. Triangles that face away count against it.
double area_from_above(const BoughGeometryData *data);
// Edges, by position, that no other triangle has the other way round.
size_t open_edges(const BoughGeometryData *data);
// Fails unless every triangle of some hills is on one side of the seam, by position and by u.
void assert_seam_kept(const BoughGeometryData *data, size_t side);
