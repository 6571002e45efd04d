#include "common_internal.h"
#include "modifier_internal.h"

static void apply(BoughController *controller, BoughObject *target, double time) {
    (void)time;
    BoughLookAtController *self = (BoughLookAtController *)controller;
    BoughNode *node = bough_cast(BoughNode, target), *at = bough_weak_get(self->at);
    if (!node) return;
    BoughAffine from_at = at ? bough_node_compute_world(at) : bough_affine_identity();
    BoughAffine to_parent =
        node->parent ? bough_node_compute_world(node->parent) : bough_affine_identity();
    if (!bough_affine_invert(&to_parent, &to_parent)) return;

    // In the parent's space the aim is exact under any scale or mirroring above the node.
    BoughVec3 point = bough_affine_point(&to_parent, bough_affine_point(&from_at, self->point));
    BoughVec3 direction = bough_vec3_sub(point, node->translation);
    if (!(bough_vec3_length(direction) > 0)) return;
    BoughVec3 up = bough_affine_direction(&to_parent, self->world_up);
    bough_modify_rotation(&self->base, node,
                          f4_of_quat(bough_aim(self->forward, self->up, direction, up)));
}

BOUGH_DEFINE_TYPE(
    BoughLookAtController, BoughModifier, .help = "Turns a node towards another, or to a point",
    .validate = bough_validate_node_target,
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .restore = bough_restore_rotation,
                                               .drives = bough_drives_rotation,
                                               .stage = BOUGH_STAGE_WORLD},
    BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughLookAtController, at, WEAK, BoughNode,
                                  .help = "What to look at"),
                 BOUGH_FIELD(BoughLookAtController, point,
                             .help = "In the space of `at`, or the world's without it"),
                 BOUGH_FIELD(BoughLookAtController, forward, .initial = {0, 0, -1},
                             .help = "The node's axis that points there"),
                 BOUGH_FIELD(BoughLookAtController, up, .initial = {0, 1, 0},
                             .help = "The node's axis that is kept upright"),
                 BOUGH_FIELD(BoughLookAtController, world_up, .initial = {0, 1, 0},
                             .help = "Upright, in world space")));
