// Numbers as text, in the thread's locale.
#pragma once

#include "../platform/private_api_internal.h"

enum {
    BOUGH_NUMBER_SIZE = 32
};

// Prints as %g does, with the fewest digits that read back as the same double, or as the same float
// whether by strtof or by way of a double. Returns the double that the text reads as.
BOUGH_PRIVATE_API double bough_print_shortest(char out[BOUGH_NUMBER_SIZE], double number,
                                              bool is_float);
