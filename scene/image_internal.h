// The table of image decoders, which static initialisers fill.
//
//     BOUGH_DEFINE_DECODER(png, .recognise = is_png, .decode = decode_png);
#pragma once

#include "texture.h"

enum {
    BOUGH_IMAGE_MAX_SIDE = 16384,
    BOUGH_IMAGE_MAX_PIXELS = 1 << 27, // in the largest level of all its faces
};

typedef struct BoughDecoder {
    const char *name;
    bool guesses; // the format has no signature, so it is asked after those that have
    bool (*recognise)(const uint8_t *bytes, size_t size);
    // Gets its pixels from bough_image_allocate; the caller frees them, after a failure too.
    // Runs on any thread. `error` may be NULL.
    bool (*decode)(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error);
    struct BoughDecoder *next;
} BoughDecoder;

#define BOUGH_DEFINE_DECODER(word, ...)                                                            \
    static BoughDecoder word##_decoder;                                                            \
    __attribute__((constructor)) static void word##_decoder_register(void) {                       \
        bough_decoder_register(&word##_decoder);                                                   \
    }                                                                                              \
    static BoughDecoder word##_decoder = {.name = #word, __VA_ARGS__}

// For static initialisers only.
void bough_decoder_register(BoughDecoder *decoder);
// By content; NULL if none knows it.
const BoughDecoder *bough_decoder_of(const uint8_t *bytes, size_t size);
// On success, free image->pixels with bough_free.
bool bough_image_decode(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error);

// Fills in `image` with zeroed pixels. Refuses sizes past the limits, and more levels than fit.
bool bough_image_allocate(BoughImage *image, size_t width, size_t height, size_t levels,
                          size_t faces, BoughError *error);

static inline uint32_t bough_level_side(uint32_t side, size_t level) {
    return side >> level ? side >> level : 1;
}

// Where a level starts, in bytes. Level 0 of the face past the last gives the whole size.
static inline size_t bough_image_offset(const BoughImage *image, size_t face, size_t level) {
    size_t whole_face = 0, before = 0;
    for (size_t i = 0; i < image->levels; i++) {
        if (i == level) before = whole_face;
        whole_face +=
            (size_t)4 * bough_level_side(image->width, i) * bough_level_side(image->height, i);
    }
    return face * whole_face + before;
}
