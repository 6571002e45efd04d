#include "drive.h"

#include "tests/support/display.h"

TestSuite(viewing, .timeout = 300);

// Clips that hold the square to the right and above, and one that slides it left.
#define TRACK(keys)                                                                                \
    "tracks: [{type: KeyframeController, target: {ref: square}, field: translation, " keys "}]"
static const char clips[] =
    SCENE(SQUARE("id: square")) "clips:\n"
                                "- {type: Clip, name: right, " TRACK(
                                    "times: [0, 9], values: [[4, 0, 0], [4, 0, "
                                    "0]]") "}\n"
                                           "- {type: Clip, name: above, " TRACK(
                                               "times: [0, 9], values: [[0, 4, "
                                               "0], [0, 4, 0]]") "}\n"
                                                                 "- {type: "
                                                                 "Clip, name: "
                                                                 "slide,"
                                                                 " " TRACK("times: "
                                                                           "[0, 4], "
                                                                           "values: "
                                                                           "[[0, 0, "
                                                                           "0], [-8, "
                                                                           "0, 0]]") "}\n";

static void assert_square_at(double x, double y) {
    Patch patch = red_patch(scene_shot());
    assert_near(patch.x, x * UNIT, 1);
    assert_near(patch.y, y * UNIT, 1);
    assert_near(patch.width, 2 * UNIT, 1.1);
}

Test(viewing, says_what_is_wrong_and_ends) {
    scratch_text("clips.yaml", clips);
    scratch_text("bad.yaml", "bough: 1\nroot: {type: Nood}\n");
    scratch_text("bad.glb", "glTF, but not really");
    CommandResult result = run_command("env -u DISPLAY -u WAYLAND_DISPLAY bough view");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "`bough render` draws without a display");

    start_display();
    static const char *const calls[][2] = {{"missing.yaml", "missing.yaml"},
                                           {"bad.glb", "bad.glb"},
                                           {"bad.yaml --frames 1", "Nood"},
                                           {"clips.yaml --clip slid", "did you mean 'slide'"},
                                           {"clips.yaml --camera top", "no camera 'top'"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(calls); i++) {
        result = run_command("bough view --size 64x64 %s", calls[i][0]);
        cr_assert_eq(result.status, 1, "%s", calls[i][0]);
        assert_contains(result.err, calls[i][1]);
    }
}

Test(viewing, the_demo_runs_for_its_frames_in_a_window_of_any_size) {
    start_display();
    CommandResult result =
        run_command("bough view --frames 3 --size 640x400 && bough view --frames 1 --size 1x1");
    cr_assert_eq(result.status, 0, "%s", result.err);
    cr_assert_str_empty(result.err);
}

Test(viewing, shows_what_render_draws) {
    const char *options = "--size 480x300 --look smooth --fov 50 --eye 3,4,12 --target 0,1,0";
    cr_assert_eq(run_command("bough render --time 2.5 %s -o want.png", options).status, 0);
    launch("Demo", options);
    go_to_time("2.5");
    keys("Tab");
    // The near plane differs, which may decide a few pixels where surfaces meet.
    cr_assert_lt(count_differences(scene_shot(), read_picture("want.png")), 480 * 300 / 500);
    quit();
}

Test(viewing, plays_steps_and_changes_clips) {
    scratch_text("clips.yaml", clips);
    launch("clips.yaml", "clips.yaml " HEAD_ON);
    assert_square_at(4, 0);
    keys("space c");
    assert_square_at(0, 4);
    keys("c");
    go_to_time("1");
    assert_square_at(-2, 0);
    keys("period period period period period period comma");
    assert_square_at(-2 - 2 * 5 / 30.0, 0);
    // The middle of the ruler is the middle of the clip.
    click_control("timeline/ruler");
    assert_square_at(-4, 0);
    keys("space");
    wait_until(fabs(red_patch(scene_shot()).x + 4 * UNIT) >= 3);
    quit();

    launch("clips.yaml", "clips.yaml --clip above " HEAD_ON);
    assert_square_at(0, 4);
    quit();
}

Test(viewing, fades_from_one_clip_to_the_next) {
    scratch_text("clips.yaml", clips);
    launch("clips.yaml", "clips.yaml " HEAD_ON);
    click_control("timeline/Fade");
    enter("60");
    keys("c");
    Patch patch;
    wait_until((patch = red_patch(scene_shot())).y >= 2);
    cr_assert_gt(patch.x, 2);
    assert_near(patch.x + patch.y, 4 * UNIT, 1.5);
    quit();
}

Test(viewing, pans_zooms_orbits_and_frames) {
    scratch_text("a.yaml", SCENE(SQUARE("")));
    launch("a.yaml", "a.yaml " HEAD_ON);
    drag_picture(3, 59, 118);
    assert_square_at(2, -4);
    keys("0");
    input("click --repeat 2 --delay 0 4");
    assert_near(red_patch(scene_shot()).width, 2 * UNIT / (0.86 * 0.86), 1.1);
    keys("0");
    drag_picture(1, 150, 0);
    assert_near(red_patch(scene_shot()).width, 2 * UNIT * cos(150 * 0.007), 2);

    keys("0 Home");
    Patch framed = red_patch(scene_shot());
    cr_assert(framed.height > picture.height * 0.4 && framed.height < picture.height * 0.75);
    keys("z");
    cr_assert_lt(red_patch(scene_shot()).count, framed.count / 10);

    keys("z 0 Tab");
    input("search --name Bough windowsize --sync 500 200");
    BoughImage small = scene_shot();
    cr_assert(small.width == 500 && small.height == 200);
    cr_assert_eq(red_patch(small).count, 20 * 20);
    quit();
}

Test(viewing, flies_and_looks_through_the_scenes_cameras) {
    scratch_text("a.yaml", SCENE(SQUARE("") ", {type: Camera, fov: 90, translation: [3, 0, 10]}"));
    launch("a.yaml", "a.yaml " HEAD_ON);
    keys("v v");
    assert_square_at(-3, 0);
    keys("v 0 v");
    // Looking to the right by this angle moves the square left by its tangent.
    drag_picture(1, 40, 0);
    assert_near(red_patch(scene_shot()).x, -tan(40 * 0.0035) * picture.height / 2, 2);
    keys("0");
    input("keydown s");
    wait_until(red_patch(scene_shot()).width <= 2 * UNIT - 4);
    input("keyup s");
    quit();
}

Test(viewing, the_outline_and_the_menus_take_clicks_where_their_controls_are_listed) {
    scratch_text("a.yaml", SCENE(SQUARE("")));
    launch("a.yaml", "a.yaml " HEAD_ON);
    click_control("outline/row/square/hide");
    cr_assert_eq(red_patch(scene_shot()).count, 0);
    click_control("toolbar/Select");
    click_control("menu/Show all");
    assert_square_at(0, 0);
    click_control("outline/row/top/fold");
    cr_assert(has_control("outline/row/top") && !has_control("outline/row/square"));
    keys("Tab");
    cr_assert(!has_control("toolbar/Select"));
    Control whole = find_control("picture");
    cr_assert(whole.width == 1280 && whole.height == 800);
    quit();
}

Test(viewing, a_scene_with_z_up_stands_upright) {
    scratch_text("a.yaml",
                 "bough: 1\nup: z\nroot: {type: Mesh, geometry: {type: Box, size: [1, 1, 9]},"
                 " states: [{type: Material, diffuse: [1, 0, 0, 1]}]}\n");
    launch("a.yaml", "a.yaml");
    drag_picture(1, 100, 0);
    Patch post = red_patch(scene_shot());
    cr_assert_gt(post.height, 4 * post.width);
    quit();
}

Test(viewing, a_dense_display_doubles_everything) {
    scratch_text("a.yaml", SCENE(SQUARE("translation: [5, 0, 0]")));
    set_dots_per_inch(192);
    launch("a.yaml", "a.yaml --size 640x400 " HEAD_ON);
    // In points the panels leave 202 by 190.
    BoughImage shot = scene_shot();
    cr_assert(shot.width == 404 && shot.height == 380);
    click(picture.x + (int)(5 * UNIT), picture.y);
    keys("h");
    cr_assert_eq(red_patch(scene_shot()).count, 0);
    quit();
}

Test(viewing, hides_isolates_and_freezes_the_frustum) {
    scratch_text("a.yaml", SCENE(SQUARE("") ", {type: Node, name: far, translation: [-16, 0, 0],"
                                            " children: [" SQUARE("") "]}"));
    launch("a.yaml", "a.yaml " HEAD_ON);
    keys("p");
    drag_picture(3, (int)(8 * UNIT), 0);
    assert_square_at(8, 0);
    keys("p");
    assert_near(red_patch(scene_shot()).width, 18 * UNIT, 1.1);
    select_named("far");
    keys("i");
    assert_square_at(-8, 0);
    keys("i h");
    assert_square_at(8, 0);
    // The inspector says why, in the colour of warnings.
    int before = count_color(window_shot(), 0xFFA45C);
    keys("Right");
    cr_assert_gt(count_color(window_shot(), 0xFFA45C), before);
    keys("shift+h");
    assert_near(red_patch(scene_shot()).width, 18 * UNIT, 1.1);
    quit();
}

static BoughImage top_of_display(void) {
    run_command("import -window root -crop 400x240+0+0 -depth 8 top.png");
    return read_picture("top.png");
}

Test(viewing, each_overlay_comes_and_goes) {
    scratch_text("a.yaml", SCENE("{type: LodNode, translation: [0, 1, 0], ranges: [[0, 99]],"
                                 " children: [{type: Mesh, geometry: {type: Sphere}}]}"));
    launch("a.yaml", "a.yaml --size 400x300");
    // Only the picture is compared, above where a screenshot is announced.
    keys("Tab");
    BoughImage plain = window_shot();
    plain.height = 240;
    static const char *const overlays[] = {"g", "b", "j", "n", "o", "F3"};
    for (size_t i = 0; i < 2 * BOUGH_COUNT_OF(overlays); i++) {
        keys(overlays[i / 2]);
        BoughImage shot = window_shot();
        shot.height = plain.height;
        cr_assert_eq(count_differences(plain, shot) > 0, i % 2 == 0, "%s", overlays[i / 2]);
    }
    keys("F1");
    find_control("dialog");
    // Any key closes the help, so the display itself is looked at.
    wait_until(count_color(top_of_display(), 0x1F2229) >= 400 * 240 / 2);
    keys("Escape");
    cr_assert(!has_control("dialog"));
    quit();
}

Test(viewing, a_picture_too_slow_to_redraw_still_shows_every_change) {
#define BALL ", {type: Mesh, geometry: {ref: ball}}"
    scratch_text("a.yaml",
                 "bough: 1\nroot: {type: Node, states: [{type: Material, diffuse: [1, 0, 0, 1]}],"
                 " children: [{type: Mesh, geometry: {type: Sphere, id: ball, radius: 3, segments: "
                 "128, rings: 128}}" BALL BALL BALL BALL BALL BALL BALL "]}\n");
    launch("a.yaml", "a.yaml " HEAD_ON);
    Patch first = red_patch(window_shot());
    for (int i = 0; i < 2; i++) cr_assert_eq(red_patch(window_shot()).count, first.count);
    drag_picture(3, 40, 0);
    for (int i = 0; i < 3; i++) assert_near(red_patch(window_shot()).x, first.x + 40, 5);
    keys("Down h");
    cr_assert_eq(red_patch(window_shot()).count, 0);
    quit();
}

Test(viewing, starts_at_the_given_time_with_another_files_animation) {
    scratch_text("a.yaml", SCENE(SQUARE("")));
    scratch_text("b.yaml", SCENE(SQUARE("")));
    scratch_text("moves.yaml",
                 SCENE(SQUARE("controllers: [{type: KeyframeController, field: translation.x,"
                              " times: [0, 80000], values: [1, 9]}]")));
    launch("a.yaml", "a.yaml --with moves.yaml --time 40000 " HEAD_ON);
    assert_square_at(5, 0);
    keys("Page_Down");
    await_title("b.yaml");
    assert_square_at(0, 0);
    quit();
}

Test(viewing, finds_one_node_among_many) {
    BoughScene *scene = bough_scene_new();
    BoughNode *group = NULL;
    for (int i = 0; i < 100000; i++) {
        char name[32];
        snprintf(name, sizeof name, "item%d.", i);
        if (i % 1000 == 0)
            group = bough_node_new_child(scene->root, BOUGH_TYPE(BoughNode), "", NULL);
        cr_assert(bough_node_new_child(group, BOUGH_TYPE(BoughNode), name, NULL));
    }
    must(bough_save(scene, scratch_path("many.bough"), NULL, &error));
    bough_release(scene);
    launch("many.bough", "many.bough");
    select_named("ITEM98765");
    keys("Down");
    click_control("inspector/name");
    enter("found");
    keys("ctrl+s");
    quit();
    must(scene = bough_load(scratch_path("many.bough"), NULL, &error));
    cr_assert_str_eq(bough_name(bough_node_child(bough_node_child(scene->root, 98), 766)), "found");
    bough_release(scene);
}

Test(viewing, pages_are_shown_but_not_saved) {
    scratch_text("page.yaml", SCENE(SQUARE("")));
    scratch_text("a.yaml", SCENE("{type: PagedNode, radius: 2, ranges: [[0, 99]],"
                                 " children: [{type: Page, file: page.yaml}]}"));
    launch("a.yaml", "a.yaml " HEAD_ON);
    wait_until(red_patch(scene_shot()).count);
    click(picture.x, picture.y);
    keys("k ctrl+shift+s");
    enter("copy.yaml");
    quit();
    cr_assert_eq(run_command("bough diff a.yaml copy.yaml").status, 0);
}
