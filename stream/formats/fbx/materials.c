// Materials: Lambert and Phong, and the base of the physical ones of Maya and 3ds Max.
#include "mesh_internal.h"

#include "../../../scene/material.h"
#include "../../../scene/raster.h"

// All that decides a mesh's states. It is compared by its bytes.
typedef struct Recipe {
    const FbxObject *material;
    FbxMaps maps;
    size_t uv_sets[FBX_SLOT_COUNT];
} Recipe;

typedef struct Look {
    Recipe recipe;
    bool has_image[FBX_SLOT_COUNT];
    bool fades; // its transparency is animated
    void *states[FBX_SLOT_COUNT + 4];
    size_t count;
} Look;

static const FbxObject NO_MATERIAL = {.type = "Material", .kind = "", .name = ""};

// A physical material's properties are named like "3dsMax|main|base_color_map".
static FbxSlot slot_of(const char *property) {
    const char *const *names[FBX_SLOT_COUNT] = {
        FBX_LIST("DiffuseColor", "Diffuse", "baseColor", "base_color", "base_color_map",
                 "baseColorMap", "TEX_color_map"),
        FBX_LIST("TransparentColor", "TransparencyFactor", "opacity", "opacity_map", "cutout_map",
                 "AlphaMap"),
        FBX_LIST("EmissiveColor", "emissionColor", "emit_color_map", "emissionMap",
                 "emission_color_map", "TEX_emissive_map"),
        FBX_LIST("SpecularColor", "SpecularFactor", "specularColor", "specular_map"),
        FBX_LIST("ao_map", "ambientOcclusionMap", "TEX_ao_map")};
    const char *bar = strrchr(property, '|');
    FbxSlot slot = 0;
    while (slot < FBX_SLOT_COUNT && !fbx_is_among(bar ? bar + 1 : property, names[slot])) slot++;
    return slot;
}

static const FbxMaps *maps_of(FbxImport *import, FbxObject *material) {
    if (material->maps) return material->maps;
    FbxMaps *maps = material->maps = fbx_allocate(import->document, 1, sizeof *maps);
    FBX_EACH_SOURCE(link, material) {
        if (!maps || !fbx_is_among(link->source->type, FBX_LIST("Texture", "LayeredTexture")))
            continue;
        FbxObject *texture = fbx_plain_texture(import, link->source);
        FbxSlot slot = *link->property ? slot_of(link->property) : FBX_SLOT_BASE;
        if (slot < FBX_SLOT_COUNT && !maps->textures[slot])
            maps->textures[slot] = texture;
        else if (texture && (slot == FBX_SLOT_COUNT || maps->textures[slot] != texture))
            fbx_lose(import, material->name, "textures on '%.80s' are left out", link->property);
    }
    return maps;
}

// Files before 6.1 have just "Diffuse" and its kin, which later ones keep as the product.
static FbxVector color_of(FbxMoment *moment, const FbxObject *material, const char *const names[3],
                          double fallback) {
    if (!fbx_own_property(material, names[0]) && fbx_own_property(material, names[2]))
        return fbx_vector(moment, material, names[2], fallback);
    FbxVector color = fbx_vector(moment, material, names[0], fallback);
    return fbx_scaled(color, fbx_scalar(moment, material, names[1], 1));
}

static const char *physical_color(const FbxObject *material) {
    static const char *const names[] = {"Maya|baseColor", "Maya|base_color",
                                        "3dsMax|Parameters|base_color", "3dsMax|main|baseColor",
                                        "3dsMax|main|basecolor"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(names); i++)
        if (fbx_own_property(material, names[i])) return names[i];
    return NULL;
}

// A texture takes the place of its colour, as in the modellers.
static void diffuse(FbxMoment *moment, const void *subject, double *out) {
    static const char *const names[] = {"DiffuseColor", "DiffuseFactor", "Diffuse"};
    const Look *look = subject;
    const FbxObject *material = look->recipe.material;
    const char *physical = physical_color(material);
    if (look->has_image[FBX_SLOT_BASE]) {
        double factor = physical ? 1 : fbx_scalar(moment, material, names[1], 1);
        fbx_put(out, fbx_all(factor > 0 ? factor : 1));
    } else {
        fbx_put(out, physical
                         ? fbx_vector(moment, material, physical, 1)
                         : color_of(moment, material, names, material == &NO_MATERIAL ? 1 : 0.8));
    }
    // The colour under a texture that is missing is often black.
    if (look->recipe.maps.textures[FBX_SLOT_BASE] && out[0] + out[1] + out[2] == 0)
        fbx_put(out, fbx_all(0.8));
    out[3] = 1;
}

static void emissive(FbxMoment *moment, const void *subject, double *out) {
    static const char *const names[] = {"EmissiveColor", "EmissiveFactor", "Emissive"};
    fbx_put(out, color_of(moment, ((const Look *)subject)->recipe.material, names, 0));
}

static void specular(FbxMoment *moment, const void *subject, double *out) {
    static const char *const names[] = {"SpecularColor", "SpecularFactor", "Specular"};
    const Look *look = subject;
    fbx_put(out, look->has_image[FBX_SLOT_GLOSS]
                     ? fbx_all(1)
                     : color_of(moment, look->recipe.material, names, 0));
}

static double shininess_of(const FbxObject *material) {
    bool is_old =
        !fbx_own_property(material, "ShininessExponent") && fbx_own_property(material, "Shininess");
    return fbx_rest(material, is_old ? "Shininess" : "ShininessExponent", 20);
}

// "Opacity" is what the exporter made of the other two. Without it, a result of 0 comes from
// exporters that confuse opacity with transparency.
static void opacity(FbxMoment *moment, const void *subject, double *out) {
    const Look *look = subject;
    const FbxObject *material = look->recipe.material;
    bool stated = fbx_own_property(material, "Opacity");
    if (stated && !look->fades) {
        *out = fbx_scalar(moment, material, "Opacity", 1);
    } else {
        double factor = fbx_scalar(moment, material, "TransparencyFactor", 0);
        double tint = fbx_dot(fbx_vector(moment, material, "TransparentColor", 1), fbx_all(1)) / 3;
        *out = 1 - factor * tint;
        if (!look->fades && *out <= 0) *out = 1;
    }
    *out = fmin(fmax(*out, 0), 1);
}

static void *add_state(FbxImport *import, Look *look, const BoughType *type, const char *name) {
    return look->states[look->count++] = fbx_new(import, type, name);
}

// Returns whether the base's alpha cuts the surface out.
static bool add_textures(FbxImport *import, Look *look) {
    static const char *const stages[FBX_SLOT_COUNT] = {"base", NULL, "glow", "gloss", "dark"};
    Recipe recipe = look->recipe;
    FbxObject **textures = recipe.maps.textures;
    BoughTexture *images[FBX_SLOT_COUNT] = {0};
    for (size_t i = 0; i < FBX_SLOT_COUNT; i++) {
        if (textures[i]) images[i] = fbx_image_of(import, textures[i]);
        look->has_image[i] = images[i] && images[i]->encoded;
    }
    BoughTexture *base = look->has_image[FBX_SLOT_BASE] ? images[FBX_SLOT_BASE] : NULL;
    BoughTexture *mask = images[FBX_SLOT_OPACITY];
    BoughTexture *masked =
        !mask || mask == images[FBX_SLOT_BASE] ? mask : fbx_masked_image(import, base, mask);
    if (masked) images[FBX_SLOT_BASE] = masked;
    if (masked && !base) {
        textures[FBX_SLOT_BASE] = textures[FBX_SLOT_OPACITY];
        recipe.uv_sets[FBX_SLOT_BASE] = recipe.uv_sets[FBX_SLOT_OPACITY];
    }
    for (size_t i = 0; i < FBX_SLOT_COUNT; i++)
        if (stages[i] && images[i])
            look->states[look->count++] = fbx_texture_state(import, textures[i], images[i],
                                                            stages[i], (uint32_t)recipe.uv_sets[i]);
    return masked;
}

static bool has_highlights(FbxImport *import, const FbxObject *material) {
    if (!material->record || !fbx_work(import->document, material->record->child_count))
        return false;
    const char *model = fbx_text(fbx_child(material->record, "ShadingModel"), 0);
    return !fbx_is_among(model, FBX_LIST("lambert", "Lambert")) && shininess_of(material) > 1;
}

// Ambient colours are mostly defaults that no one chose, and FBX does not say which faces to cull.
static void fill_look(FbxImport *import, Look *look) {
    const FbxObject *source = look->recipe.material;
    BoughMaterial *material = add_state(import, look, BOUGH_TYPE(BoughMaterial), source->name);
    bool cut_out = add_textures(import, look);
    if (import->document->failed) return;
    if (physical_color(source))
        fbx_lose(import, source->name,
                 "of a physical material, only the base colour and some maps are kept");
    look->fades = fbx_is_animated(import, source, "TransparencyFactor") ||
                  fbx_is_animated(import, source, "TransparentColor");
    fbx_bind(import, (FbxBinding){material, "diffuse", 4, diffuse, look, FBX_SMOOTH});
    if (!look->recipe.maps.textures[FBX_SLOT_GLOW])
        fbx_bind(import, (FbxBinding){material, "emissive", 3, emissive, look, FBX_SMOOTH});
    if (has_highlights(import, source)) {
        material->shininess = fbx_float(shininess_of(source));
        fbx_bind(import, (FbxBinding){material, "specular", 3, specular, look, FBX_SMOOTH});
    }
    if (!look->recipe.maps.textures[FBX_SLOT_OPACITY])
        fbx_bind(import, (FbxBinding){material, "opacity", 1, opacity, look, FBX_SMOOTH});
    if (cut_out || look->fades || material->opacity < 1)
        add_state(import, look, BOUGH_TYPE(BoughBlendState), NULL);
    // What is clear must not hide what is drawn behind it later.
    if (cut_out)
        fbx_set_number(import, add_state(import, look, BOUGH_TYPE(BoughAlphaTestState), NULL),
                       "threshold", 0.1);
    fbx_set_text(import, add_state(import, look, BOUGH_TYPE(BoughCullState), NULL), "faces",
                 "none");
    fbx_add_user_data(import, material, source);
}

static size_t uv_set_of(const FbxMesh *mesh, const FbxObject *texture) {
    const char *name = texture ? fbx_property_text(texture, "UVSet") : "";
    for (size_t i = 0; *name && i < FBX_UV_SETS; i++)
        if (mesh->uv_names[i] && fbx_same(mesh->uv_names[i], name)) return i;
    return 0;
}

static const Look *look_of(FbxImport *import, const Recipe *recipe) {
    BoughDictionaryEntry *entry = bough_dictionary_find(&import->looks, recipe, sizeof *recipe);
    if (entry) return entry->pointer;
    Look *look = fbx_allocate(import->document, 1, sizeof *look);
    if (!look) return NULL;
    look->recipe = *recipe;
    entry = bough_dictionary_entry(&import->looks, &look->recipe, sizeof *recipe);
    if (!entry) {
        fbx_fail_memory(import->document);
        return NULL;
    }
    entry->pointer = look;
    fill_look(import, look);
    return look;
}

void fbx_dress(FbxImport *import, BoughNode *node, const FbxMesh *mesh, FbxObject *material,
               FbxMaps maps) {
    const FbxMaps *own = material ? maps_of(import, material) : NULL;
    Recipe recipe = {material ? material : &NO_MATERIAL, .maps = maps};
    for (size_t i = 0; i < FBX_SLOT_COUNT; i++) {
        if (own && own->textures[i]) recipe.maps.textures[i] = own->textures[i];
        recipe.uv_sets[i] = uv_set_of(mesh, recipe.maps.textures[i]);
    }
    const Look *look = look_of(import, &recipe);
    for (size_t i = 0; look && i < look->count; i++)
        fbx_append(import, node, "states", look->states[i]);
}
