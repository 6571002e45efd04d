#include "bench.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_STEPS = 1000
};

BoughError last_error;

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("bough-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _exit(1);
}

void require(bool ok) {
    if (!ok) fail("%s", last_error.kind ? last_error.message : "out of memory");
}

static double clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double thread_ms(void) {
    return clock_ms(CLOCK_THREAD_CPUTIME_ID);
}

static double time_step(const Steps *steps, int frame) {
    clockid_t clock = steps->wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    if (steps->reset) steps->reset(steps->context);
    double start = clock_ms(clock);
    steps->step(steps->context, frame);
    return clock_ms(clock) - start;
}

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double measure(Steps steps) {
    double samples[MOST_STEPS], total = 0;
    size_t count = 0;
    time_step(&steps, 0);
    for (int frame = 1; frame < 3 || (frame < MOST_STEPS && total < 1000); frame++)
        total += samples[count++] = time_step(&steps, frame);
    samples[count++] = time_step(&steps, CHECK_FRAME);
    qsort(samples, count, sizeof *samples, compare_doubles);
    return samples[count / 2];
}

void report(const char *workload, int nodes, double value, const char *unit, double check) {
    printf("{\"workload\":\"%s\",\"nodes\":%d,\"value\":%.*f,\"unit\":\"%s\",\"check\":%.9g}\n",
           workload, nodes, strncmp(unit, "bytes", 5) == 0 ? 0 : 3, value, unit, check);
}

void expect(int nodes, double got, double at_100_000, double at_1_000_000, double tolerance) {
    double want = nodes == 100000 ? at_100_000 : at_1_000_000;
    if ((nodes == 100000 || nodes == 1000000) && !(fabs(got - want) <= tolerance * want))
        fail("the check is %.9g, but should be %.9g", got, want);
}

bool run_apart(const char *name, void (*run)(const void *context, int nodes), const void *context,
               int nodes) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        run(context, nodes);
        fflush(stdout);
        _exit(0);
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0) return true;
    fprintf(stderr, "bough-bench: %s failed\n", name);
    return false;
}

int random_below(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 33) % (uint64_t)limit);
}
