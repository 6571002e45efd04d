#pragma once

#include "node.h"

// Transforms down and bounds up in one walk, over the marked nodes under `top`. Every mesh's
// geometry must be refreshed, as the schedule sees to.
void bough_propagate(BoughNode *top);
// Redoes one node's bound from its geometry and its children's bounds.
void bough_propagate_bound(BoughNode *node);
