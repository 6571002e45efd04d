#include "../clock_internal.h"

#include "system_internal.h"

enum {
    FINE_TIMER = 2 // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION; others tick 64 times a second
};

uint64_t bough_clock_us(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(count.QuadPart / rate.QuadPart * 1000000 +
                      count.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart);
}

static uint64_t microseconds_of(FILETIME time) {
    return ((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10;
}

uint64_t bough_thread_time_us(void) {
    FILETIME start, end, kernel = {0}, user = {0};
    GetThreadTimes(GetCurrentThread(), &start, &end, &kernel, &user);
    return microseconds_of(kernel) + microseconds_of(user) + 1;
}

void bough_sleep_us(uint64_t duration) {
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, FINE_TIMER, TIMER_ALL_ACCESS);
    for (uint64_t start = bough_clock_us(), slept = 0; slept < duration;
         slept = bough_clock_us() - start) {
        uint64_t left = duration - slept < 1000000 ? duration - slept : 1000000;
        LARGE_INTEGER due = {.QuadPart = -10 * (int64_t)left};
        if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
            WaitForSingleObject(timer, INFINITE);
        else
            Sleep((DWORD)(left / 1000 + 1));
    }
    if (timer) CloseHandle(timer);
}
