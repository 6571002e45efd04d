#pragma once

#include "array.h"

static inline size_t bough_element_size(BoughElement element) {
    return element == BOUGH_ELEMENT_BYTE ? 1 : element == BOUGH_ELEMENT_DOUBLE ? 8 : 4;
}

static inline size_t bough_array_bytes(const BoughArray *array) {
    return array ? bough_array_length(array) * bough_element_size(array->element) : 0;
}

// Copies `data`, or is zeroed if that is NULL. `rows` and `width` are from 1 to UINT32_MAX.
// 16 bytes past the end may be read, so that a row of three floats can be loaded as four.
// NULL if memory runs out.
BoughArray *bough_array_new(BoughElement element, size_t rows, size_t width, const void *data);
// A copy of `array`, which may be NULL, with zeros after it up to `capacity` rows. While the copy
// is not shared, its holder may raise `rows` that far. NULL if memory runs out.
BoughArray *bough_array_with_room(const BoughArray *array, BoughElement element, size_t capacity,
                                  size_t width);
// These take NULL, and may be called from any thread.
BoughArray *bough_array_retain(const BoughArray *array);
void bough_array_release(BoughArray *array);

static inline bool bough_array_is_shared(const BoughArray *array) {
    return array && __atomic_load_n(&array->references, __ATOMIC_ACQUIRE) > 1;
}

// For an array that is not shared.
static inline void *bough_array_to_write(BoughArray *array) {
    return array + 1;
}
