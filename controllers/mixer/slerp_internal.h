// Rotations that wait to be turned towards others, several at a time.
#pragma once

#include "../../scene/math/simd_internal.h"

enum {
    BOUGH_SLERP_LANES = 8
};

typedef struct BoughSlerpQueue {
    Float4 from[BOUGH_SLERP_LANES], to[BOUGH_SLERP_LANES];
    float shares[BOUGH_SLERP_LANES];
    Float4 *results[BOUGH_SLERP_LANES];
    size_t count;
} BoughSlerpQueue;

// Works out those that are waiting, each to the bit as bough_quat_slerp of the normalised two.
void bough_slerp_flush(BoughSlerpQueue *queue);

static inline void bough_slerp_later(BoughSlerpQueue *queue, Float4 from, Float4 to, float share,
                                     Float4 *result) {
    size_t lane = queue->count++;
    queue->from[lane] = from;
    queue->to[lane] = to;
    queue->shares[lane] = share;
    queue->results[lane] = result;
    if (lane + 1 == BOUGH_SLERP_LANES) bough_slerp_flush(queue);
}
