// A canvas is a list of quads in pixels, cut into batches wherever the OpenGL state must change.
#pragma once

#include "../../../object/containers/vector_internal.h"
#include "font_internal.h"

// How a quad's pixels are found. A shape's first number is half its width, which is never negative.
#define BOUGH_QUAD_SOLID (-1.0F)
#define BOUGH_QUAD_GLYPH (-2.0F)
#define BOUGH_QUAD_SPRITE (-3.0F)

typedef struct BoughCanvasVertex {
    float x, y, depth; // depth is from -1 to 1
    float u, v;        // pixels from a shape's centre, pixels of the atlas, or 0 to 1 in a sprite
    float shape[4];    // half width, half height, corner radius, and border (0 fills it)
    uint8_t color[4];
} BoughCanvasVertex;

typedef struct BoughPixelBox {
    int left, top, right, bottom;
} BoughPixelBox;

typedef struct BoughCanvasBrush {
    bool depth_tested;
    BoughTexture *texture; // NULL where any will do
    bool pixelated;
} BoughCanvasBrush;

typedef struct BoughCanvasBatch {
    size_t quads;
    BoughPixelBox clip;
    BoughCanvasBrush brush;
} BoughCanvasBatch;

typedef struct BoughUploadedSprite {
    BoughWeak *texture;
    uint64_t version;
    unsigned name;
} BoughUploadedSprite;

typedef struct BoughCanvasGl {
    unsigned program, vertex_array, vertex_buffer, index_buffer, atlas;
    size_t indexed_quads;
    int atlas_height;
    BOUGH_VECTOR(BoughUploadedSprite) sprites;
} BoughCanvasGl;

struct BoughCanvas {
    BoughWindowSize size;
    BOUGH_VECTOR(BoughCanvasVertex) vertices;
    BOUGH_VECTOR(BoughCanvasBatch) batches;
    BOUGH_VECTOR(BoughPixelBox) clips;
    BoughCanvasBrush brush; // for the quads added from now on
    bool out_of_memory;
    BoughFonts *fonts;
    BoughAtlas atlas;
    BoughCanvasGl gl;
};

// Adds a quad whose corners go round its edge. Only their places and texture coordinates count.
void bough_canvas_quad(BoughCanvas *canvas, const BoughCanvasVertex corners[4], BoughVec4 shape,
                       BoughVec4 color);
// A line between two places in pixels, with depths in z.
void bough_canvas_deep_line(BoughCanvas *canvas, BoughVec3 from, BoughVec3 to, float thickness,
                            BoughVec4 color);
BoughPixelBox bough_canvas_clip(const BoughCanvas *canvas);
// White in place of all zeros.
BoughVec4 bough_color_or_white(BoughVec4 color);

// Binds the texture to the active unit, uploading it if it changed. False if memory runs out.
bool bough_sprite_bind(BoughCanvasGl *gl, BoughTexture *texture, bool pixelated);
// Frees the uploads of textures that are gone, or of all.
void bough_sprites_sweep(BoughCanvasGl *gl, bool all);
void bough_canvas_gl_free(BoughCanvasGl *gl);
