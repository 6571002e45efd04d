#include "fixtures.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#define SPECIMEN "bough: 1\ntype: Specimen\n"

static const char *text_of(void *object) {
    return (char *)saved_as(object, "yaml").data;
}

Test(text, the_example_loads_and_plays) {
    BoughScene *scene = loaded_text(yard);
    BoughNode *lift = bough_node_find(scene->root, "lift");
    cr_assert(bough_update(scene->root, 3));
    assert_vec3(bough_node_translation(lift), 0, 2.5F, 0);
    cr_assert_eq(bough_get_link(lift, "geometry"),
                 bough_get_link(bough_node_find_path(scene->root, "tree/far"), "geometry"));
    cr_assert_str_eq(warnings, "");
}

Test(text, is_written_without_defaults_and_with_ids_from_names) {
    const char *text = "bough: 1\n"
                       "up: z\n"
                       "root:\n"
                       "  type: Node\n"
                       "  name: \"no\"\n"
                       "  translation: [0.1, -0.0, 1.0e+20]\n"
                       "  children:\n"
                       "  - type: Mesh\n"
                       "    geometry:\n"
                       "      type: Box\n"
                       "      id: big_crate\n"
                       "      name: big crate\n"
                       "  - type: Mesh\n"
                       "    name: !!binary /w==\n"
                       "    geometry: {ref: big_crate}\n";
    cr_assert_str_eq(text_of(loaded_text(text)), text);
}

Test(text, lines_of_text_stay_lines) {
    const char *text = "bough: 1\ntype: UserData\ntext: |\n  void main() {\n      go();\n  }\n";
    cr_assert_str_eq(text_of(loaded_text(text)), text);
    // Every short mixture of what decides how YAML must quote.
    static const char letters[] = "\n a#:";
    BoughUserData *data = until_end(bough_new(BoughUserData));
    for (int number = 1; number < 4000; number++) {
        char mixture[8] = "", *end = mixture;
        for (int rest = number; rest; rest = (rest - 1) / 5) *end++ = letters[(rest - 1) % 5];
        bough_set_text(data, "text", mixture, NULL);
        bough_set_name(data, mixture);
        size_t size;
        char *file = bough_save_memory(data, &size, &(BoughSaveOptions){.format = "yaml"}, NULL);
        void *copy = bough_load_memory(file, size, NULL, NULL);
        if (bough_compare(data, copy, NULL, NULL)) cr_assert_fail("%s", file);
        bough_release(copy);
        bough_free(file);
    }
}

Test(text, numbers_and_words_as_people_write_them) {
    Specimen *s =
        loaded_text(SPECIMEN "name: no\nlabel: 007\nflag: Yes\ncount: 1e3\noffset: -0x10\n"
                             "mood: WILD\ntime: +.5\nmass: -.INF\nlimit: ~\nshare: \"1\"\n"
                             "color: [1, 0.5, 0]\nturn: {axis: [0, 2, 0], degrees: 180}\n"
                             "frame: [[1,0,0,4],[0,1,0,5],[0,0,1,6],[0,0,0,1]]\n"
                             "samples: [1, 2, 3, 4, 5, 6]\nindices: []\nbytes: AQIDBA==\n"
                             "points: [{axis: [1, 0, 0], degrees: 90}, [0, 0, 0, 1]]\n");
    cr_assert(!strcmp(bough_name(s), "no") && !strcmp(s->label, "007"));
    cr_assert(s->flag && s->count == 1000 && s->offset == -16 && s->mood == 1 && s->time == 0.5);
    cr_assert(s->mass == -INFINITY && isnan(s->limit) && s->share == 1 && s->color.w == 1);
    cr_assert(s->turn.y == 1 && s->turn.w == 0 && s->frame.rows[2][3] == 6);
    cr_assert(bough_array_rows(s->samples) == 2 && !s->indices &&
              bough_array_width(s->points) == 4);
    cr_assert_arr_eq(bough_array_data(s->bytes), "\1\2\3\4", 4);
    assert_near(*(const float *)bough_array_data(s->points), sqrt(0.5), 1e-7);
}

Test(text, files_as_editors_save_them) {
    void *expected = loaded_text(yard);
    scratch_text("yard", yard);
    static const char *const filters[] = {
        "sed 's/$/\\r/'",     "sed '1s/^/\\xEF\\xBB\\xBF/'", "iconv -t UTF-16",
        "iconv -t UTF-16BE",  "iconv -t UTF-16LE",           "sed '1s/^/%YAML 1.1\\n---\\n# a\\n/'",
        "sed '$s/$/\\n---/'", "sed '1d; $s/$/\\nbough: 1/'", "head -c -1"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(filters); i++) {
        cr_assert_eq(run_command("%s <yard >changed", filters[i]).status, 0);
        assert_same_graph(expected, loaded_file(scratch_path("changed"), (BoughLoadOptions){0}));
    }
}

Test(text, json_is_accepted) {
    BoughScene *scene =
        loaded_text("{\n\t\"root\":{\"name\":\"a\\/\\ud83e\\udd8a\\\\ud83e\\\\udd8a\",\n"
                    "\t\t\"scale\":[1E2,1,1],\"states\":null,\"type\":\"Node\"},\"bough\":1}");
    cr_assert_str_eq(bough_name(scene->root), "a/\xF0\x9F\xA6\x8A\\ud83e\\udd8a");
    cr_assert_eq(bough_node_scale(scene->root).x, 100);
}

Test(text, links_go_forwards_and_aliases_share) {
    Specimen *s =
        loaded_text(SPECIMEN "id: top\nfriend: {ref: late}\nplace: &p [1, 2, 3]\n"
                             "parts: [&a {type: Specimen, place: *p}, *a, {ref: late}]\n"
                             "friends: [null, {ref: top}, {ref: unused}]\n"
                             "objects:\n- {type: Node, id: late}\n- {type: Node, id: unused}\n");
    Specimen *first = bough_list_at(s, "parts", 0);
    cr_assert(first == bough_list_at(s, "parts", 1) && first->place.z == 3);
    cr_assert_eq(bough_weak_get(s->friend), bough_list_at(s, "parts", 2));
    cr_assert(bough_list_at(s, "friends", 1) == s && !bough_list_at(s, "friends", 2));
    assert_contains(warnings, "line 10: nothing owns this Node");
}

Test(text, errors_give_the_place_and_the_nearest_word) {
    static const char *const cases[][2] = {
        {"bough: 1\nroot:\n  type: Mseh\n",
         "scene.yaml:3:9: there is no type 'Mseh'; did you mean 'Mesh'?"},
        {"bough: 1\nroot:\n  type: Node\n  tranlation: [1, 2, 3]\n",
         "scene.yaml:4:3: Node has no field 'tranlation'; did you mean 'translation'?"},
        {SPECIMEN "name: é\nmood: clam\n",
         ":4:7: Specimen 'é': mood cannot be 'clam'; did you mean 'calm'?"},
        {SPECIMEN "mass: 1\nmass: 2\n", ":4:1: the key 'mass' is repeated"},
        {SPECIMEN "type: Node\n", ":3:1: the key 'type' is repeated"},
        {SPECIMEN "bough: 1\n", ":3:1: the key 'bough' is repeated"},
        {SPECIMEN "turn: {axis: [0, 1, 0], degrees: 1, degrees: 2}\n", "'degrees' is repeated"},
        {SPECIMEN "turn: {axis: [0, 1, 0], degree: 1}\n", "did you mean 'degrees'?"},
        {SPECIMEN "turn: {axis: [0, 0, 0], degrees: 1}\n", "an axis that is not zero"},
        {SPECIMEN "place: [1, 2]\n",
         ":3:8: Specimen: place must be a list of 3 numbers, not a list of 2"},
        {SPECIMEN "place: [1, x, 3]\n", ":3:12: "},
        {SPECIMEN "mass: 1,5\n", "not '1,5'"},
        {SPECIMEN "mass: 1e39\n", "a float can hold"},
        {SPECIMEN "mass: nan(0x1)\n", "must be a number"},
        {SPECIMEN "share: 1.5\n", "must be from 0 to 1"},
        {SPECIMEN "count: -1\n", "must be from 0 to 4294967295"},
        {SPECIMEN "count: 1.5\n", "a whole number"},
        {SPECIMEN "flag: maybe\n", "true or false"},
        {SPECIMEN "indices: [1, 4294967296]\n", "whole numbers from 0 to 4294967295"},
        {SPECIMEN "samples: [1, 2, 3, 4]\n", "do not make rows of 3"},
        {SPECIMEN "points: [[1, 2], [3]]\n",
         ":3:18: Specimen: each row of points must be a list of 2"},
        {SPECIMEN "bytes: a.b\n", "base64"},
        {SPECIMEN "label: \"a\\0b\"\n", "NUL"},
        {SPECIMEN "label: !!binary YQBi\n", "NUL"},
        {SPECIMEN "label: caf\xE9 noir\n", ":3:12: invalid trailing UTF-8"},
        {SPECIMEN "label: [a\n", ":4:1: did not find expected"},
        {SPECIMEN "label:\n  - a: 1\n  b: 2\n",
         ":5:3: this does not line up with the list that starts on line 4"},
        {SPECIMEN "parts: {type: Node}\n", "parts must be a list of objects"},
        {SPECIMEN "parts: [null]\n", ":3:9: Specimen: parts cannot hold a null"},
        {SPECIMEN "part: crate\n", "must be an object"},
        {SPECIMEN "part: {name: a}\n", "needs a `type`"},
        {SPECIMEN "part: {type: Controller}\n", "only a base"},
        {SPECIMEN "id: crate\nfriend: {ref: carte}\n",
         ":4:15: no object has the id 'carte'; did you mean 'crate'?"},
        {SPECIMEN "id: a\nfriend: {ref: a, name: b}\n", "'name' cannot stand here"},
        {SPECIMEN "id: a\npart: {type: Node, id: a}\n", "taken by the object at line 1"},
        {SPECIMEN "id: a\npart: {type: Specimen, part: {ref: a}}\n",
         ":4:30: Specimen: it cannot be put below itself"},
        {SPECIMEN "objects: [{type: Specimen, id: a, part: {ref: a}}]\n", "below itself"},
        {SPECIMEN "part: &a {type: Specimen, part: *a}\n", "does not come after the end of an &a"},
        {SPECIMEN "---\nbough: 1\n", ":4:1: a second document"},
        {"bough: 1\nroot: {type: Box}\n", ":2:7: Scene: root takes a Node, not a Box"},
        {"bough: 1\nroot: {type: Node, children: [{type: Node, id: a}, {ref: a}]}\n", "one parent"},
        {"bough: 1\nroot:\n  type: Mesh\n  geometry: {type: VertexGeometry, indices: [0, 1, 2]}\n",
         ":4:"},
        {"bough: 1\nroot:\n\ttype: Node\n", ":3:1: this line starts with a tab"},
        {"bough: 1\n", "no root"},
        {"bough: 2\n", "format 2"},
        {"root: {type: Node}\n", "starts with `bough: 1`"},
        {"# nothing\n", "only comments"},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) assert_refused(cases[i][0], cases[i][1]);
}

static char *repeated(const char *start, const char *middle, size_t count) {
    char *text = until_end(calloc(1, strlen(start) + count * strlen(middle) + 16)),
         *end = stpcpy(text, start);
    while (count--) end = stpcpy(end, middle);
    return text;
}

Test(text, nesting_has_a_limit_that_can_be_raised) {
    assert_refused(repeated(SPECIMEN "points: ", "[", 1000000),
                   "limit of 256; raise it with `limits.max_nesting`");
    char *deep = repeated(repeated(SPECIMEN "part: ", "{type: Specimen, part: ", 1000), "}", 1000);
    assert_refused(deep, "limit of 256");
    must(until_end(bough_load_memory(deep, strlen(deep),
                                     &(BoughLoadOptions){.limits.max_nesting = 1001}, &error)));
    cr_assert_eq(bough_live_objects(), 1001);
}

Test(text, aliases_and_directives_cannot_blow_up) {
    char *row = repeated(SPECIMEN "points: [&r [", "1,", 20000);
    assert_refused(repeated(repeated(repeated(row, "]", 1), ",*r", 20000), "]", 1),
                   "aliases expand");
    assert_refused(repeated("", "%TAG !a! b\n", 1000), "%TAG directives");
}

Test(text, numbers_ignore_the_locale) {
    scratch_text("map", "<code_set_name> ASCII\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    scratch_text(
        "source",
        "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    run_command("localedef -c -f ./map -i ./source ./comma");
    setenv("LOCPATH", scratch_path(""), true);
    cr_assert(setlocale(LC_NUMERIC, "comma"));
    Specimen *specimen = loaded_text(SPECIMEN "mass: 0.25\n");
    cr_assert_eq(specimen->mass, 0.25F);
    assert_contains(text_of(specimen), "\nmass: 0.25\n");
    char shown[8];
    snprintf(shown, sizeof shown, "%.1f", 0.5);
    cr_assert_str_eq(shown, "0,5");
}
