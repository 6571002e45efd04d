// The numbers in Skyrim's shaders and in Special Edition's packed vertices.
#pragma once

#include "file_internal.h"

// Bits of the two words of `shader_flags`, counted on through the second.
enum {
    NIF_TESTS_DEPTH = 31,
    NIF_WRITES_DEPTH = 32,
    NIF_TWO_SIDED = 36,
    NIF_TINTED_BY_VERTICES = 37,
    NIF_SWAYS = 61, // its vertex colours say how far
};

enum {
    NIF_GLOW_MAPPED_SHADER = 2,
    NIF_HAIR_SHADER = 6,
};

// The places in a `vertex_format` of the offsets of a vertex's parts.
enum {
    NIF_UV_PART = 1,
    NIF_NORMAL_PART = 3,
    NIF_COLOR_PART = 5,
};

static inline size_t nif_part_offset(const NifValue *format, uint32_t part) {
    return (size_t)4 * (nif_uint_at(format, 0) >> (4 + 4 * part) & 15);
}
