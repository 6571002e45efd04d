// Bakes in files, good and bad, and the commands.
#include "fixture.h"

#include <stdio.h>
#include <string.h>

TestSuite(files, .init = start_scene, .fini = end_scene);

static BoughNavMesh *load(const char *path) {
    bough_release(scene);
    must(scene = bough_load(path, NULL, &error));
    root = scene->root;
    return bough_cast(BoughNavMesh, bough_node_find(root, "paths"));
}

Test(files, a_bake_comes_back_the_same_from_both_forms_and_from_a_clone) {
    add_two_floors(root);
    add_door(root, 5, 0, 4);
    BoughVec3 from = {8, 0, 0}, to = {5, 3, 0};
    BoughNavMesh *mesh = add_baked(root);
    float length = way(mesh, from, to);
    cr_assert(isfinite(length));
    BoughScene *original = bough_clone(scene, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        const char *path = scratch_path(i ? "level.bough" : "level.yaml");
        must(bough_save(scene, path, NULL, &error));
        mesh = load(path);
        cr_assert_eq(bough_compare(scene, original, NULL, NULL), 0);
        cr_assert_eq(way(mesh, from, to), length);
        cr_assert(!bough_nav_mesh_is_stale(mesh, root, NULL));
    }
    cr_assert_eq(way((BoughNavMesh *)bough_node_find(original->root, "paths"), from, to), length);
    bough_release(original);
}

// So a change to what the fingerprint covers would not make every user's levels stale unnoticed.
Test(files, a_bake_of_the_first_release_is_fresh_and_leads_up_its_ramp) {
    BoughNavMesh *mesh = load(SOURCE_DIR "/tests/stream/golden/paths.bough");
    cr_assert(!bough_nav_mesh_is_stale(mesh, root, NULL));
    assert_near(way(mesh, bough_vec3(-3, 0, 0), bough_vec3(3, 1, 0)), hypot(6, 1), 0.05);
}

#define SQUARE "vertices: [[0, 0, 0], [0, 0, 8], [8, 0, 8], [8, 0, 0]], "

static const char *file_with(const char *fields) {
    char text[512];
    snprintf(text, sizeof text,
             "bough: 1\nroot: {type: NavMesh, name: paths, baked: {type: NavBake, %s}}\n", fields);
    return scratch_text("bake.yaml", text);
}

Test(files, a_bad_bake_is_refused) {
    BoughNavMesh *mesh = load(file_with(SQUARE "polygons: [[0, 1, 2, 3, 3, 3]]"));
    assert_near(way(mesh, bough_vec3(1, 0, 1), bough_vec3(4, 0, 5)), 5, 1e-5);
    static const char *const cases[][2] = {
        {SQUARE "polygons: [[0, 1, 2, 4, 4, 4]]", "polygon 0 names a vertex that is not there"},
        {SQUARE "polygons: [[3, 2, 1, 0, 0, 0]]", "polygon 0 is not convex"},
        {SQUARE "polygons: [[0, 2, 1, 3, 3, 3]]", "polygon 0 is not convex"},
        {SQUARE "polygons: [[0, 1, 1, 1, 1, 1]]", "polygon 0 is not convex"},
        {SQUARE "polygons: [[0, 1, 2, 0, 1, 2]]", "polygon 0 is not convex"},
        {SQUARE "triangles: [[0, 0, 1, 2]]", "triangle 0 names a polygon that is not there"},
        {SQUARE "polygons: [[0, 1, 2, 2, 2, 2]], triangles: [[0, 0, 1, 9]]",
         "triangle 0 names a vertex"},
        {"vertices: [[0, 0, 0], [0, 0, 8], [7.5, 0, 8]], polygons: [[0, 1, 2, 2, 2, 2]]",
         "not on the grid"},
        {"vertices: [[0, .nan, 0]]", "vertex 0 is outside the grid"},
        {"vertices: [[70000, 0, 0]]", "vertex 0 is outside the grid"},
        {"grid: [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]", "its grid is flattened"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++)
        must_fail(bough_load(file_with(cases[i][0]), NULL, &error), cases[i][1]);

    // A setter checks none of that, so the next query does.
    ((uint32_t *)bough_edit_array(mesh->baked, "polygons", NULL))[1] = 1000;
    must_fail(bough_nav_mesh_nearest(mesh, bough_vec3(1, 0, 1), &(BoughVec3){0}, &error),
              "polygon 0 names a vertex that is not there");
}

static void count_edge(void *count, const BoughNavEdge *edge) {
    cr_assert(isfinite(distance_between(edge->from, edge->to)));
    ++*(size_t *)count;
}

// Polygons that overlap, share edges many times over and have any ground are all within the rules.
Test(files, any_tangle_that_passes_the_rules_can_be_queried) {
    BoughNavMesh *mesh = load(file_with(SQUARE "polygons: [[0, 1, 2, 3, 3, 3]]"));
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        BoughVec3 vertices[12];
        uint32_t polygons[40][6], triangles[40][4];
        for (size_t i = 0; i < 12; i++)
            vertices[i] = bough_vec3((float)random_below(&seed, 5), (float)random_below(&seed, 3),
                                     (float)random_below(&seed, 5));
        for (size_t i = 0; i < 12; i++)
            vertices[i] = bough_vec3_scale(vertices[i], round % 2 ? 1 : 1000);
        size_t count = 0;
        for (int tries = 0; tries < 100 && count < 40; tries++) {
            uint32_t *row = polygons[count];
            for (size_t i = 0; i < 6; i++) row[i] = i < 3 ? random_below(&seed, 12) : row[2];
            triangles[count][0] = count;
            for (size_t i = 1; i < 4; i++) triangles[count][i] = random_below(&seed, 12);
            count += bough_vec3_cross(bough_vec3_sub(vertices[row[1]], vertices[row[0]]),
                                      bough_vec3_sub(vertices[row[2]], vertices[row[0]]))
                         .y > 0;
        }
        must(
            bough_set_array(mesh->baked, "vertices", vertices, 12, 3, &error) &&
            bough_set_array(mesh->baked, "polygons", polygons, count, 6, &error) &&
            bough_set_array(mesh->baked, "triangles", triangles, round % 3 ? 0 : count, 4, &error));
        size_t edges = 0;
        must(bough_nav_mesh_edges(mesh, count_edge, &edges, &error));
        for (int trip = 0; trip < 20; trip++) {
            BoughVec3 from = vertices[random_below(&seed, 12)];
            way(mesh, from, trip % 2 ? vertices[random_below(&seed, 12)] : random_vec3(&seed, 5));
            cr_assert(isfinite(route.length) && route.count <= count + 2);
        }
    }
}

// Z is up and a unit is a tenth of a metre. The way along it is barred by a guard and a trigger.
static const char level[] = "bough: 1\n"
                            "up: z\n"
                            "unit: 0.1\n"
                            "root: # Mine.\n"
                            "  type: Node\n"
                            "  children:\n"
                            "    - {type: Instance, source: slab.yaml, translation: [-20, 0, 0]}\n"
                            "    - {type: Instance, source: slab.yaml, translation: [20, 0, 0]}\n"
                            "    - {type: Mesh, geometry: {type: Box, size: [5, 50, 30]},\n"
                            "       user_data: [{type: Entity, components: [{type: Character}]}]}\n"
                            "    - {type: Mesh, geometry: {type: Box, size: [5, 50, 30]},\n"
                            "       user_data: [{type: Entity, components: [{type: Trigger}]}]}\n";

static void write_slab(int width) {
    char text[128];
    snprintf(text, sizeof text,
             "bough: 1\nroot: {type: Mesh, geometry: {type: Plane, size: [4, %d]}}\n", width);
    scratch_text("slab.yaml", text);
}

Test(files, convert_bakes_a_level_of_instances_and_check_says_when_it_is_stale) {
    write_slab(4);
    const char *path = scratch_text("level.yaml", level);
    CommandResult baked = run_command("bough convert level.yaml level.yaml --bake-paths");
    cr_assert(baked.status == 0 && !*baked.err, "%s", baked.err);
    const char *text = file_contents(path, NULL);
    cr_assert(strncmp(text, level, strlen(level)) == 0 && strlen(text) < 2000, "%s", text);
    cr_assert_eq(run_command("bough convert level.yaml level.bough").status, 0);
    BoughNavMesh *mesh = load(scratch_path("level.bough"));
    assert_near(way(mesh, bough_vec3(-30, 0, 0), bough_vec3(30, 0, 0)), 60, 1e-3);
    assert_near(nearest(mesh, bough_vec3(0, 100, 0)).y, 16, 1.5);

    cr_assert_eq(run_command("bough convert level.yaml level.yaml --bake-paths && "
                             "bough check --strict level.yaml level.bough")
                     .status,
                 0);
    cr_assert_str_eq(file_contents(path, NULL), text);
    write_slab(3);
    CommandResult checked = run_command("bough check --strict level.yaml");
    cr_assert_neq(checked.status, 0);
    assert_contains(checked.err,
                    "level.yaml: NavMesh 'paths': the level or its settings have changed");

    write_slab(4000);
    baked = run_command("bough convert level.yaml level.yaml --bake-paths");
    cr_assert_neq(baked.status, 0);
    assert_contains(baked.err, "level.yaml: NavMesh 'paths': the level is ");
    cr_assert_str_eq(file_contents(path, NULL), text);
}

Test(files, two_instances_of_a_level_share_its_bake_and_keep_their_own_doors) {
    add_two_rooms(root, 2);
    add_door(root, 0, 0, 2);
    add_baked(root);
    must(bough_save(scene, scratch_path("rooms.yaml"), NULL, &error));
    load(scratch_text(
        "both.yaml",
        "bough: 1\nroot: {type: Node, children: [{type: Instance, source: rooms.yaml},\n"
        " {type: Instance, source: rooms.yaml, translation: [0, 0, 50],\n"
        "  changes: [{node: door, set: {open: true}}]}]}\n"));
    BoughNavMesh *first = (BoughNavMesh *)bough_node_find(bough_node_child(root, 0), "paths");
    BoughNavMesh *second = (BoughNavMesh *)bough_node_find(bough_node_child(root, 1), "paths");
    cr_assert_eq(first->baked, second->baked);
    cr_assert(isinf(way(first, bough_vec3(-5, 0, 0), bough_vec3(5, 0, 0))));
    assert_near(way(second, bough_vec3(-5, 0, 50), bough_vec3(5, 0, 50)), 10, 1e-3);
    cr_assert_eq(run_command("bough check --strict both.yaml").status, 0);
}
