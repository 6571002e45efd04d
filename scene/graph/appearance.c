#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../../object/links_internal.h"
#include "../geometry/geometry_internal.h"
#include "graph_internal.h"

typedef struct Resources {
    BOUGH_VECTOR(BoughObject *) all;
    BoughMap parts_met;
} Resources;

static bool add_parts_of(Resources *resources, const BoughObject *whole) {
    BoughFieldSet owning = whole->type->runtime->owning;
    for (size_t f = 0; f < owning.count; f++) {
        if (!bough_holds_parts(owning.items[f])) continue;
        BoughLinks parts = bough_links(whole, owning.items[f]);
        for (size_t i = 0; i < parts.count; i++) {
            BoughMapEntry *met = bough_map_entry(&resources->parts_met, parts.items[i]);
            if (!met || (!met->number++ && !BOUGH_PUSH(resources->all, parts.items[i])))
                return false;
        }
    }
    return true;
}

// With its parts, and theirs, breadth first.
static bool add_resource(Resources *resources, BoughObject *resource) {
    size_t next = resources->all.count;
    bool ok = BOUGH_PUSH(resources->all, resource);
    for (; ok && next < resources->all.count; next++)
        ok = bough_cold_to_write(resources->all.items[next]) &&
             add_parts_of(resources, resources->all.items[next]);
    return ok;
}

static BoughUse **uses_of(const BoughObject *resource) {
    return &((BoughControllableCold *)bough_cold(resource))->uses;
}

static void queue_rebuild(BoughAppearance *appearance) {
    if (!appearance->edited.back)
        bough_use_link(&appearance->edited, &appearance->graph->appearances.edited);
}

static bool needs_building(const BoughGeometry *geometry) {
    return geometry && geometry->base.base.flags & (BOUGH_GEOMETRY_STALE | BOUGH_GEOMETRY_RETRY);
}

static bool has_controllers(const BoughAppearance *self) {
    for (size_t i = 0; i < self->use_count; i++)
        if (bough_list_size(bough_controllers_of(self->uses[i].resource))) return true;
    return false;
}

static void start(BoughAppearance *self, const Resources *resources) {
    self->edited.user = self;
    self->uses = (BoughUse *)(self + 1);
    self->use_count = resources->all.count;
    for (size_t i = 0; i < self->use_count; i++) {
        BoughObject *resource = resources->all.items[i];
        self->uses[i] = (BoughUse){.resource = resource, .user = self};
        bough_use_link(&self->uses[i], uses_of(resource));
    }
    self->animated = has_controllers(self);
    self->bounded = !needs_building(self->geometry);
    if (!self->bounded) queue_rebuild(self);
}

static BoughAppearance *appearance_new(BoughGraph *graph, const BoughNode *node) {
    Resources resources = {0};
    // Every new node is looked up here and a collision costs a mispredicted branch, so a small map
    // is kept sparse.
    BoughMap *map = &graph->appearances.by_hash;
    bool ok = map->count > 1024 || bough_map_reserve(map, 4 * map->count);
    for (size_t i = 0; ok && i < bough_list_size(&node->states); i++)
        ok = add_resource(&resources, bough_list_items(&node->states)[i]);
    ok = ok && (!node->geometry || add_resource(&resources, &node->geometry->base.base));
    BoughAppearance *self =
        ok ? bough_allocate(1, sizeof *self + resources.all.count * sizeof(BoughUse)) : NULL;
    if (self && bough_chain_add(map, bough_appearance_hash(node), &self->chained)) {
        self->graph = graph;
        self->geometry = node->geometry;
        self->states = node->states.word;
        start(self, &resources);
    } else {
        bough_free(self);
        self = NULL;
    }
    bough_free(resources.all.items);
    bough_free(resources.parts_met.entries);
    return self;
}

static void appearance_free(BoughAppearance *self) {
    for (size_t i = 0; i < self->use_count; i++) bough_use_unlink(&self->uses[i]);
    bough_use_unlink(&self->edited);
    bough_chain_remove(&self->graph->appearances.by_hash, &self->chained);
    bough_free(self->users.items);
    bough_free(self);
}

__attribute__((nonnull)) bool bough_appearance_join(BoughGraph *graph, BoughNode *node) {
    if (!bough_list_share(&node->states)) return false;
    BoughAppearance *self = bough_appearance_find(&graph->appearances, node);
    if (!self && !(self = appearance_new(graph, node))) return false;
    if (!self->use_count || BOUGH_RESERVE(self->users, self->users.count + 1))
        return bough_appearance_take(self, node);
    if (!self->users.count) appearance_free(self);
    return false;
}

void bough_appearance_leave(BoughNode *node) {
    BoughAppearance *self = node->appearance;
    node->appearance = NULL;
    if (!self->use_count) return;
    if (--self->users.count == 0) {
        appearance_free(self);
    } else if (!self->graph->closing) {
        BoughNode *last = self->users.items[self->users.count];
        self->users.items[node->user_index] = last;
        last->user_index = node->user_index;
    }
}

void bough_appearances_note_edit(BoughGeometry *geometry) {
    for (const BoughUse *use = *uses_of(&geometry->base.base); use; use = use->next)
        if (((BoughAppearance *)use->user)->geometry == geometry) queue_rebuild(use->user);
}

static void mark_users(const BoughAppearance *self, uint32_t flags) {
    for (size_t i = 0; i < self->users.count; i++)
        bough_node_mark_path(self->users.items[i], flags);
}

void bough_appearances_rebuild(BoughAppearances *appearances) {
    // Those that fail for want of memory go back on the graph's list, for the next time.
    BoughUse *edited = appearances->edited;
    appearances->edited = NULL;
    if (edited) edited->back = &edited;
    while (edited) {
        BoughAppearance *self = edited->user;
        if (needs_building(self->geometry)) bough_geometry_rebuild(self->geometry);
        bough_use_unlink(&self->edited);
        if (needs_building(self->geometry)) queue_rebuild(self);
        if (self->bounded) mark_users(self, BOUGH_NODE_PENDING);
        self->bounded = true;
    }
}

void bough_appearances_mark_users(const BoughGraph *graph, const BoughObject *resource) {
    for (const BoughUse *use = *uses_of(resource); use; use = use->next)
        if (((BoughAppearance *)use->user)->graph == graph)
            mark_users(use->user, BOUGH_NODE_CHANGED);
}

// That may unlink uses of the graph in hand, but none before its first.
static void withdraw_first_users(const BoughObject *resource) {
    for (BoughUse *const *link = uses_of(resource); *link;) {
        BoughMap *first_users = &((BoughAppearance *)(*link)->user)->graph->first_users;
        const BoughMapEntry *found = bough_map_find(first_users, resource);
        if (!found) {
            link = &(*link)->next;
            continue;
        }
        BoughNode *first = found->pointer;
        bough_map_remove(first_users, resource);
        bough_graph_withdraw(first);
    }
}

// The other users stay entered. The next scan need only meet them, to find which comes first.
void bough_appearances_note_controllers(BoughObject *resource) {
    for (const BoughUse *use = *uses_of(resource); use; use = use->next)
        ((BoughAppearance *)use->user)->graph->resource_edits++;
    withdraw_first_users(resource);
    for (const BoughUse *use = *uses_of(resource); use; use = use->next) {
        BoughAppearance *self = use->user;
        self->animated = has_controllers(self);
        if (bough_list_size(bough_controllers_of(resource))) mark_users(self, BOUGH_NODE_CHANGED);
    }
}

// An appearance goes with its last user, and takes its use of the resource along.
void bough_appearances_withdraw_users(BoughObject *resource) {
    for (BoughUse *const *uses = uses_of(resource); *uses;) {
        const BoughAppearance *self = (*uses)->user;
        bough_graph_withdraw(self->users.items[self->users.count - 1]);
    }
}
