// Each velocity has a cost: for how it differs from the wish and from the last one, and for how
// deep and how soon it would run into each neighbour. A ring of velocities is tried, and the
// cheapest is then refined. The cost has no jumps, so the choice changes smoothly.
#include "avoidance_internal.h"

#include <math.h>

enum {
    REFINEMENTS = 5
};

static const float STEADINESS = 0.6F, KEEPING_RIGHT = 0.06F;
static const float DREAD[] = {
    [BOUGH_GIVES_WAY] = 0.9F, [BOUGH_GOES_FIRST] = 14, [BOUGH_STANDS] = 14};
// Times the distance at which two touch.
static const float COMFORT[] = {
    [BOUGH_GIVES_WAY] = 1.12F, [BOUGH_GOES_FIRST] = 1.12F, [BOUGH_STANDS] = 1.05F};
static const float BRAKING_RADII = 2; // within which it slows for an edge

// Sixteenths of a turn.
static const BoughVec2 ring[] = {
    {1, 0},  {0.92388F, 0.38268F},   {0.70711F, 0.70711F},   {0.38268F, 0.92388F},
    {0, 1},  {-0.38268F, 0.92388F},  {-0.70711F, 0.70711F},  {-0.92388F, 0.38268F},
    {-1, 0}, {-0.92388F, -0.38268F}, {-0.70711F, -0.70711F}, {-0.38268F, -0.92388F},
    {0, -1}, {0.38268F, -0.92388F},  {0.70711F, -0.70711F},  {0.92388F, -0.38268F}};

static float dot(BoughVec2 a, BoughVec2 b) {
    return a.x * b.x + a.y * b.y;
}

static float length(BoughVec2 v) {
    return sqrtf(dot(v, v));
}

static BoughVec2 along(BoughVec2 from, BoughVec2 step, float times) {
    return (BoughVec2){from.x + step.x * times, from.y + step.y * times};
}

static BoughVec2 minus(BoughVec2 a, BoughVec2 b) {
    return along(a, b, -1);
}

static BoughVec2 scaled(BoughVec2 v, float factor) {
    return (BoughVec2){v.x * factor, v.y * factor};
}

static BoughVec2 turned(BoughVec2 v, BoughVec2 by) {
    return (BoughVec2){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

static float room_for(const BoughNeighbour *other) {
    return other->contact * COMFORT[other->precedence];
}

// From 0, if they never come too near, to 1 if their centres meet at once. One that is too near
// already is charged only for coming nearer.
static float danger_of(const BoughNeighbour *other, BoughVec2 velocity, float horizon) {
    BoughVec2 closing = minus(velocity, other->velocity);
    float approach = dot(closing, other->position), square = dot(closing, closing);
    if (!(approach > 0 && square > 0)) return 0;
    float when = approach < horizon * square ? approach / square : horizon;
    float distance = length(other->position), room = room_for(other);
    float depth =
        (distance < room ? distance : room) - length(along(other->position, closing, -when));
    if (!(depth > 0)) return 0;
    float until = distance > room ? (distance - room) * distance / approach : 0;
    return depth / room / (1 + 4 * until / horizon);
}

bool bough_is_crowded(const BoughSurroundings *around) {
    for (size_t i = 0; i < around->neighbour_count; i++)
        if (danger_of(&around->neighbours[i], around->wish, around->horizon) > 0) return true;
    return false;
}

float bough_edge_reach(const BoughSurroundings *around) {
    return fmaxf(2 * BRAKING_RADII * around->radius, 2 * length(around->wish) * around->seconds);
}

// By how much it is too fast towards the edge, if it is not to cross within that time.
static float excess_of(const BoughMapEdge *edge, BoughVec2 velocity, float time) {
    float gap = -dot(edge->from, edge->inwards), speed = -dot(velocity, edge->inwards);
    if (gap < 0) gap = 0;
    if (!(speed * time > gap)) return 0;
    BoughVec2 side = minus(edge->to, edge->from);
    float share = dot(minus(scaled(velocity, gap / speed), edge->from), side) / dot(side, side);
    return share >= -0.01F && share <= 1.01F ? speed - gap / time : 0;
}

typedef struct Choice {
    const BoughSurroundings *around;
    float speed, braking; // the wish's, and the seconds in which it stops for an edge
    BoughVec2 ahead;      // the direction that it would like
    BoughVec2 best;
    float cost;
} Choice;

// Slides it along the edges. False if it would still cross one, as in a corner.
static bool keep_inside(const Choice *choice, BoughVec2 *velocity) {
    const BoughSurroundings *around = choice->around;
    bool has_slid = false;
    for (size_t i = 0; i < around->edge_count; i++) {
        float excess = excess_of(&around->edges[i], *velocity, choice->braking);
        *velocity = along(*velocity, around->edges[i].inwards, excess);
        has_slid |= excess > 0;
    }
    for (size_t i = 0; has_slid && i < around->edge_count; i++)
        if (excess_of(&around->edges[i], *velocity, around->seconds) > choice->speed / 100)
            return false;
    return true;
}

static float cost_of(const Choice *choice, BoughVec2 velocity) {
    const BoughSurroundings *around = choice->around;
    BoughVec2 unit = scaled(velocity, 1 / choice->speed);
    BoughVec2 off = minus(unit, choice->ahead);
    BoughVec2 change = scaled(minus(velocity, around->velocity), 1 / choice->speed);
    float cost = dot(off, off) + STEADINESS * dot(change, change) +
                 KEEPING_RIGHT * dot(unit, turned(choice->ahead, ring[4]));
    for (size_t i = 0; i < around->neighbour_count && cost < choice->cost; i++)
        cost += DREAD[around->neighbours[i].precedence] *
                danger_of(&around->neighbours[i], velocity, around->horizon);
    return cost;
}

static void try_velocity(Choice *choice, BoughVec2 velocity) {
    float speed = length(velocity);
    if (speed > choice->speed) velocity = scaled(velocity, choice->speed / speed);
    if (!keep_inside(choice, &velocity)) return;
    float cost = cost_of(choice, velocity);
    if (!(cost < choice->cost)) return;
    choice->cost = cost;
    choice->best = velocity;
}

// A heading that passes those who stand in the way, all on one side.
typedef struct Detour {
    BoughVec2 heading;
    float distance; // to where it passes the last of them
} Detour;

// `side` is 1 to pass on their left, or -1. False if the neighbour is not in the way.
static bool pass(const BoughNeighbour *other, float reach, float side, Detour *detour) {
    float distance = length(other->position), ahead = dot(other->position, detour->heading);
    if (other->precedence != BOUGH_STANDS || !(ahead > distance / 1000)) return false;
    float room = fminf(room_for(other), distance);
    if (length(along(other->position, detour->heading, -fminf(ahead, reach))) > 0.999F * room)
        return false;
    detour->distance = sqrtf(distance * distance - room * room);
    detour->heading = scaled(turned(other->position, (BoughVec2){detour->distance, side * room}),
                             1 / (distance * distance));
    return true;
}

static bool leaves_mesh(const BoughSurroundings *around, const Detour *detour) {
    float distance = fmaxf(detour->distance, around->radius / 2);
    for (size_t i = 0; i < around->edge_count; i++)
        if (excess_of(&around->edges[i], detour->heading, distance) > 0.1F) return true;
    return false;
}

// Costs alone would leave it in the nook between two that stand, so it makes for the end of the
// row. Having set out for one end, it keeps to that.
static BoughVec2 heading_round_those_standing(const BoughSurroundings *around, float speed) {
    BoughVec2 wish = scaled(around->wish, 1 / speed), best = wish;
    BoughVec2 leaning = along(wish, around->velocity, 2 / speed);
    float most = -INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        Detour detour = {wish, 0};
        size_t turns = 0;
        for (size_t i = 0; i < around->neighbour_count && turns <= around->neighbour_count;)
            if (pass(&around->neighbours[i++], speed * around->horizon, (float)side, &detour)) {
                turns++;
                i = 0;
            }
        float merit = dot(detour.heading, leaning) - KEEPING_RIGHT * (float)side;
        if (turns > around->neighbour_count || merit <= most || leaves_mesh(around, &detour))
            continue;
        most = merit;
        best = detour.heading;
    }
    return best;
}

BoughVec2 bough_avoid(const BoughSurroundings *around) {
    float speed = length(around->wish);
    Choice choice = {around, speed,
                     .braking = fmaxf(BRAKING_RADII * around->radius / speed, 2 * around->seconds),
                     .ahead = heading_round_those_standing(around, speed), .cost = INFINITY};
    BoughVec2 liked = scaled(choice.ahead, speed);
    try_velocity(&choice, around->velocity);
    try_velocity(&choice, (BoughVec2){0, 0});
    for (size_t i = 0; i < BOUGH_COUNT_OF(ring); i++) {
        try_velocity(&choice, turned(liked, ring[i]));
        if (i % 2 == 0) try_velocity(&choice, scaled(turned(liked, ring[i]), 0.5F));
    }
    BoughVec2 stride = liked;
    for (int round = 0; round < REFINEMENTS; round++) {
        BoughVec2 center = choice.best;
        stride = scaled(stride, round ? 0.5F : 0.25F);
        for (size_t i = 0; i < BOUGH_COUNT_OF(ring); i += 2)
            try_velocity(&choice, along(center, turned(stride, ring[i]), 1));
    }
    return choice.best;
}
