// Turns a node about one of its own axes by keyed angles, from the rotation it has. It runs in the
// world stage, so after a LookAtController it rolls the node about the line of sight.
#pragma once

#include "keyframe.h"
#include "modifier.h"

BOUGH_BEGIN_API

typedef struct BoughRollController {
    BoughModifier base;
    BoughVec3 axis;                 // in the node's own space
    BoughKeyframeController *angle; // keys of radians, whose own `field` and timing are not used
} BoughRollController;

BOUGH_DECLARE_TYPE(BoughRollController);

BOUGH_END_API
