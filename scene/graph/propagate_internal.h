#pragma once

#include "../../object/task.h"
#include "../node_internal.h"

// Transforms down and bounds up in one walk, over the marked nodes under `top`, which is marked.
// The graph must be refreshed. `workers` may be NULL. Returns how many nodes it met.
size_t bough_propagate(BoughNode *top, BoughWorkers *workers);
// The same for up to 64 branches that share nothing, marked or not.
void bough_propagate_each(BoughNode *const *tops, size_t count);
// Redoes one node's bound from its geometry and its children's bounds.
void bough_propagate_bound(BoughNode *node);

#ifdef __x86_64__
// Gives eight nodes that have a parent and no `matrix` their world transforms, and the bounds of
// their undeformed geometry, to the bit as one at a time would. A node may be there more than once.
__attribute__((target("avx2"))) void bough_place_eight(BoughNode *const nodes[8]);
// Bounds a node by up to eight children and no gaps. False, and does nothing, unless at least two
// have a bound.
__attribute__((target("avx2"))) bool bough_enclose_eight(BoughNode *node, BoughPlaces children);
#endif
