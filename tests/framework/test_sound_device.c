// Losing the sound device. OpenAL Soft's "wave" device writes a file, and is lost if it cannot.
#include "tests/support/stand_in.h"
#include "tests/support/support.h"

#include <bough/bough.h>

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    RATE = 8000,
    HEADER = 68 // bytes of the file before its samples
};

static BoughAudio *audio;
static BoughNode *root;
static ALCdevice *device;
static bool unplugged, full;
static int tries;
static size_t bytes_sent;

ALCdevice *alcOpenDevice(const ALCchar *devicename) {
    tries++;
    return device = unplugged ? NULL : REAL(alcOpenDevice)(devicename);
}

void alBufferData(ALuint buffer, ALenum format, const ALvoid *data, ALsizei size, ALsizei freq) {
    bytes_sent += size;
    if (!full) REAL(alBufferData)(buffer, format, data, size, freq);
}

ALenum alGetError(void) {
    return full ? AL_OUT_OF_MEMORY : REAL(alGetError)();
}

static void start(void) {
    char settings[1024];
    snprintf(settings, sizeof settings,
             "[general]\nchannels=mono\nsample-type=float32\nfrequency=%d\n[wave]\nfile=%s\n", RATE,
             scratch_path("out.wav"));
    setenv("ALSOFT_CONF", scratch_text("alsoft.conf", settings), 1);
    setenv("ALSOFT_DRIVERS", "wave", 1);
    setenv("ALSOFT_LOGLEVEL", "0", 1);
    must(audio = bough_audio_open(NULL, &error));
    root = bough_new(BoughNode);
}

static void finish(void) {
    bough_audio_close(audio);
    bough_release(root);
    cr_assert_eq(bough_live_objects(), 0);
}

TestSuite(sound_device, .init = start, .fini = finish, .timeout = 120);

// A steady level, but twice that for its first tenth of a second.
static BoughSound *new_sound(double seconds, float level) {
    size_t count = (size_t)(seconds * RATE);
    float *samples = bough_allocate(count, sizeof *samples);
    for (size_t i = 0; i < count; i++) samples[i] = i < RATE / 10 ? 2 * level : level;
    BoughSound *sound;
    must(sound = bough_sound_new(samples, count, RATE, &error));
    bough_free(samples);
    return sound;
}

static BoughSoundSource *add_source(double seconds, float level, bool loop) {
    BoughSoundSource *source = bough_node_new_child(root, BOUGH_TYPE(BoughSoundSource), NULL, NULL);
    BoughSound *sound = new_sound(seconds, level);
    must(bough_set_link(source, "sound", sound, &error));
    bough_release(sound);
    source->loop = loop;
    return source;
}

static void update(void) {
    cr_assert(bough_update(root, 0));
    bough_audio_update(audio, root, NULL);
}

// The highest level that this device has played, once it has played sound for a fifth of a second.
static float listen(void) {
    for (uint64_t began = wait_clock_us();; pause_or_give_up(began, "sound")) {
        update();
        FILE *file = fopen(scratch_path("out.wav"), "rb");
        if (!file) continue;
        float sample, highest = 0;
        size_t heard = 0;
        for (fseek(file, HEADER, SEEK_SET); fread(&sample, sizeof sample, 1, file) == 1;) {
            heard += sample > 1e-3F;
            highest = fmaxf(highest, sample);
        }
        fclose(file);
        if (heard > RATE / 5) return highest;
    }
}

static bool is_lost(void) {
    ALCint connected;
    alcGetIntegerv(device, ALC_CONNECTED, 1, &connected);
    return !connected;
}

static void unplug(void) {
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, before.rlim_max});
    wait_until(is_lost());
    setrlimit(RLIMIT_FSIZE, &before);
    unlink(scratch_path("out.wav"));
    unplugged = true;
}

// The sounds outlast the test's limit, so only starting again would bring their beginnings back.
Test(sound_device, sounds_go_on_where_they_were_and_as_loud) {
    BoughSoundSource *source = add_source(300, 0.1F, false);
    BoughSound *music = new_sound(300, 0.05F);
    bough_audio_set_volume(audio, 0.5F);
    update();
    bough_audio_play(audio, music, NULL);
    uint64_t began = wait_clock_us();
    cr_assert_gt(listen(), 0.5 * (0.1 + 0.05) + 0.015);
    wait_until(wait_clock_us() - began > 200000);
    unplug();
    unplugged = false;
    assert_near(listen(), 0.5 * (0.1 + 0.05), 0.015);
    cr_assert(source->playing && tries == 2);
    bough_release(music);
}

Test(sound_device, music_is_sent_a_little_at_a_time_and_goes_on_where_it_was) {
    BoughSoundSource *source = add_source(300, 0.1F, false);
    source->music = true;
    full = true;
    update();
    full = false;
    uint64_t began = wait_clock_us();
    assert_near(listen(), 2 * 0.1, 0.03);
    wait_until(wait_clock_us() - began > 200000);
    unplug();
    unplugged = false;
    assert_near(listen(), 0.1, 0.015);
    cr_assert(source->playing && bytes_sent < bough_array_length(source->sound->encoded) / 2);
}

Test(sound_device, it_is_tried_until_there_is_one_and_time_goes_on_meanwhile) {
    BoughSoundSource *loop = add_source(0.1, 0.1F, true), *stopped = add_source(300, 0.1F, false);
    listen();
    BoughSoundSource *brief = add_source(0.4, 0.1F, false);
    update();
    unplug();
    uint64_t began = wait_clock_us();
    wait_until((update(), tries >= 3));
    cr_assert_geq(wait_clock_us() - began, 500000);
    cr_assert(loop->playing && stopped->playing && brief->playing);
    stopped->playing = false;
    bough_audio_play(audio, stopped->sound, NULL);
    bough_audio_set_volume(audio, 0.25F);
    unplugged = false;
    assert_near(listen(), 0.25 * 2 * 0.1, 0.01);
    cr_assert(loop->playing && !brief->playing);
}

Test(sound_device, it_can_be_closed_while_it_is_lost) {
    BoughSoundSource *source = add_source(1, 0.1F, true);
    update();
    unplug();
    update();
    cr_assert(source->playing && !device);
}

Test(sound_device, a_sound_that_it_had_no_room_for_is_sent_again) {
    add_source(300, 0.1F, false);
    full = true;
    update();
    full = false;
    assert_near(listen(), 2 * 0.1, 0.03);
}
