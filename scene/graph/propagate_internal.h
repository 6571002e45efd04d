#pragma once

#include "../../object/task.h"
#include "../node_internal.h"

enum {
    BOUGH_WALK_BATCH = 64
};

// Transforms down and bounds up in one walk, over the marked nodes under `top`, which is marked.
// The graph must be refreshed. `workers` may be NULL. Returns how many nodes it met.
size_t bough_propagate(BoughNode *top, BoughWorkers *workers);
// The same for up to a batch of branches that share nothing, marked or not.
void bough_propagate_each(BoughNode *const *tops, size_t count);
// Redoes one node's bound from its geometry and its children's bounds.
void bough_propagate_bound(BoughNode *node);

#ifdef __x86_64__
// These two are for when bough_has_avx2.

// Gives a batch of nodes that have a parent and no `matrix` their world transforms, and at least
// the first `bounded` the bounds of their undeformed geometry, to the bit as one at a time would.
// It fills the array up to a multiple of eight.
void bough_place_by_eights(BoughNode **nodes, size_t count, size_t bounded);
// Bounds a node by up to eight children and no gaps. False, and does nothing, unless at least two
// have a bound.
bool bough_enclose_eight(BoughNode *node, BoughPlaces children);
#endif
