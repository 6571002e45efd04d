// Sounds, and nodes that play them. Neither needs a sound device.
#pragma once

#include "../../../object/array.h"
#include "../../../object/near_and_far.h"
#include "../../../scene/node.h"

BOUGH_BEGIN_API

// The bytes of a WAV or Ogg Vorbis file, which a scene embeds or names as it does an image's. WAV
// may be PCM of 8 to 32 bits or floats. Either has one channel or two.
typedef struct BoughSound {
    BoughObject base;
    BoughArray *encoded;
    uint64_t version; // goes up with every change of the bytes
    char *filename;   // relative to the scene; may be NULL. Set it through access.h
} BoughSound;

BOUGH_DECLARE_TYPE(BoughSound);

// Reads a file, and checks that it is whole and can be decoded. Vorbis is decoded by stb_vorbis,
// which is not hardened against hostile files.
BoughSound *bough_sound_load(const char *path, BoughError *error);
// A sound of one channel from `count` samples between -1 and 1, at `rate` of them a second.
BoughSound *bough_sound_new(const float *samples, size_t count, uint32_t rate, BoughError *error);

// Plays a sound from where the node is.
typedef struct BoughSoundSource {
    BoughNode base;
    BoughSound *sound;
    bool playing; // set it to start from the beginning; cleared at the end, if there is a device
    bool loop;
    float gain, pitch; // 1 leaves each as it is
    // At distance d the gain is multiplied by near / (near + rolloff * (max(d, near) - near)).
    float near, rolloff;
    bool music; // as in BoughVoiceOptions; the node's place then does not count
} BoughSoundSource;

BOUGH_DECLARE_TYPE(BoughSoundSource);

BOUGH_END_API
