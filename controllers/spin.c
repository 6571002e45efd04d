#include "../scene/controller_internal.h"
#include "common_internal.h"
#include "modifier_internal.h"

static void apply(BoughController *controller, BoughObject *target, double time) {
    BoughSpinController *self = (BoughSpinController *)controller;
    BoughNode *node = bough_cast(BoughNode, target);
    if (!node) return;
    BoughQuat turn = bough_quat_axis_angle(self->axis, self->rate * time);
    bough_modify_rotation(&self->base, node,
                          bough_quat_mul(bough_quat_normalize(node->rotation), turn));
}

BOUGH_DEFINE_TYPE(BoughSpinController, BoughModifier,
                  .help = "Turns a node steadily, from the rotation it has",
                  .validate = bough_validate_node_target,
                  .methods = &(const BoughControllerMethods){.apply = apply,
                                                             .restore = bough_restore_rotation,
                                                             .drives = bough_drives_rotation,
                                                             .traits = BOUGH_MINDS_ONLY_TARGET},
                  BOUGH_FIELDS(BOUGH_FIELD(BoughSpinController, axis, .initial = {0, 1, 0},
                                           .help = "In the node's own space"),
                               BOUGH_FIELD(BoughSpinController, rate, .initial = {1},
                                           .help = "Radians a second")));
