// Geometry made from a few numbers, centred on the origin, with normals and texture coordinates.
// Files hold only the numbers. Change them through access.h, so that the vertices follow.
//
// A negative size mirrors the shape, so it may be inside out. A size that is NaN or infinite is no
// error, and the triangles that depend on it are left out.
#pragma once

#include "geometry.h"

BOUGH_BEGIN_API

BOUGH_DECLARE_TYPE(BoughShape);
BOUGH_DECLARE_TYPE(BoughBox);
BOUGH_DECLARE_TYPE(BoughSphere);
BOUGH_DECLARE_TYPE(BoughPlane);
BOUGH_DECLARE_TYPE(BoughCylinder);
BOUGH_DECLARE_TYPE(BoughTorus);

// Each returns NULL if memory runs out.
BoughGeometry *bough_box_new(BoughVec3 size);
BoughGeometry *bough_sphere_new(float radius);
// Along x and z, facing +y.
BoughGeometry *bough_plane_new(float width, float depth);
// These two are round the y axis.
BoughGeometry *bough_cylinder_new(float radius, float height);
BoughGeometry *bough_torus_new(float radius, float tube_radius);

BOUGH_END_API
