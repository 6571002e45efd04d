// Textures. Games read them from files, so an image that has none becomes a DDS beside the model.
#include "../../../object/platform/path_internal.h"
#include "../../../object/text/string_internal.h"
#include "../../../scene/states/image_internal.h"
#include "../dds/dds_internal.h"
#include "export_internal.h"

#include <ctype.h>

const char *bough_nif_game_path(NifExport *out, const char *path) {
    char *copy = bough_nif_keep(out, strlen(path) + 1, 1);
    for (size_t i = 0; copy && path[i]; i++) copy[i] = (char)(path[i] == '/' ? '\\' : path[i]);
    for (const char *at = copy; at && (at = bough_casestr(at, "textures\\")); at++)
        if (at == copy || at[-1] == '\\') return at;
    return NULL;
}

// Each pixel of the next level is the mean of four.
static void halve(const uint8_t *from, size_t width, size_t height, uint8_t *to) {
    size_t right = width > 1 ? 4 : 0, down = height > 1 ? 4 * width : 0;
    for (size_t y = 0; y < (height > 1 ? height / 2 : 1); y++)
        for (size_t i = 0; i < 4 * (width > 1 ? width / 2 : 1); i++) {
            const uint8_t *at = from + 2 * y * down + i / 4 * 8 + i % 4;
            *to++ = (uint8_t)((at[0] + at[right] + at[down] + at[down + right] + 2) / 4);
        }
}

// Uncompressed, blue first as Direct3D likes it, with every level.
static BoughBytes encode(NifExport *out, const BoughImage *image) {
    BoughDdsLayout layout = {image->width, image->height, .faces = 1, .bits = 32,
                             .masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
    BoughBytes bytes = {.size = BOUGH_DDS_HEADER_SIZE};
    while ((layout.width | layout.height) >> layout.levels)
        bytes.size += bough_dds_level_size(&layout, layout.levels++);
    bytes.data = bough_gltf_scratch(&out->plan, bytes.size, 1);
    if (!bytes.data) return bytes;
    bough_dds_write_header(&layout, bytes.data);
    uint8_t *level = bytes.data + BOUGH_DDS_HEADER_SIZE;
    for (size_t i = 0, size = (size_t)bough_dds_level_size(&layout, 0); i < size; i++)
        level[i] = image->pixels[i % 2 ? i : i ^ 2];
    for (uint32_t i = 0; i + 1 < layout.levels; i++) {
        uint8_t *next = level + bough_dds_level_size(&layout, i);
        halve(level, bough_level_side(layout.width, i), bough_level_side(layout.height, i), next);
        level = next;
    }
    return bytes;
}

// No data if it has no picture.
static BoughBytes dds_of(NifExport *out, BoughTexture *texture) {
    size_t size = texture->pixels ? 0 : bough_array_length(texture->encoded);
    if (size > 4 && !memcmp(bough_array_data(texture->encoded), "DDS ", 4)) {
        uint8_t *copy = bough_gltf_scratch(&out->plan, size, 1);
        return (BoughBytes){copy ? memcpy(copy, bough_array_data(texture->encoded), size) : NULL,
                            size};
    }
    BoughImage image;
    BoughError error;
    if (!bough_texture_image(texture, &image, &error)) {
        if (nif_had_memory(out, error.kind != BOUGH_ERROR_MEMORY) && (size || !texture->path))
            NIF_LOSE(out, NULL, "the texture '%s': %s",
                     texture->path ? texture->path : bough_name(texture), error.cause);
        return (BoughBytes){0};
    }
    if (image.width & (image.width - 1) || image.height & (image.height - 1))
        NIF_LOSE(out, texture, "for some games, a texture whose sides are not powers of two");
    return encode(out, &image);
}

static bool are_same(BoughBytes a, BoughBytes b) {
    return a.size == b.size && !memcmp(a.data, b.data, a.size);
}

// Textures of all mods share a folder, so the name starts with the model's.
static const char *label_of(NifExport *out, const BoughTexture *texture) {
    const char *own = texture->path ? bough_path_name(texture->path) : bough_name(texture),
               *dot = strrchr(own, '.');
    int length = (int)(dot ? (size_t)(dot - own) : strlen(own));
    const char *text = bough_nif_print(out, "%.40s%s%.*s", bough_nif_stem(out), length ? "_" : "",
                                       length < 40 ? length : 40, own);
    char *label = bough_nif_keep(out, strlen(text) + 1, 1);
    for (size_t i = 0; label && text[i]; i++)
        label[i] =
            (char)(isalnum((uint8_t)text[i]) || text[i] == '-' ? bough_fold_case(text[i]) : '_');
    return label ? label : "";
}

// The first name that is free, or whose file has these very bytes. Takes them.
static const char *store(NifExport *out, const BoughTexture *texture, BoughBytes bytes) {
    for (size_t i = 0; i < out->companions.count; i++)
        if (are_same(out->companions.items[i].bytes, bytes)) {
            bough_free(bytes.data);
            return bough_path_name(out->companions.items[i].path);
        }
    const char *label = label_of(out, texture), *name = bough_nif_print(out, "%s.dds", label);
    for (size_t number = 2; nif_is_well(out);
         name = bough_nif_print(out, "%s_%zu.dds", label, number++)) {
        const char *path = bough_nif_beside(out, name);
        BoughBytes found = {0};
        if (!bough_disk_stamp(path) && bough_nif_claim(out, &out->file_names, name)) {
            bough_nif_add_companion(out, name, bytes);
            return name;
        }
        bough_read_path(path, (BoughOpenOptions){.skip_hook = true},
                        (BoughByteSource){.room = bytes.size}, &found, &(BoughError){0});
        bool is_same = found.data && are_same(found, bytes);
        bough_free(found.data);
        if (is_same) break;
    }
    bough_free(bytes.data);
    return name;
}

static const char *find_name(NifExport *out, BoughTexture *texture, bool is_repainted) {
    const char *path = texture->path ? texture->path : "",
               *in_game = bough_nif_game_path(out, path);
    bool is_read = bough_path_has_suffix(path, "dds") ||
                   (out->file->version < NIF_OBLIVION &&
                    (bough_path_has_suffix(path, "tga") || bough_path_has_suffix(path, "bmp")));
    if (in_game && is_read && !is_repainted && !texture->pixels) return in_game;
    BoughBytes bytes = dds_of(out, texture);
    if (!bytes.data) return in_game ? in_game : path;
    if (out->context->path) return bough_nif_print(out, "textures\\%s", store(out, texture, bytes));
    bough_free(bytes.data);
    NIF_LOSE(out, texture, "images, which need the model to be saved to a path");
    return path;
}

const char *bough_nif_texture_name(NifExport *out, BoughTexture *texture, bool is_repainted) {
    const BoughMapEntry *known = bough_map_find(&out->texture_names, texture);
    if (known) return known->pointer;
    const char *name = find_name(out, texture, is_repainted);
    BoughMapEntry *entry = bough_map_entry(&out->texture_names, texture);
    if (nif_had_memory(out, entry) && entry) entry->pointer = (void *)name;
    return name;
}

NifBlock *bough_nif_export_texture(NifExport *out, BoughTexture *texture) {
    NifBlock *source = nif_block_for(out, texture);
    if (source) return source;
    source = bough_nif_add_block(out->file, "NiSourceTexture");
    bough_nif_put_text(out->file, nif_fields(source), "file",
                       bough_nif_texture_name(out, texture, false));
    nif_note_block(out, texture, source);
    return source;
}
