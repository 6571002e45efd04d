// Packets, and the numbers in them. Any packet may be lost, repeated or late.
//
// A `word` is four bytes, lowest first. Any other number has seven bits to a byte, lowest first.
//
//     hello    version, game word, actions word, steps a second, count, (name word, fields word)...
//     end      outcome, 1 + the place in the hello of a type that the host lacks, text to the end
//     actions  sequence, newest world packet, bits for those missing of the last 64; actions.c
//     world    sequence, tick, interval, player, newest actions packet, whole; see record.c
#pragma once

#include "../../../object/api.h"

enum {
    BOUGH_NET_VERSION = 1,
    BOUGH_PACKET_BYTES = 1200,    // with all headers, within what the internet carries in one piece
    BOUGH_KEEP_ALIVE_US = 500000, // the longest that either side is silent
    BOUGH_HOLDING_US = 100000,    // the same for a client that holds something down
    BOUGH_LET_GO_US = 800000      // of silence, after which a host takes it to hold nothing
};

typedef enum BoughPacketKind {
    BOUGH_PACKET_HELLO,
    BOUGH_PACKET_END,
    BOUGH_PACKET_ACTIONS,
    BOUGH_PACKET_WORLD,
} BoughPacketKind;

typedef struct BoughPacket {
    size_t size;
    bool overflowed; // what did not fit was left out
    uint8_t bytes[BOUGH_PACKET_BYTES];
} BoughPacket;

// After a fault every read gives 0.
typedef struct BoughPacketReader {
    const uint8_t *bytes;
    size_t size, at;
    const char *fault; // the first, such as "is cut short"
} BoughPacketReader;

// Where the protocol's packets go. `peer` is 0 for a client's host.
typedef struct BoughLink {
    void (*send)(void *context, size_t peer, const BoughPacket *packet);
    void (*close)(void *context, size_t peer);
    void *context;
} BoughLink;

// A bucket that fills at a steady rate.
typedef struct BoughAllowance {
    double left;
    uint64_t filled_us;
} BoughAllowance;

void bough_packet_put_byte(BoughPacket *packet, uint8_t byte);
void bough_packet_put_word(BoughPacket *packet, uint32_t word);
void bough_packet_put(BoughPacket *packet, uint64_t number);

// Returns false.
bool bough_packet_fault(BoughPacketReader *reader, const char *fault);
bool bough_packet_has_more(const BoughPacketReader *reader);
uint8_t bough_packet_get_byte(BoughPacketReader *reader);
uint32_t bough_packet_get_word(BoughPacketReader *reader);
// One above `most` is a fault.
uint64_t bough_packet_get(BoughPacketReader *reader, uint64_t most);
// Reads the kind. A packet that is too long is a fault.
BoughPacketKind bough_packet_open(BoughPacketReader *reader);

void bough_allowance_fill(BoughAllowance *allowance, uint64_t now_us, double rate, double most);
// Takes one, from a bucket that holds two seconds' worth.
bool bough_allowance_take(BoughAllowance *allowance, uint64_t now_us, double rate);
