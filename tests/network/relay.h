// A bad line over loopback: it passes UDP packets between one client and a host, both ways.
#pragma once

#include "tests/support/support.h"

typedef struct Weather {
    float loss;                   // the share of packets that never come
    uint64_t delay_us, jitter_us; // each takes the first, give or take the second
} Weather;

typedef struct Relay Relay;

typedef struct RelayCounts {
    size_t passed, lost, overtaken;
} RelayCounts;

Relay *relay_open(uint16_t host_port, uint64_t seed);
void relay_close(Relay *relay);
// Where the client should join.
uint16_t relay_port(const Relay *relay);
void relay_run(Relay *relay, Weather weather, uint64_t now_us);
RelayCounts relay_counts(const Relay *relay);
