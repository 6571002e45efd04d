// One geometry through meshoptimizer.
#include "../../object/memory.h"
#include "../query/tree_internal.h"
#include "simplify.h"
#include "vertices_internal.h"

#include <meshoptimizer.h>

#include <math.h>

static bool check_source(const BoughGeometryData *data, BoughError *error) {
    for (size_t i = 0; i < data->vertex_count; i++)
        if (!isfinite(bough_vec3_dot(data->positions[i], data->positions[i])))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                              "positions[%zu] is not finite, or too large", i);
    return bough_triangle_count(data) ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT, "it has no triangles");
}

// Where a wedge has several normals, as at a crease, each triangle takes the one most like its own.
static void choose_normals(const BoughWeld *weld, uint32_t *indices, size_t count) {
    const BoughVec3 *positions = weld->data->positions;
    for (uint32_t *corners = indices; corners < indices + count; corners += 3) {
        BoughVec3 first = positions[corners[0]];
        BoughVec3 normal = bough_vec3_cross(bough_vec3_sub(positions[corners[1]], first),
                                            bough_vec3_sub(positions[corners[2]], first));
        for (size_t i = 0; i < 3; i++) corners[i] = bough_weld_facing(weld, corners[i], normal);
    }
}

// meshoptimizer takes any two vertices with the same position for a seam, used or not, so it is
// given one for each wedge. Returns how many that is.
static size_t number_wedges(const BoughWeld *weld, uint32_t *indices, uint32_t *numbers,
                            uint32_t *vertices, BoughVec3 *positions) {
    const BoughGeometryData *data = weld->data;
    uint32_t used = 0;
    for (size_t i = 0, corners = 3 * bough_triangle_count(data); i < corners; i++) {
        uint32_t wedge = weld->wedge[bough_corner_vertex(data, i)];
        if (!numbers[wedge]) {
            // It compares bits, and adding zero turns -0 into 0.
            positions[used] = bough_vec3_add(data->positions[wedge], bough_vec3(0, 0, 0));
            vertices[used] = wedge;
            numbers[wedge] = ++used;
        }
        indices[i] = numbers[wedge] - 1;
    }
    return used;
}

static BoughGeometry *simplify(const BoughWeld *weld, size_t triangles, float *deviation,
                               BoughError *error) {
    size_t corners = 3 * bough_triangle_count(weld->data), count = weld->data->vertex_count;
    uint32_t *indices = bough_allocate(2 * corners + 5 * count, sizeof *indices);
    if (!indices) {
        bough_fail_memory(error);
        return NULL;
    }
    uint32_t *kept = indices + corners, *numbers = kept + corners, *vertices = numbers + count;
    BoughVec3 *positions = (BoughVec3 *)(vertices + count);
    size_t used = number_wedges(weld, indices, numbers, vertices, positions);
    size_t wanted = triangles < corners / 3 ? 3 * triangles : corners;
    size_t left = meshopt_simplify(kept, indices, corners, &positions->x, used, sizeof *positions,
                                   wanted, 1, meshopt_SimplifyLockBorder, deviation);
    *deviation *= meshopt_simplifyScale(&positions->x, used, sizeof *positions);
    meshopt_optimizeVertexCache(indices, kept, left, used);
    for (size_t i = 0; i < left; i++) indices[i] = vertices[indices[i]];
    choose_normals(weld, indices, left);
    BoughGeometry *part = left ? bough_geometry_part(weld->data, indices, left, error)
                               : bough_object_new(BOUGH_TYPE(BoughVertexGeometry), error);
    bough_free(indices);
    return part;
}

BoughGeometry *bough_geometry_simplified_new(BoughGeometry *geometry, size_t triangles,
                                             float *deviation, BoughError *error) {
    const BoughGeometryData *data = bough_geometry_data(geometry);
    BoughWeld weld = {0};
    float moved = 0;
    BoughGeometry *part = NULL;
    if (!check_source(data, error))
        bough_error_in_object(error, geometry);
    else if (!bough_weld(&weld, data))
        bough_fail_memory(error);
    else
        part = simplify(&weld, triangles, &moved, error);
    bough_weld_free(&weld);
    if (part && deviation) *deviation = moved;
    return part;
}
