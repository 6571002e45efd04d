#include "object/memory_internal.h"
#include "stage.h"

#include <float.h>

TestSuite(cull, .init = open_stage, .fini = close_stage, .timeout = 120);

Test(cull, each_plane_cuts_where_it_should) {
    view.near = 2;
    view.far = 20;
    view.explain = true;
    // A side is at 45 degrees, so a ball of radius 0.5 leaves it 0.707 further out.
    const BoughVec3 edges[] = {{10.707F, 0, 0},  {-10.707F, 0, 0}, {0, 10.707F, 0},
                               {0, -10.707F, 0}, {0, 0, 8.5F},     {0, 0, -10.5F}};
    BoughNode *ball = add_ball(root, "ball", 0, 0, 0);
    for (size_t i = 0; i < 6; i++) {
        bough_node_set_translation(ball, bough_vec3_scale(edges[i], 0.998F));
        cr_assert_str_eq(drawn(), "ball", "plane %zu", i);
        bough_node_set_translation(ball, bough_vec3_scale(edges[i], 1.002F));
        cr_assert_str_eq(drawn(), "", "plane %zu", i);
        cr_assert_str_eq(skipped(), "ball:frustum");
    }
}

Test(cull, a_branch_wholly_inside_or_outside_takes_one_test) {
    BoughNode *inside = add(root, BoughNode), *outside = add(root, BoughNode);
    for (int i = 0; i < 50; i++) {
        add_ball(inside, "", (float)i * 0.01F, 0, 0);
        add_ball(outside, "", 100, 0, 0);
    }
    view.near = 1;
    for (int explain = 0; explain < 2; explain++) {
        view.explain = explain;
        drawn();
        cr_assert_eq(bough_draw_list_counters(list).tests, 3);
        cr_assert_eq(bough_draw_list_counters(list).nodes, 53);
    }
}

Test(cull, says_why_each_mesh_is_not_drawn) {
    view.explain = true;
    BoughNode *hidden = add(root, BoughNode);
    add_ball(add_ball(hidden, "a", 0, 0, 0), "b", 0, 0, 0);
    bough_node_set_visible(hidden, false);
    BoughSwitchNode *choice = add(root, BoughSwitchNode);
    add_ball(choice, "c", 0, 0, 0);
    add_ball(choice, "on", 0, 0, 0);
    choice->index = 1;
    add_ball(add(root, BoughLodNode), "d", 0, 0, 0);
    add_ball(root, "e", 0, 0, 50);
    bough_node_new_mesh(root, "f", NULL, NULL);
    add_ball(bough_node_new_mesh(root, "group", NULL, NULL), "under", 0, 0, 0);
    must(bough_set_number(add_ball(root, "always", 0, 0, 50), "frustum_culled", 0, &error));
    cr_assert_str_eq(drawn(), "on under always");
    cr_assert_str_eq(skipped(), "a:hidden b:hidden c:switch d:lod e:frustum f:empty");
    size_t count;
    cr_assert_eq(bough_draw_list_skips(list, &count)[1].at, hidden);
    view.explain = false;
    cr_assert_str_eq(drawn(), "on under always");
    cr_assert_str_eq(skipped(), "");
}

static BoughVec3 random_vec3(uint64_t *seed, float reach) {
    float x = random_between(seed, -reach, reach), y = random_between(seed, -reach, reach);
    return bough_vec3(x, y, random_between(seed, -reach, reach));
}

// By the projection, which the planes of culling do not come from.
static bool has_vertex_in_picture(const BoughGeometryData *data, const BoughAffine *world) {
    const BoughFrustum *frustum = bough_draw_list_frustum(list);
    const float *m = frustum->projection;
    for (size_t i = 0; i < data->vertex_count; i++) {
        BoughVec3 p = bough_affine_point(&frustum->world_to_eye,
                                         bough_affine_point(world, data->positions[i]));
        float w = m[11] * p.z + m[15];
        if (fabsf(m[0] * p.x) < w && fabsf(m[5] * p.y) < w && fabsf(m[10] * p.z + m[14]) < w)
            return true;
    }
    return false;
}

Test(cull, never_drops_a_visible_mesh) {
    uint64_t seed = 11;
    BoughGeometry *box = bough_box_new(bough_vec3(1, 2, 0.5F));
    enum {
        COUNT = 300
    };
    BoughNode *nodes[COUNT] = {root};
    for (size_t i = 1; i < COUNT; i++) {
        BoughNode *parent = nodes[random_below(&seed, i)];
        nodes[i] = i % 23 == 0 ? &add(parent, BoughBillboardNode)->base
                   : i % 4     ? bough_node_new_mesh(parent, "", box, NULL)
                               : add(parent, BoughNode);
        bough_node_set_translation(nodes[i], random_vec3(&seed, 6));
        bough_node_set_rotation(nodes[i], bough_quat_euler(random_vec3(&seed, 3)));
        bough_node_set_scale(nodes[i], i % 31 ? random_vec3(&seed, 1.8F) : bough_vec3(1, 0, 1));
    }
    size_t visible = 0, dropped = 0;
    for (int round = 0; round < 150; round++) {
        view = (BoughView){.viewport = {0, 0, 50 + round, 100},
                           .height = round % 3 ? 0 : 8,
                           .near = round % 2 ? 0.5F : 0,
                           .far = round % 5 ? 15 : 0};
        view.eye = random_vec3(&seed, 12);
        view.target = random_vec3(&seed, 8);
        view.fov = random_between(&seed, 10, 120);
        // The same view with no culling gives the transforms, billboards' turns included.
        must(bough_set_number(root, "frustum_culled", 0, &error));
        drawn();
        bool in_picture[COUNT] = {0};
        for (size_t i = 1; i < COUNT; i++)
            in_picture[i] = nodes[i]->geometry && has_vertex_in_picture(bough_geometry_data(box),
                                                                        draw_of(nodes[i])->world);
        must(bough_set_number(root, "frustum_culled", 1, &error));
        drawn();
        for (size_t i = 1; i < COUNT; i++) {
            cr_assert(!in_picture[i] || draw_of(nodes[i]), "round %d, node %zu", round, i);
            visible += in_picture[i];
            dropped += nodes[i]->geometry && !draw_of(nodes[i]);
        }
    }
    cr_assert(visible > 3000 && dropped > 3000, "%zu seen, %zu dropped", visible, dropped);
    bough_release(box);
}

// Mostly plain leaves, and now and then one of each kind that must be taken alone.
static void add_cluster(BoughNode *parent, BoughGeometry *const shapes[3], uint64_t *seed) {
    BoughNode *cluster = add(parent, BoughNode);
    bough_node_set_translation(cluster, random_vec3(seed, 15));
    for (size_t i = 1 + random_below(seed, 70); i--;) {
        BoughNode *leaf = bough_node_new_mesh(cluster, "", shapes[random_below(seed, 3)], NULL);
        bough_node_set_translation(leaf, random_vec3(seed, 6));
        switch (random_below(seed, 150)) {
        case 0: bough_node_set_visible(leaf, false); break;
        case 1: must(bough_set_number(leaf, "frustum_culled", 0, &error)); break;
        case 2: add(cluster, BoughNode); break;
        case 3: add_ball(leaf, "", 9, 0, 0); break;
        case 4: add_state(leaf, BoughMaterial); break;
        default: break;
        }
    }
    if (random_below(seed, 4)) return;
    // A list that was long when it lost a child keeps the gap.
    size_t count = bough_node_child_count(cluster);
    for (int i = 0; i < 100; i++) add(cluster, BoughNode);
    bough_node_detach(bough_node_child(cluster, random_below(seed, count)));
    while (bough_node_child(cluster, count - 1))
        bough_node_detach(bough_node_child(cluster, count - 1));
}

// A view that explains itself takes no short cut.
Test(cull, leaves_taken_together_give_what_they_do_one_by_one) {
    uint64_t seed = 12;
    BoughGeometry *shapes[] = {bough_box_new(bough_vec3(1, 2, 0.5F)), bough_sphere_new(0.2F),
                               bough_sphere_new(2)};
    for (int i = 0; i < 60; i++) add_cluster(root, shapes, &seed);
    cr_assert(bough_update(root, 0));
    BoughDrawList *explained = bough_draw_list_new();
    size_t total = 0;
    for (int round = 0; round < 60; round++) {
        view = (BoughView){.viewport = {0, 0, 100, 100}, .far = round % 2 ? 20 : 0};
        view.eye = random_vec3(&seed, 20);
        view.fov = random_between(&seed, 10, 120);
        must(bough_cull(list, root, &view, &error));
        view.explain = true;
        must(bough_cull(explained, root, &view, &error));
        size_t count, wanted;
        const BoughDraw *got = bough_draw_list_draws(list, &count),
                        *want = bough_draw_list_draws(explained, &wanted);
        cr_assert_eq(count, wanted, "round %d", round);
        for (size_t i = 0; i < count; i++)
            if (got[i].mesh != want[i].mesh || got[i].geometry != want[i].geometry)
                cr_assert_fail("round %d, draw %zu", round, i);
        cr_assert_eq(bough_draw_list_counters(list).nodes,
                     bough_draw_list_counters(explained).nodes);
        cr_assert_eq(bough_draw_list_counters(list).tests,
                     bough_draw_list_counters(explained).tests);
        total += count;
    }
    cr_assert(total > 20000, "%zu drawn", total);
    bough_draw_list_free(explained);
    for (size_t i = 0; i < 3; i++) bough_release(shapes[i]);
}

static void cull_a_deep_chain(void) {
    BoughNode *node = root;
    for (int i = 0; i < 1000000; i++)
        node = i % 1000 ? add(node, BoughNode) : &add(node, BoughLight)->base;
    add_ball(node, "end", 0, 0, 0);
    cr_assert_str_eq(drawn(), "end");
    view.explain = true;
    cr_assert_str_eq(drawn(), "end");
}

Test(cull, a_chain_a_million_deep) {
    run_on_small_stack(cull_a_deep_chain);
}

// One of everything that the culler treats specially. Returns how many objects it put in `parts`.
static size_t build_everything(void *parts[64]) {
    size_t count = 0;
    BoughCamera *camera = parts[count++] = add(root, BoughCamera);
    BoughLight *light = NULL;
    for (int i = 0; i < 10; i++) {
        light = parts[count++] = add(root, BoughLight);
        light->kind = i % 3;
        move_to(light, 0, 5, 0);
    }
    BoughRoomGroup *rooms = parts[count++] = add(root, BoughRoomGroup);
    BoughRoom *room = parts[count++] = add(rooms, BoughRoom);
    BoughPortal *portal = parts[count++] = add(rooms, BoughPortal);
    bough_set_array(portal, "points", (float[]){-1, -1, 0, 1, -1, 0, 0, 1, 0}, 3, 3, NULL);
    bough_set_link(portal, "to", room, NULL);
    BoughLodNode *lod = parts[count++] = add(room, BoughLodNode);
    bough_set_array(lod, "ranges", (float[]){0, 100}, 1, 2, NULL);
    BoughNode *parent = &lod->base;
    const BoughType *chain[] = {BOUGH_TYPE(BoughBspNode), BOUGH_TYPE(BoughShadowNode),
                                BOUGH_TYPE(BoughMirrorNode), BOUGH_TYPE(BoughBillboardNode),
                                BOUGH_TYPE(BoughSwitchNode)};
    for (size_t i = 0; i < 5; i++)
        parent = parts[count++] = bough_node_new_child(parent, chain[i], NULL, NULL);
    BoughNode *mesh = parts[count++] = add_ball(parent, "mesh", 0, 0, 0);
    bough_set_link(parts[count - 5], "light", light, NULL);
    bough_list_append(parts[count - 5], "casters", mesh, NULL);
    move_to(light, 0, 5, 0);
    light->kind = BOUGH_LIGHT_POINT;
    ((BoughMirrorNode *)parts[count - 4])->normal = bough_vec3(0, 0, 1);
    add_state(mesh, BoughBlendState);
    BoughRenderTexture *screen = bough_new(BoughRenderTexture);
    bough_set_link(screen, "camera", camera, NULL);
    bough_set_link(add_state(mesh, BoughTextureState), "texture", screen, NULL);
    bough_release(screen);
    parts[count++] = add_ball(root, "behind", 0, 0, 50);
    view.explain = true;
    view.lod_hysteresis = 0.1F;
    return count;
}

Test(cull, a_steady_frame_allocates_nothing) {
    build_everything((void *[64]){0});
    cr_assert_str_eq(drawn(), "mesh");
    cr_assert_geq(bough_draw_list_counters(list).passes, 3);
    drawn();
    bough_fail_allocation(1);
    cr_assert_str_eq(drawn(), "mesh");
    cr_assert(bough_allocation_failure_pending());
    bough_fail_allocation(0);
}

Test(cull, running_out_of_memory_leaves_an_empty_list_that_still_works) {
    build_everything((void *[64]){0});
    drawn();
    size_t nth = 1;
    for (bool reached = true; reached; nth++) {
        bough_draw_list_free(list);
        list = bough_draw_list_new();
        BoughError failure;
        bough_fail_allocation(nth);
        bool ok = bough_cull(list, root, &view, &failure);
        reached = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        size_t count;
        bough_draw_list_draws(list, &count);
        cr_assert(ok ? count == 1 : count == 0 && failure.kind == BOUGH_ERROR_MEMORY,
                  "allocation %zu", nth);
        cr_assert_str_eq(drawn(), "mesh");
    }
    cr_assert_gt(nth, 20);
}

// Through the struct, since a setter would refuse some of these numbers.
static float *random_float_of(void *object, uint64_t *seed) {
    const BoughType *type = bough_type_of(object);
    for (;;) {
        const BoughField *field =
            bough_type_field_at(type, random_below(seed, bough_type_field_count(type)));
        if (field->kind >= BOUGH_KIND_FLOAT && field->kind <= BOUGH_KIND_QUAT &&
            !(field->flags & BOUGH_FIELD_COLD))
            return (float *)((char *)object + field->offset) +
                   random_below(seed, bough_kind_numbers(field->kind));
    }
}

Test(cull, bad_numbers_do_no_harm) {
    const float bad[] = {NAN, INFINITY, -INFINITY, 0, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN, -1};
    uint64_t seed = 3;
    void *parts[64];
    size_t count = build_everything(parts);
    for (int round = 0; round < 4000; round++) {
        void *part = parts[random_below(&seed, count)];
        float *of_view[] = {&view.eye.x, &view.target.z, &view.up.y,
                            &view.fov,   &view.height,   &view.near,
                            &view.far,   &view.lod_bias, &view.lod_hysteresis};
        float *number = round % 4 ? random_float_of(part, &seed) : of_view[random_below(&seed, 9)],
              was = *number;
        *number = bad[random_below(&seed, 8)];
        view.camera = round % 7 ? NULL : parts[0];
        move_to(root, 0, 0, 0);
        drawn();
        BoughView framed = view;
        if (round % 16 == 0) bough_view_frame(&framed, root, bough_vec3(0, 1, 0));
        *number = was;
    }
    view.camera = NULL;
    move_to(root, 0, 0, 0);
    cr_assert_str_eq(drawn(), "mesh");
}
