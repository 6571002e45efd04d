// Plays one game on displays of several rates.
#pragma once

#include "components.h"

typedef struct FrameRate {
    uint64_t hertz;
    bool jitters; // each frame then takes from almost nothing to five times as long
} FrameRate;

enum {
    RATE_COUNT = 6
};

extern const FrameRate frame_rates[RATE_COUNT];

typedef struct Play {
    const char *level; // text of a scene to spawn under the stage; may be NULL
    void (*init)(BoughApp *app);
    void (*update)(BoughApp *app, uint64_t step);
    void (*drawn)(BoughApp *app, double time); // after each frame, with its draw time
    uint64_t steps;
} Play;

// Returns a hash of the world's hashes after every step, and after the last frame.
uint64_t play_at(FrameRate rate, const Play *play);
// Fails unless that is the same at every rate.
void play_at_every_rate(const Play *play);

BoughNode *node_named(BoughApp *app, const char *name);
BoughVec3 world_place(BoughApp *app, const char *name);
double game_time(BoughApp *app);
