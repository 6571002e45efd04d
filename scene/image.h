// Image formats of your own. Textures are decoded through one as through Bough's, whatever kind of
// scene file names them.
//
//     BOUGH_DEFINE_DECODER(pcx, .recognise = is_pcx, .decode = decode_pcx);
#pragma once

#include "texture.h"

BOUGH_BEGIN_API

// Those with a signature are asked first, and within each kind a program's come before Bough's.
typedef struct BoughDecoder {
    const char *name;
    bool guesses;                                         // the format has no signature
    bool (*recognise)(const uint8_t *bytes, size_t size); // `size` is not 0
    // Gets its pixels from bough_image_allocate; the caller frees them, after a failure too.
    // Runs on any thread. `error` is never NULL.
    bool (*decode)(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error);

    // The rest is the library's.
    bool built_in;
    struct BoughDecoder *next;
    void *reserved[4];
} BoughDecoder;

// Defines a decoder named `word`, and enters it before main, or when a plugin is loaded.
#define BOUGH_DEFINE_DECODER(word, ...)                                                            \
    static BoughDecoder word##_decoder;                                                            \
    __attribute__((constructor)) static void word##_decoder_register(void) {                       \
        bough_decoder_register(&word##_decoder);                                                   \
    }                                                                                              \
    static BoughDecoder word##_decoder = {.name = #word, .built_in = BOUGH_BUILT_IN, __VA_ARGS__}

// Enters a record, which must last as long as the program, while no other thread loads or draws.
void bough_decoder_register(BoughDecoder *decoder);

// Fills in `image` with zeroed pixels, to be freed with bough_free. Refuses more than 16,384 pixels
// a side or 2^27 in all, and more levels than fit.
bool bough_image_allocate(BoughImage *image, size_t width, size_t height, size_t levels,
                          size_t faces, BoughError *error);

BOUGH_END_API
