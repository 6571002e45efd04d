#include "joint_bounds_internal.h"

#include "../../object/memory.h"
#include "../graph/enclose_internal.h"

static void pack(BoughJointBounds *packed, const BoughBound *bounds, size_t count, size_t *used) {
    for (uint32_t joint = 0; joint < count; joint++) {
        if (!(bounds[joint].radius >= 0)) continue;
        BoughJointBounds *four = &packed[*used / 4];
        for (size_t lane = (*used)++ % 4; lane < 4; lane++) {
            four->x[lane] = bounds[joint].center.x;
            four->y[lane] = bounds[joint].center.y;
            four->z[lane] = bounds[joint].center.z;
            four->radius[lane] = bounds[joint].radius;
            four->joints[lane] = joint;
        }
    }
}

__attribute__((noinline)) static bool bound_joints(BoughGeometry *geometry) {
    const BoughGeometryData *data = &geometry->data;
    BoughBound *bounds = bough_allocate(data->joint_count, sizeof *bounds);
    BoughJointBounds *packed = bough_allocate(data->joint_count / 4 + 1, sizeof *packed);
    if (!bounds || !packed) {
        bough_free(bounds);
        bough_free(packed);
        return false;
    }
    for (size_t joint = 0; joint < data->joint_count; joint++) bounds[joint] = BOUGH_EMPTY_BOUND;
    for (size_t i = 0; i < data->vertex_count * data->influences; i++) {
        if (data->weights[i] == 0) continue;
        BoughBound point = bough_bound_of_points(&data->positions[i / data->influences], 1);
        bounds[data->joints[i]] = bough_bound_merge(bounds[data->joints[i]], point);
    }
    size_t used = 0;
    pack(packed, bounds, data->joint_count, &used);
    bough_free(bounds);
    geometry->limits->joint_bounds = packed;
    geometry->limits->joint_bound_count = (used + 3) / 4;
    return true;
}

// As rows_bound, a joint to a lane.
static inline BoughFourSpheres moved(const BoughJointBounds *four, const BoughAffine *palette,
                                     float reach) {
    BoughFourSpheres out;
    Float4 squares[3] = {0}, mixed[3] = {0}, distance = f4_all(0);
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        Float4 m[4];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < 4; lane++)
            m[lane] = f4_load(palette[four->joints[lane]].rows[row]);
        f4_transpose(m);
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            squares[i] += m[i] * m[i];
            mixed[i] += m[i] * m[(i + 1) % 3];
        }
        out.center[row] = (m[0] * four->x + m[1] * four->y) + (m[2] * four->z + m[3]);
        distance += f4_abs(out.center[row]);
    }
    Float4 largest = f4_all(0);
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        largest = f4_max(largest, squares[i] + f4_abs(mixed[i]) + f4_abs(mixed[(i + 2) % 3]));
    out.radius = f4_sqrt(largest) * (four->radius + reach);
    out.radius += (out.radius + distance) * BOUGH_BOUND_SLACK;
    return out;
}

// The centre of the box round the spheres. One that is not a number is passed over, as its radius
// is NaN; BOUGH_NO_SPHERE if all are.
static inline Float4 center_of(const BoughFourSpheres *fours, const BoughFourSpheres *end) {
    const Float4 far = f4_all(INFINITY);
    Float4 low[4] = {far, far, far, far}, high[4] = {-far, -far, -far, -far};
    for (; fours < end; fours++)
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            low[axis] = f4_min(fours->center[axis] - fours->radius, low[axis]);
            high[axis] = f4_max(fours->center[axis] + fours->radius, high[axis]);
        }
    f4_transpose(low);
    f4_transpose(high);
    BoughSpread spread = {.low = f4_min(f4_min(low[0], low[1]), f4_min(low[2], low[3])),
                          .high = f4_max(f4_max(high[0], high[1]), f4_max(high[2], high[3]))};
    return spread.low[0] > spread.high[0] ? BOUGH_NO_SPHERE : bough_spread_center(&spread);
}

static inline Float4 enclose(const BoughFourSpheres *fours, const BoughFourSpheres *end,
                             Float4 center) {
    if (center[3] < 0) return center;
    Float4 farthest = f4_all(0);
    for (; fours < end; fours++) {
        Float4 x = fours->center[0] - center[0], y = fours->center[1] - center[1];
        Float4 z = fours->center[2] - center[2];
        farthest = f4_max(f4_sqrt(x * x + y * y + z * z) + fours->radius, farthest);
    }
    return bough_enclosing_sphere(center, farthest);
}

// A vertex is a weighted sum of points, one in the moved bound of each of its joints. With weights
// that add up to 1 and none negative it lies in any sphere round those; other weights can take it
// further by a known amount.
static inline Float4 allow_for_weights(Float4 sphere, const BoughDeformLimits *limits) {
    double x = sphere[0], y = sphere[1], z = sphere[2];
    if (sphere[3] >= 0)
        sphere[3] = sphere[3] * limits->largest_weight_sum +
                    (float)sqrt(x * x + y * y + z * z) * limits->largest_weight_excess;
    return sphere;
}

static inline void flush(BoughBoundQueue *queue) {
    const BoughFourSpheres *fours = queue->spheres;
    const BoughQueuedBound *bounds = queue->bounds;
    size_t count = queue->count;
    Float4 spheres[BOUGH_QUEUED_FOURS];
    for (size_t i = 0; i < count; i++)
        spheres[i] = center_of(fours + bounds[i].first, fours + bounds[i].end);
    for (size_t i = 0; i < count; i++)
        spheres[i] = enclose(fours + bounds[i].first, fours + bounds[i].end, spheres[i]);
    for (size_t i = 0; i < count; i++) {
        Float4 sphere = spheres[i];
        if (!bounds[i].is_first)
            sphere = f4_of_bound(bough_bound_merge(*bounds[i].result, f4_to_bound(sphere)));
        f4_store(bounds[i].result,
                 bounds[i].is_last ? allow_for_weights(sphere, bounds[i].limits) : sphere);
    }
    queue->count = 0;
}

BOUGH_WITH_AVX2 static void flush_with_avx2(BoughBoundQueue *queue) {
    flush(queue);
}

void bough_bounds_flush(BoughBoundQueue *queue) {
    (bough_has_avx2() ? flush_with_avx2 : flush)(queue);
}

static inline void move_all(const BoughJointBounds *fours, size_t count, const BoughAffine *palette,
                            float reach, BoughFourSpheres *out) {
    for (size_t i = 0; i < count; i++) out[i] = moved(&fours[i], palette, reach);
}

BOUGH_WITH_AVX2 static void move_with_avx2(const BoughJointBounds *fours, size_t count,
                                           const BoughAffine *palette, float reach,
                                           BoughFourSpheres *out) {
    move_all(fours, count, palette, reach, out);
}

bool bough_bound_later(BoughBoundQueue *queue, BoughGeometry *geometry, const BoughAffine *palette,
                       float reach, BoughBound *result) {
    const BoughDeformLimits *limits = geometry->limits;
    if (!limits->joint_bounds && !bound_joints(geometry)) return false;
    *result = BOUGH_EMPTY_BOUND;
    for (size_t done = 0, count; done < limits->joint_bound_count; done += count) {
        size_t left = limits->joint_bound_count - done;
        count = left < BOUGH_QUEUED_FOURS ? left : BOUGH_QUEUED_FOURS;
        if (queue->count && queue->bounds[queue->count - 1].end + count > BOUGH_QUEUED_FOURS)
            bough_bounds_flush(queue);
        uint32_t first = queue->count ? queue->bounds[queue->count - 1].end : 0;
        (bough_has_avx2() ? move_with_avx2 : move_all)(limits->joint_bounds + done, count, palette,
                                                       reach, queue->spheres + first);
        queue->bounds[queue->count++] = (BoughQueuedBound){
            result, limits, first, first + (uint32_t)count, !done, count == left};
    }
    return true;
}
