// Windows and offscreen contexts in one thread, and how a game draws.
#include "tests/support/display.h"
#include "tests/support/stand_in.h"
#include "tests/support/support.h"

#include <bough/bough.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stdio.h>
#include <stdlib.h>

TestSuite(contexts, .init = start_display, .timeout = 120);

static BoughWindow *open_window(void) {
    BoughWindow *window;
    must(window = bough_window_open(&(BoughWindowOptions){.width = 64, .height = 64}, &error));
    return window;
}

typedef struct Painter {
    BoughOffscreen *offscreen;
    BoughRenderer *renderer;
} Painter;

static Painter open_painter(void) {
    Painter painter;
    must(painter.offscreen = bough_offscreen_new(8, 8, &error));
    must(painter.renderer = bough_renderer_new(NULL, &error));
    return painter;
}

static void close_painter(Painter painter) {
    must(bough_offscreen_use(painter.offscreen, &error));
    bough_renderer_free(painter.renderer);
    bough_offscreen_free(painter.offscreen);
}

// In the context that is current.
static void paint_green(BoughRenderer *renderer) {
    BoughNode *nothing = bough_new(BoughNode);
    BoughView view = {.background = {0, 1, 0}, .viewport = {0, 0, 8, 8}};
    uint8_t pixel[4];
    must(bough_update(nothing, 0) && bough_render(renderer, nothing, &view, &error) &&
         bough_renderer_read(renderer, (BoughViewport){0, 0, 1, 1}, pixel, &error));
    cr_assert_arr_eq(pixel, "\0\xFF\0\xFF", 4);
    bough_release(nothing);
}

static void take_turns(BoughWindow *window, Painter painter) {
    for (int turn = 0; turn < 2; turn++) {
        bough_window_clear(window, (BoughVec4){1, 0, 0, 1});
        must(bough_offscreen_use(painter.offscreen, &error));
        paint_green(painter.renderer);
        uint8_t *pixels;
        must(pixels = bough_window_read_pixels(window, &error));
        cr_assert_arr_eq(pixels + (size_t)4 * 64 * 63, "\xFF\0\0\xFF", 4);
        bough_free(pixels);
        must(bough_offscreen_use(painter.offscreen, &error));
        bough_window_present(window);
        paint_green(painter.renderer);
    }
}

Test(contexts, a_window_and_then_an_offscreen_one) {
    BoughWindow *window = open_window();
    Painter painter = open_painter();
    take_turns(window, painter);
    bough_window_close(window);
    paint_green(painter.renderer);
    close_painter(painter);
}

Test(contexts, an_offscreen_one_and_then_a_window) {
    Painter painter = open_painter();
    BoughWindow *window = open_window();
    BoughRenderer *renderer;
    must(renderer = bough_renderer_new(NULL, &error));
    take_turns(window, painter);
    close_painter(painter);
    bough_window_use(window);
    must_fail(bough_offscreen_new(0, 0, &error), "0 by 0");
    paint_green(renderer);
    BoughWindow *second = open_window();
    bough_window_use(window);
    bough_window_close(second);
    paint_green(renderer);
    bough_renderer_free(renderer);
    bough_window_close(window);
}

// The camera sees 4 units each way, and the wall behind the square of side 2 fills that.
static bool build_scene(BoughApp *app, BoughError *error) {
    BoughScene *scene = bough_load(
        scratch_text("a.yaml",
                     "bough: 1\nroot: {type: Node, children: [\n"
                     " {type: Camera, projection: orthographic, height: 4, aspect: 1,"
                     " translation: [0, 0, 5]},\n"
                     " {type: Mesh, geometry: {type: Box, size: [2, 2, 2]},"
                     " states: [{type: Material, lit: false, diffuse: [1, 0, 0, 1]}]},\n"
                     " {type: Mesh, geometry: {type: Box, size: [99, 99, 1]},"
                     " states: [{type: Material, lit: false, diffuse: [0, 1, 0, 1]}]}]}\n"),
        NULL, error);
    bool ok = scene && bough_world_spawn_scene(bough_app_world(app), bough_app_stage(app),
                                               scene->root, error)
                           .index;
    bough_release(scene);
    return ok;
}

static void draw_edge(BoughApp *app, BoughCanvas *canvas) {
    (void)canvas;
    bough_debug_pen(bough_app_debug(app), 4, false);
    bough_debug_line(bough_app_debug(app), bough_vec3(1, -1, 0), bough_vec3(1, 1, 0),
                     (BoughVec4){0, 0, 1, 1});
}

static BoughApp *open_game(const BoughGameState *state) {
    setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
    BoughApp *app;
    BoughAppOptions options = {.name = "probe",
                               .state = state,
                               .without = BOUGH_NAMES("audio"),
                               .window = {.width = 200, .height = 100}};
    must(app = bough_app_new(&options, &error));
    return app;
}

// Returns what ImageMagick prints of its second frame.
static const char *picture_of(const BoughGameState *state, const char *arguments) {
    BoughApp *app = open_game(state);
    cr_assert(bough_app_frame(app));
    char line[512];
    snprintf(line, sizeof line, "screenshot %s", scratch_path("shot.png"));
    must(bough_console_run(bough_app_console(app), line, &error));
    cr_assert(bough_app_frame(app));
    close_painter(open_painter());
    must(bough_app_end(app, &error));
    return run_command("convert shot.png -alpha off %s info:", arguments).out;
}

Test(contexts, a_game_keeps_its_camera_s_aspect_between_black_bars) {
    BoughGameState state = {.init = build_scene};
    cr_assert_str_eq(picture_of(&state, "-print '%@ ' -fill black -opaque lime -format %@"),
                     "100x100+50+0 50x50+75+25");
    state.draw = draw_edge;
    cr_assert_str_eq(picture_of(&state, "-format '%[hex:p{125,50}] %[hex:p{150,50}]'"),
                     "0000FF 000000");
}

static void draw_a_thumbnail_too(BoughApp *app, BoughCanvas *canvas) {
    Painter painter = open_painter();
    paint_green(painter.renderer);
    close_painter(painter);
    draw_edge(app, canvas);
}

Test(contexts, a_game_may_draw_offscreen_within_a_frame) {
    BoughGameState state = {.init = build_scene, .draw = draw_a_thumbnail_too};
    cr_assert_str_eq(picture_of(&state, "-format '%[hex:p{100,50}] %[hex:p{125,50}]'"),
                     "FF0000 0000FF");
}

static bool gpu_is_full;

GLenum glGetError(void) {
    return gpu_is_full ? GL_OUT_OF_MEMORY : REAL(glGetError)();
}

Test(contexts, a_game_outlasts_a_full_gpu_for_nine_frames_in_a_row) {
    BoughGameState state = {.init = build_scene, .draw = draw_edge};
    BoughApp *app = open_game(&state);
    for (int frame = 0; frame < 20; frame++) {
        gpu_is_full = frame % 10 != 0;
        cr_assert(bough_app_frame(app), "frame %d", frame);
    }
    cr_assert(!bough_app_frame(app));
    must_fail(bough_app_end(app, &error), "the GPU is out of memory");
}
