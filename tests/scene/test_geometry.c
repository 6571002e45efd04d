#include "tests/support/nodes.h"

// By the divergence theorem, which also shows that every triangle faces out.
static double volume_of(BoughGeometry *geometry) {
    const BoughGeometryData *data = bough_geometry_data(geometry);
    double volume = 0;
    for (const uint32_t *corner = data->indices; corner < data->indices + data->index_count;
         corner += 3) {
        BoughVec3 a = data->positions[corner[0]], b = data->positions[corner[1]],
                  c = data->positions[corner[2]];
        BoughVec3 normal = bough_vec3_cross(bough_vec3_sub(b, a), bough_vec3_sub(c, a));
        cr_assert_gt(bough_vec3_dot(bough_vec3_normalize(normal), data->normals[corner[0]]), 0.9);
        volume += bough_vec3_dot(a, normal) / 6;
    }
    bough_release(geometry);
    return volume;
}

Test(geometry, shapes_have_their_volumes) {
    assert_near(volume_of(bough_box_new(bough_vec3(1, 2, 3))), 6, 1e-5);
    assert_near(volume_of(bough_plane_new(2, 2)), 0, 1e-6);
    // A polygon of n sides has this share of its circle's area.
    double of_32 = 32 * sin(2 * BOUGH_PI / 32) / (2 * BOUGH_PI),
           of_16 = 16 * sin(2 * BOUGH_PI / 16) / (2 * BOUGH_PI);
    assert_near(volume_of(bough_cylinder_new(2, 3)), BOUGH_PI * 4 * 3 * of_32, 1e-4);
    assert_near(volume_of(bough_torus_new(2, 0.5F)),
                2 * BOUGH_PI * 2 * BOUGH_PI * 0.25 * of_32 * of_16, 1e-4);
    assert_near(volume_of(bough_sphere_new(1)),
                4 * BOUGH_PI / 3 * of_32 * pow(cos(BOUGH_PI / 32), 2), 1e-4);
    BoughGeometry *cone = bough_cylinder_new(2, 3);
    must(bough_set_number(cone, "taper", 1, &error));
    assert_near(volume_of(cone), BOUGH_PI * 4 * of_32, 1e-4);
}

// volume_of checks each normal against its triangle's winding.
Test(geometry, negative_sizes_mirror_a_shape_and_its_normals) {
    double cylinder = volume_of(bough_cylinder_new(2, 3)),
           torus = volume_of(bough_torus_new(2, 0.5F));
    for (int signs = 0; signs < 8; signs++) {
        float x = signs & 1 ? -1 : 1, y = signs & 2 ? -1 : 1, z = signs & 4 ? -1 : 1;
        assert_near(volume_of(bough_box_new(bough_vec3(x, 2 * y, 3 * z))), 6 * x * y * z, 1e-5);
        assert_near(volume_of(bough_plane_new(x, y)), 0, 1e-6);
        assert_near(volume_of(bough_cylinder_new(2 * x, 3 * y)), cylinder * y, 1e-4);
        assert_near(volume_of(bough_torus_new(2 * x, 0.5F * y)), torus * x, 1e-4);
    }
    assert_near(volume_of(bough_sphere_new(-1)), -volume_of(bough_sphere_new(1)), 1e-4);
}

Test(geometry, a_shape_of_no_finite_size_is_valid_and_empty) {
    static const float sizes[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < BOUGH_COUNT_OF(sizes); i++) {
        float size = sizes[i];
        BoughGeometry *shapes[] = {bough_box_new(bough_vec3(1, size, 1)), bough_sphere_new(size),
                                   bough_plane_new(size, 1), bough_cylinder_new(1, size),
                                   bough_torus_new(size, 1)};
        for (size_t k = 0; k < BOUGH_COUNT_OF(shapes); k++) {
            must(bough_validate(shapes[k], &error));
            cr_assert_eq(bough_geometry_data(shapes[k])->vertex_count, 0, "shape %zu of %g", k,
                         size);
            bough_release(shapes[k]);
        }
    }
}

static const BoughVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

Test(geometry, indices_of_either_size_are_checked) {
    BoughVertexOptions options = {.vertex_count = 3,
                                  .positions = corners,
                                  .index_count = 3,
                                  .short_indices = (uint16_t[]){2, 1, 0}};
    BoughGeometry *geometry = bough_geometry_new(&options, NULL);
    cr_assert_eq(bough_geometry_data(geometry)->indices[0], 2);
    options.indices = (uint32_t[]){0, 1, 70000};
    must_fail(bough_geometry_new(&options, &error),
              "indices[2] is 70000, but there are 3 vertices");

    must(bough_set_array(geometry, "normals", NULL, 2, 3, &error));
    cr_assert_eq(bough_geometry_data(geometry)->vertex_count, 0);
    must_fail(bough_validate(geometry, &error), "normals has 2 rows");
    bough_release(geometry);
}

Test(geometry, edits_reach_the_bound_of_every_mesh_that_shares_it) {
    BoughNode *root = bough_new(BoughNode);
    BoughGeometry *geometry =
        bough_geometry_new(&(BoughVertexOptions){.vertex_count = 3, .positions = corners}, NULL);
    BoughNode *first = add_mesh(root, "", bough_retain(geometry)),
              *second = add_mesh(root, "", geometry);
    for (int frame = 0; frame < 4; frame++) {
        cr_assert(bough_update(root, 0));
        float far = 100 * (float)(frame + 1);
        ((BoughVec3 *)bough_edit_array(geometry, "positions", NULL))[1].x = far;
        cr_assert(bough_update(root, 0));
        assert_near(bough_node_bound(first).radius, far / 2, 0.01);
        assert_near(bough_node_bound(second).center.x, far / 2, 0.01);
    }
    bough_release(root);
}

Test(geometry, a_single_point_has_a_bound) {
    BoughNode *root = bough_new(BoughNode);
    cr_assert(bough_update(root, 0) && bough_node_bound(root).radius < 0);
    add_mesh(root, "",
             bough_geometry_new(
                 &(BoughVertexOptions){BOUGH_PRIMITIVE_POINTS, 1, .positions = corners}, NULL));
    cr_assert(bough_update(root, 0) && bough_node_bound(root).radius == 0);
    bough_release(root);
}

Test(geometry, morphs_come_before_skins_with_any_number_of_bones) {
    enum {
        BONES = 300
    };
    BoughNode *root = bough_new(BoughNode);
    BoughGeometry *geometry =
        bough_geometry_new(&(BoughVertexOptions){BOUGH_PRIMITIVE_POINTS, 1,
                                                 .positions = &corners[1], .normals = &corners[1]},
                           NULL);
    BoughNode *mesh = add_mesh(root, "", geometry);
    bough_node_set_translation(mesh, bough_vec3(50, 50, 50)); // plays no part
    BoughSkin *skin = bough_new(BoughSkin);
    uint32_t joints[BONES];
    float weights[BONES];
    BoughAffine identity = bough_affine_identity();
    for (int i = 0; i < BONES; i++) { // after the mesh, where Wild Magic's bones lag a frame
        BoughNode *bone = add_node(root, "", 0, 0, (float)i);
        bough_node_set_rotation(bone, turn(0, 0, 1, 90));
        must(bough_skin_add_bone(skin, bone, &identity, &error));
        joints[i] = i;
        weights[i] = i >= BONES - 256 ? 1.0F / 256 : 0;
    }
    must(bough_set_array(geometry, "joints", joints, 1, BONES, &error) &&
         bough_set_array(geometry, "weights", weights, 1, BONES, &error) &&
         bough_set_array(geometry, "morph_positions", (float[]){4, 0, 0}, 1, 3, &error) &&
         bough_set_floats(mesh, "morph_weights", (float[]){0.5F}, 1, &error) &&
         bough_set_link(mesh, "skin", skin, &error));
    BoughPose pose;
    cr_assert(bough_update(root, 0) && bough_mesh_pose((BoughMesh *)mesh, &pose));
    assert_vec3(bough_affine_point(&pose.world, pose.positions[0]), 0, 3, (44 + 299) / 2.0F);
    assert_vec3(pose.normals[0], 0, 1, 0);

    must(bough_list_remove(skin, "bones", 0, &error) &&
         bough_set_array(skin, "inverse_binds", NULL, 0, 0, &error));
    must_fail(bough_validate(root, &error), "uses joint 299, but its skin has 299 bones");
    cr_assert(bough_update(root, 0) && !bough_mesh_active_skin((BoughMesh *)mesh));
    bough_release(skin);
    bough_release(root);
}

typedef struct Unindexed {
    BoughGeometry base;
} Unindexed;

static bool build_unindexed(BoughGeometry *geometry, BoughGeometryData *data, BoughError *error) {
    (void)geometry, (void)error;
    static const uint32_t unused[3];
    *data = (BoughGeometryData){.vertex_count = 3, .positions = corners, .indices = unused};
    return true;
}

BOUGH_DEFINE_TYPE(Unindexed, BoughGeometry, .help = "Points at indices, but counts none",
                  .methods = &(const BoughGeometryMethods){.build = build_unindexed});

Test(geometry, an_index_count_of_0_means_the_vertices_in_order) {
    BoughNode *root = bough_new(BoughNode);
    add_mesh(root, "triangle", (BoughGeometry *)bough_new(Unindexed));
    cr_assert(bough_update(root, 0));
    BoughRay ray = {{0.25F, 0.25F, 2}, {0, 0, -1}, false};
    assert_near(bough_pick(root, ray, NULL, NULL).distance, 2, 1e-6);
    bough_release(root);
}

Test(geometry, a_count_of_particles_cannot_wrap_round) {
    BoughParticles *particles = bough_new(BoughParticles);
    BoughParticleArrays arrays;
    cr_assert_not(bough_particles_edit(particles, SIZE_MAX / 5 * 4 + 1, &arrays));
    cr_assert_eq(bough_geometry_data((BoughGeometry *)particles)->vertex_count, 0);
    bough_release(particles);
}
