#include "image_internal.h"

#include "../../object/access.h"
#include "../../object/memory.h"
#include "../../object/type_internal.h"

typedef struct BoughDecoded {
    BoughImage image;
} Decoded;

static void drop_decoded(BoughObject *object) {
    BoughTexture *texture = (BoughTexture *)object;
    if (texture->decoded) bough_free(texture->decoded->image.pixels);
    bough_free(texture->decoded);
    texture->decoded = NULL;
}

static void changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughTexture *)object)->version++;
    drop_decoded(object);
}

static bool validate_texture(BoughObject *object, BoughError *error) {
    const BoughTexture *texture = (BoughTexture *)object;
    size_t count = bough_array_rows(texture->pixels);
    return !count || count == (size_t)texture->width * texture->height ||
           bough_fail(error, BOUGH_ERROR_INVALID, "it has %zu pixels, but is %u by %u", count,
                      texture->width, texture->height);
}

static bool has_pixels(const BoughObject *object) {
    return ((const BoughTexture *)object)->pixels != NULL;
}

static bool is_image(const void *bytes, size_t size, BoughError *error) {
    BoughImage image;
    if (!bough_image_decode(bytes, size, &image, error)) return false;
    bough_free(image.pixels);
    return true;
}

static void decode_now(BoughObject *object) {
    bough_texture_image((BoughTexture *)object, &(BoughImage){0}, NULL);
}

static const BoughFileBacking backing = {offsetof(BoughTexture, path),
                                         offsetof(BoughTexture, encoded), has_pixels, is_image,
                                         decode_now};

BOUGH_DEFINE_TYPE(
    BoughTexture, BoughObject, .flags = BOUGH_TYPE_RESOURCE, .help = "An image",
    .validate = validate_texture, .finalize = drop_decoded,
    .layout = &(const BoughTypeLayout){.backing = &backing},
    BOUGH_FIELDS(
        BOUGH_FIELD(BoughTexture, path, .help = "Where the image came from, or was not found"),
        BOUGH_ARRAY_FIELD(BoughTexture, encoded, BYTE, 1, .changed = changed,
                          .help = "The bytes of the image's file"),
        BOUGH_FIELD(BoughTexture, width, .max = BOUGH_IMAGE_MAX_SIDE, .flags = BOUGH_FIELD_FIXED,
                    .changed = changed, .help = "Of pixels"),
        BOUGH_FIELD(BoughTexture, height, .max = BOUGH_IMAGE_MAX_SIDE, .flags = BOUGH_FIELD_FIXED,
                    .changed = changed, .help = "Of pixels"),
        BOUGH_ARRAY_FIELD(
            BoughTexture, pixels, BYTE, 4, .changed = changed,
            .help = "Red, green, blue and alpha, top row first; used in place of encoded")));

BOUGH_DEFINE_TYPE(BoughRenderTexture, BoughTexture,
                  .help = "What a camera sees, at this width and height",
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughRenderTexture, camera, WEAK, BoughCamera,
                                                .help = "Whose view it shows"),
                               BOUGH_FIELD(BoughRenderTexture, background,
                                           .flags = BOUGH_FIELD_COLOR,
                                           .help = "Where nothing is drawn")));

BoughTexture *bough_texture_new(uint32_t width, uint32_t height, const void *rgba,
                                BoughError *error) {
    BoughTexture *texture = bough_object_new(BOUGH_TYPE(BoughTexture), error);
    if (texture && bough_set_number(texture, "width", width, error) &&
        bough_set_number(texture, "height", height, error) &&
        bough_set_array(texture, "pixels", rgba, (size_t)width * height, 4, error))
        return texture;
    bough_release(texture);
    return NULL;
}

static Decoded *decode(const BoughArray *encoded, BoughError *error) {
    Decoded *decoded = encoded ? bough_allocate(1, sizeof *decoded) : NULL;
    if (!encoded)
        bough_fail(error, BOUGH_ERROR_IO, "it has no image");
    else if (!decoded)
        bough_fail_memory(error);
    else if (bough_image_decode(bough_array_data(encoded), bough_array_length(encoded),
                                &decoded->image, error))
        return decoded;
    bough_free(decoded);
    return NULL;
}

bool bough_texture_image(BoughTexture *texture, BoughImage *image, BoughError *error) {
    if (texture->pixels && validate_texture(&texture->base, error)) {
        *image = (BoughImage){texture->width, texture->height, 1, 1,
                              (uint8_t *)bough_array_data(texture->pixels)};
        return true;
    }
    if (!texture->pixels && !texture->decoded) texture->decoded = decode(texture->encoded, error);
    if (texture->decoded) {
        *image = texture->decoded->image;
        return true;
    }
    if (texture->path) bough_error_in_file(error, texture->path);
    return bough_error_in_object(error, texture);
}
