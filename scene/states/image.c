#include "image_internal.h"

#include "../../object/assert_internal.h"
#include "../../object/error_internal.h"
#include "../../object/memory.h"

#include <inttypes.h>
#include <string.h>

static BoughDecoder *decoders;
// Set while a decoder is to be stopped at its allocation.
static _Thread_local BoughImage *measured;

static bool comes_before(const BoughDecoder *a, const BoughDecoder *b) {
    if (a->guesses != b->guesses) return b->guesses;
    return a->built_in != b->built_in ? b->built_in : strcmp(a->name, b->name) < 0;
}

// Kept sorted, so that the order of linking does not show.
void bough_decoder_register(BoughDecoder *decoder) {
    BOUGH_ASSERT(decoder->name && decoder->recognise && decoder->decode,
                 "a decoder has a name and both functions");
    for (const BoughDecoder *each = decoders; each; each = each->next)
        if (each == decoder) return;
    BoughDecoder **place = &decoders;
    while (*place && comes_before(*place, decoder)) place = &(*place)->next;
    decoder->next = *place;
    *place = decoder;
}

const BoughDecoder *bough_decoder_of(const uint8_t *bytes, size_t size) {
    for (const BoughDecoder *decoder = decoders; size && decoder; decoder = decoder->next)
        if (decoder->recognise(bytes, size)) return decoder;
    return NULL;
}

bool bough_image_decode(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    const BoughDecoder *decoder = bough_decoder_of(bytes, size);
    if (!decoder)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "the image is in no known format");
    BoughImage decoded = {0};
    BoughError cause;
    bough_fail(&cause, BOUGH_ERROR_INVALID, "the %s image cannot be read", decoder->name);
    if (!decoder->decode(bytes, size, &decoded, &cause)) {
        bough_free(decoded.pixels);
        return bough_fail_with(error, &cause);
    }
    BOUGH_ASSERT(decoded.pixels, "a decoder gets its pixels from bough_image_allocate");
    *image = decoded;
    return true;
}

static bool measure(const uint8_t *bytes, size_t size, bool to_the_end, BoughImage *image,
                    BoughError *error) {
    BoughImage shape = {0}, whole = {0};
    BoughError cause;
    measured = to_the_end ? NULL : &shape;
    bool decoded = bough_image_decode(bytes, size, &whole, &cause);
    measured = NULL;
    bough_free(whole.pixels);
    *image = decoded ? whole : shape;
    image->pixels = NULL;
    return image->width || bough_fail_with(error, &cause);
}

bool bough_image_measure(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    return measure(bytes, size, false, image, error);
}

bool bough_image_check(const uint8_t *bytes, size_t size, uint64_t limit, BoughError *error) {
    BoughImage image;
    if (!measure(bytes, size, false, &image, error)) return false;
    if (bough_decoder_of(bytes, size)->built_in) return true;
    if (bough_image_offset(&image, image.faces, 0) <= limit)
        return measure(bytes, size, true, &image, error);
    return bough_fail(error, BOUGH_ERROR_LIMIT,
                      "its %u by %u pixels pass the limit of %" PRIu64
                      " bytes; raise it with `limits.max_bytes`",
                      image.width, image.height, limit);
}

bool bough_image_allocate(BoughImage *image, size_t width, size_t height, size_t levels,
                          size_t faces, BoughError *error) {
    if (!width || !height || (faces != 1 && (faces != 6 || width != height)))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "an image cannot be %zu by %zu with %zu faces", width, height, faces);
    if (width > BOUGH_IMAGE_MAX_SIDE || height > BOUGH_IMAGE_MAX_SIDE ||
        width * height * faces > BOUGH_IMAGE_MAX_PIXELS)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "the image is %zu by %zu; the limit is %d a side and %d pixels in all",
                          width, height, BOUGH_IMAGE_MAX_SIDE, BOUGH_IMAGE_MAX_PIXELS);
    if (!levels || levels > 15 || !((width | height) >> (levels - 1)))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "an image of %zu by %zu cannot have %zu mip levels", width, height,
                          levels);
    BoughImage made = {(uint32_t)width, (uint32_t)height, (uint32_t)levels, (uint32_t)faces, NULL};
    if (measured) {
        *measured = made;
        return bough_fail(error, BOUGH_ERROR_CANCELLED, "only the image's size was wanted");
    }
    made.pixels = bough_allocate(bough_image_offset(&made, faces, 0), 1);
    if (!made.pixels) return bough_fail_memory(error);
    *image = made;
    return true;
}
