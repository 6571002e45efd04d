// Materials and textures.
#include "convert_internal.h"

#include "../../../scene/math.h"

#include <stdlib.h>
#include <string.h>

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

// A height of 0 means that the texels are a file's bytes.
static void embed(BoughScript *script, uint32_t texture, const struct aiTexture *source) {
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
        memcpy(out + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
}

static uint32_t texture_named(BoughAssimpConverter *converter, const char *name) {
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
        embed(script, texture, embedded);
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

// Assimp's v runs upwards, and its rotation is about the centre.
static void add_uv_transform(const Surface *surface, uint32_t state, unsigned slot) {
    BoughScript *script = surface->converter->script;
    struct aiUVTransform given;
    if (!read_floats(surface, "$tex.uvtrafo", slot, &given.mTranslation.x, 5)) return;
    float offset[] = {given.mTranslation.x, -given.mTranslation.y};
    if (given.mRotation == 0) offset[1] += 1 - given.mScaling.y;
    if (given.mRotation != 0)
        bough_script_floats(script, state, "center", (float[]){0.5F, 0.5F}, 2);
    bough_script_floats(script, state, "offset", offset, 2);
    bough_script_floats(script, state, "scale", &given.mScaling.x, 2);
    bough_script_number(script, state, "rotation", given.mRotation * (float)(180 / BOUGH_PI));
}

// False if the material has no texture in that slot.
static bool add_texture(const Surface *surface, unsigned slot, const char *stage) {
    BoughScript *script = surface->converter->script;
    const char *name = read_text(surface, "$tex.file", slot);
    if (!*name || strncmp(name, "$texture_dummy", 14) == 0) return false;
    uint32_t state = add_state(surface, "TextureState", "");
    bough_script_text(script, state, "stage", stage);
    bough_script_link(script, state, "texture", texture_named(surface->converter, name));
    bough_script_text(script, state, "wrap_u",
                      wrap_of(read_integer(surface, "$tex.mapmodeu", slot)));
    bough_script_text(script, state, "wrap_v",
                      wrap_of(read_integer(surface, "$tex.mapmodev", slot)));
    bough_script_number(script, state, "uv_set",
                        read_integer(surface, "$tex.uvwsrc", slot) == 1 ? 1 : 0);
    add_uv_transform(surface, state, slot);
    return true;
}

static void add_highlight(const Surface *surface, uint32_t material) {
    BoughScript *script = surface->converter->script;
    BoughVec3 color = {0};
    float shininess = 0, strength = 1;
    read_floats(surface, "$clr.specular", 0, &color.x, 3);
    read_floats(surface, "$mat.shininess", 0, &shininess, 1);
    read_floats(surface, "$mat.shinpercent", 0, &strength, 1);
    if (!(shininess > 1)) return;
    color = bough_vec3_scale(color, strength);
    bough_script_floats(script, material, "specular", &color.x, 3);
    bough_script_number(script, material, "shininess", shininess);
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
    float diffuse[] = {1, 1, 1, 1}, emissive[3], opacity = 1;
    if (!add_texture(&surface, aiTextureType_DIFFUSE, "base") &&
        !add_texture(&surface, aiTextureType_BASE_COLOR, "base"))
        read_floats(&surface, "$clr.diffuse", 0, diffuse, 3);
    bough_script_floats(script, material, "diffuse", diffuse, 4);
    add_texture(&surface, aiTextureType_LIGHTMAP, "dark");
    if (!add_texture(&surface, aiTextureType_EMISSIVE, "glow") &&
        read_floats(&surface, "$clr.emissive", 0, emissive, 3))
        bough_script_floats(script, material, "emissive", emissive, 3);
    add_highlight(&surface, material);
    if (read_integer(&surface, "$mat.shadingm", 0) == aiShadingMode_NoShading)
        bough_script_number(script, material, "lit", 0);

    // Exporters that confuse opacity with transparency write 0 for what is solid.
    read_floats(&surface, "$mat.opacity", 0, &opacity, 1);
    bool clear = opacity > 0 && opacity < 1;
    if (clear) bough_script_number(script, material, "opacity", opacity);
    if (clear || *read_text(&surface, "$tex.file", aiTextureType_OPACITY))
        add_state(&surface, "BlendState", "");
    bough_script_text(script, add_state(&surface, "CullState", ""), "faces", "none");
    return surface.look;
}
