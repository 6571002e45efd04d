// Inverse kinematics by cyclic coordinate descent. Each frame starts from the pose that the other
// controllers leave, never from the last solution. Attach it to the first joint, or above it.
#pragma once

#include "modifier.h"

BOUGH_BEGIN_API

// A node that may turn. Its rotation is taken as angles about x, then y, then z.
typedef struct BoughIkJoint {
    BoughObject base;
    BoughWeak *node;
    BoughVec3 min, max; // degrees; equal ones lock an axis, and a full turn frees it
} BoughIkJoint;

BOUGH_DECLARE_TYPE(BoughIkJoint);

typedef struct BoughIkGoal {
    BoughObject base;
    BoughWeak *effector; // the node, below the joints, whose origin should get there
    BoughWeak *at;       // a node
    BoughVec3 point;     // in that node's space, or the world's without one
    float weight;        // against the other goals
} BoughIkGoal;

BOUGH_DECLARE_TYPE(BoughIkGoal);

typedef struct BoughIkController {
    BoughModifier base;
    BoughList joints; // from the root of the chain to its end
    BoughList goals;
    uint32_t iterations; // rounds over the joints, at most
    float tolerance;     // it stops once every effector is this near; 0 never stops early
    bool root_first;     // the order of the joints in a round

    // The rest is private.
    BoughList undo_nodes;
} BoughIkController;

BOUGH_DECLARE_TYPE(BoughIkController);

BOUGH_END_API
