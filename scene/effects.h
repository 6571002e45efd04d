// Nodes that take drawing of their own: a sky box, planar mirrors and planar shadows.
#pragma once

#include "texture.h"

BOUGH_BEGIN_API

// A cube map behind everything, infinitely far. It turns with the node. The first that shows is
// used, and no state applies to it.
typedef struct BoughSkyBox {
    BoughNode base;
    BoughTexture *texture;
} BoughSkyBox;

BOUGH_DECLARE_TYPE(BoughSkyBox);

// The meshes under it reflect the rest of the scene. They should lie in the plane through its
// origin. A mirror seen in another shows only its own colour.
typedef struct BoughMirrorNode {
    BoughNode base;
    BoughVec3 normal;  // of the side that reflects, in the node's space
    float reflectance; // from 0, their own colour, to 1
} BoughMirrorNode;

BOUGH_DECLARE_TYPE(BoughMirrorNode);

// The meshes under it receive shadows. They should lie in the plane through its origin. A mesh
// between that and the casters takes the shadow instead. It does nothing if its light has
// `shadows`.
typedef struct BoughShadowNode {
    BoughNode base;
    BoughVec3 normal;  // of the lit side, in the node's space
    BoughVec4 color;   // mixed in by its alpha
    BoughWeak *light;  // directional, point or spot
    BoughList casters; // weak links to nodes, each with all that is under it
} BoughShadowNode;

BOUGH_DECLARE_TYPE(BoughShadowNode);

BOUGH_END_API
