// Keys on any animatable field.
#pragma once

#include "../scene/controller.h"

BOUGH_BEGIN_API

typedef enum BoughInterpolation {
    BOUGH_INTERPOLATION_LINEAR, // slerp for a rotation
    BOUGH_INTERPOLATION_STEP,
    BOUGH_INTERPOLATION_HERMITE, // `incoming` and `outgoing` are each key's tangents
    BOUGH_INTERPOLATION_BEZIER,  // they are its control points
    BOUGH_INTERPOLATION_TCB,     // tension, continuity and bias; all zeros is Catmull-Rom
    BOUGH_INTERPOLATION_SQUAD,   // smooth rotation
    BOUGH_INTERPOLATION_BSPLINE, // `values` are control points, and `times` the two ends
} BoughInterpolation;

// Its fields are set through access.h; `bough types KeyframeController` lists them.
typedef struct BoughKeyframeController BoughKeyframeController;

BOUGH_DECLARE_TYPE(BoughKeyframeController);

typedef struct BoughKeyframeOptions {
    const char *field; // such as "translation", "diffuse.a" or "morph_weights.2"
    BoughInterpolation interpolation;
    BoughRepeat repeat;
    size_t count, width;              // keys, and floats in each value
    const float *times;               // seconds, never falling
    const float *values;              // count * width
    const float *incoming, *outgoing; // like `values`, for Hermite and Bézier keys
} BoughKeyframeOptions;

// A controller with copies of the keys, attached to nothing. Fails if the times fall.
BoughKeyframeController *bough_keyframe_new(const BoughKeyframeOptions *options, BoughError *error);
// The same attached to `object`, and returned borrowed. Fails too if the keys do not fit the field.
BoughKeyframeController *bough_animate(void *object, const BoughKeyframeOptions *options,
                                       BoughError *error);

// Floats in each value; 0 if there are no keys, or they do not fit each other.
size_t bough_keyframe_width(const BoughKeyframeController *keys);
// Writes that many floats: the value at this control time. The ends hold outside the keys.
void bough_keyframe_sample(const BoughKeyframeController *keys, double time, float *out);

// Rotation from a separate curve of radians for each axis. Its fields `x`, `y` and `z` link to
// KeyframeControllers of width 1, whose own `field` and timing are not used, and `order` names
// the axes in the order they are applied.
BOUGH_DECLARE_TYPE(BoughEulerController);

BOUGH_END_API
