// Pong. rules.c has the components and systems, and main.c the states and what they draw.
#pragma once

#include "../common/common.h"

#define WINNING_SCORE 7

typedef enum Side {
    SIDE_LEFT,
    SIDE_RIGHT
} Side;

typedef struct Match {
    uint32_t left, right; // the scores
    uint32_t rally;
} Match;

BOUGH_DECLARE_TYPE(Match);

// Adds the systems, which run in every state.
extern const BoughPlugin rules_plugin;

// Spawns the court under the stage with no score and the computer on both sides, playing with this
// skill from 0 to 1.
bool start_match(BoughApp *app, const void *scene, float skill, BoughError *error);
bool is_player(BoughWorld *world, Side side);
// Hands a paddle from the computer to a player, or back.
void swap_control(BoughWorld *world, Side side, float skill);
