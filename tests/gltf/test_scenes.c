// Nodes, materials, cameras, lights, extras and animations.
#include "fixture.h"

#include <stdio.h>

#define TRIANGLE_MESH "{'primitives':[{'attributes':{'POSITION':0}}]}"

Test(nodes, matrices_with_shear_are_kept) {
    BoughScene *scene =
        load_members("'nodes':[{'matrix':[1,0,0,0, 2,1,0,0, 0,0,-1,0, 5,6,7,1],'children':[1]},"
                     "{'name':'tip','translation':[0,1,1]}]");
    assert_vec3(position_of(scene, "tip"), 7, 7, 6);
    cr_assert(scene->up == BOUGH_UP_Y && !*bough_name(scene->root));
}

Test(nodes, cycles_and_second_parents_are_refused) {
    must_fail(
        try_members("'scenes':[{'nodes':[0]}],'nodes':[{'children':[1]},{'children':[0]}]", &error),
        "nodes[1].children[0]: node 0 has two parents, or is below itself");
    must_fail(try_members("'nodes':[{'children':[2]},{'children':[2]},{}]", &error),
              "node 2 has two parents");
    must_fail(try_members("'nodes':[{'children':[1]},{'children':[0]}]", &error), "below itself");
}

Test(nodes, versions_and_required_extensions_are_named) {
    must_fail(
        try_members("'extensionsRequired':['KHR_materials_unlit','KHR_texture_basisu']", &error),
        "requires the extension KHR_texture_basisu");

    must_fail(try_members("'asset':{'version':'1.0'}", &error), "needs glTF 1.0");
    must_fail(try_members("'asset':{'version':'2.1','minVersion':'2.1'}", &error),
              "needs glTF 2.1");
    load_members("'extensionsUsed':['ACME_unknown'],'nodes':[{'extensions':{'ACME_unknown':7}}]");
    cr_assert_str_empty(warnings());
    load_members("'extensionsRequired':['KHR_materials_sheen']");
    assert_contains(warnings(), "KHR_materials_sheen, and is shown without it");
}

Test(nodes, the_default_scene_is_read_and_a_library_shows_whole) {
    add_triangle();
    BoughScene *scene = load_members("'scene':1,'scenes':[{'nodes':[0]},{'name':'second','nodes':["
                                     "1]}],'nodes':[{'name':'a'},{'name':'b'}]");
    cr_assert(!bough_node_find(scene->root, "a") && bough_node_find(scene->root, "b"));
    cr_assert_str_eq(bough_name(scene), "second");
    assert_contains(warnings(), "of its 2 scenes only the default, scenes[1]");
    cr_assert_eq(bough_node_child_count(
                     load_members("'meshes':[" TRIANGLE_MESH "," TRIANGLE_MESH "]")->root),
                 2);
}

Test(nodes, levels_of_detail_instances_and_visibility) {
    add_triangle();
    BoughScene *scene =
        load_members("'meshes':[" TRIANGLE_MESH
                     "],'nodes':[{'name':'fine','extensions':{'MSFT_lod':{'ids':[1]}},"
                     "'extras':{'MSFT_screencoverage':[0.25,0.01]}},{'name':'coarse'},{'name':'"
                     "many','mesh':0,'extensions':{"
                     "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}},'KHR_node_"
                     "visibility':{'visible':false}}}]");
    BoughLodNode *lod = bough_cast(BoughLodNode, bough_node_child(scene->root, 0));
    cr_assert(lod && lod->measure == BOUGH_LOD_PIXELS);
    cr_assert_str_eq(bough_name(bough_node_child(&lod->base, 1)), "coarse");
    cr_assert_arr_eq(bough_array_data(lod->ranges), ((float[]){540, INFINITY, 108, 540}), 16);
    BoughNode *many = bough_node_find(scene->root, "many");
    cr_assert(!bough_node_visible(many) && bough_node_child_count(many) == 3);
    assert_vec3(posed_vertex(bough_node_child(many, 2), 1), 1, 1, 0);
}

Test(nodes, a_level_that_serves_elsewhere_leaves_later_levels_their_ranges) {
    BoughScene *scene = load_members(
        "'scenes':[{'nodes':[0,1]}],'nodes':[{},{'extensions':{'MSFT_lod':{'ids':[0,2,0]}},"
        "'extras':{'MSFT_screencoverage':[1,0.25,0.0625,0.01]}},{'name':'coarse'}]");
    BoughLodNode *lod = bough_cast(BoughLodNode, bough_node_child(scene->root, 1));
    cr_assert(lod && bough_node_child_count(&lod->base) == 2);
    cr_assert_str_eq(bough_name(bough_node_child(&lod->base, 1)), "coarse");
    cr_assert_arr_eq(bough_array_data(lod->ranges), ((float[]){540, INFINITY, 0, 540}), 16);
}

Test(nodes, extras_become_user_data) {
    BoughScene *scene = load_members(
        "'asset':{'version':'2.0','copyright':'me'},'nodes':[{'extras':{'hp':0.1,'tag':'[1]',"
        "'at':[1,2],'deep':{'a': ['} ']},'on':true}},{'extras':'plain'}]");
    BoughNode *node = bough_node_child(scene->root, 0);
    cr_assert_eq(*(const double *)bough_array_data(bough_user_data_find(node, "hp")->numbers), 0.1);
    cr_assert_eq(bough_array_length(bough_user_data_find(node, "at")->numbers), 2);
    cr_assert_str_eq(bough_user_data_find(node, "tag")->text, "[1]");
    cr_assert_str_eq(bough_user_data_find(node, "deep")->text, "{\"a\":[\"} \"]}");
    cr_assert_str_eq(bough_user_data_find(node, "on")->text, "true");
    cr_assert_str_eq(bough_user_data_find(bough_node_child(scene->root, 1), "extras")->text,
                     "plain");
    cr_assert_str_eq(bough_user_data_find(scene, "copyright")->text, "me");
}

Test(nodes, cameras_and_lights) {
    BoughScene *scene = load_members(
        "'cameras':[{'type':'perspective','perspective':{'yfov':1.5707963,'znear':2}},{'type':'"
        "orthographic',"
        "'orthographic':{'xmag':6,'ymag':3,'znear':0,'zfar':9}}],'extensions':{'KHR_lights_"
        "punctual':{'lights':["
        "{'type':'spot','range':7,'color':[1,0.21404,0],'intensity':314.159,'spot':{'"
        "outerConeAngle':0."
        "5235988}}]}},"
        "'nodes':[{'camera':0},{'camera':1,'extensions':{'KHR_lights_punctual':{'light':0}}}]");
    BoughCamera *deep = bough_cast(BoughCamera, bough_node_child(scene->root, 0));
    BoughCamera *flat = bough_cast(BoughCamera, bough_node_child(scene->root, 1));
    BoughLight *light = bough_cast(BoughLight, bough_node_child(&flat->base, 0));
    assert_vec3(bough_vec3(deep->fov, deep->near, deep->far), 90, 2, 0);
    cr_assert(flat->projection == BOUGH_PROJECTION_ORTHOGRAPHIC && flat->height == 6 &&
              flat->aspect == 2);
    cr_assert_eq(light->kind, BOUGH_LIGHT_SPOT);
    assert_vec3(light->color, 1, 0.5, 0);
    assert_vec3(light->attenuation, 0.5, 0.1, 0);
    assert_near(light->spot_angle, 30, 1e-4);
    cr_assert_eq(light->range, 7);
}

static BoughNode *with_material(const char *material) {
    char members[2048];
    snprintf(members, sizeof members,
             "'nodes':[{'name':'m','mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,"
             "'TEXCOORD_2':1},'material':0}]}],"
             "'textures':[{'source':0,'sampler':0},{'source':0}],'images':[{'uri':'gone.png'}],"
             "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9985}],'"
             "materials':[{%s}]",
             material);
    return bough_node_find(load_members(members)->root, "m");
}

static void add_mapped_triangle(void) {
    add_triangle();
    ADD_FLOATS("VEC2", 7, 0, 0, 0, 0, 0);
}

Test(materials, colour_and_coverage, .init = add_mapped_triangle) {
    BoughNode *node = with_material("'pbrMetallicRoughness':{'baseColorFactor':[0.21404,1,0,0.5]},'"
                                    "emissiveFactor':[0,0,0.21404]");
    BoughMaterial *material = state_of(node, BOUGH_STATE_MATERIAL);
    assert_vec3(bough_vec3(material->diffuse.x, material->diffuse.y, material->diffuse.w), 0.5, 1,
                1);
    assert_vec3(material->emissive, 0, 0, 0.5);
    assert_vec3(material->specular, 0, 0, 0);
    cr_assert_eq(bough_list_count(node, "states"), 1);

    node = with_material("'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'extensions':{'"
                         "KHR_materials_unlit':{}}");
    cr_assert(!bough_get_number(state_of(node, BOUGH_STATE_MATERIAL), "lit"));
    cr_assert_eq(bough_get_number(state_of(node, BOUGH_STATE_ALPHA_TEST), "threshold"), 0.25);
    cr_assert_str_eq(bough_get_text(state_of(node, BOUGH_STATE_CULL), "faces"), "none");

    node = with_material("'alphaMode':'BLEND','extensions':{'KHR_materials_pbrSpecularGlossiness':{"
                         "'diffuseFactor':[0,0,0,0.5]}}");
    material = state_of(node, BOUGH_STATE_MATERIAL);
    cr_assert(state_of(node, BOUGH_STATE_BLEND) && material->diffuse.w == 0.5F &&
              material->specular.x == 1);
}

Test(materials, textures_samplers_and_transforms, .init = add_mapped_triangle) {
    BoughNode *node = with_material("'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'"
                                    "extensions':{'KHR_texture_transform':{'texCoord':2,"
                                    "'offset':[1,2],'scale':[3,4],'rotation':1.5707963}}}},'"
                                    "emissiveTexture':{'index':1},'emissiveFactor':[1,0,0]");
    BoughTextureState *base = state_of(node, BOUGH_STATE_TEXTURE),
                      *glow = state_of(node, BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_GLOW);
    cr_assert(base->wrap_u == BOUGH_WRAP_CLAMP && base->wrap_v == BOUGH_WRAP_MIRROR &&
              base->filter == BOUGH_FILTER_NEAREST);
    cr_assert(base->min_filter == BOUGH_FILTER_LINEAR && base->mipmap == BOUGH_MIPMAP_NEAREST);
    float rows[2][3];
    bough_texture_state_transform(base, rows);
    assert_vec3(bough_vec3(rows[0][0], rows[0][1], rows[0][2]), 0, 4, 1);
    assert_vec3(bough_vec3(rows[1][0], rows[1][1], rows[1][2]), -3, 0, 2);
    cr_assert_eq(bough_geometry_data(bough_get_link(node, "geometry"))->uvs[base->uv_set]->x, 7);
    cr_assert(glow->texture == base->texture && glow->uv_set != base->uv_set);
    assert_vec3(glow->tint, 1, 0, 0);
}

Test(materials, do_not_pass_to_a_node_s_children) {
    add_triangle();
    BoughScene *scene = load_members(
        "'nodes':[{'mesh':0,'children':[1]},{'name':'plain','mesh':1}],'materials':[{'alphaMode':'"
        "BLEND'}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}," TRIANGLE_MESH "]");
    cr_assert(!state_of(bough_node_find(scene->root, "plain"), BOUGH_STATE_BLEND));
}

// Node 0 is "n", and has the first mesh if `more` gives any.
static const char *animated(const char *path, const char *sampler, const char *more) {
    static char text[1024];
    snprintf(text, sizeof text,
             "'nodes':[{'name':'n'%s}],'animations':[{'samplers':[{%s}],"
             "'channels':[{'sampler':0,'target':{'node':0,'path':'%s'}}]}]%s",
             *more ? ",'mesh':0" : "", sampler, path, more);
    return text;
}

// Midway, a cubic is (a + b) / 2 + length * (out - in) / 8.
Test(animations, run_on_the_file_s_own_time_axis) {
    ADD_FLOATS("SCALAR", 1, 3);
    ADD_FLOATS("VEC3", 2, 0, 0, 6, 0, 0);
    ADD_FLOATS("VEC3", 9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 8, 0, 1, 0, 0, 9, 9, 9);
    static const struct {
        const char *sampler;
        double time;
        float x, y;
    } cases[] = {{"'input':0,'output':1", 0.5, 2, 0},
                 {"'input':0,'output':1", 2, 4, 0},
                 {"'input':0,'output':1", 3, 6, 0},
                 {"'input':0,'output':1", 5, 4, 0},
                 {"'input':0,'output':1,'interpolation':'STEP'", 2.75, 2, 0},
                 {"'input':0,'output':2,'interpolation':'CUBICSPLINE'", 2, 1.5F, -2}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        BoughScene *scene = load_members(animated("translation", cases[i].sampler, ""));
        assert_vec3(position_of(scene, "n"), 0, 0, 0);
        pose_at(scene, "0", cases[i].time);
        assert_vec3(position_of(scene, "n"), cases[i].x, cases[i].y, 0);
    }
}

#define MORPHED "{'mode':0,'attributes':{'POSITION':0},'targets':[{'POSITION':0},{'POSITION':0}]}"

Test(animations, weights_reach_every_primitive) {
    ADD_FLOATS("VEC3", 1, 0, 0);
    ADD_FLOATS("SCALAR", 0, 1);
    ADD_FLOATS("SCALAR", 0, 0, 1, 3);
    const char *meshes = ",'meshes':[{'primitives':[" MORPHED "," MORPHED "]}]";
    BoughScene *scene = load_members(animated("weights", "'input':1,'output':2", meshes));
    BoughNode *node = bough_node_find(scene->root, "n");
    pose_at(scene, "0", 0.5);
    for (size_t i = 0; i < 2; i++) assert_vec3(posed_vertex(bough_node_child(node, i), 0), 3, 0, 0);
}

Test(animations, bad_keys_are_refused_and_unknown_channels_named) {
    ADD_FLOATS("SCALAR", 1, 0);
    ADD_FLOATS("SCALAR", 0, 1);
    ADD_FLOATS("VEC3", 0, 0, 0);
    must_fail(try_members(animated("scale", "'input':0,'output':2", ""), &error), "key 1 is at 0");
    must_fail(try_members(animated("scale", "'input':1,'output':2", ""), &error),
              "output: it has 3 numbers, but 2 LINEAR keys of 3 need 6");
    load_members(animated("pointer", "'input':1,'output':2", ""));
    assert_contains(warnings(), "animations[0].channels[0].target: only transforms and morph");
}
