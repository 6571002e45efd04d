// What the docs print must work as printed.
#include "tests/support/support.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

// Writes the page's next block that has this tag to `name`, and moves past it. False if none is
// left.
static bool take_block(const char **page, const char *tag, const char *name) {
    char fence[32];
    int length = snprintf(fence, sizeof fence, "\n```%s\n", tag);
    const char *start = strstr(*page, fence);
    if (!start) return false;
    start += length;
    *page = strstr(start, "\n```\n");
    cr_assert(*page, "a block has no end");
    scratch_file(name, start, *page + 1 - start);
    return true;
}

static glob_t find_pages(void) {
    glob_t pages;
    cr_assert_eq(glob(SOURCE_DIR "/docs/*.md", 0, NULL, &pages), 0);
    cr_assert_eq(glob(SOURCE_DIR "/README.md", GLOB_APPEND, NULL, &pages), 0);
    return pages;
}

static void run_on_blocks(const char *tag, const char *name, const char *command) {
    glob_t pages = find_pages();
    size_t count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        // Its blocks make one program, which tests/games builds and runs.
        if (strstr(pages.gl_pathv[i], "/first-game.md")) continue;
        for (const char *page = file_contents(pages.gl_pathv[i], NULL);
             take_block(&page, tag, name); count++) {
            CommandResult result = run_command("%s", command);
            cr_expect_eq(result.status, 0, "%s: %.200s\n%s%s", pages.gl_pathv[i],
                         file_contents(scratch_path(name), NULL), result.out, result.err);
        }
    }
    globfree(&pages);
    cr_assert_gt(count, 0);
}

Test(docs, every_c_example_compiles) {
    run_on_blocks("c", "example.c",
                  "cc -std=c17 -Wall -Wextra -Werror -fsyntax-only -I'" SOURCE_DIR
                  "/build/include' example.c");
}

Test(docs, every_scene_loads) {
    run_command("mkdir trees kit && for name in trees/oak kit/door knight sword; do bough convert "
                "'" SOURCE_DIR "/apps/examples/turns.yaml' $name.glb; done");
    run_command("for name in players/liz/lower weapons2/rocketl/rocketl; do "
                "install -D sword.glb models/$name.md3; done");
    run_on_blocks("yaml", "example.yaml", "bough check example.yaml");
}

Test(docs, every_link_leads_somewhere) {
    glob_t pages = find_pages();
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        CommandResult result = run_command(
            "cd \"$(dirname '%s')\" && grep -oE '\\]\\([^#:)]+[#)]' '%s' | sed 's/^..//; s/.$//' | "
            "while read -r link; do test -e \"$link\" || echo \"$link\"; done",
            pages.gl_pathv[i], pages.gl_pathv[i]);
        cr_expect_str_empty(result.out, "%s links to %s", pages.gl_pathv[i], result.out);
    }
    globfree(&pages);
}

Test(docs, the_type_reference_is_current) {
    CommandResult result =
        run_command("bough types --markdown | diff - '" SOURCE_DIR "/docs/types.md'");
    cr_assert_eq(result.status, 0, "run `bough types --markdown > docs/types.md`:\n%.1000s",
                 result.out);
}

// Runs the shell commands in the file "commands", which may ask pkg-config for this build.
static CommandResult run_commands(void) {
    scratch_text("bough-core.pc", "Name: bough-core\nDescription: this build\nVersion: 1\n"
                                  "Cflags: -I" SOURCE_DIR "/build/include\nLibs: -L" BUILD_DIR
                                  "/lib -lbough-core\n");
    CommandResult result = run_command("PKG_CONFIG_PATH=. sh -e commands");
    cr_assert_eq(result.status, 0, "%s", result.err);
    return result;
}

Test(docs, the_format_plugin_converts_both_ways) {
    const char *page = file_contents(SOURCE_DIR "/docs/extending.md", NULL);
    cr_assert(take_block(&page, "c", "places.c") && take_block(&page, "sh", "commands"));
    const char *village = "1 2 3 hut.yaml\n-4 0.5 0 hut.yaml\n";
    scratch_text("village.places", village);
    scratch_text("hut.yaml", "{bough: 1, root: {type: Mesh, name: hut, geometry: {type: Box}}}");
    assert_contains(run_commands().err, "again.places: only the names and places");
    cr_assert_str_eq(file_contents(scratch_path("again.places"), NULL), village);
    assert_contains(run_command("bough trace village.bough").out, "Mesh 'hut'");
    scratch_text("bad.places", "1 2 3 hut.yaml\n1 2\n");
    assert_contains(run_command("bough info bad.places --plugin places.so").err,
                    "bad.places:2: a line is X Y Z FILE");
}

Test(docs, the_plugin_builds_and_runs_and_its_scenes_survive_without_it) {
    const char *page = strstr(file_contents(SOURCE_DIR "/docs/controllers.md", NULL),
                              "## A controller of your own");
    cr_assert(take_block(&page, "c", "spin.c") && take_block(&page, "yaml plugin", "top.yaml") &&
              take_block(&page, "sh", "commands"));
    CommandResult result = run_commands();
    assert_contains(result.out, "Mesh 'top': (0.877582"); // cos 0.5
    assert_contains(run_command("bough types Spin --plugin spin.so").out, "Radians a second");

    result = run_command("bough convert top.bough text.yaml && bough convert text.yaml again.bough "
                         "&& cmp top.bough again.bough");
    cr_assert_eq(result.status, 0, "%s", result.err);
    assert_contains(result.err, "Spin");
    assert_contains(run_command("bough trace again.bough --time 1").out, "Mesh 'top': (1 0 0)");
    assert_contains(
        run_command("cp spin.so twin.so && bough types --plugin spin.so --plugin twin.so").err,
        "already a type named Spin");
}
