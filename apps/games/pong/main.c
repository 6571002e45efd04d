#include "pong.h"

#include <stdio.h>

static const char usage[] =
    "First to 7 wins. W and S move the left paddle, and the arrows the right. 1 and 2 hand a "
    "paddle\n"
    "to the computer and back; Escape pauses. Headless and with no replay, it plays itself.\n\n";

static const BoughVec4 accent = {0.55F, 1, 0.85F, 1};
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
    bough_app_view(app)->background = (BoughVec3){0.015F, 0.035F, 0.05F};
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
                    .accent = accent,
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
        .title = title, .accent = accent, .items = {resume, NULL, restart, "Main menu"}};
}

static void play_update(BoughApp *app, float seconds) {
    (void)seconds;
    BoughWorld *world = bough_app_world(app);
    const BoughInput *input = bough_app_input(app);
    if (bough_input_pressed(input, "swap_left"))
        swap_control(world, SIDE_LEFT, levels[game.level].skill);
    if (bough_input_pressed(input, "swap_right"))
        swap_control(world, SIDE_RIGHT, levels[game.level].skill);
    const Match *match = match_of(app);
    if (match->left >= WINNING_SCORE || match->right >= WINNING_SCORE) {
        stop_play(app, match->left > match->right ? "Orange wins" : "Blue wins", NULL,
                  "Play again");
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

static void draw_side(BoughApp *app, BoughCanvas *canvas, Side side, uint32_t points) {
    char text[16];
    snprintf(text, sizeof text, "%u", points);
    BoughVec2 at = {bough_canvas_area(canvas).width / 2 + (side == SIDE_LEFT ? -110.0F : 110.0F),
                    16};
    BoughTextStyle style = {
        .size = 68, .face = BOUGH_FACE_BOLD, .color = side_colors[side], .anchor = {0.5F, 0}};
    at.y += bough_canvas_text(canvas, at, text, &style).y;
    style.size = 13;
    bough_canvas_text(canvas, at, is_player(bough_app_world(app), side) ? "PLAYER" : "COMPUTER",
                      &style);
}

static void play_draw(BoughApp *app, BoughCanvas *canvas) {
    const Match *match = match_of(app);
    draw_side(app, canvas, SIDE_LEFT, match->left);
    draw_side(app, canvas, SIDE_RIGHT, match->right);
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

int main(int argc, char **argv) {
    static const BoughAppAction actions[] = {
        {"left", "w -s pad_left_y", "Move the left paddle"},
        {"right", "up -down pad_right_y", "Move the right paddle"},
        {"swap_left", "1 pad_left_bumper", "Hand the left paddle to the computer, or back"},
        {"swap_right", "2 pad_right_bumper", "Hand the right paddle to the computer, or back"},
        {"pause", "escape p pad_start", "Pause and resume"},
        {0}};
    game.options = (BoughAppOptions){
        .name = "pong",
        .window.title = "Pong",
        .state = &title_state,
        .actions = actions,
        .plugins = BOUGH_PLUGINS(&bough_default_plugins, &effects_plugin, &rules_plugin)};
    read_arguments(&game.options, argc, argv, NULL, usage);
    return run_game(&game.options, describe);
}
