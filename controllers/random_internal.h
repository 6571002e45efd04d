// Random numbers that depend only on a seed and a position, so they need no history.
#pragma once

#include <math.h>
#include <stdint.h>

// From 0 up to 1. `step` is a whole number; `stream` tells apart several numbers for one step.
static inline double bough_random_at(uint32_t seed, double step, uint32_t stream) {
    uint64_t bits = fabs(step) < 0x1p62 ? (uint64_t)(int64_t)step : 0;
    bits = bits * 0x9E3779B97F4A7C15U + ((uint64_t)seed << 32 | stream) + 1;
    for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    return (double)(bits >> 11) * 0x1p-53;
}
