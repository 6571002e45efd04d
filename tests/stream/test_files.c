// Paths, the files that files name, limits, progress, and atomic saving.
#include "fixtures.h"

#include "object/platform/disk_internal.h"
#include "stream/format_internal.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const BoughLoadOptions plain = {0};

static void make_folders_of(const char *name) {
    must(bough_make_folders_of(scratch_path(name), &error));
}

static const char *image_at(const char *name) {
    make_folders_of(name);
    make_folders_of("scenes/a");
    must(bough_save_png(scratch_path(name), (uint8_t[]){1, 2, 3, 4}, 1, 1, &error));
    return scratch_path(name);
}

// A file in scenes/ that is one texture.
static const char *naming(const char *path) {
    char text[512];
    snprintf(text, sizeof text, "bough: 1\ntype: Texture\npath: %s\n", path);
    make_folders_of("scenes/a");
    warnings[0] = '\0';
    return scratch_text("scenes/a.yaml", text);
}

Test(references, an_image_is_found_by_any_relative_path_and_then_embedded) {
    image_at("textures/бук a#1%20.png");
    BoughTexture *texture = loaded_file(naming("../textures/бук a#1%20.png"), plain);
    Bytes whole = saved_as(texture, "bough");
    run_command("rm -r textures");
    BoughImage image;
    must(bough_texture_image(loaded(whole), &image, &error));
    cr_assert_arr_eq(image.pixels, "\1\2\3\4", 4);
    cr_assert_str_eq(warnings, "");

    image_at("scenes/\xFF.png");
    cr_assert(((BoughTexture *)loaded_file(naming("!!binary /y5wbmc="), plain))->encoded);
}

Test(references, what_is_missing_or_no_image_is_a_warning_and_never_embedded) {
    scratch_text("notes.txt", "private");
    cr_assert_eq(mkfifo(scratch_path("pipe"), 0600), 0);
    static const char *const cases[][2] = {{"gone.png", "No such file"},
                                           {"../notes.txt", "notes.txt"},
                                           {"../pipe", "device, pipe or socket"},
                                           {"/dev/null", "device, pipe or socket"},
                                           {"..", "folder"},
                                           {"file://gone.png", "is a URL"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        BoughTexture *texture = loaded_file(naming(cases[i][0]), plain);
        assert_contains(warnings, cases[i][1]);
        cr_assert(!texture->encoded && !strcmp(texture->path, cases[i][0]));
    }
}

Test(references, memory_reads_no_file_unless_it_is_given_a_place) {
    char text[256];
    size_t size =
        snprintf(text, sizeof text, "bough: 1\ntype: Texture\npath: %s\n", image_at("a.png"));
    cr_assert_null(((BoughTexture *)loaded_text(text))->encoded);
    BoughTexture *placed = until_end(
        bough_load_memory(text, size, &(BoughLoadOptions){.path = scratch_path("b")}, NULL));
    cr_assert(placed->encoded);
}

Test(references, confining_holds_against_dots_and_symbolic_links) {
    image_at("scenes/inside.png");
    image_at("scenes2/outside.png");
    run_command("cd scenes && ln -s ../scenes2/outside.png file && ln -s ../scenes2 folder && ln "
                "-s inside.png near");
    BoughLoadOptions confined = {.confine = scratch_path("scenes/")};
    const char *escapes[] = {
        "../scenes2/outside.png", "file",        "folder/outside.png",
        "folder/gone.png",        "../gone.png", scratch_path("scenes2/outside.png")};
    for (size_t i = 0; i < BOUGH_COUNT_OF(escapes); i++)
        must_fail(bough_load(naming(escapes[i]), &confined, &error),
                  "to which this load is confined");
    cr_assert(((BoughTexture *)loaded_file(naming("../scenes/near"), confined))->encoded);
    cr_assert_null(((BoughTexture *)loaded_file(naming("gone/../file"), confined))->encoded);
}

// A format whose file is the name of raw data.
static void *read_pointer(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)size, bytes);
    BoughBytes data;
    if (!bough_read_reference(context, NULL, name, BOUGH_REFERENCE_RAW, &data, context->error))
        return NULL;
    Specimen *specimen = bough_new(Specimen);
    specimen->label = (char *)data.data;
    return specimen;
}

static bool write_pointer(BoughWriteContext *context, BoughObject *object) {
    const Specimen *specimen = (Specimen *)object;
    return bough_write_text(context, specimen->label) &&
           (!specimen->flag || bough_fail(context->error, BOUGH_ERROR_IO, "late failure"));
}

BOUGH_DEFINE_FORMAT(pointer, .suffixes = BOUGH_SUFFIXES("pointer"), .read = read_pointer,
                    .write = write_pointer);

Test(references, raw_data_stays_within_the_folder_unless_allowed) {
    run_command("mkdir -p a/b && echo out >raw && echo in >a/b/raw && ln -s ../raw a/link");
    cr_assert_str_eq(((Specimen *)loaded_file(scratch_text("a/x.pointer", "b/raw"), plain))->label,
                     "in\n");
    for (size_t i = 0; i < 2; i++) {
        const char *path = scratch_text("a/x.pointer", i ? "link" : "../raw");
        must_fail(bough_load(path, NULL, &error), "`allow_outside_data`");
        BoughLoadOptions options = {.allow_outside_data = true};
        cr_assert_str_eq(((Specimen *)loaded_file(path, options))->label, "out\n");
        options.confine = scratch_path("a");
        must_fail(bough_load(path, &options, &error), "confined");
    }
}

Test(references, a_scene_stands_for_its_root_and_brings_its_clips) {
    make_folders_of("parts/a");
    make_folders_of("scenes/a");
    must(bough_save(
        loaded_text(
            "bough: 1\nroot: {type: Node, id: t, name: tree}\nclips: [{type: Clip, name: sway, "
            "tracks: [{type: SpinController, target: {ref: t}}]}]"),
        scratch_path("parts/tree.bough"), NULL, &error));
    BoughScene *scene = loaded_file(
        scratch_text("scenes/wood.yaml",
                     "bough: 1\nroot:\n  type: Node\n  children:\n"
                     "  - {file: ../parts/tree.bough}\n  - {file: ../parts/tree.bough}\n"),
        plain);
    cr_assert_eq(bough_list_count(scene, "clips"), 2);
    for (size_t i = 0; i < 2; i++) {
        BoughNode *tree = bough_node_child(scene->root, i);
        cr_assert_str_eq(bough_name(tree), "tree");
        cr_assert_eq(
            bough_get_link(bough_list_at(bough_list_at(scene, "clips", i), "tracks", 0), "target"),
            tree);
    }
}

Test(references, faults_in_included_files_are_placed) {
    const char *a = scratch_text("a.yaml", "bough: 1\nroot: {file: b.yaml}\n");
    must_fail(bough_load(a, NULL, &error), "a.yaml:2:14: 'b.yaml': cannot open");
    scratch_text("b.yaml", "bough: 1\n\nroot: {type: Nod}\n");
    must_fail(bough_load(a, NULL, &error), "b.yaml:3:14: there is no type");
    run_command("ln -s a.yaml alias");
    scratch_text("b.yaml", "bough: 1\nroot: {file: ./alias}\n");
    must_fail(bough_load(a, NULL, &error), "may not include each other");
    run_command(
        "for i in $(seq 40); do printf 'bough: 1\\nroot: {file: n%%d}' $((i + 1)) >n$i; done");
    must_fail(bough_load(scratch_path("n1"), NULL, &error), "limit of 16 deep");
    cr_assert_eq(bough_live_objects(), 0);
}

static void include_deeply(void) {
    run_command(
        "for i in $(seq 16); do printf 'bough: 1\\nroot: {file: n%%d}' $((i + 1)) >n$i; done");
    scratch_text("n17", yard);
    cr_assert_str_eq(bough_name(((BoughScene *)loaded_file(scratch_path("n1"), plain))->root),
                     "yard");
}

Test(references, the_deepest_inclusion_fits_a_small_stack) {
    run_on_small_stack(include_deeply);
}

Test(references, images_can_be_linked_from_another_folder) {
    image_at("textures/a.png");
    const char *source = naming("../textures/a.png");
    BoughTexture *texture = loaded_file(source, plain);
    make_folders_of("out/deep/a");
    BoughSaveOptions options = {.link_images = true, .source_path = source, .warn = keep_warning};
    for (size_t i = 0; i < 2; i++) {
        const char *path = scratch_path(i ? "out/deep/a.bough" : "out/deep/a.yaml");
        must(bough_save(texture, path, &options, &error));
        BoughTexture *linked = loaded_file(path, plain);
        cr_assert(linked->encoded && !strcmp(linked->path, "../../textures/a.png"));
    }
    cr_assert_str_eq(file_contents(scratch_path("out/deep/a.yaml"), NULL),
                     "bough: 1\ntype: Texture\npath: ../../textures/a.png\n");
    scratch_text("textures/a.png", "changed");
    must(bough_save(texture, scratch_path("b.bough"), &options, &error));
    assert_contains(warnings, "is embedded");
    assert_same_graph(texture, loaded_file(scratch_path("b.bough"), plain));
}

Test(loading, the_content_decides_the_format) {
    Bytes file = saved_as(loaded_text(yard), "bough");
    loaded_file(scratch_file("a.yaml", file.data, file.size), plain);
    loaded_file(scratch_text("a.bough", yard), plain);
    must_fail(bough_load(scratch_text("a", ""), NULL, &error), "the file is empty");
    must_fail(bough_load(scratch_text("b.bough", "a letter"), NULL, &error), "not a .bough file");
    must_fail(bough_load(scratch_file("c.xyz", "\1\2\0\3", 4), NULL, &error), ".dae, .3ds");
    must_fail(bough_load(scratch_path("gone"), NULL, &error), "gone: cannot open: No such file");
    must_fail(bough_load(scratch_path(""), NULL, &error), "this is a folder");
    must_fail(bough_save(loaded(file), scratch_path("a.txt"), NULL, &error), "choose from .bough");
}

Test(loading, limits_are_named_and_exact) {
    void *scene = loaded_text(yard);
    size_t count = bough_live_objects();
    for (size_t i = 0; i < 2; i++) {
        Bytes file = saved_as(scene, i ? "yaml" : "bough");
        const char *path = scratch_file("a", file.data, file.size);
        loaded_file(path, (BoughLoadOptions){.limits.max_objects = count});
        must_fail(bough_load(path, &(BoughLoadOptions){.limits.max_objects = count - 1}, &error),
                  "`limits.max_objects`");
        must_fail(bough_load(path, &(BoughLoadOptions){.limits.max_bytes = 100}, &error),
                  "limit of 100 bytes");
    }
}

Test(loading, a_file_past_the_default_limit_is_refused) {
    cr_assert_eq(truncate(scratch_text("a", yard), (int64_t)5 << 30), 0);
    must_fail(bough_load(scratch_path("a"), NULL, &error), "limit of 4294967296 bytes");
}

static ptrdiff_t read_slowly(void *source, void *buffer, size_t size) {
    size_t count = fread(buffer, 1, size < 7 ? size : 7, source);
    return ferror(source) ? -1 : (ptrdiff_t)count;
}

static bool write_to_stream(void *sink, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, sink) == size;
}

static ptrdiff_t fail_to_read(void *source, void *buffer, size_t size) {
    (void)source, (void)buffer, (void)size;
    return -1;
}

Test(loading, works_with_the_callers_own_input_and_output) {
    void *scene = loaded_text(yard);
    FILE *out = fopen(scratch_path("a"), "w"), *in = fopen(scratch_path("a"), "r");
    must(bough_save_to(scene, write_to_stream, out, NULL, &error) && fflush(out) == 0);
    assert_same_graph(scene, until_end(bough_load_from(read_slowly, in, NULL, NULL)));
    must_fail(bough_save_to(scene, write_to_stream, in, NULL, &error), "the write function failed");
    must_fail(bough_load_from(fail_to_read, out, NULL, &error), "cannot read");
    fclose(in);
    fclose(out);
}

typedef struct Watch {
    size_t calls, stop_at, midway;
    double last;
} Watch;

static bool watch(void *context, double fraction) {
    Watch *self = context;
    cr_assert(fraction >= self->last && fraction <= 1);
    self->last = fraction;
    self->midway += fraction > 0.2 && fraction < 0.9;
    return ++self->calls != self->stop_at;
}

Test(progress, rises_to_one_and_can_cancel_at_every_step) {
    BoughScene *scene = wide_scene();
    size_t live = bough_live_objects();
    for (size_t i = 0; i < 2; i++) {
        const char *path = scratch_text(i ? "a.yaml" : "a.bough", "old");
        BoughError error;
        Watch seen = {.stop_at = 1};
        while (!bough_save(scene, path, &(BoughSaveOptions){.progress = watch, .context = &seen},
                           &error)) {
            cr_assert(error.kind == BOUGH_ERROR_CANCELLED &&
                      !strcmp(file_contents(path, NULL), "old"));
            seen = (Watch){.stop_at = seen.stop_at + 1};
        }
        cr_assert(seen.last == 1 && seen.midway >= 2);
        void *copy;
        seen = (Watch){.stop_at = 1};
        while (!(copy = bough_load(path, &(BoughLoadOptions){.progress = watch, .context = &seen},
                                   &error))) {
            cr_assert(error.kind == BOUGH_ERROR_CANCELLED && bough_live_objects() == live);
            seen = (Watch){.stop_at = seen.stop_at + 1};
        }
        cr_assert(seen.last == 1 && seen.midway >= 2);
        bough_release(copy);
    }
}

Test(saving, a_late_failure_leaves_the_old_file_and_no_other) {
    Specimen *specimen = loaded_text("bough: 1\ntype: Specimen\nlabel: first\n");
    const char *path = scratch_path("a.pointer");
    must(bough_save(specimen, path, NULL, &error) &&
         bough_set_text(specimen, "label", "second", &error));
    specimen->flag = true;
    must_fail(bough_save(specimen, path, NULL, &error), "late failure");
    cr_assert_str_eq(file_contents(path, NULL), "first");
    cr_assert_str_eq(run_command("ls -A | wc -l").out, "3\n");
}

Test(saving, keeps_permissions_and_symbolic_links) {
    run_command("mkdir d && echo old >d/real && chmod 640 d/real && ln -s d/real link && ln -s "
                "d/new loose");
    must(bough_write_file(scratch_path("link"), "a", 1, &error) &&
         bough_write_file(scratch_path("loose"), "b", 1, &error));
    cr_assert_str_eq(run_command("stat -c %%a d/real; readlink link; cat d/real d/new").out,
                     "640\nd/real\nab");
    must_fail(bough_write_file(scratch_path("gone/a"), "", 0, &error),
              "gone/a: cannot write: No such file");
    must_fail(bough_write_file(scratch_path("d"), "", 0, &error), "Is a directory");
    cr_assert_str_eq(until_end(bough_read_file(scratch_path("link"), NULL, NULL)), "a");
}
