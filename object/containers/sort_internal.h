// Sorting in which equal items keep their order. C libraries differ in that, and what Bough writes
// must not.
#pragma once

#include "../platform/private_api_internal.h"

// It takes what qsort does, and cannot fail. `items` may be NULL if there are none.
BOUGH_PRIVATE_API void bough_sort_stably(void *items, size_t count, size_t size,
                                         int (*compare)(const void *a, const void *b));
void bough_sort_with(void *items, size_t count, size_t size,
                     int (*compare)(const void *a, const void *b, void *context), void *context);
