// Queries, which hand out entities in runs of parallel arrays, and the systems that use them.
//
//     static void move(const BoughRun *run) {
//         Position *positions = bough_column(run, Position);
//         const Velocity *velocities = bough_column(run, Velocity);
//         for (size_t i = 0; i < run->count; i++) positions[i].x += velocities[i].x * run->seconds;
//     }
#pragma once

#include "world.h"

BOUGH_BEGIN_API

#define BOUGH_QUERY_TERMS 8

// Each list ends at its first NULL. An entity with no components matches no query.
typedef struct BoughQuery {
    const BoughType *all[BOUGH_QUERY_TERMS];  // it has every one of these,
    const BoughType *any[BOUGH_QUERY_TERMS];  // at least one of these, if there are any,
    const BoughType *none[BOUGH_QUERY_TERMS]; // and none of these
    bool include_disabled;
} BoughQuery;

typedef struct BoughRun {
    BoughWorld *world;
    size_t count;
    const BoughEntity *entities;
    float seconds; // in a system, the length of the step
    void *context; // the system's

    // The rest is private.
    const BoughQuery *query;
    const struct BoughCachedQuery *cached;
    const struct BoughEntityTable *table;
    size_t next;
} BoughRun;

// Starts a loop: for (BoughRun run = bough_query(world, &query); bough_run_next(&run);).
// The world remembers which arrays match each query that it has seen. `query` must outlast the
// loop.
BoughRun bough_query(BoughWorld *world, const BoughQuery *query);
// False after the last run. No run is empty.
bool bough_run_next(BoughRun *run);
// The run's array of any component, or NULL if its entities have none.
void *bough_run_column(const BoughRun *run, const BoughType *type);
#define bough_column(run, Struct) ((Struct *)bough_run_column(run, BOUGH_TYPE(Struct)))
size_t bough_query_count(BoughWorld *world, const BoughQuery *query);

typedef struct BoughSystem {
    const char *name; // must last
    int order;        // lower ones run first, and equal ones in the order they were added
    BoughQuery query;
    // Called for each run; or, if the query names no type, once with a count of 0.
    void (*run)(const BoughRun *run);
    void *context;
    BoughEntity owner; // the system ends with it; may be none
} BoughSystem;

// Fails if the name is taken, or during a step.
bool bough_world_add_system(BoughWorld *world, const BoughSystem *system, BoughError *error);
// Updates the scene for the sum of the steps so far, delivers events, carries out the delayed
// commands that are due, runs the systems, each of which sees the changes of those before it, and
// moves the characters. Fails if memory runs out, or a character's numbers are out of range.
bool bough_world_step(BoughWorld *world, double seconds, BoughError *error);

BOUGH_END_API
