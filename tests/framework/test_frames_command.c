#include "tests/support/support.h"

#define STAMPS "printf '1000\\n21000\\n36000\\n41000\\n101000\\n' | "

Test(frames_command, prints_a_row_a_frame_and_a_summary) {
    CommandResult result = run_command(STAMPS "bough frames --budget 20000");
    cr_assert_eq(result.status, 0);
    cr_assert_str_eq(result.out,
                     "  frame           ms  average fps\n"
                     "      1       20.000         50.0\n"
                     "      2       15.000         57.1\n"
                     "      3        5.000         75.0\n"
                     "      4       60.000         40.0  hitch\n"
                     "4 frames, average 40.0 fps, worst 60.000 ms, 1 hitch over 20.000 ms\n");
}

Test(frames_command, prints_json) {
    assert_contains(run_command(STAMPS "bough frames --json --budget 20000").out,
                    "{\"frames\": 4, \"average_fps\": 40.0, \"worst_us\": 60000, \"hitches\": 1,");
    assert_contains(run_command("echo 7 | bough frames --json --budget 0").out,
                    "{\"frames\": 0, \"average_fps\": 0.0,");
    scratch_text("stamps", "\xEF\xBB\xBF 0\r\n\r\n0\r18446744073709551615");
    assert_contains(run_command("bough frames stamps --json --budget 1").out,
                    "\"worst_us\": 18446744073709551615,");
}

Test(frames_command, names_the_line_of_a_bad_stamp) {
    const char *const bad[] = {"4", "-6", "6.5", "six", "6 7", "18446744073709551616", "6\\0"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(bad); i++) {
        CommandResult result =
            run_command("printf '5\\n\\n%s\\n' | bough frames --json --budget 9", bad[i]);
        cr_assert(result.status == 1 && !*result.out, "%s", bad[i]);
        assert_contains(result.err, "line 3");
    }
    cr_assert_eq(run_command("bough frames").status, 2);
    cr_assert_eq(run_command("bough frames --budget -1").status, 2);
}
