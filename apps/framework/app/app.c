// An application's life, and its parts.
#include "app_internal.h"

#include "../../../object/assert_internal.h"
#include "../../../object/error_internal.h"
#include "../settings/plain_text_internal.h"
#include "../settings/settings_internal.h"

#define FRAME_BUDGET_US 20000 // a little over a frame at 60 Hz, so that jitter is no hitch
#define MOST_FAILED_DRAWS 10

static void pass_log_on(void *context, BoughSeverity severity, const char *message) {
    BoughApp *app = context;
    bough_console_log(app->console, severity, message);
    if (app->options.log) app->options.log(app->options.context, severity, message);
}

bool bough_app_define(BoughApp *app, BoughSetting setting, BoughError *error) {
    setting.context = app;
    return bough_settings_define(app->settings, &setting, error) != NULL;
}

bool bough_app_add_command(BoughApp *app, BoughConsoleCommand command, BoughError *error) {
    command.context = app;
    return bough_console_add(app->console, &command, error);
}

bool bough_app_toggle_on(BoughApp *app, const BoughEvent *event, BoughButton key,
                         const char *name) {
    if (event->kind != BOUGH_EVENT_PRESS || event->button != key || event->repeat) return false;
    bool on = bough_settings_find(app->settings, name, NULL)->number != 0;
    bough_settings_set(app->settings, name, on ? "false" : "true", NULL);
    return true;
}

// The user's own file is not worth refusing to run for; one that was asked for is.
static bool load_settings(BoughApp *app, BoughError *error) {
    const BoughAppOptions *options = &app->options;
    if (options->settings) {
        app->settings_path = bough_copy_text(options->settings);
        if (!app->settings_path) return bough_fail_memory(error);
        return bough_settings_load(app->settings, app->settings_path, error);
    }
    if (options->headless) return true;
    BoughError fault;
    char *path = bough_config_path(options->name, "settings.cfg", &fault);
    if (path && bough_settings_load(app->settings, path, &fault)) {
        app->settings_path = path;
        return true;
    }
    bough_log(BOUGH_LOG_WARNING, "settings will not be kept: %s", fault.message);
    bough_free(path);
    return true;
}

static bool apply_time_scale(const BoughSetting *setting, BoughError *error) {
    (void)error;
    ((BoughApp *)setting->context)->loop.scale = setting->number;
    return true;
}

static bool start(BoughApp *app, BoughError *error) {
    static const BoughSetting time_scale = {.name = "time.scale",
                                            .help = "How fast game time runs",
                                            .initial = "1",
                                            .max = 100,
                                            .transient = true,
                                            .apply = apply_time_scale};
    app->loop = bough_loop_defaults();
    app->loop.clock = app->options.clock;
    if (app->options.steps_per_second) app->loop.steps_per_second = app->options.steps_per_second;
    if (app->loop.steps_per_second > 10000)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there may be 10000 steps a second at most");
    app->stats = (BoughFrameStats){.budget_us = FRAME_BUDGET_US, .started = true};
    app->settings = bough_settings_new();
    app->console = app->settings ? bough_console_new(app->settings) : NULL;
    if (!app->console) return bough_fail_memory(error);
    bough_set_log_sink(pass_log_on, app);
    return bough_plain_check_name(app->options.name, "an application", error) &&
           load_settings(app, error) && bough_app_define(app, time_scale, error) &&
           bough_plugins_start(app, error);
}

static void destroy(BoughApp *app) {
    bough_channel_free(app->channel);
    bough_workers_free(app->workers);
    bough_plugins_stop(app);
    if (app->console) bough_set_log_sink(NULL, NULL);
    bough_console_free(app->console);
    bough_app_free_scripts(app);
    bough_settings_free(app->settings);
    bough_free(app->settings_path);
    bough_free(app->files.items);
    bough_free(app);
}

BoughApp *bough_app_new(const BoughAppOptions *options, BoughError *error) {
    BoughApp *app = bough_allocate(1, sizeof *app);
    if (!app) {
        bough_fail_memory(error);
        return NULL;
    }
    app->options = *options;
    bough_app_switch(app, options->state);
    if (start(app, error)) return app;
    destroy(app);
    return NULL;
}

bool bough_app_end(BoughApp *app, BoughError *error) {
    BOUGH_ASSERT(!app->in_frame, "within a frame, end an application with bough_app_quit");
    bough_states_leave(app);
    BoughError fault;
    if (app->settings_path && bough_settings_need_saving(app->settings) &&
        !bough_settings_save(app->settings, app->settings_path, &fault))
        bough_log(BOUGH_LOG_WARNING, "the settings were not kept: %s", fault.message);
    fault = app->failure;
    destroy(app);
    return fault.kind == BOUGH_ERROR_NONE || bough_fail_with(error, &fault);
}

bool bough_app_run(const BoughAppOptions *options, BoughError *error) {
    BoughApp *app = bough_app_new(options, error);
    if (!app) return false;
    while (bough_app_frame(app)) continue;
    return bough_app_end(app, error);
}

void bough_app_quit(BoughApp *app) {
    app->quitting = true;
}

void bough_app_fail(BoughApp *app, const BoughError *error) {
    app->quitting = true;
    if (app->failure.kind != BOUGH_ERROR_NONE) return; // the first is the cause
    if (error && error->kind != BOUGH_ERROR_NONE)
        app->failure = *error;
    else
        bough_fail(&app->failure, BOUGH_ERROR_INVALID, "the game failed, and gave no reason");
}

void bough_app_after_draw(BoughApp *app, unsigned *failures, const BoughError *error) {
    *failures = error ? *failures + 1 : 0;
    if (error && (error->kind != BOUGH_ERROR_MEMORY || *failures >= MOST_FAILED_DRAWS))
        bough_app_fail(app, error);
}

void bough_app_measure(BoughApp *app, const char *name, double value) {
    if (app->diagnostics) bough_diagnostics_record(app->diagnostics, name, value);
}

void bough_app_capture_mouse(BoughApp *app, bool captured) {
    app->captures_mouse = captured;
}

void *bough_app_context(const BoughApp *app) {
    return app->options.context;
}

BoughLoop *bough_app_loop(BoughApp *app) {
    return &app->loop;
}

const BoughFrameStats *bough_app_frame_stats(const BoughApp *app) {
    return &app->stats;
}

BoughSettings *bough_app_settings(const BoughApp *app) {
    return app->settings;
}

BoughConsole *bough_app_console(const BoughApp *app) {
    return app->console;
}

BoughInput *bough_app_input(const BoughApp *app) {
    return app->input;
}

BoughWorld *bough_app_world(const BoughApp *app) {
    return app->world;
}

BoughDiagnostics *bough_app_diagnostics(const BoughApp *app) {
    return app->diagnostics;
}

BoughDebugDraw *bough_app_debug(const BoughApp *app) {
    return app->debug;
}

BoughWindow *bough_app_window(const BoughApp *app) {
    return app->window;
}

BoughRenderer *bough_app_renderer(const BoughApp *app) {
    return app->renderer;
}

BoughAudio *bough_app_audio(const BoughApp *app) {
    return app->audio;
}
