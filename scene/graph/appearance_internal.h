// An appearance is a geometry with a list of states, and the nodes of one graph that have them.
// Each resource knows the appearances that it is in, so an edit of it reaches just its users.
#pragma once

#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../node_internal.h"

typedef struct BoughAppearance {
    BoughChained chained;
    struct BoughGraph *graph;
    BoughGeometry *geometry;
    const void *states;              // the list's word
    BOUGH_VECTOR(BoughNode *) users; // each knows its index
    BoughUse edited;                 // in the graph's list, while the geometry is to be rebuilt
    // The states, then the geometry, each followed by its controllable parts.
    BoughUse *uses;
    size_t use_count;
    bool animated; // one of those has controllers
    bool bounded;  // an update has had the chance to bound its users
} BoughAppearance;

typedef struct BoughAppearances {
    BoughMap by_hash;
    BoughAppearance bare; // of nodes with no geometry or state, which it does not list
    BoughUse *edited;
} BoughAppearances;

static inline uintptr_t bough_appearance_hash(const BoughNode *node) {
    return bough_hash_address((uintptr_t)node->geometry << 16, node->states.word);
}

// NULL if the graph has none for the node yet.
static inline BoughAppearance *bough_appearance_find(BoughAppearances *all, const BoughNode *node) {
    if (!node->geometry && !node->states.word) return &all->bare;
    BoughAppearance *self =
        (BoughAppearance *)bough_chain_first(&all->by_hash, bough_appearance_hash(node));
    while (self && (self->geometry != node->geometry || self->states != node->states.word))
        self = (BoughAppearance *)self->chained.next;
    return self;
}

// Makes the node one of its users, if it has room.
static inline bool bough_appearance_take(BoughAppearance *self, BoughNode *node) {
    if (self->use_count) {
        if (self->users.count == self->users.capacity) return false;
        node->user_index = (uint32_t)self->users.count;
        self->users.items[self->users.count++] = node;
    }
    node->appearance = self;
    return true;
}

// Sets node->appearance, which is made if need be. False if memory runs out.
bool bough_appearance_join(struct BoughGraph *graph, BoughNode *node);
void bough_appearance_leave(BoughNode *node);

// Has every graph that draws the geometry rebuild it, and bound its users again.
void bough_appearances_note_edit(BoughGeometry *geometry);
// Does that for one graph.
void bough_appearances_rebuild(BoughAppearances *appearances);
// Marks the resource's users in the graph for the scan.
void bough_appearances_mark_users(const struct BoughGraph *graph, const BoughObject *resource);
// For a resource whose controllers have changed.
void bough_appearances_note_controllers(BoughObject *resource);
// For one whose parts have.
void bough_appearances_withdraw_users(BoughObject *resource);
