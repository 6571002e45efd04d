// Sizes that a file states, on machines whose size_t has 32 bits.
#pragma once

#include <stddef.h>
#include <stdint.h>

// One that does not fit becomes SIZE_MAX, which no buffer has and no allocation gives.
static inline size_t bough_as_size(uint64_t size) {
    return size < SIZE_MAX ? (size_t)size : SIZE_MAX;
}

// Likewise.
static inline size_t bough_size_product(size_t a, size_t b) {
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}
