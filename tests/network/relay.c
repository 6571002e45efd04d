#include "relay.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct Held {
    struct Held *next;
    uint64_t due_us, serial;
    bool to_host;
    size_t size;
    uint8_t bytes[1500];
} Held;

struct Relay {
    int socket;
    struct sockaddr_in own, host, client;
    uint64_t seed, serial, newest_passed[2];
    Held *held; // the first that is due comes first
    RelayCounts counts;
};

Relay *relay_open(uint16_t host_port, uint64_t seed) {
    Relay *relay = calloc(1, sizeof *relay);
    cr_assert(relay);
    relay->seed = seed;
    relay->own = relay->host =
        (struct sockaddr_in){.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    relay->host.sin_port = htons(host_port);
    relay->socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    socklen_t size = sizeof relay->own;
    cr_assert(bind(relay->socket, (struct sockaddr *)&relay->own, size) == 0 &&
              getsockname(relay->socket, (struct sockaddr *)&relay->own, &size) == 0);
    return relay;
}

void relay_close(Relay *relay) {
    for (Held *next; relay->held; relay->held = next) {
        next = relay->held->next;
        free(relay->held);
    }
    close(relay->socket);
    free(relay);
}

uint16_t relay_port(const Relay *relay) {
    return ntohs(relay->own.sin_port);
}

RelayCounts relay_counts(const Relay *relay) {
    return relay->counts;
}

static bool take(Relay *relay, Weather weather, uint64_t now_us) {
    Held packet = {.serial = ++relay->serial};
    struct sockaddr_in from = {0};
    ssize_t size = recvfrom(relay->socket, packet.bytes, sizeof packet.bytes, 0,
                            (struct sockaddr *)&from, &(socklen_t){sizeof from});
    if (size < 0) return false;
    packet.size = size;
    packet.to_host = from.sin_port != relay->host.sin_port;
    if (packet.to_host) relay->client = from;
    if (random_between(&relay->seed, 0, 1) < weather.loss) {
        relay->counts.lost++;
        return true;
    }
    packet.due_us = now_us + weather.delay_us - weather.jitter_us +
                    random_below(&relay->seed, 2 * weather.jitter_us + 1);
    Held **place = &relay->held;
    while (*place && (*place)->due_us <= packet.due_us) place = &(*place)->next;
    packet.next = *place;
    if (!(*place = malloc(sizeof packet))) abort();
    **place = packet;
    return true;
}

void relay_run(Relay *relay, Weather weather, uint64_t now_us) {
    while (take(relay, weather, now_us)) continue;
    for (Held *first; (first = relay->held) && first->due_us <= now_us; free(first)) {
        relay->held = first->next;
        sendto(relay->socket, first->bytes, first->size, 0,
               (struct sockaddr *)(first->to_host ? &relay->host : &relay->client),
               sizeof relay->host);
        relay->counts.passed++;
        uint64_t *newest = &relay->newest_passed[first->to_host];
        if (first->serial < *newest)
            relay->counts.overtaken++;
        else
            *newest = first->serial;
    }
}
