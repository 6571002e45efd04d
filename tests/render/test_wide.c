// A wide node's index must give what going through all of its children gives.
#include "tests/support/nodes.h"

#include "object/memory_internal.h"
#include "scene/graph/wide_internal.h"

#include <string.h>

static bool shows_all(const BoughNode *node, size_t index, const BoughViewpoint *view) {
    (void)node, (void)index, (void)view;
    return true;
}

// Searches never use the index of a node that chooses its children.
typedef struct Unindexed {
    BoughNode base;
} Unindexed;

BOUGH_DEFINE_TYPE(Unindexed, BoughNode,
                  .methods = &(const BoughNodeMethods){.shows_child = shows_all});

typedef struct Level {
    BoughNode *root;
    BoughGeometry *shapes[3];
    BoughDrawList *list, *other_list;
    uint64_t seed;
    size_t hits, draws;
} Level;

static void scatter(Level *level, BoughNode *piece) {
    BoughVec3 at = random_vec3(&level->seed, 40);
    bough_node_set_translation(piece, bough_vec3(at.x, at.y / 10, at.z));
    bough_node_set_rotation(piece, random_turn(&level->seed));
}

static void add_piece(Level *level, size_t index) {
    BoughNode *piece = bough_new(BoughNode);
    for (size_t parts = random_below(&level->seed, 4); parts--;)
        bough_node_set_translation(bough_node_new_mesh(piece, NULL, level->shapes[parts], NULL),
                                   bough_vec3((float)parts, 0, 0));
    scatter(level, piece);
    must(bough_list_insert(level->root, "children", index, piece, &error));
    bough_release(piece);
}

static Level level_new(size_t pieces) {
    Level level = {bough_new(BoughNode),
                   {bough_box_new(bough_vec3(4, 0.2F, 4)), bough_box_new(bough_vec3(1, 3, 1)),
                    bough_sphere_new(0.5F)},
                   bough_draw_list_new(),
                   bough_draw_list_new(),
                   .seed = 6};
    for (size_t i = 0; i < pieces; i++) add_piece(&level, i);
    return level;
}

static void level_free(Level *level) {
    bough_release(level->root);
    for (size_t i = 0; i < 3; i++) bough_release(level->shapes[i]);
    bough_draw_list_free(level->list);
    bough_draw_list_free(level->other_list);
}

static void edit(Level *level, bool shuffling) {
    size_t count = bough_node_child_count(level->root), index = random_below(&level->seed, count);
    BoughNode *piece = bough_node_child(level->root, index);
    switch (random_below(&level->seed, 5)) {
    case 0: bough_node_detach(piece); break;
    case 1: add_piece(level, shuffling ? index : count); break;
    case 2: scatter(level, piece); break;
    case 3: // a box that turns about its middle keeps its bound
        if (bough_node_child(piece, 0))
            bough_node_set_rotation(bough_node_child(piece, bough_node_child_count(piece) - 1),
                                    turn(1, 0, 0, 180));
        break;
    default: bough_node_set_visible(piece, !bough_node_visible(piece));
    }
}

static BoughNode *unindexed_copy(const Level *level) {
    BoughNode *copy = bough_object_new(BOUGH_TYPE(Unindexed), NULL);
    for (size_t i = 0; i < bough_node_child_count(level->root); i++) {
        BoughNode *piece = bough_clone(bough_node_child(level->root, i),
                                       &(BoughCloneOptions){.share_resources = true}, NULL);
        bough_node_attach(copy, piece, NULL);
        bough_release(piece);
    }
    cr_assert(bough_update(copy, 0));
    return copy;
}

static bool are_alike(const BoughMesh *a, const BoughMesh *b) {
    return !a || !b ? a == b : !memcmp(&a->base.world, &b->base.world, sizeof a->base.world);
}

static void compare_queries(Level *level, BoughNode *copy) {
    BoughVec3 from = random_vec3(&level->seed, 40), to = random_vec3(&level->seed, 40);
    BoughRay ray = bough_segment(bough_vec3(from.x, 2, from.z), bough_vec3(to.x, -2, to.z));
    float radius = random_below(&level->seed, 2) ? 0.5F : 0;
    BoughHit got = bough_sweep_sphere(level->root, ray, radius, NULL, NULL),
             want = bough_sweep_sphere(copy, ray, radius, NULL, NULL);
    if (!are_alike(got.mesh, want.mesh) || got.distance != want.distance)
        cr_assert_fail("a hit is at %g, not %g", got.distance, want.distance);
    level->hits += got.mesh != NULL;

    BoughHits all = {0}, wanted = {0};
    bough_overlap_sphere(level->root, ray.origin, 3, NULL, &all, NULL);
    bough_overlap_sphere(copy, ray.origin, 3, NULL, &wanted, NULL);
    bool same = all.count == wanted.count;
    for (size_t i = 0; same && i < all.count; i++)
        same = are_alike(all.items[i].mesh, wanted.items[i].mesh);
    if (!same) cr_assert_fail("an overlap differs");
    bough_free(all.items);
    bough_free(wanted.items);
}

static void compare_culls(Level *level, BoughNode *copy) {
    BoughView view = {.eye = random_vec3(&level->seed, 30), .viewport = {.width = 8, .height = 6}};
    must(bough_cull(level->list, level->root, &view, &error) &&
         bough_cull(level->other_list, copy, &view, &error));
    size_t count, wanted;
    const BoughDraw *got = bough_draw_list_draws(level->list, &count),
                    *want = bough_draw_list_draws(level->other_list, &wanted);
    cr_assert_eq(count, wanted);
    for (size_t i = 0; i < count; i++)
        if (!are_alike(got[i].mesh, want[i].mesh)) cr_assert_fail("draw %zu differs", i);
    level->draws += count;
}

static void compare(Level *level, int queries) {
    cr_assert(bough_update(level->root, 0));
    BoughNode *copy = unindexed_copy(level);
    cr_assert(!memcmp(&level->root->bound, &copy->bound, sizeof copy->bound));
    for (int i = 0; i < queries; i++) compare_queries(level, copy);
    compare_culls(level, copy);
    bough_release(copy);
}

Test(wide, bounds_culls_and_queries_are_those_of_a_plain_search) {
    Level level = level_new(700);
    int with_loose_children = 0;
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 25; i++) edit(&level, round % 16 == 15);
        if (round == 20)
            must(bough_set_floats(level.shapes[1], "size", (float[]){3, 1, 1}, 3, &error));
        if (round == 25) bough_node_set_rotation(level.root, turn(0, 1, 0, 0));
        compare(&level, 25);
        const BoughWideIndex *wide = bough_wide_index_if_made(level.root);
        with_loose_children += wide->tight_forks && wide->loose.count;
    }
    cr_assert(with_loose_children > 20 && level.hits > 500 && level.draws > 5000);
    level_free(&level);
}

Test(wide, a_child_that_is_never_culled_is_drawn) {
    Level level = level_new(200);
    BoughNode *behind = bough_node_new_mesh(level.root, NULL, level.shapes[0], NULL);
    bough_node_set_translation(behind, bough_vec3(0, 0, 1000));
    BoughView view = {.eye = {0, 0, 100}, .viewport = {.width = 8, .height = 6}};
    size_t before, after;
    must(bough_update(level.root, 0) && bough_cull(level.list, level.root, &view, &error));
    bough_draw_list_draws(level.list, &before);
    must(bough_set_number(behind, "frustum_culled", false, &error) &&
         bough_cull(level.list, level.root, &view, &error));
    bough_draw_list_draws(level.list, &after);
    cr_assert_eq(after, before + 1);
    level_free(&level);
}

Test(wide, threads_cull_and_update_it_alike) {
    Level level = level_new(32000);
    BoughWorkers *workers = bough_workers_new(2, NULL);
    cr_assert(bough_update_use_workers(level.root, workers));
    bough_draw_list_use_workers(level.list, workers);
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 500; i++) edit(&level, false);
        compare(&level, 0);
    }
    level_free(&level);
    bough_workers_free(workers);
}

Test(wide, it_does_without_memory) {
    for (size_t nth = 1;; nth++) {
        Level level = level_new(80);
        cr_assert(bough_update(level.root, 0));
        edit(&level, false);
        bough_fail_allocation(nth);
        bough_update(level.root, 0);
        for (int i = 0; i < 40; i++)
            bough_pick(level.root, bough_segment(bough_vec3(0, 50, 0), bough_vec3(0, 20, 0)), NULL,
                       NULL);
        bool done = bough_allocation_failure_pending();
        bough_fail_allocation(0);
        compare(&level, 5);
        level_free(&level);
        if (done) break;
    }
}
