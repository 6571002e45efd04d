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

BOUGH_END_API
