// The stages that glTF lacks, baked into its one colour texture.
#include "fixture.h"

#include <stdio.h>
#include <string.h>

#define PIXELS(width, rows)                                                                        \
    "filter: nearest, texture: {type: Texture, width: " #width ", height: 1, pixels: " rows "}"
#define RED_GREEN PIXELS(2, "[[200,0,0,255],[0,100,0,50]]")
#define WHOLE "[[0,0],[1,0],[1,1],[0,1]]"
#define TWICE "[[0,0],[2,0],[2,1],[0,1]]"

static BoughScene *scene;
static char lost[2048];

static void note_loss(void *context, const char *message) {
    (void)context;
    snprintf(lost + strlen(lost), sizeof lost - strlen(lost), "%s\n", message);
}

static void export_square(const char *coordinates, const char *states) {
    char text[2048];
    snprintf(text, sizeof text,
             "bough: 1\nroot: {type: Mesh, name: m, states: [%s], geometry: {type: VertexGeometry, "
             "positions: [[0,0,0],[1,0,0],[1,1,0],[0,1,0]], indices: [0,1,2,0,2,3], %s}}",
             states, coordinates);
    BoughScene *original;
    must(original = bough_load(scratch_text("in.yaml", text), NULL, &error));
    must(bough_save(original, scratch_path("out.glb"), &(BoughSaveOptions){.warn = note_loss},
                    &error));
    bough_release(original);
    must(scene = bough_load(scratch_path("out.glb"), NULL, &error));
    keep_scene(scene);
}

// The colour at this share of the way across the square.
static void assert_color(float across, int red, int green, int blue, int alpha) {
    BoughMesh *mesh = (BoughMesh *)bough_node_find(scene->root, "m");
    const BoughTextureState *state = state_of(&mesh->base, BOUGH_STATE_TEXTURE);
    const BoughVec2 *uvs = bough_geometry_data(bough_mesh_geometry(mesh))->uvs[state->uv_set];
    BoughImage image;
    must(bough_texture_image(state->texture, &image, &error));
    size_t x = (size_t)(across * uvs[1].x * (float)image.width) % image.width;
    const uint8_t *got = image.pixels + 4 * ((size_t)image.height / 2 * image.width + x);
    const int wanted[] = {red, green, blue, alpha};
    for (size_t i = 0; i < 4; i++) assert_near(got[i], wanted[i], 1);
}

Test(bake, stages_that_lie_alike_follow_the_formula) {
    export_square(
        "uv0: " TWICE,
        "{type: TextureState, " RED_GREEN "},"
        "{type: TextureState, stage: dark, tint: [0.5,1,1], " PIXELS(
            1,
            "[[255,51,0,0]]") "},"
                              "{type: TextureState, stage: detail, " PIXELS(
                                  1,
                                  "[[255,255,0,0]]") "},"
                                                     "{type: TextureState, stage: decal, " PIXELS(
                                                         2, "[[0,0,0,0],[0,0,250,51]]") "}");
    assert_color(0.6F, 200, 0, 0, 255);
    assert_color(0.9F, 0, 32, 50, 50);
    cr_assert_str_eq(lost, "");
}

Test(bake, a_decal_over_a_missing_base_keeps_its_picture) {
    export_square("uv0: " WHOLE, "{type: TextureState, texture: {type: Texture, path: team.bmp}},"
                                 "{type: TextureState, stage: decal, " RED_GREEN "}");
    assert_color(0.2F, 200, 0, 0, 255);
    assert_color(0.8F, 205, 225, 205, 255);
    assert_contains(lost, "team.bmp");
}

#define LIGHT_MAP                                                                                  \
    "{type: TextureState, stage: dark, uv_set: 2, " PIXELS(                                        \
        2, "[[255,255,255,255],[51,51,51,255]]") "}"

Test(bake, a_tiled_base_is_laid_out_under_its_light_map) {
    export_square("uv0: " TWICE ", uv2: " WHOLE, "{type: TextureState, " RED_GREEN "}," LIGHT_MAP);
    assert_color(0.1F, 200, 0, 0, 255);
    assert_color(0.4F, 0, 100, 0, 50);
    assert_color(0.6F, 40, 0, 0, 255);
    assert_color(0.9F, 0, 20, 0, 50);
    cr_assert_str_eq(lost, "");
}

Test(bake, a_stage_that_cannot_be_laid_out_is_named) {
    export_square("uv0: " TWICE ", uv2: [[0,0],[3,0],[3,1],[0,1]]",
                  "{type: TextureState, " RED_GREEN "}," LIGHT_MAP);
    assert_color(0.6F, 200, 0, 0, 255);
    assert_contains(lost, "textures on the dark stage");
}
