// Memory mapped straight from the system, for the pools.
#pragma once

#include "../api.h"

// `size` zeroed bytes at a multiple of `size`, which is a power of two and at least a page. They
// are never unmapped. `huge` asks for huge pages. NULL on failure.
void *bough_pages_map(size_t size, bool huge);
// Lets the system take back whole pages. They stay usable, and their contents are lost.
void bough_pages_discard(void *start, size_t size);
