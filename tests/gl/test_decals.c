// Decals and blob shadows. The view looks down on a white floor at y = 0, with -z at the top.
#include "picture.h"

static BoughGeometry *square;
static BoughNode *ground;

static BoughNode *add_floor(void *parent, float x, float y, float half) {
    BoughNode *mesh = bough_node_new_mesh(parent, NULL, square, NULL);
    move_to(mesh, x, y, 0);
    bough_node_set_scale(mesh, bough_vec3(half, 1, 1));
    return mesh;
}

static void open_decals(void) {
    open_picture();
    view.eye = bough_vec3(0, 10, 0);
    view.up = bough_vec3(0, 0, -1);
    square = bough_plane_new(2, 2);
    ground = add_floor(root, 0, 0, 1);
}

static void close_decals(void) {
    bough_release(square);
    close_picture();
}

TestSuite(decals, .init = open_decals, .fini = close_decals, .timeout = 120);

static void set_size(BoughDecal *decal, float x, float y, float z) {
    must(bough_set_floats(decal, "size", (float[]){x, y, z}, 3, &error));
}

static BoughDecal *add_image(void *parent, uint32_t width, uint32_t height, const uint8_t *rgba) {
    BoughDecal *decal = add(parent, BoughDecal);
    BoughTexture *texture = bough_texture_new(width, height, rgba, NULL);
    must(bough_set_link(decal, "texture", texture, &error));
    bough_release(texture);
    return decal;
}

static BoughDecal *add_red(void *parent) {
    return add_image(parent, 1, 1, (uint8_t[]){255, 0, 0, 255});
}

static float place_of(int pixel) {
    return ((float)pixel + 0.5F) * 2 / SIDE - 1;
}

static float fade(float from, float to, float at) {
    float u = fminf(fmaxf((at - from) / (to - from), 0), 1);
    return 1 - u * u * (3 - 2 * u);
}

static void assert_red_between(int first, int last) {
    draw();
    for (int x = 0; x < SIDE; x++) {
        float rest = x >= first && x <= last ? 0 : 1;
        assert_pixel(x, 16, 1, rest, rest);
    }
}

Test(decals, a_blob_is_soft_and_round_and_fades_with_height) {
    BoughDecal *blob = add(root, BoughDecal);
    set_size(blob, 2, 2, 1);
    for (int quarters = 0; quarters < 5; quarters++) {
        move_to(blob, 0, (float)quarters / 4, 0);
        draw();
        for (int i = 0; i < SIDE * SIDE; i++) {
            float radius = hypotf(place_of(i % SIDE), 2 * place_of(i / SIDE));
            float left = 1 - 0.6F * fade(0.4F, 1, radius) * fade(0.5F, 1, (float)quarters / 4);
            assert_pixel(i % SIDE, i / SIDE, left, left, left);
        }
    }
}

Test(decals, an_image_is_upright_and_mixed_in_by_its_alpha) {
    BoughDecal *decal = add_image(
        root, 2, 2, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 51});
    for (int nearest = 0; nearest < 2; nearest++) {
        view.look.nearest_texels = nearest;
        draw();
        assert_pixel(7, 8, 1, 1, 1);
        assert_pixel(8, 8, 1, 0, 0);
        assert_pixel(23, 8, 0, 1, 0);
        assert_pixel(8, 23, 0, 0, 1);
        assert_pixel(23, 23, 0.8F, 0.8F, 0.8F);
        float green = nearest ? 0 : 3.5F / 8;
        assert_pixel(15, 8, 1 - green, green, 0);
    }
    cr_assert_eq(bough_renderer_counters(renderer).uploaded_bytes, 0);
    decal->opacity = 0.5F;
    ((uint8_t *)bough_edit_array(decal->texture, "pixels", NULL))[2] = 255;
    draw();
    assert_pixel(8, 8, 1, 0.5F, 1);
}

Test(decals, a_large_image_is_filtered_down) {
    static uint8_t stripes[300][1200][4];
    for (size_t i = 0; i < (size_t)300 * 1200; i++) {
        uint8_t *pixel = stripes[i / 1200][i % 1200];
        pixel[0] = i / 1200 % 2 ? 254 : 0;
        pixel[2] = i % 1200 < 600 ? 0 : 255;
        pixel[3] = 255;
    }
    add_image(root, 1200, 300, **stripes);
    draw();
    assert_pixel(10, 16, 0.5F, 0, 0);
    assert_pixel(21, 16, 0.5F, 0, 1);
}

Test(decals, lie_on_the_steps_in_their_box_and_not_on_a_floor_below_it) {
    move_to(ground, 0, -3, 0);
    add_floor(root, -0.375F, -0.25F, 0.125F);
    add_floor(root, -0.125F, 0, 0.125F);
    add_floor(root, 0.125F, 0.25F, 0.125F);
    add_floor(root, 0.75F, 0.75F, 0.25F); // above it
    set_size(add_red(root), 2, 1, 1);
    assert_red_between(8, 19);
}

Test(decals, miss_what_faces_away) {
    BoughDecal *decal = add_red(root);
    assert_red_between(8, 23);
    bough_node_set_rotation(&decal->base, (BoughQuat){1, 0, 0, 0});
    assert_red_between(0, -1);
    bough_node_set_rotation(&decal->base, bough_quat_axis_angle(bough_vec3(1, 0, 0), BOUGH_PI / 2));
    assert_red_between(0, -1);
}

Test(decals, one_that_is_carried_spares_its_carrier_and_no_other) {
    BoughNode *hero = add(root, BoughNode);
    add_floor(add(hero, BoughNode), -0.375F, 0.25F, 0.125F);
    BoughDecal *decal = add_red(hero);
    add_floor(hero, 0.375F, 0.25F, 0.125F);
    BoughNode *other = add(root, BoughNode);
    add_floor(other, 0.125F, 0.25F, 0.125F);
    BoughDecal *others = add(other, BoughDecal); // so that the hero has a shader that paints
    others->carried = true;
    others->color.w = 0;
    assert_red_between(8, 23);
    decal->carried = true;
    assert_red_between(12, 19);
    must(bough_set_number(other, "receives_decals", false, &error));
    assert_red_between(12, 15);
}

Test(decals, are_lit_shadowed_and_fogged_with_the_surface_but_keep_their_colour) {
    add_state(ground, BoughMaterial)->diffuse = (BoughVec4){0, 1, 0, 1};
    add_red(root);
    BoughLight *light = add(root, BoughLight);
    light->direction = bough_vec3(-0.6F, -0.8F, 0);
    light->color = bough_vec3(0.5F, 0.5F, 0.5F);
    light->ambient = bough_vec3(0.2F, 0.2F, 0.2F);
    light->shadows = true;
    add_floor(root, 3.5F, 4, 0.5F); // shadows the right half
    BoughFogState *fog = add_state(root, BoughFogState);
    fog->mode = BOUGH_FOG_LINEAR;
    fog->color = bough_vec3(0, 0, 1);
    fog->start = 0, fog->end = 40;
    for (int per_pixel = 0; per_pixel < 2; per_pixel++) {
        view.look.per_pixel_light = per_pixel;
        draw();
        assert_pixel(4, 16, 0, 0.6F * 0.75F, 0.25F);
        assert_pixel(12, 16, 0.6F * 0.75F, 0, 0.25F);
        assert_pixel(20, 16, 0.2F * 0.75F, 0, 0.25F);
    }
}

Test(decals, later_ones_lie_over_earlier_ones) {
    add_red(root);
    add_image(root, 1, 1, (uint8_t[]){0, 0, 255, 255})->opacity = 0.5F;
    add(root, BoughDecal);
    assert_middle(0.2F, 0, 0.2F);
}

Test(decals, a_thousand_take_no_draw_call_and_those_out_of_view_are_culled) {
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        BoughDecal *blob = add(root, BoughDecal);
        int x = i % SIDE, y = i / SIDE % SIDE;
        move_to(blob, place_of(x) + (i < SIDE * SIDE ? 0.0F : 9.0F), 0, place_of(y));
        set_size(blob, 0.1F, 0.1F, 0.1F);
        blob->color = (BoughVec4){(float)x / SIDE, (float)y / SIDE, 0, 1};
    }
    draw();
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) assert_pixel(x, y, (float)x / SIDE, (float)y / SIDE, 0);
    BoughRenderCounters counters = bough_renderer_counters(renderer);
    cr_assert(counters.decals == (size_t)SIDE * SIDE && counters.draw_calls == 1);
}

Test(decals, a_picture_has_sixty_four_images_which_go_with_their_textures) {
    BoughNode *group = add(root, BoughNode);
    draw();
    size_t resident = bough_renderer_counters(renderer).resident_bytes;
    for (int i = 1; i <= 70; i++) add_image(group, 1, 1, (uint8_t[]){(uint8_t)(3 * i), 0, 0, 255});
    assert_middle(3 * 64 / 255.0F, 0, 0);
    bough_node_set_visible(bough_node_child(group, 0), false);
    bough_node_detach(bough_node_child(group, 1));
    draw();
    assert_middle(3 * 66 / 255.0F, 0, 0);
    bough_node_detach(group);
    assert_middle(1, 1, 1);
    cr_assert_eq(bough_renderer_counters(renderer).resident_bytes, resident);
}

Test(decals, show_in_perspective_with_the_eye_in_their_box) {
    set_size(add_red(root), 1, 10, 1);
    view = (BoughView){.eye = {0, 1, 0}, .up = view.up, .fov = 90, .viewport = view.viewport};
    assert_red_between(8, 23);
}

Test(decals, show_in_a_mirror) {
    move_to(add_red(root), 0.5F, 0, 0);
    BoughMirrorNode *mirror = add(root, BoughMirrorNode);
    mirror->reflectance = 1;
    add_floor(mirror, 0, 0, 1);
    move_to(mirror, 0, 8, 0);
    bough_node_set_rotation(&mirror->base, (BoughQuat){1, 0, 0, 0});
    view.eye.y = 4;
    view.target.y = 8;
    assert_red_between(0, 15); // looking up, +x is to the left
}

Test(decals, an_image_that_does_not_decode_is_logged_once_and_left_out) {
    BoughDecal *decal = add(root, BoughDecal);
    BoughTexture *texture = bough_new(BoughTexture);
    must(bough_set_array(texture, "encoded", "junk", 4, 1, &error) &&
         bough_set_link(decal, "texture", texture, &error));
    bough_release(texture);
    assert_middle(1, 1, 1);
    assert_middle(1, 1, 1);
    cr_assert_eq(log_count, 1);
}

Test(decals, queries_pass_through_them) {
    move_to(add(root, BoughDecal), 0, 2, 0);
    draw();
    BoughHit hit = bough_pick(root, (BoughRay){{0.1F, 5, 0.2F}, {0, -1, 0}, false}, NULL, NULL);
    cr_assert_eq(&hit.mesh->base, ground);
    assert_near(hit.distance, 5, 1e-5);
}
