#include "socket_internal.h"

#ifdef BOUGH_WITH_ENET

#include "../../../object/memory.h"
#include "../../../object/platform/failure_internal.h"

#include <enet/enet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_PORT = 27460,
    MOST_WAITING_BYTES = 512 * 1024, // that ENet holds for one peer
    NEVER_MS = 4000000,              // beyond the longest of the protocol's own timeouts
    PING_MS = 5000,
};

struct BoughSocket {
    ENetHost *host;
    ENetPacket *last; // that was handed out
    uint16_t port;
    uint64_t sent, received;
};

static bool read_address(const char *text, bool listens, ENetAddress *address, BoughError *error) {
    char name[256] = "127.0.0.1";
    size_t length = strcspn(text, ":");
    unsigned long port = USUAL_PORT;
    if (text[length]) {
        const char *digits = text + length + 1;
        bool is_number = *digits && !digits[strspn(digits, "0123456789")];
        port = is_number ? strtoul(digits, NULL, 10) : UINT16_MAX + 1UL;
    }
    if (length >= sizeof name || port > UINT16_MAX || (!port && !listens))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "'%s' is no address: give HOST, HOST:PORT or :PORT, with a name or an "
                          "IPv4 address, and a port from 1 to 65535",
                          text);
    if (length) snprintf(name, sizeof name, "%.*s", (int)length, text);
    address->port = (uint16_t)port;
    return enet_address_set_host_ip(address, name) == 0 ||
           enet_address_set_host(address, name) == 0 ||
           bough_fail(error, BOUGH_ERROR_IO, "no host is named '%s'", name);
}

// ENet would hold ordered packets and fragments until the rest came, with room for as many
// fragments as a stranger claims. The protocol uses neither, so a datagram that has one is dropped.
bool bough_datagram_is_unwanted(const uint8_t *bytes, size_t size) {
    if (size < 2 || bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) return true;
    for (size_t at = bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 4 : 2; at < size;) {
        uint8_t command = bytes[at] & ENET_PROTOCOL_COMMAND_MASK;
        if (command == ENET_PROTOCOL_COMMAND_NONE || command >= ENET_PROTOCOL_COMMAND_COUNT ||
            command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
            command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
            command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
            command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)
            return true;
        at += enet_protocol_command_size(command);
        if (at > size) return true;
        // This command ends with the length of the data after it.
        if (command == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED)
            at += (size_t)bytes[at - 2] << 8 | bytes[at - 1];
    }
    return false;
}

static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    return bough_datagram_is_unwanted(host->receivedData, host->receivedDataLength);
}

static bool start(BoughSocket *socket, ENetAddress address, size_t peers, BoughError *error) {
    // A client of this machine's own host takes packets from nowhere else either.
    bool is_loopback = *(const uint8_t *)&address.host == 127;
    ENetAddress own = {.host = is_loopback ? ENET_HOST_TO_NET_32(0x7F000001) : ENET_HOST_ANY};
    socket->host = enet_host_create(peers ? &address : &own, peers ? peers : 1, 1, 0, 0);
    if (!socket->host) {
        char name[32] = "", action[80];
        enet_address_get_host_ip(&address, name, sizeof name);
        snprintf(action, sizeof action, "cannot %s %s:%u", peers ? "listen on" : "connect to", name,
                 address.port);
        return bough_fail_system(error, action, NULL);
    }
    socket->host->intercept = intercept;
    socket->host->maximumPacketSize = BOUGH_PACKET_BYTES;
    socket->host->maximumWaitingData = MOST_WAITING_BYTES;
    socket->port = peers ? socket->host->address.port : address.port;
    if (peers) return true;
    ENetPeer *peer = enet_host_connect(socket->host, &address, 1, 0);
    if (peer) enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    return peer || bough_fail_memory(error);
}

BoughSocket *bough_socket_open(const char *address, size_t peers, BoughError *error) {
    if (enet_initialize() != 0) {
        bough_fail(error, BOUGH_ERROR_IO, "ENet did not start");
        return NULL;
    }
    ENetAddress found = {0};
    BoughSocket *socket = bough_allocate(1, sizeof *socket);
    if (!socket) bough_fail_memory(error);
    if (socket && read_address(address ? address : "", peers, &found, error) &&
        start(socket, found, peers, error))
        return socket;
    bough_socket_close(socket);
    return NULL;
}

void bough_socket_close(BoughSocket *socket) {
    if (!socket) return;
    enet_packet_destroy(socket->last);
    enet_host_destroy(socket->host);
    enet_deinitialize();
    bough_free(socket);
}

static void send_packet(void *context, size_t peer, const BoughPacket *packet) {
    ENetPeer *to = &((BoughSocket *)context)->host->peers[peer];
    // A peer may ask for small datagrams. ENet would then keep each piece until it was answered.
    if (packet->size + sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment) > to->mtu)
        return;
    ENetPacket *copy =
        enet_packet_create(packet->bytes, packet->size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (copy && enet_peer_send(to, 0, copy) != 0) enet_packet_destroy(copy);
}

static void close_peer(void *context, size_t peer) {
    enet_peer_disconnect_now(&((BoughSocket *)context)->host->peers[peer], 0);
}

BoughLink bough_socket_link(BoughSocket *socket) {
    return (BoughLink){send_packet, close_peer, socket};
}

// The protocol keeps its own watch, and sets its own rate; ENet would drop packets on any jitter.
static void take_over(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    enet_peer_ping_interval(peer, PING_MS);
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

bool bough_socket_next(BoughSocket *socket, BoughArrival *arrival) {
    enet_packet_destroy(socket->last);
    socket->last = NULL;
    ENetEvent event;
    int result = enet_host_service(socket->host, &event, 0);
    *arrival = (BoughArrival){.kind = BOUGH_ARRIVAL_JUNK};
    if (result <= 0) return result < 0;
    *arrival = (BoughArrival){BOUGH_ARRIVAL_DISCONNECT, .peer = event.peer->incomingPeerID};
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        arrival->kind = BOUGH_ARRIVAL_CONNECT;
        take_over(event.peer);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        socket->last = event.packet;
        arrival->kind = BOUGH_ARRIVAL_PACKET;
        arrival->bytes = event.packet->data;
        arrival->size = event.packet->dataLength;
    }
    return true;
}

void bough_socket_flush(BoughSocket *socket) {
    ENetHost *host = socket->host;
    enet_host_flush(host);
    socket->sent += host->totalSentData;
    socket->received += host->totalReceivedData;
    host->totalSentData = host->totalReceivedData = 0;
}

void bough_socket_describe(const BoughSocket *socket, uint16_t *port, uint64_t *sent,
                           uint64_t *received) {
    *port = socket->port;
    *sent = socket->sent;
    *received = socket->received;
}

#else

// With no socket to be had, the others are never called.
#pragma GCC diagnostic ignored "-Wunused-parameter"

BoughSocket *bough_socket_open(const char *address, size_t peers, BoughError *error) {
    bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
               "this build has no network: install ENet (libenet-dev on Debian), and build again");
    return NULL;
}

void bough_socket_close(BoughSocket *socket) {}

BoughLink bough_socket_link(BoughSocket *socket) {
    return (BoughLink){0};
}

bool bough_socket_next(BoughSocket *socket, BoughArrival *arrival) {
    return false;
}

void bough_socket_flush(BoughSocket *socket) {}

void bough_socket_describe(const BoughSocket *socket, uint16_t *port, uint64_t *sent,
                           uint64_t *received) {}

bool bough_datagram_is_unwanted(const uint8_t *bytes, size_t size) {
    return true;
}

#endif
