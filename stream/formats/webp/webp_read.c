#include "webp_internal.h"

#include "../../../scene/states/image_internal.h"

#include <string.h>

#ifdef BOUGH_WITH_WEBP

#include <webp/decode.h>

bool bough_webp_is_built(BoughError *error) {
    (void)error;
    return true;
}

static bool check(VP8StatusCode status, BoughError *error) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) return bough_fail_memory(error);
    return status == VP8_STATUS_OK ||
           bough_fail(error, BOUGH_ERROR_INVALID, "the WebP image is %s",
                      status == VP8_STATUS_NOT_ENOUGH_DATA ? "cut short" : "damaged");
}

static bool decode_webp(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "the libwebp that is installed is not the kind Bough was built for");
    if (!check(WebPGetFeatures(bytes, size, &config.input), error)) return false;
    if (config.input.has_animation)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "the WebP image is animated, and only still ones are read");
    if (!bough_image_allocate(image, (size_t)config.input.width, (size_t)config.input.height, 1, 1,
                              error))
        return false;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){image->pixels, 4 * config.input.width, bough_image_offset(image, 1, 0)};
    return check(WebPDecode(bytes, size, &config), error);
}

#else

bool bough_webp_is_built(BoughError *error) {
    return bough_fail(
        error, BOUGH_ERROR_UNSUPPORTED,
        "WebP images need libwebp (libwebp-dev), and this Bough was built without it");
}

static bool decode_webp(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    (void)bytes, (void)size, (void)image;
    return bough_webp_is_built(error);
}

#endif

static bool is_webp(const uint8_t *bytes, size_t size) {
    return size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBP", 4) == 0;
}

BOUGH_DEFINE_DECODER(webp, .recognise = is_webp, .decode = decode_webp);
