#include "list_internal.h"

#include "memory.h"

#include <string.h>

static bool move_to_block(BoughList *list, size_t capacity) {
    BoughListBlock *old = bough_list_block(list);
    if (capacity > UINT32_MAX) return false;
    BoughListBlock *block = bough_reallocate(old, 1, sizeof *block + capacity * sizeof(void *));
    if (!block) return false;
    if (!old) {
        block->count = list->word != NULL;
        block->items[0] = list->word;
    }
    block->capacity = (uint32_t)capacity;
    list->word = (char *)block + 1;
    return true;
}

bool bough_list_reserve(BoughList *list, size_t capacity) {
    const BoughListBlock *block = bough_list_block(list);
    return capacity <= (block ? block->capacity : 1) || move_to_block(list, capacity);
}

bool bough_list_put(BoughList *list, size_t index, void *item) {
    if (!list->word && item) {
        list->word = item;
        return true;
    }
    BoughListBlock *block = bough_list_block(list);
    if (!block || block->count == block->capacity) {
        if (!move_to_block(list, block && block->count > 4 ? 2 * (size_t)block->count : 8))
            return false;
        block = (BoughListBlock *)((char *)list->word - 1);
    }
    void **at = block->items + index;
    if (index < block->count) memmove(at + 1, at, (block->count - index) * sizeof *at);
    *at = item;
    block->count++;
    return true;
}

void *bough_list_take(BoughList *list, size_t index) {
    BoughListBlock *block = bough_list_block(list);
    void **at = bough_list_items(list) + index, *item = *at;
    if (block)
        memmove(at, at + 1, (--block->count - index) * sizeof *at);
    else
        list->word = NULL;
    return item;
}

void bough_list_free(BoughList *list) {
    bough_free(bough_list_block(list));
    list->word = NULL;
}
