#include "tests/support/support.h"

#include <bough/bough.h>

static size_t run_frame(BoughLoop *loop, uint64_t frame_us) {
    size_t steps = 0;
    bough_loop_advance(loop, frame_us);
    while (bough_loop_step(loop)) steps++;
    return steps;
}

Test(loop, frames_of_20_20_and_30_ms) {
    BoughLoop loop = bough_loop_defaults();
    cr_assert_eq(run_frame(&loop, 20000), 1);
    cr_assert_eq(run_frame(&loop, 20000), 1);
    cr_assert_eq(run_frame(&loop, 30000), 2);
    cr_assert_eq(bough_loop_blend(&loop), 0.2);
    assert_near(bough_loop_time(&loop, BOUGH_DRAW_TIME), 3.2 / 60, 1e-15);
}

Test(loop, a_stall_runs_15_steps) {
    BoughLoop loop = bough_loop_defaults();
    cr_assert_eq(run_frame(&loop, 3000000), 15);
    cr_assert(bough_loop_blend(&loop) == 0 && bough_loop_time(&loop, BOUGH_REAL_TIME) == 3);
}

Test(loop, no_time_is_lost_to_rounding) {
    uint64_t seed = 1;
    for (uint32_t rate = 1; rate < 300; rate += 59) {
        BoughLoop loop = bough_loop_defaults();
        loop.steps_per_second = rate;
        loop.scale = 0.3;
        for (uint64_t left = 36000000000, frame; left; left -= frame) {
            frame = 1 + random_below(&seed, left < 250000 ? left : 250000);
            run_frame(&loop, frame);
        }
        cr_assert(loop.steps == (uint64_t)10800 * rate && bough_loop_blend(&loop) == 0);
    }
}

Test(loop, real_time_goes_on_during_a_pause) {
    BoughLoop loop = bough_loop_defaults();
    BoughTimer real = {.seconds = 0.5, .base = BOUGH_REAL_TIME}, game = {.seconds = 0.5};
    bough_timer_start(&real, &loop);
    bough_timer_start(&game, &loop);
    loop.paused = true;
    for (int i = 0; i < 10; i++) cr_assert_eq(run_frame(&loop, 100000), 0);
    cr_assert_eq(bough_timer_poll(&real, &loop), 1);
    cr_assert_eq(bough_timer_poll(&real, &loop), 0);
    cr_assert(bough_timer_poll(&game, &loop) == 0 && bough_timer_left(&game, &loop) == 0.5);
    loop.paused = false;
    cr_assert_eq(run_frame(&loop, 100000), 6);
}

Test(loop, five_seconds_at_half_speed_take_ten) {
    BoughLoop loop = bough_loop_defaults();
    run_frame(&loop, 50000);
    loop.scale = 0.5;
    BoughTimer timer = {.seconds = 5};
    bough_timer_start(&timer, &loop);
    while (!bough_timer_poll(&timer, &loop)) run_frame(&loop, 1000);
    cr_assert_eq(loop.real_us - 50000, 10000000);
}

Test(loop, a_repeating_timer_does_not_drift) {
    BoughLoop loop = bough_loop_defaults();
    BoughTimer timer = {.seconds = 0.07, .repeat = true}, unset = {0};
    bough_timer_start(&timer, &loop);
    uint64_t fired = 0;
    for (int i = 0; i < 3500; i++) {
        run_frame(&loop, 200000);
        fired += bough_timer_poll(&timer, &loop);
    }
    cr_assert(fired == 10000 && bough_timer_poll(&unset, &loop) == 0);
}

static uint64_t read_clock(void *now) {
    return *(uint64_t *)now;
}

static void oversleep(void *now, uint64_t duration_us) {
    *(uint64_t *)now += duration_us + 300;
}

Test(loop, the_cap_sleeps_and_keeps_its_rate) {
    uint64_t now = 5000;
    BoughLoop loop = bough_loop_defaults();
    loop.clock = (BoughClock){read_clock, oversleep, &now};
    loop.max_fps = 30;
    for (int i = 0; i < 90; i++) {
        bough_loop_measure(&loop);
        now += 4000;
        bough_loop_wait(&loop);
    }
    cr_assert_eq(now, 5000 + 3000000 + 300);
    uint64_t after_stall = now += 1000000;
    bough_loop_wait(&loop);
    cr_assert_eq(now, after_stall);
    bough_loop_wait(&loop);
    cr_assert_eq(now, after_stall + 33333 + 300, "it must not race to catch up");
}
