// Picking what a view shows. x and y are pixels from the top left of its viewport, as a mouse gives
// them in a window that it fills; the middle of the first pixel is (0.5, 0.5).
#pragma once

#include "../scene/query/query.h"
#include "view.h"

BOUGH_BEGIN_API

// From the near plane through that place, to the far plane if the view has one.
BoughRay bough_pixel_ray(const BoughNode *top, const BoughView *view, float x, float y);
// bough_pick along that ray, with the view's levels of detail and billboard turns.
BoughHit bough_pick_pixel(BoughNode *top, const BoughView *view, float x, float y,
                          const BoughPickOptions *options, BoughError *error);

// The reverse of bough_pixel_ray: where a point of the world is seen, which may be outside the
// viewport. False, leaving `pixel` alone, unless it is in front of the eye.
bool bough_point_to_pixel(const BoughNode *top, const BoughView *view, BoughVec3 point,
                          BoughVec2 *pixel);

BOUGH_END_API
