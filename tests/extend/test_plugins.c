// Plugins of this binary layout and of others, and the version.
#include "tests/support/support.h"

#include <string.h>

TestSuite(plugins, .timeout = 120);

// Its code leaves the file "ran" behind.
#define TELLTALE                                                                                   \
    "#include <stdio.h>\n"                                                                         \
    "__attribute__((constructor)) static void run(void) { fclose(fopen(\"ran\", \"w\")); }\n"

static CommandResult build_and_use(const char *source, const char *others) {
    scratch_text("plugin.c", source);
    CommandResult built =
        run_command("cc -shared -fPIC -O2 -fdata-sections -Wl,--gc-sections -s -I'" SOURCE_DIR
                    "/build/include' plugin.c %s -o plugin.so",
                    others);
    cr_assert_eq(built.status, 0, "%s", built.err);
    return run_command("bough types Node --plugin plugin.so");
}

static void assert_refused(CommandResult result, const char *words) {
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "plugin.so: ");
    assert_contains(result.err, words);
    assert_contains(result.err, "build it again");
    cr_assert(!bough_can_read_file(scratch_path("ran")));
}

Test(plugins, one_of_this_layout_loads_even_when_stripped) {
    CommandResult result = build_and_use("#include <bough/core.h>\n" TELLTALE, "");
    cr_assert_eq(result.status, 0, "%s", result.err);
    cr_assert(bough_can_read_file(scratch_path("ran")));
}

// As one built against release 1.0.0 is.
Test(plugins, one_without_a_mark_is_refused_before_its_code_runs) {
    assert_refused(build_and_use(TELLTALE, ""), "binary layout 1");
}

Test(plugins, one_with_any_part_of_another_layout_is_refused_before_its_code_runs) {
    run_command("sed 's/define BOUGH_ABI .*/define BOUGH_ABI 999/; /pragma once/d' '" SOURCE_DIR
                "/object/api.h' >other.c");
    assert_refused(build_and_use(TELLTALE, "other.c"), "binary layout 999");
    assert_refused(build_and_use("#include <bough/core.h>\n" TELLTALE, "other.c"),
                   "binary layout 999");
}

Test(plugins, a_missing_one_is_an_error) {
    must_fail(bough_use_plugin(scratch_path("none.so"), &error),
              "none.so: cannot load the plugin: cannot open");
}

Test(plugins, the_library_tells_its_version_and_is_named_for_its_layout) {
    cr_assert_str_eq(bough_version(), BOUGH_VERSION);
    assert_contains(run_command("readelf -d '" BUILD_DIR "/lib/libbough-core.so'").out,
                    "[libbough-core.so." BOUGH_QUOTE_VALUE(BOUGH_ABI) "]");
}
