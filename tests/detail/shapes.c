#include "shapes.h"

#include <stdlib.h>

BoughGeometry *hills_new(size_t side, float height) {
    size_t columns = side + 2, count = columns * (side + 1), corners = 0;
    BoughVec3 *positions = calloc(count, sizeof *positions);
    BoughVec2 *uvs = calloc(count, sizeof *uvs);
    uint32_t *indices = calloc(6 * count, sizeof *indices);
    for (uint32_t i = 0; i < count; i++) {
        size_t column = i % columns, row = i / columns;
        bool right = column > side / 2;
        float x = (float)(column - right), z = (float)row;
        positions[i] = bough_vec3(x, height * sinf(x * 0.4F) * cosf(z * 0.3F), z);
        uvs[i] = (BoughVec2){x / (float)side + (right ? 10.0F : 0), z / (float)side};
        if (!row || !column || column == side / 2 + 1) continue;
        uint32_t above = i - columns, square[] = {above - 1, i - 1, i, above - 1, i, above};
        memcpy(indices + corners, square, sizeof square);
        corners += 6;
    }
    BoughVertexOptions options = {.vertex_count = count,
                                  .index_count = corners,
                                  .positions = positions,
                                  .uv0 = uvs,
                                  .indices = indices};
    BoughGeometry *geometry = bough_geometry_new(&options, NULL);
    free(positions);
    free(uvs);
    free(indices);
    return geometry;
}

BoughGeometry *faceted_ball_new(void) {
    BoughGeometry *sphere = bough_sphere_new(1);
    const BoughGeometryData *data = bough_geometry_data(sphere);
    size_t count = data->index_count;
    BoughVec3 *positions = calloc(2 * count, sizeof *positions), *normals = positions + count;
    for (size_t i = 0; i < count; i++) positions[i] = corner_of(data, i);
    for (size_t i = 0; i < count; i++) {
        const BoughVec3 *p = positions + i / 3 * 3;
        normals[i] = bough_vec3_normalize(
            bough_vec3_cross(bough_vec3_sub(p[1], p[0]), bough_vec3_sub(p[2], p[0])));
    }
    BoughGeometry *ball = bough_geometry_new(
        &(BoughVertexOptions){.vertex_count = count, .positions = positions, .normals = normals},
        NULL);
    free(positions);
    bough_release(sphere);
    return ball;
}

size_t triangles_in(const BoughGeometryData *data) {
    return (data->indices ? data->index_count : data->vertex_count) / 3;
}

BoughVec3 corner_of(const BoughGeometryData *data, size_t corner) {
    return data->positions[data->indices ? data->indices[corner] : corner];
}

double area_from_above(const BoughGeometryData *data) {
    double area = 0;
    for (size_t i = 0; i < 3 * triangles_in(data); i += 3) {
        BoughVec3 a = corner_of(data, i);
        area += bough_vec3_cross(bough_vec3_sub(corner_of(data, i + 1), a),
                                 bough_vec3_sub(corner_of(data, i + 2), a))
                    .y /
                2;
    }
    return area;
}

static int by_bytes(const void *a, const void *b) {
    return memcmp(a, b, 2 * sizeof(BoughVec3));
}

size_t open_edges(const BoughGeometryData *data) {
    size_t count = 3 * triangles_in(data), open = 0;
    BoughVec3(*edges)[2] = calloc(count, sizeof *edges);
    for (size_t i = 0; i < count; i++)
        for (size_t end = 0; end < 2; end++)
            edges[i][end] =
                bough_vec3_add(corner_of(data, i / 3 * 3 + (i + end) % 3), (BoughVec3){0, 0, 0});
    qsort(edges, count, sizeof *edges, by_bytes);
    for (size_t i = 0; i < count; i++) {
        BoughVec3 reverse[] = {edges[i][1], edges[i][0]};
        open += !bsearch(reverse, edges, count, sizeof *edges, by_bytes);
    }
    free(edges);
    return open;
}

void assert_seam_kept(const BoughGeometryData *data, size_t side) {
    for (size_t i = 0; i < data->index_count; i++) {
        bool right = data->uvs[0][data->indices[i / 3 * 3]].x > 5;
        float past_seam = corner_of(data, i).x - (float)side / 2;
        if ((data->uvs[0][data->indices[i]].x > 5) != right ||
            (right ? past_seam < 0 : past_seam > 0))
            cr_assert_fail("triangle %zu crosses the seam", i / 3);
    }
}
