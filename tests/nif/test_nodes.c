// Nodes, shapes, skins and extra data.
#include "builder.h"

#include <string.h>

static BoughVec3 world_point(const BoughNode *node, float x, float y, float z) {
    BoughAffine world = bough_node_world(node);
    return bough_affine_point(&world, bough_vec3(x, y, z));
}

static BoughVec3 posed_vertex(const BoughScene *scene, const char *name, size_t index) {
    BoughPose posed;
    cr_assert(bough_mesh_pose((BoughMesh *)node_named(scene, name), &posed));
    return bough_affine_point(&posed.world, posed.positions[index]);
}

static const BoughGeometryData *data_of(const BoughScene *scene, const char *name) {
    return bough_geometry_data(bough_mesh_geometry((BoughMesh *)node_named(scene, name)));
}

Test(nodes, a_matrix_is_rows_and_may_shear_or_mirror) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .transform = "1.0 2.0 3.0  0.0 -1.0 0.5  -3.0 0.0 0.0  0.0 0.0 1.0  2.0");
    assert_vec3(world_point(load(nif)->root, 1, 10, 100), 1 + 2 * 40, 2 - 2 * 3, 3 + 2 * 100);
}

Test(nodes, several_roots_get_a_parent_with_no_name) {
    Nif *nif = &(Nif){.version = MORROWIND, .roots = "1 0 2"};
    NODE("NiNode", .name = "first", .children = "2");
    NODE("NiNode", .name = "second");
    NODE("NiNode", .name = "inner");
    BoughScene *scene = load(nif);
    cr_assert_str_empty(bough_name(scene->root));
    cr_assert_eq(bough_node_child_count(scene->root), 2);
    cr_assert_str_eq(bough_name(bough_node_child(scene->root, 0)), "second");
}

Test(nodes, a_block_with_two_parents_is_under_both_and_shares_its_geometry) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .children = "1 2");
    NODE("NiNode", .name = "holder", .children = "2");
    SHAPE("NiTriShape", 3, 0, .name = "shape");
    add_triangle(nif);
    BoughScene *scene = load(nif);
    BoughNode *one = bough_node_child(node_named(scene, "holder"), 0),
              *two = bough_node_child(scene->root, 1);
    cr_assert_neq(one, two);
    cr_assert_eq(bough_mesh_geometry((BoughMesh *)one), bough_mesh_geometry((BoughMesh *)two));
}

Test(nodes, a_switch_counts_empty_slots_and_collision_is_hidden) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiSwitchNode", .children = "1 -1 2", .then = "2");
    NODE("RootCollisionNode", .name = "hull");
    NODE("NiNode", .name = "chosen", .flags = 1);
    BoughScene *scene = load(nif);
    cr_assert_eq(bough_node_child(scene->root, 2), node_named(scene, "chosen"));
    cr_assert(bough_node_shows_child(scene->root, 2, NULL));
    cr_assert_not(bough_node_shows_child(scene->root, 0, NULL));
    cr_assert_not(bough_node_visible(node_named(scene, "hull")));
    cr_assert_not(bough_node_visible(node_named(scene, "chosen")));
}

static int level_at(BoughScene *scene, float distance) {
    BoughViewpoint view = {.eye = {0, 0, distance}, .forward = {0, 0, -1}, .lod_bias = 1};
    int level = -1;
    for (size_t i = 0; i < bough_node_child_count(scene->root); i++)
        if (bough_node_shows_child(scene->root, i, &view)) level = level < 0 ? (int)i : 99;
    return level;
}

Test(nodes, levels_with_no_data_show_the_chosen_child) {
    Nif *nif = &(Nif){.version = GAMEBRYO};
    NODE("NiLODNode", .children = "1 1", .then = "0h 1 -1");
    NODE("NiNode", .name = "level");
    cr_assert_eq(level_at(load(nif), 1000), 1);
}

Test(nodes, levels_are_in_the_nodes_units_and_the_last_match_wins) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiLODNode", .children = "1 1", .transform = "z12 " UNTURNED " 2.0",
         .then = "0 0.0 0.0 1.0 2 0.0 10.0 5.0 20.0");
    NODE("NiNode", .name = "level");
    BoughScene *scene = load(nif);
    cr_assert_eq(level_at(scene, 2 + 9), 0);
    cr_assert_eq(level_at(scene, 2 + 11), 1);
    cr_assert_eq(level_at(scene, 2 + 41), -1);

    // A radius of 1 is half the height of a 60 degree view at 2 / tan 30 = 3.46.
    nif->version = GAMEBRYO;
    NODE("NiLODNode", .children = "1 1", .then = "0h 0 2");
    NODE("NiNode", .name = "level");
    block(nif, "NiScreenLODData", "z12 1.0 z16 [0.5]");
    scene = load(nif);
    cr_assert_eq(level_at(scene, 3.4F), 0);
    cr_assert_eq(level_at(scene, 3.5F), 1);
}

Test(nodes, a_flip_book_shows_each_child_in_turn) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiFltAnimationNode", .children = "1 1 1", .then = "0 3.0");
    NODE("NiNode", .name = "page");
    BoughScene *scene = load(nif);
    for (int second = 0; second < 5; second++) {
        pose(scene, second + 0.5);
        cr_assert_eq(((BoughSwitchNode *)scene->root)->index, second % 3);
    }
}

Test(nodes, billboards_turn_as_their_modes_say) {
    // The eye is off to one side and above, and the camera has +z up.
    BoughViewpoint view = {.eye = {3, 4, 0}, .forward = {-1, 0, 0}, .up = {0, 0, 1}};
    static const struct {
        BoughVec3 front, up;
    } wanted[] = {{{1, 0, 0}, {0, 1, 0}},       {{1, 0, 0}, {0, 1, 0}},
                  {{1, 0, 0}, {0, 0, 1}},       {{0.6F, 0.8F, 0}, {-0.48F, 0.36F, -0.8F}},
                  {{0.6F, 0.8F, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}}};
    for (unsigned mode = 0; mode < 6 + 3; mode++) {
        Nif *nif = &(Nif){.version = mode < 6 ? GAMEBRYO : MORROWIND};
        NODE("NiBillboardNode", .flags = mode < 6 ? 0 : (mode - 6) << 5);
        if (mode < 6) put(nif, "%uh", mode);
        BoughAffine world = bough_affine_identity();
        BoughAffine turn =
            bough_billboard_turn((BoughBillboardNode *)load(nif)->root, &world, &view);
        BoughVec3 front = wanted[mode % 6].front, up = wanted[mode % 6].up;
        assert_vec3(bough_affine_column(&turn, 2), front.x, front.y, front.z);
        assert_vec3(bough_affine_column(&turn, 1), up.x, up.y, up.z);
    }
}

Test(nodes, cameras_and_lights_point_along_x) {
    Nif *nif = &(Nif){.version = GAMEBRYO};
    NODE("NiNode", .name = "root", .children = "1 2 4", .effects = "2 3");
    SPATIAL("NiCamera", .name = "eye", .then = "0h -2.0 2.0 1.0 -1.0 0.5 90.0 F z32");
    SPATIAL("NiSpotLight", .name = "spot",
            .then = "T [0 4] 0.5 0.1 0.1 0.1 1.0 0.5 0.0 z12 1.0 0.25 0.0 30.0 2.0");
    SPATIAL("NiAmbientLight", .name = "loose", .then = "T [] 1.0 0.2 0.3 0.4 z24");
    NODE("NiNode", .name = "reached");
    BoughScene *scene = load(nif);
    const BoughCamera *camera = (BoughCamera *)node_named(scene, "eye");
    assert_near(camera->fov, 90, 1e-4);
    cr_assert(camera->aspect == 2 && camera->near == 0.5 && camera->far == 90);
    assert_vec3(camera->forward, 1, 0, 0);
    const BoughLight *spot = (BoughLight *)node_named(scene, "spot");
    cr_assert(spot->kind == BOUGH_LIGHT_SPOT && spot->scope == BOUGH_LIGHT_SCOPE_LISTED);
    cr_assert(spot->intensity == 0.5 && spot->spot_angle == 30 && spot->spot_exponent == 2);
    assert_vec3(spot->direction, 1, 0, 0);
    assert_vec3(spot->color, 1, 0.5, 0);
    assert_vec3(spot->attenuation, 1, 0.25, 0);
    assert_vec3(((BoughLight *)node_named(scene, "loose"))->color, 0.2, 0.3, 0.4);
    cr_assert_eq(bough_list_count(scene->root, "lights"), 2);
    cr_assert_eq(bough_list_at(node_named(scene, "reached"), "lights", 0), spot);
}

Test(nodes, strips_keep_their_parity_past_degenerate_triangles) {
    Nif *nif = &(Nif){.version = MORROWIND};
    SHAPE("NiTriStrips", 1, 0, .name = "shape");
    add_vertices(nif, "NiTriStripsData", 6, "z72", NULL, 0, NULL);
    put(nif, "5h 2h 6h 3h  0h 1h 2h 2h 3h 4h  5h 4h 3h");
    const BoughGeometryData *data = data_of(load(nif), "shape");
    static const uint32_t wanted[] = {0, 1, 2, 2, 4, 3, 5, 4, 3};
    cr_assert_eq(data->index_count, 9);
    cr_assert_arr_eq(data->indices, wanted, sizeof wanted);
}

Test(nodes, lines_colors_and_two_sets_of_coordinates) {
    Nif *nif = &(Nif){.version = MORROWIND};
    SHAPE("NiLines", 1, 0, .name = "shape");
    add_vertices(nif, "NiLinesData", 3, "z36", "z32 0.1 0.2 0.3 0.4", 2, "z16 1.0 2.0 z16 3.0 4.0");
    put(nif, "1b 0b 1b");
    BoughScene *scene = load(nif);
    const BoughGeometryData *data = data_of(scene, "shape");
    cr_assert(data->primitive == BOUGH_PRIMITIVE_LINES && data->index_count == 4);
    cr_assert_arr_eq(data->indices, ((uint32_t[]){0, 1, 2, 0}), 16);
    cr_assert(data->colors[2].w == 0.4F && data->uvs[0][2].y == 2 && data->uvs[1][2].y == 4);
    cr_assert_eq(
        ((BoughVertexColorState *)state_at(scene, "shape", BOUGH_STATE_VERTEX_COLOR))->mode,
        BOUGH_VERTEX_COLOR_DIFFUSE);
}

Test(nodes, a_shape_without_faces_draws_nothing) {
    Nif *nif = &(Nif){.version = GAMEBRYO};
    SHAPE("NiTriShape", 1, 0, .name = "shape");
    add_vertices(nif, "NiTriShapeData", 3, "z12 1.0 z8 0.0 1.0 0.0", NULL, 0, NULL);
    put(nif, "1h 3 F 0h");
    cr_assert_null(bough_mesh_geometry((BoughMesh *)load(nif)->root));
}

// shape * S * inverse(root) * bone * B * v, all translations: the weights apply to the last three.
static void add_rig(Nif *nif) {
    NODE("NiNode", .name = "root", .children = "1 2 3", .transform = AT(1000.0, 0.0, 0.0));
    SHAPE("NiTriShape", 6, 4, .name = "shape", .transform = AT(0.0, 100.0, 0.0));
    NODE("NiNode", .name = "low", .transform = AT(0.0, 0.0, 4.0));
    NODE("NiNode", .name = "high", .transform = AT(0.0, 0.0, 8.0));
}

Test(nodes, a_skin_follows_the_engines_formula) {
    Nif *nif = &(Nif){.version = MORROWIND};
    add_rig(nif);
    block(nif, "NiSkinInstance", "5 0 [2 3]");
    block(nif, "NiSkinData", UNTURNED " 0.0 -90.0 0.0 1.0 2 -1");
    put(nif, UNTURNED " 0.0 0.0 -1.0 1.0 z16 3h 0h 1.0 1h 0.25 9h 1.0");
    put(nif, UNTURNED " z12 1.0 z16 2h 1h 0.75 2h 1.0");
    add_triangle(nif);
    BoughScene *scene = load(nif);
    assert_vec3(posed_vertex(scene, "shape", 0), 1000, 10, 3);
    assert_vec3(posed_vertex(scene, "shape", 1), 1001, 10, 0.25 * 3 + 0.75 * 8);
    assert_contains(warnings, "weights for vertices or bones that it lacks");
}

Test(nodes, a_partition_gives_the_weights_and_faces_that_the_rest_leave_out) {
    Nif *nif = &(Nif){.version = OBLIVION};
    add_rig(nif);
    block(nif, "NiSkinInstance", "5 7 0 [2 3]");
    block(nif, "NiSkinData",
          UNTURNED " z12 1.0 2 F " UNTURNED " z12 1.0 z16 3h " UNTURNED " z12 1.0 z16 3h");
    add_vertices(nif, "NiTriShapeData", 4, "z48", NULL, 0, NULL);
    put(nif, "2h 6 F 0h");
    block(nif, "NiSkinPartition",
          "2  3h 1h 2h 0h 2h 1h 0h T 3h 2h 1h T 1.0 0.0 0.75 0.25 1.0 0.0 T 0h 1h 2h T 0b 1b 0b 1b "
          "1b 0b");
    put(nif, "3h 1h 2h 1h 2h 0h 1h T 0h 1h 2h T 1.0 0.0 1.0 0.0 0.25 0.75 3h T 0h 1h 2h T 0b 1b 0b "
             "1b 0b 1b");
    BoughScene *scene = load(nif);
    cr_assert_arr_eq(data_of(scene, "shape")->indices, ((uint32_t[]){3, 2, 1, 0, 1, 2}), 24);
    static const float heights[] = {4, 4, 7, 8};
    for (size_t i = 0; i < 4; i++)
        assert_vec3(posed_vertex(scene, "shape", i), 1000, 100, heights[i]);
}

Test(nodes, the_first_morph_target_replaces_the_vertices) {
    Nif *nif = &(Nif){.version = MORROWIND};
    SHAPE("NiTriShape", 1, 0, .name = "shape", .controller = 2);
    add_triangle(nif);
    add_controller(nif, "NiGeomMorpherController", 0, CLAMP, 2, "3 0b");
    block(nif, "NiMorphData", "2 3 1b  1 1 0.0 9.0 5.0 z32  2 1 0.0 0.0 2.0 3.0 0.0 1.0 z28");
    BoughScene *scene = load(nif);
    pose(scene, 1);
    assert_vec3(posed_vertex(scene, "shape", 0), 5, 1.5, 0);
}

Test(nodes, extra_data_becomes_user_data) {
    Nif *nif = &(Nif){.version = OBLIVION};
    block(nif, "NiNode", "'root' [1 2 3 4 5] -1 0h " AT(0.0, 0.0, 0.0) " [] -1 [] []");
    add_extra(nif, "NiStringExtraData", "UPB", 0, "'Mass = 5'");
    add_extra(nif, "BSXFlags", "BSX", 0, "4000000000");
    add_extra(nif, "NiColorExtraData", "", 0, "0.5 0.25 0.0 1.0");
    add_extra(nif, "NiBinaryExtraData", "raw", 0, "3 7b 0b 9b");
    add_extra(nif, "NiStringsExtraData", "many", 0, "2 <one> <two>");
    const BoughNode *root = load(nif)->root;
    cr_assert_str_eq(bough_user_data_find(root, "UPB")->text, "Mass = 5");
    cr_assert_eq(*(const double *)bough_array_data(bough_user_data_find(root, "BSX")->numbers),
                 4e9);
    cr_assert_arr_eq(bough_array_data(bough_user_data_find(root, "NiColorExtraData")->numbers),
                     ((double[]){0.5, 0.25, 0, 1}), 32);
    cr_assert_arr_eq(bough_array_data(bough_user_data_find(root, "raw")->bytes), "\7\0\11", 3);
    cr_assert_str_eq(((BoughUserData *)bough_list_at(root, "user_data", 5))->text, "two");
}
