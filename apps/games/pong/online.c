// Pong over the network. The host runs the rules, and a client only shows what it is sent.
#include "pong.h"

#include <stdio.h>

#define COMPUTER_SKILL 0.6F
#define SECONDS_AFTER_A_WIN 4
#define SECONDS_AFTER_A_JOIN 1.5F // longer than a serve that is already under way takes

static struct {
    const BoughAppOptions *options;
    const char *address;
    bool hosts;
    void *court;
    BoughMenu menu;
    float until_match; // seconds; 0 or less while one is played
    // What a client saw in the step before.
    Match match;
    BoughVec3 ball, velocity;
} online;

static bool load(BoughApp *app, BoughError *error) {
    return load_scene(app, NULL, "pong.yaml", &online.court, error);
}

static bool init(BoughApp *app, BoughError *error) {
    static const char *const shared[] = {"ball", "left", "right"};
    BoughWorld *world = bough_app_world(app);
    bough_app_view(app)->background = BACKGROUND;
    if (!start_match(app, online.court, COMPUTER_SKILL, error)) return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(shared); i++)
        if (!bough_entity_add(world, bough_entity_find(world, shared[i]),
                              BOUGH_TYPE(BoughReplicated), NULL, error))
            return false;
    BoughNetworkOptions options = {.address = online.address,
                                   .components = replicated_components,
                                   .resources = BOUGH_TYPES(BOUGH_TYPE(Match)),
                                   .sends_per_second = 60,
                                   .timeout = 5};
    if (!online.hosts) return bough_network_join(app, &options, error);
    if (!bough_network_host(app, &options, error)) return false;
    if (!online.options->headless) swap_control(world, SIDE_LEFT, 0);
    printf("hosting on port %u\n", bough_network_status(app).port);
    fflush(stdout);
    return true;
}

static uint32_t *owner_of(BoughWorld *world, Side side) {
    return &bough_component(world, paddle_of(world, side), BoughReplicated)->owner;
}

static bool has_paddle(BoughWorld *world, Side side, uint32_t player) {
    return is_player(world, side) && *owner_of(world, side) == player;
}

static bool is_seated(BoughWorld *world, uint32_t player) {
    return has_paddle(world, SIDE_LEFT, player) || has_paddle(world, SIDE_RIGHT, player);
}

// Whoever has watched the longest takes over from the computer, and a new match begins.
static void fill_seat(BoughApp *app, Side side) {
    BoughWorld *world = bough_app_world(app);
    uint32_t player = bough_network_next_player(app, 0);
    while (player && is_seated(world, player)) player = bough_network_next_player(app, player);
    if (!player || is_player(world, side)) return;
    *owner_of(world, side) = player;
    swap_control(world, side, 0);
    online.until_match = SECONDS_AFTER_A_JOIN;
}

static void free_seats(BoughWorld *world) {
    size_t count;
    const BoughPlayerEvent *events =
        bough_world_events(world, BOUGH_TYPE(BoughPlayerEvent), &count);
    for (size_t i = 0; i < count; i++) {
        bool has_joined = events[i].outcome == BOUGH_OUTCOME_JOINED;
        printf("player %u %s\n", events[i].player, has_joined ? "has joined" : "is gone");
        fflush(stdout);
        for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && !has_joined; side++) {
            if (!has_paddle(world, side, events[i].player)) continue;
            *owner_of(world, side) = 0;
            swap_control(world, side, COMPUTER_SKILL);
        }
    }
}

static void run_host(BoughApp *app, float seconds) {
    BoughWorld *world = bough_app_world(app);
    free_seats(world);
    fill_seat(app, SIDE_RIGHT);
    fill_seat(app, SIDE_LEFT);
    if (online.until_match <= 0 && winner_of(bough_resource(world, Match)))
        online.until_match = SECONDS_AFTER_A_WIN;
    if (online.until_match <= 0) return;
    hold_ball(world);
    online.until_match -= seconds;
    if (online.until_match <= 0) start_again(world);
}

// Sparks and noises are not sent: they follow from what has changed.
static void make_effects(BoughWorld *world, const Match *match) {
    BoughEntity ball = bough_entity_find(world, "ball");
    BoughVec3 at = position_of(world, ball), velocity = velocity_of(world, ball);
    if (match->left + match->right > online.match.left + online.match.right) {
        move_to(world, ball, online.ball);
        show_point(world, ball, match->left > online.match.left ? SIDE_RIGHT : SIDE_LEFT);
        move_to(world, ball, at);
    } else if (match->rally > online.match.rally) {
        show_return(world, paddle_of(world, at.x < 0 ? SIDE_LEFT : SIDE_RIGHT), at);
    } else if (velocity.z * online.velocity.z < 0 && velocity.x == online.velocity.x) {
        make_noise(world, NOISE_WALL, at, 0);
    }
    if (velocity.x != 0) leave_trail(world, ball);
    online.ball = at;
    online.velocity = velocity;
}

static void follow_ball(BoughApp *app, uint32_t player) {
    BoughWorld *world = bough_app_world(app);
    Side side = has_paddle(world, SIDE_LEFT, player) ? SIDE_LEFT : SIDE_RIGHT;
    float gap = position_of(world, paddle_of(world, side)).z - online.ball.z;
    robot_tilt(app, BOUGH_PAD_LEFT_Y, clamp(gap / 2, -1, 1));
}

static void show_ending(BoughApp *app, BoughNetworkStatus status) {
    if (online.options->headless && status.outcome != BOUGH_OUTCOME_LEFT) {
        BoughError error;
        bough_fail(&error, BOUGH_ERROR_IO, "%s: %s", online.address, status.reason);
        bough_app_fail(app, &error);
    }
    if (!online.menu.title)
        online.menu = (BoughMenu){
            .title = "No game", .subtitle = status.reason, .accent = ACCENT, .items = {"Quit"}};
    if (choose_from(app, &online.menu, online.options) == 0) bough_app_quit(app);
}

static void update(BoughApp *app, float seconds) {
    BoughWorld *world = bough_app_world(app);
    const Match *match = bough_resource(world, Match);
    BoughNetworkStatus status = bough_network_status(app);
    if (status.state == BOUGH_NETWORK_HOSTING) run_host(app, seconds);
    if (status.state == BOUGH_NETWORK_ENDED) show_ending(app, status);
    if (status.state == BOUGH_NETWORK_JOINED) {
        make_effects(world, match);
        if (plays_itself(online.options)) follow_ball(app, status.player);
    }
    if (winner_of(match) && !winner_of(&online.match)) make_noise_now(app, NOISE_FANFARE);
    online.match = *match;
    if (bough_input_pressed(bough_app_input(app), "pause")) bough_app_quit(app);
}

static void draw(BoughApp *app, BoughCanvas *canvas) {
    BoughWorld *world = bough_app_world(app);
    BoughNetworkStatus status = bough_network_status(app);
    char hint[320];
    if (status.state == BOUGH_NETWORK_ENDED) {
        if (online.menu.title) bough_menu_draw(&online.menu, canvas);
        return;
    }
    if (status.state == BOUGH_NETWORK_JOINING) {
        snprintf(hint, sizeof hint, "Joining %s", online.address);
        draw_hint(canvas, hint);
        return;
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
        draw_side(app, canvas, side, has_paddle(world, side, status.player) ? "YOU" : "OPPONENT");
    const char *winner = winner_of(bough_resource(world, Match));
    snprintf(hint, sizeof hint, "Waiting for a player on port %u", status.port);
    if (winner)
        draw_hint(canvas, winner);
    else if (online.hosts && !bough_network_next_player(app, 0))
        draw_hint(canvas, hint);
    else
        draw_hint(canvas, is_seated(world, status.player)
                              ? "W and S, or Up and Down  ·  Escape to leave"
                              : "Watching  ·  Escape to leave");
}

const BoughGameState *online_state(const BoughAppOptions *options, const char *address,
                                   bool hosts) {
    static const BoughGameState state = {
        .load = load, .init = init, .update = update, .draw = draw};
    online.options = options;
    online.address = address;
    online.hosts = hosts;
    return &state;
}
