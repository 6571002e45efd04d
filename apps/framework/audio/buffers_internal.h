// Sounds that have been decoded whole and sent to the device. Each call needs its context current.
#pragma once

#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "sound_internal.h"

#include <AL/al.h>

typedef struct BoughSoundBuffer {
    BoughWeak *sound;
    uint64_t version;
    ALuint name; // 0 if the sound does not decode
    double seconds;
} BoughSoundBuffer;

typedef struct BoughSoundBuffers {
    BOUGH_VECTOR(BoughSoundBuffer) all;
    BoughMap newest; // the weak link of a sound to the index of its latest buffer
} BoughSoundBuffers;

// A copy, whose name is 0 if there is nothing to play. A sound that does not decode is logged once.
BoughSoundBuffer bough_buffer_of(BoughSoundBuffers *buffers, BoughSound *sound);
// Whether it has been found not to decode.
bool bough_buffer_has_failed(const BoughSoundBuffers *buffers, BoughSound *sound);
// The last takes its place.
void bough_buffer_drop(BoughSoundBuffers *buffers, size_t index);

static inline ALenum bough_buffer_format(uint32_t channels) {
    return channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16;
}
