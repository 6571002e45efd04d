// BoughList as a container of pointers. Most lists have no item or one, so a list is one word:
// NULL, the item itself, or the address of a block with the block's form in its low bits.
//
// An item's index counts the items before it. Its place is where the block keeps it, and is the
// same unless the list has gaps.
#pragma once

#include "containers/map_internal.h"
#include "field.h"

typedef enum BoughListForm {
    BOUGH_LIST_PLAIN = 1,
    BOUGH_LIST_SHARED = 3, // by all lists with these items, so an edit takes a copy; list_share.c
    BOUGH_LIST_GAPPED = 5, // an edit need not move the other items; list_gaps.c
    BOUGH_LIST_FORMS = 7,
} BoughListForm;

// Past this many items, a list that is edited before its end becomes gapped.
#define BOUGH_LONG_LIST 64

typedef struct BoughListBlock {
    uint32_t count, capacity;
    void *items[];
} BoughListBlock;

// What lies just before the block of a gapped list. A gap holds NULL.
typedef struct BoughListGaps {
    uint32_t end;      // the last item's place, plus one
    uint32_t shuffles; // goes up when items change places
    size_t place_offset;
    uint64_t *taken; // a bit for each place
    uint32_t *sums;  // a Fenwick tree over the bits set in each word of `taken`
    BoughMap places; // from an item to its place; empty until bough_list_find needs it
} BoughListGaps;

static inline bool bough_list_has_form(const BoughList *list, BoughListForm form) {
    return ((uintptr_t)list->word & BOUGH_LIST_FORMS) == form;
}

static inline BoughListBlock *bough_list_block(const BoughList *list) {
    uintptr_t form = (uintptr_t)list->word & BOUGH_LIST_FORMS;
    return form ? (BoughListBlock *)((char *)list->word - form) : NULL;
}

// For a gapped list.
static inline BoughListGaps *bough_list_gaps(const BoughList *list) {
    return (BoughListGaps *)((char *)list->word - BOUGH_LIST_GAPPED) - 1;
}

static inline size_t bough_list_size(const BoughList *list) {
    const BoughListBlock *block = bough_list_block(list);
    return block ? block->count : list->word != NULL;
}

// The items by place, gaps and all. Valid until the list changes or moves.
typedef struct BoughPlaces {
    void **items;
    size_t end;
} BoughPlaces;

static inline BoughPlaces bough_list_places(const BoughList *list) {
    BoughListBlock *block = bough_list_block(list);
    if (!block) return (BoughPlaces){(void **)&list->word, list->word != NULL};
    bool gapped = bough_list_has_form(list, BOUGH_LIST_GAPPED);
    return (BoughPlaces){block->items, gapped ? bough_list_gaps(list)->end : block->count};
}

void bough_list_close_gaps(const BoughList *list);

// The items by index, for going through them all: it first closes any gaps. Valid until the list
// changes or moves.
static inline void **bough_list_items(const BoughList *list) {
    if (__builtin_expect(bough_list_has_form(list, BOUGH_LIST_GAPPED), 0))
        bough_list_close_gaps(list);
    BoughListBlock *block = bough_list_block(list);
    return block ? block->items : (void **)&list->word;
}

// For an item that is there. These three leave the gaps, and take logarithmic time at most.
size_t bough_list_place_of(const BoughList *list, size_t index);
size_t bough_list_index_of(const BoughList *list, size_t place);
// The place of `item`, or SIZE_MAX. If it is there twice, either.
size_t bough_list_find(BoughList *list, const void *item);

// NULL past the last.
static inline void *bough_list_item(const BoughList *list, size_t index) {
    if (index >= bough_list_size(list)) return NULL;
    if (bough_list_has_form(list, BOUGH_LIST_GAPPED)) index = bough_list_place_of(list, index);
    return bough_list_places(list).items[index];
}

// Edits. None touches reference counts, and those that return a bool fail if memory runs out.
// Unless `place_offset` is 0, each item keeps its own place, as a uint32_t at that offset.

// Makes the block the list's own, with room to append until there are `count` items.
bool bough_list_reserve(BoughList *list, size_t count);
static inline bool bough_list_put(BoughList *list, size_t index, void *item, size_t place_offset);
// For a list that is not shared.
void *bough_list_take(BoughList *list, size_t place, size_t place_offset);
void bough_list_free(BoughList *list);

// Lets a short list of objects share its block with all others that have the same items, so that
// equal lists have equal words.
bool bough_list_share(BoughList *list);
// bough_list_put and then that.
bool bough_list_put_shared(BoughList *list, size_t index, void *item);
// For a list with a block of its own.
bool bough_list_make_gapped(BoughList *list, size_t place_offset);

// The general case of bough_list_put, and the other forms' sides of the edits.
bool bough_list_insert_item(BoughList *list, size_t index, void *item, size_t place_offset);
void bough_shared_list_release(BoughListBlock *block);
bool bough_gapped_list_reserve(BoughList *list, size_t count);
bool bough_gapped_list_put(BoughList *list, size_t index, void *item);
void bough_gapped_list_take(BoughList *list, size_t place);
void bough_gapped_list_free(BoughList *list);

static inline void bough_tell_place(void *item, size_t place_offset, size_t place) {
    if (place_offset) *(uint32_t *)((char *)item + place_offset) = (uint32_t)place;
}

static inline bool bough_list_put(BoughList *list, size_t index, void *item, size_t place_offset) {
    BoughListBlock *block = bough_list_block(list);
    if (!list->word && item)
        list->word = item;
    else if (bough_list_has_form(list, BOUGH_LIST_PLAIN) && index == block->count &&
             index < block->capacity)
        block->items[block->count++] = item;
    else
        return bough_list_insert_item(list, index, item, place_offset);
    bough_tell_place(item, place_offset, index);
    return true;
}
