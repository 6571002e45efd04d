// Levels, and their DXT blocks.
#include "dds_internal.h"

#include <string.h>

typedef uint8_t Pixel[4];

static void unpack_565(uint64_t packed, Pixel out) {
    uint64_t red = packed >> 11, green = packed >> 5 & 63, blue = packed & 31;
    out[0] = (uint8_t)(red << 3 | red >> 2);
    out[1] = (uint8_t)(green << 2 | green >> 4);
    out[2] = (uint8_t)(blue << 3 | blue >> 2);
    out[3] = 255;
}

// Only in DXT1 does the order of the two ends choose three colours and a transparent one.
static void unpack_colors(const uint8_t *in, bool may_be_clear, Pixel out[16]) {
    uint64_t first = bough_le(in, 2), second = bough_le(in + 2, 2);
    bool clear = may_be_clear && first <= second;
    Pixel palette[4];
    unpack_565(first, palette[0]);
    unpack_565(second, palette[1]);
    for (size_t i = 0; i < 4; i++) {
        int a = palette[0][i], b = palette[1][i];
        palette[2][i] = (uint8_t)(clear ? (a + b) / 2 : (2 * a + b) / 3);
        palette[3][i] = (uint8_t)(clear ? 0 : (a + 2 * b) / 3);
    }
    uint64_t choices = bough_le(in + 4, 4);
    for (size_t i = 0; i < 16; i++) memcpy(out[i], palette[choices >> 2 * i & 3], sizeof(Pixel));
}

static void unpack_plain_alpha(const uint8_t *in, Pixel out[16]) {
    uint64_t alphas = bough_le(in, 8);
    for (size_t i = 0; i < 16; i++) out[i][3] = (uint8_t)(17 * (alphas >> 4 * i & 15));
}

static void unpack_graded_alpha(const uint8_t *in, Pixel out[16]) {
    uint8_t palette[8] = {in[0], in[1], [7] = 255};
    int steps = in[0] > in[1] ? 7 : 5;
    for (int i = 1; i < steps; i++)
        palette[i + 1] = (uint8_t)(((steps - i) * in[0] + i * in[1]) / steps);
    uint64_t choices = bough_le(in + 2, 6);
    for (size_t i = 0; i < 16; i++) out[i][3] = palette[choices >> 3 * i & 7];
}

static void unpack_blocks(uint32_t dxt, size_t width, size_t height, const uint8_t *in,
                          uint8_t *out) {
    for (size_t y = 0; y < height; y += 4)
        for (size_t x = 0; x < width; x += 4, in += dxt == 1 ? 8 : 16) {
            Pixel block[16];
            unpack_colors(dxt == 1 ? in : in + 8, dxt == 1, block);
            if (dxt == 3) unpack_plain_alpha(in, block);
            if (dxt == 5) unpack_graded_alpha(in, block);
            size_t across = width - x < 4 ? width - x : 4;
            for (size_t row = 0; row < 4 && y + row < height; row++)
                memcpy(out + 4 * ((y + row) * width + x), block + 4 * row, 4 * across);
        }
}

void bough_dds_unpack(const BoughDdsLayout *layout, size_t level, const uint8_t *in, uint8_t *out) {
    size_t width = bough_level_side(layout->width, level);
    size_t height = bough_level_side(layout->height, level);
    if (layout->dxt)
        unpack_blocks(layout->dxt, width, height, in, out);
    else
        for (size_t y = 0; y < height; y++, in += bough_dds_row_size(layout, width))
            bough_dds_unpack_row(layout, width, in, out + 4 * y * width);
}
