// Two loops of one length, made here from their notes: bells over a drone, and drums for a fight.
#include "crypt.h"

#include <math.h>

enum {
    SAMPLE_RATE = 22050,
    BEAT = SAMPLE_RATE * 3 / 8, // samples
    BEATS = 64,
    LENGTH = BEAT * BEATS,
    REST = -99
};

// In semitones above D. The melody has a note for every second beat, and the bass for every 16th.
static const int melody[BEATS / 2] = {0, REST, 7,    REST, 5, 3,    2,  REST, 3, REST, -2, REST,
                                      0, REST, REST, REST, 0, REST, 8,  REST, 7, 5,    3,  REST,
                                      2, REST, -1,   REST, 2, REST, -5, REST};
static const int bass[BEATS / 16] = {0, -2, -4, -5};

typedef struct Note {
    double hertz, gain, seconds;
    double overtone; // as a multiple of the pitch
    double attack;   // seconds
    double drop;     // octaves by which the pitch falls
} Note;

static double pitch_of(int semitones) {
    return 293.66 * exp2(semitones / 12.0);
}

// What rings on past the end comes round to the start, so the loop has no seam.
static void add_note(float *samples, size_t beat, Note note) {
    double phase = 0;
    for (size_t i = 0; i < (size_t)(note.seconds * SAMPLE_RATE); i++) {
        double time = (double)i / SAMPLE_RATE, left = 1 - time / note.seconds;
        double envelope = fmin(time / note.attack, 1) * left * left;
        phase += 2 * BOUGH_PI * note.hertz * exp2(note.drop * (left - 1)) / SAMPLE_RATE;
        samples[(beat * BEAT + i) % LENGTH] +=
            (float)(note.gain * envelope * (sin(phase) + left * sin(note.overtone * phase) / 3));
    }
}

static void write_tune(float *samples, size_t beat) {
    if (beat % 2 == 0 && melody[beat / 2] != REST)
        add_note(samples, beat, (Note){pitch_of(melody[beat / 2]), 0.12, 2.6, 2.76, 0.004, 0});
    for (int fifth = 0; beat % 16 == 0 && fifth <= 7; fifth += 7)
        add_note(samples, beat, (Note){pitch_of(bass[beat / 16] + fifth - 24), 0.2, 9, 2, 2, 0});
}

static void write_drums(float *samples, size_t beat) {
    if (beat % 8 == 0 || beat % 8 == 3 || beat % 8 == 6)
        add_note(samples, beat, (Note){110, 0.4, 0.35, 1.6, 0.002, 1.5});
    add_note(samples, beat, (Note){pitch_of(bass[beat / 16] - 12), 0.13, 0.25, 3, 0.005, 0});
}

static BoughVoice start_loop(BoughAudio *audio, void (*write)(float *samples, size_t beat)) {
    float *samples = audio ? bough_allocate(LENGTH, sizeof *samples) : NULL;
    for (size_t beat = 0; samples && beat < BEATS; beat++) write(samples, beat);
    BoughSound *sound = samples ? bough_sound_new(samples, LENGTH, SAMPLE_RATE, NULL) : NULL;
    BoughVoiceOptions options = bough_voice_defaults();
    options.music = options.loop = true;
    options.gain = 0;
    BoughVoice voice = bough_audio_start(audio, sound, &options);
    bough_release(sound);
    bough_free(samples);
    return voice;
}

static BoughVoice drums;
static bool drumming;

static bool start(BoughApp *app, BoughError *error) {
    (void)error;
    BoughAudio *audio = bough_app_audio(app);
    bough_audio_fade(audio, start_loop(audio, write_tune), 1, 2);
    drums = start_loop(audio, write_drums);
    return true;
}

static void follow_the_fight(BoughApp *app) {
    BoughWorld *world = bough_app_world(app);
    bool fighting = count_awake(world) && bough_resource(world, Quest)->outcome == OUTCOME_PLAYING;
    if (fighting != drumming)
        bough_audio_fade(bough_app_audio(app), drums, fighting, fighting ? 0.4F : 3);
    drumming = fighting;
}

const BoughPlugin music_plugin = {.name = "music",
                                  .needs = BOUGH_NAMES("rules"),
                                  .after = BOUGH_NAMES("audio"),
                                  .start = start,
                                  .end_frame = follow_the_fight};
