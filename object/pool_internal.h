// Pools of equal blocks. Blocks taken one after another lie one after another, which is what makes
// a depth-first scene fast to walk. Any thread may take and return them.
#pragma once

#include "api.h"

#include <stdatomic.h>

typedef struct BoughPool {
    atomic_bool locked;
    size_t block_size; // from bough_pool_block_size
    size_t live;
    struct BoughSlab *open; // the slabs that have room
} BoughPool;

static inline size_t bough_pool_block_size(size_t size) {
    return (size + 7) & ~(size_t)7;
}

// Uninitialised memory, or NULL.
void *bough_pool_take(BoughPool *pool);
void bough_pool_return(BoughPool *pool, void *block);
// Blocks taken and not returned.
size_t bough_pool_live(BoughPool *pool);

// Small blocks of any size, such as names and short lists, to which malloc would add half again.
// The caller keeps the size, which is not 0. Larger ones come from the heap.
void *bough_small_take(size_t size);
void bough_small_return(void *block, size_t size);
