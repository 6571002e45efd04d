// Colliders and bombs, on one particle that is born at time 0.
#include "tests/support/nodes.h"

#include <math.h>

static BoughNode *root, *mesh;
static BoughParticleController *emitter;

static void use_emitter(const BoughType *type) {
    root = bough_new(BoughNode);
    mesh = add_mesh(root, "cloud", bough_object_new(BOUGH_TYPE(BoughParticles), NULL));
    emitter = bough_new_controller(mesh, type, NULL);
    emitter->rate = 0, emitter->burst = 1, emitter->lifetime = 4, emitter->speed = 0;
}

static void plant(void) {
    use_emitter(BOUGH_TYPE(BoughParticleController));
}

static void fell(void) {
    bough_release(root);
}

TestSuite(flight, .init = plant, .fini = fell);

static void *add(const char *list, const BoughType *type) {
    void *object = bough_object_new(type, NULL);
    must(bough_list_append(emitter, list, object, &error));
    bough_release(object);
    return object;
}

static const BoughGeometryData *cloud_at(double time) {
    cr_assert(bough_update(root, time));
    return bough_geometry_data(bough_mesh_geometry((BoughMesh *)mesh));
}

static void assert_place(double time, double x, double y, double tolerance) {
    const BoughGeometryData *cloud = cloud_at(time);
    cr_assert_eq(cloud->vertex_count, 1);
    assert_near(cloud->positions[0].x, x, tolerance);
    assert_near(cloud->positions[0].y, y, tolerance);
}

Test(flight, a_plane_throws_it_back_within_its_edges) {
    BoughParticleCollider *floor = add("colliders", BOUGH_TYPE(BoughParticleCollider));
    floor->bounce = 0.5F;
    emitter->center = bough_vec3(0, 1.21F, 0), emitter->gravity = bough_vec3(0, -2, 0);
    emitter->direction = bough_vec3(1, 0, 0), emitter->speed = 1;
    // It lands after 1.1 s, at 2.2 units a second.
    assert_place(1.6, 1.1 + 0.5 * 0.5, 1.1 * 0.5 - 0.25, 2e-3);
    assert_place(1, 1, 0.21, 1e-5);
    for (int i = 0; i < 400; i++) cr_assert_geq(cloud_at(i / 100.0)->positions[0].y, 0);
    floor->kills = true;
    cr_assert_eq(cloud_at(1.2)->vertex_count, 0);
    floor->across.x = 1;
    assert_place(2, 2, 1.21 - 4, 1e-4);
}

Test(flight, a_sphere_keeps_it_out_or_in) {
    BoughParticleCollider *ball = add("colliders", BOUGH_TYPE(BoughParticleCollider));
    ball->shape = BOUGH_COLLIDER_SPHERE;
    emitter->speed = 1;
    assert_place(3.5, 0, -0.5, 1e-4);
    ball->center = bough_vec3(-sqrtf(0.5F), 1 + sqrtf(0.5F), 0); // it glances off at 45 degrees
    assert_place(3, 2, 1, 1e-4);
}

Test(flight, a_bomb_pushes_by_its_shape_time_and_decay) {
    BoughParticleBomb *bomb = add("bombs", BOUGH_TYPE(BoughParticleBomb));
    bomb->center = bough_vec3(-3, -4, 0), bomb->strength = 10;
    assert_place(1, 3, 4, 1e-4);
    bomb->shape = BOUGH_BOMB_LINE;
    assert_place(1, 5, 0, 1e-4);
    bomb->shape = BOUGH_BOMB_PLANE;
    emitter->drag = 1;
    assert_place(1, 0, 10 * exp(-1), 1e-4);
    emitter->drag = 0, bomb->start = 1, bomb->end = 1.5;
    assert_place(2, 0, 1.25 + 2.5, 1e-4);
    bomb->start = bomb->end = NAN, bomb->range = 20, bomb->decay = BOUGH_DECAY_LINEAR;
    assert_place(0.05, 0, 5 * 0.75 * 0.0025, 1e-6);
    bomb->decay = BOUGH_DECAY_EXPONENTIAL;
    assert_place(0.05, 0, 5 * exp(-0.25) * 0.0025, 1e-6);
    for (int i = 0; i < 16; i++) add("bombs", BOUGH_TYPE(BoughParticleBomb));
    cr_assert_not(bough_validate(root, NULL));
}

Test(flight, a_trail_starts_from_its_source_and_meets_colliders_in_the_world) {
    fell();
    use_emitter(BOUGH_TYPE(BoughTrailController));
    bough_node_set_translation(mesh, bough_vec3(0, 10, 0));
    BoughNode *nozzle = bough_node_new_child(root, BOUGH_TYPE(BoughNode), "nozzle", NULL);
    must(bough_animate(nozzle,
                       &(BoughKeyframeOptions){"translation", .count = 2, .width = 3,
                                               .times = (float[]){0, 4},
                                               .values = (float[]){0, 1, 0, 8, 1, 0}},
                       &error));
    must(bough_set_link(emitter, "born_at", nozzle, &error));
    emitter->emit_start = 1, emitter->speed = -1;
    assert_place(3.5, 2, -1.5 - 10, 1e-4);
    add("colliders", BOUGH_TYPE(BoughParticleCollider));
    assert_place(3.5, 2, 1.5 - 10, 1e-4);
}
