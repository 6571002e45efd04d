// The host's copy of what is replicated, with the tick at which each word last changed. So what any
// client lacks follows from one number a slot: the last tick that it has acknowledged.
#pragma once

#include "../../../object/containers/vector_internal.h"
#include "schema_internal.h"

typedef struct BoughDatedWord {
    uint32_t value, changed;
} BoughDatedWord;

typedef struct BoughLedgerSlot {
    BoughEntity entity; // none if it is free, or a resource's
    uint32_t identity;  // kept while it is free
    uint32_t changed;   // the tick of any change
    uint32_t reshaped;  // that of the last change of parts or identity
    uint64_t parts;
    size_t count;
    BoughDatedWord *words;
} BoughLedgerSlot;

// Set the first two, and leave the rest zero.
typedef struct BoughLedger {
    const BoughSchema *schema;
    BoughWorld *world;
    BOUGH_VECTOR(BoughLedgerSlot) slots;
    BOUGH_VECTOR(uint32_t) slot_of; // by an entity's index; checked against the slot's entity
    uint64_t warned;                // a bit for each part
} BoughLedger;

// Reads the world as bough_world_remember_placements last saw its nodes. Fails past a limit.
bool bough_ledger_update(BoughLedger *ledger, uint32_t tick, BoughError *error);
void bough_ledger_clear(BoughLedger *ledger);

// record.c

// Writes what has changed in a slot since a tick. `gap` is how many slots it comes after the first
// that could have followed the record before.
void bough_record_write(const BoughSchema *schema, const BoughLedgerSlot *slot, size_t gap,
                        uint32_t since, BoughPacket *packet);

typedef struct BoughRecord {
    size_t slot;
    bool is_whole; // it changes the defaults of `parts`, and not the state before
    uint64_t parts;
    size_t count;
    uint8_t places[BOUGH_MOST_WORDS]; // in rising order
    uint32_t values[BOUGH_MOST_WORDS];
} BoughRecord;

// Both are false after a fault. `first` is the slot after that of the record before.
bool bough_record_read(const BoughSchema *schema, BoughPacketReader *reader, size_t first,
                       BoughRecord *record);
bool bough_record_apply(const BoughSchema *schema, BoughPacketReader *reader,
                        const BoughRecord *record, BoughNetState *state);
