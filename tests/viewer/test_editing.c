#include "build.h"

TestSuite(editing, .timeout = 300);

static void launch_on(const char *text) {
    scratch_text("a.yaml", text);
    launch("a.yaml", "a.yaml " HEAD_ON);
}

static void save(void) {
    keys("ctrl+s");
    scene_shot();
}

static const double *saved_world(const char *options) {
    char arguments[64];
    snprintf(arguments, sizeof arguments, "a.yaml %s", options);
    return traced_world(arguments, "square");
}

Test(editing, open_pick_key_twice_undo_redo_save_and_trace) {
    scratch_text("a.yaml", SCENE(SQUARE("") ", {type: Mesh, name: other, translation: [-5, 0, 0],"
                                            " geometry: {type: Sphere}}"));
    launch("Demo", HEAD_ON);
    keys("ctrl+o");
    enter("a.yaml");
    await_title("a.yaml");
    click(picture.x - 10, picture.y + 10);
    keys("k");
    go_to_time("2");
    drag(1, picture.x, picture.y - 50, picture.x + 9, picture.y - 50 - (int)(4 * UNIT));
    assert_near(red_patch(scene_shot()).y, 4 * UNIT, 1);

    keys("ctrl+z");
    assert_near(red_patch(scene_shot()).y, 0, 1);
    await_title("a.yaml\\*");
    keys("ctrl+z");
    await_title("a.yaml");
    keys("ctrl+shift+z ctrl+y");
    assert_near(red_patch(scene_shot()).y, 4 * UNIT, 1);
    keys("ctrl+s");
    quit();

    assert_near(saved_world("--time 0")[13], 0, 0);
    assert_near(saved_world("--time 0.5")[13], 1, 1e-4);
    assert_near(saved_world("--time 2")[13], 4, 1e-4);
    assert_near(saved_world("--time 2")[12], 0, 0);
    assert_near(traced_world("a.yaml --time 2", "other")[13], 0, 0);
}

Test(editing, the_gizmo_follows_the_mouse_under_a_turned_and_mirrored_parent) {
    launch_on(SCENE("{type: Node, rotation: {axis: [0, 0, 1], degrees: 90}, scale: [-2, 2, 2],"
                    " children: [" SQUARE("") "]}"));
    select_named("square");
    // The world's matrix starts with x along (0, -2) and y along (-2, 0).
    keys("3");
    drag(1, picture.x, picture.y + 40, picture.x, picture.y + 120);
    keys("2");
    drag(1, picture.x + 50, picture.y - 50, picture.x - 50, picture.y - 50);
    keys("1");
    drag(1, picture.x + 50, picture.y, picture.x + 50 + (int)(2 * UNIT), picture.y + 30);
    input("mousemove %d %d mousedown 1 mousemove_relative -- -300 -200 key Escape mouseup 1",
          picture.x + (int)(2 * UNIT), picture.y);
    save();
    const double *world = saved_world("");
    const double want[16] = {6, 0, 0, 0, 0, -2, 0, 0, 0, 0, 2, 0, 2, 0, 0, 1};
    for (size_t i = 0; i < 16; i++) assert_near(world[i], want[i], 1e-3);

    keys("ctrl+z ctrl+z ctrl+z");
    save();
    assert_near(saved_world("")[1], -2, 1e-6);
    quit();
}

Test(editing, the_inspector_edits_by_typing_and_dragging_and_refuses_what_is_no_number) {
    launch_on(SCENE(SQUARE("")));
    click(picture.x, picture.y);
    click_control("inspector/Mesh.translation/0");
    input("type --delay 50 '1.5\t-2\t\t\t\t90\t'");
    enter("1,5");
    drag_control("inspector/Mesh.scale/0", 100, 0);
    save();
    const double *world = saved_world("");
    const double want[16] = {0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1.5, -2, 0, 1};
    for (size_t i = 0; i < 16; i++) assert_near(world[i], want[i], 1e-6);

    click_control("inspector/Mesh.visible");
    cr_assert_eq(red_patch(scene_shot()).count, 0);
    keys("ctrl+z");
    cr_assert_gt(red_patch(scene_shot()).count, 0);
    quit();
}

Test(editing, keys_are_moved_and_deleted_in_the_timeline) {
    launch_on(SCENE(SQUARE("controllers: [{type: KeyframeController, field: translation.y,"
                           " repeat: wrap, times: [0, 2, 4], values: [0, 4, 0]}]")));
    keys("space");
    select_named("square");
    // The second key goes half way to the first: in time, and then in value.
    Control first = find_control("timeline/key/0/0"), second = find_control("timeline/key/1/0");
    drag_control("timeline/key/1/0", (first.x - second.x) / 2, 2);
    save();
    assert_near(saved_world("--time 1")[13], 4, 1e-5);
    drag_control("timeline/key/1/0", 0, (first.y - second.y) / 2);
    save();
    assert_near(saved_world("--time 1")[13], 2, 0.051);
    keys("Delete");
    save();
    assert_near(saved_world("--time 1")[13], 0, 0);
    keys("ctrl+z ctrl+z ctrl+z");
    save();
    assert_near(saved_world("--time 1")[13], 2, 1e-5);
    quit();
}

Test(editing, a_key_goes_into_the_clip_that_animates_the_node) {
    launch_on(SCENE(
        SQUARE("id: square")) "clips: [{type: Clip, name: go, tracks: [{type: KeyframeController,"
                              " target: {ref: square}, field: translation, times: [0, 2],"
                              " values: [[0, 0, 0], [2, 0, 0]]}]}]\n");
    go_to_time("0.0");
    select_named("square");
    keys("k");
    go_to_time("1");
    click_control("inspector/Mesh.scale/0");
    enter("3");
    keys("ctrl+s");
    quit();
    assert_near(saved_world("--clip go --time 0.5")[0], 2, 1e-5);
    assert_near(saved_world("--clip go --time 0.5")[12], 0.5, 1e-5);
    assert_near(saved_world("--time 0.5")[0], 1, 0);
}

// Its name puts it first in the menu. It never says what it drives, and piles up what it does.
static const char plugin[] =
    "#include <bough/core.h>\n"
    "typedef struct { BoughController base; float height; } Aloft;\n"
    "static void apply(BoughController *self, BoughObject *target, double time) {\n"
    "    bough_node_set_translation((BoughNode *)target,\n"
    "                               bough_vec3(0, ((Aloft *)self)->height, 0));\n"
    "    bough_set_number(target, \"frustum_culled\", 0, NULL);\n"
    "}\n"
    "BOUGH_DEFINE_TYPE(Aloft, BoughController, .help = \"Lifts\",\n"
    "    .methods = &(BoughControllerMethods){.apply = apply},\n"
    "    BOUGH_FIELDS(BOUGH_FIELD(Aloft, height, .initial = {1}, .max = 5, .help = \"Units\")));\n";

Test(editing, a_plugins_controller_is_added_edited_and_removed) {
    scratch_text("aloft.c", plugin);
    CommandResult built =
        run_command("cc -shared -fPIC -I'%s/build/include' aloft.c -o aloft.so", SOURCE_DIR);
    cr_assert_eq(built.status, 0, "%s", built.err);
    scratch_text("a.yaml", SCENE("{type: Node, name: lift, children: [" SQUARE("") "]}"));
    cr_assert_eq(run_command("cp a.yaml before.yaml").status, 0);
    launch("a.yaml", "a.yaml --plugin aloft.so " HEAD_ON);
    select_named("lift");
    click_control("inspector/Add");
    keys("Down Return");
    assert_near(red_patch(scene_shot()).y, UNIT, 1);
    click_control("inspector/Aloft.height/0");
    enter("3");
    click_control("inspector/Aloft.height/0");
    enter("9");
    save();
    assert_near(red_patch(scene_shot()).y, 3 * UNIT, 1);
    assert_near(saved_world("--plugin aloft.so")[13], 3, 0);

    click_control("inspector/controller/Aloft/remove");
    save();
    assert_near(red_patch(scene_shot()).y, 0, 1);
    cr_assert_eq(run_command("bough diff a.yaml before.yaml").status, 0);
    keys("ctrl+z");
    assert_near(red_patch(scene_shot()).y, 3 * UNIT, 1);
    keys("ctrl+y");
    quit();
}

Test(editing, the_inspector_leaves_out_undo_records_and_needless_prefixes) {
    launch_on(SCENE(SQUARE("controllers: [{type: WaveController, field: scale.x}]")));
    select_named("square");
    find_control(scrolled_to("inspector/WaveController.field"));
    find_control(scrolled_to("inspector/WaveController.active"));
    cr_assert(!has_control("inspector/WaveController.undo_field"));
    cr_assert(!has_control("inspector/WaveController.undo"));
    click_control(scrolled_to("inspector/Mesh.update_hidden/key"));
    find_control(scrolled_to("inspector/controller/Keyframe: update_hidden"));
    keys("ctrl+z");
    quit();
}
