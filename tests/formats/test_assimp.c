// The models are those of Debian's assimp-testmodels.
#include "tests/support/support.h"

#include "object/memory_internal.h"
#include "stream/formats/assimp/script_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MODELS "/usr/share/assimp/models/"
#define FACE "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0 0.25\nusemtl paint\nf 1/1 2/1 3/1 4/1\n"

// A build without Assimp lacks this.
#pragma weak bough_assimp_isolate

static char warnings[4096];
static BoughScene *scene;

static void note(void *context, const char *message) {
    (void)context;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

static void need_assimp(void) {
    mkdir(scratch_path("model"), 0700);
    if (bough_assimp_isolate) return;
    must_fail(bough_load(scratch_text("a.obj", FACE), NULL, &error), "built without it");
    cr_skip_test("built without Assimp");
}

static void drop_scene(void) {
    bough_release(scene);
}

TestSuite(assimp, .init = need_assimp, .fini = drop_scene);

// Returns the first mesh.
static BoughMesh *load(const char *path, BoughLoadOptions options) {
    drop_scene();
    options.warn = note;
    must(scene = bough_load(path, &options, &error));
    cr_assert(bough_update(scene->root, 0));
    BoughWalk walk = {.top = scene->root};
    BoughMesh *mesh = NULL;
    for (BoughNode *node; !mesh && (node = bough_walk_next(&walk));)
        mesh = bough_cast(BoughMesh, node);
    bough_walk_end(&walk);
    cr_assert(mesh, "%s has no mesh", path);
    return mesh;
}

static const BoughLoadOptions isolated = {.isolate_assimp = true};

static void *state_of(BoughMesh *mesh, BoughStateKind kind) {
    return bough_node_effective_state(&mesh->base, kind, NULL);
}

Test(assimp, obj_comes_with_its_material_and_a_texture_from_another_disk) {
    scratch_text("a.mtl", "newmtl paint\nKs 0.5 0 0\nNs 20\nd 0.5\nmap_Kd C:\\art\\WALL.PNG\n");
    must(bough_save_png(scratch_path("wall.png"), (uint8_t[]){1, 2, 3, 255}, 1, 1, &error));
    BoughMesh *mesh = load(scratch_text("no-suffix", "mtllib a.mtl\n" FACE), isolated);
    const BoughGeometryData *data = bough_geometry_data(bough_mesh_geometry(mesh));
    cr_assert(data->vertex_count == 4 && data->index_count == 6 && data->uvs[0]->y == 0.75F);
    BoughMaterial *material = state_of(mesh, BOUGH_STATE_MATERIAL);
    assert_vec3(bough_vec3(material->specular.x, material->shininess, material->opacity), 0.5, 20,
                0.5);
    BoughTexture *texture = bough_get_link(state_of(mesh, BOUGH_STATE_TEXTURE), "texture");
    cr_assert(texture->encoded && strcmp(texture->path, "wall.png") == 0 &&
              state_of(mesh, BOUGH_STATE_BLEND));
    cr_assert_str_empty(warnings);
}

Test(assimp, a_texture_in_the_exact_case_comes_before_others) {
    scratch_text("a.mtl", "newmtl paint\nmap_Kd C:\\art\\Wall.png\n");
    static const char *const names[] = {"WALL.png", "Wall.png", "wall.png"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(names); i++)
        must(bough_save_png(scratch_path(names[i]), (uint8_t[]){i, 2, 3, 255}, 1, 1, &error));
    BoughMesh *mesh = load(scratch_text("a.obj", "mtllib a.mtl\n" FACE), isolated);
    BoughTexture *texture = bough_get_link(state_of(mesh, BOUGH_STATE_TEXTURE), "texture");
    cr_assert_str_eq(texture->path, "Wall.png");
}

Test(assimp, keys_that_are_left_out_are_warned_of) {
    load(scratch_text("a.x", "xof 0303txt 0032\n"
                             "Frame top { Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; } }\n"
                             "AnimationSet slide { Animation { { top } AnimationKey { 2; 3;\n"
                             "0;3;0;0;0;;, 20;3;2;0;0;;, 10;3;1;0;0;;; } } }\n"),
         isolated);
    assert_contains(warnings, "'slide' has keys whose times are out of order");
    assert_contains(warnings, "(1 in all)");
}

static float red_of(BoughMesh *mesh) {
    return ((BoughMaterial *)state_of(mesh, BOUGH_STATE_MATERIAL))->diffuse.x;
}

Test(assimp, side_files_obey_the_rules_for_references) {
    scratch_text("outside.mtl", "newmtl paint\nKd 0.125 0 0\n");
    const char *path = scratch_text("model/a.obj", "mtllib ../outside.mtl\n" FACE);
    for (int isolate = 0; isolate < 2; isolate++) {
        *warnings = '\0';
        BoughLoadOptions options = {.isolate_assimp = isolate};
        cr_assert_neq(red_of(load(path, options)), 0.125F);
        assert_contains(warnings, "`allow_outside_data`");
        options.allow_outside_data = true;
        cr_assert_eq(red_of(load(path, options)), 0.125F);
        options.confine = scratch_path("model");
        cr_assert_neq(red_of(load(path, options)), 0.125F);
        assert_contains(warnings, "confined");
    }
    cr_assert_eq(mkfifo(scratch_path("model/pipe.mtl"), 0600), 0);
    load(scratch_text("model/b.obj", "mtllib pipe.mtl\n" FACE), isolated);
    assert_contains(warnings, "not read: 'pipe.mtl'");
}

Test(assimp, textures_obey_them_too) {
    scratch_text("private.txt", "this is no picture");
    scratch_text("model/a.mtl", "newmtl paint\nmap_Kd ../private.txt\n");
    const char *path = scratch_text("model/a.obj", "mtllib a.mtl\n" FACE);
    BoughTexture *texture =
        bough_get_link(state_of(load(path, isolated), BOUGH_STATE_TEXTURE), "texture");
    cr_assert(!texture->encoded);
    assert_contains(warnings, "missing texture: '../private.txt'");
    must_fail(bough_load(path, &(BoughLoadOptions){.confine = scratch_path("model")}, &error),
              "confined");
}

Test(assimp, each_format_loads_the_same_in_a_child) {
    static const char *const paths[] = {MODELS "Collada/duck.dae", MODELS "3DS/test1.3ds",
                                        MODELS "X/test.x", MODELS "MD5/SimpleCube.md5mesh",
                                        MODELS "MS3D/jeep1.ms3d"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(paths); i++) {
        cr_assert_geq(
            bough_geometry_data(bough_mesh_geometry(load(paths[i], isolated)))->index_count, 3);
        void *direct = bough_load(paths[i], NULL, NULL);
        cr_assert_eq(bough_compare(scene, direct, NULL, NULL), 0, "%s", paths[i]);
        bough_release(direct);
    }
}

// The first vertex goes with the bone, from 1 to 5 along x in two seconds; the others have none.
Test(assimp, skins_and_animation_come_through) {
    static const char text[] = "xof 0303txt 0032\nAnimTicksPerSecond { 10; }\n"
                               "Frame top { Frame bone { FrameTransformMatrix { 1, 0, 0, 0, 0, 1, "
                               "0, 0, 0, 0, 1, 0, 1, 0, 0, 1;; } }\n"
                               "Mesh { 3; 1;0;0;, 0;1;0;, 0;2;0;; 1; 3;0,1,2;;\n"
                               "SkinWeights { \"bone\"; 1; 0; 1.0; 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, "
                               "1, 0, -1, 0, 0, 1;; } } }\n"
                               "AnimationSet slide { Animation { { bone } AnimationKey { 2; 2; "
                               "0;3;1;0;0;;, 20;3;5;0;0;;; } } }\n";
    BoughMesh *mesh = load(scratch_text("a.x", text), isolated);
    must(bough_mixer_play(bough_node_mixer(scene->root),
                          bough_scene_find_clip(scene, "slide", &error), NULL, &error));
    BoughPose pose;
    cr_assert(bough_update(scene->root, 1) && bough_mesh_pose(mesh, &pose));
    assert_vec3(
        bough_vec3_add(pose.positions[0], bough_vec3_add(pose.positions[1], pose.positions[2])), 3,
        3, 0);
}

Test(assimp, bad_files_limits_and_lack_of_memory_are_errors) {
    must_fail(bough_load(scratch_text("a.obj", "v 0 0 0\nf 1 2 9\n"), &isolated, &error),
              "a.obj: Assimp cannot read it");
    scratch_text("b.mtl", "newmtl paint\nmap_Kd gone.png\n");
    const char *path = scratch_text("b.obj", "mtllib b.mtl\n" FACE);
    must_fail(bough_load(path, &(BoughLoadOptions){.limits.max_objects = 2}, &error),
              "`limits.max_objects`");
    must_fail(bough_load(path, &(BoughLoadOptions){.isolate_assimp = true, .limits.max_bytes = 500},
                         &error),
              "`limits.max_bytes`");
    for (size_t nth = 1; !scene; nth++) {
        BoughError error;
        bough_fail_allocation(nth);
        scene = bough_load(path, NULL, &error);
        cr_assert(scene ? bough_allocation_failure_pending()
                        : error.kind == BOUGH_ERROR_MEMORY && !bough_live_objects(),
                  "allocation %zu", nth);
    }
    bough_fail_allocation(0);
}

// Stands in for Assimp, doing what the file says.
static void misbehave(const BoughAssimpJob *job, BoughScript *script) {
    if (*job->bytes == 'c') abort();
    while (*job->bytes == 'h') pause();
    *script = (BoughScript){0};
}

static void *read_badly(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    BoughScript script = {.limit = 1 << 20};
    cr_assert(
        !bough_assimp_isolate(&(BoughAssimpJob){context, "", bytes, size}, &script, misbehave));
    bough_free(script.bytes.items);
    return NULL;
}

BOUGH_DEFINE_FORMAT(unruly, .suffixes = BOUGH_SUFFIXES("unruly"), .read = read_badly);

static bool stop_at_third(void *calls, double fraction) {
    (void)fraction;
    return ++*(int *)calls < 3;
}

Test(assimp, a_crash_or_hang_is_a_message_and_leaves_no_process) {
    BoughLoadOptions options = {.format = "unruly", .assimp_seconds = 1};
    must_fail(bough_load_memory("hang", 4, &options, &error),
              "limit of 1 seconds; raise it with `assimp_seconds`");
    options.assimp_seconds = 0;
    must_fail(bough_load_memory("crash", 5, &options, &error),
              "Assimp crashed on this file (Aborted)");
    must_fail(bough_load_memory("quit", 4, &options, &error), "ended without a result");
    options.progress = stop_at_third;
    options.context = &(int){0};
    must_fail(bough_load_memory("hang", 4, &options, &error), "cancelled");
    cr_assert_eq(waitpid(-1, NULL, WNOHANG), -1);
}

Test(assimp, the_program_converts_through_it) {
    cr_assert_eq(run_command("bough convert " MODELS "X/test.x out.glb").status, 0);
    assert_contains(run_command("bough info out.glb").out, "pCube1");
}
