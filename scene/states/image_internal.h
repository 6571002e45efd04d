// Choosing from the table of decoders, and the layout of an image's pixels.
#pragma once

#include "../image.h"

enum {
    BOUGH_IMAGE_MAX_SIDE = 16384,
    BOUGH_IMAGE_MAX_PIXELS = 1 << 27, // in the largest level of all its faces
};

// By content; NULL if none knows it.
const BoughDecoder *bough_decoder_of(const uint8_t *bytes, size_t size);
// On success, free image->pixels with bough_free.
bool bough_image_decode(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error);
// Gives the image's size and no pixels, with the checks that its decoder makes before it allocates.
bool bough_image_measure(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error);
// Whether the bytes are an image. A program's decoder is run to the end, since it may make its
// checks later; for that the pixels must fit in `limit` bytes.
bool bough_image_check(const uint8_t *bytes, size_t size, uint64_t limit, BoughError *error);

// What a RenderTexture's `width` or `height` comes to.
static inline uint32_t bough_render_texture_side(uint32_t asked) {
    return !asked ? 256 : asked < 4096 ? asked : 4096;
}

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
