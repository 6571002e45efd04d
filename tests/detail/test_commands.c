// Paged scenes through the `bough` program.
#include "../support/support.h"

#define PAGED SOURCE_DIR "/apps/examples/paged.yaml"

static size_t count_of(const char *text, const char *words) {
    size_t count = 0;
    for (; (text = strstr(text, words)); text++) count++;
    return count;
}

Test(commands, trace_waits_for_the_pages_in_range) {
    // The camera is 11.4, 15.3, 20.6 and 27.2 units from the houses, whose range ends at 16.
    CommandResult result = run_command("bough trace --json '%s'", PAGED);
    cr_assert(result.status == 0 && !*result.err, "%s", result.err);
    // Each of the two roofs is once among the nodes, and once among the draws.
    cr_assert_eq(count_of(result.out, "\"name\": \"roof\""), 4);
}

Test(commands, render_shows_pages_unless_they_are_forbidden_or_too_large) {
    static const char *const cases[][2] = {{"--confine .", "confined"},
                                           {"--page-budget 1K", "--page-budget"}};
    CommandResult result = run_command("bough render '%s' --size 96x60 -o whole.png", PAGED);
    cr_assert(result.status == 0 && !*result.err, "%s", result.err);
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        result = run_command("bough render '%s' --size 96x60 --frames 2 %s -o less.png", PAGED,
                             cases[i][0]);
        cr_assert(result.status == 0 && count_of(result.err, cases[i][1]) == 1, "%s", result.err);
        cr_assert_eq(run_command("cmp whole.png less-0001.png").status, 1);
    }
}
