// A client's states of one slot: those that have arrived, and that which is shown. They are shown a
// little late, so that there is mostly a later one to blend towards.
#pragma once

#include "ledger_internal.h"

enum {
    BOUGH_TRACK_SAMPLES = 6
};

typedef struct BoughSample {
    uint32_t tick, count;
    uint64_t parts;
    uint32_t words[];
} BoughSample;

// All zeros is an empty slot.
typedef struct BoughTrack {
    BoughSample *shown; // may be NULL
    BoughSample *waiting[BOUGH_TRACK_SAMPLES];
    size_t waiting_count;
} BoughTrack;

// Passes over a record that is older than the track. False after a fault, or if memory runs out.
bool bough_track_add(BoughTrack *track, const BoughSchema *schema, BoughPacketReader *reader,
                     const BoughRecord *record, uint32_t tick);
// Moves on by one step, to this tick.
void bough_track_play(BoughTrack *track, const BoughSchema *schema, double tick);
void bough_track_clear(BoughTrack *track);
// All zeros unless the sample is of an entity. It may be NULL.
BoughHead bough_sample_head(const BoughSample *sample);
