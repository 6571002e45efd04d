// Discrete level of detail: each child has a range, and is drawn while the node's measure is in it.
// The choice is made for each view while culling, and nothing of it is kept in the node.
#pragma once

#include "../object/array.h"
#include "camera.h"

BOUGH_BEGIN_API

typedef enum BoughLodMeasure {
    BOUGH_LOD_EYE,    // the distance from the eye
    BOUGH_LOD_PLANE,  // the depth along the view; 0 behind the camera
    BOUGH_LOD_PIXELS, // the diameter of the node's bound on the screen
} BoughLodMeasure;

typedef enum BoughLodUnits {
    BOUGH_LOD_WORLD_UNITS,
    BOUGH_LOD_NODE_UNITS, // so that ranges grow with the node's scale
} BoughLodUnits;

// Which children are drawn where ranges overlap.
typedef enum BoughLodMatch {
    BOUGH_LOD_FIRST,
    BOUGH_LOD_LAST,
    BOUGH_LOD_ALL,
} BoughLodMatch;

typedef struct BoughLodNode {
    BoughNode base;
    BoughLodMeasure measure;
    bool squared;    // the ranges hold the squares of the measure
    bool from_bound; // measure to the centre of its bound, not to `center`
    BoughLodUnits units;
    BoughLodMatch match;
    BoughVec3 center; // in the node's space
    BoughArray
        *ranges; // a row for each child: least <= measure < most; without one it is not drawn
} BoughLodNode;

BOUGH_DECLARE_TYPE(BoughLodNode);

// What the ranges are compared with in this view: after its bias, and squared if they are.
float bough_lod_measure(const BoughLodNode *lod, const BoughViewpoint *view);
// Whether the child is drawn at that measure.
bool bough_lod_selects(const BoughLodNode *lod, size_t index, float measure);

BOUGH_END_API
