#include "fixtures.h"

#include "object/links_internal.h"
#include "render/draw_list.h"

static void check_round_trips(void *graph) {
    Bytes binary = saved_as(graph, "bough"), text = saved_as(graph, "yaml");
    Bytes packed = saved_with(graph, (BoughSaveOptions){.compress = true});
    Bytes forms[] = {binary, text, packed};
    for (size_t i = 0; i < BOUGH_COUNT_OF(forms); i++) {
        void *copy;
        must(copy = bough_load_memory(forms[i].data, forms[i].size, NULL, &error));
        assert_same_graph(graph, copy);
        assert_same_bytes(saved_as(copy, "bough"), binary);
        if (i < 2) assert_same_bytes(saved_as(copy, "yaml"), text);
        bough_release(copy);
    }
}

Test(round_trip, random_graphs_come_back_from_both_forms) {
    for (uint64_t seed = 1; seed <= 30; seed++) {
        void *graph = random_graph(seed, 1 + seed % 3, seed % 5);
        check_round_trips(graph);
        bough_release(graph);
        cr_assert_eq(bough_live_objects(), 0);
    }
}

Test(round_trip, random_graphs_hold_every_type) {
    BoughReach reach = {0};
    cr_assert(bough_reach(&reach, loaded(saved_as(until_end(random_graph(7, 1, true)), "bough")),
                          NULL, NULL));
    for (size_t i = 0; i < bough_type_count(); i++) {
        const BoughType *type = bough_type_at(i);
        bool found = type->flags & BOUGH_TYPE_ABSTRACT || is_made_by_instances(type);
        for (size_t j = 0; j < reach.objects.count; j++)
            found |= reach.objects.items[j]->type == type;
        cr_assert(found, "no %s", bough_type_name(type));
    }
    bough_reach_free(&reach);
}

Test(round_trip, every_sort_of_float_keeps_its_bits) {
    enum {
        COUNT = 30000
    };
    static uint32_t floats[COUNT] = {0x80000000, 0x7F800000, 0xFF800000, 0x7FC00000, 0xFFC00000,
                                     0x7F800001, 1,          0x007FFFFF, 0x7F7FFFFF, 0x15AE43FD};
    static uint64_t doubles[COUNT] = {1ULL << 63, 0x7FF0000000000001, 0xFFF8000000000000, 1};
    uint64_t seed = 3;
    for (size_t i = 10; i < COUNT; i++) floats[i] = doubles[i] = random_bits(&seed);
    Specimen *specimen = until_end(bough_new(Specimen));
    must(bough_set_array(specimen, "points", floats, COUNT, 1, &error) &&
         bough_set_array(specimen, "samples", doubles, COUNT / 3, 3, &error));
    Specimen *copy = loaded(saved_as(specimen, "yaml"));
    cr_assert_arr_eq(bough_array_data(copy->points), floats, sizeof floats);
    cr_assert_arr_eq(bough_array_data(copy->samples), doubles, sizeof doubles);
}

Test(round_trip, bytes_do_not_depend_on_history) {
    Specimen *shared = until_end(bough_new(Specimen)), *apart = until_end(bough_new(Specimen));
    Specimen *outsider = until_end(bough_new(Specimen));
    must(bough_set_array(shared, "points", NULL, 100, 3, &error) &&
         bough_set_array(apart, "points", NULL, 100, 3, &error));
    must(bough_set_link(shared, "part", until_end(bough_clone(shared, NULL, NULL)), &error));
    Specimen *twin = bough_new(Specimen);
    must(bough_set_array(twin, "points", NULL, 100, 3, &error) &&
         bough_set_link(apart, "part", twin, &error));
    bough_release(twin);
    must(bough_set_link(apart, "friend", outsider, &error) &&
         bough_set_link(outsider, "friend", twin, &error));
    cr_assert(bough_set_name(apart, "a name") && bough_set_name(apart, ""));

    assert_same_bytes(saved_as(shared, "bough"), saved_as(apart, "bough"));
    assert_same_bytes(saved_as(shared, "yaml"), saved_as(apart, "yaml"));
    for (size_t i = 0; i < 2; i++) {
        Specimen *copy = loaded(saved_as(apart, i ? "yaml" : "bough"));
        cr_assert_eq(copy->points, ((Specimen *)copy->part)->points, "equal arrays load as one");
        cr_assert_null(bough_weak_get(copy->friend));
    }
}

Test(round_trip, indices_take_the_bytes_that_the_largest_needs) {
    Specimen *specimen = until_end(bough_new(Specimen));
    size_t empty = saved_as(specimen, "bough").size;
    const uint32_t largest[] = {255, 256, 65535, 65536}, bytes[] = {1, 2, 2, 4};
    for (size_t i = 0; i < 4; i++) {
        must(bough_set_array(specimen, "indices", NULL, 300001, 1, &error));
        ((uint32_t *)bough_edit_array(specimen, "indices", NULL))[299999] = largest[i];
        Bytes file = saved_as(specimen, "bough");
        cr_assert_eq((file.size - empty) / 300001, bytes[i]);
        assert_same_graph(specimen, loaded(file));
    }
}

Test(round_trip, workers_compress_and_inflate_to_the_same_bytes) {
    Specimen *specimen = until_end(bough_new(Specimen));
    must(bough_set_array(specimen, "indices", NULL, 3000000, 1, &error));
    uint32_t *indices = bough_edit_array(specimen, "indices", NULL);
    for (uint32_t i = 0; i < 3000000; i++) indices[i] = i / 1000 % 251;
    BoughWorkers *workers = bough_workers_new(2, NULL);
    Bytes alone = saved_with(specimen, (BoughSaveOptions){.compress = true});
    assert_same_bytes(
        saved_with(specimen, (BoughSaveOptions){.compress = true, .workers = workers}), alone);
    BoughLoadOptions options = {.workers = workers};
    assert_same_graph(specimen,
                      until_end(bough_load_memory(alone.data, alone.size, &options, NULL)));
    alone.data[alone.size / 2] ^= 1;
    must_fail(bough_load_memory(alone.data, alone.size, &options, &error), "checksum");
    alone.data[alone.size / 2] ^= 1;
    bough_workers_free(workers);
    cr_assert_lt(alone.size, 100000);
    assert_same_graph(specimen, loaded(alone));
}

Test(round_trip, a_graph_that_would_not_load_is_not_saved) {
    Specimen *specimen = until_end(bough_new(Specimen));
    BoughScene *scene = until_end(bough_new(BoughScene));
    specimen->share = 2;
    for (size_t i = 0; i < 2; i++) {
        BoughSaveOptions options = {.format = i ? "yaml" : "bough"};
        must_fail(bough_save_memory(specimen, NULL, &options, &error), "Specimen: share is 2");
        must_fail(bough_save_memory(scene, NULL, &options, &error), "no root");
    }
}

enum {
    MILLION = 1000000
};

static void pass_a_deep_chain_through(const char *format, size_t depth) {
    BoughScene *scene = bough_scene_new();
    BoughNode *last = scene->root;
    for (size_t i = 1; i < depth; i++)
        last = bough_node_new_child(last, BOUGH_TYPE(BoughNode), NULL, NULL);
    bough_node_set_translation(scene->root, (BoughVec3){1, 2, 3});
    void *box = bough_object_new_named("Box", NULL);
    must(bough_node_new_mesh(last, "last", box, &error));
    bough_release(box);
    Bytes file = saved_as(scene, format);
    bough_release(scene);
    must(scene = bough_load_memory(file.data, file.size, NULL, &error));
    BoughScene *copy = bough_clone(scene, NULL, NULL);
    assert_same_graph(scene, copy);
    bough_release(scene);
    cr_assert(bough_live_objects() == depth + 3 && bough_update(copy->root, 0));
    cr_assert_eq(bough_node_world(bough_node_find(copy->root, "last")).rows[2][3], 3);
    BoughDrawList *list = bough_draw_list_new();
    size_t draws = 0;
    must(bough_cull(list, copy->root, &(BoughView){.eye = {1, 2, 9}, .target = {1, 2, 3}}, &error));
    cr_assert(bough_draw_list_draws(list, &draws) && draws == 1);
    bough_draw_list_free(list);
    bough_release(copy);
    cr_assert_eq(bough_live_objects(), 0);
}

static void deep_binary(void) {
    pass_a_deep_chain_through("bough", MILLION);
}

static void deep_text(void) {
    pass_a_deep_chain_through("yaml", MILLION / 20);
}

Test(round_trip, a_chain_a_million_deep_needs_little_stack) {
    run_on_small_stack(deep_binary);
}

Test(round_trip, a_deep_chain_in_text_nests_little) {
    run_on_small_stack(deep_text);
}
