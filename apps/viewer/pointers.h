// A growable array of pointers.
#pragma once

#include "../../object/containers/vector_internal.h"

#include <bough/bough.h>

typedef BOUGH_VECTOR(void *) Pointers;

// `list->count` if it is not there.
static inline size_t index_in(const Pointers *list, const void *item) {
    size_t index = 0;
    while (index < list->count && list->items[index] != item) index++;
    return index;
}
