// Navigation meshes and their doors.
#include "build.h"

TestSuite(navigation, .timeout = 300);

// Pixels in which one channel far outshines red or green, as the lines do on a black floor.
static int count_lines(BoughImage image, int bright, int dark) {
    int count = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const uint8_t *pixel = image.pixels + 4 * i;
        count += pixel[bright] > 180 && pixel[dark] < 80;
    }
    return count;
}

Test(navigation, a_door_is_added_and_baked_in_and_undone) {
    const char *text = SCENE("{type: Mesh, name: floor, geometry: {type: Plane, size: [12, 12]},"
                             " states: [{type: Material, diffuse: [0, 0, 0, 1]}]}");
    scratch_text("a.yaml", text);
    launch("a.yaml", "a.yaml --eye 0,9,5 --target 0,0,0 --fov 90 --background 0,0,0");
    keys("g");
    choose("toolbar/Add", "door");
    keys("Escape");
    BoughImage unbaked = window_shot();
    choose("toolbar/Edit", "bake");
    BoughImage closed = window_shot();
    cr_assert_gt(count_lines(closed, 2, 0), count_lines(unbaked, 2, 0) + 25 * UNIT, "the border");
    cr_assert_gt(count_lines(closed, 0, 1), count_lines(unbaked, 0, 1) + 3 * UNIT,
                 "the door's part");

    BoughScene *scene = saved_scene("a.yaml");
    BoughNavMesh *mesh = bough_cast(BoughNavMesh, bough_node_find(scene->root, "paths"));
    cr_assert(mesh && !bough_nav_mesh_is_stale(mesh, scene->root, NULL));
    cr_assert(!bough_nav_mesh_is_clear(mesh, bough_vec3(0, 0, -3), bough_vec3(0, 0, 3), NULL));
    must(bough_nav_mesh_is_clear(mesh, bough_vec3(2, 0, -3), bough_vec3(2, 0, 3), &error));

    select_named("navDoor");
    click_control(scrolled_to("inspector/NavDoor.open"));
    keys("Escape");
    cr_assert_lt(count_lines(window_shot(), 0, 1), count_lines(unbaked, 0, 1));
    keys("ctrl+z ctrl+z");
    cr_assert_null(bough_node_find(saved_scene("a.yaml")->root, "paths"));
    keys("ctrl+z");
    choose("toolbar/Add", "navigation");
    choose("toolbar/Edit", "bake");
    keys("ctrl+z");
    mesh = bough_cast(BoughNavMesh, bough_node_find(saved_scene("a.yaml")->root, "paths"));
    cr_assert(mesh && !mesh->baked);
    keys("ctrl+z");
    cr_assert_str_eq(saved_text("a.yaml"), text);
    saved_scene(NULL);
    quit();
}
