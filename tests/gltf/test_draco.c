// KHR_draco_mesh_compression. The data is put together by the bitstream's specification.
#include "fixture.h"

#include "stream/formats/draco/draco_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    AT_FACE_COUNT = 11
};

// Version 2.2, a sequential mesh of one face and three points, with plain indices and values.
static const struct __attribute__((packed)) {
    uint8_t head[17], attributes[14];
    float positions[9];
    uint8_t uvs[6];
} triangle = {{'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, 1, 3, 1, 2, 0, 1},
              {1, 2, 0, 9, 3, 0, 7, 3, 2, 2, 0, 4, 0, 0},
              {0, 0, 0, 2, 0, 0, 0, 3, 0},
              {0, 0, 255, 0, 0, 51}};

static BoughScene *try_packed(int view, int position_id, BoughError *error) {
    char members[512];
    snprintf(members, sizeof members,
             "'extensionsRequired':['KHR_draco_mesh_compression'],'nodes':[{'name':'a','mesh':0}],"
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'NORMAL':2},"
             "'extensions':{'KHR_draco_mesh_compression':{'bufferView':%d,'attributes':{"
             "'POSITION':%d,'TEXCOORD_0':4}}}}]}]",
             view, position_id);
    return try_members(members, error);
}

static void add_accessors(void) {
    add_accessor_json("'type':'VEC3','componentType':5126,'count':3");
    add_accessor_json("'type':'VEC2','componentType':5121,'normalized':true,'count':3");
    ADD_FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 1, 0);
    if (bough_draco_is_built(NULL)) return;
    must_fail(try_packed(0, 7, &error), "libdraco-dev");
    cr_skip_test("built without Draco");
}

TestSuite(draco, .init = add_accessors);

Test(draco, attributes_go_by_their_ids_beside_plain_ones) {
    BoughScene *scene;
    must(scene = try_packed(add_view(&triangle, sizeof triangle, ""), 7, &error));
    const BoughGeometryData *data = geometry_of(keep_scene(scene), "a");
    cr_assert(data->vertex_count == 3 && data->index_count == 3);
    cr_assert_arr_eq(data->indices, ((uint32_t[]){2, 0, 1}), 12);
    assert_vec3(data->positions[2], 0, 3, 0);
    assert_vec3(data->normals[2], 0, 1, 0);
    assert_vec3(bough_vec3(data->uvs[0][1].x, data->uvs[0][2].y, 0), 1, 0.2, 0);
}

Test(draco, what_is_unsound_is_refused) {
    must_fail(try_packed(add_view(&triangle, sizeof triangle, ""), 8, &error), "no attribute 8");
    for (size_t cut = 0; cut < sizeof triangle; cut++)
        must_fail(try_packed(add_view(&triangle, cut, ""), 7, &error), "Draco data");
    uint8_t bytes[sizeof triangle];
    memcpy(bytes, &triangle, sizeof bytes);
    bytes[AT_FACE_COUNT + 3] = 9;
    must_fail(try_packed(add_view(bytes, sizeof bytes, ""), 7, &error), "there are 3 vertices");
    memcpy(bytes + AT_FACE_COUNT, (uint8_t[]){0xFF, 0xFF, 0xFF, 0xFF, 7, 3}, 6);
    must_fail(try_packed(add_view(bytes, sizeof bytes, ""), 7, &error), "`limits.max_bytes`");
}
