// Normals: the file's, or else those that its smoothing gives. Corners that are smoothed together
// are joined into a set, which shares the sum of its polygons' normals.
#include "mesh_internal.h"

#include "../../../object/containers/sort_internal.h"

// A polygon's side, from `corner` to `next`.
typedef struct Side {
    uint64_t points; // the lower of the two, and the higher
    uint32_t corner, next;
} Side;

static uint32_t leader_of(uint32_t *leaders, uint32_t corner) {
    while (leaders[corner] != corner) corner = leaders[corner] = leaders[leaders[corner]];
    return corner;
}

static void join(uint32_t *leaders, uint32_t a, uint32_t b) {
    a = leader_of(leaders, a);
    leaders[a] = leader_of(leaders, b);
}

// Polygons with a bit in common are smooth where they meet. Without groups, all are.
static void join_by_group(const FbxPolygons *polygons, const FbxElement *groups,
                          uint32_t *leaders) {
    uint32_t *firsts =
        fbx_scratch(polygons->import->document, polygons->point_count, sizeof *firsts);
    uint32_t used = 1;
    for (uint32_t bit = 1; firsts && bit; bit <<= 1) {
        if (!(used & bit)) continue;
        memset(firsts, 0, polygons->point_count * sizeof *firsts);
        for (size_t i = 0; i < polygons->count; i++) {
            const double *given = fbx_element_at(polygons, groups, i, polygons->starts[i]);
            uint32_t mask = given && fabs(*given) <= UINT32_MAX ? (uint32_t)(int64_t)*given : 1;
            used |= mask;
            for (uint32_t k = polygons->starts[i]; mask & bit && k < polygons->starts[i + 1]; k++) {
                uint32_t *first = &firsts[polygons->corners[k]];
                if (*first) join(leaders, k, *first - 1);
                *first = k + 1;
            }
        }
    }
    bough_free(firsts);
}

static int by_points(const void *a, const void *b) {
    const Side *first = a, *second = b;
    if (first->points != second->points) return first->points < second->points ? -1 : 1;
    return (first->corner > second->corner) - (first->corner < second->corner);
}

static void list_sides(const FbxPolygons *polygons, Side *sides) {
    for (size_t i = 0; i < polygons->count; i++) {
        for (uint32_t k = polygons->starts[i]; k < polygons->starts[i + 1]; k++) {
            uint32_t next = k + 1 < polygons->starts[i + 1] ? k + 1 : polygons->starts[i];
            uint64_t a = polygons->corners[k], b = polygons->corners[next];
            sides[k] = (Side){a < b ? a << 32 | b : b << 32 | a, k, next};
        }
    }
    bough_sort_stably(sides, polygons->corner_count, sizeof *sides, by_points);
}

// The file names each edge by the corner from which one of its sides starts.
static void join_by_edge(const FbxPolygons *polygons, FbxNumbers smooth, uint32_t *leaders) {
    FbxDocument *document = polygons->import->document;
    FbxNumbers edges = fbx_numbers(document, fbx_child(polygons->object->record, "Edges"));
    size_t count = polygons->corner_count;
    bool *hard = fbx_scratch(document, count, sizeof *hard);
    Side *sides = fbx_scratch(document, count, sizeof *sides);
    if (hard && sides) {
        for (size_t i = 0; i < edges.count && i < smooth.count; i++) {
            size_t corner = fbx_index(edges.items[i], count);
            if (corner != SIZE_MAX) hard[corner] = smooth.items[i] == 0;
        }
        list_sides(polygons, sides);
        for (size_t i = 1; i < count; i++) {
            Side a = sides[i - 1], b = sides[i];
            if (a.points != b.points || hard[a.corner] || hard[b.corner]) continue;
            bool same_way = polygons->corners[a.corner] == polygons->corners[b.corner];
            join(leaders, a.corner, same_way ? b.corner : b.next);
            join(leaders, a.next, same_way ? b.next : b.corner);
        }
    }
    bough_free(hard);
    bough_free(sides);
}

static BoughVec3 unit_of(FbxVector v) {
    double length = sqrt(fbx_dot(v, v));
    return fbx_vec3(fbx_scaled(v, length > 0 ? 1 / length : 0));
}

static bool is_zero(BoughVec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static void fill_from_sets(const FbxPolygons *polygons, uint32_t *leaders, FbxVector *sums,
                           BoughVec3 *normals) {
    for (size_t i = 0; i < polygons->count; i++) {
        FbxVector normal = fbx_polygon_normal(polygons, i);
        for (uint32_t k = polygons->starts[i]; k < polygons->starts[i + 1]; k++) {
            FbxVector *sum = &sums[leader_of(leaders, k)];
            *sum = fbx_add(*sum, normal);
        }
    }
    for (size_t i = 0; i < polygons->count; i++) {
        BoughVec3 own = unit_of(fbx_polygon_normal(polygons, i));
        for (uint32_t k = polygons->starts[i]; k < polygons->starts[i + 1]; k++) {
            if (is_zero(normals[k])) normals[k] = unit_of(sums[leader_of(leaders, k)]);
            if (is_zero(normals[k])) normals[k] = is_zero(own) ? bough_vec3(0, 1, 0) : own;
        }
    }
}

static void fill_missing(const FbxPolygons *polygons, BoughVec3 *normals) {
    FbxDocument *document = polygons->import->document;
    FbxElement smoothing =
        fbx_read_element(polygons, fbx_child(polygons->object->record, "LayerElementSmoothing"),
                         "Smoothing", NULL, 1);
    uint32_t *leaders = fbx_scratch(document, polygons->corner_count, sizeof *leaders);
    FbxVector *sums = fbx_scratch(document, polygons->corner_count, sizeof *sums);
    if (leaders && sums) {
        for (uint32_t i = 0; i < polygons->corner_count; i++) leaders[i] = i;
        if (smoothing.mapping == FBX_BY_EDGE)
            join_by_edge(polygons, smoothing.values, leaders);
        else
            join_by_group(polygons, &smoothing, leaders);
        fill_from_sets(polygons, leaders, sums, normals);
    }
    bough_free(leaders);
    bough_free(sums);
}

BoughVec3 *fbx_corner_normals(const FbxPolygons *polygons) {
    FbxElement given =
        fbx_read_element(polygons, fbx_child(polygons->object->record, "LayerElementNormal"),
                         "Normals", "NormalsIndex", 3);
    BoughVec3 *normals =
        fbx_scratch(polygons->import->document, polygons->corner_count, sizeof *normals);
    bool missing = false;
    for (size_t i = 0; normals && i < polygons->count; i++) {
        for (size_t k = polygons->starts[i]; k < polygons->starts[i + 1]; k++) {
            const double *normal = fbx_element_at(polygons, &given, i, k);
            if (normal) normals[k] = unit_of((FbxVector){{normal[0], normal[1], normal[2]}});
            missing |= is_zero(normals[k]);
        }
    }
    if (missing) fill_missing(polygons, normals);
    return normals;
}
