// The walk down the tree. Most nodes are plain, and for those only the first 64 bytes are read.
#include "cull_internal.h"

enum {
    MOST_FETCHED = 12,
    UNUSUAL =
        BOUGH_NODE_HAS_METHODS | BOUGH_NODE_HAS_LIGHTS | BOUGH_NODE_HIDDEN | BOUGH_NODE_NEVER_CULLED
};

static inline bool is_plain(const BoughNode *node) {
    return !(BOUGH_NODE_FLAGS(node) & UNUSUAL) && node->bound.radius >= 0;
}

static void add_draw(BoughCuller *culler, BoughNode *node, BoughInherited inherited) {
    const BoughNodeMethods *methods =
        BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_METHODS ? bough_methods(node) : NULL;
    BoughGeometry *geometry = node->geometry;
    if (methods && methods->choose_geometry) {
        BoughMemory *memory = bough_recall(culler, node);
        geometry = memory ? methods->choose_geometry(node, &culler->pass->frustum.viewpoint,
                                                     &memory->geometry)
                          : NULL;
    }
    if (!geometry || !bough_geometry_data(geometry)->vertex_count) return;
    if (culler->pass->sets.items[inherited.set].crowded)
        inherited.set = bough_choose_lights(culler, inherited.set, node->bound);
    uint32_t batch = bough_batch_of(culler, inherited.set, geometry);
    if (batch != BOUGH_ABSENT &&
        BOUGH_CULLER_PUSH(culler, culler->found, (BoughFound){node, batch, inherited.turn}))
        culler->batches.items[batch].count++;
}

static bool is_admitted(BoughCuller *culler, const BoughNode *node, BoughInherited *inherited) {
    BoughSkipReason reason = BOUGH_SKIP_EMPTY;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_NEVER_CULLED) {
        inherited->mask = 0;
        inherited->planes = BOUGH_ABSENT;
    }
    culler->counters.nodes++;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HIDDEN) {
        reason = BOUGH_SKIP_HIDDEN;
    } else if (node->bound.radius >= 0) {
        if (!inherited->mask) return true;
        culler->counters.tests++;
        uint32_t mask = inherited->mask;
        if (bough_planes_admit(&culler->planes.items[inherited->planes], node->bound,
                               &inherited->mask))
            return true;
        bool by_portal = culler->explaining && inherited->planes &&
                         bough_planes_admit(culler->planes.items, node->bound, &mask);
        reason = by_portal ? BOUGH_SKIP_PORTAL : BOUGH_SKIP_FRUSTUM;
    }
    bough_note_skip(culler, node, reason);
    return false;
}

static uint32_t inherit(BoughCuller *culler, const BoughNode *node, uint32_t set) {
    if (node->states.word) set = bough_set_with_states(culler, set, &node->states);
    if (!(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_LIGHTS)) return set;
    const BoughList *lights = &bough_node_cold(node)->lights;
    for (size_t i = 0; i < bough_list_size(lights); i++)
        set = bough_push_light(culler, set,
                               (const BoughLight *)bough_weak_target(bough_list_items(lights)[i]));
    return set;
}

// The general case. A node that has children is left on the path.
static void enter(BoughCuller *culler, BoughNode *node, BoughInherited inherited) {
    if (culler->lane && bough_lane_puts_off(culler, node, inherited)) return;
    if (!is_admitted(culler, node, &inherited)) return;
    BoughVisit visit = {.node = node,
                        .inherited = inherited,
                        .end = (uint32_t)bough_list_size(&node->children),
                        .lights_above = (uint32_t)culler->lights.count};
    visit.inherited.set = inherit(culler, node, inherited.set);
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_METHODS) bough_begin_choosing(culler, &visit);
    if (node->geometry) add_draw(culler, node, visit.inherited);
    if (!node->children.word || !BOUGH_CULLER_PUSH(culler, culler->path, visit))
        bough_pop_lights(culler, visit.lights_above);
}

// The first leaf of its sort goes the general way, and leaves a short cut for the rest.
static void enter_and_remember(BoughCuller *culler, BoughNode *leaf, BoughInherited inherited) {
    size_t before = culler->found.count;
    enter(culler, leaf, inherited);
    if (culler->found.count > before && culler->found.items[before].batch < culler->batches.count &&
        !bough_list_block(&leaf->states) && !culler->pass->sets.items[inherited.set].crowded)
        bough_culler_put(culler, &culler->batch_table,
                         bough_key(leaf->states.word, leaf->geometry, inherited.set),
                         culler->found.items[before].batch);
}

// After many edits nodes are scattered in memory. While one branch is visited, the next one's
// children come into the cache, and the list of the one after it.
static inline void fetch_ahead(void *const *children, size_t index, size_t count) {
    if (index + 2 < count)
        __builtin_prefetch(((const BoughNode *)children[index + 2])->children.word);
    const BoughListBlock *block =
        index + 1 < count ? bough_list_block(&((const BoughNode *)children[index + 1])->children)
                          : NULL;
    for (size_t i = 0; block && i < block->count && i < MOST_FETCHED; i++) {
        __builtin_prefetch((const char *)block->items[i] + offsetof(BoughObject, flags));
        __builtin_prefetch((const char *)block->items[i] + offsetof(BoughNode, geometry));
    }
}

// Deals with children for as long as they are plain leaves or out of view, and returns the first
// that is neither, or NULL. `mask` becomes that child's. `found` has room for them all.
__attribute__((always_inline)) static inline BoughNode *
sweep(BoughCuller *culler, BoughVisit *visit, bool testing, uint32_t *mask) {
    void *const *children = bough_list_items(&visit->node->children);
    const size_t count = visit->end, first = visit->next;
    const BoughInherited inherited = visit->inherited;
    const BoughPlanes *planes = testing ? &culler->planes.items[inherited.planes] : NULL;
    const BoughTable table = culler->batch_table;
    BoughBatch *batches = culler->batches.items;
    BoughFound *found = culler->found.items + culler->found.count;
    size_t i = first;
    for (; i < count; i++) {
        BoughNode *child = children[i];
        *mask = inherited.mask;
        if (!is_plain(child)) break;
        if (testing && !bough_planes_admit(planes, child->bound, mask)) continue;
        if (child->children.word) break;
        uint32_t batch =
            bough_table_get(&table, bough_key(child->states.word, child->geometry, inherited.set));
        if (batch == BOUGH_ABSENT) break;
        batches[batch].count++;
        *found++ = (BoughFound){child, batch, inherited.turn};
    }
    culler->found.count = (size_t)(found - culler->found.items);
    culler->counters.nodes += i - first;
    if (testing) culler->counters.tests += i - first;
    visit->next = (uint32_t)i + 1;
    fetch_ahead(children, i, count);
    return i < count ? children[i] : NULL;
}

// Enters the next child of the last node on the path. False if it has no more.
static bool step(BoughCuller *culler, BoughVisit *visit) {
    if (visit->next >= visit->end || (culler->cutting && bough_lane_cuts(culler, *visit)))
        return false;
    BoughInherited inherited = visit->inherited;
    if (visit->chooser != BOUGH_CHOOSE_ALL || culler->explaining) {
        BoughNode *child = bough_choose_child(culler, visit, visit->next++, &inherited);
        if (child) enter(culler, child, inherited);
        return true;
    }
    if (!BOUGH_CULLER_RESERVE(culler, culler->found,
                              culler->found.count + visit->end - visit->next))
        return false;
    uint32_t mask = 0;
    BoughNode *child =
        inherited.mask ? sweep(culler, visit, true, &mask) : sweep(culler, visit, false, &mask);
    if (!child) return false;
    if (!is_plain(child) || (child->children.word && (child->states.word || child->geometry))) {
        enter(culler, child, inherited);
    } else if (!child->children.word) {
        enter_and_remember(culler, child, inherited);
    } else { // only a group, which the sweep has admitted
        culler->counters.nodes++;
        culler->counters.tests += inherited.mask != 0;
        inherited.mask = mask;
        BOUGH_CULLER_PUSH(culler, culler->path,
                          (BoughVisit){.node = child,
                                       .inherited = inherited,
                                       .end = (uint32_t)bough_list_size(&child->children),
                                       .lights_above = (uint32_t)culler->lights.count});
    }
    return true;
}

static uint32_t inherit_from_above(BoughCuller *culler, const BoughNode *top, uint32_t set) {
    culler->ancestors.count = 0;
    for (BoughNode *node = top->parent; node; node = node->parent)
        if (!BOUGH_CULLER_PUSH(culler, culler->ancestors, node)) break;
    for (size_t i = culler->ancestors.count; i--;)
        set = inherit(culler, culler->ancestors.items[i], set);
    return set;
}

void bough_finish_path(BoughCuller *culler) {
    while (culler->path.count && !culler->failed) {
        BoughVisit *visit = &culler->path.items[culler->path.count - 1];
        if (step(culler, visit)) continue;
        if (culler->lights.count > visit->lights_above)
            bough_pop_lights(culler, visit->lights_above);
        culler->path.count--;
    }
}

void bough_walk_branch(BoughCuller *culler, BoughNode *top, BoughInherited inherited) {
    enter(culler, top, inherited);
    bough_finish_path(culler);
}

void bough_traverse(BoughCuller *culler, BoughNode *top, BoughInherited inherited) {
    size_t lights_above = culler->lights.count;
    inherited.set = inherit_from_above(culler, top, inherited.set);
    if (!bough_share_branch(culler, top, inherited)) bough_walk_branch(culler, top, inherited);
    bough_pop_lights(culler, lights_above);
}
