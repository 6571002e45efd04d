#include "breakout.h"

#include <stdio.h>

static const char usage[] = "Break the 40 bricks. Move with the arrows, A and D, the mouse or a "
                            "gamepad; launch with Space;\n"
                            "pause with Escape. Headless and with no replay, it plays itself.\n\n"
                            "  --level FILE      play this scene file\n"
                            "  --save FILE       keep the saved game here; without it, a run that "
                            "is headless, recorded or\n"
                            "                    replayed has no saved game\n";

static const BoughVec4 accent = {0.25F, 0.9F, 1, 1};
static const Tally new_game = {.lives = 3, .round = 1};

static struct {
    BoughAppOptions options;
    const char *level_path, *save_path;
    const BoughSetting *best;
    void *level, *saved; // scenes; the second only from choosing to continue until play begins
    BoughEntity table;
    BoughMenu menu;
    char subtitle[96];
    BoughTimer banner;
    bool leaving; // the title has been answered, though its frame may have more steps
} game;

static const BoughGameState title_state, play_state;

static Tally *tally_of(BoughApp *app) {
    return bough_resource(bough_app_world(app), Tally);
}

static bool load_level(BoughApp *app, BoughError *error) {
    return load_scene(app, game.level_path, "breakout.yaml", &game.level, error);
}

static bool lay_table(BoughApp *app, BoughError *error) {
    bough_app_view(app)->background = (BoughVec3){0.025F, 0.025F, 0.07F};
    game.table = spawn_table(app, game.level, error);
    if (!game.table.index)
        return bough_error_in_file(error, game.level_path ? game.level_path : "breakout.yaml");
    serve(bough_app_world(app));
    return true;
}

enum {
    TITLE_CONTINUE,
    TITLE_NEW,
    TITLE_QUIT
};

static bool title_init(BoughApp *app, BoughError *error) {
    bool has_save = game.save_path && bough_can_read_file(game.save_path);
    snprintf(game.subtitle, sizeof game.subtitle, "Best score %s", game.best->text);
    game.menu = (BoughMenu){.title = "BREAKOUT",
                            .subtitle = game.subtitle,
                            .accent = accent,
                            .items = {has_save ? "Continue" : NULL, "New game", "Quit"}};
    *tally_of(app) = new_game;
    if (!lay_table(app, error)) return false;
    start_autopilot(bough_app_world(app));
    return true;
}

// It is tried here, so that a bad file leaves the player at the menu.
static bool read_saved_game(BoughApp *app) {
    BoughError error;
    BoughWorld *world = bough_app_world(app);
    bough_entity_despawn(world, game.table, NULL);
    game.saved = bough_load_scene(game.save_path, NULL, &error);
    if (game.saved && (game.table = spawn_table(app, game.saved, &error)).index) return true;
    bough_release(game.saved);
    game.saved = NULL;
    bough_error_in_file(&error, game.save_path);
    bough_log(BOUGH_LOG_WARNING, "%s", error.message);
    if (!title_init(app, &error)) bough_app_fail(app, &error);
    game.menu.items[TITLE_CONTINUE] = NULL;
    game.menu.subtitle = "The saved game cannot be read";
    return false;
}

static void title_update(BoughApp *app, float seconds) {
    (void)seconds;
    if (game.leaving) return;
    int choice = choose_from(app, &game.menu, &game.options);
    if (choice == TITLE_QUIT) bough_app_quit(app);
    game.leaving = choice == TITLE_NEW || (choice == TITLE_CONTINUE && read_saved_game(app));
    if (game.leaving)
        bough_app_switch(app, &play_state);
    else if (tally_of(app)->lives == 0 || count_with(bough_app_world(app), BOUGH_TYPE(Brick)) == 0)
        bough_app_restart(app);
}

static void title_draw(BoughApp *app, BoughCanvas *canvas) {
    (void)app;
    bough_menu_draw(&game.menu, canvas);
    draw_hint(
        canvas,
        "Arrows or mouse to move  ·  Space to launch  ·  Escape to pause  ·  ` for the console");
}

static void pause_game(BoughApp *app) {
    bough_app_loop(app)->paused = true;
    game.menu =
        (BoughMenu){.title = "Paused",
                    .accent = accent,
                    .items = {"Resume", game.save_path ? "Save" : NULL, "Restart", "Main menu"}};
}

static void show_banner(BoughApp *app) {
    game.banner = (BoughTimer){.seconds = 1.5};
    bough_timer_start(&game.banner, bough_app_loop(app));
}

static bool play_init(BoughApp *app, BoughError *error) {
    game.leaving = false;
    *tally_of(app) = new_game;
    show_banner(app);
    if (!lay_table(app, error)) return false;
    if (!game.saved) return true;
    bough_entity_despawn(bough_app_world(app), game.table, NULL);
    game.table = spawn_table(app, game.saved, error);
    bough_release(game.saved);
    game.saved = NULL;
    pause_game(app);
    return game.table.index != 0;
}

static void keep_best(BoughApp *app) {
    char score[16];
    snprintf(score, sizeof score, "%u", tally_of(app)->score);
    if (tally_of(app)->score > game.best->number && !game.options.replay)
        bough_settings_set(bough_app_settings(app), game.best->name, score, NULL);
}

static void end_game(BoughApp *app) {
    bool record = tally_of(app)->score > game.best->number;
    snprintf(game.subtitle, sizeof game.subtitle, "%u points%s", tally_of(app)->score,
             record ? ", your best yet" : "");
    bough_app_loop(app)->paused = true;
    game.menu = (BoughMenu){.title = "Game over",
                            .subtitle = game.subtitle,
                            .accent = accent,
                            .items = {[PAUSE_RESTART] = "Play again", [PAUSE_LEAVE] = "Main menu"}};
    make_noise_now(app, NOISE_LOSS);
}

static void next_round(BoughApp *app) {
    BoughError error;
    tally_of(app)->round++;
    bough_entity_despawn(bough_app_world(app), game.table, NULL);
    if (!lay_table(app, &error)) bough_app_fail(app, &error);
    make_noise_now(app, NOISE_FANFARE);
    show_banner(app);
}

static void play_update(BoughApp *app, float seconds) {
    (void)seconds;
    BoughWorld *world = bough_app_world(app);
    if (count_with(world, BOUGH_TYPE(Brick)) == 0) next_round(app);
    if (tally_of(app)->lives == 0)
        end_game(app);
    else if (bough_input_pressed(bough_app_input(app), "pause"))
        pause_game(app);
    if (!plays_itself(&game.options)) return;
    robot_tilt(app, BOUGH_PAD_LEFT_X, best_steering(world));
    if (is_serving(world)) robot_tap(app, BOUGH_PAD_A);
}

static void save_game(BoughApp *app) {
    BoughError error;
    BoughScene *scene = bough_world_snapshot(bough_app_world(app), game.table, true, &error);
    bool saved =
        scene && bough_save(scene, game.save_path, &(BoughSaveOptions){.format = "bough"}, &error);
    bough_release(scene);
    game.menu.subtitle = saved ? "Saved" : "The game could not be saved";
    if (!saved) bough_log(BOUGH_LOG_ERROR, "%s", error.message);
}

static void play_paused(BoughApp *app) {
    if (run_pause_menu(app, &game.menu, &game.options, &title_state) == PAUSE_SAVE) save_game(app);
}

static void draw_figure(BoughCanvas *canvas, BoughVec2 at, float anchor, const char *label,
                        uint32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%u", number);
    bough_canvas_text(canvas, at, label,
                      &(BoughTextStyle){.size = 13, .color = accent, .anchor = {anchor, 0}});
    at.y += 14;
    bough_canvas_text(
        canvas, at, text,
        &(BoughTextStyle){.size = 34, .face = BOUGH_FACE_BOLD, .anchor = {anchor, 0}});
}

static void play_draw(BoughApp *app, BoughCanvas *canvas) {
    const Tally *tally = tally_of(app);
    BoughRect area = bough_canvas_area(canvas);
    draw_figure(canvas, (BoughVec2){28, 22}, 0, "SCORE", tally->score);
    if (tally->streak > 1) draw_figure(canvas, (BoughVec2){28, 92}, 0, "STREAK", tally->streak);
    draw_figure(canvas, (BoughVec2){area.width - 28, 22}, 1, "ROUND", tally->round);
    for (uint32_t i = 0; i < tally->lives; i++)
        bough_canvas_fill(canvas, (BoughRect){area.width - 44 - 22 * (float)i, 92, 16, 16}, 8,
                          (BoughVec4){1, 0.95F, 0.75F, 1});
    if (bough_app_loop(app)->paused) {
        bough_menu_draw(&game.menu, canvas);
        return;
    }
    char banner[32];
    snprintf(banner, sizeof banner, "Round %u", tally->round);
    float left = (float)bough_timer_left(&game.banner, bough_app_loop(app));
    BoughTextStyle style = {.size = 56,
                            .face = BOUGH_FACE_BOLD,
                            .color = {1, 1, 1, clamp(2 * left, 0, 1)},
                            .anchor = {0.5F, 0.5F}};
    bough_canvas_text(canvas, (BoughVec2){area.width / 2, area.height / 2}, banner, &style);
    if (is_serving(bough_app_world(app))) draw_hint(canvas, "Space or a click launches the ball");
}

static const BoughGameState title_state = {
    .load = load_level, .init = title_init, .update = title_update, .draw = title_draw};
static const BoughGameState play_state = {.load = load_level,
                                          .init = play_init,
                                          .update = play_update,
                                          .paused = play_paused,
                                          .draw = play_draw,
                                          .free = keep_best};

static bool start(BoughApp *app, BoughError *error) {
    BoughSetting best = {.name = "game.best",
                         .help = "The best score so far",
                         .kind = BOUGH_SETTING_INT,
                         .max = UINT32_MAX};
    return (game.best = bough_settings_define(bough_app_settings(app), &best, error));
}

static void describe(BoughApp *app, char *text, size_t size) {
    const Tally *tally = tally_of(app);
    snprintf(text, size, "score %u\nlives %u\nround %u\nbricks %zu", tally->score, tally->lives,
             tally->round, count_with(bough_app_world(app), BOUGH_TYPE(Brick)));
}

int main(int argc, char **argv) {
    static const BoughAppAction actions[] = {
        {"move", "-left right -a d -pad_left pad_right pad_left_x", "Move the paddle"},
        {"launch", "space mouse_left pad_a", "Launch the ball"},
        {"pause", "escape p pad_start", "Pause and resume"},
        {0}};
    static const BoughPlugin scores = {.name = "scores", .start = start};
    BoughAppOptions *options = &game.options;
    *options = (BoughAppOptions){
        .name = "breakout",
        .window.title = "Breakout",
        .state = &title_state,
        .actions = actions,
        .plugins = BOUGH_PLUGINS(&bough_default_plugins, &effects_plugin, &rules_plugin, &scores)};
    const Option own[] = {{"--level", "FILE", OPTION_TEXT, .variable = &game.level_path},
                          {"--save", "FILE", OPTION_TEXT, .variable = &game.save_path},
                          {0}};
    read_arguments(options, argc, argv, own, usage);

    char *usual_save = NULL;
    if (!game.save_path && !options->headless && !options->record && !options->replay)
        game.save_path = usual_save = bough_config_path(options->name, "saved.bough", NULL);
    int status = run_game(options, describe);
    bough_release(game.saved);
    bough_free(usual_save);
    return status;
}
