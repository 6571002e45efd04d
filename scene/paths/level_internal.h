// What a bake is made from: the triangles and doors of a level, in cells from the mesh's origin.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "doorway_internal.h"

typedef struct BoughNavLevel {
    bool only_fingerprint;             // set by a caller that wants no triangles kept
    BoughAffine to_node;               // from those cells
    float radius, height, step_height; // the walker's, in cells
    BOUGH_VECTOR(BoughVec3) corners;   // three for each triangle
    BOUGH_VECTOR(BoughDoorway) doorways;
    BoughVec3 low, high;  // round the triangles, as far as they are in the mesh's box
    uint32_t fingerprint; // of all that, in any order, and of the settings
} BoughNavLevel;

// `level` starts as zeros but for that, and is to be freed after a failure too.
bool bough_nav_level_gather(BoughNavLevel *level, const BoughNavMesh *mesh, BoughNode *top,
                            const BoughBakeOptions *options, BoughError *error);
void bough_nav_level_free(BoughNavLevel *level);
