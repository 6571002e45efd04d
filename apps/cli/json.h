// Printing JSON a row at a time, so that a million nodes need no tree of a million values.
#pragma once

#include "cli.h"

#include <jansson.h>

// Any bytes as a string; see as_utf8.
json_t *text_value(const char *text);
// Null for NaN and the infinities, which JSON lacks.
json_t *number_value(double number);
json_t *floats_value(const float *numbers, size_t count);

// Digits that keep a float and a double exact.
enum {
    FLOAT_DIGITS = 9,
    DOUBLE_DIGITS = 17
};

// Prints and releases the value.
void print_value(json_t *value, int digits);
// Prints `before`, which ends in "[", for a list whose rows follow.
void begin_rows(const char *before);
void print_row(json_t *value, int digits);
