// What one client has of the ledger, and the sending of the rest.
#pragma once

#include "ledger_internal.h"

enum {
    BOUGH_FEED_HISTORY = 1024 // packets that can still be acknowledged
};

typedef struct BoughSentPacket {
    uint32_t sequence, tick;
    BOUGH_VECTOR(uint16_t) slots;
} BoughSentPacket;

// Set the first three, and leave the rest zero.
typedef struct BoughFeed {
    BoughLink link;
    size_t peer;
    uint32_t player;
    uint32_t actions;  // the newest packet from the client
    bool has_news;     // a packet is due even if no slot has changed
    uint32_t sequence; // of the last packet sent
    uint64_t sent_us;
    BOUGH_VECTOR(uint32_t) known; // for each slot, the tick as of which the client has it
    size_t slots_at_joining, slots_arrived;
    size_t resume; // the slot at which the last send ran out of room
    BoughAllowance bytes;
    BoughSentPacket history[BOUGH_FEED_HISTORY];
} BoughFeed;

// False if memory runs out.
bool bough_feed_send(BoughFeed *feed, const BoughLedger *ledger, uint32_t tick, uint64_t now_us);
// The lowest bit is for `newest`, and the others for the packets before it.
void bough_feed_acknowledge(BoughFeed *feed, uint32_t newest, uint64_t bits);
void bough_feed_clear(BoughFeed *feed);
