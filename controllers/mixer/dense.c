// Sampling a plan's dense tracks. Rotations are worked out four at a time, one to a lane, by the
// same operations in the same order as f4_slerp, so the bits are those of one at a time.
#include "plan_internal.h"

#include "../../scene/controller_internal.h"

static inline Float4 dot_of(const Float4 a[4], const Float4 b[4]) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

// As bough_quat_normalize.
static inline void normalize(Float4 q[4]) {
    Float4 squared = dot_of(q, q), length = f4_sqrt(squared);
    Mask4 usable = squared > 1e-30F;
    for (size_t i = 0; i < 3; i++) q[i] = f4_keep(q[i] / length, usable);
    q[3] = f4_choose(usable, q[3] / length, f4_all(1));
}

// sin(t * angle) / sin(angle), where `x` is the angle's cosine less 1.
static inline Float4 weight_of(Float4 t, Float4 x) {
    Float4 t2 = t * t;
    Float4 a = (t2 - 1) * (1 / 3.F) * x, b = a * ((t2 - 4) * .1F * x);
    Float4 c = b * ((t2 - 9) * (1 / 21.F) * x);
    Float4 d = (t2 - 16) * (1 / 36.F) * x, e = d * ((t2 - 25) * (1 / 55.F) * x);
    Float4 f = e * ((t2 - 36) * (1 / 78.F) * x);
    return t * (1.0F + ((a + (b + c)) + c * (d + (e + f))));
}

__attribute__((flatten)) void bough_slerp_flush(BoughSlerpQueue *queue) {
    size_t count = queue->count;
    if (!count) return;
    queue->count = 0;
    Float4 from[4], to[4], u, out[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        size_t lane = i < count ? i : 0;
        from[i] = queue->from[lane];
        to[i] = queue->to[lane];
        u[i] = queue->shares[lane];
    }
    f4_transpose(from);
    f4_transpose(to);
    normalize(from);
    normalize(to);
    Float4 cosine = dot_of(from, to);
    Mask4 flip = (cosine < 0) & INT32_MIN;
    cosine = f4_abs(cosine);
    Float4 leaving = weight_of(1 - u, cosine - 1), arriving = weight_of(u, cosine - 1);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        to[i] = (Float4)((Mask4)to[i] ^ flip);
        out[i] = from[i] * leaving + to[i] * arriving;
    }
    f4_transpose(out);
    Mask4 is_close = (cosine > 0.8F) & (u >= 0) & (u <= 1);
    for (size_t i = 0; i < count; i++)
        *queue->results[i] =
            is_close[i] ? out[i]
                        : bough_slerp_wide((Float4){from[0][i], from[1][i], from[2][i], from[3][i]},
                                           (Float4){to[0][i], to[1][i], to[2][i], to[3][i]},
                                           cosine[i], u[i]);
}

static BoughKeyPlace place_on(const BoughTimeline *line, double clip_time) {
    const float *times = line->times;
    float time =
        (float)bough_control_time(&line->timing, line->timing.start, line->timing.end, clip_time);
    uint32_t key = 0;
    if (!(time >= times[0])) return (BoughKeyPlace){0, 0, 0};
    for (size_t count = line->count; count > 1; count -= count / 2)
        key += times[key + count / 2] <= time ? (uint32_t)(count / 2) : 0;
    if (key + 1 == line->count) return (BoughKeyPlace){key, key, 0};
    return (BoughKeyPlace){key, key + 1, (time - times[key]) / (times[key + 1] - times[key])};
}

void bough_plan_sample(const BoughClipPlan *plan, double time, BoughKeyPlace *places, Float4 *out) {
    for (size_t i = 0; i < plan->timeline_count; i++)
        places[i] = place_on(&plan->timelines[i], time);
    memcpy(out, plan->pose, plan->target_count * BOUGH_JOINT_PARTS * sizeof *out);
    for (size_t i = 0; i < plan->moving_vectors; i++) {
        const BoughMovingTrack *track = &plan->moving[i];
        BoughKeyPlace place = places[track->timeline];
        Float4 from = f4_load(track->keys + (size_t)3 * place.key);
        Float4 to = f4_load(track->keys + (size_t)3 * place.next);
        out[track->place] = place.key == place.next ? from : from + (to - from) * place.u;
    }
    BoughSlerpQueue queue;
    queue.count = 0;
    for (size_t i = plan->moving_vectors; i < plan->moving_count; i++) {
        const BoughMovingTrack *track = &plan->moving[i];
        BoughKeyPlace place = places[track->timeline];
        bough_slerp_later(&queue, f4_load(track->keys + (size_t)4 * place.key),
                          f4_load(track->keys + (size_t)4 * place.next), place.u,
                          &out[track->place]);
    }
    bough_slerp_flush(&queue);
}
