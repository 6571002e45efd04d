// Copies that differ in their lights and poses still go in one call.
#include "render/gl/renderer_internal.h"

#include "picture.h"

TestSuite(instancing, .init = open_picture, .fini = close_picture, .timeout = 120);

enum {
    COLUMNS = 4
};

static float column_x(int column) {
    return ((float)column + 0.5F) * 2 / COLUMNS - 1;
}

static int column_pixel(int column) {
    return (2 * column + 1) * SIDE / COLUMNS / 2;
}

// Small squares in a row, of one geometry.
static void add_row(BoughNode *squares[COLUMNS]) {
    for (int i = 0; i < COLUMNS; i++) {
        squares[i] =
            i ? bough_node_new_mesh(root, NULL, squares[0]->geometry, NULL) : add_quad(root, 0);
        move_to(squares[i], column_x(i), 0, 0);
        bough_node_set_scale(squares[i], bough_vec3(0.2F, 0.2F, 0.2F));
    }
}

// Its ambient term alone lights what is within its range, whichever way that faces.
static BoughLight *add_glow(float x, float z, float range, BoughVec3 color) {
    BoughLight *light = add(root, BoughLight);
    light->kind = BOUGH_LIGHT_POINT;
    light->color = light->specular = bough_vec3(0, 0, 0);
    light->ambient = color;
    light->range = range;
    move_to(&light->base, x, 0, z);
    return light;
}

static void assert_lit_columns(size_t most_calls) {
    // The corners are 0.2 from the middle each way.
    float window = 1 - powf(0.08F / (0.3F * 0.3F), 2);
    draw();
    for (int i = 0; i < COLUMNS; i++)
        assert_pixel(column_pixel(i), SIDE / 2, window * (float)(i + 1) / 4, window, 0);
    cr_assert_leq(bough_renderer_counters(renderer).draw_calls, most_calls);
}

Test(instancing, each_copy_has_its_own_eight_of_many_lights) {
    BoughNode *squares[COLUMNS];
    add_row(squares);
    for (int i = 0; i < COLUMNS; i++)
        for (int n = 0; n < 8; n++)
            add_glow(column_x(i), 0, 0.3F, bough_vec3((float)(i + 1) / 32, 0.125F, 0));
    assert_lit_columns(1);
    renderer->largest_buffer_texture = 110; // room for two choices
    assert_lit_columns(2);
    cr_assert_eq(bough_renderer_counters(renderer).draw_calls, 2);
}

Test(instancing, chosen_lights_shine_at_each_pixel_as_others_do) {
    add_quad(root, 0);
    view.look.per_pixel_light = true;
    BoughLight *spot = add_glow(0, 2, 4, bough_vec3(0, 0, 0)), *sun = add(root, BoughLight);
    spot->kind = BOUGH_LIGHT_SPOT;
    spot->color = bough_vec3(1, 0, 0);
    spot->spot_angle = 10;
    sun->color = bough_vec3(0, 0.5F, 0);
    sun->ambient = bough_vec3(0, 0, 0.25F);
    for (int round = 0; round < 2; round++) {
        assert_middle(1 - powf(2.0F / 4, 4), 0.5F, 0.25F);
        assert_pixel(2, 2, 0, 0.5F, 0.25F);
        for (int i = 0; i < 20; i++) add_glow(50, 0, 1, bough_vec3(1, 1, 1));
    }
}

Test(instancing, copies_of_a_deformed_mesh_keep_their_own_poses) {
    BoughNode *squares[COLUMNS];
    add_row(squares);
    BoughGeometry *geometry = squares[0]->geometry;
    const BoughVec3 up[] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    must(bough_set_array(geometry, "joints", (uint32_t[]){1, 1, 1, 1}, 4, 1, &error) &&
         bough_set_array(geometry, "weights", (float[]){1, 1, 1, 1}, 4, 1, &error) &&
         bough_set_array(geometry, "morph_positions", up, 4, 3, &error));
    add_state(root, BoughMaterial)->lit = false;
    BoughAffine identity = bough_affine_identity();
    for (int i = 0; i < COLUMNS; i++) {
        BoughSkin *skin = bough_new(BoughSkin);
        must(bough_skin_add_bone(skin, root, &identity, &error) &&
             bough_skin_add_bone(skin, squares[i], &identity, &error) &&
             bough_set_link(squares[i], "skin", skin, &error) &&
             bough_set_floats(squares[i], "morph_weights", (float[]){2.5F * (float)i - 3.75F}, 1,
                              &error));
        bough_release(skin);
    }
    for (size_t calls = 1; calls <= 4; calls *= 4) {
        draw();
        cr_assert_eq(bough_renderer_counters(renderer).draw_calls, calls);
        cr_assert_eq(bough_renderer_counters(renderer).deformed, COLUMNS);
        for (int x = 0; x < COLUMNS; x++)
            for (int y = 0; y < COLUMNS; y++)
                assert_pixel(column_pixel(x), column_pixel(COLUMNS - 1 - y), x == y, x == y,
                             x == y);
        renderer->largest_buffer_texture = 60; // room for one
    }
}

Test(instancing, textures_with_the_same_bytes_are_uploaded_once) {
    const char *files[2];
    size_t sizes[2];
    for (size_t i = 0; i < 2; i++) {
        must(bough_save_png(scratch_path("a.png"), (uint8_t[]){i ? 0 : 255, i ? 255 : 0, 0, 255}, 1,
                            1, &error));
        files[i] = file_contents(scratch_path("a.png"), &sizes[i]);
    }
    BoughNode *squares[COLUMNS];
    BoughTexture *texture = NULL;
    add_row(squares);
    add_state(root, BoughMaterial)->lit = false;
    for (int i = 0; i < COLUMNS; i++) {
        texture = bough_new(BoughTexture);
        must(bough_set_array(texture, "encoded", files[0], sizes[0], 1, &error) &&
             bough_set_link(add_state(squares[i], BoughTextureState), "texture", texture, &error));
        bough_release(texture);
    }
    draw();
    cr_assert_eq(bough_renderer_counters(renderer).textures, 1);
    must(bough_set_array(texture, "encoded", files[1], sizes[1], 1, &error));
    draw();
    cr_assert_eq(bough_renderer_counters(renderer).textures, 2);
    for (int i = 0; i < COLUMNS; i++) assert_pixel(column_pixel(i), SIDE / 2, i < 3, i == 3, 0);
    bough_node_detach(squares[3]);
    draw();
    cr_assert_eq(bough_renderer_counters(renderer).textures, 1);
}
