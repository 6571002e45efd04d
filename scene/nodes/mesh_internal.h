#pragma once

#include "../mesh.h"
#include "../node_internal.h"

// The versions of everything that a deformed mesh's vertices depend on.
typedef struct BoughPoseStamp {
    uint64_t mesh, geometry, skin;
} BoughPoseStamp;

typedef struct BoughMeshCold {
    BoughNodeCold base;
    BoughSkin *skin;
    BoughArray *morph_weights;
    uint64_t version; // goes up when either of those, or the geometry link, changes

    BoughBound skinned_bound;
    BoughPoseStamp bound_stamp;
    struct BoughPosedVertices *posed;
} BoughMeshCold;

static inline const BoughMeshCold *bough_mesh_cold(const void *mesh) {
    return bough_cold(mesh);
}

// For a mesh that has a geometry and a cold part.
BoughPoseStamp bough_mesh_stamp(const BoughMesh *mesh);
// The world bound of a mesh with BOUGH_NODE_DEFORMED.
Float4 bough_deformed_bound(const BoughMesh *mesh);

struct BoughBoundQueue;

// Queues the bound of a mesh whose skin has just been posed, and marks the mesh, if need be. False
// without memory.
bool bough_mesh_follow_skin(BoughMesh *mesh, struct BoughBoundQueue *queue);
