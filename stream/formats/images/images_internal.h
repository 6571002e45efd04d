// What the image formats share, and what scene writers need of them.
#pragma once

#include "../../format_internal.h"

// Whether the bytes may be kept as the image that a file names, so that it cannot carry off another
// of the user's files. A signature will do; a format without one must have a sound header. The
// error is of kind BOUGH_ERROR_IO, as for a missing file, unless memory runs out.
bool bough_check_image(const BoughReadContext *context, const uint8_t *bytes, size_t size,
                       const char *name, BoughError *error);

// RGBA pixels as a PNG file, without an alpha channel if all are opaque.
bool bough_encode_png(const uint8_t *pixels, uint32_t width, uint32_t height, BoughBytes *png,
                      BoughError *error);

typedef struct BoughPalette {
    size_t count;
    uint8_t colors[256][3];
} BoughPalette;

// Chooses at most 255 colours for RGBA pixels, and stores each pixel's in `indices`. Exact where
// the picture has no more than that. False if memory runs out.
bool bough_quantize(const uint8_t *pixels, size_t count, BoughPalette *palette, uint8_t *indices);
