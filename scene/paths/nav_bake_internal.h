// A bake's fields. Its vertices are in cells, with +y up, and `grid` takes them to the node's
// space.
#pragma once

#include "../../object/array.h"
#include "nav_mesh.h"
#include "recast_internal.h"

#include <math.h>
#include <string.h>

struct BoughNavBake {
    BoughObject base;
    BoughAffine grid;
    float radius, height, step_height; // the walker's, in cells
    uint32_t fingerprint;
    BoughArray *vertices, *polygons, *triangles;
    uint32_t version; // no field; it goes up with each edit
};

typedef struct BoughNavTriangleRow {
    uint32_t polygon, vertices[3];
} BoughNavTriangleRow;

// What loading checks. Nothing reads the arrays of a bake that has not passed.
bool bough_nav_bake_check(const BoughNavBake *bake, BoughError *error);
bool bough_nav_is_convex(const BoughVec3 *corners, size_t count);

// Of a row of `polygons`, which is filled up with its last corner.
static inline size_t bough_nav_corner_count(const uint32_t row[BOUGH_NAV_CORNERS]) {
    size_t count = BOUGH_NAV_CORNERS;
    while (count > 1 && row[count - 1] == row[count - 2]) count--;
    return count;
}

static inline const uint32_t *bough_nav_polygon_row(const BoughNavBake *bake, size_t polygon) {
    return (const uint32_t *)bough_array_data(bake->polygons) + polygon * BOUGH_NAV_CORNERS;
}

// Returns how many there are.
static inline size_t bough_nav_corners(const BoughNavBake *bake, size_t polygon,
                                       BoughVec3 corners[BOUGH_NAV_CORNERS]) {
    const BoughVec3 *vertices = bough_array_data(bake->vertices);
    const uint32_t *row = bough_nav_polygon_row(bake, polygon);
    for (size_t i = 0; i < BOUGH_NAV_CORNERS; i++) corners[i] = vertices[row[i]];
    return bough_nav_corner_count(row);
}

// Twice the area as seen from above; positive if the three run counter-clockwise.
static inline double bough_nav_area(BoughVec3 a, BoughVec3 b, BoughVec3 c) {
    return ((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z);
}

static inline BoughNode *bough_nav_root_of(BoughNode *node) {
    while (node->parent) node = node->parent;
    return node;
}

static inline bool bough_nav_is_finite(BoughVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// Files keep parts of these hashes, so they must not change.
static inline uint64_t bough_nav_hash(uint64_t so_far, uint32_t word) {
    uint64_t mixed = (so_far + word + 1) * 0x9E3779B97F4A7C15U;
    return mixed ^ mixed >> 32;
}

// For what is made of floats alone. The sign of a zero does not count, since a transform that does
// nothing else may change it.
static inline uint64_t bough_nav_hash_floats(uint64_t hash, const void *floats, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + i, sizeof bits);
        hash = bough_nav_hash(hash, bits << 1 ? bits : 0);
    }
    return hash;
}
