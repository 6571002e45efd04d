// Drawing in 2D: text, shapes and sprites, gathered for a frame and drawn in a few batches.
//
//     bough_canvas_begin(canvas, bough_window_size(window));
//     bough_canvas_text(canvas, (BoughVec2){10, 10}, "Hello", NULL);
//     bough_canvas_end(canvas, &error);
//
// Positions and sizes are in points from the top left. Later things cover earlier ones. Only
// bough_canvas_end needs OpenGL. If memory runs out on the way, it is bough_canvas_end that fails.
#pragma once

#include "../../../scene/texture.h"
#include "../window/window.h"

BOUGH_BEGIN_API

typedef struct BoughCanvas BoughCanvas;

typedef struct BoughRect {
    float x, y, width, height;
} BoughRect;

static inline bool bough_rect_contains(BoughRect rect, BoughVec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

typedef struct BoughCanvasOptions {
    // A TrueType or OpenType file for every face; trust it as you would code. By default the one
    // that the environment variable BOUGH_FONT names, or else DejaVu, Liberation or Noto from the
    // usual folders.
    const char *font;
} BoughCanvasOptions;

// Fails, saying what to install, if there is no font. `options` may be NULL.
BoughCanvas *bough_canvas_new(const BoughCanvasOptions *options, BoughError *error);
// The OpenGL context that it drew with, if any, must be current. Takes NULL.
void bough_canvas_free(BoughCanvas *canvas);

// Starts an empty frame for a target of this size.
void bough_canvas_begin(BoughCanvas *canvas, BoughWindowSize size);
// Draws the frame over the current framebuffer, always with the same OpenGL context.
bool bough_canvas_end(BoughCanvas *canvas, BoughError *error);
// The whole target, in points.
BoughRect bough_canvas_area(const BoughCanvas *canvas);

// Until the matching pop, nothing is drawn outside `rect`, nor outside the clips around it.
void bough_canvas_push_clip(BoughCanvas *canvas, BoughRect rect);
void bough_canvas_pop_clip(BoughCanvas *canvas);

// A rectangle with its edges on whole pixels and its corners rounded by `radius`. A square with a
// radius of half its side is a circle.
void bough_canvas_fill(BoughCanvas *canvas, BoughRect rect, float radius, BoughVec4 color);
// The same shape's border, which lies inside it.
void bough_canvas_outline(BoughCanvas *canvas, BoughRect rect, float radius, float thickness,
                          BoughVec4 color);
void bough_canvas_line(BoughCanvas *canvas, BoughVec2 from, BoughVec2 to, float thickness,
                       BoughVec4 color);
void bough_canvas_triangle(BoughCanvas *canvas, BoughVec2 a, BoughVec2 b, BoughVec2 c,
                           BoughVec4 color);

typedef struct BoughSprite {
    BoughTexture *texture; // borrowed until the frame ends; one with no image is not drawn
    BoughRect rect;        // a width or height of 0 is the source's, a pixel to a point
    BoughRect source;      // in the texture's pixels; all zeros is the whole
    BoughVec4 color;       // multiplies the texture's; all zeros is white
    float angle;           // radians clockwise about its middle
    bool pixelated;        // show the texture's pixels as squares
} BoughSprite;

// Sprites share a batch for as long as they have the same texture.
void bough_canvas_sprite(BoughCanvas *canvas, const BoughSprite *sprite);

typedef enum BoughFace {
    BOUGH_FACE_REGULAR,
    BOUGH_FACE_BOLD,
    BOUGH_FACE_MONO,
} BoughFace;

typedef struct BoughTextStyle {
    float size;      // points to the em; 0 is 14. A line is 1.25 times as high
    BoughVec4 color; // all zeros is white
    BoughFace face;
    // Which point of the text is put at the position: (0, 0) its top left, (0.5, 0.5) its middle,
    // (1, 1) its bottom right. Lines are aligned to match.
    BoughVec2 anchor;
    float max_width; // a longer line is cut and ends in an ellipsis; 0 has no limit
    bool wrap;       // instead, break it at a space if there is one
    bool shadow;     // to be read over any picture
} BoughTextStyle;

// Draws UTF-8 text, and returns its width and height. '\n' starts a line, and a byte that is not
// UTF-8 or is a control character shows as U+FFFD. `style` may be NULL.
BoughVec2 bough_canvas_text(BoughCanvas *canvas, BoughVec2 position, const char *text,
                            const BoughTextStyle *style);
// The same size without drawing, at any time. It does not depend on the scale.
BoughVec2 bough_canvas_measure(BoughCanvas *canvas, const char *text, const BoughTextStyle *style);

BOUGH_END_API
