// The `bough` program on NIF files.
#include "builder.h"

#include <stdlib.h>
#include <string.h>

static const char *output_of(const char *command) {
    CommandResult result = run_command("%s", command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err);
    return result.out;
}

Test(commands, info_lists_what_is_dropped) {
    place_file("a.nif", sample_physics(OBLIVION));
    const char *out = output_of("bough info a.nif");
    assert_contains(out, "read from NIF 20.0.0.5");
    assert_contains(out, "parsed and dropped: 1 NiCollisionData, 1 bhkCollisionObject,");
    assert_contains(out, "not drawn: the scene has no meshes");
    assert_contains(output_of("bough info a.nif --json"),
                    "{\"type\": \"bhkBoxShape\", \"count\": 1}");
}

Test(commands, names_keep_their_bytes_and_are_shown_in_the_encoding) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "\xCC\xE5\xF7\x1B", .extra = 1);
    add_extra(nif, "NiTextKeyExtraData", "", 0,
              "2 0.0 '\xC1\xE5\xE3: Start' 1.0 '\xC1\xE5\xE3: Stop'");
    place_file("a.nif", finish(nif));
    output_of("bough convert a.nif b.yaml && bough convert b.yaml c.bough");
    assert_contains(output_of("bough info c.bough"), "Node '\u00cc\u00e5\u00f7\\x1B'");
    assert_contains(output_of("bough info c.bough --encoding 1251"),
                    "Node '\u041c\u0435\u0447\\x1B'");
    output_of("bough trace c.bough --encoding 1251 --clip \u0411\u0435\u0433");
    cr_assert_eq(run_command("bough info a.nif --encoding klingon").status, 2);
}

Test(commands, an_archive_is_listed_and_a_model_opened_by_its_inner_path) {
    Packed files[] = {{"meshes", "a.nif", sample_animation(MORROWIND), true},
                      {"textures", "lost.dds", red_dds(1), false}};
    place_file("a.bsa", oblivion_archive(files, 2, 103, 3));
    assert_contains(output_of("bough info a.bsa"), "131  textures\\lost.dds\n");
    assert_contains(output_of("bough info a.bsa --json"), "\"path\": \"meshes\\\\a.nif\"");
    const char *out = output_of("bough info --archive a.bsa 'Meshes\\A.nif'");
    assert_contains(out, "clip 0 'Run'");
    cr_assert_null(strstr(out, "missing texture"));
    CommandResult result = run_command("bough info --archive a.bsa meshes/b.nif");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "did you mean 'meshes/a.nif'?");
}

Test(commands, info_says_why_each_mesh_is_not_drawn) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .children = "2 3 5 6 7 8 9 10 11");
    add_triangle(nif);
    SHAPE("NiTriShape", 1, 0, .name = "flagged", .flags = 1);
    NODE("RootCollisionNode", .name = "hull", .children = "4");
    SHAPE("NiTriShape", 1, 0, .name = "inner");
    NODE("NiSwitchNode", .name = "choice", .children = "4", .then = "3");
    SHAPE("NiTriShape", 1, 0, .name = "point", .transform = "z12 " UNTURNED " 0.0");
    SHAPE("NiTriShape", 1, 0, .name = "ghost", .properties = "12 13");
    SHAPE("NiTriShape", 1, 0, .name = "cut", .properties = "14 15");
    SHAPE("NiTriShape", 1, 0, .name = "never", .properties = "17");
    SHAPE("NiTriShape", 0, 0, .name = "empty");
    SHAPE("NiTriShape", 1, 0, .name = "fine", .properties = "12");
    add_material(nif, 0, 0);
    NAMED("NiAlphaProperty", .then = "0xEDh 0b");
    NAMED("NiAlphaProperty", .then = "0x1200h 128b");
    add_texturing(nif, 16, 0, NULL);
    add_texture(nif, "faint.dds");
    NAMED("NiStencilProperty", .then = "0h 1b z28");
    place_file("a.nif", finish(nif));
    place_file("faint.dds", dds_file(1, 1, 1, "2 0 8 0 0 0 0xFF", "128b"));
    const char *out = output_of("bough info a.nif");
    static const char *const reasons[] = {"Mesh 'flagged': it is marked hidden",
                                          "Node 'hull': it is collision geometry",
                                          "Mesh 'inner': SwitchNode 'choice' chooses another",
                                          "Mesh 'point': its triangles have no area",
                                          "Mesh 'ghost': its material is too transparent",
                                          "Mesh 'cut': its texture is transparent",
                                          "Mesh 'never': its stencil test never passes",
                                          "Mesh 'empty': it has no vertices"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(reasons); i++) assert_contains(out, reasons[i]);
    cr_assert_null(strstr(out, "'fine':"));
}

Test(commands, render_goes_round_to_the_front_and_explains_an_empty_picture) {
    Nif *nif = &(Nif){.version = MORROWIND};
    SHAPE("NiTriShape", 1, 0, .name = "card",
          .transform = "z12 1.0 0.0 0.0 0.0 0.0 -1.0 0.0 1.0 0.0 1.0");
    add_triangle(nif);
    place_file("a.nif", finish(nif));
    CommandResult result =
        run_command("bough render a.nif -o a.png --size 32x32 && identify -format %%k a.png");
    cr_assert_null(strstr(result.err, "nothing shows"), "%s", result.err);
    cr_assert_gt(strtol(result.out, NULL, 10), 1, "the picture has one colour");
    assert_contains(run_command("bough render a.nif -o a.png --size 32x32 --eye 0,5,0").err,
                    "nothing shows: Mesh 'card': it is one-sided, and faces away");
}
