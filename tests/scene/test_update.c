#include "tests/support/nodes.h"

#include "object/memory_internal.h"

#include <string.h>

enum {
    NODES = 60,
    VERTICES = 6
};

static void fill_randomly(void *object, const char *field, size_t rows, size_t width, float reach,
                          uint64_t *seed) {
    float numbers[VERTICES * 12];
    for (size_t i = 0; i < rows * width; i++) numbers[i] = random_between(seed, -reach, reach);
    must(bough_set_array(object, field, numbers, rows, width, &error));
}

// The weights may be negative, and need not add up to 1.
static BoughGeometry *random_geometry(uint64_t *seed) {
    BoughGeometry *geometry = (BoughGeometry *)bough_new(BoughVertexGeometry);
    fill_randomly(geometry, "positions", VERTICES, 3, 2, seed);
    fill_randomly(geometry, "morph_positions", 2 * (size_t)VERTICES, 3, 3, seed);
    fill_randomly(geometry, "weights", VERTICES, 2, 1, seed);
    must(bough_set_array(geometry, "joints", (uint32_t[]){0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0},
                         VERTICES, 2, &error));
    return geometry;
}

static BoughNode *random_node(BoughNode *root, uint64_t *seed) {
    BoughNode *node = root;
    while (bough_node_child_count(node) && random_below(seed, 4))
        node = bough_node_child(node, random_below(seed, bough_node_child_count(node)));
    return node;
}

static void give_skin(BoughNode *root, BoughNode *mesh, uint64_t *seed) {
    BoughSkin *skin = bough_new(BoughSkin);
    for (int i = 0; i < 3; i++)
        must(bough_list_append(skin, "bones", random_node(root, seed), &error));
    fill_randomly(skin, "inverse_binds", 3, 12, 1, seed);
    must(bough_set_link(mesh, "skin", skin, &error));
    bough_release(skin);
}

static void give_keys(void *object, const char *field, size_t width, uint64_t *seed) {
    BoughVec3 values[] = {random_vec3(seed, 2), random_vec3(seed, 2)};
    must(bough_animate(object,
                       &(BoughKeyframeOptions){field, .repeat = BOUGH_REPEAT_CYCLE, .count = 2,
                                               .width = width, .times = (float[]){0, 7},
                                               .values = &values->x},
                       &error));
}

static void edit_randomly(BoughNode *root, uint64_t *seed) {
    BoughNode *node = random_node(root, seed), *other = random_node(root, seed);
    BoughMesh *mesh = bough_cast(BoughMesh, node);
    switch (random_below(seed, 14)) {
    case 0: bough_node_set_translation(node, random_vec3(seed, 5)); break;
    case 1: bough_node_set_rotation(node, random_turn(seed)); break;
    case 2: bough_node_set_scale(node, random_vec3(seed, 1.5F)); break;
    case 3:
        must(bough_set_floats(node, "matrix", (float[]){1, 2, 0, 0, 0, 1, -1, 0, 0, 0, 1, 3}, 12,
                              &error));
        break;
    case 4: bough_node_reparent(node, other, BOUGH_KEEP_LOCAL, NULL); break;
    case 5:
        if (bough_node_child_count(node) < 2) bough_node_detach(node);
        break;
    case 6:
        if (mesh) fill_randomly(bough_mesh_geometry(mesh), "positions", VERTICES, 3, 4, seed);
        break;
    case 7:
        if (mesh) fill_randomly(mesh, "morph_weights", 2, 1, 2, seed);
        break;
    case 8:
        if (mesh) give_skin(root, node, seed);
        break;
    case 9: give_keys(node, "translation", 3, seed); break;
    case 10:
        if (bough_list_count(node, "controllers"))
            bough_remove_controller(bough_list_at(node, "controllers", 0));
        break;
    case 11:
        cr_assert(bough_update_bounds(root) && bough_update(node, 0));
        break; // a second schedule
    default:
        add_mesh(node, NULL,
                 mesh && other != root ? bough_retain(bough_mesh_geometry(mesh))
                                       : random_geometry(seed));
    }
}

static void assert_enclosed(BoughNode *node) {
    BoughPose pose;
    if (!bough_is(node, BOUGH_TYPE(BoughMesh))) return;
    cr_assert(bough_mesh_pose((BoughMesh *)node, &pose));
    for (size_t i = 0; i < pose.data->vertex_count; i++) {
        BoughVec3 point = bough_affine_point(&pose.world, pose.positions[i]);
        for (const BoughNode *above = node; above; above = bough_node_parent(above)) {
            BoughBound bound = bough_node_bound(above);
            if (!(bough_vec3_length(bough_vec3_sub(point, bound.center)) <= bound.radius))
                cr_assert_fail("a vertex is outside");
        }
    }
}

static void assert_same_bits(const BoughNode *root, const BoughNode *twin, bool check_bounds) {
    BoughWalk walk = {.top = root}, other_walk = {.top = twin};
    for (BoughNode *node, *other;
         (node = bough_walk_next(&walk), other = bough_walk_next(&other_walk));) {
        BoughAffine worlds[] = {bough_node_world(node), bough_node_world(other)};
        BoughBound bounds[] = {bough_node_bound(node), bough_node_bound(other)};
        if (memcmp(worlds, worlds + 1, sizeof *worlds) != 0 ||
            memcmp(bounds, bounds + 1, sizeof *bounds) != 0)
            cr_assert_fail("the trees differ at depth %zu", walk.depth);
        if (check_bounds) assert_enclosed(node);
    }
}

Test(update, after_any_edits_it_equals_a_fresh_one_and_bounds_enclose) {
    for (uint64_t first_seed = 1; first_seed <= 12; first_seed++) {
        uint64_t seed = first_seed;
        BoughNode *root = bough_new(BoughNode);
        for (int frame = 0; frame < NODES; frame++) {
            for (size_t edits = random_below(&seed, 8); edits--;) edit_randomly(root, &seed);
            BoughNode *fresh = bough_clone(root, NULL, NULL);
            cr_assert(bough_update(root, frame) && bough_update(fresh, frame));
            assert_same_bits(root, fresh, true);
            bough_release(fresh);
        }
        bough_release(root);
    }
    cr_assert_eq(bough_live_objects(), 0);
}

Test(update, threads_give_the_same_bits) {
    enum {
        COUNT = 30000
    };
    static BoughNode *nodes[COUNT];
    uint64_t seed = 3;
    BoughGeometry *geometry = random_geometry(&seed);
    nodes[0] = bough_new(BoughNode);
    for (int i = 1; i < COUNT; i++) {
        nodes[i] = add_mesh(nodes[(i - 1) / 5], NULL, bough_retain(geometry));
        if (i % 3 == 0) give_keys(nodes[i], "translation", 3, &seed);
        if (i % 9 == 0) give_keys(nodes[i], "scale", 3, &seed);
        if (i % 1000 == 0) give_skin(nodes[0], nodes[i], &seed);
    }
    BoughNode *alone = bough_clone(nodes[0], NULL, NULL);
    BoughWorkers *workers = bough_workers_new(3, NULL);
    cr_assert(bough_update_use_workers(nodes[0], workers));
    for (int frame = 0; frame < 4; frame++) {
        cr_assert(bough_update(nodes[0], frame) && bough_update(alone, frame));
        cr_assert(bough_pose_meshes((BoughMesh **)nodes + 1, COUNT - 1, workers));
        assert_same_bits(nodes[0], alone, frame == 3);
    }
    bough_release(nodes[0]);
    bough_release(alone);
    bough_release(geometry);
    bough_workers_free(workers);
}

typedef struct Counter {
    BoughNode base;
    int bounded;
} Counter;

static BoughBound count_bounding(const BoughNode *node, BoughBound bound) {
    ((Counter *)node)->bounded++;
    return bound;
}

BOUGH_DEFINE_TYPE(Counter, BoughNode,
                  .methods = &(const BoughNodeMethods){.adjust_bound = count_bounding});

Test(update, touches_only_what_changed) {
    BoughNode *root = bough_new(BoughNode);
    Counter *still = bough_node_new_child(root, BOUGH_TYPE(Counter), NULL, NULL);
    Counter *busy = bough_node_new_child(root, BOUGH_TYPE(Counter), NULL, NULL);
    BoughNode *leaf = add_node(&busy->base, NULL, 0, 0, 0);
    for (int frame = 0; frame < 5; frame++) {
        if (frame < 3) bough_node_set_translation(leaf, bough_vec3((float)frame, 0, 0));
        cr_assert(bough_update(root, frame));
    }
    cr_assert(still->bounded == 1 && busy->bounded == 3);
    bough_release(root);
}

Test(update, finds_a_controller_added_to_a_shared_state_and_runs_it_once) {
    BoughNode *root = bough_new(BoughNode), *a = add_node(root, "a", 0, 0, 0),
              *b = add_node(root, "b", 0, 0, 0);
    BoughMaterial *material = bough_node_new_state(a, BOUGH_TYPE(BoughMaterial), NULL);
    must(bough_node_add_state(b, material, &error));
    void *second = bough_new_controller(b, BOUGH_TYPE(BoughSpinController), NULL);
    cr_assert(bough_update(root, 0));
    BoughWaveController *first =
        bough_new_controller(material, BOUGH_TYPE(BoughWaveController), NULL);
    must(bough_set_text(first, "field", "emissive.g", &error));
    cr_assert(bough_update(root, 0.25));
    assert_vec3(material->emissive, 0, 1, 0);
    size_t count;
    BoughController *const *order = bough_scheduled_controllers(root, &count);
    cr_assert(count == 2 && order[0] == (void *)first && order[1] == second);
    bough_release(root);
}

Test(update, recovers_when_memory_runs_out_and_then_allocates_nothing) {
    for (size_t nth = 1;; nth++) {
        uint64_t seed = 2;
        BoughNode *root = bough_new(BoughNode);
        for (int i = 0; i < 40; i++) edit_randomly(root, &seed);
        give_skin(root, add_mesh(root, NULL, random_geometry(&seed)), &seed);
        BoughNode *twin = bough_clone(root, NULL, NULL);
        bough_fail_allocation(nth);
        bough_update(root, 1);
        bool done = bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(bough_update(root, 2) && bough_update(twin, 2));
        assert_same_bits(root, twin, false);
        bough_fail_allocation(1);
        cr_assert(bough_update(root, 3) && bough_allocation_failure_pending());
        bough_fail_allocation(0);
        bough_release(root);
        bough_release(twin);
        if (done) break;
    }
}
