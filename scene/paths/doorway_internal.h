// A door as a walker meets it: a rectangle on the map, and the heights of the ground that it bars.
#pragma once

#include "nav_bake_internal.h"

// In cells.
typedef struct BoughDoorway {
    BoughVec3 center, axes[2]; // the axes are level
    float halves[2];
    float margin; // by which the rectangle grows to keep the walker clear of it
    float low, high;
} BoughDoorway;

// `to_cells` is from the door's own space, and the walker's sizes are in cells. False if the door
// is nowhere, since a number is not finite.
bool bough_doorway_of(const BoughNavDoor *door, const BoughAffine *to_cells, float radius,
                      float height, float step_height, BoughDoorway *doorway);
BoughRecastCut bough_doorway_cut(const BoughDoorway *doorway);
// These two pay no heed to height. The first counts the margin in, and the second does not.
bool bough_doorway_is_near(const BoughDoorway *doorway, BoughVec3 point);
bool bough_doorway_crosses(const BoughDoorway *doorway, const BoughVec3 *corners, size_t count);
