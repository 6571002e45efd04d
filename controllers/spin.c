#include "../scene/controller_internal.h"
#include "common_internal.h"
#include "modifier_internal.h"

static inline BoughSineCosine half_angle_at(const BoughController *controller, double time) {
    return bough_sine_cosine(((const BoughSpinController *)controller)->rate * time / 2);
}

static inline Float4 turn_of(const BoughController *controller, BoughSineCosine half) {
    return f4_quat_about(((const BoughSpinController *)controller)->axis, half);
}

static inline void turn_by(BoughController *controller, BoughObject *target, Float4 turn) {
    if (!bough_prepared_type_derives(target->type, BOUGH_TYPE(BoughNode))) return;
    BoughNode *node = (BoughNode *)target;
    Float4 turned = f4_quat_mul(f4_quat_normalize(f4_load(&node->rotation)), turn);
    bough_modify_rotation((BoughModifier *)controller, node, turned);
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    turn_by(controller, target, turn_of(controller, half_angle_at(controller, time)));
}

// Each step is a long chain, so it is taken for a whole group, whose chains overlap one another and
// the wait for its nodes.
static void run_batch(BoughController *const *controllers, size_t count, double time) {
    enum {
        GROUP = 16
    };
    static const BoughControllerMethods without_span = {0};
    for (size_t first = 0; first < count; first += GROUP) {
        BoughController *const *group = controllers + first;
        size_t size = count - first < GROUP ? count - first : GROUP;
        BoughSineCosine halves[GROUP];
        Float4 turns[GROUP];
        for (size_t i = 0; i < size; i++) {
            if (first + GROUP + i < count)
                bough_fetch(group[GROUP + i], sizeof(BoughSpinController));
            bough_fetch(group[i]->owner, sizeof(BoughNode));
            bough_fetch_line(((BoughModifier *)group[i])->undo);
            double start, end;
            bough_find_span(group[i], &without_span, &start, &end);
            halves[i] =
                half_angle_at(group[i], bough_control_time(&group[i]->timing, start, end, time));
        }
        for (size_t i = 0; i < size; i++) turns[i] = turn_of(group[i], halves[i]);
        for (size_t i = 0; i < size; i++)
            if (group[i]->timing.active) turn_by(group[i], group[i]->owner, turns[i]);
    }
}

BOUGH_DEFINE_TYPE(BoughSpinController, BoughModifier,
                  .help = "Turns a node steadily, from the rotation it has",
                  .validate = bough_validate_node_target,
                  .methods = &(const BoughControllerMethods){.apply = apply,
                                                             .restore = bough_restore_rotation,
                                                             .drives = bough_drives_rotation,
                                                             .run_batch = run_batch,
                                                             .traits = BOUGH_MINDS_ONLY_TARGET},
                  BOUGH_FIELDS(BOUGH_FIELD(BoughSpinController, axis, .initial = {0, 1, 0},
                                           .help = "In the node's own space"),
                               BOUGH_FIELD(BoughSpinController, rate, .initial = {1},
                                           .help = "Radians a second")));
