// A wide node's marks and bounds.
#include "wide_internal.h"

enum {
    GROUP = BOUGH_WIDE_GROUP
};

static size_t groups_in_use(const BoughWideIndex *wide) {
    return (bough_wide_end(wide) + GROUP - 1) / GROUP;
}

void bough_wide_index_free(BoughNode *node) {
    if (!(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_WIDE)) return;
    BoughNodeCold *cold = bough_cold_to_write(node);
    bough_wide_drop_tree(cold->wide);
    bough_free(cold->wide->found.items);
    bough_free(cold->wide);
    cold->wide = NULL;
    BOUGH_NODE_FLAGS(node) &= ~(uint32_t)BOUGH_NODE_WIDE;
}

// Returns whether the child, which may be NULL, is still pending.
static bool take_child(BoughWideIndex *wide, size_t place, const BoughNode *child) {
    Float4 bound = child ? f4_load(&child->bound) : BOUGH_NO_SPHERE;
    bool differs = memcmp(&bound, &wide->bounds[place], sizeof bound) != 0;
    wide->bounds[place] = bound;
    wide->groups[place / GROUP].changed |= differs;
    if (child || differs)
        bough_wide_note_change(wide, place); // it may have turned within its bound
    uint32_t flags = child ? BOUGH_NODE_FLAGS(child) : 0;
    wide->has_never_culled |= (flags & BOUGH_NODE_NEVER_CULLED) != 0;
    return flags & BOUGH_NODE_PENDING;
}

static void take_pending(BoughWideIndex *wide, size_t group) {
    BoughPlaces children = bough_list_places(&wide->node->children);
    for (uint64_t bits = wide->pending[group]; bits; bits &= bits - 1) {
        size_t place = group * GROUP + (size_t)__builtin_ctzll(bits);
        if (!take_child(wide, place, place < children.end ? children.items[place] : NULL))
            wide->pending[group] &= ~(bits & -bits);
    }
}

BoughWideIndex *bough_wide_index_new(BoughNode *node) {
    bough_wide_index_free(node);
    BoughNodeCold *cold = bough_cold_to_write(node);
    if (!cold || !bough_list_make_gapped(&node->children, offsetof(BoughNode, place))) return NULL;
    size_t capacity = bough_list_block(&node->children)->capacity, groups = capacity / GROUP;
    BoughWideIndex *wide =
        bough_allocate(1, sizeof *wide + capacity * sizeof *wide->bounds +
                              groups * (sizeof *wide->groups + 4 * sizeof(uint64_t)));
    if (!wide) return NULL;
    wide->node = node;
    wide->shuffles = bough_list_gaps(&node->children)->shuffles;
    wide->capacity = capacity;
    wide->bounds = (Float4 *)(wide + 1);
    wide->groups = (BoughWideGroup *)(wide->bounds + capacity);
    wide->pending = (uint64_t *)(wide->groups + groups);
    wide->to_survey = wide->pending + groups;
    wide->is_loose = wide->to_survey + groups;
    wide->is_found = wide->is_loose + groups;
    for (size_t i = 0; i < capacity; i++) wide->bounds[i] = BOUGH_NO_SPHERE;
    for (size_t i = 0; i < groups; i++) wide->groups[i].changed = true;
    bough_wide_all_pending(wide);
    memcpy(wide->to_survey, wide->pending, groups * sizeof *wide->pending);
    for (size_t i = 0; i < groups; i++) take_pending(wide, i);
    bough_wide_drop_tree(wide); // those were no changes
    cold->wide = wide;
    BOUGH_NODE_FLAGS(node) |= BOUGH_NODE_WIDE;
    return wide;
}

// Controllers on several threads may mark siblings at once.
static void set_mark(uint64_t *marks, size_t place) {
    uint64_t *word = &marks[place / GROUP], bit = (uint64_t)1 << place % GROUP;
    if (!(__atomic_load_n(word, __ATOMIC_RELAXED) & bit))
        __atomic_fetch_or(word, bit, __ATOMIC_RELAXED);
}

void bough_wide_mark(const BoughNode *child, uint32_t flags) {
    BoughWideIndex *wide = bough_wide_index_if_made(child->parent);
    if (wide && flags & BOUGH_NODE_PENDING) set_mark(wide->pending, child->place);
    if (wide && flags & BOUGH_NODE_CHANGED) set_mark(wide->to_survey, child->place);
}

void bough_wide_note_child(BoughNode *parent, const BoughNode *child) {
    // A list that has been emptied starts again as a plain one.
    if (!parent->children.word) bough_wide_index_free(parent);
    BoughWideIndex *wide = bough_wide_index_if_made(parent);
    if (!wide) {
        bough_wide_index_free(parent);
        return;
    }
    take_child(wide, child->place, child->parent == parent ? child : NULL);
    if (child->parent == parent) bough_wide_mark(child, BOUGH_NODE_FLAGS(child));
}

void bough_wide_all_pending(BoughWideIndex *wide) {
    memset(wide->pending, 0xFF, groups_in_use(wide) * sizeof *wide->pending);
}

size_t bough_wide_next(const BoughWideIndex *wide, const uint64_t *marks, size_t from) {
    for (size_t end = bough_wide_end(wide); from < end; from += GROUP - from % GROUP) {
        uint64_t bits = marks[from / GROUP] >> from % GROUP;
        if (bits) return from + (size_t)__builtin_ctzll(bits);
    }
    return from;
}

static BoughSpread spread_of_children(BoughWideIndex *wide) {
    BoughSpread all = BOUGH_NO_SPREAD;
    for (size_t g = 0, count = groups_in_use(wide); g < count; g++) {
        BoughSpread *spread = &wide->groups[g].spread;
        if (wide->pending[g]) take_pending(wide, g);
        if (wide->groups[g].changed) {
            BoughSpread fresh = BOUGH_NO_SPREAD;
            for (size_t i = 0; i < GROUP; i++)
                bough_spread_add(&fresh, wide->bounds[g * GROUP + i]);
            *spread = fresh;
        }
        all = (BoughSpread){f4_min(spread->low, all.low), f4_max(spread->high, all.high),
                            spread->count ? spread->last : all.last, all.count + spread->count};
    }
    return all;
}

// While what changes stays within the rest, the centre stays too, and most groups keep their reach.
static Float4 reach_of_children(BoughWideIndex *wide, Float4 center) {
    bool recentred = memcmp(&center, &wide->center, sizeof center) != 0;
    Float4 all = f4_all(0);
    wide->center = center;
    for (size_t g = 0, count = groups_in_use(wide); g < count; g++) {
        BoughWideGroup *group = &wide->groups[g];
        if (group->changed || recentred) {
            Float4 reach = f4_all(0);
            for (const Float4 *at = &wide->bounds[g * GROUP], *end = at + GROUP; at < end; at += 4)
                reach = bough_reach_of((Float4[]){at[0], at[1], at[2], at[3]}, center, reach);
            group->reach = reach;
            group->changed = false;
        }
        all = f4_max(group->reach, all);
    }
    return all;
}

Float4 bough_wide_enclose(BoughWideIndex *wide, Float4 own) {
    BoughSpread spread = spread_of_children(wide);
    bough_spread_add(&spread, own);
    Float4 center = bough_spread_center(&spread), reach = reach_of_children(wide, center);
    if (spread.count < 2) return spread.count ? spread.last : own;
    return bough_enclosing_sphere(center,
                                  bough_reach_of((Float4[]){own, own, own, own}, center, reach));
}
