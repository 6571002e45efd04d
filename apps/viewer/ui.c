#include "ui.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define RGB(hex)                                                                                   \
    { ((hex) >> 16) / 255.0F, ((hex) >> 8 & 255) / 255.0F, ((hex)&255) / 255.0F, 1 }

const Theme theme = {.bar = RGB(0x17191F),
                     .panel = RGB(0x1F2229),
                     .well = RGB(0x14161B),
                     .control = RGB(0x30353F),
                     .hover = RGB(0x3D4452),
                     .edge = RGB(0x0E0F13),
                     .chosen = RGB(0x2F5590),
                     .shade = {0, 0, 0, 0.5F},
                     .text = RGB(0xE2E6ED),
                     .dim = RGB(0x959EAE),
                     .accent = RGB(0x6BA6FF),
                     .key = RGB(0xFFC24D),
                     .warning = RGB(0xFFA45C),
                     .bad = RGB(0xFF6B62),
                     .axes = {RGB(0xF2595C), RGB(0x7ACC52), RGB(0x5294FF), RGB(0xD9D9E0)}};

static const float TEXT_SIZE = 12.5F, CORNER = 4, LEAST_DRAG = 4;

void ui_begin(Ui *ui, const BoughEvent *event) {
    bough_canvas_begin(ui->canvas, bough_window_size(ui->window));
    if (event) ui->event = *event;
    ui->has_event = event != NULL;
    ui->is_drawn = !event;
    if (ui->is_drawn)
        controls_begin(&ui->controls, bough_window_size(ui->window).scale, ui->event.position);
    ui->clip = bough_canvas_area(ui->canvas);
    ui->tip = ui->complaint = NULL;
    ui->blocked = ui->focus_seen = false;
}

void ui_end(Ui *ui) {
    if (ui->event.kind == BOUGH_EVENT_RELEASE && ui->event.button == ui->held_by) {
        ui->held = (Id){0};
        ui->held_by = BOUGH_BUTTON_NONE;
    }
    if (!ui->focus_seen) ui->focus = (Id){0};
    ui->focus_next = ui->leaving = false;
}

void ui_reset(Ui *ui) {
    ui->held = ui->focus = (Id){0};
    ui->held_by = BOUGH_BUTTON_NONE;
}

bool same_id(Id a, Id b) {
    return a.owner == b.owner && a.part == b.part && a.index == b.index;
}

BoughRect cut_left(BoughRect *from, float width) {
    BoughRect strip = {from->x, from->y, fminf(width, from->width), from->height};
    from->x += strip.width;
    from->width -= strip.width;
    return strip;
}

BoughRect cut_right(BoughRect *from, float width) {
    width = fminf(width, from->width);
    from->width -= width;
    return (BoughRect){from->x + from->width, from->y, width, from->height};
}

BoughRect cut_top(BoughRect *from, float height) {
    BoughRect strip = {from->x, from->y, from->width, fminf(height, from->height)};
    from->y += strip.height;
    from->height -= strip.height;
    return strip;
}

BoughRect cut_bottom(BoughRect *from, float height) {
    height = fminf(height, from->height);
    from->height -= height;
    return (BoughRect){from->x, from->y + from->height, from->width, height};
}

BoughRect inset(BoughRect rect, float x, float y) {
    return (BoughRect){rect.x + x, rect.y + y, fmaxf(rect.width - 2 * x, 0),
                       fmaxf(rect.height - 2 * y, 0)};
}

BoughVec2 middle_of(BoughRect rect) {
    return (BoughVec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

BoughVec4 faded(BoughVec4 color, float opacity) {
    color.w *= opacity;
    return color;
}

void ui_clip(Ui *ui, BoughRect area) {
    bough_canvas_push_clip(ui->canvas, area);
    ui->clip = area;
}

void ui_unclip(Ui *ui) {
    bough_canvas_pop_clip(ui->canvas);
    ui->clip = bough_canvas_area(ui->canvas);
}

const BoughEvent *ui_event(const Ui *ui, BoughEventKind kind) {
    return ui->has_event && !ui->blocked && ui->event.kind == kind ? &ui->event : NULL;
}

bool ui_key(Ui *ui, BoughButton key) {
    if (!ui_event(ui, BOUGH_EVENT_PRESS)) return false;
    bool is_enter = key == BOUGH_KEY_ENTER && ui->event.button == BOUGH_KEY_KEYPAD_ENTER;
    if (ui->event.button != key && !is_enter) return false;
    ui->has_event = false;
    return true;
}

bool ui_hovers(const Ui *ui, BoughRect area) {
    return !ui->blocked && !ui->held_by && bough_rect_contains(area, ui->event.position) &&
           bough_rect_contains(ui->clip, ui->event.position);
}

float ui_wheel(Ui *ui, BoughRect area) {
    if (!ui_event(ui, BOUGH_EVENT_WHEEL) || !ui_hovers(ui, area)) return 0;
    ui->has_event = false;
    return ui->event.delta.y;
}

void ui_tip(Ui *ui, BoughRect area, const char *tip) {
    if (ui_hovers(ui, area)) ui->tip = tip;
}

Touch ui_touch(Ui *ui, Id id, BoughRect area) {
    const BoughEvent *event = &ui->event;
    Touch touch = {.hovered = ui_hovers(ui, area)};
    if (touch.hovered && ui_event(ui, BOUGH_EVENT_PRESS) && event->button >= BOUGH_MOUSE_LEFT &&
        event->button <= BOUGH_MOUSE_MIDDLE) {
        touch.pressed = true;
        ui->held = id;
        ui->held_by = event->button;
        ui->pressed_at = event->position;
        ui->dragged = ui->has_event = false;
    }
    touch.held = ui->held_by && same_id(ui->held, id);
    if (!touch.held) return touch;
    touch.total =
        (BoughVec2){event->position.x - ui->pressed_at.x, event->position.y - ui->pressed_at.y};
    if (ui_event(ui, BOUGH_EVENT_MOVE)) {
        touch.delta = ui->dragged ? event->delta : touch.total;
        touch.moved = ui->dragged |= hypotf(touch.total.x, touch.total.y) >= LEAST_DRAG;
    }
    touch.clicked = ui_event(ui, BOUGH_EVENT_RELEASE) && event->button == BOUGH_MOUSE_LEFT &&
                    ui->held_by == BOUGH_MOUSE_LEFT && bough_rect_contains(area, event->position);
    return touch;
}

BoughRect ui_named(Ui *ui, BoughRect area, const char *format, ...) {
    if (!ui->controls.path || !ui->is_drawn || !bough_rect_contains(ui->clip, middle_of(area)))
        return area;
    char name[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    controls_add(&ui->controls, name, area);
    return area;
}

static float draw_line(Ui *ui, BoughRect area, const char *text, BoughTextStyle style) {
    if (area.width < 8) return 0;
    style.size = TEXT_SIZE;
    style.anchor.y = 0.5F;
    style.max_width = area.width;
    BoughVec2 at = {area.x + area.width * style.anchor.x, area.y + area.height / 2};
    return bough_canvas_text(ui->canvas, at, text, &style).x;
}

float ui_text(Ui *ui, BoughRect area, const char *text, BoughVec4 color, float align) {
    return draw_line(ui, area, text, (BoughTextStyle){.color = color, .anchor.x = align});
}

float ui_bold(Ui *ui, BoughRect area, const char *text, BoughVec4 color) {
    return draw_line(ui, area, text, (BoughTextStyle){.color = color, .face = BOUGH_FACE_BOLD});
}

float ui_paragraph(Ui *ui, BoughRect area, const char *text, BoughVec4 color) {
    BoughTextStyle style = {
        .size = TEXT_SIZE, .color = color, .max_width = fmaxf(area.width, 40), .wrap = true};
    if (color.w == 0) return bough_canvas_measure(ui->canvas, text, &style).y;
    return bough_canvas_text(ui->canvas, (BoughVec2){area.x, area.y}, text, &style).y;
}

float ui_text_width(Ui *ui, const char *text) {
    return bough_canvas_measure(ui->canvas, text, &(BoughTextStyle){.size = TEXT_SIZE}).x;
}

// Up to two triangles, and two strokes of one thickness.
typedef struct IconShape {
    BoughVec2 triangles[2][3], strokes[2][2];
    float thickness;
} IconShape;

static const IconShape icons[] = {
    [ICON_PLAY] = {.triangles = {{{-4, -6}, {6, 0}, {-4, 6}}}},
    [ICON_PAUSE] = {.strokes = {{{-3, -5}, {-3, 5}}, {{3, -5}, {3, 5}}}, .thickness = 3},
    [ICON_BACK] = {.strokes = {{{2, -4}, {-2, 0}}, {{-2, 0}, {2, 4}}}, .thickness = 1.6F},
    [ICON_FORWARD] = {.strokes = {{{-2, -4}, {2, 0}}, {{2, 0}, {-2, 4}}}, .thickness = 1.6F},
    [ICON_REWIND] = {{{{5, -5}, {-3, 0}, {5, 5}}}, {{{-4, -5}, {-4, 5}}}, 2},
    [ICON_CLOSED] = {.triangles = {{{-2, -4}, {3, 0}, {-2, 4}}}},
    [ICON_OPEN] = {.triangles = {{{-4, -2}, {4, -2}, {0, 3}}}},
    [ICON_UP] = {.triangles = {{{-4, 2}, {4, 2}, {0, -3}}}},
    [ICON_KEY] = {.triangles = {{{-5, 0}, {0, -5}, {5, 0}}, {{-5, 0}, {5, 0}, {0, 5}}}},
    [ICON_CROSS] = {.strokes = {{{-3, -3}, {3, 3}}, {{-3, 3}, {3, -3}}}, .thickness = 1.5F},
    [ICON_TICK] = {.strokes = {{{-4, 0}, {-1, 3}}, {{-1, 3}, {4, -3}}}, .thickness = 1.8F},
    [ICON_DOT] = {.strokes = {{{-0.1F, 0}, {0.1F, 0}}}, .thickness = 4},
};

static BoughVec2 plus(BoughVec2 a, BoughVec2 b) {
    return (BoughVec2){a.x + b.x, a.y + b.y};
}

void ui_icon(Ui *ui, BoughVec2 middle, Icon icon, BoughVec4 color) {
    for (size_t i = 0; i < 2; i++) {
        const BoughVec2 *corners = icons[icon].triangles[i], *ends = icons[icon].strokes[i];
        if (corners[0].x != 0)
            bough_canvas_triangle(ui->canvas, plus(middle, corners[0]), plus(middle, corners[1]),
                                  plus(middle, corners[2]), color);
        if (ends[0].x != 0)
            bough_canvas_line(ui->canvas, plus(middle, ends[0]), plus(middle, ends[1]),
                              icons[icon].thickness, color);
    }
}

void ui_card(Ui *ui, BoughRect area, BoughVec4 edge) {
    for (int spread = 2; spread <= 6; spread += 2) {
        BoughRect shadow = inset(area, (float)-spread, (float)-spread);
        shadow.y += 2;
        bough_canvas_fill(ui->canvas, shadow, (float)(6 + spread), faded(theme.shade, 0.16F));
    }
    bough_canvas_fill(ui->canvas, area, 6, theme.panel);
    bough_canvas_outline(ui->canvas, area, 6, 1, edge);
}

static bool pressable(Ui *ui, Id id, BoughRect area, BoughVec4 resting, bool on) {
    Touch touch = ui_touch(ui, id, area);
    BoughVec4 color = on ? theme.chosen : touch.hovered || touch.held ? theme.hover : resting;
    if (color.w > 0) bough_canvas_fill(ui->canvas, area, CORNER, color);
    return touch.clicked;
}

bool ui_button(Ui *ui, Id id, BoughRect area, const char *label, bool on) {
    bool clicked = pressable(ui, id, area, theme.control, on);
    ui_text(ui, inset(area, 2, 0), label, theme.text, 0.5F);
    return clicked;
}

bool ui_list_row(Ui *ui, Id id, BoughRect area, bool chosen) {
    return pressable(ui, id, area, (BoughVec4){0}, chosen);
}

bool ui_icon_button(Ui *ui, Id id, BoughRect area, Icon icon, BoughVec4 color) {
    bool clicked = ui_list_row(ui, id, area, false);
    ui_icon(ui, middle_of(area), icon, color);
    return clicked;
}

bool ui_drop_down(Ui *ui, Id id, BoughRect area, const char *label) {
    bool clicked = pressable(ui, id, area, theme.control, false);
    ui_icon(ui, middle_of(cut_right(&area, 20)), ICON_OPEN, theme.dim);
    cut_left(&area, 7);
    ui_text(ui, area, label, theme.text, 0);
    return clicked;
}

bool ui_check_box(Ui *ui, Id id, BoughRect area, bool on) {
    bool clicked = pressable(ui, id, area, theme.control, on);
    if (on) ui_icon(ui, middle_of(area), ICON_TICK, theme.text);
    return clicked;
}

void ui_scroll(Ui *ui, BoughRect area, double height, double *offset) {
    double most = fmax(height - area.height, 0);
    *offset -= 3.0 * ROW * ui_wheel(ui, area);
    *offset = fmin(fmax(*offset, 0), most);
    if (most == 0) return;
    BoughRect track = cut_right(&area, GAP + 2), thumb = inset(track, 3, 0);
    thumb.height = fmaxf((float)(track.height / height) * track.height, ROW);
    float travel = fmaxf(track.height - thumb.height, 1);
    thumb.y += (float)(*offset / most) * travel;
    Touch touch = ui_touch(ui, (Id){.owner = offset}, track);
    float below_top = ui->event.position.y - thumb.y;
    if (touch.pressed)
        ui->drag_start = below_top >= 0 && below_top < thumb.height ? below_top : thumb.height / 2;
    if (touch.pressed || touch.moved)
        *offset =
            most * fmin(fmax((ui->event.position.y - ui->drag_start - track.y) / travel, 0), 1);
    bough_canvas_fill(ui->canvas, thumb, 2, touch.hovered || touch.held ? theme.dim : theme.hover);
}
