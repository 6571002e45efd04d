// What a bake takes in, what it refuses, and when it is stale.
#include "fixture.h"

#include "object/memory_internal.h"

TestSuite(baking, .init = start_scene, .fini = end_scene);

static const BoughVec3 west = {-6, 0, 0}, east = {6, 0, 0};

static bool is_cut(BoughNavMesh *mesh, const BoughBakeOptions *options) {
    must(bough_nav_mesh_bake(mesh, root, options, &error));
    return isinf(way(mesh, west, east));
}

static bool is_not(void *node, const BoughNode *other) {
    return node != other;
}

Test(baking, it_sees_the_meshes_that_a_character_would) {
    add_floor(root, 10, 2);
    BoughNode *group = bough_node_new_child(root, BOUGH_TYPE(BoughSwitchNode), NULL, NULL);
    BoughNode *wall = add_wall(group, -1, -2, 1, 2);
    BoughNavMesh *mesh = add_nav_mesh(root);
    cr_assert(is_cut(mesh, NULL));
    cr_assert(!is_cut(mesh, &(BoughBakeOptions){.accept = is_not, .context = group}));
    must(bough_node_set_visible(group, false));
    cr_assert(!is_cut(mesh, NULL));
    mesh->hidden_too = true;
    cr_assert(is_cut(mesh, NULL));
    must(bough_set_number(group, "collision_layers", 2, &error));
    cr_assert(!is_cut(mesh, NULL));
    mesh->blocked_by = 3;
    cr_assert(is_cut(mesh, NULL));
    add_node(group, NULL, 0, 0, 0);
    must(bough_node_reparent(wall, group, BOUGH_KEEP_LOCAL, &error));
    cr_assert(!is_cut(mesh, NULL), "the switch shows only its first child");
}

Test(baking, it_is_stale_after_a_change_that_matters) {
    add_floor(root, 10, 10);
    BoughNode *wall = add_wall(root, -1, -2, 1, 2);
    BoughNavDoor *door = add_door(root, 5, 0, 2);
    BoughNode *leaf = add_mesh(&door->base, "leaf", bough_box_new(door->size));
    BoughNavMesh *mesh = add_nav_mesh(root);
    cr_assert(bough_nav_mesh_is_stale(mesh, root, NULL));
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    door->open = true;
    bough_node_set_translation(leaf, bough_vec3(0, 2, 0));
    must(bough_node_reparent(bough_node_child(root, 0), root, BOUGH_KEEP_LOCAL, &error));
    bough_node_set_translation(root, bough_vec3(30, 5, -8));
    cr_assert(!bough_nav_mesh_is_stale(mesh, root, NULL));
    for (int change = 0; change < 4; change++) {
        if (change == 0) bough_node_set_translation(wall, bough_vec3(0.02F, 0.75F, 0));
        if (change == 1) door->size.z = 3;
        if (change == 2) mesh->slope_limit = 40;
        if (change == 3) bough_node_detach(wall);
        cr_assert(bough_nav_mesh_is_stale(mesh, root, NULL), "change %d", change);
        must(bough_nav_mesh_bake(mesh, root, NULL, &error));
        cr_assert(!bough_nav_mesh_is_stale(mesh, root, NULL), "change %d", change);
    }
}

Test(baking, a_level_past_the_limits_is_refused_and_the_old_bake_stays) {
    BoughNavMesh *mesh = add_nav_mesh(root);
    must_fail(bough_nav_mesh_bake(mesh, root, NULL, &error), "'paths': there is no mesh to bake");
    add_floor(root, 10, 10);
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    const BoughNavBake *old = mesh->baked;
    const struct {
        float *setting, value;
        const char *words;
    } cases[] = {{&mesh->cell_size, 1e-3F, "cell_size is too small for the walker"},
                 {&mesh->cell_size, 1e-9F, "a mesh reaches over 1e+08 cells"},
                 {&mesh->cell_size, 0, "flattens it"},
                 {&mesh->height, 3e38F, "cell_size is too small for the walker"},
                 {&mesh->radius, 11, "nowhere to stand"},
                 {&mesh->radius, NAN, "must be finite"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        float was = *cases[i].setting;
        *cases[i].setting = cases[i].value;
        must_fail(bough_nav_mesh_bake(mesh, root, NULL, &error), cases[i].words);
        *cases[i].setting = was;
    }
    const BoughVec3 sizes[] = {{300, 1, 300}, {2000, 1, 1}, {1, 300, 1}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(sizes); i++) {
        BoughNode *huge = add_mesh(root, NULL, bough_box_new(sizes[i]));
        must_fail(bough_nav_mesh_bake(mesh, root, NULL, &error), "raise cell_size, or set size");
        bough_node_detach(huge);
    }
    for (int i = 0; i < 20; i++) add_floor(root, 100, 100);
    must_fail(bough_nav_mesh_bake(mesh, root, NULL, &error), "the level's triangles cover");
    cr_assert_eq(mesh->baked, old);
    assert_near(way(mesh, west, east), 12, 1e-3);
}

Test(baking, shared_geometry_counts_towards_the_limit_only_within_the_size) {
    add_floor(root, 10, 10);
    BoughGeometry *fine = bough_sphere_new(1);
    must(bough_set_number(fine, "segments", 128, &error) &&
         bough_set_number(fine, "rings", 64, &error));
    for (int i = 0; i < 530; i++)
        bough_node_set_translation(bough_node_new_mesh(root, NULL, fine, NULL),
                                   bough_vec3(50, 0, 0));
    bough_release(fine);
    BoughNavMesh *mesh = add_nav_mesh(root);
    mesh->size = bough_vec3(90, 10, 30);
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    mesh->size.x = 97.9F;
    must_fail(bough_nav_mesh_bake(mesh, root, NULL, &error), "over 8388608 triangles");
}

Test(baking, running_out_of_memory_changes_nothing) {
    add_two_floors(root);
    add_door(root, 5, 0, 4);
    BoughNavMesh *mesh = add_nav_mesh(root);
    mesh->cell_size = 0.2F;
    for (int queries = 0; queries < 2; queries++)
        for (size_t nth = 1;; nth++) {
            BoughError error;
            bough_fail_allocation(nth);
            bool ok = queries
                          ? bough_nav_mesh_route(mesh, east, bough_vec3(6, 3, 0), &route, &error)
                          : bough_nav_mesh_bake(mesh, root, NULL, &error);
            bough_fail_allocation(0);
            if (ok) break;
            cr_assert_eq(error.kind, BOUGH_ERROR_MEMORY, "%s", error.message);
            cr_assert(queries ? route.count == 0 : !mesh->baked);
        }
    cr_assert(route.complete && route.length > 20);
}

Test(baking, a_size_takes_a_part_of_a_huge_level) {
    add_floor(root, 50000, 50000);
    BoughNavMesh *mesh = add_nav_mesh(root);
    bough_node_set_translation(&mesh->base, bough_vec3(100, 0, 0));
    mesh->size = bough_vec3(20, 4, 10);
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    assert_near(nearest(mesh, bough_vec3(200, 0, 0)).x, 109.6, 0.25);
    assert_near(nearest(mesh, bough_vec3(100, 0, -50)).z, -4.6, 0.25);
}

Test(baking, a_spiral_stair_is_climbed) {
    add_floor(root, 6, 6);
    BoughVec3 top = {0};
    for (int i = 0; i < 60; i++) {
        BoughNode *step = add_node(root, NULL, 0, 0.2F * (float)i, 0);
        bough_node_set_rotation(step, turn(0, 1, 0, 18 * i));
        add_block(step, bough_vec3(0.5F, 0, -0.7F), bough_vec3(4, 0.2F, 0.7F));
        BoughAffine world = bough_node_compute_world(step);
        top = bough_affine_point(&world, bough_vec3(2.5F, 0.2F, 0));
    }
    float length = way(add_baked(root), bough_vec3(5, 0, 0), top);
    // Nearly three turns, on a radius of between the stair's inner and middle ones.
    cr_assert(length > hypot(12, 2.9 * 2 * BOUGH_PI * 0.8) &&
                  length < hypot(12, 6 * BOUGH_PI * 2.25),
              "%g", length);
    assert_near(distance_between(route.corners[route.count - 1], top), 0, 0.3);
}

// Each place of the mesh has ground within a step of it, and the legs of routes are clear.
Test(baking, heaps_of_tilted_slabs_give_a_mesh_that_lies_on_them) {
    size_t legs = 0, blocked = 0;
    for (int level = 1; level <= 6; level++) {
        uint64_t seed = level;
        BoughNode *top = add_node(root, NULL, 0, 0, 0);
        add_floor(top, 9, 9);
        for (int i = 0; i < 25; i++) {
            BoughVec3 at = random_vec3(&seed, 8), half = random_vec3(&seed, 3);
            BoughNode *slab =
                add_mesh(top, NULL, bough_box_new(bough_vec3(2 * half.x, 0.3F, 2 * half.z)));
            bough_node_set_translation(slab, bough_vec3(at.x, fabsf(at.y) / 2, at.z));
            bough_node_set_rotation(slab, bough_quat_euler(random_vec3(&seed, 0.6F)));
        }
        BoughNavMesh *mesh = add_baked(top);
        BoughHits hits = {0};
        for (int trip = 0; trip < 40; trip++) {
            BoughVec3 from = random_vec3(&seed, 8);
            way(mesh, from, random_vec3(&seed, 8));
            for (size_t i = 0; i < route.count; i++) {
                must(bough_overlap_sphere(top, route.corners[i], 0.5F, NULL, &hits, &error));
                cr_assert_gt(hits.count, 0, "level %d, trip %d", level, trip);
                if (!i) continue;
                legs++;
                blocked +=
                    !bough_nav_mesh_is_clear(mesh, route.corners[i - 1], route.corners[i], NULL);
            }
        }
        bough_free(hits.items);
        bough_node_detach(top);
    }
    // A corner where two layers nearly meet may be taken for a place on the other.
    cr_assert(legs > 500 && blocked <= legs / 500, "%zu of %zu", blocked, legs);
}

// Jambs that stand proud of their wall, as a kit's do, can end just where the door's cut does.
Test(baking, an_open_door_is_a_way_through_whatever_its_size) {
    add_floor(root, 10, 10);
    for (int side = -1; side <= 1; side += 2) {
        add_wall(root, -0.25F, side < 0 ? -10 : 1, 0.25F, side < 0 ? -1 : 10);
        add_wall(root, -0.375F, side < 0 ? -1.5F : 1, 0.375F, side < 0 ? -1 : 1.5F);
    }
    BoughNavDoor *door = add_door(root, 0, 0, 2);
    BoughNavMesh *mesh = add_nav_mesh(root);
    for (int depth = 1; depth <= 12; depth++)
        for (int width = 4; width <= 6; width++) {
            door->size = bough_vec3((float)depth / 10, 2, (float)width / 2);
            door->open = true;
            cr_assert(!is_cut(mesh, NULL), "%d deep, %d wide", depth, width);
            door->open = false;
            cr_assert(isinf(way(mesh, west, east)), "%d deep, %d wide", depth, width);
        }
}
