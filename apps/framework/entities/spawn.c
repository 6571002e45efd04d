// From a scene to entities.
#include "spawn.h"

#include "../../../object/access.h"
#include "../../../object/clone.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/walk.h"
#include "record_internal.h"

#include <math.h>
#include <string.h>

typedef struct Found {
    BoughEntityRecord *record;
    BoughNode *node;
    BoughEntity entity; // the record's, for when that is gone
} Found;

typedef struct Spawner {
    BoughWorld *world;
    BoughEntity top;
    BOUGH_VECTOR(Found) found;
    BOUGH_VECTOR(BoughEntity) owners; // by depth, the nearest entity with a node on the walk's path
    BoughByteVector value;
    BoughError *error;
} Spawner;

// The component's plain struct, good until the next call.
static const void *unbox(Spawner *spawner, const BoughObject *box) {
    const BoughType *type = bough_type_of(box);
    if (!bough_component_check(type, spawner->error)) return NULL;
    spawner->value.count = 0;
    if (!bough_bytes_append(&spawner->value, (const char *)box + BOUGH_COMPONENT_OFFSET,
                            bough_component_size(type))) {
        bough_fail_memory(spawner->error);
        return NULL;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const BoughField *field = &type->fields[i];
        if (field->kind != BOUGH_KIND_WEAK) continue;
        const BoughEntityRecord *target = bough_get_link(box, field->name);
        BoughEntity entity = target ? target->entity : (BoughEntity){0};
        memcpy(spawner->value.items + bough_member_offset(field), &entity, sizeof entity);
    }
    return spawner->value.items;
}

static bool spawn_record(Spawner *spawner, Found found, BoughEntity *owner, bool *owned) {
    BoughEntityRecord *record = found.record;
    if (record->owns_node && *owned)
        return bough_fail(spawner->error, BOUGH_ERROR_INVALID,
                          "two entities own it; a node can be only one's, so in a file give the "
                          "others owns_node: false");
    bool is_top =
        record->owns_node && found.node == bough_entity_node(spawner->world, spawner->top);
    record->entity =
        is_top ? spawner->top : bough_entity_spawn(spawner->world, *owner, spawner->error);
    if (!record->entity.index) return false;
    found.entity = record->entity;
    if (!BOUGH_PUSH(spawner->found, found)) return bough_fail_memory(spawner->error);
    if (!record->owns_node) return true;
    *owner = record->entity;
    *owned = true;
    return bough_entity_set_node(spawner->world, record->entity, found.node, spawner->error);
}

static bool spawn_at(Spawner *spawner, BoughNode *node, size_t depth) {
    if (!BOUGH_RESERVE(spawner->owners, depth + 1) || !spawner->owners.items)
        return bough_fail_memory(spawner->error);
    BoughEntity owner = depth ? spawner->owners.items[depth - 1] : spawner->top;
    bool owned = false;
    for (size_t i = 0; i < bough_list_count(node, "user_data"); i++) {
        Found found = {bough_cast(BoughEntityRecord, bough_list_at(node, "user_data", i)),
                       .node = node};
        if (!found.record) continue;
        if (found.record->entity.index)
            return bough_fail(spawner->error, BOUGH_ERROR_INVALID,
                              "its Entity is used twice; each node needs one of its own");
        if (!spawn_record(spawner, found, &owner, &owned)) return false;
    }
    spawner->owners.items[depth] = owner;
    return true;
}

static bool spawn_all(Spawner *spawner, BoughNode *top) {
    BoughWalk walk = {.top = top};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        if (spawn_at(spawner, node, walk.depth)) continue;
        bough_walk_end(&walk);
        return bough_error_in_object(spawner->error, node);
    }
    return true;
}

static bool add_components(Spawner *spawner, const BoughEntityRecord *record) {
    for (size_t i = 0; i < bough_list_count(record, "components"); i++) {
        const BoughObject *box = bough_list_at(record, "components", i);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (bough_is_exactly(bough_list_at(record, "components", earlier), box->type))
                return bough_fail(spawner->error, BOUGH_ERROR_INVALID, "its entity has two of %s",
                                  bough_type_name(box->type));
        const void *value = unbox(spawner, box);
        if (!value ||
            !bough_entity_add(spawner->world, record->entity, box->type, value, spawner->error))
            return false;
    }
    return true;
}

static bool add_delays(Spawner *spawner, const BoughEntityRecord *record) {
    for (size_t i = 0; i < bough_list_count(record, "delayed"); i++) {
        const BoughDelayRecord *delay = bough_list_at(record, "delayed", i);
        BoughCommand command = {.kind = delay->command, .entity = record->entity};
        if (delay->component) {
            command.type = delay->component->type;
            if (!(command.value = unbox(spawner, delay->component))) return false;
        }
        if (!bough_world_delay(spawner->world, delay->seconds, &command, spawner->error))
            return false;
    }
    return true;
}

// Without `store` it does only what can fail, so that a failure leaves the resources as they were.
static bool set_resources(Spawner *spawner, const BoughEntityRecord *record, bool store) {
    for (size_t i = 0; i < bough_list_count(record, "resources"); i++) {
        const BoughObject *box = bough_list_at(record, "resources", i);
        const void *value = unbox(spawner, box);
        if (!value) return false;
        void *resource = bough_world_resource(spawner->world, box->type);
        if (!resource) return bough_fail_memory(spawner->error);
        if (store) memcpy(resource, value, bough_component_size(box->type));
    }
    return true;
}

// The parent that the record names, or none.
static BoughEntity named_parent(const BoughEntityRecord *record) {
    const BoughEntityRecord *parent = bough_weak_get(record->parent);
    return parent ? parent->entity : (BoughEntity){0};
}

static bool add_visits(Spawner *spawner, const BoughEntityRecord *record) {
    for (size_t i = 0; i < bough_list_count(record, "bough:visitors"); i++) {
        const BoughEntityRecord *visitor = bough_list_at(record, "bough:visitors", i);
        if (visitor && visitor->entity.index &&
            !BOUGH_PUSH(spawner->world->visits, (BoughVisit){record->entity, visitor->entity}))
            return bough_fail_memory(spawner->error);
    }
    return true;
}

static bool fill_in(Spawner *spawner, const BoughEntityRecord *record) {
    BoughEntity parent = named_parent(record);
    if (parent.index && !bough_entity_link(spawner->world, record->entity, parent, spawner->error))
        return false;
    if (!record->enabled &&
        !bough_entity_enable(spawner->world, record->entity, false, spawner->error))
        return false;
    return add_components(spawner, record) && add_delays(spawner, record) &&
           add_visits(spawner, record) && set_resources(spawner, record, false);
}

static bool populate(Spawner *spawner, BoughNode *copy) {
    if (!bough_entity_set_node(spawner->world, spawner->top, copy, spawner->error) ||
        !spawn_all(spawner, copy))
        return false;
    const Found *found = spawner->found.items;
    // Each link then joins two trees, and its search for a cycle costs no more than the smaller.
    for (size_t i = 0; i < spawner->found.count; i++)
        if (named_parent(found[i].record).index)
            bough_entity_link(spawner->world, found[i].record->entity, (BoughEntity){0}, NULL);
    for (size_t i = 0; i < spawner->found.count; i++)
        if (!fill_in(spawner, found[i].record))
            return bough_error_in_object(spawner->error, found[i].node);
    for (size_t i = 0; i < spawner->found.count; i++) set_resources(spawner, found[i].record, true);
    for (size_t i = 0; i < spawner->found.count; i++)
        if (i == 0 || found[i].node != found[i - 1].node) bough_records_remove(found[i].node);
    return true;
}

static void destroy_spawned(const Spawner *spawner) {
    BoughWorld *world = spawner->world;
    if (spawner->top.index) bough_entity_destroy(world, spawner->top);
    for (size_t i = 0; i < spawner->found.count; i++) {
        BoughEntity unlinked = spawner->found.items[i].entity;
        if (bough_entity_alive(world, unlinked)) bough_entity_destroy(world, unlinked);
    }
}

// NULL unless it is the top of a snapshot.
static const BoughEntityRecord *saved_record(const BoughNode *top) {
    for (size_t i = 0; i < bough_list_count(top, "user_data"); i++) {
        const BoughEntityRecord *record =
            bough_cast(BoughEntityRecord, bough_list_at(top, "user_data", i));
        if (record && isfinite(record->saved_at)) return record;
    }
    return NULL;
}

static bool resume_animation(const BoughWorld *world, BoughNode *copy, const BoughNode *top,
                             BoughError *error) {
    const BoughEntityRecord *saved = saved_record(top);
    return !saved || saved->saved_at == world->time ||
           bough_delay_animation(copy, top, world->time - saved->saved_at) ||
           bough_fail_memory(error);
}

BoughEntity bough_world_spawn_scene(BoughWorld *world, BoughEntity parent, const BoughNode *top,
                                    BoughError *error) {
    BoughNode *copy = bough_clone(top, &(BoughCloneOptions){.share_resources = true}, error);
    if (!copy) return (BoughEntity){0};
    // Components come last and together, so that observers meet a whole scene.
    bough_world_defer(world);
    Spawner spawner = {
        .world = world, .top = bough_entity_spawn(world, parent, error), .error = error};
    bool ok =
        spawner.top.index && resume_animation(world, copy, top, error) && populate(&spawner, copy);
    if (!ok) destroy_spawned(&spawner);
    if (!bough_world_flush(world, ok ? error : NULL)) {
        bough_entity_despawn(world, spawner.top, NULL);
        ok = false;
    }
    const BoughEntityRecord *saved = saved_record(top);
    if (ok && saved && world->unmoved == 0) world->unmoved = saved->unmoved;
    bough_free(spawner.found.items);
    bough_free(spawner.owners.items);
    bough_free(spawner.value.items);
    bough_release(copy);
    return ok ? spawner.top : (BoughEntity){0};
}
