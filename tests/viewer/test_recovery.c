// New scenes, and work that outlasts a crash or the rebuilding of a plugin.
#include "drive.h"

#include <glob.h>
#include <string.h>

TestSuite(recovery, .timeout = 300);

#define COMMENTED "# Mind the gap\n" SCENE(SQUARE("translation: [1, 0, 0]"))

static size_t count_files(const char *pattern) {
    glob_t found;
    size_t count = glob(scratch_path(pattern), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static size_t count_copies(void) {
    return count_files("state/bough/recovery/*");
}

static void await_copy_with(const char *words) {
    wait_until(run_command("grep -qF '%s' state/bough/recovery/*/scene", words).status == 0);
    // The writer has the lock too, for the moment that it outlasts its work.
    find_control("picture");
}

static void type_into(const char *node, const char *control, const char *number) {
    select_named(node);
    click_control(control);
    enter(number);
}

static void move_square(const char *x) {
    type_into("square", "inspector/Mesh.translation/0", x);
}

static void move_root(const char *x) {
    type_into("root", "inspector/Node.translation/0", x);
}

static void await_square_at(double x, double y) {
    Patch patch;
    wait_until((patch = red_patch(scene_shot())).count && fabs(patch.x - x * UNIT) <= 1 &&
               fabs(patch.y - y * UNIT) <= 1);
}

static const char *contents(const char *name) {
    return file_contents(scratch_path(name), NULL);
}

Test(recovery, a_new_scene_asks_before_losing_edits_and_for_a_name) {
    scratch_text("a.yaml", COMMENTED);
    scratch_text("untitled.yaml", COMMENTED);
    launch("a.yaml", "a.yaml");
    move_square("3");
    keys("ctrl+n");
    click_control("dialog/Cancel");
    await_title("a.yaml\\*");
    keys("ctrl+n");
    click_control("dialog/Discard");
    await_title("untitled.yaml");
    cr_assert_eq(count_copies(), 0);
    move_root("7");
    keys("ctrl+s");
    find_control("dialog/path");
    keys("Return");
    click_control("dialog/Save as…");
    enter("level");
    await_title("level.yaml");
    quit();
    assert_near(traced_world("level.yaml", "root")[12], 7, 0);
    cr_assert_str_eq(contents("a.yaml"), COMMENTED);
    cr_assert_str_eq(contents("untitled.yaml"), COMMENTED);
    cr_assert_str_eq(contents("messages"), "");
}

Test(recovery, a_missing_file_is_an_error_unless_it_is_to_be_new) {
    CommandResult refused = run_command("XDG_STATE_HOME=\"$PWD\" bough view b.yaml --frames 1");
    cr_assert_eq(refused.status, 1);
    assert_contains(refused.err, "--new");
    cr_assert_eq(run_command("bough view --new b.glb").status, 2);
    launch("b.yaml", "--new b.yaml");
    move_root("7");
    await_copy_with("[7, 0, 0]");
    crash();
    cr_assert_eq(count_files("b.yaml"), 0);

    launch("No scene", "b.yaml");
    click_control("dialog/Recover");
    await_title("b.yaml\\*");
    keys("ctrl+s");
    quit();
    launch("b.yaml", "--new b.yaml");
    keys("ctrl+s");
    quit();
    assert_near(traced_world("b.yaml", "root")[12], 7, 0);
}

Test(recovery, brings_back_text_with_its_comments_and_sources) {
    cr_assert_eq(run_command("mkdir level").status, 0);
    scratch_text("level/piece.yaml", SCENE("{type: Node}"));
    scratch_text("level/a.yaml",
                 "# Mind the gap\n" SCENE(
                     SQUARE("translation: [1, 0, 0]") ", {type: Instance, source: piece.yaml}"));
    cr_assert_eq(
        run_command("sed 's/translation: .1/translation: [3/' level/a.yaml >wanted").status, 0);
    launch("a.yaml", "level/a.yaml " HEAD_ON);
    move_square("3");
    await_copy_with("[3, 0, 0]");
    crash();
    cr_assert_str_eq(run_command("ls -A level").out, "a.yaml\npiece.yaml\n");

    launch("a.yaml", "level/a.yaml " HEAD_ON);
    click_control("dialog/Later");
    quit();
    launch("a.yaml", "./level/../level/a.yaml " HEAD_ON);
    click_control("dialog/Recover");
    await_title("a.yaml\\*");
    await_square_at(3, 0);
    keys("ctrl+s");
    await_title("a.yaml");
    cr_assert_eq(count_copies(), 0);
    cr_assert_str_eq(contents("level/a.yaml"), contents("wanted"));
    quit();
}

Test(recovery, asks_before_replacing_a_file_that_has_changed_since) {
    scratch_text("a.yaml", COMMENTED);
    cr_assert_eq(run_command("bough convert a.yaml a.bough").status, 0);
    launch("a.bough", "a.bough " HEAD_ON);
    move_square("3");
    await_copy_with("square");
    crash();
    cr_assert_eq(run_command("bough convert a.yaml a.bough").status, 0);
    launch("a.bough", "a.bough " HEAD_ON);
    click_control("dialog/Recover");
    await_square_at(3, 0);
    keys("ctrl+s");
    find_control("dialog/Replace");
    keys("Escape ctrl+q");
    click_control("dialog/Discard");
    cr_assert_eq(await_exit(), 0);
    cr_assert_eq(count_copies(), 0);
}

Test(recovery, offers_an_untitled_scene_when_no_file_is_opened) {
    launch("untitled.yaml", "--new");
    move_root("7");
    await_copy_with("[7, 0, 0]");
    crash();
    launch("Demo", "");
    click_control("dialog/Recover");
    await_title("untitled.yaml\\*");
    crash();
    launch("untitled.yaml", "--new");
    click_control("dialog/Discard");
    quit();
    cr_assert_eq(count_copies(), 0);
}

Test(recovery, two_viewers_keep_a_copy_each_and_undoing_removes_one) {
    scratch_text("a.yaml", COMMENTED);
    launch("a.yaml", "a.yaml");
    move_square("3");
    await_copy_with("[3, 0, 0]");
    await_title("a.yaml\\*");
    launch("a.yaml", "a.yaml");
    cr_assert_not(has_control("dialog/Recover"));
    move_square("4");
    await_copy_with("[4, 0, 0]");
    cr_assert_eq(count_copies(), 2);
    keys("ctrl+z");
    quit();
    cr_assert_eq(count_copies(), 1);
    assert_contains(run_command("cat state/bough/recovery/*/scene").out, "[3, 0, 0]");
}

// `body` sets the height of its node.
static void build_plugin(const char *body) {
    char source[1024];
    snprintf(source, sizeof source,
             "#include <bough/core.h>\n#include <signal.h>\n"
             "typedef struct { BoughController base; } Lift;\n"
             "static void apply(BoughController *self, BoughObject *target, double time) {\n"
             "    float y = 0; %s;\n"
             "    bough_node_set_translation((BoughNode *)target, bough_vec3(0, y, 0));\n"
             "}\n"
             "BOUGH_DEFINE_TYPE(Lift, BoughController, .help = \"Lifts\",\n"
             "    .methods = &(BoughControllerMethods){.apply = apply});\n",
             body);
    compile_plugin("lift.so", source);
}

Test(recovery, a_rebuilt_plugin_is_taken_up_and_a_broken_one_loses_nothing) {
    build_plugin("y = time");
    scratch_text("a.yaml", "# Mind the gap\n" SCENE("{type: Node, controllers: [{type: Lift}],"
                                                    " children: [" SQUARE("") "]}"));
    launch("a.yaml", "a.yaml --plugin=lift.so " HEAD_ON);
    go_to_time("2");
    drag_picture(3, (int)(2 * UNIT), 0);
    move_square("3");
    await_square_at(5, 2);

    cr_assert_eq(run_command("head -c 3000 next.so >lift.so").status, 0);
    await_message("the old one stays");
    go_to_time("3");
    await_square_at(5, 3);
    build_plugin("raise(SIGTERM)");
    await_message("Terminated");
    await_square_at(5, 3);

    build_plugin("y = -time");
    await_new_window("a.yaml\\*");
    await_square_at(5, -3);
    cr_assert(has_control("inspector/Mesh.translation/0"));
    keys("ctrl+s");
    await_title("a.yaml");
    assert_contains(contents("a.yaml"), "# Mind the gap");

    build_plugin("y = 2 * time");
    await_new_window("a.yaml");
    await_square_at(5, 6);
    quit();
    cr_assert_eq(count_copies(), 0);
}
