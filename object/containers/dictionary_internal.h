// A map keyed by the contents of byte strings, which it borrows.
#pragma once

#include "../api.h"
#include "../platform/private_api_internal.h"

typedef struct BoughDictionaryEntry {
    const void *key;
    size_t size;
    uint64_t hash;
    union {
        void *pointer;
        size_t number;
    };
} BoughDictionaryEntry;

// All zeros is empty. Free with bough_free(dictionary.entries). Entries are in the order of adding,
// and move when one is added. The hash differs from run to run, so no file can be made to collide.
typedef struct BoughDictionary {
    BoughDictionaryEntry *entries;
    size_t count, capacity;
} BoughDictionary;

BOUGH_PRIVATE_API uint64_t bough_hash_bytes(const void *key, size_t size);
BoughDictionaryEntry *bough_dictionary_find(const BoughDictionary *dictionary, const void *key,
                                            size_t size);
// Adds the entry with a zero value if it is new. NULL if memory runs out.
BoughDictionaryEntry *bough_dictionary_entry(BoughDictionary *dictionary, const void *key,
                                             size_t size);
