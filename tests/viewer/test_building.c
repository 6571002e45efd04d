// Nodes that come, go and move; and instances.
#include "build.h"

TestSuite(building, .timeout = 300);

static void launch_on(const char *text) {
    cr_assert_eq(run_command("cp -r " SOURCE_DIR "/apps/examples/kit .").status, 0);
    scratch_text("a.yaml", text);
    launch("a.yaml", "a.yaml " HEAD_ON);
}

static BoughNode *saved(const char *name) {
    return bough_node_find(saved_scene("a.yaml")->root, name);
}

static void undo_all(const char *text) {
    input("key --delay 50 --repeat 16 --repeat-delay 50 ctrl+z");
    cr_assert_str_eq(saved_text("a.yaml"), text);
    quit();
}

Test(building, nodes_are_added_copied_renamed_and_deleted) {
    const char *text = "# Mine.\n" SCENE(SQUARE("translation: [3, 0, 0]"));
    launch_on(text);
    choose("toolbar/Add", "sphere");
    keys("F2");
    enter("ball");
    keys("ctrl+d ctrl+d");
    choose("toolbar/Add", "point light");
    choose("toolbar/Add", "camera");
    BoughNode *root = saved("top");
    const char *names[] = {"square", "ball", "ball 2", "ball 3", "lamp", "camera"};
    for (size_t i = 0; i < 6; i++)
        cr_assert_str_eq(bough_name(bough_node_child(root, i)), names[i]);
    cr_assert_eq(bough_get_link(bough_node_child(root, 1), "geometry"),
                 bough_get_link(bough_node_child(root, 3), "geometry"));
    assert_vec3(bough_node_translation(bough_node_child(root, 5)), 0, 0, 10);

    click_control("outline/row/ball");
    input("keydown shift");
    click_control("outline/row/ball 3");
    input("keyup shift");
    keys("Delete");
    cr_assert(!has_control("outline/row/ball 2"));
    click_control("outline/row/square");
    keys("ctrl+x");
    cr_assert_eq(red_patch(scene_shot()).count, 0);
    keys("ctrl+v ctrl+v");
    cr_assert_eq(bough_node_child_count(saved("top")), 4);
    assert_vec3(bough_node_translation(saved("square 2")), 3, 0, 0);
    undo_all(text);
}

Test(building, a_blob_shadow_goes_under_the_selected_node_and_a_decal_where_it_is_aimed) {
    const char *text = SCENE(SQUARE("translation: [3, 0, 0]"));
    launch_on(text);
    click_control("outline/row/square");
    choose("toolbar/Add", "blob shadow");
    choose("toolbar/Add", "decal");
    const BoughDecal *blob = bough_cast(BoughDecal, saved("blob"));
    cr_assert(blob && blob->carried);
    cr_assert_str_eq(bough_name(bough_node_parent(&blob->base)), "square");
    const BoughDecal *decal = bough_cast(BoughDecal, saved("decal"));
    cr_assert(decal && !decal->carried);
    cr_assert_str_eq(bough_name(bough_node_parent(&decal->base)), "top");
    undo_all(text);
}

Test(building, a_node_dragged_in_the_outline_stays_where_it_is_in_the_world) {
    const char *text = SCENE(
        "{type: Node, name: arm, translation: [1, 0, 0], scale: [2, 2, 2], rotation: {axis: [0, 0, "
        "1], degrees: 90}}, " SQUARE("translation: [3, 0, 0]") ", {type: Node, name: last}");
    launch_on(text);
    drag_between("outline/row/square", "outline/row/arm", 0);
    cr_assert_str_eq(bough_name(bough_node_parent(saved("square"))), "arm");
    assert_vec3(bough_node_translation(saved("square")), 0, -1, 0);
    assert_vec3(bough_node_scale(saved("square")), 0.5F, 0.5F, 0.5F);
    drag_between("outline/row/arm", "outline/row/square", 0);
    cr_assert_str_eq(bough_name(bough_node_parent(saved("arm"))), "top");
    drag_between("outline/row/last", "outline/row/arm", -9);
    cr_assert_str_eq(bough_name(bough_node_child(saved("top"), 0)), "last");
    undo_all(text);
}

Test(building, several_move_and_turn_together) {
    launch_on(SCENE("{type: Node, name: far, translation: [4, 0, 0]}, " SQUARE("")));
    click_control("outline/row/far");
    input("keydown ctrl");
    click_control("outline/row/square");
    input("keyup ctrl");
    keys("2");
    drag(1, picture.x + 50, picture.y - 50, picture.x - 50, picture.y - 50);
    assert_vec3(bough_node_translation(saved("far")), 0, 4, 0);
    keys("ctrl+g");
    cr_assert_eq(bough_node_child_count(saved("group")), 2);
    keys("ctrl+z ctrl+z");
    assert_vec3(bough_node_translation(saved("far")), 4, 0, 0);
    quit();
}

Test(building, what_led_to_a_deleted_node_is_cut_and_copies_lead_to_each_other) {
    const char *text =
        "bough: 1\nroot: {type: Node, name: top, children: [{type: Node, name: aim, id: aim},\n"
        "  {type: Camera, name: eye, controllers: [{type: LookAtController, at: {ref: aim}}]}]}\n"
        "clips: [{type: Clip, tracks: [{type: SpinController, target: {ref: aim}}]}]\n";
    launch_on(text);
    keys("ctrl+a ctrl+d");
    const void *look = bough_list_at(saved("eye 2"), "controllers", 0);
    cr_assert_str_eq(bough_name(bough_get_link(look, "at")), "aim 2");
    click_control("outline/row/aim");
    keys("ctrl+x");
    click_control("outline/row/aim 2");
    keys("ctrl+v");
    const BoughNode *aim = bough_get_link(bough_list_at(saved("eye"), "controllers", 0), "at");
    cr_assert_str_eq(bough_name(bough_node_parent(aim)), "aim 2");
    keys("Delete");
    cr_assert_null(bough_get_link(bough_list_at(saved("eye"), "controllers", 0), "at"));
    cr_assert_eq(bough_list_count(bough_list_at(saved_scene("a.yaml"), "clips", 0), "tracks"), 0);
    click_control("outline/row/top");
    keys("Delete");
    cr_assert(saved("top"));
    undo_all(text);
}

Test(building, a_model_from_the_browser_lands_on_the_grid_or_on_a_surface) {
    launch_on(SCENE(SQUARE("translation: [0, 0, 0.25]")));
    keys("ctrl+b");
    click_control("browser/file/kit/");
    Control tile = find_control("browser/file/wall.yaml/picture");
    // The ray through this point meets the grid at (2.2, -8, -10).
    type_into("browser/height", "-8");
    drag(1, tile.x, tile.y, picture.x + (int)(1.1 * UNIT), picture.y + (int)(4 * UNIT));
    assert_vec3(bough_node_translation(saved("wall")), 2, -8, -10);
    assert_contains(saved_text("a.yaml"), "source: kit/wall.yaml");

    click_control("browser/Surface");
    input("mousemove %d %d mousedown 1 mousemove %d %d key r mouseup 1", tile.x, tile.y, picture.x,
          picture.y);
    assert_near(bough_node_translation(saved("wall 2")).z, 0.2505, 1e-3);
    assert_vec3(bough_quat_rotate(bough_node_rotation(saved("wall 2")), bough_vec3(1, 0, 0)), 0, 0,
                -1);

    input("mousemove %d %d mousedown 1 mousemove %d %d key Escape mouseup 1", tile.x, tile.y,
          picture.x, picture.y);
    cr_assert(!has_control("outline/row/wall 3"));
    keys("ctrl+z");
    cr_assert_null(saved("wall 2"));
    quit();
}

Test(building, changes_in_an_instance_are_marked_and_reverted) {
    const char *text = SCENE("{type: Instance, name: gate, source: kit/doorway.yaml, changes: "
                             "[{node: hinge, remove: true}]}");
    launch_on(text);
    select_named("lintel");
    cr_assert(has_control("outline/row/frame/changed"));
    cr_assert(!has_control("outline/row/lintel/changed"));
    type_into("inspector/Mesh.translation/0", "7");
    cr_assert(has_control("outline/row/lintel/changed"));
    assert_contains(saved_text("a.yaml"), "[7, 2.55, 0]");
    click_control("inspector/Mesh.translation/revert");
    cr_assert_null(strstr(saved_text("a.yaml"), "lintel"));
    keys("ctrl+d");
    cr_assert(saved("lintel 2"));
    cr_assert_null(strstr(saved_text("a.yaml"), "coping"));
    keys("ctrl+z");
    select_named("lintel");
    keys("Delete");
    cr_assert_null(saved("lintel"));

    click_control("outline/row/gate");
    click_control("inspector/Revert");
    cr_assert(!has_control("outline/row/gate/changed"));
    cr_assert(saved("leaf") && saved("lintel"));
    cr_assert_null(strstr(saved_text("a.yaml"), "node:"));

    type_into("inspector/Instance.source", "kit/wall.yaml");
    cr_assert(saved("stone") && !saved("leaf"));
    undo_all(text);
}

Test(building, a_shared_part_says_so_and_can_be_made_a_nodes_own) {
    launch_on(SCENE("{type: Instance, name: a, source: kit/doorway.yaml}, {type: Instance, name: "
                    "b, source: kit/doorway.yaml}"));
    select_named("leaf");
    click_control("inspector/Mesh.states/0");
    click_control("inspector/Make own");
    cr_assert(!has_control("inspector/Make own"));
    click_control("inspector/Material.diffuse/swatch");
    type_into("inspector/Material.diffuse/hex", "#ff0000");
    cr_assert(has_control("inspector/Material.diffuse/revert"));
    assert_contains(saved_text("a.yaml"), "states[0]");
    for (size_t i = 0; i < 2; i++) {
        const void *leaf = bough_node_find(saved(i ? "b" : "a"), "leaf");
        assert_near(((const BoughMaterial *)bough_list_at(leaf, "states", 0))->diffuse.x,
                    i ? 0.45 : 1, 1e-6);
    }
    quit();
}
