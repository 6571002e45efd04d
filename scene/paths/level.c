#include "level_internal.h"

#include "../geometry/geometry_internal.h"
#include "../node_internal.h"
#include "../query/search_internal.h"
#include "../update.h"
#include "../walk.h"

enum {
    MOST_TRIANGLES = 1 << 23
};

static const double FARTHEST = 1e8; // cells, so that a count of them fits an int

typedef struct Gathering {
    BoughNavLevel *level;
    const BoughNavMesh *mesh;
    Point origin;         // the mesh's, in world space
    BoughAffine to_cells; // from directions of world space
    BoughVec3 limit;      // how far the mesh's box reaches along each axis of the cells
    size_t triangle_count;
} Gathering;

// An up that rounding has tilted a little would put steps into level floors.
static Point snapped(Point unit) {
    const double tiny = 1e-5;
    return point_unit((Point){fabs(unit.x) < tiny ? 0 : unit.x, fabs(unit.y) < tiny ? 0 : unit.y,
                              fabs(unit.z) < tiny ? 0 : unit.z});
}

static BoughAffine cells_to_node(Point up, double cell_size) {
    Point first =
        point_unit(point_across(fabs(up.x) < 0.8 ? (Point){1, 0, 0} : (Point){0, 0, 1}, up));
    BoughVec3 x = point_narrow(point_scale(first, cell_size));
    BoughVec3 y = point_narrow(point_scale(up, cell_size));
    BoughVec3 z = point_narrow(point_scale(point_cross(first, up), cell_size));
    return (BoughAffine){{{x.x, y.x, z.x, 0}, {x.y, y.y, z.y, 0}, {x.z, y.z, z.z, 0}}};
}

static float limit_along(const Gathering *gathering, size_t axis) {
    BoughVec3 size = gathering->mesh->size;
    BoughVec3 unit = bough_vec3_normalize(bough_affine_column(&gathering->level->to_node, axis));
    float reach = fabsf(size.x * unit.x) + fabsf(size.y * unit.y) + fabsf(size.z * unit.z);
    return reach > 0 ? reach / 2 / gathering->mesh->cell_size : INFINITY;
}

static bool find_space(Gathering *gathering, BoughVec3 up, BoughError *error) {
    BoughNavLevel *level = gathering->level;
    BoughAffine world = bough_node_compute_world(&gathering->mesh->base), to_node;
    gathering->origin = point_of(bough_affine_column(&world, 3));
    if (!bough_nav_is_finite(up))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "up is not finite");
    if (bough_vec3_length(up) == 0) up = bough_vec3(0, 1, 0);
    if (bough_affine_invert(&world, &to_node)) {
        Point own_up = snapped(point_unit(point_of(bough_affine_direction(&to_node, up))));
        level->to_node = cells_to_node(own_up, gathering->mesh->cell_size);
    }
    BoughAffine to_world = bough_affine_mul(&world, &level->to_node);
    if (!bough_affine_invert(&to_world, &gathering->to_cells))
        return bough_fail(error, BOUGH_ERROR_INVALID, "its transform or cell_size flattens it");
    for (size_t i = 0; i < 3; i++) gathering->to_cells.rows[i][3] = 0;
    gathering->limit =
        bough_vec3(limit_along(gathering, 0), limit_along(gathering, 1), limit_along(gathering, 2));
    return true;
}

static Point in_cells(const Gathering *gathering, Point world) {
    Point axes[3];
    for (size_t i = 0; i < 3; i++) axes[i] = point_of(bough_affine_column(&gathering->to_cells, i));
    return point_blend(axes, point_sub(world, gathering->origin));
}

// To a sixteenth of a cell, rounded where round numbers do not lie, so that last bits do not count.
static void note_points(BoughNavLevel *level, const BoughVec3 *points, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        const double numbers[] = {points[i].x, points[i].y, points[i].z};
        for (size_t k = 0; k < 3; k++)
            hash = bough_nav_hash(hash, (uint32_t)(int64_t)floor(numbers[k] * 16 + 0.37));
    }
    level->fingerprint += (uint32_t)hash;
}

static BoughVec3 least(BoughVec3 a, BoughVec3 b) {
    return bough_vec3(fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z));
}

static BoughVec3 most(BoughVec3 a, BoughVec3 b) {
    return bough_vec3(fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z));
}

static bool add_triangle(Gathering *gathering, const Point world[3], BoughError *error) {
    BoughNavLevel *level = gathering->level;
    BoughVec3 corners[3], low = {INFINITY, INFINITY, INFINITY}, high = bough_vec3_scale(low, -1);
    for (size_t i = 0; i < 3; i++) {
        Point corner = in_cells(gathering, world[i]);
        if (!(point_length(corner) < FARTHEST))
            return bough_fail(error, BOUGH_ERROR_LIMIT,
                              "a mesh reaches over %g cells from it; raise cell_size", FARTHEST);
        corners[i] = point_narrow(corner);
        low = least(low, corners[i]);
        high = most(high, corners[i]);
    }
    low = most(low, bough_vec3_scale(gathering->limit, -1));
    high = least(high, gathering->limit);
    if (low.x > high.x || low.y > high.y || low.z > high.z) return true;
    note_points(level, corners, 3);
    if (level->only_fingerprint) return true;
    level->low = level->corners.count ? least(level->low, low) : low;
    level->high = level->corners.count ? most(level->high, high) : high;
    for (size_t i = 0; i < 3; i++)
        if (!BOUGH_PUSH(level->corners, corners[i])) return bough_fail_memory(error);
    return true;
}

static bool is_out_of_reach(const Gathering *gathering, BoughBound bound) {
    Point center = in_cells(gathering, point_of(bound.center));
    const double offsets[] = {center.x, center.y, center.z};
    const float limits[] = {gathering->limit.x, gathering->limit.y, gathering->limit.z};
    for (size_t i = 0; bound.radius >= 0 && i < 3; i++) {
        const float *row = gathering->to_cells.rows[i];
        double reach = bound.radius * point_length((Point){row[0], row[1], row[2]});
        if (fabs(offsets[i]) - reach > limits[i] + 1) return true;
    }
    return false;
}

static bool add_mesh(Gathering *gathering, BoughMesh *mesh, BoughError *error) {
    if (is_out_of_reach(gathering, bough_node_bound(&mesh->base))) return true;
    BoughPose pose;
    // A geometry that had no memory reads as empty, which must not be baked as a hole.
    if (!bough_mesh_pose(mesh, &pose) ||
        mesh->base.geometry->base.base.flags & BOUGH_GEOMETRY_RETRY)
        return bough_fail_memory(error);
    gathering->triangle_count += bough_triangle_count(pose.data);
    if (gathering->triangle_count > MOST_TRIANGLES)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "the level has over %d triangles",
                          MOST_TRIANGLES);
    for (uint32_t i = 0; i < bough_triangle_count(pose.data); i++) {
        Point corners[3];
        bough_pose_corners(&pose, i, corners);
        if (points_are_finite(corners) && !add_triangle(gathering, corners, error)) return false;
    }
    return true;
}

static bool add_door(Gathering *gathering, const BoughNavDoor *door, BoughError *error) {
    BoughNavLevel *level = gathering->level;
    BoughAffine world = bough_node_world(&door->base);
    world.rows[0][3] -= (float)gathering->origin.x;
    world.rows[1][3] -= (float)gathering->origin.y;
    world.rows[2][3] -= (float)gathering->origin.z;
    BoughAffine to_cells = bough_affine_mul(&gathering->to_cells, &world);
    BoughDoorway doorway;
    if (!bough_doorway_of(door, &to_cells, level->radius, level->height, level->step_height,
                          &doorway))
        return true;
    BoughRecastCut cut = bough_doorway_cut(&doorway);
    note_points(level, cut.corners, 4);
    note_points(level, &(BoughVec3){cut.low, cut.high, 0}, 1);
    return BOUGH_PUSH(level->doorways, doorway) || bough_fail_memory(error);
}

static bool is_shown(const BoughNode *node, const BoughNode *top, bool hidden_too) {
    return (hidden_too || bough_node_visible(node)) &&
           (node == top || bough_node_shows_child(node->parent, bough_node_index(node), NULL));
}

static bool add_nodes(Gathering *gathering, BoughNode *top, const BoughBakeOptions *options,
                      BoughError *error) {
    BoughWalk walk = {.top = top};
    const BoughNode *left_out = NULL; // the top of a branch in which only doors count
    size_t left_out_depth = 0;
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        const BoughNavDoor *door = bough_cast(BoughNavDoor, node);
        if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_ASLEEP) bough_walk_skip(&walk);
        if (door && !add_door(gathering, door, error)) return false;
        if (left_out && walk.depth > left_out_depth) continue;
        bool counts = !door && is_shown(node, top, gathering->mesh->hidden_too) &&
                      (!options->accept || options->accept(options->context, node));
        left_out = counts ? NULL : node;
        left_out_depth = walk.depth;
        if (counts && node->geometry && bough_node_layers(node) & gathering->mesh->blocked_by &&
            !add_mesh(gathering, (BoughMesh *)node, error))
            return false;
    }
    return true;
}

bool bough_nav_level_gather(BoughNavLevel *level, const BoughNavMesh *mesh, BoughNode *top,
                            const BoughBakeOptions *options, BoughError *error) {
    if (!top) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is no node to bake from");
    static const BoughBakeOptions defaults = {0};
    if (!options) options = &defaults;
    const float settings[] = {mesh->radius,    mesh->height, mesh->step_height, mesh->slope_limit,
                              mesh->cell_size, mesh->size.x, mesh->size.y,      mesh->size.z};
    for (size_t i = 0; i < BOUGH_COUNT_OF(settings); i++)
        if (!(settings[i] >= 0) || isinf(settings[i]))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                              "its settings must be finite, and 0 or more");
    Gathering gathering = {.level = level, .mesh = mesh};
    if (!find_space(&gathering, options->up, error)) return false;
    level->fingerprint = (uint32_t)bough_nav_hash_floats(0, settings, sizeof settings);
    level->radius = (float)fmin(mesh->radius / mesh->cell_size, FARTHEST);
    level->height = (float)fmin(mesh->height / mesh->cell_size, FARTHEST);
    level->step_height = (float)fmin(mesh->step_height / mesh->cell_size, FARTHEST);
    return (bough_update_bounds(bough_nav_root_of(top)) || bough_fail_memory(error)) &&
           add_nodes(&gathering, top, options, error);
}

void bough_nav_level_free(BoughNavLevel *level) {
    bough_free(level->corners.items);
    bough_free(level->doorways.items);
}
