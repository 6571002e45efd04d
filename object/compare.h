// Comparing two graphs by object and field.
#pragma once

#include "object.h"

BOUGH_BEGIN_API

// Every string is printable UTF-8, and lasts for the call that reports it.
typedef struct BoughDifference {
    // To the object from the top, as in "/yard/lift/states[0]": a step is the name of what it leads
    // to, or without one the field. The top itself is "/".
    const char *path;
    const char *field;          // such as "translation", "positions[7]" or "children[2]"
    const char *first, *second; // the values, cut short if they are long
} BoughDifference;

typedef struct BoughCompareOptions {
    // How far apart floats may be. At 0 their bits must be the same, so 0 differs from -0.
    double tolerance;
    // Returning false ends the comparison.
    bool (*report)(void *context, const BoughDifference *difference);
    void *context;
} BoughCompareOptions;

// Compares the objects and all that they own, with what is shared and where weak links point.
// Returns the number of differences, or -1 if memory runs out. `options` may be NULL.
ptrdiff_t bough_compare(const void *first, const void *second, const BoughCompareOptions *options,
                        BoughError *error);

BOUGH_END_API
