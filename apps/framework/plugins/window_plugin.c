// The window and the canvas on it.
#include "../app/app_internal.h"

#include "../../../stream/formats/images/pictures.h"

static bool apply_vsync(const BoughSetting *setting, BoughError *error) {
    (void)error;
    bough_window_set_vsync(bough_app_window(setting->context), setting->number != 0);
    return true;
}

static bool apply_fullscreen(const BoughSetting *setting, BoughError *error) {
    (void)error;
    bough_window_set_fullscreen(bough_app_window(setting->context), setting->number != 0);
    return true;
}

static bool apply_max_fps(const BoughSetting *setting, BoughError *error) {
    (void)error;
    bough_app_loop(setting->context)->max_fps = setting->number;
    return true;
}

static bool define_settings(BoughApp *app, BoughError *error) {
    const BoughSetting settings[] = {
        {.name = "video.vsync",
         .help = "Wait for the display",
         .kind = BOUGH_SETTING_BOOL,
         .initial = app->options.window.no_vsync ? "false" : "true",
         .apply = apply_vsync},
        {.name = "video.fullscreen",
         .help = "Fill the screen (F11)",
         .kind = BOUGH_SETTING_BOOL,
         .initial = app->options.window.fullscreen ? "true" : "false",
         .apply = apply_fullscreen},
        {.name = "video.max_fps",
         .help = "Frames a second at most, or 0 for no cap",
         .kind = BOUGH_SETTING_INT,
         .initial = app->options.window.no_vsync ? "0" : "360",
         .max = 10000,
         .apply = apply_max_fps},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(settings); i++)
        if (!bough_app_define(app, settings[i], error)) return false;
    return true;
}

static bool ask_for_screenshot(BoughConsole *console, const char *path, void *context,
                               BoughError *error) {
    (void)console;
    BoughApp *app = context;
    if (!*path) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "name a file, such as shot.png");
    bough_free(app->screenshot);
    return (app->screenshot = bough_copy_text(path)) || bough_fail_memory(error);
}

static void stop(BoughApp *app) {
    bough_free(app->screenshot);
    if (app->window) bough_window_use(app->window);
    bough_canvas_free(app->canvas);
    bough_window_close(app->window);
    app->canvas = NULL;
    app->window = NULL;
}

static bool start(BoughApp *app, BoughError *error) {
    static const BoughConsoleCommand screenshot = {
        "screenshot", "FILE: save the next frame, without the console, as a PNG",
        ask_for_screenshot, NULL};
    BoughWindowOptions options = app->options.window;
    if (!options.title) options.title = app->options.name;
    options.fullscreen = false; // the setting decides
    bool ok = (app->canvas = bough_canvas_new(NULL, error)) &&
              (app->window = bough_window_open(&options, error)) && define_settings(app, error) &&
              bough_app_add_command(app, screenshot, error);
    if (!ok) stop(app);
    return ok;
}

static bool event(BoughApp *app, const BoughEvent *event) {
    return bough_app_toggle_on(app, event, BOUGH_KEY_F11, "video.fullscreen");
}

static void draw(BoughApp *app) {
    bough_window_use(app->window); // the game may have drawn offscreen
    if (!app->renderer || !app->world) bough_window_clear(app->window, (BoughVec4){0, 0, 0, 1});
    bough_canvas_begin(app->canvas, bough_window_size(app->window));
    BoughRect area = bough_canvas_area(app->canvas);
    if (app->input) bough_input_set_area(app->input, (BoughVec2){area.width, area.height});
    bough_window_capture_mouse(app->window,
                               app->captures_mouse && !bough_console_is_open(app->console));
}

static void save_screenshot(BoughApp *app) {
    BoughError error;
    BoughWindowSize size = bough_window_size(app->window);
    uint8_t *pixels = bough_window_read_pixels(app->window, &error);
    if (pixels && bough_save_png(app->screenshot, pixels, (uint32_t)size.width,
                                 (uint32_t)size.height, &error))
        bough_log(BOUGH_LOG_INFO, "wrote %s", app->screenshot);
    else
        bough_log(BOUGH_LOG_ERROR, "%s", error.message);
    bough_free(pixels);
    bough_free(app->screenshot);
    app->screenshot = NULL;
}

static void end_frame(BoughApp *app) {
    BoughError error;
    bough_window_use(app->window);
    bool drawn = bough_canvas_end(app->canvas, &error);
    bough_app_after_draw(app, &app->canvas_failures, drawn ? NULL : &error);
    if (app->screenshot) save_screenshot(app);
}

const BoughPlugin bough_window_plugin = {.name = "window",
                                         .start = start,
                                         .stop = stop,
                                         .event = event,
                                         .draw = draw,
                                         .end_frame = end_frame};
