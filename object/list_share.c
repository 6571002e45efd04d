// Equal lists in one block. Thousands of meshes have the same two or three states, and sharing
// spares each an allocation and lets their lists be compared as words.
//
// The table is locked, since any thread may use it. A block's count needs no lock: lists with the
// same objects belong to one thread, as those objects do.
#include "list_internal.h"

#include "containers/map_internal.h"
#include "platform/thread_internal.h"

#include <string.h>

enum {
    MOST_SHARED_ITEMS = 16
};

// What lies just before a shared block.
typedef struct Shared {
    BoughChained chained;
    size_t references;
} Shared;

static BoughMutex lock;
static BoughMap table;

static BoughListBlock *block_of(Shared *shared) {
    return (BoughListBlock *)(shared + 1);
}

static Shared *find_or_add(void *const *items, size_t count) {
    size_t size = count * sizeof *items;
    uintptr_t hash = 0;
    for (size_t i = 0; i < count; i++) hash = bough_hash_address(hash, items[i]);
    for (BoughChained *each = bough_chain_first(&table, hash); each; each = each->next) {
        const BoughListBlock *block = block_of((Shared *)each);
        if (block->count == count && memcmp(block->items, items, size) == 0) return (Shared *)each;
    }
    Shared *shared = bough_allocate(1, sizeof *shared + sizeof(BoughListBlock) + size);
    if (!shared || !bough_chain_add(&table, hash, &shared->chained)) {
        bough_free(shared);
        return NULL;
    }
    block_of(shared)->count = (uint32_t)count;
    memcpy(block_of(shared)->items, items, size);
    return shared;
}

static bool assign(BoughList *list, void *const *items, size_t count) {
    void *word = count ? items[0] : NULL;
    if (count > 1) {
        bough_lock(&lock);
        Shared *shared = find_or_add(items, count);
        bough_unlock(&lock);
        if (!shared) return false;
        shared->references++;
        word = (char *)block_of(shared) + BOUGH_LIST_SHARED;
    }
    bough_list_free(list);
    list->word = word;
    return true;
}

bool bough_list_share(BoughList *list) {
    const BoughListBlock *block = bough_list_block(list);
    return !bough_list_has_form(list, BOUGH_LIST_PLAIN) || block->count > MOST_SHARED_ITEMS ||
           assign(list, block->items, block->count);
}

bool bough_list_put_shared(BoughList *list, size_t index, void *item) {
    size_t count = bough_list_size(list);
    if (!count || count >= MOST_SHARED_ITEMS) return bough_list_put(list, index, item, 0);
    void *items[MOST_SHARED_ITEMS], *const *old = bough_list_items(list);
    for (size_t i = 0; i < count; i++) items[i + (i >= index)] = old[i];
    items[index] = item;
    return assign(list, items, count + 1);
}

void bough_shared_list_release(BoughListBlock *block) {
    Shared *shared = (Shared *)block - 1;
    if (--shared->references) return;
    bough_lock(&lock);
    bough_chain_remove(&table, &shared->chained);
    if (!table.count) bough_map_clear(&table);
    bough_unlock(&lock);
    bough_free(shared);
}
