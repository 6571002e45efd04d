// Fields' values in a few printable words.
#pragma once

#include "array.h"
#include "object.h"

typedef struct BoughDescription {
    char text[320];
} BoughDescription;

// For a plain kind or text; `value` is the member's address.
BoughDescription bough_describe_value(const BoughField *field, const void *value);
// Such as "24 rows of 3".
BoughDescription bough_describe_shape(const BoughArray *array);
// At most 12 numbers, from `start`.
BoughDescription bough_describe_elements(const BoughArray *array, size_t start, size_t count);
// Such as "Mesh 'lift'", or "none".
BoughDescription bough_describe_object(const BoughObject *object);
double bough_array_number(const BoughArray *array, size_t index);
