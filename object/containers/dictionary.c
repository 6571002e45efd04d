#include "dictionary_internal.h"

#include "../memory.h"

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

static BoughDictionaryEntry *slot_for(const BoughDictionary *dictionary, const void *key,
                                      size_t size, uint64_t hash) {
    for (uint64_t at = hash;; at++) {
        BoughDictionaryEntry *entry = &dictionary->entries[at & (dictionary->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

BoughDictionaryEntry *bough_dictionary_find(const BoughDictionary *dictionary, const void *key,
                                            size_t size) {
    if (!dictionary->count) return NULL;
    BoughDictionaryEntry *entry = slot_for(dictionary, key, size, bough_hash_bytes(key, size));
    return entry->key ? entry : NULL;
}

static bool grow(BoughDictionary *dictionary) {
    BoughDictionary larger = {NULL, dictionary->count,
                              dictionary->capacity ? 2 * dictionary->capacity : 32};
    larger.entries = bough_allocate(larger.capacity, sizeof *larger.entries);
    if (!larger.entries) return false;
    for (size_t i = 0; i < dictionary->capacity; i++) {
        const BoughDictionaryEntry *entry = &dictionary->entries[i];
        if (entry->key) *slot_for(&larger, entry->key, entry->size, entry->hash) = *entry;
    }
    bough_free(dictionary->entries);
    *dictionary = larger;
    return true;
}

BoughDictionaryEntry *bough_dictionary_entry(BoughDictionary *dictionary, const void *key,
                                             size_t size) {
    if (2 * dictionary->count >= dictionary->capacity && !grow(dictionary)) return NULL;
    uint64_t hash = bough_hash_bytes(key, size);
    BoughDictionaryEntry *entry = slot_for(dictionary, key, size, hash);
    if (!entry->key) {
        *entry = (BoughDictionaryEntry){.key = key, .size = size, .hash = hash};
        dictionary->count++;
    }
    return entry;
}
