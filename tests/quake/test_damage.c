// Damaged files. The samples are the fuzzers' seeds too:
//
//     SEEDS=1 FILTER='damage/*' ./dev test quake
#include "builder.h"

#include "scene/states/image_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SCRIPT[] =
    "textures/floor {\ncull none\npolygonOffset\ndeformVertexes wave 64 sin 0 2 0 1\n"
    "deformVertexes move 0 0 1 triangle 0 1 0 1\n{ map $lightmap\n}\n"
    "{ clampMap a.tga\nblendFunc filter\ntcMod rotate 9\ntcMod stretch sin 1 .1 0 1\n}\n"
    "{ animMap 2 a b\nblendFunc add\nrgbGen wave square 0 1 0 2\ntcMod turb 0 .1 0 1\n}\n"
    "{ map a\ntcGen environment\nblendFunc GL_SRC_ALPHA GL_ONE\nalphaGen const .5\n}\n"
    "{ map b\nalphaFunc GE128\nrgbGen vertex\ntcMod scroll 1 2\ntcMod scale 2 2\n} }\n"
    "sky { skyParms env/a 256 -\n{ map a\ntcMod transform 1 0 0 1 0 0\n}\n"
    "{ map b\nblendFunc blend\nrgbGen const ( 1 0 1 )\n} } /* and */\n"
    "flare { deformVertexes autosprite\n{ map \"a\"\n} }\n";

static const char ENTITIES[] =
    "{ \"classname\" \"worldspawn\" }\n"
    "{ \"classname\" \"info_player_start\" \"origin\" \"-99 0 24\" \"angle\" \"90\" }\n"
    "{ \"classname\" \"func_door\" \"model\" \"*1\" }\n";

static const char *const FRAMES[] = {"run1", "run2", "death101", NULL};

static void ignore(void *context, const char *message) {
    (void)context, (void)message;
}

// From a block of just that size, so that the sanitizer sees a read past it.
static bool loads(const char *format, Bytes bytes, BoughError *error) {
    BoughLoadOptions options = {.format = format, .warn = ignore, .limits.max_bytes = 1 << 24};
    uint8_t *copy = memcpy(malloc(bytes.size + !bytes.size), bytes.data, bytes.size);
    void *scene = bough_load_memory(copy, bytes.size, &options, error);
    free(copy);
    bough_release(scene);
    return scene;
}

static void sweep(const char *format, Bytes whole) {
    size_t objects = bough_live_objects();
    must(loads(format, whole, &error));
    for (size_t size = 1; size < whole.size; size++)
        must_fail(loads(format, (Bytes){whole.data, size}, &error), "cut short");
    uint64_t seed = 1;
    for (size_t round = 0; round < 500; round++) {
        uint8_t *byte = &whole.data[random_below(&seed, whole.size)], was = *byte;
        BoughError error = {0};
        *byte = (uint8_t)random_bits(&seed);
        cr_assert(loads(format, whole, &error) || error.cause[0]);
        *byte = was;
    }
    cr_assert_eq(bough_live_objects(), objects);
}

Test(damage, every_truncation_of_a_model_is_refused) {
    sweep("md2", md2("skin.pcx", FRAMES));
    sweep("quake_mdl", mdl());
    sweep("md3", md3("body", "skin", "tag_flash", 2));
    sweep("iqm", iqm(1));
    sweep("iqm", iqm(2));
}

Test(damage, every_truncation_of_a_level_is_refused) {
    sweep("bsp", level((LevelOptions){.entities = ENTITIES}));
}

Test(damage, every_truncation_of_a_pcx_is_refused) {
    Bytes whole = pcx();
    for (size_t size = 1; size < whole.size; size++)
        cr_assert(!bough_image_decode(whole.data, size, &(BoughImage){0}, NULL), "%zu", size);
}

Test(damage, every_truncation_of_an_archive_is_refused) {
    const Named *files = FILES({"a.txt", text_of("some text")}, {"b/c.txt", text_of("more")});
    const Bytes archives[] = {pk3(files, true), pk3(files, false), pak(files)};
    for (size_t i = 0; i < BOUGH_COUNT_OF(archives); i++)
        for (size_t size = 0; size < archives[i].size; size++)
            must_fail(
                bough_archive_open(scratch_file("a.pk3", archives[i].data, size), NULL, &error),
                size < 12 ? "not a BSA archive" : "cut short");
}

Test(damage, text_that_is_cut_anywhere_still_gives_a_scene) {
    const Named texts[] = {{"scripts/a.shader", text_of(SCRIPT)},
                           {"models/p/animation.cfg", animation_list()},
                           {"models/p/lower_default.skin", text_of("a,\"b\"\r\ntag_c,\n")}};
    BoughLoadOptions options = {.warn = ignore};
    const char *path =
        write_files(FILES({"models/p/lower.md3", md3("a", "textures/floor", "tag_torso", 36)},
                          {"models/p/upper.md3", md3("b", "textures/floor", "tag_head", 26)},
                          texts[0], texts[1], texts[2]));
    for (size_t i = 0; i < BOUGH_COUNT_OF(texts); i++)
        for (size_t size = 0; size <= texts[i].bytes.size; size++) {
            scratch_file(texts[i].path, texts[i].bytes.data, size);
            void *scene = NULL;
            must((scene = bough_load(path, &options, &error)));
            bough_release(scene);
        }
}

Test(damage, errors_name_the_place_and_the_cause) {
    Bytes map = level((LevelOptions){0}), model = md3("body", "", NULL, 1), rigged = iqm(2);
    must_fail(loads("md2", patched(md2(NULL, FRAMES), 80, 9), &error),
              "triangle 0 uses vertex 9, but there are 3");
    must_fail(loads("md2", patched(md2(NULL, FRAMES), 92, 0x7FC00000), &error),
              "scale has the number");
    must_fail(loads("md3", patched(model, 4, 16), &error), "version 16");
    must_fail(loads("md3", patched(model, 164 + 176, 3), &error), "surface 'body'");
    must_fail(loads("iqm", patched(rigged, number_at(rigged, 72) + 4, 1), &error),
              "joint 0 has the parent 1");
    must_fail(loads("bsp", patched(map, 4, 38), &error), "a level of Quake II;");
    must_fail(loads("bsp", patched(map, lump_at(map, 13), 7), &error), "face 0 uses shader 7");
    must_fail(loads("bsp", patched(map, lump_at(map, 3) + 4, 0), &error), "node 0 has the child 0");
    must_fail(loads("bsp", level((LevelOptions){.entities = "{}\n{ \"a\" }"}), &error),
              "line 2 of its entities: a key has no value");
}

Test(damage, frames_that_are_only_declared_are_refused_at_once) {
    Bytes still = iqm(2); // no channel moves, so the frames take no bytes
    still = patched(patched(still, 96, 0), number_at(still, 80) + 4, 0);
    still = patched(patched(still, 92, INT32_MAX), number_at(still, 88) + 8, INT32_MAX);
    must_fail(loads("iqm", still, &error), "limits.max_bytes");
}

Test(damage, a_changed_byte_in_a_pk3_is_noticed) {
    Bytes bytes = pk3(FILES({"a.txt", text_of("some text")}), false);
    bytes.data[36] ^= 1;
    BoughArchive *archive = bough_archive_open(write_files(FILES({"a.pk3", bytes})), NULL, NULL);
    must_fail(bough_archive_read(archive, "A.TXT", NULL, &error), "its data is damaged");
    bough_archive_close(archive);
}

// In the form that tests/fuzz/game_files.c reads.
static void check_seed(const char *name, const Named *files) {
    cr_assert_gt(bough_node_child_count(open_with(write_files(files), (BoughLoadOptions){0})->root),
                 0);
    Bytes seed = {0};
    for (; files->path; files++) {
        put_name(&seed, "@FILE ", 6);
        put_name(&seed, files->path, strlen(files->path) + 1);
        put_bytes(&seed, files->bytes.data, files->bytes.size);
    }
    char path[512];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/fuzz/seeds/%s", name);
    if (getenv("SEEDS")) must(bough_write_file(path, seed.data, seed.size, &error));
}

Test(damage, the_seeds_of_the_fuzzers_load) {
    Named script = {"scripts/a.shader", text_of(SCRIPT)}, a = {"a.tga", tga(1, 2, 3)},
          b = {"b.pcx", pcx()},
          skin = {"lower_red.skin", text_of("a,textures/floor\ntag_torso,\n")};
    check_seed("quake_models/md2",
               FILES({"tris.md2", md2(NULL, FRAMES)}, b, {"b_i.pcx", text_of("")}));
    check_seed("quake_models/md2-skin", FILES({"m.md2", md2("b.pcx", FRAMES)}, b));
    check_seed("quake_models/mdl",
               FILES({"m.mdl", mdl()}, {"0.pak", pak(FILES({"gfx/palette.lmp", palette()}))}));
    check_seed("quake_models/md3", FILES({"m.md3", md3("a", "textures/floor", "t", 3)}, script, a));
    check_seed("quake_models/player",
               FILES(skin, {"lower.md3", md3("a", "a", "tag_torso", 4)},
                     {"upper.md3", md3("b", "a", "tag_head", 3)},
                     {"head.md3", md3("c", "a", NULL, 2)}, {"animation.cfg", animation_list()}, a));
    check_seed("quake_models/iqm-1", FILES({"m.iqm", iqm(1)}));
    check_seed("quake_models/iqm-2", FILES({"m.iqm", iqm(2)}, {"m.skin", text_of("body,a")}, a));
    Bytes plain = level((LevelOptions){.entities = ENTITIES}), lit = plain;
    lit = patched(patched(lit, 8 + 8 * 14, lit.size), 12 + 8 * 14, 3 * 128 * 128);
    lit = patched(lit, lump_at(lit, 13) + 28, 0);
    put_bytes(&lit, NULL, (size_t)3 * 128 * 128);
    check_seed("quake_levels/light-map", FILES({"maps/m.bsp", lit}));
    check_seed("quake_levels/loose", FILES({"maps/m.bsp", plain}, script, a, b));
    check_seed("quake_levels/sky", FILES({"maps/m.bsp", level((LevelOptions){.shader = "sky"})},
                                         script, a, b, {"env/a_up.tga", a.bytes}));
    check_seed("quake_levels/pk3",
               FILES({"maps/m.bsp", level((LevelOptions){.shader = "flare"})},
                     {"0.pk3", pk3(FILES(script, b), true)}, {"1.pk3", pk3(FILES(a), false)}));
}
