// Uncompressed pixels. What has one channel is grey, and floats are cut off at 0 and 1.
#include "dds_internal.h"

#include <math.h>
#include <string.h>

static uint8_t from_fraction(float value) {
    return (uint8_t)(fminf(fmaxf(value, 0), 1) * 255 + 0.5F);
}

// `most` is all ones. A signed number's range is moved, so that 0 is mid-grey.
static uint8_t from_integer(uint64_t value, uint64_t most, bool is_signed) {
    if (is_signed) value ^= most / 2 + 1;
    return (uint8_t)(most == 255 ? value : (value * 255 + most / 2) / most);
}

// With five bits of exponent above the mantissa, and no sign.
static uint8_t from_small_float(uint64_t value, int mantissa_bits) {
    int exponent = (int)(value >> mantissa_bits & 31);
    uint64_t one = (uint64_t)1 << mantissa_bits, mantissa = value % one + (exponent ? one : 0);
    return from_fraction(ldexpf((float)mantissa, exponent + !exponent - 15 - mantissa_bits));
}

// By BT.601, with luma from 16 to 235.
static void from_yuv(uint8_t *pixel) {
    int y = 298 * (pixel[0] - 16), u = pixel[1] - 128, v = pixel[2] - 128;
    int colors[] = {y + 409 * v, y - 100 * u - 208 * v, y + 516 * u};
    for (size_t i = 0; i < 3; i++) pixel[i] = from_fraction((float)colors[i] / (256 * 255));
}

static void unpack_masked(const BoughDdsLayout *layout, size_t count, const uint8_t *in,
                          uint8_t *out) {
    size_t size = layout->bits / 8;
    bool is_signed = layout->coding == BOUGH_DDS_SIGNED;
    for (size_t channel = 0; channel < 4; channel++) {
        uint32_t mask = layout->masks[channel];
        int shift = mask ? __builtin_ctz(mask) : 0;
        uint64_t most = mask >> shift;
        for (size_t i = 0; i < count; i++)
            out[4 * i + channel] =
                most ? from_integer(bough_le(in + i * size, size) >> shift & most, most, is_signed)
                : channel == 3 ? 255
                               : 0;
    }
    for (size_t i = 0; layout->coding == BOUGH_DDS_YUV && i < count; i++) from_yuv(out + 4 * i);
}

static uint8_t from_channel(BoughDdsCoding coding, uint64_t value) {
    float number;
    switch (coding) {
    case BOUGH_DDS_HALVES: return value >> 15 ? 0 : from_small_float(value, 10);
    case BOUGH_DDS_FLOATS:
        memcpy(&number, &(uint32_t){(uint32_t)value}, sizeof number);
        return from_fraction(number);
    case BOUGH_DDS_USHORTS:
    case BOUGH_DDS_SHORTS: return from_integer(value, UINT16_MAX, coding == BOUGH_DDS_SHORTS);
    default: return from_integer(value, UINT32_MAX, coding == BOUGH_DDS_INTS);
    }
}

static void unpack_channels(const BoughDdsLayout *layout, const uint8_t *row, size_t x,
                            uint8_t *out) {
    size_t size = layout->coding < BOUGH_DDS_FLOATS ? 2 : 4, count = layout->bits / 8 / size;
    for (size_t i = 0; i < count; i++)
        out[i] = from_channel(layout->coding, bough_le(row + (x * count + i) * size, size));
    if (count == 1) out[1] = out[2] = out[0];
}

// Two pixels share four bytes. Each has its own luma or green.
static void unpack_paired(BoughDdsCoding coding, const uint8_t *row, size_t x, uint8_t *out) {
    const uint8_t *pair = row + x / 2 * 4;
    bool own_is_first = coding == BOUGH_DDS_YUY2 || coding == BOUGH_DDS_GRGB;
    bool is_yuv = coding == BOUGH_DDS_YUY2 || coding == BOUGH_DDS_UYVY;
    out[!is_yuv] = pair[x % 2 * 2 + !own_is_first];
    out[is_yuv] = pair[own_is_first];
    out[2] = pair[2 + own_is_first];
    if (is_yuv) from_yuv(out);
}

static void unpack_indexed(const BoughDdsLayout *layout, const uint8_t *row, size_t x,
                           uint8_t *out) {
    size_t index = row[x * layout->bits / 8];
    if (layout->bits == 4) index = index >> x % 2 * 4 & 15;
    memcpy(out, layout->palette + 4 * index, layout->palette_has_alpha ? 4 : 3);
    if (layout->bits == 16) out[3] = row[2 * x + 1];
}

static void unpack_pixel(const BoughDdsLayout *layout, const uint8_t *row, size_t x, uint8_t *out) {
    memcpy(out, (uint8_t[]){0, 0, 0, 255}, 4);
    if (layout->coding == BOUGH_DDS_INDEXED) {
        unpack_indexed(layout, row, x, out);
    } else if (layout->coding >= BOUGH_DDS_RGBG) {
        unpack_paired(layout->coding, row, x, out);
    } else if (layout->coding >= BOUGH_DDS_USHORTS) {
        unpack_channels(layout, row, x, out);
    } else {
        uint32_t all = bough_le32(row + 4 * x);
        for (int i = 0; i < 3; i++)
            out[i] =
                layout->coding == BOUGH_DDS_SMALL_FLOATS
                    ? from_small_float(all >> 11 * i, i < 2 ? 6 : 5)
                    : from_fraction(ldexpf((float)(all >> 9 * i & 511), (int)(all >> 27) - 24));
    }
}

void bough_dds_unpack_row(const BoughDdsLayout *layout, size_t width, const uint8_t *in,
                          uint8_t *out) {
    if (layout->coding <= BOUGH_DDS_YUV)
        unpack_masked(layout, width, in, out);
    else
        for (size_t x = 0; x < width; x++) unpack_pixel(layout, in, x, out + 4 * x);
}
