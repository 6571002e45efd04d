// How much memory objects take.
#pragma once

#include "object.h"

// Stops at UINT64_MAX, since a file may decide both.
static inline uint64_t bough_capped_sum(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

typedef struct BoughObjectSize {
    uint64_t own;    // its struct, cold part, texts and lists
    uint64_t arrays; // which its clones share
} BoughObjectSize;

BoughObjectSize bough_object_size(const BoughObject *object);
// The sum of the `demand` methods of its lineage.
uint64_t bough_object_demand(const BoughObject *object);
