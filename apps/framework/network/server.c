#include "server_internal.h"

#include "../../../object/log.h"
#include "../entities/world_internal.h"
#include "actions_internal.h"
#include "feed_internal.h"

enum {
    PACKETS_A_SECOND = 250, // from one peer; twice what a client sends
    LINGER_US = 1000000     // for which an ended peer is still told why
};

typedef enum PeerState {
    PEER_FREE,
    PEER_GREETING,
    PEER_PLAYING,
    PEER_ENDED,
} PeerState;

typedef struct Peer {
    PeerState state;
    uint64_t deadline_us;
    BoughAllowance packets;
    BoughPacket ending;
    // While it plays.
    BoughFeed *feed;
    BoughInput *input;
    BoughActionTotals totals;
} Peer;

struct BoughServer {
    const BoughSchema *schema;
    BoughLink link;
    BoughLedger ledger;
    uint32_t tick, last_player;
    size_t playing, peer_count;
    Peer peers[];
};

BoughServer *bough_server_new(const BoughSchema *schema, BoughWorld *world, BoughLink link) {
    size_t count = bough_server_peers(schema);
    BoughServer *server = bough_allocate(1, sizeof *server + count * sizeof(Peer));
    if (server)
        *server = (BoughServer){schema, link, .ledger = {.schema = schema, .world = world},
                                .peer_count = count};
    return server;
}

static void free_player(Peer *peer) {
    if (peer->feed) bough_feed_clear(peer->feed);
    bough_free(peer->feed);
    bough_input_free(peer->input);
    peer->feed = NULL;
    peer->input = NULL;
}

void bough_server_free(BoughServer *server) {
    if (!server) return;
    for (size_t i = 0; i < server->peer_count; i++) free_player(&server->peers[i]);
    bough_ledger_clear(&server->ledger);
    bough_free(server);
}

static bool announce(BoughServer *server, uint32_t player, BoughNetworkOutcome outcome) {
    return bough_world_send(server->ledger.world, BOUGH_TYPE(BoughPlayerEvent),
                            &(BoughPlayerEvent){player, outcome}, NULL);
}

bool bough_server_announce_anew(BoughServer *server) {
    bough_world_drop_sent_events(server->ledger.world, BOUGH_TYPE(BoughPlayerEvent));
    for (uint32_t player = 0; (player = bough_server_next_player(server, player));)
        if (!announce(server, player, BOUGH_OUTCOME_JOINED)) return false;
    return true;
}

static void write_end(BoughPacket *packet, BoughNetworkOutcome outcome, size_t lacked,
                      const char *reason) {
    *packet = (BoughPacket){0};
    bough_packet_put(packet, BOUGH_PACKET_END);
    bough_packet_put(packet, outcome);
    bough_packet_put(packet, lacked);
    for (; *reason; reason++) bough_packet_put_byte(packet, (uint8_t)*reason);
}

static void tell_end(BoughServer *server, const Peer *peer) {
    server->link.send(server->link.context, (size_t)(peer - server->peers), &peer->ending);
}

static void end(BoughServer *server, Peer *peer, BoughNetworkOutcome outcome, size_t lacked,
                const char *reason, uint64_t now_us) {
    if (peer->state == PEER_PLAYING) {
        bough_log(outcome == BOUGH_OUTCOME_LEFT ? BOUGH_LOG_INFO : BOUGH_LOG_WARNING,
                  "player %u is gone: %s", peer->feed->player, reason);
        announce(server, peer->feed->player, outcome);
        server->playing--;
    } else {
        bough_log(BOUGH_LOG_WARNING, "a client did not join: %s", reason);
    }
    free_player(peer);
    peer->state = PEER_ENDED;
    peer->deadline_us = now_us + LINGER_US;
    write_end(&peer->ending, outcome, lacked, reason);
}

void bough_server_say_goodbye(BoughServer *server) {
    BoughPacket packet;
    write_end(&packet, BOUGH_OUTCOME_LEFT, 0, "the host has left");
    for (size_t i = 0; i < server->peer_count; i++)
        if (server->peers[i].state == PEER_GREETING || server->peers[i].state == PEER_PLAYING)
            server->link.send(server->link.context, i, &packet);
}

void bough_server_disconnect(BoughServer *server, size_t peer) {
    if (server->peers[peer].state == PEER_PLAYING)
        end(server, &server->peers[peer], BOUGH_OUTCOME_TIMED_OUT, 0, "the connection was lost", 0);
    server->peers[peer].state = PEER_FREE;
}

void bough_server_connect(BoughServer *server, size_t peer, uint64_t now_us) {
    bough_server_disconnect(server, peer);
    server->peers[peer] = (Peer){.state = PEER_GREETING,
                                 .deadline_us = now_us + server->schema->timeout_us,
                                 .packets = {PACKETS_A_SECOND, now_us}};
}

// If memory runs out, the client's next hello tries again.
static void admit(BoughServer *server, Peer *peer) {
    peer->feed = bough_allocate(1, sizeof *peer->feed);
    peer->input = bough_actions_new_input(server->schema);
    if (!peer->feed || !peer->input ||
        !announce(server, server->last_player + 1, BOUGH_OUTCOME_JOINED)) {
        free_player(peer);
        return;
    }
    peer->feed->link = server->link;
    peer->feed->peer = (size_t)(peer - server->peers);
    peer->feed->player = ++server->last_player;
    peer->feed->has_news = true;
    peer->state = PEER_PLAYING;
    server->playing++;
    bough_log(BOUGH_LOG_INFO, "player %u has joined", server->last_player);
}

static void read_hello(BoughServer *server, Peer *peer, BoughPacketReader *reader,
                       uint64_t now_us) {
    size_t lacked;
    BoughError difference;
    bool matches = bough_schema_match(server->schema, reader, &lacked, &difference);
    if (reader->fault || peer->state == PEER_PLAYING) return;
    if (!matches)
        end(server, peer, BOUGH_OUTCOME_MISMATCH, lacked, difference.cause, now_us);
    else if (server->playing == server->schema->most_players || server->last_player == UINT32_MAX)
        end(server, peer, BOUGH_OUTCOME_FULL, 0, "the game is full", now_us);
    else
        admit(server, peer);
}

static void read_actions(BoughServer *server, Peer *peer, BoughPacketReader *reader) {
    BoughFeed *feed = peer->feed;
    uint32_t sequence = (uint32_t)bough_packet_get(reader, UINT32_MAX);
    uint32_t newest = (uint32_t)bough_packet_get(reader, feed->sequence);
    uint64_t missing = bough_packet_get(reader, UINT64_MAX);
    bool has_actions = bough_packet_has_more(reader);
    BoughActionTotals totals = peer->totals;
    bough_actions_read(server->schema, reader, &totals);
    if (reader->fault) return;
    bough_feed_acknowledge(feed, newest, ~missing);
    if (sequence <= feed->actions) return;
    bough_actions_play(server->schema, &peer->totals, &totals, peer->input);
    peer->totals = totals;
    feed->actions = sequence;
    feed->has_news |= has_actions;
}

void bough_server_receive(BoughServer *server, size_t peer, const uint8_t *bytes, size_t size,
                          uint64_t now_us) {
    Peer *from = &server->peers[peer];
    if (from->state == PEER_FREE || !bough_allowance_take(&from->packets, now_us, PACKETS_A_SECOND))
        return;
    BoughPacketReader reader = {.bytes = bytes, .size = size};
    BoughPacketKind kind = bough_packet_open(&reader);
    if (from->state != PEER_ENDED) {
        if (kind == BOUGH_PACKET_HELLO)
            read_hello(server, from, &reader, now_us);
        else if (kind == BOUGH_PACKET_END)
            end(server, from, BOUGH_OUTCOME_LEFT, 0, "the client has left", now_us);
        else if (kind == BOUGH_PACKET_ACTIONS && from->state == PEER_PLAYING)
            read_actions(server, from, &reader);
        else
            bough_packet_fault(&reader, "is of a kind that it may not send");
    }
    if (reader.fault && from->state != PEER_ENDED) {
        BoughError fault;
        bough_fail(&fault, BOUGH_ERROR_INVALID, "a packet from the client %s, at byte %zu",
                   reader.fault, reader.at);
        end(server, from, BOUGH_OUTCOME_BAD_PACKET, 0, fault.cause, now_us);
    }
    if (from->state == PEER_PLAYING) from->deadline_us = now_us + server->schema->timeout_us;
    if (from->state == PEER_ENDED && kind != BOUGH_PACKET_END) tell_end(server, from);
}

static void watch_deadline(BoughServer *server, Peer *peer, uint64_t now_us) {
    if (peer->state == PEER_FREE || now_us < peer->deadline_us) return;
    if (peer->state == PEER_ENDED) {
        peer->state = PEER_FREE;
        server->link.close(server->link.context, (size_t)(peer - server->peers));
        return;
    }
    end(server, peer, BOUGH_OUTCOME_TIMED_OUT, 0, "the client was silent for too long", now_us);
    tell_end(server, peer);
}

bool bough_server_step(BoughServer *server, uint64_t now_us, BoughError *error) {
    for (size_t i = 0; i < server->peer_count; i++) {
        Peer *peer = &server->peers[i];
        watch_deadline(server, peer, now_us);
        if (!peer->input) continue;
        if (now_us + server->schema->timeout_us > peer->deadline_us + BOUGH_LET_GO_US)
            bough_actions_let_go(peer->input);
        bough_input_step(peer->input);
    }
    if (server->tick == UINT32_MAX)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "a host runs for %u steps at most", UINT32_MAX);
    if (server->tick++ % server->schema->interval) return true;
    if (!bough_ledger_update(&server->ledger, server->tick, error)) return false;
    for (size_t i = 0; i < server->peer_count; i++)
        if (server->peers[i].feed &&
            !bough_feed_send(server->peers[i].feed, &server->ledger, server->tick, now_us))
            return bough_fail_memory(error);
    return true;
}

const BoughInput *bough_server_input(const BoughServer *server, uint32_t player) {
    for (size_t i = 0; i < server->peer_count; i++)
        if (server->peers[i].feed && server->peers[i].feed->player == player)
            return server->peers[i].input;
    return NULL;
}

uint32_t bough_server_next_player(const BoughServer *server, uint32_t player) {
    uint32_t next = 0;
    for (size_t i = 0; i < server->peer_count; i++) {
        const BoughFeed *feed = server->peers[i].feed;
        if (feed && feed->player > player && (!next || feed->player < next)) next = feed->player;
    }
    return next;
}
