// Every expected colour is worked out from the equation in scene/texture_state.h.
#include "picture.h"

#include <string.h>
#include <unistd.h>

static BoughNode *quad;

static void open_textured(void) {
    open_picture();
    quad = add_patch(root, 0, 1, 1, 1, 1);
}

TestSuite(textures, .init = open_textured, .fini = close_picture, .timeout = 120);

static BoughTextureState *add_plain(BoughTextureStage stage, uint8_t red, uint8_t green,
                                    uint8_t blue, uint8_t alpha) {
    return add_texture(quad, stage, 1, 1, (uint8_t[]){red, green, blue, alpha});
}

// The initials of the colours along a row, at every fourth pixel.
static const char *row(int y) {
    static char initials[9];
    draw();
    for (int i = 0; i < 8; i++) {
        const uint8_t *p = pixels[y][4 * i + 2];
        initials[i] = "krgybmcw"[(p[0] > 127) | (p[1] > 127) << 1 | (p[2] > 127) << 2];
    }
    return initials;
}

Test(textures, the_first_row_is_at_the_top) {
    BoughTextureState *state = add_four_colors(quad, BOUGH_TEXTURE_BASE);
    cr_assert_str_eq(row(2), "rrrrgggg");
    cr_assert_str_eq(row(30), "bbbbwwww");
    state->uv_set = 1;
    cr_assert_str_eq(row(2), "wwwwbbbb");
    must(bough_set_array(quad->geometry, "uv1", NULL, 0, 2, &error));
    cr_assert_str_eq(row(2), "rrrrgggg");
}

Test(textures, wrapping_and_transforms) {
    BoughTextureState *state = add_four_colors(quad, BOUGH_TEXTURE_BASE);
    state->scale = (BoughVec2){2, 2};
    cr_assert_str_eq(row(18), "rrggrrgg");
    state->wrap_u = BOUGH_WRAP_CLAMP;
    cr_assert_str_eq(row(18), "rrgggggg");
    state->wrap_u = state->wrap_v = BOUGH_WRAP_MIRROR;
    cr_assert_str_eq(row(18), "bbwwwwbb");
    state->wrap_u = state->wrap_v = BOUGH_WRAP_REPEAT;
    state->offset.x = 0.25F;
    cr_assert_str_eq(row(2), "rggrrggr");
    state = add_four_colors(quad, BOUGH_TEXTURE_BASE);
    state->rotation = 90;
    state->center = (BoughVec2){0.5F, 0.5F};
    cr_assert_str_eq(row(2), "bbbbrrrr");
}

Test(textures, filters_and_mip_levels) {
    BoughTextureState *state = add_four_colors(quad, BOUGH_TEXTURE_BASE);
    state->filter = BOUGH_FILTER_LINEAR;
    state->wrap_v = BOUGH_WRAP_CLAMP;
    draw();
    assert_pixel(12, 0, 1 - 4.5F / 16, 4.5F / 16, 0); // the texels' centres are at 8 and 24
    view.look.nearest_texels = true;
    draw();
    assert_pixel(12, 0, 1, 0, 0);
    view.look.nearest_texels = false;
    state->scale = (BoughVec2){SIDE * 2, 0};
    state->offset.x = 0.25F;
    assert_middle(1, 0, 0);
    state->mipmap = BOUGH_MIPMAP_NEAREST;
    assert_middle(0.5F, 0.5F, 0.5F);
}

Test(textures, apply_modes) {
    ((BoughMaterial *)bough_list_at(quad, "states", 0))->diffuse = (BoughVec4){0.5F, 1, 0, 0.5F};
    add_state(quad, BoughBlendState); // over black, so the picture is colour times alpha
    BoughTextureState *base = add_plain(BOUGH_TEXTURE_BASE, 255, 51, 204, 102);
    assert_middle(0.5F * 0.2F, 0.2F * 0.2F, 0);
    base->apply = BOUGH_APPLY_REPLACE;
    assert_middle(0.4F, 0.2F * 0.4F, 0.8F * 0.4F);
    base->apply = BOUGH_APPLY_DECAL;
    assert_middle(0.7F * 0.5F, 0.68F * 0.5F, 0.32F * 0.5F);
}

Test(textures, each_stage_in_turn) {
    ((BoughMaterial *)bough_list_at(quad, "states", 0))->diffuse = (BoughVec4){0.5F, 0.5F, 0.5F, 1};
    add_plain(BOUGH_TEXTURE_BASE, 255, 204, 102, 255);
    assert_middle(0.5F, 0.4F, 0.2F);
    add_plain(BOUGH_TEXTURE_DARK, 102, 255, 255, 0);
    assert_middle(0.2F, 0.4F, 0.2F);
    add_plain(BOUGH_TEXTURE_DETAIL, 255, 51, 102, 0);
    assert_middle(0.4F, 0.16F, 0.16F);
    add_plain(BOUGH_TEXTURE_DECAL, 0, 255, 0, 51);
    assert_middle(0.32F, 0.228F, 0.128F);
    add_plain(BOUGH_TEXTURE_DECAL2, 0, 0, 255, 51);
    assert_middle(0.256F, 0.1824F, 0.2024F);
    add_plain(BOUGH_TEXTURE_GLOW, 255, 0, 51, 0)->tint = bough_vec3(0.1F, 1, 1);
    assert_middle(0.356F, 0.1824F, 0.4024F);
    add_plain(BOUGH_TEXTURE_SPHERE, 102, 102, 0, 255);
    assert_middle(0.756F, 0.5824F, 0.4024F);
    add_plain(BOUGH_TEXTURE_GLOSS, 51, 255, 0, 255);
    assert_middle(0.436F, 0.5824F, 0.4024F);
}

static void face(float x, float y, float z) {
    BoughVec3 normal = {x, y, z};
    must(bough_set_array(quad->geometry, "normals", (BoughVec3[]){normal, normal, normal, normal},
                         4, 3, &error));
}

Test(textures, a_sphere_map_is_looked_up_by_the_normal) {
    add_plain(BOUGH_TEXTURE_BASE, 0, 0, 0, 255);
    add_four_colors(quad, BOUGH_TEXTURE_SPHERE);
    face(-1, 1, 2);
    assert_middle(1, 0, 0);
    face(1, 1, 2);
    assert_middle(0, 1, 0);
    face(-1, -1, 2);
    assert_middle(0, 0, 1);
}

Test(textures, a_cube_map_is_looked_up_in_the_world) {
    add_plain(BOUGH_TEXTURE_BASE, 0, 0, 0, 255);
    add_texture(quad, BOUGH_TEXTURE_CUBE, 1, 6, six_colors)->filter = BOUGH_FILTER_NEAREST;
    assert_middle(0, 0, 1);
    face(1, 0, 1);
    assert_middle(1, 0, 0);
    face(0, -1, 1);
    assert_middle(1, 0, 1);
    view.up = bough_vec3(1, 0, 0);
    assert_middle(1, 0, 1);
}

Test(textures, one_that_is_no_use_is_logged_once_and_left_out) {
    BoughTexture *texture = add_plain(BOUGH_TEXTURE_BASE, 0, 0, 0, 255)->texture;
    must(bough_set_array(texture, "pixels", NULL, 0, 4, &error) &&
         bough_set_array(texture, "encoded", "words", 5, 1, &error));
    assert_middle(1, 1, 1);
    assert_middle(1, 1, 1);
    cr_assert_eq(log_count, 1);
    add_plain(BOUGH_TEXTURE_CUBE, 0, 0, 0, 255);
    assert_middle(1, 1, 1);
    assert_contains(logged, "six faces");
}

Test(textures, pixels_and_vertices_may_change_every_frame) {
    BoughTexture *texture = add_plain(BOUGH_TEXTURE_BASE, 0, 0, 255, 255)->texture;
    for (int frame = 1; frame <= 3; frame++) {
        *(uint8_t *)bough_edit_array(texture, "pixels", NULL) = 51 * frame;
        BoughVec3 *corners = bough_edit_array(quad->geometry, "positions", NULL);
        corners[0].x = corners[3].x = -0.25F * (float)frame;
        assert_middle(0.2F * frame, 0, 1);
        cr_assert_eq(covered(), (16 + 4 * frame) * SIDE);
    }
}

Test(textures, a_saved_scene_draws_the_same_with_its_images_gone) {
    const uint8_t rgba[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    must(bough_save_png(scratch_path("four.png"), rgba, 2, 2, &error));
    // A triangle with corners (-1, 1), (-1, -3) and (3, 1), then its coordinates.
    const float numbers[] = {-1, 1, 0, -1, -3, 0, 3, 1, 0, 0, 0, 0, 2, 2, 0};
    scratch_file("model.bin", numbers, sizeof numbers);
    const char *model = scratch_text(
        "model.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], "
                      "\"nodes\": [{\"mesh\": 0}],"
                      "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, "
                      "\"TEXCOORD_0\": 1}, \"material\": 0}]}],"
                      "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": "
                      "{\"index\": 0}, \"metallicFactor\": 0}}],"
                      "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"four.png\"}],"
                      "\"buffers\": [{\"uri\": \"model.bin\", \"byteLength\": 60}], "
                      "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 60}],"
                      "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, "
                      "\"type\": \"VEC3\", \"min\": [-1, -3, 0], \"max\": [3, 1, 0]},"
                      "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": "
                      "3, \"type\": \"VEC2\"}]}");
    bough_node_detach(quad);
    uint8_t first[sizeof pixels];
    for (int saved = 0; saved < 2; saved++) {
        BoughScene *scene;
        must(scene = bough_load(saved ? scratch_path("model.bough") : model, NULL, &error));
        if (!saved) must(bough_save(scene, scratch_path("model.bough"), NULL, &error));
        bough_release(root);
        root = bough_retain(scene->root);
        bough_release(scene);
        cr_assert_str_eq(row(8), "rrrrgggg");
        if (!saved) memcpy(first, pixels, sizeof first);
        if (!saved) cr_assert_eq(unlink(scratch_path("four.png")), 0);
    }
    cr_assert_arr_eq(pixels, first, sizeof first);
}
