#include "image_internal.h"

#include "../../object/access.h"
#include "../../object/array_internal.h"
#include "../../object/containers/sizes_internal.h"
#include "../../object/object_internal.h"
#include "shared_image_internal.h"

static atomic_bool expects_drawing;

static void leave_shared(BoughObject *object) {
    BoughTexture *texture = (BoughTexture *)object;
    bough_shared_image_release(texture->shared);
    texture->shared = NULL;
}

// NULL if it has no bytes, or memory runs out.
static BoughSharedImage *shared_of(BoughTexture *texture) {
    if (!texture->shared && texture->encoded)
        texture->shared = bough_shared_image_for(texture->encoded);
    return texture->shared;
}

bool bough_texture_share_bytes(BoughTexture *texture) {
    if (!shared_of(texture)) return !texture->encoded;
    BoughArray *own = texture->encoded;
    texture->encoded = bough_array_retain(bough_shared_image_bytes(texture->shared));
    bough_array_release(own);
    return true;
}

uint64_t bough_texture_serial(BoughTexture *texture) {
    if (texture->pixels || !shared_of(texture)) return 0;
    return 2 * bough_shared_image_serial(texture->shared) +
           (texture->base.flags & BOUGH_FLAG_OVER_LIMIT ? 1 : 0);
}

void bough_expect_drawing(void) {
    expects_drawing = true;
}

static void changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughTexture *)object)->version++;
    leave_shared(object);
}

static void encoded_changed(BoughObject *object, const BoughField *field) {
    object->flags &= ~(uint32_t)BOUGH_FLAG_OVER_LIMIT;
    changed(object, field);
}

static bool validate_texture(BoughObject *object, BoughError *error) {
    const BoughTexture *texture = (BoughTexture *)object;
    size_t count = bough_array_rows(texture->pixels);
    return !count || count == (uint64_t)texture->width * texture->height ||
           bough_fail(error, BOUGH_ERROR_INVALID, "it has %zu pixels, but is %u by %u", count,
                      texture->width, texture->height);
}

static bool has_pixels(const BoughObject *object) {
    return ((const BoughTexture *)object)->pixels != NULL;
}

static bool is_image(const void *bytes, size_t size, uint64_t limit, BoughError *error) {
    return bough_image_check(bytes, size, limit, error);
}

static bool share_bytes(BoughObject *object) {
    return bough_texture_share_bytes((BoughTexture *)object);
}

static void decode_now(BoughObject *object) {
    if (expects_drawing) bough_texture_image((BoughTexture *)object, &(BoughImage){0}, NULL);
}

static const BoughFileBacking backing = {.noun = "image",
                                         .path_offset = offsetof(BoughTexture, path),
                                         .bytes_offset = offsetof(BoughTexture, encoded),
                                         .is_filled = has_pixels,
                                         .accepts = is_image,
                                         .share = share_bytes,
                                         .decode = decode_now};

static bool measure_image(BoughObject *object, BoughOptionalBytes *bytes) {
    BoughTexture *texture = (BoughTexture *)object;
    if (texture->pixels || !texture->encoded) return true;
    bytes->sharer = shared_of(texture);
    return texture->shared && bough_shared_image_measure(texture->shared, &bytes->shared);
}

static const BoughOptionalMemory decoded = {measure_image, "its image is left out"};

BOUGH_DEFINE_TYPE(
    BoughTexture, BoughObject, .flags = BOUGH_TYPE_RESOURCE, .help = "An image",
    .validate = validate_texture, .finalize = leave_shared,
    .layout = &(const BoughTypeLayout){.backing = &backing, .optional = &decoded},
    BOUGH_FIELDS(
        BOUGH_FIELD(BoughTexture, path, .help = "Where the image came from, or was not found"),
        BOUGH_ARRAY_FIELD(BoughTexture, encoded, BYTE, 1, .changed = encoded_changed,
                          .help = "The bytes of the image's file"),
        BOUGH_FIELD(BoughTexture, width, .max = BOUGH_IMAGE_MAX_SIDE, .flags = BOUGH_FIELD_FIXED,
                    .changed = changed, .help = "Of pixels"),
        BOUGH_FIELD(BoughTexture, height, .max = BOUGH_IMAGE_MAX_SIDE, .flags = BOUGH_FIELD_FIXED,
                    .changed = changed, .help = "Of pixels"),
        BOUGH_ARRAY_FIELD(
            BoughTexture, pixels, BYTE, 4, .changed = changed,
            .help = "Red, green, blue and alpha, top row first; used in place of encoded")));

// Four bytes a pixel each for the colour and depth that are drawn to, and for the copy that shows.
static uint64_t demand_of_picture(const BoughObject *object) {
    const BoughTexture *texture = (const BoughTexture *)object;
    return (uint64_t)12 * bough_render_texture_side(texture->width) *
           bough_render_texture_side(texture->height);
}

BOUGH_DEFINE_TYPE(BoughRenderTexture, BoughTexture, .demand = demand_of_picture,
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
        bough_set_array(texture, "pixels", rgba, bough_size_product(width, height), 4, error))
        return texture;
    bough_release(texture);
    return NULL;
}

static bool decode(BoughTexture *texture, BoughImage *image, BoughError *error) {
    if (!texture->encoded) return bough_fail(error, BOUGH_ERROR_IO, "it has no image");
    if (texture->base.flags & BOUGH_FLAG_OVER_LIMIT)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "its pixels would pass the limit that it was loaded with; raise it with "
                          "`limits.max_bytes`");
    return shared_of(texture) ? bough_shared_image_pixels(texture->shared, image, error)
                              : bough_fail_memory(error);
}

bool bough_texture_image(BoughTexture *texture, BoughImage *image, BoughError *error) {
    if (texture->pixels && validate_texture(&texture->base, error)) {
        *image = (BoughImage){texture->width, texture->height, 1, 1,
                              (uint8_t *)bough_array_data(texture->pixels)};
        return true;
    }
    if (!texture->pixels && decode(texture, image, error)) return true;
    if (texture->path) bough_error_in_file(error, texture->path);
    return bough_error_in_object(error, texture);
}
