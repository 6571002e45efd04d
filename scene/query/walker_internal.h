// The motions of a mover among its obstacles. Each is made of sweeps, so none passes through
// anything.
#pragma once

#include "obstacles_internal.h"

typedef struct BoughFooting {
    BoughObstacleHit hit; // not found in the air
    Point normal;
    double level; // along `up`, of what it stands on; steps are measured from there
} BoughFooting;

typedef struct BoughWalker {
    BoughObstacles *obstacles;
    Point center, half_axis, up;
    double radius, step_height;
    double slope_cosine;
    double slack; // by which it may brush past things; well above the rounding of its position
    BoughFooting footing;
    bool hit_wall, hit_ceiling;
} BoughWalker;

// Moves in any direction, sliding along what it meets.
void bough_walker_slide(BoughWalker *walker, Point move);
// False if it is left in something by more than its slack.
bool bough_walker_push_out(BoughWalker *walker);
// Finds the footing of one that was on the ground when its last move ended, and has since been
// pushed so far over it.
void bough_walker_find_footing(BoughWalker *walker, double pushed);
// Walks, jumps or falls by a move that is no longer than its radius.
void bough_walker_move(BoughWalker *walker, Point move);
