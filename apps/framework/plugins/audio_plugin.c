#include "../app/app_internal.h"

static bool apply_volume(const BoughSetting *setting, BoughError *error) {
    (void)error;
    bough_audio_set_volume(bough_app_audio(setting->context), (float)setting->number);
    return true;
}

static void stop(BoughApp *app) {
    bough_audio_close(app->audio);
    app->audio = NULL;
}

static bool start(BoughApp *app, BoughError *error) {
    static const BoughSetting volume = {.name = "audio.volume",
                                        .help = "How loud everything is",
                                        .initial = "1",
                                        .max = 1,
                                        .apply = apply_volume};
    BoughError fault;
    app->audio = bough_audio_open(&app->options.audio, &fault);
    if (!app->audio) bough_log(BOUGH_LOG_WARNING, "%s, so the game is silent", fault.message);
    if (bough_app_define(app, volume, error)) return true;
    stop(app);
    return false;
}

static void draw(BoughApp *app) {
    bough_audio_update(app->audio, app->world ? bough_world_root(app->world) : NULL,
                       bough_app_camera(app));
}

const BoughPlugin bough_audio_plugin = {
    .name = "audio", .after = BOUGH_NAMES("entities"), .start = start, .stop = stop, .draw = draw};
