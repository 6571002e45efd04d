// Decals' textures as layers of one array, since any pixel may need any of them. An image is in the
// corner of its layer, halved until it fits, and its last row and column run on to the far edges.
#include "../../object/log.h"
#include "renderer_internal.h"

typedef struct BoughDecalLayer Layer;

enum {
    SIDE = BOUGH_DECAL_IMAGE_SIDE,
    LAYER_BYTES = 4 * SIDE * SIDE
};

static uint32_t fitted(uint32_t side) {
    while (side > SIDE) side = (side + 1) / 2;
    return side;
}

// A texture with a path and no bytes was reported when its file was loaded.
static void measure(BoughRenderer *renderer, Layer *layer, BoughTexture *texture) {
    BoughImage image = {0};
    BoughError error;
    layer->version = texture->version + 1;
    if ((texture->pixels || texture->encoded) && !bough_texture_image(texture, &image, &error)) {
        image = (BoughImage){0};
        if (error.kind == BOUGH_ERROR_MEMORY) {
            layer->version = 0;
            bough_gl_note_no_memory(renderer);
        } else {
            bough_log(BOUGH_LOG_WARNING, "%s", error.message);
        }
    }
    layer->width = fitted(image.width);
    layer->height = fitted(image.height);
    layer->uploaded = false;
}

// The first that is free, or else the one unused for longest. NULL if this picture uses them all.
static Layer *spare_layer(BoughRenderer *renderer) {
    Layer *layers = renderer->decals.images.layers, *oldest = layers;
    for (Layer *each = layers; each < layers + BOUGH_MOST_DECAL_IMAGES; each++) {
        if (!each->texture) return each;
        if (each->last_drawing < oldest->last_drawing) oldest = each;
    }
    return oldest->last_drawing == renderer->drawing_number ? NULL : oldest;
}

BoughVec3 bough_gl_decal_image(BoughRenderer *renderer, BoughTexture *texture) {
    Layer *layers = renderer->decals.images.layers, *layer = NULL;
    for (size_t i = 0; i < BOUGH_MOST_DECAL_IMAGES && !layer; i++)
        if (layers[i].texture && bough_weak_get(layers[i].texture) == texture) layer = &layers[i];
    if (!layer && (layer = spare_layer(renderer))) {
        bough_weak_release(layer->texture);
        *layer = (Layer){.texture = bough_weak_new(texture)};
        if (!layer->texture) bough_gl_note_no_memory(renderer);
    }
    if (!layer || !layer->texture) return bough_vec3(0, 0, 0);
    layer->last_drawing = renderer->drawing_number;
    if (layer->version != texture->version + 1) measure(renderer, layer, texture);
    return bough_vec3((float)(layer - layers), (float)layer->width, (float)layer->height);
}

// The premultiplied mean of the pixels that a texel of the layer stands for.
static void average(const BoughImage *image, const Layer *layer, size_t x, size_t y, uint8_t *out) {
    size_t left = x * image->width / layer->width, right = (x + 1) * image->width / layer->width;
    size_t top = y * image->height / layer->height, end = (y + 1) * image->height / layer->height;
    size_t sums[4] = {0}, whole = 255 * (right - left) * (end - top);
    if (!whole) whole = 1; // never, since a layer is no larger than its image
    for (size_t row = top; row < end; row++)
        for (size_t column = left; column < right; column++) {
            const uint8_t *pixel = image->pixels + 4 * (row * image->width + column);
            for (size_t i = 0; i < 4; i++) sums[i] += (size_t)pixel[3] * (i < 3 ? pixel[i] : 255U);
        }
    for (size_t i = 0; i < 4; i++) out[i] = (uint8_t)((sums[i] + whole / 2) / whole);
}

static bool upload(BoughRenderer *renderer, const Layer *layer, GLint index) {
    BoughImage image;
    uint8_t(*texels)[SIDE][4] = bough_gl_scratch(renderer, LAYER_BYTES);
    if (!texels || !bough_texture_image(bough_weak_get(layer->texture), &image, renderer->error))
        return false;
    for (size_t y = 0; y < layer->height; y++) {
        for (size_t x = 0; x < layer->width; x++) average(&image, layer, x, y, texels[y][x]);
        for (size_t x = layer->width; x < SIDE; x++) memcpy(texels[y][x], texels[y][x - 1], 4);
    }
    for (size_t y = layer->height; y < SIDE; y++) memcpy(texels[y], texels[y - 1], sizeof *texels);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, index, SIDE, SIDE, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels);
    renderer->counters.uploaded_bytes += LAYER_BYTES;
    return true;
}

// What was in it is lost.
static bool grow(BoughRenderer *renderer, uint32_t layers) {
    BoughDecalImages *images = &renderer->decals.images;
    uint32_t capacity = 1;
    while (capacity < layers) capacity *= 2;
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, SIDE, SIDE, (GLsizei)capacity, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    for (size_t i = 0; i < BOUGH_MOST_DECAL_IMAGES; i++) images->layers[i].uploaded = false;
    images->capacity = bough_gl_check_upload(renderer) ? capacity : 0;
    return images->capacity;
}

static bool is_in_use(const BoughRenderer *renderer, const Layer *layer) {
    return layer->width && layer->last_drawing == renderer->drawing_number;
}

bool bough_gl_bind_decal_images(BoughRenderer *renderer, bool nearest) {
    BoughDecalImages *images = &renderer->decals.images;
    if (!images->name) glGenTextures(1, &images->name);
    bough_gl_bind_texture(renderer, BOUGH_UNIT_PROJECTED_IMAGES, GL_TEXTURE_2D_ARRAY, images->name);
    glActiveTexture(GL_TEXTURE0 + BOUGH_UNIT_PROJECTED_IMAGES);
    uint32_t count = BOUGH_MOST_DECAL_IMAGES;
    while (count && !is_in_use(renderer, &images->layers[count - 1])) count--;
    if (count > images->capacity && !grow(renderer, count)) return false;
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    nearest ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_in_use(renderer, &images->layers[i]) || images->layers[i].uploaded) continue;
        if (!upload(renderer, &images->layers[i], (GLint)i)) return false;
        changed = true;
    }
    if (!changed) return true;
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    if (!bough_gl_check_upload(renderer)) return false;
    for (uint32_t i = 0; i < count; i++)
        images->layers[i].uploaded |= is_in_use(renderer, &images->layers[i]);
    return true;
}

size_t bough_gl_decal_image_bytes(const BoughDecalImages *images) {
    return (size_t)images->capacity * LAYER_BYTES * 4 / 3;
}

void bough_gl_sweep_decal_images(BoughDecalImages *images, bool everything) {
    bool any_left = false;
    for (Layer *each = images->layers; each < images->layers + BOUGH_MOST_DECAL_IMAGES; each++) {
        if (!each->texture) continue;
        if (!everything && bough_weak_get(each->texture)) {
            any_left = true;
            continue;
        }
        bough_weak_release(each->texture);
        *each = (Layer){0};
    }
    if (any_left || !images->name) return;
    glDeleteTextures(1, &images->name);
    images->name = images->capacity = 0;
}
