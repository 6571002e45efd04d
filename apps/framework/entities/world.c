// Entities' lives and their tree.
#include "world_internal.h"

#include "../../../object/assert_internal.h"
#include "../../../object/containers/vector_internal.h"

BoughWorld *bough_world_new(void) {
    BoughWorld *world = bough_allocate(1, sizeof *world);
    if (!world) return NULL;
    world->root = bough_new(BoughNode);
    world->holder_version = 1;
    if (world->root && BOUGH_PUSH(world->slots, (BoughEntitySlot){0}) && bough_table_start(world))
        return world;
    bough_world_free(world);
    return NULL;
}

void bough_world_free(BoughWorld *world) {
    if (!world) return;
    BOUGH_ASSERT(!world->stepping && !world->notifying,
                 "a system or an observer does not free its world");
    bough_entity_names_free(world);
    bough_world_forget_rig(world);
    for (size_t i = 0; i < world->held.count; i++) {
        bough_kept_mover_free(world->held.items[i].kept);
        bough_kept_route_free(world->held.items[i].route);
        bough_release(world->held.items[i].node);
    }
    for (size_t i = 0; i < world->tables.count; i++) bough_table_free(world->tables.items[i]);
    for (size_t i = 0; i < world->delayed.count; i++) bough_free(world->delayed.items[i]);
    for (size_t i = 0; i < world->queries.count; i++) {
        bough_free(world->queries.items[i]->tables.items);
        bough_free(world->queries.items[i]);
    }
    for (size_t i = 0; i < world->shared.count; i++) {
        bough_free(world->shared.items[i].resource);
        bough_free(world->shared.items[i].sent.items);
        bough_free(world->shared.items[i].delivered.items);
    }
    void *const arrays[] = {world->slots.items,   world->tables.items,  world->queries.items,
                            world->held.items,    world->queue.items,   world->values.items,
                            world->delayed.items, world->systems.items, world->observers.items,
                            world->shared.items,  world->rig.items,     world->visits.items};
    for (size_t i = 0; i < BOUGH_COUNT_OF(arrays); i++) bough_free(arrays[i]);
    bough_release(world->root);
    bough_free(world);
}

BoughNode *bough_world_root(const BoughWorld *world) {
    return world->root;
}

size_t bough_world_count(const BoughWorld *world) {
    return world->living;
}

bool bough_entity_alive(const BoughWorld *world, BoughEntity entity) {
    return bough_slot(world, entity) != NULL;
}

bool bough_entity_check(const BoughWorld *world, BoughEntity entity, BoughError *error) {
    if (bough_slot(world, entity)) return true;
    if (!entity.index) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "no entity was given");
    return bough_fail(error, BOUGH_ERROR_ARGUMENT, "entity %u of generation %u is stale",
                      entity.index, entity.generation);
}

static bool check_not_dying(const BoughWorld *world, BoughEntity entity, BoughError *error) {
    if (!bough_entity_check(world, entity, error)) return false;
    return !bough_slot(world, entity)->dying ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT, "entity %u is being despawned", entity.index);
}

BoughEntity bough_entity_next(const BoughWorld *world, BoughEntity entity) {
    for (size_t i = (size_t)entity.index + 1; i < world->slots.count; i++)
        if (world->slots.items[i].table) return bough_entity_at(world, (uint32_t)i);
    return (BoughEntity){0};
}

static void join_parent(BoughWorld *world, uint32_t index, uint32_t parent) {
    if (!parent) return;
    BoughEntitySlot *slots = world->slots.items;
    slots[index].parent = parent;
    slots[index].previous = slots[parent].last_child;
    if (slots[index].previous) slots[slots[index].previous].next = index;
    slots[parent].last_child = index;
}

static void leave_parent(BoughWorld *world, uint32_t index) {
    BoughEntitySlot *slots = world->slots.items, *slot = &slots[index];
    if (slot->previous) slots[slot->previous].next = slot->next;
    if (slot->next)
        slots[slot->next].previous = slot->previous;
    else if (slot->parent)
        slots[slot->parent].last_child = slot->previous;
    slot->parent = slot->previous = slot->next = 0;
}

static bool have_free_slot(BoughWorld *world) {
    if (world->first_free) return true;
    if (world->slots.count == UINT32_MAX ||
        !BOUGH_PUSH(world->slots, (BoughEntitySlot){.generation = 1}))
        return false;
    world->first_free = (uint32_t)world->slots.count - 1;
    return true;
}

BoughEntity bough_entity_spawn(BoughWorld *world, BoughEntity parent, BoughError *error) {
    if (parent.index && !check_not_dying(world, parent, error)) return (BoughEntity){0};
    if (!have_free_slot(world) ||
        !bough_table_move(world, world->first_free, world->tables.items[0])) {
        bough_fail_memory(error);
        return (BoughEntity){0};
    }
    uint32_t index = world->first_free;
    world->first_free = world->slots.items[index].next;
    world->slots.items[index].next = 0;
    world->living++;
    join_parent(world, index, parent.index);
    return bough_entity_at(world, index);
}

static void destroy_leaf(BoughWorld *world, uint32_t index) {
    const BoughEntityTable *table = world->slots.items[index].table;
    for (size_t i = 0; i < table->column_count; i++)
        bough_world_notify(world, bough_entity_at(world, index), table->columns[i].type,
                           BOUGH_OBSERVE_REMOVE);
    BoughEntitySlot *slot = &world->slots.items[index];
    bough_entity_drop_node(world, slot);
    bough_entity_cancel_delayed(world, slot);
    bough_table_leave(world, slot);
    leave_parent(world, index);
    world->living--;
    *slot = (BoughEntitySlot){.generation = slot->generation + 1};
    if (slot->generation == UINT32_MAX) return; // retired, so that no old id comes back to life
    slot->next = world->first_free;
    world->first_free = index;
}

void bough_entity_destroy(BoughWorld *world, BoughEntity entity) {
    for (uint32_t index = entity.index; index;) {
        BoughEntitySlot *slot = &world->slots.items[index];
        slot->dying = true;
        if (slot->last_child) {
            index = slot->last_child;
            continue;
        }
        uint32_t above = index == entity.index ? 0 : slot->parent;
        destroy_leaf(world, index);
        index = above;
    }
}

BoughEntity bough_entity_parent(const BoughWorld *world, BoughEntity entity) {
    const BoughEntitySlot *slot = bough_slot(world, entity);
    return bough_entity_at(world, slot ? slot->parent : 0);
}

// The next slot under `top`, parents before children; 0 after the last.
static uint32_t next_under(const BoughEntitySlot *slots, uint32_t index, uint32_t top) {
    if (slots[index].last_child) return slots[index].last_child;
    while (index != top && !slots[index].previous) index = slots[index].parent;
    return index == top ? 0 : slots[index].previous;
}

// A path up to `top` has fewer steps than there are slots under it, so the climb may end when a
// count of those does. It then costs the lesser of the two.
static bool is_within(const BoughEntitySlot *slots, uint32_t index, uint32_t top) {
    for (uint32_t counted = top; index && counted; counted = next_under(slots, counted, top)) {
        if (index == top) return true;
        index = slots[index].parent;
    }
    return false;
}

static bool may_link(const BoughWorld *world, BoughEntity entity, BoughEntity parent,
                     BoughError *error) {
    if (!check_not_dying(world, entity, error)) return false;
    if (parent.index && !check_not_dying(world, parent, error)) return false;
    return !is_within(world->slots.items, parent.index, entity.index) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "an entity cannot be its own ancestor");
}

bool bough_entity_link(BoughWorld *world, BoughEntity entity, BoughEntity parent,
                       BoughError *error) {
    if (!may_link(world, entity, parent, error)) return false;
    bough_forget_holders(world, bough_slot(world, entity));
    leave_parent(world, entity.index);
    join_parent(world, entity.index, parent.index);
    return true;
}

bool bough_entity_set_parent(BoughWorld *world, BoughEntity entity, BoughEntity parent,
                             BoughError *error) {
    BoughNode *node = bough_entity_node(world, entity);
    if (!may_link(world, entity, parent, error)) return false;
    if (node && !bough_node_reparent(node, bough_nearest_node(world, parent.index),
                                     BOUGH_KEEP_LOCAL, error))
        return false;
    bough_entity_teleported(world, entity);
    return bough_entity_link(world, entity, parent, error);
}

bool bough_entity_enabled(const BoughWorld *world, BoughEntity entity) {
    const BoughEntitySlot *slot = bough_slot(world, entity);
    return slot && !slot->table->disabled;
}

void *bough_entity_get(const BoughWorld *world, BoughEntity entity, const BoughType *type) {
    const BoughEntitySlot *slot = bough_slot(world, entity);
    const BoughColumn *column = slot ? bough_table_column(slot->table, type) : NULL;
    return column ? column->data + slot->row * column->size : NULL;
}

const BoughType *bough_entity_type_at(const BoughWorld *world, BoughEntity entity, size_t index) {
    const BoughEntitySlot *slot = bough_slot(world, entity);
    return slot && index < slot->table->column_count ? slot->table->columns[index].type : NULL;
}
