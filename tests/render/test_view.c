#include "stage.h"

TestSuite(views, .init = open_stage, .fini = close_stage, .timeout = 120);

static BoughVec3 on_screen(const BoughFrustum *frustum, BoughVec3 point) {
    BoughVec3 p = bough_affine_point(&frustum->world_to_eye, point);
    const float *m = frustum->projection;
    return bough_vec3_scale(bough_vec3(m[0] * p.x, m[5] * p.y, m[10] * p.z + m[14]),
                            1 / (m[11] * p.z + m[15]));
}

Test(views, the_projection_is_opengls) {
    view.viewport.width = 200;
    view.near = 1;
    view.far = 21;
    BoughFrustum frustum = bough_view_frustum(&view, bough_node_bound(root));
    assert_vec3(on_screen(&frustum, bough_vec3(2, 1, 9)), 1, 1, -1);
    assert_vec3(on_screen(&frustum, bough_vec3(-21, 0, -11)), -0.5F, 0, 1);
    assert_vec3(bough_frustum_point(&frustum, 0.5F, -1, 10), 10, -10, 0);
    view.height = 4;
    frustum = bough_view_frustum(&view, bough_node_bound(root));
    assert_vec3(on_screen(&frustum, bough_vec3(2, 2, -1)), 0.5F, 1, 0);
    assert_vec3(bough_frustum_point(&frustum, 0.5F, -1, 10), 2, -2, 0);
}

Test(views, a_camera_brings_its_own_axes_and_lens) {
    BoughCamera *camera = add(root, BoughCamera);
    camera->forward = bough_vec3(1, 0, 0);
    camera->up = bough_vec3(0, 0, 1);
    camera->fov = 90;
    camera->aspect = 3;
    camera->far = 0;
    move_to(camera, 0, 5, 0);
    bough_node_set_scale(&camera->base, bough_vec3(7, 7, 7));
    add_ball(root, "distant", 1e7F, 0, 0);
    view.camera = camera;
    cr_assert_str_eq(drawn(), "distant");
    assert_vec3(bough_frustum_point(bough_draw_list_frustum(list), 1, 1, 2), 2, -1, 2);
}

Test(views, looking_along_up_still_gives_axes) {
    view.eye = bough_vec3(0, 10, 0);
    add_ball(root, "ball", 9, 0, 9);
    cr_assert_str_eq(drawn(), "ball");
    assert_near(bough_affine_determinant(&bough_draw_list_frustum(list)->world_to_eye), 1, 1e-6);
}

Test(views, framing_fits_what_is_drawn_at_any_scale) {
    BoughNode *left = add_ball(root, "", 2, 0, 0);
    add_ball(root, "", 8, 0, 0);
    bough_node_set_visible(add_ball(root, "", 30, 0, 0), false);
    const float scales[] = {1e-4F, 1, 1e6F};
    for (size_t i = 0; i < 3; i++) {
        bough_node_set_scale(root, bough_vec3(scales[i], scales[i], scales[i]));
        bough_update(root, 0);
        view = (BoughView){.viewport = {0, 0, 100, 300}};
        bough_view_frame(&view, root, bough_vec3(0, 0, 1));
        assert_vec3(bough_vec3_scale(view.target, 1 / scales[i]), 5, 0, 0);
        cr_assert_gt(view.eye.z, 0);
        BoughFrustum frustum = bough_view_frustum(&view, bough_node_bound(root));
        BoughVec3 at = on_screen(&frustum, bough_node_bound(left).center);
        cr_assert(fabsf(at.x) > 0.5F && fabsf(at.x) < 1 && fabsf(at.z) < 1, "%g %g", at.x, at.z);
    }
}

Test(views, framing_keeps_the_direction_and_copes_with_nothing) {
    bough_update(root, 0);
    bough_view_frame(&view, root, bough_vec3(0, 1, 0));
    assert_vec3(view.eye, 0, 0, 1.04F * sqrtf(2));
}

Test(views, looks_have_names) {
    BoughLook look;
    for (const char *const *name = bough_look_names(); *name; name++) {
        must(bough_look_named(*name, &look, &error));
        must_fail(bough_look_named("n64", &look, &error), *name);
    }
    must(bough_look_named("psx", &look, &error));
    cr_assert(look.rows == 240 && look.affine_textures && look.snap_vertices);
}

Test(views, a_letterbox_is_the_middle_of_the_viewport_in_the_camera_s_shape) {
    BoughCamera *camera = add(root, BoughCamera);
    const struct {
        float aspect;
        BoughViewport want;
    } cases[] = {{1, {60, 20, 100, 100}},    {4, {10, 45, 200, 50}},    {2, {10, 20, 200, 100}},
                 {0, {10, 20, 200, 100}},    {NAN, {10, 20, 200, 100}}, {1e30F, {10, 69, 200, 1}},
                 {1e-30F, {109, 20, 1, 100}}};
    view = (BoughView){.camera = camera, .viewport = {10, 20, 200, 100}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        camera->aspect = cases[i].aspect;
        BoughViewport got = bough_view_letterbox(&view);
        cr_assert_arr_eq(&got, &cases[i].want, sizeof got, "aspect %g", camera->aspect);
    }
    view.camera = NULL;
    cr_assert_eq(bough_view_letterbox(&view).width, 200);
}
