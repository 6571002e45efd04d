// Bounds against the planes of a view. A sphere gets the same answer alone as among four.
#pragma once

#include "../scene/math/box_tree_internal.h"

#include <math.h>

// Inward-facing planes, four to a group: the sides; then near, far and a mirror's own.
typedef struct BoughPlanes {
    struct {
        Float4 x, y, z, w;
    } groups[2];
    uint32_t mask; // a bit for each that is in use
} BoughPlanes;

// What lies inside some of them.
typedef struct BoughVolume {
    const BoughPlanes *planes;
    uint32_t mask;
} BoughVolume;

// False if the sphere is outside. Otherwise clears the bits of the planes that it is wholly inside.
static inline bool bough_planes_admit(const BoughPlanes *planes, BoughBound bound, uint32_t *mask) {
    for (unsigned i = 0; i < 2; i++) {
        unsigned tested = *mask >> 4 * i & 15;
        if (!tested) continue;
        Float4 distance =
            (planes->groups[i].x * bound.center.x + planes->groups[i].y * bound.center.y) +
            (planes->groups[i].z * bound.center.z + planes->groups[i].w);
        if (bough_lane_bits(distance < -bound.radius) & tested) return false;
        *mask &= ~(bough_lane_bits(distance >= bound.radius) << 4 * i);
    }
    return true;
}

static inline Float4 bough_distances(const BoughPlanes *planes, unsigned index,
                                     const Float4 point[3]) {
    const unsigned group = index / 4, lane = index % 4;
    return (planes->groups[group].x[lane] * point[0] + planes->groups[group].y[lane] * point[1]) +
           (planes->groups[group].z[lane] * point[2] + planes->groups[group].w[lane]);
}

// These take a bound to each lane, and give a bit for each that may reach into the volume.

static inline unsigned bough_spheres_inside(BoughVolume volume, const Float4 parts[4]) {
    Mask4 inside = parts[3] >= 0;
    for (uint32_t bits = volume.mask; bits; bits &= bits - 1)
        inside &=
            ~(bough_distances(volume.planes, (unsigned)__builtin_ctz(bits), parts) < -parts[3]);
    return bough_lane_bits(inside);
}

static inline unsigned bough_boxes_inside(BoughVolume volume, const BoughTreeBoxes *boxes) {
    Mask4 inside = {-1, -1, -1, -1};
    for (uint32_t bits = volume.mask; bits; bits &= bits - 1) {
        unsigned index = (unsigned)__builtin_ctz(bits), group = index / 4, lane = index % 4;
        Float4 reach = fabsf(volume.planes->groups[group].x[lane]) * boxes->extent[0] +
                       fabsf(volume.planes->groups[group].y[lane]) * boxes->extent[1] +
                       fabsf(volume.planes->groups[group].z[lane]) * boxes->extent[2] +
                       fabsf(volume.planes->groups[group].w[lane]) * BOUGH_BOUND_SLACK;
        inside &= ~(bough_distances(volume.planes, index, boxes->center) < -reach);
    }
    return bough_lane_bits(inside);
}
