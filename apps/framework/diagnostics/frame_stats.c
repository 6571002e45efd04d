#include "frame_stats.h"

#include "../../../object/platform/clock_internal.h"

#include <inttypes.h>

uint64_t bough_monotonic_us(void) {
    return bough_clock_us();
}

bool bough_frame_stats_add(BoughFrameStats *stats, uint64_t stamp_us, BoughError *error) {
    if (stats->started) {
        if (stamp_us < stats->stamp_us)
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "the stamp %" PRIu64 " goes backwards from %" PRIu64, stamp_us,
                              stats->stamp_us);
        stats->last_us = stamp_us - stats->stamp_us;
        stats->total_us += stats->last_us;
        stats->frames++;
        stats->hitches += stats->last_us > stats->budget_us;
        if (stats->last_us > stats->worst_us) stats->worst_us = stats->last_us;
    }
    stats->started = true;
    stats->stamp_us = stamp_us;
    return true;
}

double bough_frame_stats_fps(const BoughFrameStats *stats) {
    return stats->total_us ? (double)stats->frames * 1e6 / (double)stats->total_us : 0;
}
