// Holds what is added to Bough to the rule in object/names_internal.h.
//
// bare_fields.txt has a line for each built-in type, with the fields that it was first released
// with. A new type adds a line, and a line never changes.
#include "later.h"

#include "object/names_internal.h"

#include <jansson.h>
#include <stdio.h>

static json_t *built_in_types(void) {
    json_t *types = until_end(json_loads(run_command("bough types --json").out, 0, NULL));
    cr_assert_gt(json_array_size(types), 0);
    return types;
}

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

Test(additions, a_field_that_joins_a_released_type_is_marked) {
    const char *released = file_contents(SOURCE_DIR "/tests/names/bare_fields.txt", NULL);
    const json_t *types = built_in_types();
    for (size_t i = 0; i < json_array_size(types); i++) {
        const json_t *type = json_array_get(types, i), *fields = json_object_get(type, "fields");
        char line[4096], *end = stpcpy(stpcpy(line, text_in(type, "name")), ":");
        for (size_t f = 0; f < json_array_size(fields); f++) {
            const char *name = text_in(json_array_get(fields, f), "name_in_files");
            if (!bough_after_prefix(name, BOUGH_LIBRARY_PREFIX))
                end = stpcpy(stpcpy(end, " "), name);
        }
        stpcpy(end, "\n");
        const char *at = strstr(released, line);
        while (at && at > released && at[-1] != '\n') at = strstr(at + 1, line);
        cr_expect(at,
                  "use BOUGH_ADDED_FIELD for a new field of a released type; for a new type, add "
                  "this to tests/names/bare_fields.txt:\n%s",
                  line);
    }
}

Test(additions, a_new_type_is_marked) {
    const json_t *types = built_in_types();
    for (size_t i = 0; i < json_array_size(types); i++) {
        const json_t *type = json_array_get(types, i);
        cr_expect(json_is_true(json_object_get(type, "built_in")),
                  "%s needs BOUGH_TYPE_ADDED in its flags", text_in(type, "name"));
    }
}

Test(additions, a_former_name_is_marked) {
    static BoughType type = {"BoughRope", &BoughNode_type, sizeof(BoughNode),
                             .flags = BOUGH_TYPE_ADDED, .formerly = "Cord"};
    must_fail(bough_type_register(&type, &error), "BoughRope needs a prefix on its former name");
    static const BoughField field = {.name = "slack", .formerly = "sag"};
    type.formerly = NULL;
    type.fields = &field;
    type.field_count = 1;
    must_fail(bough_type_register(&type, &error), "'slack' of type BoughRope needs a prefix");
}

static bool was_in_first_release(const char *type) {
    char name[256];
    snprintf(name, sizeof name, "Bough%s", type);
    return bough_record_origin(&(BoughType){.name = name}) != BOUGH_ORIGIN_PROGRAM;
}

static void expect_no_call(const char *functions, const char *bare) {
    CommandResult found = run_command(
        "cd '%s' && grep -rPzo --include='*.[ch]' 'bough_(%s)\\([^;\"]*\"%s\"' object stream scene "
        "controllers render apps/framework apps/cli apps/viewer",
        SOURCE_DIR, functions, bare);
    cr_expect_eq(found.status, 1, "write \"bough:%s\" in %s%s", bare, found.out, found.err);
}

Test(additions, are_called_by_their_full_names_within_bough) {
    const json_t *types = built_in_types();
    for (size_t i = 0; i < json_array_size(types); i++) {
        const json_t *type = json_array_get(types, i), *fields = json_object_get(type, "fields");
        if (!was_in_first_release(text_in(type, "name")))
            expect_no_call("type_find|object_new_named", text_in(type, "name"));
        for (size_t f = 0; f < json_array_size(fields); f++) {
            const char *bare = bough_after_prefix(
                text_in(json_array_get(fields, f), "name_in_files"), BOUGH_LIBRARY_PREFIX);
            if (bare) expect_no_call("[gs]et_\\w+|list_\\w+|edit_array|type_field", bare);
        }
    }
}
