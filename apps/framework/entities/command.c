// Changes to entities: at once, or deferred.
#include "../../../object/containers/vector_internal.h"
#include "world_internal.h"

#include <string.h>

bool bough_bytes_append(BoughByteVector *bytes, const void *data, size_t size) {
    if (!BOUGH_RESERVE(*bytes, bytes->count + size)) return false;
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return true;
}

static bool cross(BoughWorld *world, BoughEntity entity, const BoughType *type) {
    BoughEntityTable *to = bough_table_across(world, bough_slot(world, entity)->table, type);
    return bough_table_move(world, entity.index, to);
}

static bool add(BoughWorld *world, const BoughCommand *command) {
    bool is_new = !bough_entity_get(world, command->entity, command->type);
    if (is_new && !cross(world, command->entity, command->type)) return false;
    memcpy(bough_entity_get(world, command->entity, command->type), command->value,
           bough_component_size(command->type));
    if (is_new) bough_world_notify(world, command->entity, command->type, BOUGH_OBSERVE_ADD);
    return true;
}

static bool enable(BoughWorld *world, BoughEntity entity, bool enabled) {
    if (bough_entity_enabled(world, entity) == enabled) return true;
    BoughNode *node = bough_entity_node(world, entity);
    bool was_visible = node && bough_node_visible(node);
    if (node && !bough_node_set_visible(node, enabled)) return false;
    if (cross(world, entity, NULL)) return true;
    if (node) bough_node_set_visible(node, was_visible);
    return false;
}

// False if memory runs out.
static bool carry_out(BoughWorld *world, const BoughCommand *command) {
    BoughEntity entity = command->entity;
    if (!bough_slot(world, entity)) return true;
    switch (command->kind) {
    case BOUGH_COMMAND_DESPAWN: bough_entity_destroy(world, entity); return true;
    case BOUGH_COMMAND_ADD: return add(world, command);
    case BOUGH_COMMAND_REMOVE:
        if (!bough_entity_get(world, entity, command->type)) return true;
        bough_world_notify(world, entity, command->type, BOUGH_OBSERVE_REMOVE);
        return cross(world, entity, command->type);
    default: return enable(world, entity, command->kind == BOUGH_COMMAND_ENABLE);
    }
}

void bough_world_defer(BoughWorld *world) {
    world->deferring++;
}

bool bough_world_flush(BoughWorld *world, BoughError *error) {
    if (world->deferring == 0) return true;
    bool ok = true;
    if (world->deferring == 1) {
        for (size_t i = 0; i < world->queue.count; i++) { // observers may add to it
            BoughCommand command = world->queue.items[i].command;
            if (command.kind == BOUGH_COMMAND_ADD)
                command.value = world->values.items + world->queue.items[i].offset;
            ok &= carry_out(world, &command);
        }
        world->queue.count = world->values.count = 0;
        if (world->has_ended_observers) bough_world_drop_ended_observers(world);
    }
    world->deferring--;
    return ok || bough_fail_memory(error);
}

bool bough_command_check(const BoughWorld *world, const BoughCommand *command, BoughError *error) {
    bool typed = command->kind == BOUGH_COMMAND_ADD || command->kind == BOUGH_COMMAND_REMOVE;
    return bough_entity_check(world, command->entity, error) &&
           (!typed || bough_component_check(command->type, error));
}

bool bough_command_enqueue(BoughWorld *world, const BoughCommand *command) {
    BoughQueuedCommand queued = {*command, world->values.count};
    if (command->kind == BOUGH_COMMAND_ADD &&
        !bough_bytes_append(&world->values,
                            bough_component_or_default(command->type, command->value),
                            bough_component_size(command->type)))
        return false;
    return BOUGH_PUSH(world->queue, queued);
}

static bool submit(BoughWorld *world, BoughCommand command, BoughError *error) {
    if (!bough_command_check(world, &command, error)) return false;
    // A value is always copied first, since it may be in an array that the change moves.
    bool waits = world->deferring || command.kind == BOUGH_COMMAND_ADD;
    bough_world_defer(world);
    bool ok =
        (waits ? bough_command_enqueue : carry_out)(world, &command) || bough_fail_memory(error);
    return bough_world_flush(world, error) && ok;
}

bool bough_entity_despawn(BoughWorld *world, BoughEntity entity, BoughError *error) {
    return submit(world, (BoughCommand){.kind = BOUGH_COMMAND_DESPAWN, .entity = entity}, error);
}

bool bough_entity_add(BoughWorld *world, BoughEntity entity, const BoughType *type,
                      const void *value, BoughError *error) {
    return submit(world, (BoughCommand){BOUGH_COMMAND_ADD, entity, type, value}, error);
}

bool bough_entity_remove(BoughWorld *world, BoughEntity entity, const BoughType *type,
                         BoughError *error) {
    return submit(world, (BoughCommand){BOUGH_COMMAND_REMOVE, entity, type, NULL}, error);
}

bool bough_entity_enable(BoughWorld *world, BoughEntity entity, bool enabled, BoughError *error) {
    BoughCommandKind kind = enabled ? BOUGH_COMMAND_ENABLE : BOUGH_COMMAND_DISABLE;
    return submit(world, (BoughCommand){.kind = kind, .entity = entity}, error);
}
