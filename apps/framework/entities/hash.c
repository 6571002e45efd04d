// A world's hash: 64-bit FNV-1a over fields, so that padding does not count.
#include "world_internal.h"

#include <string.h>

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
}

static void mix_number(uint64_t *hash, uint32_t number) {
    for (unsigned shift = 0; shift < 32; shift += 8)
        mix(hash, &(uint8_t){(uint8_t)(number >> shift)}, 1);
}

static void mix_component(uint64_t *hash, const BoughType *type, const char *value) {
    mix(hash, type->name, strlen(type->name) + 1);
    for (size_t i = 0; i < type->field_count; i++)
        mix(hash, value + bough_member_offset(&type->fields[i]),
            bough_member_size(&type->fields[i]));
}

static void mix_entity(uint64_t *hash, const BoughWorld *world, BoughEntity entity) {
    const BoughEntitySlot *slot = bough_slot(world, entity);
    const uint32_t identity[] = {entity.index, entity.generation, slot->parent,
                                 slot->table->disabled};
    for (size_t i = 0; i < BOUGH_COUNT_OF(identity); i++) mix_number(hash, identity[i]);
    const BoughType *type;
    for (size_t i = 0; (type = bough_entity_type_at(world, entity, i)); i++)
        mix_component(hash, type, bough_entity_get(world, entity, type));
    const BoughNode *node = bough_entity_node(world, entity);
    if (!node) return;
    BoughAffine local = bough_node_local(node);
    mix(hash, &local, sizeof local);
}

uint64_t bough_world_hash(const BoughWorld *world) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (BoughEntity entity = {0}; (entity = bough_entity_next(world, entity)).index;)
        mix_entity(&hash, world, entity);
    for (size_t i = 0; i < world->shared.count; i++) {
        const BoughShared *shared = &world->shared.items[i];
        if (shared->resource) mix_component(&hash, shared->type, shared->resource);
    }
    return hash;
}
