#include "rig.h"

#include <math.h>

static const float RADIANS_A_POINT = 0.007F, STEEPEST = 1.56F, ZOOM_A_NOTCH = 0.86F;

static BoughVec3 forward_of(const BoughView *view) {
    return bough_view_frustum(view, (BoughBound){0}).viewpoint.forward;
}

static BoughVec3 right_of(const BoughView *view) {
    BoughFrustum frustum = bough_view_frustum(view, (BoughBound){0});
    return bough_affine_column(&frustum.eye_to_world, 0);
}

static bool is_orthographic(const BoughView *view) {
    return !view->camera && view->height > 0;
}

// What perspective shows from bottom to top, at a distance of 1.
static float spread_of(const BoughView *view) {
    return 2 * bough_view_frustum(&(BoughView){.fov = view->fov}, (BoughBound){0}).extent.y;
}

static void stand_back(BoughView *view, BoughVec3 forward, float distance) {
    view->eye = bough_vec3_sub(view->target, bough_vec3_scale(forward, distance));
}

float rig_distance(const BoughView *view) {
    if (is_orthographic(view)) return view->height / spread_of(view);
    float distance = bough_vec3_length(bough_vec3_sub(view->target, view->eye));
    return distance > 0 ? distance : 1;
}

void rig_leave_camera(BoughView *view, const BoughScene *scene) {
    const BoughCamera *camera = view->camera;
    if (!camera) return;
    BoughBound bound = bough_node_bound(scene->root);
    BoughViewpoint from = bough_view_frustum(view, bound).viewpoint;
    float depth = bough_vec3_dot(bough_vec3_sub(bound.center, from.eye), from.forward);
    if (!(depth > bound.radius * 0.01F)) depth = bound.radius > 0 ? bound.radius / 2 : 1;
    view->camera = NULL;
    view->eye = from.eye;
    view->target = bough_vec3_add(from.eye, bough_vec3_scale(from.forward, depth));
    view->up = bough_scene_up(scene);
    if (!from.orthographic) view->fov = camera->fov;
}

// Where z is up the front is seen from -y, so that x runs to the right as it does from the top.
static BoughVec3 sight_from(Side side, BoughVec3 up) {
    BoughVec3 front = up.z > 0.5F ? bough_vec3(0, -1, 0) : bough_vec3(0, 0, 1);
    BoughVec3 back = side == SIDE_FRONT ? front
                     : side == SIDE_TOP ? up
                                        : bough_vec3_cross(up, front);
    return bough_vec3_scale(back, -1);
}

void rig_look_from(BoughView *view, Side side) {
    float distance = rig_distance(view);
    view->height = distance * spread_of(view);
    stand_back(view, sight_from(side, view->up), distance);
}

Side rig_side(const BoughView *view) {
    for (Side side = SIDE_FRONT; is_orthographic(view) && side <= SIDE_TOP; side++)
        if (bough_vec3_dot(forward_of(view), sight_from(side, view->up)) > 0.9F) return side;
    return SIDE_NONE;
}

void rig_leave_side(BoughView *view) {
    if (is_orthographic(view)) stand_back(view, forward_of(view), rig_distance(view));
    view->height = view->far = 0;
}

void rig_stand_clear(BoughView *view, BoughBound bound) {
    float reach = bough_vec3_length(bough_vec3_sub(bound.center, view->target)) + bound.radius;
    reach = (bound.radius >= 0 && isfinite(reach) ? reach : 0) + 2 * view->height;
    stand_back(view, sight_from(rig_side(view), view->up), reach);
    view->near = view->height / 2;
    view->far = 2 * reach;
}

// From the eye to the target after a turn, which stops short of the poles.
static BoughVec3 turned_sight(const BoughView *view, BoughVec2 drag) {
    BoughVec3 forward = forward_of(view);
    float pitch = asinf(fmaxf(-1, fminf(1, bough_vec3_dot(forward, view->up))));
    float wanted = fmaxf(-STEEPEST, fminf(STEEPEST, pitch - drag.y * RADIANS_A_POINT));
    BoughQuat turn = bough_quat_mul(bough_quat_axis_angle(view->up, -drag.x * RADIANS_A_POINT),
                                    bough_quat_axis_angle(right_of(view), wanted - pitch));
    return bough_vec3_scale(bough_quat_rotate(turn, forward), rig_distance(view));
}

void rig_orbit(BoughView *view, BoughVec2 drag) {
    rig_leave_side(view);
    view->eye = bough_vec3_sub(view->target, turned_sight(view, drag));
}

void rig_look_around(BoughView *view, BoughVec2 drag) {
    BoughVec2 gentler = {drag.x / 2, drag.y / 2};
    view->target = bough_vec3_add(view->eye, turned_sight(view, gentler));
}

static void shift(BoughView *view, BoughVec3 by) {
    view->eye = bough_vec3_add(view->eye, by);
    view->target = bough_vec3_add(view->target, by);
}

void rig_pan(BoughView *view, BoughVec2 drag, float height) {
    BoughFrustum frustum = bough_view_frustum(view, (BoughBound){0});
    float unit = spread_of(view) * rig_distance(view) / height;
    shift(view, bough_affine_direction(&frustum.eye_to_world,
                                       bough_vec3(-drag.x * unit, drag.y * unit, 0)));
}

void rig_zoom(BoughView *view, float notches) {
    // Any nearer, and a float could no longer tell the eye from the target.
    float nearest = fmaxf(bough_vec3_length(view->target) * 1e-4F, 1e-6F);
    float distance = fminf(fmaxf(rig_distance(view) * powf(ZOOM_A_NOTCH, notches), nearest), 1e12F);
    if (is_orthographic(view))
        view->height = distance * spread_of(view);
    else
        stand_back(view, forward_of(view), distance);
}

void rig_fly(BoughView *view, BoughVec3 way) {
    if (is_orthographic(view)) { // where going forwards would change nothing
        rig_pan(view, (BoughVec2){-way.x, way.y}, 1);
        rig_zoom(view, -way.z / logf(ZOOM_A_NOTCH));
        return;
    }
    BoughVec3 across =
        bough_vec3_add(bough_vec3_scale(right_of(view), way.x), bough_vec3_scale(view->up, way.y));
    shift(view, bough_vec3_scale(bough_vec3_add(across, bough_vec3_scale(forward_of(view), way.z)),
                                 rig_distance(view)));
}
