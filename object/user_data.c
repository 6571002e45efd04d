// A long list of entries gets an index of their keys, which any edit but those made here drops.
#include "user_data.h"

#include "access.h"
#include "containers/dictionary_internal.h"
#include "containers/map_internal.h"
#include "links_internal.h"

#include <string.h>

enum {
    FEWEST_INDEXED = 32
};

typedef struct BoughKeyIndex {
    BoughMap by_hash; // to the first entry with that hash
    bool repeats;     // some later entry has one of those hashes too
} Index;

void bough_drop_key_index(BoughObject *object, const BoughField *field) {
    (void)field;
    BoughObjectCold *cold = bough_cold_if_made(object);
    if (!cold || !cold->keys) return;
    bough_free(cold->keys->by_hash.entries);
    bough_free(cold->keys);
    cold->keys = NULL;
}

static void leave_index(BoughObject *object) {
    BoughUserData *entry = (BoughUserData *)object;
    BoughObject *holder = bough_weak_target(entry->indexed_by);
    if (holder) bough_drop_key_index(holder, NULL);
    bough_weak_release(entry->indexed_by);
    entry->indexed_by = NULL;
}

BOUGH_DEFINE_TYPE(
    BoughUserData, BoughObject, .help = "An application's own value; its name is the key",
    .finalize = leave_index, .layout = &(const BoughTypeLayout){.renamed = leave_index},
    BOUGH_FIELDS(BOUGH_FIELD(BoughUserData, text, .help = "Any text"),
                 BOUGH_ARRAY_FIELD(BoughUserData, numbers, DOUBLE, 0, .help = "Any numbers"),
                 BOUGH_ARRAY_FIELD(BoughUserData, bytes, BYTE, 1, .help = "Any bytes"),
                 BOUGH_LINK_FIELD(BoughUserData, link, WEAK, BoughObject, .help = "Any object")));

static const void *hash_of(const char *key) {
    return bough_chain_key((uintptr_t)bough_hash_bytes(key, strlen(key)));
}

// An entry that two objects share is in the index of one at a time.
static bool add_to_index(Index *index, void *object, BoughUserData *entry) {
    if (bough_weak_target(entry->indexed_by) != object) {
        leave_index(&entry->base);
        if (!(entry->indexed_by = bough_weak_new(object))) return false;
    }
    BoughMapEntry *first = bough_map_entry(&index->by_hash, hash_of(bough_name(entry)));
    if (!first) return false;
    index->repeats |= first->pointer != NULL;
    if (!first->pointer) first->pointer = entry;
    return true;
}

// NULL for a short list, or without memory.
static const Index *index_of(void *object, BoughObjectCold *cold) {
    size_t count = bough_list_size(&cold->user_data);
    if (cold->keys || count < FEWEST_INDEXED) return cold->keys;
    cold->keys = bough_allocate(1, sizeof *cold->keys);
    for (size_t i = 0; cold->keys && i < count; i++)
        if (!add_to_index(cold->keys, object, bough_list_items(&cold->user_data)[i]))
            bough_drop_key_index(object, NULL);
    return cold->keys;
}

BoughUserData *bough_user_data_find(const void *object, const char *key) {
    BoughObjectCold *cold = bough_cold_if_made(object);
    if (!cold) return NULL;
    const Index *index = index_of((void *)object, cold);
    const BoughMapEntry *first = index ? bough_map_find(&index->by_hash, hash_of(key)) : NULL;
    if (index && !first) return NULL;
    if (first && strcmp(bough_name(first->pointer), key) == 0) return first->pointer;
    for (size_t i = 0; i < bough_list_size(&cold->user_data); i++) {
        BoughUserData *entry = bough_list_items(&cold->user_data)[i];
        if (strcmp(bough_name(entry), key) == 0) return entry;
    }
    return NULL;
}

BoughUserData *bough_user_data(void *object, const char *key) {
    BoughUserData *entry = bough_user_data_find(object, key);
    if (entry) return entry;
    BoughObjectCold *cold = bough_cold_to_write(object);
    if (!cold) return NULL;
    Index *index = cold->keys;
    cold->keys = NULL;
    entry = bough_new(BoughUserData);
    bool ok =
        entry && bough_set_name(entry, key) && bough_list_append(object, "user_data", entry, NULL);
    bough_release(entry);
    cold->keys = index;
    if (ok && index && !add_to_index(index, object, entry)) bough_drop_key_index(object, NULL);
    return ok ? entry : NULL;
}

bool bough_user_data_remove(void *object, const char *key) {
    const BoughUserData *entry = bough_user_data_find(object, key);
    if (!entry) return false;
    BoughObjectCold *cold = bough_cold_if_made(object);
    Index *index = cold->keys && !cold->keys->repeats ? cold->keys : NULL;
    if (index) {
        bough_map_remove(&index->by_hash, hash_of(key));
        cold->keys = NULL;
    }
    bough_remove_link_at(object, &BoughObject_type.fields[1],
                         bough_list_find(&cold->user_data, entry));
    cold->keys = index;
    return true;
}
