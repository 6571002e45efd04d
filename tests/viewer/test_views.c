// The side views, the markers, and what the starting view takes in.
#include "drive.h"

TestSuite(views, .timeout = 300);

#define RED "states: [{type: Material, diffuse: [1, 0, 0, 1], lit: false}]"
#define BRICK                                                                                      \
    "{type: Mesh, name: brick, geometry: {type: Box, size: [2, 4, 6]}, " RED                       \
    ", translation: [1, 2, 3]}"

// In units, of which HEAD_ON shows 20 from bottom to top.
static void assert_patch(double x, double y, double width, double height) {
    Patch patch = red_patch(scene_shot());
    assert_near(patch.x, x * UNIT, 1);
    assert_near(patch.y, y * UNIT, 1);
    assert_near(patch.width, width * UNIT, 1.5);
    assert_near(patch.height, height * UNIT, 1.5);
}

static void click_at(double x, double y) {
    click(picture.x + (int)lround(x * UNIT), picture.y - (int)lround(y * UNIT));
}

Test(views, are_orthographic_with_y_up_and_can_be_worked_in) {
    scratch_text("a.yaml", SCENE(BRICK));
    launch("a.yaml", "a.yaml " HEAD_ON);
    keys("alt+1");
    assert_patch(1, 2, 2, 4);
    keys("alt+2");
    assert_patch(-3, 2, 6, 4);
    click_control("toolbar/camera");
    click_control("menu/Top");
    assert_patch(1, -3, 2, 6);

    click_at(1, -5);
    find_control("inspector/Mesh.translation/0");
    int x = picture.x + (int)UNIT, y = picture.y + (int)(3 * UNIT);
    drag(1, x + 40, y, x + 40 + (int)(2 * UNIT), y);
    assert_patch(3, -3, 2, 6);
    keys("ctrl+z");
    drag_picture(3, (int)(-2 * UNIT), 0);
    assert_patch(-1, -3, 2, 6);
    input("click 5");
    assert_patch(-0.86, -3 * 0.86, 2 * 0.86, 6 * 0.86);

    // In perspective, the brick's top is nearer than the target, and so larger.
    drag_picture(1, 0, 10);
    cr_assert_gt(red_patch(scene_shot()).width, 2 * UNIT);
    keys("alt+1 0");
    assert_near(red_patch(scene_shot()).width, 2 * UNIT * 10 / (10 - 6), 1.5);
    quit();
}

Test(views, have_z_upwards_in_such_a_scene_and_cut_nothing_off) {
    scratch_text("a.yaml", SCENE(BRICK) "up: z\n");
    launch("a.yaml", "a.yaml --eye 0,-1,0 --target 0,0,0 --fov 168.5788 --background 0,0,0");
    keys("alt+1");
    assert_patch(1, 3, 2, 6);
    keys("alt+2");
    assert_patch(2, 3, 4, 6);
    keys("alt+3");
    assert_patch(1, 2, 2, 4);
    quit();
}

static void assert_picks(double x, double y, const char *control) {
    click_at(x, y);
    cr_assert(has_control(control), "%s", control);
}

Test(views, markers_are_drawn_and_picked_but_are_in_no_picture_of_the_scene) {
    scratch_text(
        "a.yaml",
        SCENE(SQUARE("") ", {type: Light, kind: point, translation: [-6, 6, 0]},"
                         " {type: Camera, translation: [6, 6, 0]},"
                         " {type: SoundSource, translation: [-6, -6, 0]},"
                         " {type: SwitchNode, controllers: [{type: PathController, speed: 0,"
                         "  points: [[2, -6, 0], [8, -6, 0]]}]},"
                         " {type: RoomGroup, children: [{type: Portal,"
                         "  points: [[4, -2, 0], [8, -2, 0], [8, 2, 0], [4, 2, 0]]}]}"));
    launch("a.yaml", "a.yaml " HEAD_ON);
    keys("space Tab");
    BoughImage marked = window_shot(), scene = scene_shot();
    keys("m");
    cr_assert_gt(count_differences(marked, window_shot()), 500);
    cr_assert_eq(count_differences(scene, scene_shot()), 0);
    keys("Tab");
    click_at(-6, 6);
    cr_assert_not(has_control("inspector/Light.translation/0"));
    keys("m");
    assert_picks(-6, 6, "inspector/Light.translation/0");
    assert_picks(6, 6, "inspector/Camera.translation/0");
    assert_picks(-6, -6, "inspector/SoundSource.translation/0");
    assert_picks(8, 0, "inspector/Portal.translation/0");
    assert_picks(7, -6, "inspector/SwitchNode.translation/0");
    quit();
}

Test(views, clicks_go_into_instances_one_at_a_time) {
    scratch_text("piece.yaml",
                 "bough: 1\nroot: {type: Mesh, geometry: {type: Box, size: [9, 9, 0.1]}}\n");
    scratch_text("room.yaml", SCENE("{type: Instance, name: inner, source: piece.yaml}"));
    scratch_text("a.yaml", SCENE("{type: Instance, name: outer, source: room.yaml}"));
    launch("a.yaml", "a.yaml " HEAD_ON);
    assert_picks(-3, -3, "inspector/Instance.translation/0");
    assert_picks(-3, -2, "inspector/Instance.translation/0");
    assert_picks(-3, -3, "inspector/Mesh.translation/0");
    click_at(-8, 8);
    assert_picks(-3, -3, "inspector/Instance.translation/0");
    quit();
}

static void assert_whole_at(const char *seconds) {
    go_to_time(seconds);
    Patch patch = red_patch(scene_shot());
    cr_assert_gt(patch.height, picture.height / 12);
    cr_assert_lt(fabs(patch.y) + patch.height / 2.0, picture.height / 2.0 - 1);
}

Test(views, framing_covers_the_motion) {
    scratch_text("a.yaml", "bough: 1\nroot: {type: Mesh, geometry: {type: Box}, " RED
                           ", controllers: [{type: KeyframeController, field: translation.y,"
                           " times: [0, 2], values: [0, 5], repeat: cycle}]}\n");
    launch("a.yaml", "a.yaml");
    assert_whole_at("0");
    assert_whole_at("2");
    keys("alt+1 Home");
    assert_whole_at("2");
    assert_whole_at("0");
    quit();
}
