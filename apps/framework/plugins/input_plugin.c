#include "../app/app_internal.h"

static const BoughAppAction menu_actions[] = {
    {"menu_up", "up w pad_up pad_left_y", "The item above, in a menu"},
    {"menu_down", "down s pad_down -pad_left_y", "The item below, in a menu"},
    {"menu_choose", "enter keypad_enter space pad_a", "Choose the selected item"},
    {"menu_click", "mouse_left", "Choose the item under the pointer"},
    {0},
};

static bool define_actions(BoughApp *app, const BoughAppAction *actions, BoughError *error) {
    for (; actions && actions->name; actions++)
        if (!bough_input_define(app->input, app->settings, actions->name, actions->bindings,
                                actions->help, error))
            return false;
    return true;
}

static bool apply_dead_zone(const BoughSetting *setting, BoughError *error) {
    (void)error;
    bough_input_set_dead_zone(bough_app_input(setting->context), (float)setting->number);
    return true;
}

static void stop(BoughApp *app) {
    bough_input_free(app->input);
    app->input = NULL;
}

static bool start(BoughApp *app, BoughError *error) {
    static const BoughSetting dead_zone = {.name = "input.dead_zone",
                                           .help = "How far a stick must move to count",
                                           .initial = "0.2",
                                           .max = 0.95,
                                           .apply = apply_dead_zone};
    const BoughAppOptions *options = &app->options;
    if (!(app->input = bough_input_new())) return bough_fail_memory(error);
    bool ok =
        bough_app_define(app, dead_zone, error) && define_actions(app, menu_actions, error) &&
        define_actions(app, options->actions, error) &&
        (!options->replay ||
         bough_input_replay(app->input, options->replay, options->name, error)) &&
        (!options->record || bough_input_record(app->input, options->record, options->name, error));
    if (!ok) stop(app);
    return ok;
}

static bool event(BoughApp *app, const BoughEvent *event) {
    bough_input_handle(app->input, event);
    return false;
}

// After the window, so that a run that cannot open one does not overwrite an earlier recording.
const BoughPlugin bough_input_plugin = {
    .name = "input", .after = BOUGH_NAMES("window"), .start = start, .stop = stop, .event = event};
