// A step of the agents. Each finds where its route leads, and then they choose velocities in turn.
// All that carries over to the next step is in their components, and nothing depends on the order
// of the entities, so a saved game goes on as it would have.
#pragma once

#include "../../../scene/paths/guide_internal.h"
#include "agent.h"
#include "world_internal.h"

// An agent's route. It is only a cache: planning again from the agent's fields gives the same.
struct BoughKeptRoute {
    BoughNavPlan plan;
    uint64_t stamp;
    BoughVec3 from, to;
};

// A character, as agents see it.
typedef struct BoughBody {
    BoughCharacter *character;
    BoughHeldNode *held;
    BoughVec3 feet, up; // `up` has unit length
    BoughVec3 velocity; // level; the last step's until it has chosen

    // The rest is for an agent.
    BoughAgent *agent;
    const BoughHeldNode *target;
    float stop_distance; // no less than lets it stand beside its target
    BoughNavigator *navigator;
    BoughNavState mesh;
    BoughNavPlace place;
    BoughVec3 wish; // the level velocity along its route
    bool has_chosen;
    bool is_cornered; // it cannot keep clear of one that goes first
    bool corners_another;
} BoughBody;

static inline BoughVec3 bough_level_part(const BoughBody *body, BoughVec3 v) {
    return bough_vec3_sub(v, bough_vec3_scale(body->up, bough_vec3_dot(v, body->up)));
}

// For an agent that has a place. Sets its wish and its results. False if memory runs out.
bool bough_agent_follow_route(BoughBody *body, float seconds);
// Reorders them, and sets each agent's velocity. False if memory runs out.
bool bough_agents_give_way(BoughBody *bodies, size_t count, float seconds);
