// A client's side of the protocol. It knows no socket and reads no clock.
#pragma once

#include "actions_internal.h"
#include "mirror_internal.h"

typedef struct BoughClient {
    // To read.
    BoughNetworkState state;
    BoughNetworkOutcome outcome;
    BoughError reason;
    uint32_t player; // 0 until the host has answered

    const BoughSchema *schema;
    BoughLink link;
    BoughMirror mirror;
    uint64_t heard_us, sent_us;
    BoughAllowance packets;

    uint32_t newest;   // of the host's packets
    uint64_t received; // a bit for that, and for each before it
    bool owes_acknowledgement;
    uint32_t newest_tick;
    double host_tick;  // where the host would be by a packet that came now
    uint32_t interval; // the host's
    uint32_t whole_at; // the tick at which the whole world had come, or 0

    BoughActionTotals totals;
    uint32_t sequence, acknowledged, changed; // of its own packets
} BoughClient;

// The schema and the world must outlast it. It retains `models`. NULL if memory runs out.
BoughClient *bough_client_new(const BoughSchema *schema, BoughWorld *world, BoughNode *models,
                              BoughLink link, uint64_t now_us);
// Leaves the world as it is; see bough_mirror_withdraw.
void bough_client_free(BoughClient *client);
void bough_client_say_goodbye(BoughClient *client);

// For when the link has lost the host.
void bough_client_disconnect(BoughClient *client);
void bough_client_receive(BoughClient *client, const uint8_t *bytes, size_t size, uint64_t now_us);
// Sends the input's current step, if there is an input, and moves the world on. Call it after
// bough_world_remember_placements, while changes wait. Fails if an entity cannot be spawned.
bool bough_client_step(BoughClient *client, const BoughInput *input, BoughEntity stage,
                       uint64_t now_us, BoughError *error);
