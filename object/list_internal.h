// BoughList as a container of pointers. Most lists have no item or one, so a list is one word:
// NULL, the item itself, or the address of a block plus one.
#pragma once

#include "field.h"

typedef struct BoughListBlock {
    uint32_t count, capacity;
    void *items[];
} BoughListBlock;

static inline BoughListBlock *bough_list_block(const BoughList *list) {
    return (uintptr_t)list->word & 1 ? (BoughListBlock *)((char *)list->word - 1) : NULL;
}

static inline size_t bough_list_size(const BoughList *list) {
    const BoughListBlock *block = bough_list_block(list);
    return block ? block->count : list->word != NULL;
}

// Valid until the list changes or moves.
static inline void **bough_list_items(const BoughList *list) {
    BoughListBlock *block = bough_list_block(list);
    return block ? block->items : (void **)&list->word;
}

// Makes room for `capacity` items in all. False if memory runs out.
bool bough_list_reserve(BoughList *list, size_t capacity);
// False if memory runs out. Neither touches reference counts.
bool bough_list_put(BoughList *list, size_t index, void *item);
void *bough_list_take(BoughList *list, size_t index);
void bough_list_free(BoughList *list);
