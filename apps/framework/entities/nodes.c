// Entities' nodes, and blending them between steps.
#include "../../../object/containers/vector_internal.h"
#include "world_internal.h"

#include <string.h>

static BoughHeldNode *held_by(const BoughWorld *world, const BoughEntitySlot *slot) {
    return slot && slot->held ? &world->held.items[slot->held - 1] : NULL;
}

static BoughPlacement placement_of(const BoughNode *node) {
    return (BoughPlacement){bough_node_translation(node), bough_node_scale(node),
                            bough_node_rotation(node)};
}

static void place(BoughNode *node, BoughPlacement placement) {
    bough_node_set_translation(node, placement.translation);
    bough_node_set_scale(node, placement.scale);
    bough_node_set_rotation(node, placement.rotation);
}

BoughNode *bough_entity_node(const BoughWorld *world, BoughEntity entity) {
    const BoughHeldNode *held = held_by(world, bough_slot(world, entity));
    return held ? held->node : NULL;
}

// Each slot on the way up remembers the holder that was found, for as long as its version is the
// world's. So a long line of entities without nodes is climbed once.
BoughNode *bough_nearest_node(BoughWorld *world, uint32_t index) {
    BoughEntitySlot *slots = world->slots.items;
    uint32_t known = index;
    while (known && !slots[known].held && slots[known].holder_version != world->holder_version)
        known = slots[known].parent;
    uint32_t holder = known && !slots[known].held ? slots[known].holder : known;
    for (; index != known; index = slots[index].parent) {
        slots[index].holder = holder;
        slots[index].holder_version = world->holder_version;
    }
    return holder ? held_by(world, &slots[holder])->node : world->root;
}

void bough_forget_holders(BoughWorld *world, BoughEntitySlot *slot) {
    // Only a holder, or a slot that remembers one, can have been passed on the way up from below.
    bool relied_on = slot->held || slot->holder_version == world->holder_version;
    slot->holder_version = 0;
    if (!slot->last_child || !relied_on || ++world->holder_version) return;
    for (size_t i = 0; i < world->slots.count; i++) world->slots.items[i].holder_version = 0;
    world->holder_version = 1;
}

void bough_entity_drop_node(BoughWorld *world, BoughEntitySlot *slot) {
    BoughHeldNode *held = held_by(world, slot);
    if (!held) return;
    bough_forget_holders(world, slot);
    bough_entity_names_remove(held);
    if (held->blended) place(held->node, held->actual); // it may live on elsewhere
    bough_node_detach(held->node);
    bough_release(held->node);
    *held = world->held.items[--world->held.count];
    world->slots.items[held->index].held = slot->held;
    slot->held = 0;
}

bool bough_entity_set_node(BoughWorld *world, BoughEntity entity, BoughNode *node,
                           BoughError *error) {
    if (!bough_entity_check(world, entity, error)) return false;
    BoughEntitySlot *slot = bough_slot(world, entity);
    if (node == bough_entity_node(world, entity)) return true;
    if (!BOUGH_RESERVE(world->held, world->held.count + 1)) return bough_fail_memory(error);
    if (node && !bough_node_parent(node) &&
        !bough_node_attach(bough_nearest_node(world, slot->parent), node, error))
        return false;
    bough_retain(node);
    bough_entity_drop_node(world, slot);
    if (!node) return true;
    bough_forget_holders(world, slot);
    world->held.items[world->held.count++] = (BoughHeldNode){.node = node, .index = entity.index};
    slot->held = (uint32_t)world->held.count;
    bough_entity_names_add(world, held_by(world, slot));
    if (slot->table->disabled) bough_node_set_visible(node, false);
    return true;
}

void bough_world_remember_placements(BoughWorld *world) {
    bough_world_unblend(world);
    for (size_t i = 0; i < world->held.count; i++) {
        BoughHeldNode *held = &world->held.items[i];
        held->before = placement_of(held->node);
        held->has_before = true;
    }
}

void bough_entity_teleported(BoughWorld *world, BoughEntity entity) {
    BoughHeldNode *held = held_by(world, bough_slot(world, entity));
    if (held) held->has_before = false;
}

void bough_world_blend(BoughWorld *world, float blend) {
    bough_world_unblend(world);
    for (size_t i = 0; i < world->held.count; i++) {
        BoughHeldNode *held = &world->held.items[i];
        BoughPlacement from = held->before, to = placement_of(held->node);
        if (!held->has_before || memcmp(&from, &to, sizeof to) == 0) continue;
        held->actual = to;
        held->blended = world->blended = true;
        place(held->node,
              (BoughPlacement){bough_vec3_lerp(from.translation, to.translation, blend),
                               bough_vec3_lerp(from.scale, to.scale, blend),
                               bough_quat_slerp(bough_quat_normalize(from.rotation),
                                                bough_quat_normalize(to.rotation), blend)});
    }
}

void bough_world_unblend(BoughWorld *world) {
    for (size_t i = 0; world->blended && i < world->held.count; i++) {
        BoughHeldNode *held = &world->held.items[i];
        if (held->blended) place(held->node, held->actual);
        held->blended = false;
    }
    world->blended = false;
}
