// Images with the same bytes are held, decoded and saved once.
#include "tests/support/support.h"

#include "scene/states/shared_image_internal.h"

#include <string.h>

#define PAINTED(name, path)                                                                        \
    "{type: Mesh, name: " name ", geometry: {type: Box}, states: [{type: TextureState, texture: "  \
    "{type: Texture, path: " path "}}]}"

static BoughTexture *texture_of(BoughScene *scene, const char *name) {
    BoughTextureState *state =
        bough_node_effective_state(bough_node_find(scene->root, name), BOUGH_STATE_TEXTURE, NULL);
    return state->texture;
}

static BoughScene *load(const char *name, const char *text) {
    BoughScene *scene;
    must(scene = bough_load(text ? scratch_text(name, text) : scratch_path(name), NULL, &error));
    return scene;
}

static size_t count_in_file(const char *name, const char *word) {
    size_t size, count = 0;
    const char *bytes = file_contents(scratch_path(name), &size);
    for (size_t i = 0; i + strlen(word) <= size; i++)
        count += !memcmp(bytes + i, word, strlen(word));
    return count;
}

Test(sharing, holds_equal_images_once_whichever_files_they_came_from) {
    must(bough_save_png(scratch_path("a.png"), (uint8_t[]){1, 2, 3, 255}, 1, 1, &error) &&
         bough_save_png(scratch_path("b.png"), (uint8_t[]){1, 2, 3, 255}, 1, 1, &error));
    BoughScene *first = load("first.yaml", "{bough: 1, root: " PAINTED("a", "a.png") "}");
    must(bough_save(first, scratch_path("first.glb"), NULL, &error));
    BoughScene *second = load(
        "second.yaml",
        "{bough: 1, root: {type: Node, children: [{file: first.glb}, " PAINTED("b", "b.png") "]}}");
    BoughTexture *textures[] = {texture_of(first, "a"), texture_of(second, "a"),
                                texture_of(second, "b")};
    cr_assert(textures[0]->encoded == textures[1]->encoded &&
              textures[1]->encoded == textures[2]->encoded);
    must(bough_save(second, scratch_path("both.glb"), NULL, &error) &&
         bough_save(second, scratch_path("both.bough"), NULL, &error));
    cr_assert(count_in_file("both.glb", "IHDR") == 1 && count_in_file("both.bough", "IHDR") == 1);
    cr_assert(!bough_shared_image_is_decoded(textures[0]->shared), "nothing has drawn it");

    BoughImage images[2];
    must(bough_texture_image(textures[1], &images[0], &error) &&
         bough_texture_image(textures[2], &images[1], &error));
    cr_assert(images[0].pixels == images[1].pixels && images[0].pixels[2] == 3);
    *(uint8_t *)bough_edit_array(textures[1], "encoded", NULL) = 0;
    must_fail(bough_texture_image(textures[1], &images[0], &error), "no known format");
    bough_release(first);
    must(bough_texture_image(textures[2], &images[1], &error));
    cr_assert_eq(images[1].pixels[2], 3);
    bough_release(second);
}

Test(sharing, a_file_that_is_included_twice_gives_two_copies_of_one_set_of_arrays) {
    scratch_text("part.yaml",
                 "{bough: 1, root: {type: Mesh, id: it, geometry: {type: VertexGeometry, "
                 "positions: [0, 0, 0, 1, 0, 0, 0, 1, 0]}},"
                 "clips: [{type: Clip, tracks: [{type: SpinController, target: {ref: it}}]}]}");
    BoughScene *scene =
        load("whole.yaml",
             "{bough: 1, root: {type: Node, children: [{file: part.yaml}, {file: part.yaml}]}}");
    BoughNode *a = bough_node_child(scene->root, 0), *b = bough_node_child(scene->root, 1);
    cr_assert(a->geometry != b->geometry && bough_get_array(a->geometry, "positions") ==
                                                bough_get_array(b->geometry, "positions"));
    cr_assert_eq(
        bough_controller_target(bough_list_at(bough_list_at(scene, "clips", 1), "tracks", 0)),
        (void *)b);
    bough_release(scene);
    must_fail(bough_load(scratch_path("whole.yaml"), &(BoughLoadOptions){.limits.max_objects = 11},
                         &error),
              "more objects than the limit");
}

Test(sharing, check_finds_an_image_whose_header_alone_is_sound) {
    uint8_t pixels[16 * 16 * 4];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)random_bits(&seed);
    must(bough_save_png(scratch_path("a.png"), pixels, 16, 16, &error));
    scratch_file("cut.png", file_contents(scratch_path("a.png"), NULL), 500);
    scratch_text("a.yaml", "{bough: 1, root: " PAINTED("a", "cut.png") "}");
    CommandResult result = run_command("bough check --strict a.yaml");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "cut.png");
    assert_contains(result.err, "cut short");
}

static char warnings[2048];

static void keep_warning(void *context, const char *message) {
    (void)context;
    strncat(warnings, message, sizeof warnings - strlen(warnings) - 1);
}

enum {
    SIDE = 512,
    DECODED = SIDE * SIDE * 4
};

static void save_flat_image(const char *name, uint8_t shade) {
    static uint8_t pixels[DECODED];
    must(bough_save_png(scratch_path(name), memset(pixels, shade, DECODED), SIDE, SIDE, &error));
}

static BoughScene *load_with_room(const char *name, uint64_t bytes) {
    BoughScene *scene;
    *warnings = '\0';
    BoughLoadOptions options = {.limits.max_bytes = bytes, .warn = keep_warning};
    must(scene = bough_load(scratch_path(name), &options, &error));
    return scene;
}

static size_t count_decodable(BoughScene *scene) {
    size_t count = 0, decodable = 0;
    BoughObject **owned = bough_list_owned(scene, &count, NULL);
    for (size_t i = 0; i < count; i++) {
        BoughTexture *texture = bough_cast(BoughTexture, owned[i]);
        BoughError error;
        if (texture && bough_texture_image(texture, &(BoughImage){0}, &error))
            decodable++;
        else if (texture)
            assert_contains(error.message, "`limits.max_bytes`");
    }
    bough_free(owned);
    bough_release(scene);
    return decodable;
}

Test(sharing, images_past_the_limit_are_left_out_but_still_saved) {
    save_flat_image("a.png", 1);
    save_flat_image("b.png", 2);
    BoughScene *whole = load("a.yaml", "{bough: 1, root: {type: Node, children: [" PAINTED(
                                           "a", "a.png") "," PAINTED("b", "b.png") "]}}");
    must(bough_save(whole, scratch_path("a.bough"), NULL, &error));
    must(bough_save(whole, scratch_path("a.glb"), NULL, &error));
    static const char *const names[] = {"a.yaml", "a.bough", "a.glb"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(names); i++) {
        cr_assert_eq(count_decodable(load_with_room(names[i], 2 * (uint64_t)DECODED)), 2);
        cr_assert_str_empty(warnings);
        cr_assert_eq(count_decodable(load_with_room(names[i], 2 * (uint64_t)DECODED - 1)), 1);
        assert_contains(warnings, names[i]);
        assert_contains(warnings, "its image is left out");
        assert_contains(warnings, "limit of 2097151 bytes");
    }
    BoughScene *scene = load_with_room("a.yaml", DECODED - 1);
    cr_assert_eq(bough_compare(whole, scene, NULL, NULL), 0);
    cr_assert_neq(bough_texture_serial(texture_of(scene, "a")),
                  bough_texture_serial(texture_of(whole, "a")));
    cr_assert_eq(count_decodable(bough_clone(scene, NULL, NULL)), 0);
    must(bough_edit_array(texture_of(scene, "a"), "encoded", &error));
    cr_assert_eq(count_decodable(scene), 1);
    cr_assert_eq(count_decodable(whole), 2);
}

Test(sharing, equal_images_count_once_against_the_limit) {
    save_flat_image("a.png", 1);
    save_flat_image("b.png", 1);
    scratch_text("part.yaml", "{bough: 1, root: " PAINTED("b", "b.png") "}");
    scratch_text(
        "a.yaml",
        "{bough: 1, root: {type: Node, children: [{file: part.yaml}, {file: part.yaml}, " PAINTED(
            "a", "a.png") "]}}");
    cr_assert_eq(count_decodable(load_with_room("a.yaml", DECODED)), 3);
    cr_assert_eq(count_decodable(load_with_room("a.yaml", DECODED - 1)), 0);
}

static size_t fills;

static bool is_blank(const uint8_t *bytes, size_t size) {
    return size == 5 && memcmp(bytes, "BLANK", 5) == 0;
}

static bool decode_blank(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    (void)bytes, (void)size;
    return bough_image_allocate(image, SIDE, SIDE, 1, 1, error) && ++fills;
}

Test(sharing, a_decoder_of_the_programs_is_not_run_past_the_limit) {
    static BoughDecoder blank = {"blank", .recognise = is_blank, .decode = decode_blank};
    bough_decoder_register(&blank);
    scratch_text("a.blank", "BLANK");
    scratch_text("a.yaml", "{bough: 1, root: " PAINTED("a", "a.blank") "}");
    bough_release(load_with_room("a.yaml", DECODED - 1));
    assert_contains(warnings, "`limits.max_bytes`");
    cr_assert_eq(fills, 0);
    cr_assert_eq(count_decodable(load_with_room("a.yaml", DECODED)), 1);
}

Test(sharing, a_scene_is_drawn_without_an_image_that_is_past_the_limit) {
    save_flat_image("a.png", 1);
    scratch_text("a.yaml", "{bough: 1, root: " PAINTED("a", "a.png") "}");
    CommandResult result =
        run_command("bough render a.yaml -o o.png --size 16x16 --max-bytes 100K");
    cr_assert_eq(result.status, 0, "%s", result.err);
    assert_contains(result.err, "raise it with --max-bytes");
}
