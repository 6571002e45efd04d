// Finding where a node is at another time, by running just the controllers that move it.
#pragma once

#include "../scene/node.h"

enum {
    BOUGH_REWIND_MOST = 256 // of nodes looked at, and of controllers
};

typedef struct BoughRewind {
    BoughNode *node;
    BoughController *controllers[BOUGH_REWIND_MOST]; // in the order they run
    size_t count;
} BoughRewind;

// Takes those of the node and its ancestors up to `top`, and of what these look at or reach for.
// Past the limit it takes none. It lasts until the graph is next edited.
void bough_rewind_begin(BoughRewind *rewind, BoughNode *node, const BoughNode *top);
// The controllers must have been restored, and are restored again.
BoughAffine bough_rewind_to(const BoughRewind *rewind, double time);
