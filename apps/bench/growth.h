// The `growth` workload: operations that must take no worse than n log n.
#pragma once

#include "bench.h"

// What an operation starts with. All of it is freed afterwards.
typedef struct Trial {
    int n;              // a multiple of 10
    BoughNode *root;    // empty
    BoughWorld *world;  // empty
    BoughGeometry *box; // of side 1
    void **items;       // room for n, borrowed
    int *shuffled;      // 0 to n - 1
    uint64_t random;
    double ms;
} Trial;

typedef struct Operation {
    const char *name;
    // Sets up, does its work between start_timing and stop_timing, and returns how many of the n
    // results are right.
    int (*run)(Trial *trial);
} Operation;

// Each ends with a NULL name.
extern const Operation child_operations[], scene_operations[], play_operations[];

void start_timing(Trial *trial);
void stop_timing(Trial *trial);
// In rows of 100, 2 apart, in the plane z = 0.
BoughVec3 grid_place(int i);
// A box under the root, with the name and the place of `i`.
BoughNode *add_box(Trial *trial, int i);
// n of them, as the items, and an update.
void add_boxes(Trial *trial);
