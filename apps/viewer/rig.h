// Moving a view by hand. Its `up` stays the scene's, so the horizon stays level.
#pragma once

#include <bough/bough.h>

// Leaves the scene's camera, if the view has one, for a free one in the same place.
void rig_leave_camera(BoughView *view, const BoughScene *scene);

// These take a free view. `drag` is in points, across a picture that is `height` points high.
void rig_orbit(BoughView *view, BoughVec2 drag);
void rig_look_around(BoughView *view, BoughVec2 drag);
void rig_pan(BoughView *view, BoughVec2 drag, float height);
void rig_zoom(BoughView *view, float notches);
// Rightwards, upwards and forwards, in units of the distance to the target.
void rig_fly(BoughView *view, BoughVec3 way);

float rig_distance(const BoughView *view);
