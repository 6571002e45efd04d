// `bough new` and `bough pack`. tests/shipping builds and plays what they make.
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

static const char *succeed(const char *command) {
    CommandResult result = run_command("%s", command);
    cr_assert_eq(result.status, 0, "%s: %s%s", command, result.out, result.err);
    return result.out;
}

static const char *refusal(const char *command, int status) {
    CommandResult result = run_command("%s", command);
    cr_assert_eq(result.status, status, "%s: %s%s", command, result.out, result.err);
    return result.err;
}

Test(new_game, is_a_project_whose_level_loads) {
    succeed("bough new deep/my-game_2 && cd deep/my-game_2 && test -s .gitignore");
    CommandResult checked = run_command("bough check deep/my-game_2/data");
    cr_assert(!checked.status && !strstr(checked.err, "warning"), "%s", checked.err);
    assert_contains(file_contents(scratch_path("deep/my-game_2/main.c"), NULL), "\"my-game_2\"");
    assert_contains(file_contents(scratch_path("deep/my-game_2/Makefile"), NULL),
                    "BOUGH ?= " BUILD_DIR "\n");
    cr_assert_eq(run_command("grep -rIE '@[A-Z]+@' deep").status, 1);
}

Test(new_game, writes_over_nothing) {
    succeed("mkdir used hidden empty && echo a > used/notes && echo b > hidden/.gitignore && "
            "echo c > file && mkdir linked && ln -s ../victim linked/.gitignore");
    assert_contains(refusal("bough new used", 1), "used: it is there already");
    refusal("bough new hidden", 1);
    refusal("bough new file", 1);
    refusal("bough new linked", 1);
    cr_assert_str_eq(succeed("find . -type f ! -name 'command*' | sort | xargs cat"), "c\nb\na\n");
    succeed("cd empty && bough new . && grep -q 'NAME = empty' Makefile");
}

Test(new_game, refuses_a_name_that_would_break_its_files) {
    assert_contains(refusal("bough new 'a\"b'", 2), "use up to 64 of the letters");
    refusal("bough new 'two words'", 2);
    refusal("bough new ''", 2);
    assert_contains(refusal("bough new web", 2), "uses that word itself");
    succeed("test ! -e web");
}

// Any program will do for the tests of content.
static void start_game(void) {
    succeed("mkdir -p game/data art/images && cp /bin/true game/play && cp '" SOURCE_DIR
            "/apps/games/crypt/data/images/'*.png art/images");
}

TestSuite(pack, .init = start_game);

static void write_scene(const char *name, const char *nodes) {
    char text[4096];
    snprintf(text, sizeof text, "# kept\nbough: 1\nroot:\n  type: Node\n  children:\n%s", nodes);
    scratch_text(name, text);
}

static void write_crate(const char *name, const char *image) {
    char node[1024];
    snprintf(node, sizeof node,
             "    - {type: Mesh, geometry: {type: Box}, states: [{type: TextureState, texture: "
             "{type: Texture, path: %s}}]}\n",
             image);
    write_scene(name, node);
}

// The packed level must load in silence, away from the originals, and be drawn just as it was.
static const char *pack_and_compare(const char *options) {
    const char *draw = "bough render --size 32x32 --eye 2,3,6 --target 0,0,0";
    CommandResult packed =
        run_command("%s game/data/level.yaml %s -o before.png && bough pack game/play %s -o out",
                    draw, options, options);
    cr_assert_eq(packed.status, 0, "%s", packed.err);
    CommandResult after = run_command("rm -r game art && mv out moved && %s moved/data/level.yaml "
                                      "--confine moved -o after.png && cmp before.png after.png",
                                      draw);
    cr_assert(!after.status && !strstr(after.err, "bough:"), "%s%s", after.out, after.err);
    return packed.out;
}

Test(pack, takes_what_a_scene_names_and_no_more) {
    write_crate("game/data/crate.yaml", "../wood.png");
    write_scene("game/data/level.yaml", "    - {type: Instance, source: crate.yaml}\n");
    succeed("cp art/images/planks.png game/wood.png && touch game/main.c && cp -r game copy && "
            "echo 'lives: 3' > game/data/rules.yaml");
    pack_and_compare("");
    cr_assert_str_eq(
        succeed("cd moved && find . -type f | grep -v 'fonts/\\|licences/' | sort"),
        "./data/crate.yaml\n./data/level.yaml\n./data/rules.yaml\n./play\n./wood.png\n");
    succeed("cmp copy/data/crate.yaml moved/data/crate.yaml && moved/play && "
            "test -s moved/fonts/DejaVuSans.ttf && grep -rq Bitstream moved && "
            "cmp moved/licences/bough.txt '" SOURCE_DIR "/LICENSE'");
}

Test(pack, brings_in_outside_files_and_keeps_text_as_text) {
    char nodes[2048];
    write_crate("art/a \"crate\", it's.yaml", scratch_path("art/images/planks.png"));
    write_crate("art/near.yaml", "images/bricks.png");
    write_crate("art/page.yaml", "images/flags.png");
    scratch_text("art/lift.lua", "function apply(self, target) target.translation = {0, 1, 0} end");
    succeed("bough new art/sample");
    snprintf(nodes, sizeof nodes,
             "    - type: Instance\n"
             "      source: ../../art/a \"crate\", it's.yaml # remark\n"
             "      controllers: [{type: ScriptController, path: \"../../art/lift.lua\"}]\n"
             "    - {type: Instance, source: '../../art/a \"crate\", it''s.yaml'}\n"
             "    - {type: Node, translation: [2, 0, 0], children: [{file: ../../art/near.yaml}]}\n"
             "    - {type: SoundSource, sound: {type: Sound, filename: %s}}\n"
             "    - {type: PagedNode, radius: 1, translation: [-2, 0, 0], ranges: [[0, 99]],\n"
             "       children: [{type: Page, file: ../../art/page.yaml}]}\n",
             scratch_path("art/sample/data/chime.wav"));
    write_scene("game/data/level.yaml", nodes);
    cr_assert(!strstr(pack_and_compare(""), "whole"));
    const char *level = file_contents(scratch_path("moved/data/level.yaml"), NULL);
    assert_contains(level, "it's.yaml\" # remark\n");
    assert_contains(level, "file: \"../outside/page.yaml\"}");
    succeed("cd moved/outside && test -s images/flags.png -a -s sample/data/chime.wav -a ! -e "
            "images/glow.png");
}

Test(pack, follows_links_to_folders) {
    write_crate("art/crate.yaml", "images/bricks.png");
    write_scene("game/data/level.yaml", "    - {type: Instance, source: kit/crate.yaml}\n");
    succeed("ln -s ../../art game/data/kit && ln -s .. art/images/up");
    pack_and_compare("");
    succeed("test -s moved/data/kit/images/glow.png -a ! -e moved/data/kit/images/up");
}

Test(pack, takes_the_side_files_of_gltf_and_nif) {
    write_crate("art/crate.yaml", "images/bricks.png");
    scratch_text(
        "art/flat.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
        " \"nodes\": [{\"mesh\": 0}], \"meshes\": [{\"primitives\": [{\"attributes\":"
        " {\"POSITION\": 0}}]}], \"accessors\": [{\"bufferView\": 0, \"count\": 3,"
        " \"componentType\": 5126, \"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0,"
        " \"byteLength\": 36}], \"buffers\": [{\"uri\": \"a%20b.bin\", \"byteLength\": 36}]}");
    scratch_file("art/a b.bin", (float[]){0, 0, 0, 3, 0, 0, 0, 3, 0}, 36);
    succeed("mkdir art/meshes && bough convert --nif-version 4.0.0.2 art/crate.yaml "
            "art/meshes/crate.nif && "
            "rm -r art/images && find art -iname '*.dds' -o -iname '*.tga' -o -name '*.png' | grep "
            "-q .");
    write_scene("game/data/level.yaml",
                "    - {type: Instance, source: ../../art/meshes/crate.nif, unit: 0.0142875}\n"
                "    - {type: Instance, source: ../../art/flat.gltf}\n");
    succeed("cp art/meshes/crate.nif crate.nif");
    cr_assert(!strstr(pack_and_compare(""), "whole"));
    succeed("cmp crate.nif moved/outside/meshes/crate.nif && test -s 'moved/outside/a b.bin'");
}

// Each of these two would not load on a player's machine as it is.
Test(pack, converts_what_needs_assimp_or_a_folder_of_textures) {
    write_crate("art/crate.yaml", "images/bricks.png");
    succeed("mkdir art/made art/far && bough convert --nif-version 4.0.0.2 art/crate.yaml "
            "art/made/crate.nif && "
            "mv art/made/crate.nif game/data && find art/made -type f -exec mv {} art/far ';'");
    scratch_text("game/data/flat.obj",
                 "mtllib flat.mtl\nusemtl a\nv 0 0 0\nv 3 0 0\nv 0 3 0\nf 1 2 3\n");
    scratch_text("game/data/flat.mtl", "newmtl a\nKd 1 0 0\n");
    write_scene("game/data/level.yaml",
                "    - {type: Instance, source: crate.nif, unit: 0.0142875}\n"
                "    - {type: Instance, source: flat.obj}\n");
    assert_contains(refusal("bough pack game/play -o out", 1), "crate.nif: texture '");
    const char *said = pack_and_compare("--textures art/far");
    assert_contains(said, "data/crate.nif is packed as one whole .bough file");
    assert_contains(said, "data/flat.obj is packed as one whole .bough file");
    cr_assert(!strstr(said, "level.yaml"));
    succeed("test ! -e moved/outside");
}

Test(pack, takes_a_source_out_of_an_archive) {
    static const char crate[] = "{bough: 1, root: {type: Mesh, geometry: {type: Box}}}";
    struct {
        char signature[4];
        uint32_t directory_at, directory_size;
        char name[56];
        uint32_t file_at, file_size;
        char file[sizeof crate];
    } pak = {{'P', 'A', 'C', 'K'}, 12, 64, "kit/crate.yaml", 76, sizeof crate - 1, ""};
    memcpy(pak.file, crate, sizeof crate);
    scratch_file("art/pak0.pak", &pak, sizeof pak);
    write_scene("game/data/level.yaml", "    - {type: Instance, source: kit/crate.yaml}\n");
    assert_contains(pack_and_compare("--archive art/pak0.pak"),
                    "level.yaml is packed as one whole");
}

Test(pack, converts_a_binary_scene_and_keeps_its_pages) {
    write_crate("art/page.yaml", "images/flags.png");
    write_scene("game/data/text.yaml",
                "    - {type: PagedNode, radius: 1, ranges: [[0, 99]],\n"
                "       children: [{type: Page, file: ../../art/page.yaml}]}\n");
    succeed(
        "cd game/data && bough convert text.yaml a.bough && mv a.bough level.yaml && rm text.yaml");
    assert_contains(pack_and_compare(""), "level.yaml is packed as one whole");
    succeed("test -s moved/outside/images/flags.png");
}

Test(pack, finds_the_pages_of_a_source_in_another_folder) {
    succeed("mkdir art/far");
    write_crate("art/far/page.yaml", "../images/flags.png");
    write_scene("art/street.yaml", "    - {type: PagedNode, radius: 1, ranges: [[0, 99]],\n"
                                   "       children: [{type: Page, file: far/page.yaml}]}\n");
    write_scene("game/data/level.yaml", "    - {type: Instance, source: ../../art/street.yaml}\n");
    pack_and_compare("");
    succeed("find moved -name page.yaml | grep -q .");
}

Test(pack, names_each_missing_file_and_who_wants_it) {
    write_crate("game/data/crate.yaml", "no.png");
    scratch_text("game/data/flat.obj", "mtllib no.mtl\nv 0 0 0\nv 3 0 0\nv 0 3 0\nf 1 2 3\n");
    write_scene(
        "game/data/level.yaml",
        "    - {type: Instance, source: crate.yaml}\n"
        "    - {type: Node, controllers: [{type: ScriptController, path: no.lua}]}\n"
        "    - {type: SoundSource, sound: {type: Sound, filename: no.wav}}\n"
        "    - {type: PagedNode, ranges: [[0, 9]], children: [{type: Page, file: no.yaml}]}\n");
    const char *said = refusal("bough pack game/play -o out", 1);
    assert_contains(said, "crate.yaml: missing image 'no.png'");
    assert_contains(said, "flat.obj: not read: 'no.mtl'");
    assert_contains(said, "level.yaml: missing script 'no.lua'");
    assert_contains(said, "level.yaml: missing sound 'no.wav'");
    assert_contains(said, "level.yaml: missing page 'no.yaml'");
    assert_contains(said, "5 missing");
    succeed("test ! -e out && bough pack game/play -o out --allow-missing");

    write_scene("game/data/crate.yaml", "    - {type: Instance, source: gone.glb}\n");
    said = refusal("bough pack game/play -o other --allow-missing", 1);
    assert_contains(said, "crate.yaml:6");
    assert_contains(said, "gone.glb");
    succeed("test ! -e other");
}

Test(pack, keeps_to_a_confined_folder_and_writes_over_nothing) {
    write_crate("game/data/level.yaml", "../../art/images/flags.png");
    assert_contains(refusal("bough pack game/play -o out --confine game", 1),
                    "is outside the folder");
    write_scene("game/data/level.yaml", "    - {type: PagedNode, ranges: [[0, 9]], children: "
                                        "[{type: Page, file: ../../art/notes}]}\n");
    scratch_text("art/notes", "not for players\n");
    assert_contains(refusal("bough pack game/play -o out --confine game", 1),
                    "the page '../../art/notes' is outside");
    assert_contains(refusal("bough pack game/play -o out", 1), "art/notes: ");
    write_crate("game/data/level.yaml", "../../art/images/flags.png");
    assert_contains(refusal("bough pack game/play -o art", 1), "art: it is there already");
    assert_contains(refusal("bough pack game/play", 2), "-o DIR");
    assert_contains(refusal("bough pack game/data/level.yaml game/data -o out", 1),
                    "no Linux or Windows program");
    succeed("test ! -e out -a ! -e art/play");
}

// With no run path at all, and a library that only another needs.
Test(pack, carries_a_programs_own_libraries) {
    scratch_text("inner.c", "int inner(void) { return 42; }\n");
    scratch_text("outer.c", "int inner(void);\nint outer(void) { return inner(); }\n");
    scratch_text("main.c", "int outer(void);\nstatic volatile char zeros[99999];\n"
                           "int main(void) { return outer() + zeros[99998]; }\n");
    succeed("touch game/data/a && cc -shared -fPIC inner.c -o art/libinner.so && "
            "cc -shared -fPIC outer.c -o art/libouter.so -Lart -linner && "
            "cc main.c -o game/play -Lart -louter -Wl,-rpath-link,art && "
            "cc main.c -no-pie -o game/fixed -Lart -louter -Wl,-rpath-link,art");
    assert_contains(refusal("bough pack game/play -o out", 1), "game/play: it needs 'libouter.so'");
    assert_contains(refusal("bough pack game/play -o out --libraries art", 0),
                    "the licence of 'art/libinner.so' was not found");
    succeed("bough pack game/fixed -o other --libraries art && rm -r art");
    refusal("out/play", 42);
    refusal("other/fixed", 42);
}

Test(pack, refuses_a_damaged_program) {
    succeed("touch game/data/a && head -c 900 /bin/true > game/play");
    assert_contains(refusal("bough pack game/play -o out", 1), "damaged or cut short");
    // Its import table is at an address that no section has.
    uint8_t exe[512] = {'M', 'Z', [60] = 64, [64] = 'P', 'E', [88] = 0x0B, 2, [209] = 0x10};
    scratch_file("game/play.exe", exe, sizeof exe);
    assert_contains(refusal("bough pack game/play.exe -o out", 1), "damaged or cut short");
}

Test(pack, lists_a_web_games_files_for_its_page) {
    succeed("mkdir -p kit/page kit/licences && touch game/play.js game/play.wasm game/data/é "
            "kit/page/index.html kit/licences/zlib.txt");
    assert_contains(refusal("bough pack game/play.js -o out --kit art", 1),
                    "install the kit for the web");
    succeed("bough pack game/play.js -o out --kit kit --title 'A \"game\"' && cd out && "
            "test -e index.html -a -e play.wasm -a -e licences/zlib.txt");
    const char *list = file_contents(scratch_path("out/game.json"), NULL);
    assert_contains(list, "\"title\": \"A \\\"game\\\"\"");
    assert_contains(list, "\"program\": \"play.js\"");
    assert_contains(list, "\"data/é\"");
    cr_assert(!strstr(list, "index.html"));
}
