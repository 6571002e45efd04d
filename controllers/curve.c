// The arithmetic of keys.
#include "../object/elementary_internal.h"
#include "keyframe_internal.h"

static bool needs_handles(const BoughCurve *curve) {
    return curve->interpolation == BOUGH_INTERPOLATION_HERMITE ||
           curve->interpolation == BOUGH_INTERPOLATION_BEZIER;
}

static size_t find_width(const BoughCurve *curve, BoughError *error) {
    size_t keys = bough_array_length(curve->times), length = bough_array_length(curve->values);
    size_t tcb = bough_array_rows(curve->tcb);
    if (curve->interpolation == BOUGH_INTERPOLATION_BSPLINE) {
        if (keys == 2 && bough_array_rows(curve->values) >= 4)
            return bough_array_width(curve->values);
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "a B-spline takes 2 times and at least 4 values");
    }
    bool rows_fit =
        bough_array_width(curve->values) == 1 || bough_array_rows(curve->values) == keys;
    if (!keys || !length || length % keys || !rows_fit)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it has %zu times but %zu values", keys,
                          bough_array_rows(curve->values));
    if (needs_handles(curve) && (bough_array_length(curve->incoming) != length ||
                                 bough_array_length(curve->outgoing) != length))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "hermite and bezier keys need `incoming` and `outgoing` the size of "
                          "`values`; tcb keys find their own");
    if (tcb > 1 && tcb != keys)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it has %zu times but %zu rows of tcb", keys,
                          tcb);
    return length / keys;
}

size_t bough_curve_width(const BoughCurve *curve) {
    return find_width(curve, NULL);
}

bool bough_curve_check(const BoughCurve *curve, BoughError *error) {
    const float *times = bough_array_data(curve->times);
    for (size_t i = 0; i < bough_array_length(curve->times); i++) {
        if (!isfinite(times[i]))
            return bough_fail(error, BOUGH_ERROR_INVALID, "times[%zu] is not a finite number", i);
        if (i && times[i] < times[i - 1])
            return bough_fail(error, BOUGH_ERROR_INVALID, "times[%zu] is %g, which is before %g", i,
                              times[i], times[i - 1]);
    }
    return (!curve->times && !curve->values) || find_width(curve, error);
}

size_t bough_curve_find(const BoughCurve *curve, float time) {
    const float *times = bough_array_data(curve->times);
    size_t key = 0;
    for (size_t count = bough_array_length(curve->times); count > 1; count -= count / 2)
        key += times[key + count / 2] <= time ? count / 2 : 0;
    return key;
}

// One segment of a curve, from `key` to the next.
typedef struct Span {
    const BoughCurve *curve;
    const float *times, *values;
    size_t width, key, last;
    float u;
} Span;

static Float4 slerp(Float4 a, Float4 b, float u, bool short_arc) {
    float cosine = f4_sum(a * b)[0];
    return short_arc && cosine < 0 ? f4_slerp(a, -b, -cosine, u) : f4_slerp(a, b, cosine, u);
}

static Float4 unit_key(const Span *span, size_t key) {
    BoughQuat q;
    memcpy(&q, span->values + 4 * key, sizeof q);
    q = bough_quat_normalize(q);
    return f4_load(&q);
}

static Float4 beside(Float4 q, Float4 neighbour, bool short_arc) {
    return short_arc && f4_sum(q * neighbour)[0] < 0 ? -q : q;
}

// The logarithm of the turn from `from` to `to`.
static BoughVec3 turn_between(BoughQuat from, Float4 to) {
    BoughQuat q = bough_quat_mul(bough_quat_inverse(from), (BoughQuat){to[0], to[1], to[2], to[3]});
    BoughVec3 axis = {q.x, q.y, q.z};
    return bough_vec3_scale(bough_vec3_normalize(axis),
                            (float)bough_atan2((double)bough_vec3_length(axis), q.w));
}

// Shoemake's inner point for the key, whose rotation is `at`. The end keys are their own.
static Float4 squad_handle(const Span *span, size_t key, Float4 at) {
    if (key == 0 || key == span->last) return at;
    bool short_arc = span->curve->short_arc;
    BoughQuat q = {at[0], at[1], at[2], at[3]};
    BoughVec3 sum = bough_vec3_add(turn_between(q, beside(unit_key(span, key - 1), at, short_arc)),
                                   turn_between(q, beside(unit_key(span, key + 1), at, short_arc)));
    q = bough_quat_mul(q, bough_quat_axis_angle(sum, -bough_vec3_length(sum) / 2));
    return f4_load(&q);
}

// A key's tension, continuity and bias.
static const float *tcb_shape(const Span *span, size_t key) {
    static const float zeros[3];
    const float *shape = bough_array_data(span->curve->tcb);
    return !shape ? zeros : bough_array_rows(span->curve->tcb) > 1 ? shape + 3 * key : shape;
}

// NetImmerse's inner point for the segment before (`side` -1) or after (+1) a TCB key. Unlike a
// number's tangent, it is scaled by the share of the time that the other segment takes.
static Float4 tcb_handle(const Span *span, size_t key, Float4 at, float side) {
    if (key == 0 || key == span->last) return at;
    bool short_arc = span->curve->short_arc;
    BoughQuat q = {at[0], at[1], at[2], at[3]};
    BoughVec3 before =
        bough_vec3_scale(turn_between(q, beside(unit_key(span, key - 1), at, short_arc)), -1);
    BoughVec3 after = turn_between(q, beside(unit_key(span, key + 1), at, short_arc));
    const float *times = span->times + key, *shape = tcb_shape(span, key);
    float share = (side > 0 ? times[0] - times[-1] : times[1] - times[0]) / (times[1] - times[-1]);
    float slack = (1 - shape[0]) * share, continuity = side * shape[1];
    BoughVec3 tangent =
        bough_vec3_add(bough_vec3_scale(before, slack * (1 + continuity) * (1 + shape[2])),
                       bough_vec3_scale(after, slack * (1 - continuity) * (1 - shape[2])));
    BoughVec3 turn = side > 0 ? bough_vec3_sub(tangent, after) : bough_vec3_sub(before, tangent);
    q = bough_quat_mul(q, bough_quat_axis_angle(turn, bough_vec3_length(turn)));
    return f4_load(&q);
}

static Float4 inner_point(const Span *span, size_t key, Float4 at, float side) {
    const BoughCurve *curve = span->curve;
    return curve->interpolation == BOUGH_INTERPOLATION_TCB &&
                   curve->tangents == BOUGH_TANGENTS_PER_SEGMENT
               ? tcb_handle(span, key, at, side)
               : squad_handle(span, key, at);
}

static void sample_turn(const Span *span, float *out) {
    Float4 a = unit_key(span, span->key);
    Float4 b = beside(unit_key(span, span->key + 1), a, span->curve->short_arc);
    Float4 q = slerp(a, b, span->u, false);
    if (span->curve->interpolation != BOUGH_INTERPOLATION_LINEAR) {
        Float4 inner = slerp(inner_point(span, span->key, a, 1),
                             inner_point(span, span->key + 1, b, -1), span->u, false);
        q = slerp(q, inner, 2 * span->u * (1 - span->u), false);
    }
    f4_store(out, q);
}

// The Kochanek-Bartels tangent for the segment before (`side` -1) or after (+1) the key.
static float tcb_tangent(const Span *span, size_t key, size_t component, float side) {
    const float *shape = tcb_shape(span, key);
    const float *at = span->values + key * span->width + component, *times = span->times + key;
    float before = key > 0 ? *at - *(at - span->width) : at[span->width] - *at;
    float after = key < span->last ? at[span->width] - *at : before;
    float share = 0.5F, continuity = side * shape[1];
    if (key > 0 && key < span->last)
        share = (side > 0 ? times[1] - times[0] : times[0] - times[-1]) / (times[1] - times[-1]);
    return (1 - shape[0]) * share *
           ((1 + continuity) * (1 + shape[2]) * before + (1 - continuity) * (1 - shape[2]) * after);
}

static float sample_number(const Span *span, size_t component) {
    const BoughCurve *curve = span->curve;
    size_t at = span->key * span->width + component, next = at + span->width;
    float a = span->values[at], b = span->values[next], u = span->u, v = 1 - u, leaving, arriving;
    if (curve->interpolation == BOUGH_INTERPOLATION_LINEAR) return a + (b - a) * u;
    if (needs_handles(curve)) {
        leaving = ((const float *)bough_array_data(curve->outgoing))[at];
        arriving = ((const float *)bough_array_data(curve->incoming))[next];
        if (curve->interpolation == BOUGH_INTERPOLATION_BEZIER)
            return v * v * (v * a + 3 * u * leaving) + u * u * (3 * v * arriving + u * b);
        if (curve->tangents == BOUGH_TANGENTS_PER_SECOND) {
            leaving *= span->times[span->key + 1] - span->times[span->key];
            arriving *= span->times[span->key + 1] - span->times[span->key];
        }
    } else {
        leaving = tcb_tangent(span, span->key, component, 1);
        arriving = tcb_tangent(span, span->key + 1, component, -1);
    }
    return a + (b - a) * u * u * (3 - 2 * u) + u * v * (v * leaving - u * arriving);
}

// De Boor's algorithm for a cubic with the knots 0, 0, 0, 0, 1, ..., n - 3, n - 3, n - 3, n - 3.
static void sample_bspline(const Span *span, float *out) {
    double pieces = (double)bough_array_rows(span->curve->values) - 3, x = span->u * pieces;
    double piece = fmin(fmax(floor(x), 0), pieces - 1);
    for (size_t component = 0; component < span->width; component++) {
        double points[4];
        for (size_t i = 0; i < 4; i++)
            points[i] = span->values[((size_t)piece + i) * span->width + component];
        for (int round = 1; round <= 3; round++) {
            for (int i = 3; i >= round; i--) {
                double low = fmax(piece + i - 3, 0), high = fmin(piece + i + 1 - round, pieces);
                points[i] = points[i - 1] + (points[i] - points[i - 1]) * (x - low) / (high - low);
            }
        }
        out[component] = (float)points[3];
    }
}

static void sample_span(const Span *span, bool rotation, float *out) {
    const BoughCurve *curve = span->curve;
    if (curve->interpolation == BOUGH_INTERPOLATION_BSPLINE) {
        sample_bspline(span, out);
    } else if (curve->interpolation == BOUGH_INTERPOLATION_STEP || span->u == 0) {
        size_t key = span->key + (curve->step_at == BOUGH_STEP_AT_MIDDLE && span->u > 0.5F);
        memcpy(out, span->values + key * span->width, span->width * sizeof *out);
    } else if (rotation && !needs_handles(curve)) {
        sample_turn(span, out);
    } else {
        for (size_t i = 0; i < span->width; i++) out[i] = sample_number(span, i);
    }
}

void bough_curve_sample(const BoughCurve *curve, size_t width, bool rotation, float time,
                        float *out) {
    if (!curve->times || !curve->values) return;
    Span span = {curve, bough_array_data(curve->times), bough_array_data(curve->values), width,
                 .last = bough_array_length(curve->times) - 1};
    if (time >= span.times[0]) span.key = bough_curve_find(curve, time);
    if (span.key == span.last) {
        span.u = curve->interpolation == BOUGH_INTERPOLATION_BSPLINE ? 1 : 0;
    } else if (time > span.times[span.key]) {
        const float *ends = span.times + span.key;
        span.u = bough_ease(curve->easing, curve->ease, (time - ends[0]) / (ends[1] - ends[0]));
    }
    sample_span(&span, rotation, out);
    if (rotation) {
        BoughQuat q = bough_quat_normalize((BoughQuat){out[0], out[1], out[2], out[3]});
        memcpy(out, &q, sizeof q);
    }
    for (size_t i = 0; curve->clamp_weights && i < width; i++) out[i] = fminf(fmaxf(out[i], 0), 1);
}
