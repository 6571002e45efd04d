#include "images_internal.h"
#include "pictures.h"

#include "../../../object/memory.h"

#include <png.h>
#include <string.h>

static bool is_opaque(const uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (pixels[4 * i + 3] != 255) return false;
    return true;
}

static uint8_t *without_alpha(const uint8_t *pixels, size_t count) {
    uint8_t *colors = bough_reallocate(NULL, count, 3);
    for (size_t i = 0; colors && i < count; i++) memcpy(colors + 3 * i, pixels + 4 * i, 3);
    return colors;
}

bool bough_encode_png(const uint8_t *pixels, uint32_t width, uint32_t height, BoughBytes *png,
                      BoughError *error) {
    size_t count = (size_t)width * height;
    *png = (BoughBytes){0};
    if (!pixels || !count || count > 1U << 29)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a PNG cannot be made of %u by %u pixels",
                          width, height);
    bool opaque = is_opaque(pixels, count);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = opaque ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA};
    png_alloc_size_t size = (4 * count + height) / 8 * 9 + 1024; // deflate's worst, and the chunks
    uint8_t *colors = opaque ? without_alpha(pixels, count) : NULL;
    uint8_t *bytes = bough_reallocate(NULL, size + 1, 1);
    bool ok = (bytes && (colors || !opaque)) || bough_fail_memory(error);
    if (ok &&
        !png_image_write_to_memory(&image, bytes, &size, 0, opaque ? colors : pixels, 0, NULL))
        ok = bough_fail(error, BOUGH_ERROR_ARGUMENT, "the PNG cannot be made: %s", image.message);
    bough_free(colors);
    if (ok)
        *png = (BoughBytes){bytes, size};
    else
        bough_free(bytes);
    return ok;
}

bool bough_save_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                    BoughError *error) {
    BoughBytes png;
    bool ok = bough_encode_png(pixels, width, height, &png, error) &&
              bough_write_file(path, png.data, png.size, error);
    bough_free(png.data);
    return ok || bough_error_in_file(error, path);
}
