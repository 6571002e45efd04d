// The walk down the tree. Most nodes are plain, and for those only the first 64 bytes are read.
#include "../object/containers/vector_internal.h"
#include "../scene/graph/appearance_internal.h"
#include "../scene/graph/wide_internal.h"
#include "cull_internal.h"

enum {
    LEAD = 3,
    SIEVE = 8,
    FEWEST_SIFTED = 4,
    NOT_SIFTED = 1 << SIEVE,
    UNUSUAL = BOUGH_NODE_HAS_METHODS | BOUGH_NODE_HAS_LIGHTS | BOUGH_NODE_HIDDEN |
              BOUGH_NODE_NEVER_CULLED | BOUGH_NODE_OPTS_OUT
};

static inline bool is_plain(const BoughNode *node) {
    return !(BOUGH_NODE_FLAGS(node) & UNUSUAL) && node->bound.radius >= 0;
}

static void add_draw(BoughCuller *culler, BoughNode *node, BoughInherited inherited) {
    const BoughNodeMethods *methods =
        BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_METHODS ? bough_methods(node) : NULL;
    BoughGeometry *geometry = node->geometry;
    if (methods && methods->choose_geometry) {
        BoughNodeHistory *history = bough_node_history(culler, node, culler->pass);
        geometry = history ? methods->choose_geometry(node, &culler->pass->frustum.viewpoint,
                                                      &history->geometry)
                           : NULL;
    }
    if (!geometry || !bough_geometry_data(geometry)->vertex_count) return;
    if (culler->pass->kind > BOUGH_PASS_SHADOW &&
        !bough_can_cast(&culler->pass->sets.items[inherited.set], &geometry->data))
        return;
    uint32_t batch = bough_batch_of(culler, inherited.set, geometry);
    if (batch == BOUGH_ABSENT ||
        !BOUGH_CULLER_PUSH(culler, culler->found, (BoughFound){node, batch, inherited.turn}))
        return;
    culler->batches.items[batch].count++;
    if (culler->pass->sets.items[inherited.set].crowded)
        bough_choose_lights(culler, inherited.set, node->bound);
}

static inline bool lets_light_through(const BoughCuller *culler, const BoughNode *node) {
    return BOUGH_NODE_FLAGS(node) & BOUGH_NODE_OPTS_OUT && !bough_pass_has_colors(culler->pass) &&
           !bough_node_cold(node)->casts_shadows;
}

static bool is_admitted(BoughCuller *culler, const BoughNode *node, BoughInherited *inherited) {
    BoughSkipReason reason = BOUGH_SKIP_EMPTY;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_NEVER_CULLED) {
        inherited->mask = 0;
        inherited->planes = BOUGH_ABSENT;
    }
    culler->counters.nodes++;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HIDDEN || lets_light_through(culler, node)) {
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
    if (!(BOUGH_NODE_FLAGS(node) & (BOUGH_NODE_HAS_LIGHTS | BOUGH_NODE_OPTS_OUT)) ||
        !bough_pass_has_colors(culler->pass))
        return set;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_OPTS_OUT)
        set = bough_set_with_opt_outs(culler, set, node);
    const BoughList *lights = &bough_node_cold(node)->lights;
    for (size_t i = 0; i < bough_list_size(lights); i++)
        set = bough_push_light(culler, set,
                               (const BoughLight *)bough_weak_target(bough_list_items(lights)[i]));
    return set;
}

static unsigned admits_spheres(const void *volume, const Float4 spheres[4]) {
    Float4 parts[4] = {spheres[0], spheres[1], spheres[2], spheres[3]};
    f4_transpose(parts);
    return bough_spheres_inside(*(const BoughVolume *)volume, parts);
}

static unsigned admits_boxes(const void *volume, const BoughTreeBoxes *boxes) {
    return bough_boxes_inside(*(const BoughVolume *)volume, boxes);
}

// Leaves the visit of a wide node only the children that its index finds in view. The others count
// as visited and tested, so that the counters do not show how the search went.
__attribute__((noinline)) static void select_children(BoughCuller *culler, BoughVisit *visit) {
    BoughVolume volume = {&culler->planes.items[visit->inherited.planes], visit->inherited.mask};
    BoughWideIndex *wide = bough_wide_index(visit->node);
    if (!wide || wide->has_never_culled ||
        !bough_wide_search(wide, (BoughRegion){admits_spheres, admits_boxes, &volume}) ||
        !BOUGH_RESERVE(culler->selected, culler->selected.count + wide->found.count + 1))
        return;
    void *const *children = bough_list_places(&visit->node->children).items;
    visit->next = visit->selected_from = (uint32_t)culler->selected.count;
    for (size_t i = 0; i < wide->found.count; i++)
        culler->selected.items[culler->selected.count++] = children[wide->found.items[i]];
    visit->end = (uint32_t)culler->selected.count;
    size_t left_out = bough_list_size(&visit->node->children) - wide->found.count;
    culler->counters.nodes += left_out;
    culler->counters.tests += left_out;
}

// Just past the end of the path, where it is made in place: a copy would wait for the stores that
// made it. NULL if memory runs out.
static inline BoughVisit *new_visit(BoughCuller *culler, BoughNode *node,
                                    BoughInherited inherited) {
    if (!BOUGH_CULLER_RESERVE(culler, culler->path, culler->path.count + 1)) return NULL;
    BoughVisit *visit = &culler->path.items[culler->path.count];
    visit->node = node;
    visit->inherited = inherited;
    visit->next = visit->fetched = 0;
    visit->end = (uint32_t)bough_list_size(&node->children);
    visit->selected_from = BOUGH_ABSENT;
    visit->lights_above = (uint32_t)culler->lights.count;
    visit->chooser = BOUGH_CHOOSE_ALL;
    return visit;
}

static inline bool sweeps(const BoughCuller *culler, const BoughVisit *visit) {
    return visit->chooser == BOUGH_CHOOSE_ALL && !culler->explaining;
}

static inline void push_visit(BoughCuller *culler, BoughVisit *visit) {
    if (visit->end >= BOUGH_WIDE ||
        bough_list_has_form(&visit->node->children, BOUGH_LIST_GAPPED)) {
        bool wide = visit->end >= BOUGH_WIDE, swept = visit->end && sweeps(culler, visit);
        if (swept) visit->end = (uint32_t)bough_list_places(&visit->node->children).end;
        if (swept && wide && visit->inherited.mask) select_children(culler, visit);
    }
    culler->path.count++;
}

// The general case. A node that has children is left on the path.
__attribute__((noinline)) static void enter(BoughCuller *culler, BoughNode *node,
                                            BoughInherited inherited) {
    if (culler->task && bough_task_defers(culler, node, inherited)) return;
    if (!is_admitted(culler, node, &inherited)) return;
    BoughVisit *visit = new_visit(culler, node, inherited);
    if (!visit) return;
    visit->inherited.set = inherit(culler, node, inherited.set);
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_METHODS) bough_begin_choosing(culler, visit);
    if (node->geometry) add_draw(culler, node, visit->inherited);
    if (node->children.word)
        push_visit(culler, visit);
    else
        bough_pop_lights(culler, visit->lights_above);
}

// The first leaf of its sort goes the general way, and leaves a short cut for the rest.
__attribute__((noinline)) static void enter_and_remember(BoughCuller *culler, BoughNode *leaf,
                                                         BoughInherited inherited) {
    size_t before = culler->found.count;
    enter(culler, leaf, inherited);
    if (culler->found.count > before && culler->found.items[before].batch < culler->batches.count &&
        leaf->appearance && !culler->pass->sets.items[inherited.set].crowded)
        bough_culler_put(culler, &culler->leaf_table,
                         bough_key(leaf->appearance, NULL, inherited.set),
                         culler->found.items[before].batch);
}

// The walk waits mostly for memory. While one branch is visited, the children of those that follow
// come into the cache. `*fetched` is how far that has got.
static inline void fetch_ahead(void *const *children, size_t index, size_t count,
                               uint32_t *fetched) {
    for (size_t i = *fetched > index ? *fetched : index; i < count && i <= index + LEAD; i++) {
        const BoughNode *later = i + LEAD < count ? children[i + LEAD] : NULL, *next = children[i];
        if (later) bough_fetch(later->children.word, 64);
        if (next) bough_node_fetch_children(next, offsetof(BoughNode, parent));
    }
    *fetched = (uint32_t)(index + LEAD + 1);
}

// A bit for each of `count` nodes that is in view, or NOT_SIFTED unless all are plain leaves.
__attribute__((always_inline)) static inline unsigned sift(void *const *nodes, size_t count,
                                                           BoughVolume volume) {
    Float4 parts[SIEVE];
    uintptr_t odd = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < SIEVE; i++) {
        const BoughNode *node = nodes[i < count ? i : 0];
        if (!node) return NOT_SIFTED;
        odd |= (BOUGH_NODE_FLAGS(node) & UNUSUAL) | (uintptr_t)node->children.word;
        parts[i] = f4_load(&node->bound);
    }
    f4_transpose(parts);
    f4_transpose(parts + 4);
    if (odd || bough_lane_bits((parts[3] >= 0) & (parts[7] >= 0)) != 15) return NOT_SIFTED;
    return (bough_spheres_inside(volume, parts) | bough_spheres_inside(volume, parts + 4) << 4) &
           ((1U << count) - 1);
}

// False unless a leaf of its sort has left a short cut. `found` has room.
static inline bool take_leaf(BoughCuller *culler, const BoughTable *table, BoughNode *leaf,
                             BoughInherited inherited, BoughFound **found) {
    uint32_t batch = bough_table_get(table, bough_key(leaf->appearance, NULL, inherited.set));
    if (batch == BOUGH_ABSENT) return false;
    culler->batches.items[batch].count++;
    *(*found)++ = (BoughFound){leaf, batch, inherited.turn};
    return true;
}

// Deals with a node's children, several at once, for as long as they are plain leaves, and returns
// how many. At the edge of the view, a test of each in turn is a branch that cannot be foreseen.
__attribute__((noinline)) static size_t sift_leaves(BoughCuller *culler, BoughPlaces children,
                                                    BoughInherited inherited) {
    if (!BOUGH_CULLER_RESERVE(culler, culler->found, culler->found.count + children.end)) return 0;
    const BoughVolume volume = {&culler->planes.items[inherited.planes], inherited.mask};
    const BoughTable table = culler->leaf_table;
    BoughFound *found = culler->found.items + culler->found.count;
    size_t done = 0;
    for (unsigned seen = 0; !seen && done + FEWEST_SIFTED <= children.end;) {
        void *const *leaves = children.items + done;
        size_t count = children.end - done < SIEVE ? children.end - done : SIEVE;
        seen = count == SIEVE ? sift(leaves, SIEVE, volume) : sift(leaves, count, volume);
        if (seen == NOT_SIFTED) break;
        while (seen && take_leaf(culler, &table, leaves[__builtin_ctz(seen)], inherited, &found))
            seen &= seen - 1;
        done += seen ? (size_t)__builtin_ctz(seen) : count;
    }
    culler->found.count = (size_t)(found - culler->found.items);
    culler->counters.nodes += done;
    culler->counters.tests += done;
    return done;
}

// For a plain node with no states, which the sweep has admitted with `mask`.
static inline void enter_group(BoughCuller *culler, BoughNode *group, BoughInherited inherited,
                               uint32_t mask) {
    culler->counters.nodes++;
    culler->counters.tests += inherited.mask != 0;
    inherited.mask = mask;
    BoughPlaces children = bough_list_places(&group->children);
    size_t done = 0;
    if (mask && children.end >= FEWEST_SIFTED && children.end < BOUGH_WIDE && !culler->cutting &&
        children.items[0] && !((const BoughNode *)children.items[0])->children.word) {
        done = sift_leaves(culler, children, inherited);
        if (done == children.end) return;
    }
    BoughVisit *visit = new_visit(culler, group, inherited);
    if (!visit) return;
    visit->next = (uint32_t)done;
    push_visit(culler, visit);
}

// Deals with children for as long as they are plain leaves or out of view, and returns the first
// that is neither, or NULL. `mask` becomes that child's. `found` has room for them all.
__attribute__((always_inline)) static inline BoughNode *
sweep(BoughCuller *culler, BoughVisit *visit, bool testing, uint32_t *mask) {
    void *const *children = bough_children_to_visit(culler, visit);
    const size_t count = visit->end, first = visit->next;
    const BoughInherited inherited = visit->inherited;
    const BoughPlanes *planes = testing ? &culler->planes.items[inherited.planes] : NULL;
    const BoughTable table = culler->leaf_table;
    BoughFound *found = culler->found.items + culler->found.count;
    size_t i = first, gaps = 0;
    for (; i < count; i++) {
        BoughNode *child = children[i];
        if (__builtin_expect(!child, 0)) {
            gaps++;
            continue;
        }
        *mask = inherited.mask;
        if (!is_plain(child)) break;
        if (testing && !bough_planes_admit(planes, child->bound, mask)) continue;
        if (child->children.word || !take_leaf(culler, &table, child, inherited, &found)) break;
    }
    culler->found.count = (size_t)(found - culler->found.items);
    culler->counters.nodes += i - first - gaps;
    if (testing) culler->counters.tests += i - first - gaps;
    visit->next = (uint32_t)i + 1;
    if (i == count) return NULL;
    fetch_ahead(children, i, count, &visit->fetched);
    return children[i];
}

// Enters the next child of the last node on the path. False if it has no more.
static bool step(BoughCuller *culler, BoughVisit *visit) {
    if (visit->next >= visit->end || (culler->cutting && bough_task_splits(culler, *visit)))
        return false;
    BoughInherited inherited = visit->inherited;
    if (!sweeps(culler, visit)) {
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
    if (!is_plain(child) ||
        (child->children.word && (!child->appearance || child->appearance->use_count))) {
        enter(culler, child, inherited);
    } else if (!child->children.word) {
        enter_and_remember(culler, child, inherited);
    } else {
        enter_group(culler, child, inherited, mask);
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

__attribute__((flatten)) void bough_finish_path(BoughCuller *culler) {
    while (culler->path.count && !culler->failed) {
        BoughVisit *visit = &culler->path.items[culler->path.count - 1];
        if (step(culler, visit)) continue;
        if (culler->lights.count > visit->lights_above)
            bough_pop_lights(culler, visit->lights_above);
        // Pieces that were cut from it still need its selection.
        if (visit->selected_from != BOUGH_ABSENT && !culler->cutting)
            culler->selected.count = visit->selected_from;
        culler->path.count--;
    }
}

void bough_walk_branch(BoughCuller *culler, BoughNode *top, BoughInherited inherited) {
    enter(culler, top, inherited);
    bough_finish_path(culler);
}

void bough_traverse(BoughCuller *culler, BoughNode *top, BoughInherited inherited) {
    for (const BoughNode *node = top->parent; node; node = node->parent)
        if (lets_light_through(culler, node)) return;
    size_t lights_above = culler->lights.count;
    inherited.set = inherit_from_above(culler, top, inherited.set);
    if (!bough_share_branch(culler, top, inherited)) bough_walk_branch(culler, top, inherited);
    bough_pop_lights(culler, lights_above);
}
