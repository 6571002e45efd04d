#include "client_internal.h"

#include <math.h>

enum {
    PACKETS_A_SECOND = 4000, // more than a host sends
    HELLO_US = 100000,       // between tries
    LEAST_GAP_US = 8000,     // between packets of actions
};

// How much of the gap to each packet's tick the client's own count makes up.
#define CLOCK_PULL 0.05

BoughClient *bough_client_new(const BoughSchema *schema, BoughWorld *world, BoughNode *models,
                              BoughLink link, uint64_t now_us) {
    BoughClient *client = bough_allocate(1, sizeof *client);
    if (client)
        *client = (BoughClient){
            .state = BOUGH_NETWORK_JOINING,
            .schema = schema,
            .link = link,
            .mirror = {.schema = schema, .world = world, .models = bough_retain(models)},
            .heard_us = now_us,
            .sent_us = now_us - HELLO_US,
            .packets = {PACKETS_A_SECOND, now_us},
            .received = UINT64_MAX};
    return client;
}

void bough_client_free(BoughClient *client) {
    if (!client) return;
    bough_release(client->mirror.models);
    bough_mirror_clear(&client->mirror);
    bough_free(client);
}

void bough_client_say_goodbye(BoughClient *client) {
    BoughPacket packet = {0};
    bough_packet_put(&packet, BOUGH_PACKET_END);
    bough_packet_put(&packet, BOUGH_OUTCOME_LEFT);
    bough_packet_put(&packet, 0);
    client->link.send(client->link.context, 0, &packet);
}

static void end(BoughClient *client, BoughNetworkOutcome outcome) {
    client->state = BOUGH_NETWORK_ENDED;
    client->outcome = outcome;
}

void bough_client_disconnect(BoughClient *client) {
    if (client->state == BOUGH_NETWORK_ENDED) return;
    bough_fail(&client->reason, BOUGH_ERROR_IO,
               client->player ? "the host no longer answers" : "no host answered");
    end(client, BOUGH_OUTCOME_TIMED_OUT);
}

static void read_end(BoughClient *client, BoughPacketReader *reader) {
    uint64_t outcome = bough_packet_get(reader, BOUGH_OUTCOME_BAD_PACKET);
    uint64_t lacked = bough_packet_get(reader, client->schema->part_count - 1);
    if (outcome == BOUGH_OUTCOME_JOINED) bough_packet_fault(reader, "ends the game for no reason");
    if (reader->fault) return;
    if (lacked)
        bough_fail(&client->reason, BOUGH_ERROR_INVALID,
                   "the client replicates %s, and the host does not",
                   bough_type_name(client->schema->parts[lacked].type));
    else // which makes the host's words safe to print
        bough_fail(&client->reason, BOUGH_ERROR_IO, "%.*s", (int)(reader->size - reader->at),
                   (const char *)reader->bytes + reader->at);
    end(client, (BoughNetworkOutcome)outcome);
}

// False after a fault, or if memory runs out; the packet then counts as lost.
static bool read_records(BoughClient *client, BoughPacketReader *reader, uint32_t tick) {
    BoughMirror *mirror = &client->mirror;
    BoughRecord record;
    for (size_t first = 0; bough_packet_has_more(reader); first = record.slot + 1) {
        if (!bough_record_read(client->schema, reader, first, &record)) return false;
        while (mirror->slots.count <= record.slot)
            if (!BOUGH_PUSH(mirror->slots, (BoughReflection){0})) return false;
        if (!bough_track_add(&mirror->slots.items[record.slot].track, client->schema, reader,
                             &record, tick))
            return false;
    }
    return !reader->fault;
}

static void note_received(BoughClient *client, uint32_t sequence) {
    if (sequence > client->newest) {
        uint32_t gain = sequence - client->newest;
        client->received = gain < 64 ? client->received << gain : 0;
        client->newest = sequence;
    }
    uint32_t age = client->newest - sequence;
    if (age < 64) client->received |= (uint64_t)1 << age;
}

// Steps from a state's arrival to its showing: enough for one send to be lost, and some jitter.
static double delay_of(const BoughClient *client) {
    return 2.0 * client->interval + 2;
}

static void follow_clock(BoughClient *client, uint32_t tick) {
    if (tick <= client->newest_tick) return;
    double gap = tick - client->host_tick;
    bool is_lost = !client->newest_tick || fabs(gap) > 2 * delay_of(client);
    client->host_tick += is_lost ? gap : gap * CLOCK_PULL;
    client->newest_tick = tick;
}

static void read_world(BoughClient *client, BoughPacketReader *reader) {
    uint32_t sequence = (uint32_t)bough_packet_get(reader, UINT32_MAX);
    uint32_t tick = (uint32_t)bough_packet_get(reader, UINT32_MAX);
    uint32_t interval = (uint32_t)bough_packet_get(reader, client->schema->steps_per_second);
    uint32_t player = (uint32_t)bough_packet_get(reader, UINT32_MAX);
    uint32_t acknowledged = (uint32_t)bough_packet_get(reader, client->sequence);
    bool is_whole = bough_packet_get(reader, 1);
    if (!player || (client->player && player != client->player))
        bough_packet_fault(reader, "is for another player");
    client->owes_acknowledgement |= bough_packet_has_more(reader);
    if (!read_records(client, reader, tick)) return;
    client->player = player;
    client->interval = interval;
    if (acknowledged > client->acknowledged) client->acknowledged = acknowledged;
    if (is_whole && !client->whole_at) client->whole_at = tick;
    note_received(client, sequence);
    follow_clock(client, tick);
}

void bough_client_receive(BoughClient *client, const uint8_t *bytes, size_t size, uint64_t now_us) {
    if (client->state == BOUGH_NETWORK_ENDED ||
        !bough_allowance_take(&client->packets, now_us, PACKETS_A_SECOND))
        return;
    client->heard_us = now_us;
    BoughPacketReader reader = {.bytes = bytes, .size = size};
    switch (bough_packet_open(&reader)) {
    case BOUGH_PACKET_WORLD: read_world(client, &reader); break;
    case BOUGH_PACKET_END: read_end(client, &reader); break;
    default: bough_packet_fault(&reader, "is of a kind that it may not send");
    }
    if (!reader.fault) return;
    bough_fail(&client->reason, BOUGH_ERROR_INVALID, "a packet from the host %s, at byte %zu",
               reader.fault, reader.at);
    end(client, BOUGH_OUTCOME_BAD_PACKET);
}

static void send_what_is_due(BoughClient *client, uint64_t now_us) {
    bool has_news = client->owes_acknowledgement || client->changed > client->acknowledged;
    uint64_t idle = bough_actions_are_held(client->schema, &client->totals) ? BOUGH_HOLDING_US
                                                                            : BOUGH_KEEP_ALIVE_US;
    uint64_t gap = !client->player ? HELLO_US : has_news ? LEAST_GAP_US : idle;
    if (now_us - client->sent_us < gap) return;
    BoughPacket packet = {0};
    if (client->player) {
        bough_packet_put(&packet, BOUGH_PACKET_ACTIONS);
        bough_packet_put(&packet, ++client->sequence);
        bough_packet_put(&packet, client->newest);
        bough_packet_put(&packet, ~client->received);
        bough_actions_write(client->schema, &client->totals, client->acknowledged, &packet);
    } else {
        bough_schema_write_hello(client->schema, &packet);
    }
    client->link.send(client->link.context, 0, &packet);
    client->sent_us = now_us;
    client->owes_acknowledgement = false;
}

bool bough_client_step(BoughClient *client, const BoughInput *input, BoughEntity stage,
                       uint64_t now_us, BoughError *error) {
    if (now_us - client->heard_us >= client->schema->timeout_us) bough_client_disconnect(client);
    if (client->state == BOUGH_NETWORK_ENDED) return true;
    if (input && client->player &&
        bough_actions_gather(client->schema, &client->totals, input, client->sequence + 1))
        client->changed = client->sequence + 1;
    send_what_is_due(client, now_us);

    BoughMirror *mirror = &client->mirror;
    double tick = client->host_tick++ - delay_of(client);
    for (size_t i = 0; i < mirror->slots.count; i++)
        bough_track_play(&mirror->slots.items[i].track, client->schema, tick);
    if (!bough_mirror_show(mirror, stage, error)) return false;
    if (client->whole_at && tick >= client->whole_at && !mirror->is_waiting)
        client->state = BOUGH_NETWORK_JOINED;
    return true;
}
