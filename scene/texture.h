// Textures: an image file's bytes, decoded when first needed, or raw pixels. Textures whose files
// have the same bytes hold, decode and upload them once, and an edit of one changes only that one.
#pragma once

#include "../object/array.h"
#include "camera.h"

BOUGH_BEGIN_API

// Four bytes a pixel: red, green, blue, and alpha that is not premultiplied. The top row is first.
// Each face is followed by its smaller levels, each half the size of the last, rounded down to no
// less than 1. A cube's faces are +x, -x, +y, -y, +z, -z.
typedef struct BoughImage {
    uint32_t width, height;
    uint32_t levels; // 1 or more
    uint32_t faces;  // 1 or 6
    uint8_t *pixels;
} BoughImage;

// Set its fields through access.h. Pixels may change every frame, with bough_edit_array. For a cube
// map, an image six times as high as it is wide will do: it is the faces from top to bottom.
typedef struct BoughTexture {
    BoughObject base;
    char *path;             // where the image came from, or was not found; may be NULL
    BoughArray *encoded;    // the file's bytes
    BoughArray *pixels;     // rows of 4 bytes; if there are any, they are used and not `encoded`
    uint32_t width, height; // of `pixels`
    uint64_t version;       // goes up with every change

    // The rest is private.
    struct BoughSharedImage *shared;
} BoughTexture;

BOUGH_DECLARE_TYPE(BoughTexture);

// A texture with a copy of the pixels, or with zeros if `rgba` is NULL.
BoughTexture *bough_texture_new(uint32_t width, uint32_t height, const void *rgba,
                                BoughError *error);
// The pixels, to read until the texture changes. Fails if there are none, they do not decode, or
// its load's limits had no room for them; meshes are then drawn without the texture.
bool bough_texture_image(BoughTexture *texture, BoughImage *image, BoughError *error);

// What a camera sees of the scene being drawn, redrawn for each view in which it shows. It is
// `width` by `height` pixels: 256 for a side of 0, and 4096 at most.
typedef struct BoughRenderTexture {
    BoughTexture base;
    BoughWeak *camera;
    BoughVec3 background;
} BoughRenderTexture;

BOUGH_DECLARE_TYPE(BoughRenderTexture);

BOUGH_END_API
