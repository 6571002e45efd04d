// Frame statistics from timestamps, in microseconds.
//
//     BoughFrameStats stats = {.budget_us = 20000};
//     while (draw_frame()) bough_frame_stats_add(&stats, bough_monotonic_us(), NULL);
#pragma once

#include "../../../object/error.h"

BOUGH_BEGIN_API

typedef struct BoughFrameStats {
    uint64_t budget_us; // a frame that takes strictly longer is a hitch

    // The rest starts at zero, and is to read.
    uint64_t frames, hitches;
    uint64_t total_us, last_us, worst_us;
    uint64_t stamp_us; // the latest stamp
    bool started;
} BoughFrameStats;

// A clock that never goes back, from some moment in the past.
uint64_t bough_monotonic_us(void);

// Ends a frame at this time; the first stamp is only a baseline. Fails if it is before the last.
bool bough_frame_stats_add(BoughFrameStats *stats, uint64_t stamp_us, BoughError *error);
// Frames over the total time; 0 while no time has passed.
double bough_frame_stats_fps(const BoughFrameStats *stats);

BOUGH_END_API
