// A node that turns, with all below it, to face each view. The turn is in the draw list: the
// nodes' own world transforms stay unturned, and the bound holds them at any turn.
#pragma once

#include "camera.h"

BOUGH_BEGIN_API

typedef enum BoughBillboardMode {
    BOUGH_BILLBOARD_SCREEN, // parallel to the screen
    BOUGH_BILLBOARD_EYE,    // aimed at the eye
    BOUGH_BILLBOARD_AXIS,   // towards the eye, turning only about `axis`
} BoughBillboardMode;

typedef struct BoughBillboardNode {
    BoughNode base;
    BoughBillboardMode mode;
    bool rigid;      // for screen and eye: `axis` follows the camera's up; else the smallest turn
    BoughVec3 front; // in the node's space, what faces the view
    BoughVec3 axis;  // in the node's space, its up
} BoughBillboardNode;

BOUGH_DECLARE_TYPE(BoughBillboardNode);

// The turn for this view: a rotation about the node's origin, to be applied after the world
// transform of each node from this one down. `world` is the node's, after any turns above it.
BoughAffine bough_billboard_turn(const BoughBillboardNode *billboard, const BoughAffine *world,
                                 const BoughViewpoint *view);

BOUGH_END_API
