// Measures the library's heap, through its allocator hook. For one source of a program.
#pragma once

#include <bough/core.h>

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

static _Atomic int64_t meter_now, meter_start, meter_most;

static inline void *meter_add(void *memory) {
    int64_t size = (int64_t)malloc_usable_size(memory);
    int64_t now = atomic_fetch_add(&meter_now, size) + size;
    if (now > meter_most) meter_most = now;
    return memory;
}

static inline void *meter_allocate(void *context, size_t size) {
    (void)context;
    return meter_add(malloc(size));
}

static inline void *meter_reallocate(void *context, void *memory, size_t size) {
    (void)context;
    int64_t before = (int64_t)malloc_usable_size(memory);
    void *moved = realloc(memory, size);
    if (moved) meter_now -= before;
    return meter_add(moved);
}

static inline void meter_free(void *context, void *memory) {
    (void)context;
    meter_now -= (int64_t)malloc_usable_size(memory);
    free(memory);
}

// Starts a measurement. The first call must come before the library is at work.
static inline void meter_restart(void) {
    static bool installed;
    BoughAllocator allocator = {meter_allocate, meter_reallocate, .free = meter_free};
    if (!installed && !(installed = bough_set_allocator(&allocator, NULL))) abort();
    int64_t now = meter_now;
    meter_start = now;
    meter_most = now;
}

// The most by which the heap has grown since then.
static inline uint64_t meter_peak(void) {
    return (uint64_t)(meter_most - meter_start);
}
