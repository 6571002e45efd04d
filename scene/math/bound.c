// Bounding spheres.
#include "simd_internal.h"

#include <math.h>

static bool is_finite(BoughVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static BoughBound with_slack(BoughVec3 center, float radius) {
    float reach = radius + fabsf(center.x) + fabsf(center.y) + fabsf(center.z);
    return (BoughBound){center, radius + reach * BOUGH_BOUND_SLACK};
}

BoughBound bough_bound_of_points(const BoughVec3 *points, size_t count) {
    Float4 low = f4_all(INFINITY), high = -low;
    for (size_t i = 0; i < count; i++) {
        if (!is_finite(points[i])) continue;
        Float4 point = {points[i].x, points[i].y, points[i].z, 0};
        low = f4_min(point, low);
        high = f4_max(point, high);
    }
    if (low[0] > high[0]) return BOUGH_EMPTY_BOUND;
    Float4 middle = low * 0.5F + high * 0.5F;
    double farthest = 0;
    for (size_t i = 0; i < count; i++) {
        double x = (double)points[i].x - middle[0], y = (double)points[i].y - middle[1];
        double z = (double)points[i].z - middle[2], squared = x * x + y * y + z * z;
        if (squared > farthest && isfinite(squared)) farthest = squared;
    }
    return with_slack((BoughVec3){middle[0], middle[1], middle[2]}, (float)sqrt(farthest));
}

BoughBound bough_bound_transform(BoughBound bound, const BoughAffine *m) {
    if (bound.radius >= 0) f4_store(&bound, rows_bound(rows_load(m), f4_load(&bound)));
    return bound;
}

BoughBound bough_bound_merge(BoughBound a, BoughBound b) {
    if (!(b.radius >= 0)) return a;
    if (!(a.radius >= 0)) return b;
    float distance = bough_vec3_length(bough_vec3_sub(b.center, a.center));
    if (a.radius >= distance + b.radius) return a;
    if (b.radius >= distance + a.radius) return b;
    float radius = (distance + a.radius + b.radius) / 2;
    return with_slack(bough_vec3_lerp(a.center, b.center, (radius - a.radius) / distance), radius);
}
