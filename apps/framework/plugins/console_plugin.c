// Shows the application's console in its window.
#include "../app/app_internal.h"

#include <math.h>

static bool quit(BoughConsole *console, const char *arguments, void *app, BoughError *error) {
    (void)console, (void)arguments, (void)error;
    bough_app_quit(app);
    return true;
}

static bool start(BoughApp *app, BoughError *error) {
    return bough_app_add_command(app, (BoughConsoleCommand){"quit", "end the game", quit, NULL},
                                 error);
}

static bool event(BoughApp *app, const BoughEvent *event) {
    if (!bough_console_handle(app->console, event)) return false;
    if (app->input) bough_input_release_all(app->input);
    return true;
}

static void overlay(BoughApp *app, BoughCanvas *canvas) {
    double seconds = fmax((double)app->loop.frame_us / 1e6, 1e-3);
    if (!app->screenshot) bough_console_draw(app->console, canvas, seconds);
}

const BoughPlugin bough_console_plugin = {.name = "console",
                                          .after = BOUGH_NAMES("input", "renderer", "diagnostics"),
                                          .start = start,
                                          .event = event,
                                          .overlay = overlay};
