// The entries lie in an array, and a BoughMap leads from a key's hash to its entry. The map's slots
// follow the entries in one allocation, twice as many, so the map never has to grow by itself.
#include "dictionary_internal.h"

#include "map_internal.h"

#include <string.h>

static uint64_t fold_product(uint64_t a, uint64_t b) {
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t bough_hash_bytes(const void *key, size_t size) {
    const uint8_t *bytes = key;
    static const char somewhere = 0; // its address is chosen afresh for each run
    const uint64_t odd = 0x9E3779B97F4A7C15U, seed = fold_product((uintptr_t)&somewhere, odd);
    uint64_t hash = fold_product(seed ^ size, odd), words[2];
    for (; size >= sizeof words; size -= sizeof words, bytes += sizeof words) {
        memcpy(words, bytes, sizeof words);
        hash = fold_product(words[0] ^ seed, words[1] ^ hash);
    }
    words[0] = words[1] = 0;
    memcpy(words, bytes, size);
    return fold_product(fold_product(words[0] ^ seed, words[1] ^ hash), odd);
}

// The map's slot for the key, which if empty is to get `*map_key`. Different keys with one hash
// take the next odd numbers in turn, which is safe since nothing is ever removed.
static BoughMapEntry *slot_for(const BoughDictionary *dictionary, const void *key, size_t size,
                               uint64_t hash, const void **map_key) {
    const BoughMap map = {(BoughMapEntry *)(dictionary->entries + dictionary->capacity),
                          dictionary->count, 2 * dictionary->capacity};
    for (;; hash += 2) {
        *map_key = bough_chain_key((uintptr_t)hash);
        BoughMapEntry *slot = bough_map_slot(&map, *map_key);
        const BoughDictionaryEntry *entry = slot->pointer;
        if (!entry || (entry->size == size && memcmp(entry->key, key, size) == 0)) return slot;
    }
}

BoughDictionaryEntry *bough_dictionary_find(const BoughDictionary *dictionary, const void *key,
                                            size_t size) {
    if (!dictionary->count) return NULL;
    const void *map_key;
    return slot_for(dictionary, key, size, bough_hash_bytes(key, size), &map_key)->pointer;
}

// The entry with this one's key, or else a copy of it. There must be room.
static BoughDictionaryEntry *find_or_add(BoughDictionary *dictionary, BoughDictionaryEntry entry) {
    const void *map_key;
    BoughMapEntry *slot = slot_for(dictionary, entry.key, entry.size, entry.hash, &map_key);
    if (!slot->pointer) {
        dictionary->entries[dictionary->count] = entry;
        *slot = (BoughMapEntry){map_key, .pointer = &dictionary->entries[dictionary->count++]};
    }
    return slot->pointer;
}

static bool grow(BoughDictionary *dictionary) {
    BoughDictionary larger = {.capacity = dictionary->capacity ? 2 * dictionary->capacity : 16};
    larger.entries =
        bough_allocate(larger.capacity, sizeof *larger.entries + 2 * sizeof(BoughMapEntry));
    if (!larger.entries) return false;
    for (size_t i = 0; i < dictionary->count; i++) find_or_add(&larger, dictionary->entries[i]);
    bough_free(dictionary->entries);
    *dictionary = larger;
    return true;
}

BoughDictionaryEntry *bough_dictionary_entry(BoughDictionary *dictionary, const void *key,
                                             size_t size) {
    if (dictionary->count == dictionary->capacity && !grow(dictionary)) return NULL;
    BoughDictionaryEntry entry = {.key = key, .size = size, .hash = bough_hash_bytes(key, size)};
    return find_or_add(dictionary, entry);
}
