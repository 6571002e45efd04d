// Spin, wave, look-at, path, flip and inverse kinematics.
#include "tests/support/nodes.h"

static BoughNode *root, *node;

static void plant(void) {
    root = bough_new(BoughNode);
    node = add_node(root, "node", 0, 0, 0);
}

static void fell(void) {
    bough_release(root);
}

TestSuite(motion, .init = plant, .fini = fell);

static BoughVec3 point_at(double time, float x, float y, float z) {
    cr_assert(bough_update(root, time));
    return world_point(node, x, y, z);
}

Test(motion, spin_builds_on_the_rotation_without_piling_up) {
    bough_node_set_rotation(node, turn(1, 0, 0, 90));
    BoughSpinController *spin = bough_new_controller(node, BOUGH_TYPE(BoughSpinController), NULL);
    spin->rate = BOUGH_PI / 2;
    point_at(0.3, 0, 0, 0);
    assert_vec3(point_at(1, 1, 0, 0), 0, 1, 0);
    bough_node_set_rotation(node, bough_quat_identity());
    assert_vec3(point_at(1, 1, 0, 0), 0, 0, -1);
    bough_remove_controller(spin);
    assert_vec3(point_at(1, 1, 0, 0), 1, 0, 0);
}

Test(motion, many_spins_each_keep_their_own_timing) {
    enum {
        COUNT = 37
    };
    BoughNode *wheels[COUNT];
    for (int i = 0; i < COUNT; i++) {
        wheels[i] = add_node(root, "", 0, 0, 0);
        for (int twice = 0; twice < 2; twice++) {
            BoughTiming *timing = bough_controller_timing(
                bough_new_controller(wheels[i], BOUGH_TYPE(BoughSpinController), NULL));
            timing->frequency = 0.1 * i;
            timing->end = 5;
            timing->active = twice || i % 3;
        }
    }
    cr_assert(bough_update(root, 1) && bough_update(root, 2));
    for (int i = 0; i < COUNT; i++) {
        double angle = fmin(0.2 * i, 5) * (i % 3 ? 2 : 1);
        assert_vec3(world_point(wheels[i], 1, 0, 0), (float)cos(angle), 0, (float)-sin(angle));
    }
}

Test(motion, waves_have_their_shapes) {
    bough_node_set_translation(node, bough_vec3(0, 10, 0));
    BoughWaveController *wave = bough_new_controller(node, BOUGH_TYPE(BoughWaveController), NULL);
    must(bough_set_text(wave, "field", "translation.y", &error));
    wave->period = 8, wave->amplitude = 2, wave->offset = 1;
    const double wanted[][3] = {{sqrt(0.5), 0.5, 1}, {-sqrt(0.5), -0.5, -1}};
    for (int shape = 0; shape < 3; shape++) {
        wave->shape = shape;
        assert_near(point_at(1, 0, 0, 0).y, 11 + 2 * wanted[0][shape], 1e-5);
        assert_near(point_at(-3, 0, 0, 0).y, 11 + 2 * wanted[1][shape], 1e-5);
    }

    wave->shape = BOUGH_WAVE_NOISE;
    float from = point_at(8, 0, 0, 0).y, to = point_at(16, 0, 0, 0).y;
    assert_near(point_at(10, 0, 0, 0).y, from + (to - from) * (3 / 16.0 - 2 / 64.0), 1e-5);
    double sum = 0, squares = 0;
    for (int i = 0; i < 4000; i++) {
        double value = (point_at(8.0 * i, 0, 0, 0).y - 11) / 2;
        sum += value, squares += value * value;
    }
    assert_near(sum / 4000, 0, 0.03); // those of an even spread from -1 to 1
    assert_near(squares / 4000, 1 / 3.0, 0.02);
    wave->seed = 1;
    cr_assert_neq(point_at(8, 0, 0, 0).y, from);
}

Test(motion, look_at_does_not_lag_a_later_node_and_is_exact_under_scale) {
    BoughNode *tip = add_node(node, "tip", 0, 0, -1), *prey = add_node(root, "prey", 0, 0, 0);
    bough_node_set_scale(root, bough_vec3(3, 1, -1));
    must(bough_set_link(bough_new_controller(node, BOUGH_TYPE(BoughLookAtController), NULL), "at",
                        prey, &error));
    must(bough_animate(prey,
                       &(BoughKeyframeOptions){"translation", .count = 2, .width = 3,
                                               .times = (float[]){0, 1},
                                               .values = (float[]){0, 0, 5, 3, 4, 0}},
                       &error));
    point_at(0, 0, 0, 0);
    point_at(1, 0, 0, 0);
    assert_vec3(world_point(tip, 0, 0, 0), 9 / 5.0F, 4 / 5.0F, 0);
}

Test(motion, a_path_is_followed_at_constant_speed) {
    BoughPathController *path = bough_new_controller(node, BOUGH_TYPE(BoughPathController), NULL);
    must(bough_set_array(path, "points", (float[]){0, 0, 0, 1, 0, 0, 5, 0, 3, 5, 2, 9}, 4, 3,
                         &error));
    path->speed = 2;
    for (int step = 0; step < 50; step++) {
        BoughVec3 here = point_at(step * 0.1, 0, 0, 0),
                  ahead = point_at(step * 0.1 + 0.005, 0, 0, -1);
        BoughVec3 middle = world_point(node, 0, 0, 0),
                  travel = bough_vec3_sub(point_at(step * 0.1 + 0.01, 0, 0, 0), here);
        assert_near(bough_vec3_length(travel), 0.02, 2e-5);
        assert_near(bough_vec3_dot(bough_vec3_normalize(travel), bough_vec3_sub(ahead, middle)), 1,
                    1e-3);
    }
    must(bough_set_number(path, "smooth", false, &error));
    assert_near(bough_path_length(path), 1 + 5 + sqrt(40), 1e-5);
    assert_vec3(point_at(1.75, 0, 0, 0), 3, 0, 1.5F);
    assert_vec3(point_at(99, 0, 0, 0), 5, 2, 9);
}

Test(motion, a_path_banks_into_a_bend_as_a_cyclist_does) {
    BoughVec3 circle[64];
    for (int i = 0; i < 64; i++)
        circle[i] =
            bough_vec3(10 * (float)cos(i * BOUGH_PI / 32), 0, 10 * (float)sin(i * BOUGH_PI / 32));
    BoughPathController *path = bough_new_controller(node, BOUGH_TYPE(BoughPathController), NULL);
    must(bough_set_array(path, "points", circle, 64, 3, &error) &&
         bough_set_number(path, "closed", true, &error));
    path->speed = 7, path->banking = 1;
    double lean = atan(7 * 7 / 10.0 / 9.81);
    assert_near(point_at(0, 0, 1, 0).x, 10 - sin(lean), 0.02);
    path->max_bank = 5;
    assert_near(point_at(0, 0, 1, 0).x, 10 - sin(5 * BOUGH_PI / 180), 1e-4);
}

Test(motion, a_flip_shows_each_texture_in_turn) {
    BoughTextureState *state = bough_node_new_state(node, BOUGH_TYPE(BoughTextureState), NULL);
    BoughFlipController *flip = bough_new_controller(state, BOUGH_TYPE(BoughFlipController), NULL);
    for (int i = 0; i < 3; i++) {
        BoughTexture *texture = bough_texture_new(i + 1, 1, NULL, NULL);
        must(bough_list_append(flip, "textures", texture, &error));
        bough_release(texture);
    }
    flip->interval = 0.5;
    const double times[] = {0.49, 0.5, 1.2, 9, 1.6, -0.1}, widths[] = {1, 2, 3, 3, 1, 3};
    for (int i = 0; i < 6; i++) {
        bough_controller_timing(flip)->repeat = i < 4 ? BOUGH_REPEAT_CLAMP : BOUGH_REPEAT_WRAP;
        point_at(times[i], 0, 0, 0);
        cr_assert_eq(state->texture->width, widths[i], "at %g", times[i]);
    }
}

static BoughIkJoint *add_hinge(BoughIkController *ik, BoughNode *at, float min, float max) {
    BoughIkJoint *joint = bough_new(BoughIkJoint);
    joint->min = bough_vec3(0, 0, min), joint->max = bough_vec3(0, 0, max);
    must(bough_set_link(joint, "node", at, &error) &&
         bough_list_append(ik, "joints", joint, &error));
    bough_release(joint);
    return joint;
}

static BoughIkGoal *add_goal(BoughIkController *ik, BoughNode *effector, BoughVec3 point) {
    BoughIkGoal *goal = bough_new(BoughIkGoal);
    goal->point = point;
    must(bough_set_link(goal, "effector", effector, &error) &&
         bough_list_append(ik, "goals", goal, &error));
    bough_release(goal);
    return goal;
}

Test(motion, inverse_kinematics_solves_a_triangle_within_limits) {
    BoughNode *elbow = add_node(node, "elbow", 3, 0, 0), *hand = add_node(elbow, "hand", 4, 0, 0);
    BoughIkController *ik = bough_new_controller(node, BOUGH_TYPE(BoughIkController), NULL);
    ik->tolerance = 1e-5F;
    add_hinge(ik, node, -180, 180);
    BoughIkJoint *bend = add_hinge(ik, elbow, 0, 150);
    BoughIkGoal *goal = add_goal(ik, hand, bough_vec3(0, 5, 0));
    point_at(0, 0, 0, 0);
    assert_vec3(world_point(hand, 0, 0, 0), 0, 5, 0);
    assert_vec3(world_point(elbow, 0, 0, 0), 2.4F, 1.8F, 0); // of a 3-4-5 triangle
    BoughQuat solved = bough_node_rotation(elbow);

    bend->max.z = 60; // the hand then comes no nearer than the law of cosines allows
    point_at(0, 0, 0, 0);
    assert_vec3(world_point(hand, 0, 0, 0), 0, sqrtf(9 + 16 + 12), 0);
    goal->point.y = 50;
    point_at(0, 0, 0, 0);
    assert_near(world_point(hand, 0, 0, 0).y, 7, 1e-3);

    bend->max.z = 150, goal->point.y = 5;
    point_at(0, 0, 0, 0);
    cr_assert_eq(bough_node_rotation(elbow).z, solved.z, "earlier frames must leave no trace");
}

Test(motion, inverse_kinematics_weighs_its_goals) {
    BoughNode *hand = add_node(node, "hand", 5, 0, 0);
    BoughIkController *ik = bough_new_controller(node, BOUGH_TYPE(BoughIkController), NULL);
    BoughIkJoint *ball = add_hinge(ik, node, -180, 180);
    ball->min = bough_vec3(-180, -180, -180), ball->max = bough_vec3(180, 180, 180);
    add_goal(ik, hand, bough_vec3(0, 1, 0))->weight = 3;
    add_goal(ik, hand, bough_vec3(0, 0, 1))->weight = 4;
    point_at(0, 0, 0, 0);
    assert_vec3(world_point(hand, 0, 0, 0), 0, 3, 4);
}
