// Types enter themselves before main, so some blocks are malloc's before an allocator can be set.
// The first blocks of a run are therefore noted in a hash set, and go back to malloc whatever is
// set later. Once there are too many to note, it is too late to set an allocator.
#include "heap_internal.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_EARLY_BLOCKS = 2048,
    SLOT_BITS = 12,
    SLOTS = 1 << SLOT_BITS,
    EMPTY = 0,
    REMOVED = 1,
};

static BoughAllocator custom;
static atomic_size_t early_count;
static atomic_uintptr_t early[SLOTS];

// Inverted, so that a leak checker does not take it for a reference.
static uintptr_t key_of(const void *memory) {
    return ~(uintptr_t)memory;
}

static size_t first_slot(uintptr_t key) {
    return (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SLOT_BITS));
}

static bool is_early(void) {
    return atomic_load_explicit(&early_count, memory_order_relaxed) <= MOST_EARLY_BLOCKS;
}

static void *note(void *memory) {
    if (!memory || !is_early() || atomic_fetch_add(&early_count, 1) >= MOST_EARLY_BLOCKS)
        return memory;
    uintptr_t key = key_of(memory);
    for (size_t at = first_slot(key);; at = (at + 1) % SLOTS)
        if (atomic_compare_exchange_strong(&early[at], &(uintptr_t){EMPTY}, key)) return memory;
}

// NULL if the block is not noted.
static atomic_uintptr_t *find(const void *memory) {
    if (!is_early()) return NULL;
    uintptr_t key = key_of(memory), found;
    for (size_t at = first_slot(key); (found = early[at]) != EMPTY; at = (at + 1) % SLOTS)
        if (found == key) return &early[at];
    return NULL;
}

static bool forget(const void *memory) {
    atomic_uintptr_t *slot = find(memory);
    if (slot) *slot = REMOVED;
    return slot != NULL;
}

bool bough_set_allocator(const BoughAllocator *allocator, BoughError *error) {
    if (!allocator->allocate || !allocator->reallocate || !allocator->free)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "an allocator needs all three functions");
    if (bough_heap_is_custom())
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "an allocator is set already");
    if (!is_early())
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "it is too late to set an allocator; do it at the start of main");
    custom = *allocator;
    return true;
}

bool bough_heap_is_custom(void) {
    return custom.allocate != NULL;
}

void *bough_heap_allocate(size_t size) {
    return custom.allocate ? custom.allocate(custom.context, size) : note(malloc(size));
}

void *bough_heap_allocate_zeroed(size_t size) {
    if (!custom.allocate) return note(calloc(1, size));
    void *memory = custom.allocate(custom.context, size);
    return memory ? memset(memory, 0, size) : NULL;
}

static void *reallocate_with_malloc(void *memory, size_t size) {
    forget(memory);
    void *moved = realloc(memory, size);
    note(moved ? moved : memory);
    return moved;
}

// Its former size is not known, so realloc first makes it as long as the copy.
static void *move_to_custom(void *memory, size_t size) {
    void *copy = custom.allocate(custom.context, size);
    if (!copy) return NULL;
    atomic_uintptr_t *slot = find(memory);
    *slot = REMOVED;
    void *resized = realloc(memory, size);
    if (!resized) {
        *slot = key_of(memory);
        custom.free(custom.context, copy);
        return NULL;
    }
    memcpy(copy, resized, size);
    free(resized);
    return copy;
}

void *bough_heap_reallocate(void *memory, size_t size) {
    if (!custom.allocate) return reallocate_with_malloc(memory, size);
    return find(memory) ? move_to_custom(memory, size)
                        : custom.reallocate(custom.context, memory, size);
}

void bough_heap_free(void *memory) {
    if (forget(memory) || !custom.free)
        free(memory);
    else
        custom.free(custom.context, memory);
}
