// What every public header needs: C linkage, exported symbols, and the plain value types.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Of these headers; bough_version gives the library's.
#define BOUGH_VERSION "1.0.0"
// Goes up whenever a public struct's binary layout changes. It is also the libraries' soname.
#define BOUGH_ABI 2

// Every file that is compiled with these headers carries the number, for bough_use_plugin to read.
#define BOUGH_ABI_PREFIX "\177Bough ABI "
#define BOUGH_QUOTE(words) #words
#define BOUGH_QUOTE_VALUE(macro) BOUGH_QUOTE(macro)
#if defined(__ELF__) && __has_attribute(retain)
__attribute__((retain)) // against --gc-sections
#endif
__attribute__((used)) static const char bough_abi_mark[] =
    BOUGH_ABI_PREFIX BOUGH_QUOTE_VALUE(BOUGH_ABI);

// True only while the library itself is compiled.
#ifndef BOUGH_BUILT_IN
#define BOUGH_BUILT_IN false
#endif

// clang-format off
#ifdef __cplusplus
#define BOUGH_BEGIN_API extern "C" { _Pragma("GCC visibility push(default)")
#define BOUGH_END_API _Pragma("GCC visibility pop") }
#else
#define BOUGH_BEGIN_API _Pragma("GCC visibility push(default)")
#define BOUGH_END_API _Pragma("GCC visibility pop")
#endif
// clang-format on

#if defined(__MINGW32__) &&                                                                        \
    !defined(__clang__) // where `printf` would mean Microsoft's, without %zu
#define BOUGH_PRINTF(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#else
#define BOUGH_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#endif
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
