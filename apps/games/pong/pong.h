// Pong. rules.c has the components and systems, main.c the states and what they draw, and
// online.c the state for a game over the network.
#pragma once

#include "../common/common.h"

#define WINNING_SCORE 7
#define ACCENT ((BoughVec4){0.55F, 1, 0.85F, 1})
#define BACKGROUND ((BoughVec3){0.015F, 0.035F, 0.05F})

typedef enum Side {
    SIDE_LEFT,
    SIDE_RIGHT
} Side;

typedef struct Match {
    uint32_t left, right; // the scores
    uint32_t rally;
} Match;

BOUGH_DECLARE_TYPE(Match);

// rules.c

// Adds the systems, which run in every state, but not on a client.
extern const BoughPlugin rules_plugin;
extern const BoughType *const replicated_components[];

// Spawns the court under the stage with no score and the computer on both sides, playing with this
// skill from 0 to 1.
bool start_match(BoughApp *app, const void *scene, float skill, BoughError *error);
// Clears the score, and serves.
void start_again(BoughWorld *world);
// Stops the ball where it is.
void hold_ball(BoughWorld *world);
// Such as "Blue wins", or NULL while the match goes on.
const char *winner_of(const Match *match);
BoughEntity paddle_of(BoughWorld *world, Side side);
BoughVec3 velocity_of(BoughWorld *world, BoughEntity ball);
bool is_player(BoughWorld *world, Side side);
// Hands a paddle from the computer to a player, or back.
void swap_control(BoughWorld *world, Side side, float skill);
// The noise and the sparks of a return, and of a point.
void show_return(BoughWorld *world, BoughEntity paddle, BoughVec3 contact);
void show_point(BoughWorld *world, BoughEntity ball, Side loser);

// main.c

// A side's score, and under it `player` or that the computer plays.
void draw_side(BoughApp *app, BoughCanvas *canvas, Side side, const char *player);

// online.c

// The state that hosts at this address, or joins it. The arguments must last.
const BoughGameState *online_state(const BoughAppOptions *options, const char *address, bool hosts);
