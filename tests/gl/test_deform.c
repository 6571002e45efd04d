// Skins, morphs and sprites.
#include "picture.h"

#include <stdlib.h>
#include <string.h>

TestSuite(deform, .init = open_picture, .fini = close_picture, .timeout = 120);

static BoughNode *add_bones(BoughNode *mesh, size_t count) {
    BoughNode *skeleton = add(root, BoughNode);
    BoughSkin *skin = bough_new(BoughSkin);
    BoughAffine identity = bough_affine_identity();
    for (size_t i = 0; i < count; i++)
        must(bough_skin_add_bone(skin, add(skeleton, BoughNode), &identity, &error));
    must(bough_set_link(mesh, "skin", skin, &error));
    bough_release(skin);
    return skeleton;
}

static void bind_to_bone(BoughNode *quad, uint32_t bone) {
    must(bough_set_array(quad->geometry, "joints", (uint32_t[]){bone, bone, bone, bone}, 4, 1,
                         &error));
    must(bough_set_array(quad->geometry, "weights", (float[]){1, 1, 1, 1}, 4, 1, &error));
}

Test(deform, a_skin_follows_its_bones_and_not_its_node) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    move_to(quad, 50, 0, 0);
    BoughNode *bone = bough_node_child(add_bones(quad, 2000), 1999);
    bind_to_bone(quad, 1999);
    move_to(bone, 1.5F, 0, 0);
    draw();
    cr_assert_eq(covered(), 8 * SIDE);
    assert_pixel(24, 16, 1, 1, 1);
    bough_node_set_scale(bone, bough_vec3(-1, 1, 1));
    draw();
    cr_assert_eq(covered(), 8 * SIDE, "a mirrored bone flips the winding");
    cr_assert_eq(bough_renderer_counters(renderer).deformed, 1);
    cr_assert_eq(bough_renderer_counters(renderer).uploaded_bytes, 0);
    move_to(bone, 9, 0, 0);
    draw();
    cr_assert_eq(bough_renderer_counters(renderer).deformed, 0);
}

Test(deform, morph_weights_add_their_offsets) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    BoughVec3 offsets[3 * 4] = {
        [0] = {1, 0, 0}, [3] = {1, 0, 0}, [4] = {9, 9, 9}, [10] = {0, 1, 0}, [11] = {0, 1, 0}};
    must(bough_set_array(quad->geometry, "morph_positions", offsets, 12, 3, &error));
    must(bough_set_array(quad, "morph_weights", (float[]){0.5F, 0, -1}, 3, 1, &error));
    draw();
    cr_assert_eq(covered(), 24 * 16);
    assert_pixel(8, 16, 1, 1, 1);
}

static void set_random_floats(void *object, const char *field, size_t rows, size_t width, float low,
                              float high, uint64_t *seed) {
    must(bough_set_array(object, field, NULL, rows, width, &error));
    float *numbers = bough_edit_array(object, field, NULL);
    for (size_t i = 0; i < rows * width; i++) numbers[i] = random_between(seed, low, high);
}

static void compare_gpu_with_cpu(size_t targets) {
    enum {
        BONES = 700,
        INFLUENCES = 11
    };
    uint64_t seed = 21;
    BoughGeometry *sphere = bough_sphere_new(0.7F);
    const BoughGeometryData *data = bough_geometry_data(sphere);
    size_t vertices = data->vertex_count;
    BoughGeometry *geometry =
        bough_geometry_new(&(BoughVertexOptions){.vertex_count = vertices,
                                                 .index_count = data->index_count,
                                                 .positions = data->positions,
                                                 .normals = data->normals,
                                                 .indices = data->indices},
                           NULL);
    BoughNode *mesh = bough_node_new_mesh(root, NULL, geometry, NULL),
              *skeleton = add_bones(mesh, BONES);
    for (size_t i = 0; i < BONES; i++) {
        move_to(bough_node_child(skeleton, i), random_between(&seed, -0.2F, 0.2F), 0, 0);
        bough_node_set_rotation(
            bough_node_child(skeleton, i),
            bough_quat_axis_angle(bough_vec3(1, 1, 0), random_between(&seed, 0, 1)));
    }
    must(bough_set_array(geometry, "joints", NULL, vertices, INFLUENCES, &error));
    uint32_t *joints = bough_edit_array(geometry, "joints", NULL);
    for (size_t i = 0; i < vertices * INFLUENCES; i++) joints[i] = random_below(&seed, BONES);
    set_random_floats(geometry, "weights", vertices, INFLUENCES, 0.08F, 0.1F, &seed);
    set_random_floats(geometry, "morph_positions", vertices * targets, 3, -0.02F, 0.02F, &seed);
    set_random_floats(geometry, "morph_normals", vertices * targets, 3, -0.1F, 0.1F, &seed);
    set_random_floats(mesh, "morph_weights", targets, 1, -1, 1, &seed);
    bough_release(geometry);
    bough_release(sphere);
    draw();
    cr_assert_gt(covered(), 300);
    uint8_t by_gpu[sizeof pixels];
    memcpy(by_gpu, pixels, sizeof pixels);

    bough_renderer_free(renderer);
    must(renderer = bough_renderer_new(&(BoughRendererOptions){.deform_on_cpu = true}, &error));
    draw();
    draw();
    cr_assert_gt(bough_renderer_counters(renderer).uploaded_bytes, 0);
    for (size_t i = 0; i < sizeof pixels; i++)
        cr_assert_leq(abs(by_gpu[i] - ((uint8_t *)pixels)[i]), 1, "byte %zu", i);
}

Test(deform, the_gpu_agrees_with_the_cpu) {
    compare_gpu_with_cpu(25);
}

Test(deform, and_with_more_targets_than_some_drivers_can_hold) {
    compare_gpu_with_cpu(40);
}

static BoughNode *add_sprites(size_t count, BoughParticleArrays *arrays) {
    BoughParticles *particles = bough_new(BoughParticles);
    cr_assert(bough_particles_edit(particles, count, arrays));
    BoughNode *mesh = bough_node_new_mesh(root, NULL, (BoughGeometry *)particles, NULL);
    bough_release(particles);
    add_state(mesh, BoughMaterial)->lit = false;
    return mesh;
}

Test(deform, a_sprite_faces_the_camera_upright) {
    BoughParticleArrays arrays;
    BoughNode *mesh = add_sprites(1, &arrays);
    *arrays.positions = bough_vec3(0, 0, 0);
    *arrays.colors = (BoughVec4){1, 1, 0.5F, 1};
    *arrays.sprites = (BoughVec2){0.5F, 0};
    add_four_colors(mesh, BOUGH_TEXTURE_BASE);
    bough_node_set_scale(mesh, bough_vec3(2, -2, 2));
    view.eye = bough_vec3(-6, 5, -4);
    draw();
    cr_assert_eq(covered(), 16 * 16);
    assert_pixel(9, 9, 1, 0, 0);
    assert_pixel(9, 22, 0, 0, 0.5F);
    cr_assert(bough_particles_edit((BoughParticles *)mesh->geometry, 1, &arrays));
    arrays.sprites->y = BOUGH_PI / 2; // counter-clockwise
    draw();
    assert_pixel(9, 22, 1, 0, 0);
}

Test(deform, blended_sprites_go_back_to_front) {
    BoughParticleArrays arrays;
    add_state(add_sprites(2, &arrays), BoughBlendState);
    for (int i = 0; i < 2; i++) {
        arrays.positions[i] = bough_vec3(0, 0, (float)-i);
        arrays.colors[i] = (BoughVec4){i ? 0 : 1, (float)i, 0, 0.5F};
        arrays.sprites[i] = (BoughVec2){1, 0};
    }
    assert_middle(0.5F, 0.25F, 0);
    view.eye.z = -10;
    assert_middle(0.25F, 0.5F, 0);
}
