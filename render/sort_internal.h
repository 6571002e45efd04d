// A stable sort that allocates nothing. Inline, so that both libraries can use it.
#pragma once

#include <stdint.h>
#include <string.h>

typedef struct BoughSortItem {
    uint32_t key, index;
} BoughSortItem;

// A key under which larger numbers come first. NaN has a place like any other.
static inline uint32_t bough_descending_key(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? bits : bits ^ INT32_MAX;
}

// `spare` has room for `count` items.
static inline void bough_sort(BoughSortItem *items, BoughSortItem *spare, size_t count) {
    uint32_t differing = 0;
    for (size_t i = 1; i < count; i++) differing |= items[i].key ^ items[0].key;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        if (!(differing >> shift & 255)) continue;
        uint32_t places[257] = {0};
        for (size_t i = 0; i < count; i++) places[(items[i].key >> shift & 255) + 1]++;
        for (size_t i = 1; i < 256; i++) places[i] += places[i - 1];
        for (size_t i = 0; i < count; i++) spare[places[items[i].key >> shift & 255]++] = items[i];
        memcpy(items, spare, count * sizeof *items);
    }
}
