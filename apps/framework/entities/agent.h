// Agents: characters that find their own way over a NavMesh. See docs/paths.md.
#pragma once

#include "../../../scene/paths/nav_mesh.h"
#include "character.h"

BOUGH_BEGIN_API

// For an entity with a Character, whose level velocity it sets at the end of each step, just before
// characters move. It uses a baked NavMesh under the world's root, and stands still without one.
typedef struct BoughAgent {
    BoughEntity target;  // to chase: while it has a node, `goal` is kept at that
    BoughVec3 goal;      // in world space
    float speed;         // units a second; at 0 it stands still, but the results are kept up
    float stop_distance; // how far short of the goal it stops, along its route
    float turn_speed;    // degrees a second at which its node's +z turns to where it walks, or 0

    // What the last step found.
    bool reachable;    // if not, it goes as near as it can
    bool arrived;      // it is within `stop_distance` of a goal that is reachable
    bool waiting;      // it stands behind others that have arrived at the same goal
    float path_length; // what is left of its route

    // The rest is private: what its route was planned from, and how far along that it is.
    BoughVec3 planned_from, planned_to;
    uint32_t planned_on, next_corner;
} BoughAgent;

BOUGH_DECLARE_TYPE(BoughAgent);

// For BoughBakeOptions.accept: false for the node of a character or a trigger. `world` is the
// BoughWorld in which the node was spawned, or NULL for a scene as it was loaded.
bool bough_node_is_scenery(void *world, const BoughNode *node);

BOUGH_END_API
