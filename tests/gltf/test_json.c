// The tokeniser, against Jansson.
#include "fixture.h"

#include "stream/formats/gltf/json_internal.h"

#include <jansson.h>
#include <string.h>

// NOLINTNEXTLINE(misc-no-recursion): the inputs are small
static bool same(const BoughJson *own, const json_t *other) {
    if (json_is_string(other))
        return bough_json_is_string(own) &&
               strcmp(bough_json_string(own), json_string_value(other)) == 0;
    if (json_is_number(other))
        return bough_json_is_number(own) && bough_json_number(own) == json_number_value(other);
    if (!json_is_array(other) && !json_is_object(other))
        return *own->text == (json_is_true(other) ? 't' : json_is_false(other) ? 'f' : 'n');
    if (*own->text != (json_is_array(other) ? '[' : '{')) return false;
    size_t index = 0;
    BOUGH_JSON_EACH(item, own) {
        const json_t *twin =
            item->key ? json_object_get(other, item->key) : json_array_get(other, index++);
        if (!twin || !same(item, twin)) return false;
    }
    return own->count == json_array_size(other) + json_object_size(other);
}

static void *compare_parsers(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    json_error_t cause;
    json_t *other =
        json_loadb((const char *)bytes, size,
                   JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &cause);
    BoughJsonDocument document;
    bool parsed = bough_json_parse(&document, bytes, size, context);
    if (other) cr_assert(parsed && same(document.values.items, other), "%.*s", (int)size, bytes);
    // Jansson also refuses repeated keys here, and numbers and characters that it cannot hold.
    enum json_error_code code = other ? json_error_unknown : json_error_code(&cause);
    if ((code == json_error_invalid_syntax && !strstr(cause.text, "Unicode")) ||
        code == json_error_premature_end_of_input || code == json_error_end_of_input_expected)
        cr_assert(!parsed, "%.*s: %s", (int)size, bytes, cause.text);
    if (parsed) cr_assert_leq(bough_json_length(&document, document.values.items), size);
    bough_json_free(&document);
    json_decref(other);
    return other ? bough_new(BoughNode) : NULL;
}

BOUGH_DEFINE_FORMAT(both_parsers, .suffixes = BOUGH_SUFFIXES("both"), .read = compare_parsers);

static bool is_valid(const char *text) {
    void *node = bough_load_memory(text, strlen(text), &(BoughLoadOptions){.format = "both"}, NULL);
    bough_release(node);
    return node;
}

Test(json, agrees_with_jansson_on_changed_text) {
    static const char sample[] =
        "{\"a\":[1,-0.25,3e2,1.5E-7,0.1234567890123456789,true,false,null],\r\n"
        "\"b\\n\":{\"c\":\"\\u00e9\\ud83d\\ude00\\\\\\\"\\/\",\"d\":[[],{}]}, \"e\":\"\"}";
    static const char letters[] = "{}[]\",:\\ u0123456789.eE+-tnf\n";
    cr_assert(is_valid(sample));
    uint64_t seed = 1;
    size_t valid = 0;
    for (size_t round = 0; round < 20000; round++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof sample);
        for (size_t edits = 1 + round % 3; edits--;) {
            char *at = text + random_below(&seed, strlen(text));
            if (random_below(&seed, 2))
                *at = letters[random_below(&seed, sizeof letters - 1)];
            else
                memmove(at, at + 1, strlen(at));
        }
        valid += is_valid(text);
    }
    cr_assert(valid > 1000 && valid < 19000, "%zu", valid);
}

Test(json, rounds_numbers_as_strtod_does) {
    uint64_t seed = 2;
    for (int round = 0; round < 5000; round++) {
        char text[64];
        snprintf(text, sizeof text, "%.*f", round % 19,
                 random_between(&seed, -1, 1) * pow(10, round % 7));
        cr_assert(is_valid(text));
    }
}

Test(json, errors_give_line_column_and_path) {
    must_fail(bough_load(gltf_file("a.gltf", "'nodes':[\n  {'name':'é'} {}]"), NULL, &error),
              "a.gltf:3:16: invalid JSON: expected ',' or ']'");
    must_fail(bough_load(gltf_file("b.gltf", "'nodes':[{},\n{'scale':[1,'2',3]}]"), NULL, &error),
              "b.gltf:3:13: nodes[1].scale[1]: must be a number");
    must_fail(try_members("'nodes':[{'mesh':4}]", &error),
              "byte 125: nodes[0].mesh: is 4, but the file has 0 meshes");
}

Test(json, takes_files_as_people_save_them) {
    static const char text[] =
        "\xEF\xBB\xBF\r\n{\"nodes\":[{\"name\":\"old\",\"name\":\"caf\xE9\",\"children\":[1e0,2.0],"
        "\"mesh\":null},{\"name\":\"a\\u0000\\ud800\"},{}],\r\n\"asset\":{\"version\":\"2.1\"}}"
        "\r\n";
    BoughScene *scene = keep_scene(bough_load(scratch_text("no-suffix", text), NULL, NULL));
    BoughNode *top = bough_node_child(scene->root, 0);
    cr_assert_str_eq(bough_name(top), "caf\xE9");
    cr_assert_eq(bough_node_child_count(top), 2);
    cr_assert_str_eq(bough_name(bough_node_child(top, 0)), "a\uFFFD\uFFFD");
    must_fail(bough_load(scratch_file("wide.gltf", "\xFF\xFE{\0}", 6), NULL, &error), "UTF-16");
}

Test(json, leaves_the_text_form_to_its_own_reader) {
    const char *path =
        scratch_text("scene.json", "{\"bough\":1,\"root\":{\"type\":\"Node\",\"name\":\"asset\"}}");
    cr_assert_str_eq(bough_name(keep_scene(bough_load(path, NULL, NULL))->root), "asset");
}
