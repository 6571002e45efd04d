// Billboards, BSP nodes, rooms and portals.
#include "stage.h"

TestSuite(nodes, .init = open_stage, .fini = close_stage, .timeout = 120);

static BoughVec3 axis_of(const BoughNode *mesh, size_t column) {
    drawn();
    return bough_affine_column(draw_of(mesh)->world, column);
}

Test(nodes, billboard_modes) {
    BoughBillboardNode *billboard = add(root, BoughBillboardNode);
    BoughNode *mesh = add_ball(billboard, "", 0, 1, 0);
    move_to(billboard, -3, 0, 6); // the eye is along (0.6, 0, 0.8)
    bough_node_set_rotation(&billboard->base,
                            bough_quat_axis_angle(bough_vec3(0, 0, 1), BOUGH_PI / 2));
    assert_vec3(axis_of(mesh, 2), 0, 0, 1);
    assert_vec3(axis_of(mesh, 1), 0, 1, 0);
    assert_vec3(axis_of(mesh, 3), -3, 1, 6);
    assert_vec3(bough_affine_column(&mesh->world, 3), -4, 0, 6); // the node itself is not turned
    billboard->rigid = false;
    assert_vec3(axis_of(mesh, 1), -1, 0, 0);
    billboard->mode = BOUGH_BILLBOARD_EYE;
    assert_vec3(axis_of(mesh, 2), 0.6F, 0, 0.8F);
    assert_vec3(axis_of(mesh, 1), -0.8F, 0, 0.6F);
    billboard->rigid = true;
    assert_vec3(axis_of(mesh, 2), 0.6F, 0, 0.8F);
    assert_vec3(axis_of(mesh, 1), 0, 1, 0);
}

Test(nodes, an_axial_billboard_keeps_its_axis_and_its_scale) {
    BoughBillboardNode *billboard = add(root, BoughBillboardNode);
    billboard->mode = BOUGH_BILLBOARD_AXIS;
    bough_node_set_scale(&billboard->base, bough_vec3(2, 3, 1));
    BoughNode *mesh = add_ball(billboard, "", 0, 0, 0);
    view.eye = bough_vec3(-8, 30, -6);
    assert_vec3(axis_of(mesh, 2), -0.8F, 0, -0.6F);
    assert_vec3(axis_of(mesh, 1), 0, 3, 0);
    assert_vec3(axis_of(mesh, 0), -1.2F, 0, 1.6F);
    view.eye = bough_vec3(0, 30, 0);
    assert_vec3(axis_of(mesh, 2), 0, 0, 1);
}

Test(nodes, a_billboard_under_another_faces_the_view_too) {
    BoughBillboardNode *outer = add(root, BoughBillboardNode),
                       *inner = add(outer, BoughBillboardNode);
    move_to(inner, 2, 0, 0);
    bough_node_set_rotation(&inner->base, bough_quat_euler(bough_vec3(1, 2, 3)));
    BoughNode *mesh = add_ball(inner, "", 0, 0, 0);
    view.eye = bough_vec3(10, 0, 0);
    assert_vec3(axis_of(mesh, 2), 1, 0, 0);
    assert_vec3(axis_of(mesh, 3), 0, 0, -2);
}

Test(nodes, bsp_goes_from_far_to_near) {
    add_state(root, BoughOrderState)->sorted = false;
    BoughBspNode *bsp = add(root, BoughBspNode);
    bsp->normal = bough_vec3(0, 0, 2);
    bsp->offset = 2; // z = 1
    BoughNode *positive = add_ball(bsp, "positive", 0, 0, 3);
    add_ball(bsp, "on", 0, 0, 1);
    BoughNode *negative = add_ball(bsp, "negative", 0, 0, -3);
    cr_assert_str_eq(drawn(), "negative on positive");
    view.eye.z = -10;
    cr_assert_str_eq(drawn(), "positive on negative");
    cr_assert_eq(bough_bsp_locate(bsp, bough_vec3(5, 5, 1)), positive);
    cr_assert_eq(bough_bsp_locate(bsp, bough_vec3(5, 5, 0.99F)), negative);

    // Bounds so large that only the plane can rule them out.
    for (size_t i = 0; i < 3; i++)
        bough_node_set_scale(bough_node_child(&bsp->base, i), bough_vec3(99, 99, 99));
    view.target.z = -20;
    cr_assert_str_eq(drawn(), "negative");
    view.eye.z = 1; // on the plane, where the side that it looks into goes first
    cr_assert_str_eq(drawn(), "negative on positive");
    add(bsp, BoughNode);
    must_fail(bough_validate(bsp, &error), "places for three");
}

static BoughRoom *add_room(BoughRoomGroup *group, const char *name, float z) {
    BoughRoom *room = add(group, BoughRoom);
    room->size = bough_vec3(20, 20, 10);
    move_to(room, 0, 0, z);
    add_ball(room, name, 0, 0, -2);
    return room;
}

// A square of side 2 that is seen from +z, or from -z.
static BoughPortal *add_portal(void *from, BoughRoom *to, float x, float z, bool reversed) {
    BoughPortal *portal = add(from, BoughPortal);
    must(bough_set_array(portal, "points", (float[]){-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}, 4, 3,
                         &error));
    must(bough_set_link(portal, "to", to, &error));
    move_to(portal, x, 0, z);
    if (reversed) bough_node_set_rotation(&portal->base, (BoughQuat){0, 1, 0, 0});
    return portal;
}

Test(nodes, rooms_are_seen_only_through_portals) {
    BoughRoomGroup *group = add(root, BoughRoomGroup);
    BoughRoom *a = add_room(group, "a", 10), *b = add_room(group, "b", 0),
              *c = add_room(group, "c", -10);
    add_ball(b, "aside", 6, 0, 0);
    add_ball(group, "yard", 0, 0, -30);
    view.explain = true;
    cr_assert_str_eq(drawn_by_name(), "a");
    cr_assert_eq(bough_room_at(group, view.eye), a);
    BoughPortal *door = add_portal(a, b, 0, -5, false);
    add_portal(b, a, 0, 5, true);
    add_portal(b, c, 0, -5, false);
    cr_assert_str_eq(drawn_by_name(), "a b c");
    cr_assert_str_eq(skipped(), "aside:portal yard:portal");
    add_portal(c, NULL, 0, -5, false);
    cr_assert_str_eq(drawn_by_name(), "a b c yard");
    add_portal(a, b, 3, -5, false); // a second way in draws nothing twice
    cr_assert_str_eq(drawn_by_name(), "a aside b c yard");
    door->open = false;
    cr_assert_str_eq(drawn_by_name(), "a aside");
}

Test(nodes, a_portal_is_one_way_and_the_outside_has_them_too) {
    BoughRoomGroup *group = add(root, BoughRoomGroup);
    BoughRoom *room = add_room(group, "in", 0);
    add_ball(group, "out", 3, 0, 6);
    add_portal(group, room, 0, 5, true);
    cr_assert_str_eq(drawn_by_name(), "out");
    add_portal(group, room, 0, 5, false);
    cr_assert_str_eq(drawn_by_name(), "in out");
    must(bough_set_array(room, "planes", (float[]){1, 0, 0, -2}, 1, 4, &error));
    cr_assert(bough_room_contains(room, bough_vec3(2, 0, 0)) &&
              !bough_room_contains(room, bough_vec3(1.9F, 0, 0)));
}

// Whether the segment from the eye passes, at this depth, through the portal centred at `x`.
static bool passes(BoughVec3 to, float x, float z) {
    BoughVec3 at = bough_vec3_lerp(view.eye, to, (z - view.eye.z) / (to.z - view.eye.z));
    return view.eye.z <= z || (fabsf(at.x - x) < 1 && fabsf(at.y) < 1);
}

Test(nodes, portals_never_hide_what_can_be_seen) {
    uint64_t seed = 9;
    BoughRoomGroup *group = add(root, BoughRoomGroup);
    BoughRoom *a = add_room(group, "", 10), *b = add_room(group, "", 0),
              *c = add_room(group, "", -10);
    add_portal(a, b, 0, -5, false);
    add_portal(b, a, 0, 5, true);
    add_portal(b, c, 1, -5, false);
    add_portal(c, b, 1, 5, true);
    BoughNode *balls[200];
    for (size_t i = 0; i < 200; i++) {
        float x = random_between(&seed, -5, 5), y = random_between(&seed, -4, 4);
        balls[i] = add_ball(i % 2 ? b : c, "", x, y, random_between(&seed, -4, 4));
        bough_node_set_scale(balls[i], bough_vec3(0.02F, 0.02F, 0.02F));
    }
    size_t seen = 0, hidden = 0;
    view.near = 0.1F;
    for (int round = 0; round < 400; round++) {
        bool in_doorway = round % 4 == 0;
        view.eye.x = random_between(&seed, -1, 1) * (in_doorway ? 0.9F : 4);
        view.eye.y = random_between(&seed, -0.9F, 0.9F);
        view.eye.z = 5 + (in_doorway ? (float)(round % 3) * 1e-5F : random_between(&seed, 0, 4));
        view.target.x = random_between(&seed, -9, 9);
        drawn();
        for (size_t i = 0; i < 200; i++) {
            BoughVec3 center = bough_node_bound(balls[i]).center,
                      p = bough_affine_point(&bough_draw_list_frustum(list)->world_to_eye, center);
            bool in_view = fabsf(p.x) < -p.z && fabsf(p.y) < -p.z;
            bool visible = in_view && passes(center, 0, 5) && (i % 2 || passes(center, 1, -5));
            cr_assert(!visible || draw_of(balls[i]), "round %d, ball %zu", round, i);
            seen += visible;
            hidden += in_view && !draw_of(balls[i]);
        }
    }
    cr_assert(seen > 5000 && hidden > 20000, "%zu seen, %zu hidden", seen, hidden);
}
