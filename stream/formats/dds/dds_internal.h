// DirectDraw Surface images.
#pragma once

#include "../../../object/containers/little_endian_internal.h"
#include "../../../scene/states/image_internal.h"

enum {
    BOUGH_DDS_HEADER_SIZE = 128
};

// Of uncompressed pixels. The order of the groups counts.
typedef enum BoughDdsCoding {
    // By masks.
    BOUGH_DDS_MASKED,
    BOUGH_DDS_SIGNED,
    BOUGH_DDS_YUV,
    // Each a way of its own.
    BOUGH_DDS_INDEXED,
    BOUGH_DDS_SMALL_FLOATS,
    BOUGH_DDS_SHARED_EXPONENT,
    // As many channels of 16 or 32 bits as fit, from red on.
    BOUGH_DDS_USHORTS,
    BOUGH_DDS_SHORTS,
    BOUGH_DDS_HALVES,
    BOUGH_DDS_FLOATS,
    BOUGH_DDS_UINTS,
    BOUGH_DDS_INTS,
    // In pairs.
    BOUGH_DDS_RGBG,
    BOUGH_DDS_GRGB,
    BOUGH_DDS_YUY2,
    BOUGH_DDS_UYVY,
} BoughDdsCoding;

typedef struct BoughDdsLayout {
    uint32_t width, height, levels, faces;
    uint32_t dxt;      // 1, 3 or 5; 0 if not compressed
    uint32_t bits;     // in an uncompressed pixel
    uint32_t masks[4]; // of red, green, blue and alpha

    // These are only read, never written.
    BoughDdsCoding coding;
    bool pads_rows;         // to four bytes
    const uint8_t *palette; // of RGBA colours
    bool palette_has_alpha;
} BoughDdsLayout;

// These three fill in the pixels' format, and are false if it is none that is read.
bool bough_dds_from_dxgi(uint32_t number, BoughDdsLayout *layout);
bool bough_dds_from_code(const uint8_t *code, BoughDdsLayout *layout);
bool bough_dds_from_masks(uint32_t flags, uint32_t bits, const uint8_t *masks,
                          BoughDdsLayout *layout);

// In bytes, for uncompressed pixels.
uint64_t bough_dds_row_size(const BoughDdsLayout *layout, uint64_t width);
void bough_dds_unpack_row(const BoughDdsLayout *layout, size_t width, const uint8_t *in,
                          uint8_t *out);
// In bytes, for one face.
uint64_t bough_dds_level_size(const BoughDdsLayout *layout, size_t level);
// What precedes the pixels in a file of this layout.
void bough_dds_write_header(const BoughDdsLayout *layout, uint8_t header[BOUGH_DDS_HEADER_SIZE]);
// Turns one level into RGBA.
void bough_dds_unpack(const BoughDdsLayout *layout, size_t level, const uint8_t *in, uint8_t *out);
