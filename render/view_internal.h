#pragma once

#include "../scene/math/plane_internal.h"
#include "view.h"

#include <math.h>

// How many pixels of the viewport, each way, show one that is drawn. A whole number keeps them
// even.
static inline uint32_t bough_view_pixel_size(const BoughView *view) {
    uint64_t rows = view->look.rows, size = rows ? (view->viewport.height + rows / 2) / rows : 1;
    return size ? (uint32_t)size : 1;
}

// Half the height of the view at a distance of 1.
static inline float bough_half_fov_tangent(float degrees) {
    return (float)tan((degrees > 1e-6F && degrees < 180 ? degrees : 60) * BOUGH_PI / 360);
}

static inline float bough_viewport_aspect(BoughViewport viewport) {
    return viewport.width && viewport.height ? (float)viewport.width / (float)viewport.height : 1;
}

// The same picture as seen in a mirror.
static inline BoughFrustum bough_frustum_reflect(BoughFrustum frustum, BoughVec4 plane) {
    BoughAffine mirror = bough_affine_identity();
    const float p[] = {plane.x, plane.y, plane.z, plane.w};
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 4; column++)
            mirror.rows[row][column] -= 2 * p[row] * p[column];
    frustum.world_to_eye = bough_affine_mul(&frustum.world_to_eye, &mirror);
    frustum.eye_to_world = bough_affine_mul(&mirror, &frustum.eye_to_world);
    BoughViewpoint *from = &frustum.viewpoint;
    from->eye = bough_affine_point(&mirror, from->eye);
    from->forward = bough_affine_direction(&mirror, from->forward);
    from->up = bough_affine_direction(&mirror, from->up);
    return frustum;
}
