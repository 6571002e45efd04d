// Bounding a skinned geometry by its joints, with no look at its vertices after the first.
#include "../../object/memory.h"
#include "../graph/enclose_internal.h"
#include "geometry_internal.h"

enum {
    MOST_AT_ONCE = 32 // fours of joints
};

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

bool bough_geometry_bound_joints(BoughGeometry *geometry) {
    const BoughGeometryData *data = &geometry->data;
    if (geometry->limits->joint_bounds) return true;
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

typedef struct Spheres {
    Float4 center[3], radius;
} Spheres;

// As rows_bound, a joint to a lane.
static inline Spheres moved(const BoughJointBounds *four, const BoughAffine *palette, float reach) {
    Spheres out;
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

// A sphere that is not a number is passed over, as its radius is NaN.
static inline Float4 enclose(const BoughJointBounds *bounds, size_t count,
                             const BoughAffine *palette, float reach) {
    Spheres all[MOST_AT_ONCE];
    const Float4 far = f4_all(INFINITY);
    Float4 low[4] = {far, far, far, far}, high[4] = {-far, -far, -far, -far};
    for (size_t i = 0; i < count; i++) {
        Spheres four = all[i] = moved(&bounds[i], palette, reach);
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            low[axis] = f4_min(four.center[axis] - four.radius, low[axis]);
            high[axis] = f4_max(four.center[axis] + four.radius, high[axis]);
        }
    }
    f4_transpose(low);
    f4_transpose(high);
    BoughSpread spread = {.low = f4_min(f4_min(low[0], low[1]), f4_min(low[2], low[3])),
                          .high = f4_max(f4_max(high[0], high[1]), f4_max(high[2], high[3]))};
    if (spread.low[0] > spread.high[0]) return BOUGH_NO_SPHERE;
    Float4 center = bough_spread_center(&spread), farthest = f4_all(0);
    for (size_t i = 0; i < count; i++) {
        Float4 x = all[i].center[0] - center[0], y = all[i].center[1] - center[1];
        Float4 z = all[i].center[2] - center[2];
        farthest = f4_max(f4_sqrt(x * x + y * y + z * z) + all[i].radius, farthest);
    }
    return bough_enclosing_sphere(center, farthest);
}

BoughBound bough_enclose_joints(const BoughJointBounds *bounds, size_t count,
                                const BoughAffine *palette, float reach) {
    BoughBound whole = BOUGH_EMPTY_BOUND, part;
    for (size_t first = 0; first < count; first += MOST_AT_ONCE) {
        size_t left = count - first;
        f4_store(&part, enclose(bounds + first, left < MOST_AT_ONCE ? left : MOST_AT_ONCE, palette,
                                reach));
        whole = first ? bough_bound_merge(whole, part) : part;
    }
    return whole;
}
