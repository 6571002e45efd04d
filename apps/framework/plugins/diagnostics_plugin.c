#include "../app/app_internal.h"

static void stop(BoughApp *app) {
    bough_diagnostics_free(app->diagnostics);
    bough_debug_draw_free(app->debug);
    app->diagnostics = NULL;
    app->debug = NULL;
}

static bool start(BoughApp *app, BoughError *error) {
    static const BoughSetting shown = {
        .name = "debug.overlay", .help = "Show the diagnostics (F3)", .kind = BOUGH_SETTING_BOOL};
    if (!(app->overlay = bough_settings_define(app->settings, &shown, error))) return false;
    app->diagnostics = bough_diagnostics_new();
    app->debug = bough_debug_draw_new();
    if (app->diagnostics && app->debug) return true;
    stop(app);
    return bough_fail_memory(error);
}

static bool event(BoughApp *app, const BoughEvent *event) {
    return bough_app_toggle_on(app, event, BOUGH_KEY_F3, app->overlay->name);
}

static void overlay(BoughApp *app, BoughCanvas *canvas) {
    if (app->overlay->number == 0) return;
    BoughVec2 corner = {bough_canvas_area(canvas).width - 10, 10};
    bough_diagnostics_draw(app->diagnostics, canvas, corner, (double)app->stats.budget_us / 1000);
}

static void end_frame(BoughApp *app) {
    bough_debug_clear(app->debug);
}

const BoughPlugin bough_diagnostics_plugin = {.name = "diagnostics",
                                              .after = BOUGH_NAMES("renderer"),
                                              .start = start,
                                              .stop = stop,
                                              .event = event,
                                              .overlay = overlay,
                                              .end_frame = end_frame};
