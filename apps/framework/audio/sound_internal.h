#pragma once

#include "sound.h"

#define BOUGH_MOST_SAMPLES ((size_t)1 << 28) // in one sound, over all its channels

typedef struct BoughSamples {
    int16_t *data; // the channels take turns; free it with bough_free
    size_t count;
    uint32_t channels, rate;
} BoughSamples;

// Decodes a sound a piece at a time. A frame is a sample for each channel.
typedef struct BoughSoundReader {
    uint32_t channels, rate;
    size_t frames; // in all
    size_t next;   // the frame that is read next

    struct stb_vorbis *vorbis; // NULL for a WAV file, which has the rest
    const uint8_t *data;
    size_t width; // of a sample, in bytes
    bool is_float;
} BoughSoundReader;

// It reads the sound's bytes, which must last until it is closed. After a failure it is closed.
bool bough_sound_reader_open(BoughSoundReader *reader, const BoughSound *sound, BoughError *error);
void bough_sound_reader_close(BoughSoundReader *reader);
// Returns how many frames it gave, which is fewer than `most` only at the end.
size_t bough_sound_read(BoughSoundReader *reader, int16_t *samples, size_t most);
void bough_sound_reader_seek(BoughSoundReader *reader, size_t frame);
// By how the bytes start, and with no decoding.
bool bough_sound_check_kind(const uint8_t *bytes, size_t size, BoughError *error);

// All of it at once. `samples` starts zeroed, and has data to free even if this fails.
bool bough_sound_decode(const BoughSound *sound, BoughSamples *samples, BoughError *error);

bool bough_wav_open(BoughSoundReader *reader, const uint8_t *bytes, size_t size, BoughError *error);
// From `next`, which it leaves as it is. There must be so many frames left.
void bough_wav_read(const BoughSoundReader *reader, int16_t *samples, size_t frames);
bool bough_sound_reader_check_format(const BoughSoundReader *reader, BoughError *error);

enum {
    BOUGH_WAV_HEADER_SIZE = 44
};

// Writes the header and two bytes for each sample.
void bough_wav_encode(uint8_t *bytes, const float *samples, uint32_t count, uint32_t rate);
