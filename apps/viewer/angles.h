// Rotations as people read them: degrees about x, then y, then z.
#pragma once

#include <bough/bough.h>

#define DEGREES_IN_A_RADIAN (180 / BOUGH_PI)

// Of the many sets of angles that give this rotation, the nearest to `near`.
BoughVec3 degrees_near(BoughQuat rotation, BoughVec3 near);
// Of unit length. Of the two quaternions for these angles, the nearer to `near`.
BoughQuat rotation_near(BoughVec3 degrees, BoughQuat near);
