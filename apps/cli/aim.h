// Where a view of a scene starts.
#pragma once

#include <bough/bough.h>

typedef struct Aim {
    BoughVec3 eye, target; // each left to the framing if its x is NaN
    const char *camera;    // the name or number of one in the scene; may be NULL
} Aim;

// Points the view at the scene, which is updated: as `aim` says, or else to frame it all. False if
// there is no such camera.
bool aim_view(BoughView *view, BoughScene *scene, Aim aim, BoughError *error);
