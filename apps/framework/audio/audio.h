// Playing sounds through OpenAL. Every function takes a NULL `audio` and then does nothing, so a
// game runs silent where there is no device. Use them from one thread.
//
// If the device is lost, playing and updating try the default one twice a second. Sounds then go on
// from where they would have been, unless their Sound is gone. Meanwhile none can be started.
#pragma once

#include "../../../object/near_and_far.h"
#include "../../../scene/camera.h"
#include "sound.h"

BOUGH_BEGIN_API

// Sounds that can play at once. Past this, the oldest gives way, unless it is music, loops or is a
// node's. If all are, the new one does not play.
#define BOUGH_AUDIO_VOICES 64

typedef struct BoughAudio BoughAudio;

typedef struct BoughAudioOptions {
    // Above 0, opens no device: bough_audio_mix gives the sound, at this many frames a second.
    uint32_t loopback_rate;
} BoughAudioOptions;

// Fails if there is no device. `options` may be NULL.
BoughAudio *bough_audio_open(const BoughAudioOptions *options, BoughError *error);
void bough_audio_close(BoughAudio *audio);

// Multiplies everything; 1 at first.
void bough_audio_set_volume(BoughAudio *audio, float volume);
// These multiply the music, and all else. Each is 1 at first, and 0 is silence.
void bough_audio_set_music_volume(BoughAudio *audio, float volume);
void bough_audio_set_effects_volume(BoughAudio *audio, float volume);

typedef struct BoughSoundOptions {
    float gain, pitch;  // 0 is 1
    bool positional;    // otherwise it is at the listener
    BoughVec3 position; // in world space
    float near;         // as in BoughSoundSource; 0 is 1
} BoughSoundOptions;

// Plays a sound once. One that does not decode is logged once, and is silent. `sound` and `options`
// may be NULL.
void bough_audio_play(BoughAudio *audio, BoughSound *sound, const BoughSoundOptions *options);

// One playing of a sound. It needs no freeing, and may be used after that has ended. Zero is none.
typedef struct BoughVoice {
    uint64_t serial;
} BoughVoice;

// Start from bough_voice_defaults, since here a gain of 0 is silence.
typedef struct BoughVoiceOptions {
    float gain, pitch;  // 1 leaves each as it is
    bool positional;    // otherwise it is at the listener
    BoughVec3 position; // in world space
    float near;         // as in BoughSoundSource
    bool loop;
    bool music; // it is decoded as it plays, and has the music's volume
} BoughVoiceOptions;

// An effect that plays once, as it is, at the listener.
BoughVoiceOptions bough_voice_defaults(void);
// Like bough_audio_play, but gives the voice; zero if it does not play. The sound stays the
// caller's, and may be released while it plays.
BoughVoice bough_audio_start(BoughAudio *audio, BoughSound *sound,
                             const BoughVoiceOptions *options);
// Takes its gain in a straight line to `gain`, over seconds of real time. It plays on, even at 0.
// This takes the place of any fade under way, a stop's too.
void bough_audio_fade(BoughAudio *audio, BoughVoice voice, float gain, float seconds);
// Fades it out likewise, and then ends it.
void bough_audio_stop(BoughAudio *audio, BoughVoice voice, float seconds);
bool bough_audio_is_playing(BoughAudio *audio, BoughVoice voice);

// Call it each frame after bough_update. It starts, moves and stops the SoundSources under `top`,
// moves fades on, decodes more music, and puts the listener at the camera. With no camera it is at
// the origin, looking along -z.
void bough_audio_update(BoughAudio *audio, BoughNode *top, const BoughCamera *listener);

// For the loopback device: the next `frames` pairs of left and right samples. Fades go by the
// frames that have been mixed.
void bough_audio_mix(BoughAudio *audio, float *samples, size_t frames);

BOUGH_END_API
