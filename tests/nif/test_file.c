// Framing, and files that are damaged or ask for too much.
#include "builder.h"

#include "object/memory_internal.h"
#include "stream/formats/nif/file_internal.h"

static const BoughLoadOptions plain = {0};

Test(file, every_version_gives_the_same_triangle) {
    static const uint32_t versions[][2] = {{MORROWIND},
                                           {VERSION(4, 2, 2, 0)},
                                           {VERSION(10, 0, 1, 0)},
                                           {VERSION(10, 0, 1, 2), 1},
                                           {VERSION(10, 1, 0, 0)},
                                           {GAMEBRYO},
                                           {GAMEBRYO, 9},
                                           {VERSION(20, 0, 0, 4)},
                                           {VERSION(20, 0, 0, 4), 11},
                                           {OBLIVION, 11},
                                           {VERSION(20, 1, 0, 3)},
                                           {SIZED},
                                           {SIZED, 34}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(versions); i++) {
        Nif *nif = &(Nif){.version = versions[i][0], .bethesda = versions[i][1], .roots = "2"};
        SHAPE("NiTriShape", 1, 0, .name = "shape", .transform = AT(0.0, 0.0, 2.0));
        add_triangle(nif);
        NODE("NiNode", .name = "root", .children = "-1 0", .transform = AT(5.0, 0.0, 0.0));
        BoughScene *scene = load(nif);
        BoughPose posed;
        cr_assert(bough_mesh_pose((BoughMesh *)node_named(scene, "shape"), &posed));
        assert_vec3(bough_affine_point(&posed.world, posed.positions[2]), 5, 1, 2);
        cr_assert_eq(posed.data->uvs[0][1].x, 1);
        cr_assert_str_eq(bough_name(scene->root), "root");
        cr_assert_eq(scene->up, BOUGH_UP_Z);
        cr_assert_str_empty(warnings);
    }
}

Test(file, havok_is_parsed_and_listed_as_dropped) {
    BoughScene *scene;
    must(scene = try_load(sample_physics(OBLIVION), plain, &error));
    cr_assert_str_eq(bough_name(scene->root), "root");
    cr_assert_eq(bough_node_child_count(scene->root), 0);
    cr_assert_eq(noted(scene, "dropped", "bhkRagdollConstraint"), 1);
    cr_assert_eq(noted(scene, "dropped", "NiTriShapeData"), 1);
    cr_assert_eq(noted(scene, "dropped", "BSFadeNode"), 0);
    bough_release(scene);
}

// Zeros are a valid block of any type, so this reads every layout, and finds a misspelt one.
Test(file, every_layout_can_be_read) {
    const NifLayout *families[] = {bough_nif_node_layouts,     bough_nif_geometry_layouts,
                                   bough_nif_property_layouts, bough_nif_animation_layouts,
                                   bough_nif_particle_layouts, bough_nif_havok_layouts};
    size_t count = 0;
    for (size_t i = 0; i < BOUGH_COUNT_OF(families); i++)
        for (const NifLayout *layout = families[i]; layout->name; layout++) {
            if (!layout->parent) continue;
            Nif *nif = &(Nif){.version = count++ % 2 ? OBLIVION : GAMEBRYO};
            block(nif, layout->name, "z600");
            bool is_blend = !strncmp(layout->name, "NiBlend", 7);
            cr_assert_eq(noted(load(nif), "dropped", layout->name), !is_blend, "%s", layout->name);
        }
    cr_assert_gt(count, 200);
}

Test(file, an_unknown_block_is_named_where_it_cannot_be_stepped_over) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root");
    size_t offset = strlen("NetImmerse File Format\n") + 8 + nif->body.size;
    block(nif, "NiNovelty", "1 2 3");
    BoughError error;
    cr_assert_null(try_load(finish(nif), plain, &error));
    assert_contains(error.message, "block 1 (NiNovelty, version 4.0.0.2)");
    cr_assert_eq(error.offset, (int64_t)offset);
    cr_assert_eq(error.kind, BOUGH_ERROR_UNSUPPORTED);
}

Test(file, unknown_blocks_are_stepped_over_where_there_are_sizes) {
    Nif *nif = &(Nif){.version = SIZED};
    NODE("NiNode", .name = "root", .children = "1 2", .controller = 3);
    block(nif, "NiNovelty", "1 2 3");
    NODE("NiNode", .name = "after");
    add_controller(nif, "NiNovelController", 4, LOOP, 1, "z9");
    add_controller(nif, "NiVisController", 0, LOOP, 1, "5");
    block(nif, "NiBoolInterpolator", "0b -1");
    block(nif, "NiNovelty", "7b");
    block(nif, "bhkBoxShape", "z5");
    BoughScene *scene = load(nif);
    cr_assert_eq(bough_node_child(scene->root, 0), node_named(scene, "after"));
    cr_assert_not(bough_node_visible(scene->root), "the chain goes on past the unknown controller");
    cr_assert_eq(noted(scene, "unknown", "NiNovelty"), 2);
    assert_contains(warnings, "block 1 (NiNovelty): Bough does not know this type");
    assert_contains(warnings, "block 7 (bhkBoxShape) is not laid out");
}

Test(file, other_versions_and_byte_orders_are_refused) {
    must_fail(try_load(finish(&(Nif){.version = VERSION(2, 3, 0, 0)}), plain, &error),
              "its version is 2.3.0.0");
    must_fail(try_load(finish(&(Nif){.version = VERSION(30, 1, 0, 3)}), plain, &error),
              "Bough reads 3.0 to 20.6");
    must_fail(try_load(finish(&(Nif){.version = SIZED, .bethesda = 130}), plain, &error),
              "Bethesda version is 130");
    Bytes file = finish(&(Nif){.version = OBLIVION, .roots = ""});
    file.data[strlen("Gamebryo File Format\n") + 4] = 0;
    must_fail(try_load(file, plain, &error), "big-endian");
}

Test(file, bounding_volumes_of_any_depth_are_passed) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .children = "1", .volume = "4 3 0 z16 4 1 2 z32 5 z28");
    NODE("NiNode", .name = "box", .volume = "1 z60");
    node_named(load(nif), "box");
    NODE("NiNode", .volume = "9");
    must_fail(try_load(finish(nif), plain, &error), "bounding volume has the unknown type 9");
}

Test(file, bad_links_and_indices_name_their_block) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .children = "7");
    must_fail(try_load(finish(nif), plain, &error), "links to block 7, and the file has 1");

    NODE("NiNode", .children = "1");
    NODE("NiNode", .children = "0");
    must_fail(try_load(finish(nif), plain, &error), "its child, block 0, is also above it");

    NODE("NiNode", .controller = 1);
    add_controller(nif, "NiVisController", 2, LOOP, 1, "-1");
    add_controller(nif, "NiVisController", 1, LOOP, 1, "-1");
    must_fail(try_load(finish(nif), plain, &error), "comes back to it");

    NODE("NiNode", .extra = 1);
    add_extra(nif, "NiStringExtraData", "", 1, "''");
    must_fail(try_load(finish(nif), plain, &error), "block 1 (NiStringExtraData");

    SHAPE("NiTriShape", 1, 0, .name = "shape");
    add_vertices(nif, "NiTriShapeData", 3, "z36", NULL, 0, NULL);
    put(nif, "1h 3 0h 1h 3h 0h");
    must_fail(try_load(finish(nif), plain, &error), "a face uses vertex 3, and there are 3");

    block(nif, "NiFloatData", "1 4 z8");
    must_fail(try_load(finish(nif), plain, &error), "4 is no type of key");

    NODE("NiNode", .children = "1");
    add_triangle(nif);
    cr_assert_eq(bough_node_child_count(load(nif)->root), 0);
    assert_contains(warnings, "that is a NiTriShapeData, not a NiAVObject");
}

Test(file, nodes_that_multiply_are_refused_before_any_is_made) {
    Nif *nif = &(Nif){.version = MORROWIND};
    for (int i = 1; i < 100; i++) {
        SPATIAL("NiNode", .name = "twice");
        put(nif, "[%d %d] []", i, i);
    }
    NODE("NiNode", .name = "leaf");
    must_fail(try_load(finish(nif), plain, &error), "more objects than the limit");
}

static void load_deep_chain(void) {
    enum {
        DEPTH = 30000
    };
    Nif *nif = &(Nif){.version = MORROWIND};
    for (int i = 1; i < DEPTH; i++) {
        SPATIAL("NiNode", .transform = AT(1.0, 0.0, 0.0));
        put(nif, "[%d] []", i);
    }
    NODE("NiNode", .name = "leaf");
    cr_assert_eq(bough_node_world(node_named(load(nif), "leaf")).rows[0][3], DEPTH - 1);
}

Test(file, depth_needs_no_stack) {
    run_on_small_stack(load_deep_chain);
}

Test(file, samples_survive_both_forms) {
    Bytes samples[10];
    for (size_t i = all_samples(samples); i-- > 0;) {
        BoughScene *scene, *copy;
        must(scene = try_load(samples[i], plain, &error));
        cr_assert_null(strstr(warnings, "block"), "sample %zu: %s", i, warnings);
        for (int text = 0; text < 2; text++) {
            size_t size;
            void *saved;
            must(saved = bough_save_memory(
                     scene, &size, &(BoughSaveOptions){.format = text ? "yaml" : "bough"}, &error));
            must(copy = bough_load_memory(saved, size, NULL, &error));
            cr_assert_eq(bough_compare(scene, copy, NULL, NULL), 0);
            bough_release(copy);
            bough_free(saved);
        }
        bough_release(scene);
    }
}

Test(file, every_truncation_is_refused) {
    Bytes samples[10];
    for (size_t i = all_samples(samples); i-- > 0;)
        for (Bytes cut = samples[i]; cut.size-- > 0;) {
            BoughError error = {0};
            if (try_load(cut, (BoughLoadOptions){.format = "nif"}, &error) ||
                error.kind != BOUGH_ERROR_INVALID || bough_live_objects())
                cr_assert_fail("sample %zu cut to %zu bytes: %s", i, cut.size, error.message);
        }
}

Test(file, running_out_of_memory_anywhere_leaks_nothing) {
    Bytes samples[10];
    for (size_t i = all_samples(samples); i-- > 0;)
        for (size_t nth = 1, failed = true; failed; nth++) {
            BoughError error = {0};
            bough_fail_allocation(nth);
            BoughScene *scene = try_load(samples[i], plain, &error);
            failed = !bough_allocation_failure_pending();
            bough_fail_allocation(0);
            bough_release(scene);
            if ((!scene && error.kind != BOUGH_ERROR_MEMORY) || bough_live_objects())
                cr_assert_fail("sample %zu, allocation %zu: %s", i, nth, error.message);
        }
}

// The values that a file's counts, links and floats are least ready for, at any offset.
Test(file, odd_numbers_anywhere_give_a_scene_that_plays_or_an_error) {
    static const uint32_t odd[] = {0x7FC00000, 0x7F800000, 0xFF800000, 0x7F7FFFFF,
                                   0xFF7FFFFF, 0xFFFFFFFF, 0xBF800000, 0};
    Bytes samples[10];
    uint64_t seed = 6;
    for (size_t count = all_samples(samples), round = 0; round < 3000; round++) {
        Bytes file = samples[round % count];
        uint8_t *at = file.data + random_below(&seed, file.size - 4), former[4];
        uint32_t number = random_below(&seed, 2) ? odd[random_below(&seed, BOUGH_COUNT_OF(odd))]
                                                 : (uint32_t)random_below(&seed, 24);
        memcpy(former, at, 4);
        memcpy(at, &number, 4);
        BoughError error = {0};
        BoughScene *scene = try_load(file, plain, &error);
        memcpy(at, former, 4);
        if (scene && bough_list_count(scene, "clips"))
            bough_mixer_play(bough_node_mixer(scene->root), bough_list_at(scene, "clips", 0), NULL,
                             NULL);
        bool sound = scene ? bough_update(scene->root, 0.7) : error.cause[0] != '\0';
        bough_release(scene);
        if (!sound || bough_live_objects()) cr_assert_fail("round %zu: %s", round, error.message);
    }
}

static void assert_written_back(Bytes file) {
    static const char *const formats[] = {"niftxt", "nif"};
    Bytes copy = file;
    for (size_t i = 0; i < BOUGH_COUNT_OF(formats); i++) {
        BoughScene *scene;
        must(scene = try_load(copy, plain, &error));
        size_t size;
        void *saved;
        must(saved = bough_save_memory(scene, &size, &(BoughSaveOptions){.format = formats[i]},
                                       &error));
        copy = (Bytes){0};
        add_bytes(&copy, saved, size);
        bough_free(saved);
        bough_release(scene);
    }
    cr_assert_eq(copy.size, file.size);
    cr_assert_arr_eq(copy.data, file.data, file.size);
}

// The root is not first. Its list has a null, and then the shape at `child`.
static Bytes version_3_1(int child) {
    static const char heading[] = "NetImmerse File Format, Version 3.1\nBy us\n\nAll rights\n";
    Bytes file = {0};
    add_bytes(&file, heading, strlen(heading));
    add_words(&file, "<NiTriShape> 0x500 <shape> 0 0 0h " AT(0.0, 0.0, 2.0) " z12 [0xA00] 0 0x900");
    add_words(&file, "<NiTextureProperty> 0xA00 <> 0 0 0h 0xB00");
    add_words(&file, "<NiImage> 0xB00 1b <old.tga> 7 0.0");
    add_words(&file, "<Top Level Object> <NiLODNode> 0x700 <root> 0 0 0h " AT(5.0, 0.0, 0.0));
    add_words(&file, "z12 [] 0 [0 %d] [] 0 2 0.0 1.0 z12 1.0 9.0 z12", child);
    add_words(&file, "<NiTriShapeData> 0x900 3h 1 z12 1.0 z12 1.0 0.0 0 z16 0 0h 0");
    add_words(&file, "1h 3 0h 1h 2h 0h <End Of File>");
    return file;
}

Test(file, before_3_3_links_are_addresses) {
    BoughScene *scene;
    must(scene = try_load(version_3_1(0x500), plain, &error));
    pose(scene, 0);
    BoughPose posed;
    cr_assert(bough_mesh_pose((BoughMesh *)node_named(scene, "shape"), &posed));
    assert_vec3(bough_affine_point(&posed.world, posed.positions[2]), 5, 1, 2);
    assert_contains(warnings, "old.tga");
    cr_assert_arr_eq(bough_array_data(((BoughLodNode *)scene->root)->ranges),
                     ((float[]){0, 1, 1, 9}), 16);
    cr_assert_str_eq(bough_user_data_find(scene, "source_format")->text, "NIF 3.1.0.0");
    bough_release(scene);
    assert_written_back(version_3_1(0x500));
    must_fail(try_load(version_3_1(0x501), plain, &error), "the address 0x501, which no block has");
    for (Bytes cut = version_3_1(0x500); cut.size-- > 0;)
        cr_assert_null(try_load(cut, (BoughLoadOptions){.format = "nif"}, NULL));
}

Test(file, versions_from_20_3_open) {
    static const uint32_t versions[] = {VERSION(20, 3, 0, 9), VERSION(20, 5, 0, 0),
                                        VERSION(20, 6, 0, 0)};
    for (size_t i = 0; i < BOUGH_COUNT_OF(versions); i++) {
        Nif *nif = &(Nif){.version = versions[i]};
        SHAPE("NiTriShape", 1, 0, .name = "shape");
        add_triangle(nif);
        block(nif, "NiDataStream\0011\00118", "2 0 1 0 1 [0x10215] 7h T");
        Bytes file = finish(nif);
        BoughScene *scene;
        must(scene = try_load(file, plain, &error));
        cr_assert_str_empty(warnings);
        cr_assert(bough_mesh_geometry((BoughMesh *)node_named(scene, "shape")));
        cr_assert_eq(noted(scene, "dropped", "NiDataStream\0011\00118"), 1);
        bough_release(scene);
        assert_written_back(file);
    }
}

// `words` follow the controller's list of two particles.
static Bytes old_emitter(size_t particle_size, const char *words) {
    Nif *nif = &(Nif){.version = VERSION(20, 0, 0, 4), .roots = "2"};
    add_controller(nif, "NiParticleSystemController", 0, LOOP, 1, "z91 -1 z16 2h 0h");
    put(nif, "z%zu %s", 2 * particle_size, words);
    block(nif, "NiFloatData", "0");
    NODE("NiNode", .name = "root");
    return finish(nif);
}

Test(file, the_old_controllers_particles_have_40_bytes_in_later_versions_too) {
    BoughScene *scene;
    must(scene = try_load(old_emitter(40, "-1 -1 -1 0b"), plain, &error));
    cr_assert_str_eq(bough_name(scene->root), "root");
    bough_release(scene);
}

Test(file, a_block_of_the_wrong_length_is_blamed_and_not_a_later_one) {
    must_fail(try_load(old_emitter(46, "0b -1 -1 -1"), plain, &error),
              "in or just before block 0 (NiParticleSystemController)");
    Nif *nif = &(Nif){.version = MORROWIND};
    block(nif, "NiFloatData", "0 z8");
    NODE("NiNode", .name = "root");
    must_fail(try_load(finish(nif), plain, &error),
              "block 0 (NiFloatData, version 4.0.0.2): it should end at byte");
}

Test(file, three_blocks_of_4_0_0_2_are_read_as_the_engine_or_as_editors_write_them) {
    for (int i = 0; i < 6; i++) {
        Nif *nif = &(Nif){.version = MORROWIND};
        bool by_editor = i % 2;
        NODE("NiNode", .name = "root");
        if (i / 2 == 0)
            block(nif, "NiSkinPartition", "1 1h 0h 1h 0h 1h 0h 0h 1.0 %s 0b",
                  by_editor ? "T" : "1b");
        if (i / 2 == 1) block(nif, "NiParticleBomb", "-1 -1 z%d", by_editor ? 44 : 48);
        if (i / 2 == 2) add_vertices(nif, "NiLinesData", 2, "z24", NULL, 0, NULL);
        if (i / 2 == 2) put(nif, by_editor ? "T F" : "1b 0b");
        Bytes file = finish(nif);
        BoughScene *scene;
        must(scene = try_load(file, plain, &error));
        cr_assert_str_eq(bough_name(scene->root), "root");
        cr_assert_str_empty(warnings);
        bough_release(scene);
        assert_written_back(file);
    }
}
