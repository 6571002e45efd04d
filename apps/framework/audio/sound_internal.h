#pragma once

#include "sound.h"

#define BOUGH_MOST_SAMPLES ((size_t)1 << 28) // in one sound, over all its channels

typedef struct BoughSamples {
    int16_t *data; // the channels take turns; free it with bough_free
    size_t count;
    uint32_t channels, rate;
} BoughSamples;

// `samples` starts zeroed, and has data to free whether or not this fails.
bool bough_sound_decode(const BoughSound *sound, BoughSamples *samples, BoughError *error);
bool bough_wav_decode(const uint8_t *bytes, size_t size, BoughSamples *samples, BoughError *error);
bool bough_samples_check_format(const BoughSamples *samples, BoughError *error);

enum {
    BOUGH_WAV_HEADER_SIZE = 44
};

// Writes the header and two bytes for each sample.
void bough_wav_encode(uint8_t *bytes, const float *samples, uint32_t count, uint32_t rate);
