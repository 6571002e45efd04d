// Finding an entity by its node's name.
//
// Once searches have cost about as much as it would, the world gets an index: for each name, a heap
// of the entities that have it, with the lowest index on top. It is only a short cut, so without
// memory for it every result is the same.
#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/node_internal.h"
#include "world_internal.h"

#include <string.h>

enum {
    FEWEST_INDEXED = 64,
    SEARCHES_WORTH_AN_INDEX = 16,
};

typedef struct Namesakes {
    BoughChained chained;
    BOUGH_VECTOR(struct BoughNamedEntity *) heap;
    char name[];
} Namesakes;

typedef struct BoughNamedEntity {
    BoughNameWatcher watcher;
    BoughWorld *world;
    Namesakes *namesakes; // NULL if memory ran out
    uint32_t index, place;
} Named;

static Namesakes *namesakes_of(const BoughWorld *world, const char *name) {
    BoughChained *each =
        bough_chain_first(&world->by_name, (uintptr_t)bough_hash_bytes(name, strlen(name)));
    while (each && strcmp(((Namesakes *)each)->name, name) != 0) each = each->next;
    return (Namesakes *)each;
}

// Moves it up or down from a free place to where it belongs.
static void settle(Namesakes *namesakes, Named *named, size_t place) {
    Named **heap = namesakes->heap.items;
    for (size_t next;; place = next) {
        next = 2 * place + 1;
        if (next + 1 < namesakes->heap.count && heap[next + 1]->index < heap[next]->index) next++;
        if (place && heap[(place - 1) / 2]->index > named->index)
            next = (place - 1) / 2;
        else if (next >= namesakes->heap.count || heap[next]->index >= named->index)
            break;
        (heap[place] = heap[next])->place = (uint32_t)place;
    }
    (heap[place] = named)->place = (uint32_t)place;
}

static Namesakes *namesakes_new(BoughWorld *world, const char *name) {
    size_t length = strlen(name);
    Namesakes *namesakes = bough_allocate(1, sizeof *namesakes + length + 1);
    if (!namesakes) return NULL;
    memcpy(namesakes->name, name, length + 1);
    if (BOUGH_RESERVE(namesakes->heap, 1) &&
        bough_chain_add(&world->by_name, (uintptr_t)bough_hash_bytes(name, length),
                        &namesakes->chained))
        return namesakes;
    bough_free(namesakes->heap.items);
    bough_free(namesakes);
    return NULL;
}

static void join(Named *named, const BoughNode *node) {
    Namesakes *namesakes = namesakes_of(named->world, bough_name(node));
    if (!namesakes) namesakes = namesakes_new(named->world, bough_name(node));
    if (namesakes && BOUGH_PUSH(namesakes->heap, named))
        settle(named->namesakes = namesakes, named, namesakes->heap.count - 1);
    else
        named->world->names_incomplete = true;
}

static void leave(Named *named) {
    Namesakes *namesakes = named->namesakes;
    if (!namesakes) return;
    named->namesakes = NULL;
    Named *last = namesakes->heap.items[--namesakes->heap.count];
    if (last != named) settle(namesakes, last, named->place);
    if (namesakes->heap.count) return;
    bough_chain_remove(&named->world->by_name, &namesakes->chained);
    bough_free(namesakes->heap.items);
    bough_free(namesakes);
}

static void follow_rename(BoughNameWatcher *watcher, const BoughNode *node) {
    leave((Named *)watcher);
    join((Named *)watcher, node);
}

void bough_entity_names_add(BoughWorld *world, BoughHeldNode *held) {
    if (!world->names_indexed) return;
    Named *named = bough_allocate(1, sizeof *named);
    if (named) *named = (Named){{.renamed = follow_rename}, world, .index = held->index};
    if (named && bough_node_watch_name(held->node, &named->watcher)) {
        join(held->named = named, held->node);
    } else {
        bough_free(named);
        world->names_incomplete = true;
    }
}

void bough_entity_names_remove(BoughHeldNode *held) {
    if (!held->named) return;
    leave(held->named);
    bough_node_unwatch_name(held->node, &held->named->watcher);
    bough_free(held->named);
    held->named = NULL;
}

void bough_entity_names_free(BoughWorld *world) {
    for (size_t i = 0; i < world->held.count; i++) bough_entity_names_remove(&world->held.items[i]);
    bough_map_clear(&world->by_name);
    world->names_indexed = world->names_incomplete = false;
    world->name_searches = 0;
}

static bool has_index(BoughWorld *world) {
    if (!world->names_indexed && world->held.count >= FEWEST_INDEXED &&
        ++world->name_searches > SEARCHES_WORTH_AN_INDEX) {
        world->names_indexed = true;
        for (size_t i = 0; i < world->held.count; i++)
            bough_entity_names_add(world, &world->held.items[i]);
    }
    if (world->names_incomplete) bough_entity_names_free(world);
    return world->names_indexed;
}

BoughEntity bough_entity_find(const BoughWorld *world, const char *name) {
    if (has_index((BoughWorld *)world)) {
        const Namesakes *namesakes = namesakes_of(world, name);
        return bough_entity_at(world, namesakes ? namesakes->heap.items[0]->index : 0);
    }
    uint32_t first = 0;
    for (size_t i = 0; i < world->held.count; i++) {
        const BoughHeldNode *held = &world->held.items[i];
        if ((!first || held->index < first) && strcmp(bough_name(held->node), name) == 0)
            first = held->index;
    }
    return bough_entity_at(world, first);
}
