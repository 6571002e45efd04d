#include "components.h"
#include "object/memory_internal.h"
#include "tests/support/display.h"
#include "tests/support/pack.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

TestSuite(app, .timeout = 120);

static char story[512];

static void tell(const char *words) {
    strncat(story, words, sizeof story - strlen(story) - 1);
}

static void assert_story(const char *want) {
    cr_assert_str_eq(story, want);
    story[0] = '\0';
}

#define TELLER(name)                                                                               \
    static void name(BoughApp *app) {                                                              \
        (void)app, tell(#name " ");                                                                \
    }
#define STARTER(name)                                                                              \
    static bool name(BoughApp *app, BoughError *error) {                                           \
        return (void)app, (void)error, tell(#name " "), true;                                      \
    }

// clang-format off
STARTER(load_a) STARTER(load_b) STARTER(init_b) STARTER(start_x) STARTER(start_y) STARTER(start_z)
TELLER(free_a) TELLER(unload_a) TELLER(free_b) TELLER(unload_b) TELLER(paused_a)
TELLER(stop_x) TELLER(stop_y) TELLER(stop_z)

static bool init_a(BoughApp *app, BoughError *error) {
    // clang-format on
    tell("init_a ");
    return bough_entity_spawn(bough_app_world(app), bough_app_stage(app), error).index;
}

static void update_a(BoughApp *app, float seconds) {
    (void)app;
    tell(seconds == 1 / 60.0F ? "step " : "odd ");
}

static const BoughGameState state_a = {.load = load_a,
                                       .init = init_a,
                                       .update = update_a,
                                       .paused = paused_a,
                                       .free = free_a,
                                       .unload = unload_a};
static const BoughGameState state_b = {
    .load = load_b, .init = init_b, .free = free_b, .unload = unload_b};

static BoughApp *open_app(BoughAppOptions options) {
    setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    options.name = "probe";
    BoughApp *app;
    must(app = bough_app_new(&options, &error));
    return app;
}

static uint64_t read_clock(void *now) {
    return *(uint64_t *)now;
}

Test(app, states_change_at_the_end_of_the_frame) {
    uint64_t now = 0;
    BoughApp *app = open_app((BoughAppOptions){
        .state = &state_a, .headless = true, .clock = {.now = read_clock, .context = &now}});
    BoughWorld *world = bough_app_world(app);
    BoughEntity lasting = bough_entity_spawn(world, NO_ENTITY, NULL);
    cr_assert(bough_app_frame(app));
    now += 40000;
    bough_app_restart(app);
    cr_assert(bough_app_frame(app));
    assert_story("load_a init_a step step free_a init_a ");
    cr_assert(bough_world_count(world) == 3 && bough_app_state_frames(app) == 0);

    now += 40000;
    bough_app_loop(app)->paused = true;
    cr_assert(bough_app_frame(app) && bough_app_state_frames(app) == 1);
    bough_app_switch(app, &state_b);
    cr_assert(bough_app_frame(app) && bough_app_state(app) == &state_b);
    assert_story("paused_a paused_a free_a unload_a load_b init_b ");
    cr_assert(bough_world_count(world) == 2 && bough_entity_alive(world, lasting));
    cr_assert(bough_app_loop(app)->frames == 4 && !bough_app_loop(app)->paused);
    cr_assert(bough_app_frame_stats(app)->hitches == 2 && !bough_app_window(app) &&
              !bough_app_audio(app));
    must(bough_app_end(app, &error));
    assert_story("free_b unload_b ");
    cr_assert_eq(bough_live_objects(), 0);
}

Test(app, a_headless_frame_is_one_step) {
    BoughApp *app = open_app((BoughAppOptions){.headless = true, .frames = 1000});
    while (bough_app_frame(app))
        cr_assert_eq(bough_app_loop(app)->steps, bough_app_loop(app)->frames);
    cr_assert_eq(bough_app_loop(app)->steps, 1000);
    must(bough_app_end(app, &error));
    cr_assert_neq(run_command("test -e config").status, 0);
}

static bool refuse(BoughApp *app, BoughError *error) {
    (void)app;
    return bough_fail(error, BOUGH_ERROR_IO, "the disc is out");
}

static bool run_with(const BoughPlugin *const *plugins, BoughError *error) {
    return bough_app_run(
        &(BoughAppOptions){.name = "probe", .plugins = plugins, .headless = true, .frames = 1},
        error);
}

Test(app, plugins_start_by_their_needs_and_stop_in_reverse) {
    BoughPlugin x = {.name = "x", .needs = BOUGH_NAMES("pair"), .start = start_x, .stop = stop_x};
    BoughPlugin y = {
        .name = "y", .after = BOUGH_NAMES("z", "absent"), .start = start_y, .stop = stop_y};
    BoughPlugin z = {.name = "z", .start = start_z, .stop = stop_z};
    BoughPlugin pair = {.name = "pair", .members = BOUGH_PLUGINS(&y, &z)};
    must(run_with(BOUGH_PLUGINS(&x, &pair, &z), &error));
    assert_story("start_z start_y start_x stop_x stop_y stop_z ");

    x.start = refuse;
    must_fail(run_with(BOUGH_PLUGINS(&x, &pair), &error),
              "plugin 'x' did not start: the disc is out");
    assert_story("start_z start_y stop_y stop_z ");
    must_fail(run_with(BOUGH_PLUGINS(&x, &z), &error), "'x' needs 'pair'");
    must_fail(run_with(BOUGH_PLUGINS(&z, &(BoughPlugin){.name = "z"}), &error),
              "two plugins are named 'z'");
    z.needs = BOUGH_NAMES("y");
    must_fail(run_with(BOUGH_PLUGINS(&x, &pair), &error), "wait for each other");
    assert_story("");
}

Test(app, a_failed_init_ends_the_run_and_unloads) {
    BoughGameState state = {.load = load_a, .init = refuse, .free = free_a, .unload = unload_a};
    must_fail(bough_app_run(&(BoughAppOptions){.name = "probe", .state = &state, .headless = true},
                            &error),
              "the disc is out");
    assert_story("load_a unload_a ");
}

Test(app, running_out_of_memory_is_an_error_and_leaks_nothing) {
    BoughAppOptions options = {.name = "probe", .state = &state_a, .headless = true, .frames = 2};
    options.replay = scratch_text("r", "bough-replay 1 probe\npress jump\nframe 20000\nframe 1\n");
    size_t failures = 0;
    for (size_t nth = 1, done = 0; !done; nth++) {
        options.settings = scratch_text("s.cfg", "bind.menu_up = k\n");
        BoughError error;
        bough_fail_allocation(nth);
        bool ok = bough_app_run(&options, &error);
        done = bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(ok || (!done && error.kind == BOUGH_ERROR_MEMORY), "%s", error.message);
        cr_assert_eq(bough_live_objects(), 0);
        assert_contains(file_contents(options.settings, NULL), "bind.menu_up = k\n");
        failures += !ok;
    }
    cr_assert_gt(failures, 20);
}

Test(app, runs_silent_with_no_device_and_keeps_its_settings) {
    for (int run = 0; run < 2; run++) {
        setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
        setenv("ALSOFT_DRIVERS", "none-such", 1);
        BoughApp *app;
        must(app = bough_app_new(
                 &(BoughAppOptions){.name = "probe", .without = BOUGH_NAMES("window", "renderer")},
                 &error));
        cr_assert(!bough_app_audio(app) && bough_app_frame(app));
        cr_assert_eq(bough_settings_find(bough_app_settings(app), "audio.volume", NULL)->number,
                     run ? 0.25 : 1);
        must(bough_console_run(bough_app_console(app), "audio.volume 0.25", &error));
        must(bough_app_end(app, &error));
    }
    assert_contains(file_contents(scratch_path("config/probe/settings.cfg"), NULL),
                    "bind.menu_up = up");
}

static const char scene_text[] = "{bough: 1, root: {type: Mesh, name: crate, geometry: {type: "
                                 "Box}, states: [{type: Material, lit: false,"
                                 " diffuse: [0, 1, 0, 1]}], user_data: [{type: Entity, components: "
                                 "[{type: Health, points: 4}]}]}}";
static void *loaded[2];
static double shown_fraction = -1;

static bool load_files(BoughApp *app, BoughError *error) {
    return bough_app_load(app, scratch_path("first.yaml"), &loaded[0], error) &&
           bough_app_load(app, scratch_path("second.yaml"), &loaded[1], error);
}

static bool spawn_level(BoughApp *app, BoughError *error) {
    tell("init ");
    BoughScene *scene = loaded[0];
    return loaded[1] &&
           bough_world_spawn_scene(bough_app_world(app), bough_app_stage(app), scene->root, error)
               .index;
}

static void note_progress(BoughApp *app, BoughCanvas *canvas, double fraction) {
    (void)app, (void)canvas;
    shown_fraction = fraction;
}

static void draw_marks(BoughApp *app, BoughCanvas *canvas) {
    bough_canvas_fill(canvas, (BoughRect){0, 0, 10, 10}, 0, (BoughVec4){0, 0, 1, 1});
    // The view frames the crate, whose middle is the origin.
    BoughVec2 middle;
    if (story[0] && bough_app_point_on_canvas(app, bough_vec3(0, 0, 0), &middle))
        bough_canvas_fill(canvas, (BoughRect){middle.x - 82, middle.y - 2, 4, 4}, 0,
                          (BoughVec4){1, 1, 0, 1});
    bough_debug_pen(bough_app_debug(app), 5, false);
    bough_debug_line(bough_app_debug(app), bough_vec3(0, 0, 0), bough_vec3(0, 1, 0),
                     (BoughVec4){1, 0, 0, 1});
}

static const BoughGameState loading_state = {
    .load = load_files, .init = spawn_level, .draw = draw_marks};

Test(app, a_state_waits_for_its_files_and_is_drawn) {
    start_display();
    scratch_text("first.yaml", scene_text);
    cr_assert_eq(mkfifo(scratch_path("second.yaml"), 0600),
                 0); // holds the load up until it is written
    BoughApp *app = open_app((BoughAppOptions){.state = &loading_state,
                                               .window = {.width = 200, .height = 200},
                                               .draw_loading = note_progress});
    while (shown_fraction < 0.5) cr_assert(bough_app_frame(app));
    cr_assert(shown_fraction < 1 && !story[0] && bough_app_loop(app)->frames == 0);
    scratch_text("second.yaml", scene_text);
    while (!story[0]) cr_assert(bough_app_frame(app));

    char line[512];
    must(bough_console_run(bough_app_console(app), "inspect crate", &error));
    bough_console_line(bough_app_console(app), 0, line, sizeof line);
    cr_assert_str_eq(line, "  Health {points: 4}");
    snprintf(line, sizeof line, "screenshot %s", scratch_path("shot.png"));
    must(bough_console_run(bough_app_console(app), line, &error));
    cr_assert(bough_app_frame(app));
    cr_assert_gt(bough_renderer_counters(bough_app_renderer(app)).triangles, 0);
    must(bough_app_end(app, &error));
    cr_assert_str_eq(run_command("convert shot.png -alpha off -format '%%[hex:p{5,5}] "
                                 "%%[hex:p{100,85}] %%[hex:p{110,110}] %%[hex:p{20,100}]' info:")
                         .out,
                     "0000FF FF0000 00FF00 FFFF00");
    cr_assert(!loaded[0] && bough_live_objects() == 0);
}

Test(app, a_missing_file_ends_the_run_with_its_name) {
    scratch_text("first.yaml", scene_text);
    must_fail(
        bough_app_run(
            &(BoughAppOptions){.name = "probe", .state = &loading_state, .headless = true}, &error),
        "second.yaml");
    cr_assert(!story[0] && bough_live_objects() == 0);
}

Test(app, a_headless_one_has_no_renderer_and_its_failure_is_the_last_error) {
    BoughApp *app = open_app((BoughAppOptions){.headless = true});
    cr_assert_null(bough_app_renderer(app));
    bough_app_fail(app, NULL);
    cr_assert(!bough_app_end(app, NULL));
    assert_contains(bough_last_error()->message, "the game failed");
}

Test(app, its_settings_replays_sounds_and_fonts_come_through_the_file_hook) {
    BoughApp *app =
        open_app((BoughAppOptions){.headless = true, .frames = 3, .record = scratch_path("run")});
    while (bough_app_frame(app)) continue;
    must(bough_app_end(app, &error));
    pack_copy("run", scratch_path("run"));
    pack_text("game.cfg", "speed = 7\n");
    pack_copy("tone.ogg", SOURCE_DIR "/tests/framework/tone.ogg");
    pack_copy("font.ttf", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");

    app = open_app(
        (BoughAppOptions){.headless = true, .replay = "/pack/run", .settings = "/pack/game.cfg"});
    const BoughSetting *speed;
    must(speed = bough_settings_define(bough_app_settings(app),
                                       &(BoughSetting){.name = "speed", .initial = "1"}, &error));
    cr_assert_eq(speed->number, 7);
    while (bough_app_frame(app)) continue;
    cr_assert_eq(bough_app_loop(app)->frames, 3);
    must(bough_app_end(app, &error));

    BoughSound *sound;
    must(sound = bough_sound_load("/pack/tone.ogg", &error));
    bough_release(sound);
    setenv("BOUGH_FONT", "/pack/font.ttf", 1);
    BoughCanvas *canvas;
    must(canvas = bough_canvas_new(NULL, &error));
    bough_canvas_free(canvas);
    cr_assert(pack_opens() >= 4 && pack_open_files() == 0);
}

Test(app, takes_its_own_arguments) {
    char *words[] = {(char *)"game",
                     (char *)"--frames=7",
                     (char *)"--mine",
                     (char *)"--replay",
                     (char *)"r",
                     (char *)"--headless",
                     NULL};
    BoughAppOptions options = {0};
    int count = 4;
    must_fail(bough_app_read_arguments(&options, &count, words, &error), "--replay needs a value");
    count = 6;
    must(bough_app_read_arguments(&options, &count, words, &error));
    cr_assert(count == 2 && !strcmp(words[1], "--mine") && !words[2]);
    cr_assert(options.frames == 7 && options.headless && !strcmp(options.replay, "r"));
}
