// A node's flags and cold part.
#pragma once

#include "../object/platform/private_api_internal.h"
#include "controller_internal.h"
#include "math/simd_internal.h"
#include "node.h"

// A path flag is also set on every ancestor of a node that has it, so a pass can skip the rest.
enum {
    BOUGH_NODE_MOVED = BOUGH_FLAG_FIRST_FREE << 0,     // its world transform, and all below, is old
    BOUGH_NODE_PENDING = BOUGH_FLAG_FIRST_FREE << 1,   // path: a bound is old
    BOUGH_NODE_CHANGED = BOUGH_FLAG_FIRST_FREE << 2,   // path: the scan must visit it
    BOUGH_NODE_NEW = BOUGH_FLAG_FIRST_FREE << 3,       // neither it nor any below is in the books
    BOUGH_NODE_SCHEDULED = BOUGH_FLAG_FIRST_FREE << 4, // path: it has had something to schedule
    BOUGH_NODE_HAS_ENTRY = BOUGH_FLAG_FIRST_FREE << 5, // in the schedule
    BOUGH_NODE_ON_PATH = BOUGH_FLAG_FIRST_FREE << 6,   // the scan is at it or below it
    BOUGH_NODE_ASLEEP = BOUGH_FLAG_FIRST_FREE << 7,    // updates leave out what is below it
    BOUGH_NODE_WIDE = BOUGH_FLAG_FIRST_FREE << 8,      // it has an index of its children
    BOUGH_NODE_LEFT_OUT = BOUGH_FLAG_FIRST_FREE << 18, // an ancestor is asleep
    BOUGH_NODE_FINISHED = BOUGH_FLAG_FIRST_FREE << 20, // early, and no walk has met it since
    BOUGH_NODE_SURVEYED = BOUGH_FLAG_FIRST_FREE << 21, // its skins' `home` holds, until a scan
    BOUGH_NODE_CLAIMED = BOUGH_FLAG_FIRST_FREE << 22,  // by a mixer, as one of its joints

    // Set by the type's layout.
    BOUGH_NODE_LISTED = BOUGH_FLAG_FIRST_FREE << 9, // found by bough_listed_nodes
    BOUGH_NODE_MESH = BOUGH_FLAG_FIRST_FREE << 10,

    // Copies of what is in the cold part or the type, so that the hot loops need not look there.
    BOUGH_NODE_HAS_METHODS = BOUGH_FLAG_FIRST_FREE << 11,
    BOUGH_NODE_HAS_MATRIX = BOUGH_FLAG_FIRST_FREE << 12,
    BOUGH_NODE_HAS_LIGHTS = BOUGH_FLAG_FIRST_FREE << 13,
    BOUGH_NODE_HIDDEN = BOUGH_FLAG_FIRST_FREE << 14,
    BOUGH_NODE_SLEEPY = BOUGH_FLAG_FIRST_FREE << 15, // to be asleep from the next scan on
    BOUGH_NODE_NEVER_CULLED = BOUGH_FLAG_FIRST_FREE << 16,
    BOUGH_NODE_DEFORMED = BOUGH_FLAG_FIRST_FREE << 17, // a mesh with a skin or morph weights
    BOUGH_NODE_OPTS_OUT = BOUGH_FLAG_FIRST_FREE << 19, // of casting or receiving something
    BOUGH_NODE_COPIED_FLAGS = BOUGH_NODE_HAS_METHODS | BOUGH_NODE_HAS_MATRIX |
                              BOUGH_NODE_HAS_LIGHTS | BOUGH_NODE_HIDDEN | BOUGH_NODE_SLEEPY |
                              BOUGH_NODE_NEVER_CULLED | BOUGH_NODE_DEFORMED | BOUGH_NODE_OPTS_OUT,
};

// For an index of names outside the graph. Its owner keeps the node alive while it watches.
typedef struct BoughNameWatcher {
    void (*renamed)(struct BoughNameWatcher *watcher, const BoughNode *node);
    struct BoughNameWatcher *next;
} BoughNameWatcher;

// False if memory runs out.
BOUGH_PRIVATE_API bool bough_node_watch_name(BoughNode *node, BoughNameWatcher *watcher);
BOUGH_PRIVATE_API void bough_node_unwatch_name(BoughNode *node, const BoughNameWatcher *watcher);

typedef struct BoughNodeCold {
    BoughControllableCold base;
    BoughAffine matrix;
    BoughList lights;
    struct BoughGraph *graph; // if it has been a root, or the top of an update
    struct BoughEntry *entry;
    struct BoughWideIndex *wide;
    BoughNameWatcher *name_watchers;
    BoughWeak *original; // if it is the top of a clone
    BoughWeak *scene;    // if it has been the root of one that has clips
    uint32_t collision_layers;
    bool visible, frustum_culled, update_hidden;
    bool casts_shadows, receives_shadows, receives_decals;
} BoughNodeCold;

#define BOUGH_NODE_FLAGS(node) ((node)->base.base.flags)

static inline const BoughNodeCold *bough_node_cold(const BoughNode *node) {
    return bough_cold(node);
}

// Relaxed atomics cost nothing, and let one thread move a node while others find it marked.
static inline uint32_t bough_node_flags_now(const BoughNode *node) {
    return __atomic_load_n(&BOUGH_NODE_FLAGS(node), __ATOMIC_RELAXED);
}

// Tells the index of its parent, if that has one, that it has been given these path flags.
void bough_wide_mark(const BoughNode *child, uint32_t flags);

// Marks the path above a node that has just been given these flags.
static inline void bough_node_mark_above(const BoughNode *node, uint32_t flags) {
    for (BoughNode *parent; (parent = node->parent); node = parent) {
        uint32_t had = bough_node_flags_now(parent);
        if (__builtin_expect(had & BOUGH_NODE_WIDE, 0)) bough_wide_mark(node, flags);
        if ((had & flags) == flags) return;
        BOUGH_NODE_FLAGS(parent) = had | flags;
    }
}

static inline void bough_node_mark_path(BoughNode *node, uint32_t flags) {
    if ((BOUGH_NODE_FLAGS(node) & flags) == flags) return;
    BOUGH_NODE_FLAGS(node) |= flags;
    bough_node_mark_above(node, flags);
}

static inline void bough_node_mark_moved(BoughNode *node) {
    uint32_t flags = bough_node_flags_now(node);
    __atomic_store_n(&BOUGH_NODE_FLAGS(node), flags | BOUGH_NODE_MOVED | BOUGH_NODE_PENDING,
                     __ATOMIC_RELAXED);
    if (!(flags & BOUGH_NODE_PENDING)) bough_node_mark_above(node, BOUGH_NODE_PENDING);
}

// The first child at that place or later, or NULL.
static inline BoughNode *bough_node_child_from(const BoughNode *parent, size_t place) {
    for (BoughPlaces children = bough_list_places(&parent->children); place < children.end; place++)
        if (children.items[place]) return children.items[place];
    return NULL;
}

// The next node under `top`, depth first, with or without those below `node`; NULL after the last.
static inline BoughNode *bough_node_after(const BoughNode *node, const BoughNode *top,
                                          bool descend) {
    BoughNode *next = descend ? bough_node_child_from(node, 0) : NULL;
    for (; !next && node != top; node = node->parent)
        next = bough_node_child_from(node->parent, node->place + 1);
    return next;
}

// Walks wait mostly for memory, so they ask ahead for that of a few children: from their flags to
// the member that ends at `end`.
__attribute__((always_inline)) static inline void bough_node_fetch_children(const BoughNode *node,
                                                                            size_t end) {
    const size_t start = offsetof(BoughObject, flags);
    if (!bough_list_has_form(&node->children, BOUGH_LIST_PLAIN)) {
        if (node->children.word) bough_fetch((char *)node->children.word + start, end - start);
        return;
    }
    const BoughListBlock *block = bough_list_block(&node->children);
    for (size_t i = 0, count = block->count < 16 ? block->count : 16; i < count; i++)
        bough_fetch((const char *)block->items[i] + start, end - start);
}

// Depth first, for nodes of one tree.
bool bough_node_precedes(const BoughNode *a, const BoughNode *b);

// Among its siblings, for a node that has a parent.
static inline size_t bough_node_index(const BoughNode *node) {
    return bough_list_index_of(&node->parent->children, node->place);
}

// Hooks for fields: one that moves the node, and one that may change its bound.
void bough_node_moved(BoughObject *object, const BoughField *field);
void bough_node_bound_changed(BoughObject *object, const BoughField *field);

// The layout's `cloned` hook: notes what the node is a copy of.
bool bough_node_cloned(BoughObject *copy, BoughObject *original);

// Brings BOUGH_NODE_COPIED_FLAGS up to date.
void bough_node_copy_flags(BoughNode *node);

__attribute__((always_inline)) static inline Rows bough_node_local_rows(const BoughNode *node,
                                                                        bool has_matrix) {
    // Each vector's fourth lane is the start of the member after it.
    Rows local = rows_compose(f4_load((const char *)node + offsetof(BoughNode, translation)),
                              f4_load(&node->rotation),
                              f4_load((const char *)node + offsetof(BoughNode, scale)));
    return has_matrix ? rows_mul(local, rows_load(&bough_node_cold(node)->matrix)) : local;
}
