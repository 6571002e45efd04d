// What decides how a file first looks: lights, markers, highlights, its front, and its textures.
#include "builder.h"

#include <string.h>

static const char *middle_pixel(const char *options) {
    CommandResult result =
        run_command("bough render a.nif -o a.png --size 9x9 --eye 0.3,0.3,1 --target 0.3,0.3,0 %s "
                    "&& convert a.png -alpha off -format '%%[hex:p{4,4}]' info:",
                    options);
    cr_assert_eq(result.status, 0, "%s", result.err);
    return result.out;
}

// A red light shines straight down, under the node that lists it.
static void place_lit_triangle(bool reaches) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .children = "1 3", .effects = reaches ? "4" : NULL);
    SHAPE("NiTriShape", 2, 0, .name = "card");
    add_triangle(nif);
    NODE("NiNode", .name = "AttachLight", .children = "4", .effects = "4");
    SPATIAL("NiDirectionalLight", .transform = "z12 0.0 0.0 1.0 0.0 1.0 0.0 -1.0 0.0 0.0 1.0",
            .then = "0 1.0 z12 1.0 0.0 0.0 z12");
    place_file("a.nif", finish(nif));
}

Test(looks, the_headlight_shines_on_what_no_light_reaches) {
    place_lit_triangle(false);
    cr_assert_str_eq(middle_pixel(""), "FFFFFF"); // 0.2 + 0.8
    cr_assert_str_eq(middle_pixel("--lights file"), "000000");
    place_lit_triangle(true);
    cr_assert_str_eq(middle_pixel(""), "FF0000");
    cr_assert_str_eq(middle_pixel("--lights head"), "FFFFFF");
    cr_assert_eq(run_command("bough render a.nif -o a.png --lights all").status, 2);
}

static Bytes marked(uint32_t version, const char *type, const char *value) {
    Nif *nif = &(Nif){.version = version};
    NODE("NiNode", .extra = 1, .children = "3 4 6");
    add_extra(nif, type, "BSX", 0, value);
    add_triangle(nif);
    SHAPE("NiTriShape", 2, 0, .name = "tri editormarker 2");
    NODE("NiNode", .name = "EditorMarker", .children = "5");
    SHAPE("NiTriShape", 2, 0, .name = "inner");
    SHAPE("NiTriShape", 2, 0, .name = "Tri Marker");
    return finish(nif);
}

Test(looks, markers_are_hidden_in_a_file_that_says_it_has_them) {
    const Bytes files[] = {
        marked(MORROWIND, "NiStringExtraData", "'NCO'"), marked(OBLIVION, "BSXFlags", "31"),
        marked(MORROWIND, "NiStringExtraData", "'MRK'"), marked(OBLIVION, "BSXFlags", "32")};
    for (size_t i = 0; i < BOUGH_COUNT_OF(files); i++) {
        BoughScene *scene;
        must(scene = try_load(files[i], (BoughLoadOptions){0}, &error));
        cr_assert_eq(bough_node_visible(node_named(scene, "tri editormarker 2")), i < 2);
        cr_assert_eq(bough_node_visible(node_named(scene, "inner")), i < 2);
        cr_assert(bough_node_visible(node_named(scene, "Tri Marker")));
        bough_release(scene);
    }
    place_file("a.nif", files[2]);
    assert_contains(run_command("bough info a.nif").out, "'inner': it is an editor marker");
    const char *out = run_command("bough info a.nif --markers").out;
    assert_contains(out, "Mesh 'inner', 3 vertices, 1 triangles\n");
}

Test(looks, highlights_need_a_specular_property) {
    for (int has = 0; has < 2; has++) {
        Nif *nif = &(Nif){.version = VERSION(20, 0, 0, 4)};
        NODE("NiNode", .name = "root", .properties = has ? "1 2" : "1");
        NAMED("NiMaterialProperty", .then = "z24 1.0 1.0 1.0 z12 0.0 1.0");
        NAMED("NiSpecularProperty", .then = "1h");
        const BoughSpecularState *state = state_at(load(nif), "root", BOUGH_STATE_SPECULAR);
        cr_assert_eq(state->enabled, has);
    }
}

Test(looks, a_shape_with_shader_maps_has_no_highlights) {
    Nif *nif = &(Nif){.version = VERSION(20, 0, 0, 4)};
    NODE("NiNode", .name = "root", .properties = "1 2");
    NAMED("NiTexturingProperty", .then = "2 7 F F F F F F F 1");
    put_map(nif, -1, 3, 2, 0, NULL);
    put(nif, "0");
    NAMED("NiSpecularProperty", .then = "1h");
    const BoughSpecularState *state = state_at(load(nif), "root", BOUGH_STATE_SPECULAR);
    cr_assert_not(state->enabled);
}

// Seen from above and to one side, the nearer of two triangles is in the lower half.
Test(looks, only_bethesdas_models_are_first_seen_from_plus_y) {
    for (uint32_t bethesda = 0; bethesda <= 11; bethesda += 11) {
        Nif *nif = &(Nif){.version = OBLIVION, .bethesda = bethesda};
        NODE("NiNode", .children = "1 2");
        SHAPE("NiTriShape", 3, 0, .transform = AT(0.0, 3.0, 0.0), .properties = "4");
        SHAPE("NiTriShape", 3, 0, .transform = AT(0.0, -3.0, 0.0), .properties = "5");
        add_triangle(nif);
        NAMED("NiMaterialProperty", .then = "z36 1.0 0.0 0.0 0.0 1.0");
        NAMED("NiMaterialProperty", .then = "z36 0.0 1.0 0.0 0.0 1.0");
        place_file("a.nif", finish(nif));
        CommandResult result = run_command(
            "bough render a.nif -o a.png --size 99x99 --background 0,0,0 && convert a.png -crop "
            "99x45+0+54 -format '%%[fx:maxima.r] %%[fx:maxima.g]' info:");
        cr_assert_str_eq(result.out, bethesda ? "1 0" : "0 1");
    }
}

static int red_found(const char *path) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .properties = "1");
    add_texturing(nif, 2, 0, NULL);
    add_texture(nif, path);
    BoughScene *scene =
        load_with(nif, (BoughLoadOptions){.path = scratch_path("art/units/a/a.nif")});
    BoughTextureState *state = state_at(scene, "root", BOUGH_STATE_TEXTURE);
    BoughImage image;
    return bough_texture_image(state->texture, &image, NULL) ? image.pixels[0] : -1;
}

Test(looks, textures_are_sought_in_bookart_and_shared) {
    place_file("textures/map.dds", red_dds(1));
    place_file("BookArt/map.dds", red_dds(2));
    place_file("art/Shared/team.dds", red_dds(3));
    place_file("art/Shared/own.dds", red_dds(4));
    place_file("art/units/a/own.dds", red_dds(5));
    cr_assert_eq(red_found("map.tga"), 1);
    cr_assert_eq(red_found("bookart\\Map.tga"), 2);
    cr_assert_eq(red_found("textures\\..\\bookart\\map.dds"), 2);
    cr_assert_eq(red_found("Team.bmp"), 3);
    cr_assert_eq(red_found("own.dds"), 5);
}

Test(looks, a_texture_may_be_a_nif_file_of_pixels) {
    Nif *nif = &(Nif){.version = MORROWIND};
    block(nif, "NiPixelData", "0 z16 24 z8 -1 1 3 1 1 0 3 77b 0b 0b");
    Bytes pixels = finish(nif);
    place_file("textures/rope.nif", pixels);
    cr_assert_eq(red_found("rope.nif"), 77);
    pixels.size -= 12;
    place_file("textures/torn.nif", pixels);
    cr_assert_eq(red_found("torn.nif"), -1);
    assert_contains(warnings, "texture 'torn.nif' cannot be used");
    place_file("textures/model.nif", sample_scene(MORROWIND));
    cr_assert_eq(red_found("model.nif"), -1);
    assert_contains(warnings, "a NIF file that holds no image");
}

Test(looks, each_of_three_sets_of_coordinates_is_drawn) {
    place_file("a.dds", dds_file(4, 1, 1, "0x41 0 32 0xFF 0xFF00 0xFF0000 0xFF000000",
                                 "0xFF0000FF 0xFF00FF00 0xFFFF0000 0xFFFFFFFF"));
    for (int set = 0; set < 3; set++) {
        Nif *nif = &(Nif){.version = MORROWIND};
        SHAPE("NiTriShape", 1, 0, .properties = "2");
        add_vertices(nif, "NiTriShapeData", 3, "z12 1.0 z12 1.0 z4", NULL, 3,
                     "0.1 0.0 0.1 0.0 0.1 0.0  0.4 0.0 0.4 0.0 0.4 0.0  0.6 0.0 0.6 0.0 0.6 0.0");
        put(nif, "1h 3 0h 1h 2h 0h");
        NAMED("NiTexturingProperty", .then = "0h 2 7");
        put_map(nif, 3, 3, 0, set, NULL);
        put(nif, "F F F F F F");
        add_texture(nif, "a.dds");
        place_file("a.nif", finish(nif));
        cr_assert_str_eq(middle_pixel(""), ((const char *[]){"FF0000", "00FF00", "0000FF"})[set]);
    }
}
