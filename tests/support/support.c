#include "support.h"

#include "../../object/containers/vector_internal.h"

#include <ftw.h>
#include <pthread.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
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

static void *call_work(void *work) {
    (*(void (**)(void))work)();
    return NULL;
}

void run_on_small_stack(void (*work)(void)) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    cr_assert_eq(pthread_create(&thread, &attributes, call_work, &work), 0);
    struct timespec limit = {.tv_sec = time(NULL) + 600};
    cr_assert_eq(pthread_timedjoin_np(thread, NULL, &limit), 0, "the work never ended");
    pthread_attr_destroy(&attributes);
}

static char folder[] = "/tmp/bough-test-XXXXXX";
static BOUGH_VECTOR(char *) kept;

static char *keep(char *text) {
    if (!text || !BOUGH_PUSH(kept, text)) abort();
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static bool made;
    if (!made) {
        cr_assert(mkdtemp(folder));
        atexit(remove_folder);
        made = true;
    }
    char *path;
    return keep(asprintf(&path, "%s/%s", folder, name) < 0 ? NULL : path);
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "%s", path);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, text, strlen(text));
}

const char *file_contents(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot open %s", path);
    fseek(file, 0, SEEK_END);
    size_t length = ftell(file);
    rewind(file);
    char *contents = keep(calloc(1, length + 1));
    cr_assert_eq(fread(contents, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return contents;
}

CommandResult run_command(const char *format, ...) {
    char *command, *line;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&command, format, arguments);
    va_end(arguments);
    keep(length < 0 ? NULL : command);
    length = asprintf(&line, "cd '%s' && PATH='%s/bin':$PATH && (%s\n) >.out 2>.err </dev/null",
                      scratch_path(""), BUILD_DIR, command);
    const char *words[] = {
        "timeout", "-k", "5", "600", "/bin/sh", "-c", keep(length < 0 ? NULL : line), NULL};
    pid_t child;
    int status;
    cr_assert_eq(posix_spawnp(&child, words[0], NULL, NULL, (char **)words, environ), 0);
    cr_assert_eq(waitpid(child, &status, 0), child);
    return (CommandResult){WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                           file_contents(scratch_path(".out"), NULL),
                           file_contents(scratch_path(".err"), NULL)};
}
