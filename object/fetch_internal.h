// Asking ahead for memory.
#pragma once

#include <stddef.h>

// Asks for the cache line at an address, which may be anything. Without the empty statement GCC
// drops every call of a function that does nothing else.
static inline void bough_fetch_line(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

static inline void bough_fetch(const void *start, size_t size) {
#pragma GCC unroll 4
    for (size_t at = 0; at < size; at += 64) bough_fetch_line((const char *)start + at);
    bough_fetch_line((const char *)start + size - 1);
}
