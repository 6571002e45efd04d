#include "ledger_internal.h"

#include "../../../object/log.h"
#include "../entities/world_internal.h"

#include <string.h>

void bough_ledger_clear(BoughLedger *ledger) {
    for (size_t i = 0; i < ledger->slots.count; i++) bough_free(ledger->slots.items[i].words);
    bough_free(ledger->slots.items);
    bough_free(ledger->slot_of.items);
}

// 0 unless it is replicated.
static uint32_t identity_of(const BoughLedger *ledger, BoughEntity entity) {
    if (!entity.index || entity.index >= ledger->slot_of.count || !ledger->slots.count) return 0;
    const BoughLedgerSlot *slot = &ledger->slots.items[ledger->slot_of.items[entity.index]];
    return bough_entity_equal(slot->entity, entity) ? slot->identity : 0;
}

// No slot below `*vacant` is free.
static bool enter(BoughLedger *ledger, BoughEntity entity, size_t *vacant, uint32_t tick,
                  BoughError *error) {
    const BoughSchema *schema = ledger->schema;
    while (*vacant < ledger->slots.count && ledger->slots.items[*vacant].entity.index) ++*vacant;
    if (*vacant == schema->most_slots)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "over %zu entities are replicated; raise most_entities",
                          schema->most_slots - schema->resource_count);
    if (*vacant == ledger->slots.count && !BOUGH_PUSH(ledger->slots, (BoughLedgerSlot){0}))
        return bough_fail_memory(error);
    while (ledger->slot_of.count <= entity.index)
        if (!BOUGH_PUSH(ledger->slot_of, 0)) return bough_fail_memory(error);
    BoughLedgerSlot *slot = &ledger->slots.items[*vacant];
    slot->entity = entity;
    slot->identity = ((slot->identity >> 16) % 0xFFFF + 1) << 16 | (uint32_t)*vacant;
    slot->reshaped = tick;
    ledger->slot_of.items[entity.index] = (uint32_t)*vacant;
    return true;
}

static bool assign_slots(BoughLedger *ledger, uint32_t tick, BoughError *error) {
    static const BoughQuery replicated = {.all = {&BoughReplicated_type}, .include_disabled = true};
    size_t vacant = ledger->schema->resource_count;
    while (ledger->slots.count < vacant)
        if (!BOUGH_PUSH(ledger->slots, (BoughLedgerSlot){0})) return bough_fail_memory(error);
    for (size_t i = vacant; i < ledger->slots.count; i++)
        if (!bough_component(ledger->world, ledger->slots.items[i].entity, BoughReplicated))
            ledger->slots.items[i].entity = (BoughEntity){0};
    for (BoughRun run = bough_query(ledger->world, &replicated); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++)
            if (!identity_of(ledger, run.entities[i]) &&
                !enter(ledger, run.entities[i], &vacant, tick, error))
                return false;
    return true;
}

// A client would refuse a number that its field does not allow.
static void mend(BoughLedger *ledger, size_t index, uint32_t *words) {
    const BoughPart *part = &ledger->schema->parts[index];
    const BoughField *field = bough_part_mend(part, words);
    if (!field || bough_has_part(ledger->warned, index)) return;
    ledger->warned |= (uint64_t)1 << index;
    bough_log(BOUGH_LOG_WARNING, "'%s' of a %s is out of range, so it is sent within its limits",
              field->name, part->type ? bough_type_name(part->type) : "node");
}

static void read_part(BoughLedger *ledger, size_t index, const char *value, BoughNetState *state) {
    const BoughPart *part = &ledger->schema->parts[index];
    uint32_t *first = state->words + state->count, *words = first;
    for (size_t i = 0; i < part->field_count; words += bough_field_words(&part->fields[i++])) {
        const BoughField *field = &part->fields[i];
        if (field->kind == BOUGH_KIND_WEAK)
            *words =
                identity_of(ledger, *(const BoughEntity *)(value + bough_member_offset(field)));
        bough_field_to_words(field, value, words);
    }
    mend(ledger, index, first);
    state->parts |= (uint64_t)1 << index;
    state->count += part->words;
}

static void read_head(BoughLedger *ledger, const BoughLedgerSlot *slot, BoughNetState *state) {
    BoughWorld *world = ledger->world;
    BoughHead head;
    memcpy(&head, ledger->schema->parts[0].defaults, sizeof head);
    head.identity = slot->identity;
    head.owner = bough_component(world, slot->entity, BoughReplicated)->owner;
    BoughEntity parent = bough_entity_parent(world, slot->entity);
    head.parent = identity_of(ledger, parent);
    const BoughNode *holder = head.parent ? NULL : bough_entity_node(world, parent);
    head.parent_name = holder ? bough_net_name(bough_name(holder)) : 0;
    head.flags = bough_entity_enabled(world, slot->entity) ? 0 : BOUGH_HEAD_DISABLED;
    const BoughHeldNode *held = bough_held_by(world, bough_slot(world, slot->entity));
    if (held) {
        // That of before is without what controllers add, since a client's run too.
        BoughPlacement placed =
            held->blending.has_before ? held->blending.before : bough_placement_of(held->node);
        head.translation = placed.translation;
        head.rotation = placed.rotation;
        head.scale = placed.scale;
        head.jumps = held->jumps;
        head.name = bough_net_name(bough_name(held->node));
        head.flags |= bough_node_visible(held->node) ? 0 : BOUGH_HEAD_HIDDEN;
    } else {
        head.flags |= BOUGH_HEAD_NO_NODE;
    }
    memcpy(state->words, &head, sizeof head);
    mend(ledger, 0, state->words);
    state->parts = 1;
    state->count = sizeof head / sizeof(uint32_t);
}

static bool read_slot(BoughLedger *ledger, size_t index, BoughNetState *state, BoughError *error) {
    const BoughSchema *schema = ledger->schema;
    const BoughLedgerSlot *slot = &ledger->slots.items[index];
    state->parts = state->count = 0;
    if (index < schema->resource_count) {
        size_t part = schema->first_resource + index;
        const void *value = bough_world_resource(ledger->world, schema->parts[part].type);
        if (value) read_part(ledger, part, value, state);
        return value || bough_fail_memory(error);
    }
    if (!slot->entity.index) return true;
    read_head(ledger, slot, state);
    for (size_t part = 1; part < schema->first_resource; part++) {
        const void *value = bough_entity_get(ledger->world, slot->entity, schema->parts[part].type);
        if (value && state->count + schema->parts[part].words > BOUGH_MOST_WORDS)
            return bough_fail(error, BOUGH_ERROR_LIMIT,
                              "with its %s, entity %u has over %zu replicated numbers",
                              bough_type_name(schema->parts[part].type), slot->entity.index,
                              BOUGH_MOST_WORDS - schema->parts[0].words);
        if (value) read_part(ledger, part, value, state);
    }
    return true;
}

static bool store(BoughLedgerSlot *slot, const BoughNetState *state, uint32_t tick) {
    if (slot->parts != state->parts || slot->reshaped == tick) {
        BoughDatedWord *words = bough_allocate(state->count, sizeof *words);
        if (!words) return false;
        bough_free(slot->words);
        slot->words = words;
        slot->parts = state->parts;
        slot->count = state->count;
        slot->changed = slot->reshaped = tick;
    }
    for (size_t i = 0; i < state->count; i++) {
        if (slot->words[i].value == state->words[i]) continue;
        slot->words[i] = (BoughDatedWord){state->words[i], tick};
        slot->changed = tick;
    }
    return true;
}

bool bough_ledger_update(BoughLedger *ledger, uint32_t tick, BoughError *error) {
    if (!assign_slots(ledger, tick, error)) return false;
    BoughNetState state;
    for (size_t i = 0; i < ledger->slots.count; i++) {
        if (!read_slot(ledger, i, &state, error)) return false;
        if (!store(&ledger->slots.items[i], &state, tick)) return bough_fail_memory(error);
    }
    return true;
}
