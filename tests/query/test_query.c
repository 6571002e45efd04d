// Queries whose answers can be worked out by hand.
#include "brute.h"
#include "object/memory_internal.h"

#include <bough/bough.h>

#include <stdlib.h>

static BoughNode *root;
static BoughHits hits;

static void start(void) {
    root = bough_new(BoughNode);
}

static void finish(void) {
    bough_release(root);
    bough_free(hits.items);
}

TestSuite(query, .init = start, .fini = finish);

static BoughNode *add(BoughNode *parent, BoughGeometry *geometry, BoughVec3 at) {
    BoughNode *mesh = bough_node_new_mesh(parent, NULL, geometry, NULL);
    bough_release(geometry);
    bough_node_set_translation(mesh, at);
    must(bough_update(root, 0));
    return mesh;
}

static BoughNode *add_cube(BoughNode *parent, float x, float y, float z) {
    return add(parent, bough_box_new(bough_vec3(2, 2, 2)), bough_vec3(x, y, z));
}

// From (0, 0, 0) to (4, 0, 0) and (0, 4, 0), facing +z.
static BoughNode *add_triangle(void) {
    BoughVertexOptions options = {.vertex_count = 3,
                                  .positions = (BoughVec3[]){{0, 0, 0}, {4, 0, 0}, {0, 4, 0}},
                                  .normals = (BoughVec3[]){{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},
                                  .uv0 = (BoughVec2[]){{0, 0}, {1, 0}, {0, 0.5F}}};
    return add(root, bough_geometry_new(&options, NULL), bough_vec3(0, 0, 0));
}

static BoughRay down_z(float x, float y) {
    return (BoughRay){.origin = {x, y, 10}, .direction = {0, 0, -2}};
}

static BoughNode *picked(BoughRay ray, const BoughPickOptions *options) {
    return (BoughNode *)bough_pick(root, ray, options, NULL).mesh;
}

Test(query, a_hit_describes_the_surface) {
    BoughNode *mesh = add_triangle();
    BoughHit hit = bough_pick(root, down_z(1, 2), NULL, NULL);
    cr_assert((BoughNode *)hit.mesh == mesh && hit.triangle == 0 && !hit.back);
    cr_assert(hit.distance == 10 && hit.fraction == 5);
    cr_assert(hit.uv.x == 0.25 && hit.uv.y == 0.25);
    assert_vec3(hit.point, 1, 2, 0);
    assert_vec3(hit.weights, 0.25, 0.25, 0.5);
    assert_vec3(hit.normal, 0, 0, 1);
    assert_vec3(hit.smooth_normal, 1 / sqrt(6), 2 / sqrt(6), 1 / sqrt(6));

    BoughRay from_behind = bough_segment(bough_vec3(1, 2, -3), bough_vec3(1, 2, 0));
    hit = bough_pick(root, from_behind, NULL, NULL);
    cr_assert(hit.back && hit.fraction == 1);
    assert_vec3(hit.normal, 0, 0, -1);
    cr_assert_null(picked(from_behind, &(BoughPickOptions){.fronts_only = true}));
    cr_assert_null(picked(bough_segment(bough_vec3(1, 2, -3), bough_vec3(1, 2, -0.001)), NULL));
}

Test(query, mirrored_and_flattened_meshes_are_ordinary) {
    BoughNode *mesh = add_triangle();
    bough_node_set_scale(mesh, bough_vec3(-1, 1, 1));
    must(bough_update(root, 0));
    cr_assert_eq(picked(down_z(-1, 1), &(BoughPickOptions){.fronts_only = true}), mesh);
    bough_node_set_scale(mesh, bough_vec3(1, 1, 0));
    must(bough_update(root, 0));
    cr_assert_eq(picked(down_z(1, 1), NULL), mesh);
    bough_node_set_scale(mesh, bough_vec3(0, 0, 0));
    must(bough_update(root, 0));
    cr_assert_null(picked(down_z(0, 0), NULL));
}

Test(query, a_shared_edge_counts_once) {
    add_cube(root, 0, 0, 0);
    must(bough_pick_all(root, down_z(0, 0), NULL, &hits, &error));
    cr_assert_eq(hits.count, 2);
    cr_assert(hits.items[0].distance == 9 && hits.items[1].distance == 11 && hits.items[1].back);
}

Test(query, no_ray_slips_out_of_a_closed_mesh) {
    BoughNode *mesh = add_cube(root, 1000, -300, 70);
    uint64_t seed = 5;
    bough_node_set_rotation(mesh, random_rotation(&seed));
    must(bough_update(root, 0));
    Soup soup = soup_of(root, NULL);
    size_t missed = 0;
    for (size_t i = 0; i < 20000; i++) {
        const Point *corners = soup.items[i % soup.count].corners;
        float along = i % 5 ? random_between(&seed, 0, 1) : 0;
        Point on_edge =
            point_blend(corners, (Point){1 - along, i & 16 ? along : 0, i & 16 ? 0 : along});
        BoughVec3 from = bough_vec3_add(bough_node_translation(mesh), random_point(&seed, 0.5F));
        BoughRay ray = {.origin = from,
                        .direction = point_narrow(point_sub(on_edge, point_of(from)))};
        missed += !picked(ray, NULL);
    }
    cr_assert_eq(missed, 0);
    free(soup.items);
}

static bool is_not(void *context, const BoughNode *node) {
    return node != context;
}

Test(query, it_sees_what_is_drawn) {
    BoughNode *lod = bough_node_new_child(root, BOUGH_TYPE(BoughLodNode), NULL, NULL);
    must(bough_set_array(lod, "ranges", (float[]){0, 20, 20, 100}, 2, 2, &error));
    BoughNode *near = add_cube(lod, 0, 0, 0), *far = add_cube(lod, 0, 0, 1);
    BoughNode *behind = add_cube(root, 0, 0, -5);
    BoughViewpoint view = {{0, 0, 50}, {0, 0, -1}, {0, 1, 0}, .lod_bias = 1};
    cr_assert_eq(picked(down_z(0, 0), NULL), near);
    cr_assert_eq(picked(down_z(0, 0), &(BoughPickOptions){.view = &view}), far);
    cr_assert_eq(picked(down_z(0, 0), &(BoughPickOptions){.accept = is_not, .context = lod}),
                 behind);
    must(bough_node_set_visible(lod, false));
    cr_assert_eq(picked(down_z(0, 0), NULL), behind);
    cr_assert_eq(picked(down_z(0, 0), &(BoughPickOptions){.hidden_too = true}), near);
}

Test(query, a_billboard_turns_even_from_above_the_top) {
    BoughNode *billboard = bough_node_new_child(root, BOUGH_TYPE(BoughBillboardNode), NULL, NULL);
    BoughNode *mesh = add_cube(billboard, 0, 0, 5);
    BoughViewpoint view = {{20, 0, 0}, {-1, 0, 0}, {0, 1, 0}, .lod_bias = 1};
    BoughRay ray = {.origin = view.eye, .direction = view.forward};
    cr_assert_null(picked(ray, NULL));
    assert_near(bough_pick(root, ray, &(BoughPickOptions){.view = &view}, NULL).distance, 14, 1e-4);
    assert_near(bough_pick(mesh, ray, &(BoughPickOptions){.view = &view}, NULL).distance, 14, 1e-4);
}

Test(query, from_a_pixel) {
    add_triangle();
    // At 90 degrees the picture is 20 units high where the triangle is: 5 pixels to a unit.
    BoughView view = {.eye = {0, 0, 10}, .fov = 90, .viewport = {30, 40, 200, 100}};
    assert_vec3(bough_pick_pixel(root, &view, 110, 45, NULL, NULL).point, 2, 1, 0);
    cr_assert_null(bough_pick_pixel(root, &view, 110, 55, NULL, NULL).mesh);
    view.height = 10;
    assert_vec3(bough_pick_pixel(root, &view, 110, 30, NULL, NULL).point, 1, 2, 0);
    view.near = 1;
    view.far = 9;
    assert_vec3(bough_pixel_ray(root, &view, 110, 30).origin, 1, 2, 9);
    cr_assert_null(bough_pick_pixel(root, &view, 110, 30, NULL, NULL).mesh);
}

Test(query, nonsense_finds_nothing) {
    BoughNode *mesh = add_triangle();
    cr_assert_null(picked((BoughRay){.origin = {1, 1, 0}}, NULL));
    cr_assert_null(picked(down_z(NAN, 1), NULL));
    cr_assert_null(picked((BoughRay){.direction = {0, 0, INFINITY}}, NULL));
    cr_assert_null(bough_sweep_sphere(root, down_z(1, 1), -1, NULL, NULL).mesh);
    must(bough_overlap_sphere(root, bough_vec3(1, 1, 0), NAN, NULL, &hits, &error));
    cr_assert_eq(hits.count, 0);
    BoughGeometry *geometry = bough_mesh_geometry((BoughMesh *)mesh);
    ((BoughVec3 *)bough_edit_array(geometry, "positions", NULL))[2].y = INFINITY;
    must(bough_update(root, 0));
    cr_assert_null(picked(down_z(1, 1), NULL));
    must(bough_overlap_sphere(root, bough_vec3(1, 0, 0), 5, NULL, &hits, &error));
    cr_assert_eq(hits.count, 0);
}

Test(query, a_bullet_does_not_tunnel) {
    add_triangle();
    BoughRay path = bough_segment(bough_vec3(1, 1, 1e6F), bough_vec3(1, 1, -1e6F));
    BoughHit hit = bough_sweep_sphere(root, path, 0.001F, NULL, NULL);
    assert_vec3(hit.point, 1, 1, 0);
    hit = bough_sweep_sphere(root, down_z(2, -0.6F), 1, NULL, NULL);
    assert_near(hit.distance, 10 - 0.8, 1e-5);
    assert_vec3(hit.normal, 0, -0.6, 0.8);
}

Test(query, a_resting_sphere_slides_and_leaves_but_does_not_sink) {
    add(root, bough_plane_new(20, 20), bough_vec3(0, 0, 0));
    BoughRay path = {.origin = {-5, 0.499999F, 1}, .direction = {10, -1e-6F, 0}, .segment = true};
    cr_assert_null(bough_sweep_sphere(root, path, 0.5, NULL, NULL).mesh);
    path.direction.y = -0.1F;
    BoughHit hit = bough_sweep_sphere(root, path, 0.5F, NULL, NULL);
    cr_assert(hit.mesh && hit.distance == 0);
    path.origin.y = 0.2F;
    path.direction.y = 1;
    cr_assert_null(bough_sweep_sphere(root, path, 0.5, NULL, NULL).mesh);
}

// The loop from the manual of release 1.0.0.
static BoughVec3 slide(BoughVec3 position, BoughVec3 move, float radius) {
    for (int i = 0; i < 3; i++) {
        BoughRay path = {.origin = position, .direction = move, .segment = true};
        BoughHit hit = bough_sweep_sphere(root, path, radius, NULL, NULL);
        position = bough_vec3_add(position, bough_vec3_scale(move, hit.mesh ? hit.fraction : 1));
        if (!hit.mesh) break;
        move = bough_vec3_scale(move, 1 - hit.fraction);
        move = bough_vec3_sub(move, bough_vec3_scale(hit.normal, bough_vec3_dot(move, hit.normal)));
    }
    return position;
}

Test(query, a_sliding_sphere_never_leaves_a_closed_room) {
    BoughGeometry *rooms[] = {bough_box_new(bough_vec3(4, 4, 4)), bough_sphere_new(2)};
    for (size_t i = 0; i < 2; i++) {
        uint64_t seed = 11;
        BoughVec3 middle = {30, -20, 10}, at = middle, push = {0, 0, 0};
        BoughNode *room = add(root, rooms[i], middle);
        bough_node_set_rotation(room, random_rotation(&seed));
        must(bough_update(root, 0));
        size_t stuck = 0;
        for (int frame = 0; frame < 4000; frame++) {
            if (frame % 20 == 0) push = random_point(&seed, frame % 200 ? 0.3F : 500);
            BoughVec3 before = at;
            at = slide(at, push, 0.5F);
            stuck += frame % 20 == 0 && memcmp(&at, &before, sizeof at) == 0;
            must(bough_overlap_sphere(root, at, 0.499F, NULL, &hits, &error));
            cr_assert(!hits.count && bough_vec3_length(bough_vec3_sub(at, middle)) < 2.6F, "%d",
                      frame);
        }
        // A new push is stopped dead only in a corner, which it points into one time in eight.
        cr_assert_lt(stuck, 200 / 8 + 15);
        bough_node_detach(room);
    }
}

Test(query, meshes_that_rest_on_each_other_touch) {
    BoughNode *floor = add(root, bough_plane_new(20, 20), bough_vec3(0, 0, 0));
    BoughNode *rug = add(root, bough_plane_new(1, 1), bough_vec3(5, 0, 1));
    BoughNode *resting = add_cube(root, 0, 1, 0), *hovering = add_cube(root, -5, 1.001F, 0);
    BoughContacts contacts = {0};
    must(bough_overlap_meshes(floor, root, NULL, &contacts, &error));
    cr_assert_eq(contacts.count, 2);
    for (size_t i = 0; i < 2; i++) {
        BoughNode *other = (BoughNode *)contacts.items[i].meshes[1];
        cr_assert(other == rug || other == resting);
        assert_vec3(contacts.items[i].normals[0], 0, 1, 0);
    }
    must(bough_overlap_meshes(hovering, root, NULL, &contacts, &error));
    cr_assert_eq(contacts.count, 0);
    bough_free(contacts.items);
}

Test(query, triangles_at_every_scale_or_in_one_place_make_a_shallow_tree) {
    enum {
        COUNT = 3000
    };
    static BoughVec3 positions[COUNT][3];
    for (int i = 0; i < COUNT; i++) {
        float z = i < 240 ? -ldexpf(1, i - 120) : 1;
        memcpy(positions[i], (BoughVec3[]){{0, 0, z}, {4, 0, z}, {0, 4, z}}, sizeof *positions);
    }
    BoughVertexOptions options = {.vertex_count = 3 * (size_t)COUNT, .positions = *positions};
    add(root, bough_geometry_new(&options, NULL), bough_vec3(0, 0, 0));
    BoughHit hit = bough_pick(root, down_z(1, 1), NULL, NULL);
    cr_assert(hit.distance == 9 && hit.triangle == 240);
}

static void pick_down_a_chain(void) {
    BoughNode *node = root;
    for (size_t i = 0; i < 1000000; i++)
        node = bough_node_new_child(node, BOUGH_TYPE(BoughNode), NULL, NULL);
    BoughNode *mesh = add_cube(node, 0, 0, 0);
    cr_assert_eq(picked(down_z(0, 0), NULL), mesh);
    must(bough_overlap_sphere(root, bough_vec3(0, 0, 0), 2, NULL, &hits, &error));
    cr_assert_eq(hits.count, 1);
}

Test(query, a_chain_a_million_deep) {
    run_on_small_stack(pick_down_a_chain);
}

Test(query, a_node_with_many_children) {
    for (int i = 0; i < 500; i++) add_cube(root, 0, 0, -3 * (float)(i * 7 % 500));
    must(bough_pick_all(root, down_z(0.5, 0), NULL, &hits, &error));
    cr_assert_eq(hits.count, 1000);
    cr_assert_eq(picked(down_z(0.5, 0), NULL), bough_node_child(root, 0));
}

Test(query, running_out_of_memory_is_an_error) {
    size_t failures = 0;
    for (bool failed = true; failed; failures += failed) {
        uint64_t seed = 3;
        BoughNode *scene = random_scene(&seed);
        BoughViewpoint view = {{0, 0, 5}, {0, 0, -1}, {0, 1, 0}, .lod_bias = 1};
        BoughHits found = {0};
        BoughError error = {0};
        bough_fail_allocation(failures + 1);
        bool ok = bough_overlap_sphere(scene, bough_vec3(0, 0, 0), 50,
                                       &(BoughPickOptions){.view = &view}, &found, &error);
        failed = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(failed ? !ok && !found.count && error.kind == BOUGH_ERROR_MEMORY : found.count);
        bough_free(found.items);
        bough_release(scene);
    }
    cr_assert_gt(failures, 10);
}
