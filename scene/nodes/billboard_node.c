#include "../billboard_node.h"

#include "../node_internal.h"

#include <math.h>

// The unit vector along the part of `v` that is square to the unit `axis`; zero if next to none.
static BoughVec3 square_to(BoughVec3 v, BoughVec3 axis) {
    BoughVec3 rest = bough_vec3_sub(v, bough_vec3_scale(axis, bough_vec3_dot(v, axis)));
    return bough_vec3_dot(rest, rest) > 1e-10F ? bough_vec3_normalize(rest) : bough_vec3(0, 0, 0);
}

static bool is_zero(BoughVec3 v) {
    return !(bough_vec3_dot(v, v) > 0);
}

static BoughQuat rotation_for(const BoughBillboardNode *billboard, const BoughAffine *world,
                              const BoughViewpoint *view) {
    BoughVec3 front = bough_vec3_normalize(bough_affine_direction(world, billboard->front));
    BoughVec3 up = bough_vec3_normalize(bough_affine_direction(world, billboard->axis));
    // A picture flattened along its front still has one.
    if (is_zero(front)) front = bough_affine_normal(world, billboard->front);
    BoughVec3 aim =
        billboard->mode == BOUGH_BILLBOARD_SCREEN || view->orthographic
            ? bough_vec3_scale(view->forward, -1)
            : bough_vec3_normalize(bough_vec3_sub(view->eye, bough_affine_column(world, 3)));
    bool axial = billboard->mode == BOUGH_BILLBOARD_AXIS;
    if (axial) {
        front = square_to(front, up);
        aim = square_to(aim, up);
    }
    if (is_zero(front) || is_zero(aim)) return bough_quat_identity();
    if (!axial && !billboard->rigid) return bough_quat_between(front, aim);
    return bough_quat_mul(bough_quat_look(aim, axial ? up : view->up),
                          bough_quat_inverse(bough_quat_look(front, up)));
}

BoughAffine bough_billboard_turn(const BoughBillboardNode *billboard, const BoughAffine *world,
                                 const BoughViewpoint *view) {
    BoughQuat rotation = bough_quat_normalize(rotation_for(billboard, world, view));
    BoughVec3 origin = bough_affine_column(world, 3);
    return bough_affine_compose(bough_vec3_sub(origin, bough_quat_rotate(rotation, origin)),
                                rotation, bough_vec3(1, 1, 1));
}

static BoughBound adjust_bound(const BoughNode *node, BoughBound bound) {
    if (!(bound.radius >= 0)) return bound;
    BoughVec3 origin = bough_affine_column(&node->world, 3);
    float radius = bound.radius + bough_vec3_length(bough_vec3_sub(bound.center, origin));
    return (BoughBound){origin,
                        radius + (radius + bough_vec3_length(origin)) * 4 * BOUGH_BOUND_SLACK};
}

BOUGH_DEFINE_TYPE(
    BoughBillboardNode, BoughNode, .help = "Turns its children to face the view",
    .methods = &(const BoughNodeMethods){.adjust_bound = adjust_bound},
    BOUGH_FIELDS(
        BOUGH_CHOICE_FIELD(
            BoughBillboardNode, mode, BOUGH_CHOICES("screen", "eye", "axis"),
            .help = "Parallel to the screen, aimed at the eye, or turning about its axis"),
        BOUGH_FIELD(BoughBillboardNode, rigid, .initial = {1},
                    .help = "Its axis follows the camera's up; false takes the smallest turn"),
        BOUGH_FIELD(BoughBillboardNode, front, .initial = {0, 0, 1},
                    .help = "What faces the view, in its own space"),
        BOUGH_FIELD(BoughBillboardNode, axis, .initial = {0, 1, 0},
                    .help = "Its up, in its own space")));
