#include "tests/support/nodes.h"

static double time_with(BoughTiming timing, double time) {
    BoughSpinController *controller = bough_new(BoughSpinController);
    *bough_controller_timing(controller) = timing;
    time = bough_controller_time(controller, time);
    bough_release(controller);
    return time;
}

// Worked from Wild Magic's formula. Each must hold to the last bit.
Test(time, follows_wild_magic) {
    static const struct {
        double start, end, frequency, phase, time, wanted[3]; // clamp, wrap and cycle
    } rows[] = {
        {1, 3, 1, 0, 1, {1, 1, 1}},
        {1, 3, 1, 0, 2.5, {2.5, 2.5, 2.5}},
        {1, 3, 1, 0, 3, {3, 1, 3}},
        {1, 3, 1, 0, 3.5, {3, 1.5, 2.5}},
        {1, 3, 1, 0, 5, {3, 1, 1}},
        {1, 3, 1, 0, 0.5, {1, 2.5, 1.5}},
        {1, 3, 1, 0, -1, {1, 1, 3}},
        {1, 3, 1, 0, -1.5, {1, 2.5, 2.5}},
        {1, 3, 2, 0.5, 1.5, {3, 1.5, 2.5}},
        {1, 3, 0.5, -1, 10, {3, 2, 2}},
        {1, 3, -1, 0, 0.25, {1, 1.75, 2.25}},
        {1, 3, 0, 2.5, 99, {2.5, 2.5, 2.5}},
        {2, 2, 1, 0, 5, {2, 2, 2}},
        {3, 1, 1, 0, 4, {1, 3, 3}},
        {0, 0.1, 1, 0, 0.3, {0.1, 0.09999999999999996, 0.09999999999999996}},
        {0, 1, 1, 0, -1e-20, {0, 1, 0}},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(rows); i++) {
        for (int repeat = 0; repeat < 3; repeat++) {
            BoughTiming timing = {rows[i].start, rows[i].end, rows[i].frequency, rows[i].phase,
                                  .repeat = repeat};
            double got = time_with(timing, rows[i].time);
            cr_expect_eq(got, rows[i].wanted[repeat], "row %zu, repeat %d: %.17g", i, repeat, got);
        }
    }
}

Test(time, within_the_range_too_each_engine_rounds_its_own_way) {
    BoughTiming timing = {0.1, 0.8, 1, 0, .repeat = BOUGH_REPEAT_WRAP};
    for (int i = 11; i < 80; i++) {
        double time = i / 100.0, length = 0.8 - 0.1;
        timing.precision = BOUGH_PRECISION_DOUBLE;
        assert_near(time_with(timing, time), 0.1 + (time - 0.1) / length * length, 0);
        timing.precision = BOUGH_PRECISION_FLOAT;
        assert_near(time_with(timing, time), (float)time, 0);
    }
}

Test(time, netimmerse_holds_the_first_end_and_counts_in_floats) {
    BoughTiming timing = {
        1, 3, 1, 0, BOUGH_REPEAT_WRAP, BOUGH_WRAP_END_HOLD, BOUGH_PRECISION_FLOAT, true};
    cr_assert(time_with(timing, 3) == 3 && time_with(timing, 5) == 1 &&
              time_with(timing, 3.5) == 1.5);
    // Floats lie a quarter of a second apart after 30 days.
    cr_assert_eq(time_with(timing, 30 * 86400 + 0.3), 2.25);
}

Test(time, does_not_drift_in_thirty_days) {
    BoughNode *node = bough_new(BoughNode);
    must(bough_animate(node,
                       &(BoughKeyframeOptions){"translation.x", .repeat = BOUGH_REPEAT_WRAP,
                                               .count = 2, .width = 1, .times = (float[]){0, 2},
                                               .values = (float[]){0, 2}},
                       &error));
    BoughSpinController *spin = bough_new_controller(node, BOUGH_TYPE(BoughSpinController), NULL);
    spin->rate = BOUGH_PI / 2;
    for (int day = 0; day <= 30; day++) cr_assert(bough_update(node, day * 86400.0 + 1.0 / 3));
    assert_near(bough_node_translation(node).x, 1.0 / 3, 1e-7);
    assert_near(bough_node_rotation(node).y, sin(BOUGH_PI / 12), 1e-7);
    bough_release(node);
}
