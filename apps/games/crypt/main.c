// The program, and its states: the title, and play with its menus.
#include "crypt.h"

#include <stdio.h>

static const char usage[] =
    "Fetch the key from the crypt, and get out. Move with W, A, S and D, and look with the mouse\n"
    "or the arrows; slash with Space or a click; roll with Shift or the right button; pause with\n"
    "Escape. A gamepad works too. Headless and with no replay, it plays itself.\n\n"
    "  --level FILE      play this scene file\n"
    "  --save FILE       keep the saved game here; without it, a run that plays itself, is\n"
    "                    recorded or replayed, or has a --level has no saved game\n"
    "  --demo            play itself in the window\n"
    "  --fps N           make every frame last an Nth of a second, whatever the clock says\n";

static const char controls[] =
    "W A S D to move  ·  mouse or arrows to look  ·  Space to slash  ·  Shift to roll";

static struct {
    BoughAppOptions options;
    BoughAppOptions manner; // the same, but headless for a demo, so that it plays itself
    const char *level_path, *save_path;
    bool demo, resuming;
    uint64_t fps, ticks;
    BoughEntity level;
    BoughMenu menu;
    char subtitle[96];
} game;

static const BoughGameState title_state, play_state;

static bool has_robot(void) {
    return plays_itself(&game.manner);
}

static bool has_save(void) {
    return game.save_path && bough_can_read_file(game.save_path);
}

static Quest *quest_of(BoughApp *app) {
    return bough_resource(bough_app_world(app), Quest);
}

static void set_view(BoughApp *app) {
    bough_app_view(app)->background = (BoughVec3){0.02F, 0.03F, 0.08F};
}

enum {
    TITLE_CONTINUE,
    TITLE_NEW,
    TITLE_QUIT
};

static bool title_init(BoughApp *app, BoughError *error) {
    bool has_failed = game.resuming;
    game.resuming = false;
    game.menu =
        (BoughMenu){.title = "CRYPT",
                    .subtitle = has_failed ? "The saved game cannot be read" : NULL,
                    .accent = gold,
                    .items = {has_save() && !has_failed ? "Continue" : NULL, "New game", "Quit"}};
    set_view(app);
    return spawn_level(app, game.level_path, error).index != 0;
}

// One step places the camera. With no more, play starts at the same time at any frame rate.
static void title_update(BoughApp *app, float seconds) {
    (void)seconds;
    bough_app_loop(app)->paused = true;
}

static void title_paused(BoughApp *app) {
    int choice = choose_from(app, &game.menu, &game.manner);
    if (choice == TITLE_QUIT) bough_app_quit(app);
    game.resuming = choice == TITLE_CONTINUE;
    if (game.resuming || choice == TITLE_NEW) bough_app_switch(app, &play_state);
}

static void title_draw(BoughApp *app, BoughCanvas *canvas) {
    (void)app;
    bough_menu_draw(&game.menu, canvas);
    draw_hint(canvas, controls);
}

static void show_menu(BoughApp *app, BoughMenu menu) {
    bough_app_loop(app)->paused = true;
    bough_app_capture_mouse(app, false);
    game.menu = menu;
    game.menu.accent = gold;
}

static void pause_game(BoughApp *app) {
    show_menu(app, (BoughMenu){.title = "Paused",
                               .items = {"Resume", game.save_path ? "Save" : NULL, "Restart",
                                         "Main menu"}});
}

static bool play_init(BoughApp *app, BoughError *error) {
    set_view(app);
    if (game.resuming) {
        game.level = spawn_saved_game(app, game.save_path, error);
        game.resuming = !game.level.index;
        if (game.resuming) {
            bough_log(BOUGH_LOG_WARNING, "%s", error->message);
            bough_app_switch(app, &title_state);
        }
        pause_game(app);
        return true;
    }
    bough_app_capture_mouse(app, !has_robot());
    game.level = spawn_level(app, game.level_path, error);
    return game.level.index != 0;
}

static void end_game(BoughApp *app) {
    const Quest *quest = quest_of(app);
    snprintf(game.subtitle, sizeof game.subtitle, "%u of %u slain in %d:%02d", quest->slain,
             quest->monsters, (int)quest->seconds / 60, (int)quest->seconds % 60);
    show_menu(app, (BoughMenu){
                       .title = quest->outcome == OUTCOME_WON ? "You are free" : "You have fallen",
                       .subtitle = game.subtitle,
                       .items = {[PAUSE_RESTART] = "Play again", [PAUSE_LEAVE] = "Main menu"}});
    if (has_robot()) bough_app_quit(app);
}

static void play_update(BoughApp *app, float seconds) {
    (void)seconds;
    const Quest *quest = quest_of(app);
    if (quest->outcome != OUTCOME_PLAYING) {
        if (quest->news_age > 1.5F) end_game(app);
    } else if (bough_input_pressed(bough_app_input(app), "pause")) {
        pause_game(app);
    } else if (has_robot()) {
        play_a_step(app);
    }
}

static void save_game(BoughApp *app) {
    BoughError error;
    bool saved = bough_world_save(bough_app_world(app), game.level, game.save_path, &error);
    game.menu.subtitle = saved ? "Saved" : "The game could not be saved";
    if (!saved) bough_log(BOUGH_LOG_ERROR, "%s", error.message);
}

static void play_paused(BoughApp *app) {
    if (game.resuming) return;
    int choice = run_pause_menu(app, &game.menu, &game.manner, &title_state);
    if (choice == PAUSE_SAVE) save_game(app);
    if (choice == PAUSE_RESUME) bough_app_capture_mouse(app, !has_robot());
}

static void play_draw(BoughApp *app, BoughCanvas *canvas) {
    if (game.resuming) return;
    draw_hud(app, canvas);
    if (bough_app_loop(app)->paused)
        bough_menu_draw(&game.menu, canvas);
    else if (quest_of(app)->seconds < 8)
        draw_hint(canvas, controls);
}

static const BoughGameState title_state = {
    .init = title_init, .update = title_update, .paused = title_paused, .draw = title_draw};
static const BoughGameState play_state = {
    .init = play_init, .update = play_update, .paused = play_paused, .draw = play_draw};

static void describe(BoughApp *app, char *text, size_t size) {
    static const char *const outcomes[] = {"playing", "won", "lost"};
    BoughWorld *world = bough_app_world(app);
    const Quest *quest = quest_of(app);
    const Fighter *hero = bough_component(world, the_hero(world), Fighter);
    snprintf(text, size, "%s\nseconds %.2f\nhealth %d\nslain %u of %u\nkey %s",
             bough_app_state(app) == &play_state ? outcomes[quest->outcome] : "title",
             (double)quest->seconds, hero ? hero->health : 0, quest->slain, quest->monsters,
             quest->has_key ? "yes" : "no");
}

// The clock for --fps.
static uint64_t ticks_as_time(void *context) {
    (void)context;
    return game.ticks * 1000000 / game.fps;
}

static void sleep_not(void *context, uint64_t duration_us) {
    (void)context, (void)duration_us;
}

static void tick(BoughApp *app) {
    (void)app;
    game.ticks++;
}

int main(int argc, char **argv) {
    static const BoughAppAction actions[] = {
        {"ahead", "w -s up -down pad_left_y", "Walk forwards and back"},
        {"sideways", "-a d pad_left_x", "Walk left and right"},
        {"turn", "-left right -q e pad_right_x", "Turn the view"},
        {"look_x", "mouse_x", "Turn the view by the mouse"},
        {"look_y", "mouse_y", "Tilt the view"},
        {"slash", "space mouse_left pad_a", "Swing the sword"},
        {"roll", "left_shift right_shift mouse_right pad_b", "Roll, safe from blows"},
        {"pause", "escape p pad_start", "Pause and resume"},
        {0}};
    static const BoughPlugin ticker = {.name = "ticker", .end_frame = tick};
    BoughAppOptions *options = &game.options;
    *options = (BoughAppOptions){.name = "crypt",
                                 .window.title = "Crypt",
                                 .state = &title_state,
                                 .actions = actions,
                                 .plugins = BOUGH_PLUGINS(&bough_default_plugins, &effects_plugin,
                                                          &rules_plugin, &music_plugin, &ticker)};
    const Option own[] = {{"--level", "FILE", OPTION_TEXT, .variable = &game.level_path},
                          {"--save", "FILE", OPTION_TEXT, .variable = &game.save_path},
                          {"--demo", NULL, OPTION_FLAG, .variable = &game.demo},
                          {"--fps", "N", OPTION_COUNT, .variable = &game.fps},
                          {0}};
    read_arguments(options, argc, argv, own, usage);
    if (game.fps) options->clock = (BoughClock){.now = ticks_as_time, .sleep = sleep_not};
    game.manner = *options;
    game.manner.headless |= game.demo;

    BoughError error;
    char *own_level = NULL, *usual_save = NULL;
    if (!game.level_path && !(game.level_path = own_level =
                                  bough_program_path("../share/bough/crypt/level.yaml", &error)))
        return report_failure(options, &error);
    if (!game.save_path && own_level && !options->headless && !game.demo && !options->record &&
        !options->replay)
        game.save_path = usual_save = bough_config_path(options->name, "saved.bough", NULL);
    int status = run_game(options, describe);
    bough_free(own_level);
    bough_free(usual_save);
    return status;
}
