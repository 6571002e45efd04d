// A slot's record in a world packet:
//
//     2 * gap + whole, the parts if it is whole, a bit for each group of eight words that follows
//     for each such group: a byte with a bit for each of its words that follows, and those words
//
// A spawn or a change of components is whole, and a despawn is whole and has no parts.
#include "ledger_internal.h"

#include <string.h>

enum {
    GROUPS = BOUGH_MOST_WORDS / 8
};

void bough_record_write(const BoughSchema *schema, const BoughLedgerSlot *slot, size_t gap,
                        uint32_t since, BoughPacket *packet) {
    bool is_whole = slot->reshaped > since;
    BoughNetState defaults;
    bough_packet_put(packet, 2 * gap + is_whole);
    if (is_whole) {
        bough_packet_put(packet, slot->parts);
        bough_net_state_reset(schema, slot->parts, &defaults);
    }
    uint8_t masks[GROUPS] = {0};
    uint32_t groups = 0;
    for (size_t i = 0; i < slot->count; i++) {
        if (is_whole ? slot->words[i].value == defaults.words[i] : slot->words[i].changed <= since)
            continue;
        masks[i / 8] |= (uint8_t)(1 << i % 8);
        groups |= 1U << i / 8;
    }
    bough_packet_put(packet, groups);
    for (size_t i = 0; i < slot->count; i++) {
        if (i % 8 == 0 && masks[i / 8]) bough_packet_put_byte(packet, masks[i / 8]);
        if (masks[i / 8] >> i % 8 & 1) bough_packet_put_word(packet, slot->words[i].value);
    }
}

static bool may_have(const BoughSchema *schema, size_t slot, uint64_t parts) {
    if (slot < schema->resource_count)
        return parts == (uint64_t)1 << (schema->first_resource + slot);
    return !parts || (parts & 1 && parts >> (schema->first_resource - 1) <= 1);
}

bool bough_record_read(const BoughSchema *schema, BoughPacketReader *reader, size_t first,
                       BoughRecord *record) {
    uint64_t lead = bough_packet_get(reader, 2 * UINT16_MAX + 1);
    record->slot = first + (size_t)lead / 2;
    record->is_whole = lead & 1;
    record->parts = record->is_whole ? bough_packet_get(reader, UINT64_MAX) : 0;
    record->count = 0;
    if (record->slot >= schema->most_slots)
        return bough_packet_fault(reader, "has more entities than most_entities allows");
    if (record->is_whole && !may_have(schema, record->slot, record->parts))
        return bough_packet_fault(reader, "has a type that does not belong there");
    uint64_t groups = bough_packet_get(reader, UINT32_MAX);
    for (unsigned place = 0; groups; groups >>= 1, place += 8) {
        uint8_t mask = groups & 1 ? bough_packet_get_byte(reader) : 0;
        for (unsigned bit = 0; mask >> bit; bit++) {
            if (!(mask >> bit & 1)) continue;
            record->places[record->count] = (uint8_t)(place + bit);
            record->values[record->count++] = bough_packet_get_word(reader);
        }
    }
    return !reader->fault;
}

bool bough_record_apply(const BoughSchema *schema, BoughPacketReader *reader,
                        const BoughRecord *record, BoughNetState *state) {
    if (record->is_whole && !bough_net_state_reset(schema, record->parts, state))
        return bough_packet_fault(reader, "has an entity with too many fields");
    for (size_t i = 0; i < record->count; i++) {
        if (record->places[i] >= state->count)
            return bough_packet_fault(reader, "changes a field that is not there");
        state->words[record->places[i]] = record->values[i];
    }
    uint32_t *words = state->words;
    for (size_t i = 0; i < schema->part_count; i++) {
        if (!bough_has_part(state->parts, i)) continue;
        if (bough_part_mend(&schema->parts[i], words))
            return bough_packet_fault(reader, "has a value that its field does not allow");
        words += schema->parts[i].words;
    }
    uint32_t identity =
        state->parts & 1 ? state->words[offsetof(BoughHead, identity) / sizeof(uint32_t)] : 0;
    return !(state->parts & 1) || (identity >> 16 && (identity & 0xFFFF) == record->slot) ||
           bough_packet_fault(reader, "has an entity in another's place");
}
