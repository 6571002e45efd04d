// A rotation to each lane, by the same operations in the same order as f4_slerp, so the bits are
// those of one at a time. What that does not do by its series is done one at a time here too.
#include "slerp_internal.h"

#include "../../scene/math/avx2_internal.h"

// sin(t * angle) / sin(angle), where `x` is the angle's cosine less 1. For vectors of any width.
#define DEFINE_WEIGHT(qualifiers, name, Vector)                                                    \
    qualifiers Vector name(Vector t, Vector x) {                                                   \
        Vector t2 = t * t;                                                                         \
        Vector a = (t2 - 1) * (1 / 3.F) * x, b = a * ((t2 - 4) * .1F * x);                         \
        Vector c = b * ((t2 - 9) * (1 / 21.F) * x);                                                \
        Vector d = (t2 - 16) * (1 / 36.F) * x, e = d * ((t2 - 25) * (1 / 55.F) * x);               \
        Vector f = e * ((t2 - 36) * (1 / 78.F) * x);                                               \
        return t * (1.0F + ((a + (b + c)) + c * (d + (e + f))));                                   \
    }

DEFINE_WEIGHT(static inline, weight_of_four, Float4)

static Float4 slerp_singly(const BoughSlerpQueue *queue, size_t lane) {
    BoughQuat from, to;
    f4_store(&from, queue->from[lane]);
    f4_store(&to, queue->to[lane]);
    from =
        bough_quat_slerp(bough_quat_normalize(from), bough_quat_normalize(to), queue->shares[lane]);
    return f4_load(&from);
}

static inline Float4 dot_of_four(const Float4 a[4], const Float4 b[4]) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

// Returns the lanes that are long enough for it.
static inline Mask4 normalize_four(Float4 q[4]) {
    f4_transpose(q);
    Float4 squared = dot_of_four(q, q), length = f4_sqrt(squared);
    for (size_t i = 0; i < 4; i++) q[i] /= length;
    return squared > 1e-30F;
}

// Returns a bit for each lane that the series suits.
__attribute__((flatten)) static unsigned slerp_four(const BoughSlerpQueue *queue, size_t first,
                                                    Float4 out[4]) {
    Float4 from[4], to[4], u = f4_load(queue->shares + first);
    memcpy(from, queue->from + first, sizeof from);
    memcpy(to, queue->to + first, sizeof to);
    Mask4 usable = normalize_four(from) & normalize_four(to);
    Float4 cosine = dot_of_four(from, to);
    Mask4 flip = (cosine < 0) & INT32_MIN;
    cosine = f4_abs(cosine);
    Float4 leaving = weight_of_four(1 - u, cosine - 1), arriving = weight_of_four(u, cosine - 1);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        out[i] = from[i] * leaving + (Float4)((Mask4)to[i] ^ flip) * arriving;
    f4_transpose(out);
    return bough_lane_bits(usable & (cosine > 0.8F) & (u >= 0) & (u <= 1));
}

#ifdef __x86_64__
DEFINE_WEIGHT(AVX2, weight_of_eight, Lanes)

AVX2 Lanes dot_of_eight(Quad a, Quad b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

AVX2 Quad normalize_eight(const Float4 each[8], unsigned *usable) {
    Quad q =
        transposed((Quad){_mm256_set_m128(each[4], each[0]), _mm256_set_m128(each[5], each[1]),
                          _mm256_set_m128(each[6], each[2]), _mm256_set_m128(each[7], each[3])});
    Lanes squared = dot_of_eight(q, q), length = _mm256_sqrt_ps(squared);
    *usable &= (unsigned)_mm256_movemask_ps((Lanes)(squared > 1e-30F));
    return (Quad){q.x / length, q.y / length, q.z / length, q.w / length};
}

BOUGH_WITH_AVX2 static unsigned slerp_eight(const BoughSlerpQueue *queue, Float4 out[8]) {
    unsigned usable = 0xFF;
    Quad from = normalize_eight(queue->from, &usable), to = normalize_eight(queue->to, &usable);
    Lanes cosine = dot_of_eight(from, to), u = _mm256_loadu_ps(queue->shares);
    Lanes flip = _mm256_and_ps((Lanes)(cosine < 0), _mm256_set1_ps(-0.0F));
    cosine = size_of(cosine);
    Lanes leaving = weight_of_eight(1 - u, cosine - 1);
    Lanes arriving = _mm256_xor_ps(weight_of_eight(u, cosine - 1), flip);
    Quad q =
        transposed((Quad){from.x * leaving + to.x * arriving, from.y * leaving + to.y * arriving,
                          from.z * leaving + to.z * arriving, from.w * leaving + to.w * arriving});
    _mm256_storeu2_m128((float *)&out[4], (float *)&out[0], q.x);
    _mm256_storeu2_m128((float *)&out[5], (float *)&out[1], q.y);
    _mm256_storeu2_m128((float *)&out[6], (float *)&out[2], q.z);
    _mm256_storeu2_m128((float *)&out[7], (float *)&out[3], q.w);
    return usable & (unsigned)_mm256_movemask_ps((Lanes)((cosine > 0.8F) & (u >= 0) & (u <= 1)));
}
#endif

static unsigned slerp_by_series(const BoughSlerpQueue *queue, Float4 out[BOUGH_SLERP_LANES]) {
#ifdef __x86_64__
    if (bough_has_avx2()) return slerp_eight(queue, out);
#endif
    return slerp_four(queue, 0, out) | (queue->count > 4 ? slerp_four(queue, 4, out + 4) << 4 : 0);
}

void bough_slerp_flush(BoughSlerpQueue *queue) {
    size_t count = queue->count;
    if (!count) return;
    for (size_t i = count; i < BOUGH_SLERP_LANES; i++) {
        queue->from[i] = queue->to[i] = f4_all(1);
        queue->shares[i] = 0;
    }
    Float4 out[BOUGH_SLERP_LANES];
    unsigned done = slerp_by_series(queue, out);
    for (size_t i = 0; done != 0xFF && i < count; i++)
        if (!(done >> i & 1)) out[i] = slerp_singly(queue, i);
    for (size_t i = 0; i < count; i++) *queue->results[i] = out[i];
    queue->count = 0;
}
