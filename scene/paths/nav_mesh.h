// Navigation meshes: where a walker of some size can stand, and the ways between. See
// docs/paths.md.
//
//     BoughRoute route = {0};
//     if (bough_nav_mesh_route(mesh, here, there, &route, &error) && route.complete) ...
//     bough_free(route.corners);
//
// Points are in world space. A mesh moves with its node, and no call here needs an update first. A
// query fails if the mesh is not baked or a point is not finite, or if Bough was built without
// Recast.
#pragma once

#include "../node.h"

BOUGH_BEGIN_API

// What baking makes: a resource. Its fields are in docs/types.md.
typedef struct BoughNavBake BoughNavBake;

BOUGH_DECLARE_TYPE(BoughNavBake);

typedef struct BoughNavMesh {
    BoughNode base;
    // For the next bake. Lengths are in the node's own space.
    float radius, height, step_height, slope_limit; // of the walker, as in BoughMover
    float cell_size;     // the level is sampled so finely, and four times as finely in height
    BoughVec3 size;      // of a box about the origin that holds what is baked; zeros for no limit
    uint32_t blocked_by; // the collision layers of the meshes that count
    bool hidden_too;     // hidden meshes count
    BoughNavBake *baked; // NULL until it is baked

    // The rest is private.
    struct BoughNavigator *navigator;
} BoughNavMesh;

BOUGH_DECLARE_TYPE(BoughNavMesh);

// A box that no route crosses while it is closed, on any NavMesh of its graph. Meshes below it are
// not baked, so make the door's leaf its child, and move that.
typedef struct BoughNavDoor {
    BoughNode base;
    BoughVec3 size; // of the box, centred on the origin
    bool open;      // assign it at any time
} BoughNavDoor;

BOUGH_DECLARE_TYPE(BoughNavDoor);

typedef struct BoughBakeOptions {
    BoughVec3 up; // in world space, such as bough_scene_up gives; zeros for +y
    // False leaves out a node and all below it. bough_node_is_scenery leaves out characters.
    bool (*accept)(void *context, const BoughNode *node);
    void *context;
} BoughBakeOptions;

// Replaces `baked`, from the meshes and doors under `top` as they stand. `options` may be NULL.
// Fails if there is nowhere to stand, or the level has too many cells; `baked` is then as it was.
bool bough_nav_mesh_bake(BoughNavMesh *mesh, BoughNode *top, const BoughBakeOptions *options,
                         BoughError *error);
// True if it is not baked, or was baked from other triangles, doors or settings than these. It
// reads every triangle, but takes far less time than baking.
bool bough_nav_mesh_is_stale(const BoughNavMesh *mesh, BoughNode *top,
                             const BoughBakeOptions *options);

// Start with all zeros, use it for any number of queries, then bough_free(route.corners).
typedef struct BoughRoute {
    BoughVec3 *corners; // the start, each turn, and the end: at least two
    size_t count, capacity;
    float length;  // from corner to corner
    bool complete; // false if there is no way, and it ends as near as it can get
} BoughRoute;

// A short way between the points of the mesh that are nearest to `from` and `to`. After a failure
// the route has no corners.
bool bough_nav_mesh_route(BoughNavMesh *mesh, BoughVec3 from, BoughVec3 to, BoughRoute *route,
                          BoughError *error);
// The nearest point at which the walker can stand, however far off. None is in a closed door.
bool bough_nav_mesh_nearest(BoughNavMesh *mesh, BoughVec3 point, BoughVec3 *nearest,
                            BoughError *error);
// Whether the walker can go straight between the points of the mesh that are nearest to these two.
// False after a failure too.
bool bough_nav_mesh_is_clear(BoughNavMesh *mesh, BoughVec3 from, BoughVec3 to, BoughError *error);

typedef struct BoughNavEdge {
    BoughVec3 from, to;
    bool is_border;           // of the mesh, or of a door's part of it
    const BoughNavDoor *door; // whose part it is in, a closed one before an open one; or NULL
} BoughNavEdge;

// For drawing it: gives each edge of its triangles. `visit` must not change the scene. This works
// without Recast too.
bool bough_nav_mesh_edges(BoughNavMesh *mesh,
                          void (*visit)(void *context, const BoughNavEdge *edge), void *context,
                          BoughError *error);

BOUGH_END_API
