// Controllers that build on the values they find: a wave, a spin, a look-at. Each frame starts by
// taking their last change back, so nothing piles up, and a value set in between is kept.
#pragma once

#include "../object/array.h"
#include "../scene/node.h"

BOUGH_BEGIN_API

typedef struct BoughModifier {
    BoughController base;
    BoughArray *undo;
} BoughModifier;

BOUGH_DECLARE_TYPE(BoughModifier);

typedef enum BoughWaveShape {
    BOUGH_WAVE_SINE, // these three rise from 0 at time 0
    BOUGH_WAVE_TRIANGLE,
    BOUGH_WAVE_SQUARE,
    BOUGH_WAVE_NOISE, // smooth, through a new random value each period; its own for each number
} BoughWaveShape;

// Adds a wave to any numeric field.
typedef struct BoughWaveController {
    BoughModifier base;
    char *field;          // such as "translation.y"
    BoughWaveShape shape; // between -1 and 1
    float amplitude;      // multiplies that
    float offset;         // is added to it
    double period;        // seconds
    uint32_t seed;        // of noise

    // The rest is private.
    const struct BoughType *bound_type;
    const struct BoughField *bound_field;
    int32_t bound_component;
    char *undo_field;
} BoughWaveController;

BOUGH_DECLARE_TYPE(BoughWaveController);

// Turns a node steadily, from the rotation it has.
typedef struct BoughSpinController {
    BoughModifier base;
    BoughVec3 axis; // in the node's own space
    double rate;    // radians a second
} BoughSpinController;

BOUGH_DECLARE_TYPE(BoughSpinController);

// Turns a node towards another, or towards a point. It runs in the world stage.
typedef struct BoughLookAtController {
    BoughModifier base;
    BoughWeak *at;         // a node
    BoughVec3 point;       // in that node's space, or the world's without one
    BoughVec3 forward, up; // the turning node's own axes
    BoughVec3 world_up;    // which `up` is kept near
} BoughLookAtController;

BOUGH_DECLARE_TYPE(BoughLookAtController);

BOUGH_END_API
