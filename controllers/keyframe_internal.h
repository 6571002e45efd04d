#pragma once

#include "channel_internal.h"
#include "easing_internal.h"
#include "keyframe.h"

typedef enum BoughStepAt {
    BOUGH_STEP_AT_KEY,
    BOUGH_STEP_AT_MIDDLE
} BoughStepAt;
typedef enum BoughTangents {
    BOUGH_TANGENTS_PER_SECOND,
    BOUGH_TANGENTS_PER_SEGMENT
} BoughTangents;

// The keys, and how to go from one to the next.
typedef struct BoughCurve {
    BoughArray *times, *values, *incoming, *outgoing, *tcb;
    BoughInterpolation interpolation;
    BoughTangents tangents;
    BoughStepAt step_at;
    BoughEasing easing;
    BoughEase ease;
    bool short_arc, clamp_weights;
} BoughCurve;

// Floats in each value; 0 if the arrays do not fit each other.
size_t bough_curve_width(const BoughCurve *curve);
// Says why they do not, and checks the order of the times.
bool bough_curve_check(const BoughCurve *curve, BoughError *error);
// The last key at or before `time`, which is not before the first.
size_t bough_curve_find(const BoughCurve *curve, float time);
// For a `width` from bough_curve_width that is not 0.
void bough_curve_sample(const BoughCurve *curve, size_t width, bool rotation, float time,
                        float *out);

// The two linear keys that the time lay between last, so that most frames read no array.
typedef struct BoughSegment {
    float from[4], to[4];
    float start, end; // equal if there is none
    float cosine;
} BoughSegment;

struct BoughKeyframeController {
    BoughController base;
    float first_time, last_time;
    const BoughType *bound_type; // the target's, for which what follows holds; NULL if stale
    BoughSegment segment;
    uint32_t key, last_key;   // the segment's first, and the curve's last
    uint8_t transform_offset; // of the node member that plain linear keys drive; otherwise 0

    BoughCurve curve;
    BoughFieldChannel channel;
    char *field;
    float *scratch; // for values wider than any vector
};

// Binds it to `target` if need be. False if the keys do not fit.
bool bough_keyframe_bind(BoughKeyframeController *self, const BoughObject *target);
// bough_keyframe_sample for a bound controller.
void bough_keyframe_sample_bound(BoughKeyframeController *self, double time, float *out);
