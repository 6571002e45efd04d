#include "images_internal.h"

#include "../../../scene/states/image_internal.h"

bool bough_check_image(const BoughReadContext *context, const uint8_t *bytes, size_t size,
                       const char *name, BoughError *error) {
    const BoughDecoder *decoder = bough_decoder_of(bytes, size);
    if (decoder && !decoder->guesses) return true;
    BoughError cause;
    if (bough_image_check(bytes, size, context->options->limits.max_bytes, &cause)) return true;
    if (cause.kind == BOUGH_ERROR_MEMORY) return bough_fail_memory(error);
    return bough_fail(error, BOUGH_ERROR_IO, "'%.400s': %s", name, cause.cause);
}
