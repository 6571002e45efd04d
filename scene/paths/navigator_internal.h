// What a NavMesh works out from its bake on first use. None of it outlasts a change of the bake,
// and no result depends on what was asked before.
#pragma once

#include "../math/box_tree_internal.h"
#include "doorway_internal.h"
#include "guide_internal.h"

// The polygons that can be reached from each other have one island; this is a closed one's.
#define BOUGH_NO_ISLAND UINT32_MAX

typedef struct BoughNavExtra {
    uint32_t first_triangle, triangle_count; // in the bake's; with none, its corners are the ground
    uint32_t island;
    const BoughNavDoor *door; // only good in the call that has just set it
} BoughNavExtra;

struct BoughNavigator {
    BoughNavBake *bake; // counted
    uint32_t version;
    uint64_t bake_stamp, door_stamp;
    size_t count;
    BoughNavPolygon *polygons;
    BoughNavExtra *extras;
    uint32_t *queue; // room for every polygon
    BoughBoxTree tree;
    BoughTreeBoxes *boxes;
    BoughDetour *detour; // NULL until a query needs it

    BoughVec3 origin;               // of the grid, in world space
    BoughAffine to_world, to_cells; // of directions
};

// Like bough_navigator_of, but without Detour or the doors.
BoughNavigator *bough_navigator_prepare(BoughNavMesh *mesh, BoughError *error);
void bough_navigator_free(BoughNavigator *navigator);

BoughVec3 bough_navigator_in_cells(const BoughNavigator *navigator, BoughVec3 point);
BoughVec3 bough_navigator_in_world(const BoughNavigator *navigator, BoughVec3 cells);

// The rest is in cells.

// The triangles of the ground under a polygon.
size_t bough_navigator_triangle_count(const BoughNavigator *navigator, uint32_t polygon);
void bough_navigator_triangle(const BoughNavigator *navigator, uint32_t polygon, size_t index,
                              BoughVec3 corners[3]);
// The point of a polygon's ground that is nearest as seen from above.
BoughVec3 bough_navigator_ground(const BoughNavigator *navigator, uint32_t polygon, BoughVec3 near);
// The nearest place on this island, or with BOUGH_NO_ISLAND on any. False if there is none.
bool bough_navigator_find(const BoughNavigator *navigator, BoughVec3 near, uint32_t island,
                          BoughNavPlace *place);

// Returns the distance within which the search is to go on.
typedef float BoughNavVisit(void *context, uint32_t polygon);
// Visits at least the polygons that are within `reach`, roughly the nearest first.
void bough_navigator_search(const BoughNavigator *navigator, BoughVec3 center, float reach,
                            BoughNavVisit *visit, void *context);

// Closes the polygons of the doors that are closed, and numbers the islands. False if memory runs
// out.
bool bough_navigator_heed_doors(BoughNavigator *navigator, BoughNavMesh *mesh);
// Sets each polygon's `door`, to a closed one if it has any. False if memory runs out.
bool bough_navigator_name_doors(BoughNavigator *navigator, BoughNavMesh *mesh);
