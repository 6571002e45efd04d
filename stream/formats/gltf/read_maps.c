// Maps that decide a surface's colour or clearness, and have no stage of their own. They are baked
// into a copy of the base texture.
#include "read_internal.h"

#include "../../../scene/states/image_internal.h"
#include "color_internal.h"

#include <string.h>

enum {
    MOST_TEXELS = 1 << 27, // decoded for this, in one file
    BYTES_PER_TEXEL = 16,  // of the load's limit
    GAMMA_STEPS = 4096,
};

static const float DIELECTRIC = 0.04F; // what all but metals reflect

typedef struct Oven {
    const BoughGltfRecipe *recipe;
    BoughImage images[BOUGH_GLTF_MAPS];
    float linear[256];
    uint8_t gamma[GAMMA_STEPS + 1];
} Oven;

static float brightness(const float *color) {
    return sqrtf(0.299F * color[0] * color[0] + 0.587F * color[1] * color[1] +
                 0.114F * color[2] * color[2]);
}

// Solves for the metalness that would give this diffuse and specular.
bool bough_gltf_add_metal(float *diffuse, const float *specular) {
    float shine = brightness(specular);
    if (!(shine > DIELECTRIC)) return false;
    float kept = (1 - fmaxf(fmaxf(specular[0], specular[1]), specular[2])) / (1 - DIELECTRIC);
    float b = brightness(diffuse) * kept + shine - 2 * DIELECTRIC;
    float metal = bough_gltf_unit((sqrtf(b * b + 4 * DIELECTRIC * (shine - DIELECTRIC)) - b) /
                                  (2 * DIELECTRIC));
    if (metal < 0.1F) return false;
    for (size_t i = 0; i < 3; i++) {
        float as_plastic = diffuse[i] * kept / fmaxf(1 - metal, 1e-4F);
        float as_metal = (specular[i] - DIELECTRIC * (1 - metal)) / metal;
        diffuse[i] = bough_gltf_unit(as_plastic + (as_metal - as_plastic) * metal * metal);
    }
    return true;
}

static const uint8_t *texel_at(const BoughImage *image, const BoughImage *out, size_t x, size_t y) {
    static const uint8_t white[] = {255, 255, 255, 255};
    if (!image->pixels) return white;
    return image->pixels +
           4 * (y * image->height / out->height * image->width + x * image->width / out->width);
}

// Returns whether the base texture and the factors alone would show something else.
static bool bake_texel(const Oven *oven, const BoughImage *out, size_t x, size_t y) {
    const BoughGltfRecipe *recipe = oven->recipe;
    const uint8_t *base = texel_at(&oven->images[BOUGH_GLTF_BASE_MAP], out, x, y);
    uint8_t *texel = memcpy(out->pixels + 4 * (y * out->width + x), base, 4);
    bool has_metal = false;
    if (recipe->maps[BOUGH_GLTF_SPECULAR_MAP]) {
        const uint8_t *shine = texel_at(&oven->images[BOUGH_GLTF_SPECULAR_MAP], out, x, y);
        float color[3], specular[3];
        for (size_t i = 0; i < 3; i++) {
            color[i] = oven->linear[base[i]] * recipe->diffuse[i];
            specular[i] = oven->linear[shine[i]] * recipe->specular[i];
        }
        has_metal = bough_gltf_add_metal(color, specular);
        for (size_t i = 0; i < 3; i++) texel[i] = oven->gamma[lrintf(color[i] * GAMMA_STEPS)];
    }
    if (recipe->transmission == 0) return has_metal;
    float clear = (float)texel_at(&oven->images[BOUGH_GLTF_CLEAR_MAP], out, x, y)[0] / 255;
    float metal = (float)texel_at(&oven->images[BOUGH_GLTF_METAL_MAP], out, x, y)[2] / 255;
    float opacity = bough_gltf_opacity(recipe->transmission * clear, recipe->metallic * metal);
    float alpha = (float)base[3] / 255;
    if (recipe->cutoff >= 0) alpha = alpha >= recipe->cutoff ? 1.0F : 0.0F;
    texel[3] = (uint8_t)lrintf(255 * alpha * opacity);
    return has_metal || recipe->maps[BOUGH_GLTF_CLEAR_MAP] || recipe->maps[BOUGH_GLTF_METAL_MAP] ||
           (recipe->cutoff >= 0 && base[3] != 255);
}

static bool afford(BoughGltfReader *reader, const BoughJson *at, const BoughImage *image) {
    uint64_t most = reader->context->options->limits.max_bytes / BYTES_PER_TEXEL;
    uint64_t spent = reader->baked_texels + bough_image_offset(image, image->faces, 0) / 4;
    if (spent <= most && spent <= MOST_TEXELS) {
        reader->baked_texels = spent;
        return true;
    }
    bough_gltf_warn_once(reader, BOUGH_GLTF_WARN_MAPS, at,
                         "there are too many specular and transmission maps to bake them all, so "
                         "some metal is dark, or some glass is even");
    return false;
}

// An image that does not decode is named when it is drawn or checked.
static bool decode(BoughGltfReader *reader, const BoughJson *at, const BoughTexture *texture,
                   BoughImage *image) {
    const uint8_t *bytes = bough_array_data(texture->encoded);
    size_t size = bough_array_length(texture->encoded);
    BoughError error = {0};
    bool ok = bough_image_measure(bytes, size, image, &error) && afford(reader, at, image) &&
              bough_image_decode(bytes, size, image, &error);
    return bough_gltf_have_memory(reader, error.kind != BOUGH_ERROR_MEMORY) && ok;
}

static BoughTexture *keep_texture(BoughGltfReader *reader, const BoughImage *image) {
    BoughTexture *texture = bough_gltf_new(reader, BOUGH_TYPE(BoughTexture), NULL);
    if (!texture) return NULL;
    texture->width = image->width;
    texture->height = image->height;
    bough_gltf_set_array(reader, texture, "pixels",
                         bough_gltf_new_array(reader, NULL, BOUGH_ELEMENT_BYTE,
                                              (size_t)image->width * image->height, 4,
                                              image->pixels));
    return texture;
}

static BoughTexture *bake(BoughGltfReader *reader, const BoughJson *at,
                          const BoughGltfRecipe *recipe) {
    Oven oven = {.recipe = recipe};
    BoughImage out = {.levels = 1, .faces = 1};
    bool ok = true, matters = false;
    for (size_t i = 0; ok && i < BOUGH_GLTF_MAPS; i++) {
        BoughImage *image = &oven.images[i];
        ok = !recipe->maps[i] || decode(reader, at, recipe->maps[i], image);
        if (image->width > out.width) out.width = image->width;
        if (image->height > out.height) out.height = image->height;
    }
    if (ok && out.width && afford(reader, at, &out))
        bough_gltf_have_memory(reader,
                               (out.pixels = bough_allocate((size_t)out.width * out.height, 4)));
    if (out.pixels && recipe->maps[BOUGH_GLTF_SPECULAR_MAP]) {
        for (size_t i = 0; i < 256; i++) oven.linear[i] = bough_gltf_to_linear((float)i / 255);
        for (size_t i = 0; i <= GAMMA_STEPS; i++)
            oven.gamma[i] = (uint8_t)lrintf(255 * bough_gltf_to_gamma((float)i / GAMMA_STEPS));
    }
    for (size_t y = 0; out.pixels && y < out.height; y++)
        for (size_t x = 0; x < out.width; x++) matters |= bake_texel(&oven, &out, x, y);
    BoughTexture *texture = matters ? keep_texture(reader, &out) : NULL;
    for (size_t i = 0; i < BOUGH_GLTF_MAPS; i++) bough_free(oven.images[i].pixels);
    bough_free(out.pixels);
    return texture;
}

BoughTexture *bough_gltf_bake_maps(BoughGltfReader *reader, const BoughJson *at,
                                   const BoughGltfRecipe *recipe) {
    enum {
        SIZE = offsetof(BoughGltfRecipe, cutoff) + sizeof(float) // without the padding
    };
    const BoughDictionaryEntry *earlier = bough_dictionary_find(&reader->bakes, recipe, SIZE);
    if (earlier) return earlier->pointer;
    void *key = bough_gltf_allocate(reader, 1, SIZE);
    if (!key) return NULL;
    BoughTexture *texture = bake(reader, at, recipe);
    BoughDictionaryEntry *entry =
        bough_dictionary_entry(&reader->bakes, memcpy(key, recipe, SIZE), SIZE);
    return bough_gltf_have_memory(reader, entry) ? entry->pointer = texture : NULL;
}
