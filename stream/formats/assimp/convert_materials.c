// Materials and textures.
#include "convert_internal.h"

#include "../../../scene/math.h"

#include <stdlib.h>
#include <string.h>

static const float DEFAULT_GREY = 0.6F; // Assimp's, where a file gives no colour

typedef struct Surface {
    BoughAssimpConverter *converter;
    const struct aiMaterial *source;
    BoughAssimpLook *look;
} Surface;

// `slot` is a texture's type, or 0.
static const struct aiMaterialProperty *property(const Surface *surface, const char *key,
                                                 unsigned slot) {
    for (size_t i = 0; i < surface->source->mNumProperties; i++) {
        const struct aiMaterialProperty *each = surface->source->mProperties[i];
        if (each->mSemantic == slot && each->mIndex == 0 && strcmp(each->mKey.data, key) == 0)
            return each;
    }
    return NULL;
}

// False, leaving `out` alone, if there are not that many.
static bool read_floats(const Surface *surface, const char *key, unsigned slot, float *out,
                        size_t count) {
    const struct aiMaterialProperty *found = property(surface, key, slot);
    if (!found || found->mDataLength < count * sizeof *out ||
        (found->mType != aiPTI_Float && found->mType != aiPTI_Buffer))
        return false;
    memcpy(out, found->mData, count * sizeof *out);
    return true;
}

// Some are stored as one byte, and some as four.
static int32_t read_integer(const Surface *surface, const char *key, unsigned slot) {
    const struct aiMaterialProperty *found = property(surface, key, slot);
    int32_t number = 0;
    if (found)
        memcpy(&number, found->mData,
               found->mDataLength < sizeof number ? found->mDataLength : sizeof number);
    return number;
}

// A string is stored after its length.
static const char *read_text(const Surface *surface, const char *key, unsigned slot) {
    const struct aiMaterialProperty *found = property(surface, key, slot);
    return found && found->mType == aiPTI_String && found->mDataLength > 4 ? found->mData + 4 : "";
}

static const char *file_name(const char *path) {
    const char *name = bough_path_name(path), *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (*name == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (size_t i = 0; i < scene->mNumTextures; i++)
        if (strcmp(file_name(scene->mTextures[i]->mFilename.data), file_name(name)) == 0)
            return scene->mTextures[i];
    return NULL;
}

// A height of 0 means that the texels are a file's bytes. Those of the colour `key`, which may be
// NULL, are holes.
static void embed(BoughScript *script, uint32_t texture, const struct aiTexture *source,
                  const BoughVec3 *key) {
    if (!source->mHeight) {
        bough_script_add(script, BOUGH_STEP_ARRAY, texture, "encoded", 1, source->pcData,
                         source->mWidth);
        return;
    }
    size_t count = (size_t)source->mWidth * source->mHeight;
    bough_script_number(script, texture, "width", (float)source->mWidth);
    bough_script_number(script, texture, "height", (float)source->mHeight);
    uint8_t *out =
        bough_script_add(script, BOUGH_STEP_ARRAY, texture, "pixels", 4, NULL, 4 * count);
    for (size_t i = 0; out && i < count; i++) {
        struct aiTexel texel = source->pcData[i];
        if (key && (float)texel.r == key->x && (float)texel.g == key->y && (float)texel.b == key->z)
            continue;
        memcpy(out + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
}

static uint32_t texture_named(BoughAssimpConverter *converter, const char *name,
                              const BoughVec3 *key) {
    BoughDictionaryEntry *entry = bough_dictionary_find(&converter->textures, name, strlen(name));
    if (entry) return (uint32_t)entry->number;
    BoughScript *script = converter->script;
    uint32_t texture = bough_script_new(script, "Texture", "");
    entry = bough_dictionary_entry(&converter->textures, name, strlen(name));
    if (entry)
        entry->number = texture;
    else
        script->failure = BOUGH_ERROR_MEMORY;
    const struct aiTexture *embedded = find_embedded(converter->scene, name);
    if (embedded && embedded->pcData)
        embed(script, texture, embedded, key);
    else
        bough_script_add(script, BOUGH_STEP_IMAGE, texture, "", 0, name, strlen(name));
    return texture;
}

static uint32_t add_state(const Surface *surface, const char *type, const char *name) {
    return surface->look->states[surface->look->count++] =
               bough_script_new(surface->converter->script, type, name);
}

static const char *wrap_of(int32_t mode) {
    return mode == aiTextureMapMode_Wrap     ? "repeat"
           : mode == aiTextureMapMode_Mirror ? "mirror"
                                             : "clamp";
}

// What an MTL file said of the slot's texture, or NULL.
static const BoughAssimpMap *map_of(const Surface *surface, unsigned slot) {
    const BoughAssimpHints *hints = surface->converter->hints;
    const char *name = read_text(surface, "$tex.file", slot);
    size_t length = strlen(BOUGH_ASSIMP_MAP);
    if (strncmp(name, BOUGH_ASSIMP_MAP, length) != 0) return NULL;
    unsigned long index = strtoul(name + length, NULL, 10);
    return index < hints->maps.count ? &hints->maps.items[index] : NULL;
}

// Empty if the material has no texture in that slot.
static const char *path_of(const Surface *surface, unsigned slot) {
    const BoughAssimpMap *map = map_of(surface, slot);
    const char *name = map ? map->path : read_text(surface, "$tex.file", slot);
    return strncmp(name, "$texture_dummy", 14) == 0 ? "" : name;
}

static struct aiUVTransform transform_of(const Surface *surface, unsigned slot) {
    const BoughAssimpMap *map = map_of(surface, slot);
    struct aiUVTransform given = {.mScaling = {1, 1}};
    read_floats(surface, "$tex.uvtrafo", slot, &given.mTranslation.x, 5);
    if (!map) return given;
    return (struct aiUVTransform){
        {map->offset[0], map->offset[1]}, {map->scale[0], map->scale[1]}, 0};
}

// Assimp's v runs upwards, and its rotation is about the centre. 3ds Max scales about that too.
static void add_uv_transform(const Surface *surface, uint32_t state, unsigned slot) {
    BoughScript *script = surface->converter->script;
    const BoughAssimpHints *hints = surface->converter->hints;
    struct aiUVTransform given = transform_of(surface, slot);
    bool is_max = bough_assimp_is(hints, "3ds") || bough_assimp_is(hints, "ase");
    float offset[] = {given.mTranslation.x, 0 - given.mTranslation.y};
    if (is_max) bough_script_text(script, state, "order", "move_turn_scale");
    if (is_max || given.mRotation != 0)
        bough_script_floats(script, state, "center", (float[]){0.5F, 0.5F}, 2);
    else
        offset[1] += 1 - given.mScaling.y;
    bough_script_floats(script, state, "offset", offset, 2);
    bough_script_floats(script, state, "scale", &given.mScaling.x, 2);
    bough_script_number(script, state, "rotation", given.mRotation * (float)(180 / BOUGH_PI));
}

static void lose(const Surface *surface, const char *what) {
    bough_assimp_lose(surface->converter->hints, what, read_text(surface, "?mat.name", 0));
}

// It lies as the texture of that slot does.
static void add_stage(const Surface *surface, unsigned slot, const char *stage, uint32_t texture) {
    BoughScript *script = surface->converter->script;
    const BoughAssimpMap *map = map_of(surface, slot);
    uint32_t state = add_state(surface, "TextureState", "");
    bough_script_text(script, state, "stage", stage);
    bough_script_link(script, state, "texture", texture);
    for (size_t v = 0; v < 2; v++)
        bough_script_text(
            script, state, v ? "wrap_v" : "wrap_u",
            map && map->clamps
                ? "clamp"
                : wrap_of(read_integer(surface, v ? "$tex.mapmodev" : "$tex.mapmodeu", slot)));
    int32_t set = read_integer(surface, "$tex.uvwsrc", slot);
    if (set > 0 && set < BOUGH_ASSIMP_UV_SETS)
        bough_script_number(script, state, "uv_set", (float)set);
    add_uv_transform(surface, state, slot);
}

// False if the material has no texture in that slot.
static bool add_texture(const Surface *surface, unsigned slot, const char *stage) {
    const char *path = path_of(surface, slot);
    if (*path) add_stage(surface, slot, stage, texture_named(surface->converter, path, NULL));
    return *path;
}

// Collada's mask is its alpha or, under RGB_ZERO, its darkness. Assimp gives a colour only then.
static uint32_t mask_channel(const Surface *surface) {
    const BoughAssimpMap *map = map_of(surface, aiTextureType_OPACITY);
    if (map) return (uint8_t)map->channel;
    if (!bough_assimp_is(surface->converter->hints, "dae")) return 0;
    return property(surface, "$clr.transparent", 0) ? 'i' : 'm';
}

// Returns the base texture, which may be 0, with the mask as its alpha.
static uint32_t add_mask(const Surface *surface, unsigned slot, uint32_t base) {
    BoughScript *script = surface->converter->script;
    BoughScriptMask how = {
        base, texture_named(surface->converter, path_of(surface, aiTextureType_OPACITY), NULL),
        mask_channel(surface)};
    // Writers name the base texture again to say that its alpha counts.
    if (how.mask == base && (!how.channel || how.channel == 'm' || how.channel == 'i')) return base;
    struct aiUVTransform a = transform_of(surface, slot),
                         b = transform_of(surface, aiTextureType_OPACITY);
    if (a.mTranslation.x != b.mTranslation.x || a.mTranslation.y != b.mTranslation.y ||
        a.mScaling.x != b.mScaling.x || a.mScaling.y != b.mScaling.y || a.mRotation != b.mRotation)
        lose(surface, "the placing of masks that lie otherwise than their texture");
    uint32_t result = bough_script_new(script, "Texture", "");
    bough_script_add(script, BOUGH_STEP_MASK, result, "", 0, &how, sizeof how);
    return result;
}

// False if there is no texture that gives the colour.
static bool add_base(const Surface *surface) {
    unsigned slot =
        *path_of(surface, aiTextureType_DIFFUSE) ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    const char *path = path_of(surface, slot);
    BoughVec3 key;
    bool has_holes = read_integer(surface, "$tex.flags", slot) & aiTextureFlags_UseAlpha;
    bool has_key = has_holes && read_floats(surface, "$clr.transparent", 0, &key.x, 3);
    uint32_t texture = *path ? texture_named(surface->converter, path, has_key ? &key : NULL) : 0;
    if (!texture) slot = aiTextureType_OPACITY;
    if (*path_of(surface, aiTextureType_OPACITY)) texture = add_mask(surface, slot, texture);
    if (texture) add_stage(surface, slot, "base", texture);
    if (has_holes) add_state(surface, "AlphaTestState", "");
    return *path;
}

// Ambient textures go unnamed, as ambient colours do.
static void list_losses(const Surface *surface) {
    static const char *const names[] = {[aiTextureType_HEIGHT] = "bump maps",
                                        [aiTextureType_NORMALS] = "normal maps",
                                        [aiTextureType_SHININESS] = "shininess maps",
                                        [aiTextureType_DISPLACEMENT] = "displacement maps",
                                        [aiTextureType_REFLECTION] = "reflection maps"};
    for (size_t i = 0; i < surface->source->mNumProperties; i++) {
        const struct aiMaterialProperty *each = surface->source->mProperties[i];
        unsigned slot = each->mSemantic;
        if (strcmp(each->mKey.data, "$mat.HL1.chrome") == 0 &&
            read_integer(surface, each->mKey.data, slot))
            lose(surface, "the reflection of chrome");
        if (strcmp(each->mKey.data, "$tex.file") != 0) continue;
        if (each->mIndex)
            lose(surface, "further layers and skins of textures");
        else if (slot < BOUGH_COUNT_OF(names) && names[slot])
            lose(surface, names[slot]);
        else if (slot > aiTextureType_BASE_COLOR)
            lose(surface, "maps for physically based shading");
    }
    BoughAssimpHints *hints = surface->converter->hints;
    const char *name = read_text(surface, "?mat.name", 0);
    if (bough_assimp_is(hints, "obj") && !hints->lacks_material_file && hints->materials.count &&
        strcmp(name, AI_DEFAULT_MATERIAL_NAME) != 0 &&
        !bough_dictionary_find(&hints->materials, name, strlen(name)))
        lose(surface, "materials that no file defines");
}

static void add_highlight(const Surface *surface, uint32_t material) {
    BoughScript *script = surface->converter->script;
    BoughVec3 color = {0};
    float shininess = 0, strength = 1;
    read_floats(surface, "$clr.specular", 0, &color.x, 3);
    read_floats(surface, "$mat.shininess", 0, &shininess, 1);
    read_floats(surface, "$mat.shinpercent", 0, &strength, 1);
    if (!(shininess > 1)) return;
    if (add_texture(surface, aiTextureType_SPECULAR, "gloss") && color.x + color.y + color.z == 0)
        color = bough_vec3(1, 1, 1);
    color = bough_vec3_scale(color, strength);
    bough_script_floats(script, material, "specular", &color.x, 3);
    bough_script_number(script, material, "shininess", shininess);
}

static void add_coverage(const Surface *surface, uint32_t material) {
    BoughScript *script = surface->converter->script;
    // Exporters that confuse opacity with transparency write 0 for what is solid.
    float opacity = 1;
    read_floats(surface, "$mat.opacity", 0, &opacity, 1);
    bool clear = opacity > 0 && opacity < 1;
    if (clear) bough_script_number(script, material, "opacity", opacity);
    if (read_integer(surface, "$mat.blend", 0) == aiBlendMode_Additive)
        bough_script_text(script, add_state(surface, "BlendState", ""), "destination", "one");
    else if (clear || *path_of(surface, aiTextureType_OPACITY))
        add_state(surface, "BlendState", "");
    if (read_integer(surface, "$mat.wireframe", 0)) add_state(surface, "WireframeState", "");
    bough_script_text(script, add_state(surface, "CullState", ""), "faces", "none");
}

// A diffuse texture takes the place of the colour, as in most modellers. Few of these formats say
// which faces to cull, so none are; and their ambient colours are mostly defaults that no one
// chose.
const BoughAssimpLook *bough_assimp_look(BoughAssimpConverter *converter, unsigned index) {
    if (index >= converter->scene->mNumMaterials) return NULL;
    Surface surface = {converter, converter->scene->mMaterials[index], &converter->looks[index]};
    if (surface.look->count) return surface.look;
    BoughScript *script = converter->script;
    uint32_t material = add_state(&surface, "Material", read_text(&surface, "?mat.name", 0));
    float diffuse[] = {1, 1, 1, 1}, emissive[3];
    bool is_unlit = read_integer(&surface, "$mat.shadingm", 0) == aiShadingMode_NoShading;
    bool has_base = add_base(&surface);
    if (!has_base) read_floats(&surface, "$clr.diffuse", 0, diffuse, 3);
    surface.look->has_no_color =
        !has_base &&
        (strcmp(read_text(&surface, "?mat.name", 0), AI_DEFAULT_MATERIAL_NAME) == 0 ||
         (diffuse[0] == DEFAULT_GREY && diffuse[1] == DEFAULT_GREY && diffuse[2] == DEFAULT_GREY));
    // Collada's <constant> has emission alone.
    if (is_unlit && surface.look->has_no_color && bough_assimp_is(converter->hints, "dae"))
        diffuse[0] = diffuse[1] = diffuse[2] = 0;
    bough_script_floats(script, material, "diffuse", diffuse, 4);
    // Collada's ambient texture comes as a light map, and is mostly the diffuse one again.
    if (strcmp(path_of(&surface, aiTextureType_LIGHTMAP),
               path_of(&surface, aiTextureType_DIFFUSE)) != 0)
        add_texture(&surface, aiTextureType_LIGHTMAP, "dark");
    if (!add_texture(&surface, aiTextureType_EMISSIVE, "glow") &&
        read_floats(&surface, "$clr.emissive", 0, emissive, 3))
        bough_script_floats(script, material, "emissive", emissive, 3);
    add_highlight(&surface, material);
    if (is_unlit) bough_script_number(script, material, "lit", 0);
    add_coverage(&surface, material);
    list_losses(&surface);
    return surface.look;
}
