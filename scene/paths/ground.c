// Finding the ground that is near a point, and the walls round it.
#include "navigator_internal.h"

enum {
    MOST_FLOODED = 64, // polygons, in a search for walls
    MOST_WALLS = 16,
};

// Places keep so far inside their polygon, since a walk that starts on an edge may be stopped by
// it.
static const float INSET = 1.0F / 32;

size_t bough_navigator_triangle_count(const BoughNavigator *navigator, uint32_t polygon) {
    size_t count = navigator->extras[polygon].triangle_count;
    return count ? count
                 : bough_nav_corner_count(bough_nav_polygon_row(navigator->bake, polygon)) - 2;
}

void bough_navigator_triangle(const BoughNavigator *navigator, uint32_t polygon, size_t index,
                              BoughVec3 corners[3]) {
    const BoughVec3 *vertices = bough_array_data(navigator->bake->vertices);
    const BoughNavTriangleRow *triangles = bough_array_data(navigator->bake->triangles);
    const BoughNavExtra *extra = &navigator->extras[polygon];
    const uint32_t *row = bough_nav_polygon_row(navigator->bake, polygon);
    for (size_t i = 0; i < 3; i++)
        corners[i] =
            vertices[extra->triangle_count ? triangles[extra->first_triangle + index].vertices[i]
                                           : row[i ? index + i : 0]];
}

static float level_square(BoughVec3 a, BoughVec3 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z);
}

static BoughVec3 nearest_on_edge(BoughVec3 from, BoughVec3 to, BoughVec3 point) {
    float along = (point.x - from.x) * (to.x - from.x) + (point.z - from.z) * (to.z - from.z);
    return bough_vec3_lerp(from, to, fminf(fmaxf(along / level_square(from, to), 0), 1));
}

// By the triangle that the point is furthest inside, since rounding may leave it in none.
static float height_at(const BoughNavigator *navigator, uint32_t polygon, BoughVec3 point,
                       float otherwise) {
    double best = -INFINITY, height = otherwise;
    for (size_t i = 0, count = bough_navigator_triangle_count(navigator, polygon);
         i < count && best < 0; i++) {
        BoughVec3 corners[3];
        bough_navigator_triangle(navigator, polygon, i, corners);
        double area = bough_nav_area(corners[0], corners[1], corners[2]);
        if (area == 0) continue;
        double least = INFINITY, total = 0, sum = 0;
        for (size_t k = 0; k < 3; k++) {
            double weight =
                bough_nav_area(corners[(k + 1) % 3], corners[(k + 2) % 3], point) / area;
            if (weight < least) least = weight;
            if (weight < 0) continue;
            total += weight;
            sum += weight * corners[k].y;
        }
        if (least <= best || total == 0) continue;
        best = least;
        height = sum / total;
    }
    return (float)height;
}

BoughVec3 bough_navigator_ground(const BoughNavigator *navigator, uint32_t polygon,
                                 BoughVec3 near) {
    BoughVec3 corners[BOUGH_NAV_CORNERS], ground = near, middle = {0};
    size_t count = bough_nav_corners(navigator->bake, polygon, corners);
    float nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        BoughVec3 from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
        middle = bough_vec3_add(middle, bough_vec3_scale(from, 1 / (float)count));
        if (bough_nav_area(from, to, near) > 0) continue;
        BoughVec3 point = nearest_on_edge(from, to, near);
        if (level_square(point, near) >= nearest) continue;
        nearest = level_square(point, near);
        ground = point;
    }
    if (!isinf(nearest))
        ground =
            bough_vec3_lerp(ground, middle, fminf(INSET / sqrtf(level_square(ground, middle)), 1));
    ground.y = height_at(navigator, polygon, ground, middle.y);
    return ground;
}

typedef struct Pending {
    uint32_t first, count;
    float square; // of the distance to its box
} Pending;

// Leaves the nearest on top.
static size_t push_fork(const BoughNavigator *navigator, uint32_t fork, BoughVec3 center,
                        Pending *stack, size_t count) {
    const BoughTreeBoxes *boxes = &navigator->boxes[fork];
    const BoughTreeFork *lanes = &navigator->tree.forks.items[fork];
    const float at[] = {center.x, center.y, center.z};
    Float4 squares = f4_all(0);
    for (size_t axis = 0; axis < 3; axis++) {
        Float4 gap =
            f4_max(f4_abs(boxes->center[axis] - at[axis]) - boxes->extent[axis], f4_all(0));
        squares += gap * gap;
    }
    for (size_t lane = 0, first = count; lane < 4; lane++) {
        if (isnan(boxes->center[0][lane])) continue;
        size_t place = count++;
        for (; place > first && stack[place - 1].square < squares[lane]; place--)
            stack[place] = stack[place - 1];
        stack[place] = (Pending){lanes->firsts[lane], lanes->counts[lane], squares[lane]};
    }
    return count;
}

void bough_navigator_search(const BoughNavigator *navigator, BoughVec3 center, float reach,
                            BoughNavVisit *visit, void *context) {
    Pending stack[3 * BOUGH_TREE_DEPTH + 4];
    for (size_t count = push_fork(navigator, 0, center, stack, 0); count;) {
        Pending next = stack[--count];
        if (next.square > reach * reach) continue;
        if (!next.count) count = push_fork(navigator, next.first, center, stack, count);
        for (size_t i = 0; i < next.count; i++)
            reach = visit(context, navigator->tree.order[next.first + i]);
    }
}

typedef struct Finding {
    const BoughNavigator *navigator;
    BoughVec3 near;
    uint32_t island;
    float distance, reach;
    BoughNavPlace place;
} Finding;

// Within a step's height, ground right under the point is nearer than ground beside it.
static float consider(void *context, uint32_t polygon) {
    Finding *finding = context;
    uint32_t island = finding->navigator->extras[polygon].island;
    if (island == BOUGH_NO_ISLAND ||
        (finding->island != BOUGH_NO_ISLAND && island != finding->island))
        return finding->reach;
    BoughVec3 ground = bough_navigator_ground(finding->navigator, polygon, finding->near);
    float step = finding->navigator->bake->step_height;
    float rise = fmaxf(fabsf(ground.y - finding->near.y) - step, 0);
    float distance = sqrtf(level_square(ground, finding->near) + rise * rise);
    if (distance < finding->distance) {
        finding->distance = distance;
        finding->reach = distance > 0 ? distance + step : 0;
        finding->place = (BoughNavPlace){.cells = ground, .polygon = polygon};
    }
    return finding->reach;
}

bool bough_navigator_find(const BoughNavigator *navigator, BoughVec3 near, uint32_t island,
                          BoughNavPlace *place) {
    Finding finding = {navigator, near, island, .distance = INFINITY, .reach = INFINITY};
    bough_navigator_search(navigator, near, INFINITY, consider, &finding);
    *place = finding.place;
    place->point = bough_navigator_in_world(navigator, place->cells);
    return !isinf(finding.distance);
}

bool bough_navigator_locate(const BoughNavigator *navigator, BoughVec3 point,
                            BoughNavPlace *place) {
    return bough_navigator_find(navigator, bough_navigator_in_cells(navigator, point),
                                BOUGH_NO_ISLAND, place);
}

typedef struct NearWall {
    BoughVec3 from, to;
    float square;
} NearWall;

// Keeps the nearest, in order.
static size_t keep_wall(NearWall *walls, size_t count, NearWall wall) {
    if (count == MOST_WALLS && wall.square >= walls[count - 1].square) return count;
    size_t place = count < MOST_WALLS ? count++ : count - 1;
    for (; place && walls[place - 1].square > wall.square; place--) walls[place] = walls[place - 1];
    walls[place] = wall;
    return count;
}

// It spreads from polygon to polygon, so that it finds nothing of another floor or behind a wall.
static size_t flood_for_walls(const BoughNavigator *navigator, const BoughNavPlace *place,
                              float reach, NearWall walls[MOST_WALLS]) {
    uint32_t flooded[MOST_FLOODED] = {place->polygon};
    size_t flooded_count = 1, wall_count = 0;
    for (size_t next = 0; next < flooded_count; next++) {
        BoughVec3 corners[BOUGH_NAV_CORNERS];
        size_t count = bough_nav_corners(navigator->bake, flooded[next], corners);
        for (size_t i = 0; i < count; i++) {
            BoughVec3 from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
            float square = level_square(nearest_on_edge(from, to, place->cells), place->cells);
            if (square > reach * reach) continue;
            uint32_t beyond = navigator->polygons[flooded[next]].neighbours[i];
            if (beyond == BOUGH_NAV_NONE || navigator->extras[beyond].island == BOUGH_NO_ISLAND) {
                if (bough_nav_area(from, to, place->cells) >= 0)
                    wall_count = keep_wall(walls, wall_count, (NearWall){from, to, square});
                continue;
            }
            size_t known = 0;
            while (known < flooded_count && flooded[known] != beyond) known++;
            if (known == flooded_count && known < MOST_FLOODED) flooded[flooded_count++] = beyond;
        }
    }
    return wall_count;
}

size_t bough_navigator_walls(const BoughNavigator *navigator, const BoughNavPlace *place,
                             float reach, BoughNavWall *walls, size_t capacity) {
    NearWall near[MOST_WALLS];
    float cell = bough_vec3_length(bough_affine_column(&navigator->to_world, 0));
    size_t count = flood_for_walls(navigator, place, reach / cell, near);
    if (count > capacity) count = capacity;
    for (size_t i = 0; i < count; i++) {
        BoughVec3 along = bough_vec3_sub(near[i].to, near[i].from);
        walls[i] = (BoughNavWall){
            bough_navigator_in_world(navigator, near[i].from),
            bough_navigator_in_world(navigator, near[i].to),
            bough_affine_direction(&navigator->to_world, bough_vec3(along.z, 0, -along.x))};
    }
    return count;
}
