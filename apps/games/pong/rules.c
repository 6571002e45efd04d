#include "pong.h"

#include <math.h>

#define HALF_LENGTH 12.5F
#define HALF_WIDTH 7.0F
#define BALL_RADIUS 0.32F
#define PADDLE_REACH 1.5F
#define PADDLE_HALF_DEPTH 0.3F
#define PADDLE_SPEED 17.0F
#define SERVE_SPEED 13.0F
#define TOP_SPEED 38.0F

typedef struct PongPaddle {
    Side side;
} Paddle;

typedef struct PongPlayer {
    char unused;
} Player;

typedef struct Computer {
    float skill, aim;
} Computer;

typedef struct PongBall {
    float radius;
} Ball;

typedef struct Moving {
    BoughVec3 velocity;
} Moving;

static const char *const side_names[] = {"left", "right", NULL};

BOUGH_DEFINE_COMPONENT(Match, .help = "A resource: how the match stands",
                       BOUGH_FIELDS(BOUGH_FIELD(Match, left, .help = "Points"),
                                    BOUGH_FIELD(Match, right, .help = "Points"),
                                    BOUGH_FIELD(Match, rally, .help = "Returns since the serve")));
BOUGH_DEFINE_COMPONENT(Paddle, .help = "Returns the ball",
                       BOUGH_FIELDS(BOUGH_CHOICE_FIELD(Paddle, side, side_names,
                                                       .help = "The end that it guards")));
BOUGH_DEFINE_COMPONENT(Player, .help = "Makes a paddle follow its side's keys");
BOUGH_DEFINE_COMPONENT(
    Computer, .help = "Makes a paddle play by itself",
    BOUGH_FIELDS(
        BOUGH_FIELD(Computer, skill, .initial = {0.5}, .max = 1, .help = "Its speed and judgement"),
        BOUGH_FIELD(Computer, aim, .help = "How far off it is for this return, from -1 to 1")));
BOUGH_DEFINE_COMPONENT(Ball, .help = "What is served",
                       BOUGH_FIELDS(BOUGH_FIELD(Ball, radius, .initial = {BALL_RADIUS},
                                                .help = "Where it bounces")));
BOUGH_DEFINE_COMPONENT(Moving, .help = "A ball in play",
                       BOUGH_FIELDS(BOUGH_FIELD(Moving, velocity, .help = "Units a second")));

const BoughType *const replicated_components[] = {&Player_type, &Moving_type, NULL};

const char *winner_of(const Match *match) {
    if (match->left < WINNING_SCORE && match->right < WINNING_SCORE) return NULL;
    return match->left > match->right ? "Orange wins" : "Blue wins";
}

BoughVec3 velocity_of(BoughWorld *world, BoughEntity ball) {
    const Moving *moving = bough_component(world, ball, Moving);
    return moving ? moving->velocity : (BoughVec3){0};
}

static bool is_client(const BoughApp *app) {
    BoughNetworkState state = bough_network_status(app).state;
    return state != BOUGH_NETWORK_OFFLINE && state != BOUGH_NETWORK_HOSTING;
}

BoughEntity paddle_of(BoughWorld *world, Side side) {
    return bough_entity_find(world, side_names[side]);
}

bool is_player(BoughWorld *world, Side side) {
    return bough_component(world, paddle_of(world, side), Player) != NULL;
}

void swap_control(BoughWorld *world, Side side, float skill) {
    BoughEntity paddle = paddle_of(world, side);
    if (is_player(world, side)) {
        bough_entity_remove(world, paddle, BOUGH_TYPE(Player), NULL);
        bough_entity_add(world, paddle, BOUGH_TYPE(Computer), &(Computer){.skill = skill}, NULL);
    } else {
        bough_entity_remove(world, paddle, BOUGH_TYPE(Computer), NULL);
        bough_entity_add(world, paddle, BOUGH_TYPE(Player), NULL, NULL);
    }
}

// The ball waits in the middle for a second.
static void serve(BoughWorld *world, BoughEntity ball, Side towards) {
    move_to(world, ball, bough_vec3(0, position_of(world, ball).y, 0));
    bough_entity_teleported(world, ball);
    bough_resource(world, Match)->rally = 0;
    BoughVec3 way = {towards == SIDE_LEFT ? -1 : 1, 0, random_between(world, -0.5F, 0.5F)};
    Moving moving = {bough_vec3_scale(bough_vec3_normalize(way), SERVE_SPEED)};
    bough_entity_remove(world, ball, BOUGH_TYPE(Moving), NULL);
    bough_world_delay(world, 1,
                      &(BoughCommand){BOUGH_COMMAND_ADD, ball, BOUGH_TYPE(Moving), &moving}, NULL);
}

void start_again(BoughWorld *world) {
    *bough_resource(world, Match) = (Match){0};
    serve(world, first_with(world, BOUGH_TYPE(Ball)), SIDE_LEFT);
}

void hold_ball(BoughWorld *world) {
    bough_entity_remove(world, first_with(world, BOUGH_TYPE(Ball)), BOUGH_TYPE(Moving), NULL);
}

bool start_match(BoughApp *app, const void *scene, float skill, BoughError *error) {
    BoughWorld *world = bough_app_world(app);
    const BoughScene *court = bough_cast(BoughScene, scene);
    if (!court) return bough_fail(error, BOUGH_ERROR_INVALID, "the court is not a scene");
    if (!bough_world_spawn_scene(world, bough_app_stage(app), court->root, error).index)
        return false;
    start_again(world);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
        if (!bough_entity_add(world, paddle_of(world, side), BOUGH_TYPE(Computer),
                              &(Computer){.skill = skill}, error))
            return false;
    return true;
}

static void slide(BoughWorld *world, BoughEntity paddle, float distance) {
    BoughVec3 at = position_of(world, paddle);
    at.z = clamp(at.z + distance, PADDLE_REACH - HALF_WIDTH, HALF_WIDTH - PADDLE_REACH);
    move_to(world, paddle, at);
}

// A player who has the keyboard alone may use either side's keys.
static void steer_players(const BoughRun *run) {
    if (is_client(run->context)) return;
    const BoughReplicated *online = bough_column(run, BoughReplicated);
    for (size_t i = 0; i < run->count; i++) {
        const BoughInput *input = bough_network_input(run->context, online ? online[i].owner : 0);
        Side side = bough_column(run, Paddle)[i].side,
             other = side == SIDE_LEFT ? SIDE_RIGHT : SIDE_LEFT;
        float up = bough_input_axis(input, side_names[side]);
        if (online || !is_player(run->world, other))
            up += bough_input_axis(input, side_names[other]);
        slide(run->world, run->entities[i], -clamp(up, -1, 1) * PADDLE_SPEED * run->seconds);
    }
}

// It works out where the ball will come, less well the faster that is.
static void steer_computers(const BoughRun *run) {
    if (is_client(run->context)) return;
    BoughEntity ball = first_with(run->world, BOUGH_TYPE(Moving));
    BoughVec3 at = position_of(run->world, ball), velocity = velocity_of(run->world, ball);
    for (size_t i = 0; i < run->count; i++) {
        Computer *computer = &bough_column(run, Computer)[i];
        BoughVec3 paddle = position_of(run->world, run->entities[i]);
        float goal = 0;
        if (velocity.x * paddle.x > 0) {
            float error =
                computer->aim * bough_vec3_length(velocity) * (0.19F - 0.125F * computer->skill);
            goal = after_bounces(at.z + velocity.z * (paddle.x - at.x) / velocity.x,
                                 HALF_WIDTH - BALL_RADIUS) +
                   error;
        } else {
            computer->aim = random_between(run->world, -1, 1);
        }
        float most = PADDLE_SPEED * (0.4F + 0.5F * computer->skill) * run->seconds;
        slide(run->world, run->entities[i], clamp((goal - paddle.z) * 0.2F, -most, most));
    }
}

void show_return(BoughWorld *world, BoughEntity paddle, BoughVec3 contact) {
    uint32_t rally = bough_resource(world, Match)->rally;
    make_noise(world, NOISE_PADDLE, contact, rally < 12 ? (int)rally : 12);
    throw_sparks(world, paddle, 6, 3);
}

void show_point(BoughWorld *world, BoughEntity ball, Side loser) {
    make_noise(world, is_player(world, loser) ? NOISE_LOSS : NOISE_PRIZE, position_of(world, ball),
               0);
    throw_sparks(world, ball, 24, 7);
}

// Where it meets the paddle sets its new direction, and each return makes it faster.
static void meet_paddle(BoughWorld *world, BoughVec3 from, BoughVec3 *to, BoughVec3 *velocity,
                        float radius) {
    BoughEntity paddle = paddle_of(world, velocity->x < 0 ? SIDE_LEFT : SIDE_RIGHT);
    BoughVec3 middle = position_of(world, paddle);
    float face = middle.x - copysignf(PADDLE_HALF_DEPTH + radius, middle.x);
    float when = (face - from.x) / (to->x - from.x);
    BoughVec3 contact = bough_vec3_lerp(from, *to, when);
    float place = (contact.z - middle.z) / (PADDLE_REACH + radius);
    if (!(when >= 0 && when <= 1 && fabsf(place) <= 1)) return;
    float speed = fminf(bough_vec3_length(*velocity) * 1.07F, TOP_SPEED);
    *velocity = bough_vec3_scale(
        bough_vec3_normalize(bough_vec3(copysignf(1, -middle.x), 0, place * 1.1F)), speed);
    *to = contact;
    bough_resource(world, Match)->rally++;
    show_return(world, paddle, contact);
}

static void score(BoughWorld *world, BoughEntity ball, Side loser) {
    Match *match = bough_resource(world, Match);
    ++*(loser == SIDE_LEFT ? &match->right : &match->left);
    show_point(world, ball, loser);
    serve(world, ball, loser);
}

static void move_balls(const BoughRun *run) {
    if (is_client(run->context)) return;
    for (size_t i = 0; i < run->count; i++) {
        BoughVec3 *velocity = &bough_column(run, Moving)[i].velocity;
        float radius = bough_column(run, Ball)[i].radius;
        BoughVec3 from = position_of(run->world, run->entities[i]);
        BoughVec3 to = bough_vec3_add(from, bough_vec3_scale(*velocity, run->seconds));
        if (fabsf(to.z) > HALF_WIDTH - radius) {
            to.z = after_bounces(to.z, HALF_WIDTH - radius);
            velocity->z = -velocity->z;
            make_noise(run->world, NOISE_WALL, to, 0);
        }
        meet_paddle(run->world, from, &to, velocity, radius);
        leave_trail(run->world, run->entities[i]);
        move_to(run->world, run->entities[i], to);
        if (fabsf(to.x) > HALF_LENGTH)
            score(run->world, run->entities[i], to.x < 0 ? SIDE_LEFT : SIDE_RIGHT);
    }
}

static bool start(BoughApp *app, BoughError *error) {
    const BoughSystem systems[] = {
        {.name = "players",
         .query.all = {BOUGH_TYPE(Paddle), BOUGH_TYPE(Player)},
         .run = steer_players,
         .context = app},
        {.name = "computers",
         .query.all = {BOUGH_TYPE(Paddle), BOUGH_TYPE(Computer)},
         .run = steer_computers,
         .context = app},
        {.name = "balls",
         .query.all = {BOUGH_TYPE(Ball), BOUGH_TYPE(Moving)},
         .run = move_balls,
         .context = app},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(systems); i++)
        if (!bough_world_add_system(bough_app_world(app), &systems[i], error)) return false;
    return bough_resource(bough_app_world(app), Match) || bough_fail_memory(error);
}

const BoughPlugin rules_plugin = {
    .name = "rules", .needs = BOUGH_NAMES("entities", "input", "effects"), .start = start};
