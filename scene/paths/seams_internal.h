// Closing the seams between a bake's polygons.
//
// Polygons are neighbours only if they share both ends of an edge. Where outlines meet along a line
// but have different corners on it, Recast bridges them by a polygon with no area, or not at all.
// So each edge is given every corner that lies on it.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "nav_bake_internal.h"

typedef struct BoughNavPiece {
    uint32_t row[BOUGH_NAV_CORNERS]; // as in a bake's `polygons`
    uint32_t source;                 // the polygon of Recast's that it is, or is a part of
} BoughNavPiece;

typedef BOUGH_VECTOR(BoughNavPiece) BoughNavPieces;

// Replaces the pieces, which are convex and on the grid, with ones that cover the same ground. A
// corner counts if it is within `climb` cells of the edge's height. False if memory runs out.
bool bough_nav_close_seams(BoughNavPieces *pieces, const BoughVec3 *vertices, float climb);
