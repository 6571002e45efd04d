// Searching and sorting that ISO C lacks, and that each system's library does well.
#pragma once

#include "../api.h"

// The first place in `bytes` that holds `wanted`, or NULL. It takes linear time.
const void *bough_find_bytes(const void *bytes, size_t size, const void *wanted, size_t length);
// Like qsort, with a context for `compare`.
void bough_sort_with(void *items, size_t count, size_t size,
                     int (*compare)(const void *a, const void *b, void *context), void *context);
