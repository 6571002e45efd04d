// What a graph's books spare an update, and what they must not change.
#include "tests/support/nodes.h"

#include "scene/graph/graph_internal.h"

#include <stdio.h>
#include <string.h>

typedef struct Probe {
    BoughMesh base;
    int bounded;
} Probe;

static BoughBound count_bounding(const BoughNode *node, BoughBound bound) {
    ((Probe *)node)->bounded++;
    return bound;
}

BOUGH_DEFINE_TYPE(Probe, BoughMesh,
                  .methods = &(const BoughNodeMethods){.adjust_bound = count_bounding});

static Probe *add_probe(BoughNode *parent, BoughGeometry *geometry) {
    Probe *probe = bough_node_new_child(parent, BOUGH_TYPE(Probe), NULL, NULL);
    must(bough_mesh_set_geometry(&probe->base, geometry, &error));
    return probe;
}

static void add_keys(void *object, const char *field, float from, float to) {
    must(bough_animate(object,
                       &(BoughKeyframeOptions){field, .count = 2, .width = 1,
                                               .times = (float[]){0, 1},
                                               .values = (float[]){from, to}},
                       &error));
}

Test(graph, editing_a_shared_geometry_bounds_its_users_once_and_no_others) {
    BoughNode *roots[] = {bough_new(BoughNode), bough_new(BoughNode), bough_new(BoughNode)};
    BoughGeometry *edited = bough_sphere_new(1), *other = bough_sphere_new(1);
    Probe *users[] = {add_probe(roots[0], edited), add_probe(roots[1], edited)};
    Probe *bystanders[] = {add_probe(roots[0], other), add_probe(roots[2], other)};
    for (int frame = 0; frame < 4; frame++) {
        if (frame == 1) must(bough_set_number(edited, "radius", 3, &error));
        for (size_t i = 0; i < 3; i++) cr_assert(bough_update(roots[i], frame));
    }
    for (size_t i = 0; i < 2; i++) {
        cr_assert(users[i]->bounded == 2 && bystanders[i]->bounded == 1);
        assert_near(bough_node_bound(roots[i]).radius, 3, 1e-3);
    }
    for (size_t i = 0; i < 3; i++) bough_release(roots[i]);
    bough_release(edited);
    bough_release(other);
}

Test(graph, an_edit_in_one_graph_is_nothing_to_another) {
    BoughNode *busy = bough_new(BoughNode), *still = bough_new(BoughNode);
    BoughNode *first = add_node(busy, NULL, 0, 0, 0), *second = add_node(busy, NULL, 0, 0, 0);
    BoughMaterial *shared = bough_node_new_state(first, BOUGH_TYPE(BoughMaterial), NULL);
    must(bough_node_add_state(second, shared, &error) &&
         bough_node_add_state(still, shared, &error));
    add_keys(shared, "diffuse.a", 1, 0);
    cr_assert(bough_update(busy, 0) && bough_update(still, 0));
    uint32_t scans = bough_graph_of(still)->scans;

    add_keys(bough_node_new_state(second, BOUGH_TYPE(BoughFogState), NULL), "color.r", 0, 1);
    bough_node_detach(first);
    cr_assert(bough_update(still, 0.25) && bough_update(busy, 0.5));
    assert_near(shared->diffuse.w, 0.5, 0); // the second user has taken over
    cr_assert_eq(bough_graph_of(still)->scans, scans);
    bough_release(busy);
    bough_release(still);
}

Test(graph, a_branch_that_was_updated_alone_can_become_a_root) {
    BoughNode *root = bough_new(BoughNode), *arm = add_node(root, NULL, 0, 0, 0);
    BoughNode *hand = bough_retain(add_node(arm, NULL, 0, 0, 0));
    add_keys(hand, "translation.x", 0, 1);
    cr_assert(bough_update(hand, 0));
    bough_release(root);
    bough_remove_controller(bough_list_at(hand, "controllers", 0));
    size_t count;
    cr_assert(bough_update(hand, 1) && !bough_scheduled_controllers(hand, &count));
    bough_release(hand);
}

typedef struct Wrapped {
    BoughGeometry base;
    BoughGeometry *source;
} Wrapped;

static bool show_source(BoughGeometry *geometry, BoughGeometryData *data, BoughError *error) {
    (void)error;
    const BoughGeometryData *source = bough_geometry_data(((Wrapped *)geometry)->source);
    *data = (BoughGeometryData){.primitive = BOUGH_PRIMITIVE_POINTS,
                                .vertex_count = source->vertex_count,
                                .positions = source->positions};
    return true;
}

// The link has no `changed` hook: the library must not need one.
BOUGH_DEFINE_TYPE(Wrapped, BoughGeometry,
                  .methods = &(const BoughGeometryMethods){.build = show_source},
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(Wrapped, source, LINK, BoughGeometry, .help = "")));

// Takes the caller's reference.
static BoughGeometry *wrap(void *wrapper, BoughGeometry *source) {
    must(bough_set_link(wrapper, "source", source, &error));
    bough_release(source);
    return wrapper;
}

Test(graph, a_geometry_follows_those_it_links_to_and_their_replacements) {
    BoughNode *root = bough_new(BoughNode);
    BoughGeometry *growing = bough_sphere_new(1), *inner = wrap(bough_new(Wrapped), growing);
    BoughGeometry *outer = wrap(bough_new(Wrapped), inner);
    add_keys(growing, "radius", 1, 3);
    add_mesh(root, NULL, outer);
    cr_assert(bough_update(root, 0) && bough_update(root, 0.5));
    assert_near(bough_node_bound(root).radius, 2, 1e-3);

    BoughGeometry *fixed = bough_sphere_new(5);
    wrap(inner, fixed);
    size_t count;
    cr_assert(bough_update(root, 1) && !bough_scheduled_controllers(root, &count));
    assert_near(bough_node_bound(root).radius, 5, 1e-3);
    must(bough_set_number(fixed, "radius", 7, &error));
    assert_near(bough_geometry_data(outer)->bound.radius, 7, 1e-3);
    bough_release(root);
    cr_assert_eq(bough_live_objects(), 0);
}

typedef struct Actor {
    BoughNode base;
    BoughNode *weapon;
} Actor;

BOUGH_DEFINE_TYPE(Actor, BoughNode,
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(Actor, weapon, LINK, BoughNode,
                                                .flags = BOUGH_FIELD_SOLE)));

Test(graph, only_a_parent_solely_owns_a_node) {
    BoughNode *actor = bough_object_new(BOUGH_TYPE(Actor), NULL), *sword = bough_new(BoughNode);
    must_fail(bough_set_link(actor, "weapon", sword, &error), "only sole owner is its parent");
    cr_assert(!bough_node_parent(sword) && bough_reference_count(sword) == 1);
    cr_assert_str_eq(bough_type_name(bough_type_of(bough_node_parent(sword))), "null");
    cr_assert(!bough_update(bough_node_parent(sword), 0));
    bough_release(actor);
    bough_release(sword);

    const char text[] = "bough: 1\nroot: {type: Actor, weapon: {type: Node, name: sword}}\n";
    BoughScene *scene;
    must((scene = bough_load_memory(text, strlen(text), NULL, &error)));
    sword = ((Actor *)scene->root)->weapon;
    cr_assert(!strcmp(bough_name(sword), "sword") && !bough_node_parent(sword));
    bough_node_detach(sword);
    cr_assert(bough_update(scene->root, 0) && bough_update(sword, 0));
    bough_release(scene);
}

Test(graph, a_hidden_branch_can_be_left_out_and_wakes_without_lag) {
    BoughNode *root = bough_new(BoughNode), *room = add_node(root, NULL, 0, 0, 0);
    BoughNode *cupboard = add_node(room, NULL, 0, 0, 0);
    BoughNode *ball = add_mesh(cupboard, NULL, bough_sphere_new(1));
    add_keys(ball, "translation.x", 0, 10);
    for (BoughNode *each = cupboard; each != root; each = bough_node_parent(each)) {
        must(bough_set_number(each, "update_hidden", false, &error));
        add_keys(each, "visible", 0, 1); // shown from half a second on
    }
    for (int round = 0; round < 2; round++) {
        cr_assert(bough_update(root, 0.1) && bough_update(root, 0.2));
        float rested = bough_node_translation(ball).x;
        size_t count;
        cr_assert(bough_update(root, 0.3) && bough_scheduled_controllers(root, &count));
        cr_assert(count == 1 && bough_node_translation(ball).x == rested);
        cr_assert_lt(bough_node_bound(root).radius, 0);

        bough_node_set_translation(room, bough_vec3(0, (float)round, 0));
        cr_assert(bough_update(root, 0.75));
        assert_vec3(world_point(ball, 0, 0, 0), 7.5F, (float)round, 0);
        assert_vec3(bough_node_bound(root).center, 7.5F, (float)round, 0);
    }
    must(bough_set_number(room, "update_hidden", true, &error) &&
         bough_set_number(cupboard, "update_hidden", true, &error));
    cr_assert(bough_update(root, 0.25) && !bough_node_visible(room));
    assert_vec3(world_point(ball, 0, 0, 0), 2.5F, 1, 0);
    bough_release(root);
}

Test(graph, a_skin_follows_a_bone_that_updates_leave_out) {
    BoughNode *root = bough_new(BoughNode), *wrist = add_node(root, NULL, 1, 0, 0);
    BoughNode *finger = add_node(wrist, NULL, 0, 2, 0);
    BoughNode *arm = add_mesh(root, NULL, bough_sphere_new(1));
    BoughSkin *skin = bough_object_new(BOUGH_TYPE(BoughSkin), NULL);
    BoughAffine unbound = bough_affine_identity();
    must(bough_skin_add_bone(skin, finger, &unbound, &error) &&
         bough_set_link(arm, "skin", skin, &error) &&
         bough_set_number(wrist, "update_hidden", false, &error) &&
         bough_node_set_visible(wrist, false));
    for (int step = 0; step < 3; step++) {
        bough_node_set_translation(root, bough_vec3(0, 0, (float)step));
        size_t count;
        cr_assert(bough_update(root, step));
        assert_vec3(bough_affine_point(bough_skin_palette(skin, &count), bough_vec3(0, 0, 0)), 1, 2,
                    (float)step);
    }
    bough_release(skin);
    bough_release(root);
}

Test(graph, a_fade_on_a_shared_material_comes_and_goes_without_bounding_its_users) {
    BoughNode *root = bough_new(BoughNode), *branch = NULL;
    BoughMaterial *shared = bough_new(BoughMaterial);
    Probe *last = NULL;
    for (size_t i = 0; i < 3; i++) {
        last = add_probe(branch = add_node(root, NULL, 0, 0, 0), NULL);
        must(bough_node_add_state(&last->base.base, shared, &error));
    }
    cr_assert(bough_update(root, 0) && bough_update(branch, 0));
    for (int round = 0; round < 2; round++) {
        add_keys(shared, "diffuse.a", 1, 0);
        cr_assert(bough_update(root, 0.25) && shared->diffuse.w == 0.75F);
        cr_assert(bough_update(branch, 0.5) && shared->diffuse.w == 0.5F);
        bough_remove_controller(bough_list_at(shared, "controllers", 0));
        size_t count;
        cr_assert(bough_update(branch, 1) && !bough_scheduled_controllers(branch, &count));
        cr_assert(bough_update(root, 1) && !bough_scheduled_controllers(root, &count));
    }
    cr_assert_eq(last->bounded, 1);
    bough_release(shared);
    bough_release(root);
}

static BoughNode *walk_to(const BoughNode *top, const char *name) {
    BoughWalk walk = {.top = top};
    BoughNode *node;
    while ((node = bough_walk_next(&walk)) && strcmp(bough_name(node), name) != 0) continue;
    return node;
}

static BoughNode *walk_to_step(const BoughNode *top, const char *name) {
    BoughWalk walk = {.top = top};
    bough_walk_next(&walk);
    BoughNode *node;
    while ((node = bough_walk_next(&walk)) && strcmp(bough_name(node), name) != 0)
        if (*bough_name(node)) bough_walk_skip(&walk);
    return node;
}

Test(graph, the_index_of_names_finds_what_a_walk_does) {
    enum {
        COUNT = 1500
    };
    static BoughNode *nodes[COUNT];
    uint64_t seed = 4;
    nodes[0] = bough_new(BoughNode);
    size_t found = 0;
    for (size_t i = 1; i < 4 * (size_t)COUNT; i++) {
        char name[16];
        snprintf(name, sizeof name, "n%zu", random_below(&seed, i % 2 ? 20 : 2000));
        BoughNode *near_top = nodes[random_below(&seed, i < 4 ? i : 4)];
        BoughNode *any = nodes[random_below(&seed, i < COUNT ? i : COUNT)];
        if (i < COUNT)
            nodes[i] = add_node(i % 3 ? near_top : any, i < 3 || i % 7 == 0 ? NULL : name, 0, 0, 0);
        else if (i % 5 == 0)
            bough_set_name(any, name);
        else if (i % 5 == 1)
            bough_node_reparent(any, near_top, BOUGH_KEEP_LOCAL, NULL);
        snprintf(name, sizeof name, "n%zu", random_below(&seed, i % 4 ? 2000 : 20));
        BoughNode *wanted = walk_to(near_top, name);
        if (bough_node_find(near_top, name) != wanted ||
            bough_node_find_path(near_top, name) != walk_to_step(near_top, name))
            cr_assert_fail("step %zu", i);
        found += wanted != NULL;
    }
    cr_assert(bough_graph_of(nodes[0])->names && found > COUNT / 2);
    bough_release(nodes[0]);
}

// A mesh is bounded the general way even when it has no geometry.
Test(graph, a_few_children_are_enclosed_alike_either_way) {
    uint64_t seed = 8;
    BoughGeometry *ball = bough_sphere_new(1);
    for (int round = 0; round < 400; round++) {
        BoughNode *tops[] = {bough_new(BoughNode), bough_object_new(BOUGH_TYPE(BoughMesh), NULL)};
        for (size_t count = 2 + (size_t)round % 8; count--;) {
            BoughVec3 at = random_vec3(&seed, random_below(&seed, 4) ? 9 : 0);
            size_t oddity = random_below(&seed, 24);
            if (oddity < 2) at.y = oddity ? NAN : INFINITY;
            for (size_t i = 0; i < 2; i++)
                bough_node_set_translation(
                    bough_node_new_mesh(tops[i], NULL, oddity < 18 ? ball : NULL, NULL), at);
        }
        if (!bough_update(tops[0], 0) || !bough_update(tops[1], 0) ||
            memcmp(&tops[0]->bound, &tops[1]->bound, sizeof(BoughBound)) != 0)
            cr_assert_fail("round %d", round);
        bough_release(tops[0]);
        bough_release(tops[1]);
    }
    bough_release(ball);
}

// A node that is updated as the top is placed by itself, and its siblings eight at a time.
Test(graph, nodes_placed_together_have_the_bits_of_one_placed_alone) {
    static const float odd[] = {0, -0.0F, 1, -1, 1e-20F, 1e15F};
    uint64_t seed = 5;
    BoughNode *root = bough_new(BoughNode);
    BoughGeometry *geometry = bough_geometry_new(
        &(BoughVertexOptions){.vertex_count = 3,
                              .positions = (BoughVec3[]){{1, 2, 3}, {-4, 5, 6}, {7, 8, -9}}},
        NULL);
    for (int i = 0; i < 43; i++) bough_node_new_mesh(root, NULL, i % 5 ? geometry : NULL, NULL);
    for (int round = 0; round < 50; round++) {
        BoughWalk walk = {.top = root};
        for (BoughNode *node; (node = bough_walk_next(&walk));) {
            float n[10];
            for (size_t i = 0; i < 10; i++)
                n[i] = random_below(&seed, 5) < (size_t)round % 5
                           ? odd[random_below(&seed, node == root ? 4 : 6)]
                           : random_between(&seed, -3, 3);
            bough_node_set_translation(node, (BoughVec3){n[0], n[1], n[2]});
            bough_node_set_scale(node, (BoughVec3){n[3], n[4], n[5]});
            bough_node_set_rotation(node, (BoughQuat){n[6], n[7], n[8], n[9]});
        }
        cr_assert(bough_update(root, 0));
        for (size_t i = 0; i < bough_node_child_count(root); i++) {
            BoughNode *node = bough_node_child(root, i), together = *node;
            bough_node_set_scale(node, bough_node_scale(node));
            if (!bough_update(node, 0) ||
                memcmp(&together.world, &node->world, sizeof node->world) != 0 ||
                memcmp(&together.bound, &node->bound, sizeof node->bound) != 0)
                cr_assert_fail("child %zu in round %d", i, round);
        }
    }
    bough_release(root);
    bough_release(geometry);
}
