// One world on several machines, with the host in charge. See docs/network.md.
//
//     const BoughNetworkOptions options = {.components = BOUGH_TYPES(BOUGH_TYPE(Health))};
//     hosting ? bough_network_host(app, &options, error) : bough_network_join(app, &options, error)
//
// The host is player 0. Those who join count from 1, and no number is used twice.
#pragma once

#include "../app/app.h"

BOUGH_BEGIN_API

// "network", which needs "entities" and "input". It is not among the default plugins, and opens no
// socket until a game hosts or joins.
extern const BoughPlugin bough_network_plugin;

// A component that makes the host send its entity: its parent, whether it is enabled, its node's
// name, transform and visibility, and those of its components that are replicated.
typedef struct BoughReplicated {
    uint32_t owner; // the player whose it is
} BoughReplicated;

BOUGH_DECLARE_TYPE(BoughReplicated);

#define BOUGH_TYPES(...) ((const BoughType *const[]){__VA_ARGS__, NULL})

// Zeros are the defaults. It is read only during the call that takes it.
typedef struct BoughNetworkOptions {
    // "HOST", "HOST:PORT" or ":PORT", by default 127.0.0.1 and 27460. A host that is given
    // "0.0.0.0" listens on every interface, and with port 0 takes any that is free.
    const char *address;
    // The types that are replicated, in any order; 63 in all. Each list ends with NULL.
    const BoughType *const *components, *const *resources;
    // For a client, which keeps a reference: an entity that its level lacks is spawned from the
    // child of this node that has the name of the entity's node.
    BoughNode *models;
    float timeout;             // seconds of silence that end a connection; 10
    uint32_t most_entities;    // that are replicated at once; 16384, and 65000 at most
    uint32_t most_players;     // who may join a host at once; 8, and 255 at most
    uint32_t sends_per_second; // by a host; 20, and at most 60 or one a step
    uint32_t bytes_per_second; // from a host to each player at most; 1,000,000
} BoughNetworkOptions;

// Each fails unless it is offline. From then on a headless application runs in real time. A
// name in the address is looked up before it returns, but joining goes on in the frames to come.
bool bough_network_host(BoughApp *app, const BoughNetworkOptions *options, BoughError *error);
bool bough_network_join(BoughApp *app, const BoughNetworkOptions *options, BoughError *error);
// Tells the others, and closes the socket. A client loses the entities that the host gave it.
void bough_network_leave(BoughApp *app);

typedef enum BoughNetworkState {
    BOUGH_NETWORK_OFFLINE,
    BOUGH_NETWORK_HOSTING,
    BOUGH_NETWORK_JOINING, // until the whole of the host's world is here
    BOUGH_NETWORK_JOINED,
    BOUGH_NETWORK_ENDED, // for a client, whose world stays as it last was until it leaves
} BoughNetworkState;

typedef enum BoughNetworkOutcome {
    BOUGH_OUTCOME_JOINED,
    BOUGH_OUTCOME_LEFT,       // the other side said so
    BOUGH_OUTCOME_TIMED_OUT,  // or no host answered
    BOUGH_OUTCOME_MISMATCH,   // another game, or other types, actions or steps a second
    BOUGH_OUTCOME_FULL,       // the host has `most_players`
    BOUGH_OUTCOME_BAD_PACKET, // one that breaks the protocol or a limit
} BoughNetworkOutcome;

typedef struct BoughNetworkStatus {
    BoughNetworkState state;
    BoughNetworkOutcome outcome; // once it has ended
    const char *reason;          // the same in words, or ""; good until it leaves
    uint32_t player;             // this machine's
    uint16_t port;               // the host's
    // With ENet's headers, but not those of UDP and IP.
    uint64_t bytes_sent, bytes_received;
} BoughNetworkStatus;

BoughNetworkStatus bough_network_status(const BoughApp *app);

// For bough_world_events on a host: a player has joined, or is gone. Each new state is told of all
// who are there as having joined.
typedef struct BoughPlayerEvent {
    uint32_t player;
    BoughNetworkOutcome outcome;
} BoughPlayerEvent;

BOUGH_DECLARE_TYPE(BoughPlayerEvent);

// On a host, the lowest number above this of a player who has joined and is still there; or 0.
uint32_t bough_network_next_player(const BoughApp *app, uint32_t player);
// A player's actions in this step, good until the next; it has no pointer. For this machine's own
// player it is bough_app_input, offline too. For one who is not there, all is at rest.
const BoughInput *bough_network_input(const BoughApp *app, uint32_t player);

BOUGH_END_API
