#include "pong.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "First to 7 wins. W and S move the left paddle, and the arrows the right. 1 and 2 hand a "
    "paddle\n"
    "to the computer and back; Escape pauses. Headless and with no replay, it plays itself.\n\n"
    "  --host [ADDRESS]  wait for a player on 127.0.0.1:27460, or on HOST, HOST:PORT or :PORT\n"
    "  --join ADDRESS    play against a host; online, Escape leaves\n";

static const BoughVec4 side_colors[] = {{1, 0.6F, 0.25F, 1}, {0.4F, 0.7F, 1, 1}};

// Chosen in the menu and not a setting, so that a recording holds it.
static const struct {
    const char *item;
    float skill;
} levels[] = {{"Computer: fair", 0.6F}, {"Computer: hard", 1}, {"Computer: easy", 0.1F}};

static struct {
    BoughAppOptions options;
    void *court;
    size_t level;
    int players;
    BoughMenu menu;
} game;

static const BoughGameState title_state, play_state;

static Match *match_of(BoughApp *app) {
    return bough_resource(bough_app_world(app), Match);
}

static bool load_court(BoughApp *app, BoughError *error) {
    return load_scene(app, NULL, "pong.yaml", &game.court, error);
}

static bool lay_court(BoughApp *app, BoughError *error) {
    bough_app_view(app)->background = BACKGROUND;
    return start_match(app, game.court, levels[game.level].skill, error);
}

enum {
    TITLE_ONE,
    TITLE_TWO,
    TITLE_LEVEL,
    TITLE_QUIT
};

static bool title_init(BoughApp *app, BoughError *error) {
    game.menu =
        (BoughMenu){.title = "PONG",
                    .subtitle = "First to seven",
                    .accent = ACCENT,
                    .items = {"One player", "Two players", levels[game.level].item, "Quit"}};
    return lay_court(app, error);
}

static void title_update(BoughApp *app, float seconds) {
    (void)seconds;
    int choice = choose_from(app, &game.menu, &game.options);
    if (choice == TITLE_ONE || choice == TITLE_TWO) {
        game.players = choice == TITLE_ONE ? 1 : 2;
        bough_app_switch(app, &play_state);
    }
    if (choice == TITLE_LEVEL) game.level = (game.level + 1) % BOUGH_COUNT_OF(levels);
    if (choice == TITLE_QUIT) bough_app_quit(app);
    game.menu.items[TITLE_LEVEL] = levels[game.level].item;
}

static void title_draw(BoughApp *app, BoughCanvas *canvas) {
    (void)app;
    bough_menu_draw(&game.menu, canvas);
    draw_hint(canvas,
              "W and S  ·  Up and Down  ·  1 and 2 swap player and computer  ·  Escape to pause");
}

static bool play_init(BoughApp *app, BoughError *error) {
    if (!lay_court(app, error)) return false;
    for (int side = 0; side < game.players; side++)
        swap_control(bough_app_world(app), (Side)side, 0);
    return true;
}

static void stop_play(BoughApp *app, const char *title, const char *resume, const char *restart) {
    bough_app_loop(app)->paused = true;
    game.menu = (BoughMenu){
        .title = title, .accent = ACCENT, .items = {resume, NULL, restart, "Main menu"}};
}

static void play_update(BoughApp *app, float seconds) {
    (void)seconds;
    BoughWorld *world = bough_app_world(app);
    const BoughInput *input = bough_app_input(app);
    if (bough_input_pressed(input, "swap_left"))
        swap_control(world, SIDE_LEFT, levels[game.level].skill);
    if (bough_input_pressed(input, "swap_right"))
        swap_control(world, SIDE_RIGHT, levels[game.level].skill);
    const char *winner = winner_of(match_of(app));
    if (winner) {
        stop_play(app, winner, NULL, "Play again");
        make_noise_now(app, NOISE_FANFARE);
    } else if (bough_input_pressed(input, "pause")) {
        stop_play(app, "Paused", "Resume", "Restart");
    }
    if (plays_itself(&game.options) && is_player(world, SIDE_LEFT))
        robot_tap(app, (BoughButton)'1');
}

static void play_paused(BoughApp *app) {
    run_pause_menu(app, &game.menu, &game.options, &title_state);
}

void draw_side(BoughApp *app, BoughCanvas *canvas, Side side, const char *player) {
    char text[16];
    snprintf(text, sizeof text, "%u",
             side == SIDE_LEFT ? match_of(app)->left : match_of(app)->right);
    BoughVec2 at = {bough_canvas_area(canvas).width / 2 + (side == SIDE_LEFT ? -110.0F : 110.0F),
                    16};
    BoughTextStyle style = {
        .size = 68, .face = BOUGH_FACE_BOLD, .color = side_colors[side], .anchor = {0.5F, 0}};
    at.y += bough_canvas_text(canvas, at, text, &style).y;
    style.size = 13;
    bough_canvas_text(canvas, at, is_player(bough_app_world(app), side) ? player : "COMPUTER",
                      &style);
}

static void play_draw(BoughApp *app, BoughCanvas *canvas) {
    const Match *match = match_of(app);
    draw_side(app, canvas, SIDE_LEFT, "PLAYER");
    draw_side(app, canvas, SIDE_RIGHT, "PLAYER");
    char rally[32];
    snprintf(rally, sizeof rally, "Rally of %u", match->rally);
    if (match->rally >= 4) draw_hint(canvas, rally);
    if (bough_app_loop(app)->paused) bough_menu_draw(&game.menu, canvas);
}

static const BoughGameState title_state = {
    .load = load_court, .init = title_init, .update = title_update, .draw = title_draw};
static const BoughGameState play_state = {.load = load_court,
                                          .init = play_init,
                                          .update = play_update,
                                          .paused = play_paused,
                                          .draw = play_draw};

static void describe(BoughApp *app, char *text, size_t size) {
    snprintf(text, size, "score %u-%u", match_of(app)->left, match_of(app)->right);
}

// The parser has no option whose value may be left out.
static void complete_host(int argc, char **argv) {
    static char on_loopback[] = "--host=127.0.0.1";
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--host") == 0 && (i + 1 == argc || argv[i + 1][0] == '-'))
            argv[i] = on_loopback;
}

int main(int argc, char **argv) {
    static const BoughAppAction actions[] = {
        {"left", "w -s pad_left_y", "Move the left paddle"},
        {"right", "up -down pad_right_y", "Move the right paddle"},
        {"swap_left", "1 pad_left_bumper", "Hand the left paddle to the computer, or back"},
        {"swap_right", "2 pad_right_bumper", "Hand the right paddle to the computer, or back"},
        {"pause", "escape p pad_start", "Pause and resume"},
        {0}};
    game.options =
        (BoughAppOptions){.name = "pong",
                          .window.title = "Pong",
                          .state = &title_state,
                          .actions = actions,
                          .plugins = BOUGH_PLUGINS(&bough_default_plugins, &bough_network_plugin,
                                                   &effects_plugin, &rules_plugin)};
    const char *host = NULL, *join = NULL;
    const Option own[] = {{"--host", "ADDRESS", OPTION_TEXT, &host, NULL},
                          {"--join", "ADDRESS", OPTION_TEXT, &join, NULL},
                          {0}};
    complete_host(argc, argv);
    read_arguments(&game.options, argc, argv, own, usage);
    if ((host != NULL) + (join != NULL) + (game.options.record || game.options.replay) > 1) {
        fputs("pong: give only one of --host, --join, --record and --replay\n", stderr);
        return 2;
    }
    if (host || join) {
        game.options.state = online_state(&game.options, host ? host : join, host);
        if (!game.options.frames) game.options.frames = UINT64_MAX; // headless too
    }
    return run_game(&game.options, describe);
}
