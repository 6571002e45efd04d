// A crowd does not fit in the cache, so each step of an update would fetch all of it again. Instead
// a few characters at a time are finished just after they are posed: their transforms, skins and
// bounds. Whatever touches one later marks it as usual, and it is done again, so the results are
// those of the plain steps.
#pragma once

#include "../skin.h"
#include "schedule_internal.h"

enum {
    BOUGH_EARLY_GROUP = 16 // characters
};

// The skinned meshes of a branch that has BOUGH_NODE_FINISHED, by their places in the schedule.
typedef struct BoughEarlyBranch {
    BoughNode *top;
    size_t first, end;
} BoughEarlyBranch;

typedef struct BoughEarlyWork {
    bool is_wanted;
    uint32_t scans;                    // the graph's; after another, the rest is void
    size_t next_mesh, next_controller; // in the lists of skinned meshes and of the world stage
    BOUGH_VECTOR(BoughEarlyBranch) branches;
    BOUGH_VECTOR(BoughSkin *) skins;
} BoughEarlyWork;

struct BoughGraph;

// For a `run_batch` of the clips stage: BOUGH_EARLY_GROUP controllers have run, and one more
// follows them. It does nothing outside bough_update.
void bough_finish_early(BoughController *const *controllers);
// Poses the skins of the schedule that are not still as they were finished. False without memory.
bool bough_pose_remaining_skins(struct BoughGraph *graph);
