// Keys of rotation. About one axis, each formula is the same on the angles.
#include "builder.h"

#include <math.h>

static const double TIMES[] = {0, 1, 3, 4}, ANGLES[] = {0, 0.3, 1.4, 1.6};
static const double SHAPES[][3] = {{0}, {-0.6, 0.4, -0.4}, {0.2, -0.4, 0.6}, {0}};

static double angle_at(int kind, double time) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .controller = 1);
    add_controller(nif, "NiKeyframeController", 0, CLAMP, 4, "2");
    block(nif, "NiKeyframeData", "4 %d", kind);
    for (size_t i = 0; i < 4; i++) {
        put(nif, "%f %.9f z8 %.9f", TIMES[i], cos(ANGLES[i] / 2), sin(ANGLES[i] / 2));
        if (kind == 3) put(nif, "%f %f %f", SHAPES[i][0], SHAPES[i][1], SHAPES[i][2]);
    }
    put(nif, "0 0");
    BoughScene *scene = load(nif);
    pose(scene, time);
    BoughQuat turn = bough_node_rotation(scene->root);
    return 2 * atan2((double)turn.z, turn.w);
}

// From key 1 to key 2, with these inner points.
static double squad(double u, double first, double second) {
    double plain = 0.3 + 1.1 * u, inner = first + (second - first) * u;
    return plain + (inner - plain) * 2 * u * (1 - u);
}

Test(turns, type_2_is_squad) {
    assert_near(angle_at(1, 1.5), 0.3 + 1.1 / 4, 1e-5);
    assert_near(angle_at(2, 1.5), squad(0.25, 0.3 - (1.1 - 0.3) / 4, 1.4 - (0.2 - 1.1) / 4), 1e-5);
}

Test(turns, type_3_is_shaped_by_tension_continuity_and_bias) {
    double out = 1.6 * (1.4 * 0.6 * 0.3 + 0.6 * 1.4 * 1.1) / 3;
    double in = 0.8 * (1.4 * 1.6 * 1.1 + 0.6 * 0.4 * 0.2) / 3;
    assert_near(angle_at(3, 1.5), squad(0.25, 0.3 + (out - 1.1) / 2, 1.4 + (1.1 - in) / 2), 1e-5);
}

static BoughScene *stretched(void) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .children = "1 2");
    NODE("NiNode", .name = "wide", .transform = "z12 3.0 z12 1.0 z12 1.0 2.0");
    NODE("NiNode", .name = "plain");
    return load(nif);
}

Test(turns, a_kf_files_rotation_replaces_a_nodes_stretch) {
    for (int late = 0; late < 2; late++) {
        Nif *nif = &(Nif){.version = late ? VERSION(20, 1, 0, 3) : MORROWIND};
        if (late) {
            block(nif, "NiControllerSequence", "'Turn' 2 1");
            put_track(nif, 1, -1, "wide", "NiTransformController", "");
            put_track(nif, 1, -1, "plain", "NiTransformController", "");
            put(nif, "1.0 -1 2 1.0 0.0 1.0 -1 ''");
            block(nif, "NiTransformInterpolator", "z12 1.0 z12 2.0 2");
        } else {
            NAMED("NiSequenceStreamHelper", .extra = 3, .controller = 1);
            add_controller(nif, "NiKeyframeController", 0, CLAMP, 1, "2");
        }
        block(nif, "NiKeyframeData", "1 1 0.0 0.0 z8 1.0 0 0");
        if (!late) add_extra(nif, "NiStringExtraData", "", 0, "'wide'");
        BoughScene *kf = load(nif), *scene = stretched();
        must(bough_scene_add_animation(scene, kf, NULL, &error));
        if (late) play(scene, "Turn", 0.5);
        pose(scene, 0.5);
        BoughAffine world = bough_node_world(node_named(scene, "wide"));
        assert_vec3(bough_affine_direction(&world, bough_vec3(1, 1, 0)), -2, -2, 0);
        if (late) // three for each node, and one for the only matrix
            cr_assert_eq(bough_list_count(bough_list_at(scene, "clips", 0), "tracks"), 7);
    }
}
