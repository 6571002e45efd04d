#include "breakout.h"

#include <math.h>

#define BALL_RADIUS 0.32F
#define PADDLE_SPEED 24.0F
#define PADDLE_HALF_DEPTH 0.3F
#define TOP_SPEED 26.0F
#define WIDENING 1.6F

enum {
    MOVES_PER_STEP = 4, // so that the fastest ball moves less than its radius in each
    MOST_BALLS = 6,
    LONGEST_STREAK = 8,
};

typedef enum Prize {
    PRIZE_NONE,
    PRIZE_WIDE,
    PRIZE_BALLS,
    PRIZE_SLOW,
    PRIZE_LIFE
} Prize;

static const char *const prize_names[] = {"none", "wide", "balls", "slow", "life", NULL};

typedef struct Arena {
    float half_width, far, near;
} Arena;

typedef struct Brick {
    uint32_t points, hits;
    Prize prize;
    BoughVec2 half_size;
} Brick;

typedef struct BreakoutPaddle {
    float half_width, wide_seconds;
} Paddle;

typedef struct Autopilot {
    char unused;
} Autopilot;

typedef struct BreakoutBall {
    BoughVec3 direction;
    BoughEntity held_by;
} Ball;

typedef struct Falling {
    Prize prize;
} Falling;

BOUGH_DEFINE_COMPONENT(
    Tally, .help = "A resource: how the game stands",
    BOUGH_FIELDS(BOUGH_FIELD(Tally, score, .help = "Points"),
                 BOUGH_FIELD(Tally, lives, .max = 9, .help = "The ball in play among them"),
                 BOUGH_FIELD(Tally, round, .help = "From 1"),
                 BOUGH_FIELD(Tally, streak, .max = LONGEST_STREAK,
                             .help = "Bricks since the paddle was touched"),
                 BOUGH_FIELD(Tally, speed, .max = TOP_SPEED, .help = "Of the balls")));
BOUGH_DEFINE_COMPONENT(Arena, .help = "A resource: where the walls are",
                       BOUGH_FIELDS(BOUGH_FIELD(Arena, half_width, .initial = {10}, .min = 3,
                                                .max = 1000, .help = "In x"),
                                    BOUGH_FIELD(Arena, far, .initial = {-12},
                                                .help = "The z of the back wall"),
                                    BOUGH_FIELD(Arena, near, .initial = {12},
                                                .help = "The z past which a ball is lost")));
BOUGH_DEFINE_COMPONENT(
    Brick, .help = "Breaks when a ball hits it",
    BOUGH_FIELDS(
        BOUGH_FIELD(Brick, points, .initial = {10}, .max = 10000, .help = "For breaking it"),
        BOUGH_FIELD(Brick, hits, .initial = {1}, .max = 9, .help = "That it can still take"),
        BOUGH_CHOICE_FIELD(Brick, prize, prize_names, .help = "What falls out of it"),
        BOUGH_FIELD(Brick, half_size, .initial = {0.85, 0.45}, .help = "In x and z")));
BOUGH_DEFINE_COMPONENT(Paddle, .help = "The player's bat",
                       BOUGH_FIELDS(BOUGH_FIELD(Paddle, half_width, .initial = {1.6}, .min = 0.1,
                                                .max = 100, .help = "At a scale of 1"),
                                    BOUGH_FIELD(Paddle, wide_seconds,
                                                .help = "For which it stays widened")));
BOUGH_DEFINE_COMPONENT(Autopilot, .help = "Makes a paddle play by itself");
BOUGH_DEFINE_COMPONENT(
    Ball, .help = "Bounces",
    BOUGH_FIELDS(BOUGH_FIELD(Ball, direction, .initial = {0, 0, -1}, .help = "Of unit length"),
                 BOUGH_ENTITY_FIELD(Ball, held_by, .help = "The paddle, until it is launched")));
BOUGH_DEFINE_COMPONENT(Falling, .help = "A prize on its way to the paddle",
                       BOUGH_FIELDS(BOUGH_CHOICE_FIELD(Falling, prize, prize_names,
                                                       .help = "What catching it does")));

static const BoughQuery balls_query = {.all = {BOUGH_TYPE(Ball)}};
static const BoughQuery bricks_query = {.all = {BOUGH_TYPE(Brick)}};

static BoughEntity the_paddle(BoughWorld *world) {
    return first_with(world, BOUGH_TYPE(Paddle));
}

// 0 if it is gone, as a level can arrange.
static float reach_of(BoughWorld *world, BoughEntity entity) {
    const Paddle *paddle = bough_component(world, entity, Paddle);
    const BoughNode *node = bough_entity_node(world, entity);
    return paddle && node ? paddle->half_width * bough_node_scale(node).x : 0;
}

static float round_speed(const Tally *tally) {
    return fminf(11 + 2 * (float)tally->round, TOP_SPEED);
}

static BoughVec3 heading(float sideways) {
    return bough_vec3_normalize(bough_vec3(sideways, 0, -1));
}

static void spawn_ball(BoughWorld *world, Ball ball) {
    BoughVec3 at = position_of(world, the_paddle(world));
    at.z -= PADDLE_HALF_DEPTH + BALL_RADIUS;
    bough_entity_add(world, spawn_piece(world, "ball", at), BOUGH_TYPE(Ball), &ball, NULL);
}

void serve(BoughWorld *world) {
    Tally *tally = bough_resource(world, Tally);
    tally->speed = round_speed(tally);
    tally->streak = 0;
    spawn_ball(world, (Ball){heading(random_between(world, -0.5F, 0.5F)), the_paddle(world)});
}

bool is_serving(BoughWorld *world) {
    const Ball *ball = bough_component(world, first_with(world, BOUGH_TYPE(Ball)), Ball);
    return ball && bough_entity_alive(world, ball->held_by);
}

void start_autopilot(BoughWorld *world) {
    bough_entity_add(world, the_paddle(world), BOUGH_TYPE(Autopilot), NULL, NULL);
}

float best_steering(BoughWorld *world) {
    BoughVec3 paddle = position_of(world, the_paddle(world));
    BoughVec3 brick = position_of(world, first_with(world, BOUGH_TYPE(Brick)));
    float limit = bough_resource(world, Arena)->half_width - BALL_RADIUS;
    float soonest = INFINITY, goal = 0;
    for (BoughRun run = bough_query(world, &balls_query); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) {
            BoughVec3 at = position_of(world, run.entities[i]),
                      way = bough_column(&run, Ball)[i].direction;
            float distance = (paddle.z - at.z) / way.z;
            if (!(way.z > 0 && distance > 0 && distance < soonest)) continue;
            soonest = distance;
            goal = after_bounces(at.x + way.x * distance, limit);
            goal -= clamp((brick.x - goal) / (paddle.z - brick.z), -0.9F, 0.9F); // aims at a brick
        }
    return clamp(goal - paddle.x, -1, 1);
}

static void steer_paddle(const BoughRun *run) {
    BoughWorld *world = run->world;
    const BoughInput *input = bough_app_input(run->context);
    BoughNode *node = bough_entity_node(world, run->entities[0]);
    Paddle *paddle = bough_column(run, Paddle);
    bool automatic = bough_column(run, Autopilot) != NULL;
    if (!node) return;

    paddle->wide_seconds = fmaxf(paddle->wide_seconds - run->seconds, 0);
    BoughVec3 scale = bough_node_scale(node), at = bough_node_translation(node);
    scale.x += clamp((paddle->wide_seconds > 0 ? WIDENING : 1) - scale.x, -0.05F, 0.05F);
    bough_node_set_scale(node, scale);

    float half_width = bough_resource(world, Arena)->half_width;
    BoughPointer pointer = bough_input_pointer(input);
    at.x += (automatic ? best_steering(world) : bough_input_axis(input, "move")) * PADDLE_SPEED *
            run->seconds;
    if (!automatic && pointer.moved && pointer.area.y > 0)
        at.x = (pointer.position.x - pointer.area.x / 2) / pointer.area.y * 1.8F * half_width;
    float limit = half_width - reach_of(world, run->entities[0]);
    at.x = clamp(at.x, -limit, limit);
    bough_node_set_translation(node, at);
}

static void hit_brick(BoughWorld *world, BoughEntity entity, Brick *brick) {
    Tally *tally = bough_resource(world, Tally);
    BoughVec3 at = position_of(world, entity);
    BoughNode *node = bough_entity_node(world, entity);
    if (--brick->hits > 0 && node) {
        make_noise(world, NOISE_WALL, at, 7);
        throw_sparks(world, entity, 4, 3);
        BoughVec3 scale = bough_node_scale(node);
        bough_node_set_scale(node, bough_vec3(scale.x, scale.y / 2, scale.z));
        bough_node_set_translation(node, bough_vec3(at.x, at.y / 2, at.z));
        return;
    }
    tally->streak += tally->streak < LONGEST_STREAK;
    tally->score += brick->points * tally->streak;
    tally->speed = fminf(tally->speed + 0.2F, TOP_SPEED);
    make_noise(world, NOISE_BREAK, at, 2 * (int)tally->streak - 2);
    throw_sparks(world, entity, 12, 5);
    if (brick->prize != PRIZE_NONE)
        bough_entity_add(
            world, spawn_piece(world, prize_names[brick->prize], bough_vec3(at.x, 0.6F, at.z)),
            BOUGH_TYPE(Falling), &(Falling){brick->prize}, NULL);
    bough_entity_despawn(world, entity, NULL);
}

// Turns the ball from the first brick that it is going into, by the side that it is least far past.
static void bounce_off_bricks(BoughWorld *world, Ball *ball, BoughVec3 at) {
    for (BoughRun run = bough_query(world, &bricks_query); bough_run_next(&run);) {
        Brick *bricks = bough_column(&run, Brick);
        for (size_t i = 0; i < run.count; i++) {
            BoughVec3 from = bough_vec3_sub(at, position_of(world, run.entities[i]));
            float past_x = bricks[i].half_size.x + BALL_RADIUS - fabsf(from.x);
            float past_z = bricks[i].half_size.y + BALL_RADIUS - fabsf(from.z);
            if (!(past_x > 0 && past_z > 0) || bricks[i].hits == 0) continue;
            bool side = past_x < past_z;
            float *part = side ? &ball->direction.x : &ball->direction.z;
            if (*part * (side ? from.x : from.z) >= 0) continue;
            *part = -*part;
            hit_brick(world, run.entities[i], &bricks[i]);
            return;
        }
    }
}

// -1 at the paddle's left end and 1 at its right; NaN unless something of this radius touches it.
static float place_on_paddle(BoughWorld *world, BoughVec3 at, float radius) {
    BoughVec3 from = bough_vec3_sub(at, position_of(world, the_paddle(world)));
    float place = from.x / (reach_of(world, the_paddle(world)) + radius);
    return fabsf(place) <= 1 && fabsf(from.z) <= PADDLE_HALF_DEPTH + radius ? place : NAN;
}

static void bounce(BoughWorld *world, Ball *ball, BoughVec3 at) {
    const Arena *arena = bough_resource(world, Arena);
    BoughVec3 *way = &ball->direction;
    bool side = fabsf(at.x) > arena->half_width - BALL_RADIUS && at.x * way->x > 0;
    bool back = at.z < arena->far + BALL_RADIUS && way->z < 0;
    if (side) way->x = -way->x;
    if (back) way->z = -way->z;
    if (side || back) make_noise(world, NOISE_WALL, at, 0);
    float place = way->z > 0 ? place_on_paddle(world, at, BALL_RADIUS) : NAN;
    if (!isnan(place)) {
        // A little chance, or the same returns could miss the last bricks for ever.
        *way = heading(place * 1.8F + random_between(world, -0.08F, 0.08F));
        bough_resource(world, Tally)->streak = 0;
        make_noise(world, NOISE_PADDLE, at, 0);
    }
    bounce_off_bricks(world, ball, at);
}

static void carry(const BoughRun *run, Ball *ball, BoughEntity entity) {
    BoughVec3 at = position_of(run->world, entity);
    at.x = position_of(run->world, ball->held_by).x;
    move_to(run->world, entity, at);
    if (!bough_input_pressed(bough_app_input(run->context), "launch") &&
        !bough_component(run->world, ball->held_by, Autopilot))
        return;
    ball->held_by = NO_ENTITY;
    make_noise(run->world, NOISE_PADDLE, at, 5);
}

static void move_balls(const BoughRun *run) {
    BoughWorld *world = run->world;
    for (size_t i = 0; i < run->count; i++) {
        Ball *ball = &bough_column(run, Ball)[i];
        if (bough_entity_alive(world, ball->held_by)) {
            carry(run, ball, run->entities[i]);
            continue;
        }
        leave_trail(world, run->entities[i]);
        BoughVec3 at = position_of(world, run->entities[i]);
        float stride = bough_resource(world, Tally)->speed * run->seconds / MOVES_PER_STEP;
        for (int move = 0; move < MOVES_PER_STEP; move++) {
            at = bough_vec3_add(at, bough_vec3_scale(ball->direction, stride));
            bounce(world, ball, at);
        }
        move_to(world, run->entities[i], at);
        if (at.z <= bough_resource(world, Arena)->near) continue;
        throw_sparks(world, run->entities[i], 16, 6);
        bough_entity_despawn(world, run->entities[i], NULL);
    }
}

static void award(BoughWorld *world, Prize prize) {
    Tally *tally = bough_resource(world, Tally);
    tally->score += 100;
    Paddle *paddle = bough_component(world, the_paddle(world), Paddle);
    if (prize == PRIZE_WIDE && paddle) paddle->wide_seconds = 15;
    if (prize == PRIZE_SLOW) tally->speed = round_speed(tally) * 0.8F;
    if (prize == PRIZE_LIFE) tally->lives += tally->lives < 9;
    if (prize != PRIZE_BALLS || count_with(world, BOUGH_TYPE(Ball)) + 2 > MOST_BALLS) return;
    spawn_ball(world, (Ball){.direction = heading(-0.6F)});
    spawn_ball(world, (Ball){.direction = heading(0.6F)});
}

static void drop_prizes(const BoughRun *run) {
    for (size_t i = 0; i < run->count; i++) {
        BoughVec3 at = position_of(run->world, run->entities[i]);
        at.z += 6 * run->seconds;
        move_to(run->world, run->entities[i], at);
        bool caught = !isnan(place_on_paddle(run->world, at, 0.55F));
        if (caught) {
            make_noise(run->world, NOISE_PRIZE, at, 0);
            throw_sparks(run->world, run->entities[i], 10, 4);
            award(run->world, bough_column(run, Falling)[i].prize);
        }
        if (caught || at.z > bough_resource(run->world, Arena)->near)
            bough_entity_despawn(run->world, run->entities[i], NULL);
    }
}

static void lose_life(const BoughRun *run) {
    Tally *tally = bough_resource(run->world, Tally);
    if (tally->lives == 0 || count_with(run->world, BOUGH_TYPE(Ball)) > 0) return;
    if (--tally->lives == 0) return;
    make_noise(run->world, NOISE_LOSS, position_of(run->world, run->entities[0]), 0);
    serve(run->world);
}

static const char *fault_of(BoughWorld *world) {
    const BoughNode *parts = bough_node_find(bough_world_root(world), "parts");
    if (count_with(world, BOUGH_TYPE(Paddle)) != 1 || !bough_entity_node(world, the_paddle(world)))
        return "one node with a Paddle";
    if (!bough_entity_find(world, "pieces").index) return "an entity named 'pieces'";
    if (!parts || !bough_node_find(parts, "ball")) return "a node named 'ball' under 'parts'";
    for (BoughRun run = bough_query(world, &bricks_query); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++)
            if (!bough_entity_node(world, run.entities[i]) ||
                bough_column(&run, Brick)[i].hits == 0)
                return "each Brick to have a node, and hits of 1 or more";
    return count_with(world, BOUGH_TYPE(Brick)) ? NULL : "a Brick";
}

BoughEntity spawn_table(BoughApp *app, const void *scene, BoughError *error) {
    BoughWorld *world = bough_app_world(app);
    const BoughScene *level = bough_cast(BoughScene, scene);
    BoughEntity table =
        level ? bough_world_spawn_scene(world, bough_app_stage(app), level->root, error)
              : NO_ENTITY;
    if (level && !table.index) return NO_ENTITY;
    const char *fault = level ? fault_of(world) : "to be a scene";
    if (!fault) return table;
    bough_entity_despawn(world, table, NULL);
    bough_fail(error, BOUGH_ERROR_INVALID, "a level needs %s", fault);
    return NO_ENTITY;
}

static bool start(BoughApp *app, BoughError *error) {
    BoughWorld *world = bough_app_world(app);
    const BoughSystem systems[] = {
        {.name = "paddle", .query.all = {BOUGH_TYPE(Paddle)}, .run = steer_paddle, .context = app},
        {.name = "balls", .query = balls_query, .run = move_balls, .context = app},
        {.name = "prizes", .query.all = {BOUGH_TYPE(Falling)}, .run = drop_prizes},
        {.name = "lives", .query.all = {BOUGH_TYPE(Paddle)}, .run = lose_life},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(systems); i++)
        if (!bough_world_add_system(world, &systems[i], error)) return false;
    return (bough_resource(world, Tally) && bough_resource(world, Arena)) ||
           bough_fail_memory(error);
}

const BoughPlugin rules_plugin = {
    .name = "rules", .needs = BOUGH_NAMES("entities", "input", "effects"), .start = start};
