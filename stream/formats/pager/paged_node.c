#include "../../../scene/node_internal.h"
#include "paged_node_internal.h"

#include <float.h>

static size_t level_count(const BoughPagedNode *node) {
    size_t count = bough_list_size(&node->base.base.children);
    if (count > bough_array_rows(node->base.ranges)) count = bough_array_rows(node->base.ranges);
    return count < BOUGH_MAX_PAGED_LEVELS ? count : BOUGH_MAX_PAGED_LEVELS;
}

// By where their ranges start, then where they end, then their places.
static bool is_coarser(const BoughPagedNode *node, size_t level, size_t other) {
    const BoughVec2 *ranges = bough_array_data(node->base.ranges);
    BoughVec2 a = ranges[level], b = ranges[other];
    if (node->base.measure == BOUGH_LOD_PIXELS) {
        a = (BoughVec2){-a.y, -a.x};
        b = (BoughVec2){-b.y, -b.x};
    }
    return a.x != b.x ? a.x > b.x : a.y != b.y ? a.y > b.y : level > other;
}

uint32_t bough_levels_coarser(const BoughPagedNode *node, size_t level) {
    uint32_t levels = 0;
    for (size_t i = 0, count = level_count(node); i < count; i++)
        levels |= (uint32_t)is_coarser(node, i, level) << i;
    return levels;
}

static uint32_t levels_there(const BoughPagedNode *node) {
    uint32_t levels = 0;
    for (size_t i = 0, count = level_count(node); i < count; i++) {
        const BoughNode *child = bough_node_child(&node->base.base, i);
        levels |= (uint32_t)(child->children.word || !bough_is(child, BOUGH_TYPE(BoughPage))) << i;
    }
    return levels;
}

// The coarsest or the finest of some levels; none of none.
static uint32_t extreme_of(const BoughPagedNode *node, uint32_t levels, bool coarsest) {
    if (!levels) return 0;
    size_t best = (size_t)__builtin_ctz(levels);
    for (size_t i = best + 1; i < BOUGH_MAX_PAGED_LEVELS; i++)
        if (levels >> i & 1 && is_coarser(node, i, best) == coarsest) best = i;
    return 1U << best;
}

uint32_t bough_levels_chosen(const BoughPagedNode *node, const BoughViewpoint *view) {
    float measure = bough_lod_measure(&node->base, view);
    uint32_t levels = 0;
    for (size_t i = 0, count = level_count(node); i < count; i++)
        levels |= (uint32_t)bough_lod_selects(&node->base, i, measure) << i;
    return levels;
}

uint32_t bough_levels_shown(const BoughPagedNode *node, uint32_t chosen) {
    uint32_t there = levels_there(node), shown = chosen & there;
    for (uint32_t missing = chosen & ~there; missing; missing &= missing - 1) {
        uint32_t coarser = there & bough_levels_coarser(node, (size_t)__builtin_ctz(missing));
        shown |= coarser ? extreme_of(node, coarser, false) : extreme_of(node, there, true);
    }
    return shown;
}

static uint32_t most_detailed(const BoughPagedNode *node) {
    const BoughNodeMethods *inherited = BoughLodNode_type.methods;
    uint32_t levels = 0;
    for (size_t i = 0, count = level_count(node); i < count; i++)
        levels |= (uint32_t)inherited->shows_child(&node->base.base, i, NULL) << i;
    return levels;
}

static bool shows_child(const BoughNode *base, size_t index, const BoughViewpoint *view) {
    const BoughPagedNode *node = (const BoughPagedNode *)base;
    if (index >= BOUGH_MAX_PAGED_LEVELS) return false;
    uint32_t chosen = view ? bough_levels_chosen(node, view) : most_detailed(node);
    return bough_levels_shown(node, chosen) >> index & 1;
}

static BoughBound adjust_bound(const BoughNode *base, BoughBound bound) {
    const BoughPagedNode *node = (const BoughPagedNode *)base;
    if (!(node->radius > 0)) return bound;
    BoughBound declared = {node->base.center, node->radius};
    return bough_bound_merge(bough_bound_transform(declared, &base->world), bound);
}

static bool validate_paged_node(BoughObject *object, BoughError *error) {
    size_t count = bough_node_child_count((BoughNode *)object);
    return count <= BOUGH_MAX_PAGED_LEVELS ||
           bough_fail(error, BOUGH_ERROR_INVALID, "it has %zu levels, but the limit is %d", count,
                      BOUGH_MAX_PAGED_LEVELS);
}

// Being listed marks the paths to it, so a pager need not search the rest of the scene.
BOUGH_DEFINE_TYPE(
    BoughPagedNode, BoughLodNode, .help = "A LodNode whose levels may be Pages, loaded when needed",
    .methods = &(const BoughNodeMethods){.shows_child = shows_child, .adjust_bound = adjust_bound},
    .layout = &(const BoughTypeLayout){.flags = BOUGH_NODE_LISTED}, .validate = validate_paged_node,
    BOUGH_FIELDS(BOUGH_FIELD(BoughPagedNode, radius, .max = FLT_MAX,
                             .changed = bough_node_bound_changed,
                             .help = "Of a sphere round `center` that holds every level")));

static void file_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughPage *)object)->renamed = true;
}

BOUGH_DEFINE_TYPE(BoughPage, BoughNode, .help = "A level of a PagedNode that is kept in a file",
                  BOUGH_FIELDS(BOUGH_FIELD(BoughPage, file, .changed = file_changed,
                                           .help = "From the folder of the file that names it")));
