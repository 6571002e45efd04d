// What all suites share.
#pragma once

#include <bough/core.h>

#include <criterion/criterion.h>
#include <math.h>

// Passes if `call`, which may use `&error`, gives true or a pointer.
#define must(call)                                                                                 \
    do {                                                                                           \
        BoughError error = {0};                                                                    \
        bool succeeded = (call);                                                                   \
        cr_assert(succeeded, "%s failed: %s", #call, error.message);                               \
    } while (0)

// Passes if `call` fails with `words` in the message of `error`.
#define must_fail(call, words)                                                                     \
    do {                                                                                           \
        BoughError error = {0};                                                                    \
        bool succeeded = (call);                                                                   \
        cr_assert(!succeeded, "%s succeeded", #call);                                              \
        assert_contains(error.message, words);                                                     \
    } while (0)

#define assert_near(got, want, tolerance) assert_near_at(got, want, tolerance, __FILE__, __LINE__)
#define assert_vec3(got, x, y, z) assert_vec3_at(got, (BoughVec3){x, y, z}, __FILE__, __LINE__)

void assert_contains(const char *text, const char *words);
void assert_near_at(double got, double want, double tolerance, const char *file, int line);
// Within 1e-4.
void assert_vec3_at(BoughVec3 got, BoughVec3 want, const char *file, int line);

// Seeded random numbers: any 64 bits, a whole number below `limit`, and a float in a range.
uint64_t random_bits(uint64_t *state);
size_t random_below(uint64_t *state, size_t limit);
float random_between(uint64_t *state, float low, float high);

// Tries `condition` until it holds. The test fails if that takes two minutes.
#define wait_until(condition)                                                                      \
    for (uint64_t wait_began = wait_clock_us(); !(condition);)                                     \
    pause_or_give_up(wait_began, #condition)
uint64_t wait_clock_us(void);
void pause_or_give_up(uint64_t began, const char *awaited);

// Runs `work` on a thread with a 256 KiB stack.
void run_on_small_stack(void (*work)(void));

// A path in a folder of this test's own, removed when it ends. Lasts as long as the test.
const char *scratch_path(const char *name);
// Writes a file there, and returns its path.
const char *scratch_file(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);
// A whole file with a NUL after it. Lasts as long as the test. `size` may be NULL.
const char *file_contents(const char *path, size_t *size);

typedef struct CommandResult {
    int status;
    const char *out, *err;
} CommandResult;

// Runs a shell command in the scratch folder, with this build's programs first in PATH. After
// ten minutes it is stopped, with status 124.
CommandResult run_command(const char *format, ...) BOUGH_PRINTF(1, 2);
