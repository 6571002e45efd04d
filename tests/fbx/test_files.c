// The two forms, their damage, and the limits.
#include "samples.h"

#include "object/memory_internal.h"

#include <stdio.h>
#include <stdlib.h>

TestSuite(files, .fini = drop_scene);

static const char *const seeds[] = {SEEDS "features-7.fbx", SEEDS "features-6.fbx"};
static const BoughLoadOptions plain = {0};

static const char *load_unposed(const char *path) {
    const char *text = file_contents(path, NULL);
    must(scene = try_load(bytes_of(text), plain, &error));
    return text;
}

static void assert_same_scene(Bytes file) {
    BoughScene *other;
    must(other = try_load(file, plain, &error));
    cr_assert_eq(bough_compare(scene, other, NULL, NULL), 0);
    bough_release(other);
}

Test(files, every_binary_form_gives_the_scene_of_the_text) {
    const char *text = load_unposed(seeds[0]);
    for (int i = 0; i < 8; i++)
        assert_same_scene(binary_of(text, (BinaryForm){i & 1 ? 7700 : 7100, i & 2, i & 4}));
}

Test(files, a_file_is_known_by_its_content_and_survives_saving) {
    const char *text = load_unposed(seeds[0]);
    Bytes forms[] = {bytes_of(text), binary_of(text, (BinaryForm){0})};
    for (size_t i = 0; i < 2; i++) {
        void *loaded, *again;
        must(loaded =
                 bough_load(scratch_file("model.bin", forms[i].data, forms[i].size), NULL, &error));
        const char *path = scratch_path(i ? "a.bough" : "a.yaml");
        must(bough_save(loaded, path, NULL, &error));
        must(again = bough_load(path, NULL, &error));
        cr_assert_eq(bough_compare(scene, again, NULL, NULL), 0);
        bough_release(loaded);
        bough_release(again);
    }
}

Test(files, line_ends_and_a_byte_order_mark_change_nothing) {
    static char copy[8192];
    const char *text = file_contents(seeds[1], NULL), *ends[] = {"\r\n", "\r", " ; note\n\n"};
    load_text(text);
    for (size_t i = 0; i < BOUGH_COUNT_OF(ends); i++) {
        char *out = copy + sprintf(copy, "\xEF\xBB\xBF");
        for (const char *at = text; *at; at++)
            out += *at == '\n' ? sprintf(out, "%s", ends[i]) : sprintf(out, "%c", *at);
        assert_same_scene(bytes_of(copy));
    }
}

// Text that ends just between two sections is a whole file, if its connections are there.
Test(files, every_truncation_is_refused) {
    for (size_t i = 0; i < 4; i++) {
        const char *text = file_contents(seeds[i / 2], NULL), *takes = strstr(text, "\nTakes:");
        Bytes whole = i % 2 ? binary_of(text, (BinaryForm){.packed = true}) : bytes_of(text);
        for (size_t size = whole.size - !(i % 2); size-- > 1;) {
            if (!(i % 2) && takes && (text + size == takes || text + size == takes + 1)) continue;
            void *exact = memcpy(malloc(size), whole.data, size);
            BoughError error = {0};
            if (try_load((Bytes){exact, size}, plain, &error) || error.kind != BOUGH_ERROR_INVALID)
                cr_assert_fail("form %zu, cut to %zu bytes: %s", i, size, error.message);
            free(exact);
        }
    }
    cr_assert_eq(bough_live_objects(), 0);
}

Test(files, changed_bytes_give_a_scene_or_a_cause) {
    uint64_t seed = 19;
    size_t opened = 0;
    for (size_t i = 0; i < 4; i++) {
        const char *text = file_contents(seeds[i / 2], NULL);
        Bytes file = i % 2 ? binary_of(text, (BinaryForm){0}) : bytes_of(text);
        for (int round = 0; round < 250; round++) {
            uint8_t *at = (uint8_t *)file.data + random_below(&seed, file.size), former = *at;
            *at = (uint8_t)(i % 2 ? random_bits(&seed) : '0' + random_below(&seed, 10));
            BoughError error = {0};
            BoughScene *loaded =
                try_load(file, (BoughLoadOptions){.limits.max_bytes = 1 << 22}, &error);
            cr_assert(loaded ? bough_update(loaded->root, 0) : *error.cause);
            opened += loaded != NULL;
            bough_release(loaded);
            *at = former;
        }
    }
    cr_assert(opened > 100 && opened < 1000 && !bough_live_objects(), "%zu opened", opened);
}

Test(files, running_out_of_memory_anywhere_is_an_error_and_leaks_nothing) {
    const char *text = load_unposed(seeds[0]);
    Bytes file = binary_of(text, (BinaryForm){.packed = true});
    size_t live = bough_live_objects();
    for (size_t nth = 1, failed = true; failed; nth++) {
        BoughError error = {0};
        bough_fail_allocation(nth);
        BoughScene *loaded = try_load(file, plain, &error);
        failed = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(loaded ? !bough_compare(scene, loaded, NULL, NULL)
                         : error.kind == BOUGH_ERROR_MEMORY,
                  "allocation %zu: %s", nth, error.message);
        bough_release(loaded);
        cr_assert_eq(bough_live_objects(), live);
    }
}

static void assert_refused(const char *text, const char *words) {
    must_fail(try_load(bytes_of(text), plain, &error), words);
}

Test(files, errors_name_the_place_and_the_cause) {
    put_mesh(1, "wall", "", "Vertices: 0,0,0\nPolygonVertexIndex: 0,0,-8");
    const char *text = finish();
    BoughError fault = {0};
    cr_assert_null(try_load(bytes_of(text), plain, &fault));
    assert_contains(fault.message, "corner 2 names vertex 7, and there are 1");
    cr_assert_eq(fault.line, 6);
    cr_assert_null(try_load(binary_of(text, (BinaryForm){0}), plain, &fault));
    cr_assert_gt(fault.offset, 27);
    put_model(1, "egg", 2, "");
    put_model(2, "hen", 1, "");
    assert_refused(finish(), "'Model::egg': its chain of parents goes round in a circle");
    put_mesh(1, "wall", "", "Vertices: 0,0,1.2.3");
    assert_refused(finish(), "'1.2.3' is not a number");
    put_mesh(1, "wall", "", "Vertices: *6 { a: 0,0,1 }");
    assert_refused(finish(), "has 3 numbers, and not the 6 that it states");
    assert_refused("; FBX 5.8.0 project file\n", "this is FBX 5.8");
    assert_refused("\xFF\xFE;", "UTF-16");
    assert_refused("version https://example.org/spec/v1\n", "not an FBX file");
    assert_refused("Kaydara FBX Binary   \x1A        ", "saved it as text");
}

Test(files, an_array_cannot_claim_more_than_the_limit) {
    put("Model: 1, \"Model::\", \"Mesh\" { Vertices: *300000 { a: 0");
    for (int i = 1; i < 300000; i++) put(",0");
    put("} }");
    Bytes file = binary_of(finish(), (BinaryForm){.packed = true});
    cr_assert_lt(file.size, 4096);
    BoughError error = {0};
    cr_assert_null(try_load(file, (BoughLoadOptions){.limits.max_bytes = 1 << 20}, &error));
    cr_assert_eq(error.kind, BOUGH_ERROR_LIMIT);
}

Test(files, endless_repeats_of_a_short_curve_are_refused) {
    put_model(1, "fly", 0, "");
    put_take(10, "buzz", 0, 1e5);
    put_keys(11, 1, "Lcl Translation", "d|X",
             (Keys){2, {0, 1e-6}, .values = {0, 1}, .more = "Post-Extrapolation: { Type: R }"});
    assert_refused(finish(), "steps of work");
}

static void load_deep_files(void) {
    for (int i = 1; i <= 20000; i++) put("Model: %d, \"\", \"\" { }\n", i), join(i, i - 1, NULL);
    put("Deep: { ");
    for (int i = 0; i < 100000; i++) put(i < 50000 ? "A: {" : "}");
    put("}");
    must(scene = try_load(bytes_of(finish()), plain, &error));
}

Test(files, depth_takes_no_stack) {
    run_on_small_stack(load_deep_files);
    size_t depth = 0;
    for (BoughNode *node = scene->root; (node = bough_node_child(node, 0));) depth++;
    cr_assert_eq(depth, 20000);
}

Test(files, version_6_has_its_meshes_shapes_textures_and_takes) {
    load_text(file_contents(seeds[1], NULL));
    cr_assert_str_empty(warnings);
    cr_assert(scene->up == BOUGH_UP_Z && scene->unit == 0.01F);
    cr_assert_eq(bough_node_child_count(scene->root), 1);
    BoughNode *flag = node_named("flag");
    cr_assert_eq(bough_node_parent(flag), node_named("pole"));
    assert_vec3(posed_vertex(flag, bough_vec3(1, 1, 0)), 1, 1, 5 + 1);
    BoughTextureState *state = bough_list_at(flag, "states", 1);
    cr_assert_eq(bough_array_length(state->texture->encoded), 21);
    // The take starts at 1 s. Its spans are flat cubic, linear and constant.
    const double poses[][3] = {{0.25, 8 * (3.0 / 16 - 2.0 / 64), 0.25}, {1.5, 6, 1.5}, {2.9, 4, 2}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(poses); i++) {
        pose_at(poses[i][0]);
        assert_vec3(posed_vertex(flag, bough_vec3(1, 1, 0)), 1 + poses[i][1], 1 + 3,
                    5 + poses[i][2]);
    }
}

Test(files, what_is_left_out_is_named_once) {
    put("Geometry: 1, \"Geometry::hull\", \"NurbsSurface\" { }\n"
        "Geometry: 2, \"Geometry::keel\", \"NurbsCurve\" { }\n"
        "Deformer: 3, \"Deformer::sail\", \"VertexCacheDeformer\" { }\n"
        "Constraint: 4, \"Constraint::oar\", \"Aim\" { }\nNovelty: 5, \"Novelty::\", \"\" { }\n");
    put_model(6, "boat", 0, "");
    put_take(10, "row", 0, 1);
    put_keys(11, 6, "mood", "d|mood", (Keys){2, {0, 1}, .values = {0, 1}});
    load();
    assert_contains(warnings, "NURBS are left out ('hull' and 1 more)");
    assert_contains(warnings, "vertex caches are left out ('sail')");
    assert_contains(warnings, "constraints are left out ('oar')");
    assert_contains(warnings, "objects of the kind 'Novelty' are left out");
    assert_contains(warnings, "the animation of 'mood' is left out ('boat')");
}

Test(files, a_negative_up_axis_is_turned_over_and_the_unit_is_kept) {
    put("GlobalSettings: {" PROPERTIES(P("UpAxis", "2") P("UpAxisSign", "-1") P("FrontAxis", "1")
                                           P("UnitScaleFactor", "2.54")) "}");
    put_model(1, "top", 0, P("Lcl Translation", "0,0,-4"));
    load();
    cr_assert(scene->up == BOUGH_UP_Z && scene->unit == 0.0254F);
    assert_vec3(world_point_of("top", 0, 0, 0), 0, 0, 4);
    cr_assert_str_empty(warnings);
}
