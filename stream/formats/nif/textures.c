// Texture states, and the pixels that a file embeds.
#include "../../../scene/states/shared_image_internal.h"
#include "../dds/dds_internal.h"
#include "import_internal.h"

#include <inttypes.h>

enum {
    PIXELS_RGB,
    PIXELS_RGBA,
    PIXELS_INDEXED,
    PIXELS_INDEXED_ALPHA,
    PIXELS_FIRST_DXT,
    PIXELS_LAST_DXT = 8,
};

static uint32_t level_number(const NifValue *levels, size_t level, size_t which) {
    return bough_le32(levels->bytes + level * levels->stride + 4 * which);
}

// Early files have a mask for each colour; later ones list the channels from the lowest bit up.
static void find_masks(const NifRecord *record, BoughDdsLayout *layout) {
    const NifValue *masks = bough_nif_value(record, "masks");
    const NifValue *channels = bough_nif_value(record, "channels");
    for (size_t i = 0; i < 4; i++) layout->masks[i] = nif_uint_at(masks, i);
    for (uint32_t i = 0, shift = 0; i < channels->count; i++) {
        uint32_t holds = nif_uint(&channels->records[i], "holds");
        uint32_t bits = nif_uint(&channels->records[i], "bits");
        if (holds < 4 && bits && shift + bits <= 32)
            layout->masks[holds] = UINT32_MAX >> (32 - bits) << shift;
        shift += bits;
    }
    if (layout->masks[0] && layout->masks[1] && layout->masks[2]) return;
    bool blue_first = nif_uint(record, "format") >= PIXELS_FIRST_DXT;
    for (uint32_t i = 0; i < 3; i++) layout->masks[i] = 0xFFU << 8 * (blue_first ? 2 - i : i);
    layout->masks[3] = layout->bits == 32 ? 0xFF000000 : 0;
}

// Some writers number DXT1, 3 and 5 from 4. Others do so from 6, and have BGR and BGRA at 4 and 5.
// The size of the first level tells them apart.
static bool find_format(const NifRecord *record, uint64_t first_size, BoughDdsLayout *layout) {
    uint32_t format = nif_uint(record, "format"), bits = nif_uint(record, "bits");
    layout->bits = format == PIXELS_RGB ? 24 : format == PIXELS_RGBA ? 32 : 8;
    if (format <= PIXELS_RGBA && (bits == 16 || bits == 32)) layout->bits = bits;
    if (format >= PIXELS_FIRST_DXT && format <= PIXELS_LAST_DXT) {
        static const uint32_t kinds[] = {1, 3, 5, 3, 5};
        layout->bits = bits;
        bool plain = format < 6 && bits >= 24 && first_size == bough_dds_level_size(layout, 0);
        layout->dxt = plain ? 0 : kinds[format - PIXELS_FIRST_DXT];
        if (format == 6 && first_size < bough_dds_level_size(layout, 0)) layout->dxt = 1;
    }
    find_masks(record, layout);
    return format <= PIXELS_LAST_DXT;
}

// Keeps as many levels as follow each other, halving, within the bytes of a face.
static const char *find_layout(const NifRecord *record, BoughDdsLayout *layout) {
    const NifValue *levels = bough_nif_value(record, "levels");
    uint64_t size = nif_uint(record, "size");
    if (!levels->count || !nif_has(record, "bytes")) return "it has no pixels";
    *layout = (BoughDdsLayout){.width = level_number(levels, 0, 0),
                               .height = level_number(levels, 0, 1),
                               .faces = nif_uint(record, "faces") == 6 ? 6 : 1};
    if (layout->width - 1 >= BOUGH_IMAGE_MAX_SIDE || layout->height - 1 >= BOUGH_IMAGE_MAX_SIDE)
        return "its width or height is out of range";
    uint64_t first_end = levels->count > 1 ? level_number(levels, 1, 2) : size;
    if (!find_format(record, first_end - level_number(levels, 0, 2), layout))
        return "its pixels are in a format that is not one of colours";
    for (uint32_t i = 0; i < levels->count && (layout->width | layout->height) >> i; i++) {
        if (level_number(levels, i, 0) != bough_level_side(layout->width, i) ||
            level_number(levels, i, 1) != bough_level_side(layout->height, i) ||
            level_number(levels, i, 2) + bough_dds_level_size(layout, i) > size)
            break;
        layout->levels++;
    }
    return layout->levels ? NULL : "it has too few bytes for its size";
}

static void look_up(const NifRecord *palette, const uint8_t *in, size_t count, uint8_t *out) {
    const NifValue *colors = bough_nif_value(palette, "colors");
    bool has_alpha = nif_uint(palette, "alpha");
    for (size_t i = 0; i < count; i++, out += 4) {
        if (in[i] < colors->count) memcpy(out, colors->bytes + (size_t)4 * in[i], 4);
        if (!has_alpha) out[3] = 255;
    }
}

// The pixels are put in a DDS file, which keeps their levels and their compression.
// Returns why they cannot be, or NULL.
static const char *embed(NifImport *import, const NifBlock *block, BoughTexture *texture) {
    const NifRecord *record = &block->record;
    BoughDdsLayout from;
    const char *fault = find_layout(record, &from);
    uint32_t format = nif_uint(record, "format");
    bool indexed = format == PIXELS_INDEXED || format == PIXELS_INDEXED_ALPHA;
    const NifBlock *palette =
        indexed ? bough_nif_follow(import, block, "palette", "NiPalette") : NULL;
    if (indexed && !palette) fault = "it has no palette";
    if (fault) return fault;
    BoughDdsLayout to = from;
    if (palette) {
        to.bits = 32;
        for (uint32_t i = 0; i < 4; i++) to.masks[i] = 0xFFU << 8 * i;
    }
    size_t size = BOUGH_DDS_HEADER_SIZE;
    for (size_t i = 0; i < to.levels; i++) size += to.faces * bough_dds_level_size(&to, i);
    uint8_t *out = bough_nif_array(import, texture, "encoded", NULL, size, 1);
    if (!out) return NULL;
    bough_dds_write_header(&to, out);
    out += BOUGH_DDS_HEADER_SIZE;
    for (size_t face = 0; face < to.faces; face++)
        for (size_t i = 0; i < to.levels; out += bough_dds_level_size(&to, i++)) {
            const uint8_t *in = bough_nif_value(record, "bytes")->bytes +
                                face * nif_uint(record, "size") +
                                level_number(bough_nif_value(record, "levels"), i, 2);
            if (palette)
                look_up(&palette->record, in, (size_t)bough_dds_level_size(&from, i), out);
            else
                memcpy(out, in, (size_t)bough_dds_level_size(&from, i));
        }
    return NULL;
}

// A file of pixels has them as a root, or under a root that is a texture.
static const char *embed_root(NifImport *import, BoughTexture *texture) {
    const NifFile *file = import->file;
    for (size_t i = 0; i < file->roots.count; i++) {
        uint32_t index = nif_uint_at(&file->roots, i);
        const NifBlock *root = index < file->block_count ? &file->blocks[index] : NULL;
        if (nif_is(root, "NiSourceTexture"))
            root = bough_nif_follow(import, root, "pixels", "NiPixelFormat");
        if (nif_is(root, "NiPixelFormat")) return embed(import, root, texture);
    }
    return "it is a NIF file that holds no image";
}

bool bough_nif_take_pixels(NifImport *import, BoughTexture *texture, BoughBytes bytes,
                           BoughError *error) {
    NifFile file;
    NifImport inner = {.file = &file, .context = import->context, .error = error};
    import->context->error = error; // a bad texture is no fault of the model
    if (bough_nif_check(&inner, bough_nif_parse(&file, import->context, bytes.data, bytes.size)))
        inner.slots = bough_nif_scratch(&inner, file.block_count, sizeof *inner.slots);
    const char *fault = inner.failed ? NULL : embed_root(&inner, texture);
    import->context->error = import->error;
    bough_nif_free(&file);
    return !inner.failed && (!fault || bough_fail(error, BOUGH_ERROR_INVALID, "%s", fault));
}

BoughTexture *bough_nif_texture(NifImport *import, const NifBlock *source) {
    if (!source) return NULL;
    NifSlot *slot = nif_slot(import, nif_keep(import, source));
    if (slot->object) return slot->object;
    const char *path = bough_nif_text(import, &source->record, "file");
    const NifBlock *pixels = bough_nif_follow(import, source, "pixels", "NiPixelFormat");
    if (!pixels) return slot->object = bough_nif_find_texture(import, path);
    NifSlot *shared = nif_slot(import, pixels);
    if (!shared->object) {
        shared->object = nif_new(import, BoughTexture);
        bough_nif_set_text(import, shared->object, "name", path);
        const char *fault = embed(import, pixels, shared->object);
        if (fault) bough_nif_warn(import, pixels, "%s, so its texture is not drawn", fault);
        if (!import->failed)
            bough_nif_check(import, bough_texture_share_bytes(shared->object) ||
                                        bough_fail_memory(import->error));
    }
    return slot->object = shared->object;
}

void bough_nif_set_sampling(BoughTextureState *state, uint32_t clamp, uint32_t filter) {
    static const BoughMipmap mipmaps[] = {BOUGH_MIPMAP_NONE,   BOUGH_MIPMAP_NONE,
                                          BOUGH_MIPMAP_LINEAR, BOUGH_MIPMAP_NEAREST,
                                          BOUGH_MIPMAP_LINEAR, BOUGH_MIPMAP_NEAREST};
    state->wrap_u = clamp & 2 ? BOUGH_WRAP_REPEAT : BOUGH_WRAP_CLAMP;
    state->wrap_v = clamp & 1 ? BOUGH_WRAP_REPEAT : BOUGH_WRAP_CLAMP;
    if (filter == 0 || filter == 3 || filter == 4)
        state->filter = state->min_filter = BOUGH_FILTER_NEAREST;
    if (filter < BOUGH_COUNT_OF(mipmaps)) state->mipmap = mipmaps[filter];
}

BoughTextureState *bough_nif_texture_state(NifImport *import, const NifBlock *property,
                                           const NifRecord *map, BoughTextureStage stage) {
    const NifBlock *source =
        bough_nif_peek(import, property, bough_nif_value(map, "source"), 0, "NiSourceTexture");
    BoughTexture *texture = bough_nif_texture(import, source);
    BoughTextureState *state = nif_new(import, BoughTextureState);
    if (!state) return NULL;
    state->stage = stage;
    bough_nif_set_link(import, state, "texture", texture);
    bough_nif_remember(import, state, map);
    uint32_t packed = nif_uint(map, "packed"), set = nif_uint(map, "set") | (packed & 255);
    bough_nif_set_sampling(state, nif_uint(map, "clamp") | packed >> 12,
                           nif_uint(map, "filter") | (packed >> 8 & 15));
    state->uv_set = set < NIF_UV_SETS ? set : 0;
    if (set > import->highest_uv_set) import->highest_uv_set = set;
    bough_nif_set_uv_transform(state, map, nif_float(map, "turn") != 0);
    return state;
}
