#include "loop.h"

#include "../../../object/platform/clock_internal.h"
#include "../diagnostics/frame_stats.h"

#include <math.h>

// Owed time is counted in microseconds times steps a second times millionths of the scale, so a
// step is a whole number of them at any rate.
#define ONE_STEP 1000000000000U
// Far less than a step, and more than a sum of seconds can be wrong by.
#define SLACK_SECONDS 1e-9

BoughLoop bough_loop_defaults(void) {
    return (BoughLoop){.steps_per_second = 60, .scale = 1};
}

static uint64_t now(const BoughLoop *loop) {
    return loop->clock.now ? loop->clock.now(loop->clock.context) : bough_monotonic_us();
}

static uint64_t step_rate(const BoughLoop *loop) {
    return (uint64_t)fmin(fmax(loop->steps_per_second, 1), 10000);
}

uint64_t bough_loop_measure(BoughLoop *loop) {
    uint64_t stamp = now(loop);
    uint64_t elapsed = loop->started && stamp > loop->stamp_us ? stamp - loop->stamp_us : 0;
    if (!loop->started) loop->deadline_us = (double)stamp;
    loop->started = true;
    loop->stamp_us = stamp;
    return elapsed;
}

void bough_loop_advance(BoughLoop *loop, uint64_t frame_us) {
    loop->frames++;
    loop->frame_us = frame_us;
    loop->real_us += frame_us;
    if (loop->paused) return;
    uint64_t counted = frame_us < BOUGH_LONGEST_FRAME_US ? frame_us : BOUGH_LONGEST_FRAME_US;
    uint64_t millionths = (uint64_t)round(fmin(fmax(loop->scale, 0), 1000) * 1e6);
    loop->owed += counted * step_rate(loop) * millionths;
}

bool bough_loop_step(BoughLoop *loop) {
    if (loop->paused || loop->owed < ONE_STEP) return false;
    loop->owed -= ONE_STEP;
    loop->steps++;
    return true;
}

double bough_loop_blend(const BoughLoop *loop) {
    return fmin((double)loop->owed / (double)ONE_STEP, 1);
}

static void sleep_for(const BoughLoop *loop, uint64_t duration_us) {
    if (loop->clock.sleep) {
        loop->clock.sleep(loop->clock.context, duration_us);
    } else if (!loop->clock.now) {
        bough_sleep_us(duration_us);
    }
}

void bough_loop_wait(BoughLoop *loop) {
    if (!(loop->max_fps > 0)) return;
    // From the last deadline, not from waking, or every oversleep would lower the rate.
    double stamp = (double)now(loop);
    loop->deadline_us = fmax(loop->deadline_us + 1e6 / fmax(loop->max_fps, 1e-3), stamp);
    double duration = round(loop->deadline_us - stamp);
    if (duration > 0) sleep_for(loop, (uint64_t)duration);
}

double bough_loop_time(const BoughLoop *loop, BoughTimeBase base) {
    if (base == BOUGH_REAL_TIME) return (double)loop->real_us / 1e6;
    double steps = (double)loop->steps;
    if (base == BOUGH_DRAW_TIME) steps = fmax(steps - 1 + bough_loop_blend(loop), 0);
    return steps / (double)step_rate(loop);
}

void bough_timer_start(BoughTimer *timer, const BoughLoop *loop) {
    timer->running = true;
    timer->start = bough_loop_time(loop, timer->base);
    timer->fired = 0;
}

uint64_t bough_timer_poll(BoughTimer *timer, const BoughLoop *loop) {
    double elapsed = bough_loop_time(loop, timer->base) - timer->start + SLACK_SECONDS;
    if (!timer->running || !(elapsed >= timer->seconds)) return 0;
    timer->running = timer->repeat;
    if (!timer->repeat || timer->seconds < SLACK_SECONDS) return 1;
    uint64_t before = timer->fired;
    timer->fired = (uint64_t)fmax(elapsed / timer->seconds, (double)before);
    return timer->fired - before;
}

double bough_timer_left(const BoughTimer *timer, const BoughLoop *loop) {
    if (!timer->running) return 0;
    double due = timer->start + timer->seconds * (double)(timer->fired + 1);
    return fmax(due - bough_loop_time(loop, timer->base), 0);
}
