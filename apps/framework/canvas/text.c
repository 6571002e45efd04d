// Laying text out in lines.
#include "canvas_internal.h"

#include "../../../object/text.h"

#include <math.h>
#include <string.h>

#define LINE_HEIGHT 1.25F // in ems, as is the next
#define BASELINE 0.97F    // below the top of a line

enum {
    REPLACEMENT = 0xFFFD,
    ELLIPSIS = 0x2026
};

typedef struct Line {
    const char *start, *end;
    const char *next; // where the next line starts, or NULL
    float width;
    bool cut;
} Line;

static BoughTextStyle with_defaults(const BoughTextStyle *given) {
    BoughTextStyle style = given ? *given : (BoughTextStyle){0};
    if (!(style.size > 0)) style.size = 14;
    style.color = bough_color_or_white(style.color);
    if (!(style.max_width > 0)) style.max_width = INFINITY;
    return style;
}

static BoughLetter take_letter(BoughCanvas *canvas, const char **text, BoughFace face) {
    uint32_t code = REPLACEMENT;
    size_t length = bough_utf8_decode(*text, &code);
    *text += length ? length : 1;
    if (code == '\t') code = ' ';
    if (!length || code < ' ' || (code >= 0x7F && code < 0xA0)) code = REPLACEMENT;
    return bough_fonts_letter(canvas->fonts, face, code);
}

// As much of the line at `start` as fits in `room`, less the words that do not if `by_words`.
static Line fit(BoughCanvas *canvas, const char *start, const BoughTextStyle *style, float room,
                bool by_words) {
    Line line = {.start = start, .end = start}, at_space = {0};
    while (*line.end && *line.end != '\n') {
        const char *after = line.end;
        float width = line.width + take_letter(canvas, &after, style->face).advance * style->size;
        if (by_words && *line.end == ' ') at_space = (Line){start, line.end, after, line.width, 0};
        if (width > room && !(by_words && line.end == start)) {
            line.next = line.end;
            line.cut = !by_words;
            return at_space.start ? at_space : line;
        }
        line.end = after;
        line.width = width;
    }
    line.next = *line.end ? line.end + 1 : NULL;
    return line;
}

static Line line_at(BoughCanvas *canvas, const char *start, const BoughTextStyle *style) {
    Line line = fit(canvas, start, style, style->max_width, style->wrap);
    if (!line.cut) return line;
    float dots = bough_fonts_letter(canvas->fonts, style->face, ELLIPSIS).advance * style->size;
    line = fit(canvas, start, style, style->max_width - dots, false);
    line.width += dots;
    line.next = strchr(line.end, '\n');
    if (line.next) line.next++;
    return line;
}

BoughVec2 bough_canvas_measure(BoughCanvas *canvas, const char *text, const BoughTextStyle *style) {
    BoughTextStyle full = with_defaults(style);
    BoughVec2 size = {0, 0};
    while (text) {
        Line line = line_at(canvas, text, &full);
        size.x = fmaxf(size.x, line.width);
        size.y += full.size * LINE_HEIGHT;
        text = line.next;
    }
    return size;
}

// `pen` is on the baseline, in pixels.
static void draw_letter(BoughCanvas *canvas, BoughLetter letter, BoughVec2 pen, float em,
                        BoughVec4 color) {
    if (!(pen.x > -2 * em && pen.x < (float)canvas->size.width + em)) return;
    float steps = roundf(pen.x * BOUGH_SUBPIXELS), whole = floorf(steps / BOUGH_SUBPIXELS);
    int subpixel = em < 40 ? (int)(steps - whole * BOUGH_SUBPIXELS) : 0;
    BoughGlyph glyph;
    if (!bough_atlas_glyph(&canvas->atlas, canvas->fonts, letter, em, subpixel, &glyph)) {
        canvas->out_of_memory = true;
        return;
    }
    if (glyph.width == 0) return;
    BoughQuadVertex corners[4];
    for (size_t i = 0; i < 4; i++) {
        int x = i == 1 || i == 2 ? glyph.width : 0, y = i >= 2 ? glyph.height : 0;
        corners[i] = (BoughQuadVertex){.x = whole + (float)(glyph.left + x),
                                       .y = pen.y + (float)(glyph.top + y),
                                       .u = (float)(glyph.x + x),
                                       .v = (float)(glyph.y + y)};
    }
    bough_canvas_quad(canvas, corners, (BoughVec4){.x = BOUGH_QUAD_GLYPH}, color);
}

static void draw_line(BoughCanvas *canvas, const Line *line, BoughVec2 pen,
                      const BoughTextStyle *style, BoughVec4 color) {
    float em = style->size * canvas->size.scale;
    BoughPixelBox clip = bough_canvas_clip(canvas);
    if (!(pen.y + em > (float)clip.top && pen.y - 2 * em < (float)clip.bottom)) return;
    for (const char *at = line->start; at < line->end;) {
        BoughLetter letter = take_letter(canvas, &at, style->face);
        draw_letter(canvas, letter, pen, em, color);
        pen.x += letter.advance * em;
    }
    if (line->cut)
        draw_letter(canvas, bough_fonts_letter(canvas->fonts, style->face, ELLIPSIS), pen, em,
                    color);
}

BoughVec2 bough_canvas_text(BoughCanvas *canvas, BoughVec2 position, const char *text,
                            const BoughTextStyle *style) {
    BoughTextStyle full = with_defaults(style);
    BoughVec2 size = bough_canvas_measure(canvas, text, &full);
    float scale = canvas->size.scale, top = position.y - size.y * full.anchor.y;
    float shadow = fmaxf(1, roundf(full.size * scale / 20));
    while (text) {
        Line line = line_at(canvas, text, &full);
        BoughVec2 pen = {roundf((position.x - line.width * full.anchor.x) * scale),
                         roundf((top + full.size * BASELINE) * scale)};
        if (full.shadow)
            draw_line(canvas, &line, (BoughVec2){pen.x + shadow, pen.y + shadow}, &full,
                      (BoughVec4){0, 0, 0, full.color.w * 0.7F});
        draw_line(canvas, &line, pen, &full, full.color);
        top += full.size * LINE_HEIGHT;
        text = line.next;
    }
    return size;
}
