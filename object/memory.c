#include "memory_internal.h"

#include "heap_internal.h"

#include <stdatomic.h>
#include <string.h>

// Reaching a thread's variable costs a call in a shared library, so a plain flag is read first.
static atomic_bool counting;
static _Thread_local size_t countdown;

void bough_fail_allocation(size_t nth) {
    counting = true;
    countdown = nth;
}

bool bough_allocation_failure_pending(void) {
    return countdown != 0;
}

bool bough_allocation_fails(void) {
    return atomic_load_explicit(&counting, memory_order_relaxed) && countdown && --countdown == 0;
}

static bool may_allocate(size_t count, size_t size, size_t *bytes) {
    if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX) return false;
    if (*bytes == 0) *bytes = 1;
    return !bough_allocation_fails();
}

// This is how the calls that take no error come to have a reason.
static void *checked(void *memory) {
    if (!memory) bough_fail_memory(NULL);
    return memory;
}

void *bough_allocate(size_t count, size_t size) {
    size_t bytes;
    return checked(may_allocate(count, size, &bytes) ? bough_heap_allocate_zeroed(bytes) : NULL);
}

void *bough_reallocate(void *memory, size_t count, size_t size) {
    size_t bytes;
    if (!may_allocate(count, size, &bytes)) return checked(NULL);
    return checked(memory ? bough_heap_reallocate(memory, bytes) : bough_heap_allocate(bytes));
}

char *bough_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = bough_reallocate(NULL, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void bough_free(void *memory) {
    if (memory) bough_heap_free(memory);
}
