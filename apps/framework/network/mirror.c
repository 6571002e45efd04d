// Everything is written in every step, so what a client changes by itself does not last.
#include "mirror_internal.h"

#include "../entities/world_internal.h"

#include <string.h>

void bough_mirror_clear(BoughMirror *mirror) {
    for (size_t i = 0; i < mirror->slots.count; i++)
        bough_track_clear(&mirror->slots.items[i].track);
    bough_free(mirror->slots.items);
    bough_free(mirror->value.items);
    bough_free(mirror->spares.items);
    bough_map_clear(&mirror->first_spare);
    bough_map_clear(&mirror->model_nodes);
    bough_map_clear(&mirror->local_entities);
}

// The type's own check, which a component in a file meets too. It sees no entities.
static bool is_valid(const BoughPart *part, const uint32_t *words) {
    if (!part->type->validate) return true;
    BoughObject *box = bough_object_new(part->type, NULL);
    if (!box) return false;
    for (size_t i = 0; i < part->field_count; words += bough_field_words(&part->fields[i++]))
        bough_field_from_words(&part->fields[i], words, (char *)box + BOUGH_COMPONENT_OFFSET);
    BoughError ignored;
    bool valid = part->type->validate(box, &ignored);
    bough_release(box);
    return valid;
}

// Members that are not fields stay as they are.
static void write_part(const BoughMirror *mirror, const BoughPart *part, const uint32_t *words,
                       char *value) {
    if (!is_valid(part, words)) return;
    for (size_t i = 0; i < part->field_count; words += bough_field_words(&part->fields[i++])) {
        const BoughField *field = &part->fields[i];
        if (field->kind == BOUGH_KIND_WEAK)
            *(BoughEntity *)(value + bough_member_offset(field)) =
                bough_mirror_entity(mirror, *words);
        bough_field_from_words(field, words, value);
    }
}

static bool show_component(BoughMirror *mirror, const BoughReflection *slot, const BoughPart *part,
                           const uint32_t *words, BoughError *error) {
    void *value = bough_entity_get(mirror->world, slot->entity, part->type);
    if (!words)
        return (!value && !slot->is_fresh) ||
               bough_entity_remove(mirror->world, slot->entity, part->type, error);
    if (value) {
        write_part(mirror, part, words, value);
        return true;
    }
    size_t size = bough_component_size(part->type);
    if (!BOUGH_RESERVE(mirror->value, size) || !mirror->value.items)
        return bough_fail_memory(error);
    memcpy(mirror->value.items, bough_component_or_default(part->type, NULL), size);
    write_part(mirror, part, words, mirror->value.items);
    return bough_entity_add(mirror->world, slot->entity, part->type, mirror->value.items, error);
}

static void show_parent(BoughMirror *mirror, const BoughReflection *slot, const BoughHead *head) {
    bool is_settled = !head->parent && !slot->head.parent && !slot->is_fresh &&
                      head->parent_name == slot->head.parent_name;
    if (is_settled) return;
    const BoughNode *home = bough_entity_node(mirror->world, slot->home);
    bool is_home = home && !head->parent && bough_net_name(bough_name(home)) == head->parent_name;
    BoughEntity parent = is_home ? slot->home : bough_mirror_parent(mirror, head, slot->home);
    // Two that swap places may arrive apart. The cycle is refused, and a later step tries again.
    if (!bough_entity_equal(parent, bough_entity_parent(mirror->world, slot->entity)))
        bough_entity_set_parent(mirror->world, slot->entity, parent, NULL);
}

static void show_placement(BoughMirror *mirror, const BoughReflection *slot, const BoughHead *head,
                           const BoughHeldNode *held) {
    BoughPlacement wanted = {head->translation, head->scale, head->rotation};
    if (slot->is_fresh || head->jumps != slot->head.jumps)
        bough_entity_teleported(mirror->world, slot->entity);
    if (held->blending.has_before && memcmp(&wanted, &held->blending.before, sizeof wanted) == 0)
        return;
    bough_node_set_translation(held->node, wanted.translation);
    bough_node_set_rotation(held->node, wanted.rotation);
    bough_node_set_scale(held->node, wanted.scale);
}

static bool show_head(BoughMirror *mirror, BoughReflection *slot, BoughError *error) {
    BoughWorld *world = mirror->world;
    BoughHead head = bough_sample_head(slot->track.shown);
    show_parent(mirror, slot, &head);
    const BoughHeldNode *held = bough_held_by(world, bough_slot(world, slot->entity));
    if (held) show_placement(mirror, slot, &head, held);
    slot->head = head;

    bool enabled = !(head.flags & BOUGH_HEAD_DISABLED), visible = !(head.flags & BOUGH_HEAD_HIDDEN);
    if ((slot->is_fresh || enabled != bough_entity_enabled(world, slot->entity)) &&
        !bough_entity_enable(world, slot->entity, enabled, error))
        return false;
    if (held && visible != bough_node_visible(held->node) &&
        !bough_node_set_visible(held->node, visible))
        return bough_fail_memory(error);
    const BoughReplicated *mark = bough_component(world, slot->entity, BoughReplicated);
    return (mark && mark->owner == head.owner) ||
           bough_entity_add(world, slot->entity, BOUGH_TYPE(BoughReplicated),
                            &(BoughReplicated){head.owner}, error);
}

static bool show_entity(BoughMirror *mirror, BoughReflection *slot, BoughError *error) {
    const BoughSchema *schema = mirror->schema;
    const BoughSample *shown = slot->track.shown;
    if (!show_head(mirror, slot, error)) return false;
    const uint32_t *words = shown->words + schema->parts[0].words;
    for (size_t i = 1; i < schema->first_resource; i++) {
        bool has = bough_has_part(shown->parts, i);
        if (!show_component(mirror, slot, &schema->parts[i], has ? words : NULL, error))
            return false;
        words += has ? schema->parts[i].words : 0;
    }
    slot->is_fresh = false;
    return true;
}

static bool show_resource(BoughMirror *mirror, size_t index, BoughError *error) {
    const BoughSample *shown = mirror->slots.items[index].track.shown;
    const BoughPart *part = &mirror->schema->parts[mirror->schema->first_resource + index];
    if (!shown || !shown->parts) return true;
    void *value = bough_world_resource(mirror->world, part->type);
    if (value) write_part(mirror, part, shown->words, value);
    return value || bough_fail_memory(error);
}

bool bough_mirror_show(BoughMirror *mirror, BoughEntity stage, BoughError *error) {
    mirror->stage = stage;
    bool ok = bough_mirror_cast(mirror, error);
    for (size_t i = 0; ok && i < mirror->slots.count; i++) {
        if (i < mirror->schema->resource_count)
            ok = show_resource(mirror, i, error);
        else if (mirror->slots.items[i].entity.index)
            ok = show_entity(mirror, &mirror->slots.items[i], error);
    }
    return ok;
}
