// One record for all the textures in the process whose files have the same bytes.
#pragma once

#include "../../object/platform/private_api_internal.h"
#include "../texture.h"

typedef struct BoughSharedImage BoughSharedImage;

// These may be called on any thread.

// The record for these bytes, to be released. NULL if memory runs out.
BoughSharedImage *bough_shared_image_for(const BoughArray *encoded);
// Takes NULL too.
void bough_shared_image_release(BoughSharedImage *shared);
// The bytes, as first met.
BoughArray *bough_shared_image_bytes(const BoughSharedImage *shared);
// Never 0, and never another record's, even after this one has gone.
uint64_t bough_shared_image_serial(const BoughSharedImage *shared);
// The size of its pixels, by its header; 0 if that is not sound. False if memory runs out.
bool bough_shared_image_measure(BoughSharedImage *shared, uint64_t *bytes);
// Decodes it, the first time. The pixels last as long as the record.
bool bough_shared_image_pixels(BoughSharedImage *shared, BoughImage *image, BoughError *error);
bool bough_shared_image_is_decoded(BoughSharedImage *shared);

// texture.c

// For a reader that has filled `encoded`: swaps it for an equal array that is held already. False
// if memory runs out.
bool bough_texture_share_bytes(BoughTexture *texture);
// The same for textures that decode alike; 0 if it has raw pixels or no image, or memory runs out.
BOUGH_PRIVATE_API uint64_t bough_texture_serial(BoughTexture *texture);
// Until this has been called, loading in the background decodes nothing.
BOUGH_PRIVATE_API void bough_expect_drawing(void);
