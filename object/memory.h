// The library's heap. Each call returns NULL if memory runs out or the size overflows.
#pragma once

#include "api.h"

BOUGH_BEGIN_API

// Zeroed memory for `count` items; never NULL for a count of 0.
void *bough_allocate(size_t count, size_t size);
// Like realloc: new bytes are not zeroed, and on failure `memory` is untouched.
void *bough_reallocate(void *memory, size_t count, size_t size);
char *bough_copy_text(const char *text);
// Takes NULL too.
void bough_free(void *memory);

BOUGH_END_API
