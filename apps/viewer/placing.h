// Where nodes go in the tree and in the world, and what they are called. These only make the
// edits: the caller finishes them.
#pragma once

#include "value.h"

typedef struct Viewer Viewer;

// The nearest group at or above the selection that is not within an instance, or the root.
BoughNode *parent_for_new(const Viewer *viewer);
BoughAffine parent_world(const BoughNode *node);
// Fails for the root, and for a node that its instance or its page cannot do without.
bool may_take_out(const Viewer *viewer, const BoughNode *node, BoughError *error);
// `place` is among the parent's children; SIZE_MAX is after them all.
bool put_node(Viewer *viewer, BoughNode *node, BoughNode *parent, size_t place, BoughError *error);
size_t place_among_siblings(const BoughNode *node);
// Takes the reference to an authored node, which may be NULL for a failure to make one. It gets a
// number after its name if that is taken. Returns the shown twin.
BoughNode *put_new_node(Viewer *viewer, void *authored, BoughNode *parent, size_t place,
                        BoughError *error);
// Translation, rotation and scale, in the order of the tools, without the noise of rounding.
void split_transform(const BoughAffine *local, Numbers parts[3]);
bool move_to_point(Viewer *viewer, BoughNode *node, BoughVec3 world, BoughError *error);
bool turn_in_world(Viewer *viewer, BoughNode *node, BoughQuat world, BoughError *error);
