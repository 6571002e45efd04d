#include "scene/detail/clod_internal.h"
#include "shapes.h"

#include <stdio.h>

static BoughClodMesh *mesh;
static BoughGeometry *level;

static void finish(void) {
    bough_release(mesh);
    bough_release(level);
    cr_assert_eq(bough_live_objects(), 0);
}

TestSuite(clod, .fini = finish);

// Returns the number of steps.
static size_t use(BoughGeometry *geometry) {
    mesh = bough_new(BoughClodMesh);
    BoughCollapses *collapses = bough_collapses_new(geometry, NULL);
    must(bough_set_link(mesh, "geometry", geometry, &error));
    must(bough_set_link(mesh, "collapses", collapses, &error));
    bough_release(collapses);
    bough_release(geometry);
    must(bough_validate(mesh, &error));
    must(bough_update((BoughNode *)mesh, 0));
    return bough_collapses_count(collapses);
}

static const BoughGeometryData *at_step(size_t step) {
    must(bough_clod_level_seek(&level, mesh->base.base.geometry, mesh->collapses, step));
    return &level->data;
}

static const float *errors(void) {
    return bough_array_data(mesh->collapses->errors);
}

Test(clod, every_step_keeps_the_border_and_the_seam) {
    size_t steps = use(hills_new(16, 1));
    cr_assert_gt(steps, 15 * 15 * 9 / 10);
    for (size_t step = 0; step <= steps; step++) {
        const BoughGeometryData *data = at_step(step);
        cr_assert_eq(triangles_in(data), 512 - 2 * step);
        cr_assert_eq(open_edges(data), 64);
        assert_near(area_from_above(data), 256, 1e-3);
        assert_seam_kept(data, 16);
    }
}

Test(clod, a_faceted_ball_stays_closed) {
    size_t steps = use(faceted_ball_new());
    cr_assert_lt(triangles_in(at_step(steps)), 20);
    for (size_t step = 0; step <= steps; step += 7) cr_assert_eq(open_edges(at_step(step)), 0);
}

Test(clod, the_flat_goes_before_the_spike) {
    BoughGeometry *ground = hills_new(12, 0);
    ((BoughVec3 *)bough_edit_array(ground, "positions", NULL))[14 * 6 + 3].y = 2;
    size_t steps = use(ground), free_steps = 0;
    while (free_steps < steps && errors()[free_steps] < 1e-6) free_steps++;
    // All of the 121 inner vertices but the spike and its six neighbours, and a few that are stuck.
    cr_assert(free_steps > 100 && free_steps <= 114, "%zu", free_steps);
    const BoughGeometryData *data = at_step(free_steps);
    size_t at_spike = 0;
    for (size_t i = 0; i < data->index_count; i++) at_spike += corner_of(data, i).y == 2;
    cr_assert_eq(at_spike, 6);
}

Test(clod, the_recorded_error_is_near_the_true_one) {
    size_t steps = use(faceted_ball_new());
    for (size_t step = steps / 2; step < steps * 9 / 10; step += 20) {
        const BoughGeometryData *data = at_step(step);
        float sunk = 0;
        for (size_t i = 0; i < data->index_count; i += 3) {
            BoughVec3 sum = bough_vec3_add(corner_of(data, i), corner_of(data, i + 1));
            sunk =
                fmaxf(sunk, 1 - bough_vec3_length(bough_vec3_add(sum, corner_of(data, i + 2))) / 3);
        }
        cr_assert(sunk < 4 * errors()[step - 1] && errors()[step - 1] < 2 * sunk, "%g and %g", sunk,
                  errors()[step - 1]);
    }
}

Test(clod, any_way_to_a_step_gives_the_same_indices) {
    size_t steps = use(hills_new(20, 1));
    uint64_t seed = 9;
    for (int i = 0; i < 200; i++) {
        size_t step = i % 10 ? random_below(&seed, steps + 1) : 0;
        BoughGeometry *fresh = NULL;
        must(bough_clod_level_seek(&fresh, mesh->base.base.geometry, mesh->collapses, step));
        const BoughGeometryData *data = at_step(step);
        cr_assert_eq(data->index_count, fresh->data.index_count);
        cr_assert_arr_eq(data->indices, fresh->data.indices, data->index_count * sizeof(uint32_t));
        bough_release(fresh);
    }
    const uint32_t *order = bough_array_data(mesh->collapses->order), *back = at_step(0)->indices;
    const uint32_t *own = bough_geometry_data(mesh->base.base.geometry)->indices;
    for (size_t i = 0; i < 800; i++) cr_assert_arr_eq(back + 3 * i, own + 3 * (size_t)order[i], 12);
}

Test(clod, a_step_writes_only_its_own_corners) {
    use(hills_new(40, 1));
    const BoughGeometryData *data = at_step(500);
    uint64_t version = data->version;
    uint32_t *indices = (uint32_t *)data->indices;
    size_t count = data->index_count, written = 0;
    memset(indices, 0xFF, count * sizeof *indices);
    cr_assert(at_step(501)->indices == indices && data->version == version);
    for (size_t i = 0; i < count; i++) written += indices[i] != UINT32_MAX;
    cr_assert(written > 0 && written < 32);
}

static size_t drawn(BoughDrawList *list, float distance, BoughGeometry **geometry) {
    BoughView view = {.eye = {0, 0, distance}, .viewport = {0, 0, 400, 400}};
    must(bough_cull(list, (BoughNode *)mesh, &view, &error));
    size_t count;
    const BoughDraw *draws = bough_draw_list_draws(list, &count);
    cr_assert_eq(count, 1);
    if (geometry) *geometry = draws->geometry;
    return triangles_in(&draws->geometry->data);
}

Test(clod, two_views_do_not_disturb_each_other) {
    use(faceted_ball_new());
    BoughDrawList *near = bough_draw_list_new(), *far = bough_draw_list_new();
    BoughGeometry *near_geometry;
    size_t whole = drawn(near, 1, NULL), some = drawn(near, 15, &near_geometry);
    cr_assert(drawn(far, 100, NULL) < some && some < whole);
    cr_assert_eq(triangles_in(&near_geometry->data), some);
    bough_node_set_scale((BoughNode *)mesh, bough_vec3(8, 8, 8));
    must(bough_update((BoughNode *)mesh, 0));
    cr_assert_eq(drawn(far, 8 * 15, NULL), some);
    must(bough_set_number(mesh, "step", 5, &error));
    cr_assert_eq(drawn(far, 100, NULL), whole - 10);
    bough_draw_list_free(near);
    bough_draw_list_free(far);
}

Test(clod, collapses_follow_or_give_way_to_a_changed_geometry) {
    use(bough_sphere_new(1));
    BoughDrawList *list = bough_draw_list_new();
    mesh->step = 10;
    drawn(list, 10, NULL);
    BoughGeometry *sphere = mesh->base.base.geometry;
    must(bough_set_number(sphere, "segments", 10, &error));
    must(bough_update((BoughNode *)mesh, 0));
    size_t whole = triangles_in(bough_geometry_data(sphere));
    cr_assert_eq(drawn(list, 10, NULL), whole);
    must_fail(bough_validate(mesh, &error), "its collapses are for");
    must(bough_set_link(mesh, "collapses", NULL, &error));
    cr_assert_eq(drawn(list, 10, NULL), whole - 20);
    bough_draw_list_free(list);
}

Test(clod, saving_loses_nothing_at_any_step) {
    size_t steps = use(hills_new(8, 1));
    BoughGeometry *original = hills_new(8, 1);
    BoughDrawList *list = bough_draw_list_new();
    for (size_t step = 0; step <= steps; step++) {
        mesh->step = (int32_t)step;
        drawn(list, 50, NULL);
        size_t size;
        BoughSaveOptions how = {.format = step % 2 ? "yaml" : "bough"};
        void *bytes = bough_save_memory(mesh, &size, &how, NULL);
        BoughClodMesh *loaded = bough_load_memory(bytes, size, NULL, NULL);
        cr_assert(are_equal(loaded, mesh) && are_equal(loaded->base.base.geometry, original));
        BoughGeometry *left = bough_clod_mesh_geometry_new(loaded, loaded->step, NULL);
        cr_assert_eq(triangles_in(bough_geometry_data(left)), 128 - 2 * step);
        bough_release(left);
        bough_release(loaded);
        bough_free(bytes);
    }
    bough_draw_list_free(list);
    bough_release(original);
}

static void *load_with(const char *records, BoughError *error) {
    char text[512];
    snprintf(text, sizeof text,
             "bough: 1\nroot: {type: ClodMesh, geometry: {type: Plane}, "
             "collapses: {type: Collapses, %s}}\n",
             records);
    return bough_load_memory(text, strlen(text), NULL, error);
}

Test(clod, records_from_a_file_are_checked) {
    static const char *const cases[][2] = {
        {"order: [0, 0]", "order[1] is 0"},
        {"order: [0, 2]", "order[1] is 2"},
        {"order: [0]", "for 1 triangles, but its geometry has 2"},
        {"order: [0, 1], steps: [[1, 0]]", "1 steps but 0 errors"},
        {"order: [0, 1], steps: [[0, 0]], errors: [0]", "steps[0] leaves 0"},
        {"order: [0, 1], steps: [[3, 0]], errors: [0]", "steps[0] leaves 3"},
        {"order: [0, 1], steps: [[1, 1]], errors: [0]", "ends at rewrite 1"},
        {"order: [0, 1], steps: [[1, 0], [1, 0]], errors: [2, 1]", "errors[1] is 1"},
        {"order: [0, 1], rewrites: [[0, 0]]", "use 0 of its 1 rewrites"},
        {"order: [0, 1], steps: [[1, 1]], errors: [0], rewrites: [[3, 0]]", "corner 3"},
        {"order: [0, 1], steps: [[1, 1]], errors: [0], rewrites: [[2, 4]]", "vertex 4"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++)
        must_fail(load_with(cases[i][0], &error), cases[i][1]);
    void *sound =
        load_with("order: [1, 0], steps: [[1, 1]], errors: [0], rewrites: [[2, 3]]", NULL);
    cr_assert_not_null(sound);
    bough_release(sound);
}

Test(clod, tangled_triangles_give_sound_records) {
    for (uint64_t trial = 1; trial <= 200; trial++) {
        uint64_t seed = trial;
        BoughGeometry *geometry = hills_new(8, 1);
        uint32_t *indices = bough_edit_array(geometry, "indices", NULL);
        float *numbers = bough_edit_array(geometry, "positions", NULL);
        for (size_t i = trial % 20; i--;) {
            uint32_t vertex = random_below(&seed, 90);
            indices[random_below(&seed, 384)] = vertex;
        }
        numbers[random_below(&seed, 270)] = (float[]){NAN, INFINITY, 1e30F, 0}[trial % 4];
        cr_assert_gt(triangles_in(at_step(use(geometry))), 0);
        bough_release(bough_geometry_simplified_new(geometry, 20, NULL, NULL));
        bough_release(mesh);
        mesh = NULL;
    }
}

static const char two_balls[] =
    "{bough: 1, root: {type: Node, children: ["
    "{type: ClodMesh, step: 50, geometry: {type: Sphere, id: ball, segments: 64, rings: 64}},"
    "{type: ClodMesh, step: 70, geometry: {ref: ball}}]}}";

static BoughClodMesh *child_of(const BoughScene *scene, size_t index) {
    return (BoughClodMesh *)bough_node_child(scene->root, index);
}

Test(clod, meshes_that_share_a_geometry_share_its_collapses) {
    BoughScene *scene;
    must(scene = bough_load(scratch_text("a.yaml", two_balls), NULL, &error));
    size_t before = bough_live_objects();
    cr_assert_eq(bough_clod_mesh_step(child_of(scene, 0), NULL), 50);
    cr_assert_eq(bough_clod_mesh_step(child_of(scene, 1), NULL), 70);
    cr_assert_eq(bough_live_objects(), before + 1);
    // A sphere of 3 by 2 has 6 triangles, and each step takes two.
    BoughGeometry *ball = child_of(scene, 0)->base.base.geometry;
    must(bough_set_number(ball, "segments", 3, &error) &&
         bough_set_number(ball, "rings", 2, &error));
    for (size_t i = 0; i < 2; i++) cr_assert_lt(bough_clod_mesh_step(child_of(scene, i), NULL), 3);
    cr_assert_eq(bough_live_objects(), before + 1);
    bough_release(scene);
}

static void note_warning(void *last, const char *message) {
    snprintf(last, 1024, "%s", message);
}

// The ball has 8064 triangles and 4225 vertices: 1.7 MB for its collapses, and 0.3 MB a mesh.
Test(clod, a_mesh_past_the_limit_is_drawn_whole) {
    static const uint64_t limits[] = {1000000, 2100000, 2500000};
    for (size_t fitting = 0; fitting <= 2; fitting++) {
        char warning[1024] = "";
        BoughLoadOptions options = {
            .limits.max_bytes = limits[fitting], .warn = note_warning, .context = warning};
        BoughScene *scene;
        must(scene = bough_load(scratch_text("a.yaml", two_balls), &options, &error));
        size_t before = bough_live_objects();
        for (size_t i = 0; i < 2; i++)
            cr_assert_eq(bough_clod_mesh_step(child_of(scene, i), NULL) != 0, i < fitting);
        cr_assert_eq(bough_live_objects(), before + (fitting != 0));
        cr_assert_eq(strstr(warning, "ClodMesh: it is drawn whole") &&
                         strstr(warning, "`limits.max_bytes`"),
                     fitting < 2, "%s", warning);
        bough_release(scene);
    }
}
