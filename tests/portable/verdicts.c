// The runner's own test, which comes before every run: each group is named for its verdict.
#include <criterion/criterion.h>

#include <signal.h>

static volatile int one = 1, two = 2;
static const char *volatile nothing;
static char steps[8];

// clang-format off
static void group_begins(void) { steps[strlen(steps)] = 'g'; }
static void test_begins(void) { steps[strlen(steps)] = 't'; }
static void fail(void) { cr_assert_fail("on purpose"); }

TestSuite(passed, .init = group_begins);

Test(passed, after_its_fixtures, .init = test_begins) { cr_assert_str_eq(steps, "gt"); }
Test(passed, by_its_signal, .signal = SIGABRT) { raise(SIGABRT); }

Test(skipped, by_itself) { cr_skip_test("on purpose"); }
Test(skipped, if_disabled, .disabled = true) { fail(); }

Test(failed, assert) { cr_assert(one == two); }
Test(failed, not) { cr_assert_not(one); }
Test(failed, eq) { cr_assert_eq(one, two, "with %d words", two); }
Test(failed, neq) { cr_assert_neq(one, 1); }
Test(failed, lt) { cr_assert_lt(one, 1); }
Test(failed, leq) { cr_assert_leq(two, one); }
Test(failed, gt) { cr_assert_gt(one, 1); }
Test(failed, geq) { cr_assert_geq(one, two); }
Test(failed, null) { cr_assert_null(&one); }
Test(failed, not_null) { cr_assert_not_null(nothing); }
Test(failed, arr_eq) { cr_assert_arr_eq("ab", "ac", 2); }
Test(failed, str_eq) { cr_assert_str_eq("ab", "ac"); }
Test(failed, str_eq_of_null) { cr_assert_str_eq(nothing, nothing); }
Test(failed, str_neq) { cr_assert_str_neq("ab", "ab"); }
Test(failed, str_empty) { cr_assert_str_empty("a"); }
Test(failed, expect) { cr_expect(one == two); }
Test(failed, expect_eq) { cr_expect_eq(one, two); }
Test(failed, expect_lt) { cr_expect_lt(one, 1); }
Test(failed, expect_str_empty) { cr_expect_str_empty("a"); }
Test(failed, and_then_skipped) { cr_expect(one == two); cr_skip_test("too late"); }
Test(failed, in_its_last_fixture, .fini = fail) {}
Test(failed, without_its_signal, .signal = SIGABRT) {}

Test(crashed, by_abort) { abort(); }
Test(crashed, by_a_trap) { __builtin_trap(); }
Test(crashed, by_a_wild_write) { *(volatile int *)(size_t)(-16 * one) = 1; } // NOLINT(performance-no-int-to-ptr)
Test(crashed, by_leaving_early) { exit(0); }
Test(crashed, after_its_verdict) { atexit(abort); }
Test(crashed, by_hanging, .timeout = 0.2) { while (one) {} }
// clang-format on
