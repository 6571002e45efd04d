// The states in force at a mesh, as one material. This reverses read_materials.c.
#include "../../../scene/states/shared_image_internal.h"
#include "write_internal.h"

#include "../../../object/access.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/elementary_internal.h"
#include "../../../scene/material.h"
#include "../../../scene/raster.h"
#include "../../../scene/states/image_internal.h"
#include "../../../scene/texture_state.h"
#include "../images/images_internal.h"
#include "color_internal.h"

#include <ctype.h>
#include <string.h>

typedef struct Surface {
    BoughGltfWriter *writer; // NULL where only a value is wanted
    const BoughNode *node;
    const BoughGeometryData *data;
    void *const *states;
    json_t *json;
    BoughMaterial material; // as the other states modify it
    unsigned animated;      // a bit for each path that may change
} Surface;

static json_t *uri_of(const char *path) {
    char *text = bough_allocate(strlen(path) + 1, 3), *out = text;
    for (; text && *path; path++) {
        if (isalnum((uint8_t)*path) || strchr("/-._~", *path))
            *out++ = *path;
        else
            out += snprintf(out, 4, "%%%02X", (uint8_t)*path);
    }
    json_t *uri = json_string(text);
    bough_free(text);
    return uri;
}

static json_t *embed(BoughGltfWriter *writer, const void *bytes, size_t size, const char *format) {
    return json_pack("{sIss+}", "bufferView",
                     (json_int_t)bough_gltf_add_view(writer, bytes, size, 0), "mimeType", "image/",
                     format);
}

// NULL if the texture has no picture.
static json_t *recode(BoughGltfWriter *writer, BoughTexture *texture) {
    BoughImage image;
    BoughBytes png;
    BoughError error;
    if (bough_texture_image(texture, &image, &error) &&
        bough_encode_png(image.pixels, image.width, image.height, &png, &error)) {
        json_t *json = embed(writer, png.data, png.size, "png");
        bough_free(png.data);
        bough_gltf_memory_ok(writer, json);
        return json;
    }
    if (bough_gltf_memory_ok(writer, error.kind != BOUGH_ERROR_MEMORY))
        bough_gltf_lose(writer, NULL, "the texture '%s': %s",
                        texture->path ? texture->path : bough_name(texture), error.cause);
    return NULL;
}

// PNG and JPEG files go as they are, and all else as PNG.
static json_t *describe_image(BoughGltfWriter *writer, BoughTexture *texture) {
    const uint8_t *bytes = bough_array_data(texture->encoded);
    size_t size = texture->pixels ? 0 : bough_array_length(texture->encoded);
    const BoughDecoder *decoder = bough_decoder_of(bytes, size);
    if (!decoder || (strcmp(decoder->name, "png") != 0 && strcmp(decoder->name, "jpeg") != 0))
        return recode(writer, texture);
    char *link = bough_write_link(writer->context, texture->path, bytes, size);
    json_t *json =
        link ? json_pack("{so}", "uri", uri_of(link)) : embed(writer, bytes, size, decoder->name);
    bough_free(link);
    bough_gltf_memory_ok(writer, json);
    return json;
}

static size_t write_image(BoughGltfWriter *writer, BoughTexture *texture) {
    // Textures with the same bytes are one image, under the first one's name.
    bool is_file = texture->encoded && !texture->pixels;
    if (is_file && !bough_gltf_memory_ok(writer, bough_texture_serial(texture)))
        return BOUGH_GLTF_NONE;
    const void *key = is_file ? (void *)texture->shared : texture;
    const BoughMapEntry *earlier = bough_map_find(&writer->written, key);
    if (earlier) return earlier->number;
    json_t *json = describe_image(writer, texture);
    if (json && texture->path)
        bough_gltf_put(writer, json, "name",
                       bough_gltf_string(writer, bough_path_name(texture->path)));
    if (json) bough_gltf_describe(writer, json, texture);
    size_t index = json ? bough_gltf_add(writer, "images", json) : BOUGH_GLTF_NONE;
    BoughMapEntry *entry = bough_map_entry(&writer->written, key);
    if (bough_gltf_memory_ok(writer, entry)) entry->number = index;
    return index;
}

static size_t write_sampler(BoughGltfWriter *writer, const BoughTextureState *state) {
    static const int wraps[] = {BOUGH_GLTF_REPEAT, BOUGH_GLTF_CLAMP, BOUGH_GLTF_MIRROR};
    static const int filters[][2] = {
        [BOUGH_MIPMAP_LINEAR] = {BOUGH_GLTF_LINEAR_MIPMAP_LINEAR, BOUGH_GLTF_NEAREST_MIPMAP_LINEAR},
        [BOUGH_MIPMAP_NEAREST] = {BOUGH_GLTF_LINEAR_MIPMAP_NEAREST,
                                  BOUGH_GLTF_NEAREST_MIPMAP_NEAREST},
        [BOUGH_MIPMAP_NONE] = {BOUGH_GLTF_LINEAR, BOUGH_GLTF_NEAREST}};
    return bough_gltf_share(writer, "samplers",
                            json_pack("{sisisisi}", "magFilter",
                                      filters[BOUGH_MIPMAP_NONE][state->filter], "minFilter",
                                      filters[state->mipmap][state->min_filter], "wrapS",
                                      wraps[state->wrap_u], "wrapT", wraps[state->wrap_v]));
}

static void write_transform(const Surface *surface, json_t *info, const BoughTextureState *state,
                            bool moves) {
    BoughGltfWriter *writer = surface->writer;
    float rows[2][3];
    bough_texture_state_transform(state, rows);
    float offset[] = {rows[0][2], rows[1][2]};
    bool turns = state->rotation != 0;
    if (!moves && offset[0] == 0 && offset[1] == 0 && !turns && state->scale.x == 1 &&
        state->scale.y == 1)
        return;
    if (state->order == BOUGH_UV_MOVE_TURN_SCALE && turns && state->scale.x != state->scale.y)
        bough_gltf_lose(writer, surface->node, "shear of texture coordinates");
    json_t *json = bough_gltf_extend(writer, info, "KHR_texture_transform");
    bough_gltf_put(writer, json, "offset", bough_gltf_numbers(offset, 2));
    bough_gltf_put(writer, json, "rotation",
                   bough_gltf_number(state->rotation * (float)(BOUGH_PI / 180)));
    bough_gltf_put(writer, json, "scale", bough_gltf_numbers(&state->scale.x, 2));
}

static const BoughTextureState *stage_of(const Surface *surface, size_t stage) {
    const BoughTextureState *state = surface->states[BOUGH_STATE_TEXTURE + stage];
    return state && state->texture ? state : NULL;
}

// False if there is no texture to put.
static bool put_texture(const Surface *surface, json_t *json, const char *key,
                        const BoughTextureState *state) {
    BoughGltfWriter *writer = surface->writer;
    if (!state) return false;
    if (!surface->data->uvs[0] && !surface->data->uvs[1]) {
        bough_gltf_lose(writer, surface->node, "textures on meshes without texture coordinates");
        return false;
    }
    size_t image = write_image(writer, state->texture);
    if (image == BOUGH_GLTF_NONE) return false;
    json_t *texture = json_pack("{sIsI}", "sampler", (json_int_t)write_sampler(writer, state),
                                "source", (json_int_t)image);
    json_t *info = bough_gltf_within(writer, json, key);
    bough_gltf_put(writer, info, "index",
                   bough_gltf_index(bough_gltf_share(writer, "textures", texture)));
    if (state->uv_set == 2 ? surface->data->uv2 : state->uv_set ? surface->data->uvs[1] : NULL)
        bough_gltf_put(writer, info, "texCoord", json_integer(state->uv_set));
    BoughGltfPath first = json == surface->json ? BOUGH_GLTF_GLOW_OFFSET : BOUGH_GLTF_BASE_OFFSET;
    write_transform(surface, info, state, surface->animated >> first & 7);
    return true;
}

static BoughVec4 to_linear(BoughVec3 color, float alpha) {
    return (BoughVec4){bough_gltf_to_linear(color.x), bough_gltf_to_linear(color.y),
                       bough_gltf_to_linear(color.z), bough_gltf_unit(alpha)};
}

static BoughVec3 tinted(BoughVec3 color, BoughVec3 tint) {
    return bough_vec3(color.x * tint.x, color.y * tint.y, color.z * tint.z);
}

// Folds the vertex colour and texture modes into the material. Returns whether colours are kept.
static bool settle_colors(Surface *surface) {
    const BoughVertexColorState *state = surface->states[BOUGH_STATE_VERTEX_COLOR];
    const BoughTextureState *base = stage_of(surface, BOUGH_TEXTURE_BASE);
    BoughMaterial *material = &surface->material;
    BoughVertexColorMode mode = !surface->data->colors ? BOUGH_VERTEX_COLOR_IGNORE
                                : state                ? state->mode
                                                       : BOUGH_VERTEX_COLOR_MULTIPLY;
    if (surface->writer && base && base->apply == BOUGH_APPLY_DECAL)
        bough_gltf_lose(surface->writer, surface->node, "textures applied as decals");
    if (base && base->apply == BOUGH_APPLY_REPLACE) {
        *material = (BoughMaterial){.diffuse = {1, 1, 1, 1}, .opacity = 1};
        return false;
    }
    if (state && state->emissive_only) {
        material->lit = false;
        material->diffuse = (BoughVec4){0, 0, 0, material->diffuse.w};
        if (mode == BOUGH_VERTEX_COLOR_EMISSIVE) material->emissive = bough_vec3(1, 1, 1);
        return mode == BOUGH_VERTEX_COLOR_EMISSIVE;
    }
    if (mode == BOUGH_VERTEX_COLOR_DIFFUSE) material->diffuse = (BoughVec4){1, 1, 1, 1};
    if (surface->writer && mode == BOUGH_VERTEX_COLOR_EMISSIVE)
        bough_gltf_lose(surface->writer, surface->node, "vertex colours that glow under light");
    return mode == BOUGH_VERTEX_COLOR_MULTIPLY || mode == BOUGH_VERTEX_COLOR_DIFFUSE;
}

static float highlight_of(const Surface *surface) {
    const BoughSpecularState *state = surface->states[BOUGH_STATE_SPECULAR];
    BoughVec3 color = surface->material.specular;
    return state && !state->enabled ? 0 : fmaxf(fmaxf(color.x, color.y), color.z);
}

static float roughness_of(const Surface *surface) {
    float highlight = highlight_of(surface);
    if (!(highlight > 0)) return 1;
    return fmaxf((float)bough_pow(2 / (fmaxf(surface->material.shininess, 0) + 2), 0.25F),
                 1 - 2 * highlight);
}

// In glTF a wide highlight is dim, and only a metal's, which has its base colour, is bright.
static bool outshines_gltf(const Surface *surface) {
    const float unnoticed = 0.1F;
    const BoughMaterial *material = &surface->material;
    BoughVec4 base = material->diffuse;
    float color = fmaxf(fmaxf(base.x, base.y), fmaxf(base.z, BOUGH_GLTF_PLASTIC));
    // All that are smooth enough share the greatest shininess.
    float roughness = material->shininess >= bough_gltf_shininess(0) ? 0 : roughness_of(surface);
    return material->lit && highlight_of(surface) > color * (1 - roughness) + unnoticed;
}

// `base` is the stage that is written, or NULL.
static BoughVec4 base_color(const Surface *surface, const BoughTextureState *base) {
    const BoughMaterial *material = &surface->material;
    BoughVec3 color = {material->diffuse.x, material->diffuse.y, material->diffuse.z};
    if (!material->lit) color = bough_vec3_add(color, material->emissive);
    return to_linear(base ? tinted(color, base->tint) : color,
                     material->diffuse.w * material->opacity);
}

static float cutoff_of(const BoughAlphaTestState *test) {
    return fmaxf(test->threshold, 0) + (test->compare == BOUGH_COMPARE_GREATER ? 1.0F / 512 : 0);
}

static void write_base(const Surface *surface) {
    BoughGltfWriter *writer = surface->writer;
    const BoughTextureState *base = stage_of(surface, BOUGH_TEXTURE_BASE);
    json_t *json = bough_gltf_within(writer, surface->json, "pbrMetallicRoughness");
    if (!surface->material.lit) bough_gltf_extend(writer, surface->json, "KHR_materials_unlit");
    BoughVec4 color =
        base_color(surface, put_texture(surface, json, "baseColorTexture", base) ? base : NULL);
    bough_gltf_put(writer, json, "baseColorFactor", bough_gltf_numbers(&color.x, 4));
    bough_gltf_put(writer, json, "metallicFactor", json_integer(0));
    bough_gltf_put(writer, json, "roughnessFactor", bough_gltf_number(roughness_of(surface)));
}

// A Material's emissive colour shows through the base texture, so that is its emissive texture.
static void write_emission(const Surface *surface) {
    BoughGltfWriter *writer = surface->writer;
    const BoughTextureState *glow = stage_of(surface, BOUGH_TEXTURE_GLOW);
    BoughVec3 color = surface->material.emissive;
    bool glows =
        bough_vec3_length(color) > 0 || (!glow && surface->animated & BOUGH_GLTF_BIT(EMISSION));
    if (glow && (glows || !surface->material.lit))
        bough_gltf_lose(writer, surface->node, "a glow texture together with another glow");
    if (!surface->material.lit) return;
    if (put_texture(surface, surface->json, "emissiveTexture", glow))
        color = glow->tint;
    else if (glows)
        put_texture(surface, surface->json, "emissiveTexture",
                    stage_of(surface, BOUGH_TEXTURE_BASE));
    else
        return;
    BoughVec4 factor = to_linear(color, 1);
    bough_gltf_put(writer, surface->json, "emissiveFactor", bough_gltf_numbers(&factor.x, 3));
}

static void write_coverage(const Surface *surface) {
    BoughGltfWriter *writer = surface->writer;
    const BoughBlendState *blend = surface->states[BOUGH_STATE_BLEND];
    const BoughAlphaTestState *test = surface->states[BOUGH_STATE_ALPHA_TEST];
    const BoughCullState *cull = surface->states[BOUGH_STATE_CULL];
    bool tests = test && test->enabled && test->compare != BOUGH_COMPARE_ALWAYS;
    bool rising = tests && (test->compare == BOUGH_COMPARE_GREATER ||
                            test->compare == BOUGH_COMPARE_GREATER_EQUAL);
    bool blends = blend && blend->enabled &&
                  (blend->source != BOUGH_FACTOR_ONE || blend->destination != BOUGH_FACTOR_ZERO);
    if (blends) {
        bough_gltf_put(writer, surface->json, "alphaMode", json_string("BLEND"));
        if (blend->source != BOUGH_FACTOR_SRC_ALPHA ||
            blend->destination != BOUGH_FACTOR_ONE_MINUS_SRC_ALPHA ||
            blend->equation != BOUGH_BLEND_ADD)
            bough_gltf_lose(writer, surface->node, "blending other than by alpha");
    } else if (rising) {
        bough_gltf_put(writer, surface->json, "alphaMode", json_string("MASK"));
        bough_gltf_put(writer, surface->json, "alphaCutoff", bough_gltf_number(cutoff_of(test)));
    }
    if (tests && (blends || !rising))
        bough_gltf_lose(writer, surface->node, "alpha tests with blending, or that keep low alpha");
    if (cull && cull->faces != BOUGH_CULL_BACK)
        bough_gltf_put(writer, surface->json, "doubleSided", json_true());
    if (cull && cull->faces == BOUGH_CULL_FRONT)
        bough_gltf_lose(writer, surface->node, "culling of front faces");
}

static bool changes_nothing(const void *state) {
    const BoughDepthState *depth = bough_cast(BoughDepthState, state);
    return depth ? depth->test && depth->write : bough_get_number(state, "enabled") == 0;
}

static void list_losses(const Surface *surface) {
    static const BoughStateKind lost[] = {
        BOUGH_STATE_FOG,       BOUGH_STATE_DEPTH, BOUGH_STATE_STENCIL, BOUGH_STATE_OFFSET,
        BOUGH_STATE_WIREFRAME, BOUGH_STATE_ORDER, BOUGH_STATE_PROGRAM};
    for (size_t i = 0; i < BOUGH_COUNT_OF(lost); i++) {
        const void *state = surface->states[lost[i]];
        if (state && !changes_nothing(state))
            bough_gltf_lose(surface->writer, surface->node, "each %s",
                            bough_type_name(bough_type_of(state)));
    }
    if (outshines_gltf(surface))
        bough_gltf_lose(surface->writer, surface->node, "the strength of bright highlights");
    for (size_t stage = BOUGH_TEXTURE_DARK; stage <= BOUGH_TEXTURE_CUBE; stage++)
        if (stage != BOUGH_TEXTURE_GLOW && stage_of(surface, stage))
            bough_gltf_lose(surface->writer, surface->node, "textures on the %s stage",
                            bough_get_text(stage_of(surface, stage), "stage"));
}

static Surface surface_of(const BoughGltfEntry *entry, const BoughGltfStates *states) {
    const BoughMaterial *material = states->of[BOUGH_STATE_MATERIAL];
    BoughMaterial plain = {.diffuse = {1, 1, 1, 1}, .opacity = 1, .lit = true};
    return (Surface){.node = entry->node,
                     .data = bough_gltf_geometry(entry),
                     .states = states->of,
                     .material = material ? *material : plain,
                     .animated = entry->leader ? entry->leader->material_paths : 0};
}

// `part` is 0, 1 or 2 for the offset, the rotation or the scale.
static void transform_value(const BoughTextureState *state, size_t part, float *out) {
    float rows[2][3];
    bough_texture_state_transform(state, rows);
    if (part == 1)
        *out = state->rotation * (float)(BOUGH_PI / 180);
    else
        *(BoughVec2 *)out = part ? state->scale : (BoughVec2){rows[0][2], rows[1][2]};
}

void bough_gltf_material_value(const BoughGltfWriter *writer, BoughGltfTrack track,
                               const BoughNode *twin, float *out) {
    const BoughGltfEntry *entry = &writer->entries.items[track.entry];
    BoughGltfStates states = writer->state_sets.items[entry->states];
    for (size_t kind = 0; twin && kind < BOUGH_STATE_KINDS; kind++) {
        void *own =
            states.of[kind] ? bough_node_effective_state(twin, (BoughStateKind)kind, NULL) : NULL;
        if (own) states.of[kind] = own;
    }
    Surface surface = surface_of(entry, &states);
    settle_colors(&surface);
    bool has_uvs = surface.data->uvs[0] || surface.data->uvs[1];
    const BoughTextureState *base = has_uvs ? stage_of(&surface, BOUGH_TEXTURE_BASE) : NULL;
    const BoughTextureState *glow = has_uvs ? stage_of(&surface, BOUGH_TEXTURE_GLOW) : NULL;
    BoughVec4 value = {0};
    if (track.path == BOUGH_GLTF_COLOR)
        value = base_color(&surface, base);
    else if (track.path == BOUGH_GLTF_EMISSION)
        value = to_linear(glow ? glow->tint : surface.material.emissive, 1);
    else if (track.path == BOUGH_GLTF_ROUGHNESS)
        value.x = roughness_of(&surface);
    else if (track.path == BOUGH_GLTF_CUTOFF)
        value.x = cutoff_of(states.of[BOUGH_STATE_ALPHA_TEST]);
    else if (base || glow)
        transform_value(glow && (!base || track.path >= BOUGH_GLTF_GLOW_OFFSET) ? glow : base,
                        (track.path - BOUGH_GLTF_BASE_OFFSET) % 3, &value.x);
    memcpy(out, &value, bough_gltf_material_width(entry, track.path) * sizeof *out);
}

size_t bough_gltf_write_material(BoughGltfWriter *writer, const BoughGltfEntry *entry,
                                 bool *uses_colors) {
    BoughGltfStates states = writer->state_sets.items[entry->states];
    const BoughTextureState *base = states.of[BOUGH_STATE_TEXTURE];
    BoughTextureState baked;
    if (bough_gltf_bake(writer, bough_gltf_geometry(entry), states.of + BOUGH_STATE_TEXTURE,
                        &baked) &&
        base && base->texture && !bough_texture_image(base->texture, &(BoughImage){0}, NULL))
        write_image(writer, base->texture); // which names it as lost
    Surface surface = surface_of(entry, &states);
    surface.writer = writer;
    surface.json = json_object();
    const BoughMaterial *material = surface.states[BOUGH_STATE_MATERIAL];
    if (material) bough_gltf_describe(writer, surface.json, material);
    *uses_colors = settle_colors(&surface);
    write_base(&surface);
    write_emission(&surface);
    write_coverage(&surface);
    list_losses(&surface);
    if (!entry->leader) return bough_gltf_share(writer, "materials", surface.json);
    // One that changes cannot stand in for another that only starts out the same.
    if (entry->leader->material)
        json_decref(surface.json);
    else
        entry->leader->material = bough_gltf_add(writer, "materials", surface.json) + 1;
    return entry->leader->material - 1;
}
