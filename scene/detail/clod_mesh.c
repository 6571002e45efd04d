#include "../../object/object_internal.h"
#include "../query/tree_internal.h"
#include "clod_internal.h"
#include "surface_internal.h"

#include <math.h>

enum {
    WORKING_BYTES = 160, // for each triangle, to work out collapses and keep them
    LEVEL_BYTES = 40,    // for each triangle: a view's indices, and what it needs to step back
};

// For a refreshed geometry, which drops them when it is next built. They are not saved.
static BoughCollapses *shared_collapses(BoughGeometry *geometry, BoughError *error) {
    if (!geometry->collapses) geometry->collapses = bough_collapses_new(geometry, NULL);
    if (!geometry->collapses) bough_fail_memory(error);
    return geometry->collapses;
}

static BoughCollapses *collapses_of(BoughClodMesh *mesh, BoughError *error) {
    BoughGeometry *geometry = mesh->base.base.geometry;
    if (!geometry || !bough_triangle_count(bough_geometry_data(geometry))) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "it has no triangles");
        return NULL;
    }
    BoughCollapses *collapses =
        mesh->collapses ? mesh->collapses : shared_collapses(geometry, error);
    return collapses && bough_collapses_fit(collapses, &geometry->data, error) ? collapses : NULL;
}

// At most how much larger it is in the world than its geometry is.
static float stretch_of(const BoughMesh *mesh) {
    if (bough_mesh_active_skin(mesh))
        return mesh->base.bound.radius / mesh->base.geometry->data.bound.radius;
    BoughAffine axes = mesh->base.world;
    for (size_t i = 0; i < 3; i++) axes.rows[i][3] = 0;
    return bough_bound_transform((BoughBound){.radius = 1}, &axes).radius;
}

// In the geometry's units, at the nearest point of the bound.
static float allowed_error(const BoughClodMesh *mesh, const BoughViewpoint *view) {
    BoughBound bound = mesh->base.base.bound;
    float distance = bough_vec3_length(bough_vec3_sub(bound.center, view->eye)) - bound.radius;
    float pixel = (view->orthographic ? 1 : fmaxf(distance, 0)) / view->pixels_per_unit;
    float bias = view->lod_bias > 0 ? view->lod_bias : 1;
    return mesh->pixel_error * pixel * bias / stretch_of(&mesh->base);
}

size_t bough_clod_mesh_step(BoughClodMesh *mesh, const BoughViewpoint *view) {
    if (((BoughObject *)mesh)->flags & BOUGH_FLAG_OVER_LIMIT) return 0;
    const BoughCollapses *collapses = collapses_of(mesh, NULL);
    if (!collapses) return 0;
    size_t low = 0, high = bough_collapses_count(collapses);
    if (mesh->step >= 0) return (size_t)mesh->step < high ? (size_t)mesh->step : high;
    const float *errors = bough_array_data(collapses->errors);
    for (float allowed = view ? allowed_error(mesh, view) : 0; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (errors[middle] < allowed)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Without memory for a copy of the indices, it is drawn whole.
static BoughGeometry *choose_geometry(BoughNode *node, const BoughViewpoint *view,
                                      BoughGeometry **kept) {
    BoughClodMesh *mesh = (BoughClodMesh *)node;
    size_t step = bough_clod_mesh_step(mesh, view);
    return step && bough_clod_level_seek(kept, node->geometry, collapses_of(mesh, NULL), step)
               ? *kept
               : node->geometry;
}

static bool validate_clod_mesh(BoughObject *object, BoughError *error) {
    BoughClodMesh *mesh = (BoughClodMesh *)object;
    BoughGeometry *geometry = mesh->base.base.geometry;
    return !mesh->collapses || !geometry ||
           (bough_validate_one(&geometry->base.base, error) &&
            bough_collapses_fit(mesh->collapses, &geometry->data, error));
}

// A geometry that is not sound is left for validation to refuse.
static bool measure(BoughObject *object, BoughOptionalBytes *bytes) {
    const BoughClodMesh *mesh = (BoughClodMesh *)object;
    BoughGeometry *geometry = mesh->base.base.geometry;
    BoughError error;
    if (!geometry) return true;
    if (!bough_validate_one(&geometry->base.base, &error)) return error.kind != BOUGH_ERROR_MEMORY;
    uint64_t triangles = bough_triangle_count(&geometry->data);
    uint64_t working =
        triangles * WORKING_BYTES + geometry->data.vertex_count * sizeof(BoughQuadric);
    *bytes = (BoughOptionalBytes){geometry, mesh->collapses ? 0 : working, triangles * LEVEL_BYTES};
    return true;
}

static const BoughOptionalMemory levels = {measure, "it is drawn whole"};

BOUGH_DEFINE_TYPE(
    BoughClodMesh, BoughMesh, .help = "A mesh that loses edges one by one as it recedes",
    .methods = &(const BoughNodeMethods){.choose_geometry = choose_geometry},
    .validate = validate_clod_mesh, .layout = &(const BoughTypeLayout){.optional = &levels},
    BOUGH_FIELDS(BOUGH_FIELD(BoughClodMesh, pixel_error, .initial = {0.5}, .max = INFINITY,
                             .help = "How far the surface may seem to move"),
                 BOUGH_FIELD(BoughClodMesh, step, .initial = {-1}, .min = -1, .max = INT32_MAX,
                             .help = "How many edges are collapsed; at -1 each view chooses"),
                 BOUGH_LINK_FIELD(BoughClodMesh, collapses, LINK, BoughCollapses,
                                  .help = "Without them, they are worked out at the first draw")));

BoughGeometry *bough_clod_mesh_geometry_new(BoughClodMesh *mesh, size_t step, BoughError *error) {
    BoughCollapses *collapses = collapses_of(mesh, error);
    if (!collapses) {
        bough_error_in_object(error, mesh);
        return NULL;
    }
    BoughGeometry *level = NULL, *part = NULL;
    size_t most = bough_collapses_count(collapses);
    if (bough_clod_level_seek(&level, mesh->base.base.geometry, collapses,
                              step < most ? step : most))
        part =
            bough_geometry_part(&level->data, level->data.indices, level->data.index_count, error);
    else
        bough_fail_memory(error);
    bough_release(level);
    return part;
}
