// What must be looked at in every frame, in depth-first order, so that no frame searches for it.
//
// Withdrawing a node leaves holes. New items wait, with the positions found for them, and one pass
// from the first change then closes the holes and lets them in.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../node_internal.h"

// The first three hold controllers, and are numbered as the stages are.
typedef enum BoughListKind {
    BOUGH_SCHEDULE_STAGES = BOUGH_STAGE_WORLD + 1,
    BOUGH_SCHEDULE_LISTED = BOUGH_SCHEDULE_STAGES,
    BOUGH_SCHEDULE_SKINNED,
    BOUGH_SCHEDULE_LISTS
} BoughListKind;

// A node's part in its graph's schedule.
typedef struct BoughEntry {
    uint32_t firsts[BOUGH_SCHEDULE_LISTS]; // where its items start, or UINT32_MAX
    uint32_t passed_in;                    // the last scan known to have passed it
} BoughEntry;

typedef struct BoughItem {
    BoughNode *node;   // in whose turn it comes
    BoughEntry *entry; // NULL in a branch's schedule
    const BoughControllerMethods *methods;
    bool alone, hole;
} BoughItem;

typedef struct BoughNewItem {
    size_t position;
    void *object;
    BoughItem item;
} BoughNewItem;

// Neighbouring controllers that have the same methods.
typedef struct BoughBatch {
    size_t first, count;
    const BoughControllerMethods *methods;
    bool alone; // they may run while other such batches do
} BoughBatch;

typedef struct BoughItemList {
    BOUGH_VECTOR(void *) objects;
    BOUGH_VECTOR(BoughItem) items; // one for each object
    BOUGH_VECTOR(BoughNewItem) waiting;
    BOUGH_VECTOR(BoughBatch) batches;
    size_t holes, first_hole;
    bool batched;
} BoughItemList;

typedef struct BoughSchedule {
    BoughItemList lists[BOUGH_SCHEDULE_LISTS];
    BOUGH_VECTOR(void *) all_controllers; // stage after stage; empty until asked for
} BoughSchedule;

// Makes room for the item too, so that bough_schedule_settle cannot fail. Positions are in the list
// as it is, and must not fall. False if memory runs out.
bool bough_schedule_add(BoughSchedule *schedule, BoughListKind kind, BoughNewItem item);
// Takes out a node's items, those that are waiting too.
void bough_schedule_remove(BoughSchedule *schedule, const BoughEntry *entry);
void bough_schedule_settle(BoughSchedule *schedule);
// These two are for a settled schedule, and false if memory runs out.
bool bough_schedule_cut_batches(BoughSchedule *schedule);
bool bough_schedule_list_controllers(BoughSchedule *schedule);
// Leaves it empty.
void bough_schedule_free(BoughSchedule *schedule);
