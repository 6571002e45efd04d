// A player's actions on their way to the host. They go as running totals, so the newest packet
// makes up for any that were lost, and no press is missed or counted twice.
#pragma once

#include "schema_internal.h"

typedef struct BoughActionTotal {
    bool down;
    uint8_t presses, releases; // these and `motion` wrap round
    float value;
    uint32_t motion;  // in 256ths of a point
    uint32_t changed; // on a client, the first packet to have it as it is
} BoughActionTotal;

typedef struct BoughActionTotals {
    BoughActionTotal of[BOUGH_MOST_ACTIONS];
} BoughActionTotals;

// On a client: adds the input's current step. True if anything changed.
bool bough_actions_gather(const BoughSchema *schema, BoughActionTotals *totals,
                          const BoughInput *input, uint32_t next_packet);
bool bough_actions_are_held(const BoughSchema *schema, const BoughActionTotals *totals);
// Those that have changed since that packet.
void bough_actions_write(const BoughSchema *schema, const BoughActionTotals *totals, uint32_t since,
                         BoughPacket *packet);

// On a host: an input that has the schema's actions. NULL if memory runs out.
BoughInput *bough_actions_new_input(const BoughSchema *schema);
// Reads the rest of a packet over `totals`.
void bough_actions_read(const BoughSchema *schema, BoughPacketReader *reader,
                        BoughActionTotals *totals);
void bough_actions_play(const BoughSchema *schema, const BoughActionTotals *before,
                        const BoughActionTotals *now, BoughInput *input);
// Until they are next played. It counts as no release.
void bough_actions_let_go(BoughInput *input);
