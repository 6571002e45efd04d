// Following a route. An agent keeps to one plan for as long as that serves: planning at every step
// would be slow, and could swing between two ways of much the same length.
#include "agent_internal.h"

#include <math.h>
#include <string.h>

// Of its distance, by which a goal moves before a new plan. So those who chase one target do not
// all plan in one step.
static const float GOAL_DRIFT = 0.08F;
static const float NEAR_ENOUGH = 0.02F; // radii

void bough_kept_route_free(BoughKeptRoute *kept) {
    if (kept) bough_free(kept->plan.corners.items);
    bough_free(kept);
}

static bool is_same(BoughVec3 a, BoughVec3 b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static float distance(BoughVec3 a, BoughVec3 b) {
    return bough_vec3_length(bough_vec3_sub(a, b));
}

static float level_distance(const BoughBody *body, BoughVec3 a, BoughVec3 b) {
    return bough_vec3_length(bough_level_part(body, bough_vec3_sub(a, b)));
}

// Makes the kept route the one that the agent's fields describe.
static bool recall(const BoughBody *body) {
    const BoughAgent *agent = body->agent;
    BoughKeptRoute *kept = body->held->route;
    if (kept->plan.corners.count && kept->stamp == body->mesh.stamp &&
        is_same(kept->from, agent->planned_from) && is_same(kept->to, agent->planned_to))
        return true;
    kept->stamp = body->mesh.stamp;
    kept->from = agent->planned_from;
    kept->to = agent->planned_to;
    BoughNavPlace start = body->place;
    if (!is_same(kept->from, body->feet))
        bough_navigator_locate(body->navigator, kept->from, &start);
    if (bough_navigator_plan(body->navigator, &start, kept->to, &kept->plan)) return true;
    kept->plan.corners.count = 0;
    return false;
}

static bool is_at(const BoughBody *body, const BoughNavPlace *corner, float stride) {
    return level_distance(body, body->feet, corner->point) <= stride &&
           distance(body->feet, corner->point) <= stride + body->character->height / 2;
}

// Returns whether it can go straight to the corner that is then its next.
static bool pass_corners(const BoughBody *body, float stride) {
    const BoughNavPlan *plan = &body->held->route->plan;
    const BoughNavPlace *corners = plan->corners.items;
    uint32_t *next = &body->agent->next_corner, first = *next;
    while (*next + 1 < plan->corners.count &&
           (is_at(body, &corners[*next], stride) ||
            bough_navigator_sees(body->navigator, &body->place, &corners[*next + 1])))
        ++*next;
    return *next != first || bough_navigator_sees(body->navigator, &body->place, &corners[first]);
}

static bool plan_again(const BoughBody *body, float stride) {
    BoughAgent *agent = body->agent;
    agent->planned_from = body->feet;
    agent->planned_to = agent->goal;
    agent->planned_on = (uint32_t)body->mesh.stamp;
    agent->next_corner = 1;
    if (!recall(body)) return false;
    pass_corners(body, stride);
    return true;
}

static bool keep_plan_or_replace_it(const BoughBody *body, float stride) {
    const BoughAgent *agent = body->agent;
    const BoughNavPlan *plan = &body->held->route->plan;
    float drift = distance(agent->goal, agent->planned_to);
    if (!agent->next_corner || agent->planned_on != (uint32_t)body->mesh.stamp ||
        !(drift <= GOAL_DRIFT * distance(body->feet, agent->goal)))
        return plan_again(body, stride);
    if (!recall(body)) return false;
    bool serves = agent->next_corner < plan->corners.count && pass_corners(body, stride) &&
                  (drift == 0 || agent->next_corner + 1 < plan->corners.count);
    return serves || plan_again(body, stride);
}

// A goal may be a little off the mesh, as a character is that jumps or leans on a wall.
static bool is_beside(const BoughBody *body, BoughVec3 end, BoughVec3 goal) {
    return level_distance(body, end, goal) <= fmaxf(body->stop_distance, 2 * body->mesh.radius) &&
           fabsf(bough_vec3_dot(bough_vec3_sub(goal, end), body->up)) <= body->character->height;
}

bool bough_agent_follow_route(BoughBody *body, float seconds) {
    BoughAgent *agent = body->agent;
    BoughKeptRoute **kept = &body->held->route;
    if ((!*kept && !(*kept = bough_allocate(1, sizeof **kept))) ||
        !keep_plan_or_replace_it(body, agent->speed * seconds))
        return false;
    const BoughNavPlan *plan = &(*kept)->plan;
    const BoughNavPlace *corners = plan->corners.items;
    BoughVec3 end = corners[plan->corners.count - 1].point;
    BoughVec3 leg =
        bough_level_part(body, bough_vec3_sub(corners[agent->next_corner].point, body->feet));
    float left = bough_vec3_length(leg);
    for (size_t i = agent->next_corner + 1; i < plan->corners.count; i++)
        left += level_distance(body, corners[i - 1].point, corners[i].point);

    agent->reachable = plan->complete && is_beside(body, end, agent->planned_to);
    float beyond = agent->reachable ? level_distance(body, end, agent->planned_to) : 0;
    agent->path_length = left + beyond;
    float to_walk = fminf(left, agent->path_length - body->stop_distance);
    bool is_there = to_walk <= NEAR_ENOUGH * body->character->radius;
    agent->arrived = agent->reachable && is_there;
    if (!is_there)
        body->wish =
            bough_vec3_scale(bough_vec3_normalize(leg), fminf(agent->speed, to_walk / seconds));
    return true;
}
