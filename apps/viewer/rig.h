// Moving a view by hand. Its `up` stays the scene's, so the horizon stays level.
#pragma once

#include <bough/bough.h>

// Leaves the scene's camera, if the view has one, for a free one in the same place.
void rig_leave_camera(BoughView *view, const BoughScene *scene);

// The orthographic views, by where they look from.
typedef enum Side {
    SIDE_NONE,
    SIDE_FRONT,
    SIDE_RIGHT,
    SIDE_TOP
} Side;

// Turns a free view to look from that side, at the same target and scale.
void rig_look_from(BoughView *view, Side side);
Side rig_side(const BoughView *view);
// Puts an orthographic view into perspective, at the same scale.
void rig_leave_side(BoughView *view);
// Backs an orthographic view's eye out of the bound, so that no zoom cuts any of it off.
void rig_stand_clear(BoughView *view, BoughBound bound);

// These take a free view. `drag` is in points, across a picture that is `height` points high.
void rig_orbit(BoughView *view, BoughVec2 drag);
void rig_look_around(BoughView *view, BoughVec2 drag);
void rig_pan(BoughView *view, BoughVec2 drag, float height);
void rig_zoom(BoughView *view, float notches);
// Rightwards, upwards and forwards, in units of the distance to the target.
void rig_fly(BoughView *view, BoughVec3 way);

// To the target. For an orthographic view, that at which perspective has the same scale.
float rig_distance(const BoughView *view);
