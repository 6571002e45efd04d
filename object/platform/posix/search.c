#include "../search_internal.h"

#include <stdlib.h>
#include <string.h>

const void *bough_find_bytes(const void *bytes, size_t size, const void *wanted, size_t length) {
    return memmem(bytes, size, wanted, length);
}

void bough_sort_with(void *items, size_t count, size_t size,
                     int (*compare)(const void *a, const void *b, void *context), void *context) {
    qsort_r(items, count, size, compare, context);
}
