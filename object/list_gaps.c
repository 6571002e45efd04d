// Long lists that can be edited anywhere without moving all that follows.
//
// Taking an item out leaves a gap. A bit for each place, and a Fenwick tree over those bits, turn
// an index into a place and back. Putting one in takes a gap beside it or, as in a packed-memory
// array, spreads out the smallest stretch round it that is sparse enough. Gaps are closed when they
// far outnumber the items, or when something reads the whole list anyway.
#include "containers/map_internal.h"
#include "list_internal.h"

#include <string.h>

enum {
    WORD = 64 // places to a word of bits, and to the smallest stretch
};

static BoughListBlock *block_of(const BoughListGaps *gaps) {
    return (BoughListBlock *)(gaps + 1);
}

static size_t words_of(const BoughListGaps *gaps) {
    return block_of(gaps)->capacity / WORD;
}

static bool is_taken(const BoughListGaps *gaps, size_t place) {
    return gaps->taken[place / WORD] >> place % WORD & 1;
}

static void set_word(BoughListGaps *gaps, size_t word, uint64_t bits) {
    int change = __builtin_popcountll(bits) - __builtin_popcountll(gaps->taken[word]);
    gaps->taken[word] = bits;
    for (size_t i = word + 1; change && i <= words_of(gaps); i += i & -i)
        gaps->sums[i - 1] += (uint32_t)change;
}

static void flip(BoughListGaps *gaps, size_t place) {
    set_word(gaps, place / WORD, gaps->taken[place / WORD] ^ (uint64_t)1 << place % WORD);
}

static size_t items_before(const BoughListGaps *gaps, size_t place) {
    size_t count = 0, word = place / WORD;
    if (place % WORD)
        count = (size_t)__builtin_popcountll(gaps->taken[word] << (WORD - place % WORD));
    for (; word; word &= word - 1) count += gaps->sums[word - 1];
    return count;
}

static bool is_packed(const BoughList *list) {
    return bough_list_places(list).end == bough_list_size(list);
}

size_t bough_list_index_of(const BoughList *list, size_t place) {
    return is_packed(list) ? place : items_before(bough_list_gaps(list), place);
}

size_t bough_list_place_of(const BoughList *list, size_t index) {
    if (is_packed(list)) return index;
    const BoughListGaps *gaps = bough_list_gaps(list);
    size_t word = 0;
    for (size_t step = words_of(gaps) / 2; step; step /= 2) {
        if (gaps->sums[word + step - 1] > index) continue;
        word += step;
        index -= gaps->sums[word - 1];
    }
    uint64_t bits = gaps->taken[word];
    for (; index; index--) bits &= bits - 1;
    return word * WORD + (size_t)__builtin_ctzll(bits);
}

static void note_place(BoughListGaps *gaps, const void *item, size_t place) {
    BoughMapEntry *entry = item ? bough_map_entry(&gaps->places, item) : NULL;
    if (entry) entry->number = place;
}

static void settle(BoughListGaps *gaps, void *item, size_t place) {
    block_of(gaps)->items[place] = item;
    bough_tell_place(item, gaps->place_offset, place);
    if (gaps->places.count) note_place(gaps, item, place);
}

// The map is only a hint, so it can do without memory, and with items that are there twice.
size_t bough_list_find(BoughList *list, const void *item) {
    BoughPlaces places = bough_list_places(list);
    if (bough_list_has_form(list, BOUGH_LIST_GAPPED)) {
        BoughListGaps *gaps = bough_list_gaps(list);
        if (!gaps->places.count)
            for (size_t i = 0; i < places.end; i++) note_place(gaps, places.items[i], i);
        const BoughMapEntry *hint = bough_map_find(&gaps->places, item);
        if (hint && hint->number < places.end && places.items[hint->number] == item)
            return hint->number;
    }
    // From the end, since a list that has only lost items there has not become gapped.
    while (places.end--)
        if (places.items[places.end] == item) break;
    return places.end;
}

static uint64_t first_bits(size_t count) {
    return count < WORD ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

void bough_list_close_gaps(const BoughList *list) {
    if (is_packed(list)) return;
    BoughListGaps *gaps = bough_list_gaps(list);
    void **items = block_of(gaps)->items;
    size_t count = 0;
    for (size_t place = 0; place < gaps->end; place++) {
        if (!is_taken(gaps, place)) continue;
        if (count != place) settle(gaps, items[place], count);
        count++;
    }
    memset(items + count, 0, (gaps->end - count) * sizeof *items);
    for (size_t start = 0; start < gaps->end; start += WORD)
        set_word(gaps, start / WORD, start < count ? first_bits(count - start) : 0);
    gaps->end = (uint32_t)count;
    gaps->shuffles++;
}

// Moves the list to a gapped block with at least that many places. No item changes its place.
static bool enlarge(BoughList *list, size_t places_wanted, size_t place_offset) {
    size_t capacity = 2 * (size_t)WORD;
    while (capacity < places_wanted) capacity *= 2;
    if (capacity > INT32_MAX) return false;
    size_t words = capacity / WORD;
    BoughListGaps *gaps =
        bough_allocate(1, sizeof *gaps + sizeof(BoughListBlock) + capacity * sizeof(void *) +
                              words * (sizeof *gaps->taken + sizeof *gaps->sums));
    if (!gaps) return false;
    BoughListGaps *old =
        bough_list_has_form(list, BOUGH_LIST_GAPPED) ? bough_list_gaps(list) : NULL;
    BoughPlaces places = bough_list_places(list);
    BoughListBlock *block = block_of(gaps);
    *block = (BoughListBlock){(uint32_t)bough_list_size(list), (uint32_t)capacity};
    *gaps = old ? *old : (BoughListGaps){(uint32_t)places.end, .place_offset = place_offset};
    gaps->taken = (uint64_t *)(block->items + capacity);
    gaps->sums = (uint32_t *)(gaps->taken + words);
    memcpy(block->items, places.items, places.end * sizeof(void *));
    for (size_t start = 0; start < places.end; start += WORD)
        set_word(gaps, start / WORD,
                 old ? old->taken[start / WORD] : first_bits(places.end - start));
    if (old)
        bough_free(old);
    else
        bough_list_free(list);
    list->word = (char *)block + BOUGH_LIST_GAPPED;
    return true;
}

bool bough_list_make_gapped(BoughList *list, size_t place_offset) {
    return bough_list_has_form(list, BOUGH_LIST_GAPPED) ||
           enlarge(list, bough_list_size(list) + 1, place_offset);
}

bool bough_gapped_list_reserve(BoughList *list, size_t count) {
    const BoughListGaps *gaps = bough_list_gaps(list);
    const BoughListBlock *block = block_of(gaps);
    size_t places = gaps->end + (count > block->count ? count - block->count : 0);
    if (places <= block->capacity) return true;
    if (2 * count > block->capacity) return enlarge(list, places, 0);
    bough_list_close_gaps(list);
    return true;
}

// Spreads the items of a stretch evenly over it, with a new one before the one at `before`.
static void spread(BoughListGaps *gaps, size_t start, size_t size, size_t before, void *item) {
    void **items = block_of(gaps)->items + start;
    size_t count = 0, new_index = 0;
    for (size_t i = 0; i < size; i++) {
        if (start + i == before) new_index = count;
        if (is_taken(gaps, start + i)) items[count++] = items[i];
    }
    memmove(items + new_index + 1, items + new_index, (count++ - new_index) * sizeof *items);
    items[new_index] = item;
    if (gaps->end <= start + size)
        gaps->end = (uint32_t)(start + (uint64_t)(count - 1) * size / count + 1);
    uint64_t bits = 0;
    for (size_t i = size, left = count; i--;) {
        if (left && i == (uint64_t)(left - 1) * size / count) {
            settle(gaps, items[--left], start + i);
            bits |= (uint64_t)1 << i % WORD;
        } else {
            items[i] = NULL;
        }
        if (i % WORD) continue;
        set_word(gaps, (start + i) / WORD, bits);
        bits = 0;
    }
    gaps->shuffles++;
}

// The smallest stretch may fill up, and the whole list to three quarters.
static bool put_by_spreading(BoughList *list, size_t before, void *item) {
    for (size_t size = WORD, level = 0;; size *= 2, level++) {
        if (size > bough_list_block(list)->capacity && !enlarge(list, size, 0)) return false;
        BoughListGaps *gaps = bough_list_gaps(list);
        size_t start = before & ~(size - 1), levels = (size_t)__builtin_ctzll(words_of(gaps));
        size_t count = items_before(gaps, start + size) - items_before(gaps, start);
        if (count >= size - size / 4 * level / levels) continue;
        spread(gaps, start, size, before, item);
        block_of(gaps)->count++;
        return true;
    }
}

bool bough_gapped_list_put(BoughList *list, size_t index, void *item) {
    size_t count = bough_list_size(list), place;
    if (index == count) {
        if (!bough_gapped_list_reserve(list, count + 1)) return false;
        place = bough_list_gaps(list)->end++;
    } else {
        place = bough_list_place_of(list, index);
        if (!place || is_taken(bough_list_gaps(list), place - 1))
            return put_by_spreading(list, place, item);
        place--;
    }
    BoughListGaps *gaps = bough_list_gaps(list);
    settle(gaps, item, place);
    flip(gaps, place);
    block_of(gaps)->count++;
    return true;
}

void bough_gapped_list_take(BoughList *list, size_t place) {
    BoughListGaps *gaps = bough_list_gaps(list);
    BoughListBlock *block = block_of(gaps);
    bough_map_remove(&gaps->places, block->items[place]);
    block->items[place] = NULL;
    block->count--;
    flip(gaps, place);
    while (gaps->end && !is_taken(gaps, gaps->end - 1)) gaps->end--;
    if (gaps->end > 4 * (size_t)block->count) bough_list_close_gaps(list);
}

void bough_gapped_list_free(BoughList *list) {
    bough_free(bough_list_gaps(list)->places.entries);
    bough_free(bough_list_gaps(list));
}
