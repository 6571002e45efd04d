// Visiting every node under one, depth first, parents before children.
//
//     BoughWalk walk = {.top = root};
//     for (BoughNode *node; (node = bough_walk_next(&walk));) puts(bough_name(node));
//
// Do not attach or detach during a walk.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef struct BoughWalk {
    const BoughNode *top;
    bool drawn_only; // leave out what is hidden, switched off, or not the most detailed level
    size_t depth;    // to read: of the node last returned, 0 for the top

    // The rest is private.
    BoughNode *node;
    bool skip;
    size_t sibling_count;
} BoughWalk;

// NULL after the last node. It cannot fail.
BoughNode *bough_walk_next(BoughWalk *walk);
// Leaves out what is below the node last returned.
void bough_walk_skip(BoughWalk *walk);
// Makes bough_walk_next return NULL. A walk holds nothing, so one may also just be left.
void bough_walk_end(BoughWalk *walk);

BOUGH_END_API
