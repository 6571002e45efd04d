// Floats of 16 bits.
#pragma once

#include <math.h>
#include <stdint.h>

static inline float nif_from_half(uint32_t bits) {
    uint32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                 : exponent     ? ldexpf((float)(1024 + fraction), (int)exponent - 25)
                                : ldexpf((float)fraction, -24);
    return bits & 0x8000 ? -size : size;
}

// The nearest, which past 65504 is infinity. Not for NaN.
static inline uint32_t nif_to_half(float number) {
    uint32_t sign = signbit(number) ? 0x8000 : 0;
    float size = fabsf(number);
    if (size >= 65520) return sign | 0x7C00;
    int exponent = size < 0x1p-14F ? -14 : ilogbf(size);
    return sign |
           (((uint32_t)(exponent + 14) << 10) + (uint32_t)rintf(ldexpf(size, 10 - exponent)));
}
