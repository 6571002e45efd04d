#include "sound_internal.h"

#include "../../../object/access.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/node_internal.h"
#include "../../../stream/file.h"

#include <limits.h>
#include <string.h>

#define STB_VORBIS_HEADER_ONLY
#include "vorbis_internal.h"

static void sound_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughSound *)object)->version++;
}

BOUGH_DEFINE_TYPE(BoughSound, BoughObject, .flags = BOUGH_TYPE_RESOURCE,
                  .help = "Something to hear",
                  BOUGH_FIELDS(BOUGH_ARRAY_FIELD(BoughSound, encoded, BYTE, 1,
                                                 .changed = sound_changed,
                                                 .help = "The bytes of a WAV or Ogg Vorbis file")));

BOUGH_DEFINE_TYPE(
    BoughSoundSource, BoughNode, .help = "Plays a sound from where it is",
    .layout = &(const BoughTypeLayout){.flags = BOUGH_NODE_LISTED},
    BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughSoundSource, sound, LINK, BoughSound,
                                  .help = "What it plays"),
                 BOUGH_FIELD(BoughSoundSource, playing, .initial = {1},
                             .help = "Becoming true starts it; becomes false at the end"),
                 BOUGH_FIELD(BoughSoundSource, loop, .help = "Whether it starts again at the end"),
                 BOUGH_FIELD(BoughSoundSource, gain, .initial = {1}, .min = 0, .max = 16,
                             .help = "Multiplies the samples"),
                 BOUGH_FIELD(BoughSoundSource, pitch, .initial = {1}, .min = 0.01, .max = 16,
                             .help = "Multiplies the speed"),
                 BOUGH_FIELD(BoughSoundSource, near, .initial = {1}, .min = 0, .max = 1e9,
                             .help = "The distance within which it gets no louder"),
                 BOUGH_FIELD(BoughSoundSource, rolloff, .initial = {1}, .min = 0, .max = 1e9,
                             .help = "How fast it fades past that; 1 is as in air")));

bool bough_samples_check_format(const BoughSamples *samples, BoughError *error) {
    if (samples->channels != 1 && samples->channels != 2)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "it has %u channels, and may have 1 or 2",
                          samples->channels);
    return (samples->rate >= 1 && samples->rate <= 768000) ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "it has %u samples a second, and may have from 1 to 768000", samples->rate);
}

static bool read_vorbis(stb_vorbis *vorbis, BoughSamples *samples, BoughError *error) {
    enum {
        BLOCK = 8192
    };
    stb_vorbis_info info = stb_vorbis_get_info(vorbis);
    samples->channels = (uint32_t)info.channels;
    samples->rate = info.sample_rate;
    if (!bough_samples_check_format(samples, error)) return false;
    size_t capacity = 0;
    for (int frames = 1; frames > 0; samples->count += (size_t)frames * samples->channels) {
        size_t wanted = samples->count + BLOCK;
        if (samples->count > BOUGH_MOST_SAMPLES)
            return bough_fail(error, BOUGH_ERROR_LIMIT, "it has over %zu samples",
                              BOUGH_MOST_SAMPLES);
        if (wanted > capacity)
            samples->data = bough_grown(samples->data, &capacity, wanted, sizeof *samples->data);
        if (wanted > capacity) return bough_fail_memory(error);
        frames = stb_vorbis_get_samples_short_interleaved(vorbis, info.channels,
                                                          samples->data + samples->count, BLOCK);
    }
    return true;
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

static bool decode_ogg(const uint8_t *bytes, size_t size, BoughSamples *samples,
                       BoughError *error) {
    if (size > INT_MAX) return bough_fail(error, BOUGH_ERROR_LIMIT, "it is larger than 2 GiB");
    if (!check_pages(bytes, size, error)) return false;
    int code = 0;
    stb_vorbis *vorbis = stb_vorbis_open_memory(bytes, (int)size, &code, NULL);
    if (!vorbis)
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "the Ogg file does not hold Vorbis sound that can be read (code %d)",
                          code);
    bool ok = read_vorbis(vorbis, samples, error);
    stb_vorbis_close(vorbis);
    return ok;
}

bool bough_sound_decode(const BoughSound *sound, BoughSamples *samples, BoughError *error) {
    const uint8_t *bytes = bough_array_data(sound->encoded);
    size_t size = bough_array_length(sound->encoded);
    if (size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0)
        return bough_wav_decode(bytes, size, samples, error);
    if (size >= 4 && memcmp(bytes, "OggS", 4) == 0) return decode_ogg(bytes, size, samples, error);
    return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "this is neither WAV nor Ogg Vorbis");
}

// Takes `bytes`.
static BoughSound *sound_of(uint8_t *bytes, size_t size, BoughError *error) {
    BoughSound *sound = bough_object_new(BOUGH_TYPE(BoughSound), error);
    BoughSamples samples = {0};
    bool ok = sound && bough_set_array(sound, "encoded", bytes, size, 1, error) &&
              bough_sound_decode(sound, &samples, error);
    bough_free(samples.data);
    bough_free(bytes);
    if (!ok) bough_release(sound);
    return ok ? sound : NULL;
}

BoughSound *bough_sound_load(const char *path, BoughError *error) {
    size_t size;
    uint8_t *bytes = bough_read_file(path, &size, error);
    BoughSound *sound = bytes ? sound_of(bytes, size, error) : NULL;
    if (!sound) bough_error_in_file(error, path);
    return sound;
}

BoughSound *bough_sound_new(const float *samples, size_t count, uint32_t rate, BoughError *error) {
    if (count > BOUGH_MOST_SAMPLES) {
        bough_fail(error, BOUGH_ERROR_LIMIT, "a sound may have %zu samples", BOUGH_MOST_SAMPLES);
        return NULL;
    }
    size_t size = BOUGH_WAV_HEADER_SIZE + count * 2;
    uint8_t *bytes = bough_allocate(size, 1);
    if (!bytes) {
        bough_fail_memory(error);
        return NULL;
    }
    bough_wav_encode(bytes, samples, (uint32_t)count, rate);
    return sound_of(bytes, size, error);
}
