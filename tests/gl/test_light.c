// Every expected colour is worked out from the equation in scene/material.h.
#include "picture.h"

static BoughNode *quad;
static BoughMaterial *material;

static void open_lit(void) {
    open_picture();
    quad = add_quad(root, 0);
    material = add_state(quad, BoughMaterial);
    material->diffuse = (BoughVec4){1, 0.5F, 0.25F, 1};
}

TestSuite(light, .init = open_lit, .fini = close_picture, .timeout = 120);

#define assert_brightness(share) assert_middle(share, (share)*0.5F, (share)*0.25F)

static BoughLight *add_light(BoughLightKind kind) {
    BoughLight *light = add(root, BoughLight);
    light->kind = kind;
    return light;
}

Test(light, the_headlight_shines_until_there_is_a_light) {
    bough_node_set_rotation(quad, bough_quat_axis_angle(bough_vec3(0, 1, 0), BOUGH_PI / 3));
    assert_brightness(0.2F + 0.8F * 0.5F);
    view.no_headlight = true;
    assert_brightness(0);
    view.no_headlight = false;
    bough_node_set_visible(&add_light(BOUGH_LIGHT_POINT)->base, false);
    assert_brightness(0);
}

Test(light, ambient_and_emissive) {
    BoughLight *light = add_light(BOUGH_LIGHT_AMBIENT);
    light->color = bough_vec3(0.2F, 0.2F, 0.2F);
    light->intensity = 2;
    assert_brightness(0.4F);
    material->tint_ambient = false;
    material->ambient = bough_vec3(0.5F, 1, 0);
    material->emissive = bough_vec3(0.1F, 0.9F, 0.3F);
    assert_middle(0.3F, 1, 0.3F);
    material->lit = false;
    assert_middle(1, 1, 0.55F);
}

Test(light, directional_lights_add_up) {
    BoughLight *first = add_light(BOUGH_LIGHT_DIRECTIONAL);
    first->direction = bough_vec3(4, 0, -3);
    assert_brightness(0.6F);
    BoughLight *behind = add_light(BOUGH_LIGHT_DIRECTIONAL);
    bough_node_set_rotation(&behind->base, (BoughQuat){0, 1, 0, 0});
    behind->ambient = bough_vec3(0.1F, 0.1F, 0.1F);
    assert_brightness(0.7F);
    // Of these nine, the six strongest join the two.
    for (int i = 1; i <= 9; i++) add_light(BOUGH_LIGHT_DIRECTIONAL)->intensity = 0.005F * (float)i;
    assert_brightness(0.7F + 0.005F * (4 + 5 + 6 + 7 + 8 + 9));
}

Test(light, a_point_light_at_the_vertices_and_at_the_pixels) {
    BoughLight *light = add_light(BOUGH_LIGHT_POINT);
    move_to(light, 0, 0, 2);
    light->attenuation = bough_vec3(0.5F, 0.25F, 0.125F);
    light->ambient = bough_vec3(0.25F, 0.25F, 0.25F);
    float to_corner = sqrtf(6);
    assert_brightness((0.25F + 2 / to_corner) / (0.5F + 0.25F * to_corner + 0.125F * 6));
    view.look.per_pixel_light = true;
    assert_brightness(1.25F / 1.5F);
}

Test(light, a_spot_fades_from_its_axis_and_ends_at_its_angle) {
    view.look.per_pixel_light = true;
    BoughLight *light = add_light(BOUGH_LIGHT_SPOT);
    move_to(light, 1 / 32.0F, -1 / 32.0F, 1); // over the middle pixel
    light->spot_angle = 30;
    light->spot_exponent = 4;
    assert_brightness(1);
    float share = powf(1 / sqrtf(1.25F), 4 + 1); // half a unit aside, which is 26.6 degrees
    assert_pixel(24, 16, share, share / 2, share / 4);
    assert_pixel(26, 16, 0, 0, 0); // 32 degrees
}

Test(light, a_highlight_is_added_after_the_texture) {
    add_light(BOUGH_LIGHT_DIRECTIONAL)->direction = bough_vec3(sqrtf(3), 0, -1);
    add_texture(quad, BOUGH_TEXTURE_BASE, 1, 1, (uint8_t[]){51, 0, 0, 255});
    material->specular = bough_vec3(0.5F, 1, 0);
    material->shininess = 4;
    float highlight = 9 / 16.0F; // cos(30 degrees) to the fourth
    for (int per_pixel = 0; per_pixel < 2; per_pixel++) {
        view.look.per_pixel_light = per_pixel;
        assert_middle(0.1F + highlight / 2, highlight, 0);
    }
    add_state(root, BoughSpecularState)->enabled = false;
    assert_middle(0.1F, 0, 0);
}

Test(light, normals_survive_uneven_scale_mirroring_and_flattening) {
    add_light(BOUGH_LIGHT_DIRECTIONAL);
    BoughNode *group = add(root, BoughNode);
    must(bough_node_reparent(quad, group, BOUGH_KEEP_LOCAL, &error));
    bough_node_set_rotation(quad, bough_quat_axis_angle(bough_vec3(0, 1, 0), BOUGH_PI / 4));
    bough_node_set_scale(group, bough_vec3(3, 1, 4)); // the normal becomes (1/3, 0, 1/4)
    assert_brightness(0.6F);
    bough_node_set_scale(group, bough_vec3(-3, 1, 4));
    assert_brightness(0.6F);
    bough_node_set_scale(group, bough_vec3(3, 1, 0));
    assert_brightness(1);
}

Test(light, triangles_without_normals_are_lit_by_their_faces) {
    must(bough_set_array(quad->geometry, "normals", NULL, 0, 3, &error));
    bough_node_set_rotation(quad, bough_quat_axis_angle(bough_vec3(1, 0, 0), BOUGH_PI / 3));
    add_light(BOUGH_LIGHT_DIRECTIONAL)->direction = bough_vec3(0, 1, 0);
    assert_brightness(sqrtf(3) / 2);
}

Test(light, a_back_face_is_lit_from_its_own_side) {
    bough_node_set_rotation(quad, (BoughQuat){0, 1, 0, 0});
    BoughCullState *cull = add_state(quad, BoughCullState);
    cull->faces = BOUGH_CULL_NONE;
    for (int per_pixel = 0; per_pixel < 2; per_pixel++) {
        view.look.per_pixel_light = per_pixel;
        cull->flip_normals = true;
        assert_brightness(1);
        cull->flip_normals = false;
        assert_brightness(0.2F);
    }
}

Test(light, vertex_colour_modes) {
    add_light(BOUGH_LIGHT_DIRECTIONAL)->intensity = 0.5F;
    BoughVec4 paint = {0.2F, 0.4F, 0.8F, 1};
    must(bough_set_array(quad->geometry, "colors", (BoughVec4[]){paint, paint, paint, paint}, 4, 4,
                         &error));
    assert_middle(0.1F, 0.1F, 0.1F);
    BoughVertexColorState *state = add_state(root, BoughVertexColorState);
    state->mode = BOUGH_VERTEX_COLOR_IGNORE;
    assert_brightness(0.5F);
    state->mode = BOUGH_VERTEX_COLOR_DIFFUSE;
    assert_middle(0.1F, 0.2F, 0.4F);
    state->mode = BOUGH_VERTEX_COLOR_EMISSIVE;
    assert_middle(0.7F, 0.65F, 0.925F);
    state->emissive_only = true;
    assert_middle(0.2F, 0.4F, 0.8F);
}

Test(light, flat_shading_takes_the_last_vertex) {
    BoughVec4 black = {0, 0, 0, 1};
    must(bough_set_array(quad->geometry, "colors",
                         (BoughVec4[]){black, black, {1, 1, 1, 1}, {1, 0, 0, 1}}, 4, 4, &error));
    draw();
    float up = 7.5F / SIDE; // in the lower triangle, the white corner's share is the height
    assert_pixel(28, 24, up, up / 2, up / 4);
    add_state(root, BoughShadeState)->flat = true;
    draw();
    assert_pixel(28, 24, 1, 0.5F, 0.25F);
    assert_pixel(2, 8, 1, 0, 0);
}

Test(light, fog_modes) {
    BoughFogState *fog = add_state(root, BoughFogState);
    fog->color = bough_vec3(0, 0, 0);
    fog->start = 6;
    fog->end = 16;
    fog->density = 0.05F;
    assert_brightness(0.6F);
    fog->mode = BOUGH_FOG_EXP;
    assert_brightness(expf(-0.5F));
    fog->mode = BOUGH_FOG_EXP2;
    assert_brightness(expf(-0.25F));
    fog->mode = BOUGH_FOG_LINEAR;
    fog->relative = true; // near is 1 and far is 21
    fog->start = 0.25F;
    fog->end = 1;
    fog->color = bough_vec3(0, 0, 1);
    float left = 11 / 15.0F;
    assert_middle(left, left / 2, left / 4 + 1 - left);
    fog->enabled = false;
    assert_brightness(1);
}

Test(light, radial_fog_is_thicker_at_the_edge) {
    BoughFogState *fog = add_state(root, BoughFogState);
    fog->color = bough_vec3(0, 0, 0);
    fog->end = 4;
    fog->radial = true;
    view.eye.z = 2;
    draw();
    float left = 1 - sqrtf(4 + 2 * powf(31 / 32.0F, 2)) / 4;
    assert_pixel(0, 0, left, left / 2, left / 4);
}
