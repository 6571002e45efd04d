// Packets to and from peers, over ENet. None is sent again or put in order.
#pragma once

#include "../../../object/error.h"
#include "packet_internal.h"

typedef struct BoughSocket BoughSocket;

typedef struct BoughArrival {
    enum {
        BOUGH_ARRIVAL_JUNK, // such as a datagram that is too long; more may lie behind it
        BOUGH_ARRIVAL_CONNECT,
        BOUGH_ARRIVAL_DISCONNECT,
        BOUGH_ARRIVAL_PACKET
    } kind;
    size_t peer;
    const uint8_t *bytes; // good until the next call
    size_t size;
} BoughArrival;

// Listens for so many peers; or, with 0, connects to one. `address` is as in BoughNetworkOptions.
BoughSocket *bough_socket_open(const char *address, size_t peers, BoughError *error);
void bough_socket_close(BoughSocket *socket);
BoughLink bough_socket_link(BoughSocket *socket);
// False if nothing more has come. It never waits.
bool bough_socket_next(BoughSocket *socket, BoughArrival *arrival);
// Sends what the link was given.
void bough_socket_flush(BoughSocket *socket);
// The host's port, and the bytes so far.
void bough_socket_describe(const BoughSocket *socket, uint16_t *port, uint64_t *sent,
                           uint64_t *received);

// Asked of each datagram before ENet reads it.
bool bough_datagram_is_unwanted(const uint8_t *bytes, size_t size);
