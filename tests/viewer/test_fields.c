// The inspector's editors.
#include "build.h"

TestSuite(fields, .timeout = 300);

static void launch_on(const char *children) {
    char text[1024];
    snprintf(text, sizeof text, SCENE("%s"), children);
    scratch_text("a.yaml", text);
    launch("a.yaml", "a.yaml " HEAD_ON);
    select_named("square");
}

static void *saved(const char *list, size_t index) {
    return bough_list_at(bough_node_find(saved_scene("a.yaml")->root, "square"), list, index);
}

static void write_image(const char *name, uint8_t red, uint8_t green) {
    must(bough_save_png(scratch_path(name), (uint8_t[]){red, green, 0, 255}, 1, 1, &error));
}

Test(fields, another_image_changes_the_texture) {
    write_image("red.png", 255, 0);
    write_image("green.png", 0, 255);
    launch_on("{type: Mesh, name: square, geometry: {type: Box}, states: [{type: TextureState, "
              "apply: replace, texture: {type: Texture, path: red.png}}]}");
    click_control("inspector/Mesh.states/0");
    click_control("inspector/TextureState.texture");
    type_into("inspector/Texture.path", "green.png");
    cr_assert_gt(count_color(scene_shot(), 0x00FF00), 100);
    type_into("inspector/Texture.path", "missing.png");
    choose("inspector/Texture.encoded/file", "red");
    cr_assert_gt(count_color(scene_shot(), 0xFF0000), 100);
    keys("ctrl+z");
    assert_contains(saved_text("a.yaml"), "{type: Texture, path: green.png}");

    keys("ctrl+b");
    drag_between("browser/file/red.png/picture", "picture", 0);
    cr_assert_gt(count_color(scene_shot(), 0xFF0000), 100);
    assert_contains(saved_text("a.yaml"), "path: red.png");
    cr_assert_null(strstr(saved_text("a.yaml"), "encoded"));
    quit();
}

Test(fields, links_take_new_objects_and_lists_gain_and_lose_them) {
    launch_on(SQUARE(""));
    choose("inspector/Mesh.geometry/menu", "new torus");
    click_control("inspector/back");
    choose("inspector/Mesh.states/add", "new fog");
    click_control("inspector/back");
    click_control("inspector/Mesh.states/1/raise");
    cr_assert(bough_is(saved("geometry", 0), BOUGH_TYPE(BoughTorus)));
    cr_assert(bough_is(saved("states", 0), BOUGH_TYPE(BoughFogState)));
    click_control("inspector/Mesh.states/0/remove");
    click_control("inspector/Mesh.states/0");
    click_control("inspector/Material.diffuse/swatch");
    click_control("inspector/Material.diffuse/hue"); // half way round from red
    BoughVec4 color = ((BoughMaterial *)saved("states", 0))->diffuse;
    assert_near(color.x, 0, 0);
    assert_near(color.y + color.z, 2, 0.07);
    cr_assert_null(saved("states", 1));
    quit();
}

Test(fields, rows_of_arrays_come_and_go_together) {
    launch_on(SQUARE("controllers: [{type: KeyframeController, field: translation, times: [0, 2], "
                     "values: [[0, 0, 0], [1, 2, 3]]}]"));
    click_control(scrolled_to("inspector/KeyframeController.times/add"));
    type_into(scrolled_to("inspector/KeyframeController.values/7"), "9");
    click_control(scrolled_to("inspector/KeyframeController.values/0/remove"));
    assert_contains(saved_text("a.yaml"), "times: [2, 4], values: [[1, 2, 3], [1, 9, 3]]");
    quit();
}

Test(fields, a_long_text_is_edited_in_a_dialog) {
    launch_on(SQUARE("user_data: [{type: UserData, name: note, text: \"one\\nthree\"}]"));
    click_control(scrolled_to("inspector/Mesh.user_data/0"));
    click_control("inspector/UserData.text");
    keys("End Return t w o Down End exclam Escape ctrl+Return");
    cr_assert_str_eq(bough_get_text(saved("user_data", 0), "text"), "one\ntwo\nthree!");
    quit();
}

Test(fields, a_games_component_is_added_edited_and_removed) {
    compile_plugin("game.so", "#include <bough/bough.h>\n"
                              "typedef struct Health { float points; } Health;\n"
                              "BOUGH_DEFINE_COMPONENT(Health, BOUGH_FIELDS("
                              "BOUGH_FIELD(Health, points, .help = \"Left\")));\n");
    scratch_text("a.yaml", SCENE(SQUARE("")));
    launch("a.yaml", "a.yaml --plugin=game.so");
    select_named("square");
    choose(scrolled_to("inspector/Add component"), "Health");
    type_into("inspector/Health.points/0", "7");
    assert_contains(saved_text("a.yaml"), "{type: Health, points: 7}");
    cr_assert_eq(run_command("bough check a.yaml").status, 0, "it opens without the plugin");
    click_control("inspector/back");
    click_control(scrolled_to("inspector/component/Health/remove"));
    cr_assert_null(strstr(saved_text("a.yaml"), "type: Health"));
    quit();
}

static const double *world_at(const char *time, const char *node) {
    char arguments[64];
    saved_text("a.yaml");
    snprintf(arguments, sizeof arguments, "a.yaml --time %s", time);
    return traced_world(arguments, node);
}

Test(fields, a_path_an_euler_and_a_roll_are_of_use_once_added) {
    launch_on(SQUARE(""));
    keys("space Backspace");
    go_to_time("0");
    choose(scrolled_to("inspector/Add"), "PathController");
    cr_assert_lt(world_at("1", "square")[14], -0.9);
    keys("ctrl+z");

    const char *kinds[][2] = {{"EulerController", "inspector/EulerController.y/0"},
                              {"RollController", "inspector/RollController.angle/0"}};
    for (size_t i = 0; i < 2; i++) {
        go_to_time("0");
        choose(scrolled_to("inspector/Add"), kinds[i][0]);
        go_to_time("2");
        type_into(scrolled_to(kinds[i][1]), "120");
        assert_near(world_at("1", "square")[0], 0.5, 1e-5); // the cosine of 60°
        keys("ctrl+z ctrl+z");
    }
    click_control(scrolled_to("inspector/Add"));
    cr_assert(has_control("menu/SpinController") && !has_control("menu/FlipController"));
    keys("Escape ctrl+s");
    quit();
}

Test(fields, inverse_kinematics_comes_with_a_goal_to_move) {
    launch_on(SQUARE("children: [{type: Node, translation: [2, 0, 0], children: [{type: Node, "
                     "name: hand, translation: [0, 2, 0]}]}]"));
    choose(scrolled_to("inspector/Add"), "IkController");
    select_named("hand goal");
    type_into("inspector/Node.translation/0", "-1");
    assert_near(world_at("0", "hand")[12], -1, 0.05);
    assert_near(world_at("0", "hand")[13], 2, 0.05);
    quit();
}

Test(fields, escape_closes_a_dialog_after_a_menu_has_been_open) {
    launch_on(SQUARE(""));
    click_control("toolbar/Edit");
    keys("Escape F1");
    cr_assert(has_control("dialog"));
    keys("Escape");
    cr_assert(!has_control("dialog"));
    quit();
}
