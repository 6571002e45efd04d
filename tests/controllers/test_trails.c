#include "tests/support/nodes.h"

#include <string.h>

static BoughNode *root, *arm, *torch;
static BoughParticleController *emitter;

// Ten particles a second that stay where they are born, for a second.
static void plant(void) {
    root = bough_new(BoughNode);
    arm = bough_node_new_child(root, BOUGH_TYPE(BoughNode), "arm", NULL);
    torch = add_mesh(arm, "torch", bough_object_new(BOUGH_TYPE(BoughParticles), NULL));
    emitter = bough_new_controller(torch, BOUGH_TYPE(BoughTrailController), NULL);
    emitter->rate = 10, emitter->speed = 0;
}

static void fell(void) {
    bough_release(root);
}

TestSuite(trails, .init = plant, .fini = fell);

static const BoughGeometryData *cloud_of(const BoughNode *mesh) {
    return bough_geometry_data(bough_mesh_geometry((const BoughMesh *)mesh));
}

// The oldest is the first.
static BoughVec3 in_world(const BoughNode *mesh, size_t index) {
    BoughAffine world = bough_node_world(mesh);
    cr_assert_lt(index, cloud_of(mesh)->vertex_count);
    return bough_affine_point(&world, cloud_of(mesh)->positions[index]);
}

static void assert_at(BoughVec3 got, double x, double y, double z, double tolerance) {
    assert_near(got.x, x, tolerance);
    assert_near(got.y, y, tolerance);
    assert_near(got.z, z, tolerance);
}

// Along x at 3 units a second.
static BoughController *slide(void *node) {
    BoughController *keys = bough_object_new(BOUGH_TYPE(BoughKeyframeController), NULL);
    must(bough_set_text(keys, "field", "translation", &error) &&
         bough_set_floats(keys, "times", (float[]){0, 100}, 2, &error) &&
         bough_set_floats(keys, "values", (float[]){0, 0, 0, 300, 0, 0}, 6, &error) &&
         (!node || bough_add_controller(node, keys, &error)));
    if (node) bough_release(keys);
    return keys;
}

// A quarter turn a second about z, with the torch 2 out along x.
static void swing(void) {
    BoughSpinController *spin = bough_new_controller(arm, BOUGH_TYPE(BoughSpinController), NULL);
    must(bough_set_floats(spin, "axis", (float[]){0, 0, 1}, 3, &error) &&
         bough_set_number(spin, "rate", BOUGH_PI / 2, &error));
    bough_node_set_translation(torch, bough_vec3(2, 0, 0));
}

Test(trails, particles_lie_where_controllers_had_the_emitter_at_their_birth) {
    slide(root);
    swing();
    cr_assert(bough_update(root, 5.05));
    cr_assert_eq(cloud_of(torch)->vertex_count, 10);
    for (size_t i = 0; i < 10; i++) {
        double born = 4.1 + 0.1 * (double)i, angle = born * BOUGH_PI / 2;
        // The chord between two ticks is at most r (1 - cos(angle / 2)) from the arc.
        assert_at(in_world(torch, i), 3 * born + 2 * cos(angle), 2 * sin(angle), 0, 2e-4);
    }
}

Test(trails, speed_turns_with_the_emitter_and_gravity_does_not) {
    swing();
    emitter->rate = 0, emitter->burst = 1, emitter->emit_start = 1, emitter->lifetime = 3;
    emitter->speed = 4, emitter->direction = bough_vec3(1, 0, 0);
    emitter->gravity = bough_vec3(-10, 0, 0);
    cr_assert(bough_update(root, 3));
    assert_at(in_world(torch, 0), -10 * 2 * 2 / 2.0, 2 + 4 * 2, 0, 1e-4);
}

Test(trails, are_the_same_to_the_bit_at_any_frame_rate_and_after_any_seek) {
    BoughClip *clip = bough_new(BoughClip);
    BoughController *track = slide(NULL);
    must(bough_set_link(track, "target", arm, &error) &&
         bough_list_append(clip, "tracks", track, &error) &&
         bough_mixer_play(bough_node_mixer(root), clip, NULL, &error));
    bough_release(track);
    bough_release(clip);
    swing();
    BoughNode *lure = bough_node_new_child(root, BOUGH_TYPE(BoughNode), "lure", NULL);
    bough_controller_timing(slide(lure))->frequency = -1;
    bough_controller_timing(bough_list_at(lure, "controllers", 0))->phase = 9;
    BoughNode *hand = bough_node_new_child(arm, BOUGH_TYPE(BoughNode), "hand", NULL);
    must(bough_node_reparent(torch, hand, BOUGH_KEEP_LOCAL, &error) &&
         bough_set_link(bough_new_controller(hand, BOUGH_TYPE(BoughLookAtController), NULL), "at",
                        lure, &error));

    BoughVec3 wanted[10];
    cr_assert(bough_update(root, 3.05));
    memcpy(wanted, cloud_of(torch)->positions, sizeof wanted);
    assert_near(in_world(torch, 0).x, 3 * 2.1, 2.001);
    const double steps[] = {1.0 / 30, 1.0 / 60, 1.0 / 75, 1.0 / 144, 0.7, -1.0 / 60, -0.1, -2};
    for (size_t i = 0; i < BOUGH_COUNT_OF(steps); i++) {
        for (int frame = 100; frame >= 0; frame--)
            cr_assert(bough_update(root, 3.05 - frame * steps[i]));
        cr_assert_arr_eq(cloud_of(torch)->positions, wanted, sizeof wanted, "step %g", steps[i]);
    }
}

Test(trails, follow_what_the_program_moves_evenly_between_slow_frames) {
    for (int with_controller = 0; with_controller < 2; with_controller++) {
        if (with_controller) swing();
        for (int frame = 0; frame <= 9; frame++) {
            double time = frame * 0.45;
            cr_assert(bough_update(root, time)); // as a game does before it moves things
            bough_node_set_translation(root, bough_vec3(0, 0, (float)(5 * (time + 0.45))));
            cr_assert(bough_update(root, time - 0.01));
        }
        for (size_t i = 0; i < 9; i++)
            assert_near(in_world(torch, i).z, 5 * (3.1 + 0.1 * (double)i), 1e-4);
    }
}

Test(trails, a_faster_emitter_and_a_long_life_reach_back_as_far_as_they_need) {
    slide(arm);
    emitter->base.timing.frequency = 2, emitter->lifetime = 40, emitter->rate = 1;
    cr_assert(bough_update(root, 50.25));
    assert_at(in_world(torch, 0), 3 * 61 / 2.0, 0, 0, 1e-4);
    assert_at(in_world(torch, 39), 3 * 100 / 2.0, 0, 0, 1e-4);
}

Test(trails, leave_the_nodes_as_they_would_be_without) {
    slide(root);
    swing();
    BoughNode *plain = bough_clone(root, NULL, NULL);
    bough_node_detach(bough_node_find(plain, "torch"));
    for (int frame = 0; frame < 50; frame++) {
        cr_assert(bough_update(root, frame / 37.0) && bough_update(plain, frame / 37.0));
        BoughAffine with = bough_node_world(arm),
                    without = bough_node_world(bough_node_find(plain, "arm"));
        cr_assert_arr_eq(&with, &without, sizeof with);
    }
    bough_release(plain);
}

Test(trails, copies_that_share_resources_have_particles_of_their_own) {
    BoughNode *copy = bough_clone(arm, &(BoughCloneOptions){.share_resources = true}, NULL);
    must(bough_node_attach(root, copy, &error));
    bough_release(copy);
    slide(copy);
    cr_assert(bough_update(root, 5.05));
    assert_at(in_world(torch, 0), 0, 0, 0, 0);
    assert_at(in_world(bough_node_child(copy, 0), 0), 3 * 4.1, 0, 0, 1e-4);
}

Test(trails, instances_of_one_file_have_particles_of_their_own) {
    const char *path = scratch_path("torch.yaml");
    must(bough_save(root, path, NULL, &error));
    BoughNode *level = bough_new(BoughNode), *flames[2];
    for (size_t i = 0; i < 2; i++) {
        BoughNode *instance = (BoughNode *)bough_instance_new(path, NULL, NULL, NULL);
        must(instance && bough_node_attach(level, instance, &error));
        bough_release(instance);
        flames[i] = bough_node_find(instance, "torch");
    }
    slide(bough_node_child(level, 1));
    cr_assert(bough_update(level, 5.05));
    assert_at(in_world(flames[0], 0), 0, 0, 0, 0);
    assert_at(in_world(flames[1], 0), 3 * 4.1, 0, 0, 1e-4);
    bough_release(level);
}

Test(trails, survive_odd_times_lives_and_scales) {
    slide(arm);
    const double times[] = {0, 1e300, -1e300, INFINITY, NAN, 2.05};
    const float lives[] = {-1, 0, INFINITY, NAN, 1};
    emitter->max_count = 20;
    for (size_t i = 0; i < BOUGH_COUNT_OF(lives); i++)
        for (size_t k = 0; k < BOUGH_COUNT_OF(times); k++) {
            emitter->lifetime = lives[i];
            bough_node_set_scale(arm, bough_vec3((float)(k % 2), 1, 1));
            cr_assert(bough_update(root, times[k]));
        }
    assert_at(in_world(torch, 0), 3 * 1.1, 0, 0, 1e-4);
}

Test(trails, one_on_a_geometry_is_refused) {
    BoughGeometry *shared = bough_mesh_geometry((BoughMesh *)torch);
    bough_new_controller(shared, BOUGH_TYPE(BoughTrailController), NULL);
    BoughError why;
    cr_assert(!bough_validate(root, &why));
    cr_assert(strstr(why.message, "the Mesh that draws"), "%s", why.message);
}
