// What must be looked at every frame under one node, gathered so that a frame need not search the
// tree for it. Edits only set flags; the next update brings the schedule up to date.
#pragma once

#include "../object/containers_internal.h"
#include "../object/task.h"
#include "mesh.h"

#include <stdatomic.h>

// A mesh whose bound can change with no change to the mesh: it has a skin or live geometry.
typedef struct BoughWatchedMesh {
    BoughMesh *mesh;
    uint64_t geometry_version;
} BoughWatchedMesh;

// Neighbours in the order of controllers that have the same methods.
typedef struct BoughBatch {
    size_t first, count;
    bool alone; // they may run while other such batches do
} BoughBatch;

typedef struct BoughSchedule {
    BOUGH_VECTOR(BoughController *) controllers; // by stage, then depth first
    size_t world_stage;                          // where that stage starts
    BOUGH_VECTOR(BoughBatch) batches;            // of those before it
    BOUGH_VECTOR(BoughController *) restorers;
    BOUGH_VECTOR(BoughWatchedMesh) watched;
    BOUGH_VECTOR(BoughNode *) listed;
    uint64_t epoch; // 0 if the schedule must be built anew

    BoughWorkers *workers;
    size_t last_met; // by the last pass that sent transforms down, as a guess at the next
} BoughSchedule;

// A shared state or geometry does not know the nodes that use it. So when one that is in use
// starts to need attention, this count goes up, and every schedule is rebuilt once.
extern _Atomic uint64_t bough_schedule_epoch;

static inline void bough_outdate_schedules(void) {
    atomic_fetch_add_explicit(&bough_schedule_epoch, 1, memory_order_relaxed);
}

// The schedule of `top`, made current. NULL if memory runs out.
BoughSchedule *bough_schedule_of(BoughNode *top);
void bough_schedule_free(BoughSchedule *schedule);
