// The `bough` program on folders of files, and on whole archives.
#include "builder.h"

#include <string.h>

// A glowing triangle of this colour, seen from both sides.
static Bytes glowing(const char *color) {
    Nif *nif = &(Nif){.version = MORROWIND};
    SHAPE("NiTriShape", 1, 0, .properties = "2 3");
    add_triangle(nif);
    NAMED("NiMaterialProperty", .then = "0h z36");
    put(nif, "%s 0.0 1.0", color);
    NAMED("NiStencilProperty", .then = "0h 0b z24 3");
    return finish(nif);
}

static Bytes text(const char *words) {
    return (Bytes){(uint8_t *)words, strlen(words), 0};
}

static void place_mod(void) {
    place_file("mod/red.nif", glowing("1.0 0.0 0.0"));
    place_file("mod/sub/red.NIF", glowing("0.0 1.0 0.0"));
    place_file("mod/sub/red.kf", sample_animation(MORROWIND));
    place_file("mod/torn.nif", text("NetImmerse File Format"));
    place_file("mod/.hidden/a.nif", text(""));
    place_file("mod/units.xml", text("<units/>"));
    cr_assert_eq(run_command("ln -s .. mod/sub/loop").status, 0);
}

Test(folders, check_and_info_go_through_in_order_and_past_a_bad_file) {
    place_mod();
    CommandResult result = run_command("bough check mod --only NIF");
    cr_assert_eq(result.status, 1);
    cr_assert_str_eq(result.out, "mod/red.nif: ok\nmod/sub/red.NIF: ok\nmod/torn.nif: bad\n"
                                 "3 files: 2 ok, 1 bad\n");
    result = run_command("bough info mod/");
    cr_assert_eq(result.status, 1);
    assert_contains(result.out, "\nmod/sub/red.kf:\n");
    assert_contains(result.out, "4 files: 3 ok, 1 bad");
    result = run_command("bough info mod --json | python3 -c 'import json, sys; "
                         "print([f[\"info\"] is None for f in json.load(sys.stdin)[\"files\"]])'");
    cr_assert_str_eq(result.out, "[False, False, False, True]\n");
    result = run_command("bough check mod --only obj");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "mod: the folder holds no file");
}

Test(folders, convert_and_thumbnails_keep_the_layout) {
    place_mod();
    assert_contains(run_command("bough convert mod --out-dir a/b").err, "3 converted, 1 failed");
    assert_contains(run_command("bough render mod --out-dir a/c").err, "2 drawn, 1 failed");
    cr_assert_str_eq(run_command("find a -type f | LC_ALL=C sort").out,
                     "a/b/red.bough\na/b/sub/red.bough\na/b/sub/red.kf.bough\n"
                     "a/c/red.png\na/c/sub/red.png\n");
    CommandResult result = run_command("bough convert mod/red.nif mod/sub --out-dir d");
    cr_assert_eq(result.status, 2);
    assert_contains(result.err, "would be written to one file");
    cr_assert_neq(run_command("test -e d").status, 0);
    cr_assert_eq(run_command("bough render mod").status, 2);
    cr_assert_eq(run_command("bough convert mod x.glb").status, 2);
}

Test(folders, a_contact_sheet_has_each_picture_in_its_place) {
    place_mod();
    const char *view = "--size 64x64 --eye 0.3,0.29,1 --target 0.3,0.3,0";
    CommandResult result = run_command("bough render mod -o s.png --grid 2x1 %s", view);
    cr_assert_eq(result.status, 1);
    cr_assert_str_eq(result.out, "s-0000.png row 1 column 1: mod/red.nif\n"
                                 "s-0000.png row 1 column 2: mod/sub/red.NIF\n"
                                 "s-0001.png row 1 column 1: mod/torn.nif\n");
    result = run_command("convert s-0000.png -alpha off -format "
                         "'%%wx%%h %%[hex:p{32,32}] %%[hex:p{96,32}]' info:");
    cr_assert_str_eq(result.out, "128x80 FF0000 00FF00");
    result =
        run_command("bough render mod -o t.png %s >list; identify -format %%wx%%h t.png", view);
    cr_assert_str_eq(result.out, "192x80");
}

Test(folders, info_lists_every_texture) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .properties = "2", .children = "1");
    NODE("NiNode", .properties = "3");
    add_texturing(nif, 4, 0, NULL);
    add_texturing(nif, 5, 0, NULL);
    add_texture(nif, "here.tga");
    add_texture(nif, "gone.tga");
    place_file("a.nif", finish(nif));
    place_file("textures/here.dds", red_dds(1));
    const char *out = run_command("bough info a.nif").out;
    assert_contains(out, "\ntexture: textures/here.dds\n");
    assert_contains(out, "\nmissing texture: gone.tga\n");
    assert_contains(run_command("bough info a.nif --json").out,
                    "{\"path\": \"gone.tga\", \"origin\": \"missing\"}");
}

Test(folders, extract_takes_what_is_asked_and_replaces_only_by_force) {
    Packed files[] = {{"meshes\\r", "a.nif", text("one"), true},
                      {"meshes", "b.kf", text("two"), false},
                      {"textures", "\xE9.dds", text("three"), false}};
    place_file("a.bsa", oblivion_archive(files, 3, 103, 3));
    cr_assert_str_eq(run_command("bough extract a.bsa 'MESHES\\R\\' '*.dds' --out-dir o/p && "
                                 "find o -type f | sort && cat o/p/meshes/r/a.nif")
                         .out,
                     "o/p/meshes/r/a.nif\no/p/textures/\u00e9.dds\none");
    place_file("o/p/meshes/r/a.nif", text("mine"));
    CommandResult result = run_command("bough extract a.bsa --out-dir o/p");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "'meshes/r/a.nif' is not extracted: a file is there already");
    cr_assert_str_eq(run_command("cat o/p/meshes/r/a.nif o/p/meshes/b.kf").out, "minetwo");
    cr_assert_str_eq(
        run_command("bough extract a.bsa --force --out-dir o/p && cat o/p/meshes/r/a.nif").out,
        "one");
    assert_contains(run_command("bough extract a.bsa sound --out-dir o").err,
                    "no file in it matches 'sound'");
}

Test(folders, extract_writes_nothing_outside_its_folder) {
    Packed files[] = {{"..", "up", text("x"), false},         {"a\\..\\..", "b", text("x"), false},
                      {"c:\\d", "e", text("x"), false},       {"link", "through", text("x"), false},
                      {"a", "linked", text("x"), false},      {"a", "\x1B[2J", text("x"), false},
                      {"z\\..\\a", "good", text("x"), false}, {"a", "good", text("lower"), false},
                      {"a", "GOOD", text("upper"), false}};
    place_file("a.bsa", morrowind_archive(files, BOUGH_COUNT_OF(files)));
    place_file("away/kept", text("kept"));
    run_command("mkdir -p out/a && ln -s ../away out/link && ln -s ../../away/kept out/a/linked");
    CommandResult result = run_command("bough extract a.bsa --out-dir out --force");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "3 extracted, 6 failed");
    cr_assert_null(strchr(result.err, '\x1B'));
    cr_assert_str_eq(run_command("find away out -type f | LC_ALL=C sort; test -e up -o -e b || "
                                 "cat away/kept out/a/good out/a/GOOD")
                         .out,
                     "away/kept\nout/a/GOOD\nout/a/good\nout/a/linked\nkeptlowerupper");
}

Test(folders, a_thumbnail_shows_a_model_from_beyond_its_levels_of_detail) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiLODNode", .children = "1", .then = "0 z12 1 0.0 0.1");
    SHAPE("NiTriShape", 2, 0, .name = "near");
    add_triangle(nif);
    place_file("a.nif", finish(nif));
    assert_contains(run_command("bough render a.nif -o a.png --size 9x9").err, "nothing shows");
    cr_assert_str_eq(run_command("bough render a.nif --out-dir o").err, "1 drawn, 0 failed\n");
}
