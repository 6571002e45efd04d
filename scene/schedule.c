#include "schedule_internal.h"

#include "../object/links_internal.h"
#include "geometry_internal.h"
#include "mesh_internal.h"
#include "update.h"
#include "walk.h"

enum {
    BATCH_SIZE = 1024
};

_Atomic uint64_t bough_schedule_epoch = 1;

// Links to things that can have controllers of their own, as a program's uniforms can.
static BoughLinks parts_in(const BoughObject *resource, const BoughField *field) {
    bool counted = field->kind == BOUGH_KIND_LINK || field->kind == BOUGH_KIND_LIST;
    if (counted && bough_type_derives(field->target, BOUGH_TYPE(BoughControllable)) &&
        !bough_type_derives(field->target, BOUGH_TYPE(BoughNode)))
        return bough_links(resource, field);
    return (BoughLinks){0};
}

static void put_to_use(BoughObject *resource) {
    BoughFieldSet owning = resource->type->runtime->owning;
    bool live = bough_list_size(bough_controllers_of(resource));
    for (size_t f = 0; f < owning.count; f++) live |= parts_in(resource, owning.items[f]).count > 0;
    resource->flags |= BOUGH_RESOURCE_IN_USE | (live ? BOUGH_RESOURCE_LIVE : 0);
}

static bool is_live(BoughObject *resource) {
    if (!(resource->flags & BOUGH_RESOURCE_IN_USE)) put_to_use(resource);
    return resource->flags & BOUGH_RESOURCE_LIVE;
}

static bool is_watched(const BoughNode *node) {
    if (!node->geometry) return false;
    return is_live(&node->geometry->base.base) ||
           (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_DEFORMED && bough_mesh_cold(node)->skin);
}

static bool needs_entry(const BoughNode *node) {
    bool needed = is_watched(node) || BOUGH_NODE_FLAGS(node) & BOUGH_NODE_LISTED ||
                  (node->base.base.cold && bough_list_size(bough_controllers_of(node)));
    for (size_t i = 0; i < bough_list_size(&node->states); i++)
        needed |= is_live(bough_list_items(&node->states)[i]);
    return needed;
}

static void survey_node(BoughNode *node, bool unseen) {
    bough_node_copy_flags(node);
    if (node->geometry) bough_geometry_refresh(node->geometry);
    uint32_t entry = needs_entry(node) ? BOUGH_NODE_OWN_ENTRY : 0, flags = BOUGH_NODE_FLAGS(node);
    BOUGH_NODE_FLAGS(node) =
        entry |
        (flags & ~(uint32_t)(BOUGH_NODE_UNSEEN | BOUGH_NODE_RESURVEY | BOUGH_NODE_OWN_ENTRY));
    if (entry != (flags & BOUGH_NODE_OWN_ENTRY) || (entry && unseen))
        bough_node_mark_path(node, BOUGH_NODE_SCHEDULED | BOUGH_NODE_RESCHEDULE);
}

static bool is_quiet(const BoughObject *resource, uint32_t unwanted) {
    return (resource->flags & (BOUGH_RESOURCE_IN_USE | BOUGH_RESOURCE_LIVE | unwanted)) ==
           BOUGH_RESOURCE_IN_USE;
}

// Most of a scene that has just been built or loaded is leaves with nothing to schedule. This
// passes the children of `node` if they all are, far more quickly than a walk.
static bool pass_plain_children(const BoughNode *node) {
    void *const *children = bough_list_items(&node->children);
    for (size_t i = 0, count = bough_list_size(&node->children); i < count; i++) {
        BoughNode *child = children[i];
        if (child->children.word || child->base.base.cold || bough_methods(child) ||
            BOUGH_NODE_FLAGS(child) & BOUGH_NODE_LISTED || bough_list_block(&child->states) ||
            (child->states.word && !is_quiet(child->states.word, 0)) ||
            (child->geometry && !is_quiet(&child->geometry->base.base, BOUGH_GEOMETRY_STALE)) ||
            BOUGH_NODE_FLAGS(child) & BOUGH_NODE_OWN_ENTRY)
            return false;
        BOUGH_NODE_FLAGS(child) &= ~(uint32_t)(BOUGH_NODE_UNSEEN | BOUGH_NODE_RESURVEY);
    }
    return true;
}

// Finds out which of the new and edited nodes belong in the schedule.
static void survey(BoughNode *top, bool everything) {
    BoughWalk walk = {.top = top};
    size_t unseen_from = SIZE_MAX; // the depth at which the walk entered a new subtree
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        if (walk.depth <= unseen_from)
            unseen_from = BOUGH_NODE_FLAGS(node) & BOUGH_NODE_UNSEEN ? walk.depth : SIZE_MAX;
        bool unseen = everything || unseen_from != SIZE_MAX;
        bool marked = unseen || BOUGH_NODE_FLAGS(node) & BOUGH_NODE_RESURVEY;
        if (marked) survey_node(node, unseen);
        if (!marked || (unseen && pass_plain_children(node))) bough_walk_skip(&walk);
    }
}

typedef struct Builder {
    BoughSchedule *schedule;
    BOUGH_VECTOR(BoughController *) later; // those past the local stage
    BoughMap resources;                    // those entered, since each runs once however shared
} Builder;

static BoughStage stage_of(const BoughController *controller) {
    return ((const BoughControllerMethods *)bough_methods(controller))->stage;
}

static bool enter_controllers(Builder *builder, const void *owner) {
    const BoughList *list = bough_controllers_of(owner);
    for (size_t i = 0; i < bough_list_size(list); i++) {
        BoughController *controller = bough_list_items(list)[i];
        if (!(stage_of(controller) == BOUGH_STAGE_LOCAL
                  ? BOUGH_PUSH(builder->schedule->controllers, controller)
                  : BOUGH_PUSH(builder->later, controller)))
            return false;
    }
    return true;
}

static bool enter_once(Builder *builder, BoughObject *resource) {
    if (!is_live(resource)) return true;
    BoughMapEntry *entry = bough_map_entry(&builder->resources, resource);
    return entry && (entry->number++ || enter_controllers(builder, resource));
}

static bool enter_resource(Builder *builder, BoughObject *resource) {
    if (!is_live(resource) || bough_map_find(&builder->resources, resource)) return true;
    bool ok = enter_once(builder, resource);
    BoughFieldSet owning = resource->type->runtime->owning;
    for (size_t f = 0; f < owning.count; f++) {
        BoughLinks parts = parts_in(resource, owning.items[f]);
        for (size_t i = 0; ok && i < parts.count; i++) ok = enter_once(builder, parts.items[i]);
    }
    return ok;
}

static bool enter_node(Builder *builder, BoughNode *node) {
    BoughSchedule *schedule = builder->schedule;
    bool ok = enter_controllers(builder, node);
    for (size_t i = 0; ok && i < bough_list_size(&node->states); i++)
        ok = enter_resource(builder, bough_list_items(&node->states)[i]);
    if (ok && is_watched(node))
        ok = enter_resource(builder, &node->geometry->base.base) &&
             BOUGH_PUSH(schedule->watched, (BoughWatchedMesh){(BoughMesh *)node, 0});
    return ok &&
           (!(BOUGH_NODE_FLAGS(node) & BOUGH_NODE_LISTED) || BOUGH_PUSH(schedule->listed, node));
}

static bool append_stage(Builder *builder, BoughStage stage) {
    for (size_t i = 0; i < builder->later.count; i++)
        if (stage_of(builder->later.items[i]) == stage &&
            !BOUGH_PUSH(builder->schedule->controllers, builder->later.items[i]))
            return false;
    return true;
}

static bool works_alone(const BoughController *controller) {
    const BoughControllerMethods *methods = bough_methods(controller);
    return methods->works_alone && methods->works_alone(controller);
}

// A batch is a fair share for one thread, and does not part the controllers of one node.
static bool cut_batches(BoughSchedule *schedule) {
    BoughController *const *controllers = schedule->controllers.items;
    schedule->batches.count = 0;
    for (size_t first = 0, end; first < schedule->world_stage; first = end) {
        bool alone = works_alone(controllers[first]);
        for (end = first + 1; end < schedule->world_stage; end++)
            if (bough_methods(controllers[end]) != bough_methods(controllers[first]) ||
                works_alone(controllers[end]) != alone ||
                (end - first >= BATCH_SIZE &&
                 controllers[end]->owner != controllers[end - 1]->owner))
                break;
        // One node's controllers of two types must keep their order, so the later ones wait.
        alone = alone && (!first || controllers[first]->owner != controllers[first - 1]->owner);
        if (!BOUGH_PUSH(schedule->batches, (BoughBatch){first, end - first, alone})) return false;
    }
    return true;
}

static bool order_stages(Builder *builder) {
    BoughSchedule *schedule = builder->schedule;
    bool ok = append_stage(builder, BOUGH_STAGE_CLIPS);
    schedule->world_stage = schedule->controllers.count;
    ok = ok && append_stage(builder, BOUGH_STAGE_WORLD);
    for (size_t i = schedule->controllers.count; ok && i--;) {
        BoughController *controller = schedule->controllers.items[i];
        if (((const BoughControllerMethods *)bough_methods(controller))->restore)
            ok = BOUGH_PUSH(schedule->restorers, controller);
    }
    return ok;
}

static bool rebuild(BoughNode *top, BoughSchedule *schedule) {
    const uint32_t on_path = BOUGH_NODE_SCHEDULED | BOUGH_NODE_RESCHEDULE;
    Builder builder = {.schedule = schedule};
    schedule->controllers.count = schedule->restorers.count = 0;
    schedule->watched.count = schedule->listed.count = 0;
    bool ok = true;
    BoughWalk walk = {.top = top};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        uint32_t flags = BOUGH_NODE_FLAGS(node);
        if (!(flags & on_path)) {
            bough_walk_skip(&walk);
            continue;
        }
        // A node that is the top of other updates is about to lose the flag that would tell it.
        if (flags & BOUGH_NODE_RESCHEDULE && bough_node_cold(node)->schedule)
            bough_node_cold(node)->schedule->epoch = 0;
        BOUGH_NODE_FLAGS(node) &= ~on_path;
        if (!(flags & BOUGH_NODE_OWN_ENTRY)) continue;
        bough_node_mark_path(node, BOUGH_NODE_SCHEDULED);
        ok = ok && enter_node(&builder, node);
    }
    ok = ok && order_stages(&builder) && cut_batches(schedule);
    bough_free(builder.later.items);
    bough_free(builder.resources.entries);
    return ok;
}

BoughSchedule *bough_schedule_of(BoughNode *top) {
    BoughNodeCold *cold = bough_cold_to_write(top);
    if (cold && !cold->schedule) cold->schedule = bough_allocate(1, sizeof *cold->schedule);
    BoughSchedule *schedule = cold ? cold->schedule : NULL;
    if (!schedule) return NULL;
    uint64_t epoch = atomic_load_explicit(&bough_schedule_epoch, memory_order_relaxed);
    bool outdated = schedule->epoch != epoch;
    if (outdated || BOUGH_NODE_FLAGS(top) & BOUGH_NODE_RESURVEY) survey(top, outdated);
    if (outdated || BOUGH_NODE_FLAGS(top) & BOUGH_NODE_RESCHEDULE)
        schedule->epoch = rebuild(top, schedule) ? epoch : 0;
    return schedule->epoch ? schedule : NULL;
}

void bough_schedule_free(BoughSchedule *schedule) {
    if (!schedule) return;
    bough_free(schedule->controllers.items);
    bough_free(schedule->batches.items);
    bough_free(schedule->restorers.items);
    bough_free(schedule->watched.items);
    bough_free(schedule->listed.items);
    bough_free(schedule);
}

BoughController *const *bough_scheduled_controllers(BoughNode *top, size_t *count) {
    const BoughSchedule *schedule = bough_schedule_of(top);
    *count = schedule ? schedule->controllers.count : 0;
    return *count ? schedule->controllers.items : NULL;
}

BoughNode *const *bough_listed_nodes(BoughNode *top, size_t *count) {
    const BoughSchedule *schedule = bough_schedule_of(top);
    *count = schedule ? schedule->listed.count : 0;
    return *count ? schedule->listed.items : NULL;
}
