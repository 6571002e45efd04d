// Glyphs are drawn at the size in pixels at which they show, and packed on shelves.
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "font_internal.h"

#include <math.h>
#include <stb/stb_truetype.h>
#include <string.h>

enum {
    FIRST_HEIGHT = 256,
    GREATEST_HEIGHT = 4096,
    SIZE_STEPS = 4, // sizes are rounded to this many to the pixel
};

static bool grow(BoughAtlas *atlas, int wanted) {
    int height = atlas->height ? atlas->height : FIRST_HEIGHT;
    while (height < wanted) height *= 2;
    if (height == atlas->height) return true;
    uint8_t *pixels = bough_reallocate(atlas->pixels, (size_t)height, BOUGH_ATLAS_WIDTH);
    if (!pixels) return false;
    memset(pixels + (size_t)atlas->height * BOUGH_ATLAS_WIDTH, 0,
           (size_t)(height - atlas->height) * BOUGH_ATLAS_WIDTH);
    atlas->pixels = pixels;
    atlas->height = height;
    return true;
}

// Finds the glyph a place, or empties it if there is none. False if memory runs out.
static bool place(BoughAtlas *atlas, BoughGlyph *glyph) {
    if (atlas->pen_x + glyph->width > BOUGH_ATLAS_WIDTH) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->pen_x = atlas->shelf_height = 0;
    }
    if (glyph->width > BOUGH_ATLAS_WIDTH || atlas->shelf_y + glyph->height > GREATEST_HEIGHT) {
        atlas->full = true;
        *glyph = (BoughGlyph){0};
        return true;
    }
    if (!grow(atlas, atlas->shelf_y + glyph->height)) return false;
    glyph->x = atlas->pen_x;
    glyph->y = atlas->shelf_y;
    atlas->pen_x += glyph->width;
    if (glyph->height > atlas->shelf_height) atlas->shelf_height = glyph->height;
    if (glyph->y < atlas->first_changed_row) atlas->first_changed_row = glyph->y;
    return true;
}

bool bough_atlas_glyph(BoughAtlas *atlas, const BoughFonts *fonts, BoughLetter letter,
                       float em_pixels, int subpixel, BoughGlyph *glyph) {
    uintptr_t steps = (uintptr_t)fmaxf(1, fminf(roundf(em_pixels * SIZE_STEPS), 4095));
    uintptr_t number = steps << 20 | (uintptr_t)letter.glyph << 4 | letter.font << 2;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the map never follows its keys
    const void *key = (const void *)(number | (uintptr_t)subpixel);
    const BoughMapEntry *known = bough_map_find(&atlas->index, key);
    if (known) {
        *glyph = atlas->glyphs.items[known->number];
        return true;
    }

    const stbtt_fontinfo *info = bough_fonts_info(fonts, letter.font);
    float scale = stbtt_ScaleForMappingEmToPixels(info, (float)steps / SIZE_STEPS);
    float shift = (float)subpixel / BOUGH_SUBPIXELS;
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(info, letter.glyph, scale, scale, shift, 0, &left, &top, &right,
                                    &bottom);
    *glyph = (BoughGlyph){.width = right - left, .height = bottom - top, .left = left, .top = top};
    if (!place(atlas, glyph) || !BOUGH_PUSH(atlas->glyphs, *glyph)) return false;
    if (glyph->width > 0)
        stbtt_MakeGlyphBitmapSubpixel(
            info, atlas->pixels + (size_t)glyph->y * BOUGH_ATLAS_WIDTH + glyph->x, glyph->width,
            glyph->height, BOUGH_ATLAS_WIDTH, scale, scale, shift, 0, letter.glyph);
    BoughMapEntry *entry = bough_map_entry(&atlas->index, key);
    if (entry) entry->number = atlas->glyphs.count - 1;
    return entry != NULL;
}

void bough_atlas_make_room(BoughAtlas *atlas) {
    if (atlas->full || atlas->shelf_y > GREATEST_HEIGHT * 3 / 4) bough_atlas_free(atlas);
}

void bough_atlas_free(BoughAtlas *atlas) {
    bough_free(atlas->pixels);
    bough_free(atlas->index.entries);
    bough_free(atlas->glyphs.items);
    *atlas = (BoughAtlas){0};
}
