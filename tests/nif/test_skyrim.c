// Skyrim's shaders, and its Special Edition's shapes.
#include "builder.h"

#define SPECIAL_EDITION .version = SIZED, .bethesda = 100
// Seven words: position, coordinates at word 4, normal at word 5 and colour at word 6.
#define FORMAT "0x6050407 0x2B000"
#define VERTICES                                                                                   \
    "z16 0h 0h 255b 128b 128b 0b 255b 0b 51b 255b "                                                \
    "1.0 z12 0x3C00h 0h 128b 128b 0b 0b z4 "                                                       \
    "0.0 1.0 z8 0xB800h 0x4000h 128b 128b 255b 0b z4"

static void add_placed(Nif *nif, const char *type, const char *name, const char *transform) {
    block(nif, type, "'%s' [] -1 14 %s -1", name, transform);
}

static BoughPose pose_of(const BoughScene *scene) {
    BoughPose posed;
    cr_assert(bough_mesh_pose((BoughMesh *)node_named(scene, "shape"), &posed));
    return posed;
}

Test(skyrim, packed_vertices_are_unpacked) {
    Nif *nif = &(Nif){SPECIAL_EDITION};
    add_placed(nif, "BSTriShape", "shape", AT(0.0, 0.0, 2.0));
    put(nif, "z16 -1 -1 -1 " FORMAT " 1h 3h 90 " VERTICES " 0h 1h 2h 0");
    BoughPose posed = pose_of(load(nif));
    cr_assert_str_empty(warnings);
    assert_vec3(bough_affine_point(&posed.world, posed.positions[2]), 0, 1, 2);
    cr_assert(posed.data->uvs[0][1].x == 1 && posed.data->uvs[0][2].x == -0.5F &&
              posed.data->uvs[0][2].y == 2);
    assert_near(posed.data->normals[0].x, 1, 1e-4);
    assert_near(posed.data->normals[1].z, -1, 1e-4);
    assert_near(posed.data->colors[0].z, 0.2, 1e-6);

    add_placed(nif, "BSTriShape", "shape", AT(0.0, 0.0, 2.0));
    put(nif, "z16 -1 -1 -1 " FORMAT " 1h 3h 90 " VERTICES " 0h 1h 3h 0");
    must_fail(try_load(finish(nif), (BoughLoadOptions){0}, &error),
              "uses vertex 3, and there are 3");
}

Test(skyrim, a_skinned_shape_has_its_vertices_in_the_partition_or_apart) {
    for (int is_dynamic = 0; is_dynamic < 2; is_dynamic++) {
        Nif *nif = &(Nif){SPECIAL_EDITION};
        add_placed(nif, "NiNode", "root", AT(0.0, 0.0, 0.0));
        put(nif, "[1 2] []");
        add_placed(nif, "NiNode", "bone", AT(4.0, 0.0, 0.0));
        put(nif, "[] []");
        add_placed(nif, is_dynamic ? "BSDynamicTriShape" : "BSTriShape", "shape",
                   AT(0.0, 0.0, 0.0));
        put(nif, "z16 3 -1 -1 " FORMAT " 0h 0h 0 0 %s", is_dynamic ? "48 z32 0.0 7.0 z8" : "");
        block(nif, "NiSkinInstance", "4 5 0 [1]");
        block(nif, "NiSkinData", UNTURNED " z12 1.0 1 F " UNTURNED " z12 1.0 z16 0h");
        block(nif, "NiSkinPartition", "1 84 28 " FORMAT " " VERTICES);
        put(nif,
            "3h 1h 1h 0h 1h 0h T 2h 1h 0h T 1.0 1.0 1.0 T 0h 1h 2h T z3 z2 " FORMAT " 0h 1h 2h");
        BoughPose posed = pose_of(load(nif));
        cr_assert_str_empty(warnings);
        cr_assert_eq(posed.data->indices[0], 0);
        assert_vec3(bough_affine_point(&posed.world, posed.positions[2]), 4, is_dynamic ? 7 : 1, 0);
    }
}

static BoughScene *shaded(const char *type, const char *words) {
    Nif *nif = &(Nif){SPECIAL_EDITION};
    add_placed(nif, "BSTriShape", "shape", AT(0.0, 0.0, 0.0));
    put(nif, "z16 -1 1 -1 " FORMAT " 1h 3h 90 " VERTICES " 0h 1h 2h 0");
    block(nif, type, "%s", words);
    block(nif, "BSShaderTextureSet", "2 <textures\\iron.dds> <textures\\iron_n.dds>");
    return load(nif);
}

Test(skyrim, the_lighting_shader_gives_its_colour_map_and_flags) {
    BoughScene *scene = shaded("BSLightingShaderProperty",
                               "0 '' [] -1 0x80000000 0x10 0.25 0.0 2.0 3.0 2 0.5 0.0 0.0 0.5 1 "
                               "0.75 0.0 80.0 1.0 1.0 1.0 1.0 z8");
    const BoughTextureState *map = state_at(scene, "shape", BOUGH_STATE_TEXTURE);
    assert_contains(map->texture->path, "iron.dds");
    assert_contains(warnings, "iron.dds");
    cr_assert(map->offset.x == 0.25F && map->scale.y == 3);
    cr_assert(map->wrap_u == BOUGH_WRAP_CLAMP && map->wrap_v == BOUGH_WRAP_REPEAT);
    const BoughMaterial *material = state_at(scene, "shape", BOUGH_STATE_MATERIAL);
    cr_assert(material->lit && material->emissive.x == 0.25F && material->opacity == 0.75F);
    const BoughDepthState *depth = state_at(scene, "shape", BOUGH_STATE_DEPTH);
    cr_assert(depth->test && !depth->write);
    const BoughCullState *cull = state_at(scene, "shape", BOUGH_STATE_CULL);
    cr_assert_eq(cull->faces, BOUGH_CULL_NONE);
    const BoughVertexColorState *colors = state_at(scene, "shape", BOUGH_STATE_VERTEX_COLOR);
    cr_assert_eq(colors->mode, BOUGH_VERTEX_COLOR_IGNORE);
}

Test(skyrim, the_effect_shader_is_not_lit) {
    BoughScene *scene =
        shaded("BSEffectShaderProperty", "'' [] -1 0 0x20 z8 1.0 1.0 <fire.dds> 3b z3 z16 "
                                         "1.0 0.25 0.0 0.5 2.0 0.0 <>");
    const BoughMaterial *material = state_at(scene, "shape", BOUGH_STATE_MATERIAL);
    cr_assert(!material->lit && material->diffuse.y == 0.5F && material->opacity == 0.5F);
    assert_contains(warnings, "fire.dds");
}

static void refuse_loss(void *context, const char *message) {
    (void)context;
    assert_contains(message, "tangents");
}

static bool fail_on(void *context, const BoughDifference *difference) {
    (void)context;
    cr_assert_fail("%s: %s became %s", difference->field, difference->first, difference->second);
    return false;
}

static BoughScene *saved_again(BoughScene *scene) {
    BoughSaveOptions options = {.warn = refuse_loss};
    must(bough_save(scene, scratch_path("a.nif"), &options, &error));
    Bytes file = {0};
    file.data = (uint8_t *)file_contents(scratch_path("a.nif"), &file.size);
    static BoughScene *volatile again;
    must(again = try_load(file, (BoughLoadOptions){0}, &error));
    return again;
}

Test(skyrim, edits_of_vertices_and_shaders_go_back) {
    BoughScene *scene = shaded("BSLightingShaderProperty",
                               "0 '' [] -1 0x80000000 0x10 0.25 0.0 2.0 3.0 2 0.5 0.0 0.0 0.5 1 "
                               "0.75 0.0 80.0 1.0 1.0 1.0 1.0 z8");
    BoughGeometry *geometry = node_named(scene, "shape")->geometry;
    ((BoughVec3 *)bough_edit_array(geometry, "positions", NULL))[1].z = 9;
    ((BoughVec2 *)bough_edit_array(geometry, "uv0", NULL))[2].x = 0.375F;
    ((BoughVec3 *)bough_edit_array(geometry, "normals", NULL))[0] = bough_vec3(0, -1, 0);
    ((BoughVec4 *)bough_edit_array(geometry, "colors", NULL))[1].y = 0.4F;
    must(bough_set_array(geometry, "indices", (uint32_t[]){0, 1, 2, 2, 1, 0}, 6, 1, &error));
    BoughMaterial *material = (void *)state_at(scene, "shape", BOUGH_STATE_MATERIAL);
    material->emissive.z = 0.125F;
    material->opacity = 0.5F;
    ((BoughTextureState *)state_at(scene, "shape", BOUGH_STATE_TEXTURE))->offset.y = 4;
    ((BoughTextureState *)state_at(scene, "shape", BOUGH_STATE_TEXTURE))->wrap_v = BOUGH_WRAP_CLAMP;
    ((BoughDepthState *)state_at(scene, "shape", BOUGH_STATE_DEPTH))->write = true;
    ((BoughCullState *)state_at(scene, "shape", BOUGH_STATE_CULL))->faces = BOUGH_CULL_BACK;
    // A normal's parts have eight bits each.
    BoughCompareOptions how = {.tolerance = 0.005, .report = fail_on};
    BoughScene *again = saved_again(scene);
    cr_assert_eq(bough_compare(geometry, node_named(again, "shape")->geometry, &how, NULL), 0);
    for (size_t i = 0; i < 5; i++) {
        void *state = bough_list_at(node_named(scene, "shape"), "states", i);
        if (bough_state_kind(state) != BOUGH_STATE_TEXTURE &&
            state == state_at(scene, "shape", bough_state_kind(state)))
            cr_assert_eq(
                bough_compare(state, state_at(again, "shape", bough_state_kind(state)), &how, NULL),
                0);
    }
    const BoughTextureState *map = state_at(again, "shape", BOUGH_STATE_TEXTURE);
    cr_assert(map->offset.y == 4 && map->wrap_v == BOUGH_WRAP_CLAMP);
}
