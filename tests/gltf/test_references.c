// The files that a glTF file names.
#include "fixture.h"

#include "scene/states/shared_image_internal.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const float point[] = {1, 2, 3};

static void make_folders(void) {
    mkdir(scratch_path("model"), 0700);
    mkdir(scratch_path("model/sub"), 0700);
    scratch_file("outside.bin", point, sizeof point);
    scratch_file("model/in.bin", point, sizeof point);
    must(bough_save_png(scratch_path("outside.png"), (uint8_t[]){1, 2, 3, 255}, 1, 1, &error));
}

TestSuite(references, .init = make_folders);

static const char *model(const char *buffer, const char *image) {
    char members[2048];
    snprintf(
        members, sizeof members,
        "'buffers':[{'uri':'%s','byteLength':12}],'bufferViews':[{'buffer':0,'byteLength':12}],"
        "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':1}],'nodes':[{'"
        "name':'m','mesh':0}],"
        "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}%s}]}],'images':[{'uri':'%s'"
        "}],"
        "'textures':[{'source':0}],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'"
        "index':0}}}]",
        buffer, image ? ",'material':0" : "", image ? image : "");
    return gltf_file("model/a.gltf", members);
}

static void assert_loads(const char *buffer, const BoughLoadOptions *options) {
    BoughScene *scene;
    must(scene = bough_load(model(buffer, NULL), options, &error));
    assert_vec3(*geometry_of(keep_scene(scene), "m")->positions, 1, 2, 3);
}

static const BoughTexture *texture_from(const char *image) {
    BoughScene *scene = keep_scene(bough_load(model("in.bin", image), &noting, NULL));
    return bough_get_link(state_of(bough_node_find(scene->root, "m"), BOUGH_STATE_TEXTURE),
                          "texture");
}

Test(references, uris_are_read_as_programs_write_them) {
    scratch_file("model/sub/a é.bin", point, sizeof point);
    scratch_file("model/100%25.bin", point, sizeof point);
    static const char *const uris[] = {"sub/a%20%C3%A9.bin",
                                       "./sub/a é.bin ",
                                       "sub\\\\a é.bin",
                                       "100%25.bin",
                                       "sub/../in.bin",
                                       "data:application/octet-stream;base64,AACAPwAAAEAAAEBA",
                                       "DATA:;BASE64,AACAPwAA\\nAEAAAEBAAA%3D%3D",
                                       "data:,%00%00%80?%00%00%00@%00%00@@"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(uris); i++) assert_loads(uris[i], NULL);
    must_fail(bough_load(model("data:;base64,AA*A", NULL), NULL, &error),
              "buffers[0].uri: the data URI is not valid base64");
    must_fail(bough_load(model("data:;base64,AAAA", NULL), NULL, &error),
              "ends at byte 12 of a buffer that has 3");
}

Test(references, a_buffer_stays_in_its_folder_unless_allowed) {
    cr_assert_eq(symlink("../outside.bin", scratch_path("model/link.bin")), 0);
    const char *const uris[] = {"../outside.bin", "%2E%2E/outside.bin", "link.bin",
                                scratch_path("outside.bin")};
    for (size_t i = 0; i < BOUGH_COUNT_OF(uris); i++) {
        must_fail(bough_load(model(uris[i], NULL), NULL, &error), "`allow_outside_data`");
        assert_loads(uris[i], &(BoughLoadOptions){.allow_outside_data = true});
        BoughLoadOptions confined = {.allow_outside_data = true, .confine = scratch_path("model")};
        must_fail(bough_load(model(uris[i], NULL), &confined, &error), "confined");
    }
}

Test(references, a_buffer_is_never_a_url_a_pipe_or_missing) {
    cr_assert_eq(mkfifo(scratch_path("model/pipe"), 0600), 0);
    must_fail(bough_load(model("pipe", NULL), NULL, &error), "buffers[0].uri: 'pipe'");
    must_fail(bough_load(model("scheme://in.bin", NULL), NULL, &error), "is a URL");
    must_fail(bough_load(model("gone.bin", NULL), NULL, &error), "'gone.bin': cannot open");
    size_t size;
    const char *text = file_contents(model("in.bin", NULL), &size);
    must_fail(bough_load_memory(text, size, NULL, &error), "without options.path");
}

Test(references, an_image_may_be_anywhere_unless_confined) {
    const BoughTexture *texture = texture_from("../outside.png");
    cr_assert_str_eq(texture->path, "../outside.png");
    cr_assert(texture->encoded && !bough_shared_image_is_decoded(texture->shared));
    cr_assert_str_empty(warnings());
    BoughLoadOptions confined = {.confine = scratch_path("model")};
    must_fail(bough_load(model("in.bin", "../outside.png"), &confined, &error), "images[0].uri");
}

Test(references, what_is_missing_or_no_image_is_a_warning_and_is_not_kept) {
    scratch_text("private.txt", "this is no picture, and must not end up in the scene");
    scratch_file("like.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\xFF\0\xFF\0\x18\0 it only starts as one",
                 40);
    static const char *const uris[] = {"gone.png", "../private.txt", "../like.tga",
                                       "scheme://a.png"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(uris); i++) {
        const BoughTexture *texture = texture_from(uris[i]);
        cr_assert(!texture->encoded && strcmp(texture->path, uris[i]) == 0);
        assert_contains(warnings(), uris[i]);
    }
}
