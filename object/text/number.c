#include "number_internal.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// `read` is what strtod made of `text`.
static bool reads_as_float(const char *text, double read, float number) {
    if ((float)read != number) return false;
    // Rounding twice differs from rounding once only halfway between two floats, where a double's
    // last 28 bits are zeros.
    uint64_t bits;
    memcpy(&bits, &read, sizeof bits);
    return read == number || (bits & 0xFFFFFFF) || strtof(text, NULL) == number;
}

double bough_print_shortest(char out[BOUGH_NUMBER_SIZE], double number, bool is_float) {
    for (int digits = is_float ? FLT_DIG : DBL_DIG;; digits++) {
        snprintf(out, BOUGH_NUMBER_SIZE, "%.*g", digits, number);
        double read = strtod(out, NULL);
        if (digits >= DBL_DECIMAL_DIG ||
            (is_float ? reads_as_float(out, read, (float)number) : read == number))
            return read;
    }
}
