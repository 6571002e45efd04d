// Layouts, and editing and writing a file as blocks.
#include "builder.h"

#include "stream/formats/nif/edit_internal.h"
#include "stream/formats/nif/origin_internal.h"
#include "stream/formats/nif/walk_internal.h"

static BoughError why;

static Bytes written(NifFile *file) {
    BoughBytes bytes;
    cr_assert(bough_nif_write(file, &bytes), "%s", why.message);
    Bytes kept = {0};
    add_bytes(&kept, bytes.data, bytes.size);
    bough_free(bytes.data);
    bough_nif_free(file);
    return kept;
}

static void reopen(NifFile *file, Bytes bytes) {
    cr_assert(bough_nif_reopen(file, bytes.data, bytes.size, &why), "%s", why.message);
}

// The builder's first line has no version.
static void assert_same_after_heading(Bytes a, Bytes b) {
    const uint8_t *first = memchr(a.data, '\n', a.size), *second = memchr(b.data, '\n', b.size);
    size_t size = a.size - (size_t)(first - a.data);
    cr_assert_eq(size, b.size - (size_t)(second - b.data));
    cr_assert_arr_eq(first, second, size);
}

Test(blocks, every_type_registers_and_a_new_one_reads_back_in_every_version) {
    static const uint32_t versions[][3] = {{VERSION(3, 0, 0, 0)},    {VERSION(3, 1, 0, 0)},
                                           {VERSION(3, 3, 0, 13)},   {MORROWIND},
                                           {VERSION(4, 1, 0, 12)},   {VERSION(4, 2, 2, 0)},
                                           {VERSION(10, 0, 1, 0)},   {VERSION(10, 0, 1, 2), 0, 1},
                                           {VERSION(10, 1, 0, 0)},   {VERSION(10, 1, 0, 106)},
                                           {VERSION(10, 1, 0, 110)}, {GAMEBRYO, 1},
                                           {VERSION(10, 4, 0, 1)},   {VERSION(20, 0, 0, 4)},
                                           {OBLIVION, 11, 11},       {VERSION(20, 1, 0, 3)},
                                           {SIZED, 11, 34},          {SIZED, 12, 83},
                                           {SIZED, 12, 100},         {VERSION(20, 3, 0, 9)},
                                           {VERSION(20, 6, 0, 0)}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(versions); i++) {
        NifFile file;
        bough_nif_start(&file, versions[i][0], versions[i][1], versions[i][2], &why);
        for (size_t j = 0; j < file.type_count; j++)
            if (bough_nif_derives(&file.types[j], "NiObject"))
                bough_nif_add_block(&file, file.types[j].layout->name);
        size_t count = nif_block_limit(&file);
        Bytes first = written(&file);
        reopen(&file, first);
        cr_assert(file.block_count == count && count > 300);
        cr_assert_not(bough_nif_has_hidden_links(&file) || file.trailer.count);
        assert_same_after_heading(first, written(&file));
    }
}

Test(blocks, a_faulty_layout_is_refused_when_it_is_registered) {
    static const char *const faults[][2] = {
        {"12", "a field needs a name"},
        {"link[u32]", "a field needs a name"},
        {"size:f33", "there is no such type"},
        {"count:u16 points:vec3[cuont]", "no earlier number has that name"},
        {"count:u16 conut{ size:f32 }", "no earlier number has that name"},
        {"size:f32 ver>4.0{ size:u32 }", "an earlier field has that name"},
        {"ver<4.0{ size:f32", "a brace is not closed"},
        {"size:f32 }", "that brace closes nothing"},
        {"keys:key3[u32]", "no earlier number has that name"},
        {"rows:(u16,f32)[u32]", "a row is of named numbers"},
        {"morphs:Morph[u32]", "'^vertices': there is no such field"},
        {"total:u32=#cornres", "'#cornres': there is no such field"}};
    NifFile file;
    bough_nif_start(&file, OBLIVION, 0, 0, &why);
    for (size_t i = 0; i < BOUGH_COUNT_OF(faults); i++) {
        NifType type = {.layout = &(NifLayout){"Faulty", NULL, faults[i][0]}};
        cr_assert_not(bough_nif_register(&file, &type), "%s", faults[i][0]);
        assert_contains(why.message, faults[i][1]);
    }
    bough_nif_free(&file);
    cr_assert(bough_nif_is_field_name("translation") && !bough_nif_is_field_name("transation"));
}

Test(blocks, a_scene_that_is_not_changed_gives_its_bytes_back) {
    Bytes samples[10];
    for (size_t i = all_samples(samples); i-- > 0;) {
        BoughScene *scene;
        must(scene = try_load(samples[i], (BoughLoadOptions){0}, &error));
        size_t size;
        void *saved;
        must(saved = bough_save_memory(scene, &size, &(BoughSaveOptions){.format = "kf"}, &error));
        cr_assert_eq(size, samples[i].size);
        cr_assert_arr_eq(saved, samples[i].data, size);
        bough_free(saved);
        bough_release(scene);
    }
}

Test(blocks, a_scene_from_elsewhere_needs_a_version) {
    BoughScene *other = bough_scene_new();
    BoughSaveOptions as_nif = {.format = "nif"};
    must_fail(bough_save_memory(other, NULL, &as_nif, &error), "read from a NIF");
    bough_release(other);
}

Test(blocks, a_scene_knows_the_block_of_each_object) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .children = "1");
    SHAPE("NiTriShape", 2, 0, .name = "shape", .properties = "3", .controller = 4);
    add_triangle(nif);
    add_material(nif, 0, 0.5);
    add_controller(nif, "NiVisController", 0, LOOP, 1, "5");
    block(nif, "NiVisData", "1 0.0 1b");
    BoughScene *scene = load(nif);
    BoughMesh *shape = (BoughMesh *)node_named(scene, "shape");
    BoughMap index = {0};
    cr_assert(bough_nif_index_origin(bough_nif_origin(scene), &index));
    const void *objects[] = {scene->root, shape, bough_get_link(shape, "geometry"),
                             bough_list_at(shape, "states", 0),
                             bough_list_at(shape, "controllers", 0)};
    for (uint32_t i = 0; i < BOUGH_COUNT_OF(objects); i++)
        cr_assert_eq(nif_original(&index, objects[i])->block, i);
    cr_assert_eq(nif_original(&index, objects[4])->keys, 5);
    must(bough_set_text(shape, "name", "other", &error));
    cr_assert_str_eq(bough_name(nif_original(&index, shape)->pristine), "shape");
    bough_free(index.entries);
}

Test(blocks, counts_and_flags_follow_what_is_put) {
    static const float points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, uvs[] = {0, 0, 1, 0, 0, 1};
    static const uint32_t versions[] = {MORROWIND, GAMEBRYO, OBLIVION, SIZED};
    for (size_t i = 0; i < BOUGH_COUNT_OF(versions); i++) {
        NifFile file;
        bough_nif_start(&file, versions[i], 0, 0, &why);
        NifBlock *block = bough_nif_add_block(&file, "NiTriShapeData");
        NifRecord *data = nif_fields(block);
        bough_nif_put_floats(&file, data, "positions", points, 9);
        bough_nif_put_floats(&file, data, "normals", points, 9);
        bough_nif_put_floats(&file, data, "uvs", uvs, 6);
        bough_nif_put(&file, data, "corners", (uint16_t[]){0, 1, 2}, 3, 2);
        bough_nif_put_floats(&file, data, "normals", NULL, 0);
        bough_nif_add_root(&file, block);
        Nif *nif = &(Nif){.version = versions[i]};
        add_triangle(nif);
        assert_same_after_heading(written(&file), finish(nif));
    }
}

Test(blocks, records_and_keys_are_put_by_name) {
    NifFile file;
    bough_nif_start(&file, MORROWIND, 0, 0, &why);
    NifRecord *data = nif_fields(bough_nif_add_block(&file, "NiMorphData"));
    NifRecord *morph = bough_nif_put_records(&file, data, "morphs", 1);
    bough_nif_put_uint(&file, morph, "kind", NIF_HERMITE_KEYS);
    bough_nif_put_floats(&file, morph, "keys", (float[]){1, 2, 3, 4}, 4);
    morph = bough_nif_put_records(&file, data, "morphs", 2);
    bough_nif_put_floats(&file, morph, "offsets", (float[]){5, 6, 7}, 3);
    NifBlock *copy = bough_nif_copy_block(&file, nif_block(&file, 0));
    nif_put_vec3(&file, bough_nif_value(nif_fields(copy), "morphs")->records, "offsets",
                 bough_vec3(8, 8, 8));
    Nif *nif = &(Nif){.version = MORROWIND, .roots = ""};
    block(nif, "NiMorphData", "2 1 1b 1 2 1.0 2.0 3.0 4.0 5.0 6.0 7.0 0 1 z12");
    block(nif, "NiMorphData", "2 1 1b 1 2 1.0 2.0 3.0 4.0 8.0 8.0 8.0 0 1 z12");
    assert_same_after_heading(written(&file), finish(nif));
}

Test(blocks, what_does_not_fit_is_named) {
    static const float zeros[3 * 65536];
    static const struct {
        const char *field;
        size_t floats;
        const char *error;
    } cases[] = {{"positions", BOUGH_COUNT_OF(zeros), "`positions` of a NiTriShapeData"},
                 {"tangents", 9, "in version 4.0.0.2 does not exist"},
                 {"colors", 9, "is not that many floats"},
                 {"normals", 6, "`positions` has 3 items, and its count calls for 2"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        NifFile file;
        bough_nif_start(&file, MORROWIND, 0, 0, &why);
        NifRecord *data = nif_fields(bough_nif_add_block(&file, "NiTriShapeData"));
        bough_nif_put_floats(&file, data, "positions", zeros, 9);
        bough_nif_put_floats(&file, data, cases[i].field, zeros, cases[i].floats);
        cr_assert_not(bough_nif_write(&file, &(BoughBytes){0}));
        assert_contains(why.message, cases[i].error);
        bough_nif_free(&file);
    }
}

Test(blocks, removing_renumbers_every_link_and_closes_chains) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .children = "1 3", .controller = 4);
    SHAPE("NiTriShape", 2, 0, .name = "doomed");
    add_triangle(nif);
    NODE("NiNode", .name = "kept");
    block(nif, "NiVisController", "5 8h 1.0 0.0 0.0 1.0 0 -1");
    block(nif, "NiLookAtController", "-1 8h 1.0 0.0 0.0 1.0 3 1");
    NODE("NiNode", .name = "never had a parent");
    NifFile file;
    reopen(&file, finish(nif));
    bough_nif_remove_block(nif_block(&file, 1));
    bough_nif_remove_block(nif_block(&file, 4));
    bough_nif_add_block(&file, "NiAlphaProperty");
    bough_nif_remove_orphans(&file);

    NODE("NiNode", .name = "root", .children = "-1 1", .controller = 2);
    NODE("NiNode", .name = "kept");
    block(nif, "NiLookAtController", "-1 8h 1.0 0.0 0.0 1.0 1 -1");
    NODE("NiNode", .name = "never had a parent");
    assert_same_after_heading(written(&file), finish(nif));
}

Test(blocks, beside_an_unknown_block_none_changes_its_number) {
    Nif *nif = &(Nif){.version = SIZED};
    NODE("NiNode", .name = "root", .children = "1 3");
    NODE("NiNode", .name = "doomed", .children = "3");
    block(nif, "NiNovelty", "3 7b");
    NODE("NiNode", .name = "kept");
    NifFile file;
    reopen(&file, finish(nif));
    bough_nif_remove_block(nif_block(&file, 1));
    NifBlock *added = bough_nif_add_block(&file, "NiBillboardNode");
    bough_nif_put_text(&file, nif_fields(added), "name", "a longer name");
    bough_nif_append_link(&file, nif_fields(nif_block(&file, 3)), "children", added);

    Bytes bytes = written(&file);
    reopen(&file, bytes);
    cr_assert_arr_eq(file.blocks[2].rest.bytes, "\3\0\0\0\7", 5);
    cr_assert_not(nif_has(&file.blocks[1].record, "children"));
    cr_assert_eq(nif_uint(&file.blocks[0].record, "children"), NIF_NONE);
    cr_assert_eq(nif_uint(&file.blocks[3].record, "children"), 4);
    cr_assert_arr_eq(bough_nif_value(&file.blocks[4].record, "name")->bytes, "a longer name", 13);
    cr_assert_eq(file.longest_string, 13);
    bough_nif_free(&file);
}
