// A node's wake: its world transforms over the last few seconds, at fixed ticks of scene time.
//
// What controllers do to the node is worked out by running them for each tick, so that much depends
// on the time alone. What the program does to it is remembered from update to update.
#pragma once

#include "rewind_internal.h"

enum {
    BOUGH_WAKE_TICKS = 256
};

typedef struct BoughWakePoint {
    double time;
    BoughAffine world;
} BoughWakePoint;

// All zero is an empty one.
typedef struct BoughWake {
    double period;      // seconds from tick to tick
    int64_t first, end; // the ticks that are known
    BoughWakePoint now, furthest;
    BoughAffine ticks[BOUGH_WAKE_TICKS]; // a ring
} BoughWake;

// Finds the ticks of the `seconds` up to `time`. It is then read once bough_wake_arrive has said
// where the node is.
void bough_wake_advance(BoughWake *wake, const BoughRewind *rewind, double time, double seconds);
void bough_wake_arrive(BoughWake *wake, const BoughAffine *world);
// Where the node was this many seconds before.
BoughAffine bough_wake_at(const BoughWake *wake, double ago);
