// The type that holds a bake, and the rules that make it safe to hand to Detour.
#include "nav_bake_internal.h"

#include "../../object/names_internal.h"

bool bough_nav_is_convex(const BoughVec3 *corners, size_t count) {
    bool has_area = false;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < count; k++) {
            double area = bough_nav_area(corners[i], corners[(i + 1) % count], corners[k]);
            bool repeats = k != i && corners[k].x == corners[i].x && corners[k].z == corners[i].z;
            if (area < 0 || repeats) return false;
            has_area |= area > 0;
        }
    return has_area;
}

static bool is_within(float number, float most) {
    return number >= 0 && number <= most;
}

static bool check_vertices(const BoughNavBake *bake, BoughError *error) {
    const BoughVec3 *vertices = bough_array_data(bake->vertices);
    const float side = BOUGH_NAV_MOST_SIDE, top = (BOUGH_NAV_MOST_RISES + 1.0F) / BOUGH_NAV_RISES;
    for (size_t i = 0; i < bough_array_rows(bake->vertices); i++)
        if (!is_within(vertices[i].x, side) || !is_within(vertices[i].y, top) ||
            !is_within(vertices[i].z, side))
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "vertex %zu is outside the grid of %g by %g by %g cells", i, side,
                              top, side);
    return true;
}

static bool is_on_grid(BoughVec3 corner) {
    float rises = corner.y * BOUGH_NAV_RISES;
    return corner.x == floorf(corner.x) && rises == floorf(rises) && corner.z == floorf(corner.z);
}

// NULL if there is none.
static const char *fault_of_polygon(const BoughNavBake *bake, size_t polygon) {
    const uint32_t *row = bough_nav_polygon_row(bake, polygon);
    for (size_t i = 0; i < BOUGH_NAV_CORNERS; i++) {
        if (row[i] >= bough_array_rows(bake->vertices)) return "names a vertex that is not there";
        if (row[i] >= BOUGH_NAV_MOST_CORNERS) return "has a corner past the first 65534 vertices";
    }
    BoughVec3 corners[BOUGH_NAV_CORNERS];
    size_t count = bough_nav_corners(bake, polygon, corners);
    for (size_t i = 0; i < count; i++)
        if (!is_on_grid(corners[i])) return "has a corner that is not on the grid";
    return bough_nav_is_convex(corners, count) ? NULL
                                               : "is not convex and counter-clockwise from above";
}

static bool check_polygons(const BoughNavBake *bake, BoughError *error) {
    size_t count = bough_array_rows(bake->polygons);
    if (count > BOUGH_NAV_MOST_POLYGONS)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it has %zu polygons, and may have %d", count,
                          BOUGH_NAV_MOST_POLYGONS);
    for (size_t i = 0; i < count; i++) {
        const char *fault = fault_of_polygon(bake, i);
        if (fault) return bough_fail(error, BOUGH_ERROR_INVALID, "polygon %zu %s", i, fault);
    }
    return true;
}

static bool check_triangles(const BoughNavBake *bake, BoughError *error) {
    const BoughNavTriangleRow *rows = bough_array_data(bake->triangles);
    for (size_t i = 0; i < bough_array_rows(bake->triangles); i++) {
        if (rows[i].polygon >= bough_array_rows(bake->polygons) ||
            (i && rows[i].polygon < rows[i - 1].polygon))
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "triangle %zu names a polygon that is not there, or is out of order",
                              i);
        for (size_t k = 0; k < 3; k++)
            if (rows[i].vertices[k] >= bough_array_rows(bake->vertices))
                return bough_fail(error, BOUGH_ERROR_INVALID,
                                  "triangle %zu names a vertex that is not there", i);
    }
    return true;
}

bool bough_nav_bake_check(const BoughNavBake *bake, BoughError *error) {
    if (!bough_affine_invert(&bake->grid, &(BoughAffine){0}))
        return bough_fail(error, BOUGH_ERROR_INVALID, "its grid is flattened");
    return check_vertices(bake, error) && check_polygons(bake, error) &&
           check_triangles(bake, error);
}

static bool validate(BoughObject *object, BoughError *error) {
    return bough_nav_bake_check((const BoughNavBake *)object, error);
}

static void edited(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughNavBake *)object)->version++;
}

#define FIELD(member, ...)                                                                         \
    BOUGH_FIELD(BoughNavBake, member, .flags = BOUGH_FIELD_FIXED, .changed = edited, __VA_ARGS__)
#define CELLS_FIELD(member, ...) FIELD(member, .min = 0, .max = BOUGH_NAV_MOST_SIDE, __VA_ARGS__)
#define ARRAY_FIELD(...) BOUGH_ARRAY_FIELD(BoughNavBake, __VA_ARGS__, .changed = edited)

BOUGH_DEFINE_TYPE(
    BoughNavBake, BoughObject, .flags = BOUGH_TYPE_ADDED | BOUGH_TYPE_RESOURCE,
    .help = "The polygons of a NavMesh, which baking makes", .validate = validate,
    BOUGH_FIELDS(
        FIELD(grid, .help = "From cells, in which +y is up, to the NavMesh's own space"),
        CELLS_FIELD(radius, .help = "Of the walker that it was baked for, in cells"),
        CELLS_FIELD(height, .help = "Likewise"), CELLS_FIELD(step_height, .help = "Likewise"),
        FIELD(fingerprint, .help = "Of what it was baked from"),
        ARRAY_FIELD(vertices, FLOAT, 3,
                    .help = "In cells; a polygon's corners are whole ones, and quarters in y"),
        ARRAY_FIELD(polygons, UINT, BOUGH_NAV_CORNERS,
                    .help = "Convex, counter-clockwise from above; the last corner fills the row"),
        ARRAY_FIELD(triangles, UINT, 4,
                    .help = "A polygon and three vertices: the ground under one that is uneven")));
