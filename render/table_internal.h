// A hash table from two words and a number to a number, emptied often and never iterated. Unlike
// BoughMap it holds such a key in the slot, since the cull looks one up for every leaf.
#pragma once

#include "../object/memory.h"

#include <string.h>

typedef struct BoughTableKey {
    uintptr_t first, second;
    uint32_t number;
} BoughTableKey;

typedef struct BoughTableEntry {
    uintptr_t first, second;
    uint32_t number;
    uint32_t value; // plus one; 0 marks a free entry
} BoughTableEntry;

// All zeros is empty. Free with bough_free(table.entries).
typedef struct BoughTable {
    BoughTableEntry *entries;
    size_t count, capacity;
} BoughTable;

#define BOUGH_ABSENT UINT32_MAX

static inline BoughTableKey bough_key(const void *first, const void *second, uint32_t number) {
    return (BoughTableKey){(uintptr_t)first, (uintptr_t)second, number};
}

static inline BoughTableEntry *bough_table_slot(const BoughTable *table, BoughTableKey key) {
    uint64_t mixed =
        key.first * 0x9E3779B97F4A7C15U + (key.second + key.number) * 0xC2B2AE3D27D4EB4FU;
    mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U; // or evenly spaced addresses may bunch
    for (size_t at = (size_t)(mixed >> 32);; at++) {
        BoughTableEntry *entry = &table->entries[at & (table->capacity - 1)];
        if (!((entry->first ^ key.first) | (entry->second ^ key.second) |
              (entry->number ^ key.number)) ||
            !entry->value)
            return entry;
    }
}

// BOUGH_ABSENT if the key has no value.
static inline uint32_t bough_table_get(const BoughTable *table, BoughTableKey key) {
    return table->count ? bough_table_slot(table, key)->value - 1 : BOUGH_ABSENT;
}

// False if memory runs out.
bool bough_table_put(BoughTable *table, BoughTableKey key, uint32_t value);

static inline void bough_table_clear(BoughTable *table) {
    if (table->count) memset(table->entries, 0, table->capacity * sizeof *table->entries);
    table->count = 0;
}
