// DirectDraw Surface images.
#pragma once

#include "../../../object/containers/little_endian_internal.h"
#include "../../../scene/states/image_internal.h"

enum {
    BOUGH_DDS_HEADER_SIZE = 128
};

typedef struct BoughDdsLayout {
    uint32_t width, height, levels, faces;
    uint32_t dxt;      // 1, 3 or 5; 0 if not compressed
    uint32_t bits;     // in an uncompressed pixel
    uint32_t masks[4]; // of red, green, blue and alpha
} BoughDdsLayout;

// In bytes, for one face.
uint64_t bough_dds_level_size(const BoughDdsLayout *layout, size_t level);
// What precedes the pixels in a file of this layout.
void bough_dds_write_header(const BoughDdsLayout *layout, uint8_t header[BOUGH_DDS_HEADER_SIZE]);
// Turns one level into RGBA.
void bough_dds_unpack(const BoughDdsLayout *layout, size_t level, const uint8_t *in, uint8_t *out);
