// The header of a DDS file, and the decoder.
#include "dds_internal.h"

#include <inttypes.h>
#include <string.h>

// Where the header's numbers are.
enum {
    AT_SIZE = 4,
    AT_FLAGS = 8,
    AT_HEIGHT = 12,
    AT_WIDTH = 16,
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
    ONLY_ALPHA = 0x2,
    HAS_CODE = 0x4,
    INDEXED = 0x28,
    RGB = 0x40,
    YUV = 0x200,
    GREY = 0x20000,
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

uint64_t bough_dds_level_size(const BoughDdsLayout *layout, size_t level) {
    uint64_t width = bough_level_side(layout->width, level);
    uint64_t height = bough_level_side(layout->height, level);
    if (!layout->dxt) return width * height * (layout->bits / 8);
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
    static const struct {
        uint32_t first, last, dxt, masks[4];
    } formats[] = {
        {70, 72, 1, {0}},
        {73, 75, 3, {0}},
        {76, 78, 5, {0}},
        {27, 29, 0, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
        {87, 87, 0, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
        {88, 88, 0, {0xFF0000, 0xFF00, 0xFF, 0}},
    };
    uint32_t format = number_at(bytes, AT_DX10_FORMAT);
    if (number_at(bytes, AT_DX10_DIMENSION) == DX10_VOLUME) return fail_format(error, "a volume");
    if (number_at(bytes, AT_DX10_FLAGS) & DX10_CUBE) layout->faces = 6;
    for (size_t i = 0; i < BOUGH_COUNT_OF(formats); i++) {
        if (format < formats[i].first || format > formats[i].last) continue;
        layout->dxt = formats[i].dxt;
        layout->bits = 32;
        memcpy(layout->masks, formats[i].masks, sizeof layout->masks);
        return true;
    }
    return fail_format(error, "in one of Direct3D 10's later formats");
}

static bool read_format(const uint8_t *bytes, BoughDdsLayout *layout, BoughError *error) {
    uint32_t flags = number_at(bytes, AT_FORMAT_FLAGS);
    const char *code = (const char *)bytes + AT_CODE;
    if (flags & HAS_CODE) {
        if (!strncmp(code, "DX10", 4)) return read_dx10_format(bytes, layout, error);
        if (strncmp(code, "DXT", 3) != 0 || !code[3] || !strchr("135", code[3])) {
            char what[] = "of type '....'";
            for (size_t i = 0; i < 4; i++)
                if (code[i] >= ' ') what[9 + i] = code[i];
            return fail_format(error, what);
        }
        layout->dxt = (uint32_t)(code[3] - '0');
        return true;
    }
    layout->bits = number_at(bytes, AT_BITS);
    if (flags & INDEXED) return fail_format(error, "paletted");
    if (flags & YUV) return fail_format(error, "in YUV");
    if (!layout->bits || layout->bits > 32 || layout->bits % 8)
        return fail_format(error, "not of 8, 16, 24 or 32 bits a pixel");
    for (size_t i = 0; i < 3; i++)
        layout->masks[i] = number_at(bytes, AT_MASKS + (flags & GREY ? 0 : 4 * i));
    if (flags & (HAS_ALPHA | ONLY_ALPHA)) layout->masks[3] = number_at(bytes, AT_MASKS + 12);
    return true;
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

    uint64_t face_size = 0;
    for (size_t i = 0; i < layout.levels; i++) face_size += bough_dds_level_size(&layout, i);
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
