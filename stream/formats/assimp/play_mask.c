// A mask in an image of its own becomes the alpha of a copy of the base texture.
#include "script_internal.h"

#include "../../../object/access.h"
#include "../../../scene/states/image_internal.h"

#include <string.h>

static uint8_t white[] = {255, 255, 255, 255};

// An image that is missing or does not decode is white; it is named elsewhere.
static bool view(BoughReadContext *context, BoughTexture *texture, BoughImage *image) {
    *image = (BoughImage){1, 1, 1, 1, white};
    BoughImage found;
    BoughError error = {0};
    if (texture && texture->encoded && !texture->pixels &&
        bough_image_measure(bough_array_data(texture->encoded),
                            bough_array_length(texture->encoded), &found, &error) &&
        !bough_read_charge_bytes(context, bough_image_offset(&found, found.faces, 0)))
        return false;
    if (texture && bough_texture_image(texture, &found, &error))
        *image = found;
    else if (texture && texture->encoded && error.kind != BOUGH_ERROR_MEMORY)
        bough_read_warn(context, "missing texture: '%s': %s", texture->path ? texture->path : "",
                        error.cause);
    return error.kind != BOUGH_ERROR_MEMORY || bough_fail_memory(context->error);
}

static bool has_alpha(const BoughImage *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (image->pixels[4 * i + 3] != 255) return true;
    return false;
}

static const uint8_t *texel_at(const BoughImage *image, const BoughImage *out, size_t x, size_t y) {
    return image->pixels +
           4 * (y * image->height / out->height * image->width + x * image->width / out->width);
}

static uint8_t coverage(const uint8_t *texel, char channel) {
    int grey = (54 * texel[0] + 183 * texel[1] + 19 * texel[2]) >> 8;
    switch (channel) {
    case 'r': return texel[0];
    case 'g': return texel[1];
    case 'b': return texel[2];
    case 'm': return texel[3];
    case 'i': return (uint8_t)(255 - grey);
    default: return (uint8_t)grey;
    }
}

bool bough_assimp_apply_mask(BoughReadContext *context, BoughTexture *result, BoughTexture *base,
                             BoughTexture *mask, char channel) {
    BoughImage colors, cover, out = {0};
    if (!view(context, base, &colors) || !view(context, mask, &cover)) return false;
    if (cover.pixels == white || (!channel && has_alpha(&cover))) channel = 'm';
    if (!bough_image_allocate(&out, colors.width > cover.width ? colors.width : cover.width,
                              colors.height > cover.height ? colors.height : cover.height, 1, 1,
                              context->error))
        return false;
    size_t count = (size_t)out.width * out.height;
    bool ok = bough_read_charge_bytes(context, 4 * count);
    for (size_t y = 0; ok && y < out.height; y++)
        for (size_t x = 0; x < out.width; x++) {
            uint8_t *texel = out.pixels + 4 * (y * out.width + x);
            memcpy(texel, texel_at(&colors, &out, x, y), 3);
            texel[3] = coverage(texel_at(&cover, &out, x, y), channel);
        }
    result->width = out.width;
    result->height = out.height;
    ok = ok && bough_set_array(result, "pixels", out.pixels, count, 4, context->error);
    bough_free(out.pixels);
    return ok;
}
