#include "fixture.h"

#include <stdio.h>
#include <string.h>

static const char *one_primitive(const char *members) {
    static char text[1024];
    snprintf(text, sizeof text, "'nodes':[{'name':'m','mesh':0}],'meshes':[{'primitives':[{%s}]}]",
             members);
    return text;
}

static const BoughGeometryData *load_primitive(const char *members) {
    return geometry_of(load_members(one_primitive(members)), "m");
}

Test(accessors, normalised_integers_follow_the_specification) {
    add_accessor("VEC3", INT16, (int16_t[]){-32768, 32767, 16384}, 6, ",'normalized':true");
    add_accessor("VEC3", INT8, (int8_t[]){-128, -127, 64}, 3, ",'normalized':true");
    add_accessor("VEC2", UINT8, (uint8_t[]){255, 51}, 2, ",'normalized':true");
    add_accessor("VEC2", UINT16, (uint16_t[]){65535, 7}, 4, "");
    const BoughGeometryData *data = load_primitive(
        "'mode':0,'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TEXCOORD_1':3}");
    assert_vec3(data->positions[0], -1, 1, 16384 / 32767.0);
    assert_vec3(data->normals[0], -1, -1, 64 / 127.0);
    cr_assert(data->uvs[0]->x == 1 && data->uvs[0]->y == 0.2F && data->uvs[1]->x == 65535 &&
              data->uvs[1]->y == 7);
}

Test(accessors, strides_offsets_and_sparse_values) {
    add_view((float[]){9, 1, 2, 3, 9, 4, 5, 6, 9, 7, 8, 9}, 48, ",'byteStride':16");
    add_view((uint16_t[]){0, 1}, 4, "");
    add_view((float[]){-1, -2, -3}, 12, "");
#define SPARSE                                                                                     \
    "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':1,'values':{'bufferView':2},"  \
    "'indices':{'bufferView':1,'byteOffset':2,'componentType':5123}}"
    add_accessor_json("'bufferView':0,'byteOffset':4," SPARSE);
    add_accessor_json(SPARSE);
    const BoughGeometryData *data = load_primitive("'attributes':{'POSITION':0,'NORMAL':1}");
    assert_vec3(data->positions[0], 1, 2, 3);
    assert_vec3(data->positions[1], -1, -2, -3);
    assert_vec3(data->positions[2], 7, 8, 9);
    assert_vec3(data->normals[0], 0, 0, 0);
    assert_vec3(data->normals[1], -1, -2, -3);
}

Test(accessors, nothing_is_read_past_its_end) {
    add_triangle();
    add_accessor_json("'bufferView':0,'type':'VEC3','componentType':5126,'count':3,'byteOffset':4");
    add_accessor_json("'bufferView':0,'type':'VEC3','componentType':5126,'count':281474976710655");
    add_accessor("SCALAR", UINT8, (uint8_t[]){0, 1, 3}, 3, "");
    add_accessor_json("'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':3,"
                      "'values':{'bufferView':0},'indices':{'bufferView':1,'componentType':5121}}");
    ADD_FLOATS("VEC3", 0, 0, 1);
    add_accessor_json("'type':'VEC3','componentType':5126,'count':4000000000");
    static const char *const cases[][2] = {
        {"'attributes':{'POSITION':1}",
         "accessors[1]: 3 elements from byte 4 do not fit in a view of 36"},
        {"'attributes':{'POSITION':2}", SIZE_MAX > UINT32_MAX ? "do not fit" : "a whole number"},
        {"'attributes':{'POSITION':0},'indices':3", "index 2 is 3, but there are 3 vertices"},
        {"'attributes':{'POSITION':4}", "one is 3, but the accessor has 3 elements"},
        {"'attributes':{'POSITION':0,'NORMAL':5}", "NORMAL: it has 1 elements, but POSITION has 3"},
        {"'attributes':{'POSITION':0},'targets':[{'POSITION':5}]", "it has 1 elements"},
        {"'attributes':{'POSITION':3}", "has 1 numbers an element, but needs 3"},
        {"'attributes':{'POSITION':6}", "`limits.max_bytes`"},
        {"'attributes':{'POSITION':0},'mode':7", "7 is not a mode"},
        {"'attributes':{'POSITION':-1}", "must be a whole number"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++)
        must_fail(try_members(one_primitive(cases[i][0]), &error), cases[i][1]);
}

Test(meshes, strips_fans_and_loops_become_lists) {
    ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    static const struct {
        int mode;
        BoughPrimitive primitive;
        size_t count;
        uint32_t indices[8];
    } cases[] = {{2, BOUGH_PRIMITIVE_LINES, 8, {0, 1, 1, 2, 2, 3, 3, 0}},
                 {3, BOUGH_PRIMITIVE_LINES, 6, {0, 1, 1, 2, 2, 3}},
                 {4, BOUGH_PRIMITIVE_TRIANGLES, 3, {0, 1, 2}},
                 {5, BOUGH_PRIMITIVE_TRIANGLES, 6, {0, 1, 2, 1, 3, 2}},
                 {6, BOUGH_PRIMITIVE_TRIANGLES, 6, {1, 2, 0, 2, 3, 0}}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        char members[64];
        snprintf(members, sizeof members, "'attributes':{'POSITION':0},'mode':%d", cases[i].mode);
        const BoughGeometryData *data = load_primitive(members);
        cr_assert(data->primitive == cases[i].primitive && data->index_count == cases[i].count);
        cr_assert_arr_eq(data->indices, cases[i].indices, 4 * cases[i].count);
    }
    assert_contains(warnings(), "no whole triangle");
}

Test(meshes, colours_go_to_gamma_space_but_alpha_does_not) {
    ADD_FLOATS("VEC3", 0, 0, 0);
    ADD_FLOATS("VEC4", 0.21404F, 0.001F, 1, 0.25F);
    BoughVec4 color = *load_primitive("'mode':0,'attributes':{'POSITION':0,'COLOR_0':1}")->colors;
    assert_vec3(bough_vec3(color.x, color.y, color.z), 0.5, 0.01292, 1);
    cr_assert_eq(color.w, 0.25F);
    cr_assert_eq(load_primitive("'mode':0,'attributes':{'POSITION':0,'COLOR_0':0}")->colors->w, 1);
}

Test(meshes, a_primitive_keeps_only_its_part_of_shared_vertices) {
    BoughVec3 line[1000];
    for (size_t i = 0; i < BOUGH_COUNT_OF(line); i++) line[i] = bough_vec3((float)i, 0, 0);
    add_accessor("VEC3", FLOAT, line, sizeof line, "");
    add_accessor("SCALAR", UINT16, (uint16_t[]){900, 5, 7, 7, 5, 8}, 12, "");
    add_accessor("SCALAR", UINT16, (uint16_t[]){8, 6, 900}, 6, "");
    BoughScene *scene =
        load_members("'nodes':[{'name':'a','mesh':0},{'name':'b','mesh':1}],'meshes':["
                     "{'primitives':[{'attributes':{'POSITION':0},'indices':1}]},"
                     "{'primitives':[{'attributes':{'POSITION':0},'indices':2}]}]");
    const BoughGeometryData *a = geometry_of(scene, "a"), *b = geometry_of(scene, "b");
    cr_assert(a->vertex_count == 4 && b->vertex_count == 3);
    for (size_t i = 0; i < 6; i++)
        cr_assert_eq(a->positions[a->indices[i]].x, ((float[]){900, 5, 7, 7, 5, 8})[i]);
    for (size_t i = 0; i < 3; i++)
        cr_assert_eq(b->positions[b->indices[i]].x, ((float[]){8, 6, 900})[i]);
}

Test(meshes, meshopt_decodes_every_mode_and_filter) {
    BoughScene *scene = keep_scene(bough_load(SEEDS "meshopt.glb", NULL, NULL));
    BoughNode *node = bough_node_find(scene->root, "packed");
    const BoughGeometryData *face =
        bough_geometry_data(bough_get_link(bough_node_child(node, 0), "geometry"));
    const BoughGeometryData *line =
        bough_geometry_data(bough_get_link(bough_node_child(node, 1), "geometry"));
    assert_vec3(face->positions[1], 1.5, 0, 0);
    assert_vec3(face->normals[2], 0, 0, 1);
    cr_assert_arr_eq(face->indices, ((uint32_t[]){0, 1, 2}), 12);
    cr_assert_arr_eq(line->indices, ((uint32_t[]){2, 1}), 8);
    assert_vec3(posed_vertex(bough_node_child(node, 0), 2), 0, -2, 0);
    pose_at(scene, "0", 0);
    assert_vec3(posed_vertex(bough_node_child(node, 0), 2), 0, 2, 0);
}

Test(meshes, meshopt_refuses_what_its_library_would_abort_on) {
    add_view("\xA0", 1,
             ",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':1,'count':1,'"
             "byteStride':6,'mode':'ATTRIBUTES'}}");
    add_accessor_json("'bufferView':0,'type':'VEC3','componentType':5122,'count':1");
    must_fail(try_members(one_primitive("'attributes':{'POSITION':0}"), &error),
              "do not suit its mode");
}

Test(meshes, a_skin_may_have_eight_joints_a_vertex_and_joints_outside_the_scene) {
    ADD_FLOATS("VEC3", 1, 0, 0);
    add_accessor("VEC4", UINT8, (uint8_t[]){0, 200, 0, 0}, 4, "");
    ADD_FLOATS("VEC4", 1, 0, 0, 0);
    add_accessor("VEC4", UINT16, (uint16_t[]){0, 0, 0, 1}, 8, "");
    ADD_FLOATS("VEC4", 0, 0, 0, 3);
    BoughScene *scene = load_members(
        "'scenes':[{'nodes':[0,1]}],'skins':[{'joints':[1,3]}],'nodes':[{'name':'m','mesh':0,'skin'"
        ":0,'scale':[9,9,9]},"
        "{'translation':[0,4,0]},{'translation':[0,0,4],'children':[3]},{'translation':[0,0,4]}],"
        "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'"
        "JOINTS_1':3,'WEIGHTS_1':4}}]}]");
    assert_vec3(posed_vertex(bough_node_find(scene->root, "m"), 0), 1, 1, 6);
}

Test(meshes, a_node_s_morph_weights_come_before_its_mesh_s) {
    ADD_FLOATS("VEC3", 1, 0, 0);
    ADD_FLOATS("VEC3", 0, 2, 0);
    BoughScene *scene = load_members("'nodes':[{'name':'a','mesh':0},{'name':'b','mesh':0,'weights'"
                                     ":[1,0.25]}],'meshes':[{'weights':[0,0.5],"
                                     "'primitives':[{'mode':0,'attributes':{'POSITION':0},'targets'"
                                     ":[{'COLOR_0':0},{'POSITION':1}]}]}]");
    assert_vec3(posed_vertex(bough_node_find(scene->root, "a"), 0), 1, 1, 0);
    assert_vec3(posed_vertex(bough_node_find(scene->root, "b"), 0), 1, 0.5, 0);
    cr_assert_eq(geometry_of(scene, "a"), geometry_of(scene, "b"));
    assert_contains(warnings(), "do not morph");
}
