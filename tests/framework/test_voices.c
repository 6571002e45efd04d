// Sounds that are stopped, faded and streamed, and scenes that name sound files.
#include "object/memory_internal.h"
#include "tests/support/support.h"

#include <bough/bough.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/alc.h>
#include <AL/alext.h>
#include <stdlib.h>
#include <string.h>

// Half a second of a 440 Hz sine of amplitude 0.5, at 8000 samples a second.
#define TONE SOURCE_DIR "/tests/framework/tone.ogg"

enum {
    RATE = 44100,
    LONGEST = 4 * RATE // frames that are mixed at once
};

static BoughAudio *audio;
static uint32_t rate;             // of the device
static BoughSound *steady, *ramp; // a second at 0.25; three seconds from 0 to 0.3
static float mixed[LONGEST][2];
static double in_one_ear; // the share of a sound of one channel

// The level in the left ear after so many seconds more, in the sound's own terms.
static double level_after(double seconds) {
    size_t frames = (size_t)(seconds * rate);
    bough_audio_mix(audio, mixed[0], frames);
    return mixed[frames - 1][0] / in_one_ear;
}

static BoughVoice play(BoughSound *sound, float gain, bool loop, bool music) {
    BoughVoiceOptions options = bough_voice_defaults();
    options.gain = gain;
    options.loop = loop;
    options.music = music;
    return bough_audio_start(audio, sound, &options);
}

static void open_at(uint32_t frames_a_second) {
    bough_audio_close(audio);
    rate = frames_a_second;
    must(audio = bough_audio_open(&(BoughAudioOptions){.loopback_rate = rate}, &error));
    in_one_ear = 1;
    BoughVoice voice = bough_audio_start(audio, steady, NULL);
    in_one_ear = level_after(0.1) / 0.25;
    cr_assert(in_one_ear > 0.4 && in_one_ear <= 1);
    bough_audio_stop(audio, voice, 0);
}

static void start(void) {
    setenv("ALSOFT_DRIVERS", "null", 1);
    static float samples[3 * RATE];
    for (size_t i = 0; i < BOUGH_COUNT_OF(samples); i++) samples[i] = 0.1F * (float)i / RATE;
    must(ramp = bough_sound_new(samples, BOUGH_COUNT_OF(samples), RATE, &error));
    for (size_t i = 0; i < RATE; i++) samples[i] = 0.25F;
    must(steady = bough_sound_new(samples, RATE, RATE, &error));
    open_at(RATE);
}

static void finish(void) {
    bough_release(steady);
    bough_release(ramp);
    bough_audio_close(audio);
    cr_assert_eq(bough_live_objects(), 0);
}

TestSuite(voices, .init = start, .fini = finish);

// A fade moves on every 256 frames, so it may be that far behind.
#define assert_level(seconds, level)                                                               \
    assert_near(level_after(seconds), level, 0.25 * 256 / RATE + 1e-4)

Test(voices, one_is_faded_in_a_line_and_stopped) {
    for (int music = 0; music < 2; music++) {
        BoughVoice voice = play(steady, 0, true, music);
        assert_level(0.1, 0);
        bough_audio_fade(audio, voice, 1, 2);
        assert_level(0.5, 0.25 / 4);
        assert_level(1, 0.25 * 3 / 4);
        bough_audio_fade(audio, voice, 0, 1.5F); // from where it has got to
        assert_level(1, 0.25 / 4);
        assert_level(1, 0);
        cr_assert(bough_audio_is_playing(audio, voice));
        bough_audio_fade(audio, voice, 1, 0);
        assert_level(0.1, 0.25);
        bough_audio_stop(audio, voice, 2);
        assert_level(1, 0.25 / 2);
        cr_assert(bough_audio_is_playing(audio, voice));
        assert_level(1.1, 0);
        cr_assert(!bough_audio_is_playing(audio, voice));
    }
}

Test(voices, one_that_has_ended_is_not_taken_for_another) {
    BoughVoice first = play(steady, 1, false, false);
    assert_level(1.1, 0);
    BoughVoice second = play(steady, 1, false, false), third = play(steady, 0.5F, false, false);
    bough_audio_stop(audio, first, 0);
    bough_audio_stop(audio, (BoughVoice){0}, 0);
    assert_level(0.1, 0.25 * 1.5);
    bough_audio_stop(audio, second, 0);
    assert_level(0.1, 0.25 * 0.5);
    cr_assert(!bough_audio_is_playing(audio, first) && !bough_audio_is_playing(audio, second) &&
              bough_audio_is_playing(audio, third));
    bough_audio_stop(NULL, third, 0);
    cr_assert(!bough_audio_start(NULL, steady, NULL).serial && !play(NULL, 1, false, true).serial &&
              !bough_audio_is_playing(NULL, third));
}

Test(voices, music_and_effects_have_their_own_volumes) {
    play(steady, 1, true, true);
    play(steady, 0.5F, true, false);
    bough_audio_set_music_volume(audio, 0);
    assert_level(0.1, 0.25 * 0.5);
    bough_audio_set_music_volume(audio, 0.8F);
    bough_audio_set_effects_volume(audio, 0);
    bough_audio_play(audio, steady, NULL);
    assert_level(0.1, 0.25 * 0.8);
    bough_audio_set_effects_volume(audio, 0.2F);
    bough_audio_set_volume(audio, 0.5F);
    assert_level(0.1, 0.25 * 0.5 * (0.8 + 0.2 * 1.5));
}

Test(voices, effects_do_not_take_the_place_of_music_or_a_loop) {
    BoughVoice music = play(steady, 1, false, true), loop = play(steady, 1, true, false);
    for (int i = 0; i < 2 * BOUGH_AUDIO_VOICES; i++)
        cr_assert(play(steady, 0, false, false).serial);
    cr_assert(bough_audio_is_playing(audio, music) && bough_audio_is_playing(audio, loop));
    for (int i = 2; i < BOUGH_AUDIO_VOICES; i++) cr_assert(play(steady, 0, true, false).serial);
    cr_assert(!play(steady, 1, false, false).serial);
    assert_level(0.1, 0.5);
}

Test(voices, music_plays_every_sample_in_turn_and_outlives_its_sound) {
    for (int loop = 0; loop < 2; loop++) {
        BoughSound *copy = bough_clone(ramp, NULL, NULL);
        BoughVoice voice = play(copy, 1, loop, true);
        must(bough_set_array(copy, "encoded", NULL, 0, 1, &error));
        bough_release(copy);
        level_after(4);
        for (int i = 0; i < LONGEST; i++) {
            double want = i < 3 * RATE || loop ? 0.1 * (i % (3 * RATE)) / RATE : 0;
            if (fabs(mixed[i][0] / in_one_ear - want) > 1e-4) cr_assert_fail("frame %d", i);
        }
        cr_assert_eq(bough_audio_is_playing(audio, voice), loop);
    }
}

// The tone has whole cycles, so one frame too many or too few would shift it. The device must have
// the tone's rate, since resampling drifts.
static void assert_tone_was_mixed(size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        assert_near(mixed[i][0] / in_one_ear, 0.5 * sin(2 * BOUGH_PI * 440 * i / 8000), 0.03);
}

Test(voices, ogg_music_loops_with_no_gap) {
    open_at(8000);
    BoughSound *tone;
    must(tone = bough_sound_load(TONE, &error));
    play(tone, 1, true, true);
    bough_release(tone);
    level_after(20); // past all that was queued at first
    level_after(0.5);
    assert_tone_was_mixed(500, 3500);
}

Test(voices, music_goes_on_after_a_stall) {
    BoughVoice voice = play(ramp, 1, false, true);
    alcRenderSamplesSOFT(alcGetContextsDevice(alcGetCurrentContext()), mixed, LONGEST);
    int heard = LONGEST;
    while (heard && mixed[heard - 1][0] == 0) heard--;
    cr_assert(heard > RATE && heard < 2 * RATE && bough_audio_is_playing(audio, voice));
    assert_level(0.5, 0.1 * ((double)heard / RATE + 0.5));
}

static double level_in_scene(BoughSoundSource *source, double seconds) {
    must(bough_update(&source->base, 0));
    bough_audio_update(audio, &source->base, NULL);
    return level_after(seconds);
}

Test(voices, a_source_plays_music_from_no_place_and_may_cease_to_loop) {
    BoughSound *tone;
    must(tone = bough_sound_load(TONE, &error));
    BoughSoundSource *source = bough_new(BoughSoundSource);
    must(bough_set_link(source, "sound", ramp, &error));
    bough_node_set_translation(&source->base, bough_vec3(50, 0, 0));
    source->music = source->loop = true;
    bough_audio_set_effects_volume(audio, 0);
    assert_near(level_in_scene(source, 2.5), 0.25, 1e-3);
    source->loop = false; // its beginning is queued again by now
    assert_near(level_in_scene(source, 0.25), 0.275, 1e-3);
    assert_near(level_in_scene(source, 0.5), 0, 1e-6);
    level_in_scene(source, 0.1);
    cr_assert(!source->playing);

    open_at(8000);
    must(bough_set_link(source, "sound", tone, &error));
    source->playing = source->loop = true;
    level_in_scene(source, 1.25);
    source->loop = false;
    level_in_scene(source, 0.3);
    assert_tone_was_mixed(0, 1500);
    level_in_scene(source, 0.1);
    cr_assert(!source->playing);
    bough_release(source);
    bough_release(tone);
}

Test(voices, music_that_had_no_memory_plays_the_next_time) {
    for (size_t nth = 1, reached = true; reached; nth++) {
        BoughSound *sound = bough_clone(steady, NULL, NULL);
        bough_fail_allocation(nth);
        BoughVoice voice = play(sound, 1, false, true);
        reached = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        if (!voice.serial) voice = play(sound, 1, false, true);
        assert_level(0.1, 0.25);
        bough_audio_stop(audio, voice, 0);
        bough_release(sound);
    }
}

static void count_logged(void *count, BoughSeverity severity, const char *message) {
    *(int *)count += severity == BOUGH_LOG_WARNING && strstr(message, "neither WAV nor Ogg");
}

static BoughSoundSource *load_source(const char *file) {
    BoughSoundSource *source;
    must(source = bough_load(scratch_path(file), NULL, &error));
    return source;
}

Test(voices, a_scene_names_a_sound_file_and_is_saved_with_it_or_without) {
    cr_assert_eq(run_command("mkdir sounds").status, 0);
    scratch_file("sounds/hum.wav", bough_array_data(steady->encoded),
                 bough_array_length(steady->encoded));
    scratch_text("hum.yaml", "{bough: 1, root: {type: SoundSource, music: true,"
                             " sound: {type: Sound, filename: sounds/hum.wav}}}");
    BoughScene *scene;
    must(scene = bough_load_scene(scratch_path("hum.yaml"), NULL, &error));
    must(bough_save(scene->root, scratch_path("whole.bough"), NULL, &error));
    must(bough_save(scene->root, scratch_path("linked.bough"),
                    &(BoughSaveOptions){.link_images = true}, &error));
    bough_release(scene);
    BoughSoundSource *source = load_source("linked.bough");
    assert_near(level_in_scene(source, 0.1), 0.25, 1e-4);
    bough_release(source);

    // What is no sound is not read in, and is told of once when it is loaded and once when played.
    scratch_text("sounds/hum.wav", "a letter");
    int logged = 0;
    bough_set_log_sink(count_logged, &logged);
    source = load_source("linked.bough");
    cr_assert(!source->sound->encoded && logged == 1);
    for (int i = 0; i < 3; i++) assert_near(level_in_scene(source, 0.1), 0, 1e-6);
    cr_assert_eq(logged, 2);
    bough_set_log_sink(NULL, NULL);
    bough_release(source);

    source = load_source("whole.bough");
    assert_near(level_in_scene(source, 0.1), 0.25, 1e-4);
    bough_release(source);
}

Test(voices, the_volumes_are_settings_unless_the_game_has_those_names) {
    BoughApp *app;
    must(app = bough_app_new(&(BoughAppOptions){.name = "probe",
                                                .settings = scratch_text(
                                                    "settings.cfg", "audio.music_volume = 0.5\n"),
                                                .audio.loopback_rate = RATE,
                                                .without = BOUGH_NAMES("window", "renderer")},
                             &error));
    BoughAudio *own = audio;
    audio = bough_app_audio(app);
    play(steady, 1, true, true);
    play(steady, 1, true, false);
    BoughSettings *settings = bough_app_settings(app);
    must(bough_settings_set(settings, "audio.effects_volume", "0.25", &error));
    assert_level(0.1, 0.25 * (0.5 + 0.25));

    BoughSetting games = {.name = "audio.effects_volume", .initial = "80", .max = 100};
    const BoughSetting *defined;
    must(defined = bough_settings_define(settings, &games, &error));
    must(bough_settings_set(settings, games.name, "70", &error));
    cr_assert_eq(defined->number, 70);
    must_fail(bough_settings_define(settings, &games, &error), "already a setting");
    must(bough_app_end(app, &error));
    audio = own;
}
