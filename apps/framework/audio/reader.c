// From a sound's bytes to its samples. wav.c and stb_vorbis know the two formats.
#include "sound_internal.h"

#include "../../../object/containers/vector_internal.h"

#include <limits.h>
#include <string.h>

#define STB_VORBIS_HEADER_ONLY
#include "vorbis_internal.h"

bool bough_sound_reader_check_format(const BoughSoundReader *reader, BoughError *error) {
    if (reader->channels != 1 && reader->channels != 2)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "it has %u channels, and may have 1 or 2",
                          reader->channels);
    return (reader->rate >= 1 && reader->rate <= 768000) ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "it has %u samples a second, and may have from 1 to 768000", reader->rate);
}

// The length of the Ogg page at `page`, or 0 unless it is whole and its CRC is right.
static size_t page_length(const uint8_t *page, size_t room, const uint32_t table[256]) {
    enum {
        CRC_AT = 22,
        HEADER = 27
    };
    if (room < HEADER || memcmp(page, "OggS", 4) != 0) return 0;
    size_t segments = page[HEADER - 1], length = HEADER + segments;
    for (size_t i = 0; i < segments && length <= room; i++) length += page[HEADER + i];
    if (length > room) return 0;
    uint32_t crc = 0, stored = 0;
    for (size_t i = 0; i < length; i++) {
        bool in_crc = i >= CRC_AT && i < CRC_AT + 4;
        if (in_crc) stored |= (uint32_t)page[i] << 8 * (i - CRC_AT);
        crc = crc << 8 ^ table[crc >> 24 ^ (in_crc ? 0 : page[i])];
    }
    return crc == stored ? length : 0;
}

// stb_vorbis checks no CRC, and takes damage for the end of the sound.
static bool check_pages(const uint8_t *bytes, size_t size, BoughError *error) {
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i << 24;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] << 1 ^ (table[i] >> 31 ? 0x04C11DB7 : 0);
    }
    for (size_t at = 0, length; at < size; at += length) {
        if (!(length = page_length(bytes + at, size - at, table))) {
            bough_fail(error, BOUGH_ERROR_INVALID, "an Ogg page is damaged or cut short");
            return bough_error_at_offset(error, at);
        }
        if (bytes[at + 5] & 4) break; // the last page; a tag may follow
    }
    return true;
}

static bool open_ogg(BoughSoundReader *reader, const uint8_t *bytes, size_t size,
                     BoughError *error) {
    if (size > INT_MAX) return bough_fail(error, BOUGH_ERROR_LIMIT, "it is larger than 2 GiB");
    if (!check_pages(bytes, size, error)) return false;
    int code = 0;
    if (!(reader->vorbis = stb_vorbis_open_memory(bytes, (int)size, &code, NULL)))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "the Ogg file does not hold Vorbis sound that can be read (code %d)",
                          code);
    stb_vorbis_info info = stb_vorbis_get_info(reader->vorbis);
    reader->channels = (uint32_t)info.channels;
    reader->rate = info.sample_rate;
    reader->frames = stb_vorbis_stream_length_in_samples(reader->vorbis);
    return bough_sound_reader_check_format(reader, error);
}

static bool is_wav(const uint8_t *bytes, size_t size) {
    return size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0;
}

bool bough_sound_check_kind(const uint8_t *bytes, size_t size, BoughError *error) {
    return is_wav(bytes, size) || (size >= 4 && memcmp(bytes, "OggS", 4) == 0) ||
           bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "this is neither WAV nor Ogg Vorbis");
}

bool bough_sound_reader_open(BoughSoundReader *reader, const BoughSound *sound, BoughError *error) {
    const uint8_t *bytes = bough_array_data(sound->encoded);
    size_t size = bough_array_length(sound->encoded);
    *reader = (BoughSoundReader){0};
    bool ok = bough_sound_check_kind(bytes, size, error) &&
              (is_wav(bytes, size) ? bough_wav_open : open_ogg)(reader, bytes, size, error);
    if (!ok) bough_sound_reader_close(reader);
    return ok;
}

void bough_sound_reader_close(BoughSoundReader *reader) {
    if (reader->vorbis) stb_vorbis_close(reader->vorbis);
    *reader = (BoughSoundReader){0};
}

size_t bough_sound_read(BoughSoundReader *reader, int16_t *samples, size_t most) {
    size_t count;
    if (reader->vorbis) {
        count = (size_t)stb_vorbis_get_samples_short_interleaved(
            reader->vorbis, (int)reader->channels, samples, (int)(most * reader->channels));
    } else {
        count = reader->frames - reader->next < most ? reader->frames - reader->next : most;
        bough_wav_read(reader, samples, count);
    }
    reader->next += count;
    return count;
}

void bough_sound_reader_seek(BoughSoundReader *reader, size_t frame) {
    reader->next = frame < reader->frames ? frame : 0;
    if (!reader->vorbis || (reader->next && stb_vorbis_seek(reader->vorbis, (unsigned)frame)))
        return;
    reader->next = 0;
    stb_vorbis_seek_start(reader->vorbis);
}

// The array grows with what is read, since an Ogg file may claim any length.
static bool read_all(BoughSoundReader *reader, BoughSamples *samples, BoughError *error) {
    enum {
        BLOCK = 4096 // frames
    };
    size_t capacity = 0;
    for (size_t frames = BLOCK; frames == BLOCK; samples->count += frames * reader->channels) {
        size_t wanted = samples->count + (size_t)BLOCK * reader->channels;
        if (samples->count > BOUGH_MOST_SAMPLES)
            return bough_fail(error, BOUGH_ERROR_LIMIT,
                              "it has over %zu samples, so play it as music", BOUGH_MOST_SAMPLES);
        if (wanted > capacity)
            samples->data = bough_grown(samples->data, &capacity, wanted, sizeof *samples->data);
        if (wanted > capacity) return bough_fail_memory(error);
        frames = bough_sound_read(reader, samples->data + samples->count, BLOCK);
    }
    return true;
}

bool bough_sound_decode(const BoughSound *sound, BoughSamples *samples, BoughError *error) {
    BoughSoundReader reader;
    if (!bough_sound_reader_open(&reader, sound, error)) return false;
    samples->channels = reader.channels;
    samples->rate = reader.rate;
    bool ok = read_all(&reader, samples, error);
    bough_sound_reader_close(&reader);
    return ok;
}
