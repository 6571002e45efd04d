#include "wake_internal.h"

#include <math.h>

static const double SHORTEST_PERIOD = 1.0 / 64, LONGEST_WAKE = 1e6, LATEST_TIME = 1e12;
// A game draws up to a step behind its last update. Going further back than this is a seek.
static const double MOST_LAG = 0.25;
enum {
    SPARE_TICKS = 20 // for that lag, and for the ticks at both ends
};

static int64_t tick_before(const BoughWake *wake, double time) {
    return (int64_t)floor(time / wake->period);
}

static size_t slot_of(int64_t tick) {
    return (uint64_t)tick % BOUGH_WAKE_TICKS;
}

// base + (to - from) * share, which is `base` itself if the two are equal.
static BoughAffine shifted(BoughAffine base, const BoughAffine *from, const BoughAffine *to,
                           float share) {
    for (size_t row = 0; row < 3; row++)
        for (size_t i = 0; i < 4; i++)
            base.rows[row][i] += (to->rows[row][i] - from->rows[row][i]) * share;
    return base;
}

// Where the controllers would now put the node at the last update's time, and where it really was,
// differ by what the program has done since. That is spread evenly over the time between.
static void extend_forwards(BoughWake *wake, const BoughRewind *rewind, int64_t end) {
    const BoughWakePoint *was = &wake->furthest;
    BoughAffine unmoved = bough_rewind_to(rewind, was->time);
    for (; wake->end < end; wake->end++) {
        double time = (double)wake->end * wake->period;
        float share = (float)((wake->now.time - time) / (wake->now.time - was->time));
        wake->ticks[slot_of(wake->end)] =
            shifted(bough_rewind_to(rewind, time), &unmoved, &was->world, share);
    }
    if (wake->first < end - BOUGH_WAKE_TICKS) wake->first = end - BOUGH_WAKE_TICKS;
}

void bough_wake_advance(BoughWake *wake, const BoughRewind *rewind, double time, double seconds) {
    time = fmax(fmin(time, LATEST_TIME), -LATEST_TIME);
    seconds = fmin(fmax(seconds, 0), LONGEST_WAKE);
    double period = SHORTEST_PERIOD;
    while (seconds / period > BOUGH_WAKE_TICKS - SPARE_TICKS) period *= 2;
    bool afresh = period != wake->period || time < wake->furthest.time - MOST_LAG;
    wake->period = period;
    wake->now.time = time;

    int64_t first = tick_before(wake, time - seconds), end = tick_before(wake, time) + 1;
    if (afresh) {
        wake->first = wake->end = end;
        wake->furthest.time = time;
    }
    if (wake->end < first) wake->first = wake->end = first;
    if (wake->end < end) extend_forwards(wake, rewind, end);
    while (wake->first > first) {
        wake->first--;
        wake->ticks[slot_of(wake->first)] = bough_rewind_to(rewind, (double)wake->first * period);
    }
}

void bough_wake_arrive(BoughWake *wake, const BoughAffine *world) {
    wake->now.world = *world;
    if (wake->now.time >= wake->furthest.time) wake->furthest = wake->now;
}

BoughAffine bough_wake_at(const BoughWake *wake, double ago) {
    double oldest = (double)wake->first * wake->period;
    double time = fmin(fmax(wake->now.time - ago, oldest), wake->now.time);
    int64_t tick = tick_before(wake, time);
    double start = (double)tick * wake->period, length = wake->period;
    const BoughAffine *from = &wake->ticks[slot_of(tick)], *to = &wake->ticks[slot_of(tick + 1)];
    if (tick == tick_before(wake, wake->now.time)) {
        to = &wake->now.world;
        length = wake->now.time - start;
    }
    return length > 0 ? shifted(*from, from, to, (float)((time - start) / length)) : *to;
}
