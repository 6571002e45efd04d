#include "../app/app_internal.h"

#include "../settings/settings_internal.h"

static bool apply_volume(const BoughSetting *setting, BoughError *error) {
    (void)error;
    bough_audio_set_volume(bough_app_audio(setting->context), (float)setting->number);
    return true;
}

static bool apply_music_volume(const BoughSetting *setting, BoughError *error) {
    (void)error;
    bough_audio_set_music_volume(bough_app_audio(setting->context), (float)setting->number);
    return true;
}

static bool apply_effects_volume(const BoughSetting *setting, BoughError *error) {
    (void)error;
    bough_audio_set_effects_volume(bough_app_audio(setting->context), (float)setting->number);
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
    BoughSetting music = {.name = "audio.music_volume",
                          .help = "How loud the music is",
                          .initial = "1",
                          .max = 1,
                          .apply = apply_music_volume,
                          .context = app};
    BoughSetting effects = {.name = "audio.effects_volume",
                            .help = "How loud all but the music is",
                            .initial = "1",
                            .max = 1,
                            .apply = apply_effects_volume,
                            .context = app};
    BoughError fault;
    app->audio = bough_audio_open(&app->options.audio, &fault);
    if (!app->audio) bough_log(BOUGH_LOG_WARNING, "%s, so the game is silent", fault.message);
    if (bough_app_define(app, volume, error) &&
        bough_settings_define_added(app->settings, &music, error) &&
        bough_settings_define_added(app->settings, &effects, error))
        return true;
    stop(app);
    return false;
}

static void draw(BoughApp *app) {
    bough_audio_update(app->audio, app->world ? bough_world_root(app->world) : NULL,
                       bough_app_camera(app));
}

const BoughPlugin bough_audio_plugin = {
    .name = "audio", .after = BOUGH_NAMES("entities"), .start = start, .stop = stop, .draw = draw};
