// Asking ahead for memory.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Asks for the cache line at an address, which may be anything. Without the empty statement GCC
// drops every call of a function that does nothing else.
static inline void bough_fetch_line(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

// `start` may be NULL, to which C allows nothing to be added.
static inline void bough_fetch(const void *start, size_t size) {
    // NOLINTBEGIN(performance-no-int-to-ptr)
#pragma GCC unroll 4
    for (size_t at = 0; at < size; at += 64)
        bough_fetch_line((const void *)((uintptr_t)start + at));
    bough_fetch_line((const void *)((uintptr_t)start + size - 1));
    // NOLINTEND(performance-no-int-to-ptr)
}
