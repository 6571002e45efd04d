// The library's heap. Each call returns NULL if memory runs out or the size overflows.
#pragma once

#include "error.h"

BOUGH_BEGIN_API

// Zeroed memory for `count` items; never NULL for a count of 0.
void *bough_allocate(size_t count, size_t size);
// Like realloc: new bytes are not zeroed, and on failure `memory` is untouched.
void *bough_reallocate(void *memory, size_t count, size_t size);
char *bough_copy_text(const char *text);
// For what those three return, and never for malloc's own. Takes NULL too.
void bough_free(void *memory);

// Each is called on any thread, and must not call Bough. No size is 0 and no `memory` is NULL.
// Blocks are aligned as malloc's are.
typedef struct BoughAllocator {
    void *(*allocate)(void *context, size_t size);                 // NULL on failure
    void *(*reallocate)(void *context, void *memory, size_t size); // like realloc
    void (*free)(void *context, void *memory);
    void *context;
    void *reserved[4];
} BoughAllocator;

// Replaces malloc for the rest of the run; the struct is copied. Call it at the start of main,
// before any other thread uses Bough. Fails if one is set already, or the library has been at work.
bool bough_set_allocator(const BoughAllocator *allocator, BoughError *error);

BOUGH_END_API
