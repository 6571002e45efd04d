// The sphere round many spheres. It is centred on the box round them, which is tighter than merging
// them one by one, and does not depend on their order.
#pragma once

#include "../math/simd_internal.h"

#include <math.h>

#define BOUGH_NO_SPHERE ((Float4){0, 0, 0, -1})

// The box round the spheres so far. Empty ones do not count.
typedef struct BoughSpread {
    Float4 low, high;
    Float4 last;
    size_t count;
} BoughSpread;

#define BOUGH_NO_SPREAD ((BoughSpread){f4_all(INFINITY), f4_all(-INFINITY), BOUGH_NO_SPHERE, 0})

static inline void bough_spread_add(BoughSpread *spread, Float4 sphere) {
    if (!(sphere[3] >= 0)) return;
    spread->low = f4_min(sphere - F4_LANE(sphere, 3), spread->low);
    spread->high = f4_max(sphere + F4_LANE(sphere, 3), spread->high);
    spread->last = sphere;
    spread->count++;
}

// Adding zero turns -0, which would depend on the order, into 0.
static inline Float4 bough_spread_center(const BoughSpread *spread) {
    return f4_keep(spread->low * 0.5F + spread->high * 0.5F + 0.0F, (Mask4){-1, -1, -1, 0});
}

// How far from `center` four spheres reach. Empty ones, and NaN, do not count.
static inline Float4 bough_reach_of(Float4 spheres[4], Float4 center, Float4 so_far) {
    f4_transpose(spheres);
    Float4 x = spheres[0] - center[0], y = spheres[1] - center[1], z = spheres[2] - center[2];
    return f4_max(f4_keep(f4_sqrt(x * x + y * y + z * z) + spheres[3], spheres[3] >= 0), so_far);
}

static inline Float4 bough_enclosing_sphere(Float4 center, Float4 reach) {
    Float4 distance = f4_sum(f4_abs(center));
    if (!(distance[0] < INFINITY)) return (Float4){0, 0, 0, INFINITY};
    reach = f4_largest(reach);
    reach += (reach + distance) * BOUGH_BOUND_SLACK;
    return f4_choose((Mask4){-1, -1, -1, 0}, center, reach);
}
