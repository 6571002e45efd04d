// Right of way. Agents choose their velocities in turn, the one with the least way to go first, and
// each keeps clear of those before it. So no two wait for each other. One that presses on another
// that has no room to give way then chooses again.
#include "../../../object/containers/sort_internal.h"
#include "agent_internal.h"
#include "avoidance_internal.h"

#include <math.h>

static const float FORESIGHT = 6;                   // radii that it walks within its horizon
static const float SIGHT = 12;                      // radii within which it heeds others
static const float TOUCHING = 1.05F, BESIDE = 1.4F; // times the distance at which two touch
static const float CRAWL = 0.3F;                    // of its speed

typedef struct Traffic {
    BoughBody *bodies; // in order of rank_of
    size_t count;
    float seconds;
} Traffic;

// Any unit direction will do that levels are not built square to.
static float rank_of(const BoughBody *body) {
    return bough_vec3_dot(body->feet, bough_vec3(0.48F, 0.6F, 0.64F));
}

static int compare_numbers(float a, float b) {
    return (a > b) - (a < b);
}

static int compare_places(const void *left, const void *right) {
    const BoughBody *a = left, *b = right;
    const float firsts[] = {rank_of(a), a->feet.x, a->feet.y, a->feet.z};
    const float seconds[] = {rank_of(b), b->feet.x, b->feet.y, b->feet.z};
    for (size_t i = 0; i < BOUGH_COUNT_OF(firsts); i++)
        if (firsts[i] != seconds[i]) return compare_numbers(firsts[i], seconds[i]);
    return (a->held->index > b->held->index) - (a->held->index < b->held->index);
}

static int compare_turns(const void *left, const void *right) {
    const BoughBody *a = *(BoughBody *const *)left, *b = *(BoughBody *const *)right;
    int order = compare_numbers(a->agent->path_length, b->agent->path_length);
    return order ? order : (a > b) - (a < b);
}

static bool is_zero(BoughVec3 v) {
    return bough_vec3_dot(v, v) == 0;
}

typedef struct Near {
    BoughBody *bodies[BOUGH_MOST_NEIGHBOURS]; // nearest first
    float squares[BOUGH_MOST_NEIGHBOURS];
    size_t count;
    float sight;
} Near;

static void notice(Near *near, const BoughBody *body, BoughBody *other) {
    BoughVec3 offset = bough_vec3_sub(other->feet, body->feet);
    float square = bough_vec3_dot(offset, offset), rise = bough_vec3_dot(offset, body->up);
    if (!(square < near->sight * near->sight) || rise >= body->character->height ||
        -rise >= other->character->height || other->held == body->target ||
        !(other->character->layers & body->character->blocked_by))
        return;
    size_t place = near->count < BOUGH_MOST_NEIGHBOURS ? near->count++ : near->count - 1;
    for (; place && near->squares[place - 1] > square; place--) {
        near->bodies[place] = near->bodies[place - 1];
        near->squares[place] = near->squares[place - 1];
    }
    near->bodies[place] = other;
    near->squares[place] = square;
    if (near->count == BOUGH_MOST_NEIGHBOURS) near->sight = sqrtf(near->squares[near->count - 1]);
}

static Near neighbours_of(const Traffic *traffic, const BoughBody *body) {
    Near near = {.sight = SIGHT * body->character->radius};
    size_t own = (size_t)(body - traffic->bodies);
    float rank = rank_of(body);
    for (size_t i = own + 1; i < traffic->count && rank_of(&traffic->bodies[i]) - rank < near.sight;
         i++)
        notice(&near, body, &traffic->bodies[i]);
    for (size_t i = own; i-- > 0 && rank - rank_of(&traffic->bodies[i]) < near.sight;)
        notice(&near, body, &traffic->bodies[i]);
    return near;
}

// The axes of an agent's map: the way it wishes to go, and its left.
typedef struct Map {
    BoughVec3 ahead, left;
} Map;

static BoughVec2 on_map(const Map *map, BoughVec3 v) {
    return (BoughVec2){bough_vec3_dot(v, map->ahead), bough_vec3_dot(v, map->left)};
}

// It has gone as far as it can to the same goal, and is the nearer to that.
static bool is_ahead_in_queue(const BoughBody *body, const BoughBody *other) {
    const BoughAgent *agent = other->agent;
    return agent && other->has_chosen && agent->speed > 0 &&
           (is_zero(other->wish) || agent->waiting) &&
           agent->path_length <= body->agent->path_length &&
           bough_vec3_length(bough_vec3_sub(agent->goal, body->agent->goal)) <=
               body->character->radius;
}

static BoughPrecedence precedence_of(const BoughBody *other) {
    if (!other->has_chosen) return BOUGH_GIVES_WAY;
    if (other->is_cornered && bough_vec3_length(other->velocity) < CRAWL * other->agent->speed)
        return BOUGH_STANDS;
    bool walks =
        other->agent ? !is_zero(other->wish) && !other->agent->waiting : !is_zero(other->velocity);
    return walks ? BOUGH_GOES_FIRST : BOUGH_STANDS;
}

static BoughSurroundings surroundings_of(const BoughBody *body, const Near *near, const Map *map,
                                         float seconds) {
    float radius = body->character->radius;
    float walk = fminf(FORESIGHT * radius, body->agent->path_length - body->stop_distance);
    BoughSurroundings around = {.wish = on_map(map, body->wish),
                                .velocity = on_map(map, body->character->velocity),
                                .radius = radius,
                                .horizon = fmaxf(walk / body->agent->speed, seconds),
                                .seconds = seconds,
                                .neighbour_count = near->count};
    for (size_t i = 0; i < near->count; i++) {
        const BoughBody *other = near->bodies[i];
        around.neighbours[i] = (BoughNeighbour){
            on_map(map, bough_vec3_sub(other->feet, body->feet)), on_map(map, other->velocity),
            radius + other->character->radius, precedence_of(other)};
    }
    return around;
}

static void add_edges(BoughSurroundings *around, const BoughBody *body, const Map *map) {
    BoughNavWall walls[BOUGH_MOST_EDGES];
    around->edge_count = bough_navigator_walls(body->navigator, &body->place,
                                               bough_edge_reach(around), walls, BOUGH_MOST_EDGES);
    for (size_t i = 0; i < around->edge_count; i++)
        around->edges[i] =
            (BoughMapEdge){on_map(map, bough_vec3_sub(walls[i].from, body->place.point)),
                           on_map(map, bough_vec3_sub(walls[i].to, body->place.point)),
                           on_map(map, bough_vec3_normalize(walls[i].inwards))};
}

static bool has_queue_ahead(const BoughBody *body, const Near *near) {
    for (size_t i = 0; i < near->count; i++) {
        float within = BESIDE * (body->character->radius + near->bodies[i]->character->radius);
        if (near->squares[i] <= within * within && is_ahead_in_queue(body, near->bodies[i]))
            return true;
    }
    return false;
}

// It goes on round those ahead for as long as that loses no ground, and starts again only to gain.
static bool is_held_up(BoughVec2 chosen, float speed, bool was_waiting) {
    float crawl = CRAWL * speed;
    if (was_waiting) return chosen.x < crawl;
    return chosen.x < -crawl / 4 || chosen.x * chosen.x + chosen.y * chosen.y < crawl * crawl;
}

static BoughVec3 avoid(const BoughBody *body, const Near *near, float seconds) {
    BoughVec3 ahead = bough_vec3_normalize(body->wish);
    Map map = {ahead, bough_vec3_cross(body->up, ahead)};
    BoughSurroundings around = surroundings_of(body, near, &map, seconds);
    bool was_waiting = body->agent->waiting;
    body->agent->waiting = false;
    if (!bough_is_crowded(&around)) return body->wish;
    add_edges(&around, body, &map);
    BoughVec2 chosen = bough_avoid(&around);
    body->agent->waiting =
        is_held_up(chosen, around.wish.x, was_waiting) && has_queue_ahead(body, near);
    if (body->agent->waiting) return bough_vec3(0, 0, 0);
    return bough_vec3_add(bough_vec3_scale(map.ahead, chosen.x),
                          bough_vec3_scale(map.left, chosen.y));
}

static bool presses_on(const BoughBody *body, const BoughBody *other) {
    BoughVec3 offset = bough_level_part(body, bough_vec3_sub(other->feet, body->feet));
    float distance = bough_vec3_length(offset);
    float closing = bough_vec3_dot(bough_vec3_sub(body->velocity, other->velocity), offset);
    return distance < TOUCHING * (body->character->radius + other->character->radius) &&
           bough_vec3_dot(body->velocity, offset) > 0 &&
           closing > CRAWL / 4 * bough_vec3_length(body->wish) * distance;
}

static void choose(const Traffic *traffic, BoughBody *body) {
    Near near = neighbours_of(traffic, body);
    body->velocity = avoid(body, &near, traffic->seconds);
    body->has_chosen = true;
    for (size_t i = 0; i < near.count; i++) {
        BoughBody *other = near.bodies[i];
        if (other->agent && other->has_chosen && presses_on(other, body))
            body->is_cornered = other->corners_another = true;
    }
}

bool bough_agents_give_way(BoughBody *bodies, size_t count, float seconds) {
    BoughBody **turns = bough_allocate(count, sizeof *turns);
    if (!turns) return false;
    if (count) bough_sort_stably(bodies, count, sizeof *bodies, compare_places);
    size_t walking = 0;
    for (BoughBody *body = bodies; body < bodies + count; body++) {
        body->has_chosen = is_zero(body->wish);
        if (!body->has_chosen) {
            turns[walking++] = body;
        } else if (body->agent) {
            body->velocity = body->wish;
            body->agent->waiting = false;
        }
    }
    bough_sort_stably(turns, walking, sizeof *turns, compare_turns);
    Traffic traffic = {bodies, count, seconds};
    for (size_t i = 0; i < walking; i++) choose(&traffic, turns[i]);
    for (size_t i = walking; i-- > 0;)
        if (turns[i]->corners_another) choose(&traffic, turns[i]);
    bough_free(turns);
    return true;
}
