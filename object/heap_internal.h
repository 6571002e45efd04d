// Where memory comes from: malloc, or the program's allocator. No size is 0.
#pragma once

#include "memory.h"

bool bough_heap_is_custom(void);
void *bough_heap_allocate(size_t size);
void *bough_heap_allocate_zeroed(size_t size);
// `memory` is not NULL.
void *bough_heap_reallocate(void *memory, size_t size);
void bough_heap_free(void *memory);
