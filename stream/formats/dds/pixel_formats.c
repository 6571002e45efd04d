// The ways in which a DDS file says what its pixels are.
#include "dds_internal.h"

#include <string.h>

enum {
    HAS_ALPHA = 0x1,
    ONLY_ALPHA = 0x2,
    INDEXED_BY_4 = 0x8,
    INDEXED_BY_8 = 0x20,
    YUV = 0x200,
    GREY = 0x20000,
    BUMP = 0xC0000,
};

typedef struct Format {
    uint32_t first, last; // of the numbers that name it
    BoughDdsCoding coding;
    uint32_t bits, masks[4];
} Format;

#define RGBA8                                                                                      \
    { 0xFF, 0xFF00, 0xFF0000, 0xFF000000 }
#define BGRA8                                                                                      \
    { 0xFF0000, 0xFF00, 0xFF, 0xFF000000 }
#define BGRX8                                                                                      \
    { 0xFF0000, 0xFF00, 0xFF }
#define RGB10                                                                                      \
    { 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000 }
#define GREY_OF(mask)                                                                              \
    { mask, mask, mask }

// DXGI_FORMAT. Most layouts have a run of numbers: typeless, float, unsigned, then signed.
static const Format direct3d_10[] = {
    {1, 2, BOUGH_DDS_FLOATS, 128, {0}},
    {3, 3, BOUGH_DDS_UINTS, 128, {0}},
    {4, 4, BOUGH_DDS_INTS, 128, {0}},
    {5, 6, BOUGH_DDS_FLOATS, 96, {0}},
    {7, 7, BOUGH_DDS_UINTS, 96, {0}},
    {8, 8, BOUGH_DDS_INTS, 96, {0}},
    {9, 10, BOUGH_DDS_HALVES, 64, {0}},
    {11, 12, BOUGH_DDS_USHORTS, 64, {0}},
    {13, 14, BOUGH_DDS_SHORTS, 64, {0}},
    {15, 16, BOUGH_DDS_FLOATS, 64, {0}},
    {17, 17, BOUGH_DDS_UINTS, 64, {0}},
    {18, 18, BOUGH_DDS_INTS, 64, {0}},
    {23, 25, BOUGH_DDS_MASKED, 32, RGB10},
    {26, 26, BOUGH_DDS_SMALL_FLOATS, 32, {0}},
    {27, 30, BOUGH_DDS_MASKED, 32, RGBA8},
    {31, 32, BOUGH_DDS_SIGNED, 32, RGBA8},
    {33, 34, BOUGH_DDS_HALVES, 32, {0}},
    {35, 36, BOUGH_DDS_USHORTS, 32, {0}},
    {37, 38, BOUGH_DDS_SHORTS, 32, {0}},
    {39, 41, BOUGH_DDS_FLOATS, 32, {0}},
    {42, 42, BOUGH_DDS_UINTS, 32, {0}},
    {43, 43, BOUGH_DDS_INTS, 32, {0}},
    {44, 46, BOUGH_DDS_MASKED, 32, GREY_OF(0xFFFFFF)},
    {48, 50, BOUGH_DDS_MASKED, 16, {0xFF, 0xFF00}},
    {51, 52, BOUGH_DDS_SIGNED, 16, {0xFF, 0xFF00}},
    {53, 54, BOUGH_DDS_HALVES, 16, {0}},
    {55, 57, BOUGH_DDS_USHORTS, 16, {0}},
    {58, 59, BOUGH_DDS_SHORTS, 16, {0}},
    {60, 62, BOUGH_DDS_MASKED, 8, GREY_OF(0xFF)},
    {63, 64, BOUGH_DDS_SIGNED, 8, GREY_OF(0xFF)},
    {65, 65, BOUGH_DDS_MASKED, 8, {0, 0, 0, 0xFF}},
    {67, 67, BOUGH_DDS_SHARED_EXPONENT, 32, {0}},
    {68, 68, BOUGH_DDS_RGBG, 16, {0}},
    {69, 69, BOUGH_DDS_GRGB, 16, {0}},
    {85, 85, BOUGH_DDS_MASKED, 16, {0xF800, 0x7E0, 0x1F}},
    {86, 86, BOUGH_DDS_MASKED, 16, {0x7C00, 0x3E0, 0x1F, 0x8000}},
    {87, 87, BOUGH_DDS_MASKED, 32, BGRA8},
    {88, 88, BOUGH_DDS_MASKED, 32, BGRX8},
    {90, 91, BOUGH_DDS_MASKED, 32, BGRA8},
    {92, 93, BOUGH_DDS_MASKED, 32, BGRX8},
    {100, 100, BOUGH_DDS_YUV, 32, BGRA8},
    {101, 101, BOUGH_DDS_YUV, 32, {0xFFC00, 0x3FF, 0x3FF00000, 0xC0000000}},
    {107, 107, BOUGH_DDS_YUY2, 16, {0}},
    {115, 115, BOUGH_DDS_MASKED, 16, {0xF00, 0xF0, 0xF, 0xF000}},
    {191, 191, BOUGH_DDS_MASKED, 16, {0xF000, 0xF00, 0xF0, 0xF}},
};

#define CODE(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

// Codes, and numbers of D3DFORMAT in their place, with the DXGI_FORMAT that is laid out alike.
static const uint32_t direct3d_9[][2] = {
    {21, 87},
    {22, 88},
    {23, 85},
    {25, 86},
    {26, 115},
    {28, 65},
    {31, 24},
    {32, 28},
    {34, 35},
    {36, 11},
    {50, 61},
    {60, 51},
    {63, 31},
    {64, 37},
    {81, 56},
    {110, 13},
    {111, 54},
    {112, 34},
    {113, 10},
    {114, 41},
    {115, 16},
    {116, 2},
    {117, 51},
    {CODE('R', 'G', 'B', 'G'), 68},
    {CODE('G', 'R', 'G', 'B'), 69},
    {CODE('Y', 'U', 'Y', '2'), 107},
    {CODE('A', 'Y', 'U', 'V'), 100},
};

bool bough_dds_from_dxgi(uint32_t number, BoughDdsLayout *layout) {
    if (number >= 70 && number <= 78) {
        layout->dxt = 1 + (number - 70) / 3 * 2;
        return true;
    }
    for (const Format *each = direct3d_10; each < direct3d_10 + BOUGH_COUNT_OF(direct3d_10);
         each++) {
        if (number < each->first || number > each->last) continue;
        layout->coding = each->coding;
        layout->bits = each->bits;
        memcpy(layout->masks, each->masks, sizeof layout->masks);
        return true;
    }
    return false;
}

bool bough_dds_from_code(const uint8_t *code, BoughDdsLayout *layout) {
    if (!memcmp(code, "DXT", 3) && code[3] && strchr("135", code[3])) {
        layout->dxt = code[3] - (uint32_t)'0';
        return true;
    }
    if (!memcmp(code, "UYVY", 4)) {
        layout->coding = BOUGH_DDS_UYVY;
        layout->bits = 16;
        return true;
    }
    for (size_t i = 0; i < BOUGH_COUNT_OF(direct3d_9); i++)
        if (bough_le32(code) == direct3d_9[i][0])
            return bough_dds_from_dxgi(direct3d_9[i][1], layout);
    return false;
}

bool bough_dds_from_masks(uint32_t flags, uint32_t bits, const uint8_t *masks,
                          BoughDdsLayout *layout) {
    layout->bits = bits;
    if (flags & (INDEXED_BY_4 | INDEXED_BY_8)) {
        layout->coding = BOUGH_DDS_INDEXED;
        return flags & INDEXED_BY_4 ? bits == 4 : bits == 8 || bits == 16;
    }
    layout->coding = flags & YUV    ? BOUGH_DDS_YUV
                     : flags & BUMP ? BOUGH_DDS_SIGNED
                                    : BOUGH_DDS_MASKED;
    for (size_t i = 0; i < 3; i++) layout->masks[i] = bough_le32(masks + 4 * i);
    if (flags & (HAS_ALPHA | ONLY_ALPHA | BUMP)) layout->masks[3] = bough_le32(masks + 12);
    // Some writers call grey RGB, and some give it no mask.
    if (flags & GREY && !layout->masks[0] && bits && bits <= 32)
        layout->masks[0] = UINT32_MAX >> (32 - bits) & ~layout->masks[3];
    if (flags & GREY || (!layout->masks[1] && !layout->masks[2]))
        layout->masks[1] = layout->masks[2] = layout->masks[0];
    return bits && bits <= 32 && bits % 8 == 0;
}
