// Equal lists in one block. Thousands of meshes have the same two or three states, and sharing
// spares each an allocation and lets their lists be compared as words.
//
// The table is locked, since any thread may use it. A block's count needs no lock: lists with the
// same objects belong to one thread, as those objects do.
#include "list_internal.h"

#include <pthread.h>
#include <string.h>

enum {
    MOST_SHARED_ITEMS = 16
};

// What lies just before a shared block.
typedef struct Shared {
    BoughChained chained;
    size_t references;
} Shared;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static BoughMap table;

static BoughListBlock *block_of(Shared *shared) {
    return (BoughListBlock *)(shared + 1);
}

static Shared *find_or_add(const BoughListBlock *block) {
    size_t size = block->count * sizeof(void *);
    uintptr_t hash = 0;
    for (size_t i = 0; i < block->count; i++) hash = bough_hash_address(hash, block->items[i]);
    for (BoughChained *each = bough_chain_first(&table, hash); each; each = each->next) {
        const BoughListBlock *other = block_of((Shared *)each);
        if (other->count == block->count && memcmp(other->items, block->items, size) == 0)
            return (Shared *)each;
    }
    Shared *shared = bough_allocate(1, sizeof *shared + sizeof *block + size);
    if (!shared || !bough_chain_add(&table, hash, &shared->chained)) {
        bough_free(shared);
        return NULL;
    }
    memcpy(block_of(shared), block, sizeof *block + size);
    return shared;
}

void bough_list_share(BoughList *list) {
    if (!bough_list_has_form(list, BOUGH_LIST_PLAIN)) return;
    BoughListBlock *block = bough_list_block(list);
    if (block->count > MOST_SHARED_ITEMS) return;
    if (block->count < 2) {
        list->word = block->count ? block->items[0] : NULL;
    } else {
        pthread_mutex_lock(&lock);
        Shared *shared = find_or_add(block);
        pthread_mutex_unlock(&lock);
        if (!shared) return;
        shared->references++;
        list->word = (char *)block_of(shared) + BOUGH_LIST_SHARED;
    }
    bough_free(block);
}

void bough_shared_list_release(BoughListBlock *block) {
    Shared *shared = (Shared *)block - 1;
    if (--shared->references) return;
    pthread_mutex_lock(&lock);
    bough_chain_remove(&table, &shared->chained);
    if (!table.count) bough_map_clear(&table);
    pthread_mutex_unlock(&lock);
    bough_free(shared);
}
