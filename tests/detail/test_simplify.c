#include "object/memory_internal.h"
#include "shapes.h"

static BoughNode *add(BoughNode *root, const char *name, BoughGeometry *geometry) {
    BoughNode *mesh = bough_node_new_mesh(root, name, geometry, NULL);
    bough_release(geometry);
    return mesh;
}

// Two skinned meshes with one geometry, one that cannot be reduced, and one that morphs.
static BoughNode *sample_new(size_t side) {
    BoughNode *root = bough_new(BoughNode);
    BoughGeometry *hills = hills_new(side, 1), *face = hills_new(4, 1);
    size_t count = bough_geometry_data(hills)->vertex_count;
    must(bough_set_array(hills, "joints", NULL, count, 1, &error));
    must(bough_set_array(hills, "weights", NULL, count, 1, &error));
    float *weights = bough_edit_array(hills, "weights", NULL);
    for (size_t i = 0; i < count; i++) weights[i] = 1;
    must(bough_set_array(face, "morph_positions", NULL, 30, 3, &error));
    BoughSkin *skin = bough_new(BoughSkin);
    must(bough_list_append(skin, "bones", root, &error));
    must(bough_set_link(add(root, "first", bough_retain(hills)), "skin", skin, &error));
    must(bough_set_link(add(root, "second", hills), "skin", skin, &error));
    add(root, "card", bough_plane_new(1, 1));
    add(root, "face", face);
    bough_release(skin);
    must(bough_update(root, 0));
    return root;
}

Test(simplify, one_geometry_keeps_its_border_and_seam) {
    BoughGeometry *hills = hills_new(32, 1);
    float deviation;
    BoughGeometry *less = bough_geometry_simplified_new(hills, 500, &deviation, NULL);
    const BoughGeometryData *data = bough_geometry_data(less);
    cr_assert(triangles_in(data) <= 500 && triangles_in(data) > 400 && data->vertex_count < 400);
    cr_assert(deviation > 0.001 && deviation < 0.5, "%g", deviation);
    cr_assert_eq(open_edges(data), 128);
    assert_near(area_from_above(data), 1024, 1e-2);
    assert_seam_kept(data, 32);
    bough_release(less);
    ((float *)bough_edit_array(hills, "positions", NULL))[4] = NAN;
    must_fail(bough_geometry_simplified_new(hills, 500, NULL, &error), "positions[1]");
    bough_release(hills);
}

Test(simplify, facets_are_not_seams) {
    BoughGeometry *ball = faceted_ball_new();
    BoughGeometry *less = bough_geometry_simplified_new(ball, 100, NULL, NULL);
    cr_assert_leq(triangles_in(bough_geometry_data(less)), 100);
    cr_assert_eq(open_edges(bough_geometry_data(less)), 0);
    bough_release(less);
    bough_release(ball);
}

Test(simplify, levels_halve_and_cover_every_size) {
    BoughNode *root = sample_new(32), *first = bough_node_find(root, "first");
    BoughGeometry *original = first->geometry;
    void *skin = bough_get_link(first, "skin");
    BoughSimplifyCounts counts;
    must(bough_simplify_meshes(root, &(BoughSimplifyOptions){.levels = 3}, &counts, &error));
    must(bough_validate(root, &error));
    cr_assert(counts.changed == 2 && counts.animated == 1 && counts.irreducible == 1);
    BoughNode *lod = bough_node_child(first, 0);
    BoughNode *twin = bough_node_child(bough_node_find(root, "second"), 0);
    cr_assert(!first->geometry && bough_node_child(lod, 0)->geometry == original);
    BoughVec2 ranges[3];
    cr_assert_eq(bough_get_floats(lod, "ranges", (float *)ranges, 6), 6);
    for (size_t i = 0; i < 3; i++) {
        BoughNode *mesh = bough_node_child(lod, i);
        assert_near(triangles_in(bough_geometry_data(mesh->geometry)), 2048 >> i, 20);
        cr_assert(mesh->geometry == bough_node_child(twin, i)->geometry);
        cr_assert_eq(bough_get_link(mesh, "skin"), skin);
        cr_assert(ranges[i].x < ranges[i].y && ranges[i].y == (i ? ranges[i - 1].x : INFINITY));
    }
    cr_assert_eq(ranges[2].x, 0);
    must(bough_simplify_meshes(root, NULL, &counts, &error));
    cr_assert_eq(counts.changed, 0);
    bough_release(root);
}

Test(simplify, a_failure_changes_nothing) {
    for (size_t levels = 0; levels <= 2; levels += 2) {
        BoughNode *root = sample_new(6), *before = bough_clone(root, NULL, NULL);
        size_t failures = 0;
        for (bool ok = false; !ok; failures += !ok) {
            BoughError error = {0};
            bough_fail_allocation(failures + 1);
            ok = bough_simplify_meshes(root, &(BoughSimplifyOptions){.levels = levels}, NULL,
                                       &error);
            bough_fail_allocation(0);
            cr_assert(ok ? !are_equal(root, before)
                         : error.kind == BOUGH_ERROR_MEMORY && are_equal(root, before));
        }
        cr_assert_gt(failures, 10);
        bough_release(before);
        bough_release(root);
    }
    cr_assert_eq(bough_live_objects(), 0);
}

Test(simplify, from_the_command_line) {
    scratch_text("in.yaml", "bough: 1\nroot: {type: Mesh, name: ball, geometry: {type: Sphere}}\n");
    CommandResult result =
        run_command("bough convert in.yaml a.bough --lod 3 && bough info a.bough");
    cr_assert(result.status == 0 && !*result.err, "%s", result.err);
    assert_contains(result.out, "LodNode");
    result = run_command("bough convert in.yaml b.yaml --clod && bough info b.yaml");
    cr_assert(result.status == 0 && !*result.err, "%s", result.err);
    assert_contains(result.out, "ClodMesh");
    assert_contains(run_command("bough convert b.yaml c.yaml --clod").err, "no mesh could be");
    assert_contains(run_command("bough convert in.yaml c.glb --lod 2").err,
                    "only .bough and .yaml");
    cr_assert_eq(run_command("bough convert in.yaml c.yaml --lod 2 --clod").status, 2);
    cr_assert_eq(run_command("bough convert in.yaml c.yaml --lod 1").status, 2);
}
