// Drawing quads in pixels over the bound framebuffer: the back end of the canvas. It names no type
// of OpenGL's.
#pragma once

#include "../../scene/texture.h"

// How a quad's pixels are found. A shape's first number is half its width, which is never negative.
#define BOUGH_QUAD_SOLID (-1.0F)
#define BOUGH_QUAD_GLYPH (-2.0F)
#define BOUGH_QUAD_SPRITE (-3.0F)

typedef struct BoughQuadVertex {
    float x, y, depth; // depth is from -1 to 1
    float u, v;        // pixels from a shape's centre, pixels of the atlas, or 0 to 1 in a sprite
    float shape[4];    // half width, half height, corner radius, and border (0 fills it)
    uint8_t color[4];
} BoughQuadVertex;

typedef struct BoughPixelBox {
    int left, top, right, bottom;
} BoughPixelBox;

typedef struct BoughQuadBrush {
    bool depth_tested;
    BoughTexture *texture; // NULL where any will do
    bool pixelated;
} BoughQuadBrush;

typedef struct BoughQuadBatch {
    size_t quads;
    BoughPixelBox clip;
    BoughQuadBrush brush;
} BoughQuadBatch;

// The glyphs: one byte of coverage for each pixel.
typedef struct BoughQuadAtlas {
    const uint8_t *pixels;
    int width, height;
    int first_changed_row, end_changed_row; // since the last draw
} BoughQuadAtlas;

typedef struct BoughQuadList {
    int width, height;               // of the framebuffer
    const BoughQuadVertex *vertices; // four for each quad, batch after batch
    size_t quad_count;
    const BoughQuadBatch *batches;
    size_t batch_count;
    BoughQuadAtlas atlas;
} BoughQuadList;

// Like a BoughRenderer it belongs to the context that was current when it was made, assumes nothing
// of OpenGL's state, and leaves that as in a new context.
typedef struct BoughQuadRenderer BoughQuadRenderer;

BoughQuadRenderer *bough_quad_renderer_new(BoughError *error);
// Takes NULL too.
void bough_quad_renderer_free(BoughQuadRenderer *quads);
bool bough_quad_renderer_draw(BoughQuadRenderer *quads, const BoughQuadList *list,
                              BoughError *error);
