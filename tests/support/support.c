#include "support.h"

#include "../../object/containers/vector_internal.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

void assert_contains(const char *text, const char *words) {
    cr_assert(strstr(text, words), "no \"%s\" in \"%.2000s\"", words, text);
}

void assert_near_at(double got, double want, double tolerance, const char *file, int line) {
    if (fabs(got - want) <= tolerance) return;
    cr_assert_fail("%s:%d: got %.17g, want %.17g", file, line, got, want);
}

void assert_vec3_at(BoughVec3 got, BoughVec3 want, const char *file, int line) {
    if (fabsf(got.x - want.x) + fabsf(got.y - want.y) + fabsf(got.z - want.z) <= 1e-4) return;
    cr_assert_fail("%s:%d: got %g %g %g, want %g %g %g", file, line, got.x, got.y, got.z, want.x,
                   want.y, want.z);
}

uint64_t random_bits(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (*state ^ *state >> 32) * 0xD6E8FEB86659FD93U;
    return mixed ^ mixed >> 32;
}

size_t random_below(uint64_t *state, size_t limit) {
    return random_bits(state) % limit;
}

float random_between(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)(random_bits(state) >> 40) / (1 << 24);
}

uint64_t wait_clock_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

void pause_or_give_up(uint64_t began, const char *awaited) {
    if (wait_clock_us() - began > 120000000) cr_assert_fail("gave up waiting for %s", awaited);
    usleep(500);
}

static BOUGH_VECTOR(char *) kept;

char *keep_for_test(char *text) {
    if (!text || !BOUGH_PUSH(kept, text)) abort();
    return text;
}

const char *scratch_path(const char *name) {
    char *path;
    return keep_for_test(asprintf(&path, "%s/%s", scratch_folder(), name) < 0 ? NULL : path);
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = open_file(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "%s", path);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}

const char *file_contents(const char *path, size_t *size) {
    FILE *file = open_file(path, "rb");
    cr_assert(file, "cannot open %s", path);
    fseek(file, 0, SEEK_END);
    size_t length = ftell(file);
    rewind(file);
    char *contents = keep_for_test(calloc(1, length + 1));
    cr_assert_eq(fread(contents, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return contents;
}
