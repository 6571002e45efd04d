// `bough check` and `bough diff`.
#include "fixtures.h"

#include <jansson.h>

static void make_files(void) {
    scratch_text("yard.yaml", yard);
    scratch_text("warns.yaml", "bough: 1\ntype: Texture\npath: gone.png\n");
    cr_assert_eq(
        run_command("bough convert yard.yaml yard.bough && head -c 100 yard.bough >cut.bough &&"
                    "sed 's/0, 5, 0/0, 5.25, 0/; s/radius: 1/radius: 1.5/' yard.yaml >moved.yaml")
            .status,
        0);
}

static json_t *parsed(const char *text) {
    json_t *value = until_end(json_loads(text, 0, NULL));
    cr_assert(value, "not JSON: %s", text);
    return value;
}

Test(check, goes_on_past_a_bad_file_and_sums_up, .init = make_files) {
    CommandResult result = run_command("bough check cut.bough yard.yaml 'gone\033' warns.yaml");
    cr_assert_eq(result.status, 1);
    cr_assert_str_eq(result.out, "cut.bough: bad\nyard.yaml: ok\ngone\\x1B: bad\n"
                                 "warns.yaml: ok, 1 warning\n4 files: 2 ok, 2 bad\n");
    assert_contains(result.err, "cut.bough: byte 100: the file is cut short");
    assert_contains(result.err, "warning: warns.yaml: missing image 'gone.png'");
    cr_assert_eq(run_command("cat yard.bough | bough check warns.yaml /dev/stdin").status, 0);
    cr_assert_eq(run_command("bough check warns.yaml --strict").status, 1);
    cr_assert_eq(run_command("bough check").status, 2);
}

Test(check, prints_json, .init = make_files) {
    json_t *result = parsed(run_command("bough check --json cut.bough warns.yaml").out);
    int ok, bad, offset;
    const char *warning;
    cr_assert_eq(json_unpack(result, "{si si s[{s{si}} {s[s]}]}", "ok", &ok, "bad", &bad, "files",
                             "error", "offset", &offset, "warnings", &warning),
                 0);
    cr_assert(ok == 1 && bad == 1 && offset == 100 && strstr(warning, "gone.png"));
}

Test(diff, names_the_path_the_field_and_both_values, .init = make_files) {
    CommandResult same = run_command("bough diff yard.yaml yard.bough");
    cr_assert(same.status == 0 && !*same.out && !*same.err);
    CommandResult result = run_command("bough diff yard.bough moved.yaml");
    cr_assert_eq(result.status, 1);
    cr_assert_str_eq(result.out, "/yard/lift/controllers[0]: values[1]: [0, 5, 0] -> [0, 5.25, 0]\n"
                                 "/yard/tree/near/geometry: radius: 1 -> 1.5\n");
    json_t *json =
        parsed(run_command("bough diff --json yard.bough moved.yaml --tolerance 0.25").out);
    cr_assert_eq(json_array_size(json_object_get(json, "differences")), 1);
    cr_assert_eq(run_command("bough diff yard.bough moved.yaml --tolerance 0.5").status, 0);
    cr_assert_eq(run_command("bough diff yard.bough moved.yaml --tolerance -1").status, 2);
    assert_contains(run_command("bough diff yard.bough cut.bough").err, "cut short");
}
