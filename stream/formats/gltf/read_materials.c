// Materials and textures: physically based shading, brought down to the classic kind.
#include "../../../scene/states/shared_image_internal.h"
#include "read_internal.h"

#include "../../../scene/material.h"
#include "../../../scene/raster.h"
#include "../../../scene/texture_state.h"
#include "../images/images_internal.h"
#include "color_internal.h"

static const float PLASTIC_HIGHLIGHT = 0.5F; // of a smooth surface that is not metal
static const float GLASS_OPACITY = 0.3F;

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

static BoughTextureState *read_texture(BoughGltfReader *reader, BoughGltfLook *look,
                                       const BoughJson *info, const BoughTextureState *earlier) {
    const BoughGltfItem *texture =
        info ? bough_gltf_item(reader, BOUGH_GLTF_TEXTURES, bough_gltf_need(reader, info, "index"))
             : NULL;
    if (!texture) return NULL;
    BoughGltfItem *image = bough_gltf_link(reader, BOUGH_GLTF_IMAGES, texture->json, "source");
    if (!image)
        image = bough_gltf_link(reader, BOUGH_GLTF_IMAGES,
                                bough_gltf_extension(reader, texture->json, "MSFT_texture_dds"),
                                "source");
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

    const BoughJson *transform = bough_gltf_extension(reader, info, "KHR_texture_transform");
    bough_gltf_floats(reader, transform, "offset", &state->offset.x, 2);
    bough_gltf_floats(reader, transform, "scale", &state->scale.x, 2);
    state->rotation = bough_gltf_float(reader, transform, "rotation", 0) * (float)(180 / BOUGH_PI);
    size_t set = bough_gltf_size(reader, info, "texCoord", 0);
    state->uv_set =
        place_uv_set(look, bough_gltf_size(reader, transform, "texCoord", set), earlier);
    return state;
}

static float unit(float x) {
    return fminf(fmaxf(x, 0), 1);
}

static BoughVec3 to_gamma(const float *linear, float strength) {
    return bough_vec3(bough_gltf_to_gamma(unit(linear[0] * strength)),
                      bough_gltf_to_gamma(unit(linear[1] * strength)),
                      bough_gltf_to_gamma(unit(linear[2] * strength)));
}

// A rougher surface has a wider and dimmer highlight.
static void set_highlight(BoughMaterial *material, BoughVec3 color, float roughness) {
    float alpha = fmaxf(roughness * roughness, 0.01F);
    material->shininess = fminf(fmaxf(2 / (alpha * alpha) - 2, 4), 256);
    material->specular = bough_vec3_scale(color, 1 - roughness);
}

// Returns the description of the base texture.
static const BoughJson *read_surface(BoughGltfReader *reader, const BoughJson *json,
                                     BoughMaterial *material) {
    const BoughJson *metal = bough_gltf_object(reader, json, "pbrMetallicRoughness");
    const BoughJson *gloss =
        bough_gltf_extension(reader, json, "KHR_materials_pbrSpecularGlossiness");
    float base[4] = {1, 1, 1, 1}, specular[3] = {1, 1, 1};
    bough_gltf_floats(reader, gloss ? gloss : metal, gloss ? "diffuseFactor" : "baseColorFactor",
                      base, 4);
    BoughVec3 color = to_gamma(base, 1);
    material->diffuse = (BoughVec4){color.x, color.y, color.z, unit(base[3])};
    if (gloss) {
        bough_gltf_floats(reader, gloss, "specularFactor", specular, 3);
        // With a texture the factors are only upper limits, and are usually left at 1.
        float share = bough_gltf_member(reader, gloss, "specularGlossinessTexture") ? 0.3F : 1;
        set_highlight(material, to_gamma(specular, share),
                      1 - share * unit(bough_gltf_float(reader, gloss, "glossinessFactor", 1)));
        return bough_gltf_object(reader, gloss, "diffuseTexture");
    }
    BoughVec3 plastic = {PLASTIC_HIGHLIGHT, PLASTIC_HIGHLIGHT, PLASTIC_HIGHLIGHT};
    float metallic = unit(bough_gltf_float(reader, metal, "metallicFactor", 1));
    set_highlight(material, bough_vec3_lerp(plastic, color, metallic),
                  unit(bough_gltf_float(reader, metal, "roughnessFactor", 1)));
    return bough_gltf_object(reader, metal, "baseColorTexture");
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
static void read_emission(BoughGltfReader *reader, const BoughJson *json, BoughGltfLook *look,
                          const BoughTextureState *base) {
    float factor[3] = {0};
    bough_gltf_floats(reader, json, "emissiveFactor", factor, 3);
    const BoughJson *more = bough_gltf_extension(reader, json, "KHR_materials_emissive_strength");
    BoughVec3 color = to_gamma(factor, bough_gltf_float(reader, more, "emissiveStrength", 1));
    if (reader->failed || color.x + color.y + color.z == 0) return;
    const BoughJson *info = bough_gltf_object(reader, json, "emissiveTexture");
    if (!info && !base) {
        ((BoughMaterial *)look->states[0])->emissive = color;
        return;
    }
    BoughTextureState *glow =
        info ? read_texture(reader, look, info, base) : add_white_texture(reader, look);
    if (!glow) return;
    glow->stage = BOUGH_TEXTURE_GLOW;
    glow->tint = color;
}

static void read_coverage(BoughGltfReader *reader, const BoughJson *json, BoughGltfLook *look) {
    enum {
        OPAQUE,
        MASK,
        BLEND
    };
    BoughMaterial *material = look->states[0];
    size_t mode = bough_gltf_choice(reader, json, "alphaMode",
                                    BOUGH_CHOICES("OPAQUE", "MASK", "BLEND"), OPAQUE);
    if (mode == OPAQUE) material->diffuse.w = 1;
    const BoughJson *glass = bough_gltf_extension(reader, json, "KHR_materials_transmission");
    float clear = unit(bough_gltf_float(reader, glass, "transmissionFactor", 0));
    if (clear > 0 && mode != MASK && !bough_gltf_member(reader, glass, "transmissionTexture")) {
        material->opacity = 1 - (1 - GLASS_OPACITY) * clear;
        mode = BLEND;
    }
    if (mode == BLEND) add_state(reader, look, BOUGH_TYPE(BoughBlendState), NULL);
    BoughAlphaTestState *test =
        mode == MASK ? add_state(reader, look, BOUGH_TYPE(BoughAlphaTestState), NULL) : NULL;
    if (test) test->threshold = bough_gltf_float(reader, json, "alphaCutoff", 0.5F);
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
    const BoughTextureState *base =
        read_texture(reader, look, read_surface(reader, json, material), NULL);
    if (material->lit) read_emission(reader, json, look, base);
    read_coverage(reader, json, look);
    return item->look = reader->failed ? NULL : look;
}
