// A mover from move to move: its numbers, and its hold on the ground. walker.c has the motions.
#include "../../object/elementary_internal.h"
#include "search_internal.h"
#include "walker_internal.h"

#include <float.h>

enum {
    MOST_PIECES = 64 // of one move
};

static const double SLACK_SHARE = 0.005; // of the radius

BoughMover bough_mover_defaults(void) {
    return (BoughMover){.up = {0, 1, 0},
                        .radius = 0.4F,
                        .height = 1.8F,
                        .step_height = 0.35F,
                        .slope_limit = 50,
                        .layers = 1,
                        .blocked_by = 1};
}

BoughMesh *bough_mover_ground(const BoughMover *mover) {
    return bough_weak_get(mover->ground);
}

void bough_mover_leave_ground(BoughMover *mover) {
    bough_weak_release(mover->ground);
    mover->ground = NULL;
    mover->grounded = false;
    mover->ground_normal = bough_vec3(0, 0, 0);
}

static bool is_finite(BoughVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// NULL if there is none.
static const char *fault_of(const BoughMover *mover) {
    if (!is_finite(mover->position)) return "position must be finite";
    if (!is_finite(mover->up) || point_length(point_of(mover->up)) == 0)
        return "up must be finite, and not zero";
    if (!(mover->radius > 0) || isinf(mover->radius)) return "radius must be finite and above 0";
    if (!isfinite(mover->height)) return "height must be finite";
    if (!(mover->step_height >= 0) || isinf(mover->step_height))
        return "step_height must be finite, and 0 or more";
    if (!(mover->slope_limit >= 0 && mover->slope_limit <= 89))
        return "slope_limit must be from 0 to 89 degrees";
    return NULL;
}

// Its shape and place, with no obstacles.
static BoughWalker body_of(const BoughMover *mover) {
    Point up = point_unit(point_of(mover->up));
    double half_length = fmax(mover->height / 2.0 - mover->radius, 0);
    return (BoughWalker){
        .center = point_along(point_of(mover->position), up, half_length + mover->radius),
        .half_axis = point_scale(up, half_length),
        .up = up,
        .radius = mover->radius,
        .step_height = mover->step_height};
}

static double slack_at(const BoughWalker *walker, Point move) {
    Point far = bough_capsule_extent(walker->center, point_length(move));
    return fmax(walker->radius * SLACK_SHARE, 4 * FLT_EPSILON * fmax(fmax(far.x, far.y), far.z));
}

static Point edge_from(const Point corners[3], uint32_t corner) {
    return point_sub(corners[corner + 1], corners[corner]);
}

static Point point_in(const double numbers[3]) {
    return (Point){numbers[0], numbers[1], numbers[2]};
}

typedef struct Carry {
    Point shift;
    double turn;
} Carry;

// How the place that it stands on has moved. The hold is on a triangle, so ground that is skinned
// or morphed carries it too. False if memory runs out.
static bool find_carry(const BoughMover *mover, const BoughWalker *body, Carry *carry) {
    *carry = (Carry){0};
    BoughMesh *mesh = mover->grounded ? bough_mover_ground(mover) : NULL;
    Point held = point_in(mover->ground_point);
    Point lower_center = point_sub(body->center, body->half_axis);
    bool has_jumped = point_length(point_sub(held, lower_center)) > 2 * body->radius;
    if (!mesh || !mesh->base.geometry || has_jumped) return true;
    BoughPose pose;
    if (!bough_mesh_pose(mesh, &pose)) return false;
    if (mover->ground_triangle >= bough_triangle_count(pose.data)) return true;
    Point corners[3];
    bough_pose_corners(&pose, mover->ground_triangle, corners);
    if (!points_are_finite(corners)) return true;
    carry->shift = point_sub(point_blend(corners, point_in(mover->ground_weights)), held);
    Point was = point_across(point_of(mover->ground_edge), body->up);
    Point is =
        point_across(point_of(point_narrow(edge_from(corners, mover->ground_corner))), body->up);
    carry->turn = bough_atan2(point_dot(point_cross(was, is), body->up), point_dot(was, is));
    return true;
}

// Each is where its own ground has carried it, though it may not have been moved there yet.
static void add_others(BoughWalker *walker, const BoughMover *mover, double reach,
                       const BoughMoveOptions *options) {
    for (size_t i = 0; i < options->other_count; i++) {
        const BoughMover *other = &options->others[i];
        Point apart = point_sub(point_of(other->position), walker->center);
        double within = reach + fabsf(other->height) + 3 * other->radius;
        if (other == mover || !(other->layers & mover->blocked_by) ||
            !(point_dot(apart, apart) <= within * within) || fault_of(other))
            continue;
        BoughWalker body = body_of(other);
        Carry carry;
        walker->obstacles->failed |= !find_carry(other, &body, &carry);
        bough_obstacles_add_mover(walker->obstacles, point_add(body.center, carry.shift),
                                  body.half_axis, body.radius);
    }
}

static void hold_ground(BoughMover *mover, const BoughWalker *walker) {
    const BoughObstacleHit *hit = &walker->footing.hit;
    const Point *corners = hit->obstacle.corners;
    Point held = point_blend(corners, hit->gap.weights);
    mover->ground_triangle = hit->obstacle.triangle;
    memcpy(mover->ground_point, &held, sizeof held);
    memcpy(mover->ground_weights, &hit->gap.weights, sizeof hit->gap.weights);
    // Turning is measured by an edge, which must not be an upright one.
    mover->ground_corner = point_length(point_across(edge_from(corners, 1), walker->up)) >
                           point_length(point_across(edge_from(corners, 0), walker->up));
    mover->ground_edge = point_narrow(edge_from(corners, mover->ground_corner));
}

// False if memory runs out.
static bool keep_result(BoughMover *mover, const BoughWalker *walker) {
    const BoughObstacleHit *hit = &walker->footing.hit;
    BoughWeak *ground = hit->obstacle.mesh ? bough_weak_new(hit->obstacle.mesh) : NULL;
    if (hit->obstacle.mesh && !ground) return false;
    bough_weak_release(mover->ground);
    mover->ground = ground;
    hold_ground(mover, walker);
    // By the difference, so that one that has not moved keeps its bits.
    Point moved = point_sub(walker->center, body_of(mover).center);
    mover->position = point_narrow(point_add(point_of(mover->position), moved));
    mover->grounded = hit->found;
    mover->ground_normal = point_narrow(walker->footing.normal);
    mover->hit_wall = walker->hit_wall;
    mover->hit_ceiling = walker->hit_ceiling;
    return true;
}

static void move_in_pieces(BoughWalker *walker, Point move) {
    int pieces = (int)fmin(ceil(point_length(move) / walker->radius), MOST_PIECES);
    for (int i = 0; i < pieces; i++) bough_walker_move(walker, point_scale(move, 1.0 / pieces));
}

bool bough_mover_move(BoughMover *mover, BoughNode *top, BoughVec3 move,
                      const BoughMoveOptions *options, BoughError *error) {
    const char *fault = is_finite(move) ? fault_of(mover) : "move must be finite";
    if (fault) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a mover's %s", fault);
    BoughWalker walker = body_of(mover);
    // A hair over, so that a slope that is built at the limit is within it.
    walker.slope_cosine = bough_cos((mover->slope_limit + 0.1) * BOUGH_PI / 180);
    walker.slack = slack_at(&walker, point_of(move));
    BoughObstacles obstacles = {.top = mover->blocked_by ? top : NULL,
                                .options = options ? options->meshes : (BoughPickOptions){0},
                                .margin = bough_capsule_extent(
                                    point_scale(walker.up, walker.step_height), walker.radius / 2)};
    obstacles.options.layers = mover->blocked_by;
    walker.obstacles = &obstacles;

    Carry carry;
    obstacles.failed = !find_carry(mover, &walker, &carry);
    double travel = point_length(point_of(move)) / walker.slope_cosine + point_length(carry.shift);
    if (options)
        add_others(&walker, mover,
                   2 * (travel + walker.step_height + walker.radius) + fabsf(mover->height),
                   options);
    Point carried = point_add(walker.center, carry.shift);
    obstacles.carrier = bough_mover_ground(mover);
    bough_walker_slide(&walker, carry.shift);
    obstacles.carrier = NULL;
    bool is_free = bough_walker_push_out(&walker);
    if (mover->grounded)
        bough_walker_find_footing(&walker, point_length(point_sub(walker.center, carried)));
    move_in_pieces(&walker, point_of(move));
    bough_free(obstacles.near.items);

    if (obstacles.failed || !keep_result(mover, &walker)) return bough_fail_memory(error);
    mover->squeezed = !is_free;
    mover->turn = (float)carry.turn;
    return true;
}
