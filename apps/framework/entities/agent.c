// The Agent component: from the world's entities to bodies, and their velocities back again.
#include "agent_internal.h"

#include "../../../object/access.h"
#include "../../../object/log.h"
#include "../../../object/names_internal.h"
#include "../../../scene/update.h"

#include <float.h>
#include <math.h>

#define FIELD(member, ...) BOUGH_FIELD(BoughAgent, member, __VA_ARGS__)
#define AMOUNT_FIELD(member, ...) FIELD(member, .min = 0, .max = FLT_MAX, __VA_ARGS__)

BOUGH_DEFINE_COMPONENT(
    BoughAgent, .flags = BOUGH_TYPE_ADDED,
    .help = "Walks its Character to a goal over a NavMesh, round other characters",
    BOUGH_FIELDS(
        BOUGH_ENTITY_FIELD(BoughAgent, target, .help = "What it chases; `goal` is kept at that"),
        FIELD(goal, .help = "Where it goes, in world space"),
        AMOUNT_FIELD(speed, .initial = {3}, .help = "Units a second; at 0 it stands still"),
        AMOUNT_FIELD(stop_distance, .initial = {0.1}, .help = "How far short of the goal it stops"),
        AMOUNT_FIELD(turn_speed, .initial = {540},
                     .help = "Degrees a second at which its +z turns to where it walks"),
        FIELD(reachable, .help = "Kept by the world: there is a way to the goal"),
        FIELD(arrived, .help = "Kept by the world: it is within `stop_distance` of the goal"),
        FIELD(waiting, .help = "Kept by the world: it stands behind others at the same goal"),
        FIELD(path_length, .help = "Kept by the world: what is left of its route"),
        FIELD(planned_from, .help = "Kept by the world: where its route starts"),
        FIELD(planned_to, .help = "Kept by the world: the goal that it was planned for"),
        FIELD(planned_on, .help = "Kept by the world: a hash of the mesh and doors as they were"),
        FIELD(next_corner, .help = "Kept by the world: of its route; 0 if it has none")));

static const float ELBOW_ROOM = 1.1F; // times the distance at which it touches its target

typedef struct ReadyMesh {
    BoughNavigator *navigator;
    BoughNavState state;
} ReadyMesh;

typedef struct Step {
    BoughWorld *world;
    float seconds;
    BOUGH_VECTOR(ReadyMesh) meshes;
    BOUGH_VECTOR(BoughBody) bodies;
} Step;

static bool ready_meshes(Step *step, BoughError *error) {
    size_t count;
    BoughNode *const *listed = bough_listed_nodes(step->world->root, &count);
    for (size_t i = 0; i < count; i++) {
        BoughNavMesh *mesh = bough_cast(BoughNavMesh, listed[i]);
        if (!mesh || !mesh->baked || !bough_get_array(mesh->baked, "polygons")) continue;
        ReadyMesh ready;
        if (!(ready.navigator = bough_navigator_of(mesh, &ready.state, error))) return false;
        if (!BOUGH_PUSH(step->meshes, ready)) return bough_fail_memory(error);
    }
    return true;
}

static BoughVec3 origin_of(const BoughNode *node) {
    BoughAffine world = bough_node_compute_world(node);
    return bough_affine_column(&world, 3);
}

static bool is_finite(BoughVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool is_amount(float number) {
    return number >= 0 && !isinf(number);
}

static bool take_aim(BoughWorld *world, BoughBody *body, BoughError *error) {
    BoughAgent *agent = body->agent;
    body->target = bough_held_by(world, bough_slot(world, agent->target));
    if (body->target) agent->goal = origin_of(body->target->node);
    const BoughCharacter *other = bough_component(world, agent->target, BoughCharacter);
    float touching = body->target && other && other->layers & body->character->blocked_by
                         ? other->radius + body->character->radius
                         : 0;
    body->stop_distance = fmaxf(agent->stop_distance, ELBOW_ROOM * touching);
    if (!is_finite(agent->goal))
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "an agent's goal must be finite");
    else if (!is_amount(agent->speed) || !is_amount(agent->stop_distance) ||
             !is_amount(agent->turn_speed))
        bough_fail(error, BOUGH_ERROR_ARGUMENT,
                   "an agent's speed, stop_distance and turn_speed must be finite, and 0 or more");
    else
        return true;
    return bough_error_in_object(error, body->held->node);
}

static bool gather_bodies(Step *step, BoughError *error) {
    static const BoughQuery characters = {.all = {&BoughCharacter_type}};
    for (BoughRun run = bough_query(step->world, &characters); bough_run_next(&run);) {
        BoughCharacter *column = bough_column(&run, BoughCharacter);
        BoughAgent *agents = bough_column(&run, BoughAgent);
        for (size_t i = 0; i < run.count; i++) {
            BoughHeldNode *held =
                bough_held_by(step->world, bough_slot(step->world, run.entities[i]));
            if (!held || step->world->slots.items[held->index].remote) continue;
            BoughBody body = {&column[i], held, origin_of(held->node),
                              bough_vec3_normalize(column[i].up),
                              .agent = agents ? &agents[i] : NULL};
            body.velocity = bough_level_part(&body, column[i].velocity);
            // Moving it will say what is wrong with it.
            if (!is_finite(body.feet) || !is_finite(body.velocity)) continue;
            if (body.agent && !take_aim(step->world, &body, error)) return false;
            if (!BOUGH_PUSH(step->bodies, body)) return bough_fail_memory(error);
        }
    }
    return true;
}

// Less is better. First come the meshes that it is on; of those, the ones that are wide enough for
// it; and of those, the narrowest.
static double misfit_of(const BoughBody *body, const ReadyMesh *mesh, const BoughNavPlace *place) {
    double radius = body->character->radius;
    double away = bough_vec3_length(bough_vec3_sub(place->point, body->feet));
    double share = mesh->state.radius / (mesh->state.radius + radius);
    if (away > body->character->height + mesh->state.radius) return 2 + away;
    return mesh->state.radius >= 0.99 * radius ? share : 2 - share;
}

static void choose_mesh(const Step *step, BoughBody *body) {
    double least = INFINITY;
    for (size_t i = 0; i < step->meshes.count; i++) {
        const ReadyMesh *mesh = &step->meshes.items[i];
        BoughNavPlace place;
        if (!bough_navigator_locate(mesh->navigator, body->feet, &place)) continue;
        double misfit = misfit_of(body, mesh, &place);
        if (!(misfit < least)) continue;
        least = misfit;
        body->navigator = mesh->navigator;
        body->mesh = mesh->state;
        body->place = place;
    }
}

// Each of these leaves an agent stuck with no other sign. A world tells of each kind once.
static void warn_of_misfit(BoughWorld *world, const BoughBody *body) {
    static const char *const reasons[] = {
        "stands still, since there is no baked NavMesh",
        "is wider than its NavMesh was baked for, and may stick in gaps",
        "has a lower step_height than its NavMesh was baked for, and may stick on stairs"};
    const bool holds[] = {!body->navigator,
                          body->navigator && body->mesh.radius < 0.99F * body->character->radius,
                          body->character->step_height < 0.99F * body->mesh.step_height};
    for (size_t i = 0; i < BOUGH_COUNT_OF(holds); i++) {
        if (!holds[i] || world->agent_warnings >> i & 1) continue;
        world->agent_warnings |= 1U << i;
        BoughError warning;
        bough_fail(&warning, BOUGH_ERROR_INVALID, "its agent %s", reasons[i]);
        bough_error_in_object(&warning, body->held->node);
        bough_log(BOUGH_LOG_WARNING, "%s", warning.message);
    }
}

static bool find_wish(const Step *step, BoughBody *body) {
    choose_mesh(step, body);
    warn_of_misfit(step->world, body);
    if (body->navigator) return bough_agent_follow_route(body, step->seconds);
    BoughAgent *agent = body->agent;
    agent->reachable = agent->arrived = false;
    agent->path_length = 0;
    agent->next_corner = 0;
    return true;
}

// One that is held up, or steps back for another, goes on looking along its route.
static BoughVec3 heading_of(const BoughBody *body) {
    BoughVec3 heading = bough_vec3_add(body->velocity, body->wish);
    if (bough_vec3_dot(body->velocity, body->wish) < 0) return body->wish;
    if (body->agent->arrived && body->target)
        return bough_level_part(body, bough_vec3_sub(body->agent->goal, body->feet));
    return heading;
}

static void show_choice(const BoughBody *body, float seconds) {
    BoughCharacter *character = body->character;
    BoughVec3 upright = bough_vec3_scale(body->up, bough_vec3_dot(character->velocity, body->up));
    character->velocity = bough_vec3_add(upright, body->velocity);
    if (body->agent->speed > 0)
        bough_face(body->held->node, body->up, heading_of(body),
                   (double)body->agent->turn_speed * seconds);
}

bool bough_agents_steer(BoughWorld *world, double seconds, BoughError *error) {
    static const BoughQuery agents = {.all = {&BoughAgent_type, &BoughCharacter_type}};
    if (!((float)seconds > 0) || !bough_query_count(world, &agents)) return true;
    Step step = {.world = world, .seconds = (float)seconds};
    bool ok = ready_meshes(&step, error) && gather_bodies(&step, error);
    BoughBody *bodies = step.bodies.items;
    for (size_t i = 0; ok && i < step.bodies.count; i++)
        ok = !bodies[i].agent || find_wish(&step, &bodies[i]) || bough_fail_memory(error);
    ok = ok && (bough_agents_give_way(bodies, step.bodies.count, step.seconds) ||
                bough_fail_memory(error));
    for (size_t i = 0; ok && i < step.bodies.count; i++)
        if (bodies[i].agent) show_choice(&bodies[i], step.seconds);
    bough_free(step.meshes.items);
    bough_free(step.bodies.items);
    return ok;
}
