#pragma once

#include "../controller_internal.h"
#include "../geometry.h"

enum {
    BOUGH_GEOMETRY_STALE = BOUGH_FLAG_FIRST_FREE,
    BOUGH_GEOMETRY_RETRY = BOUGH_FLAG_FIRST_FREE << 1, // it is empty for want of memory
};

// What bounds a deformed geometry without deforming it.
typedef struct BoughDeformLimits {
    float largest_weight_sum;    // of the weights' sizes, over all vertices
    float largest_weight_excess; // how far any vertex's weights are from adding up to 1
    float *morph_reach;          // the longest offset of each target
    BoughBound *joint_bounds;    // of the vertices that each joint moves; NULL until asked for
} BoughDeformLimits;

void bough_geometry_rebuild(BoughGeometry *geometry);

// Makes geometry->data current.
static inline void bough_geometry_refresh(BoughGeometry *geometry) {
    if (geometry->base.base.flags & BOUGH_GEOMETRY_STALE) bough_geometry_rebuild(geometry);
}

// Fills limits->joint_bounds of a refreshed geometry with joints. False if memory runs out.
bool bough_geometry_bound_joints(BoughGeometry *geometry);
