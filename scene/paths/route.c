// Routes. Detour finds a corridor of polygons, and the shortest line through it. It measures
// between the middles of edges, so that line may bend in the open, and is then pulled tight here.
#include "navigator_internal.h"

enum {
    PULLS = 2,    // over the whole route
    HALVINGS = 6, // in finding how far a corner can be pulled
};

// Cells. Turns stand so far off the edge, so that they stay in sight of one who strays a little.
static const float CLEARANCE = 0.5F, LEAST_CLEARANCE = 1.0F / 64;

bool bough_navigator_sees(BoughNavigator *navigator, const BoughNavPlace *from,
                          const BoughNavPlace *to) {
    uint32_t last =
        bough_detour_walk(navigator->detour, (BoughNavSpot){from->polygon, from->cells}, to->cells);
    if (last == BOUGH_NAV_NONE || last == to->polygon) return last == to->polygon;
    // It has come to the same edge from the other side, or else to another floor.
    return fabsf(bough_navigator_ground(navigator, last, to->cells).y - to->cells.y) <
           navigator->bake->height / 2;
}

static BoughVec3 level_direction(BoughVec3 from, BoughVec3 to) {
    return bough_vec3_normalize(bough_vec3(to.x - from.x, 0, to.z - from.z));
}

// Square to the route, on the outside of its turn.
static BoughNavPlace stood_off(const BoughNavigator *navigator, const BoughVec3 *turn,
                               float clearance, uint32_t island) {
    BoughVec3 outwards = bough_vec3_normalize(
        bough_vec3_sub(level_direction(turn[-1], *turn), level_direction(*turn, turn[1])));
    BoughNavPlace place;
    bough_navigator_find(navigator, bough_vec3_add(*turn, bough_vec3_scale(outwards, clearance)),
                         island, &place);
    return place;
}

static bool add_turns(BoughNavigator *navigator, const BoughNavPlace *from, const BoughNavPlace *to,
                      BoughNavPlan *plan) {
    size_t count;
    const BoughVec3 *corners =
        bough_detour_route(navigator->detour, (BoughNavSpot){from->polygon, from->cells},
                           (BoughNavSpot){to->polygon, to->cells}, &count);
    uint32_t island = navigator->extras[from->polygon].island;
    for (size_t i = 1; i + 1 < count; i++)
        if (!BOUGH_PUSH(plan->corners, stood_off(navigator, &corners[i], LEAST_CLEARANCE, island)))
            return false;
    BoughNavPlace *turns = plan->corners.items;
    for (size_t i = 1; i + 1 < count; i++) {
        BoughNavPlace wider = stood_off(navigator, &corners[i], CLEARANCE, island);
        if (bough_navigator_sees(navigator, &turns[i - 1], &wider) &&
            bough_navigator_sees(navigator, &wider, i + 2 < count ? &turns[i + 1] : to))
            turns[i] = wider;
    }
    return true;
}

static void drop_needless_turns(BoughNavigator *navigator, BoughNavPlan *plan) {
    BoughNavPlace *corners = plan->corners.items;
    size_t kept = 1, last = plan->corners.count - 1;
    for (size_t i = 1; i <= last; i++)
        if (i == last || !bough_navigator_sees(navigator, &corners[kept - 1], &corners[i + 1]))
            corners[kept++] = corners[i];
    plan->corners.count = kept;
}

// The place that a straight walk from `from` reaches, this share of the way to `to`.
static bool walk_towards(BoughNavigator *navigator, const BoughNavPlace *from,
                         const BoughNavPlace *to, float share, BoughNavPlace *place) {
    BoughVec3 aim = bough_vec3_lerp(from->cells, to->cells, share);
    place->polygon =
        bough_detour_walk(navigator->detour, (BoughNavSpot){from->polygon, from->cells}, aim);
    if (place->polygon == BOUGH_NAV_NONE) return false;
    place->cells = bough_navigator_ground(navigator, place->polygon, aim);
    place->point = bough_navigator_in_world(navigator, place->cells);
    return true;
}

// Slides a turn towards one of its neighbours, for as far as the other stays in sight.
static void pull(BoughNavigator *navigator, BoughNavPlace *turn, const BoughNavPlace *towards,
                 const BoughNavPlace *other) {
    const BoughNavPlace start = *turn;
    float length = bough_vec3_length(bough_vec3_sub(towards->cells, start.cells));
    float good = 0, bad = 1, share = 4 * CLEARANCE / length; // most turns are tight already
    for (int i = 0; i <= HALVINGS && share < bad; i++) {
        BoughNavPlace tried, beyond;
        bool is_good =
            walk_towards(navigator, &start, towards, share + CLEARANCE / length, &beyond) &&
            bough_navigator_sees(navigator, other, &beyond) &&
            walk_towards(navigator, &start, towards, share, &tried) &&
            bough_navigator_sees(navigator, other, &tried);
        if (!is_good && i == 0) return;
        if (is_good) *turn = tried;
        *(is_good ? &good : &bad) = share;
        share = (good + bad) / 2;
    }
}

static void tighten(BoughNavigator *navigator, BoughNavPlan *plan) {
    BoughNavPlace *corners = plan->corners.items;
    drop_needless_turns(navigator, plan);
    for (int round = 0; round < PULLS; round++) {
        for (size_t i = 1; i + 1 < plan->corners.count; i++) {
            pull(navigator, &corners[i], &corners[i + 1], &corners[i - 1]);
            pull(navigator, &corners[i], &corners[i - 1], &corners[i + 1]);
        }
        drop_needless_turns(navigator, plan);
    }
}

bool bough_navigator_plan(BoughNavigator *navigator, const BoughNavPlace *from, BoughVec3 to,
                          BoughNavPlan *plan) {
    BoughVec3 goal = bough_navigator_in_cells(navigator, to);
    uint32_t island = navigator->extras[from->polygon].island;
    BoughNavPlace end;
    bough_navigator_find(navigator, goal, BOUGH_NO_ISLAND, &end);
    plan->complete = navigator->extras[end.polygon].island == island;
    if (!plan->complete) bough_navigator_find(navigator, goal, island, &end);
    plan->corners.count = 0;
    if (!BOUGH_PUSH(plan->corners, *from) ||
        (!bough_navigator_sees(navigator, from, &end) && !add_turns(navigator, from, &end, plan)) ||
        !BOUGH_PUSH(plan->corners, end))
        return false;
    tighten(navigator, plan);
    return true;
}
