#include "picture.h"

TestSuite(raster, .init = open_picture, .fini = close_picture, .timeout = 120);

Test(raster, winding_and_mirroring) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    BoughCullState *cull = add_state(root, BoughCullState);
    for (int turned = 0; turned < 2; turned++)
        for (int mirrored = 0; mirrored < 2; mirrored++)
            for (cull->faces = 0; cull->faces <= BOUGH_CULL_NONE; cull->faces++) {
                bough_node_set_rotation(quad, (BoughQuat){0, (float)turned, 0, turned ? 0 : 1});
                bough_node_set_scale(root, bough_vec3(mirrored ? -1 : 1, 1, 1));
                draw();
                bool seen = cull->faces != (turned ? BOUGH_CULL_BACK : BOUGH_CULL_FRONT);
                cr_assert_eq(covered(), seen ? SIDE * SIDE : 0, "%d %d %d", turned, mirrored,
                             cull->faces);
            }
}

Test(raster, states_are_inherited_and_do_not_leak) {
    BoughNode *quads[4], *group = add(root, BoughNode);
    for (int i = 0; i < 4; i++) {
        quads[i] = add_quad(i < 3 ? group : root, 0);
        bough_node_set_scale(quads[i], bough_vec3(0.25F, 1, 1));
        move_to(quads[i], (float)i * 0.5F - 0.75F, 0, 0);
    }
    BoughMaterial *red = add_state(group, BoughMaterial);
    red->diffuse = (BoughVec4){1, 0, 0, 1};
    add_state(quads[1], BoughMaterial)->diffuse = (BoughVec4){0, 1, 0, 1};
    add_texture(group, BOUGH_TEXTURE_BASE, 1, 1, (uint8_t[]){102, 102, 102, 255});
    add_state(quads[2], BoughTextureState);
    draw();
    assert_pixel(4, 16, 0.4F, 0, 0);
    assert_pixel(12, 16, 0, 0.4F, 0);
    assert_pixel(20, 16, 1, 0, 0);
    assert_pixel(28, 16, 1, 1, 1);
    red->base.override = true;
    draw();
    assert_pixel(12, 16, 0.4F, 0, 0);
}

Test(raster, blending_is_back_to_front_whatever_the_tree_order) {
    view.background = bough_vec3(0, 0, 1);
    BoughNode *red = add_patch(root, 1, 1, 0, 0, 0.5F);
    add_patch(root, 0, 0, 1, 0, 0.5F);
    assert_middle(1, 0, 0); // alpha alone does not blend
    add_state(root, BoughBlendState);
    assert_middle(0.5F, 0.25F, 0.25F);
    move_to(red, 0, 0, -1);
    assert_middle(0.25F, 0.5F, 0.25F);
    ((BoughMaterial *)bough_list_at(red, "states", 0))->opacity = 0.5F;
    assert_middle(0.125F, 0.5F, 0.375F);
}

Test(raster, every_blend_factor_and_equation) {
    const float source = 0.6F, alpha = 0.25F, behind = 0.2F;
    const float factors[] = {1,     0,         source, 1 - source, behind, 1 - behind,
                             alpha, 1 - alpha, 1,      0,          0};
    view.background = bough_vec3(behind, 0, 0);
    BoughBlendState *blend = add_state(add_patch(root, 0, source, 0, 0, alpha), BoughBlendState);
    for (BoughBlendFactor factor = 0; factor <= BOUGH_FACTOR_SRC_ALPHA_SATURATE; factor++) {
        blend->source = factor;
        blend->destination =
            factor < BOUGH_FACTOR_SRC_ALPHA_SATURATE ? 9 - factor : BOUGH_FACTOR_ONE;
        assert_middle(source * factors[factor] + behind * factors[blend->destination], 0, 0);
    }
    const float results[] = {0.8F, 0.4F, 0, behind, source};
    blend->source = blend->destination = BOUGH_FACTOR_ONE;
    for (blend->equation = 0; blend->equation <= BOUGH_BLEND_MAX; blend->equation++)
        assert_middle(results[blend->equation], 0, 0);
}

static bool holds(BoughCompare compare, int a, int b) {
    return (bool[]){true, a<b, a == b, a <= b, a> b, a != b, a >= b, false}[compare];
}

Test(raster, every_alpha_comparison) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    add_texture(quad, BOUGH_TEXTURE_BASE, 3, 1,
                (uint8_t[]){255, 0, 0, 127, 255, 0, 0, 128, 255, 0, 0, 129})
        ->filter = BOUGH_FILTER_NEAREST;
    BoughAlphaTestState *test = add_state(quad, BoughAlphaTestState);
    test->threshold = 128 / 255.0F;
    for (test->compare = 0; test->compare <= BOUGH_COMPARE_NEVER; test->compare++) {
        draw();
        for (int i = 0; i < 3; i++) assert_pixel(5 + 11 * i, 16, holds(test->compare, i, 1), 0, 0);
    }
}

Test(raster, every_depth_comparison) {
    add_patch(root, 0, 0, 0, 1, 1);
    BoughNode *red = add_patch(root, 0, 1, 0, 0, 1);
    BoughDepthState *depth = add_state(red, BoughDepthState);
    for (depth->compare = 0; depth->compare <= BOUGH_COMPARE_NEVER; depth->compare++)
        for (int further = -1; further <= 1; further++) {
            move_to(red, 0, 0, (float)-further);
            bool passes = holds(depth->compare, further, 0);
            assert_middle(passes, 0, !passes);
        }
}

Test(raster, depth_is_tested_and_written_separately) {
    add_state(root, BoughOrderState)->sorted = false;
    BoughDepthState *first = add_state(add_patch(root, 1, 1, 0, 0, 1), BoughDepthState);
    BoughDepthState *second = add_state(add_patch(root, 0, 0, 1, 0, 1), BoughDepthState);
    first->test = false;
    assert_middle(1, 0, 0);
    first->write = false;
    assert_middle(0, 1, 0);
    first->write = true;
    second->test = false;
    assert_middle(0, 1, 0);
}

Test(raster, polygon_offset_settles_a_tie) {
    add_patch(root, 0, 1, 0, 0, 1);
    BoughNode *decal = add_patch(root, 0, 0, 1, 0, 1);
    add_state(decal, BoughDepthState)->compare = BOUGH_COMPARE_LESS;
    assert_middle(1, 0, 0);
    BoughOffsetState *offset = add_state(decal, BoughOffsetState);
    offset->units = -4;
    assert_middle(0, 1, 0);
    offset->units = 0;
    offset->factor = -1;
    assert_middle(1, 0, 0);
    bough_node_set_rotation(root, bough_quat_axis_angle(bough_vec3(0, 1, 0), 1));
    assert_middle(0, 1, 0);
}

Test(raster, every_stencil_action) {
    BoughStencilState *seed = add_state(add_patch(root, 0, 0, 0, 1, 1), BoughStencilState);
    seed->reference = 6;
    seed->on_pass = BOUGH_STENCIL_REPLACE;
    BoughStencilState *act = add_state(add_patch(root, -1, 0, 1, 0, 1), BoughStencilState);
    act->reference = 40;
    BoughStencilState *probe = add_state(add_patch(root, 1, 1, 0, 0, 1), BoughStencilState);
    probe->compare = BOUGH_COMPARE_EQUAL;
    const uint32_t results[] = {6, 0, 40, 7, 5, 249};
    for (act->on_depth_fail = 0; act->on_depth_fail <= BOUGH_STENCIL_INVERT; act->on_depth_fail++) {
        probe->reference = results[act->on_depth_fail];
        assert_middle(1, 0, 0);
        probe->reference++;
        assert_middle(0, 0, 1);
    }
    act->on_depth_fail = BOUGH_STENCIL_KEEP;
    act->compare = BOUGH_COMPARE_NEVER;
    act->on_fail = BOUGH_STENCIL_INVERT;
    act->write_mask = 3; // so 6 becomes 5
    probe->reference = 0x85;
    probe->mask = 0x7F;
    assert_middle(1, 0, 0);
}

Test(raster, wireframe_by_state_and_by_view) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    bough_node_set_scale(quad,
                         bough_vec3(17 / 32.0F, 17 / 32.0F, 1)); // edges through pixel centres
    BoughWireframeState *wireframe = add_state(quad, BoughWireframeState);
    for (int by_view = 0; by_view < 2; by_view++) {
        wireframe->enabled = !by_view;
        view.wireframe = by_view;
        draw();
        assert_pixel(7, 16, 1, 1, 1);
        assert_pixel(12, 12, 0, 0, 0);
    }
    view.wireframe = false;
    draw();
    assert_pixel(12, 12, 1, 1, 1);
}

Test(raster, lines_and_points_without_normals_are_not_lit) {
    add(root, BoughLight)->intensity = 0;
    const BoughVec3 ends[] = {{-15 / 32.0F, 1 / 32.0F, 0}, {17 / 32.0F, 1 / 32.0F, 0}};
    BoughGeometry *geometry = bough_geometry_new(
        &(BoughVertexOptions){
            .primitive = BOUGH_PRIMITIVE_LINES, .vertex_count = 2, .positions = ends},
        NULL);
    bough_node_new_mesh(root, NULL, geometry, NULL);
    draw();
    cr_assert_eq(covered(), 16);
    assert_pixel(16, 15, 1, 1, 1);
    must(bough_set_text(geometry, "primitive", "points", &error));
    draw();
    cr_assert_eq(covered(), 2);
    assert_pixel(8, 15, 1, 1, 1);
    bough_release(geometry);
}
