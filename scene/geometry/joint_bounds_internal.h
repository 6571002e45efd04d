// Bounding a skinned geometry by its joints, with no look at its vertices after the first.
#pragma once

#include "geometry_internal.h"

enum {
    BOUGH_QUEUED_FOURS = 32 // of joints
};

// A sphere to each lane.
typedef struct BoughFourSpheres {
    Float4 center[3], radius;
} BoughFourSpheres;

// One geometry's joints, or a queue's worth of them.
typedef struct BoughQueuedBound {
    BoughBound *result;
    const BoughDeformLimits *limits;
    uint32_t first, end; // in `spheres`
    bool is_first, is_last;
} BoughQueuedBound;

// Bounds that wait to be finished. Each is a long chain of operations, and together they overlap.
// Start with a `count` of 0.
typedef struct BoughBoundQueue {
    BoughFourSpheres spheres[BOUGH_QUEUED_FOURS];
    BoughQueuedBound bounds[BOUGH_QUEUED_FOURS];
    size_t count;
} BoughBoundQueue;

// By the next flush, `result` is a sphere round the vertices of a refreshed geometry with joints,
// each moved by up to `reach` and then by the palette. False if memory runs out.
bool bough_bound_later(BoughBoundQueue *queue, BoughGeometry *geometry, const BoughAffine *palette,
                       float reach, BoughBound *result);
void bough_bounds_flush(BoughBoundQueue *queue);
