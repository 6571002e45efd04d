// Giving meshes levels of detail, as `bough convert --lod N` and `--clod` do.
#pragma once

#include "../geometry.h"

BOUGH_BEGIN_API

// A new VertexGeometry with about that many triangles, by meshoptimizer. Borders and seams are
// kept, so there may be more. `deviation`, which may be NULL, gets about how far the surface moved.
// Fails if there are no triangles, or a position is not finite.
BoughGeometry *bough_geometry_simplified_new(BoughGeometry *geometry, size_t triangles,
                                             float *deviation, BoughError *error);

typedef struct BoughSimplifyOptions {
    // For a LodNode with up to this many levels: the original, then each half of the last.
    // 0 is for a ClodMesh.
    size_t levels;
    float pixel_error; // how far a surface may seem to move; 0 is half a pixel
} BoughSimplifyOptions;

typedef struct BoughSimplifyCounts {
    size_t changed;
    size_t animated;    // left as they were: they morph, or their geometry has controllers
    size_t irreducible; // left as they were: no edge can go
} BoughSimplifyCounts;

// Each Mesh under `top` hands its geometry and skin to a new, nameless first child, and keeps all
// else, so whatever refers to it still does. Meshes that shared a geometry share its levels. What
// is under a LodNode is left alone. `options` and `counts` may be NULL.
bool bough_simplify_meshes(BoughNode *top, const BoughSimplifyOptions *options,
                           BoughSimplifyCounts *counts, BoughError *error);

BOUGH_END_API
