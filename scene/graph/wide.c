// A wide node's marks and bounds.
#include "wide_internal.h"

enum {
    GROUP = BOUGH_WIDE_GROUP
};

static uint64_t bit_of(size_t index) {
    return (uint64_t)1 << index % GROUP;
}

static size_t words_for(size_t bits) {
    return (bits + GROUP - 1) / GROUP;
}

// Controllers on several threads may mark siblings at once.
static void set_bit(uint64_t *words, size_t index) {
    if (!(__atomic_load_n(&words[index / GROUP], __ATOMIC_RELAXED) & bit_of(index)))
        __atomic_fetch_or(&words[index / GROUP], bit_of(index), __ATOMIC_RELAXED);
}

static void mark(BoughMarks marks, size_t place) {
    set_bit(marks.words, place);
    set_bit(marks.summary, place / GROUP);
}

static void mark_all(BoughMarks marks, size_t end) {
    memset(marks.words, 0xFF, words_for(end) * sizeof *marks.words);
    memset(marks.summary, 0xFF, words_for(words_for(end)) * sizeof *marks.summary);
}

void bough_wide_unmark(BoughMarks marks, size_t place) {
    if (!(marks.words[place / GROUP] &= ~bit_of(place)))
        marks.summary[place / GROUP / GROUP] &= ~bit_of(place / GROUP);
}

size_t bough_wide_next(const BoughWideIndex *wide, BoughMarks marks, size_t from) {
    for (size_t end = bough_wide_end(wide); from < end;) {
        size_t word = from / GROUP;
        uint64_t bits = marks.words[word] >> from % GROUP;
        if (bits) return from + (size_t)__builtin_ctzll(bits);
        uint64_t later = marks.summary[word / GROUP] >> word % GROUP >> 1;
        from =
            (later ? word + 1 + (size_t)__builtin_ctzll(later) : (word | (GROUP - 1)) + 1) * GROUP;
    }
    return from;
}

void bough_wide_mark(const BoughNode *child, uint32_t flags) {
    BoughWideIndex *wide = bough_wide_index_if_made(child->parent);
    if (wide && flags & BOUGH_NODE_PENDING) mark(wide->pending, child->place);
    if (wide && flags & BOUGH_NODE_CHANGED) mark(wide->to_scan, child->place);
}

void bough_wide_all_pending(BoughWideIndex *wide) {
    mark_all(wide->pending, bough_wide_end(wide));
}

static size_t group_count(const BoughWideIndex *wide) {
    return wide->capacity / GROUP;
}

// `child` may be NULL.
static void take_child(BoughWideIndex *wide, size_t place, const BoughNode *child) {
    Float4 bound = child ? f4_load(&child->bound) : BOUGH_NO_SPHERE;
    bool differs = memcmp(&bound, &wide->bounds[place], sizeof bound) != 0;
    wide->bounds[place] = bound;
    for (size_t i = group_count(wide) + place / GROUP; differs && i && !wide->ranges[i].changed;
         i /= 2)
        wide->ranges[i].changed = true;
    if (child || differs) bough_wide_note_change(wide, place); // it may have turned in its bound
    if (child && BOUGH_NODE_FLAGS(child) & BOUGH_NODE_NEVER_CULLED) wide->has_never_culled = true;
}

static void take_pending(BoughWideIndex *wide) {
    BoughPlaces children = bough_list_places(&wide->node->children);
    for (size_t place = 0; (place = bough_wide_next(wide, wide->pending, place)) < children.end;
         place++) {
        const BoughNode *child = children.items[place];
        take_child(wide, place, child);
        if (!child || !(BOUGH_NODE_FLAGS(child) & BOUGH_NODE_PENDING))
            bough_wide_unmark(wide->pending, place);
    }
}

static BoughMarks carve_marks(uint64_t **next, size_t groups) {
    BoughMarks marks = {*next, *next + groups};
    *next += groups + words_for(groups);
    return marks;
}

static BoughWideIndex *allocate_index(size_t capacity) {
    size_t groups = capacity / GROUP;
    BoughWideIndex *wide = bough_allocate(
        1, sizeof *wide + capacity * sizeof *wide->bounds + 2 * groups * sizeof *wide->ranges +
               (4 * groups + 2 * words_for(groups)) * sizeof(uint64_t));
    if (!wide) return NULL;
    wide->capacity = capacity;
    wide->bounds = (Float4 *)(wide + 1);
    wide->ranges = (BoughWideRange *)(wide->bounds + capacity);
    uint64_t *next = (uint64_t *)(wide->ranges + 2 * groups);
    wide->pending = carve_marks(&next, groups);
    wide->to_scan = carve_marks(&next, groups);
    wide->is_loose = next;
    wide->is_found = next + groups;
    for (size_t i = 0; i < capacity; i++) wide->bounds[i] = BOUGH_NO_SPHERE;
    for (size_t i = 0; i < 2 * groups; i++) wide->ranges[i].spread = BOUGH_NO_SPREAD;
    return wide;
}

BoughWideIndex *bough_wide_index_new(BoughNode *node) {
    bough_wide_index_free(node);
    BoughNodeCold *cold = bough_cold_to_write(node);
    if (!cold || !bough_list_make_gapped(&node->children, offsetof(BoughNode, place))) return NULL;
    BoughWideIndex *wide = cold->wide = allocate_index(bough_list_block(&node->children)->capacity);
    if (!wide) return NULL;
    wide->node = node;
    wide->shuffles = bough_list_gaps(&node->children)->shuffles;
    BOUGH_NODE_FLAGS(node) |= BOUGH_NODE_WIDE;
    for (const BoughNode *child = bough_node_child_from(node, 0); child;
         child = bough_node_child_from(node, child->place + 1)) {
        take_child(wide, child->place, child);
        bough_wide_mark(child, BOUGH_NODE_FLAGS(child));
    }
    bough_wide_drop_tree(wide); // those were no changes
    return wide;
}

void bough_wide_index_free(BoughNode *node) {
    if (!(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_WIDE)) return;
    BoughNodeCold *cold = bough_cold_if_made(node);
    bough_wide_drop_tree(cold->wide);
    bough_free(cold->wide->found.items);
    bough_free(cold->wide);
    cold->wide = NULL;
    BOUGH_NODE_FLAGS(node) &= ~(uint32_t)BOUGH_NODE_WIDE;
}

void bough_wide_note_child(BoughNode *parent, const BoughNode *child) {
    // A list that has been emptied starts again as a plain one.
    BoughWideIndex *wide = parent->children.word ? bough_wide_index_if_made(parent) : NULL;
    if (!wide) {
        bough_wide_index_free(parent);
        return;
    }
    take_child(wide, child->place, child->parent == parent ? child : NULL);
    if (child->parent == parent) bough_wide_mark(child, BOUGH_NODE_FLAGS(child));
}

// NOLINTBEGIN(misc-no-recursion): at most 25 deep
static BoughSpread spread_of(BoughWideIndex *wide, size_t index) {
    BoughWideRange *range = &wide->ranges[index];
    if (!range->changed) return range->spread;
    BoughSpread spread = BOUGH_NO_SPREAD;
    if (index < group_count(wide)) {
        BoughSpread a = spread_of(wide, 2 * index), b = spread_of(wide, 2 * index + 1);
        spread = (BoughSpread){f4_min(a.low, b.low), f4_max(a.high, b.high),
                               b.count ? b.last : a.last, a.count + b.count};
    } else {
        const Float4 *bounds = &wide->bounds[(index - group_count(wide)) * GROUP];
        for (size_t i = 0; i < GROUP; i++) bough_spread_add(&spread, bounds[i]);
    }
    return range->spread = spread;
}

// While what changes stays within the rest, the centre stays too, and most keep their reach.
static Float4 reach_of(BoughWideIndex *wide, size_t index, bool recentred) {
    BoughWideRange *range = &wide->ranges[index];
    if (!range->changed && !(recentred && range->spread.count)) return range->reach;
    Float4 reach = f4_all(0);
    if (index < group_count(wide)) {
        reach = reach_of(wide, 2 * index, recentred);
        reach = f4_max(reach_of(wide, 2 * index + 1, recentred), reach);
    } else {
        const Float4 *at = &wide->bounds[(index - group_count(wide)) * GROUP];
        for (const Float4 *end = at + GROUP; at < end; at += 4)
            reach = bough_reach_of((Float4[]){at[0], at[1], at[2], at[3]}, wide->center, reach);
    }
    range->changed = false;
    return range->reach = reach;
}
// NOLINTEND(misc-no-recursion)

Float4 bough_wide_enclose(BoughWideIndex *wide, Float4 own) {
    take_pending(wide);
    BoughSpread spread = spread_of(wide, 1);
    bough_spread_add(&spread, own);
    Float4 center = bough_spread_center(&spread);
    bool recentred = memcmp(&center, &wide->center, sizeof center) != 0;
    wide->center = center;
    Float4 reach = reach_of(wide, 1, recentred);
    if (spread.count < 2) return spread.count ? spread.last : own;
    return bough_enclosing_sphere(center,
                                  bough_reach_of((Float4[]){own, own, own, own}, center, reach));
}
