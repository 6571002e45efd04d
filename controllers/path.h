// Moves a node along a path at a constant speed, facing the way it goes and leaning into bends.
#pragma once

#include "../object/array.h"
#include "../scene/math.h"
#include "keyframe.h"

BOUGH_BEGIN_API

typedef struct BoughPathController {
    BoughController base;
    BoughArray *points;                // rows of three floats, in the parent's space
    bool closed, smooth;               // set these two through access.h
    float speed;                       // units a second
    BoughKeyframeController *progress; // if set, its value is the share of the length travelled
    bool follow;                       // whether to turn the node as well
    BoughVec3 forward, up;             // the node's own axes
    BoughVec3 path_up;                 // upright, in the parent's space
    float banking;                     // 1 leans as a cyclist would under 9.81 units/s²
    float max_bank;                    // degrees

    // The rest is private.
    struct BoughPathTable *table;
} BoughPathController;

BOUGH_DECLARE_TYPE(BoughPathController);

// In the parent's units. 0 if memory runs out.
double bough_path_length(BoughPathController *path);

BOUGH_END_API
