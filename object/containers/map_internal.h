// A hash map keyed by address, with linear probing. Inline, so that both libraries can use it.
#pragma once

#include "../memory.h"

typedef struct BoughMapEntry {
    const void *key;
    union {
        void *pointer;
        size_t number;
    };
} BoughMapEntry;

// All zeros is empty. Free with bough_free(map.entries). Never iterate over it where order shows:
// it depends on addresses.
typedef struct BoughMap {
    BoughMapEntry *entries;
    size_t count, capacity;
} BoughMap;

// The product's top bits spread evenly spaced addresses best.
static inline size_t bough_map_home(const BoughMap *map, const void *key) {
    return (size_t)(((uintptr_t)key * 0x9E3779B97F4A7C15U >> 32) * map->capacity >> 32);
}

static inline BoughMapEntry *bough_map_slot(const BoughMap *map, const void *key) {
    size_t mask = map->capacity - 1, at = bough_map_home(map, key);
    while (map->entries[at & mask].key && map->entries[at & mask].key != key) at++;
    return &map->entries[at & mask];
}

static inline BoughMapEntry *bough_map_find(const BoughMap *map, const void *key) {
    BoughMapEntry *entry = map->count ? bough_map_slot(map, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

// Makes room for that many entries. False if memory runs out.
static inline bool bough_map_reserve(BoughMap *map, size_t count) {
    if (2 * count <= map->capacity) return true;
    BoughMap larger = {NULL, map->count, map->capacity ? map->capacity : 32};
    while (larger.capacity < 2 * count) larger.capacity *= 2;
    larger.entries = bough_allocate(larger.capacity, sizeof *larger.entries);
    if (!larger.entries) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key) *bough_map_slot(&larger, map->entries[i].key) = map->entries[i];
    bough_free(map->entries);
    *map = larger;
    return true;
}

// The entry for `key` (not NULL), added with a zero value if it is new. NULL if memory runs out.
static inline BoughMapEntry *bough_map_entry(BoughMap *map, const void *key) {
    if (!bough_map_reserve(map, map->count + 1)) return NULL;
    BoughMapEntry *entry = bough_map_slot(map, key);
    map->count += !entry->key;
    entry->key = key;
    return entry;
}

// Other entries may move.
static inline void bough_map_remove(BoughMap *map, const void *key) {
    const BoughMapEntry *entry = bough_map_find(map, key);
    if (!entry) return;
    size_t mask = map->capacity - 1, hole = (size_t)(entry - map->entries);
    for (size_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        if (((at - bough_map_home(map, map->entries[at].key)) & mask) < ((at - hole) & mask))
            continue;
        map->entries[hole] = map->entries[at];
        hole = at;
    }
    map->entries[hole] = (BoughMapEntry){0};
    map->count--;
}

static inline void bough_map_clear(BoughMap *map) {
    bough_free(map->entries);
    *map = (BoughMap){0};
}

// Records that are found by a hash of their contents. Each starts with this, and the map leads from
// a hash to the chain of those that have it.
typedef struct BoughChained {
    struct BoughChained *next, *previous;
    const void *key;
} BoughChained;

static inline uintptr_t bough_hash_address(uintptr_t so_far, const void *address) {
    uint64_t mixed = (so_far ^ (uintptr_t)address) * 0xC2B2AE3D27D4EB4FU;
    return (uintptr_t)(mixed ^ mixed >> 29);
}

static inline const void *bough_chain_key(uintptr_t hash) {
    return (const void *)(hash | 1); // NOLINT(performance-no-int-to-ptr): never followed
}

static inline BoughChained *bough_chain_first(const BoughMap *map, uintptr_t hash) {
    const BoughMapEntry *entry = bough_map_find(map, bough_chain_key(hash));
    return entry ? entry->pointer : NULL;
}

// False if memory runs out.
static inline bool bough_chain_add(BoughMap *map, uintptr_t hash, BoughChained *record) {
    BoughMapEntry *entry = bough_map_entry(map, bough_chain_key(hash));
    if (!entry) return false;
    *record = (BoughChained){entry->pointer, NULL, entry->key};
    if (record->next) record->next->previous = record;
    entry->pointer = record;
    return true;
}

static inline void bough_chain_remove(BoughMap *map, const BoughChained *record) {
    if (record->next) record->next->previous = record->previous;
    if (record->previous)
        record->previous->next = record->next;
    else if (record->next)
        bough_map_slot(map, record->key)->pointer = record->next;
    else
        bough_map_remove(map, record->key);
}
