// The queries that agents are made of. A navigator is a NavMesh made ready, so that many queries
// pay once for finding its place and its doors.
#pragma once

#include "../../object/containers/vector_internal.h"
#include "../../object/platform/private_api_internal.h"
#include "nav_mesh.h"

typedef struct BoughNavigator BoughNavigator;

// A point of the mesh, and a little inside its edge.
typedef struct BoughNavPlace {
    BoughVec3 point; // in world space
    BoughVec3 cells;
    uint32_t polygon;
} BoughNavPlace;

typedef struct BoughNavPlan {
    BOUGH_VECTOR(BoughNavPlace) corners; // at least two
    bool complete;
} BoughNavPlan;

// An edge of the mesh, in world space.
typedef struct BoughNavWall {
    BoughVec3 from, to;
    BoughVec3 inwards; // any level direction from it into the mesh
} BoughNavWall;

typedef struct BoughNavState {
    uint64_t stamp;            // the same for the same bake, place and closed doors, in any run
    float radius, step_height; // of the walker, in world units
} BoughNavState;

// The mesh's own, good until the scene changes. NULL on failure.
BOUGH_PRIVATE_API BoughNavigator *bough_navigator_of(BoughNavMesh *mesh, BoughNavState *state,
                                                     BoughError *error);
// For a finite point. False if doors have closed all of the mesh.
BOUGH_PRIVATE_API bool bough_navigator_locate(const BoughNavigator *navigator, BoughVec3 point,
                                              BoughNavPlace *place);
BOUGH_PRIVATE_API bool bough_navigator_sees(BoughNavigator *navigator, const BoughNavPlace *from,
                                            const BoughNavPlace *to);
// Replaces what the plan holds. False if memory runs out.
BOUGH_PRIVATE_API bool bough_navigator_plan(BoughNavigator *navigator, const BoughNavPlace *from,
                                            BoughVec3 to, BoughNavPlan *plan);
// The walls that face the place from within `reach`, nearest first. Returns how many.
BOUGH_PRIVATE_API size_t bough_navigator_walls(const BoughNavigator *navigator,
                                               const BoughNavPlace *place, float reach,
                                               BoughNavWall *walls, size_t capacity);
