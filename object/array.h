// Arrays of numbers, in rows of equal width. Clones share an array until one of them edits it, so
// a thousand copies of a character hold one set of keys. NULL is the empty array.
#pragma once

#include "field.h"

BOUGH_BEGIN_API

// The members are private. The numbers follow, aligned to 16 bytes.
struct BoughArray {
    uint32_t references, rows, width;
    BoughElement element;
};

static inline size_t bough_array_rows(const BoughArray *array) {
    return array ? array->rows : 0;
}

static inline size_t bough_array_width(const BoughArray *array) {
    return array ? array->width : 0;
}

// Rows times width.
static inline size_t bough_array_length(const BoughArray *array) {
    return array ? (size_t)array->rows * array->width : 0;
}

static inline const void *bough_array_data(const BoughArray *array) {
    return array ? array + 1 : NULL;
}

BOUGH_END_API
