// A canvas's frame, clips and shapes.
#include "../../../object/containers/vector_internal.h"
#include "canvas_internal.h"

#include <limits.h>
#include <math.h>
#include <string.h>

BoughCanvas *bough_canvas_new(const BoughCanvasOptions *options, BoughError *error) {
    BoughFonts *fonts = bough_fonts_new(options ? options->font : NULL, error);
    if (!fonts) return NULL;
    BoughCanvas *canvas = bough_allocate(1, sizeof *canvas);
    if (!canvas) {
        bough_fonts_free(fonts);
        bough_fail_memory(error);
        return NULL;
    }
    canvas->fonts = fonts;
    canvas->size = (BoughWindowSize){1, 1, 1};
    return canvas;
}

void bough_canvas_free(BoughCanvas *canvas) {
    if (!canvas) return;
    bough_quad_renderer_free(canvas->renderer);
    bough_atlas_free(&canvas->atlas);
    bough_fonts_free(canvas->fonts);
    bough_free(canvas->vertices.items);
    bough_free(canvas->batches.items);
    bough_free(canvas->clips.items);
    bough_free(canvas);
}

void bough_canvas_begin(BoughCanvas *canvas, BoughWindowSize size) {
    if (!(size.scale > 0)) size.scale = 1;
    canvas->size = size;
    canvas->vertices.count = canvas->batches.count = canvas->clips.count = 0;
    canvas->out_of_memory = false;
    bough_atlas_make_room(&canvas->atlas);
}

bool bough_canvas_end(BoughCanvas *canvas, BoughError *error) {
    if (canvas->out_of_memory) return bough_fail_memory(error);
    if (!canvas->vertices.count || canvas->size.width < 1 || canvas->size.height < 1) return true;
    if (!canvas->renderer && !(canvas->renderer = bough_quad_renderer_new(error))) return false;
    BoughAtlas *atlas = &canvas->atlas;
    BoughQuadList list = {.width = canvas->size.width,
                          .height = canvas->size.height,
                          .vertices = canvas->vertices.items,
                          .quad_count = canvas->vertices.count / 4,
                          .batches = canvas->batches.items,
                          .batch_count = canvas->batches.count,
                          .atlas = {atlas->pixels, BOUGH_ATLAS_WIDTH, atlas->height,
                                    atlas->first_changed_row,
                                    atlas->shelf_y + atlas->shelf_height}};
    if (!bough_quad_renderer_draw(canvas->renderer, &list, error)) return false;
    atlas->first_changed_row = INT_MAX;
    return true;
}

BoughRect bough_canvas_area(const BoughCanvas *canvas) {
    BoughWindowSize size = canvas->size;
    return (BoughRect){0, 0, (float)size.width / size.scale, (float)size.height / size.scale};
}

BoughPixelBox bough_canvas_clip(const BoughCanvas *canvas) {
    if (canvas->clips.count) return canvas->clips.items[canvas->clips.count - 1];
    return (BoughPixelBox){0, 0, canvas->size.width, canvas->size.height};
}

static int pixel_between(const BoughCanvas *canvas, float points, int low, int high) {
    return (int)fminf(fmaxf(roundf(points * canvas->size.scale), (float)low), (float)high);
}

void bough_canvas_push_clip(BoughCanvas *canvas, BoughRect rect) {
    BoughPixelBox outer = bough_canvas_clip(canvas), box;
    box.left = pixel_between(canvas, rect.x, outer.left, outer.right);
    box.top = pixel_between(canvas, rect.y, outer.top, outer.bottom);
    box.right = pixel_between(canvas, rect.x + rect.width, box.left, outer.right);
    box.bottom = pixel_between(canvas, rect.y + rect.height, box.top, outer.bottom);
    if (!BOUGH_PUSH(canvas->clips, box)) canvas->out_of_memory = true;
}

void bough_canvas_pop_clip(BoughCanvas *canvas) {
    if (canvas->clips.count) canvas->clips.count--;
}

static bool is_outside(const BoughQuadVertex corners[4], BoughPixelBox clip) {
    unsigned sides = ~0U;
    for (size_t i = 0; i < 4; i++) {
        float x = corners[i].x, y = corners[i].y;
        if (!isfinite(x) || !isfinite(y)) return true;
        sides &= (x <= (float)clip.left ? 1U : 0) | (x >= (float)clip.right ? 2U : 0) |
                 (y <= (float)clip.top ? 4U : 0) | (y >= (float)clip.bottom ? 8U : 0);
    }
    return sides != 0;
}

static bool go_together(BoughQuadBrush a, BoughQuadBrush b) {
    if (a.depth_tested != b.depth_tested) return false;
    return !a.texture || !b.texture || (a.texture == b.texture && a.pixelated == b.pixelated);
}

// The last batch if the next quad can join it, or else a new one. NULL if memory runs out.
static BoughQuadBatch *open_batch(BoughCanvas *canvas, BoughPixelBox clip) {
    size_t count = canvas->batches.count;
    if (count > 0) {
        BoughQuadBatch *last = &canvas->batches.items[count - 1];
        if (memcmp(&last->clip, &clip, sizeof clip) == 0 &&
            go_together(last->brush, canvas->brush)) {
            if (canvas->brush.texture) last->brush = canvas->brush;
            return last;
        }
    }
    BoughQuadBatch fresh = {.clip = clip, .brush = canvas->brush};
    return BOUGH_PUSH(canvas->batches, fresh) ? &canvas->batches.items[count] : NULL;
}

BoughVec4 bough_color_or_white(BoughVec4 color) {
    bool unset = color.x == 0 && color.y == 0 && color.z == 0 && color.w == 0;
    return unset ? (BoughVec4){1, 1, 1, 1} : color;
}

static uint8_t to_byte(float fraction) {
    return (uint8_t)(fraction >= 1 ? 255 : fraction > 0 ? fraction * 255 + 0.5F : 0);
}

void bough_canvas_quad(BoughCanvas *canvas, const BoughQuadVertex corners[4], BoughVec4 shape,
                       BoughVec4 color) {
    BoughPixelBox clip = bough_canvas_clip(canvas);
    if (is_outside(corners, clip)) return;
    BoughQuadBatch *batch = open_batch(canvas, clip);
    if (!batch || !BOUGH_RESERVE(canvas->vertices, canvas->vertices.count + 4)) {
        canvas->out_of_memory = true;
        return;
    }
    const uint8_t bytes[] = {to_byte(color.x), to_byte(color.y), to_byte(color.z),
                             to_byte(color.w)};
    for (size_t i = 0; i < 4; i++) {
        BoughQuadVertex *vertex = &canvas->vertices.items[canvas->vertices.count++];
        *vertex = corners[i];
        memcpy(vertex->shape, &shape, sizeof shape);
        memcpy(vertex->color, bytes, sizeof bytes);
    }
    batch->quads++;
}

static void add_box(BoughCanvas *canvas, BoughRect rect, float radius, float border,
                    BoughVec4 color) {
    if (!(rect.width > 0 && rect.height > 0)) return;
    float scale = canvas->size.scale;
    float left = roundf(rect.x * scale), top = roundf(rect.y * scale);
    float right = fmaxf(roundf((rect.x + rect.width) * scale), left + 1);
    float bottom = fmaxf(roundf((rect.y + rect.height) * scale), top + 1);
    float u = (right - left) / 2, v = (bottom - top) / 2;
    const BoughQuadVertex corners[] = {{.x = left, .y = top, .u = -u, .v = -v},
                                       {.x = right, .y = top, .u = u, .v = -v},
                                       {.x = right, .y = bottom, .u = u, .v = v},
                                       {.x = left, .y = bottom, .u = -u, .v = v}};
    BoughVec4 shape = {u, v, fminf(fmaxf(radius * scale, 0), fminf(u, v)), border};
    if (shape.z == 0 && border == 0) shape.x = BOUGH_QUAD_SOLID;
    bough_canvas_quad(canvas, corners, shape, color);
}

void bough_canvas_fill(BoughCanvas *canvas, BoughRect rect, float radius, BoughVec4 color) {
    add_box(canvas, rect, radius, 0, color);
}

void bough_canvas_outline(BoughCanvas *canvas, BoughRect rect, float radius, float thickness,
                          BoughVec4 color) {
    add_box(canvas, rect, radius, fmaxf(1, roundf(thickness * canvas->size.scale)), color);
}

void bough_canvas_deep_line(BoughCanvas *canvas, BoughVec3 from, BoughVec3 to, float thickness,
                            BoughVec4 color) {
    float dx = to.x - from.x, dy = to.y - from.y, length = sqrtf(dx * dx + dy * dy);
    BoughVec2 along = length > 0 ? (BoughVec2){dx / length, dy / length} : (BoughVec2){1, 0};
    float half = fmaxf(thickness, 1) / 2, margin = half + 0.5F; // room for the soft edge
    BoughQuadVertex corners[4];
    for (size_t i = 0; i < 4; i++) {
        BoughVec3 end = i < 2 ? from : to;
        float out = i < 2 ? -margin : margin, side = i == 0 || i == 3 ? -margin : margin;
        corners[i] = (BoughQuadVertex){.x = end.x + along.x * out - along.y * side,
                                       .y = end.y + along.y * out + along.x * side,
                                       .depth = end.z,
                                       .u = copysignf(length / 2, out) + out,
                                       .v = side};
    }
    bough_canvas_quad(canvas, corners, (BoughVec4){length / 2 + half, half, half, 0}, color);
}

void bough_canvas_line(BoughCanvas *canvas, BoughVec2 from, BoughVec2 to, float thickness,
                       BoughVec4 color) {
    float scale = canvas->size.scale;
    bough_canvas_deep_line(canvas, (BoughVec3){from.x * scale, from.y * scale, 0},
                           (BoughVec3){to.x * scale, to.y * scale, 0}, thickness * scale, color);
}

void bough_canvas_triangle(BoughCanvas *canvas, BoughVec2 a, BoughVec2 b, BoughVec2 c,
                           BoughVec4 color) {
    const BoughVec2 points[] = {a, b, c, c};
    BoughQuadVertex corners[4];
    for (size_t i = 0; i < 4; i++)
        corners[i] = (BoughQuadVertex){.x = points[i].x * canvas->size.scale,
                                       .y = points[i].y * canvas->size.scale};
    bough_canvas_quad(canvas, corners, (BoughVec4){.x = BOUGH_QUAD_SOLID}, color);
}
