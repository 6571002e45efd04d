// A mover on levels whose outcomes can be worked out by hand.
#include "../support/nodes.h"
#include "object/memory_internal.h"

#include <string.h>

static BoughNode *root, *floor_box;
static BoughMover hero;

static BoughNode *add_box(float x0, float x1, float y0, float y1) {
    BoughNode *box = add_mesh(root, NULL, bough_box_new(bough_vec3(x1 - x0, y1 - y0, 40)));
    bough_node_set_translation(box, bough_vec3((x0 + x1) / 2, (y0 + y1) / 2, 0));
    must(bough_update(root, 0));
    return box;
}

// It rises towards +x from the floor at `x`.
static BoughNode *add_slope(float x, double degrees) {
    BoughNode *slope = add_mesh(root, NULL, bough_plane_new(40, 40));
    bough_node_set_translation(slope, bough_vec3(x, 0, 0));
    bough_node_set_rotation(slope, turn(0, 0, 1, degrees));
    must(bough_update(root, 0));
    return slope;
}

static void place(float x, float y) {
    bough_mover_leave_ground(&hero);
    hero.position = bough_vec3(x, y, 0);
}

static void start(void) {
    root = bough_new(BoughNode);
    floor_box = add_box(-20, 20, -1, 0);
    hero = bough_mover_defaults();
}

static void finish(void) {
    bough_mover_leave_ground(&hero);
    bough_release(root);
}

TestSuite(mover, .init = start, .fini = finish);

// Returns how many of the moves ended in the air.
static int walk(int count, float x, float z) {
    int airborne = 0;
    for (int i = 0; i < count; i++) {
        if (!bough_mover_move(&hero, root, bough_vec3(x, -0.02F, z), NULL, NULL))
            cr_assert_fail("%s", bough_last_error()->message);
        airborne += !hero.grounded;
    }
    return airborne;
}

Test(mover, lands_stands_still_and_slides_along_a_wall) {
    add_box(2, 3, 0, 3);
    place(0, 0.99F);
    cr_assert_eq(walk(60, 0, 0), 49);
    cr_assert_eq(bough_mover_ground(&hero), (BoughMesh *)floor_box);
    assert_vec3(hero.ground_normal, 0, 1, 0);
    BoughVec3 rest = hero.position;
    cr_assert(!walk(100, 0, 0) && !memcmp(&rest, &hero.position, sizeof rest) && !hero.hit_wall);
    cr_assert(!walk(100, 0.05F, 0.05F) && hero.hit_wall);
    assert_vec3(hero.position, 1.6, 0, 5);
}

Test(mover, climbs_a_step_up_to_its_limit_at_any_speed_and_size) {
    static const float speeds[] = {0.001F, 0.02F, 0.3F, 2}, radii[] = {0.15F, 0.4F, 0.9F};
    for (int high = 0; high < 2; high++) {
        float height = high ? 0.38F : 0.35F;
        BoughNode *step = add_box(1, 9, 0, height);
        for (size_t i = 0; i < 12; i++) {
            hero.radius = radii[i % 3];
            place(0, 0);
            walk(1, 0, 0);
            cr_assert_eq(walk((int)ceil(2.0 / speeds[i / 3]), speeds[i / 3], 0), 0, "case %zu", i);
            assert_near(hero.position.y, high ? 0 : height, 1e-4);
            cr_assert(high ? hero.position.x < 1 : hero.position.x > 1.99, "case %zu", i);
        }
        bough_node_detach(step);
    }
}

Test(mover, takes_stairs_at_full_speed_and_keeps_to_them_going_down) {
    for (int i = 0; i < 10; i++) add_box(1 + 0.25F * (float)i, 9, 0, 0.3F * (float)(i + 1));
    cr_assert_eq(walk(100, 0.05F, 0.02F), 0);
    assert_vec3(hero.position, 5, 3, 2);
    cr_assert_eq(walk(57, -0.05F, 0), 0);
    BoughVec3 on_an_edge = hero.position;
    cr_assert_eq(walk(100, 0, 0), 0);
    assert_vec3(hero.position, on_an_edge.x, on_an_edge.y, on_an_edge.z);
    cr_assert_eq(walk(43, -0.05F, 0), 0);
    assert_vec3(hero.position, 0, 0, 2);
}

Test(mover, steps_into_a_doorway_that_only_just_fits) {
    add_box(1, 3, 0, 0.2F);
    BoughNode *lintel = add_box(1, 3, 2.01F, 3);
    walk(40, 0.05F, 0);
    assert_vec3(hero.position, 2, 0.2, 0);
    bough_node_detach(lintel);
    add_box(1, 3, 1.9F, 3);
    place(0, 0);
    walk(40, 0.05F, 0);
    cr_assert(hero.position.x < 1 && hero.hit_wall && !hero.squeezed);
}

Test(mover, keeps_to_its_slope_limit) {
    BoughNode *slope = add_slope(1, 50);
    cr_assert_eq(walk(100, 0.05F, 0.03F), 0);
    double angle = 50 * BOUGH_PI / 180, height = 4 * tan(angle) + 0.4 * (1 / cos(angle) - 1);
    assert_vec3(hero.position, 5, height, 3);
    cr_assert_eq(walk(100, 0, 0) + walk(5, -0.3F, 0), 0);
    assert_vec3(hero.position, 3.5, height - 1.5 * tan(angle), 3);

    hero.slope_limit = 48; // it slides down, however it pushes
    cr_assert_gt(walk(400, 0.05F, 0), 100);
    cr_assert_eq(walk(100, 0.05F, 0.03F), 0);
    assert_vec3(hero.position, 1 - 0.4 * tan(angle / 2), 0, 6);
    bough_node_detach(slope);
}

Test(mover, falls_off_a_ledge_and_bumps_its_head) {
    add_box(-5, 1, 0, 2);
    add_box(-5, 0, 4.3F, 5);
    place(-1, 2);
    must(bough_mover_move(&hero, root, bough_vec3(0, 0.4F, 0), NULL, &error));
    cr_assert(!hero.grounded && !hero.hit_ceiling && !bough_mover_ground(&hero));
    must(bough_mover_move(&hero, root, bough_vec3(0, 0.4F, 0), NULL, &error));
    cr_assert(hero.hit_ceiling);
    assert_vec3(hero.position, -1, 2.5, 0);
    walk(30, 0, 0);
    cr_assert_gt(walk(150, 0.05F, 0), 1.5 / 0.02);
    assert_vec3(hero.position, 6.5, 0, 0);
}

Test(mover, keeping_to_the_ground_does_not_take_a_move_back) {
    add_box(-5, 0, 0, 2);
    add_slope(-0.6F, 60); // which it would meet 0.04 below the end of the move, and slide down
    place(-0.05F, 2);
    cr_assert_eq(walk(1, 0, 0), 0);
    cr_assert_eq(walk(1, 0.35F, 0), 1);
    assert_vec3(hero.position, 0.3, 1.98, 0);
}

Test(mover, stands_in_a_crease_between_steep_faces) {
    bough_node_detach(floor_box);
    add_slope(0, 70);
    add_slope(0, -70);
    place(0.2F, 3);
    walk(200, 0, 0);
    cr_assert_eq(walk(50, 0.01F, 0.05F), 0);
    assert_vec3(hero.position, 0, 0.4 / cos(70 * BOUGH_PI / 180) - 0.4, 2.5);
}

Test(mover, no_speed_takes_it_through_a_thin_wall) {
    add_slope(5, 90);
    must(bough_mover_move(&hero, root, bough_vec3(3000, -3000, 0), NULL, &error));
    assert_vec3(hero.position, 4.6, 0, 0);
}

Test(mover, rides_a_platform_that_moves_and_turns) {
    place(3, 0);
    walk(1, 0, 0);
    double turned = 0;
    for (int i = 1; i <= 90; i++) {
        bough_node_set_translation(
            floor_box, bough_vec3(0.1F * (float)i, (float)(i <= 30 ? i : 60 - i) * 0.5F - 0.5F, 0));
        bough_node_set_rotation(floor_box, turn(0, 1, 0, i));
        must(bough_update(root, 0));
        cr_assert_eq(walk(1, 0, 0), 0);
        turned += hero.turn;
    }
    assert_vec3(hero.position, 9, -15, -3);
    assert_near(turned, BOUGH_PI / 2, 1e-5);
    bough_node_detach(floor_box);
    cr_assert(!bough_mover_ground(&hero) && walk(1, 0, 0) == 1);
}

Test(mover, rides_ground_that_is_morphed) {
    static const BoughVec3 corners[] = {{-3, 0, -3}, {0, 0, 3}, {3, 0, -3}};
    static const BoughVec3 offsets[] = {{4, -2, 0}, {4, -2, 0}, {4, -2, 0}};
    BoughGeometry *geometry =
        bough_geometry_new(&(BoughVertexOptions){.vertex_count = 3, .positions = corners}, NULL);
    must(bough_set_array(geometry, "morph_positions", offsets, 3, 3, &error));
    BoughNode *raft = add_mesh(root, NULL, geometry);
    bough_node_detach(floor_box);
    for (int i = 0; i <= 10; i++) {
        must(bough_set_array(raft, "morph_weights", &(float){0.1F * (float)i}, 1, 1, &error));
        must(bough_update(root, 0));
        cr_assert_eq(walk(1, 0, 0), 0);
    }
    assert_vec3(hero.position, 4, -2, 0);
}

Test(mover, is_pushed_out_of_things_but_never_through_others) {
    place(0, -0.3F);
    walk(1, 0, 0);
    assert_vec3(hero.position, 0, 0, 0);
    add_slope(2, 90);
    BoughNode *press = add_box(-2, -1, 0, 3);
    for (int i = 1; i <= 48; i++) {
        float face = -1 + 0.05F * (float)i;
        bough_node_set_translation(press, bough_vec3(face - 0.5F, 1.5F, 0));
        must(bough_update(root, 0));
        walk(1, 0, 0);
        assert_vec3(hero.position, fminf(fmaxf(face + 0.4F, 0), 1.6F), 0, 0);
        cr_assert_eq(hero.squeezed, face > 1.21F, "%d", i);
    }
}

Test(mover, meets_movers_and_meshes_on_its_layers) {
    BoughMover crowd[] = {hero, hero};
    BoughMoveOptions options = {.others = crowd, .other_count = 2};
    must(bough_mover_move(&crowd[0], root, bough_vec3(0, -1, 0), &options, &error));
    assert_near(bough_vec3_length(crowd[0].position), 0.8, 1e-5); // they began in one place
    crowd[0].position = bough_vec3(-2, 0, 0);
    must(bough_mover_move(&crowd[0], root, bough_vec3(4, -1, 0), &options, &error));
    assert_vec3(crowd[0].position, -0.8, 0, 0);
    crowd[1].layers = 2;
    must(bough_set_number(add_box(1, 2, 0, 3), "collision_layers", 2, &error));
    must(bough_mover_move(&crowd[0], root, bough_vec3(4.8F, -1, 0), &options, &error));
    assert_vec3(crowd[0].position, 4, 0, 0);
    crowd[0].blocked_by = 1 | 2;
    must(bough_mover_move(&crowd[0], root, bough_vec3(-4, -1, 0), &options, &error));
    assert_vec3(crowd[0].position, 2.4, 0, 0);
    bough_mover_leave_ground(&crowd[0]);
}

Test(mover, a_move_that_fails_says_why_and_changes_nothing) {
    BoughVec3 move = {1, -1, 0};
    must_fail(bough_mover_move(&hero, root, bough_vec3(NAN, 0, 0), NULL, &error), "move must be");
    must_fail(bough_mover_move(&(BoughMover){.up.y = 1}, root, move, NULL, &error), "radius");
    must_fail(bough_mover_move(&(BoughMover){.radius = 1}, root, move, NULL, &error), "up must");
    hero.slope_limit = 90;
    must_fail(bough_mover_move(&hero, root, move, NULL, &error), "from 0 to 89 degrees");
    hero.slope_limit = 45;
    size_t nth = 0;
    for (bool moved = false; !moved;) {
        cr_assert(hero.position.x == 0 && !hero.grounded);
        bough_fail_allocation(++nth);
        moved = bough_mover_move(&hero, root, move, NULL, NULL);
        bough_fail_allocation(0);
    }
    cr_assert_gt(nth, 2);
    assert_vec3(hero.position, 1, 0, 0);
}
