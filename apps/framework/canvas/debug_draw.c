#include "debug_draw.h"

#include "../../../object/containers/vector_internal.h"
#include "canvas_internal.h"

#include <math.h>
#include <string.h>

enum {
    CIRCLE_SEGMENTS = 40
};

typedef struct Pen {
    float thickness;
    bool hidden_by_scene;
} Pen;

typedef struct Line {
    BoughVec3 from, to;
    BoughVec4 color;
    Pen pen;
} Line;

typedef struct Label {
    BoughVec3 position;
    BoughVec4 color;
    size_t text; // where it starts in `texts`
} Label;

struct BoughDebugDraw {
    BOUGH_VECTOR(Line) lines;
    BOUGH_VECTOR(Label) labels;
    BOUGH_VECTOR(char) texts;
    Pen pen;
    BoughVec2 circle[CIRCLE_SEGMENTS];
};

BoughDebugDraw *bough_debug_draw_new(void) {
    BoughDebugDraw *debug = bough_allocate(1, sizeof *debug);
    if (!debug) return NULL;
    for (size_t i = 0; i < CIRCLE_SEGMENTS; i++) {
        double angle = 2 * BOUGH_PI * (double)i / CIRCLE_SEGMENTS;
        debug->circle[i] = (BoughVec2){(float)cos(angle), (float)sin(angle)};
    }
    bough_debug_clear(debug);
    return debug;
}

void bough_debug_draw_free(BoughDebugDraw *debug) {
    if (!debug) return;
    bough_free(debug->lines.items);
    bough_free(debug->labels.items);
    bough_free(debug->texts.items);
    bough_free(debug);
}

void bough_debug_clear(BoughDebugDraw *debug) {
    debug->lines.count = debug->labels.count = debug->texts.count = 0;
    debug->pen = (Pen){1.5F, false};
}

void bough_debug_pen(BoughDebugDraw *debug, float thickness, bool hidden_by_scene) {
    debug->pen = (Pen){thickness, hidden_by_scene};
}

void bough_debug_line(BoughDebugDraw *debug, BoughVec3 from, BoughVec3 to, BoughVec4 color) {
    (void)BOUGH_PUSH(debug->lines, (Line){from, to, color, debug->pen});
}

// Two vectors of this length, at right angles to `axis` and to each other.
static void across(BoughVec3 axis, float length, BoughVec3 *u, BoughVec3 *v) {
    BoughQuat turn = bough_quat_between(bough_vec3(0, 0, 1), axis);
    *u = bough_quat_rotate(turn, bough_vec3(length, 0, 0));
    *v = bough_quat_rotate(turn, bough_vec3(0, length, 0));
}

static BoughVec3 on_circle(BoughVec3 center, BoughVec3 u, BoughVec3 v, BoughVec2 at) {
    return bough_vec3_add(center,
                          bough_vec3_add(bough_vec3_scale(u, at.x), bough_vec3_scale(v, at.y)));
}

void bough_debug_arrow(BoughDebugDraw *debug, BoughVec3 from, BoughVec3 to, BoughVec4 color) {
    BoughVec3 shaft = bough_vec3_sub(to, from), neck = bough_vec3_lerp(from, to, 0.85F), u, v;
    across(shaft, bough_vec3_length(shaft) * 0.05F, &u, &v);
    bough_debug_line(debug, from, to, color);
    for (size_t i = 0; i < CIRCLE_SEGMENTS; i += CIRCLE_SEGMENTS / 4)
        bough_debug_line(debug, on_circle(neck, u, v, debug->circle[i]), to, color);
}

void bough_debug_box(BoughDebugDraw *debug, BoughVec3 low, BoughVec3 high,
                     const BoughAffine *transform, BoughVec4 color) {
    BoughVec3 corners[8];
    for (size_t i = 0; i < 8; i++) {
        corners[i] =
            bough_vec3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
        if (transform) corners[i] = bough_affine_point(transform, corners[i]);
        for (size_t axis = 1; axis < 8; axis *= 2)
            if (i & axis) bough_debug_line(debug, corners[i - axis], corners[i], color);
    }
}

void bough_debug_circle(BoughDebugDraw *debug, BoughVec3 center, BoughVec3 normal, float radius,
                        BoughVec4 color) {
    BoughVec3 u, v;
    across(normal, radius, &u, &v);
    BoughVec3 from = on_circle(center, u, v, debug->circle[CIRCLE_SEGMENTS - 1]);
    for (size_t i = 0; i < CIRCLE_SEGMENTS; i++) {
        BoughVec3 to = on_circle(center, u, v, debug->circle[i]);
        bough_debug_line(debug, from, to, color);
        from = to;
    }
}

static const BoughVec3 unit_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

void bough_debug_sphere(BoughDebugDraw *debug, BoughBound sphere, BoughVec4 color) {
    for (size_t i = 0; i < 3 && sphere.radius >= 0; i++)
        bough_debug_circle(debug, sphere.center, unit_axes[i], sphere.radius, color);
}

void bough_debug_axes(BoughDebugDraw *debug, const BoughAffine *transform, float length) {
    static const BoughVec4 colors[] = {
        {1, 0.3F, 0.3F, 1}, {0.4F, 0.9F, 0.3F, 1}, {0.3F, 0.55F, 1, 1}};
    for (size_t i = 0; i < 3; i++)
        bough_debug_arrow(debug, bough_affine_column(transform, 3),
                          bough_affine_point(transform, bough_vec3_scale(unit_axes[i], length)),
                          colors[i]);
}

void bough_debug_label(BoughDebugDraw *debug, BoughVec3 position, const char *text,
                       BoughVec4 color) {
    size_t start = debug->texts.count, size = strlen(text) + 1;
    if (!BOUGH_RESERVE(debug->texts, start + size)) return;
    if (!BOUGH_PUSH(debug->labels, (Label){position, color, start})) return;
    memcpy(debug->texts.items + start, text, size);
    debug->texts.count += size;
}

// In doubles, since a long line that passes near the eye loses most of its digits in clipping.
typedef struct ClipPoint {
    double at[4];
} ClipPoint;

static ClipPoint to_clip(const float matrix[16], BoughVec3 point) {
    ClipPoint clip;
    for (size_t i = 0; i < 4; i++)
        clip.at[i] = (double)matrix[i] * point.x + (double)matrix[4 + i] * point.y +
                     (double)matrix[8 + i] * point.z + matrix[12 + i];
    return clip;
}

// Cuts a line to the view. False if nothing is left. The near and far planes may have been fitted
// to the scene alone, so they count only for what needs a depth.
static bool clip_line(ClipPoint *from, ClipPoint *to, bool needs_depth) {
    if (!needs_depth) from->at[2] = to->at[2] = 0;
    for (size_t plane = 0; plane < 6; plane++) {
        double sign = plane & 1 ? -1 : 1;
        double a = from->at[3] + sign * from->at[plane / 2];
        double b = to->at[3] + sign * to->at[plane / 2];
        if (a >= 0 && b >= 0) continue;
        if (!(a >= 0) && !(b >= 0)) return false;
        ClipPoint *outside = a < 0 ? from : to;
        for (size_t i = 0; i < 4; i++)
            outside->at[i] = from->at[i] + (to->at[i] - from->at[i]) * (a / (a - b));
    }
    return from->at[3] > 0 && to->at[3] > 0;
}

static BoughVec3 to_canvas(ClipPoint clip, BoughRect viewport, float scale) {
    float x = (float)(clip.at[0] / clip.at[3]), y = (float)(clip.at[1] / clip.at[3]);
    return bough_vec3((viewport.x + (1 + x) / 2 * viewport.width) * scale,
                      (viewport.y + (1 - y) / 2 * viewport.height) * scale,
                      (float)(clip.at[2] / clip.at[3]));
}

void bough_debug_draw(const BoughDebugDraw *debug, BoughCanvas *canvas,
                      const float view_projection[16], BoughRect viewport) {
    float scale = canvas->size.scale;
    bough_canvas_push_clip(canvas, viewport);
    for (size_t i = 0; i < debug->lines.count; i++) {
        const Line *line = &debug->lines.items[i];
        ClipPoint from = to_clip(view_projection, line->from);
        ClipPoint to = to_clip(view_projection, line->to);
        if (!clip_line(&from, &to, line->pen.hidden_by_scene)) continue;
        canvas->brush.depth_tested = line->pen.hidden_by_scene;
        bough_canvas_deep_line(canvas, to_canvas(from, viewport, scale),
                               to_canvas(to, viewport, scale), line->pen.thickness * scale,
                               line->color);
    }
    canvas->brush.depth_tested = false;
    for (size_t i = 0; i < debug->labels.count; i++) {
        const Label *label = &debug->labels.items[i];
        ClipPoint clip = to_clip(view_projection, label->position), same = clip;
        if (!clip_line(&clip, &same, false)) continue;
        BoughVec3 at = to_canvas(clip, viewport, 1);
        BoughTextStyle style = {
            .size = 12, .color = label->color, .anchor = {0.5F, 1}, .shadow = true};
        bough_canvas_text(canvas, (BoughVec2){at.x, at.y}, debug->texts.items + label->text,
                          &style);
    }
    bough_canvas_pop_clip(canvas);
}
