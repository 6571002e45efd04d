// A mesh: a node that draws a geometry, perhaps morphed and skinned. It may have children.
#pragma once

#include "../object/task.h"
#include "geometry.h"
#include "skin.h"

BOUGH_BEGIN_API

typedef struct BoughMesh {
    BoughNode base;
} BoughMesh;

BOUGH_DECLARE_TYPE(BoughMesh);

// Makes a mesh as the last child of `parent`, and returns it borrowed, as the node that it is.
// `name` and `geometry` may be NULL. NULL on failure.
BoughNode *bough_node_new_mesh(BoughNode *parent, const char *name, BoughGeometry *geometry,
                               BoughError *error);

BoughGeometry *bough_mesh_geometry(const BoughMesh *mesh);
bool bough_mesh_set_geometry(BoughMesh *mesh, BoughGeometry *geometry, BoughError *error);

// The `skin` field, if the last update found that it fits the geometry; otherwise NULL.
BoughSkin *bough_mesh_active_skin(const BoughMesh *mesh);
// The `morph_weights` field, as far as the geometry has targets for it.
const float *bough_mesh_morph_weights(const BoughMesh *mesh, size_t *count);

// A mesh's vertices after morphing and skinning.
typedef struct BoughPose {
    const BoughGeometryData *data;        // the rest of the geometry; has no vertices if none
    const BoughVec3 *positions, *normals; // normals may be NULL, and need not have unit length
    BoughAffine world;                    // takes them to world space; the identity if skinned
} BoughPose;

// Deforms the mesh on the CPU as of the last update, unless that is done already. The arrays last
// until the mesh, its geometry or its bones change. False if memory runs out.
bool bough_mesh_pose(BoughMesh *mesh, BoughPose *pose);

// Deforms many different meshes at once, sharing them out among `workers`, which may be NULL.
// bough_mesh_pose then finds each done. False if memory runs out.
bool bough_pose_meshes(BoughMesh *const *meshes, size_t count, BoughWorkers *workers);

BOUGH_END_API
