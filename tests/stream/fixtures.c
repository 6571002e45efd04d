#include "fixtures.h"

#include "../../object/containers/vector_internal.h"
#include "tests/fuzz/checksums.h"

#include <stdio.h>
#include <stdlib.h>

BOUGH_DEFINE_TYPE(
    Specimen, BoughObject, .help = "",
    BOUGH_FIELDS(BOUGH_FIELD(Specimen, flag, .help = ""),
                 BOUGH_FIELD(Specimen, offset, .initial = {-3}),
                 BOUGH_FIELD(Specimen, count, .help = ""),
                 BOUGH_CHOICE_FIELD(Specimen, mood, BOUGH_CHOICES("calm", "wild", "null", "Wild"),
                                    .help = ""),
                 BOUGH_FIELD(Specimen, time, .initial = {0.1}),
                 BOUGH_FIELD(Specimen, limit, .flags = BOUGH_FIELD_OPTIONAL),
                 BOUGH_FIELD(Specimen, mass, .initial = {2}),
                 BOUGH_FIELD(Specimen, share, .max = 1), BOUGH_FIELD(Specimen, size, .help = ""),
                 BOUGH_FIELD(Specimen, place, .help = ""),
                 BOUGH_FIELD(Specimen, color, .flags = BOUGH_FIELD_COLOR),
                 BOUGH_FIELD(Specimen, turn, .help = ""), BOUGH_FIELD(Specimen, frame, .help = ""),
                 BOUGH_FIELD(Specimen, label, .help = ""),
                 BOUGH_ARRAY_FIELD(Specimen, bytes, BYTE, 2, .help = ""),
                 BOUGH_ARRAY_FIELD(Specimen, grid, BYTE, 0, .help = ""),
                 BOUGH_ARRAY_FIELD(Specimen, indices, UINT, 1, .help = ""),
                 BOUGH_ARRAY_FIELD(Specimen, points, FLOAT, 0, .help = ""),
                 BOUGH_ARRAY_FIELD(Specimen, samples, DOUBLE, 3, .help = ""),
                 BOUGH_LINK_FIELD(Specimen, part, LINK, BoughObject, .help = ""),
                 BOUGH_LINK_FIELD(Specimen, friend, WEAK, BoughObject, .help = ""),
                 BOUGH_LINK_FIELD(Specimen, parts, LIST, BoughObject, .help = ""),
                 BOUGH_LINK_FIELD(Specimen, friends, WEAK_LIST, BoughObject, .help = "")));

const char yard[] =
    "bough: 1\n"
    "root:\n"
    "  type: Node\n"
    "  name: yard\n"
    "  states:\n"
    "    - {type: Material, diffuse: [0.8, 0.7, 0.5, 1]}\n"
    "  children:\n"
    "    - type: Mesh\n"
    "      name: lift\n"
    "      geometry: {type: Box, id: crate, size: [1, 1, 1]}\n"
    "      controllers:\n"
    "        - type: KeyframeController\n"
    "          field: translation     # any animatable field of the object it is attached to\n"
    "          start: 0\n"
    "          end: 2\n"
    "          frequency: 1\n"
    "          phase: 0\n"
    "          repeat: cycle\n"
    "          interpolation: linear\n"
    "          times: [0, 2]\n"
    "          values: [[0, 0, 0], [0, 5, 0]]\n"
    "    - type: LodNode\n"
    "      name: tree\n"
    "      translation: [4, 0, 0]\n"
    "      measure: eye\n"
    "      squared: false\n"
    "      ranges: [[0, 20], [20, 100]]\n"
    "      children:\n"
    "        - {type: Mesh, name: near, geometry: {type: Sphere, radius: 1}}\n"
    "        - {type: Mesh, name: far, geometry: {ref: crate}}\n";

// What is reachable from here is no leak.
static BOUGH_VECTOR(void *) kept;
char warnings[4096];

void *until_end(void *object) {
    if (!BOUGH_PUSH(kept, object)) abort();
    return object;
}

void keep_warning(void *context, const char *message) {
    (void)context;
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
}

Bytes saved_with(void *object, BoughSaveOptions options) {
    Bytes bytes = {0};
    must(bytes.data = bough_save_memory(object, &bytes.size, &options, &error));
    until_end(bytes.data);
    return bytes;
}

Bytes saved_as(void *object, const char *format) {
    return saved_with(object, (BoughSaveOptions){.format = format});
}

void *loaded(Bytes bytes) {
    void *object;
    must(object = bough_load_memory(bytes.data, bytes.size,
                                    &(BoughLoadOptions){.warn = keep_warning}, &error));
    return until_end(object);
}

void *loaded_text(const char *text) {
    return loaded((Bytes){(uint8_t *)text, strlen(text)});
}

void *loaded_file(const char *path, BoughLoadOptions options) {
    void *object;
    options.warn = keep_warning;
    must(object = bough_load(path, &options, &error));
    return until_end(object);
}

void assert_same_bytes(Bytes a, Bytes b) {
    size_t at = 0;
    while (at < a.size && at < b.size && a.data[at] == b.data[at]) at++;
    cr_assert(at == a.size && at == b.size, "%zu and %zu bytes differ from byte %zu", a.size,
              b.size, at);
}

static bool fail_on_difference(void *context, const BoughDifference *difference) {
    (void)context;
    cr_assert_fail("%s: %s: %s against %s", difference->path, difference->field, difference->first,
                   difference->second);
    return false;
}

void assert_same_graph(const void *a, const void *b) {
    cr_assert_eq(bough_compare(a, b, &(BoughCompareOptions){.report = fail_on_difference}, NULL),
                 0);
}

void assert_refused(const char *text, const char *words) {
    size_t before = bough_live_objects();
    must_fail(
        bough_load_memory(text, strlen(text), &(BoughLoadOptions){.path = "scene.yaml"}, &error),
        words);
    cr_assert_eq(bough_live_objects(), before);
}

void patch(Bytes file, const char *from, const char *to) {
    uint8_t *at = memmem(file.data, file.size, from, strlen(from));
    cr_assert(at && strlen(from) == strlen(to), "cannot replace %s", from);
    for (; *to; to++) *at++ = *to;
    repair_checksums(file.data, file.size);
}

BoughScene *wide_scene(void) {
    BoughScene *scene = until_end(bough_scene_new());
    for (int i = 0; i < 4000; i++) {
        char name[200];
        snprintf(name, sizeof name, "%0190d", i);
        bough_node_new_child(scene->root, BOUGH_TYPE(BoughNode), name, NULL);
    }
    return scene;
}
