// A canvas is a list of quads in pixels, cut into batches wherever the OpenGL state must change.
#pragma once

#include "../../../object/containers/vector_internal.h"
#include "../../../render/gl/quads_internal.h"
#include "font_internal.h"

struct BoughCanvas {
    BoughWindowSize size;
    BOUGH_VECTOR(BoughQuadVertex) vertices;
    BOUGH_VECTOR(BoughQuadBatch) batches;
    BOUGH_VECTOR(BoughPixelBox) clips;
    BoughQuadBrush brush; // for the quads added from now on
    bool out_of_memory;
    BoughFonts *fonts;
    BoughAtlas atlas;
    BoughQuadRenderer *renderer; // made by the first frame that has something to draw
};

// Adds a quad whose corners go round its edge. Only their places and texture coordinates count.
void bough_canvas_quad(BoughCanvas *canvas, const BoughQuadVertex corners[4], BoughVec4 shape,
                       BoughVec4 color);
// A line between two places in pixels, with depths in z.
void bough_canvas_deep_line(BoughCanvas *canvas, BoughVec3 from, BoughVec3 to, float thickness,
                            BoughVec4 color);
BoughPixelBox bough_canvas_clip(const BoughCanvas *canvas);
// White in place of all zeros.
BoughVec4 bough_color_or_white(BoughVec4 color);
