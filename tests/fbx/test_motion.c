// Transforms, curves, layers and takes.
#include "samples.h"

#include "tests/support/nodes.h"

#include <stdio.h>

TestSuite(motion, .fini = drop_scene);

enum {
    CONSTANT = 0x2,
    CONSTANT_NEXT = 0x102,
    AUTOMATIC = 0x108,
    TCB = 0x208,
    USER = 0x408,
    WEIGHTED = 0x3000408,
};

static BoughVec3 turned(BoughVec3 point, BoughVec3 degrees, const char *order) {
    for (; *order; order++) {
        double angle = *order == 'x' ? degrees.x : *order == 'y' ? degrees.y : degrees.z;
        point = bough_quat_rotate(
            turn((float)(*order == 'x'), (float)(*order == 'y'), (float)(*order == 'z'), angle),
            point);
    }
    return point;
}

static void assert_close(BoughVec3 got, BoughVec3 want, double tolerance) {
    assert_near(bough_vec3_length(bough_vec3_sub(got, want)), 0, tolerance);
}

Test(motion, a_transform_follows_the_formula_in_each_order) {
    static const char *const orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    static const char *const names[] = {"ScalingPivot",  "Lcl Scaling",    "ScalingOffset",
                                        "RotationPivot", "RotationOffset", "Lcl Translation",
                                        "PostRotation",  "Lcl Rotation",   "PreRotation"};
    uint64_t seed = 7;
    for (int order = 0; order < 6; order++) {
        BoughVec3 v[9];
        put("Model: 1, \"Model::m\", \"Null\" { Properties70: {" P("RotationOrder", "%d"), order);
        for (size_t i = 0; i < 9; i++) {
            v[i] = random_vec3(&seed, i < 6 ? 2 : 180);
            put(P("%s", "%.9g,%.9g,%.9g"), names[i], v[i].x, v[i].y, v[i].z);
        }
        put("} }");
        load();
        BoughVec3 p = bough_vec3_sub(bough_vec3(1, 2, 3), v[0]);
        p = bough_vec3(p.x * v[1].x, p.y * v[1].y, p.z * v[1].z);
        p = bough_vec3_sub(bough_vec3_add(p, bough_vec3_add(v[0], v[2])), v[3]);
        p = turned(p, bough_vec3_scale(v[6], -1), "zyx");
        p = turned(turned(p, v[7], orders[order]), v[8], "xyz");
        p = bough_vec3_add(bough_vec3_add(p, v[3]), bough_vec3_add(v[4], v[5]));
        assert_close(world_point_of("m", 1, 2, 3), p, 1e-4);
    }
}

Test(motion, pre_rotation_counts_once_and_only_where_it_is_active) {
    put_model(1, "on", 0, P("PreRotation", "0,0,90"));
    put_model(2, "off", 0, P("PreRotation", "0,0,90") P("RotationActive", "0"));
    put_take(10, "t", 0, 1);
    put_keys(11, 1, "Lcl Rotation", "d|Z", (Keys){2, {0, 1}, .values = {0, 90}});
    load();
    pose_at(0);
    assert_vec3(world_point_of("on", 1, 0, 0), 0, 1, 0);
    assert_vec3(world_point_of("off", 1, 0, 0), 1, 0, 0);
    pose_at(1);
    assert_vec3(world_point_of("on", 1, 0, 0), -1, 0, 0);
}

Test(motion, a_geometric_transform_moves_the_mesh_and_not_the_children) {
    put_mesh(1, "m", P("GeometricTranslation", "0,0,5") P("GeometricScaling", "2,2,2"), TRIANGLE);
    put_model(3, "child", 1, "");
    load();
    assert_vec3(posed_vertex(bough_node_child(node_named("m"), 0), bough_vec3(1, 0, 0)), 2, 0, 5);
    assert_vec3(world_point_of("child", 1, 0, 0), 1, 0, 0);
}

// The child stands at x = 1, turned so that its own x is the parent's y.
Test(motion, each_way_of_inheriting_scale_holds_while_the_parent_stretches) {
    put_model(1, "parent", 0, P("Lcl Scaling", "2,2,2"));
    for (int type = 0; type < 3; type++) {
        char name[] = {(char)('0' + type), 0}, properties[256];
        snprintf(properties, sizeof properties,
                 P("InheritType", "%d") P("Lcl Translation", "1,0,0") P("Lcl Rotation", "0,0,90"),
                 type);
        put_model(2 + type, name, 1, properties);
    }
    put_take(10, "t", 0, 1);
    put_keys(11, 1, "Lcl Scaling", "d|X", (Keys){2, {0, 1}, .values = {2, 6}});
    load();
    for (int i = 0; i <= 7; i++) {
        pose_at(i / 7.0);
        float x = 2 + 4 * (float)i / 7;
        assert_close(world_point_of("0", 1, 0, 0), bough_vec3(x, x, 0), 1e-3);
        assert_close(world_point_of("1", 1, 0, 0), bough_vec3(x, 2, 0), 1e-3);
        assert_close(world_point_of("2", 1, 0, 0), bough_vec3(x, 1, 0), 1e-3);
    }
}

Test(motion, an_even_scale_is_undone_without_another_node) {
    put_model(1, "parent", 0, P("Lcl Scaling", "4,4,4"));
    put_model(2, "child", 1, P("InheritType", "2") P("Lcl Translation", "1,0,0"));
    load();
    cr_assert_eq(bough_node_parent(node_named("child")), node_named("parent"));
    assert_vec3(world_point_of("child", 0, 1, 0), 4, 1, 0);
}

Test(motion, whole_turns_between_two_keys_go_round_the_pivot) {
    put_model(1, "m", 0, P("RotationPivot", "1,0,0"));
    put_take(10, "t", 0, 1);
    put_keys(11, 1, "Lcl Rotation", "d|Z", (Keys){2, {0, 1}, .values = {0, 1440}});
    load();
    for (int i = 0; i < 37; i++) {
        double angle = 8 * BOUGH_PI * i / 37;
        pose_at(i / 37.0);
        assert_close(world_point_of("m", 2, 0, 0),
                     bough_vec3(1 + (float)cos(angle), (float)sin(angle), 0), 3e-3);
    }
}

Test(motion, half_turns_go_the_way_that_their_keys_do) {
    for (int start = -170; start < 180; start += 20) {
        put_model(1, "m", 0, "");
        put_take(10, "t", 0, 1);
        put_keys(11, 1, "Lcl Rotation", "d|Z", (Keys){2, {0, 1}, .values = {start, start + 180}});
        load();
        pose_at(0.5);
        assert_close(world_point_of("m", 1, 0, 0),
                     bough_quat_rotate(turn(0, 0, 1, start + 90), bough_vec3(1, 0, 0)), 1e-3);
    }
}

static void load_slide(double stop, Keys keys) {
    put_model(1, "m", 0, "");
    put_take(10, "t", 0, stop);
    put_keys(11, 1, "Lcl Translation", "d|X", keys);
    load();
}

static double x_at(double time) {
    pose_at(time);
    return world_point_of("m", 0, 0, 0).x;
}

static void *first_track(void) {
    return bough_list_at(bough_list_at(scene, "clips", 0), "tracks", 0);
}

Test(motion, constant_keys_are_steps) {
    load_slide(2, (Keys){3, {0, 1, 2}, .values = {1, 5, 9}, CONSTANT});
    cr_assert(x_at(0.999) == 1 && x_at(1) == 5 && x_at(1.999) == 5 && x_at(2) == 9);
    cr_assert_str_eq(bough_get_text(first_track(), "interpolation"), "step");
    load_slide(2, (Keys){3, {0, 1, 2}, .values = {1, 5, 9}, CONSTANT_NEXT});
    cr_assert(x_at(0) == 1 && x_at(0.001) == 5 && x_at(1) == 5 && x_at(1.001) == 9);
}

Test(motion, a_cubic_keeps_its_own_keys) {
    load_slide(2, (Keys){2, {0, 2}, .values = {0, 10}, USER, {3, -4}});
    cr_assert_eq(bough_array_length(bough_get_array(first_track(), "times")), 2);
    for (int i = 0; i <= 10; i++) {
        double u = i / 10.0, v = 1 - u;
        assert_near(x_at(2 * u), 10 * u * u * (3 - 2 * u) + 2 * u * v * (3 * v + 4 * u), 1e-5);
    }
}

Test(motion, weights_stretch_the_handles_in_time) {
    load_slide(1, (Keys){2, {0, 1}, .values = {0, 1}, WEIGHTED, {2, 0}, 9000 | 1000 << 16});
    for (int i = 0; i <= 20; i++) {
        double u = i / 20.0, v = 1 - u;
        double time = 3 * u * v * v * 0.9 + 3 * u * u * v * 0.9 + u * u * u;
        assert_near(x_at(time), 3 * u * v * v * 1.8 + 3 * u * u * v + u * u * u, 3e-4);
    }
}

// Halfway along a span of one second, a cubic is at the mean plus an eighth of its slopes'
// difference.
Test(motion, automatic_and_tcb_slopes_come_from_the_neighbours) {
    load_slide(3, (Keys){4, {0, 1, 2, 3}, .values = {0, 1, 8, 9}, TCB, {0.5F, 0}});
    assert_near(x_at(0.5), 0.5 + (0.5 - 2) / 8, 1e-5);
    load_slide(3, (Keys){4, {0, 1, 2, 3}, .values = {0, 1, 8, 9}, AUTOMATIC});
    assert_near(x_at(0.5), 0.5 + (1 - 4) / 8.0, 1e-5);
    load_slide(3, (Keys){4, {0, 1, 2, 3}, .values = {0, 1, 8, 9}, AUTOMATIC | 0x6000});
    assert_near(x_at(0.5), 0.5 + (0 - 3) / 8.0, 1e-5);
}

Test(motion, a_curve_goes_on_past_its_keys_as_it_says) {
    static const struct {
        const char *type;
        double before, after, late; // at 0.25, 2.25 and 4.75
    } kinds[] = {{"C", 0, 4, 4}, {"K", -3, 5, 15}, {"R", 1, 1, 3},
                 {"M", 3, 3, 1}, {"A", -3, 5, 15}, {"A Repetition: 1", -3, 5, 8}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds); i++) {
        char more[200];
        snprintf(more, sizeof more,
                 "Pre-Extrapolation: { Type: %s } Post-Extrapolation: { Type: %s }", kinds[i].type,
                 kinds[i].type);
        load_slide(5, (Keys){2, {1, 2}, .values = {0, 4}, .more = more});
        assert_near(x_at(0.25), kinds[i].before, 1e-4);
        assert_near(x_at(2.25), kinds[i].after, 1e-4);
        assert_near(x_at(4.75), kinds[i].late, 1e-4);
    }
}

static void load_layers(const char *property, const char *channel, double base, double upper,
                        const char *settings) {
    put_model(1, "m", 0, "");
    put_take(10, "t", 0, 1);
    put("AnimationLayer: 12, \"AnimLayer::upper\", \"\" {" PROPERTIES(P("Weight", "50") "%s") "}",
        settings);
    join(12, 10, NULL);
    put_keys(11, 1, property, "d|X", (Keys){1, {0}, .values = {base}});
    put_keys(12, 1, property, channel, (Keys){1, {0}, .values = {upper}});
    load();
    pose_at(0.5);
}

Test(motion, layers_add_replace_and_mix) {
    load_layers("Lcl Translation", "d|X", 2, 10, "");
    assert_near(x_at(0), 7, 1e-6);
    load_layers("Lcl Translation", "d|X", 2, 10, P("BlendMode", "1"));
    assert_near(x_at(0), 10, 1e-6);
    load_layers("Lcl Translation", "d|X", 2, 10, P("BlendMode", "2"));
    assert_near(x_at(0), 6, 1e-6);
    load_layers("Lcl Translation", "d|X", 2, 10, P("Mute", "1"));
    assert_near(x_at(0), 2, 1e-6);
    assert_contains(warnings, "muted are left out ('upper')");
    load_layers("Lcl Scaling", "d|X", 2, 9, "");
    assert_vec3(world_point_of("m", 1, 1, 1), 6, 1, 1);
    // The upper layer's turn about y comes first, or else the angles add.
    load_layers("Lcl Rotation", "d|Y", 90, 120, "");
    assert_close(world_point_of("m", 1, 2, 3),
                 turned(bough_vec3(1, 2, 3), bough_vec3(90, 60, 0), "yx"), 1e-4);
    load_layers("Lcl Rotation", "d|Y", 90, 120, P("RotationAccumulationMode", "1"));
    assert_close(world_point_of("m", 1, 2, 3),
                 turned(bough_vec3(1, 2, 3), bough_vec3(90, 60, 0), "xy"), 1e-4);
}

Test(motion, a_take_starts_at_0_and_finds_its_node_among_namesakes) {
    put_model(1, "m", 0, "");
    put_model(2, "m", 0, "");
    put_take(20, "empty", 0, 1);
    put_take(10, "part", 2, 3);
    put_keys(11, 2, "Lcl Translation", "d|X", (Keys){2, {0, 10}, .values = {0, 10}});
    load();
    cr_assert_eq(bough_list_count(scene, "clips"), 1);
    cr_assert_eq(bough_controller_timing(bough_scene_find_clip(scene, "part", NULL))->end, 1);
    cr_assert_eq(x_at(0.5), 0);
    assert_vec3(bough_node_translation(bough_node_child(scene->root, 1)), 2.5F, 0, 0);
}

Test(motion, visibility_is_set_and_keyed) {
    put_model(1, "m", 0, P("Visibility", "0"));
    put_take(10, "t", 0, 3);
    put_keys(11, 1, "Visibility", "d|Visibility",
             (Keys){3, {0, 1, 2}, .values = {1, 0, 1}, CONSTANT});
    load();
    cr_assert_not(bough_node_visible(node_named("m")));
    for (int i = 0; i < 3; i++) {
        pose_at(i + 0.9);
        cr_assert_eq(bough_node_visible(node_named("m")), i != 1);
    }
}
