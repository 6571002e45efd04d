#include "pool_internal.h"

#include "memory.h"

#define STEP ((size_t)8)

static BoughPool pools[] = {
    {.block_size = STEP},     {.block_size = 2 * STEP}, {.block_size = 3 * STEP},
    {.block_size = 4 * STEP}, {.block_size = 5 * STEP}, {.block_size = 6 * STEP},
    {.block_size = 7 * STEP}, {.block_size = 8 * STEP}, {.block_size = 9 * STEP}};

static BoughPool *pool_for(size_t size) {
    return size <= BOUGH_COUNT_OF(pools) * STEP ? &pools[(size - 1) / STEP] : NULL;
}

void *bough_small_take(size_t size) {
    return pool_for(size) ? bough_pool_take(pool_for(size)) : bough_reallocate(NULL, size, 1);
}

void bough_small_return(void *block, size_t size) {
    if (pool_for(size))
        bough_pool_return(pool_for(size), block);
    else
        bough_free(block);
}
