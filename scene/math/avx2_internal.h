// Eight floats at a time, on the x86 processors that can. Such code repeats the operations of
// simd_internal.h in their order, so the bits are the same.
#pragma once

#include "simd_internal.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2"), always_inline)) static inline

typedef __m256 Lanes;

// The same four floats of each of eight things, such as one row of a matrix.
typedef struct Quad {
    Lanes x, y, z, w;
} Quad;

// Between a thing to each lane, and things 0 to 3 in the low halves with 4 to 7 in the high.
AVX2 Quad transposed(Quad q) {
    Lanes low01 = _mm256_unpacklo_ps(q.x, q.y), high01 = _mm256_unpackhi_ps(q.x, q.y);
    Lanes low23 = _mm256_unpacklo_ps(q.z, q.w), high23 = _mm256_unpackhi_ps(q.z, q.w);
    return (Quad){_mm256_shuffle_ps(low01, low23, 0x44), _mm256_shuffle_ps(low01, low23, 0xEE),
                  _mm256_shuffle_ps(high01, high23, 0x44), _mm256_shuffle_ps(high01, high23, 0xEE)};
}

AVX2 Lanes size_of(Lanes v) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), v);
}
#endif
