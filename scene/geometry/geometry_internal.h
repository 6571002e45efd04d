#pragma once

#include "../controller_internal.h"
#include "../geometry.h"
#include "../math/simd_internal.h"

enum {
    BOUGH_GEOMETRY_STALE = BOUGH_FLAG_FIRST_FREE,
    BOUGH_GEOMETRY_RETRY = BOUGH_FLAG_FIRST_FREE << 1, // it is empty for want of memory
};

// The bounds of the vertices that four joints move, one to a lane. The last may be repeated.
typedef struct BoughJointBounds {
    Float4 x, y, z, radius;
    uint32_t joints[4];
} BoughJointBounds;

// What bounds a deformed geometry without deforming it.
typedef struct BoughDeformLimits {
    float largest_weight_sum;       // of the weights' sizes, over all vertices
    float largest_weight_excess;    // how far any vertex's weights are from adding up to 1
    float *morph_reach;             // the longest offset of each target
    BoughJointBounds *joint_bounds; // of the joints that move any; NULL until asked for
    size_t joint_bound_count;
} BoughDeformLimits;

void bough_geometry_rebuild(BoughGeometry *geometry);

// Makes geometry->data current.
static inline void bough_geometry_refresh(BoughGeometry *geometry) {
    if (geometry->base.base.flags & BOUGH_GEOMETRY_STALE) bough_geometry_rebuild(geometry);
}
