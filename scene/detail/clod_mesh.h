// Continuous level of detail: a mesh that is drawn with some of its edges collapsed.
//
// Each view takes as many steps as it can without the change showing, in a copy of the indices that
// its draw list keeps. The geometry is never changed, so saving, export and queries see it whole.
#pragma once

#include "../camera.h"
#include "../mesh.h"

BOUGH_BEGIN_API

// The steps for one geometry, which any number of meshes may share.
typedef struct BoughCollapses BoughCollapses;

BOUGH_DECLARE_TYPE(BoughCollapses);

// Works out the steps, least quadric error first. Each moves a vertex onto a neighbour, so none is
// added. Borders stay as they are, and a seam of texture coordinates or colours only ever loses
// vertices along itself. A geometry without triangles has no steps. NULL if memory runs out.
BoughCollapses *bough_collapses_new(BoughGeometry *geometry, BoughError *error);
size_t bough_collapses_count(const BoughCollapses *collapses);

typedef struct BoughClodMesh {
    BoughMesh base;
    float pixel_error; // how far the surface may seem to move
    int32_t step;      // from 0, every view takes this many steps; at -1 each chooses

    // The rest is private.
    BoughCollapses *collapses;
} BoughClodMesh;

BOUGH_DECLARE_TYPE(BoughClodMesh);

// How many steps this view takes, as of the last update. Collapses that no longer fit the geometry
// count as none. Meshes that have been given none share those that are worked out for their
// geometry, again if it changes. A mesh for which its load had no room takes no step.
size_t bough_clod_mesh_step(BoughClodMesh *mesh, const BoughViewpoint *view);
// A new VertexGeometry of what is drawn after that many steps, or after all if there are fewer.
BoughGeometry *bough_clod_mesh_geometry_new(BoughClodMesh *mesh, size_t step, BoughError *error);

BOUGH_END_API
