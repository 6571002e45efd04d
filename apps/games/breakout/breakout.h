// Breakout. rules.c has the components and systems, and main.c the states and what they draw.
#pragma once

#include "../common/common.h"

typedef struct Tally {
    uint32_t score, lives, round;
    uint32_t streak; // bricks broken since the paddle was touched
    float speed;     // of the balls
} Tally;

BOUGH_DECLARE_TYPE(Tally);
BOUGH_DECLARE_TYPE(Brick);

// Adds the systems, which run in every state.
extern const BoughPlugin rules_plugin;

// Spawns a level or a saved game under the stage. All zeros if it cannot be played.
BoughEntity spawn_table(BoughApp *app, const void *scene, BoughError *error);
// Puts a ball on the paddle, at the speed of this round.
void serve(BoughWorld *world);
bool is_serving(BoughWorld *world);
// Makes the paddle play by itself.
void start_autopilot(BoughWorld *world);
// The way that a good player would push the stick now, from -1 to 1.
float best_steering(BoughWorld *world);
