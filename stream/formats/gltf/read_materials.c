// Materials and textures: physically based shading, brought down to the classic kind.
#include "../../../scene/states/shared_image_internal.h"
#include "read_internal.h"

#include "../../../scene/material.h"
#include "../../../scene/raster.h"
#include "../../../scene/texture_state.h"
#include "../images/images_internal.h"
#include "color_internal.h"

enum {
    OPAQUE,
    MASK,
    BLEND
};

// A material on its way.
typedef struct Surface {
    BoughGltfReader *reader;
    const BoughJson *json;
    BoughGltfLook *look;
    BoughMaterial *material;
    size_t mode;
    const BoughJson *infos[BOUGH_GLTF_MAPS];
    BoughGltfRecipe recipe;
    bool is_baked;
} Surface;

static bool read_image_bytes(BoughGltfReader *reader, const BoughJson *json, BoughTexture *texture,
                             BoughGltfSpan *bytes) {
    const BoughJson *uri = bough_gltf_member(reader, json, "uri");
    if (!uri) {
        const BoughGltfItem *view =
            bough_gltf_view(reader, bough_gltf_need(reader, json, "bufferView"));
        if (view) *bytes = view->bytes;
        return view;
    }
    if (bough_gltf_inline_data(reader, uri, bytes)) return true;
    BoughError missing;
    bough_gltf_set_text(reader, texture, "path", bough_gltf_path(reader, uri));
    if (bough_gltf_read_file(reader, uri, BOUGH_REFERENCE_DECODED, bytes, &missing)) return true;
    if (!reader->failed) bough_read_warn(reader->context, "missing texture: %s", missing.cause);
    return false;
}

static BoughTexture *read_image(BoughGltfReader *reader, BoughGltfItem *image) {
    if (!image || image->object) return image ? image->object : NULL;
    BoughTexture *texture = image->object =
        bough_gltf_new(reader, BOUGH_TYPE(BoughTexture), image->json);
    BoughGltfSpan bytes;
    if (!texture || !read_image_bytes(reader, image->json, texture, &bytes)) return texture;
    BoughError error;
    const char *name = texture->path ? texture->path : bough_name(texture);
    if (bough_check_image(reader->context, bytes.data, bytes.size, name, &error))
        bough_gltf_set_array(reader, texture, "encoded",
                             bough_gltf_new_array(reader, image->json, BOUGH_ELEMENT_BYTE,
                                                  bytes.size, 1, bytes.data));
    else if (bough_gltf_have_memory(reader, error.kind != BOUGH_ERROR_MEMORY))
        bough_read_warn(reader->context, "missing texture: images[%td] %s",
                        image - reader->lists[BOUGH_GLTF_IMAGES].items, error.cause);
    bough_gltf_have_memory(reader, bough_texture_share_bytes(texture));
    return texture;
}

static BoughWrap read_wrap(BoughGltfReader *reader, const BoughJson *sampler, const char *key) {
    size_t wrap = bough_gltf_size(reader, sampler, key, BOUGH_GLTF_REPEAT);
    return wrap == BOUGH_GLTF_CLAMP    ? BOUGH_WRAP_CLAMP
           : wrap == BOUGH_GLTF_MIRROR ? BOUGH_WRAP_MIRROR
                                       : BOUGH_WRAP_REPEAT;
}

static void read_sampler(BoughGltfReader *reader, const BoughJson *json, BoughTextureState *state) {
    state->wrap_u = read_wrap(reader, json, "wrapS");
    state->wrap_v = read_wrap(reader, json, "wrapT");
    if (bough_gltf_size(reader, json, "magFilter", 0) == BOUGH_GLTF_NEAREST)
        state->filter = BOUGH_FILTER_NEAREST;
    size_t shrunk = bough_gltf_size(reader, json, "minFilter", 0);
    if (shrunk == BOUGH_GLTF_NEAREST || shrunk == BOUGH_GLTF_NEAREST_MIPMAP_NEAREST ||
        shrunk == BOUGH_GLTF_NEAREST_MIPMAP_LINEAR)
        state->min_filter = BOUGH_FILTER_NEAREST;
    if (shrunk == BOUGH_GLTF_NEAREST || shrunk == BOUGH_GLTF_LINEAR)
        state->mipmap = BOUGH_MIPMAP_NONE;
    if (shrunk == BOUGH_GLTF_NEAREST_MIPMAP_NEAREST || shrunk == BOUGH_GLTF_LINEAR_MIPMAP_NEAREST)
        state->mipmap = BOUGH_MIPMAP_NEAREST;
}

static void *add_state(BoughGltfReader *reader, BoughGltfLook *look, const BoughType *type,
                       const BoughJson *json) {
    return look->states[look->state_count++] = bough_gltf_new(reader, type, json);
}

// A geometry has two sets of coordinates. A later TEXCOORD takes the place of one that is not used.
static uint32_t place_uv_set(BoughGltfLook *look, size_t wanted, const BoughTextureState *earlier) {
    if (wanted == look->uv_sets[0] || wanted == look->uv_sets[1]) return wanted == look->uv_sets[1];
    uint32_t place = earlier ? 1 - earlier->uv_set : 1;
    look->uv_sets[place] = wanted;
    return place;
}

static const BoughGltfItem *texture_of(BoughGltfReader *reader, const BoughJson *info) {
    return info ? bough_gltf_item(reader, BOUGH_GLTF_TEXTURES,
                                  bough_gltf_need(reader, info, "index"))
                : NULL;
}

static BoughGltfItem *image_of(BoughGltfReader *reader, const BoughGltfItem *texture) {
    static const char *const extensions[] = {"EXT_texture_webp", "MSFT_texture_dds"};
    const BoughJson *json = texture ? texture->json : NULL;
    BoughGltfItem *image = bough_gltf_link(reader, BOUGH_GLTF_IMAGES, json, "source");
    for (size_t i = 0; !image && i < BOUGH_COUNT_OF(extensions); i++)
        image = bough_gltf_link(reader, BOUGH_GLTF_IMAGES,
                                bough_gltf_extension(reader, json, extensions[i]), "source");
    return image;
}

// Where a texture lies on its mesh.
typedef struct Placing {
    size_t set;
    BoughVec2 offset, scale;
    float rotation;
} Placing;

static Placing placing_of(BoughGltfReader *reader, const BoughJson *info) {
    const BoughJson *transform = bough_gltf_extension(reader, info, "KHR_texture_transform");
    Placing placing = {.set = bough_gltf_size(reader, info, "texCoord", 0), .scale = {1, 1}};
    placing.set = bough_gltf_size(reader, transform, "texCoord", placing.set);
    bough_gltf_floats(reader, transform, "offset", &placing.offset.x, 2);
    bough_gltf_floats(reader, transform, "scale", &placing.scale.x, 2);
    placing.rotation = bough_gltf_float(reader, transform, "rotation", 0) * BOUGH_GLTF_DEGREES;
    return placing;
}

static bool lie_alike(BoughGltfReader *reader, const BoughJson *first, const BoughJson *second) {
    Placing a = placing_of(reader, first), b = placing_of(reader, second);
    return a.set == b.set && a.offset.x == b.offset.x && a.offset.y == b.offset.y &&
           a.scale.x == b.scale.x && a.scale.y == b.scale.y && a.rotation == b.rotation;
}

static BoughTextureState *read_texture(BoughGltfReader *reader, BoughGltfLook *look,
                                       const BoughJson *info, const BoughTextureState *earlier) {
    const BoughGltfItem *texture = texture_of(reader, info);
    if (!texture) return NULL;
    BoughGltfItem *image = image_of(reader, texture);
    if (!image)
        bough_gltf_warn_once(reader, BOUGH_GLTF_WARN_SOURCE, texture->json,
                             "missing texture: it has no image in a known format");
    BoughTextureState *state =
        image ? add_state(reader, look, BOUGH_TYPE(BoughTextureState), NULL) : NULL;
    if (!state) return NULL;
    bough_gltf_add_link(reader, state, "texture", read_image(reader, image));
    const BoughGltfItem *sampler =
        bough_gltf_link(reader, BOUGH_GLTF_SAMPLERS, texture->json, "sampler");
    if (sampler) read_sampler(reader, sampler->json, state);

    Placing placing = placing_of(reader, info);
    state->offset = placing.offset;
    state->scale = placing.scale;
    state->rotation = placing.rotation;
    state->uv_set = place_uv_set(look, placing.set, earlier);
    return state;
}

static float read_unit(BoughGltfReader *reader, const BoughJson *json, const char *key,
                       float fallback) {
    return bough_gltf_unit(bough_gltf_float(reader, json, key, fallback));
}

static BoughVec3 to_gamma(const float *linear, float strength) {
    return bough_vec3(bough_gltf_to_gamma(bough_gltf_unit(linear[0] * strength)),
                      bough_gltf_to_gamma(bough_gltf_unit(linear[1] * strength)),
                      bough_gltf_to_gamma(bough_gltf_unit(linear[2] * strength)));
}

static void set_color(const Surface *surface, const float *linear, float alpha) {
    BoughVec3 color = to_gamma(linear, 1);
    surface->material->diffuse = (BoughVec4){color.x, color.y, color.z, bough_gltf_unit(alpha)};
}

// A rougher surface has a dimmer highlight.
static void set_highlight(const Surface *surface, BoughVec3 color, float roughness) {
    surface->look->highlight = color;
    surface->material->shininess = bough_gltf_shininess(roughness);
    surface->material->specular = bough_vec3_scale(color, 1 - roughness);
}

static void read_glossy(Surface *surface, const BoughJson *json) {
    BoughGltfReader *reader = surface->reader;
    float base[4] = {1, 1, 1, 1}, specular[3] = {1, 1, 1};
    bough_gltf_floats(reader, json, "diffuseFactor", base, 4);
    bough_gltf_floats(reader, json, "specularFactor", specular, 3);
    for (size_t i = 0; i < 3; i++) {
        surface->recipe.diffuse[i] = base[i] = bough_gltf_unit(base[i]);
        surface->recipe.specular[i] = specular[i] = bough_gltf_unit(specular[i]);
    }
    const BoughJson *map = bough_gltf_member(reader, json, "specularGlossinessTexture");
    surface->infos[BOUGH_GLTF_BASE_MAP] = bough_gltf_object(reader, json, "diffuseTexture");
    if (!map)
        surface->look->has_metal = bough_gltf_add_metal(base, specular);
    else if (bough_gltf_add_metal((float[3]){0}, specular))
        surface->infos[BOUGH_GLTF_SPECULAR_MAP] = map;
    set_color(surface, base, base[3]);
    // With a texture the factors are only upper limits, and are usually left at 1.
    float share = map ? 0.3F : 1;
    set_highlight(surface, to_gamma(specular, share),
                  1 - share * read_unit(reader, json, "glossinessFactor", 1));
}

static void read_metallic(Surface *surface, const BoughJson *json) {
    BoughGltfReader *reader = surface->reader;
    float base[4] = {1, 1, 1, 1}, metallic = read_unit(reader, json, "metallicFactor", 1);
    bough_gltf_floats(reader, json, "baseColorFactor", base, 4);
    set_color(surface, base, base[3]);
    BoughVec3 plastic = {BOUGH_GLTF_PLASTIC, BOUGH_GLTF_PLASTIC, BOUGH_GLTF_PLASTIC};
    set_highlight(surface, bough_vec3_lerp(plastic, to_gamma(base, 1), metallic),
                  read_unit(reader, json, "roughnessFactor", 1));
    surface->infos[BOUGH_GLTF_BASE_MAP] = bough_gltf_object(reader, json, "baseColorTexture");
    surface->recipe.metallic = metallic;
    if (metallic > 0 && surface->recipe.transmission > 0)
        surface->infos[BOUGH_GLTF_METAL_MAP] =
            bough_gltf_object(reader, json, "metallicRoughnessTexture");
}

static void read_surface(Surface *surface) {
    BoughGltfReader *reader = surface->reader;
    const BoughJson *json = surface->json;
    const BoughJson *glass = bough_gltf_extension(reader, json, "KHR_materials_transmission");
    const BoughJson *gloss =
        bough_gltf_extension(reader, json, "KHR_materials_pbrSpecularGlossiness");
    surface->recipe.transmission = read_unit(reader, glass, "transmissionFactor", 0);
    if (surface->recipe.transmission > 0)
        surface->infos[BOUGH_GLTF_CLEAR_MAP] =
            bough_gltf_object(reader, glass, "transmissionTexture");
    if (gloss)
        read_glossy(surface, gloss);
    else
        read_metallic(surface, bough_gltf_object(reader, json, "pbrMetallicRoughness"));
    surface->mode = bough_gltf_choice(reader, json, "alphaMode",
                                      BOUGH_CHOICES("OPAQUE", "MASK", "BLEND"), OPAQUE);
    surface->look->is_opaque = surface->mode == OPAQUE;
    if (surface->mode == OPAQUE) surface->material->diffuse.w = 1;
    float cutoff = surface->mode == MASK ? bough_gltf_float(reader, json, "alphaCutoff", 0.5F) : 0;
    surface->recipe.cutoff =
        surface->mode == BLEND ? -1 : cutoff / fmaxf(surface->material->diffuse.w, 1e-6F);
}

// Returns the description of the first map, which says where they all lie.
static const BoughJson *gather_maps(Surface *surface) {
    BoughGltfReader *reader = surface->reader;
    const BoughJson *first = NULL;
    for (size_t i = 0; i < BOUGH_GLTF_MAPS; i++) {
        const BoughJson *info = surface->infos[i];
        if (info && first && !lie_alike(reader, first, info)) {
            bough_gltf_warn_once(reader, BOUGH_GLTF_WARN_MAP_PLACES, info,
                                 "maps that lie otherwise than the base texture are left out");
            continue;
        }
        surface->recipe.maps[i] = read_image(reader, image_of(reader, texture_of(reader, info)));
        if (!first && surface->recipe.maps[i]) first = info;
    }
    // The factor is then only an upper limit, and glass is seldom metal.
    if (surface->infos[BOUGH_GLTF_METAL_MAP] && !surface->recipe.maps[BOUGH_GLTF_METAL_MAP])
        surface->recipe.metallic = 0;
    return first;
}

static bool is_glass(const Surface *surface) {
    return surface->recipe.transmission > 0 &&
           (surface->recipe.metallic < 1 || surface->infos[BOUGH_GLTF_METAL_MAP]);
}

static void read_base(Surface *surface) {
    BoughGltfReader *reader = surface->reader;
    const BoughJson *first =
        surface->infos[BOUGH_GLTF_SPECULAR_MAP] || is_glass(surface) ? gather_maps(surface) : NULL;
    BoughTexture *baked =
        first ? bough_gltf_bake_maps(reader, surface->json, &surface->recipe) : NULL;
    surface->look->base = read_texture(reader, surface->look,
                                       baked ? first : surface->infos[BOUGH_GLTF_BASE_MAP], NULL);
    if (!baked) return;
    surface->is_baked = true;
    bough_gltf_add_link(reader, surface->look->base, "texture", baked);
    surface->look->has_metal |= surface->recipe.maps[BOUGH_GLTF_SPECULAR_MAP] != NULL;
    if (surface->recipe.maps[BOUGH_GLTF_SPECULAR_MAP])
        set_color(surface, (float[]){1, 1, 1}, surface->material->diffuse.w);
}

static BoughTextureState *add_white_texture(BoughGltfReader *reader, BoughGltfLook *look) {
    if (!reader->white_texture) {
        BoughTexture *white = reader->white_texture =
            bough_gltf_new(reader, BOUGH_TYPE(BoughTexture), NULL);
        if (white) white->width = white->height = 1;
        bough_gltf_set_array(
            reader, white, "pixels",
            bough_gltf_new_array(reader, NULL, BOUGH_ELEMENT_BYTE, 1, 4, "\xFF\xFF\xFF\xFF"));
    }
    BoughTextureState *state = add_state(reader, look, BOUGH_TYPE(BoughTextureState), NULL);
    bough_gltf_add_link(reader, state, "texture", reader->white_texture);
    return state;
}

// A Material's emissive colour is multiplied by the base texture and glTF's is not, so beside a
// base texture it goes on the glow stage.
static void read_emission(BoughGltfReader *reader, const BoughGltfItem *item, BoughGltfLook *look) {
    const BoughJson *json = item->json;
    const BoughTextureState *base = look->base;
    float factor[3] = {0};
    bough_gltf_floats(reader, json, "emissiveFactor", factor, 3);
    const BoughJson *more = bough_gltf_extension(reader, json, "KHR_materials_emissive_strength");
    BoughVec3 color = to_gamma(factor, bough_gltf_float(reader, more, "emissiveStrength", 1));
    bool changes = item->glow_changes || item->strength_changes;
    if (reader->failed || (color.x + color.y + color.z == 0 && !changes)) return;
    const BoughJson *info = bough_gltf_object(reader, json, "emissiveTexture");
    if (!info && !base) {
        ((BoughMaterial *)look->states[0])->emissive = color;
        return;
    }
    BoughTextureState *glow =
        info ? read_texture(reader, look, info, base) : add_white_texture(reader, look);
    if (!glow) return;
    look->glow = glow;
    glow->stage = BOUGH_TEXTURE_GLOW;
    glow->tint = color;
}

static void read_coverage(const Surface *surface) {
    BoughGltfReader *reader = surface->reader;
    const BoughJson *json = surface->json;
    const BoughGltfRecipe *recipe = &surface->recipe;
    BoughGltfLook *look = surface->look;
    bool is_baked_glass = is_glass(surface) && surface->is_baked;
    if (is_glass(surface) && !is_baked_glass)
        surface->material->opacity = bough_gltf_opacity(
            recipe->transmission, surface->infos[BOUGH_GLTF_METAL_MAP] ? 0 : recipe->metallic);
    look->blends = surface->mode == BLEND || is_glass(surface);
    if (look->blends) add_state(reader, look, BOUGH_TYPE(BoughBlendState), NULL);
    if (surface->mode == MASK && is_baked_glass) surface->material->diffuse.w = 1;
    BoughAlphaTestState *test = look->test =
        surface->mode == MASK && !is_baked_glass
            ? add_state(reader, look, BOUGH_TYPE(BoughAlphaTestState), NULL)
            : NULL;
    if (test)
        test->threshold =
            bough_gltf_float(reader, json, "alphaCutoff", 0.5F) * surface->material->opacity;
    BoughCullState *cull = bough_gltf_bool(reader, json, "doubleSided", false)
                               ? add_state(reader, look, BOUGH_TYPE(BoughCullState), NULL)
                               : NULL;
    if (cull) cull->faces = BOUGH_CULL_NONE;
}

const BoughGltfLook *bough_gltf_look(BoughGltfReader *reader, BoughGltfItem *item) {
    if (!item || item->look) return item ? item->look : NULL;
    const BoughJson *json = item->json;
    BoughGltfLook *look = bough_gltf_allocate(reader, 1, sizeof *look);
    BoughMaterial *material =
        look ? add_state(reader, look, BOUGH_TYPE(BoughMaterial), json) : NULL;
    if (!material) return NULL;
    look->uv_sets[1] = 1;
    material->lit = !bough_gltf_extension(reader, json, "KHR_materials_unlit");
    Surface surface = {reader, json, look, .material = material};
    read_surface(&surface);
    read_base(&surface);
    if (material->lit) read_emission(reader, item, look);
    read_coverage(&surface);
    return item->look = reader->failed ? NULL : look;
}
