// The memory of text fields. Nearly every node of a real scene has a short name, and malloc would
// triple its size, so names come from pools. Any other text is malloc's, since a program may have
// put it there itself.
#include "object_internal.h"

#include "memory.h"

#include <string.h>

enum {
    STEP = 8
};

static BoughPool pools[] = {{.block_size = STEP},     {.block_size = 2 * STEP},
                            {.block_size = 3 * STEP}, {.block_size = 4 * STEP},
                            {.block_size = 5 * STEP}, {.block_size = 6 * STEP}};

static BoughPool *pool_for(size_t size) {
    return size / STEP < BOUGH_COUNT_OF(pools) ? &pools[size / STEP] : NULL;
}

char *bough_field_text_new(const BoughField *field, const char *text, size_t size) {
    BoughPool *pool = field->flags & BOUGH_FIELD_NAME ? pool_for(size) : NULL;
    char *copy = pool ? bough_pool_take(pool) : bough_reallocate(NULL, size + 1, 1);
    if (!copy) return NULL;
    copy[size] = '\0';
    return memcpy(copy, text, size);
}

void bough_field_text_free(const BoughField *field, char *text) {
    BoughPool *pool = text && field->flags & BOUGH_FIELD_NAME ? pool_for(strlen(text)) : NULL;
    if (pool)
        bough_pool_return(pool, text);
    else
        bough_free(text);
}
