#pragma once

#include "private_api_internal.h"

// Microseconds from some fixed moment. It never goes back.
BOUGH_PRIVATE_API uint64_t bough_clock_us(void);
// The processor time that this thread has had, which is more than 0.
uint64_t bough_thread_time_us(void);
// Sleeps at least that long.
BOUGH_PRIVATE_API void bough_sleep_us(uint64_t duration);
