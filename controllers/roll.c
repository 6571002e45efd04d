#include "roll.h"

#include "common_internal.h"
#include "modifier_internal.h"

static bool has_angle(const BoughRollController *self) {
    return self->angle && bough_keyframe_width(self->angle) == 1;
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    BoughRollController *self = (BoughRollController *)controller;
    BoughNode *node = bough_cast(BoughNode, target);
    if (!node || !has_angle(self)) return;
    float angle;
    bough_keyframe_sample(self->angle, time, &angle);
    BoughQuat roll = bough_quat_axis_angle(self->axis, angle);
    bough_modify_rotation(&self->base, node,
                          f4_quat_mul(f4_load(&node->rotation), f4_of_quat(roll)));
}

static void span(const BoughController *controller, double *start, double *end) {
    const BoughRollController *self = (const BoughRollController *)controller;
    *start = *end = 0;
    if (has_angle(self)) bough_controller_span(self->angle, start, end);
}

BOUGH_DEFINE_TYPE(BoughRollController, BoughModifier,
                  .help = "Rolls a node by keyed angles, after a look-at",
                  .validate = bough_validate_node_target,
                  .methods = &(const BoughControllerMethods){.apply = apply,
                                                             .span = span,
                                                             .restore = bough_restore_rotation,
                                                             .drives = bough_drives_rotation,
                                                             .stage = BOUGH_STAGE_WORLD},
                  BOUGH_FIELDS(BOUGH_FIELD(BoughRollController, axis, .initial = {0, 0, -1},
                                           .help = "In the node's own space"),
                               BOUGH_LINK_FIELD(BoughRollController, angle, LINK,
                                                BoughKeyframeController,
                                                .help = "Keys of radians")));
