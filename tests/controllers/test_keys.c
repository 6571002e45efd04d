#include "tests/support/nodes.h"

static BoughKeyframeController *keys;

static void release_keys(void) {
    bough_release(keys);
}

TestSuite(keys, .fini = release_keys);

static void use_keys(BoughKeyframeOptions options) {
    bough_release(keys);
    BoughError error;
    keys = bough_keyframe_new(&options, &error);
    cr_assert(keys, "%s", error.message);
}

static void use_numbers(BoughInterpolation interpolation, const float *incoming,
                        const float *outgoing) {
    use_keys((BoughKeyframeOptions){"x", interpolation, .count = 3, .width = 1,
                                    .times = (float[]){0, 2, 3}, .values = (float[]){1, 5, 2},
                                    .incoming = incoming, .outgoing = outgoing});
}

static float at(double time) {
    float value;
    bough_keyframe_sample(keys, time, &value);
    return value;
}

static double hermite(double u, double from, double to, double leaving, double arriving) {
    double u2 = u * u, u3 = u2 * u;
    return (2 * u3 - 3 * u2 + 1) * from + (3 * u2 - 2 * u3) * to + (u3 - 2 * u2 + u) * leaving +
           (u3 - u2) * arriving;
}

Test(keys, linear_and_step_hold_their_ends) {
    use_numbers(BOUGH_INTERPOLATION_LINEAR, NULL, NULL);
    cr_assert(at(-1) == 1 && at(0.5) == 2 && at(2) == 5 && at(2.5) == 3.5 && at(9) == 2);
    must(bough_set_number(keys, "clamp_weights", true, &error));
    cr_assert_eq(at(2), 1);
    use_numbers(BOUGH_INTERPOLATION_STEP, NULL, NULL);
    cr_assert(at(1.99) == 1 && at(2) == 5 && at(3) == 2);
    must(bough_set_text(keys, "step_at", "middle", &error));
    cr_assert(at(1) == 1 && at(1.01) == 5 && at(9) == 2);
}

Test(keys, hermite_and_bezier_follow_their_formulas) {
    const float incoming[] = {0, 3, 0}, outgoing[] = {-2, 0, 0};
    use_numbers(BOUGH_INTERPOLATION_HERMITE, incoming, outgoing);
    assert_near(at(0.5), hermite(0.25, 1, 5, -2 * 2, 3 * 2), 1e-6);
    must(bough_set_text(keys, "tangents", "per_segment", &error));
    assert_near(at(0.5), hermite(0.25, 1, 5, -2, 3), 1e-6);
    use_numbers(BOUGH_INTERPOLATION_BEZIER, incoming, outgoing);
    assert_near(at(0.5), (27 * 1 + 27 * -2 + 9 * 3 + 5) / 64.0, 1e-6);
}

Test(keys, tcb_follows_kochanek_and_bartels) {
    use_numbers(BOUGH_INTERPOLATION_TCB, NULL, NULL);
    double t = 0.25, c = 0.5, b = -0.25, before = 4, after = -3;
    must(bough_set_array(keys, "tcb", (float[]){0, 0, 0, t, c, b, 0, 0, 0}, 3, 3, &error));
    double in = (1 - t) * ((1 - c) * (1 + b) * before + (1 + c) * (1 - b) * after) * 2 / 3;
    double out = (1 - t) * ((1 + c) * (1 + b) * before + (1 - c) * (1 - b) * after) * 1 / 3;
    assert_near(at(1.5), hermite(0.75, 1, 5, before, in), 1e-6);
    assert_near(at(2.25), hermite(0.25, 5, 2, out, after), 1e-6);
}

Test(keys, a_b_spline_follows_its_basis) {
    const float points[] = {1, 4, -2, 6, 3, 9, 0};
    use_keys((BoughKeyframeOptions){"x", BOUGH_INTERPOLATION_BSPLINE, .count = 4, .width = 1,
                                    .times = (float[]){1, 5}, .values = points});
    assert_near(at(2), (27 * 1 + 27 * 4 + 9 * -2 + 6) / 64.0,
                1e-6); // four points make a Bezier curve
    use_keys((BoughKeyframeOptions){"x", BOUGH_INTERPOLATION_BSPLINE, .count = 7, .width = 1,
                                    .times = (float[]){1, 5}, .values = points});
    assert_near(at(3), (-2 + 4 * 6 + 3) / 6.0, 1e-6);
    cr_assert(at(0) == 1 && at(5) == 0);
}

Test(keys, easing_reshapes_each_segment) {
    const struct {
        const char *easing, *ease;
        double u, wanted;
    } rows[] = {{"quad", "in", 0.5, 0.25},
                {"quad", "out", 0.5, 0.75},
                {"cubic", "in_out", 0.25, 0.0625},
                {"sine", "in_out", 0.25, (1 - cos(BOUGH_PI / 4)) / 2},
                {"expo", "in", 0.5, 1 / 32.0},
                {"back", "in", 0.5, 2.70158 / 8 - 1.70158 / 4},
                {"elastic", "out", 0.15, 1 + pow(2, -1.5)},
                {"bounce", "out", 1.5 / 2.75, 0.75},
                {"bounce", "out", 2.625 / 2.75, 0.984375}};
    use_numbers(BOUGH_INTERPOLATION_LINEAR, NULL, NULL);
    for (size_t i = 0; i < BOUGH_COUNT_OF(rows); i++) {
        must(bough_set_text(keys, "easing", rows[i].easing, &error) &&
             bough_set_text(keys, "ease", rows[i].ease, &error));
        assert_near(at(2 * rows[i].u), 1 + 4 * rows[i].wanted, 1e-5);
    }
}

static double degrees_about_z(BoughNode *node, double time) {
    cr_assert(bough_update(node, time));
    BoughVec3 x = world_point(node, 1, 0, 0);
    return atan2((double)x.y, x.x) * 180 / BOUGH_PI;
}

Test(keys, slerp_takes_the_arc_that_is_asked_for) {
    BoughNode *node = bough_new(BoughNode);
    BoughQuat values[] = {turn(0, 0, 1, 0), turn(0, 0, 1, 270)};
    void *own =
        bough_animate(node,
                      &(BoughKeyframeOptions){"rotation", .count = 2, .width = 4,
                                              .times = (float[]){0, 3}, .values = &values->x},
                      NULL);
    assert_near(degrees_about_z(node, 1), -30, 1e-4);
    must(bough_set_number(own, "short_arc", false, &error));
    assert_near(degrees_about_z(node, 1), 90, 1e-4);
    bough_release(node);
}

// About one axis, squad is the same formula on the angles.
Test(keys, squad_follows_shoemake) {
    BoughNode *node = bough_new(BoughNode);
    BoughQuat values[] = {turn(0, 0, 1, 0), turn(0, 0, 1, 20), turn(0, 0, 1, 100),
                          turn(0, 0, 1, 120)};
    must(bough_animate(node,
                       &(BoughKeyframeOptions){"rotation", BOUGH_INTERPOLATION_SQUAD, .count = 4,
                                               .width = 4, .times = (float[]){0, 1, 2, 3},
                                               .values = &values->x},
                       &error));
    double u = 0.25, first = 20 - (-20 + 80) / 4.0, second = 100 - (-80 + 20) / 4.0;
    double plain = 20 + 80 * u, inner = first + (second - first) * u;
    assert_near(degrees_about_z(node, 1 + u), plain + (inner - plain) * 2 * u * (1 - u), 1e-3);
    bough_release(node);
}

Test(keys, euler_axes_apply_in_their_order) {
    BoughNode *node = bough_new(BoughNode);
    void *euler = bough_new_controller(node, BOUGH_TYPE(BoughEulerController), NULL);
    use_keys((BoughKeyframeOptions){
        .count = 2, .width = 1, .times = (float[]){0, 4}, .values = (float[]){0, BOUGH_PI}});
    must(bough_set_link(euler, "x", keys, &error) && bough_set_link(euler, "z", keys, &error));
    cr_assert(bough_update(node, 2));
    assert_vec3(world_point(node, 0, 1, 0), 0, 0, 1);
    must(bough_set_text(euler, "order", "zyx", &error));
    cr_assert(bough_update(node, 2));
    assert_vec3(world_point(node, 0, 1, 0), -1, 0, 0);
    bough_release(node);
}

typedef struct Lamp {
    BoughNode base;
    float oil;
} Lamp;

BOUGH_DEFINE_TYPE(Lamp, BoughNode, BOUGH_FIELDS(BOUGH_FIELD(Lamp, oil, .max = 1.5)));

Test(keys, drive_any_animatable_field) {
    const struct {
        const char *type, *path, *field;
        size_t index;
        float wanted;
    } rows[] = {{"Node", "visible", "visible", 0, 1},
                {"SwitchNode", "index", "index", 0, 2},
                {"Material", "diffuse.a", "diffuse", 3, 2},
                {"Light", "intensity", "intensity", 0, 2},
                {"Camera", "fov", "fov", 0, 2},
                {"TextureState", "offset.y", "offset", 1, 2},
                {"Mesh", "morph_weights.2", "morph_weights", 2, 2},
                {"Sphere", "radius", "radius", 0, 2},
                {"Lamp", "oil", "oil", 0, 1.5F}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(rows); i++) {
        void *object = bough_object_new_named(rows[i].type, NULL);
        use_keys((BoughKeyframeOptions){rows[i].path, .count = 2, .width = 1,
                                        .times = (float[]){0, 1}, .values = (float[]){0, 4}});
        must(bough_add_controller(object, keys, &error) && bough_validate(object, &error));
        for (int half = 0; half < 2; half++) {
            float numbers[4];
            bough_controller_run(keys, half * 0.5);
            cr_assert_gt(bough_get_floats(object, rows[i].field, numbers, 4), rows[i].index);
            cr_assert_eq(numbers[rows[i].index], half * rows[i].wanted, "%s", rows[i].path);
        }
        bough_release(object);
    }
}

Test(keys, that_do_not_fit_are_refused_with_the_reason) {
    BoughNode *node = bough_new(BoughNode);
    BoughKeyframeOptions options = {"translatoin", .count = 2, .width = 1, .times = (float[]){0, 1},
                                    .values = (float[]){0, 4}};
    must_fail(bough_animate(node, &options, &error), "did you mean 'translation'");
    options.field = "translation";
    must_fail(bough_animate(node, &options, &error),
              "each value has 1 numbers, but translation takes 3");
    options.field = "translation.w";
    must_fail(bough_animate(node, &options, &error), "no part 'w'");
    options.field = "name";
    must_fail(bough_animate(node, &options, &error), "cannot be animated");
    options.times = (float[]){1, 0};
    must_fail(bough_animate(node, &options, &error), "times[1] is 0, which is before 1");
    cr_assert_eq(bough_list_count(node, "controllers"), 0);
    bough_release(node);
}

Test(keys, give_the_same_pose_in_any_order_of_frames) {
    BoughNode *node = bough_new(BoughNode);
    uint64_t seed = 9;
    const float times[] = {0, 0.5F, 0.5F, 2, 2.25F, 4};
    BoughVec3 values[6];
    for (int i = 0; i < 6; i++) values[i] = random_vec3(&seed, 5);
    void *own = bough_animate(node,
                              &(BoughKeyframeOptions){"translation", .count = 6, .width = 3,
                                                      .times = times, .values = &values->x},
                              NULL);
    for (int i = 0; i < 500; i++) {
        double time = (double)random_below(&seed, 40) / 8 - 0.5;
        BoughVec3 wanted, got = (bough_update(node, time), bough_node_translation(node));
        bough_keyframe_sample(own, time, &wanted.x);
        cr_assert(got.x == wanted.x && got.y == wanted.y && got.z == wanted.z, "at %g", time);
    }
    bough_release(node);
}
