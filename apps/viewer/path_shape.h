// Where a PathController's line runs, for drawing it.
#pragma once

#include <bough/bough.h>

// `share` of the way from a point to the next, in the path's space.
BoughVec3 place_on_path(const BoughPathController *path, size_t index, float share);
