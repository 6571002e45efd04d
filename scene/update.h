// A frame's update. Only what changed is recomputed, and nothing lags a frame.
//
// `top` is usually the root. If it has a parent, that parent's world transform is taken as it is,
// and the ancestors' bounds are redone. Each call fails only if `top` is NULL or memory runs out.
#pragma once

#include "../object/task.h"
#include "node.h"

BOUGH_BEGIN_API

// The four steps below, in order. `time` is scene time in seconds.
bool bough_update(BoughNode *top, double time);

// Runs the controllers of the local stage, then those of the clips stage. Within a stage the order
// is depth first: a node's own, its states', its geometry's, then its children's.
bool bough_update_controllers(BoughNode *top, double time);
// Sends transforms down.
bool bough_update_transforms(BoughNode *top);
// Runs the controllers of the world stage, sending transforms down from the target of each.
bool bough_update_world_controllers(BoughNode *top, double time);
// Sends down any transforms that are still old, poses skins, and sends bounds up.
bool bough_update_bounds(BoughNode *top);

// Takes back what the controllers that build on a value, such as waves and mixers, have added to
// it. An update starts with this. World transforms stay as they are.
bool bough_restore_controllers(BoughNode *top);

// Lets large updates of `top` share their work with these threads; the results are the same to
// the bit. An `adjust_bound` method may then be called on any of them. Pass NULL before freeing
// them.
bool bough_update_use_workers(BoughNode *top, BoughWorkers *workers);

// The controllers under `top` in the order they run, and its lights, cameras and sound sources
// depth first.
// Each array lasts until the next change to the tree, and is NULL if it is empty.
BoughController *const *bough_scheduled_controllers(BoughNode *top, size_t *count);
BoughNode *const *bough_listed_nodes(BoughNode *top, size_t *count);

BOUGH_END_API
