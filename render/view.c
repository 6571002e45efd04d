#include "view_internal.h"

#include <string.h>

// The ratio of near to far that a 24-bit depth buffer still serves well.
#define LEAST_NEAR_SHARE 2e-4F

static const BoughLook looks[] = {
    {0},
    {.per_pixel_light = true},
    {.rows = 480, .color_16_bit = true, .dither = true},
    {.rows = 200, .color_16_bit = true, .nearest_texels = true},
    {.rows = 240,
     .color_16_bit = true,
     .dither = true,
     .snap_vertices = true,
     .affine_textures = true,
     .nearest_texels = true},
};

const char *const *bough_look_names(void) {
    static const char *const names[] = {"classic", "smooth", "voodoo", "software", "psx", NULL};
    return names;
}

bool bough_look_named(const char *name, BoughLook *look, BoughError *error) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(looks); i++) {
        if (strcmp(name, bough_look_names()[i]) != 0) continue;
        *look = looks[i];
        return true;
    }
    return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                      "no look '%s'; choose from classic, smooth, voodoo, software and psx", name);
}

static bool is_positive(float number) {
    return number > 0 && number < INFINITY;
}

// No more than `most`, and no less than a pixel.
static uint32_t side_within(double side, uint32_t most) {
    return (uint32_t)fmin(fmax(round(side), 1), most);
}

BoughViewport bough_view_letterbox(const BoughView *view) {
    BoughViewport whole = view->viewport;
    if (!view->camera || !is_positive(view->camera->aspect)) return whole;
    double aspect = view->camera->aspect;
    uint32_t width = side_within(whole.height * aspect, whole.width);
    uint32_t height = side_within(whole.width / aspect, whole.height);
    return (BoughViewport){(int32_t)(whole.x + (int64_t)(whole.width - width) / 2),
                           (int32_t)(whole.y + (int64_t)(whole.height - height) / 2), width,
                           height};
}

static BoughVec3 direction_or(BoughVec3 direction, BoughVec3 otherwise) {
    return is_positive(bough_vec3_length(direction)) ? bough_vec3_normalize(direction) : otherwise;
}

static void place(BoughFrustum *frustum, BoughVec3 eye, BoughVec3 forward, BoughVec3 up) {
    forward = direction_or(forward, bough_vec3(0, 0, -1));
    BoughVec3 right = bough_vec3_cross(forward, direction_or(up, bough_vec3(0, 1, 0)));
    if (bough_vec3_dot(right, right) < 1e-10F) // it looks along its up
        right = bough_vec3_cross(forward, fabsf(forward.y) < 0.9F ? bough_vec3(0, 1, 0)
                                                                  : bough_vec3(0, 0, -1));
    up = bough_vec3_normalize(bough_vec3_cross(right, forward));
    frustum->viewpoint = (BoughViewpoint){.eye = eye, .forward = forward, .up = up};

    const BoughVec3 axes[] = {bough_vec3_cross(forward, up), up, bough_vec3_scale(forward, -1)};
    for (size_t i = 0; i < 3; i++) {
        const float row[] = {axes[i].x, axes[i].y, axes[i].z, -bough_vec3_dot(axes[i], eye)};
        memcpy(frustum->world_to_eye.rows[i], row, sizeof row);
        for (size_t j = 0; j < 3; j++) frustum->eye_to_world.rows[j][i] = row[j];
    }
    frustum->eye_to_world.rows[0][3] = eye.x;
    frustum->eye_to_world.rows[1][3] = eye.y;
    frustum->eye_to_world.rows[2][3] = eye.z;
}

// An orthographic view must have a far plane, and leaves room behind the scene for reflections.
static void fit_depth(BoughFrustum *frustum, float near, float far, BoughBound scene) {
    const BoughViewpoint *from = &frustum->viewpoint;
    float middle = bough_vec3_dot(bough_vec3_sub(scene.center, from->eye), from->forward);
    float radius = scene.radius * 1.01F + fabsf(middle) * 0.01F, end = middle + radius;
    if (!(scene.radius >= 0) || !isfinite(end)) {
        middle = 0;
        end = radius = 500;
    }
    if (!(end > 0)) end = radius > 0 ? radius : 1;
    if (!is_positive(near) && from->orthographic)
        near = fmaxf(middle - radius, 0);
    else if (!is_positive(near))
        near =
            fmaxf(middle - radius, (is_positive(far) ? fminf(far, end) : end) * LEAST_NEAR_SHARE);
    if (is_positive(far) && far <= near) near = far / 2;
    frustum->endless = !is_positive(far) && !from->orthographic;
    if (!is_positive(far)) far = fmaxf(from->orthographic ? end + 2 * radius : end, near * 1.01F);
    frustum->near = near;
    frustum->far = far;
}

static void project(BoughFrustum *frustum) {
    float *m = frustum->projection, near = frustum->near, far = frustum->far;
    m[0] = 1 / frustum->extent.x;
    m[5] = 1 / frustum->extent.y;
    if (frustum->viewpoint.orthographic) {
        m[10] = -2 / (far - near);
        m[14] = -(far + near) / (far - near);
        m[15] = 1;
        return;
    }
    m[10] = frustum->endless ? -1 + 5e-7F : -(far + near) / (far - near);
    m[11] = -1;
    m[14] = near * (m[10] - 1);
}

BoughFrustum bough_view_frustum(const BoughView *view, BoughBound scene) {
    BoughFrustum frustum = {0};
    const BoughCamera *camera = view->camera;
    float height = view->height, aspect = bough_viewport_aspect(view->viewport);
    if (camera) {
        const BoughAffine *world = &camera->base.world;
        place(&frustum, bough_affine_column(world, 3),
              bough_affine_direction(world, camera->forward),
              bough_affine_direction(world, camera->up));
        height = camera->projection == BOUGH_PROJECTION_ORTHOGRAPHIC ? fabsf(camera->height) : 0;
        if (is_positive(camera->aspect)) aspect = camera->aspect;
    } else {
        place(&frustum, view->eye, bough_vec3_sub(view->target, view->eye), view->up);
    }
    BoughViewpoint *from = &frustum.viewpoint;
    from->orthographic = is_positive(height);
    float half =
        from->orthographic ? height / 2 : bough_half_fov_tangent(camera ? camera->fov : view->fov);
    frustum.extent = (BoughVec2){half * aspect, half};
    from->pixels_per_unit =
        (float)view->viewport.height / (float)bough_view_pixel_size(view) / (2 * half);
    from->lod_bias = is_positive(view->lod_bias) ? view->lod_bias : 1;
    fit_depth(&frustum, camera ? camera->near : view->near, camera ? camera->far : view->far,
              scene);
    project(&frustum);
    return frustum;
}

BoughVec3 bough_frustum_point(const BoughFrustum *frustum, float x, float y, float depth) {
    float spread = frustum->viewpoint.orthographic ? 1 : depth;
    return bough_affine_point(
        &frustum->eye_to_world,
        bough_vec3(x * frustum->extent.x * spread, y * frustum->extent.y * spread, -depth));
}
