// audio.c has the device and follows the scene; voices.c has the sounds that are playing.
#pragma once

#include "audio.h"
#include "buffers_internal.h"
#include "extensions_internal.h"
#include "music_internal.h"

#include <math.h>

typedef struct BoughTuning {
    BoughVoiceOptions options;
    float rolloff;
} BoughTuning;

// Of the gain, in a straight line to the tuning's.
typedef struct BoughFade {
    float from;
    uint64_t start_us;
    double seconds;
    bool stops;
} BoughFade;

typedef struct BoughPlaying {
    ALuint source;
    uint64_t started;  // counts the starts; 0 while it is free
    ALuint buffer;     // it plays either this
    BoughMusic *music; // or this, and neither while the device is lost
    BoughWeak *sound;
    uint64_t version; // of the sound
    BoughWeak *node;  // the SoundSource that it plays for, if any
    bool seen;        // by this update
    BoughTuning tuning;
    BoughFade fade;

    // For going on with it on another device, since a lost one forgets how far it had got.
    double played; // seconds of the sound, as of `tuned_us`
    uint64_t tuned_us;
} BoughPlaying;

struct BoughAudio {
    ALCdevice *device;
    ALCcontext *context; // NULL while the device is lost
    uint32_t loopback_rate;
    uint64_t mixed; // frames, which are the loopback device's clock
    float volume, music_volume, effects_volume;
    uint64_t next_try_us;
    BoughSoundBuffers buffers;
    BoughPlaying voices[BOUGH_AUDIO_VOICES];
    uint64_t starts;
};

static inline float at_least(float least, float number) {
    return isfinite(number) ? fmaxf(number, least) : least;
}

// Makes its context current. False if `audio` is NULL or has no device.
bool bough_audio_enter(BoughAudio *audio);
bool bough_audio_enter_or_reconnect(BoughAudio *audio);
bool bough_audio_is_connected(const BoughAudio *audio);

// Frees a voice while there is no device. All that follow need its context current.
void bough_playing_forget(BoughPlaying *voice);
void bough_playing_silence(BoughPlaying *voice);
// `node` may be NULL. Returns NULL if it does not play.
BoughPlaying *bough_playing_start(BoughAudio *audio, BoughSound *sound, BoughSoundSource *node,
                                  BoughTuning tuning);
// From where it would be by now, had the device not been lost.
void bough_playing_resume(BoughAudio *audio, BoughPlaying *voice);
void bough_playing_tune(const BoughAudio *audio, BoughPlaying *voice, BoughTuning tuning);
bool bough_playing_has_ended(const BoughAudio *audio, const BoughPlaying *voice);
// Moves fades on, feeds music, and frees the voices that have ended, unless they are nodes'.
void bough_audio_tend_voices(BoughAudio *audio);
