// Down the scene's bounds, nearer children first, with a stack in place of recursion.
#include "../../object/assert_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../../object/log.h"
#include "../billboard_node.h"
#include "../graph/graph_internal.h"
#include "../graph/wide_internal.h"
#include "search_internal.h"

static const uint32_t UNMAPPED = UINT32_MAX;

static void map_turn(BoughMeshSearch *search, uint32_t turns) {
    if (search->mapped_turns == turns) return;
    BoughProbeMap map = bough_probe_map(search->probe, turns ? &search->turns[turns - 1] : NULL);
    bough_widen_map(&map, &search->map);
    search->mapped_turns = turns;
}

__attribute__((noinline)) static bool enlarge_stack(BoughMeshSearch *search, size_t more) {
    size_t capacity = 2 * (search->count + more);
    bool own = search->stack == search->own_stack;
    BoughPendingNode *stack = bough_reallocate(own ? NULL : search->stack, capacity, sizeof *stack);
    if (!stack) return false;
    if (own) memcpy(stack, search->own_stack, search->count * sizeof *stack);
    search->stack = stack;
    search->capacity = capacity;
    return true;
}

static bool make_room(BoughMeshSearch *search, size_t more) {
    return search->count + more <= search->capacity || enlarge_stack(search, more);
}

// Which of four spheres the probe touches, and the lowest z at which it can.
__attribute__((always_inline)) static inline unsigned touched(const BoughMeshSearch *search,
                                                              Float4 spheres[4], Float4 *entry) {
    const BoughProbe *probe = search->probe;
    const Float4 zero = f4_all(0);
    f4_transpose(spheres);
    Float4 size = (f4_abs(spheres[0]) + f4_abs(spheres[1])) + (f4_abs(spheres[2]) + spheres[3]);
    Float4 reach = spheres[3] + probe->radius + (size * BOUGH_BOUND_SLACK + search->map.slack);
    reach += reach * BOUGH_BOUND_SLACK;
    Float4 x = f4_max(f4_abs(bough_wide_row(search->map.rows[0], spheres)) - probe->half_x, zero);
    Float4 y = f4_max(f4_abs(bough_wide_row(search->map.rows[1], spheres)) - probe->half_y, zero);
    Float4 z = bough_wide_row(search->map.rows[2], spheres);
    Float4 beyond = f4_max(f4_max(z - probe->high_z, probe->low_z - z), zero);
    *entry = z - reach;
    return bough_lanes_of((spheres[3] >= 0) & (x * x + y * y + beyond * beyond <= reach * reach));
}

// Sorts only among the last few, so that a very wide node does not take quadratic time.
static inline void push_in_order(BoughMeshSearch *search, size_t floor, BoughPendingNode pending) {
    size_t at = search->count++;
    if (at - floor > 16) floor = at - 16;
    for (; at > floor && search->stack[at - 1].entry <= pending.entry; at--)
        search->stack[at] = search->stack[at - 1];
    // Member by member: a copy of the whole would wait for the stores that made it.
    BoughPendingNode *to = &search->stack[at];
    to->node = pending.node;
    to->entry = pending.entry;
    to->turns = pending.turns;
    to->tree_id = pending.tree_id;
    to->fork = pending.fork;
}

static inline void push_node(BoughMeshSearch *search, size_t floor, BoughNode *node, float entry) {
    bough_fetch(node, sizeof *node);
    push_in_order(search, floor, (BoughPendingNode){node, entry, .turns = search->mapped_turns});
}

// Up to four nodes, any of which may be NULL. `chooser` is the parent, if it may leave some out.
static inline bool push_touched(BoughMeshSearch *search, void *const *nodes, size_t count,
                                const BoughNode *chooser, size_t floor) {
    Float4 spheres[4], entry;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        spheres[i] =
            i < count && nodes[i] ? f4_load(&((BoughNode *)nodes[i])->bound) : BOUGH_NO_SPHERE;
    unsigned lanes = touched(search, spheres, &entry);
    if (!make_room(search, 4)) return false;
    for (; lanes; lanes &= lanes - 1) {
        unsigned lane = (unsigned)__builtin_ctz(lanes);
        BoughNode *node = nodes[lane];
        if (chooser &&
            !bough_node_shows_child(chooser, bough_node_index(node), search->options->view))
            continue;
        push_node(search, floor, node, entry[lane]);
    }
    return true;
}

static unsigned touches_spheres(const void *search, const Float4 spheres[4]) {
    Float4 entry;
    return touched(search, (Float4[]){spheres[0], spheres[1], spheres[2], spheres[3]}, &entry);
}

static inline unsigned boxes_touched(const BoughMeshSearch *search, const BoughTreeBoxes *boxes,
                                     Float4 *entry) {
    Float4 slack = (2 * search->map.slack + search->probe->radius) * (1 + 4 * BOUGH_BOUND_SLACK);
    return bough_boxes_touched(search->probe, &search->map, slack, boxes, entry);
}

static unsigned touches_boxes(const void *search, const BoughTreeBoxes *boxes) {
    Float4 entry;
    return boxes_touched(search, boxes, &entry);
}

// The children of a wide node at these places, without reading those that are not touched.
static inline bool push_places(BoughMeshSearch *search, const BoughWideIndex *wide,
                               const uint32_t *places, size_t count, size_t floor) {
    void *const *children = bough_list_places(&wide->node->children).items;
    for (size_t first = 0; first < count; first += 4) {
        Float4 spheres[4], entry;
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            spheres[i] = first + i < count ? wide->bounds[places[first + i]] : BOUGH_NO_SPHERE;
        if (!make_room(search, 4)) return false;
        for (unsigned lanes = touched(search, spheres, &entry); lanes; lanes &= lanes - 1) {
            unsigned lane = (unsigned)__builtin_ctz(lanes);
            push_node(search, floor, children[places[first + lane]], entry[lane]);
        }
    }
    return true;
}

static bool push_fork(BoughMeshSearch *search, const BoughWideIndex *wide, uint32_t index,
                      size_t floor) {
    const BoughTightFork *fork = &wide->tight_forks[index];
    Float4 entry;
    unsigned lanes = boxes_touched(search, &fork->boxes, &entry);
    if (!make_room(search, 4)) return false;
    for (; lanes; lanes &= lanes - 1) {
        unsigned lane = (unsigned)__builtin_ctz(lanes);
        uint32_t number = fork->numbers[lane];
        if (!fork->children[lane]) {
            bough_fetch(&wide->tight_forks[number], sizeof *fork);
            push_in_order(search, floor,
                          (BoughPendingNode){(BoughNode *)wide->node, entry[lane],
                                             search->mapped_turns, wide->tree_id, number});
        } else if (!bough_wide_is_loose(wide, number)) {
            bough_fetch(fork->meshes[lane], sizeof(BoughNode));
            push_node(search, floor, fork->children[lane], entry[lane]);
        }
    }
    return true;
}

static bool push_all(BoughMeshSearch *search, const BoughNode *node, const BoughNode *chooser) {
    BoughPlaces children = bough_list_places(&node->children);
    for (size_t first = 0, floor = search->count; first < children.end; first += 4)
        if (!push_touched(search, children.items + first, children.end - first, chooser, floor))
            return false;
    return true;
}

static bool push_from_index(BoughMeshSearch *search, BoughWideIndex *wide) {
    size_t floor = search->count;
    if (search->in_any_order && bough_wide_start_search(wide) &&
        (wide->tight_forks || bough_wide_make_tight_forks(wide)))
        return push_fork(search, wide, 0, floor) &&
               push_places(search, wide, wide->loose.items, wide->loose.count, floor);
    if (!bough_wide_search(wide, (BoughRegion){touches_spheres, touches_boxes, search}))
        return push_all(search, wide->node, NULL);
    return push_places(search, wide, wide->found.items, wide->found.count, floor);
}

// A query made from within this one's callbacks may have built another tree.
static bool open_fork(BoughMeshSearch *search, BoughPendingNode pending) {
    const BoughWideIndex *wide = bough_wide_index_if_made(pending.node);
    map_turn(search, pending.turns);
    return wide && wide->tree_id == pending.tree_id
               ? push_fork(search, wide, pending.fork, search->count)
               : push_all(search, pending.node, NULL);
}

static bool is_turning(const BoughMeshSearch *search, const BoughNode *node) {
    return search->options->view && BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_METHODS &&
           bough_is(node, BOUGH_TYPE(BoughBillboardNode));
}

// The search is depth first, so any turn that was kept in this place is finished with.
__attribute__((noinline)) static bool add_turn(BoughMeshSearch *search, const BoughNode *billboard,
                                               uint32_t above) {
    if (above == search->turn_capacity)
        search->turns =
            bough_grown(search->turns, &search->turn_capacity, above + 1, sizeof *search->turns);
    if (above == search->turn_capacity) return false;
    BoughAffine before = above ? search->turns[above - 1] : bough_affine_identity();
    BoughAffine world = bough_affine_mul(&before, &billboard->world);
    BoughAffine turn =
        bough_billboard_turn((const BoughBillboardNode *)billboard, &world, search->options->view);
    search->turns[above] = bough_affine_mul(&turn, &before);
    search->mapped_turns = UNMAPPED;
    return true;
}

// A search that starts below billboards turns with them.
static bool turn_from_above(BoughMeshSearch *search, const BoughNode *top, uint32_t *turns) {
    BOUGH_VECTOR(const BoughNode *) billboards = {0};
    bool ok = true;
    for (const BoughNode *node = top->parent; ok && node; node = node->parent)
        ok = !is_turning(search, node) || BOUGH_PUSH(billboards, node);
    while (ok && billboards.count)
        ok = add_turn(search, billboards.items[--billboards.count], (*turns)++);
    bough_free(billboards.items);
    return ok;
}

__attribute__((cold, noinline)) static void warn_if_never_updated(const BoughNode *top) {
    if (top->bound.radius <= 0 && (top->children.word || top->geometry))
        bough_log(BOUGH_LOG_WARNING,
                  "a query finds nothing under %s '%s', since no bough_update has reached it",
                  bough_type_name(bough_type_of(top)), bough_name(top));
}

void bough_meshes_begin(BoughMeshSearch *search, BoughNode *top, const BoughProbe *probe,
                        const BoughPickOptions *options) {
    search->probe = probe;
    search->options = options;
    search->mapped_turns = UNMAPPED;
    search->turns = NULL;
    search->in_any_order = false;
    search->turn_capacity = search->count = 0;
    search->stack = search->own_stack;
    search->capacity = BOUGH_COUNT_OF(search->own_stack);
    uint32_t turns = 0;
    void *only = top;
    search->failed = top && options->view && !turn_from_above(search, top, &turns);
    if (!top || search->failed) return;
    if (BOUGH_NODE_FLAGS(top) & BOUGH_NODE_NEW) warn_if_never_updated(top);
    map_turn(search, turns);
    search->failed = !push_touched(search, &only, 1, NULL, 0);
}

// Where rules are asserted, the graph is held as in an update, so that an edit stops the program.
static bool is_accepted(const BoughPickOptions *options, const BoughNode *node) {
    BoughGraph *graph = BOUGH_ASSERTING ? bough_graph_of(node) : NULL;
    if (graph) graph->busy++;
    bool accepted = options->accept(options->context, node);
    if (graph) graph->busy--;
    return accepted;
}

static bool is_wanted(const BoughPickOptions *options, const BoughNode *node) {
    return (options->hidden_too || !(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HIDDEN)) &&
           (!options->accept || is_accepted(options, node));
}

uint32_t bough_node_layers(const BoughNode *node) {
    while (node && !bough_node_cold(node)->collision_layers) node = node->parent;
    return node ? bough_node_cold(node)->collision_layers : 1;
}

static bool is_wanted_mesh(const BoughPickOptions *options, const BoughNode *node) {
    if (!node->geometry || !options->layers) return node->geometry;
    return options->layers & bough_node_layers(node);
}

static bool push_children(BoughMeshSearch *search, BoughPendingNode parent) {
    BoughNode *node = parent.node;
    uint32_t turns = parent.turns;
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_ASLEEP) return true;
    if (is_turning(search, node) && !add_turn(search, node, turns++)) return false;
    map_turn(search, turns);
    const BoughNodeMethods *methods =
        BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_METHODS ? bough_methods(node) : NULL;
    const BoughNode *chooser = methods && methods->shows_child ? node : NULL;
    // A model is often a chain of only children, whose one bound has been tested already.
    BoughNode *only = bough_list_block(&node->children) || methods ? NULL : node->children.word;
    if (only && memcmp(&only->bound, &node->bound, sizeof node->bound) == 0) {
        push_node(search, search->count, only, parent.entry); // in the place that its parent left
        return true;
    }
    BoughWideIndex *wide = chooser ? NULL : bough_wide_index(node);
    return wide ? push_from_index(search, wide) : push_all(search, node, chooser);
}

static bool place(const BoughMeshSearch *search, BoughPendingNode found, BoughPlacedMesh *placed) {
    placed->mesh = (BoughMesh *)found.node;
    placed->bound = found.node->bound;
    if (!bough_mesh_pose(placed->mesh, &placed->pose)) return false;
    if (!found.turns) return true;
    const BoughAffine *turn = &search->turns[found.turns - 1];
    placed->pose.world = bough_affine_mul(turn, &placed->pose.world);
    placed->bound = bough_bound_transform(placed->bound, turn);
    return true;
}

__attribute__((flatten)) bool bough_meshes_next(BoughMeshSearch *search, BoughPlacedMesh *placed) {
    while (search->count && !search->failed) {
        BoughPendingNode next = search->stack[--search->count];
        if (next.entry > search->probe->high_z) continue;
        if (next.tree_id) search->failed = !open_fork(search, next);
        if (next.tree_id || !is_wanted(search->options, next.node)) continue;
        bool is_mesh = is_wanted_mesh(search->options, next.node);
        if ((next.node->children.word && !push_children(search, next)) ||
            (is_mesh && !place(search, next, placed)))
            search->failed = true;
        else if (is_mesh && bough_triangle_count(placed->pose.data))
            return true;
    }
    return false;
}

bool bough_meshes_end(BoughMeshSearch *search) {
    if (search->stack != search->own_stack) bough_free(search->stack);
    bough_free(search->turns);
    return !search->failed;
}
