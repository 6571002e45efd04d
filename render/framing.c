// Framing a scene. Nodes' bounds are loose, so the vertices themselves are measured.
#include "../scene/mesh.h"
#include "../scene/walk.h"
#include "view_internal.h"

// Past this many vertices, meshes count by their bounds.
#define VERTEX_BUDGET 4000000

typedef struct Measure {
    BoughVec3 low, high;
    BoughVec3 center; // from which `radius` is taken
    float radius;
} Measure;

static void add_sphere(Measure *measure, BoughVec3 at, float radius) {
    if (!(radius >= 0) || !isfinite(at.x + at.y + at.z + radius)) return;
    BoughVec3 low = measure->low, high = measure->high;
    measure->low = bough_vec3(fminf(low.x, at.x - radius), fminf(low.y, at.y - radius),
                              fminf(low.z, at.z - radius));
    measure->high = bough_vec3(fmaxf(high.x, at.x + radius), fmaxf(high.y, at.y + radius),
                               fmaxf(high.z, at.z + radius));
    measure->radius =
        fmaxf(measure->radius, bough_vec3_length(bough_vec3_sub(at, measure->center)) + radius);
}

static Measure measure_from(const BoughNode *top, BoughVec3 center) {
    Measure measure = {
        {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, center, -1};
    size_t budget = VERTEX_BUDGET;
    BoughWalk walk = {.top = top, .drawn_only = true};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        if (!node->geometry) continue;
        const BoughGeometryData *data = bough_geometry_data(node->geometry);
        size_t count = data->index_count ? data->index_count : data->vertex_count;
        size_t work = count > data->vertex_count ? count : data->vertex_count;
        BoughPose pose;
        if (work > budget || data->primitive == BOUGH_PRIMITIVE_SPRITES ||
            !bough_mesh_pose((BoughMesh *)node, &pose)) {
            add_sphere(&measure, node->bound.center, node->bound.radius);
            continue;
        }
        budget -= work;
        for (size_t i = 0; i < count; i++)
            add_sphere(&measure,
                       bough_affine_point(&pose.world,
                                          pose.positions[data->index_count ? data->indices[i] : i]),
                       0);
    }
    return measure;
}

static BoughBound drawn_bound(const BoughNode *top) {
    Measure box = measure_from(top, bough_vec3(0, 0, 0));
    BoughBound bound = top->bound;
    if (box.radius >= 0) {
        bound.center =
            bough_vec3_add(bough_vec3_scale(box.low, 0.5F), bough_vec3_scale(box.high, 0.5F));
        bound.radius = measure_from(top, bound.center).radius;
    }
    if (!(bound.radius >= 0) || !isfinite(bound.radius + bough_vec3_length(bound.center)))
        return (BoughBound){{0, 0, 0}, 1};
    if (bound.radius == 0) bound.radius = 1;
    return bound;
}

// From the front, a little to one side and above. Models face +z where y is up, and +y where z is.
static BoughVec3 three_quarters(BoughVec3 up) {
    BoughVec3 front = fabsf(up.z) > 0.9F ? bough_vec3(0, 1, 0) : bough_vec3(0, 0, 1);
    return bough_vec3_add(front,
                          bough_vec3_add(bough_vec3_scale(bough_vec3_cross(up, front), 0.55F),
                                         bough_vec3_scale(up, 0.42F)));
}

void bough_view_frame(BoughView *view, const BoughNode *top, BoughVec3 up) {
    BoughBound bound = drawn_bound(top);
    view->up = bough_vec3_length(up) > 0 ? bough_vec3_normalize(up) : bough_vec3(0, 1, 0);
    BoughVec3 back = bough_vec3_sub(view->eye, view->target);
    if (!(bough_vec3_length(back) > 0)) back = three_quarters(view->up);

    float radius = bound.radius * 1.04F,
          narrowing = fminf(bough_viewport_aspect(view->viewport), 1);
    float tangent = bough_half_fov_tangent(view->fov) * narrowing;
    float distance = radius * sqrtf(1 + tangent * tangent) / tangent;
    if (view->height > 0) view->height = 2 * radius / narrowing;
    view->target = bound.center;
    view->eye =
        bough_vec3_add(bound.center, bough_vec3_scale(bough_vec3_normalize(back), distance));
}
