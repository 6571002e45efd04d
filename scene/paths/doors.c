// Which polygons each door has. They are found by where it is, so no link can go stale. Baking has
// cut the polygons along a door's margin; one that came later closes whole polygons.
#include "navigator_internal.h"

#include "../graph/graph_internal.h"
#include "../update.h"

typedef struct Marking {
    BoughNavigator *navigator;
    const BoughNavDoor *door;
    BoughDoorway doorway;
    float reach;
} Marking;

static bool find_doorway(const BoughNavigator *navigator, const BoughNavDoor *door,
                         BoughDoorway *doorway) {
    BoughAffine world = bough_node_compute_world(&door->base);
    world.rows[0][3] -= navigator->origin.x;
    world.rows[1][3] -= navigator->origin.y;
    world.rows[2][3] -= navigator->origin.z;
    BoughAffine to_cells = bough_affine_mul(&navigator->to_cells, &world);
    const BoughNavBake *bake = navigator->bake;
    return bough_doorway_of(door, &to_cells, bake->radius, bake->height, bake->step_height,
                            doorway);
}

static bool bars(const BoughNavigator *navigator, const BoughDoorway *doorway, uint32_t polygon) {
    BoughVec3 corners[BOUGH_NAV_CORNERS], middle = {0};
    size_t count = bough_nav_corners(navigator->bake, polygon, corners);
    for (size_t i = 0; i < count; i++)
        middle = bough_vec3_add(middle, bough_vec3_scale(corners[i], 1 / (float)count));
    if (!bough_doorway_is_near(doorway, middle) && !bough_doorway_crosses(doorway, corners, count))
        return false;
    float height = bough_navigator_ground(navigator, polygon, doorway->center).y;
    return height >= doorway->low && height <= doorway->high;
}

static float mark(void *context, uint32_t polygon) {
    Marking *marking = context;
    BoughNavExtra *extra = &marking->navigator->extras[polygon];
    if ((!extra->door || extra->door->open) && bars(marking->navigator, &marking->doorway, polygon))
        extra->door = marking->door;
    return marking->reach;
}

typedef struct Listed {
    BoughNode *const *nodes;
    size_t count;
} Listed;

static bool list_nodes(BoughNavMesh *mesh, Listed *listed) {
    BoughNode *root = bough_nav_root_of(&mesh->base);
    listed->nodes = bough_listed_nodes(root, &listed->count);
    // An empty list may be a failure, but only if the graph's books could not be brought up to
    // date.
    return listed->count || bough_graph_refresh(root);
}

static void mark_doors(BoughNavigator *navigator, Listed listed, bool open_too) {
    for (size_t i = 0; i < navigator->count; i++) navigator->extras[i].door = NULL;
    for (size_t i = 0; i < listed.count; i++) {
        Marking marking = {.navigator = navigator,
                           .door = bough_cast(BoughNavDoor, listed.nodes[i])};
        const BoughDoorway *doorway = &marking.doorway;
        if (!marking.door || (marking.door->open && !open_too) ||
            !find_doorway(navigator, marking.door, &marking.doorway))
            continue;
        marking.reach = doorway->halves[0] + doorway->halves[1] + 2 * doorway->margin +
                        (doorway->high - doorway->low);
        bough_navigator_search(navigator, doorway->center, marking.reach, mark, &marking);
    }
}

static void flood_island(BoughNavigator *navigator, uint32_t first) {
    size_t count = 0;
    navigator->extras[first].island = first;
    navigator->queue[count++] = first;
    while (count) {
        const BoughNavPolygon *polygon = &navigator->polygons[navigator->queue[--count]];
        for (size_t i = 0; i < BOUGH_NAV_CORNERS; i++) {
            uint32_t next = polygon->neighbours[i];
            if (next == BOUGH_NAV_NONE || navigator->extras[next].door ||
                navigator->extras[next].island == first)
                continue;
            navigator->extras[next].island = first;
            navigator->queue[count++] = next;
        }
    }
}

// It does not depend on the doors' order, and is never 0, which is a new navigator's.
static uint64_t stamp_of_closed(const BoughNavigator *navigator, Listed listed) {
    uint64_t stamp = 0;
    for (size_t i = 0; i < listed.count; i++) {
        const BoughNavDoor *door = bough_cast(BoughNavDoor, listed.nodes[i]);
        BoughDoorway doorway;
        if (door && !door->open && find_doorway(navigator, door, &doorway))
            stamp += bough_nav_hash_floats(0, &doorway, sizeof doorway);
    }
    return stamp | 1;
}

bool bough_navigator_heed_doors(BoughNavigator *navigator, BoughNavMesh *mesh) {
    Listed listed;
    if (!list_nodes(mesh, &listed)) return false;
    uint64_t stamp = stamp_of_closed(navigator, listed);
    if (stamp == navigator->door_stamp) return true;
    navigator->door_stamp = stamp;
    mark_doors(navigator, listed, false);
    for (uint32_t i = 0; i < navigator->count; i++) {
        navigator->extras[i].island = BOUGH_NO_ISLAND;
        bough_detour_set_open(navigator->detour, i, !navigator->extras[i].door);
    }
    for (uint32_t i = 0; i < navigator->count; i++)
        if (!navigator->extras[i].door && navigator->extras[i].island == BOUGH_NO_ISLAND)
            flood_island(navigator, i);
    return true;
}

bool bough_navigator_name_doors(BoughNavigator *navigator, BoughNavMesh *mesh) {
    Listed listed;
    if (!list_nodes(mesh, &listed)) return false;
    mark_doors(navigator, listed, true);
    return true;
}
