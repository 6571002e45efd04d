// Queries that give hits: each is a probe, a test of one triangle, and a rule for what to keep.
#include "../../object/containers/sort_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../node_internal.h"
#include "touch_internal.h"

typedef enum Keeping {
    KEEP_NEAREST,
    KEEP_NEAREST_OF_EACH_MESH,
    KEEP_ALL,
} Keeping;

typedef struct Query {
    BoughProbe probe;
    BoughTouchTest *test;
    double unit; // the length of a ray's direction; 0 for an overlap
    Keeping keeping;
    const BoughPickOptions *options;
    BoughHit nearest;
    double nearest_depth;
    BoughHits *hits;
} Query;

static void blend_vertices(BoughHit *hit, const BoughPose *pose) {
    const float weights[] = {hit->weights.x, hit->weights.y, hit->weights.z};
    const BoughVec2 *uvs = pose->data->uvs[0];
    BoughVec3 normal = {0, 0, 0};
    for (size_t i = 0; i < 3; i++) {
        size_t vertex = bough_corner_vertex(pose->data, 3 * (size_t)hit->triangle + i);
        if (pose->normals)
            normal = bough_vec3_add(normal, bough_vec3_scale(pose->normals[vertex], weights[i]));
        if (!uvs) continue;
        hit->uv.x += uvs[vertex].x * weights[i];
        hit->uv.y += uvs[vertex].y * weights[i];
    }
    normal = bough_affine_normal(&pose->world, normal);
    if (bough_vec3_dot(normal, normal) > 0) hit->smooth_normal = normal;
}

static bool is_from_behind(const Query *query, Point front, const BoughTriangle *triangle) {
    if (query->test == bough_touch_ray) return front.z > 0;
    return point_dot(front, point_sub(triangle->corners[0], bough_probe_start(&query->probe))) > 0;
}

static BoughHit describe(const Query *query, const BoughPlacedMesh *placed,
                         const BoughTriangle *triangle, BoughTouch touch) {
    const BoughProbe *probe = &query->probe;
    Point front = bough_front_of(placed, triangle);
    Point point = point_blend(triangle->corners, touch.weights);
    bool back = is_from_behind(query, front, triangle);
    Point normal = point_scale(front, back ? -1 : 1);
    if (query->test == bough_touch_swept)
        normal = touch.away;
    else if (probe->radius > 0 && point_length(point) > probe->radius * 1e-6)
        normal = point_unit(point_scale(point, -1));
    BoughHit hit = {
        .mesh = placed->mesh,
        .triangle = triangle->index,
        .distance = (float)touch.distance,
        .fraction = query->unit > 0 ? (float)(touch.distance / query->unit) : 0,
        .point = point_narrow(bough_probe_to_world(probe, point)),
        .normal = point_narrow(bough_probe_direction_to_world(probe, normal)),
        .smooth_normal = point_narrow(bough_probe_direction_to_world(probe, front)),
        .weights = point_narrow(touch.weights),
        .back = back,
    };
    blend_vertices(&hit, &placed->pose);
    return hit;
}

static bool is_touched(const Query *query, const BoughPlacedMesh *placed,
                       const BoughTriangle *triangle, BoughTouch *touch) {
    if (!query->test(&query->probe, triangle->corners, touch)) return false;
    return !(query->options->fronts_only && query->unit > 0 &&
             is_from_behind(query, bough_front_of(placed, triangle), triangle));
}

// Ties go to the lower triangle, so that no result depends on the shape of a tree.
static bool is_before(float distance, uint32_t triangle, float other, uint32_t other_triangle) {
    return distance < other || (distance == other && triangle < other_triangle);
}

// Below 0 if the touch is the nearer. Of those that a sweep starts in, that is the deepest: a floor
// itself, and not the edge of the next tile.
static int compare_nearness(BoughTouch touch, float distance, double depth) {
    if ((float)touch.distance != distance) return (float)touch.distance < distance ? -1 : 1;
    return (touch.depth < depth) - (touch.depth > depth);
}

static bool keep_nearest(Query *query, const BoughPlacedMesh *placed, BoughTriangleSearch *search) {
    BoughTriangle triangle, best = {.index = UINT32_MAX};
    BoughTouch touch = {0}, best_touch = {.distance = INFINITY};
    while (bough_triangles_next(search, &triangle)) {
        if (!is_touched(query, placed, &triangle, &touch)) continue;
        int order = compare_nearness(touch, (float)best_touch.distance, best_touch.depth);
        if (order > 0 || (order == 0 && triangle.index > best.index)) continue;
        best = triangle;
        best_touch = touch;
        if (query->keeping == KEEP_NEAREST) query->probe.high_z = (float)touch.distance;
    }
    if (best.index == UINT32_MAX) return true;
    BoughHit hit = describe(query, placed, &best, best_touch);
    if (query->keeping != KEEP_NEAREST) return BOUGH_PUSH(*query->hits, hit);
    const BoughHit *nearest = &query->nearest;
    int order =
        nearest->mesh ? compare_nearness(best_touch, nearest->distance, query->nearest_depth) : -1;
    if (order < 0 || (order == 0 && bough_node_precedes(&hit.mesh->base, &nearest->mesh->base))) {
        query->nearest = hit;
        query->nearest_depth = best_touch.depth;
    }
    return true;
}

static int by_distance_in_mesh(const void *left, const void *right) {
    const BoughHit *a = left, *b = right;
    return is_before(b->distance, b->triangle, a->distance, a->triangle) -
           is_before(a->distance, a->triangle, b->distance, b->triangle);
}

// Leaves one hit for each side that the ray meets at one place.
static size_t without_repeats(BoughHit *hits, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool repeated = false;
        for (size_t k = kept; k-- && hits[k].distance == hits[i].distance;)
            repeated |= hits[k].back == hits[i].back;
        if (!repeated) hits[kept++] = hits[i];
    }
    return kept;
}

static bool keep_all(Query *query, const BoughPlacedMesh *placed, BoughTriangleSearch *search) {
    BoughHits *hits = query->hits;
    size_t first = hits->count;
    BoughTouch touch = {0};
    for (BoughTriangle triangle; bough_triangles_next(search, &triangle);)
        if (is_touched(query, placed, &triangle, &touch) &&
            !BOUGH_PUSH(*hits, describe(query, placed, &triangle, touch)))
            return false;
    size_t count = hits->count - first;
    if (count < 2) return true;
    bough_sort_stably(hits->items + first, count, sizeof *hits->items, by_distance_in_mesh);
    if (query->unit > 0) hits->count = first + without_repeats(hits->items + first, count);
    return true;
}

static bool run(Query *query, BoughNode *top) {
    BoughMeshSearch meshes;
    BoughTriangleSearch triangles;
    BoughPlacedMesh placed;
    bool ok = true;
    bough_meshes_begin(&meshes, top, &query->probe, query->options);
    meshes.in_any_order = query->keeping == KEEP_NEAREST;
    while (ok && bough_meshes_next(&meshes, &placed))
        ok = bough_triangles_begin(&triangles, &placed, &query->probe) &&
             (query->keeping == KEEP_ALL ? keep_all : keep_nearest)(query, &placed, &triangles);
    return bough_meshes_end(&meshes) && ok;
}

static BoughHit find_nearest(Query *query, BoughNode *top, BoughError *error) {
    if (run(query, top)) return query->nearest;
    bough_fail_memory(error);
    return (BoughHit){0};
}

static int by_distance_then_place(const void *left, const void *right) {
    const BoughHit *a = *(const BoughHit *const *)left, *b = *(const BoughHit *const *)right;
    return a->distance != b->distance ? (a->distance < b->distance ? -1 : 1) : (a > b) - (a < b);
}

// Equal ones keep their order, which qsort alone does not promise.
static bool sort_hits(BoughHits *hits) {
    if (hits->count < 2) return true;
    BoughHit *copy = bough_allocate(hits->count, sizeof(BoughHit) + sizeof(BoughHit *));
    if (!copy) return false;
    memcpy(copy, hits->items, hits->count * sizeof *copy);
    const BoughHit **order = (const BoughHit **)(copy + hits->count);
    for (size_t i = 0; i < hits->count; i++) order[i] = &copy[i];
    bough_sort_stably(order, hits->count, sizeof *order, by_distance_then_place);
    for (size_t i = 0; i < hits->count; i++) hits->items[i] = *order[i];
    bough_free(copy);
    return true;
}

static bool find_all(Query *query, BoughNode *top, BoughHits *hits, BoughError *error) {
    query->hits = hits;
    hits->count = 0;
    if (run(query, top) && sort_hits(hits)) return true;
    hits->count = 0;
    return bough_fail_memory(error);
}

// False if the ray goes nowhere.
static bool aim(Query *query, BoughRay ray, float radius, const BoughPickOptions *options) {
    double length = point_length(point_of(ray.direction));
    Point z = point_unit(point_of(ray.direction));
    Point x = point_square_to(z);
    *query = (Query){.probe = {.origin = point_of(ray.origin),
                               .axes = {x, point_cross(z, x), z},
                               .high_z = ray.segment ? (float)length : INFINITY,
                               .radius = radius},
                     .test = radius > 0 ? bough_touch_swept : bough_touch_ray,
                     .unit = length,
                     .options = bough_pick_options(options)};
    query->probe.length = query->probe.high_z;
    return length > 0 && isfinite(length + point_length(query->probe.origin)) && radius >= 0;
}

BoughHit bough_sweep_sphere(BoughNode *top, BoughRay path, float radius,
                            const BoughPickOptions *options, BoughError *error) {
    Query query;
    return find_nearest(&query, aim(&query, path, radius, options) ? top : NULL, error);
}

// Widens the probe of a swept sphere to hold a capsule about the same centre.
static void stretch(BoughProbe *probe, Point half_axis) {
    Point own = {point_dot(probe->axes[0], half_axis), point_dot(probe->axes[1], half_axis),
                 point_dot(probe->axes[2], half_axis)};
    probe->half_axis = point_scale(own, own.z < 0 ? -1 : 1);
    probe->origin = point_along(probe->origin, probe->axes[2], probe->half_axis.z);
    probe->half_x = nextafterf((float)fabs(own.x), INFINITY);
    probe->half_y = nextafterf((float)fabs(own.y), INFINITY);
    probe->low_z = nextafterf((float)(-2 * probe->half_axis.z), -INFINITY);
}

BoughHit bough_sweep_capsule(BoughNode *top, BoughRay path, BoughVec3 axis, float radius,
                             const BoughPickOptions *options, BoughError *error) {
    Query query;
    bool goes =
        aim(&query, path, radius, options) && radius > 0 && isfinite(point_length(point_of(axis)));
    if (goes) stretch(&query.probe, point_scale(point_of(axis), 0.5));
    return find_nearest(&query, goes ? top : NULL, error);
}

BoughHit bough_pick(BoughNode *top, BoughRay ray, const BoughPickOptions *options,
                    BoughError *error) {
    return bough_sweep_sphere(top, ray, 0, options, error);
}

bool bough_pick_all(BoughNode *top, BoughRay ray, const BoughPickOptions *options, BoughHits *hits,
                    BoughError *error) {
    Query query;
    if (!aim(&query, ray, 0, options)) top = NULL;
    query.keeping = KEEP_ALL;
    return find_all(&query, top, hits, error);
}

static Query overlap(BoughProbe probe, BoughTouchTest *test, const BoughPickOptions *options) {
    options = bough_pick_options(options);
    return (Query){.probe = probe,
                   .test = test,
                   .keeping = options->every_triangle ? KEEP_ALL : KEEP_NEAREST_OF_EACH_MESH,
                   .options = options};
}

bool bough_overlap_sphere(BoughNode *top, BoughVec3 center, float radius,
                          const BoughPickOptions *options, BoughHits *hits, BoughError *error) {
    Query query = overlap(bough_probe_at(point_of(center), radius), bough_touch_sphere, options);
    return find_all(&query, top, hits, error);
}

bool bough_overlap_box(BoughNode *top, BoughVec3 center, BoughVec3 size, BoughQuat rotation,
                       const BoughPickOptions *options, BoughHits *hits, BoughError *error) {
    BoughAffine turn = bough_affine_compose(center, rotation, bough_vec3(1, 1, 1));
    Point x = point_unit(point_of(bough_affine_column(&turn, 0)));
    Point z = point_unit(point_cross(x, point_of(bough_affine_column(&turn, 1))));
    BoughProbe probe = {.origin = point_of(center),
                        .axes = {x, point_cross(z, x), z},
                        .half_x = fabsf(size.x) / 2,
                        .half_y = fabsf(size.y) / 2,
                        .low_z = -fabsf(size.z) / 2,
                        .high_z = fabsf(size.z) / 2};
    Query query = overlap(probe, bough_touch_box, options);
    return find_all(&query, top, hits, error);
}
