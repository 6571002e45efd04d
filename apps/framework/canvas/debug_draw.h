// Lines and labels in the world that last for one frame. Add them from anywhere; they are drawn
// together. What there is no memory for is left out.
#pragma once

#include "../../../scene/math.h"
#include "canvas.h"

BOUGH_BEGIN_API

typedef struct BoughDebugDraw BoughDebugDraw;

// NULL if memory runs out.
BoughDebugDraw *bough_debug_draw_new(void);
void bough_debug_draw_free(BoughDebugDraw *debug);

// For the lines added from now until the next clear: their thickness in points, and whether what
// is in the depth buffer hides them. At first they are 1.5 thick and show through everything.
void bough_debug_pen(BoughDebugDraw *debug, float thickness, bool hidden_by_scene);

void bough_debug_line(BoughDebugDraw *debug, BoughVec3 from, BoughVec3 to, BoughVec4 color);
void bough_debug_arrow(BoughDebugDraw *debug, BoughVec3 from, BoughVec3 to, BoughVec4 color);
// The box between two corners, moved by `transform`, which may be NULL.
void bough_debug_box(BoughDebugDraw *debug, BoughVec3 low, BoughVec3 high,
                     const BoughAffine *transform, BoughVec4 color);
void bough_debug_circle(BoughDebugDraw *debug, BoughVec3 center, BoughVec3 normal, float radius,
                        BoughVec4 color);
// Three circles; nothing for an empty bound.
void bough_debug_sphere(BoughDebugDraw *debug, BoughBound sphere, BoughVec4 color);
// Arrows along x, y and z, in red, green and blue.
void bough_debug_axes(BoughDebugDraw *debug, const BoughAffine *transform, float length);
// Text, which is copied, centred above a point. Nothing hides it.
void bough_debug_label(BoughDebugDraw *debug, BoughVec3 position, const char *text,
                       BoughVec4 color);

// Puts it all on the canvas. `view_projection` takes the world to OpenGL's clip space, and is
// column-major; `viewport` is where that picture is on the canvas.
void bough_debug_draw(const BoughDebugDraw *debug, BoughCanvas *canvas,
                      const float view_projection[16], BoughRect viewport);
// Forgets it all, for the next frame.
void bough_debug_clear(BoughDebugDraw *debug);

BOUGH_END_API
