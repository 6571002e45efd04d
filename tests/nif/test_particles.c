// Several emitters, trails, colliders, bombs, and emitters that only the game would start.
#include "builder.h"

#include <math.h>
#include <string.h>

static const BoughGeometryData *cloud_of(const BoughNode *mesh) {
    return bough_geometry_data(bough_mesh_geometry((const BoughMesh *)mesh));
}

static BoughVec3 oldest_at(BoughScene *scene, double time) {
    pose(scene, time);
    const BoughNode *mesh = node_named(scene, "cloud");
    BoughAffine world = bough_node_world(mesh);
    cr_assert_gt(cloud_of(mesh)->vertex_count, 0);
    return bough_affine_point(&world, cloud_of(mesh)->positions[0]);
}

// One particle a second, up at a speed of 1, from a root that moves along x at `pace`. The blocks
// from 5 on are the caller's.
static void begin_old(Nif *nif, unsigned flags, double pace, int modifier, int collider) {
    NODE("NiBSParticleNode", .flags = flags, .children = "1", .controller = 3);
    SHAPE("NiAutoNormalParticles", 0, 0, .name = "cloud", .controller = 2);
    add_controller(nif, "NiParticleSystemController", 0, CLAMP, 8, "1.0 z20");
    put(nif, "z28 0.5 0.0 8.0 0b 1.0 8.0 0.0 1b 0b z12 0 z16 0h 0h -1 %d %d 0b", modifier,
        collider);
    add_controller(nif, "NiKeyframeController", 0, CLAMP, 8, "4");
    block(nif, "NiKeyframeData", "0 2 1 0.0 z12 8.0 %f z8 0", 8 * pace);
}

Test(particles, stay_in_the_world_unless_their_node_says_to_follow) {
    Nif *nif = &(Nif){.version = MORROWIND};
    begin_old(nif, 0, 2, -1, -1);
    assert_vec3(oldest_at(load(nif), 3), 0, 0, 3);
    nif->version = MORROWIND;
    begin_old(nif, 0x80, 2, -1, -1);
    assert_vec3(oldest_at(load(nif), 3), 6, 0, 3);
}

Test(particles, old_colliders_bombs_and_pulls_act) {
    static const struct {
        const char *type, *words;
        double height; // after 3 seconds
    } cases[] = {
        {"NiPlanarCollider", "0.5 4.0 4.0 z8 2.0 1.0 z12 1.0 z4 z8 1.0 2.0", 1.5},
        {"NiPlanarCollider", "0.5 4.0 4.0 2.5 0.0 2.0 1.0 z12 1.0 z4 z8 1.0 2.0", 3},
        {"NiSphericalCollider", "1.0 1.0 z8 2.0", -1},
        {"NiParticleBomb", "0.0 1.0 2.0 1.0 0 0 z8 -1.0 z12", 3 + 1 + 2},
        {"NiGravity", "0.0 2.0 1 z8 100.0 z12", 3 + 9},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        Nif *nif = &(Nif){.version = MORROWIND};
        begin_old(nif, 0, 0, i < 3 ? -1 : 5, i < 3 ? 5 : -1);
        block(nif, cases[i].type, "-1 2 %s", cases[i].words);
        BoughScene *scene = load(nif);
        assert_near(oldest_at(scene, 3).z, cases[i].height, 1e-4);
        cr_assert_eq(noted(scene, "dropped", cases[i].type), 0);
    }
}

static void add_jet(Nif *nif, const char *name, double speed) {
    block(nif, "NiPSysBoxEmitter", "'%s' 0 0 T %f z20 z16 0.5 0.0 8.0 0.0 -1 z12", name, speed);
}

Test(particles, every_emitter_of_a_system_meets_its_colliders) {
    Nif *nif = &(Nif){.version = OBLIVION};
    SHAPE("NiParticleSystem", 0, 0, .name = "cloud", .controller = 1, .then = "T [4 5 6]");
    add_controller(nif, "NiPSysEmitterCtlr", 2, CLAMP, 8, "3 'slow' -1");
    add_controller(nif, "NiPSysEmitterCtlr", 0, CLAMP, 8, "3 'fast' -1");
    block(nif, "NiFloatInterpolator", "1.0 -1");
    add_jet(nif, "slow", 1);
    add_jet(nif, "fast", 4);
    block(nif, "NiPSysColliderManager", "'walls' 0 0 T 7");
    block(nif, "NiPSysSphericalCollider", "1.0 F F -1 6 -1 -1 5.0");
    BoughScene *scene = load(nif);
    assert_near(oldest_at(scene, 2).z, 2, 1e-4);
    assert_near(cloud_of(bough_node_child(scene->root, 0))->positions[0].z, 5 - 3, 1e-4);
    cr_assert_null(bough_user_data_find(scene, "dropped"));
}

Test(particles, emitters_that_the_game_would_start_run_on_request) {
    for (int in_sequence = 0; in_sequence < 2; in_sequence++) {
        Nif *nif = &(Nif){.version = VERSION(20, 1, 0, 3)};
        SHAPE("NiParticleSystem", 0, 0, .name = "cloud", .controller = 2 - in_sequence,
              .then = "T [4]");
        add_controller(nif, "NiControllerManager", 2, CLAMP, 0, "F [5] -1");
        add_controller(nif, "NiPSysEmitterCtlr", 0, CLAMP | 32, 0, "3 'jet' -1");
        block(nif, "NiBlendFloatInterpolator", "1b 2b 0.0 0.0");
        add_jet(nif, "jet", 1);
        block(nif, "NiControllerSequence", "'Burn' 1 1");
        put_track(nif, 6, 2, "cloud", "NiPSysEmitterCtlr", "jet");
        put(nif, "1.0 -1 2 1.0 0.0 9.0 1 ''");
        block(nif, "NiFloatInterpolator", "4.0 -1");
        place_file("a.nif", finish(nif));
        for (int asked = 0; asked < 2; asked++) {
            cr_assert_eq(
                run_command("bough convert a.nif a.bough %s", asked ? "--emitters" : "").status, 0);
            BoughScene *scene;
            must(scene = bough_load(scratch_path("a.bough"), NULL, &error));
            pose(scene, 0);
            cr_assert_eq(cloud_of(scene->root)->vertex_count, !asked        ? 0
                                                              : in_sequence ? 4 * 8
                                                                            : 10000);
            bough_release(scene);
        }
    }
}
