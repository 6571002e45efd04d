// Sweeps that start at rest, sliding as the manual does it, capsules, and collision layers.
#include "../support/nodes.h"
#include "brute.h"

#include <stdlib.h>
#include <string.h>

static BoughNode *root;

static void start(void) {
    root = bough_new(BoughNode);
}

static void finish(void) {
    bough_release(root);
}

TestSuite(sweeps, .init = start, .fini = finish);

static BoughNode *add_box(BoughNode *parent, BoughVec3 size, BoughVec3 at) {
    BoughNode *box = add_mesh(parent, NULL, bough_box_new(size));
    bough_node_set_translation(box, at);
    return box;
}

// Its top is at a height of 0: a plane, a box, or boxes side by side.
static void lay_floor(int kind) {
    while (bough_node_child_count(root)) bough_node_detach(bough_node_child(root, 0));
    if (kind == 0) add_mesh(root, NULL, bough_plane_new(40, 40));
    if (kind == 1) add_box(root, bough_vec3(40, 1, 40), bough_vec3(0, -0.5F, 0));
    for (int x = -18; kind == 2 && x < 20; x += 4)
        for (int z = -18; z < 20; z += 4)
            add_box(root, bough_vec3(4, 1, 4), bough_vec3((float)x, -0.5F, (float)z));
    must(bough_update(root, 0));
}

Test(sweeps, from_rest_into_a_floor_stop_at_once_at_any_slant) {
    uint64_t seed = 3;
    for (int kind = 0; kind < 3; kind++) {
        lay_floor(kind);
        for (int i = 0; i < 3000; i++) {
            float speed = powf(10, random_between(&seed, -5, 1));
            BoughRay path = {random_vec3(&seed, 10), random_vec3(&seed, speed), true};
            path.direction.y = -speed;
            path.origin.y = 0.5F;
            BoughHit ball = bough_sweep_sphere(root, path, 0.5F, NULL, NULL);
            path.origin.y = 1.5F;
            BoughHit pill = bough_sweep_capsule(root, path, bough_vec3(0, 2, 0), 0.5F, NULL, NULL);
            if (!ball.mesh || !pill.mesh || ball.distance + pill.distance > 1e-6 ||
                ball.normal.y < 0.999999F || pill.normal.y < 0.999999F)
                cr_assert_fail("floor %d, sweep %d", kind, i);
        }
    }
}

// The loop from docs/queries.md. That of release 1.0.0 did not set the sphere on the surface.
static BoughVec3 slide(BoughVec3 position, BoughVec3 move, float radius, bool as_released) {
    for (int i = 0; i < 3; i++) {
        BoughHit hit =
            bough_sweep_sphere(root, (BoughRay){position, move, true}, radius, NULL, NULL);
        if (!hit.mesh) return bough_vec3_add(position, move);
        position = as_released ? bough_vec3_add(position, bough_vec3_scale(move, hit.fraction))
                               : bough_vec3_add(hit.point, bough_vec3_scale(hit.normal, radius));
        move = bough_vec3_scale(move, 1 - hit.fraction);
        move = bough_vec3_sub(move, bough_vec3_scale(hit.normal, bough_vec3_dot(move, hit.normal)));
    }
    return position;
}

Test(sweeps, sliding_neither_sinks_into_a_floor_nor_sticks_to_a_wall) {
    for (int kind = 0; kind < 3; kind++) {
        lay_floor(kind);
        add_box(root, bough_vec3(40, 8, 1), bough_vec3(0, 0, -1.2F));
        must(bough_update(root, 0));
        for (int walk = 0; walk < 80; walk++) {
            float from = -15 + 0.23F * (float)walk, fall = walk & 2 ? 0.6F : 0.05F;
            float radius = walk & 4 ? 0.4F : 0.5F;
            BoughVec3 at = {from, 0.6F, 0};
            for (int i = 0; i < 90; i++)
                at = slide(at, bough_vec3(0.07F, -fall, -0.07F), radius, walk & 1);
            assert_near(at.x - from, 90 * 0.07, 1e-3);
            assert_near(at.y, radius, 1e-5);
            assert_near(at.z, radius - 0.7, 1e-5);
        }
    }
}

Test(sweeps, rounding_does_not_add_up_on_a_tilted_floor_far_away) {
    BoughNode *floor = add_mesh(root, NULL, bough_plane_new(2000, 2000));
    bough_node_set_translation(floor, bough_vec3(900, 700, -800));
    uint64_t seed = 5;
    for (int walk = 0; walk < 10; walk++) {
        BoughQuat tilt = random_turn(&seed);
        bough_node_set_rotation(floor, tilt);
        must(bough_update(root, 0));
        BoughVec3 start = world_point(floor, 0, 0.5F, 0), at = start;
        BoughVec3 move = bough_quat_rotate(tilt, bough_vec3(0.1F, -0.05F, 0));
        for (int i = 0; i < 3000; i++) at = slide(at, move, 0.5F, false);
        BoughVec3 gone = bough_quat_rotate(bough_quat_inverse(tilt), bough_vec3_sub(at, start));
        assert_near(gone.y, 0, 5e-4); // its position is rounded to 1e-4
        assert_near(gone.x, 300, 3000 * 1e-4);
    }
}

Test(sweeps, a_capsule_touches_with_its_ends_and_its_side) {
    add_box(root, bough_vec3(2, 0.2F, 2), bough_vec3(0, 0, 0));
    must(bough_update(root, 0));
    BoughVec3 upright = {0, 2, 0};
    BoughRay down = {{0, 5, 0}, {0, -1, 0}, false}, across = {{5, 0.5F, 0}, {-1, 0, 0}, false};
    assert_near(bough_sweep_capsule(root, down, upright, 0.5F, NULL, NULL).distance, 3.4, 1e-6);
    BoughHit hit = bough_sweep_capsule(root, across, upright, 0.5F, NULL, NULL);
    assert_near(hit.distance, 3.5, 1e-6);
    assert_vec3(hit.normal, 1, 0, 0);
    across.origin.y = 1.4F; // its lower end is 0.3 over the edge
    hit = bough_sweep_capsule(root, across, upright, 0.5F, NULL, NULL);
    assert_near(hit.distance, 4 - 0.4, 1e-6);
    assert_vec3(hit.normal, 0.8, 0.6, 0);
    cr_assert_null(bough_sweep_capsule(root, down, upright, 0, NULL, NULL).mesh);
    cr_assert_null(bough_sweep_capsule(root, down, bough_vec3(NAN, 0, 0), 1, NULL, NULL).mesh);
}

// By safe steps, each as long as the capsule is from the triangle.
static double first_touch(const Point corners[3], BoughRay path, BoughVec3 axis, double radius) {
    Point direction = point_unit(point_of(path.direction)), half = point_scale(point_of(axis), 0.5);
    for (double at = 0; at <= bough_vec3_length(path.direction);) {
        Point center = point_along(point_of(path.origin), direction, at);
        double room = distance_to_triangle(corners, center) - point_length(half) - radius;
        if (room < 0.05)
            room = distance_to_line(corners, point_sub(center, half), point_add(center, half)) -
                   radius;
        if (room < 1e-7) return at;
        at += room;
    }
    return INFINITY;
}

Test(sweeps, a_capsule_stops_at_the_first_touch_in_random_scenes) {
    size_t found = 0;
    for (uint64_t scene = 1; scene <= 15; scene++) {
        uint64_t seed = scene;
        BoughNode *top = random_scene(&seed);
        Soup soup = soup_of(top, NULL);
        for (int i = 0; soup.count && i < 20; i++) {
            BoughVec3 to = point_narrow(soup.items[random_below(&seed, soup.count)].corners[0]);
            BoughVec3 from = random_point(&seed, 12), axis = random_point(&seed, 1);
            BoughRay path = bough_segment(from, bough_vec3_add(to, random_point(&seed, 1)));
            float radius = random_between(&seed, 0.01F, 1);
            double first = INFINITY;
            for (size_t k = 0; k < soup.count; k++)
                first = fmin(first, first_touch(soup.items[k].corners, path, axis, radius));
            if (first == 0) continue;
            BoughHit hit = bough_sweep_capsule(top, path, axis, radius, NULL, NULL);
            cr_assert_eq(hit.mesh != NULL, first < INFINITY);
            if (hit.mesh) assert_near(hit.distance, first, 1e-4);
            found += hit.mesh != NULL;
        }
        free(soup.items);
        bough_release(top);
    }
    cr_assert_gt(found, 150);
}

Test(sweeps, a_mesh_is_on_the_layers_of_the_nearest_node_that_names_any) {
    BoughNode *group = add_node(root, NULL, 0, 0, 0), *boxes[3];
    for (int i = 0; i < 3; i++)
        boxes[i] =
            add_box(i < 2 ? group : root, bough_vec3(1, 1, 1), bough_vec3(2 + 2 * (float)i, 0, 0));
    must(bough_set_number(group, "collision_layers", 2, &error));
    must(bough_set_number(boxes[1], "collision_layers", 4 | 8, &error));
    must(bough_update(root, 0));
    const struct {
        uint32_t layers;
        BoughNode *nearest;
    } cases[] = {{0, boxes[0]}, {1, boxes[2]}, {2, boxes[0]},
                 {8, boxes[1]}, {5, boxes[1]}, {16, NULL}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        BoughPickOptions options = {.layers = cases[i].layers};
        BoughHit hit = bough_pick(root, (BoughRay){.direction = {1, 0, 0}}, &options, NULL);
        cr_assert_eq((BoughNode *)hit.mesh, cases[i].nearest, "layers %u", cases[i].layers);
    }
}

static void count_warning(void *count, BoughSeverity severity, const char *message) {
    *(int *)count += severity == BOUGH_LOG_WARNING && strstr(message, "no bough_update");
}

Test(sweeps, a_query_before_any_update_is_warned_of) {
    int warnings = 0;
    bough_set_log_sink(count_warning, &warnings);
    BoughRay ray = {.direction = {1, 0, 0}};
    add_box(root, bough_vec3(1, 1, 1), bough_vec3(2, 0, 0));
    cr_assert(!bough_pick(root, ray, NULL, NULL).mesh && warnings == 1);
    must(bough_update(root, 0));
    cr_assert(bough_pick(root, ray, NULL, NULL).mesh && warnings == 1);
    bough_set_log_sink(NULL, NULL);
}

Test(sweeps, a_point_is_seen_at_the_pixel_whose_ray_it_is_on) {
    add_box(root, bough_vec3(20, 20, 20), bough_vec3(0, 0, 0));
    must(bough_update(root, 0));
    BoughView view = {.eye = {0, 0, 30}, .fov = 90, .viewport = {.width = 400, .height = 200}};
    BoughVec2 pixel;
    cr_assert(bough_point_to_pixel(root, &view, bough_vec3(15, 15, 0), &pixel));
    assert_vec3(bough_vec3(pixel.x, pixel.y, 0), 250, 50, 0);
    cr_assert(!bough_point_to_pixel(root, &view, bough_vec3(0, 0, 31), &pixel));
    view.eye = bough_vec3(20, 15, 30);
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        view.height = orthographic ? 25 : 0;
        BoughRay ray = bough_pixel_ray(root, &view, 123, 45);
        cr_assert(
            bough_point_to_pixel(root, &view, bough_vec3_add(ray.origin, ray.direction), &pixel));
        assert_near(pixel.x, 123, 1e-3);
        assert_near(pixel.y, 45, 1e-3);
    }
}
