// Entities' nodes.
#include "../../../object/containers/vector_internal.h"
#include "world_internal.h"

BoughNode *bough_entity_node(const BoughWorld *world, BoughEntity entity) {
    const BoughHeldNode *held = bough_held_by(world, bough_slot(world, entity));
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
    return holder ? bough_held_by(world, &slots[holder])->node : world->root;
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
    BoughHeldNode *held = bough_held_by(world, slot);
    if (!held) return;
    bough_forget_holders(world, slot);
    bough_entity_names_remove(held);
    bough_blending_undo(&held->blending, held->node); // it may live on elsewhere
    bough_kept_mover_free(held->kept);
    bough_kept_route_free(held->route);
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
    bough_entity_names_add(world, bough_held_by(world, slot));
    if (slot->table->disabled) bough_node_set_visible(node, false);
    return true;
}

BoughVec3 bough_entity_position(const BoughWorld *world, BoughEntity entity) {
    const BoughNode *node = bough_entity_node(world, entity);
    BoughAffine placed = node ? bough_node_compute_world(node) : bough_affine_identity();
    return bough_affine_column(&placed, 3);
}

static bool find_way_to_parent(const BoughNode *node, BoughAffine *to_parent) {
    const BoughNode *parent = bough_node_parent(node);
    *to_parent = parent ? bough_node_compute_world(parent) : bough_affine_identity();
    return bough_affine_invert(to_parent, to_parent);
}

void bough_place_in_world(BoughNode *node, BoughVec3 position) {
    BoughAffine to_parent;
    if (find_way_to_parent(node, &to_parent))
        bough_node_set_translation(node, bough_affine_point(&to_parent, position));
}

BoughVec3 bough_direction_for(const BoughNode *node, BoughVec3 direction) {
    BoughAffine to_parent;
    return find_way_to_parent(node, &to_parent) ? bough_affine_direction(&to_parent, direction)
                                                : direction;
}
