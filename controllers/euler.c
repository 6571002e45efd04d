#include "common_internal.h"
#include "keyframe_internal.h"

typedef struct BoughEulerController {
    BoughController base;
    BoughKeyframeController *x, *y, *z;
    uint32_t order;
} BoughEulerController;

static const char *const orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx", NULL};

static const BoughKeyframeController *curve_of(const BoughController *controller, int axis) {
    const BoughEulerController *self = (const BoughEulerController *)controller;
    return axis == 'x' ? self->x : axis == 'y' ? self->y : self->z;
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    BoughQuat rotation = bough_quat_identity();
    for (const char *axis = orders[((BoughEulerController *)controller)->order]; *axis; axis++) {
        const BoughKeyframeController *keys = curve_of(controller, *axis);
        if (!keys || bough_keyframe_width(keys) != 1) continue;
        float angle;
        bough_curve_sample(&keys->curve, 1, false, (float)time, &angle);
        BoughVec3 about = {(float)(*axis == 'x'), (float)(*axis == 'y'), (float)(*axis == 'z')};
        rotation = bough_quat_mul(bough_quat_axis_angle(about, angle), rotation);
    }
    BoughNode *node = bough_cast(BoughNode, target);
    if (node) bough_node_set_rotation(node, rotation);
}

static void span(const BoughController *controller, double *start, double *end) {
    *start = *end = NAN;
    for (int axis = 'x'; axis <= 'z'; axis++) {
        const BoughKeyframeController *keys = curve_of(controller, axis);
        const float *times = keys ? bough_array_data(keys->curve.times) : NULL;
        if (!times) continue;
        *start = fmin(*start, times[0]);
        *end = fmax(*end, times[bough_array_length(keys->curve.times) - 1]);
    }
    if (isnan(*start)) *start = *end = 0;
}

static bool validate(BoughObject *object, BoughError *error) {
    for (int axis = 'x'; axis <= 'z'; axis++) {
        const BoughKeyframeController *keys = curve_of((BoughController *)object, axis);
        if (keys && bough_keyframe_width(keys) > 1)
            return bough_fail(error, BOUGH_ERROR_INVALID, "each value of %c must be one angle",
                              axis);
    }
    return bough_validate_node_target(object, error);
}

#define AXIS_FIELD(axis)                                                                           \
    BOUGH_LINK_FIELD(BoughEulerController, axis, LINK, BoughKeyframeController,                    \
                     .help = "Keys of radians about " #axis)

BOUGH_DEFINE_TYPE(
    BoughEulerController, BoughController, .validate = validate,
    .help = "Drives a rotation through separate keys for each axis",
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .span = span,
                                               .drives = bough_drives_rotation,
                                               .traits = BOUGH_MINDS_ONLY_TARGET},
    BOUGH_FIELDS(AXIS_FIELD(x), AXIS_FIELD(y), AXIS_FIELD(z),
                 BOUGH_CHOICE_FIELD(BoughEulerController, order, orders,
                                    .help = "The axes, in the order they are applied")));
