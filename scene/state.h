// Render states. A state applies to its node and all below it; of each kind, the nearest wins
// whole.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef struct BoughState {
    BoughControllable base;
} BoughState;

BOUGH_DECLARE_TYPE(BoughState);

// Adds a state to the node, which takes a reference. Of two of one kind, the later counts.
bool bough_node_add_state(BoughNode *node, void *state, BoughError *error);

BOUGH_END_API
