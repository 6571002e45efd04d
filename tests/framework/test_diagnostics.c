#include "tests/support/support.h"

#include <bough/bough.h>

Test(frame_stats, the_first_stamp_is_only_a_baseline) {
    const uint64_t stamps[] = {1000, 21000, 36000, 41000, 101000};
    BoughFrameStats stats = {.budget_us = 20000};
    cr_assert_eq(bough_frame_stats_fps(&stats), 0);
    for (size_t i = 0; i < 5; i++) must(bough_frame_stats_add(&stats, stamps[i], &error));
    cr_assert(stats.frames == 4 && stats.worst_us == 60000 && stats.hitches == 1);
    cr_assert_eq(bough_frame_stats_fps(&stats), 40);
    must_fail(bough_frame_stats_add(&stats, 100999, &error), "goes backwards");
    cr_assert_eq(stats.frames, 4);
}

Test(frame_stats, stamps_use_all_64_bits) {
    BoughFrameStats stats = {.budget_us = 1};
    must(bough_frame_stats_add(&stats, UINT64_MAX - 3, &error));
    must(bough_frame_stats_add(&stats, UINT64_MAX - 2, &error));
    must(bough_frame_stats_add(&stats, UINT64_MAX, &error));
    cr_assert(stats.total_us == 3 && stats.worst_us == 2 && stats.hitches == 1);
}

Test(diagnostics, keep_the_last_120_frames) {
    BoughDiagnostics *diagnostics = bough_diagnostics_new();
    cr_assert_eq(bough_diagnostics_get(diagnostics, "count").count, 0);
    for (int i = 1; i <= 200; i++) cr_assert(bough_diagnostics_record(diagnostics, "count", i));
    cr_assert(!bough_diagnostics_record(diagnostics, "count", NAN));
    BoughDiagnostic got = bough_diagnostics_get(diagnostics, "count");
    cr_assert(got.count == 120 && got.last == 200 && got.least == 81 && got.greatest == 200);
    cr_assert_eq(got.average, 140.5);
    bough_diagnostics_free(diagnostics);
}
