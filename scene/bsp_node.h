// A node that splits space by a plane. Its children are, in order: what is on the positive side,
// what is in the plane, and what is on the negative side. An empty Node fills a place.
//
// Culling visits them from the far side to the near one, and leaves out a side that the view
// cannot reach. To draw in that order, put an OrderState that is not sorted above.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef struct BoughBspNode {
    BoughNode base;
    BoughVec3 normal; // in the node's space; the positive side has normal . point >= offset
    float offset;
} BoughBspNode;

BOUGH_DECLARE_TYPE(BoughBspNode);

// Follows the sides that a world point is on, as of the last update, to the first child that is
// not a BspNode. NULL if that side has no child.
BoughNode *bough_bsp_locate(const BoughBspNode *top, BoughVec3 point);

BOUGH_END_API
