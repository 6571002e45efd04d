// Limits cover what a file asks for, and not only what it holds.
#include "fixtures.h"

#include "tests/fuzz/meter.h"

#include <stdio.h>

enum {
    MEBIBYTE = 1 << 20,
    // 129 by 129 vertices, each with 8 floats and up to 6 indices.
    FINE_SPHERE_BYTES = 129 * 129 * (8 + 6) * 4,
};

#define FINE_SPHERE "{type: Mesh, geometry: {type: Sphere, name: ball, segments: 128, rings: 128}}"
#define EMITTER(fields)                                                                            \
    "{type: Mesh, geometry: {type: Particles}, controllers: [{type: ParticleController, " fields   \
    "}]}"

static void finish(void) {
    cr_assert_eq(bough_live_objects(), 0);
}

// The pool takes its first 2 MiB with a program's first object, whatever makes that.
static void start(void) {
    meter_restart();
    bough_release(bough_object_new(BOUGH_TYPE(BoughNode), NULL));
}

TestSuite(limits, .init = start, .fini = finish);

static const char *scene_with(const char *name, const char *child, size_t count, const char *more) {
    char *text = malloc(count * (strlen(child) + 2) + strlen(more) + 64);
    char *end = stpcpy(text, "bough: 1\nroot: {type: Node, children: [");
    for (size_t i = 0; i < count; i++) end = stpcpy(stpcpy(end, child), ", ");
    stpcpy(stpcpy(end, "]}\n"), more);
    const char *path = scratch_text(name, text);
    free(text);
    return path;
}

static const char *scene_of(const char *name, const char *child, size_t count) {
    return scene_with(name, child, count, "");
}

static void *load_within(const char *path, uint64_t max_bytes, BoughError *error) {
    meter_restart();
    return bough_load(
        path, &(BoughLoadOptions){.limits.max_bytes = max_bytes, .warn = keep_warning}, error);
}

static void assert_opens(const char *path, uint64_t max_bytes) {
    void *scene;
    must(scene = load_within(path, max_bytes, &error));
    bough_release(scene);
}

static void assert_too_large(const char *path, uint64_t max_bytes, const char *words) {
    BoughError error;
    cr_assert_null(load_within(path, max_bytes, &error), "%s loads", path);
    cr_assert_eq(error.kind, BOUGH_ERROR_LIMIT, "%s", error.message);
    assert_contains(error.message, words);
    assert_contains(error.message, "`limits.max_bytes`");
    cr_assert_leq(meter_peak(), 2 * max_bytes + MEBIBYTE, "%s", error.message);
}

static const char *converted(const char *path, const char *name, BoughSaveOptions options) {
    void *scene;
    must(scene = bough_load(path, NULL, &error));
    must(bough_save(scene, scratch_path(name), &options, &error));
    bough_release(scene);
    return scratch_path(name);
}

Test(limits, shapes_are_charged_before_they_are_built) {
    const char *text = scene_of("a.yaml", FINE_SPHERE, 8);
    const char *paths[] = {text, converted(text, "a.bough", (BoughSaveOptions){0})};
    assert_too_large(text, FINE_SPHERE_BYTES, "a.yaml:2:54: ");
    for (size_t i = 0; i < 2; i++) {
        assert_opens(paths[i], 8 * FINE_SPHERE_BYTES + 100000);
        assert_too_large(paths[i], 8 * (uint64_t)FINE_SPHERE_BYTES,
                         "Sphere 'ball': it asks for 931896 bytes");
        cr_assert_lt(meter_peak(), FINE_SPHERE_BYTES);
        assert_too_large(paths[i], MEBIBYTE, paths[i]);
    }
    assert_too_large(
        scene_of("a.yaml", "{type: Mesh, geometry: {type: Torus, segments: 128, sides: 128}}", 2),
        MEBIBYTE, "Torus");
    assert_too_large(scene_of("a.yaml", "{type: Mesh, geometry: {type: Plane, segments: 128}}", 2),
                     MEBIBYTE, "Plane");
    assert_too_large(
        scene_of("a.yaml", "{type: Mesh, geometry: {type: Cylinder, segments: 128}}", 30), MEBIBYTE,
        "Cylinder");
}

Test(limits, each_copy_of_a_shape_counts_and_a_shared_one_once) {
    scene_of("ball.yaml", FINE_SPHERE, 1);
    assert_too_large(scene_of("a.yaml", "{file: ball.yaml}", 3), 2 * (uint64_t)MEBIBYTE,
                     "Sphere 'ball'");
    assert_opens(scene_of("a.yaml", "{type: Instance, source: ball.yaml}", 50),
                 2 * (uint64_t)MEBIBYTE);
    scene_of("small.yaml", "{type: Mesh, name: it, geometry: {type: Sphere}}", 1);
    assert_too_large(scene_of("a.yaml",
                              "{type: Instance, source: small.yaml, changes: [{node: it, part: "
                              "geometry, set: {segments: 128, rings: 128}}]}",
                              3),
                     2 * (uint64_t)MEBIBYTE, "Sphere: it asks for 931896 bytes");
}

Test(limits, emitters_are_charged_for_what_can_be_alive) {
    static const char *const many[] = {
        EMITTER("max_count: 1000000, burst: 1000000"),
        EMITTER("max_count: 1000000, rate: 1000, lifetime: 1000"),
        EMITTER("max_count: 1000000, rate: 1000, lifetime: 0, lifetime_spread: -1000"),
        EMITTER("max_count: 1000000, lifetime: .nan"),
        EMITTER("max_count: 1000000, rate: 1, emit_start: 0, emit_end: 1, emit_period: 1e-6")};
    static const char *const few[] = {
        EMITTER("max_count: 1000000"), EMITTER("max_count: 1000, rate: 1e9, burst: 1000000"),
        EMITTER("max_count: 1000000, rate: 1e6, emit_start: 0, emit_end: 0.001"),
        EMITTER("max_count: 1000000, rate: 1e6, emit_start: 0, emit_end: 0.001, emit_period: 2")};
    for (size_t i = 0; i < BOUGH_COUNT_OF(many); i++)
        assert_too_large(scene_of("a.yaml", many[i], 1), MEBIBYTE, "ParticleController: it asks");
    for (size_t i = 0; i < BOUGH_COUNT_OF(few); i++) {
        BoughScene *scene;
        must(scene = load_within(scene_of("a.yaml", few[i], 1), MEBIBYTE, &error));
        for (int frame = 0; frame < 10; frame++) must(bough_update(scene->root, 0.5 * frame));
        cr_assert_lt(meter_peak(), MEBIBYTE);
        bough_release(scene);
    }
}

#define DRIVING(field)                                                                             \
    "clips: [{type: Clip, tracks: [{type: KeyframeController, target: {ref: jet}, field: " field   \
    ", times: [0], values: [1e6]}]}]\n"

Test(limits, a_clip_that_drives_an_emitter_counts_for_each_instance) {
    assert_opens(scene_with("a.yaml", EMITTER("id: jet"), 1, DRIVING("size")), 100000);
    assert_too_large(scene_with("a.yaml", EMITTER("id: jet"), 1, DRIVING("max_count")), MEBIBYTE,
                     "Clip: it asks");
    assert_opens(scene_with("jet.yaml", EMITTER("id: jet"), 1, DRIVING("rate")), MEBIBYTE);
    assert_too_large(scene_of("a.yaml", "{type: Instance, source: jet.yaml}", 3), MEBIBYTE,
                     "Instance: it asks");
}

Test(limits, render_textures_count) {
#define SCREEN(side)                                                                               \
    "{type: Node, states: [{type: TextureState, texture: {type: RenderTexture, width: " side       \
    ", height: " side "}}]}"
    assert_opens(scene_of("a.yaml", SCREEN("0"), 1), MEBIBYTE);
    assert_too_large(scene_of("a.yaml", SCREEN("0"), 2), MEBIBYTE, "RenderTexture");
    // 4096 pixels a side at most, of 12 bytes each.
    assert_too_large(scene_of("a.yaml", SCREEN("16384"), 1), MEBIBYTE, "201326592 bytes");
}

Test(limits, arrays_that_controllers_grow_count) {
    assert_too_large(scene_of("a.yaml",
                              "{type: Mesh, controllers: [{type: KeyframeController, field: "
                              "morph_weights.65535, times: [0], values: [1]}]}",
                              5),
                     MEBIBYTE, "KeyframeController: it asks");
    assert_too_large(
        scene_of("a.yaml",
                 "{type: Mesh, controllers: [{type: WaveController, field: morph_weights.65535}]}",
                 5),
        MEBIBYTE, "WaveController: it asks");
}

Test(limits, the_table_of_a_path_counts) {
    BoughObject *path = bough_object_new_named("PathController", NULL);
    must(bough_set_array(path, "points", NULL, 10000, 3, &error));
    must(bough_save(path, scratch_path("a.bough"), NULL, &error));
    bough_release(path);
    // 16 lengths for each point.
    assert_too_large(scratch_path("a.bough"), MEBIBYTE, "1280000 bytes");
}

Test(limits, each_layer_counts_the_tracks_of_its_clip) {
    static char text[32768];
    char *end = stpcpy(text, "clips: [{type: Clip, id: c, name: c, tracks: [");
    for (int i = 0; i < 200; i++) end = stpcpy(end, "{type: SpinController, target: {ref: top}}, ");
    stpcpy(end, "]}]\n");
    scene_with("source.yaml", "{type: Node, id: top}", 1, text);

    static char child[16384];
    end = stpcpy(child, "{type: Node, id: top, controllers: [{type: Mixer, layers: [");
    for (int i = 0; i < 200; i++) end = stpcpy(end, "{type: Layer, clip: {ref: c}}, ");
    stpcpy(end, "]}]}");
    assert_too_large(scene_with("a.yaml", child, 1, text), MEBIBYTE, "Mixer: it asks");

    assert_opens(scene_of("a.yaml", "{type: Instance, source: source.yaml}", 200), MEBIBYTE);
    assert_too_large(
        scene_of("a.yaml", "{type: Instance, source: source.yaml, play: [{clip: c}]}", 200),
        MEBIBYTE, "Instance");
}

Test(limits, a_copy_is_charged_for_its_text) {
    static char child[100100];
    snprintf(child, sizeof child, "{type: Node, name: n%0100000d}", 0);
    scene_of("long.yaml", child, 1);
    assert_too_large(scene_of("a.yaml", "{file: long.yaml}", 100), MEBIBYTE, "limit of 1048576");
    assert_too_large(scene_of("a.yaml", "{type: Instance, source: long.yaml}", 100), MEBIBYTE,
                     "limit of 1048576");
}

typedef struct Voxels {
    BoughNode base;
    uint32_t side;
} Voxels;

static uint64_t demand_of_voxels(const BoughObject *object) {
    uint64_t side = ((const Voxels *)object)->side;
    return side * side * side;
}

// Entered by its test alone, since others go through every type.
static BoughType Voxels_type = {.name = "Voxels",
                                .parent = &BoughNode_type,
                                .size = sizeof(Voxels),
                                .demand = demand_of_voxels,
                                BOUGH_FIELDS(BOUGH_FIELD(Voxels, side, .max = 255))};

static void *read_voxels(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    Voxels *voxels = bough_object_new(BOUGH_TYPE(Voxels), context->error);
    if (voxels) voxels->side = bytes[size - 1];
    return voxels;
}

Test(limits, a_type_of_the_programs_takes_part_in_any_format) {
    must(bough_type_register(&Voxels_type, &error));
    assert_opens(scene_of("a.yaml", "{type: Voxels, side: 100}", 1), MEBIBYTE);
    assert_too_large(scene_of("a.yaml", "{type: Voxels, side: 100}", 2), MEBIBYTE,
                     "Voxels: it asks for 1000000 bytes");
    static BoughFormat format = {.name = "voxels", .read = read_voxels};
    static const char *const suffixes[] = {"voxels", NULL};
    format.suffixes = suffixes;
    bough_format_register(&format);
    assert_opens(scratch_file("a.voxels", (uint8_t[]){100}, 1), MEBIBYTE);
    assert_too_large(scratch_file("a.voxels", (uint8_t[]){200}, 1), MEBIBYTE, "8000000 bytes");
}

// Files that multiply

typedef int Naming(char *out, int level, int use);

static int by_include(char *out, int level, int use) {
    (void)use;
    return sprintf(out, "{file: %d-0.yaml}, ", level);
}

static int by_many_spellings(char *out, int level, int use) {
    return sprintf(out, "{file: %.*s%d-0.yaml}, ", 2 * use, "./././././././././", level);
}

static int by_other_files(char *out, int level, int use) {
    return sprintf(out, "{file: %d-%d.yaml}, ", level, use);
}

static int by_instance(char *out, int level, int use) {
    return sprintf(out, "{type: Instance, source: %d-%d.yaml}, ", level, use);
}

static int by_turns(char *out, int level, int use) {
    return (level % 2 ? by_instance : by_include)(out, level, use);
}

// Ten files on each level, which each use the level below ten times. Returns one of the last.
static const char *write_levels(int levels, Naming *naming) {
    const char *path = NULL;
    for (int level = 0; level <= levels; level++) {
        char name[32], children[1024] = "{type: Node}, ", *end = children;
        for (int use = 0; level && use < 10; use++) end += naming(end, level - 1, use);
        children[strlen(children) - 2] = '\0';
        for (int file = 0; file < 10; file++) {
            snprintf(name, sizeof name, "%d-%d.yaml", level, file);
            path = scene_of(name, children, 1);
        }
    }
    return path;
}

static void assert_foreseen(const char *path) {
    must_fail(load_within(path, 0, &error), "multiply to at least");
    cr_assert_lt(meter_peak(), 64 * (uint64_t)MEBIBYTE);
}

Test(limits, files_that_multiply_are_refused_before_they_have) {
    Naming *const namings[] = {by_include, by_many_spellings, by_other_files, by_instance,
                               by_turns};
    for (size_t i = 0; i < BOUGH_COUNT_OF(namings); i++)
        assert_foreseen(write_levels(9, namings[i]));
    // Ten to the ninth files of two nodes, and a root for each file above them.
    must_fail(load_within(write_levels(9, by_include), 0, &error), "at least 2111111111 objects");
}

Test(limits, so_are_binary_files_that_link_their_sources) {
    // Each is saved while the one that it names is still small.
    char name[32], child[64];
    for (int level = 9; level >= 0; level--) {
        snprintf(name, sizeof name, "%d.bough", level - 1);
        scene_of(name, "{type: Node}", 1);
        snprintf(child, sizeof child, "{type: Instance, source: %s}", name);
        snprintf(name, sizeof name, "%d.bough", level);
        converted(scene_of("a.yaml", child, 10), name,
                  (BoughSaveOptions){.sources = BOUGH_SOURCES_LINKED});
    }
    assert_foreseen(scratch_path("9.bough"));
    must_fail(bough_instance_new(scratch_path("9.bough"), NULL, NULL, &error), "multiply to");
}

static size_t count_nodes(BoughScene *scene) {
    size_t count = 0;
    for (BoughWalk walk = {.top = scene->root}; bough_walk_next(&walk);) count++;
    bough_release(scene);
    return count;
}

Test(limits, files_that_multiply_within_the_limits_open_and_warn_once) {
    const char *path = write_levels(5, by_include);
    scratch_text("0-0.yaml", "{bough: 1, root: {type: Node}, objects: [{type: Box}]}");
    // The scenes of the copies count too, until their roots are taken.
    BoughLoadOptions options = {.limits.max_objects = 112000, .warn = keep_warning};
    BoughScene *scene;
    must(scene = bough_load(path, &options, &error));
    cr_assert_eq(count_nodes(scene), 111111);
    cr_assert(strchr(warnings, '\n') == strrchr(warnings, '\n') && strstr(warnings, "nothing owns"),
              "%s", warnings);
}

Test(limits, what_an_instance_removes_is_not_multiplied) {
    char child[256];
    snprintf(child, sizeof child, "{type: Node, name: rest, children: [{file: %s}]}",
             write_levels(3, by_include));
    scene_of("kit.yaml", child, 1);
    scene_of("prop.yaml",
             "{type: Instance, source: kit.yaml, changes: [{node: rest, remove: true}]}", 1);
    const char *path = scene_of("a.yaml", "{type: Instance, source: prop.yaml}", 2000);
    BoughScene *scene;
    must(scene = bough_load(path, &(BoughLoadOptions){.limits.max_objects = 100000}, &error));
    cr_assert_eq(count_nodes(scene), 1 + 2000 * 4);
}
