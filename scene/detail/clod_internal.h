#pragma once

#include "clod_mesh.h"

typedef struct BoughCollapseStep {
    uint32_t triangles; // how many are left
    uint32_t rewrites;  // how many have been made, with its own
} BoughCollapseStep;

typedef struct BoughRewrite {
    uint32_t corner; // of the triangles as `order` has them
    uint32_t vertex;
} BoughRewrite;

// Triangles are ordered so that each step drops the last of them.
struct BoughCollapses {
    BoughObject base;
    BoughArray *order, *steps, *rewrites, *errors;

    uint64_t version;
    bool checked, sound;
    size_t vertices_used; // once it is known to be sound
};

// Whether they are sound, and were made for a geometry of this size.
bool bough_collapses_fit(BoughCollapses *collapses, const BoughGeometryData *data,
                         BoughError *error);

// Brings `*level`, a counted reference that starts as NULL, to that step of collapses that fit. It
// borrows the vertices of `source`, so call this again before each use. False without memory.
bool bough_clod_level_seek(BoughGeometry **level, BoughGeometry *source, BoughCollapses *collapses,
                           size_t step);
