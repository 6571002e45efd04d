#include "pick.h"

static BoughRay ray_through(const BoughFrustum *frustum, BoughViewport viewport, float x, float y) {
    float across = 2 * x / (float)viewport.width - 1, up = 1 - 2 * y / (float)viewport.height;
    BoughRay ray = bough_segment(bough_frustum_point(frustum, across, up, frustum->near),
                                 bough_frustum_point(frustum, across, up, frustum->far));
    ray.segment = !frustum->endless;
    return ray;
}

BoughRay bough_pixel_ray(const BoughNode *top, const BoughView *view, float x, float y) {
    BoughFrustum frustum = bough_view_frustum(view, bough_node_bound(top));
    return ray_through(&frustum, view->viewport, x, y);
}

BoughHit bough_pick_pixel(BoughNode *top, const BoughView *view, float x, float y,
                          const BoughPickOptions *options, BoughError *error) {
    BoughFrustum frustum = bough_view_frustum(view, bough_node_bound(top));
    BoughPickOptions seen = options ? *options : (BoughPickOptions){0};
    if (!seen.view) seen.view = &frustum.viewpoint;
    return bough_pick(top, ray_through(&frustum, view->viewport, x, y), &seen, error);
}

bool bough_point_to_pixel(const BoughNode *top, const BoughView *view, BoughVec3 point,
                          BoughVec2 *pixel) {
    BoughFrustum frustum = bough_view_frustum(view, bough_node_bound(top));
    BoughVec3 seen =
        bough_affine_direction(&frustum.world_to_eye, bough_vec3_sub(point, frustum.viewpoint.eye));
    if (!(seen.z < 0)) return false;
    float spread = frustum.viewpoint.orthographic ? 1 : -seen.z;
    pixel->x = (1 + seen.x / (frustum.extent.x * spread)) * (float)view->viewport.width / 2;
    pixel->y = (1 - seen.y / (frustum.extent.y * spread)) * (float)view->viewport.height / 2;
    return true;
}
