#include "stage.h"

TestSuite(states, .init = open_stage, .fini = close_stage, .timeout = 120);

static void *material_of(const BoughNode *mesh) {
    drawn();
    return bough_draw_state(draw_of(mesh), BOUGH_STATE_MATERIAL);
}

Test(states, the_nearest_wins_and_is_popped) {
    BoughNode *before = add_ball(root, "", 0, 0, 0), *group = add(root, BoughNode);
    BoughNode *inside = add_ball(group, "", 0, 0, 0), *after = add_ball(root, "", 0, 0, 0);
    cr_assert_null(material_of(inside));
    BoughMaterial *outer = add_state(root, BoughMaterial), *inner = add_state(group, BoughMaterial);
    cr_assert(material_of(before) == outer && material_of(inside) == inner &&
              material_of(after) == outer);
    BoughNode *set_by;
    cr_assert_eq(bough_node_effective_state(inside, BOUGH_STATE_MATERIAL, &set_by), inner);
    cr_assert_eq(set_by, group);
}

Test(states, override_and_protect) {
    BoughNode *mesh = add_ball(root, "", 0, 0, 0), *below = add_ball(mesh, "", 0, 0, 0);
    BoughMaterial *top = add_state(root, BoughMaterial), *own = add_state(mesh, BoughMaterial);
    BoughMaterial *lowest = add_state(below, BoughMaterial);
    top->base.override = true;
    cr_assert(material_of(mesh) == top && material_of(below) == top);
    own->base.protect = true;
    cr_assert(material_of(mesh) == own && material_of(below) == lowest);
}

Test(states, of_two_on_one_node_the_later_counts) {
    BoughNode *mesh = add_ball(root, "", 0, 0, 0);
    add_state(mesh, BoughMaterial)->base.override = true;
    BoughMaterial *later = add_state(mesh, BoughMaterial);
    cr_assert_eq(material_of(mesh), later);
}

Test(states, a_branch_inherits_from_above_it) {
    BoughMaterial *material = add_state(root, BoughMaterial);
    add(root, BoughLight);
    BoughNode *mesh = add_ball(add(root, BoughNode), "", 0, 0, 0);
    must(bough_update(root, 0) && bough_cull(list, mesh, &view, &error));
    size_t lights;
    bough_draw_lights(draw_of(mesh), &lights);
    cr_assert(bough_draw_state(draw_of(mesh), BOUGH_STATE_MATERIAL) == material && lights == 1);
}

Test(states, every_kind_has_a_stack_of_its_own) {
    bool seen[BOUGH_STATE_KINDS] = {0};
    for (size_t i = 0; i < bough_type_count(); i++) {
        const BoughType *type = bough_type_at(i);
        if (type->parent != BOUGH_TYPE(BoughState)) continue;
        size_t stages = type == BOUGH_TYPE(BoughTextureState) ? BOUGH_TEXTURE_CUBE + 1 : 1;
        for (size_t stage = 0; stage < stages; stage++) {
            void *state = bough_node_new_state(root, type, NULL);
            if (stage) must(bough_set_number(state, "stage", stage, &error));
            BoughStateKind kind = bough_state_kind(state);
            cr_assert(kind < BOUGH_STATE_KINDS && !seen[kind], "%s", type->name);
            seen[kind] = true;
        }
    }
    BoughNode *mesh = add_ball(root, "", 0, 0, 0);
    drawn();
    for (BoughStateKind kind = 0; kind < BOUGH_STATE_KINDS; kind++)
        cr_assert_eq(bough_state_kind(bough_draw_state(draw_of(mesh), kind)), kind);
}

// The culler goes down the tree with interned sets; bough_node_effective_state goes up it.
Test(states, both_ways_of_resolving_agree_on_random_trees) {
    uint64_t seed = 5;
    const BoughType *types[] = {BOUGH_TYPE(BoughMaterial), BOUGH_TYPE(BoughFogState),
                                BOUGH_TYPE(BoughCullState)};
    BoughState *pool[18];
    for (size_t i = 0; i < 18; i++) {
        pool[i] = bough_object_new(types[i % 3], NULL);
        pool[i]->override = random_below(&seed, 3) == 0;
        pool[i]->protect = random_below(&seed, 3) == 0;
    }
    BoughNode *nodes[600] = {root};
    for (size_t i = 1; i < 600; i++) {
        nodes[i] = add_ball(nodes[random_below(&seed, i)], "", 0, 0, 0);
        for (size_t n = random_below(&seed, 4); n--;)
            bough_node_add_state(nodes[i], pool[random_below(&seed, 18)], NULL);
    }
    drawn();
    for (size_t i = 1; i < 600; i++)
        for (BoughStateKind kind = 0; kind < BOUGH_STATE_KINDS; kind++)
            cr_assert_eq(bough_draw_state(draw_of(nodes[i]), kind),
                         bough_node_effective_state(nodes[i], kind, NULL));
    for (size_t i = 0; i < 18; i++) bough_release(pool[i]);
}

Test(states, opaque_draws_are_grouped_and_blended_ones_go_back_to_front) {
    BoughNode *glass = add(root, BoughNode);
    add_state(glass, BoughBlendState);
    add_ball(glass, "near", 0, 0, 3);
    add_state(add_ball(glass, "far", 0, 0, -3), BoughMaterial);
    add_ball(glass, "middle", 5, 0, 0); // the furthest from the eye, but not along the view
    add_ball(glass, "tie", 0, 0, 0);
    BoughMaterial *red = add_state(add_ball(root, "red1", 0, 0, 0), BoughMaterial);
    BoughMaterial *blue = add_state(add_ball(root, "blue1", 0, 0, 0), BoughMaterial);
    bough_node_add_state(add_ball(root, "red2", 0, 0, 0), red, NULL);
    bough_node_add_state(add_ball(root, "blue2", 0, 0, 0), blue, NULL);
    cr_assert_str_eq(drawn(), "red1 red2 blue1 blue2 far middle tie near");
    BoughOrderState *order = add_state(root, BoughOrderState);
    order->sorted = false;
    cr_assert_str_eq(drawn(), "near far middle tie red1 blue1 red2 blue2");
}

Test(states, layers_come_before_all_else) {
    add_state(add_ball(root, "top", 0, 0, 0), BoughOrderState)->layer = INT32_MAX;
    add_state(add_ball(root, "blended", 0, 0, 0), BoughBlendState);
    add_state(add_ball(root, "unsorted", 0, 0, 0), BoughBlendState)->sorted = false;
    add_state(add_ball(root, "stencilled", 0, 0, 0), BoughStencilState);
    add_ball(root, "opaque", 0, 0, 0);
    BoughNode *under = add_ball(root, "under", 0, 0, 0);
    add_state(under, BoughOrderState)->layer = -1;
    add_state(under, BoughBlendState);
    cr_assert_str_eq(drawn(), "under opaque unsorted stencilled blended top");
}

static size_t lights_on(const BoughNode *mesh, const BoughLight *const **lights) {
    size_t count;
    drawn();
    *lights = bough_draw_lights(draw_of(mesh), &count);
    return count;
}

Test(states, lights_accumulate_down_the_tree) {
    BoughNode *group = add(root, BoughNode), *inner = add_ball(group, "", 0, 0, 0),
              *outer = add_ball(root, "", 0, 0, 0);
    BoughLight *lamp = add(root, BoughLight), *torch = add(root, BoughLight);
    BoughSwitchNode *mains = add(root, BoughSwitchNode);
    BoughLight *sun = add(add(mains, BoughNode), BoughLight);
    lamp->scope = torch->scope = BOUGH_LIGHT_SCOPE_LISTED;
    must(bough_list_append(group, "lights", torch, &error) &&
         bough_list_append(inner, "lights", lamp, &error) &&
         bough_list_append(inner, "lights", torch, &error) &&
         bough_list_append(inner, "lights", sun, &error));
    const BoughLight *const *lights;
    cr_assert(lights_on(inner, &lights) == 3 && lights[0] == sun && lights[1] == torch &&
              lights[2] == lamp);
    cr_assert(lights_on(outer, &lights) == 1 && lights[0] == sun);
    mains->index = -1;
    bough_node_set_visible(&torch->base, false);
    cr_assert(lights_on(inner, &lights) == 1 && lights[0] == lamp);
    bough_node_detach(&lamp->base);
    cr_assert_eq(lights_on(inner, &lights), 0);
}

Test(states, past_eight_lights_each_mesh_takes_its_strongest) {
    BoughLight *row[12];
    add(root, BoughLight)->kind = BOUGH_LIGHT_AMBIENT;
    for (int i = 0; i < 12; i++) {
        row[i] = add(root, BoughLight);
        row[i]->kind = BOUGH_LIGHT_POINT;
        row[i]->attenuation = bough_vec3(1, 0, 1);
        move_to(row[i], (float)i - 5.5F, 1, 0);
    }
    BoughNode *left = add_ball(root, "", -6, 0, 0), *right = add_ball(root, "", 6, 0, 0);
    const BoughLight *const *lights;
    cr_assert_eq(lights_on(left, &lights), 8);
    cr_assert_arr_eq(lights, row, 8 * sizeof *row);
    cr_assert_eq(lights_on(right, &lights), 8);
    cr_assert_arr_eq(lights, row + 4, 8 * sizeof *row);
    row[11]->kind = BOUGH_LIGHT_SPOT;
    row[11]->direction = bough_vec3(0, 1, 0); // away from the mesh
    lights_on(right, &lights);
    cr_assert_arr_eq(lights, row + 3, 8 * sizeof *row);
}

Test(states, the_orders_of_a_texture_transform) {
    BoughTextureState *state = add_state(root, BoughTextureState);
    state->scale = (BoughVec2){2, 3};
    state->rotation = 90;
    state->offset = (BoughVec2){10, 20};
    state->center = (BoughVec2){0.5F, 0.5F};
    // (1.5, 2.5) is (1, 2) from the centre, and the turn takes (u, v) to (v, -u).
    const BoughVec2 want[] = {{6 + 10, -2 + 20}, {2 * 22, 3 * -11}, {26, -12}};
    for (state->order = 0; state->order <= BOUGH_UV_SCALE_MOVE_TURN; state->order++) {
        float rows[2][3];
        bough_texture_state_transform(state, rows);
        assert_near(rows[0][0] * 1.5 + rows[0][1] * 2.5 + rows[0][2], want[state->order].x + 0.5,
                    1e-4);
        assert_near(rows[1][0] * 1.5 + rows[1][1] * 2.5 + rows[1][2], want[state->order].y + 0.5,
                    1e-4);
    }
}

Test(states, a_texture_says_why_it_has_no_image) {
    BoughTexture *texture = bough_texture_new(2, 2, NULL, NULL);
    BoughImage image;
    must(bough_texture_image(texture, &image, &error));
    must(bough_set_number(texture, "width", 3, &error));
    must_fail(bough_texture_image(texture, &image, &error), "4 pixels, but is 3 by 2");
    must(bough_set_array(texture, "pixels", NULL, 0, 4, &error) &&
         bough_set_text(texture, "path", "wall.png", &error));
    must_fail(bough_texture_image(texture, &image, &error), "wall.png");
    must(bough_set_array(texture, "encoded", "words", 5, 1, &error));
    must_fail(bough_texture_image(texture, &image, &error), "no known format");
    bough_release(texture);
    must_fail(bough_texture_new(100000, 1, NULL, &error), "width");
}
