// A node's flags and cold part.
#pragma once

#include "controller_internal.h"
#include "node.h"
#include "simd_internal.h"

// A path flag is also set on every ancestor of a node that has it, so a pass can skip the rest.
enum {
    BOUGH_NODE_MOVED = BOUGH_FLAG_FIRST_FREE << 0,    // its world transform, and all below, is old
    BOUGH_NODE_PENDING = BOUGH_FLAG_FIRST_FREE << 1,  // path: a bound is old
    BOUGH_NODE_UNSEEN = BOUGH_FLAG_FIRST_FREE << 2,   // all below it is new to the schedule
    BOUGH_NODE_RESURVEY = BOUGH_FLAG_FIRST_FREE << 3, // path: the schedule must look again
    BOUGH_NODE_RESCHEDULE = BOUGH_FLAG_FIRST_FREE << 4, // path: the schedule is out of date
    BOUGH_NODE_SCHEDULED = BOUGH_FLAG_FIRST_FREE << 5,  // path: something is in the schedule
    BOUGH_NODE_OWN_ENTRY = BOUGH_FLAG_FIRST_FREE << 6,  // this node itself is

    // Set by the type's layout.
    BOUGH_NODE_LISTED = BOUGH_FLAG_FIRST_FREE << 7, // found by bough_listed_nodes
    BOUGH_NODE_MESH = BOUGH_FLAG_FIRST_FREE << 8,

    // Copies of what is in the cold part or the type, so that the hot loops need not look there.
    BOUGH_NODE_HAS_METHODS = BOUGH_FLAG_FIRST_FREE << 9,
    BOUGH_NODE_HAS_MATRIX = BOUGH_FLAG_FIRST_FREE << 10,
    BOUGH_NODE_HAS_LIGHTS = BOUGH_FLAG_FIRST_FREE << 11,
    BOUGH_NODE_HIDDEN = BOUGH_FLAG_FIRST_FREE << 12,
    BOUGH_NODE_NEVER_CULLED = BOUGH_FLAG_FIRST_FREE << 13,
    BOUGH_NODE_DEFORMED = BOUGH_FLAG_FIRST_FREE << 14, // a mesh with a skin or morph weights
    BOUGH_NODE_COPIED_FLAGS = BOUGH_NODE_HAS_METHODS | BOUGH_NODE_HAS_MATRIX |
                              BOUGH_NODE_HAS_LIGHTS | BOUGH_NODE_HIDDEN | BOUGH_NODE_NEVER_CULLED |
                              BOUGH_NODE_DEFORMED,
};

typedef struct BoughNodeCold {
    BoughControllableCold base;
    BoughAffine matrix;
    BoughList lights;
    struct BoughSchedule *schedule; // if it has been the top of an update
    bool visible, frustum_culled;
} BoughNodeCold;

#define BOUGH_NODE_FLAGS(node) ((node)->base.base.flags)

static inline const BoughNodeCold *bough_node_cold(const BoughNode *node) {
    return bough_cold(node);
}

// Relaxed atomics cost nothing, and let one thread move a node while others find it marked.
static inline uint32_t bough_node_flags_now(const BoughNode *node) {
    return __atomic_load_n(&BOUGH_NODE_FLAGS(node), __ATOMIC_RELAXED);
}

static inline void bough_node_mark_path(BoughNode *node, uint32_t flags) {
    for (; node && (bough_node_flags_now(node) & flags) != flags; node = node->parent)
        BOUGH_NODE_FLAGS(node) |= flags;
}

static inline void bough_node_mark_moved(BoughNode *node) {
    uint32_t flags = bough_node_flags_now(node);
    __atomic_store_n(&BOUGH_NODE_FLAGS(node), flags | BOUGH_NODE_MOVED | BOUGH_NODE_PENDING,
                     __ATOMIC_RELAXED);
    if (!(flags & BOUGH_NODE_PENDING)) bough_node_mark_path(node->parent, BOUGH_NODE_PENDING);
}

// Hooks for fields: one that moves the node, one that may change its bound, and one that changes
// what the schedule holds for it.
void bough_node_moved(BoughObject *object, const BoughField *field);
void bough_node_bound_changed(BoughObject *object, const BoughField *field);
void bough_node_content_changed(BoughObject *object, const BoughField *field);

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
