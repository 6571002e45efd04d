// What every public header needs: C linkage, exported symbols, and the plain value types.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BOUGH_VERSION "1.0.0"

// clang-format off
#ifdef __cplusplus
#define BOUGH_BEGIN_API extern "C" { _Pragma("GCC visibility push(default)")
#define BOUGH_END_API _Pragma("GCC visibility pop") }
#else
#define BOUGH_BEGIN_API _Pragma("GCC visibility push(default)")
#define BOUGH_END_API _Pragma("GCC visibility pop")
#endif
// clang-format on

#define BOUGH_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#define BOUGH_COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct BoughVec2 {
    float x, y;
} BoughVec2;

typedef struct BoughVec3 {
    float x, y, z;
} BoughVec3;

// Also a colour: red, green, blue and opacity, 0 to 1.
typedef struct BoughVec4 {
    float x, y, z, w;
} BoughVec4;

// A rotation. It need not have unit length; all zeros means no rotation.
typedef struct BoughQuat {
    float x, y, z, w;
} BoughQuat;

// The top three rows of a 4x4 matrix for column vectors: rows[i][3] is the translation.
typedef struct BoughAffine {
    float rows[3][4];
} BoughAffine;
