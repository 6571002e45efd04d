// The components that the tests of entities share.
#pragma once

#include "tests/support/support.h"

#include <bough/bough.h>

#include <stdio.h>

typedef struct Health {
    int32_t points;
} Health;

typedef struct Motion {
    BoughVec3 velocity;
} Motion;

typedef struct Chase {
    bool eager;
    BoughEntity prey;
    double patience;
} Chase;

BOUGH_DECLARE_TYPE(Health);
BOUGH_DECLARE_TYPE(Motion);
BOUGH_DECLARE_TYPE(Chase);

#define NO_ENTITY ((BoughEntity){0})
