#include "drive.h"

#include <string.h>

TestSuite(files, .timeout = 300);

static const uint32_t ERROR_COLOR = 0xFF6B62;

#define RISING(x)                                                                                  \
    SCENE(SQUARE("controllers: [{type: KeyframeController, field: translation,"                    \
                 " times: [0, 4], values: [[" x ", 0, 0], [" x ", 4, 0]]}]"))

static Patch await_square_at(double x) {
    Patch patch;
    wait_until(fabs((patch = red_patch(scene_shot())).x - x * UNIT) <= 1);
    return patch;
}

static void replace_by_rename(const char *name, const char *text) {
    cr_assert_eq(rename(scratch_text("next.tmp", text), scratch_path(name)), 0);
}

// Sets the square's x through the inspector.
static void move_square(const char *x) {
    select_named("square");
    click_control("inspector/Mesh.translation/0");
    enter(x);
}

static void await_question(void) {
    find_control("dialog/Cancel");
}

Test(files, reloads_on_save_and_keeps_the_camera_and_the_time) {
    scratch_text("a.yaml", RISING("0"));
    launch("a.yaml", "a.yaml " HEAD_ON);
    go_to_time("3");
    drag_picture(3, 59, 0);
    await_square_at(2);
    scratch_text("a.yaml", RISING("1"));
    assert_near(await_square_at(3).y, 3 * UNIT, 1);
    replace_by_rename("a.yaml", RISING("2"));
    await_square_at(4);

    cr_assert_eq(count_color(window_shot(), ERROR_COLOR), 0);
    replace_by_rename("a.yaml", "bough: 1\nroot:\n  type: Node\n  scael: [1, 1, 1]\n");
    await_message("a.yaml:4");
    cr_assert_gt(count_color(window_shot(), ERROR_COLOR), 1000);
    assert_near(red_patch(scene_shot()).x, 4 * UNIT, 1);

    replace_by_rename("a.yaml", RISING("3"));
    assert_near(await_square_at(5).y, 3 * UNIT, 1);
    cr_assert_eq(count_color(window_shot(), ERROR_COLOR), 0);
    quit();
}

Test(files, reloads_when_the_source_of_an_instance_changes) {
    scratch_text("piece.yaml", RISING("0"));
    scratch_text("a.yaml", "bough: 1\nroot: {type: Instance, source: piece.yaml}\n");
    launch("a.yaml", "a.yaml " HEAD_ON);
    go_to_time("3");
    await_square_at(0);
    replace_by_rename("piece.yaml", RISING("2"));
    await_square_at(2);
    quit();
}

#define ROOM(name, holder, fields)                                                                 \
    "{type: Node, name: " name ", children: [{type: Node, name: " holder                           \
    ", children: [" SQUARE(fields) "]}]}"

Test(files, a_reload_keeps_the_selection_in_its_own_room) {
    scratch_text("a.yaml", SCENE(ROOM("a", "old", "visible: false") "," ROOM(
                               "b", "old", "translation: [0, 0, 0]")));
    launch("a.yaml", "a.yaml " HEAD_ON);
    click(picture.x, picture.y);
    find_control("inspector/Mesh.translation/0");
    replace_by_rename("a.yaml", SCENE(ROOM("a", "new", "visible: false") "," ROOM(
                                    "b", "new", "translation: [2, 0, 0]")));
    await_square_at(2);
    click_control("inspector/Mesh.translation/0");
    enter("4");
    await_square_at(4);
    keys("ctrl+z");
    quit();
}

Test(files, text_that_starts_with_a_mistake_is_watched_until_it_is_mended) {
    scratch_text("a.yaml", "bough: 1\nroot: {type: Nood}\n");
    launch("No scene", "a.yaml " HEAD_ON);
    await_message("Nood");
    keys("ctrl+s Escape");
    scene_shot();
    assert_contains(file_contents(scratch_path("a.yaml"), NULL), "Nood");
    replace_by_rename("a.yaml", RISING("2"));
    await_square_at(2);
    quit();
}

Test(files, steps_through_a_folder_past_a_bad_file_and_takes_a_dropped_one) {
    scratch_text("s2.yaml", RISING("2"));
    scratch_text("s3.glb", "glTF, but not really");
    scratch_text("s4.txt", "no scene");
    scratch_text("s10.yaml", RISING("4"));
    launch("s2.yaml", "s2.yaml " HEAD_ON);
    keys("Page_Down");
    await_message("s3.glb");
    cr_assert_gt(count_color(window_shot(), ERROR_COLOR), 1000);
    assert_near(red_patch(scene_shot()).x, 2 * UNIT, 1);
    keys("Page_Down");
    await_title("s10.yaml");
    keys("Page_Down");
    await_title("s2.yaml");
    keys("Page_Up");
    await_title("s10.yaml");
    drop_file(scratch_text("dropped.yaml", RISING("6")));
    await_title("dropped.yaml");
    assert_near(red_patch(scene_shot()).x, 6 * UNIT, 1);
    quit();
}

Test(files, the_window_goes_on_while_a_file_loads) {
    scratch_text("a.yaml", SCENE(SQUARE("")));
    scratch_text("later", SCENE(SQUARE("translation: [5, 0, 0]")));
    cr_assert_eq(run_command("mkfifo slow.yaml").status, 0);
    launch("a.yaml", "a.yaml " HEAD_ON);
    int accent = count_color(window_shot(), 0x6BA6FF);
    keys("ctrl+o");
    enter("slow.yaml");
    drag_picture(3, 59, 0);
    assert_near(red_patch(scene_shot()).x, 2 * UNIT, 1);
    cr_assert_gt(count_color(window_shot(), 0x6BA6FF), accent, "there is no progress bar");
    run_command("cat later > slow.yaml");
    await_square_at(5);
    quit();
}

Test(files, nothing_done_for_viewing_is_saved) {
    scratch_text("a.yaml",
                 SCENE(SQUARE("id: square, controllers: [{type: SpinController, rate: 1},"
                              " {type: WaveController, field: scale.x},"
                              " {type: KeyframeController, field: translation.y, times: [0, 9],"
                              " values: [1, 5]}]")) "clips: [{type: Clip, name: go, tracks: "
                                                    "[{type: KeyframeController,"
                                                    " target: {ref: square}, field: translation.x, "
                                                    "times: [0, 9], values: [1, 5]}]}]\n");
    launch("a.yaml", "a.yaml --time 1.3");
    select_named("square");
    keys("i h z");
    scene_shot();
    keys("ctrl+shift+s");
    enter("copy");
    quit();
    CommandResult result =
        run_command("bough convert a.yaml want.bough && cmp want.bough copy.bough");
    cr_assert_eq(result.status, 0, "%s", result.out);
}

Test(files, quitting_and_opening_ask_before_work_is_lost) {
    scratch_text("a.yaml", SCENE(SQUARE("")));
    scratch_text("b.yaml", SCENE(SQUARE("")));
    launch("a.yaml", "a.yaml " HEAD_ON);
    move_square("3");
    keys("ctrl+q Escape Page_Down");
    await_title("a.yaml\\*");
    await_question();
    keys("c");
    assert_near(red_patch(scene_shot()).x, 3 * UNIT, 1);
    drop_file(scratch_path("b.yaml"));
    await_question();
    keys("s");
    await_title("b.yaml");
    assert_near(traced_world("a.yaml", "square")[12], 3, 0);

    move_square("4");
    await_title("b.yaml\\*");
    close_window();
    await_question();
    keys("d");
    cr_assert_eq(await_exit(), 0);
    assert_near(traced_world("b.yaml", "square")[12], 0, 0);
}

Test(files, a_change_on_disk_and_one_in_the_window_never_replace_each_other_unasked) {
    scratch_text("a.yaml", SCENE(SQUARE("")));
    launch("a.yaml", "a.yaml " HEAD_ON);
    move_square("3");
    await_title("a.yaml\\*");
    replace_by_rename("a.yaml", SCENE(SQUARE("translation: [5, 0, 0]")));
    await_question();
    keys("k ctrl+s Escape");
    assert_near(red_patch(scene_shot()).x, 3 * UNIT, 1);
    assert_near(traced_world("a.yaml", "square")[12], 5, 0);
    keys("F5");
    await_question();
    keys("r");
    await_square_at(5);
    quit();
}

Test(files, a_save_keeps_comments_and_links_and_asks_before_it_copies_a_file_in) {
    scratch_text("leaf.yaml", "bough: 1\nroot: {type: Node, name: leaf}\n");
    scratch_text("a.yaml",
                 "# Mine.\n" SCENE(SQUARE("translation: [1, 0, 0]") ", {file: leaf.yaml}"));
    launch("a.yaml", "a.yaml " HEAD_ON);
    move_square("3");
    keys("ctrl+s");
    await_title("a.yaml");
    const char *moved = "# Mine.\n" SCENE(SQUARE("translation: [3, 0, 0]") ", {file: leaf.yaml}");
    cr_assert_str_eq(file_contents(scratch_path("a.yaml"), NULL), moved);
    select_named("leaf");
    keys("k ctrl+s");
    click_control("dialog/Cancel");
    cr_assert_str_eq(file_contents(scratch_path("a.yaml"), NULL), moved);
    keys("ctrl+q s");
    click_control("dialog/Write it");
    cr_assert_eq(await_exit(), 0);
    assert_contains(file_contents(scratch_path("a.yaml"), NULL), "KeyframeController");
}

Test(files, never_writes_over_an_imported_file) {
    scratch_text("source.yaml", SCENE(SQUARE("")));
    cr_assert_eq(run_command("bough convert source.yaml a.glb && cp a.glb kept && cp a.glb "
                             "disguised.bough")
                     .status,
                 0);
    launch("a.glb", "a.glb");
    select_named("square");
    keys("k ctrl+s");
    enter("a.glb");
    keys("r s");
    enter("disguised.bough");
    keys("r s Return");
    await_title("a.bough");
    quit();
    cr_assert_eq(run_command("cmp a.glb kept && cmp disguised.bough kept").status, 0);
    assert_contains(run_command("bough trace a.bough").out, "KeyframeController");
}

Test(files, saves_a_nif_and_takes_edits_back_into_one) {
    scratch_text("a.yaml", SCENE(SQUARE("")));
    launch("a.yaml", "a.yaml");
    keys("ctrl+shift+s");
    enter("a.nif");
    await_question();
    keys("o");
    await_title("a.nif");
    quit();
    assert_contains(run_command("bough info a.nif && cp a.nif kept.nif").out, "NIF 20.0.0.5");

    launch("a.nif", "a.nif");
    move_square("3");
    keys("ctrl+s");
    enter("a.nif");
    await_question();
    keys("r");
    move_square("2");
    keys("ctrl+s");
    quit();
    assert_near(traced_world("a.nif", "square")[12], 2, 1e-6);
    // 2.0 is one byte away from 0.0.
    cr_assert_str_eq(run_command("cmp -l a.nif kept.nif | wc -l").out, "1\n");
}

Test(files, pages_and_named_images_are_still_found_from_another_folder) {
    must(bough_save_png(scratch_path("red.png"), (uint8_t[]){255, 0, 0, 255}, 1, 1, &error));
    scratch_text("page.yaml", SCENE("{type: Mesh, geometry: {type: Box}}"));
    scratch_text("a.yaml",
                 SCENE("{type: PagedNode, radius: 2, ranges: [[0, 99]],"
                       " states: [{type: TextureState, texture: {type: Texture, path: red.png}}],"
                       " children: [{type: Page, file: page.yaml}]}"));
    run_command("mkdir sub");
    launch("a.yaml", "a.yaml");
    keys("ctrl+shift+s");
    enter("missing/b.yaml");
    keys("ctrl+shift+s");
    enter("sub/b.yaml");
    keys("ctrl+s");
    quit();
    const char *saved = file_contents(scratch_path("sub/b.yaml"), NULL);
    assert_contains(saved, "../page.yaml");
    assert_contains(saved, "../red.png");
    cr_assert_eq(run_command("bough render sub/b.yaml -o b.png " HEAD_ON).status, 0);
    cr_assert_gt(red_patch(read_picture("b.png")).count, 0);
}

Test(files, a_failed_save_keeps_the_work) {
    launch("Demo", "--size 640x400");
    keys("Down k ctrl+q s");
    enter("no/such/folder/a.yaml");
    await_message("no/such/folder");
    await_title("Demo\\*");
    keys("ctrl+z");
    quit();
}

Test(files, a_script_is_reloaded_when_it_is_saved_and_its_error_is_shown) {
    scratch_text("a.yaml", SCENE(SQUARE("controllers: [{type: ScriptController, path: a.lua}]")));
    scratch_text("a.lua", "function apply() end");
    launch("a.yaml", "a.yaml " HEAD_ON);
    await_square_at(0);
    replace_by_rename("a.lua", "function apply(self, target)\n target.x = 2 end");
    await_message("a.lua:2: Mesh has no field 'x'");
    scene_shot();
    cr_assert_gt(count_color(window_shot(), ERROR_COLOR), 1000);
    replace_by_rename("a.lua", "function apply(self, target) target['translation.x'] = 2 end");
    await_square_at(2);
    cr_assert_eq(count_color(window_shot(), ERROR_COLOR), 0);
    quit();
}
