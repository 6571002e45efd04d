// The host's side of the protocol. It knows no socket and reads no clock.
#pragma once

#include "schema_internal.h"

typedef struct BoughServer BoughServer;

// Peers count from 0 to below this. Some are spare, for those who are being refused.
static inline size_t bough_server_peers(const BoughSchema *schema) {
    return schema->most_players + 8;
}

// The schema and the world must outlast it. NULL if memory runs out.
BoughServer *bough_server_new(const BoughSchema *schema, BoughWorld *world, BoughLink link);
void bough_server_free(BoughServer *server);
// Sends `joined` for each player, in place of the events that wait. False if memory runs out.
bool bough_server_announce_anew(BoughServer *server);
// Tells each player that the host is going.
void bough_server_say_goodbye(BoughServer *server);

void bough_server_connect(BoughServer *server, size_t peer, uint64_t now_us);
// For when the link has lost a peer.
void bough_server_disconnect(BoughServer *server, size_t peer);
void bough_server_receive(BoughServer *server, size_t peer, const uint8_t *bytes, size_t size,
                          uint64_t now_us);
// Steps the players' inputs, ends silent connections, and sends what is due. Call it after
// bough_world_remember_placements. Fails past a limit, or if memory runs out.
bool bough_server_step(BoughServer *server, uint64_t now_us, BoughError *error);

// NULL if there is no such player.
const BoughInput *bough_server_input(const BoughServer *server, uint32_t player);
uint32_t bough_server_next_player(const BoughServer *server, uint32_t player);
