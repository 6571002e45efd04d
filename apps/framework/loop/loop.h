// Fixed steps of game time from frames of any length, and timers on either kind of time.
//
//     BoughLoop loop = bough_loop_defaults();
//     for (;;) {
//         bough_loop_advance(&loop, bough_loop_measure(&loop));
//         while (bough_loop_step(&loop)) update();
//         draw(bough_loop_blend(&loop));
//         bough_loop_wait(&loop);
//     }
#pragma once

#include "../../../object/api.h"

BOUGH_BEGIN_API

// A longer frame adds only this much game time, so that a stall is not followed by another.
#define BOUGH_LONGEST_FRAME_US 250000

// All zeros is the system's monotonic clock. Times are microseconds.
typedef struct BoughClock {
    uint64_t (*now)(void *context);
    void (*sleep)(void *context, uint64_t duration_us);
    void *context;
} BoughClock;

typedef struct BoughLoop {
    // Set these two before the first frame.
    BoughClock clock;
    uint32_t steps_per_second; // from 1 to 10000

    // These may change at any time.
    double scale;   // of game time, from 0 to 1000; it counts to a millionth
    bool paused;    // game time stands still
    double max_fps; // 0 has no cap

    // To read.
    uint64_t frames, steps;
    uint64_t frame_us, real_us; // the last frame's length, and the sum of them all

    // The rest is private.
    uint64_t owed, stamp_us;
    double deadline_us;
    bool started;
} BoughLoop;

// 60 steps a second, at a scale of 1, with no cap.
BoughLoop bough_loop_defaults(void);
// Reads the clock, and returns the microseconds since the last call: 0 the first time.
uint64_t bough_loop_measure(BoughLoop *loop);
// Begins a frame that comes this long after the last. No time is lost to rounding.
void bough_loop_advance(BoughLoop *loop, uint64_t frame_us);
// Takes one step of game time, if one is due and the loop is not paused.
bool bough_loop_step(BoughLoop *loop);
// How far to draw things from the step before the last towards the last, from 0 to 1.
double bough_loop_blend(const BoughLoop *loop);
// Sleeps for as long as `max_fps` needs.
void bough_loop_wait(BoughLoop *loop);

typedef enum BoughTimeBase {
    BOUGH_GAME_TIME, // at the last step
    BOUGH_REAL_TIME, // at the start of the frame; goes on during a pause
    BOUGH_DRAW_TIME, // game time between the last two steps, by the blend
} BoughTimeBase;

// Seconds since the loop began.
double bough_loop_time(const BoughLoop *loop, BoughTimeBase base);

// All zeros never fires.
typedef struct BoughTimer {
    double seconds;
    BoughTimeBase base;
    bool repeat;

    // The rest is private.
    bool running;
    double start;
    uint64_t fired;
} BoughTimer;

// Starts it, or starts it again, from now.
void bough_timer_start(BoughTimer *timer, const BoughLoop *loop);
// How many times it has run out since the last call. A repeating timer does not drift.
uint64_t bough_timer_poll(BoughTimer *timer, const BoughLoop *loop);
// Seconds until it next runs out; 0 if it is not running.
double bough_timer_left(const BoughTimer *timer, const BoughLoop *loop);

BOUGH_END_API
