// For controllers that need more than their own methods allow: the update that this thread is in.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../node.h"

// Returns whether it changed the scene. The controllers are then run again.
typedef bool BoughErrandFunction(BoughObject *object);

typedef struct BoughErrand {
    BoughWeak *object;
    BoughErrandFunction *run;
} BoughErrand;

typedef struct BoughRunningUpdate {
    struct BoughRunningUpdate *outer;
    BoughNode *top;
    double time;
    uint64_t number; // counts this thread's
    bool takes_errands;
    BOUGH_VECTOR(BoughErrand) errands;
} BoughRunningUpdate;

// NULL unless controllers are being run or restored.
const BoughRunningUpdate *bough_running_update(void);
// Has it called once the local and clips stages are over, when it may edit anything. It is not
// called if there is no such update, or memory runs out.
void bough_update_later(BoughObject *object, BoughErrandFunction *run);
// Holds an object, which may be NULL, as long as the graph that is being updated, if there is one:
// a program or a schedule may still point to what a script takes out of it.
bool bough_update_keep(BoughObject *object, BoughError *error);

// For update.c.
void bough_update_enter(BoughRunningUpdate *update, BoughNode *top, double time);
// Returns whether any changed the scene.
bool bough_update_run_errands(BoughRunningUpdate *update);
void bough_update_leave(BoughRunningUpdate *update);
