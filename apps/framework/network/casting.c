// Which of a client's entities stands for each of the host's: one of its own level that has the
// same name, or else a copy of the model of that name.
#include "mirror_internal.h"

#include "../../../object/log.h"
#include "../entities/spawn.h"
#include "../entities/world_internal.h"

static const BoughQuery replicated = {.all = {&BoughReplicated_type}, .include_disabled = true};

static const void *key_of(uint32_t name) {
    return bough_chain_key((uintptr_t)name << 1);
}

static uint32_t name_of(const BoughWorld *world, BoughEntity entity) {
    const BoughNode *node = bough_entity_node(world, entity);
    return node ? bough_net_name(bough_name(node)) : 0;
}

// If memory runs out some names are missed.
static void index_names(BoughMirror *mirror) {
    if (mirror->is_indexed) return;
    mirror->is_indexed = true;
    for (size_t i = mirror->models ? bough_node_child_count(mirror->models) : 0; i-- > 0;) {
        BoughNode *model = bough_node_child(mirror->models, i);
        BoughMapEntry *entry =
            bough_map_entry(&mirror->model_nodes, key_of(bough_net_name(bough_name(model))));
        if (entry) entry->pointer = model;
    }
    for (BoughEntity entity = {0}; (entity = bough_entity_next(mirror->world, entity)).index;) {
        if (bough_slot(mirror->world, entity)->remote) continue;
        BoughMapEntry *entry =
            bough_map_entry(&mirror->local_entities, key_of(name_of(mirror->world, entity)));
        if (entry && !entry->number) entry->number = entity.index;
    }
}

BoughEntity bough_mirror_entity(const BoughMirror *mirror, uint32_t identity) {
    size_t index = identity & 0xFFFF;
    const BoughReflection *slot = index < mirror->slots.count ? &mirror->slots.items[index] : NULL;
    return slot && identity && slot->head.identity == identity ? slot->entity : (BoughEntity){0};
}

BoughEntity bough_mirror_parent(BoughMirror *mirror, const BoughHead *head, BoughEntity otherwise) {
    BoughEntity parent = bough_mirror_entity(mirror, head->parent);
    if (parent.index) return parent;
    if (!head->parent_name) return otherwise;
    index_names(mirror);
    const BoughMapEntry *entry = bough_map_find(&mirror->local_entities, key_of(head->parent_name));
    return entry ? bough_entity_at(mirror->world, (uint32_t)entry->number) : otherwise;
}

static void dismiss(BoughMirror *mirror, BoughReflection *slot) {
    BoughWorld *world = mirror->world;
    BoughEntity entity = slot->entity;
    slot->entity = (BoughEntity){0};
    slot->head = (BoughHead){0};
    if (!bough_entity_alive(world, entity)) return;
    if (!slot->is_borrowed) {
        bough_entity_despawn(world, entity, NULL);
        return;
    }
    bough_slot(world, entity)->remote = false;
    if (!bough_entity_equal(bough_entity_parent(world, entity), slot->home))
        bough_entity_set_parent(world, entity, slot->home, NULL);
}

void bough_mirror_withdraw(BoughMirror *mirror) {
    for (size_t i = 0; i < mirror->slots.count; i++) {
        BoughReflection *slot = &mirror->slots.items[i];
        if (slot->is_borrowed && bough_entity_alive(mirror->world, slot->entity))
            bough_entity_enable(mirror->world, slot->entity, true, NULL);
        dismiss(mirror, slot);
    }
    for (size_t i = 0; i < mirror->spares.count; i++)
        if (bough_entity_alive(mirror->world, mirror->spares.items[i].entity))
            bough_entity_enable(mirror->world, mirror->spares.items[i].entity, true, NULL);
}

// They are kept out of sight until the host has a use for them.
static bool gather_spares(BoughMirror *mirror, BoughError *error) {
    BoughWorld *world = mirror->world;
    mirror->spares.count = 0;
    for (BoughRun run = bough_query(world, &replicated); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) {
            BoughEntity entity = run.entities[i];
            if (bough_slot(world, entity)->remote) continue;
            if (!BOUGH_PUSH(mirror->spares, (BoughSpare){entity, name_of(world, entity), 0}))
                return bough_fail_memory(error);
            if (bough_entity_enabled(world, entity) &&
                !bough_entity_enable(world, entity, false, error))
                return false;
        }
    for (size_t i = mirror->spares.count; i-- > 0;) {
        BoughSpare *spare = &mirror->spares.items[i];
        BoughMapEntry *first = bough_map_entry(&mirror->first_spare, key_of(spare->name));
        if (!first) return bough_fail_memory(error);
        spare->next = first->number;
        first->number = i + 1;
    }
    return true;
}

static BoughEntity take_spare(BoughMirror *mirror, uint32_t name) {
    BoughMapEntry *first = bough_map_find(&mirror->first_spare, key_of(name));
    if (!first || !first->number) return (BoughEntity){0};
    const BoughSpare *spare = &mirror->spares.items[first->number - 1];
    first->number = spare->next;
    return spare->entity;
}

static BoughEntity spawn_bare(BoughMirror *mirror, bool has_node, BoughError *error) {
    BoughEntity entity = bough_entity_spawn(mirror->world, mirror->stage, error);
    if (!entity.index || !has_node) return entity;
    BoughNode *node = bough_object_new(BOUGH_TYPE(BoughNode), error);
    bool ok = node && bough_entity_set_node(mirror->world, entity, node, error);
    bough_release(node);
    if (!ok) bough_entity_despawn(mirror->world, entity, NULL);
    return ok ? entity : (BoughEntity){0};
}

// The spare that it needs may be about to come free, or be part of a model that is yet to come.
static bool should_wait(BoughMirror *mirror, BoughReflection *slot) {
    if (slot->waited++ < mirror->schema->steps_per_second / 2) return true;
    if (!mirror->has_warned)
        bough_log(BOUGH_LOG_WARNING, "an entity of the host's is not shown: neither a Replicated "
                                     "entity of the level nor a model has its node's name");
    mirror->has_warned = true;
    return false;
}

static bool engage(BoughMirror *mirror, BoughReflection *slot, const BoughHead *head,
                   BoughError *error) {
    BoughEntity entity = head->name ? take_spare(mirror, head->name) : (BoughEntity){0};
    slot->is_borrowed = entity.index;
    if (!slot->is_borrowed) {
        if (head->name) index_names(mirror);
        const BoughMapEntry *model =
            head->name ? bough_map_find(&mirror->model_nodes, key_of(head->name)) : NULL;
        if (!model && head->name && should_wait(mirror, slot)) return mirror->is_waiting = true;
        entity = model
                     ? bough_world_spawn_scene(mirror->world, mirror->stage, model->pointer, error)
                     : spawn_bare(mirror, !(head->flags & BOUGH_HEAD_NO_NODE), error);
        if (!entity.index) return false;
    }
    bough_slot(mirror->world, entity)->remote = true;
    *slot = (BoughReflection){.track = slot->track,
                              .entity = entity,
                              .is_borrowed = slot->is_borrowed,
                              .is_fresh = true,
                              .home = bough_entity_parent(mirror->world, entity),
                              .head = *head};
    return true;
}

static bool still_fits(const BoughMirror *mirror, const BoughReflection *slot) {
    BoughHead head = bough_sample_head(slot->track.shown);
    return head.identity == slot->head.identity && head.name == slot->head.name &&
           !((head.flags ^ slot->head.flags) & BOUGH_HEAD_NO_NODE) &&
           bough_entity_alive(mirror->world, slot->entity);
}

bool bough_mirror_cast(BoughMirror *mirror, BoughError *error) {
    bough_map_clear(&mirror->first_spare);
    bough_map_clear(&mirror->model_nodes);
    bough_map_clear(&mirror->local_entities);
    mirror->is_indexed = mirror->is_waiting = false;
    BoughReflection *slots = mirror->slots.items;
    for (size_t i = 0; i < mirror->slots.count; i++)
        if (slots[i].entity.index && !still_fits(mirror, &slots[i])) dismiss(mirror, &slots[i]);
    if (!gather_spares(mirror, error)) return false;
    for (size_t i = 0; i < mirror->slots.count; i++) {
        if (slots[i].entity.index) continue;
        BoughHead head = bough_sample_head(slots[i].track.shown);
        if (head.identity && !engage(mirror, &slots[i], &head, error)) return false;
    }
    return true;
}
