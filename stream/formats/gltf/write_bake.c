// glTF has one texture for a surface's colour, so the stages from base to decal are baked into one.
//
// Stages that lie alike on the mesh are combined texel by texel. Otherwise the mesh is drawn flat
// in the coordinates of one stage, which must lay it out within the image and never put two colours
// on one texel, as a light map's do.
#include "write_internal.h"

#include "../../../object/containers/dictionary_internal.h"

#include <math.h>
#include <string.h>

enum {
    STAGES = BOUGH_TEXTURE_DECAL2 + 1,
    FLAT_SIDE = 1024,      // the most, for a mesh that is drawn flat
    MOST_FLAT_DRAWS = 128, // in one file, counted at that size
    MOST_OVERDRAW = 16,
    MARGIN = 4, // texels round each face that are filled too, for filtering
    CLASH = 24, // of 255, between two colours of one texel
};

typedef struct Layer {
    BoughTextureStage stage;
    BoughImage image;
    BoughVec3 tint;
    BoughWrap wraps[2];
    uint32_t nearest;
    const BoughVec2 *uvs;
    float rows[2][3];
} Layer;

// It is compared by its bytes, so it starts as zeros and is filled member by member.
typedef struct Recipe {
    Layer layers[STAGES];
    size_t count, lead;            // whose coordinates the result has
    const BoughGeometryData *flat; // NULL if the layers lie alike
} Recipe;

const BoughVec2 *bough_gltf_coordinates(const BoughGeometryData *data, uint32_t set) {
    const BoughVec2 *uvs = set == 2 ? data->uv2 : data->uvs[set == 1];
    return uvs ? uvs : data->uvs[!data->uvs[0]];
}

static size_t wrapped(double texel, uint32_t side, BoughWrap wrap) {
    if (!isfinite(texel)) return 0;
    if (wrap == BOUGH_WRAP_CLAMP || (texel >= 0 && texel < side))
        return (size_t)fmin(fmax(texel, 0), side - 1);
    double period = wrap == BOUGH_WRAP_MIRROR ? 2.0 * side : side, at = fmod(texel, period);
    if (at < 0) at += period;
    return (size_t)(at < side ? at : period - 1 - at);
}

static void sample(const Layer *layer, BoughVec2 uv, float out[4]) {
    const BoughImage *image = &layer->image;
    double x = (double)uv.x * image->width - 0.5, y = (double)uv.y * image->height - 0.5;
    if (!isfinite(x + y)) x = y = 0;
    if (layer->nearest) x = floor(x + 0.5), y = floor(y + 0.5);
    float across = (float)(x - floor(x)), down = (float)(y - floor(y));
    memset(out, 0, 4 * sizeof *out);
    for (int right = 0; right < 2; right++)
        for (int below = 0; below < 2; below++) {
            float weight = (right ? across : 1 - across) * (below ? down : 1 - down) / 255;
            if (weight == 0) continue;
            size_t at = wrapped(floor(y) + below, image->height, layer->wraps[1]) * image->width +
                        wrapped(floor(x) + right, image->width, layer->wraps[0]);
            for (size_t i = 0; i < 4; i++) out[i] += weight * (float)image->pixels[4 * at + i];
        }
    out[0] *= layer->tint.x, out[1] *= layer->tint.y, out[2] *= layer->tint.z;
}

// The formula of texture_state.h, with each layer's own coordinates.
static void combine(const Recipe *recipe, const BoughVec2 *uvs, uint8_t out[4]) {
    float color[4] = {1, 1, 1, 1}, texel[4];
    for (size_t i = 0; i < recipe->count; i++) {
        BoughTextureStage stage = recipe->layers[i].stage;
        sample(&recipe->layers[i], uvs[i], texel);
        if (stage == BOUGH_TEXTURE_BASE) color[3] = texel[3];
        for (size_t j = 0; j < 3; j++)
            color[j] = stage >= BOUGH_TEXTURE_DECAL    ? color[j] + (texel[j] - color[j]) * texel[3]
                       : stage == BOUGH_TEXTURE_DETAIL ? 2 * color[j] * texel[j]
                                                       : color[j] * texel[j];
    }
    for (size_t j = 0; j < 4; j++) out[j] = (uint8_t)lroundf(255 * fminf(fmaxf(color[j], 0), 1));
}

static void combine_alike(const Recipe *recipe, const BoughImage *image) {
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < image->width; x++) {
            BoughVec2 uvs[STAGES];
            for (size_t i = 0; i < STAGES; i++)
                uvs[i] = (BoughVec2){((float)x + 0.5F) / (float)image->width,
                                     ((float)y + 0.5F) / (float)image->height};
            combine(recipe, uvs, image->pixels + 4 * (y * image->width + x));
        }
}

static BoughVec2 uv_of(const Layer *layer, size_t vertex) {
    BoughVec2 uv = layer->uvs[vertex];
    const float(*rows)[3] = layer->rows;
    return (BoughVec2){rows[0][0] * uv.x + rows[0][1] * uv.y + rows[0][2],
                       rows[1][0] * uv.x + rows[1][1] * uv.y + rows[1][2]};
}

typedef struct Flattening {
    const Recipe *recipe;
    const BoughImage *image;
    uint8_t *filled; // for each texel: 0, 1 if a face is on it, or more in the margin
    size_t tried, covered, clashes;
} Flattening;

static float cross(BoughVec2 from, BoughVec2 a, BoughVec2 b) {
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

static void fill(Flattening *job, size_t at, const BoughVec2 *uvs) {
    uint8_t color[4], *texel = job->image->pixels + 4 * at;
    combine(job->recipe, uvs, color);
    bool differs = false;
    for (size_t i = 0; i < 4; i++)
        differs |= color[i] > texel[i] + CLASH || texel[i] > color[i] + CLASH;
    job->clashes += job->filled[at] && differs;
    job->covered += !job->filled[at];
    job->filled[at] = 1;
    memcpy(texel, color, sizeof color);
}

static void draw_face(Flattening *job, const size_t corners[3]) {
    const Recipe *recipe = job->recipe;
    float side = (float)job->image->width;
    BoughVec2 own[STAGES][3] = {0}, low = {1, 1}, high = {0, 0};
    for (size_t i = 0; i < recipe->count; i++)
        for (size_t j = 0; j < 3; j++) own[i][j] = uv_of(&recipe->layers[i], corners[j]);
    const BoughVec2 *at = own[recipe->lead];
    for (size_t i = 0; i < 3; i++) {
        low = (BoughVec2){fminf(low.x, at[i].x), fminf(low.y, at[i].y)};
        high = (BoughVec2){fmaxf(high.x, at[i].x), fmaxf(high.y, at[i].y)};
    }
    float area = cross(at[0], at[1], at[2]);
    size_t left = (size_t)fmaxf(low.x * side, 0), right = (size_t)ceilf(fminf(high.x, 1) * side);
    size_t top = (size_t)fmaxf(low.y * side, 0), bottom = (size_t)ceilf(fminf(high.y, 1) * side);
    for (size_t y = top; area != 0 && y < bottom; y++)
        for (size_t x = left; x < right; x++, job->tried++) {
            BoughVec2 point = {((float)x + 0.5F) / side, ((float)y + 0.5F) / side}, uvs[STAGES];
            float a = cross(point, at[1], at[2]) / area, b = cross(point, at[2], at[0]) / area,
                  c = cross(point, at[0], at[1]) / area;
            if (a < 0 || b < 0 || c < 0) continue;
            for (size_t i = 0; i < recipe->count; i++)
                uvs[i] = (BoughVec2){a * own[i][0].x + b * own[i][1].x + c * own[i][2].x,
                                     a * own[i][0].y + b * own[i][1].y + c * own[i][2].y};
            fill(job, y * job->image->width + x, uvs);
        }
}

static void add_margin(const Flattening *job) {
    size_t side = job->image->width;
    for (unsigned round = 1; side && round <= MARGIN; round++)
        for (size_t at = 0; at < side * side; at++) {
            const size_t beside[] = {at % side ? at - 1 : at, (at + 1) % side ? at + 1 : at,
                                     at >= side ? at - side : at,
                                     at + side < side * side ? at + side : at};
            for (size_t i = 0; i < 4 && !job->filled[at]; i++) {
                if (job->filled[beside[i]] != round) continue;
                memcpy(job->image->pixels + 4 * at, job->image->pixels + 4 * beside[i], 4);
                job->filled[at] = (uint8_t)(round + 1);
            }
        }
}

// False if the lead's coordinates do not suit.
static bool combine_flat(BoughGltfWriter *writer, const Recipe *recipe, const BoughImage *image) {
    const BoughGeometryData *data = recipe->flat;
    size_t texels = (size_t)image->width * image->height, most = MOST_OVERDRAW * texels;
    size_t count = data->index_count ? data->index_count : data->vertex_count;
    Flattening job = {recipe, image, .filled = bough_gltf_scratch(writer, texels, 1)};
    if (!job.filled) return false;
    for (size_t i = 0; i + 2 < count && job.tried < most && job.clashes < texels / 50; i += 3) {
        size_t corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = data->index_count ? data->indices[i + j] : i + j;
        draw_face(&job, corners);
    }
    bool suits = job.tried < most && job.clashes < job.covered / 50;
    if (suits) add_margin(&job);
    bough_free(job.filled);
    return suits;
}

static BoughImage size_for(const Recipe *recipe) {
    BoughImage image = {1, 1, 1, 1, NULL};
    for (size_t i = 0; i < recipe->count; i++) {
        const BoughImage *own = &recipe->layers[i].image;
        if (own->width > image.width) image.width = own->width;
        if (own->height > image.height) image.height = own->height;
    }
    // Laid out afresh, a layer that is tiled needs more room than its own image has.
    uint32_t side = 4 * (image.width > image.height ? image.width : image.height);
    if (recipe->flat)
        image.width = image.height = side < 64 ? 64 : side < FLAT_SIDE ? side : FLAT_SIDE;
    return image;
}

static BoughTexture *bake(BoughGltfWriter *writer, const Recipe *recipe) {
    BoughImage image = size_for(recipe);
    size_t texels = (size_t)image.width * image.height;
    // One layer may be wide and another tall, and the result is both.
    bool is_huge = recipe->flat ? (writer->flat_texels += texels) >
                                      (size_t)MOST_FLAT_DRAWS * FLAT_SIDE * FLAT_SIDE
                                : texels > (size_t)4096 * 4096;
    image.pixels = is_huge ? NULL : bough_gltf_scratch(writer, texels, 4);
    if (image.pixels && !recipe->flat) combine_alike(recipe, &image);
    BoughTexture *texture = NULL;
    if (image.pixels && (!recipe->flat || combine_flat(writer, recipe, &image)))
        bough_gltf_memory_ok(
            writer, (texture = bough_texture_new(image.width, image.height, image.pixels, NULL)));
    bough_free(image.pixels);
    return texture;
}

// NULL if it cannot be done. Either answer is remembered.
static BoughTexture *bake_once(BoughGltfWriter *writer, const Recipe *recipe) {
    BoughDictionaryEntry *entry = bough_dictionary_find(&writer->bakes, recipe, sizeof *recipe);
    if (entry) return entry->pointer;
    Recipe *key = bough_gltf_scratch(writer, 1, sizeof *key);
    if (key)
        entry =
            bough_dictionary_entry(&writer->bakes, memcpy(key, recipe, sizeof *key), sizeof *key);
    if (bough_gltf_memory_ok(writer, entry) && entry) return entry->pointer = bake(writer, recipe);
    if (!entry) bough_free(key);
    return NULL;
}

void bough_gltf_free_bakes(BoughGltfWriter *writer) {
    for (size_t i = 0; i < writer->bakes.count; i++) {
        bough_free((void *)writer->bakes.entries[i].key);
        bough_release(writer->bakes.entries[i].pointer);
    }
    bough_free(writer->bakes.entries);
}

static void gather(Recipe *recipe, void *const *stages, const BoughGeometryData *data) {
    memset(recipe, 0, sizeof *recipe);
    for (size_t stage = 0; stage < STAGES; stage++) {
        const BoughTextureState *state = stages[stage];
        BoughImage image;
        if (!state || !state->texture || !bough_texture_image(state->texture, &image, NULL))
            continue;
        Layer *layer = &recipe->layers[recipe->count++];
        layer->stage = (BoughTextureStage)stage;
        layer->image = image;
        layer->tint = state->tint;
        layer->wraps[0] = state->wrap_u, layer->wraps[1] = state->wrap_v;
        layer->nearest = state->filter == BOUGH_FILTER_NEAREST;
        layer->uvs = bough_gltf_coordinates(data, state->uv_set);
        bough_texture_state_transform(state, layer->rows);
    }
}

static bool stays_within(const Layer *layer, const BoughGeometryData *data) {
    for (size_t i = 0; i < data->vertex_count; i++) {
        BoughVec2 uv = uv_of(layer, i);
        if (!(fabsf(uv.x - 0.5F) <= 0.51F && fabsf(uv.y - 0.5F) <= 0.51F)) return false;
    }
    return true;
}

static bool is_one_color(const BoughImage *image) {
    return !memcmp(image->pixels, image->pixels + 4,
                   4 * ((size_t)image->width * image->height - 1));
}

static bool lies_alike(const Layer *layer, const Layer *lead, const BoughGeometryData *data) {
    if (layer == lead || is_one_color(&layer->image)) return true;
    for (size_t i = 0; i < data->vertex_count; i++) {
        BoughVec2 a = uv_of(layer, i), b = uv_of(lead, i);
        if (!(fabsf(a.x - b.x) + fabsf(a.y - b.y) < 1e-4F)) return false;
    }
    return !memcmp(layer->wraps, lead->wraps, sizeof lead->wraps) || stays_within(lead, data);
}

// Those of `all` that lie as its layer `lead` does, without what ties them to one mesh.
static void select_alike(Recipe *alike, const Recipe *all, size_t lead,
                         const BoughGeometryData *data) {
    memset(alike, 0, sizeof *alike);
    for (size_t i = 0; i < all->count; i++) {
        if (!lies_alike(&all->layers[i], &all->layers[lead], data)) continue;
        if (i == lead) alike->lead = alike->count;
        memcpy(&alike->layers[alike->count++], &all->layers[i], offsetof(Layer, uvs));
    }
}

static bool adopt(const Recipe *recipe, BoughTexture *texture, void **stages,
                  BoughTextureState *baked) {
    if (!texture) return false;
    const BoughTextureState *base = stages[BOUGH_TEXTURE_BASE];
    *baked = *(const BoughTextureState *)stages[recipe->layers[recipe->lead].stage];
    baked->texture = texture;
    baked->tint = bough_vec3(1, 1, 1);
    baked->apply =
        recipe->layers[0].stage == BOUGH_TEXTURE_BASE ? base->apply : BOUGH_APPLY_MODULATE;
    if (recipe->flat) baked->wrap_u = baked->wrap_v = BOUGH_WRAP_CLAMP;
    for (size_t i = 0; i < recipe->count; i++) stages[recipe->layers[i].stage] = NULL;
    stages[BOUGH_TEXTURE_BASE] = baked;
    return true;
}

bool bough_gltf_bake(BoughGltfWriter *writer, const BoughGeometryData *data, void **stages,
                     BoughTextureState *baked) {
    const BoughTextureState *base = stages[BOUGH_TEXTURE_BASE];
    bool has_more = false;
    for (size_t stage = BOUGH_TEXTURE_DARK; stage < STAGES; stage++)
        has_more |= stages[stage] != NULL;
    if (!has_more || !bough_gltf_coordinates(data, 0) ||
        (base && base->texture && base->apply == BOUGH_APPLY_DECAL))
        return false;
    Recipe all, alike;
    gather(&all, stages, data);
    if (!all.count || all.layers[all.count - 1].stage == BOUGH_TEXTURE_BASE) return false;
    size_t first = 0;
    while (first + 1 < all.count && is_one_color(&all.layers[first].image)) first++;
    select_alike(&alike, &all, first, data);
    all.flat = data;
    if (alike.count < all.count && data->primitive == BOUGH_PRIMITIVE_TRIANGLES)
        for (all.lead = 0; all.lead < all.count; all.lead++)
            if (stays_within(&all.layers[all.lead], data) &&
                adopt(&all, bake_once(writer, &all), stages, baked))
                return true;
    return alike.layers[alike.count - 1].stage != BOUGH_TEXTURE_BASE &&
           adopt(&alike, bake_once(writer, &alike), stages, baked);
}
