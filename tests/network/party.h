// A host and its clients in one process: headless applications on a clock of the test's own, each
// joined over loopback through a relay.
#pragma once

#include "relay.h"

#include <bough/bough.h>

enum {
    MOST_CLIENTS = 5,
    STEP_US = 16667
};

typedef enum Mood {
    MOOD_CALM,
    MOOD_CROSS
} Mood;

// `key` tells which entities of two worlds should be alike.
typedef struct Tag {
    uint32_t key;
} Tag;

typedef struct Beast {
    bool awake;
    int32_t debt;
    Mood mood;
    double age;
    float health, roll; // health is from 0 to 100, and `roll` is fixed
    BoughVec3 velocity;
    BoughQuat gaze;
    BoughEntity prey;
} Beast;

typedef struct Score {
    uint32_t points;
    BoughEntity leader;
} Score;

// It is not replicated.
typedef struct Secret {
    uint32_t number;
} Secret;

BOUGH_DECLARE_TYPE(Tag);
BOUGH_DECLARE_TYPE(Beast);
BOUGH_DECLARE_TYPE(Score);
BOUGH_DECLARE_TYPE(Secret);

typedef struct Party {
    BoughApp *host, *clients[MOST_CLIENTS];
    BoughWorld *world; // the host's
    Relay *relays[MOST_CLIENTS];
    size_t count;
    // For the next to start.
    BoughAppOptions app;
    BoughNetworkOptions options;
    Weather weather;
    uint64_t now_us;
    void (*update)(BoughApp *app); // of the host, in each step
    BoughPlayerEvent events[32];   // all that the host has had
    size_t event_count;
} Party;

extern Party party;
extern const Weather bad_weather;

void start_party(void);
void end_party(void);

BoughApp *new_app(void);
void host(void);
// These return a client that is still joining, and one that has joined or been refused.
BoughApp *knock(BoughApp *app);
BoughApp *join(void);
// A frame of one step for each.
void run_steps(size_t count);
void finish_joining(void);
// Ends the application of a client, or of the host.
void quit(BoughApp **app);

BoughNetworkState state_of(const BoughApp *app);
BoughNode *parse(const char *children);
// A replicated entity on the host, with a node of this name unless that is NULL.
BoughEntity spawn(uint32_t id, const char *name);
BoughEntity tagged(BoughWorld *world, uint32_t id);
// In all that is replicated, to the bit.
void assert_equal_worlds(BoughApp *client);
