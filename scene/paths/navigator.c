// Making a navigator: the polygons' neighbours, a tree of their boxes, and Detour's copy of them.
#include "navigator_internal.h"

#include "../../object/containers/sort_internal.h"

#include <string.h>

typedef struct Edge {
    uint32_t ends; // the lower vertex, and then the higher
    uint16_t polygon;
    uint8_t index;
    bool rises; // it runs from the lower to the higher
} Edge;

static int compare_edges(const void *left, const void *right) {
    const Edge *a = left, *b = right;
    return (a->ends > b->ends) - (a->ends < b->ends);
}

static size_t list_edges(BoughNavigator *navigator, Edge *edges) {
    size_t total = 0;
    memset(navigator->polygons, 0xFF, navigator->count * sizeof *navigator->polygons);
    for (size_t i = 0; i < navigator->count; i++) {
        const uint32_t *row = bough_nav_polygon_row(navigator->bake, i);
        for (size_t k = 0, count = bough_nav_corner_count(row); k < count; k++) {
            uint32_t from = row[k], to = row[(k + 1) % count];
            navigator->polygons[i].corners[k] = (uint16_t)from;
            edges[total++] = (Edge){from < to ? from << 16 | to : to << 16 | from, (uint16_t)i,
                                    (uint8_t)k, from < to};
        }
    }
    return total;
}

// Neighbours are not stored, so no file can lie about them. An edge joins polygons only if just two
// have it, one on each side.
static bool join_neighbours(BoughNavigator *navigator) {
    Edge *edges = bough_allocate(navigator->count * BOUGH_NAV_CORNERS, sizeof *edges);
    if (!edges) return false;
    size_t count = list_edges(navigator, edges);
    bough_sort_stably(edges, count, sizeof *edges, compare_edges);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && edges[end].ends == edges[first].ends) end++;
        const Edge *a = &edges[first], *b = &edges[end - 1];
        if (end - first != 2 || a->rises == b->rises) continue;
        navigator->polygons[a->polygon].neighbours[a->index] = b->polygon;
        navigator->polygons[b->polygon].neighbours[b->index] = a->polygon;
    }
    bough_free(edges);
    return true;
}

static BoughAlignedBox box_with(BoughAlignedBox box, const BoughVec3 *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        box = bough_box_with_point(box, (Float4){points[i].x, points[i].y, points[i].z, 0});
    return box;
}

static BoughAlignedBox box_of(const void *context, const uint32_t *polygons, size_t count) {
    const BoughNavigator *navigator = context;
    BoughAlignedBox box = BOUGH_NO_BOX;
    for (size_t i = 0; i < count; i++) {
        BoughVec3 corners[BOUGH_NAV_CORNERS];
        box = box_with(box, corners, bough_nav_corners(navigator->bake, polygons[i], corners));
        for (size_t k = 0; k < navigator->extras[polygons[i]].triangle_count; k++) {
            bough_navigator_triangle(navigator, polygons[i], k, corners);
            box = box_with(box, corners, 3);
        }
    }
    return box;
}

static bool grow_tree(BoughNavigator *navigator) {
    BoughTreeItem *items = bough_allocate(navigator->count, sizeof *items);
    for (uint32_t i = 0; items && i < navigator->count; i++) {
        Float4 middle = bough_box_middle(box_of(navigator, &i, 1));
        items[i] = (BoughTreeItem){{middle[0], middle[1], middle[2]}, i};
    }
    bool ok = items && bough_box_tree_shape(&navigator->tree, items, navigator->count, 1);
    bough_free(items);
    if (ok) navigator->boxes = bough_allocate(navigator->tree.forks.count, sizeof(BoughTreeBoxes));
    if (navigator->boxes) bough_box_tree_fit(&navigator->tree, box_of, navigator, navigator->boxes);
    return navigator->boxes;
}

static uint64_t hash_indices(uint64_t hash, const BoughArray *array) {
    const uint32_t *indices = bough_array_data(array);
    for (size_t i = 0; i < bough_array_length(array); i++) hash = bough_nav_hash(hash, indices[i]);
    return hash;
}

static uint64_t stamp_of(const BoughNavBake *bake) {
    const float walker[] = {bake->radius, bake->height, bake->step_height};
    uint64_t stamp = bough_nav_hash_floats(0, walker, sizeof walker);
    stamp = bough_nav_hash_floats(stamp, bough_array_data(bake->vertices),
                                  bough_array_length(bake->vertices) * sizeof(float));
    return hash_indices(hash_indices(stamp, bake->polygons), bake->triangles);
}

static bool build(BoughNavigator *navigator, BoughNavBake *bake) {
    navigator->bake = bough_retain(bake);
    navigator->version = bake->version;
    navigator->bake_stamp = stamp_of(bake);
    navigator->count = bough_array_rows(bake->polygons);
    navigator->polygons = bough_allocate(navigator->count, sizeof *navigator->polygons);
    navigator->extras = bough_allocate(navigator->count, sizeof *navigator->extras);
    navigator->queue = bough_allocate(navigator->count, sizeof *navigator->queue);
    if (!navigator->polygons || !navigator->extras || !navigator->queue) return false;
    const BoughNavTriangleRow *triangles = bough_array_data(bake->triangles);
    for (uint32_t i = 0; i < bough_array_rows(bake->triangles); i++) {
        BoughNavExtra *extra = &navigator->extras[triangles[i].polygon];
        if (!extra->triangle_count++) extra->first_triangle = i;
    }
    return join_neighbours(navigator) && grow_tree(navigator);
}

void bough_navigator_free(BoughNavigator *navigator) {
    if (!navigator) return;
    bough_release(navigator->bake);
    bough_free(navigator->polygons);
    bough_free(navigator->extras);
    bough_free(navigator->queue);
    bough_box_tree_free(&navigator->tree);
    bough_free(navigator->boxes);
    bough_detour_free(navigator->detour);
    bough_free(navigator);
}

static bool renew(BoughNavMesh *mesh, BoughError *error) {
    BoughNavigator *navigator = mesh->navigator;
    if (!mesh->baked || !mesh->baked->polygons)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "it is not baked");
    if (navigator && navigator->bake == mesh->baked && navigator->version == mesh->baked->version)
        return true;
    // Setters do not validate.
    if (!bough_nav_bake_check(mesh->baked, error)) return false;
    navigator = bough_allocate(1, sizeof *navigator);
    bool ok = navigator && build(navigator, mesh->baked);
    bough_navigator_free(ok ? mesh->navigator : navigator);
    if (ok) mesh->navigator = navigator;
    return ok || bough_fail_memory(error);
}

// The origin is kept apart, so that a level far from the world's loses no more than it must.
static bool place(BoughNavigator *navigator, const BoughNavMesh *mesh, BoughError *error) {
    BoughAffine world = bough_node_compute_world(&mesh->base);
    navigator->to_world = bough_affine_mul(&world, &navigator->bake->grid);
    navigator->origin = bough_affine_column(&navigator->to_world, 3);
    for (size_t i = 0; i < 3; i++) navigator->to_world.rows[i][3] = 0;
    bool is_finite = true;
    for (size_t i = 0; i < 3; i++) {
        BoughVec3 side = bough_affine_column(&navigator->to_world, i);
        is_finite &= isfinite(bough_vec3_dot(side, side) * 1e12F);
    }
    return (is_finite && bough_nav_is_finite(navigator->origin) &&
            bough_affine_invert(&navigator->to_world, &navigator->to_cells)) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "its transform flattens it, or is too large");
}

BoughNavigator *bough_navigator_prepare(BoughNavMesh *mesh, BoughError *error) {
    if (!mesh)
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is no NavMesh");
    else if (renew(mesh, error) && place(mesh->navigator, mesh, error))
        return mesh->navigator;
    else
        bough_error_in_object(error, mesh);
    return NULL;
}

static bool start_detour(BoughNavigator *navigator, BoughError *error) {
    const BoughVec3 *vertices = bough_array_data(navigator->bake->vertices);
    size_t count = bough_array_rows(navigator->bake->vertices);
    if (count > BOUGH_NAV_MOST_CORNERS) count = BOUGH_NAV_MOST_CORNERS;
    uint16_t *corners = bough_allocate(3 * count, sizeof *corners);
    if (!corners) return bough_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        corners[3 * i] = (uint16_t)vertices[i].x;
        corners[3 * i + 1] = (uint16_t)(vertices[i].y * BOUGH_NAV_RISES);
        corners[3 * i + 2] = (uint16_t)vertices[i].z;
    }
    navigator->detour = bough_detour_new(
        &(BoughNavPolygons){corners, navigator->polygons, count, navigator->count}, error);
    bough_free(corners);
    return navigator->detour;
}

BoughNavigator *bough_navigator_of(BoughNavMesh *mesh, BoughNavState *state, BoughError *error) {
    BoughNavigator *navigator = bough_navigator_prepare(mesh, error);
    if (!navigator) return NULL;
    if ((!navigator->detour && !start_detour(navigator, error)) ||
        !(bough_navigator_heed_doors(navigator, mesh) || bough_fail_memory(error))) {
        bough_error_in_object(error, mesh);
        return NULL;
    }
    if (!state) return navigator;
    uint64_t stamp = bough_nav_hash_floats(navigator->bake_stamp ^ navigator->door_stamp,
                                           &navigator->to_world, sizeof navigator->to_world);
    float cell = bough_vec3_length(bough_affine_column(&navigator->to_world, 0));
    *state =
        (BoughNavState){bough_nav_hash_floats(stamp, &navigator->origin, sizeof navigator->origin),
                        navigator->bake->radius * cell, navigator->bake->step_height * cell};
    return navigator;
}

// Far enough for any level, and near enough for a float to square.
static float within_reason(float cells) {
    return fminf(fmaxf(cells, -1e7F), 1e7F);
}

BoughVec3 bough_navigator_in_cells(const BoughNavigator *navigator, BoughVec3 point) {
    BoughVec3 cells =
        bough_affine_direction(&navigator->to_cells, bough_vec3_sub(point, navigator->origin));
    return bough_vec3(within_reason(cells.x), within_reason(cells.y), within_reason(cells.z));
}

BoughVec3 bough_navigator_in_world(const BoughNavigator *navigator, BoughVec3 cells) {
    return bough_vec3_add(navigator->origin, bough_affine_direction(&navigator->to_world, cells));
}
