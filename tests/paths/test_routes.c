// Queries, against lengths that are worked out from the level. The walker's radius is 0.4, and the
// edge of a mesh may be out by a cell and a half, which is 0.15.
#include "fixture.h"

TestSuite(routes, .init = start_scene, .fini = end_scene);

static const BoughVec3 west = {-6, 0, 6}, east = {6, 0, 6};

// From `west` to `east` round the end of the wall of add_two_rooms, at a z of `end`.
static double round_the_end(double end) {
    double distance = hypot(5.75, 6 - end);
    double arc = atan2(6 - end, 5.75) + asin(0.4 / distance);
    return 2 * (sqrt(distance * distance - 0.16) + 0.4 * arc) + 0.5;
}

Test(routes, open_ground_is_crossed_in_a_straight_line) {
    add_floor(root, 30, 30);
    BoughNavMesh *mesh = add_baked(root);
    assert_near(way(mesh, bough_vec3(-20, 0, -15), bough_vec3(20, 0, 15)), 50, 1e-3);
    cr_assert_eq(route.count, 2);
    assert_vec3(route.corners[0], -20, 0, -15);
    assert_vec3(route.corners[1], 20, 0, 15);
    assert_near(way(mesh, east, east), 0, 0);
    assert_vec3(nearest(mesh, bough_vec3(3, 50, 4)), 3, 0, 4);
    assert_near(distance_between(nearest(mesh, bough_vec3(1e30F, 0, 0)), bough_vec3(0, 0, 0)), 36,
                7);
    assert_near(nearest(mesh, bough_vec3(100, 0, 0)).x, 29.6, 0.15);
}

Test(routes, a_wall_is_rounded_at_the_walkers_radius) {
    add_two_rooms(root, 2);
    BoughNavMesh *mesh = add_baked(root);
    assert_near(way(mesh, west, east), round_the_end(1), 0.2);
    cr_assert(!bough_nav_mesh_is_clear(mesh, west, east, NULL));
    must(bough_nav_mesh_is_clear(mesh, bough_vec3(-6, 0, 0.3F), bough_vec3(6, 0, -0.3F), &error));
    cr_assert(
        !bough_nav_mesh_is_clear(mesh, bough_vec3(-6, 0, 0.8F), bough_vec3(6, 0, 0.8F), NULL));
}

Test(routes, a_gap_lets_through_only_who_fits) {
    add_two_rooms(root, 1.1F);
    BoughNavMesh *mesh = add_baked(root);
    assert_near(way(mesh, west, east), round_the_end(0.55), 0.2);
    mesh->radius = 0.56F;
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    cr_assert(isinf(way(mesh, west, east)));
    assert_near(distance_between(route.corners[route.count - 1], bough_vec3(-0.81F, 0, 6)), 0,
                0.15);
}

Test(routes, stairs_join_two_floors_that_lie_one_over_the_other) {
    add_two_floors(root);
    BoughNavMesh *mesh = add_baked(root);
    BoughVec3 below = {5, 0, 0}, above = {5, 3, 0};
    assert_vec3(nearest(mesh, bough_vec3(5, 1.2F, 0)), 5, 0, 0);
    assert_vec3(nearest(mesh, bough_vec3(5, 2, 0)), 5, 3, 0);
    for (int step = 0; step < 10; step++) {
        float x = 0.5F * (float)step - 4.75F, tread = 0.3F * (float)(step + 1);
        assert_near(nearest(mesh, bough_vec3(x, tread, 8)).y, tread, 0.3);
    }
    cr_assert(!bough_nav_mesh_is_clear(mesh, below, above, NULL));
    cr_assert(!bough_nav_mesh_is_clear(mesh, bough_vec3(-5, 0, 0), above, NULL));
    // To the foot of the stairs, up them, and across.
    assert_near(way(mesh, below, above), hypot(10, 5.6) + 0.8 + hypot(5.4, 3) + hypot(4.6, 6.4),
                0.8);
    mesh->step_height = 0.25F;
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    cr_assert(isinf(way(mesh, below, above)));
}

Test(routes, slopes_and_ceilings_keep_to_the_walkers_limits) {
    add_floor(root, 10, 2);
    BoughNode *ramp = add_mesh(root, "ramp", bough_plane_new(8, 4));
    bough_node_set_rotation(ramp, turn(0, 0, 1, 30));
    BoughVec3 foot = {-5, 0, 0}, top = {2.5F, 2.5F / sqrtf(3), 0};
    BoughNavMesh *mesh = add_baked(root);
    assert_near(way(mesh, foot, top), distance_between(foot, top), 0.05);
    mesh->slope_limit = 25;
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    cr_assert_lt(nearest(mesh, top).y, 0.4);

    bough_node_detach(ramp);
    add_block(root, bough_vec3(-1, 1.6F, -2), bough_vec3(1, 1.7F, 2));
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    cr_assert(isinf(way(mesh, foot, bough_vec3(5, 0, 0))));
    mesh->height = 1.5F;
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    assert_near(way(mesh, foot, bough_vec3(5, 0, 0)), 10, 1e-3);
}

Test(routes, a_door_is_heeded_at_once_and_its_leaf_is_no_wall) {
    add_floor(root, 10, 10);
    add_wall(root, -0.25F, -7, 0.25F, 5);
    add_wall(root, -0.25F, 7, 0.25F, 10);
    BoughNavDoor *door = add_door(root, 0, 6, 2);
    add_mesh(&door->base, "leaf", bough_box_new(door->size));
    BoughNavMesh *mesh = add_baked(root);
    for (int round = 0; round < 2; round++) {
        door->open = false;
        assert_near(way(mesh, west, east), round_the_end(-7), 0.3);
        cr_assert(!bough_nav_mesh_is_clear(mesh, west, east, NULL));
        assert_near(nearest(mesh, bough_vec3(-0.1F, 0, 6)).x, -0.5, 0.15);
        door->open = true;
        assert_near(way(mesh, west, east), 12, 1e-3);
    }
    door->open = false;
    BoughNavDoor *late = add_door(root, 0, -8.5F, 3);
    cr_assert(isinf(way(mesh, west, east)), "one that was not baked still bars the way");
    bough_node_detach(&late->base);
    bough_node_detach(&door->base);
    assert_near(way(mesh, west, east), 12, 1e-3);
}

Test(routes, a_door_bars_only_its_own_floor) {
    add_two_floors(root);
    BoughNavDoor *door = add_door(root, 5, 0, 20);
    door->size.y = 3;
    bough_node_set_translation(&door->base, bough_vec3(5, 1.5F, 0));
    BoughNavMesh *mesh = add_baked(root);
    for (int upper = 0; upper < 2; upper++) {
        bough_node_set_translation(&door->base, bough_vec3(5, upper ? 4.5F : 1.5F, 0));
        for (int floor = 0; floor < 2; floor++)
            cr_assert_eq(bough_nav_mesh_is_clear(mesh, bough_vec3(2, floor ? 3 : 0, 0),
                                                 bough_vec3(8, floor ? 3 : 0, 0), NULL),
                         floor != upper);
    }
}

Test(routes, a_level_may_be_turned_scaled_and_far_from_the_origin) {
    add_two_rooms(root, 2);
    BoughNavDoor *door = add_door(root, 0, 0, 2);
    BoughNavMesh *mesh = add_baked(root);
    uint64_t seed = 1;
    for (int round = 0; round < 6; round++) {
        float scale = random_between(&seed, 1, 4);
        bough_node_set_translation(root, random_vec3(&seed, 10000));
        bough_node_set_rotation(root, round == 1 ? turn(1, 0, 0, 90) : random_turn(&seed));
        bough_node_set_scale(root, bough_vec3(scale, scale, scale));
        BoughAffine world = bough_node_compute_world(root);
        BoughBakeOptions options = {.up = bough_affine_column(&world, 1)};
        if (round % 2) must(bough_nav_mesh_bake(mesh, root, &options, &error));
        BoughVec3 from = bough_affine_point(&world, west), to = bough_affine_point(&world, east);
        door->open = true;
        assert_near(way(mesh, from, to) / scale, round_the_end(1), 0.2);
        assert_near(distance_between(route.corners[0], from), 0, 0.01);
        door->open = false;
        cr_assert(isinf(way(mesh, from, to)));
    }
}

typedef struct Outline {
    double border, door_border;
} Outline;

static void measure_edge(void *context, const BoughNavEdge *edge) {
    Outline *outline = context;
    if (edge->is_border)
        *(edge->door ? &outline->door_border : &outline->border) +=
            distance_between(edge->from, edge->to);
}

Test(routes, its_edges_outline_the_floor_and_the_doors) {
    add_floor(root, 10, 5);
    add_door(root, 0, 0, 2)->open = true;
    Outline outline = {0};
    must(bough_nav_mesh_edges(add_baked(root), measure_edge, &outline, &error));
    assert_near(outline.border, 2 * (19.2 + 9.2), 0.8);
    assert_near(outline.door_border, 2 * (1 + 2.8), 0.5);
}

Test(routes, bad_calls_are_refused) {
    add_floor(root, 2, 2);
    BoughNavMesh *mesh = add_nav_mesh(root);
    BoughVec3 point = {0};
    must_fail(bough_nav_mesh_route(mesh, west, east, &route, &error),
              "NavMesh 'paths': it is not baked");
    must_fail(bough_nav_mesh_nearest(NULL, west, &point, &error), "there is no NavMesh");
    must(bough_nav_mesh_bake(mesh, root, NULL, &error));
    way(mesh, west, east);
    must_fail(bough_nav_mesh_route(mesh, west, bough_vec3(NAN, 0, 0), &route, &error),
              "not finite");
    cr_assert_eq(route.count, 0);
    add_door(root, 0, 0, 9)->size.x = 9;
    must_fail(bough_nav_mesh_nearest(mesh, west, &point, &error), "closed doors cover all of it");
    bough_node_set_scale(root, bough_vec3(1, 0, 1));
    must_fail(bough_nav_mesh_is_clear(mesh, west, east, &error), "flattens it");
}

enum {
    BLOCKS = 24,
    POINTS = 4 * BLOCKS + 2
};

typedef struct Field {
    BoughVec3 low[BLOCKS], high[BLOCKS];
} Field;

// Whether the line keeps out of every block, grown by `room`.
static bool misses(const Field *field, BoughVec3 from, BoughVec3 to, float room) {
    for (size_t i = 0; i < BLOCKS; i++) {
        float x1 = (field->low[i].x - room - from.x) / (to.x - from.x);
        float x2 = (field->high[i].x + room - from.x) / (to.x - from.x);
        float z1 = (field->low[i].z - room - from.z) / (to.z - from.z);
        float z2 = (field->high[i].z + room - from.z) / (to.z - from.z);
        if (fmaxf(fmaxf(fminf(x1, x2), fminf(z1, z2)), 0) <
            fminf(fminf(fmaxf(x1, x2), fmaxf(z1, z2)), 1))
            return false;
    }
    return true;
}

// By Dijkstra's search over the corners of the grown blocks.
static float shortest(const Field *field, BoughVec3 from, BoughVec3 to, float room) {
    BoughVec3 points[POINTS] = {from, to};
    float lengths[POINTS], out = room + 1e-3F;
    bool done[POINTS] = {false};
    for (size_t i = 0; i < POINTS - 2; i++)
        points[i + 2] =
            bough_vec3(i & 1 ? field->low[i / 4].x - out : field->high[i / 4].x + out, 0,
                       i & 2 ? field->low[i / 4].z - out : field->high[i / 4].z + out);
    for (size_t i = 0; i < POINTS; i++) lengths[i] = i ? INFINITY : 0;
    for (size_t at = 0; at != 1;) {
        done[at] = true;
        size_t next = 1;
        for (size_t i = 0; i < POINTS; i++) {
            if (done[i]) continue;
            if (misses(field, points[at], points[i], room))
                lengths[i] =
                    fminf(lengths[i], lengths[at] + distance_between(points[at], points[i]));
            if (lengths[i] < lengths[next]) next = i;
        }
        at = next;
    }
    return lengths[1];
}

Test(routes, among_random_blocks_they_are_clear_and_near_the_shortest) {
    double excess = 0, worst = 0, count = 0;
    for (uint64_t level = 1; level <= 8; level++) {
        uint64_t seed = level;
        BoughNode *top = add_node(root, NULL, 0, 0, 0);
        add_floor(top, 20, 20);
        Field field;
        for (size_t i = 0; i < BLOCKS; i++) {
            BoughVec3 middle = random_vec3(&seed, 15), half = random_vec3(&seed, 2.5F);
            half = bough_vec3(fabsf(half.x) + 0.1F, 0, fabsf(half.z) + 0.1F);
            field.low[i] = bough_vec3_sub(middle, half);
            field.high[i] = bough_vec3_add(middle, half);
            add_wall(top, field.low[i].x, field.low[i].z, field.high[i].x, field.high[i].z);
        }
        BoughNavMesh *mesh = add_baked(top);
        for (int trip = 0; trip < 60; trip++) {
            BoughVec3 from = random_vec3(&seed, 19), to = random_vec3(&seed, 19);
            from.y = to.y = 0;
            // With room to spare, so that the mesh must have this way.
            float roomy = shortest(&field, from, to, 0.6F);
            if (isinf(roomy)) continue;
            float length = way(mesh, from, to);
            cr_assert_geq(length, shortest(&field, from, to, 0.15F) - 1e-3);
            for (size_t i = 1; i < route.count; i++)
                cr_assert(misses(&field, route.corners[i - 1], route.corners[i], 0.15F));
            excess += length / roomy - 1;
            worst = fmax(worst, length / roomy - 1);
            count++;
        }
    }
    cr_assert(count > 200 && excess / count < 0.01 && worst < 0.15, "%g trips, mean %g, worst %g",
              count, excess / count, worst);
}
