// Finding fonts, and keeping their glyphs in one picture.
#pragma once

#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "canvas.h"

typedef struct BoughFonts BoughFonts;

// A character in the font that has it. Lengths are in ems.
typedef struct BoughLetter {
    uint32_t font;
    int glyph;
    float advance;
} BoughLetter;

// A letter's pixels in the atlas, and where they go from the pen on the baseline.
typedef struct BoughGlyph {
    int x, y, width, height, left, top;
} BoughGlyph;

enum {
    BOUGH_ATLAS_WIDTH = 2048,
    BOUGH_SUBPIXELS = 3, // places between two pixels at which a glyph can start
};

// One byte of coverage for each pixel. All zeros is empty.
typedef struct BoughAtlas {
    uint8_t *pixels;
    int height;
    int pen_x, shelf_y, shelf_height;
    int first_changed_row; // since the last upload; those past the shelf never are
    bool full;
    BoughMap index;
    BOUGH_VECTOR(BoughGlyph) glyphs;
} BoughAtlas;

// `path` may be NULL.
BoughFonts *bough_fonts_new(const char *path, BoughError *error);
void bough_fonts_free(BoughFonts *fonts);
BoughLetter bough_fonts_letter(BoughFonts *fonts, BoughFace face, uint32_t code);

// Draws the letter into the atlas unless it is there. False if memory runs out; a glyph for which
// there is no room is empty until the next bough_atlas_make_room.
bool bough_atlas_glyph(BoughAtlas *atlas, const BoughFonts *fonts, BoughLetter letter,
                       float em_pixels, int subpixel, BoughGlyph *glyph);
// Between frames: forgets every glyph if little room is left.
void bough_atlas_make_room(BoughAtlas *atlas);
void bough_atlas_free(BoughAtlas *atlas);

const struct stbtt_fontinfo *bough_fonts_info(const BoughFonts *fonts, uint32_t font);
