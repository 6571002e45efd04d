// RIFF WAVE files.
#include "sound_internal.h"

#include "../../../object/containers/little_endian_internal.h"

#include <math.h>
#include <string.h>

enum {
    FORMAT_PCM = 1,
    FORMAT_FLOAT = 3,
    FORMAT_EXTENSIBLE = 0xFFFE,
};

typedef struct Chunk {
    const uint8_t *bytes; // NULL if there is none
    size_t size;
} Chunk;

static bool find_chunk(const uint8_t *bytes, size_t size, const char *tag, Chunk *chunk,
                       BoughError *error) {
    for (size_t at = 12; at + 8 <= size;) {
        size_t length = (size_t)bough_le(bytes + at + 4, 4), left = size - at - 8;
        if (memcmp(bytes + at, tag, 4) != 0) {
            at += 8 + (length < left ? length + length % 2 : left);
            continue;
        }
        // A program that wrote to a pipe could not go back to fill the length in.
        *chunk = (Chunk){bytes + at + 8, length >= 0x7FFF0000 && length > left ? left : length};
        if (chunk->size <= left) return true;
        bough_fail(error, BOUGH_ERROR_INVALID,
                   "the file is cut short: its '%s' chunk should have %zu bytes, and has %zu", tag,
                   length, left);
        return bough_error_at_offset(error, at);
    }
    return bough_fail(error, BOUGH_ERROR_INVALID, "the WAV file has no '%s' chunk", tag);
}

static int16_t to_sample(double level) {
    return (int16_t)(isnan(level) ? 0 : fmin(fmax(round(level * 32768), INT16_MIN), INT16_MAX));
}

static int16_t read_sample(const uint8_t *bytes, size_t width, bool is_float) {
    if (is_float) {
        union {
            uint64_t bits;
            double wide;
            float narrow;
        } number = {bough_le(bytes, width)};
        return to_sample(width == 8 ? number.wide : number.narrow);
    }
    if (width == 1) return (int16_t)((bytes[0] - 128) * 256);
    return (int16_t)bough_le(bytes + width - 2, 2);
}

bool bough_wav_open(BoughSoundReader *reader, const uint8_t *bytes, size_t size,
                    BoughError *error) {
    Chunk format = {0}, data = {0};
    if (!find_chunk(bytes, size, "fmt ", &format, error) ||
        !find_chunk(bytes, size, "data", &data, error))
        return false;
    if (format.size < 16)
        return bough_fail(error, BOUGH_ERROR_INVALID, "its 'fmt ' chunk is short");
    size_t code = bough_le(format.bytes, 2), bits = bough_le(format.bytes + 14, 2);
    if (code == FORMAT_EXTENSIBLE && format.size >= 26) code = bough_le(format.bytes + 24, 2);
    reader->channels = (uint32_t)bough_le(format.bytes + 2, 2);
    reader->rate = (uint32_t)bough_le(format.bytes + 4, 4);
    if (!bough_sound_reader_check_format(reader, error)) return false;

    size_t width = (bits + 7) / 8;
    if (code == FORMAT_FLOAT ? bits != 32 && bits != 64
                             : code != FORMAT_PCM || width < 1 || width > 4)
        return bough_fail(
            error, BOUGH_ERROR_UNSUPPORTED,
            "its samples are of format %zu with %zu bits; save it as PCM or Ogg Vorbis", code,
            bits);
    reader->frames = data.size / width / reader->channels;
    reader->data = data.bytes;
    reader->width = width;
    reader->is_float = code == FORMAT_FLOAT;
    return true;
}

void bough_wav_read(const BoughSoundReader *reader, int16_t *samples, size_t frames) {
    const uint8_t *bytes = reader->data + reader->next * reader->channels * reader->width;
    for (size_t i = 0; i < frames * reader->channels; i++)
        samples[i] = read_sample(bytes + i * reader->width, reader->width, reader->is_float);
}

static void put(uint8_t *bytes, uint32_t number, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

void bough_wav_encode(uint8_t *bytes, const float *samples, uint32_t count, uint32_t rate) {
    static const char header[BOUGH_WAV_HEADER_SIZE + 1] =
        "RIFFsizeWAVEfmt \20\0\0\0\1\0\1\0ratebyte\2\0\20\0datasize";
    memcpy(bytes, header, BOUGH_WAV_HEADER_SIZE);
    put(bytes + 4, BOUGH_WAV_HEADER_SIZE - 8 + count * 2, 4);
    put(bytes + 24, rate, 4);
    put(bytes + 28, rate * 2, 4);
    put(bytes + 40, count * 2, 4);
    for (size_t i = 0; i < count; i++)
        put(bytes + BOUGH_WAV_HEADER_SIZE + i * 2, (uint16_t)to_sample(samples[i]), 2);
}
