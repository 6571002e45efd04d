#include "object/memory_internal.h"
#include "stage.h"

#include <string.h>

TestSuite(threads, .init = open_stage, .fini = close_stage, .timeout = 120);

enum {
    NODES = 90000
};

static BoughNode *add_random_node(BoughNode *parent, size_t number, uint64_t *seed) {
    if (number > 500 && number % 97 == 0) return &add(parent, BoughBillboardNode)->base;
    if (number > 500 && number % 89 == 0) return &add(parent, BoughSwitchNode)->base;
    return random_below(seed, 8) ? add_ball(parent, NULL, 0, 0, 0) : add(parent, BoughNode);
}

// Bushy, with one very wide node, and a little of everything that a cull task defers.
static void build_large_scene(void) {
    uint64_t seed = 17;
    BoughState *states[12];
    for (size_t i = 0; i < 12; i++)
        states[i] =
            bough_node_new_state(add(root, BoughNode),
                                 i ? BOUGH_TYPE(BoughMaterial) : BOUGH_TYPE(BoughBlendState), NULL);
    add(root, BoughLight);
    BoughLight *lamp = add(root, BoughLight);
    lamp->scope = BOUGH_LIGHT_SCOPE_LISTED;
    static BoughNode *nodes[NODES];
    nodes[0] = root;
    for (size_t i = 1; i < NODES; i++) {
        BoughNode *node = nodes[i] =
            add_random_node(nodes[i % 16 == 5 && i > 9 ? 9 : (i - 1) / 6], i, &seed);
        float x = random_between(&seed, -3, 3);
        move_to(node, x, random_between(&seed, -3, 3), 0);
        for (size_t n = random_below(&seed, 3); n--;)
            bough_node_add_state(node, states[random_below(&seed, 12)], NULL);
        if (i % 211 == 0) bough_node_set_visible(node, false);
        if (i % 223 == 0) bough_list_append(node, "lights", lamp, NULL);
        if (i % 227 == 0) bough_set_number(node, "frustum_culled", 0, NULL);
    }
    must(bough_update(root, 0));
}

static void assert_same_lists(const BoughDrawList *alone, const BoughDrawList *shared) {
    size_t count, shared_count, differing = 0;
    const BoughDraw *a = bough_draw_list_draws(alone, &count),
                    *b = bough_draw_list_draws(shared, &shared_count);
    cr_assert_eq(count, shared_count);
    for (size_t i = 0; i < count; i++) {
        size_t lights, shared_lights;
        bough_draw_lights(&a[i], &lights);
        bough_draw_lights(&b[i], &shared_lights);
        differing += a[i].mesh != b[i].mesh ||
                     memcmp(a[i].world, b[i].world, sizeof *a->world) != 0 ||
                     lights != shared_lights ||
                     bough_draw_state(&a[i], BOUGH_STATE_MATERIAL) !=
                         bough_draw_state(&b[i], BOUGH_STATE_MATERIAL);
    }
    cr_assert_eq(differing, 0);
    BoughCullCounters one = bough_draw_list_counters(alone),
                      many = bough_draw_list_counters(shared);
    cr_assert_gt(one.nodes, 30000, "too small to be shared");
    cr_assert(one.nodes == many.nodes && one.tests == many.tests);
}

Test(threads, give_the_list_that_one_thread_does) {
    build_large_scene();
    BoughDrawList *shared = bough_draw_list_new();
    for (size_t threads = 1; threads <= 3; threads += 2) {
        BoughWorkers *workers;
        must(workers = bough_workers_new(threads, &error));
        bough_draw_list_use_workers(shared, workers);
        for (int frame = 0; frame < 6; frame++) {
            view.eye = bough_vec3((float)frame - 3, 0, 9);
            must(bough_cull(list, root, &view, &error) && bough_cull(shared, root, &view, &error));
            assert_same_lists(list, shared);
        }
        bough_draw_list_use_workers(shared, NULL);
        bough_workers_free(workers);
    }
    bough_draw_list_free(shared);
}

Test(threads, running_out_of_memory_while_sharing) {
    build_large_scene();
    BoughWorkers *workers;
    must(workers = bough_workers_new(1, &error));
    must(bough_cull(list, root, &view, &error));
    for (size_t nth = 1; nth < 40; nth += nth / 4 + 1) {
        BoughDrawList *shared = bough_draw_list_new();
        bough_draw_list_use_workers(shared, workers);
        must(bough_cull(shared, root, &view, &error)); // alone, since it knows no size yet
        bough_fail_allocation(nth);
        bool ok = bough_cull(shared, root, &view, NULL);
        // How many allocations are this thread's depends on which pieces it takes.
        cr_assert_eq(ok, bough_allocation_failure_pending());
        cr_assert(nth > 10 || !ok);
        bough_fail_allocation(0);
        must(bough_cull(shared, root, &view, &error));
        assert_same_lists(list, shared);
        bough_draw_list_free(shared);
    }
    bough_workers_free(workers);
}
