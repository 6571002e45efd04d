#include "../clock_internal.h"

#include <errno.h>
#include <time.h>

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

uint64_t bough_clock_us(void) {
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t bough_thread_time_us(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID) + 1;
}

void bough_sleep_us(uint64_t duration) {
    struct timespec left = {(time_t)(duration / 1000000), (long)(duration % 1000000) * 1000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
}
