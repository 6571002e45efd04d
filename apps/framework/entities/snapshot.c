// From entities to a scene. Records are hung on the living nodes for as long as cloning takes.
#include "spawn.h"

#include "../../../object/access.h"
#include "../../../object/clone.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/walk.h"
#include "../../../stream/stream.h"
#include "record_internal.h"

#include <math.h>
#include <string.h>

typedef struct Snapshot {
    BoughWorld *world;
    BoughMap records;              // from the slot of each chosen entity
    BOUGH_VECTOR(uint32_t) chosen; // parents before children
    BoughError *error;
} Snapshot;

static BoughEntityRecord *record_of(const Snapshot *snapshot, BoughEntity entity) {
    const BoughEntitySlot *slot = bough_slot(snapshot->world, entity);
    const BoughMapEntry *entry = slot ? bough_map_find(&snapshot->records, slot) : NULL;
    return entry ? entry->pointer : NULL;
}

static BoughObject *box(const Snapshot *snapshot, const BoughType *type, const void *value) {
    BoughObject *object = bough_object_new(type, snapshot->error);
    value = bough_component_or_default(type, value);
    for (size_t i = 0; object && i < type->field_count; i++) {
        const BoughField *field = &type->fields[i];
        const void *member = (const char *)value + bough_member_offset(field);
        if (field->kind != BOUGH_KIND_WEAK) {
            memcpy((char *)object + field->offset, member, bough_member_size(field));
        } else if (!bough_set_link(object, field->name,
                                   record_of(snapshot, *(const BoughEntity *)member),
                                   snapshot->error)) {
            bough_release(object);
            object = NULL;
        }
    }
    return object;
}

// Takes `item`, which is NULL if making it failed.
static bool append(const Snapshot *snapshot, void *owner, const char *list, void *item) {
    bool ok = item && bough_list_append(owner, list, item, snapshot->error);
    bough_release(item);
    return ok;
}

static bool choose(Snapshot *snapshot, uint32_t top) {
    const BoughEntitySlot *slots = snapshot->world->slots.items;
    bool ok = BOUGH_PUSH(snapshot->chosen, top);
    for (size_t i = 0; ok && i < snapshot->chosen.count; i++) {
        uint32_t index = snapshot->chosen.items[i], child = slots[index].last_child;
        BoughMapEntry *entry = bough_map_entry(&snapshot->records, &slots[index]);
        ok = entry && (entry->pointer = bough_new(BoughEntityRecord));
        while (slots[child].previous) child = slots[child].previous;
        for (; ok && child; child = slots[child].next) ok = BOUGH_PUSH(snapshot->chosen, child);
    }
    return ok || bough_fail_memory(snapshot->error);
}

static bool fill_in(const Snapshot *snapshot, uint32_t index) {
    BoughWorld *world = snapshot->world;
    BoughEntity entity = bough_entity_at(world, index);
    BoughEntityRecord *record = record_of(snapshot, entity);
    record->entity = entity;
    record->enabled = bough_entity_enabled(world, entity);
    record->owns_node = bough_entity_node(world, entity) != NULL;
    bool ok = bough_set_link(
        record, "parent", record_of(snapshot, bough_entity_parent(world, entity)), snapshot->error);
    const BoughType *type;
    for (size_t i = 0; ok && (type = bough_entity_type_at(world, entity, i)); i++)
        ok = append(snapshot, record, "components",
                    box(snapshot, type, bough_entity_get(world, entity, type)));
    return ok && bough_list_append(bough_nearest_node(world, index), "user_data", record,
                                   snapshot->error);
}

static bool add_delay(const Snapshot *snapshot, const BoughDelayedCommand *delayed) {
    BoughCommand command = delayed->command;
    BoughEntityRecord *record = record_of(snapshot, command.entity);
    BoughDelayRecord *delay = bough_object_new(&BoughDelayRecord_type, snapshot->error);
    if (!append(snapshot, record, "delayed", delay)) return false;
    delay->command = command.kind;
    delay->seconds = delayed->due - snapshot->world->time;
    if (!command.type) return true;
    BoughObject *component = box(snapshot, command.type, command.value);
    bool ok = component && bough_set_link(delay, "component", component, snapshot->error);
    bough_release(component);
    return ok;
}

static bool add_delays(const Snapshot *snapshot, uint32_t index) {
    const BoughDelayedCommand *delayed = snapshot->world->slots.items[index].last_delayed;
    while (delayed && delayed->earlier) delayed = delayed->earlier;
    while (delayed && add_delay(snapshot, delayed)) delayed = delayed->later;
    return !delayed;
}

static bool write_records(Snapshot *snapshot, uint32_t top, bool resources) {
    const BoughWorld *world = snapshot->world;
    bool ok = choose(snapshot, top);
    for (size_t i = 0; ok && i < snapshot->chosen.count; i++)
        ok = fill_in(snapshot, snapshot->chosen.items[i]) &&
             add_delays(snapshot, snapshot->chosen.items[i]);
    BoughEntityRecord *first = record_of(snapshot, bough_entity_at(world, top));
    if (ok) first->saved_at = world->time;
    if (ok && resources) first->unmoved = fmin(world->unmoved, 1);
    for (size_t i = 0; ok && i < world->visits.count; i++) {
        BoughEntityRecord *trigger = record_of(snapshot, world->visits.items[i].trigger);
        BoughEntityRecord *visitor = record_of(snapshot, world->visits.items[i].visitor);
        ok = !trigger || !visitor ||
             bough_list_append(trigger, "bough:visitors", visitor, snapshot->error);
    }
    for (size_t i = 0; ok && resources && i < world->shared.count; i++) {
        const BoughShared *shared = &world->shared.items[i];
        ok = !shared->resource ||
             append(snapshot, first, "resources", box(snapshot, shared->type, shared->resource));
    }
    return ok;
}

static bool check_all_are_below(const Snapshot *snapshot, const BoughNode *top) {
    size_t count = 0;
    BoughWalk walk = {.top = top};
    for (BoughNode *node; (node = bough_walk_next(&walk));)
        for (size_t i = 0; i < bough_list_count(node, "user_data"); i++)
            count += bough_record_is_live(bough_list_at(node, "user_data", i));
    return count == snapshot->chosen.count ||
           bough_fail(snapshot->error, BOUGH_ERROR_ARGUMENT,
                      "the node of one of the entity's descendants is not below its own");
}

// Spawning has the rules, so it is tried, in a world of its own.
static bool check_it_spawns(const BoughNode *top, BoughError *error) {
    BoughWorld *trial = bough_world_new();
    if (!trial) return bough_fail_memory(error);
    BoughError why;
    bool ok = bough_world_spawn_scene(trial, (BoughEntity){0}, top, &why).index != 0;
    bough_world_free(trial);
    return ok || bough_fail(error, why.kind, "the snapshot could not be spawned: %s", why.message);
}

static BoughScene *scene_of(const BoughNode *top, BoughError *error) {
    BoughScene *scene = bough_object_new(BOUGH_TYPE(BoughScene), error);
    BoughNode *copy =
        scene ? bough_clone(top, &(BoughCloneOptions){.share_resources = true}, error) : NULL;
    bool ok = copy && check_it_spawns(copy, error) && bough_set_link(scene, "root", copy, error);
    bough_release(copy);
    if (!ok) bough_release(scene);
    return ok ? scene : NULL;
}

BoughScene *bough_world_snapshot(BoughWorld *world, BoughEntity entity, bool resources,
                                 BoughError *error) {
    if (!bough_entity_check(world, entity, error)) return NULL;
    const BoughNode *top = bough_entity_node(world, entity);
    if (!top) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "entity %u has no node to save", entity.index);
        return NULL;
    }
    bough_world_unblend(world);
    Snapshot snapshot = {.world = world, .error = error};
    bool ok =
        write_records(&snapshot, entity.index, resources) && check_all_are_below(&snapshot, top);
    BoughScene *scene = ok ? scene_of(top, error) : NULL;
    for (size_t i = 0; i < snapshot.chosen.count; i++) {
        BoughEntity chosen = bough_entity_at(world, snapshot.chosen.items[i]);
        BoughNode *node = bough_entity_node(world, chosen);
        if (node) bough_records_remove(node);
        bough_release(record_of(&snapshot, chosen));
    }
    bough_free(snapshot.records.entries);
    bough_free(snapshot.chosen.items);
    return scene;
}

bool bough_world_save(BoughWorld *world, BoughEntity entity, const char *path, BoughError *error) {
    BoughScene *scene = bough_world_snapshot(world, entity, true, error);
    BoughSaveOptions options = {.link_images = true, .sources = BOUGH_SOURCES_LINKED};
    bool ok = scene && bough_save(scene, path, &options, error);
    bough_release(scene);
    return ok;
}
