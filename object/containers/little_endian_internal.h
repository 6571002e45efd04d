// Reading little-endian numbers from bytes of any alignment.
#pragma once

#include "../api.h"

// `size` is at most 8.
static inline uint64_t bough_le(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

// Spelt out, so that it compiles to one load.
static inline uint32_t bough_le32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}
