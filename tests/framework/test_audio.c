#include "apps/framework/audio/sound_internal.h"
#include "object/memory_internal.h"
#include "tests/support/support.h"

#include <bough/bough.h>

#include <stdlib.h>
#include <string.h>

// Half a second of a 440 Hz sine of amplitude 0.5, at 8000 samples a second, encoded by libvorbis.
#define TONE SOURCE_DIR "/tests/framework/tone.ogg"

enum {
    RATE = 44100,
    TENTH = RATE / 10
};

static BoughAudio *audio;
static BoughSound *sine;

static void start(void) {
    setenv("ALSOFT_DRIVERS", "null", 1);
    must(audio = bough_audio_open(&(BoughAudioOptions){.loopback_rate = RATE}, &error));
    static float samples[RATE / 2];
    for (size_t i = 0; i < RATE / 2; i++)
        samples[i] = (float)(0.25 * sin(2 * BOUGH_PI * 1000 * (double)i / RATE));
    must(sine = bough_sound_new(samples, RATE / 2, RATE, &error));
}

static void finish(void) {
    bough_release(sine);
    bough_audio_close(audio);
}

TestSuite(audio, .init = start, .fini = finish);

// The amplitude at this frequency in each ear over the next tenth of a second, after a while for
// changes to fade in.
static BoughVec2 hear(double hertz) {
    static float mixed[TENTH][2];
    bough_audio_mix(audio, mixed[0], TENTH / 4);
    bough_audio_mix(audio, mixed[0], TENTH);
    double sums[2][2] = {0};
    for (size_t i = 0; i < TENTH; i++)
        for (size_t ear = 0; ear < 2; ear++) {
            sums[ear][0] += mixed[i][ear] * cos(2 * BOUGH_PI * hertz * (double)i / RATE);
            sums[ear][1] += mixed[i][ear] * sin(2 * BOUGH_PI * hertz * (double)i / RATE);
        }
    return (BoughVec2){2 * (float)hypot(sums[0][0], sums[0][1]) / TENTH,
                       2 * (float)hypot(sums[1][0], sums[1][1]) / TENTH};
}

Test(audio, a_sound_is_heard_at_its_pitch_and_volume) {
    cr_assert_lt(hear(1000).x, 1e-6);
    bough_audio_play(audio, sine, NULL);
    BoughVec2 full = hear(1000);
    cr_assert(full.x > 0.1 && full.x <= 0.25);
    assert_near(full.y, full.x, 1e-3);
    bough_audio_set_volume(audio, 0.5F);
    assert_near(hear(1000).x, full.x / 2, 1e-3);
    for (int i = 0; i < 2; i++) hear(1000);
    cr_assert_lt(hear(1000).x, 1e-4);
    bough_audio_play(audio, sine, &(BoughSoundOptions){.pitch = 2, .gain = 0.5F});
    assert_near(hear(2000).x, full.x / 4, 1e-3);
}

Test(audio, a_sound_that_had_no_memory_is_tried_again) {
    for (size_t nth = 1, reached = true; reached; nth++) {
        BoughSound *sound;
        must(sound = bough_sound_load(TONE, &error));
        bough_fail_allocation(nth);
        bough_audio_play(audio, sound, NULL);
        reached = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        if (reached) bough_audio_play(audio, sound, NULL);
        cr_assert_gt(hear(440).x, 0.2, "allocation %zu", nth);
        for (int i = 0; i < 4; i++) hear(440);
        bough_release(sound);
    }
}

Test(audio, a_source_is_heard_from_its_node_by_the_camera) {
    BoughNode *root = bough_new(BoughNode);
    BoughCamera *camera = bough_node_new_child(root, BOUGH_TYPE(BoughCamera), NULL, NULL);
    BoughSoundSource *source = bough_node_new_child(root, BOUGH_TYPE(BoughSoundSource), NULL, NULL);
    must(bough_set_link(source, "sound", sine, &error));
    source->loop = true;
    bough_node_set_translation(&source->base, bough_vec3(2, 0, 0));
    BoughVec2 heard[4];
    for (int i = 0; i < 4; i++) {
        if (i == 1) bough_node_set_translation(&camera->base, bough_vec3(-6, 0, 0));
        if (i == 2)
            bough_node_set_rotation(&camera->base,
                                    bough_quat_axis_angle(bough_vec3(0, 1, 0), BOUGH_PI));
        if (i == 3) bough_node_detach(&source->base);
        bough_update(root, 0);
        bough_audio_update(audio, root, camera);
        heard[i] = hear(1000);
    }
    cr_assert_gt(heard[0].y, 4 * heard[0].x);
    assert_near(heard[1].y, heard[0].y * 2 / 8, 1e-3);
    assert_near(heard[2].x, heard[1].y, 1e-3);
    cr_assert_lt(heard[3].x, 1e-4);
    bough_release(root);
}

Test(audio, a_saved_source_plays_ogg_and_stops_at_its_end) {
    BoughSoundSource *source = bough_new(BoughSoundSource);
    BoughSound *tone;
    must(tone = bough_sound_load(TONE, &error));
    BoughSamples samples = {0};
    must(bough_sound_decode(tone, &samples, &error));
    cr_assert(samples.count == 4000 && samples.rate == 8000 && samples.channels == 1);
    for (size_t i = 500; i < 3500; i++)
        assert_near(samples.data[i] / 32768.0, 0.5 * sin(2 * BOUGH_PI * 440 * i / 8000), 0.03);
    bough_free(samples.data);
    must(bough_set_link(source, "sound", tone, &error));
    must(bough_save(source, scratch_path("s.bough"), NULL, &error));
    bough_release(tone);
    bough_release(source);

    must(source = bough_load(scratch_path("s.bough"), NULL, &error));
    for (int i = 0; i < 6; i++) {
        bough_update(&source->base, 0);
        bough_audio_update(audio, &source->base, NULL);
        cr_assert(i == 4 || source->playing == (i < 4));
        cr_assert_eq(hear(440).x > 0.2, i < 4);
    }
    bough_release(source);
}

Test(audio, many_sounds_give_way_to_the_newest) {
    for (int i = 0; i < 3 * BOUGH_AUDIO_VOICES; i++)
        bough_audio_play(audio, sine, &(BoughSoundOptions){.gain = 0.001F});
    bough_audio_play(audio, sine, &(BoughSoundOptions){.pitch = 3});
    cr_assert_gt(hear(3000).x, 0.1);
    bough_audio_play(NULL, sine, NULL);
}

Test(audio, each_sound_keeps_its_own_samples_as_others_come_and_go) {
    static const float silence[TENTH];
    for (int round = 0; round < 3; round++) {
        BoughSound *others[5];
        for (size_t i = 0; i < 5; i++) {
            must(others[i] = bough_sound_new(silence, TENTH, RATE, &error));
            bough_audio_play(audio, others[i], NULL);
        }
        cr_assert_lt(hear(1000).x, 1e-4);
        bough_audio_play(audio, sine, NULL);
        cr_assert_gt(hear(1000).x, 0.1);
        for (size_t i = 0; i < 5; i++) {
            bough_release(others[i]);
            hear(1000);
            bough_audio_update(audio, NULL, NULL);
        }
    }
}

// A file of two channels, with a chunk of odd length before the format.
static const char *wav_file(int code, int bits, const void *data, size_t size) {
    uint8_t bytes[128] =
        "RIFF\0\0\0\0WAVELIST\1\0\0\0x\0fmt \20\0\0\0c\0\2\0\100\37\0\0byte\0\0b\0data";
    bytes[30] = code, bytes[44] = bits, bytes[50] = size;
    memcpy(bytes + 54, data, size);
    return scratch_file("s.wav", bytes, 54 + size);
}

Test(audio, every_width_of_wav_gives_the_same_samples) {
    const struct {
        int code, bits;
        const void *data;
    } cases[] = {{1, 8, "\xC0\x00"},
                 {1, 16, "\x00\x40\x00\x80"},
                 {1, 24, "\x00\x00\x40\x00\x00\x80"},
                 {1, 32, "\x00\x00\x00\x40\x00\x00\x00\x80"},
                 {3, 32, (const float[]){0.5F, -7}},
                 {3, 64, (const double[]){0.5, -1}}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        BoughSound *sound;
        must(sound = bough_sound_load(
                 wav_file(cases[i].code, cases[i].bits, cases[i].data, cases[i].bits / 4), &error));
        BoughSamples samples = {0};
        must(bough_sound_decode(sound, &samples, &error));
        cr_assert(samples.count == 2 && samples.channels == 2 && samples.rate == 8000);
        cr_assert(samples.data[0] == 16384 && samples.data[1] == -32768);
        bough_free(samples.data);
        bough_release(sound);
    }
    must_fail(bough_sound_load(wav_file(2, 4, "xx", 2), &error),
              "s.wav: its samples are of format 2");
}

Test(audio, a_file_that_is_cut_or_damaged_is_refused) {
    const char *const paths[] = {wav_file(1, 16, "12345678", 8), TONE};
    for (size_t i = 0; i < 2; i++) {
        size_t size;
        uint8_t *bytes = (uint8_t *)file_contents(paths[i], &size);
        for (size_t cut = 0; cut < size; cut += i ? 37 : 1)
            must_fail(bough_sound_load(scratch_file("cut", bytes, cut), &error), "cut: ");
        for (size_t at = 0; at < size; at += i ? 37 : 1) {
            bytes[at] ^= 0xFF;
            BoughSound *sound = bough_sound_load(scratch_file("bad", bytes, size), NULL);
            cr_assert(!sound || i == 0);
            bough_release(sound);
            bytes[at] ^= 0xFF;
        }
    }
}
