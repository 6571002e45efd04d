// An index over the children of a wide node, so that neither a change under it nor a search through
// it costs as much as all of them. It is made on first need, and is only a short cut: without
// memory for it, every result is the same.
//
// By each child's place it holds marks, and a copy of the bound in one dense array. A tree of
// boxes over those is built once searches have cost about as much as building it would.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../math/box_tree_internal.h"
#include "../node_internal.h"
#include "enclose_internal.h"

enum {
    BOUGH_WIDE = 64, // children, at least
    BOUGH_WIDE_GROUP = 64,
};

// A range of places, in a binary tree whose leaves are single groups.
typedef struct BoughWideRange {
    BoughSpread spread;
    Float4 reach; // from the index's centre
    bool changed; // since those two were worked out
} BoughWideRange;

// A bit for each place, and a bit for each word of those that may not be zero.
typedef struct BoughMarks {
    uint64_t *words, *summary;
} BoughMarks;

// A fork of the tree as queries for triangles go down it. They wait mostly for memory, so all that
// they need next is here.
typedef struct BoughTightFork {
    BoughTreeBoxes boxes;       // round the vertices, not the bounds
    uint32_t numbers[4];        // of a child's place, or another fork
    BoughNode *children[4];     // NULL for a fork
    const BoughNode *meshes[4]; // the first in each child, only to be fetched ahead
} BoughTightFork;

typedef struct BoughWideIndex {
    const BoughNode *node;
    uint32_t shuffles; // the list's, when the places were taken
    size_t capacity;   // in places, and a power of two
    Float4 *bounds;
    BoughWideRange *ranges; // the whole at 1, and the halves of i at 2i and 2i + 1
    // The first has the children that may have BOUGH_NODE_PENDING or a new
    // bound, and the second those that may have BOUGH_NODE_CHANGED.
    BoughMarks pending, to_scan;
    Float4 center;
    bool has_never_culled; // some child has, or had, BOUGH_NODE_NEVER_CULLED

    // See wide_search.c.
    BoughBoxTree tree;            // with one child to a leaf
    BoughTreeBoxes *boxes;        // round the bounds; NULL while there is no tree
    BoughTightFork *tight_forks;  // NULL until a query needs them
    uint32_t tree_id;             // differs for each that is built; 0 while there is none
    uint64_t *is_loose;           // the children that the tree does not hold as they are now
    BOUGH_VECTOR(uint32_t) loose; // their places
    size_t changes, scanned;      // children, since the tree was built or given up
    uint64_t *is_found;
    BOUGH_VECTOR(uint32_t) found;
} BoughWideIndex;

// NULL if the node has none, or its children have changed places since.
static inline BoughWideIndex *bough_wide_index_if_made(const BoughNode *node) {
    if (!(bough_node_flags_now(node) & BOUGH_NODE_WIDE)) return NULL;
    BoughWideIndex *wide = bough_node_cold(node)->wide;
    const BoughListGaps *gaps = bough_list_gaps(&node->children);
    return gaps->shuffles == wide->shuffles && gaps->end <= wide->capacity ? wide : NULL;
}

BoughWideIndex *bough_wide_index_new(BoughNode *node);
void bough_wide_index_free(BoughNode *node);

// NULL if the node is not wide, or memory runs out. Making it may move the list of children.
static inline BoughWideIndex *bough_wide_index(BoughNode *node) {
    if (bough_list_size(&node->children) < BOUGH_WIDE) return bough_wide_index_if_made(node);
    BoughWideIndex *wide = bough_wide_index_if_made(node);
    return wide ? wide : bough_wide_index_new(node);
}

static inline size_t bough_wide_end(const BoughWideIndex *wide) {
    return bough_list_gaps(&wide->node->children)->end;
}

// Called when `parent` gains or loses the child.
void bough_wide_note_child(BoughNode *parent, const BoughNode *child);
void bough_wide_all_pending(BoughWideIndex *wide);
// The first place from `from` on that has its bit in `marks`; past the last child if there is none.
size_t bough_wide_next(const BoughWideIndex *wide, BoughMarks marks, size_t from);
void bough_wide_unmark(BoughMarks marks, size_t place);
// Takes the pending children's bounds, and returns the sphere round all of them and `own`.
Float4 bough_wide_enclose(BoughWideIndex *wide, Float4 own);

// wide_search.c

// A part of space. Each test gives a bit for each of four things that may reach into it.
typedef struct BoughRegion {
    unsigned (*touches_spheres)(const void *context, const Float4 spheres[4]);
    // It must pass every box that holds such a sphere.
    unsigned (*touches_boxes)(const void *context, const BoughTreeBoxes *boxes);
    const void *context;
} BoughRegion;

// Lists in `found`, in order, the places of the children whose bounds pass. False without memory.
bool bough_wide_search(BoughWideIndex *wide, BoughRegion region);
// Counts a search, and builds the tree if it is time. False if there is none.
bool bough_wide_start_search(BoughWideIndex *wide);

// Wider than the slack that any test of a sphere allows.
static inline BoughAlignedBox bough_wide_box(Float4 center, Float4 extent, Float4 sphere) {
    extent += f4_sum(f4_abs(sphere)) * (4 * BOUGH_BOUND_SLACK);
    return (BoughAlignedBox){center - extent, center + extent};
}

static inline bool bough_wide_is_loose(const BoughWideIndex *wide, size_t place) {
    return wide->is_loose[place / BOUGH_WIDE_GROUP] >> place % BOUGH_WIDE_GROUP & 1;
}

void bough_wide_note_change(BoughWideIndex *wide, size_t place);
void bough_wide_drop_tree(BoughWideIndex *wide);

// wide_tight.c

// For an index that has a tree. False if memory runs out.
bool bough_wide_make_tight_forks(BoughWideIndex *wide);
