// Entering nodes in the books: a depth-first walk along the marked paths.
//
// The schedule is in the same order, so each new item's position is sought onward from the last
// one's, and not at all if the walk has passed nothing scheduled since.
#include "../../object/containers/map_internal.h"
#include "../nodes/mesh_internal.h"
#include "graph_internal.h"
#include "wide_internal.h"

typedef struct Cursor {
    size_t position;
    size_t passed; // the scan's count when that was found
} Cursor;

typedef struct Scan {
    BoughGraph *graph;
    BoughMap *first_users;
    Cursor cursors[BOUGH_SCHEDULE_LISTS];
    size_t passed;   // goes up whenever it may have passed items of the schedule
    size_t sleepers; // above the node in hand
} Scan;

// For the node in hand, which like its ancestors has BOUGH_NODE_ON_PATH.
static bool comes_after(const BoughNode *other, const BoughNode *node) {
    const BoughNode *branch = NULL;
    for (; !(BOUGH_NODE_FLAGS(other) & BOUGH_NODE_ON_PATH); other = other->parent) branch = other;
    if (!branch || other == node) return branch != NULL;
    while (node->parent != other) node = node->parent;
    return branch->place > node->place;
}

// Doubles its stride until it overshoots, and then halves it.
static size_t position_for(Scan *scan, BoughListKind kind, const BoughNode *node) {
    const BoughItemList *list = &scan->graph->schedule.lists[kind];
    Cursor *cursor = &scan->cursors[kind];
    bool overshot = false;
    for (size_t stride = cursor->passed != scan->passed; stride;) {
        size_t probe = cursor->position + stride - 1;
        if (probe < list->items.count && !comes_after(list->items.items[probe].node, node))
            cursor->position = probe + 1;
        else
            overshot = true;
        stride = overshot ? stride / 2 : stride * 2;
    }
    cursor->passed = scan->passed;
    return cursor->position;
}

static bool add_item(Scan *scan, BoughListKind kind, void *object, BoughItem item) {
    BoughNewItem new = {position_for(scan, kind, item.node), object, item};
    return bough_schedule_add(&scan->graph->schedule, kind, new);
}

static bool add_controllers(Scan *scan, const void *owner, BoughItem item) {
    const BoughList *list = bough_controllers_of(owner);
    for (size_t i = 0; i < bough_list_size(list); i++) {
        BoughController *controller = bough_list_items(list)[i];
        item.methods = bough_methods(controller);
        item.alone = owner == item.node && item.methods->works_alone &&
                     item.methods->works_alone(controller);
        if (!add_item(scan, (BoughListKind)item.methods->stage, controller, item)) return false;
    }
    return true;
}

static bool is_animated(const BoughObject *resource) {
    return bough_list_size(bough_controllers_of(resource));
}

static bool is_skinned(const BoughNode *node) {
    return BOUGH_NODE_FLAGS(node) & BOUGH_NODE_DEFORMED && node->geometry &&
           bough_mesh_cold(node)->skin;
}

// However many nodes share a resource, its controllers run once, in the first one's turn.
static bool add_items(Scan *scan, BoughNode *node, BoughEntry *entry) {
    const BoughItem item = {.node = node, .entry = entry};
    const BoughAppearance *appearance = node->appearance;
    if (!add_controllers(scan, node, item)) return false;
    for (size_t i = 0; appearance && appearance->animated && i < appearance->use_count; i++) {
        const BoughObject *resource = appearance->uses[i].resource;
        if (!is_animated(resource) || bough_map_find(scan->first_users, resource)) continue;
        BoughMapEntry *first = bough_map_entry(scan->first_users, resource);
        if (first) first->pointer = node;
        if (!first || !add_controllers(scan, resource, item)) return false;
    }
    return (!(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_LISTED) ||
            add_item(scan, BOUGH_SCHEDULE_LISTED, node, item)) &&
           (!is_skinned(node) || add_item(scan, BOUGH_SCHEDULE_SKINNED, node, item));
}

// Whether the node is now the first user of an animated resource that does not run in its turn.
// Any later node that had that place loses it.
static bool takes_over(const Scan *scan, const BoughNode *node) {
    const BoughAppearance *appearance = node->appearance;
    bool takes = false;
    for (size_t i = 0; appearance->animated && i < appearance->use_count; i++) {
        const BoughObject *resource = appearance->uses[i].resource;
        const BoughMapEntry *found = bough_map_find(scan->first_users, resource);
        BoughNode *first = found ? found->pointer : NULL;
        BoughEntry *entry = first ? bough_node_cold(first)->entry : NULL;
        if (!first) {
            takes |= is_animated(resource);
        } else if (entry->passed_in == scan->graph->scans || !comes_after(first, node)) {
            entry->passed_in = scan->graph->scans;
        } else {
            bough_map_remove(scan->first_users, resource);
            bough_graph_withdraw(first);
            takes = true;
        }
    }
    return takes;
}

static void mark_scheduled(BoughNode *node) {
    for (; node && !(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_SCHEDULED); node = node->parent)
        BOUGH_NODE_FLAGS(node) |= BOUGH_NODE_SCHEDULED;
}

static bool schedule(Scan *scan, BoughNode *node) {
    bool own = BOUGH_NODE_FLAGS(node) & BOUGH_NODE_LISTED || is_animated(&node->base.base) ||
               is_skinned(node);
    if (!own && !node->appearance->animated) return true;
    mark_scheduled(node);
    if (scan->sleepers || !(takes_over(scan, node) || own)) return true;

    BoughNodeCold *cold = bough_cold_to_write(node);
    if (!cold || !(cold->entry = bough_allocate(1, sizeof *cold->entry))) return false;
    memset(cold->entry->firsts, 0xFF, sizeof cold->entry->firsts);
    cold->entry->passed_in = scan->graph->scans;
    BOUGH_NODE_FLAGS(node) |= BOUGH_NODE_HAS_ENTRY;
    return add_items(scan, node, cold->entry);
}

static bool enter(Scan *scan, BoughNode *node) {
    bough_node_copy_flags(node);
    if (scan->sleepers) BOUGH_NODE_FLAGS(node) |= BOUGH_NODE_LEFT_OUT;
    bough_node_mark_path(node, BOUGH_NODE_PENDING);
    if (!bough_appearance_join(scan->graph, node)) return false;
    scan->graph->node_count++;
    if ((!scan->graph->names || bough_names_add(scan->graph->names, node)) && schedule(scan, node))
        return true;
    bough_graph_withdraw(node);
    return false;
}

static void fall_asleep_or_wake(Scan *scan, BoughNode *node) {
    BOUGH_NODE_FLAGS(node) ^= BOUGH_NODE_ASLEEP;
    scan->graph->wakes += !(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_ASLEEP);
    bough_node_mark_moved(node);
    BoughPlaces children = bough_list_places(&node->children);
    for (size_t i = 0; i < children.end; i++) {
        if (!children.items[i]) continue;
        bough_graph_withdraw_branch(children.items[i]);
        bough_wide_mark(children.items[i], BOUGH_NODE_CHANGED);
    }
}

static bool visit(Scan *scan, BoughNode *node) {
    if (!(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_NEW)) bough_wide_index(node);
    BOUGH_NODE_FLAGS(node) &= ~(uint32_t)(BOUGH_NODE_NEW | BOUGH_NODE_SURVEYED);
    BOUGH_NODE_FLAGS(node) |= BOUGH_NODE_ON_PATH;
    if (node->appearance && node->appearance->animated) {
        mark_scheduled(node);
        if (!scan->sleepers && takes_over(scan, node)) bough_graph_withdraw(node);
    }
    scan->passed += (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_HAS_ENTRY) != 0;
    if (!node->appearance && !enter(scan, node)) return false;
    uint32_t flags = BOUGH_NODE_FLAGS(node);
    if (!(flags & BOUGH_NODE_SLEEPY) != !(flags & BOUGH_NODE_ASLEEP))
        fall_asleep_or_wake(scan, node);
    scan->sleepers += (flags & BOUGH_NODE_SLEEPY) != 0;
    BoughGraph *branch = bough_node_cold(node)->graph;
    if (branch) branch->gathered = false;
    return true;
}

// Most of a scene that has just been built or loaded is leaves with nothing to schedule, which need
// only join their appearance. False if this one needs a visit after all.
static bool enter_plain_leaf(Scan *scan, BoughNode *node) {
    const uint32_t wanted = BOUGH_NODE_NEW | BOUGH_NODE_PENDING;
    uint32_t flags = BOUGH_NODE_FLAGS(node);
    if ((flags & (wanted | BOUGH_NODE_LISTED)) != wanted || node->children.word ||
        bough_cold_if_made(node) || bough_methods(node) || scan->graph->names || scan->sleepers)
        return false;
    BoughAppearance *appearance = bough_appearance_find(&scan->graph->appearances, node);
    if (!appearance || appearance->animated || !bough_appearance_take(appearance, node))
        return false;
    scan->graph->node_count++;
    BOUGH_NODE_FLAGS(node) = flags & ~(uint32_t)(BOUGH_NODE_NEW | BOUGH_NODE_CHANGED);
    return true;
}

// The first child from that place on that needs a visit.
static BoughNode *next_child(Scan *scan, const BoughNode *parent, size_t place) {
    BoughPlaces children = bough_list_places(&parent->children);
    const BoughWideIndex *wide = bough_wide_index_if_made(parent);
    for (; place < children.end; place++) {
        BoughNode *child = children.items[place];
        uint32_t flags = child ? BOUGH_NODE_FLAGS(child) : 0;
        if (flags & BOUGH_NODE_CHANGED) {
            if (enter_plain_leaf(scan, child)) continue;
            const BoughNode *later = place + 2 < children.end ? children.items[place + 2] : NULL;
            if (later && BOUGH_NODE_FLAGS(later) & BOUGH_NODE_NEW)
                bough_node_fetch_children(later, sizeof(BoughNode));
            return child;
        }
        scan->passed += wide || flags & BOUGH_NODE_SCHEDULED;
        if (!wide) continue;
        bough_wide_unmark(wide->to_scan, place);
        place = bough_wide_next(wide, wide->to_scan, place + 1) - 1;
    }
    return NULL;
}

__attribute__((flatten)) bool bough_graph_scan(BoughGraph *graph) {
    Scan scan = {.graph = graph, .first_users = &graph->first_users};
    graph->scans++;
    bough_schedule_settle(&graph->schedule); // the holes' nodes may be gone
    BoughNode *node = graph->top;
    while (node && visit(&scan, node)) {
        BoughNode *next = next_child(&scan, node, 0);
        for (; !next && node; node = node->parent) {
            scan.sleepers -= (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_ASLEEP) != 0;
            BOUGH_NODE_FLAGS(node) &= ~(uint32_t)(BOUGH_NODE_ON_PATH | BOUGH_NODE_CHANGED);
            if (node->parent) next = next_child(&scan, node->parent, node->place + 1);
        }
        node = next;
    }
    bool done = !node;
    for (; node; node = node->parent) BOUGH_NODE_FLAGS(node) &= ~(uint32_t)BOUGH_NODE_ON_PATH;
    bough_schedule_settle(&graph->schedule);
    return done;
}

bool bough_graph_gather(BoughGraph *branch) {
    BoughMap first_users = {0};
    Scan scan = {.graph = branch, .first_users = &first_users};
    bough_schedule_free(&branch->schedule);
    bool ok = true;
    for (BoughNode *node = branch->top; ok && node;) {
        uint32_t flags = BOUGH_NODE_FLAGS(node) & (BOUGH_NODE_SCHEDULED | BOUGH_NODE_ASLEEP);
        ok = !(flags & BOUGH_NODE_SCHEDULED) || add_items(&scan, node, NULL);
        node = bough_node_after(node, branch->top, flags == BOUGH_NODE_SCHEDULED);
    }
    bough_free(first_users.entries);
    bough_schedule_settle(&branch->schedule);
    return branch->gathered = ok;
}
