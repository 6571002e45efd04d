// Playing sounds through OpenAL. Every function takes a NULL `audio` and then does nothing, so a
// game runs silent where there is no device. Use them from one thread.
//
// If the device is lost, playing and updating try the default one twice a second. Sounds then go on
// from where they would have been, unless their Sound is gone. bough_audio_play meanwhile is
// silent.
#pragma once

#include "../../../scene/camera.h"
#include "sound.h"

BOUGH_BEGIN_API

// Sounds that can play at once. Past this, the oldest from bough_audio_play gives way.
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

typedef struct BoughSoundOptions {
    float gain, pitch;  // 0 is 1
    bool positional;    // otherwise it is at the listener
    BoughVec3 position; // in world space
    float near;         // as in BoughSoundSource; 0 is 1
} BoughSoundOptions;

// Plays a sound once. One that does not decode is logged once, and is silent. `sound` and `options`
// may be NULL.
void bough_audio_play(BoughAudio *audio, BoughSound *sound, const BoughSoundOptions *options);

// Call it each frame after bough_update. It starts, moves and stops the SoundSources under `top`,
// and puts the listener at the camera. With no camera it is at the origin, looking along -z.
void bough_audio_update(BoughAudio *audio, BoughNode *top, const BoughCamera *listener);

// For the loopback device: the next `frames` pairs of left and right samples.
void bough_audio_mix(BoughAudio *audio, float *samples, size_t frames);

BOUGH_END_API
