#include "propagate_internal.h"

#include "geometry_internal.h"
#include "mesh_internal.h"

#include <math.h>

enum {
    MARKS = BOUGH_NODE_MOVED | BOUGH_NODE_PENDING,
    MOST_FETCHED = 16,
    LEAD = 2,
    ENOUGH_PARTS = 128
};

static const Float4 no_bound = {0, 0, 0, -1};

static inline Float4 own_bound(const BoughNode *node, Rows world) {
    if (!node->geometry) return no_bound;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_DEFORMED) {
        BoughBound bound = bough_deformed_bound((const BoughMesh *)node);
        return f4_load(&bound);
    }
    Float4 model = f4_load(&node->geometry->data.bound);
    return model[3] >= 0 ? rows_bound(world, model) : no_bound;
}

static inline Float4 bound_or_none(void *const *children, size_t index, size_t count) {
    return index < count ? f4_load(&((const BoughNode *)children[index])->bound) : no_bound;
}

// How far from `center` four spheres reach. Empty ones, and NaN, do not count.
static inline Float4 reach_of(Float4 spheres[4], Float4 center, Float4 so_far) {
    f4_transpose(spheres);
    Float4 x = spheres[0] - center[0], y = spheres[1] - center[1], z = spheres[2] - center[2];
    return f4_max(f4_keep(f4_sqrt(x * x + y * y + z * z) + spheres[3], spheres[3] >= 0), so_far);
}

// Centred on the box round the parts, which is tighter than merging them one by one, and does not
// depend on their order.
static inline Float4 enclose(Float4 own, void *const *children, size_t count) {
    Float4 low = f4_all(INFINITY), high = -low, only = own;
    size_t parts = 0;
    for (size_t i = 0; i <= count; i++) {
        Float4 sphere = i < count ? bound_or_none(children, i, count) : own;
        if (!(sphere[3] >= 0)) continue;
        low = f4_min(sphere - F4_LANE(sphere, 3), low);
        high = f4_max(sphere + F4_LANE(sphere, 3), high);
        only = sphere;
        parts++;
    }
    if (parts < 2) return only;

    Float4 center = f4_keep(low * 0.5F + high * 0.5F, (Mask4){-1, -1, -1, 0}), reach = f4_all(0);
    if (!(f4_sum(f4_abs(center))[0] < INFINITY)) return (Float4){0, 0, 0, INFINITY};
    if (own[3] >= 0) reach = reach_of((Float4[]){own, own, own, own}, center, reach);
    for (size_t i = 0; i < count; i += 4) {
        Float4 four[] = {bound_or_none(children, i, count), bound_or_none(children, i + 1, count),
                         bound_or_none(children, i + 2, count),
                         bound_or_none(children, i + 3, count)};
        reach = reach_of(four, center, reach);
    }
    reach = f4_largest(reach);
    reach += (reach + f4_sum(f4_abs(center))) * BOUGH_BOUND_SLACK;
    return f4_choose((Mask4){-1, -1, -1, 0}, center, reach);
}

void bough_propagate_bound(BoughNode *node) {
    Float4 own = own_bound(node, rows_load(&node->world));
    f4_store(&node->bound,
             enclose(own, bough_list_items(&node->children), bough_list_size(&node->children)));
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_METHODS) {
        const BoughNodeMethods *methods = bough_methods(node);
        if (methods->adjust_bound) node->bound = methods->adjust_bound(node, node->bound);
    }
}

// After much editing, siblings lie far apart in memory, so a node's children are asked for while
// its earlier siblings are worked on.
static inline void fetch_children(const BoughNode *node) {
    uint32_t flags = BOUGH_NODE_FLAGS(node);
    const BoughListBlock *block = flags & MARKS ? bough_list_block(&node->children) : NULL;
    for (size_t i = 0; block && i < block->count && i < MOST_FETCHED; i++) {
        const char *child = block->items[i];
        __builtin_prefetch(child);
        __builtin_prefetch(child + 63);
        if (!(flags & BOUGH_NODE_MOVED)) continue;
        __builtin_prefetch(child + 127);
        __builtin_prefetch(child + sizeof(BoughNode) - 1);
    }
}

// Gives each marked child of `node` its world transform, and hands the node's own move on to them.
// The bounds wait for a loop of their own, since the processor overlaps two short chains of
// arithmetic better than one long one.
static inline void place_children(BoughNode *node) {
    void *const *children = bough_list_items(&node->children);
    uint32_t inherited = BOUGH_NODE_FLAGS(node) & BOUGH_NODE_MOVED ? MARKS : 0;
    Rows above = rows_load(&node->world);
    for (size_t i = 0, count = bough_list_size(&node->children); i < count; i++) {
        BoughNode *child = children[i];
        uint32_t flags = BOUGH_NODE_FLAGS(child) | inherited;
        if (flags & MARKS && child->children.word) {
            __builtin_prefetch(child->children.word);
            __builtin_prefetch((char *)child->children.word + 64);
        }
        if (!(flags & BOUGH_NODE_MOVED)) continue;
        BOUGH_NODE_FLAGS(child) = flags;
        rows_store(&child->world,
                   rows_mul(above, bough_node_local_rows(child, flags & BOUGH_NODE_HAS_MATRIX)));
    }
    BOUGH_NODE_FLAGS(node) &= ~(uint32_t)BOUGH_NODE_MOVED;
}

// Goes on through the children of `node`, finishing leaves at once. Returns the next child that
// must be entered, or NULL when there is none.
static inline BoughNode *advance(BoughNode *node) {
    void *const *children = bough_list_items(&node->children);
    for (size_t i = node->next_child, count = bough_list_size(&node->children); i < count; i++) {
        BoughNode *child = children[i];
        uint32_t flags = BOUGH_NODE_FLAGS(child);
        if (!(flags & MARKS)) continue;
        if (child->children.word || flags & BOUGH_NODE_HAS_METHODS) {
            size_t first = node->next_child ? node->next_child + LEAD : i;
            for (size_t k = first > i ? first : i; k <= i + LEAD && k < count; k++)
                fetch_children(children[k]);
            node->next_child = i + 1;
            return child;
        }
        f4_store(&child->bound, own_bound(child, rows_load(&child->world)));
        BOUGH_NODE_FLAGS(child) = flags & ~(uint32_t)MARKS;
    }
    return NULL;
}

// For a marked node whose own world transform is current. Returns how many children it met.
static inline size_t walk(BoughNode *top) {
    size_t met = 0;
    for (BoughNode *node = top;;) {
        place_children(node);
        met += bough_list_size(&node->children);
        // A node's place among its children is kept where its bound will go, so there is no stack.
        node->next_child = 0;
        BoughNode *child;
        while (!(child = advance(node))) {
            bough_propagate_bound(node);
            BOUGH_NODE_FLAGS(node) &= ~(uint32_t)MARKS;
            if (node == top) return met;
            node = node->parent;
        }
        node = child;
    }
}

#ifdef __x86_64__
// The same arithmetic, and so the same bits, in fewer instructions.
__attribute__((target("avx2"), flatten)) static size_t walk_with_avx2(BoughNode *top) {
    return walk(top);
}
#endif

static size_t finish_subtree(BoughNode *top) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return walk_with_avx2(top);
#endif
    return walk(top);
}

// The marked nodes near the top, breadth first. Those before `first` have been opened, and the
// rest are subtrees that share nothing.
typedef struct Frontier {
    BoughNode *nodes[1024];
    size_t met[1024];
    size_t first, count;
} Frontier;

static void finish_part(void *context, size_t index) {
    Frontier *frontier = context;
    frontier->met[frontier->first + index] =
        finish_subtree(frontier->nodes[frontier->first + index]);
}

static size_t share_out(BoughNode *top, BoughWorkers *workers) {
    Frontier frontier = {.nodes = {top}, .count = 1};
    while (frontier.first < frontier.count && frontier.count - frontier.first < ENOUGH_PARTS) {
        BoughNode *node = frontier.nodes[frontier.first];
        size_t count = bough_list_size(&node->children);
        if (count > BOUGH_COUNT_OF(frontier.nodes) - frontier.count) break;
        place_children(node);
        frontier.met[frontier.first++] = count;
        for (size_t i = 0; i < count; i++) {
            BoughNode *child = bough_list_items(&node->children)[i];
            if (BOUGH_NODE_FLAGS(child) & MARKS) frontier.nodes[frontier.count++] = child;
        }
    }
    bough_parallel_for(workers, frontier.count - frontier.first, finish_part, &frontier);
    size_t met = 0;
    for (size_t i = frontier.count; i--;) {
        met += frontier.met[i];
        if (i >= frontier.first) continue;
        bough_propagate_bound(frontier.nodes[i]);
        BOUGH_NODE_FLAGS(frontier.nodes[i]) &= ~(uint32_t)MARKS;
    }
    return met;
}

size_t bough_propagate(BoughNode *top, BoughWorkers *workers) {
    uint32_t flags = BOUGH_NODE_FLAGS(top);
    if (!(flags & MARKS)) return 0;
    if (flags & BOUGH_NODE_MOVED) {
        Rows local = bough_node_local_rows(top, flags & BOUGH_NODE_HAS_MATRIX);
        rows_store(&top->world,
                   top->parent ? rows_mul(rows_load(&top->parent->world), local) : local);
    }
    return workers ? share_out(top, workers) : finish_subtree(top);
}
