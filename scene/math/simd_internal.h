// The arithmetic of the hot loops, four floats at a time. The compiler maps these vectors to SSE2
// or NEON, or to plain floats, and every mapping gives the same bits.
#pragma once

#include "../../object/elementary_internal.h"
#include "../../object/fetch_internal.h"
#include "../math.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float Float4 __attribute__((vector_size(16)));
typedef int32_t Mask4 __attribute__((vector_size(16)));

#define F4_SHUFFLE __builtin_shufflevector
#define F4_SWIZZLE(v, a, b, c, d) __builtin_shufflevector(v, v, a, b, c, d)
#define F4_LANE(v, lane) F4_SWIZZLE(v, lane, lane, lane, lane)

// Bounds grow by this share of their size and distance, which covers rounding.
#define BOUGH_BOUND_SLACK 1e-6F
// Exporters leave parts such as 1e-30 in rotations, whose squares underflow, which is very slow on
// some processors. A part that is less than this share of the largest counts as zero.
#define BOUGH_QUAT_NOISE 0x1p-63F
#define BOUGH_EMPTY_BOUND ((BoughBound){{0, 0, 0}, -1})

// Compiles a function, with all that it calls, for the x86 processors of which bough_has_avx2 is
// true. The arithmetic, and so the bits, are the same, in fewer instructions.
#ifdef __x86_64__
#define BOUGH_WITH_AVX2 __attribute__((target("avx2"), flatten))
#define bough_has_avx2() __builtin_cpu_supports("avx2")
#else
#define BOUGH_WITH_AVX2
#define bough_has_avx2() false
#endif

static inline Float4 f4_load(const void *from) {
    Float4 v;
    memcpy(&v, from, sizeof v);
    return v;
}

static inline void f4_store(void *to, Float4 v) {
    memcpy(to, &v, sizeof v);
}

static inline Float4 f4_of_bound(BoughBound bound) {
    return (Float4){bound.center.x, bound.center.y, bound.center.z, bound.radius};
}

static inline BoughBound f4_to_bound(Float4 v) {
    return (BoughBound){{v[0], v[1], v[2]}, v[3]};
}

static inline Float4 f4_all(float x) {
    return (Float4){x, x, x, x};
}

static inline Float4 f4_keep(Float4 v, Mask4 lanes) {
    return (Float4)((Mask4)v & lanes);
}

static inline Float4 f4_choose(Mask4 lanes, Float4 yes, Float4 no) {
    return (Float4)(((Mask4)yes & lanes) | ((Mask4)no & ~lanes));
}

static inline Float4 f4_abs(Float4 v) {
    return (Float4)((Mask4)v & INT32_MAX);
}

// f4_min and f4_max give `b` where either is NaN.
#ifdef __SSE2__
#define f4_min _mm_min_ps
#define f4_max _mm_max_ps
#define f4_sqrt _mm_sqrt_ps
#else
static inline Float4 f4_min(Float4 a, Float4 b) {
    return f4_choose(a < b, a, b);
}

static inline Float4 f4_max(Float4 a, Float4 b) {
    return f4_choose(a > b, a, b);
}

static inline Float4 f4_sqrt(Float4 v) {
    for (int i = 0; i < 4; i++) v[i] = __builtin_sqrtf(v[i]);
    return v;
}
#endif

// A bit for each lane that is set.
static inline uint32_t bough_lane_bits(Mask4 lanes) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_ps((__m128)lanes);
#else
    return (uint32_t)((lanes[0] & 1) | (lanes[1] & 2) | (lanes[2] & 4) | (lanes[3] & 8));
#endif
}

// Each of these gives its result in all four lanes.
static inline Float4 f4_sum(Float4 v) {
    v += F4_SWIZZLE(v, 1, 0, 3, 2);
    return v + F4_SWIZZLE(v, 2, 3, 0, 1);
}

static inline Float4 f4_largest(Float4 v) {
    v = f4_max(v, F4_SWIZZLE(v, 1, 0, 3, 2));
    return f4_max(v, F4_SWIZZLE(v, 2, 3, 0, 1));
}

__attribute__((always_inline)) static inline void f4_transpose(Float4 v[4]) {
    Float4 low01 = F4_SHUFFLE(v[0], v[1], 0, 4, 1, 5), high01 = F4_SHUFFLE(v[0], v[1], 2, 6, 3, 7);
    Float4 low23 = F4_SHUFFLE(v[2], v[3], 0, 4, 1, 5), high23 = F4_SHUFFLE(v[2], v[3], 2, 6, 3, 7);
    v[0] = F4_SHUFFLE(low01, low23, 0, 1, 4, 5);
    v[1] = F4_SHUFFLE(low01, low23, 2, 3, 6, 7);
    v[2] = F4_SHUFFLE(high01, high23, 0, 1, 4, 5);
    v[3] = F4_SHUFFLE(high01, high23, 2, 3, 6, 7);
}

// A BoughAffine in registers.
typedef struct Rows {
    Float4 x, y, z;
} Rows;

static inline Rows rows_load(const BoughAffine *m) {
    return (Rows){f4_load(m->rows[0]), f4_load(m->rows[1]), f4_load(m->rows[2])};
}

static inline void rows_store(BoughAffine *m, Rows rows) {
    f4_store(m->rows[0], rows.x);
    f4_store(m->rows[1], rows.y);
    f4_store(m->rows[2], rows.z);
}

static inline Float4 row_times(Float4 row, Rows b) {
    return (F4_LANE(row, 0) * b.x + F4_LANE(row, 1) * b.y) +
           (F4_LANE(row, 2) * b.z + f4_keep(row, (Mask4){0, 0, 0, -1}));
}

static inline Rows rows_mul(Rows a, Rows b) {
    return (Rows){row_times(a.x, b), row_times(a.y, b), row_times(a.z, b)};
}

// The last lanes of `translation` and `scale` are ignored.
static inline Rows rows_compose(Float4 translation, Float4 q, Float4 scale) {
    const Mask4 xyz = {-1, -1, -1, 0};
    Mask4 is_noise = f4_abs(q) < f4_largest(f4_abs(q)) * BOUGH_QUAT_NOISE;
    q = f4_keep(q, ~is_noise | INT32_MIN);
    Float4 twice = q * (2.0F / f4_max(f4_sum(q * q), f4_all(1e-30F)));
    Float4 squares = q * twice;
    Float4 diagonal = 1.0F - (F4_SWIZZLE(squares, 1, 2, 0, 3) + F4_SWIZZLE(squares, 2, 0, 1, 3));
    Float4 products = q * F4_SWIZZLE(twice, 1, 2, 0, 3);             // xy, yz, zx
    Float4 turns = F4_LANE(q, 3) * F4_SWIZZLE(twice, 2, 0, 1, 3);    // wz, wx, wy
    Float4 sums = products + turns, differences = products - turns;  // m10 m21 m02; m01 m12 m20
    Float4 low = F4_SHUFFLE(diagonal, differences, 0, 4, 1, 5);      // m00 m01 m11 m12
    Float4 high = F4_SHUFFLE(diagonal, translation, 2, 2, 6, 6);     // m22 m22 tz tz
    Float4 end_x = F4_SHUFFLE(sums, translation, 2, 2, 4, 4);        // m02 m02 tx tx
    Float4 start_y = F4_SHUFFLE(sums, diagonal, 0, 0, 5, 5);         // m10 m10 m11 m11
    Float4 end_y = F4_SHUFFLE(differences, translation, 1, 1, 5, 5); // m12 m12 ty ty
    Float4 start_z = F4_SHUFFLE(differences, sums, 2, 2, 5, 5);      // m20 m20 m21 m21
    scale = f4_choose(xyz, scale, f4_all(1));
    return (Rows){F4_SHUFFLE(low, end_x, 0, 1, 4, 6) * scale,
                  F4_SHUFFLE(start_y, end_y, 0, 2, 4, 6) * scale,
                  F4_SHUFFLE(start_z, high, 0, 2, 4, 6) * scale};
}

// Transforms a bound that is not empty. The largest stretch of M is the root of the largest
// eigenvalue of M'M, which is at most the largest row sum of M'M, and equal to it without shear.
static inline Float4 rows_bound(Rows m, Float4 bound) {
    const Mask4 xyz = {-1, -1, -1, 0};
    Float4 squares = m.x * m.x + m.y * m.y + m.z * m.z;
    Float4 mixed = f4_abs(m.x * F4_SWIZZLE(m.x, 1, 2, 0, 3) + m.y * F4_SWIZZLE(m.y, 1, 2, 0, 3) +
                          m.z * F4_SWIZZLE(m.z, 1, 2, 0, 3));
    Float4 sums = f4_keep(squares + mixed + F4_SWIZZLE(mixed, 2, 0, 1, 3), xyz);
    Float4 radius = f4_sqrt(f4_largest(sums)) * F4_LANE(bound, 3);

    Float4 point = f4_choose(xyz, bound, f4_all(1));
    Float4 parts[4] = {m.x * point, m.y * point, m.z * point, f4_all(0)};
    f4_transpose(parts);
    Float4 center = (parts[0] + parts[1]) + (parts[2] + parts[3]);
    radius += (radius + f4_sum(f4_abs(center))) * BOUGH_BOUND_SLACK;
    return f4_choose(xyz, center, radius);
}

// A rotation that is passed by value comes in two halves, and one load of both would have to wait.
static inline Float4 f4_of_quat(BoughQuat q) {
    return (Float4){q.x, q.y, q.z, q.w};
}

static inline BoughQuat f4_to_quat(Float4 v) {
    return (BoughQuat){v[0], v[1], v[2], v[3]};
}

static inline double bough_exact_length(BoughVec3 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

// The turn about an axis, from the sine and cosine of half its angle.
static inline Float4 f4_quat_about(BoughVec3 axis, BoughSineCosine half) {
    double length = bough_exact_length(axis);
    if (!(length > 0)) return (Float4){0, 0, 0, 1};
    double factor = half.sine / length;
    return (Float4){(float)(axis.x * factor), (float)(axis.y * factor), (float)(axis.z * factor),
                    (float)half.cosine};
}

static inline Float4 f4_quat_normalize(Float4 q) {
    Float4 squared = f4_sum(q * q);
    return squared[0] > 1e-30F ? q / f4_sqrt(squared) : (Float4){0, 0, 0, 1};
}

static inline Float4 f4_quat_mul(Float4 a, Float4 b) {
    const Float4 signs = {1, 1, 1, -1};
    return F4_LANE(a, 3) * b + F4_SWIZZLE(a, 0, 1, 2, 0) * signs * F4_SWIZZLE(b, 3, 3, 3, 0) +
           F4_SWIZZLE(a, 1, 2, 0, 1) * signs * F4_SWIZZLE(b, 2, 0, 1, 1) -
           F4_SWIZZLE(a, 2, 0, 1, 2) * F4_SWIZZLE(b, 1, 2, 0, 2);
}

// Between unit rotations whose dot product is `cosine`, whatever its sign.
Float4 bough_slerp_wide(Float4 a, Float4 b, float cosine, float u);

// Neighbouring keys are nearly always close, and there sin(u*angle) / sin(angle) is a short series
// in (cosine - 1), good to a float's last bit and far quicker than the sines.
static inline Float4 f4_slerp(Float4 a, Float4 b, float cosine, float u) {
    if (!(cosine > 0.8F && u >= 0 && u <= 1)) return bough_slerp_wide(a, b, cosine, u);
    Float4 t = {1 - u, u, 1 - u, u}, t2 = t * t, x = f4_all(cosine - 1);
    // Lanes 0 and 1 take the terms 1 to 3, lanes 2 and 3 the terms 4 to 6.
    Float4 first = (t2 - (Float4){1, 1, 16, 16}) * (Float4){1 / 3.F, 1 / 3.F, 1 / 36.F, 1 / 36.F};
    Float4 second = (t2 - (Float4){4, 4, 25, 25}) * (Float4){.1F, .1F, 1 / 55.F, 1 / 55.F};
    Float4 third = (t2 - (Float4){9, 9, 36, 36}) * (Float4){1 / 21.F, 1 / 21.F, 1 / 78.F, 1 / 78.F};
    first *= x;
    second = first * (second * x);
    third = second * (third * x);
    Float4 sum = first + (second + third);
    Float4 weights = t * (1.0F + (sum + third * F4_SWIZZLE(sum, 2, 3, 2, 3)));
    return a * F4_LANE(weights, 0) + b * F4_LANE(weights, 1);
}
