#include "memory_internal.h"

#include <stdlib.h>
#include <string.h>

static _Thread_local size_t countdown __attribute__((tls_model("initial-exec")));

void bough_fail_allocation(size_t nth) {
    countdown = nth;
}

bool bough_allocation_failure_pending(void) {
    return countdown != 0;
}

bool bough_allocation_fails(void) {
    return countdown && --countdown == 0;
}

static bool may_allocate(size_t count, size_t size, size_t *bytes) {
    if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX) return false;
    if (*bytes == 0) *bytes = 1;
    return !bough_allocation_fails();
}

void *bough_allocate(size_t count, size_t size) {
    size_t bytes;
    return may_allocate(count, size, &bytes) ? calloc(1, bytes) : NULL;
}

void *bough_reallocate(void *memory, size_t count, size_t size) {
    size_t bytes;
    return may_allocate(count, size, &bytes) ? realloc(memory, bytes) : NULL;
}

char *bough_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = bough_reallocate(NULL, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void bough_free(void *memory) {
    free(memory);
}
