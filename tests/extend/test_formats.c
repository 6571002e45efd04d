// Formats and image decoders, added through the public headers alone.
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

TestSuite(formats, .timeout = 120);

static char warnings[1024];

static void keep_warning(void *context, const char *message) {
    (void)context;
    snprintf(warnings, sizeof warnings, "%s", message);
}

static bool is_label(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return size > 6 && memcmp(bytes, "LABEL ", 6) == 0;
}

// "LABEL name" is a node whose name is what the file of that name holds.
static void *read_label(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)size - 6, bytes + 6);
    BoughBytes text;
    if (!bough_read_charge_objects(context, 2) || !bough_read_charge_bytes(context, 10000) ||
        !bough_read_reference(context, NULL, name, BOUGH_REFERENCE_RAW, &text, context->error))
        return NULL;
    bough_read_warn(context, "%zu letters", text.size);
    BoughNode *node = bough_new(BoughNode);
    bough_set_name(node, (char *)text.data);
    bough_free(text.data);
    return node;
}

static bool write_label(BoughWriteContext *context, BoughObject *object) {
    if (!*bough_name(object)) return false;
    bough_write_warn(context, "only the name is kept");
    return bough_write_format(context, "%s:", context->suffix) &&
           bough_write_bytes(context, bough_name(object), strlen(bough_name(object)));
}

static void *read_anything(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    (void)size;
    // A scene without a root does not validate.
    return bough_object_new(*bytes == 'S' ? BOUGH_TYPE(BoughScene) : BOUGH_TYPE(BoughCamera),
                            context->error);
}

BOUGH_DEFINE_FORMAT(label, .suffixes = BOUGH_SUFFIXES("label", "lbl"), .recognise = is_label,
                    .read = read_label, .write = write_label);
BOUGH_DEFINE_FORMAT(bare, .write = write_label);

Test(formats, a_reader_is_chosen_by_content_and_has_the_limits_and_warnings) {
    run_command("mkdir in && printf oak >in/name && printf secret >outside");
    const char *path = scratch_text("in/a.dat", "LABEL name");
    BoughNode *node;
    must(node = bough_load(path, &(BoughLoadOptions){.warn = keep_warning}, &error));
    cr_assert_str_eq(bough_name(node), "oak");
    assert_contains(warnings, "in/a.dat: 3 letters");
    bough_release(node);
    cr_assert_str_eq(bough_identify("LABEL x", 7, NULL), "label");
    cr_assert(bough_can_load_as("lbl") && !bough_can_load_as("bare"));

    must_fail(bough_load(path, &(BoughLoadOptions){.limits.max_objects = 1}, &error),
              "more objects than the limit of 1");
    must_fail(bough_load(path, &(BoughLoadOptions){.limits.max_bytes = 9000}, &error),
              "limit of 9000 bytes");
    must_fail(bough_load(scratch_text("in/b.dat", "LABEL ../outside"), NULL, &error),
              "b.dat: '../outside' is outside the folder");
    cr_assert_eq(bough_live_objects(), 0);
}

Test(formats, a_writer_is_chosen_by_suffix_or_name_and_its_failure_keeps_the_old_file) {
    BoughNode *node = bough_new(BoughNode);
    const char *path = scratch_text("a.LBL", "old");
    must_fail(bough_save(node, path, NULL, &error), "the writer of 'label' failed");
    cr_assert_str_eq(file_contents(path, NULL), "old");
    bough_set_name(node, "elm");
    must(bough_save(node, path, &(BoughSaveOptions){.warn = keep_warning}, &error));
    cr_assert_str_eq(file_contents(path, NULL), "lbl:elm");
    assert_contains(warnings, "a.LBL: only the name is kept");
    must(bough_save(node, path, &(BoughSaveOptions){.format = "bare"}, &error));
    cr_assert_str_eq(file_contents(path, NULL), "bare:elm");
    must_fail(bough_can_save_as("none", &error), ".label, .lbl");
    bough_release(node);
}

static BoughFormat rival = {.name = "rival",
                            .suffixes = BOUGH_SUFFIXES("kf", "obj"),
                            .certainty = BOUGH_BY_GUESS,
                            .read = read_anything,
                            .write = write_label};

Test(formats, what_a_reader_returns_is_validated) {
    bough_format_register(&rival);
    must_fail(bough_load(scratch_text("a.kf", "S"), NULL, &error), "it has no root");
    cr_assert_eq(bough_live_objects(), 0);
}

Test(formats, a_suffix_that_bough_also_has_is_the_programs) {
    bough_format_register(&rival);
    bough_format_register(&rival); // does nothing
    void *camera;
    must(camera = bough_load(scratch_text("a.kf", "x"), NULL, &error));
    cr_assert(bough_is(camera, BOUGH_TYPE(BoughCamera)));
    bough_set_name(camera, "eye");
    must(bough_save(camera, scratch_path("a.obj"), NULL, &error));
    cr_assert_str_eq(file_contents(scratch_path("a.obj"), NULL), "obj:eye");
    bough_release(camera);
}

static bool is_dot(const uint8_t *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "DOT", 3) == 0;
}

static bool decode_dot(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    if (!bough_image_allocate(image, 1, 1, 1, 1, error) || size != 7) return false;
    memcpy(image->pixels, bytes + 3, 4);
    return true;
}

BOUGH_DEFINE_DECODER(dot, .recognise = is_dot, .decode = decode_dot);

static void assert_dot(BoughScene *scene) {
    BoughWalk walk = {.top = scene->root};
    const BoughTextureState *state = NULL;
    for (BoughNode *node; !state && (node = bough_walk_next(&walk));)
        state = bough_node_effective_state(node, BOUGH_STATE_TEXTURE, NULL);
    bough_walk_end(&walk);
    BoughImage image;
    must(state && bough_texture_image(state->texture, &image, &error));
    cr_assert(image.width == 1 && memcmp(image.pixels, "abcd", 4) == 0);
    bough_release(scene);
}

Test(formats, a_decoder_serves_textures_and_they_export) {
    const char *path =
        scratch_text("a.yaml", "{bough: 1, root: {type: Mesh, geometry: {type: Box}, states: "
                               "[{type: TextureState, texture: {type: Texture, path: a.dot}}]}}");
    scratch_text("a.dot", "DOTabcd");
    BoughScene *scene;
    must(scene = bough_load_scene(path, NULL, &error));
    must(bough_save(scene, scratch_path("a.glb"), NULL, &error));
    assert_dot(scene);
    must(scene = bough_load_scene(scratch_path("a.glb"), NULL, &error));
    assert_dot(scene);

    scratch_text("a.dot", "DOTab");
    must(scene = bough_load_scene(path, &(BoughLoadOptions){.warn = keep_warning}, &error));
    assert_contains(warnings, "'a.dot': the dot image cannot be read");
    bough_release(scene);
}

Test(formats, load_scene_says_what_the_file_holds_instead) {
    BoughNode *node = bough_new(BoughNode);
    must(bough_save(node, scratch_path("node.bough"), NULL, &error));
    bough_release(node);
    must_fail(bough_load_scene(scratch_path("node.bough"), NULL, &error),
              "node.bough: it holds a Node, not a Scene");
    must_fail(bough_load_scene(scratch_path("none.bough"), NULL, &error), "cannot open");
    cr_assert_eq(bough_live_objects(), 0);
}
