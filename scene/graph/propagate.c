// Transforms down and bounds up.
//
// The walk is depth first over batches of cousins rather than over single nodes. Gathering a batch
// asks for all of its memory at once, wherever editing has left the nodes, and its transforms are
// then worked out side by side.
#include "propagate_internal.h"

#include "../geometry/geometry_internal.h"
#include "../nodes/mesh_internal.h"
#include "wide_internal.h"

enum {
    MARKS = BOUGH_NODE_MOVED | BOUGH_NODE_PENDING,
    WALKED = MARKS | BOUGH_NODE_FINISHED, // what a walk clears
    BATCH = BOUGH_WALK_BATCH,
    LEAD = 8,         // parents whose children are fetched ahead
    MOST_LEVELS = 32, // of batches; below them the walk takes a node at a time
    ENOUGH_PARTS = 128
};

static inline Float4 own_bound(const BoughNode *node) {
    if (!node->geometry) return BOUGH_NO_SPHERE;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_DEFORMED)
        return bough_deformed_bound((const BoughMesh *)node);
    Float4 model = f4_load(&node->geometry->data.bound);
    return model[3] >= 0 ? rows_bound(rows_load(&node->world), model) : BOUGH_NO_SPHERE;
}

static inline Float4 bound_at(BoughPlaces children, size_t place) {
    const BoughNode *child = place < children.end ? children.items[place] : NULL;
    return child ? f4_load(&child->bound) : BOUGH_NO_SPHERE;
}

static inline Float4 enclose(Float4 own, BoughPlaces children) {
    BoughSpread spread = BOUGH_NO_SPREAD;
    for (size_t i = 0; i < children.end; i++) bough_spread_add(&spread, bound_at(children, i));
    bough_spread_add(&spread, own);
    if (spread.count < 2) return spread.count ? spread.last : own;

    Float4 center = bough_spread_center(&spread), reach = f4_all(0);
    if (own[3] >= 0) reach = bough_reach_of((Float4[]){own, own, own, own}, center, reach);
    for (size_t i = 0; i < children.end; i += 4) {
        Float4 four[] = {bound_at(children, i), bound_at(children, i + 1),
                         bound_at(children, i + 2), bound_at(children, i + 3)};
        reach = bough_reach_of(four, center, reach);
    }
    return bough_enclosing_sphere(center, reach);
}

static inline BoughPlaces awake_children(const BoughNode *node) {
    return BOUGH_NODE_FLAGS(node) & BOUGH_NODE_ASLEEP ? (BoughPlaces){NULL, 0}
                                                      : bough_list_places(&node->children);
}

void bough_propagate_bound(BoughNode *node) {
    BoughPlaces children = awake_children(node);
    BoughWideIndex *wide = children.end ? bough_wide_index_if_made(node) : NULL;
    f4_store(&node->bound,
             wide ? bough_wide_enclose(wide, own_bound(node)) : enclose(own_bound(node), children));
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_METHODS) {
        const BoughNodeMethods *methods = bough_methods(node);
        if (methods->adjust_bound) node->bound = methods->adjust_bound(node, node->bound);
    }
}

static inline void finish(BoughNode *node) {
    bough_propagate_bound(node);
    BOUGH_NODE_FLAGS(node) &= ~(uint32_t)WALKED;
}

static inline void place(BoughNode *node) {
    if (!(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_MOVED)) return;
    Rows local = bough_node_local_rows(node, BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_MATRIX);
    rows_store(&node->world,
               node->parent ? rows_mul(rows_load(&node->parent->world), local) : local);
}

// A wide node gets its index when only some of its children have changed.
static inline const BoughWideIndex *index_for_walk(BoughNode *node, size_t from) {
    bool moved = BOUGH_NODE_FLAGS(node) & BOUGH_NODE_MOVED;
    BoughWideIndex *wide = moved || from ? bough_wide_index_if_made(node) : bough_wide_index(node);
    if (wide && moved && !from) bough_wide_all_pending(wide);
    return wide;
}

// Lists the node's marked children from `*from` on, and hands its own move on to them. Returns how
// many; if that is less than `room`, there are no more.
static inline size_t take_marked(BoughNode *node, size_t *from, BoughNode **out, size_t room) {
    uint32_t inherited = BOUGH_NODE_FLAGS(node) & BOUGH_NODE_MOVED ? MARKS : 0;
    const BoughWideIndex *wide = index_for_walk(node, *from);
    BoughPlaces children = awake_children(node);
    size_t count = 0, i = *from;
    for (; count < room; i++) {
        if (wide) i = bough_wide_next(wide, wide->pending, i);
        if (i >= children.end) break;
        BoughNode *child = out[count] = children.items[i];
        if (!child) continue;
        if (inherited) BOUGH_NODE_FLAGS(child) |= inherited;
        count += (BOUGH_NODE_FLAGS(child) & BOUGH_NODE_PENDING) != 0;
    }
    *from = i;
    return count;
}

// For a placed node. It needs no stack, since each node knows its parent and its place.
__attribute__((noinline, flatten)) static size_t walk_singly(BoughNode *top) {
    size_t met = 0, from = 0;
    for (BoughNode *node = top, *child;;) {
        if (take_marked(node, &from, &child, 1)) {
            place(node = child);
            from = 0;
            met++;
            continue;
        }
        finish(node);
        if (node == top) return met;
        from = node->place + 1;
        node = node->parent;
    }
}

// Placed nodes, whose children are being gone through.
typedef struct Batch {
    BoughNode *nodes[BATCH];
    size_t count;
    size_t next, from; // the node in hand, and the place of its next child
    size_t fetched;    // the nodes whose children have been asked for
} Batch;

// Constants, for each of which the walk is compiled anew.
typedef struct Manner {
    bool by_eights;
    bool is_warm; // the nodes have just been used, so nothing is fetched ahead
} Manner;

static inline void fetch_ahead(Batch *parents) {
    while (parents->fetched < parents->count && parents->fetched <= parents->next + LEAD) {
        const BoughNode *node = parents->nodes[parents->fetched++];
        if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_MOVED)
            bough_node_fetch_children(node, sizeof(BoughNode));
        else
            bough_node_fetch_children(node, offsetof(BoughNode, appearance));
    }
}

// take_marked for the commonest case, with fewer checks: a short list that fits in the batch.
static inline bool take_all_marked(const BoughNode *node, Batch *batch) {
    uint32_t flags = BOUGH_NODE_FLAGS(node);
    if (bough_list_has_form(&node->children, BOUGH_LIST_GAPPED) || flags & BOUGH_NODE_ASLEEP)
        return false;
    BoughPlaces children = bough_list_places(&node->children);
    size_t count = batch->count;
    if (children.end >= BOUGH_WIDE || children.end > BATCH - count) return false;
    if (flags & BOUGH_NODE_MOVED)
        for (size_t i = 0; i < children.end; i++) {
            BoughNode *child = batch->nodes[count++] = children.items[i];
            BOUGH_NODE_FLAGS(child) |= MARKS;
        }
    else
        for (size_t i = 0; i < children.end; i++) {
            BoughNode *child = batch->nodes[count] = children.items[i];
            count += (BOUGH_NODE_FLAGS(child) & BOUGH_NODE_PENDING) != 0;
        }
    batch->count = count;
    return true;
}

static inline void gather_children(Batch *parents, Batch *batch, Manner manner) {
    batch->count = batch->next = batch->from = batch->fetched = 0;
    while (parents->next < parents->count) {
        if (!manner.is_warm) fetch_ahead(parents);
        BoughNode *node = parents->nodes[parents->next];
        if (parents->from || !take_all_marked(node, batch)) {
            if (batch->count > BATCH - 8) return; // it is full enough
            batch->count += take_marked(node, &parents->from, batch->nodes + batch->count,
                                        BATCH - batch->count);
            if (batch->count == BATCH) return;
        }
        parents->next++;
        parents->from = 0;
    }
}

// Places the nodes, finishes the leaves, and keeps the rest.
static inline void place_batch(Batch *batch, Manner manner) {
    __attribute__((unused)) BoughNode *together[BATCH],
        *unbounded[BATCH]; // only x86 goes by eights
    size_t bounded = 0, others = 0, kept = 0;
    bool by_eights = manner.by_eights && batch->count > 2;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        BoughNode *node = batch->nodes[i];
        uint32_t flags = BOUGH_NODE_FLAGS(node);
        if (!manner.is_warm && flags & BOUGH_NODE_MOVED)
            bough_fetch(&node->world, sizeof *node - offsetof(BoughNode, world));
        bool simple =
            by_eights && (flags & (BOUGH_NODE_MOVED | BOUGH_NODE_HAS_MATRIX)) == BOUGH_NODE_MOVED;
        if (!simple) place(node);
        if (node->children.word || flags & (BOUGH_NODE_HAS_METHODS | BOUGH_NODE_DEFORMED)) {
            if (!manner.is_warm) bough_fetch(node->children.word, 64);
            if (simple) unbounded[others++] = node;
            batch->nodes[kept++] = node;
            continue;
        }
        BOUGH_NODE_FLAGS(node) = flags & ~(uint32_t)WALKED;
        if (!simple) {
            f4_store(&node->bound, own_bound(node));
        } else if (flags & BOUGH_NODE_MESH) {
            together[bounded++] = node;
        } else {
            f4_store(&node->bound, BOUGH_NO_SPHERE);
            unbounded[others++] = node;
        }
    }
    batch->count = kept;
#ifdef __x86_64__
    for (size_t i = 0; bounded && i < others; i++) together[bounded + i] = unbounded[i];
    if (by_eights) bough_place_by_eights(bounded ? together : unbounded, bounded + others, bounded);
#endif
}

// For a plain group. Most bones have one child, or few of which at most one has a bound.
static inline bool take_lone_bound(BoughNode *node) {
    BoughPlaces children = bough_list_places(&node->children);
    if (children.end > 4) return false;
    Float4 lone = BOUGH_NO_SPHERE;
    for (size_t i = 0; i < children.end; i++) {
        Float4 bound = bound_at(children, i);
        if (!(bound[3] >= 0)) continue;
        if (lone[3] >= 0) return false;
        lone = bound;
    }
    f4_store(&node->bound, lone);
    return true;
}

static inline void finish_batch(const Batch *batch, bool by_eights) {
    for (size_t i = 0; i < batch->count; i++) {
        BoughNode *node = batch->nodes[i];
        const uint32_t unusual = BOUGH_NODE_MESH | BOUGH_NODE_HAS_METHODS | BOUGH_NODE_ASLEEP;
        if (!(BOUGH_NODE_FLAGS(node) & unusual) && take_lone_bound(node)) {
            BOUGH_NODE_FLAGS(node) &= ~(uint32_t)WALKED;
            continue;
        }
#ifdef __x86_64__
        if (by_eights && !(BOUGH_NODE_FLAGS(node) & unusual) &&
            bough_list_has_form(&node->children, BOUGH_LIST_PLAIN) &&
            bough_list_size(&node->children) <= 8 &&
            bough_enclose_eight(node, bough_list_places(&node->children))) {
            BOUGH_NODE_FLAGS(node) &= ~(uint32_t)WALKED;
            continue;
        }
#else
        (void)by_eights;
#endif
        finish(node);
    }
}

// For placed nodes, a batch at most. Returns how many it met below.
static inline size_t walk(BoughNode *const *tops, size_t count, Manner manner) {
    Batch levels[MOST_LEVELS], *batch = levels;
    for (size_t i = 0; i < count; i++) batch->nodes[i] = tops[i];
    batch->count = count;
    batch->next = batch->from = batch->fetched = 0;
    for (size_t met = 0;;) {
        if (batch == &levels[MOST_LEVELS - 1]) {
            for (size_t i = 0; i < batch->count; i++) met += walk_singly(batch->nodes[i]);
            batch--;
        }
        gather_children(batch, batch + 1, manner);
        if (batch[1].count) {
            met += (++batch)->count;
            place_batch(batch, manner);
            continue;
        }
        finish_batch(batch, manner.by_eights);
        if (batch == levels) return met;
        batch--;
    }
}

BOUGH_WITH_AVX2 static size_t walk_with_avx2(BoughNode *const *tops, size_t count) {
    return walk(tops, count, (Manner){.by_eights = true});
}

BOUGH_WITH_AVX2 static size_t walk_warm_with_avx2(BoughNode *const *tops, size_t count) {
    return walk(tops, count, (Manner){.by_eights = true, .is_warm = true});
}

static size_t finish_branches(BoughNode *const *tops, size_t count) {
    return bough_has_avx2() ? walk_with_avx2(tops, count) : walk(tops, count, (Manner){0});
}

// The marked nodes near the top, breadth first. Those before `first` have been opened, and the
// rest are branches that share nothing.
typedef struct Frontier {
    BoughNode *nodes[1024];
    size_t met[1024];
    size_t first, count;
} Frontier;

static void finish_part(void *context, size_t index) {
    Frontier *frontier = context;
    index += frontier->first;
    frontier->met[index] = finish_branches(&frontier->nodes[index], 1);
}

static size_t share_out(BoughNode *top, BoughWorkers *workers) {
    Frontier frontier = {.nodes = {top}, .count = 1};
    while (frontier.first < frontier.count && frontier.count - frontier.first < ENOUGH_PARTS) {
        BoughNode *node = frontier.nodes[frontier.first], **next = frontier.nodes + frontier.count;
        size_t room = BOUGH_COUNT_OF(frontier.nodes) - frontier.count, from = 0;
        size_t count = take_marked(node, &from, next, room);
        if (count == room) break;
        for (size_t i = 0; i < count; i++) place(next[i]);
        frontier.met[frontier.first++] = count;
        frontier.count += count;
    }
    bough_parallel_for(workers, frontier.count - frontier.first, finish_part, &frontier);
    size_t met = 0;
    for (size_t i = frontier.count; i--;) {
        met += frontier.met[i];
        if (i < frontier.first) finish(frontier.nodes[i]);
    }
    return met;
}

size_t bough_propagate(BoughNode *top, BoughWorkers *workers) {
    place(top);
    return workers ? share_out(top, workers) : finish_branches(&top, 1);
}

void bough_propagate_each(BoughNode *const *tops, size_t count) {
    BoughNode *marked[BATCH];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (BOUGH_NODE_FLAGS(tops[i]) & BOUGH_NODE_PENDING) place(marked[kept++] = tops[i]);
    if (kept) (bough_has_avx2() ? walk_warm_with_avx2 : finish_branches)(marked, kept);
}
