// Degrees about x, then y, then z, that go on from others without a jump, as a curve needs.
#pragma once

#include "value.h"

// Of the many sets of angles that give this rotation, the nearest to `near`.
BoughVec3 degrees_near(BoughQuat rotation, BoughVec3 near);
// Of unit length. Of the two quaternions for these angles, the nearer to `near`.
BoughQuat rotation_near(BoughVec3 degrees, BoughQuat near);
