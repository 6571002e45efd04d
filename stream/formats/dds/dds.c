// The header of a DDS file, and the decoder.
#include "dds_internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// Where the header's numbers are.
enum {
    AT_SIZE = 4,
    AT_FLAGS = 8,
    AT_HEIGHT = 12,
    AT_WIDTH = 16,
    AT_PITCH = 20,
    AT_LEVELS = 28,
    AT_FORMAT_SIZE = 76,
    AT_FORMAT_FLAGS = 80,
    AT_CODE = 84,
    AT_BITS = 88,
    AT_MASKS = 92,
    AT_USES = 108,
    AT_SHAPE = 112,
    AT_DX10_FORMAT = 128,
    AT_DX10_DIMENSION = 132,
    AT_DX10_FLAGS = 136,
    DX10_HEADER_SIZE = 148,
};

enum {
    HAS_ALPHA = 0x1,
    HAS_CODE = 0x4,
    RGB = 0x40,
    CUBE = 0x200,
    SIX_FACES = 0xFC00,
    VOLUME = 0x200000,
    DX10_CUBE = 0x4,
    DX10_VOLUME = 4, // a dimension
};

static uint32_t number_at(const uint8_t *bytes, size_t at) {
    return bough_le32(bytes + at);
}

static void put_number(uint8_t *bytes, size_t at, uint32_t number) {
    for (size_t i = 0; i < 4; i++) bytes[at + i] = (uint8_t)(number >> 8 * i);
}

uint64_t bough_dds_row_size(const BoughDdsLayout *layout, uint64_t width) {
    uint64_t size = (width * layout->bits + 7) / 8;
    return layout->pads_rows || layout->coding >= BOUGH_DDS_RGBG ? (size + 3) / 4 * 4 : size;
}

uint64_t bough_dds_level_size(const BoughDdsLayout *layout, size_t level) {
    uint64_t width = bough_level_side(layout->width, level);
    uint64_t height = bough_level_side(layout->height, level);
    if (!layout->dxt) return height * bough_dds_row_size(layout, width);
    return (width + 3) / 4 * ((height + 3) / 4) * (layout->dxt == 1 ? 8 : 16);
}

void bough_dds_write_header(const BoughDdsLayout *layout, uint8_t header[BOUGH_DDS_HEADER_SIZE]) {
    enum {
        SIDES_FORMAT_AND_LEVELS = 0x21007,
        TEXTURE_WITH_LEVELS = 0x401008
    };
    memset(header, 0, BOUGH_DDS_HEADER_SIZE);
    put_number(header, 0, number_at((const uint8_t *)"DDS ", 0));
    put_number(header, AT_SIZE, BOUGH_DDS_HEADER_SIZE - AT_SIZE);
    put_number(header, AT_FLAGS, SIDES_FORMAT_AND_LEVELS);
    put_number(header, AT_HEIGHT, layout->height);
    put_number(header, AT_WIDTH, layout->width);
    put_number(header, AT_LEVELS, layout->levels);
    put_number(header, AT_FORMAT_SIZE, AT_USES - AT_FORMAT_SIZE);
    put_number(header, AT_USES, TEXTURE_WITH_LEVELS);
    put_number(header, AT_SHAPE, layout->faces == 6 ? CUBE | SIX_FACES : 0);
    if (layout->dxt) {
        put_number(header, AT_FORMAT_FLAGS, HAS_CODE);
        put_number(header, AT_CODE, number_at((const uint8_t *)"DXT0", 0) + (layout->dxt << 24));
        return;
    }
    put_number(header, AT_FORMAT_FLAGS, layout->masks[3] ? RGB | HAS_ALPHA : RGB);
    put_number(header, AT_BITS, layout->bits);
    for (size_t i = 0; i < 4; i++) put_number(header, AT_MASKS + 4 * i, layout->masks[i]);
}

static bool fail_format(BoughError *error, const char *what) {
    return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                      "the DDS image is %s; Bough reads DXT1, DXT3, DXT5 and uncompressed ones",
                      what);
}

static bool read_dx10_format(const uint8_t *bytes, BoughDdsLayout *layout, BoughError *error) {
    uint32_t format = number_at(bytes, AT_DX10_FORMAT);
    if (number_at(bytes, AT_DX10_DIMENSION) == DX10_VOLUME) return fail_format(error, "a volume");
    if (number_at(bytes, AT_DX10_FLAGS) & DX10_CUBE) layout->faces = 6;
    char what[48];
    snprintf(what, sizeof what, "in Direct3D 10's format %" PRIu32, format);
    return bough_dds_from_dxgi(format, layout) || fail_format(error, what);
}

static bool read_format(const uint8_t *bytes, BoughDdsLayout *layout, BoughError *error) {
    uint32_t flags = number_at(bytes, AT_FORMAT_FLAGS);
    const char *code = (const char *)bytes + AT_CODE;
    if (!(flags & HAS_CODE))
        return bough_dds_from_masks(flags, number_at(bytes, AT_BITS), bytes + AT_MASKS, layout) ||
               fail_format(error, "not of a size of pixel that its kind can have");
    if (!strncmp(code, "DX10", 4)) return read_dx10_format(bytes, layout, error);
    char what[] = "of type '....'";
    for (size_t i = 0; i < 4; i++)
        if (code[i] >= ' ') what[9 + i] = code[i];
    return bough_dds_from_code(bytes + AT_CODE, layout) || fail_format(error, what);
}

static uint64_t size_of_face(const BoughDdsLayout *layout) {
    uint64_t size = 0;
    for (size_t i = 0; i < layout->levels; i++) size += bough_dds_level_size(layout, i);
    return size;
}

// Many writers give a padded pitch and do not pad, so the size of the pixels must bear it out.
static bool has_padded_rows(BoughDdsLayout layout, uint32_t pitch, size_t size) {
    uint64_t tight = bough_dds_row_size(&layout, layout.width);
    layout.pads_rows = true;
    return !layout.dxt && pitch > tight && pitch == bough_dds_row_size(&layout, layout.width) &&
           size == size_of_face(&layout) * layout.faces;
}

// A palette's fourth bytes are often unused, and then all 0.
static void take_palette(BoughDdsLayout *layout, const uint8_t *colors, size_t size) {
    layout->palette = colors;
    for (size_t i = 3; i < size; i += 4) layout->palette_has_alpha |= colors[i] != 0;
}

static bool read_header(const uint8_t *bytes, BoughDdsLayout *layout, BoughError *error) {
    uint32_t shape = number_at(bytes, AT_SHAPE), levels = number_at(bytes, AT_LEVELS);
    *layout = (BoughDdsLayout){.width = number_at(bytes, AT_WIDTH),
                               .height = number_at(bytes, AT_HEIGHT),
                               .levels = 1,
                               .faces = shape & CUBE ? 6 : 1};
    if (shape & VOLUME) return fail_format(error, "a volume");
    if (shape & CUBE && (shape & SIX_FACES) != SIX_FACES)
        return fail_format(error, "a cube that lacks some faces");
    if (!layout->width || !layout->height || layout->width > BOUGH_IMAGE_MAX_SIDE ||
        layout->height > BOUGH_IMAGE_MAX_SIDE)
        return bough_fail(
            error, layout->width && layout->height ? BOUGH_ERROR_LIMIT : BOUGH_ERROR_INVALID,
            "the DDS image is %" PRIu32 " by %" PRIu32 "; a side must be from 1 to %d",
            layout->width, layout->height, BOUGH_IMAGE_MAX_SIDE);
    while (layout->levels < levels && (layout->width | layout->height) >> layout->levels)
        layout->levels++;
    return read_format(bytes, layout, error);
}

static bool fail_short(BoughError *error, size_t size, uint64_t needed) {
    return bough_fail(error, BOUGH_ERROR_INVALID,
                      "the DDS image is cut short: it has %zu bytes, and needs %" PRIu64, size,
                      needed);
}

static bool decode(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    bool dx10 = size >= BOUGH_DDS_HEADER_SIZE && number_at(bytes, AT_FORMAT_FLAGS) & HAS_CODE &&
                !memcmp(bytes + AT_CODE, "DX10", 4);
    size_t start = dx10 ? DX10_HEADER_SIZE : BOUGH_DDS_HEADER_SIZE;
    if (size < start) return fail_short(error, size, start);
    BoughDdsLayout layout;
    if (!read_header(bytes, &layout, error)) return false;
    size_t palette_size = layout.coding != BOUGH_DDS_INDEXED ? 0 : layout.bits == 4 ? 64 : 1024;
    if (size < start + palette_size) return fail_short(error, size, start + palette_size);
    take_palette(&layout, bytes + start, palette_size);
    start += palette_size;
    layout.pads_rows = has_padded_rows(layout, number_at(bytes, AT_PITCH), size - start);

    uint64_t face_size = size_of_face(&layout);
    // Tools often count levels that they did not write, and the games drew such files.
    while (layout.faces == 1 && layout.levels > 1 && start + face_size > size)
        face_size -= bough_dds_level_size(&layout, --layout.levels);
    if (start + face_size * layout.faces > size)
        return fail_short(error, size, start + face_size * layout.faces);

    if (!bough_image_allocate(image, layout.width, layout.height, layout.levels, layout.faces,
                              error))
        return false;
    const uint8_t *in = bytes + start;
    for (size_t face = 0; face < layout.faces; face++)
        for (size_t i = 0; i < layout.levels; in += bough_dds_level_size(&layout, i++))
            bough_dds_unpack(&layout, i, in, image->pixels + bough_image_offset(image, face, i));
    return true;
}

static bool recognise(const uint8_t *bytes, size_t size) {
    return size >= 4 && !memcmp(bytes, "DDS ", 4);
}

BOUGH_DEFINE_DECODER(dds, .recognise = recognise, .decode = decode);
