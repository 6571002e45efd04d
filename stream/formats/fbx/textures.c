// Textures: their images, embedded or beside the file, and how they lie on a surface.
#include "mesh_internal.h"

#include "../../../object/access.h"
#include "../../../object/platform/path_internal.h"
#include "../../../object/text/base64_internal.h"
#include "../../../scene/states/shared_image_internal.h"
#include "../../../scene/texture_state.h"
#include "../images/find_internal.h"
#include "../images/images_internal.h"

#include <stdio.h>

enum {
    MOST_NESTING = 8
};

// The record's relative name, or else its absolute one.
static const char *file_name_of(FbxImport *import, const FbxObject *object) {
    if (!object || !fbx_work(import->document, object->record->child_count)) return "";
    const char *name = fbx_text(fbx_child(object->record, "RelativeFilename"), 0);
    if (!*name) name = fbx_text(fbx_child(object->record, "FileName"), 0);
    if (!*name) name = fbx_text(fbx_child(object->record, "Filename"), 0);
    return fbx_work(import->document, strlen(name)) ? name : "";
}

FbxObject *fbx_plain_texture(FbxImport *import, FbxObject *texture) {
    const char *name = texture ? texture->name : NULL;
    for (int depth = 0; texture && depth < MOST_NESTING; depth++) {
        if (*file_name_of(import, texture) || fbx_source(import, texture, "Video", NULL))
            return texture;
        FbxObject *inner = NULL;
        bool several = false;
        FBX_EACH_SOURCE(link, texture) {
            if (!fbx_is_among(link->source->type, FBX_LIST("Texture", "LayeredTexture"))) continue;
            several |= inner != NULL;
            if (!inner) inner = link->source;
        }
        if (several) fbx_lose(import, name, "of a layered texture, only the first layer is kept");
        texture = inner;
    }
    if (name) fbx_lose(import, name, "textures without an image are left out");
    return NULL;
}

static const FbxRecord *content_of(const FbxObject *video) {
    const FbxRecord *content = fbx_child(video->record, "Content");
    return content && content->value_count && content->values->size ? content : NULL;
}

// Of several videos of one file, only one has its bytes.
static void list_embedded(FbxImport *import) {
    for (size_t i = 0; i < import->object_count; i++) {
        FbxObject *video = &import->objects[i];
        if (!fbx_is(video, "Video", NULL) || !content_of(video)) continue;
        const char *name = file_name_of(import, video);
        BoughDictionaryEntry *entry = bough_dictionary_entry(&import->embedded, name, strlen(name));
        if (!entry) fbx_fail_memory(import->document);
        if (entry && !entry->pointer) entry->pointer = video;
    }
}

// Text has base64, in one piece or in several.
static void embed(FbxImport *import, BoughTexture *image, const FbxRecord *content) {
    FbxDocument *document = import->document;
    size_t room = 0, size = 0;
    for (size_t i = 0; i < content->value_count; i++) room += content->values[i].size;
    uint8_t *bytes = fbx_scratch(document, room, 1);
    for (size_t i = 0; bytes && i < content->value_count && !document->failed; i++) {
        const FbxValue *value = &content->values[i];
        size_t added = value->kind == FBX_BYTES ? value->size : SIZE_MAX;
        if (value->kind == FBX_BYTES) memcpy(bytes + size, value->bytes, added);
        if (value->kind == FBX_TEXT)
            added = bough_from_base64(value->text, value->size, BOUGH_BASE64_LENIENT, bytes + size);
        if (added == SIZE_MAX) fbx_fail(document, content, "its embedded image is not base64");
        size += added;
    }
    if (!document->failed &&
        fbx_check(document, bough_set_array(image, "encoded", bytes, size, 1, import->error)) &&
        !bough_texture_share_bytes(image))
        fbx_fail_memory(document);
    BoughError error = {0};
    if (!document->failed && !bough_check_image(document->context, bytes, size, "", &error)) {
        if (error.kind == BOUGH_ERROR_MEMORY) fbx_fail_memory(document);
        fbx_lose(import, bough_name(image), "embedded images of an unknown format do not show");
    }
    bough_free(bytes);
    document->scratch_used = 0;
}

static BoughTexture *embedded_image(FbxImport *import, FbxObject *video) {
    if (video->texture) return video->texture;
    const char *name = file_name_of(import, video);
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    video->texture = fbx_new(import, BOUGH_TYPE(BoughTexture), name);
    embed(import, video->texture, content_of(video));
    return video->texture;
}

static BoughTexture *image_on_disk(FbxImport *import, const char *name) {
    BoughDictionaryEntry *entry = bough_dictionary_entry(&import->images, name, strlen(name));
    if (!entry) {
        fbx_fail_memory(import->document);
        return NULL;
    }
    if (entry->pointer) return entry->pointer;
    BoughTexture *image = entry->pointer = fbx_new(import, BOUGH_TYPE(BoughTexture), NULL);
    if (!image) return NULL;
    // The FBX SDK unpacks the embedded images of hero.fbx into hero.fbm.
    BoughReadContext *context = import->document->context;
    const char *own = context->path ? bough_path_name(context->path) : "", *dot = strrchr(own, '.');
    char unpacked[300];
    snprintf(unpacked, sizeof unpacked, "%.*s.fbm", dot ? (int)(dot - own) : 255, own);
    fbx_check(import->document,
              bough_find_image(context, image, name, FBX_LIST(unpacked, "textures")));
    return image;
}

BoughTexture *fbx_image_of(FbxImport *import, FbxObject *texture) {
    if (texture->texture) return texture->texture;
    if (!import->has_listed_embedded) list_embedded(import);
    import->has_listed_embedded = true;
    FbxObject *video = fbx_source(import, texture, "Video", NULL);
    const char *names[] = {file_name_of(import, texture), file_name_of(import, video)};
    if (video && !content_of(video)) video = NULL;
    for (size_t i = 0; i < 2 && !video; i++) {
        const BoughDictionaryEntry *entry =
            bough_dictionary_find(&import->embedded, names[i], strlen(names[i]));
        if (entry && *names[i]) video = entry->pointer;
    }
    if (video) return texture->texture = embedded_image(import, video);
    if (*names[0] || *names[1]) return texture->texture = image_on_disk(import, names[!*names[0]]);
    fbx_lose(import, texture->name, "textures without an image are left out");
    return NULL;
}

static bool decode(FbxImport *import, BoughTexture *texture, BoughImage *image) {
    if (!texture->encoded) return false;
    BoughSharedImage *shared = bough_shared_image_for(texture->encoded);
    uint64_t size = 0;
    bool measured = shared && bough_shared_image_measure(shared, &size);
    bough_shared_image_release(shared);
    if (!measured) return fbx_fail_memory(import->document);
    BoughError error = {0};
    if (!fbx_charge(import->document, size, 1)) return false;
    if (size && bough_texture_image(texture, image, &error)) return true;
    if (error.kind == BOUGH_ERROR_MEMORY) return fbx_fail_memory(import->document);
    fbx_lose(import, "", "an opacity map is left out, as it or its base does not decode");
    return false;
}

// A mask's own alpha counts if it has any, and otherwise its brightness.
static void fill_masked(const BoughImage *base, const BoughImage *mask, size_t width, size_t height,
                        uint8_t *out) {
    bool has_alpha = false;
    for (size_t i = 0; !has_alpha && i < (size_t)mask->width * mask->height; i++)
        has_alpha = mask->pixels[4 * i + 3] != 255;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++, out += 4) {
            const uint8_t *color = base->pixels + 4 * (y * base->height / height * base->width +
                                                       x * base->width / width);
            const uint8_t *cover = mask->pixels + 4 * (y * mask->height / height * mask->width +
                                                       x * mask->width / width);
            memcpy(out, color, 3);
            out[3] = has_alpha ? cover[3] : (uint8_t)((cover[0] + cover[1] + cover[2]) / 3);
        }
    }
}

BoughTexture *fbx_masked_image(FbxImport *import, BoughTexture *base, BoughTexture *mask) {
    uint8_t white[4] = {255, 255, 255, 255};
    BoughImage color = {1, 1, 1, 1, white}, cover = color;
    if (!decode(import, mask, &cover) || (base && !decode(import, base, &color))) return NULL;
    uint32_t width = color.width > cover.width ? color.width : cover.width;
    uint32_t height = color.height > cover.height ? color.height : cover.height;
    BoughTexture *masked = fbx_new(import, BOUGH_TYPE(BoughTexture), NULL);
    size_t count = (size_t)width * height;
    uint8_t *pixels = fbx_scratch(import->document, count, 4);
    if (!pixels) return NULL;
    fill_masked(&color, &cover, width, height, pixels);
    BoughBytes png = {0};
    if (fbx_check(import->document, bough_encode_png(pixels, width, height, &png, import->error)))
        fbx_check(import->document,
                  bough_set_array(masked, "encoded", png.data, png.size, 1, import->error));
    bough_free(png.data);
    bough_free(pixels);
    import->document->scratch_used = 0;
    return import->document->failed ? NULL : masked;
}

static void uv_scale(FbxMoment *moment, const void *texture, double *out) {
    fbx_put(out, fbx_vector(moment, texture, "Scaling", 1));
}

static void uv_rotation(FbxMoment *moment, const void *texture, double *out) {
    *out = fbx_vector(moment, texture, "Rotation", 0).at[2];
}

// Where FBX's origin goes, with v turned over. That origin is the state's centre.
static void uv_offset(FbxMoment *moment, const void *texture, double *out) {
    FbxVector pivot = fbx_vector(moment, texture, "TextureRotationPivot", 0);
    FbxVector centre = fbx_vector(moment, texture, "TextureScalingPivot", 0);
    FbxVector arm = fbx_sub(centre, fbx_mul(centre, fbx_vector(moment, texture, "Scaling", 1)));
    FbxVector angles = {{0, 0, fbx_vector(moment, texture, "Rotation", 0).at[2]}};
    FbxVector sum = fbx_add(fbx_vector(moment, texture, "Translation", 0), pivot);
    sum = fbx_add(sum, fbx_rotate(fbx_turn_of(angles, 0), fbx_sub(arm, pivot)));
    out[0] = sum.at[0];
    out[1] = -sum.at[1];
}

void *fbx_texture_state(FbxImport *import, const FbxObject *texture, BoughTexture *image,
                        const char *stage, uint32_t uv_set) {
    BoughTextureState *state = fbx_new(import, BOUGH_TYPE(BoughTextureState), NULL);
    if (!state) return NULL;
    fbx_set_text(import, state, "stage", stage);
    fbx_set_link(import, state, "texture", image);
    state->uv_set = uv_set;
    state->wrap_u = fbx_rest(texture, "WrapModeU", 0) != 0 ? BOUGH_WRAP_CLAMP : BOUGH_WRAP_REPEAT;
    state->wrap_v = fbx_rest(texture, "WrapModeV", 0) != 0 ? BOUGH_WRAP_CLAMP : BOUGH_WRAP_REPEAT;
    state->center = (BoughVec2){0, 1};
    fbx_bind(import, (FbxBinding){state, "scale", 2, uv_scale, texture, FBX_SMOOTH});
    fbx_bind(import, (FbxBinding){state, "rotation", 1, uv_rotation, texture, FBX_SMOOTH});
    fbx_bind(import, (FbxBinding){state, "offset", 2, uv_offset, texture, FBX_SMOOTH});
    if (fbx_rest(texture, "UVSwap", 0) != 0)
        fbx_lose(import, texture->name, "a texture's swap of u and v is left out");
    return state;
}
