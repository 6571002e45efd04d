// Viewports, the retro look, and the effects that take pictures of their own.
#include "picture.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

TestSuite(views, .init = open_picture, .fini = close_picture, .timeout = 120);

Test(views, viewports_and_overlays_leave_the_rest_alone) {
    bough_node_set_scale(add_patch(root, 0, 1, 0, 0, 1), bough_vec3(0.5F, 0.5F, 1));
    for (view.samples = 0; view.samples <= 4; view.samples += 4) {
        view.viewport = (BoughViewport){0, 0, SIDE, SIDE};
        view.background = bough_vec3(0, 0, 1);
        view.overlay = false;
        draw();
        view.viewport = (BoughViewport){24, 0, 8, 8};
        view.background = bough_vec3(0, 1, 0);
        draw();
        view.viewport = (BoughViewport){0, 24, 8, 8};
        view.overlay = true;
        assert_middle(1, 0, 0);
        assert_pixel(24, 24, 0, 1, 0);
        assert_pixel(28, 28, 1, 0, 0);
        assert_pixel(0, 0, 0, 0, 1);
        assert_pixel(4, 4, 1, 0, 0);
    }
    view.viewport.width = 0;
    must_fail(bough_render(renderer, root, &view, &error), "0 by 8");
}

Test(views, a_frozen_frustum_shows_what_was_culled) {
    add_patch(root, 0, 1, 0, 0, 1);
    move_to(add_patch(root, 0, 0, 1, 0, 1), 3, 0, 0);
    drawn();
    view.height = 8;
    must(bough_renderer_draw(renderer, list, &view, &error) &&
         bough_renderer_read(renderer, view.viewport, **pixels, &error));
    cr_assert_eq(covered(), 8 * 8);
    draw();
    cr_assert_eq(covered(), 2 * 8 * 8);
}

static bool can_multisample(void) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    return most >= 4;
}

Test(views, multisampling_blends_an_edge) {
    move_to(add_patch(root, 0, 1, 1, 1, 1), 1 + 1 / 32.0F, 0, 0); // halves the middle pixel
    view.samples = 4;
    if (can_multisample()) assert_middle(0.5F, 0.5F, 0.5F);
    view.samples = 1000;
    draw();
    assert_pixel(17, 16, 1, 1, 1);
}

Test(views, few_rows_are_scaled_up_without_filtering) {
    move_to(add_patch(root, 0, 1, 1, 1, 1), 1.2F, 0, 0);
    view.look.rows = 8; // so the edge, at 19.2, falls to a multiple of 4
    draw();
    cr_assert_eq(covered(), 12 * SIDE);
    assert_pixel(19, 16, 0, 0, 0);
    assert_pixel(20, 16, 1, 1, 1);
}

static int count_in_tile(int red) {
    int count = 0;
    for (int i = 0; i < 16; i++) count += pixels[8 + i / 4][8 + i % 4][0] == red;
    return count;
}

Test(views, sixteen_bit_colour_and_dither) {
    // 10.21 steps of 31, 20.26 of 63 and 30.64 of 31. So 3 pixels in 16 dither up in red.
    add_patch(root, 0, 84 / 255.0F, 82 / 255.0F, 252 / 255.0F, 1);
    view.look.color_16_bit = true;
    draw();
    cr_assert_arr_eq(pixels[16][16], ((uint8_t[]){82, 81, 255}), 3); // 10/31, 20/63 and 31/31
    view.look.dither = true;
    draw();
    cr_assert(count_in_tile(82) == 13 && count_in_tile(90) == 3);
    BoughDitherState *own = add_state(root, BoughDitherState);
    own->enabled = false;
    draw();
    cr_assert_eq(count_in_tile(82), 16);
    own->enabled = true;
    view.look.dither = false;
    draw();
    cr_assert(count_in_tile(82) == 13 && count_in_tile(90) == 3);
}

Test(views, snapped_vertices_land_on_whole_pixels) {
    move_to(add_patch(root, 0, 1, 1, 1, 1), 1 + 0.3F / 16, 0, 0);
    view.samples = 4;
    if (can_multisample()) assert_middle(0.75F, 0.75F, 0.75F);
    view.look.snap_vertices = true;
    assert_middle(1, 1, 1);

    // Red is how many pixels a centre is from the left edge.
    must(bough_set_text(add_state(root, BoughProgram), "fragment",
                        "void main() { bough_fragment(vec4(bough_uv0.x * 32., 0, 0, 1)); }",
                        &error));
    view.samples = 0;
    assert_middle(0.5F, 0, 0);
    view.look.snap_vertices = false;
    assert_middle(0.2F, 0, 0);
}

Test(views, affine_textures_ignore_perspective) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    add_four_colors(quad, BOUGH_TEXTURE_BASE);
    // It fills the picture, with its left edge 2 away and its right edge 6.
    must(bough_set_array(quad->geometry, "positions",
                         (float[]){-2, -2, 8, 6, -6, 4, 6, 6, 4, -2, 2, 8}, 4, 3, &error));
    view.height = 0;
    draw();
    assert_pixel(23, 1, 1, 0, 0);
    assert_pixel(24, 1, 0, 1, 0);
    view.look.affine_textures = true;
    draw();
    assert_pixel(15, 1, 1, 0, 0);
    assert_pixel(16, 1, 0, 1, 0);
    view.fov = 60; // which clips it on every side
    draw();
    for (int y = 0; y < 16; y++) {
        assert_pixel(15, y, 1, 0, 0);
        assert_pixel(16, y, 0, 1, 0);
    }
}

Test(views, the_sky_is_behind_everything_and_turns_with_its_node) {
    BoughSkyBox *sky = add(root, BoughSkyBox);
    BoughTexture *texture = bough_texture_new(1, 6, six_colors, NULL);
    must(bough_set_link(sky, "texture", texture, &error));
    bough_release(texture);
    view.height = 0;
    view.look.nearest_texels = true;
    assert_middle(1, 1, 0);
    view.target = bough_vec3(10, 0, 0); // between -z and +x
    draw();
    assert_pixel(10, 16, 1, 1, 0);
    assert_pixel(22, 16, 1, 0, 0);
    view.target = bough_vec3(0, 0, 0);
    bough_node_set_rotation(&sky->base, bough_quat_axis_angle(bough_vec3(0, 1, 0), BOUGH_PI / 2));
    assert_middle(1, 0, 0);
    add_patch(root, -10, 0.5F, 0.5F, 0.5F, 1);
    assert_middle(0.5F, 0.5F, 0.5F);
}

Test(views, a_render_texture_shows_its_camera_upright_in_the_same_frame) {
    BoughNode *poster = add_patch(root, 0, 1, 1, 1, 1);
    add_four_colors(poster, BOUGH_TEXTURE_BASE);
    move_to(poster, 100, 0, 0);
    BoughCamera *camera = add(root, BoughCamera);
    camera->fov = 90;
    move_to(camera, 100, 0, 2);
    BoughRenderTexture *texture = bough_new(BoughRenderTexture);
    texture->background = bough_vec3(0.2F, 0.2F, 0.2F);
    must(bough_set_link(texture, "camera", camera, &error));
    must(bough_set_link(add_state(add_patch(root, 0, 1, 1, 1, 1), BoughTextureState), "texture",
                        texture, &error));
    bough_release(texture);
    draw();
    assert_pixel(2, 2, 0.2F, 0.2F, 0.2F);
    assert_pixel(12, 12, 1, 0, 0);
    assert_pixel(20, 12, 0, 1, 0);
    assert_pixel(12, 20, 0, 0, 1);
    move_to(camera, 0, 0, 2); // now it sees its own last picture, at half the size
    draw();
    assert_pixel(14, 14, 1, 0, 0);
    assert_pixel(10, 10, 0.2F, 0.2F, 0.2F);
}

static void look_in_a_mirror(void) {
    BoughMirrorNode *mirror = add(root, BoughMirrorNode);
    mirror->normal = bough_vec3(0, 0, 1);
    mirror->reflectance = 0.75F;
    add_patch(mirror, 0, 0, 0, 1, 1);
    // These face the mirror, so only their images can be seen.
    BoughNode *red = add_patch(root, 0, 1, 0, 0, 1), *behind = add_patch(root, -0.5F, 0, 1, 0, 1);
    bough_node_set_rotation(red, (BoughQuat){0, 1, 0, 0});
    bough_node_set_rotation(behind, (BoughQuat){0, 1, 0, 0});
    move_to(red, 1, 1, 3);
    for (view.samples = 0; view.samples <= 4; view.samples += 4) {
        draw();
        assert_pixel(24, 8, 0.75F, 0, 0.25F);
        assert_pixel(8, 8, 0, 0, 0.25F);
        assert_pixel(24, 24, 0, 0, 0.25F);
    }
    // In perspective the image is 3 behind the mirror and 4 from the eye, so its corner at 2 is at
    // 0.5.
    view = (BoughView){.eye = {0, 0, 1}, .fov = 90, .near = 0.1F, .viewport = view.viewport};
    draw();
    assert_pixel(23, 8, 0.75F, 0, 0.25F);
    assert_pixel(24, 8, 0, 0, 0.25F);
}

Test(views, a_mirror_shows_what_is_before_it) {
    look_in_a_mirror();
}

static void throw_shadows(void) {
    BoughShadowNode *ground = add(root, BoughShadowNode);
    ground->normal = bough_vec3(0, 0, 1);
    ground->color = (BoughVec4){0, 0, 1, 0.5F};
    add_patch(ground, 0, 1, 1, 1, 1);
    BoughLight *light = add(root, BoughLight);
    light->direction = bough_vec3(-1, 0, -1);
    BoughNode *casters = add(root, BoughNode);
    for (int i = 0; i < 2; i++) { // out of view, and one over the other, which darkens no more
        BoughNode *caster = add_quad(casters, 0);
        move_to(caster, 4 + (float)i, 0, 4 + (float)i);
        bough_node_set_scale(caster, bough_vec3(0.25F, 0.25F, 1));
    }
    move_to(add_quad(casters, 0), -3, 0, -3); // under the ground
    must(bough_set_link(ground, "light", light, &error) &&
         bough_list_append(ground, "casters", casters, &error));
    must(bough_list_append(ground, "casters", casters, &error) &&
         bough_list_append(ground, "casters", bough_node_child(casters, 0), &error));
    assert_middle(0.5F, 0.5F, 1);
    cr_assert_eq(bough_renderer_counters(renderer).meshes, 1 + 3, "each caster counts once");
    assert_pixel(19, 16, 0.5F, 0.5F, 1);
    assert_pixel(20, 16, 1, 1, 1);
    light->kind = BOUGH_LIGHT_POINT;
    move_to(light, 10, 0, 10); // twice as high as the upper caster
    draw();
    assert_pixel(23, 16, 0.5F, 0.5F, 1);
    assert_pixel(24, 16, 1, 1, 1);
    move_to(light, 3, 0, 3); // lower than both
    assert_middle(1, 1, 1);
}

Test(views, a_shadow_falls_where_the_light_throws_it) {
    throw_shadows();
}

static void use_vertex_shader(void *node, const char *text) {
    must(bough_set_text(add_state(node, BoughProgram), "vertex", text, &error));
}

// It does not call bough_vertex.
static const char bare_vertex_shader[] =
    "void main() {\n"
    "    bough_front = bough_material[0];\n"
    "    gl_Position = bough_projection * vec4(vec4(bough_in_position, 1) * bough_in_to_eye, 1);\n"
    "} // with no end of line";

Test(views, a_mirror_clips_a_vertex_shader_of_your_own) {
    use_vertex_shader(root, bare_vertex_shader);
    look_in_a_mirror();
    cr_assert_eq(log_count, 0, "%s", logged);
}

Test(views, so_does_a_shadow) {
    use_vertex_shader(root, bare_vertex_shader);
    throw_shadows();
    cr_assert_eq(log_count, 0, "%s", logged);
}

Test(views, a_mirror_clips_where_a_vertex_shader_leaves_the_vertex) {
    BoughMirrorNode *mirror = add(root, BoughMirrorNode);
    mirror->normal = bough_vec3(0, 0, 1);
    mirror->reflectance = 1;
    add_patch(mirror, 0, 0, 0, 1, 1);
    BoughNode *red = add_patch(root, 0.25F, 1, 0, 0, 1);
    bough_node_set_rotation(red, (BoughQuat){0, 1, 0, 0});
    // It leans through the mirror: its world z is 0.25 + y.
    use_vertex_shader(red, "void main() { bough_vertex(bough_in_position, bough_in_normal);\n"
                           "vec3 lean = vec4(0, 0, -bough_in_position.y, 0) * bough_in_to_eye;\n"
                           "gl_Position += bough_projection * vec4(lean, 0); }");
    draw();
    assert_pixel(16, 19, 1, 0, 0);
    assert_pixel(16, 20, 0, 0, 0);
}
