#include "feed_internal.h"

#include <math.h>

enum {
    MOST_PACKETS = 48 // in one send: fewer than a client acknowledges at once, or a socket holds
};

typedef struct Sender {
    BoughFeed *feed;
    const BoughLedger *ledger;
    uint32_t tick;
    uint64_t now_us;
    BoughPacket packet;
    BoughSentPacket *sent; // NULL while no packet is begun
    size_t next_slot;      // the first that the packet could take
    size_t packets;
} Sender;

void bough_feed_clear(BoughFeed *feed) {
    for (size_t i = 0; i < BOUGH_FEED_HISTORY; i++) bough_free(feed->history[i].slots.items);
    bough_free(feed->known.items);
}

void bough_feed_acknowledge(BoughFeed *feed, uint32_t newest, uint64_t bits) {
    for (uint32_t sequence = newest; bits && sequence; sequence--, bits >>= 1) {
        BoughSentPacket *sent = &feed->history[sequence % BOUGH_FEED_HISTORY];
        if (!(bits & 1) || sent->sequence != sequence) continue;
        for (size_t i = 0; i < sent->slots.count; i++) {
            uint32_t *known = &feed->known.items[sent->slots.items[i]];
            if (*known < sent->tick) *known = sent->tick;
        }
        sent->slots.count = 0;
    }
}

static void begin(Sender *sender) {
    BoughFeed *feed = sender->feed;
    sender->sent = &feed->history[++feed->sequence % BOUGH_FEED_HISTORY];
    sender->sent->sequence = feed->sequence;
    sender->sent->tick = sender->tick;
    sender->sent->slots.count = sender->next_slot = sender->packet.size = 0;
    const uint64_t header[] = {BOUGH_PACKET_WORLD,
                               feed->sequence,
                               sender->tick,
                               sender->ledger->schema->interval,
                               feed->player,
                               feed->actions,
                               feed->slots_arrived == feed->slots_at_joining};
    for (size_t i = 0; i < BOUGH_COUNT_OF(header); i++)
        bough_packet_put(&sender->packet, header[i]);
}

static void finish(Sender *sender) {
    BoughFeed *feed = sender->feed;
    if (!sender->sent) return;
    feed->link.send(feed->link.context, feed->peer, &sender->packet);
    feed->bytes.left -= (double)sender->packet.size;
    feed->has_news = false;
    feed->sent_us = sender->now_us;
    sender->sent = NULL;
    sender->packets++;
}

// False if the packet that is begun cannot take it.
static bool append(Sender *sender, size_t index) {
    if (!sender->sent || index < sender->next_slot) return false;
    BoughPacket *packet = &sender->packet;
    size_t size = packet->size;
    bough_record_write(sender->ledger->schema, &sender->ledger->slots.items[index],
                       index - sender->next_slot, sender->feed->known.items[index], packet);
    if (packet->overflowed) {
        packet->size = size;
        packet->overflowed = false;
        return false;
    }
    sender->next_slot = index + 1;
    return true;
}

// It goes round from where the last send stopped, so that on a thin line every slot has its turn.
static bool send_changes(Sender *sender) {
    BoughFeed *feed = sender->feed;
    size_t count = sender->ledger->slots.count, first = feed->resume;
    feed->resume = 0;
    for (size_t turn = 0; turn < count; turn++) {
        size_t index = (first + turn) % count;
        if (sender->ledger->slots.items[index].changed <= feed->known.items[index]) continue;
        while (!append(sender, index)) { // any record fits in an empty packet
            finish(sender);
            if (sender->packets == MOST_PACKETS || feed->bytes.left <= 0) {
                feed->resume = index;
                return true;
            }
            begin(sender);
        }
        if (!BOUGH_PUSH(sender->sent->slots, (uint16_t)index)) return false;
    }
    finish(sender);
    return true;
}

bool bough_feed_send(BoughFeed *feed, const BoughLedger *ledger, uint32_t tick, uint64_t now_us) {
    const BoughSchema *schema = ledger->schema;
    while (feed->known.count < ledger->slots.count)
        if (!BOUGH_PUSH(feed->known, 0)) return false;
    double rate = schema->bytes_per_second;
    double most = fmax(2 * rate * schema->interval / schema->steps_per_second, BOUGH_PACKET_BYTES);
    if (!feed->sequence) {
        feed->slots_at_joining = ledger->slots.count;
        feed->bytes = (BoughAllowance){most / 2, now_us};
    }
    bough_allowance_fill(&feed->bytes, now_us, rate, most);
    while (feed->slots_arrived < feed->slots_at_joining && feed->known.items[feed->slots_arrived])
        feed->has_news |= ++feed->slots_arrived == feed->slots_at_joining;

    Sender sender = {.feed = feed, .ledger = ledger, .tick = tick, .now_us = now_us};
    if (!send_changes(&sender)) return false;
    if (!feed->has_news && now_us - feed->sent_us < BOUGH_KEEP_ALIVE_US) return true;
    begin(&sender);
    finish(&sender);
    return true;
}
