// Planes: a unit normal in x, y and z, and in w the signed distance of the origin.
#pragma once

#include "../math.h"

static inline BoughVec3 bough_plane_normal(BoughVec4 plane) {
    return bough_vec3(plane.x, plane.y, plane.z);
}

static inline float bough_plane_distance(BoughVec4 plane, BoughVec3 point) {
    return bough_vec3_dot(bough_plane_normal(plane), point) + plane.w;
}

static inline BoughVec4 bough_plane_through(BoughVec3 point, BoughVec3 normal) {
    normal = bough_vec3_normalize(normal);
    return (BoughVec4){normal.x, normal.y, normal.z, -bough_vec3_dot(normal, point)};
}

// The plane normal . point = offset, after a transform.
static inline BoughVec4 bough_plane_transform(BoughVec3 normal, float offset,
                                              const BoughAffine *m) {
    float squared = bough_vec3_dot(normal, normal);
    BoughVec3 point = bough_vec3_scale(normal, squared > 0 ? offset / squared : 0);
    return bough_plane_through(bough_affine_point(m, point), bough_affine_normal(m, normal));
}
