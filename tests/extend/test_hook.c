// Reading through the file hook, with nothing on the disk.
#include "tests/support/pack.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void all_is_closed(void) {
    cr_assert_eq(pack_open_files(), 0);
}

TestSuite(hook, .timeout = 120, .fini = all_is_closed);

// One pixel of red 30, green 20 and blue 10.
static const uint8_t tga[] = {0, 0, 2, [12] = 1, 0, 1, 0, 24, 0, 10, 20, 30};
static const float corners[] = {0, 0, 0, 4, 0, 0, 0, 3, 0};

static void refuse_warning(void *context, const char *message) {
    (void)context;
    cr_assert_fail("%s", message);
}

static const BoughLoadOptions quiet = {.warn = refuse_warning};

// Whether some node has the pixel above for its texture.
static bool has_the_texture(const BoughScene *scene) {
    BoughWalk walk = {.top = scene->root};
    bool found = false;
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        const BoughTextureState *state =
            bough_node_effective_state(node, BOUGH_STATE_TEXTURE, NULL);
        BoughImage image;
        found |= state && state->texture && bough_texture_image(state->texture, &image, NULL) &&
                 memcmp(image.pixels, (uint8_t[]){30, 20, 10, 255}, 4) == 0;
    }
    return found;
}

static void assert_textured(const char *path, const BoughLoadOptions *options) {
    BoughScene *scene;
    must(scene = bough_load_scene(path, options, &error));
    cr_assert(has_the_texture(scene), "%s", path);
    bough_release(scene);
}

static void pack_gltf(void) {
    pack_text(
        "models/sail.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
        "\"nodes\": [{\"mesh\": 0, \"name\": \"sail\"}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}],"
        "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}}],"
        "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"../art/cloth.tga\"}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
        "\"type\": \"VEC3\", \"min\": [0, 0, 0], \"max\": [4, 3, 0]}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        "\"buffers\": [{\"uri\": \"./sail.bin\", \"byteLength\": 36}]}");
    pack_file("models/sail.bin", corners, sizeof corners);
    pack_file("art/cloth.tga", tga, sizeof tga);
}

Test(hook, a_gltf_comes_whole_with_its_buffer_and_texture) {
    pack_gltf();
    BoughScene *scene;
    must(scene = bough_load_scene("/pack/models/sail.gltf", &quiet, &error));
    cr_assert(has_the_texture(scene) && bough_update(scene->root, 0));
    BoughHit hit = bough_pick(
        scene->root, bough_segment(bough_vec3(3, 0.5F, 2), bough_vec3(3, 0.5F, -2)), NULL, NULL);
    cr_assert(hit.mesh);
    assert_near(hit.distance, 2, 1e-5);
    bough_release(scene);
    cr_assert_eq(pack_opens(), 3);
}

Test(hook, includes_nest_and_a_circle_is_refused) {
    pack_gltf();
    pack_text("a.yaml", "{bough: 1, root: {type: Node, children: [{file: maps/b.yaml}]}}");
    pack_text("maps/b.yaml",
              "{bough: 1, root: {type: Node, children: [{file: ../models/sail.gltf}]}}");
    pack_text("c.yaml", "{bough: 1, root: {type: Node, children: [{file: maps/../c.yaml}]}}");
    assert_textured("/pack/a.yaml", &quiet);
    must_fail(bough_load("/pack/c.yaml", NULL, &error), "may not include each other");
}

Test(hook, confine_and_the_limits_hold) {
    pack_gltf();
    const char *path = "/pack/models/sail.gltf";
    must_fail(bough_load(path, &(BoughLoadOptions){.confine = "/pack/models"}, &error),
              "to which this load is confined");
    cr_assert_eq(pack_opens(), 2, "the hook is not asked for the image");
    assert_textured(path, &(BoughLoadOptions){.confine = "/pack"});
    must_fail(bough_load(path, &(BoughLoadOptions){.limits.max_bytes = 100}, &error),
              "limit of 100 bytes");
}

Test(hook, assimp_gets_its_side_files_and_finds_textures_in_any_case) {
    pack_text("m/a.obj",
              "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    pack_text("m/a.mtl", "newmtl m\nmap_Kd C:\\art\\cloth.tga\n");
    pack_file("m/CLOTH.TGA", tga, sizeof tga);
    assert_textured("/pack/m/a.obj", &quiet);
    assert_textured("/pack/m/a.obj", &(BoughLoadOptions){.isolate_assimp = true});
}

Test(hook, pages_load_in_the_background) {
    pack_copy("paged.yaml", SOURCE_DIR "/apps/examples/paged.yaml");
    pack_copy("pages/house.yaml", SOURCE_DIR "/apps/examples/pages/house.yaml");
    BoughScene *scene;
    BoughPager *pager;
    must(scene = bough_load_scene("/pack/paged.yaml", NULL, &error));
    BoughPagerOptions options = {.load.path = "/pack/paged.yaml"};
    must(pager = bough_pager_new(scene->root, &options, &error));
    cr_assert(bough_update(scene->root, 0));
    BoughView view = {.eye = {0, 1, 3}, .viewport = {.width = 64, .height = 64}};
    BoughViewpoint eye = bough_view_frustum(&view, bough_node_bound(scene->root)).viewpoint;
    must(bough_pager_finish(pager, &eye, 1, &error));
    cr_assert_gt(bough_pager_counters(pager).pages, 0);
    bough_pager_free(pager);
    bough_release(scene);
}

Test(hook, saving_goes_to_the_disk_and_links_to_what_the_hook_has) {
    pack_gltf();
    BoughScene *scene;
    must(scene = bough_load_scene("/pack/models/sail.gltf", NULL, &error));
    BoughSaveOptions options = {
        .link_images = true, .source_path = "/pack/models/sail.gltf", .warn = refuse_warning};
    const char *path = scratch_path("a.yaml");
    must(bough_save(scene, path, &options, &error));
    bough_release(scene);
    assert_contains(file_contents(path, NULL), "../pack/art/cloth.tga");
    assert_textured(path, &quiet);
}

static char asked[4096];

static BoughHookAnswer answer(void *context, const char *path, void **file, uint64_t *size,
                              BoughError *error) {
    snprintf(asked, sizeof asked, "%s", path);
    *file = NULL;
    *size = 5;
    bough_fail(error, BOUGH_ERROR_IO, "the disc is scratched");
    return *(BoughHookAnswer *)context;
}

static bool fail_to_read(void *context, void *file, uint64_t offset, void *buffer, size_t size) {
    (void)context, (void)file, (void)offset, (void)buffer, (void)size;
    return false;
}

Test(hook, each_answer_has_its_effect) {
    scratch_text("a.txt", "disk");
    cr_assert_eq(chdir(scratch_path("")), 0);
    BoughHookAnswer next = BOUGH_HOOK_PASS;
    must_fail(bough_set_file_hook(&(BoughFileHook){.open = answer}, &error), "needs open and read");
    must(bough_set_file_hook(&(BoughFileHook){answer, fail_to_read, .context = &next}, &error));
    char *text = bough_read_file(".//a.txt", NULL, NULL);
    cr_assert_str_eq(text, "disk");
    cr_assert_str_eq(asked, "a.txt");
    bough_free(text);
    cr_assert(!bough_can_read_file("/pack/x/../b"));
    cr_assert_str_eq(asked + (asked[1] == ':' ? 2 : 0), "/pack/b"); // after Windows' drive

    next = BOUGH_HOOK_MISSING;
    must_fail(bough_read_file("a.txt", NULL, &error), "a.txt: cannot open: No such file");
    cr_assert(!bough_can_read_file("a.txt") && errno == ENOENT);
    next = BOUGH_HOOK_FAILED;
    must_fail(bough_load("a.txt", NULL, &error), "a.txt: the disc is scratched");
    next = BOUGH_HOOK_OPENED;
    must_fail(bough_load("b.txt", NULL, &error), "b.txt: cannot read");
    cr_assert(bough_can_read_file("b.txt"));
    must(bough_set_file_hook(NULL, &error));
    errno = 0;
    cr_assert(bough_can_read_file("a.txt") && !bough_can_read_file("b.txt") && errno == ENOENT);
}

Test(hook, it_is_not_asked_for_a_link_that_leads_out_of_the_confining_folder) {
    run_command("mkdir in && touch outside && ln -s ../outside in/link");
    const char *path = scratch_text(
        "in/a.yaml", "{bough: 1, root: {type: Node, children: [{file: missing/../link}]}}");
    BoughHookAnswer next = BOUGH_HOOK_PASS;
    must(bough_set_file_hook(&(BoughFileHook){answer, fail_to_read, .context = &next}, &error));
    must_fail(bough_load(path, &(BoughLoadOptions){.confine = scratch_path("in")}, &error),
              "No such file");
    assert_contains(asked, "in/a.yaml");
}
