#include "list_internal.h"

#include "pool_internal.h"

#include <string.h>

static size_t bytes_for(size_t capacity) {
    return sizeof(BoughListBlock) + capacity * sizeof(void *);
}

static bool move_to_block(BoughList *list, size_t capacity) {
    BoughListBlock *block = capacity <= INT32_MAX ? bough_small_take(bytes_for(capacity)) : NULL;
    if (!block) return false;
    BoughPlaces old = bough_list_places(list);
    block->count = (uint32_t)old.end;
    block->capacity = (uint32_t)capacity;
    memcpy(block->items, old.items, old.end * sizeof(void *));
    bough_list_free(list);
    list->word = (char *)block + BOUGH_LIST_PLAIN;
    return true;
}

bool bough_list_reserve(BoughList *list, size_t count) {
    if (bough_list_has_form(list, BOUGH_LIST_GAPPED)) return bough_gapped_list_reserve(list, count);
    const BoughListBlock *block = bough_list_block(list);
    if (!block) return count <= 1 || move_to_block(list, count);
    if (bough_list_has_form(list, BOUGH_LIST_PLAIN) && count <= block->capacity) return true;
    size_t doubled = 2 * (size_t)block->count;
    return move_to_block(list, count > doubled ? count : doubled);
}

// Without memory for that, a long list is only slower to edit.
static bool uses_gaps(BoughList *list, size_t items_to_move, size_t place_offset) {
    return bough_list_has_form(list, BOUGH_LIST_GAPPED) ||
           (items_to_move > BOUGH_LONG_LIST && bough_list_make_gapped(list, place_offset));
}

bool bough_list_insert_item(BoughList *list, size_t index, void *item, size_t place_offset) {
    size_t count = bough_list_size(list);
    if (uses_gaps(list, count - index, place_offset))
        return bough_gapped_list_put(list, index, item);
    if (!bough_list_reserve(list, bough_list_block(list) ? count + 1 : 8)) return false;
    BoughListBlock *block = (BoughListBlock *)((char *)list->word - BOUGH_LIST_PLAIN);
    void **at = block->items + index;
    if (index < count) memmove(at + 1, at, (count - index) * sizeof *at);
    *at = item;
    block->count++;
    for (; place_offset && index <= count; index++)
        bough_tell_place(block->items[index], place_offset, index);
    return true;
}

void *bough_list_take(BoughList *list, size_t place, size_t place_offset) {
    BoughPlaces places = bough_list_places(list);
    void *item = places.items[place];
    if (bough_list_size(list) == 1) {
        bough_list_free(list);
    } else if (uses_gaps(list, places.end - 1 - place, place_offset)) {
        bough_gapped_list_take(list, place);
    } else {
        for (bough_list_block(list)->count--; place + 1 < places.end; place++) {
            places.items[place] = places.items[place + 1];
            bough_tell_place(places.items[place], place_offset, place);
        }
    }
    return item;
}

void bough_list_free(BoughList *list) {
    if (bough_list_has_form(list, BOUGH_LIST_PLAIN))
        bough_small_return(bough_list_block(list), bytes_for(bough_list_block(list)->capacity));
    else if (bough_list_has_form(list, BOUGH_LIST_SHARED))
        bough_shared_list_release(bough_list_block(list));
    else if (bough_list_has_form(list, BOUGH_LIST_GAPPED))
        bough_gapped_list_free(list);
    list->word = NULL;
}
