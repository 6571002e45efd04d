#pragma once

#include "../object/task.h"
#include "node.h"

// Transforms down and bounds up in one walk, over the marked nodes under `top`. Every mesh's
// geometry must be refreshed, as the schedule sees to. `workers` may be NULL. Returns how many
// nodes it met.
size_t bough_propagate(BoughNode *top, BoughWorkers *workers);
// Redoes one node's bound from its geometry and its children's bounds.
void bough_propagate_bound(BoughNode *node);
