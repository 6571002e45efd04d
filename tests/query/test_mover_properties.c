// Movers at large in random closed rooms, judged by brute force: nobody passes through, sinks or
// sticks. A room is built upright at the origin, and then turned and carried far away.
#include "../support/nodes.h"
#include "brute.h"

#include <float.h>
#include <stdlib.h>

enum {
    MOVERS = 3,
    PIECES = 14,
    STEPS = 2100, // for each mover in each room
    ROOMS = 40,   // in each test
};

static const float HALF_WIDTH = 6, ROOM_HEIGHT = 7;

typedef struct Ball {
    Point center;
    double radius;
} Ball;

typedef struct Room {
    uint64_t number, seed;
    int step;
    BoughNode *root;
    Soup soup;
    Ball *balls; // round each triangle
    Point *normals;
    Point origin, axes[3];
    double tolerance;
    BoughMover movers[MOVERS];
    Point wishes[MOVERS];
    double rises[MOVERS];
} Room;

typedef struct Tally {
    size_t steps, grounded, blocked, clear, climbed;
} Tally;

static BoughGeometry *random_shape(uint64_t *seed) {
    float a = random_between(seed, 0.1F, 4), b = random_between(seed, 0.05F, 2);
    switch (random_below(seed, 4)) {
    case 0: return bough_plane_new(a + 1, b + 1);
    case 1: return bough_box_new(bough_vec3(a, b / 4, 3));
    default: return bough_box_new(bough_vec3(a, b, random_between(seed, 0.05F, 3)));
    }
}

static void add_stairs(BoughNode *place, uint64_t *seed) {
    float rise = random_between(seed, 0.1F, 0.4F), tread = random_between(seed, 0.2F, 0.6F);
    for (int i = 0; i < 4; i++)
        bough_node_set_translation(add_mesh(place, NULL, bough_box_new(bough_vec3(tread, rise, 2))),
                                   bough_vec3(tread * (float)i, rise * ((float)i + 0.5F), 0));
}

static void furnish(BoughNode *root, uint64_t *seed) {
    BoughVec3 size = {2 * HALF_WIDTH, ROOM_HEIGHT, 2 * HALF_WIDTH};
    bough_node_set_translation(add_mesh(root, NULL, bough_box_new(size)),
                               bough_vec3(0, ROOM_HEIGHT / 2, 0));
    for (int i = 0; i < PIECES; i++) {
        BoughVec3 at = random_vec3(seed, HALF_WIDTH);
        BoughNode *place = add_node(root, NULL, at.x, i % 4 == 3 ? fabsf(at.y) / 4 : 0, at.z);
        BoughQuat heading = turn(0, 1, 0, random_between(seed, 0, 360));
        bough_node_set_rotation(place, i % 2 ? random_turn(seed) : heading);
        if (i == 0)
            add_stairs(place, seed);
        else
            add_mesh(place, NULL, random_shape(seed));
    }
}

static Point in_world(const Room *room, Point direction) {
    return point_blend(room->axes, direction);
}

static Point up_from_feet(const Room *room, const BoughMover *mover, double height) {
    return point_along(point_of(mover->position), room->axes[1], height);
}

// How far the capsule is from everything, but no more than `enough`.
static double clearance(const Room *room, const BoughMover *mover, size_t index, double enough) {
    Point low = up_from_feet(room, mover, mover->radius);
    Point high = up_from_feet(room, mover, mover->height - mover->radius);
    Point middle = point_between(low, high, 0.5);
    double least = enough;
    for (size_t i = 0; i < room->soup.count; i++) {
        const Ball *ball = &room->balls[i];
        double x = ball->center.x - middle.x, y = ball->center.y - middle.y,
               z = ball->center.z - middle.z;
        double reach = ball->radius + mover->height / 2 + least;
        if (x * x + y * y + z * z > reach * reach) continue;
        const Point *corners = room->soup.items[i].corners;
        double over = point_dot(room->normals[i], point_sub(low, corners[0]));
        double head = point_dot(room->normals[i], point_sub(high, corners[0]));
        if (over * head > 0 && fmin(fabs(over), fabs(head)) > mover->radius + least) continue;
        least = fmin(least, distance_to_line(corners, low, high) - mover->radius);
    }
    for (size_t i = 0; i < MOVERS; i++) {
        const BoughMover *other = &room->movers[i];
        if (i == index || other->radius == 0) continue;
        Point apart = point_sub(up_from_feet(room, other, other->height / 2), middle);
        double beyond = fabs(point_dot(apart, room->axes[1])) -
                        (mover->height + other->height) / 2 + mover->radius + other->radius;
        least =
            fmin(least, hypot(point_length(point_across(apart, room->axes[1])), fmax(beyond, 0)) -
                            mover->radius - other->radius);
    }
    return least;
}

static void place_mover(Room *room, size_t index) {
    BoughMover mover = bough_mover_defaults();
    mover.up = point_narrow(room->axes[1]);
    mover.radius = random_between(&room->seed, 0.25F, 0.6F);
    mover.height = 2 * mover.radius + (index ? random_between(&room->seed, 0, 1.2F) : 0);
    mover.step_height = random_between(&room->seed, 0, 0.5F);
    mover.slope_limit = random_between(&room->seed, 25, 65);
    do {
        Point at = point_of(random_vec3(&room->seed, HALF_WIDTH - 1));
        at.y = 4.5;
        mover.position = point_narrow(point_add(room->origin, in_world(room, at)));
    } while (clearance(room, &mover, index, 1) < 0);
    room->movers[index] = mover;
}

static void build(Room *room, bool is_tilted, float distance) {
    room->root = bough_new(BoughNode);
    furnish(room->root, &room->seed);
    if (is_tilted) bough_node_set_rotation(room->root, random_turn(&room->seed));
    bough_node_set_translation(room->root, random_vec3(&room->seed, distance));
    must(bough_update(room->root, 0));
    BoughAffine world = bough_node_world(room->root);
    for (size_t i = 0; i < 3; i++)
        room->axes[i] = point_unit(point_of(bough_affine_column(&world, i)));
    room->origin = point_of(bough_affine_column(&world, 3));
    room->soup = soup_of(room->root, NULL);
    room->balls = calloc(room->soup.count, sizeof *room->balls);
    room->normals = calloc(room->soup.count, sizeof *room->normals);
    for (size_t i = 0; i < room->soup.count; i++) {
        const Point *corners = room->soup.items[i].corners;
        Ball *ball = &room->balls[i];
        ball->center = point_blend(corners, (Point){1 / 3.0, 1 / 3.0, 1 / 3.0});
        for (size_t k = 0; k < 3; k++)
            ball->radius = fmax(ball->radius, point_length(point_sub(corners[k], ball->center)));
        room->normals[i] = point_unit(point_normal(corners));
    }
    // What docs/queries.md promises of the widest mover.
    room->tolerance = fmax(0.01 * 0.6, 1e-6 * (distance + 30));
    for (size_t i = 0; i < MOVERS; i++) place_mover(room, i);
}

#define check(condition, what)                                                                     \
    if (!(condition))                                                                              \
    cr_assert_fail("mover %zu %s in step %d of room %d", index, what, room->step, (int)room->number)

// A wish lasts a while, so that they press into corners. A few are far too fast.
static Point next_move(Room *room, size_t index) {
    uint64_t *seed = &room->seed;
    bool grounded = room->movers[index].grounded;
    if (!random_below(seed, 20)) {
        room->wishes[index] = point_of(random_vec3(seed, random_below(seed, 4) ? 0.12F : 0.01F));
        room->wishes[index].y = 0;
    }
    if (!random_below(seed, 500)) return point_of(random_vec3(seed, 8));
    if (grounded) room->rises[index] = random_below(seed, 150) ? 0 : 0.15;
    room->rises[index] -= 0.006;
    return (Point){room->wishes[index].x, room->rises[index], room->wishes[index].z};
}

static bool crosses_a_triangle(const Room *room, Point from, Point to) {
    Point path = point_sub(to, from);
    for (size_t i = 0; i < room->soup.count; i++) {
        const Point *corners = room->soup.items[i].corners, *normal = &room->normals[i];
        double x = corners[0].x - from.x, y = corners[0].y - from.y, z = corners[0].z - from.z;
        double along = (normal->x * x + normal->y * y + normal->z * z) /
                       (normal->x * path.x + normal->y * path.y + normal->z * path.z);
        if (along >= 0 && along <= 1 && !isnan(crossing(corners, from, path))) return true;
    }
    return false;
}

// Whether the capsule, raised a little, could go straight there along its ground with room to
// spare.
static bool is_way_clear(const Room *room, BoughMover ghost, size_t index, Point level) {
    Point up = room->axes[1], ground = point_of(ghost.ground_normal);
    Point path = point_along(level, up, -point_dot(level, ground) / point_dot(up, ground));
    ghost.position =
        point_narrow(point_along(point_of(ghost.position), ground, 3 * room->tolerance));
    BoughVec3 start = ghost.position;
    // Between places as close as these, a curve of its radius sags by far less than the tolerance.
    int count = (int)ceil(point_length(path) / (ghost.radius / 8));
    for (int i = count; i >= 0; i--) {
        ghost.position = point_narrow(point_along(point_of(start), path, i / fmax(count, 1)));
        if (clearance(room, &ghost, index, 2 * room->tolerance) < 2 * room->tolerance) return false;
    }
    return true;
}

static void take_step(Room *room, size_t index, Tally *tally) {
    BoughMover *mover = &room->movers[index], before = *mover;
    Point wish = next_move(room, index), level = in_world(room, (Point){wish.x, 0, wish.z});
    BoughMoveOptions options = {.others = room->movers, .other_count = MOVERS};
    check(bough_mover_move(mover, room->root, point_narrow(in_world(room, wish)), &options, NULL),
          "failed");

    Point from = up_from_feet(room, &before, mover->height / 2);
    Point to = up_from_feet(room, mover, mover->height / 2), gone = point_sub(to, from);
    Point within = point_sub(to, room->origin);
    check(fabs(point_dot(within, room->axes[0])) < HALF_WIDTH &&
              fabs(point_dot(within, room->axes[2])) < HALF_WIDTH &&
              fabs(point_dot(within, room->axes[1]) - ROOM_HEIGHT / 2) < ROOM_HEIGHT / 2,
          "left the room");
    // A longer move may have gone round something.
    bool is_short = point_length(wish) < mover->radius;
    check(!is_short || !crosses_a_triangle(room, from, to), "passed through");
    double room_left = clearance(room, mover, index, 2 * room->tolerance);
    check(room_left >= -room->tolerance && !mover->squeezed, "sank");
    check(!mover->grounded || room_left <= room->tolerance, "stands on nothing");

    double ahead = point_dot(gone, point_unit(level)), risen = point_dot(gone, room->axes[1]);
    // The raised capsule is a tolerance above the way, and so that much over the foot of a slope.
    double slope = mover->slope_limit * BOUGH_PI / 180;
    bool fell_short = ahead < point_length(level) - room->tolerance * (1 + 2 / tan(slope));
    bool is_walking = is_short && before.grounded && mover->grounded && wish.y < 0;
    if (is_walking && fell_short) {
        tally->blocked++;
        check(!is_way_clear(room, before, index, level), "stuck");
    }
    if (is_walking && room->step % 32 == 0)
        tally->clear += is_way_clear(room, before, index, level) ? 32 : 0;
    // One that is in the air is on its way somewhere.
    check(mover->grounded || before.grounded || wish.y > -0.1 || point_length(gone) > 0,
          "hangs in the air");
    tally->steps++;
    tally->grounded += mover->grounded;
    tally->climbed += before.grounded && mover->grounded && risen > 0.02;
}

static void roam(uint64_t first_room, bool is_tilted, float distance) {
    Tally tally = {0};
    for (uint64_t number = first_room; number < first_room + ROOMS; number++) {
        Room room = {.number = number, .seed = number};
        build(&room, is_tilted, distance);
        for (; room.step < STEPS; room.step++)
            for (size_t i = 0; i < MOVERS; i++) take_step(&room, i, &tally);
        for (size_t i = 0; i < MOVERS; i++) bough_mover_leave_ground(&room.movers[i]);
        free(room.soup.items);
        free(room.balls);
        free(room.normals);
        bough_release(room.root);
    }
    // The four tests make a million steps, and these show that they are of every kind.
    cr_assert_gt(tally.steps, 250000);
    cr_assert(tally.grounded > tally.steps / 2 && tally.clear > tally.steps / 3 &&
                  tally.blocked > tally.steps / 20 && tally.climbed > tally.steps / 200,
              "%zu grounded, %zu clear, %zu blocked, %zu climbed", tally.grounded, tally.clear,
              tally.blocked, tally.climbed);
}

Test(roaming, upright_at_the_origin) {
    roam(1000, false, 0);
}

Test(roaming, tilted) {
    roam(2000, true, 0);
}

Test(roaming, far_from_the_origin) {
    roam(3000, false, 10000);
}

Test(roaming, tilted_and_far) {
    roam(4000, true, 10000);
}
