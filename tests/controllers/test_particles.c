#include "tests/support/nodes.h"

#include <string.h>

static BoughNode *root;
static BoughGeometry *cloud;
static BoughParticleController *emitter;

static void plant(void) {
    root = bough_new(BoughNode);
    cloud = bough_object_new(BOUGH_TYPE(BoughParticles), NULL);
    emitter =
        bough_new_controller(add_mesh(root, "", cloud), BOUGH_TYPE(BoughParticleController), NULL);
}

static void fell(void) {
    bough_release(root);
}

TestSuite(particles, .init = plant, .fini = fell);

static const BoughGeometryData *at(double time) {
    cr_assert(bough_update(root, time));
    return bough_geometry_data(cloud);
}

Test(particles, one_follows_gravity_and_drag_and_changes_over_its_life) {
    emitter->rate = 0, emitter->burst = 1, emitter->lifetime = 4, emitter->speed = 3,
    emitter->size = 2;
    emitter->direction = bough_vec3(1, 0, 0), emitter->gravity = bough_vec3(0, -10, 0),
    emitter->spin = 0.5F;
    must(bough_set_floats(emitter, "colors", (float[]){1, 0, 0, 1, 0, 0, 1, 0}, 8, &error) &&
         bough_set_floats(emitter, "sizes", (float[]){1, 3, 0}, 3, &error));
    assert_vec3(at(1)->positions[0], 3, -5, 0);
    cr_assert(at(1)->colors[0].x == 0.75F && at(1)->colors[0].z == 0.25F &&
              at(1)->colors[0].w == 0.75F);
    cr_assert(at(1)->sprites[0].x == 4 && at(1)->sprites[0].y == 0.5F);
    cr_assert_geq(bough_node_bound(root).radius, 2 * sqrt(2));
    emitter->drag = 2;
    double coasted = (1 - exp(-2)) / 2;
    assert_vec3(at(1)->positions[0], 3 * coasted, -10 * (1 - coasted) / 2, 0);
    cr_assert(at(-0.1)->vertex_count == 0 && at(4)->vertex_count == 0);
}

Test(particles, are_as_many_as_rate_times_lifetime) {
    emitter->rate = 10, emitter->lifetime = 2;
    cr_assert(at(0.05)->vertex_count == 20 && at(30 * 86400 + 0.05)->vertex_count == 20);
    emitter->emit_start = 1, emitter->emit_end = 2;
    cr_assert(at(0.5)->vertex_count == 0 && at(1.45)->vertex_count == 5);
    cr_assert(at(2.5)->vertex_count == 10 && at(3.55)->vertex_count == 4);
    emitter->max_count = 3;
    cr_assert_eq(at(1.45)->vertex_count, 3);
    assert_near(at(1.45)->positions[0].y, 0.25, 1e-6); // the oldest that is left
}

Test(particles, fill_their_shape_and_cone_evenly) {
    emitter->rate = 0, emitter->burst = 4000, emitter->lifetime = 2, emitter->cone = 60;
    double height = 0, cubed = 0;
    for (const BoughVec3 *p = at(1)->positions, *end = p + 4000; p < end; p++) {
        if (p->y < 0.4999F) cr_assert_fail("outside the cone");
        height += p->y / 4000;
    }
    assert_near(height, 0.75, 0.01);
    emitter->shape = BOUGH_EMITTER_SPHERE, emitter->extent = bough_vec3(2, 2, 2);
    for (const BoughVec3 *p = at(0)->positions, *end = p + 4000; p < end; p++)
        cubed += pow(bough_vec3_length(*p) / 2, 3) / 4000;
    assert_near(cubed, 0.5, 0.02);
}

Test(particles, depend_on_the_seed_and_not_on_the_frames) {
    emitter->cone = 90, emitter->lifetime_spread = 0.5F, emitter->extent = bough_vec3(1, 1, 1);
    BoughVec3 first[40];
    size_t count = at(5)->vertex_count, size = count * sizeof *first;
    cr_assert(count > 10 && count <= 30);
    memcpy(first, at(5)->positions, size);
    for (int frame = 600; frame > 300; frame -= 7) at(frame / 60.0);
    cr_assert(at(5)->vertex_count == count && memcmp(first, at(5)->positions, size) == 0);
    emitter->seed = 1;
    cr_assert_neq(at(5)->positions[0].x, first[0].x);
}
