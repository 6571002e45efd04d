#include "ik.h"

#include "../object/elementary_internal.h"
#include "common_internal.h"
#include "modifier_internal.h"

enum {
    MOST_JOINTS = 256,
    MOST_GOALS = 16
};

// A goal as one joint sees it: from the joint's origin, in its parent's axes.
typedef struct LocalGoal {
    BoughVec3 effector, goal;
    float weight;
} LocalGoal;

static BoughNode *joint_node(const BoughIkController *self, size_t index) {
    return bough_weak_get(((BoughIkJoint *)bough_list_items(&self->joints)[index])->node);
}

static bool is_within(const BoughNode *node, const BoughNode *top) {
    while (node && node != top) node = node->parent;
    return node != NULL;
}

static BoughVec3 world_point(const BoughNode *node, BoughVec3 point) {
    BoughAffine world = node ? bough_node_compute_world(node) : bough_affine_identity();
    return bough_affine_point(&world, point);
}

static size_t find_local_goals(const BoughIkController *self, const BoughNode *node,
                               LocalGoal goals[MOST_GOALS]) {
    BoughAffine to_parent =
        node->parent ? bough_node_compute_world(node->parent) : bough_affine_identity();
    if (!bough_affine_invert(&to_parent, &to_parent)) return 0;
    size_t count = 0;
    for (size_t i = 0; i < bough_list_size(&self->goals) && count < MOST_GOALS; i++) {
        const BoughIkGoal *goal = bough_list_items(&self->goals)[i];
        const BoughNode *effector = bough_weak_get(goal->effector);
        if (!is_within(effector, node)) continue;
        BoughVec3 from = bough_affine_point(&to_parent, world_point(effector, bough_vec3(0, 0, 0)));
        BoughVec3 to =
            bough_affine_point(&to_parent, world_point(bough_weak_get(goal->at), goal->point));
        goals[count++] = (LocalGoal){bough_vec3_sub(from, node->translation),
                                     bough_vec3_sub(to, node->translation), goal->weight};
    }
    return count;
}

// The turn about the unit `axis` that least leaves the weighted squared distances.
static double best_turn(BoughVec3 axis, const LocalGoal *goals, size_t count) {
    double sine = 0, cosine = 0, size = 0;
    for (const LocalGoal *local = goals; local < goals + count; local++) {
        BoughVec3 from = bough_vec3_cross(axis, local->effector),
                  to = bough_vec3_cross(axis, local->goal);
        sine += local->weight * bough_vec3_dot(from, local->goal);
        cosine += local->weight * bough_vec3_dot(from, to);
        size += local->weight * bough_vec3_dot(local->effector, local->effector);
    }
    // A turn about the bone's own length changes nothing, and rounding would pick one at random.
    return fabs(sine) + fabs(cosine) > 1e-6 * size ? bough_atan2(sine, cosine) : 0;
}

// The allowed angle nearest to `angle` round the circle.
static double limit(double angle, double min_degrees, double max_degrees) {
    double middle = (min_degrees + max_degrees) * BOUGH_PI / 360;
    double half = fabs(max_degrees - min_degrees) * BOUGH_PI / 360;
    return half < BOUGH_PI
               ? middle + fmin(fmax(remainder(angle - middle, 2 * BOUGH_PI), -half), half)
               : angle;
}

static double misfit(const BoughIkJoint *joint, const double angles[3]) {
    double sum = 0;
    for (size_t i = 0; i < 3; i++)
        sum += fabs(remainder(limit(angles[i], (&joint->min.x)[i], (&joint->max.x)[i]) - angles[i],
                              2 * BOUGH_PI));
    return sum;
}

// Every rotation has two sets of angles; this takes the one that fits the limits better.
static BoughVec3 angles_within_limits(const BoughIkJoint *joint, BoughQuat q) {
    BoughAffine m = bough_affine_compose(bough_vec3(0, 0, 0), q, bough_vec3(1, 1, 1));
    double level = sqrt((double)m.rows[0][0] * m.rows[0][0] + (double)m.rows[1][0] * m.rows[1][0]);
    double one[3] = {bough_atan2((double)m.rows[2][1], m.rows[2][2]),
                     bough_atan2((double)-m.rows[2][0], level),
                     bough_atan2((double)m.rows[1][0], m.rows[0][0])};
    if (level < 1e-6) {
        one[0] = bough_atan2((double)-m.rows[1][2], m.rows[1][1]);
        one[2] = 0;
    }
    double other[3] = {one[0] + BOUGH_PI, BOUGH_PI - one[1], one[2] + BOUGH_PI};
    const double *best = misfit(joint, other) < misfit(joint, one) - 1e-6 ? other : one;
    return (BoughVec3){(float)limit(best[0], joint->min.x, joint->max.x),
                       (float)limit(best[1], joint->min.y, joint->max.y),
                       (float)limit(best[2], joint->min.z, joint->max.z)};
}

static bool is_ball(const BoughIkJoint *joint) {
    BoughVec3 range = bough_vec3_sub(joint->max, joint->min);
    return range.x >= 360 && range.y >= 360 && range.z >= 360;
}

// With no limits there is no need of angles, which lock when y is a quarter turn.
static void turn_ball(BoughNode *node, const LocalGoal *goals, size_t count) {
    BoughVec3 axis = {0, 0, 0};
    for (const LocalGoal *local = goals; local < goals + count; local++)
        axis = bough_vec3_add(
            axis, bough_vec3_scale(bough_vec3_cross(local->effector, local->goal), local->weight));
    axis = bough_vec3_normalize(axis);
    BoughQuat turn = bough_quat_axis_angle(axis, best_turn(axis, goals, count));
    bough_node_set_rotation(node, bough_quat_normalize(bough_quat_mul(turn, node->rotation)));
}

static void turn_joint(const BoughIkController *self, size_t index, BoughVec3 *angles) {
    const BoughIkJoint *joint = bough_list_items(&self->joints)[index];
    BoughNode *node = joint_node(self, index);
    static const BoughVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    LocalGoal goals[MOST_GOALS];
    size_t count = node ? find_local_goals(self, node, goals) : 0;
    if (count && is_ball(joint)) turn_ball(node, goals, count);
    if (!count || is_ball(joint)) return;
    for (size_t i = 0; i < 3; i++) {
        // Changing one angle turns about its axis as the later angles have carried it.
        BoughVec3 later = {0, i < 1 ? angles->y : 0, i < 2 ? angles->z : 0};
        BoughVec3 axis = bough_quat_rotate(bough_quat_euler(later), axes[i]);
        float *angle = &angles->x + i, old = *angle;
        *angle = (float)limit(old + best_turn(axis, goals, count), (&joint->min.x)[i],
                              (&joint->max.x)[i]);
        BoughQuat turn = bough_quat_axis_angle(axis, *angle - old);
        for (size_t p = 0; p < count; p++)
            goals[p].effector = bough_quat_rotate(turn, goals[p].effector);
    }
    bough_node_set_rotation(node, bough_quat_euler(*angles));
}

static bool has_arrived(const BoughIkController *self) {
    for (size_t i = 0; i < bough_list_size(&self->goals); i++) {
        const BoughIkGoal *goal = bough_list_items(&self->goals)[i];
        BoughVec3 gap =
            bough_vec3_sub(world_point(bough_weak_get(goal->effector), bough_vec3(0, 0, 0)),
                           world_point(bough_weak_get(goal->at), goal->point));
        if (!(bough_vec3_length(gap) < self->tolerance)) return false;
    }
    return true;
}

// Notes which nodes the undo rows are of, since the joints may be edited. False if memory runs out.
static bool record_nodes(BoughIkController *self, size_t count) {
    BoughList *nodes = &self->undo_nodes;
    while (bough_list_size(nodes) > count)
        bough_weak_release(
            bough_list_take(nodes, bough_list_place_of(nodes, bough_list_size(nodes) - 1), 0));
    while (bough_list_size(nodes) < count)
        if (!bough_list_put(nodes, bough_list_size(nodes), NULL, 0)) return false;
    for (size_t i = 0; i < count; i++) {
        if (bough_weak_get(bough_list_items(nodes)[i]) == joint_node(self, i)) continue;
        // A list of one link that is emptied in place would lose its length.
        if (!bough_list_reserve(nodes, 2)) return false;
        bough_weak_release(bough_list_items(nodes)[i]);
        bough_list_items(nodes)[i] = bough_weak_new(joint_node(self, i));
    }
    return true;
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    (void)target, (void)time;
    BoughIkController *self = (BoughIkController *)controller;
    size_t count = bough_list_size(&self->joints);
    BoughUndo *rows = count <= MOST_JOINTS ? bough_undo_rows(&self->base, 4 * count) : NULL;
    if (!rows || !record_nodes(self, count)) return;
    BoughVec3 angles[MOST_JOINTS];
    for (size_t i = 0; i < 4 * count; i++)
        rows[i].found = joint_node(self, i / 4) ? (&joint_node(self, i / 4)->rotation.x)[i % 4] : 0;
    for (size_t i = 0; i < count; i++) {
        BoughNode *node = joint_node(self, i);
        if (!node) continue;
        angles[i] = angles_within_limits(bough_list_items(&self->joints)[i], node->rotation);
        bough_node_set_rotation(node, bough_quat_euler(angles[i]));
    }
    for (uint32_t round = 0; round < self->iterations && !has_arrived(self); round++) {
        for (size_t i = 0; i < count; i++) {
            size_t index = self->root_first ? i : count - 1 - i;
            turn_joint(self, index, &angles[index]);
        }
    }
    for (size_t i = 0; i < 4 * count; i++)
        rows[i].left = joint_node(self, i / 4) ? (&joint_node(self, i / 4)->rotation.x)[i % 4] : 0;
}

static void restore(BoughController *controller, BoughObject *target) {
    (void)target;
    BoughIkController *self = (BoughIkController *)controller;
    // A file of release 1.0.0 has rows without their nodes.
    size_t recorded = bough_list_size(&self->undo_nodes);
    size_t count = recorded ? recorded : bough_list_size(&self->joints);
    BoughUndo *rows = bough_undo_rows_left(&self->base, 4 * count);
    for (size_t i = 0; rows && i < count; i++) {
        BoughNode *node =
            recorded ? bough_weak_get(bough_list_items(&self->undo_nodes)[i]) : joint_node(self, i);
        if (node) bough_undo_restore(rows + 4 * i, bough_rotation_channel(), &node->base.base, 4);
    }
}

static bool validate(BoughObject *object, BoughError *error) {
    const BoughIkController *self = (BoughIkController *)object;
    if (bough_list_size(&self->joints) <= MOST_JOINTS &&
        bough_list_size(&self->goals) <= MOST_GOALS)
        return true;
    return bough_fail(error, BOUGH_ERROR_LIMIT,
                      "one controller takes at most %d joints and %d goals", MOST_JOINTS,
                      MOST_GOALS);
}

BOUGH_DEFINE_TYPE(
    BoughIkJoint, BoughObject, .help = "A node that inverse kinematics may turn",
    BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughIkJoint, node, WEAK, BoughNode, .help = "The joint"),
                 BOUGH_FIELD(BoughIkJoint, min, .initial = {-180, -180, -180},
                             .help = "Degrees about x, y and z, applied in that order"),
                 BOUGH_FIELD(BoughIkJoint, max, .initial = {180, 180, 180},
                             .help = "Equal to `min` locks an axis")));

BOUGH_DEFINE_TYPE(
    BoughIkGoal, BoughObject, .help = "Where inverse kinematics should bring a node",
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughIkGoal, effector, WEAK, BoughNode,
                         .help = "The node whose origin should get there"),
        BOUGH_LINK_FIELD(BoughIkGoal, at, WEAK, BoughNode, .help = "What to reach for"),
        BOUGH_FIELD(BoughIkGoal, point, .help = "In the space of `at`, or the world's without it"),
        BOUGH_FIELD(BoughIkGoal, weight, .initial = {1}, .help = "Against the other goals")));

BOUGH_DEFINE_TYPE(
    BoughIkController, BoughModifier, .help = "Turns joints to bring nodes to goals",
    .validate = validate,
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .restore = restore,
                                               .drives = bough_drives_nothing,
                                               .stage = BOUGH_STAGE_WORLD},
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughIkController, joints, LIST, BoughIkJoint,
                         .help = "From the root of the chain to its end"),
        BOUGH_LINK_FIELD(BoughIkController, goals, LIST, BoughIkGoal, .help = "What to reach"),
        BOUGH_FIELD(BoughIkController, iterations, .initial = {128}, .max = 1024,
                    .help = "Rounds over the joints, at most"),
        BOUGH_FIELD(BoughIkController, tolerance, .initial = {1e-4},
                    .help = "The distance at which it stops; Wild Magic has 0"),
        BOUGH_FIELD(BoughIkController, root_first,
                    .help = "Whether a round starts at the root of the chain"),
        BOUGH_ADDED_FIELD(BoughIkController, undo_nodes, WEAK_LIST, .target = &BoughNode_type,
                          .help = "Kept by the controller: the nodes that `undo` is of")));
