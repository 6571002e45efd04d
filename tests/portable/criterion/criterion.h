// The part of Criterion that Bough's tests use, for platforms that it cannot be built for.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A test, or with no `name` what all tests of a group share.
typedef struct PortableTest {
    const char *group, *name;
    void (*run)(void), (*init)(void), (*fini)(void);
    double timeout; // seconds
    int signal;     // that must end it
    bool disabled;
    struct PortableTest *next;
} PortableTest;

#ifdef __MINGW32__
#define PORTABLE_PRINTF(at) __attribute__((format(gnu_printf, (at), (at) + 1)))
#else
#define PORTABLE_PRINTF(at) __attribute__((format(printf, (at), (at) + 1)))
#endif

void portable_add(PortableTest *test);
void portable_log(const char *format, ...) PORTABLE_PRINTF(1);
// Fails the test, which goes on. `a` and `b` are texts that were compared, or NULL.
void portable_fail(const char *file, int line, const char *claim, const char *a, const char *b);
_Noreturn void portable_end(void);
_Noreturn void portable_skip(const char *reason);

#define PORTABLE_ADD(id, ...)                                                                      \
    __attribute__((constructor)) static void id##_add(void) {                                      \
        static PortableTest record = {__VA_ARGS__};                                                \
        portable_add(&record);                                                                     \
    }

#define TestSuite(Group, ...) PORTABLE_ADD(Group##_group, .group = #Group, __VA_ARGS__)
#define Test(Group, Name, ...)                                                                     \
    static void Group##_##Name##_run(void);                                                        \
    PORTABLE_ADD(Group##_##Name, .group = #Group, .name = #Name, .run = Group##_##Name##_run,      \
                 __VA_ARGS__)                                                                      \
    static void Group##_##Name##_run(void)

#define cr_log_error(...) portable_log("  " __VA_ARGS__)
#define cr_skip_test(reason) portable_skip(reason)

#define PORTABLE_CHECK(then, holds, claim, a, b, ...)                                              \
    do {                                                                                           \
        if (!(holds)) {                                                                            \
            portable_fail(__FILE__, __LINE__, claim, a, b);                                        \
            cr_log_error(__VA_ARGS__);                                                             \
            then;                                                                                  \
        }                                                                                          \
    } while (0)
#define PORTABLE_COMPARE(then, a, is, b, ...)                                                      \
    PORTABLE_CHECK(then, (a)is(b), #a " " #is " " #b, NULL, NULL, __VA_ARGS__)
#define PORTABLE_TEXTS(then, a, is, b, ...)                                                        \
    do {                                                                                           \
        const char *portable_a = (a), *portable_b = (b);                                           \
        PORTABLE_CHECK(then, portable_a &&portable_b &&strcmp(portable_a, portable_b) is 0,        \
                       #a " " #is " " #b, portable_a, portable_b, __VA_ARGS__);                    \
    } while (0)

#define cr_assert(a, ...) PORTABLE_CHECK(portable_end(), a, #a, NULL, NULL, __VA_ARGS__)
#define cr_assert_fail(...) cr_assert(false, __VA_ARGS__)
#define cr_assert_not(a, ...) cr_assert(!(a), __VA_ARGS__)
#define cr_assert_eq(a, b, ...) PORTABLE_COMPARE(portable_end(), a, ==, b, __VA_ARGS__)
#define cr_assert_neq(a, b, ...) PORTABLE_COMPARE(portable_end(), a, !=, b, __VA_ARGS__)
#define cr_assert_lt(a, b, ...) PORTABLE_COMPARE(portable_end(), a, <, b, __VA_ARGS__)
#define cr_assert_leq(a, b, ...) PORTABLE_COMPARE(portable_end(), a, <=, b, __VA_ARGS__)
#define cr_assert_gt(a, b, ...) PORTABLE_COMPARE(portable_end(), a, >, b, __VA_ARGS__)
#define cr_assert_geq(a, b, ...) PORTABLE_COMPARE(portable_end(), a, >=, b, __VA_ARGS__)
#define cr_assert_null(a, ...) cr_assert_eq(a, NULL, __VA_ARGS__)
#define cr_assert_not_null(a, ...) cr_assert_neq(a, NULL, __VA_ARGS__)
#define cr_assert_arr_eq(a, b, size, ...) cr_assert_eq(memcmp(a, b, size), 0, __VA_ARGS__)
#define cr_assert_str_eq(a, b, ...) PORTABLE_TEXTS(portable_end(), a, ==, b, __VA_ARGS__)
#define cr_assert_str_neq(a, b, ...) PORTABLE_TEXTS(portable_end(), a, !=, b, __VA_ARGS__)
#define cr_assert_str_empty(a, ...) cr_assert_str_eq(a, "", __VA_ARGS__)

#define cr_expect(a, ...) PORTABLE_CHECK(, a, #a, NULL, NULL, __VA_ARGS__)
#define cr_expect_eq(a, b, ...) PORTABLE_COMPARE(, a, ==, b, __VA_ARGS__)
#define cr_expect_lt(a, b, ...) PORTABLE_COMPARE(, a, <, b, __VA_ARGS__)
#define cr_expect_str_empty(a, ...) PORTABLE_TEXTS(, a, ==, "", __VA_ARGS__)
