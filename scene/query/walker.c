// A move is taken apart. Its level part is clipped against walls as on a map, and then tilted to
// follow the ground, so slopes neither slow nor turn it. Then comes its upright part.
#include "walker_internal.h"

enum {
    MOST_CONTACTS = 8, // in one motion
    MOST_PUSHES = 12,
};

static const double ROUNDING = 1e-9; // of a move's length

// What a motion has met so far. It may not go against any of their normals.
typedef struct Planes {
    Point normals[MOST_CONTACTS];
    size_t count;
} Planes;

static BoughSweep sweep_of(const BoughWalker *walker, Point move) {
    return (BoughSweep){walker->center,     walker->half_axis, point_unit(move),
                        point_length(move), walker->radius,    walker->slack};
}

// Goes until it meets something. `*share_left` is of the move.
static BoughObstacleHit advance(BoughWalker *walker, Point move, double *share_left) {
    BoughSweep sweep = sweep_of(walker, move);
    *share_left = 0;
    if (!(sweep.length > walker->radius * ROUNDING)) return (BoughObstacleHit){0};
    BoughObstacleHit hit = bough_obstacles_sweep(walker->obstacles, &sweep);
    walker->center = point_along(walker->center, sweep.direction, hit.distance);
    *share_left = 1 - hit.distance / sweep.length;
    return hit;
}

static void keep_if_allowed(const Planes *planes, Point wish, Point move, Point *best) {
    for (size_t i = 0; i < planes->count; i++)
        if (point_dot(move, planes->normals[i]) < -ROUNDING * point_length(wish)) return;
    if (point_dot(move, move) > point_dot(*best, *best)) *best = move;
}

// The allowed move that is nearest to the wish: itself, along a plane, along a crease, or none.
static Point clip(const Planes *planes, Point wish) {
    Point best = {0, 0, 0};
    keep_if_allowed(planes, wish, wish, &best);
    for (size_t i = 0; i < planes->count; i++) {
        keep_if_allowed(planes, wish, point_across(wish, planes->normals[i]), &best);
        for (size_t k = 0; k < i; k++) {
            Point crease = point_unit(point_cross(planes->normals[i], planes->normals[k]));
            keep_if_allowed(planes, wish, point_scale(crease, point_dot(wish, crease)), &best);
        }
    }
    return best;
}

void bough_walker_slide(BoughWalker *walker, Point move) {
    for (Planes planes = {0}; planes.count < MOST_CONTACTS;) {
        double left;
        BoughObstacleHit hit = advance(walker, clip(&planes, move), &left);
        if (!hit.found) return;
        planes.normals[planes.count++] = hit.gap.away;
        move = point_scale(move, left);
    }
}

// A push slides too, so one thing never pushes it through another.
bool bough_walker_push_out(BoughWalker *walker) {
    for (int pushes = 0;; pushes++) {
        BoughSweep shape = sweep_of(walker, (Point){0, 0, 0});
        BoughObstacleHit deepest = bough_obstacles_deepest(walker->obstacles, &shape);
        if (deepest.distance <= walker->slack / 2) return true;
        if (pushes == MOST_PUSHES) return deepest.distance <= 2 * walker->slack;
        bough_walker_slide(walker, point_scale(deepest.gap.away, deepest.distance));
    }
}

static bool is_walkable(const BoughWalker *walker, Point normal) {
    return point_dot(normal, walker->up) >= walker->slope_cosine;
}

static double level_of(const BoughWalker *walker, Point point) {
    return point_dot(point, walker->up);
}

static double level_of_feet(const BoughWalker *walker) {
    return level_of(walker, point_sub(walker->center, walker->half_axis)) - walker->radius;
}

// A capsule meets the edge of a step at a steep angle, as it does a cliff. To tell them apart a
// small ball is dropped on the place, and then further in, past any bevel. This gives the level of
// the tread that it lands on, between the place and `highest`; or NaN.
static double find_tread(const BoughWalker *walker, const BoughObstacleHit *hit, double highest) {
    static const double insets[] = {0, 0.25, 0.5, 1}; // in radii
    Point place = bough_hit_point(hit);
    Point inwards = point_unit(point_across(point_scale(hit->gap.away, -1), walker->up));
    double room = highest + walker->slack - level_of(walker, place);
    if (room < 0 || !hit->obstacle.mesh) return NAN;
    BoughSweep drop = {.direction = point_scale(walker->up, -1),
                       .length = room + walker->slack,
                       .radius = walker->radius / 32,
                       .slack = walker->radius / 1024};
    for (size_t i = 0; i < BOUGH_COUNT_OF(insets); i++) {
        drop.center = point_along(point_along(place, walker->up, room + drop.radius), inwards,
                                  insets[i] * walker->radius);
        BoughObstacleHit tread = bough_obstacles_sweep(walker->obstacles, &drop);
        if (tread.found && tread.distance > 0 && is_walkable(walker, tread.gap.away))
            return level_of(walker, bough_hit_point(&tread));
    }
    return NAN;
}

// Goes down until it has a footing, sliding off what is too steep. A crease between steep faces is
// one if it is gentle itself. So is the edge of a step, to one that `is_walking`.
static void descend(BoughWalker *walker, double distance, bool is_walking) {
    Point wish = point_scale(walker->up, -distance), move = wish;
    walker->footing = (BoughFooting){0};
    for (Planes planes = {0}; planes.count < MOST_CONTACTS;) {
        double left;
        BoughObstacleHit hit = advance(walker, move, &left);
        if (!hit.found) return;
        planes.normals[planes.count++] = hit.gap.away;
        Point down = point_scale(walker->up, -1), slip = clip(&planes, down);
        BoughFooting footing = {hit, hit.gap.away, level_of(walker, bough_hit_point(&hit))};
        if (!is_walkable(walker, footing.normal))
            footing.normal = point_unit(point_sub(slip, down));
        if (!is_walkable(walker, footing.normal)) {
            footing.normal = walker->up;
            footing.level =
                is_walking ? find_tread(walker, &hit, footing.level + walker->step_height) : NAN;
        }
        if (!isnan(footing.level)) {
            walker->footing = footing;
            return;
        }
        distance *= left;
        move = point_scale(slip, distance);
    }
}

// Stays where it is unless there is a footing within this distance. One that it would reach by
// sliding back against `heading` is none: it would be held at the brink, where it should fall.
static void keep_to_ground(BoughWalker *walker, double distance, Point heading) {
    Point start = walker->center;
    descend(walker, distance, true);
    if (point_dot(point_sub(walker->center, start), heading) < -walker->slack)
        walker->footing = (BoughFooting){0};
    if (!walker->footing.hit.found) walker->center = start;
}

// How far the steepest ground that it walks on falls over this length.
static double fall_over(const BoughWalker *walker, double length) {
    return length * sqrt(1 - walker->slope_cosine * walker->slope_cosine) / walker->slope_cosine;
}

void bough_walker_find_footing(BoughWalker *walker, double pushed) {
    keep_to_ground(walker, fall_over(walker, pushed) + 4 * walker->slack, (Point){0, 0, 0});
}

// Rises to the top of what it has met, if that is a step. False if it has not risen.
static bool step_up(BoughWalker *walker, const BoughObstacleHit *hit) {
    double tread = find_tread(walker, hit, walker->footing.level + walker->step_height);
    double rise = tread - level_of_feet(walker), left;
    if (!(rise > walker->slack / 2)) return false;
    advance(walker, point_scale(walker->up, rise), &left);
    return rise * (1 - left) > walker->slack / 2;
}

// The level move, tilted to lie in a plane.
static Point laid_on(const BoughWalker *walker, Point move, Point ground) {
    return point_along(move, walker->up, -point_dot(move, ground) / point_dot(walker->up, ground));
}

// The walls as on a map: each is the line in which it meets the ground.
static Planes mapped(const BoughWalker *walker, Planes walls, Point ground) {
    for (size_t i = 0; i < walls.count; i++) {
        double share = point_dot(walls.normals[i], walker->up) / point_dot(ground, walker->up);
        walls.normals[i] =
            point_unit(point_across(point_along(walls.normals[i], ground, -share), walker->up));
    }
    return walls;
}

// Returns whether it took a step up.
static bool go_level(BoughWalker *walker, Point move, bool may_step) {
    Point ground = walker->footing.hit.found ? walker->footing.normal : walker->up;
    Planes walls = {0};
    bool stepped = false;
    for (int contacts = 0; contacts < MOST_CONTACTS; contacts++) {
        Planes map = mapped(walker, walls, ground);
        double left;
        BoughObstacleHit hit = advance(walker, laid_on(walker, clip(&map, move), ground), &left);
        if (!hit.found) break;
        move = point_scale(move, left);
        if (is_walkable(walker, hit.gap.away)) {
            ground = hit.gap.away;
        } else if (may_step && step_up(walker, &hit)) {
            ground = walker->up;
            stepped = true;
        } else {
            walls.normals[walls.count++] = hit.gap.away;
            walker->hit_wall = true;
        }
    }
    return stepped;
}

static void walk(BoughWalker *walker, Point move) {
    const BoughWalker before = *walker;
    double drop = walker->step_height + fall_over(walker, point_length(move)) + 4 * walker->slack;
    for (int attempt = 0; attempt < 2; attempt++) {
        *walker = before;
        bool stepped = go_level(walker, move, attempt == 0);
        double risen = level_of(walker, point_sub(walker->center, before.center));
        keep_to_ground(walker, drop + fmax(risen, 0), point_unit(move));
        // A step that leads to nowhere that it can stand is a wall after all.
        if (!stepped || walker->footing.hit.found) return;
    }
}

static void rise(BoughWalker *walker, double distance) {
    Point start = walker->center;
    bough_walker_slide(walker, point_scale(walker->up, distance));
    // What is left of a rise along a ceiling as gentle as its ground may be.
    double least = distance * (1 - walker->slope_cosine * walker->slope_cosine);
    walker->hit_ceiling |= level_of(walker, point_sub(walker->center, start)) < least;
}

void bough_walker_move(BoughWalker *walker, Point move) {
    Point level = point_across(move, walker->up);
    double upwards = point_dot(move, walker->up);
    // A level move among tilted axes is not quite level, in floats.
    if (upwards > 1e-5 * point_length(move)) {
        walker->footing = (BoughFooting){0};
        rise(walker, upwards);
    }
    if (!walker->footing.hit.found)
        go_level(walker, level, false);
    else if (point_length(level) > 1e-5 * point_length(move))
        walk(walker, level);
    if (!walker->footing.hit.found && upwards < 0) descend(walker, -upwards, false);
}
