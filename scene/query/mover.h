// A mover: an upright capsule that walks. It slides along walls, climbs steps, keeps to a slope
// limit, stays on the ground going down, rides what it stands on and is pushed out of overlaps.
//
//     BoughMover hero = bough_mover_defaults();
//     fall = hero.grounded ? 0 : fall + 9.8F * dt;
//     bough_mover_move(&hero, level, bough_vec3(x * dt, -fall * dt, z * dt), NULL, &error);
//
// Like any query it sees the scene as of the last update. See docs/queries.md.
#pragma once

#include "query.h"

BOUGH_BEGIN_API

typedef struct BoughMover {
    // These may change at any time. All are in world space.
    BoughVec3 position;   // of its lowest point
    BoughVec3 up;         // need not have unit length
    float radius, height; // the height is all of it, and counts as at least twice the radius
    float step_height;    // of the highest step that it walks up, or stays on the ground down
    float slope_limit;    // degrees, from 0 to 89; it slides down what is steeper
    uint32_t layers;      // the collision layers on which other movers meet it
    uint32_t blocked_by;  // those of the meshes and movers that it meets

    // What the last move found.
    bool grounded;
    BoughVec3 ground_normal; // zero in the air; `up` on the edge of a step
    bool hit_wall, hit_ceiling;
    bool squeezed; // it overlaps something, and has no room to get out
    float turn;    // radians about `up` by which its ground has turned since the move before

    // The rest is private.
    BoughWeak *ground;
    uint32_t ground_triangle, ground_corner;
    BoughVec3 ground_edge;
    double ground_point[3], ground_weights[3];
} BoughMover;

typedef struct BoughMoveOptions {
    // Which meshes it meets: leave its own model out. `layers` and `fronts_only` are not used.
    BoughPickOptions meshes;
    const BoughMover *others; // movers that block it; it may be among them
    size_t other_count;
} BoughMoveOptions;

// 1.8 high with a radius of 0.4, and +y up. It climbs 0.35 and 50 degrees, on and among layer 1.
BoughMover bough_mover_defaults(void);
// Carries it with its ground, pushes it out of what it overlaps, and then moves it as far by `move`
// as it can, in world units. A move with any part upwards leaves the ground. It keeps no pointer
// but a weak link to its ground. `options` may be NULL. Fails, leaving it as it was, if one of its
// numbers is out of range or memory runs out.
bool bough_mover_move(BoughMover *mover, BoughNode *top, BoughVec3 move,
                      const BoughMoveOptions *options, BoughError *error);
// The mesh that it stands on, borrowed. NULL in the air, or on another mover.
BoughMesh *bough_mover_ground(const BoughMover *mover);
// Puts it in the air, and frees its weak link to its ground. Call it when you have done with a
// mover. Of two copies of one, use only one.
void bough_mover_leave_ground(BoughMover *mover);

BOUGH_END_API
