#include "tests/support/nodes.h"

#include <stdio.h>
#include <string.h>

Test(node, transforms_go_down) {
    BoughNode *root = bough_new(BoughNode), *arm = add_node(root, "arm", 1, 0, 0),
              *hand = add_node(arm, "hand", 2, 0, 0);
    bough_node_set_rotation(arm, turn(0, 0, 1, 90));
    bough_node_set_scale(root, bough_vec3(2, 2, 2));
    cr_assert(bough_update(root, 0));
    assert_vec3(world_point(hand, 0, 0, 0), 2, 4, 0);
    must(bough_set_floats(arm, "translation", (float[]){0, 0, 1}, 3, &error));
    cr_assert(bough_update(root, 0));
    assert_vec3(world_point(hand, 0, 0, 0), 0, 4, 2);
    bough_release(root);
}

Test(node, cannot_go_below_itself_or_have_two_parents) {
    BoughNode *root = bough_new(BoughNode), *a = add_node(root, "a", 0, 0, 0),
              *b = add_node(a, "b", 0, 0, 0);
    must_fail(bough_node_attach(b, root, &error), "below itself");
    must_fail(bough_node_reparent(a, b, BOUGH_KEEP_LOCAL, &error),
              "Node 'a': it cannot be put below itself");
    must_fail(bough_node_attach(root, b, &error), "already belongs to Node 'a'");
    BoughNode *lone = bough_new(BoughNode);
    must_fail(bough_node_attach(lone, lone, &error), "below itself");
    cr_assert(bough_node_parent(b) == a && bough_node_parent(a) == root);
    bough_retain(b);
    bough_release(root);
    cr_assert_null(bough_node_parent(b));
    bough_release(b);
    bough_release(lone);
    cr_assert_eq(bough_live_objects(), 0);
}

Test(node, reparenting_keeps_the_world_transform_under_shear) {
    BoughNode *root = bough_new(BoughNode), *from = add_node(root, "", 1, 2, 3),
              *to = add_node(root, "", -4, 0, 1);
    BoughNode *node = add_node(from, "", 1, 0, 0);
    bough_node_set_scale(to, bough_vec3(3, -1, 0.5F));
    bough_node_set_rotation(node, turn(1, 1, 0, 40));
    cr_assert(bough_update(root, 0));
    BoughVec3 before = world_point(node, 1, 2, 3);
    must(bough_node_reparent(node, to, BOUGH_KEEP_WORLD, &error));
    cr_assert(bough_update(root, 0) && bough_node_child(to, 0) == node &&
              !bough_node_child_count(from));
    assert_vec3(world_point(node, 1, 2, 3), before.x, before.y, before.z);
    bough_node_set_scale(from, bough_vec3(1, 0, 1));
    must_fail(bough_node_reparent(node, from, BOUGH_KEEP_WORLD, &error), "flattens");
    cr_assert_eq(bough_node_parent(node), to);
    bough_release(root);
}

Test(node, is_found_by_name_and_path) {
    BoughNode *root = bough_new(BoughNode), *left = add_node(root, "left", 0, 0, 0),
              *left_hand = add_node(left, "hand", 0, 0, 0);
    BoughNode *right_hand =
        add_node(add_node(add_node(root, "right", 0, 0, 0), NULL, 0, 0, 0), "hand", 0, 0, 0);
    cr_assert_eq(bough_node_find(root, "hand"), left_hand);
    cr_assert_eq(bough_node_find_path(root, "right/hand"), right_hand);
    cr_assert(!bough_node_find_path(root, "hand") && !bough_node_find_path(root, "lef") &&
              !bough_node_find(root, "foot"));
    bough_release(root);
}

Test(node, a_walk_is_depth_first_and_can_skip) {
    BoughNode *root = bough_new(BoughNode), *a = add_node(root, "a", 0, 0, 0),
              *c = add_node(root, "c", 0, 0, 0);
    add_node(a, "b", 0, 0, 0);
    add_node(c, "skipped", 0, 0, 0);
    bough_node_set_visible(add_node(root, "hidden", 0, 0, 0), false);
    add_node(root, "d", 0, 0, 0);
    char order[32] = "";
    BoughWalk walk = {.top = root, .drawn_only = true};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        snprintf(order + strlen(order), sizeof order - strlen(order), "%s%zu", bough_name(node),
                 walk.depth);
        if (node == c) bough_walk_skip(&walk);
    }
    cr_assert_str_eq(order, "0a1b2c1d1");
    bough_release(root);
}

static void build_a_long_chain_from_each_end(void) {
    enum {
        LENGTH = 100000
    };
    BoughNode *top = bough_new(BoughNode), *bottom = top;
    for (int i = 0; i < LENGTH; i++) {
        bottom = add_node(bottom, NULL, 1, 0, 0);
        BoughNode *above = bough_new(BoughNode);
        if (!bough_node_attach(above, top, NULL)) cr_assert_fail("could not attach");
        bough_release(top);
        top = above;
    }
    bough_set_name(bottom, "bottom");
    cr_assert(bough_update(top, 0) && bough_node_find(top, "bottom") == bottom);
    assert_vec3(world_point(bottom, 0, 0, 0), LENGTH, 0, 0);
    bough_release(top);
}

Test(node, depth_needs_no_stack) {
    run_on_small_stack(build_a_long_chain_from_each_end);
    cr_assert_eq(bough_live_objects(), 0);
}
