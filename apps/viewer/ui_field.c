// Fields to type text and numbers in.
#include "ui.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float PADDING = 6;

void ui_focus(Ui *ui, Id id, const char *text) {
    if (text != ui->typed) snprintf(ui->typed, sizeof ui->typed, "%s", text);
    ui->focus = id;
    ui->anchor = 0;
    ui->caret = strlen(ui->typed);
    ui->focus_seen = true;
    ui->focus_next = ui->altered = false;
}

char ui_shortcut_letter(const BoughEvent *event) {
    bool is_digit = event->button >= '0' && event->button <= '9';
    if (!is_digit && event->character && event->character < 128) return (char)event->character;
    bool prints = event->button > BOUGH_KEY_SPACE && event->button < BOUGH_KEY_ESCAPE;
    return (char)(prints ? event->button : 0);
}

static bool is_clipboard_key(const BoughEvent *event) {
    char letter = ui_shortcut_letter(event);
    return event->modifiers & BOUGH_MODIFIER_CONTROL && letter && strchr("acvx", letter);
}

bool ui_interrupts_typing(const Ui *ui, const BoughEvent *event) {
    if (!ui->focus.owner) return false;
    if (event->kind == BOUGH_EVENT_CLOSE || event->kind == BOUGH_EVENT_DROP) return true;
    if (event->kind != BOUGH_EVENT_PRESS) return false;
    if (event->button >= BOUGH_MOUSE_LEFT)
        return !bough_rect_contains(ui->focus_area, event->position);
    return (event->button >= BOUGH_KEY_F1 && event->button <= BOUGH_KEY_F12) ||
           (event->modifiers & BOUGH_MODIFIER_CONTROL && ui_shortcut_letter(event) &&
            !is_clipboard_key(event));
}

static size_t next_character(const char *text, size_t at) {
    if (text[at]) at++;
    while ((text[at] & 0xC0) == 0x80) at++;
    return at;
}

size_t previous_character(const char *text, size_t at) {
    while (at && (text[--at] & 0xC0) == 0x80) continue;
    return at;
}

static size_t selection_start(const Ui *ui) {
    return ui->caret < ui->anchor ? ui->caret : ui->anchor;
}

static size_t selection_end(const Ui *ui) {
    return ui->caret + ui->anchor - selection_start(ui);
}

size_t line_start(const char *text, size_t at) {
    while (at && text[at - 1] != '\n') at--;
    return at;
}

static Typing replace_selection(Ui *ui, TypedText into, const char *text) {
    size_t start = selection_start(ui), end = selection_end(ui),
           length = strcspn(text, into.has_lines ? "" : "\r\n");
    size_t tail = strlen(into.text + end) + 1;
    if (start + length + tail > into.room) return TYPING_NONE;
    memmove(into.text + start + length, into.text + end, tail);
    memcpy(into.text + start, text, length);
    ui->caret = ui->anchor = start + length;
    ui->altered = true;
    return TYPING_ALTERED;
}

static Typing use_clipboard(Ui *ui, TypedText into, char letter) {
    if (letter == 'v') return replace_selection(ui, into, bough_window_clipboard(ui->window));
    if (letter == 'a') {
        ui->anchor = 0;
        ui->caret = strlen(into.text);
        return TYPING_NONE;
    }
    char *end = into.text + selection_end(ui), kept = *end;
    *end = '\0';
    bough_window_set_clipboard(ui->window, into.text + selection_start(ui));
    *end = kept;
    return letter == 'x' ? replace_selection(ui, into, "") : TYPING_NONE;
}

static Typing take_key(Ui *ui, TypedText into, const BoughEvent *event) {
    bool extends = event->modifiers & BOUGH_MODIFIER_SHIFT, selected = ui->caret != ui->anchor;
    size_t before = previous_character(into.text, ui->caret);
    size_t after = next_character(into.text, ui->caret);
    if (is_clipboard_key(event)) return use_clipboard(ui, into, ui_shortcut_letter(event));
    switch (event->button) {
    case BOUGH_KEY_ENTER:
    case BOUGH_KEY_KEYPAD_ENTER:
        return into.has_lines ? replace_selection(ui, into, "\n") : TYPING_ENTERED;
    case BOUGH_KEY_TAB:
        if (into.has_lines) return replace_selection(ui, into, "    ");
        ui->focus_next = true;
        return TYPING_LEFT;
    case BOUGH_KEY_ESCAPE: ui->focus = (Id){0}; return TYPING_NONE;
    case BOUGH_KEY_BACKSPACE:
    case BOUGH_KEY_DELETE:
        if (!selected) ui->anchor = event->button == BOUGH_KEY_DELETE ? after : before;
        return replace_selection(ui, into, "");
    case BOUGH_KEY_LEFT: ui->caret = selected && !extends ? selection_start(ui) : before; break;
    case BOUGH_KEY_RIGHT: ui->caret = selected && !extends ? selection_end(ui) : after; break;
    case BOUGH_KEY_HOME: ui->caret = line_start(into.text, ui->caret); break;
    case BOUGH_KEY_END: ui->caret += strcspn(into.text + ui->caret, "\n"); break;
    default: return TYPING_NONE;
    }
    if (!extends) ui->anchor = ui->caret;
    return TYPING_NONE;
}

Typing ui_type(Ui *ui, TypedText into) {
    const BoughEvent *event = &ui->event;
    if (ui->leaving) return TYPING_LEFT;
    bool is_text = ui_event(ui, BOUGH_EVENT_TEXT) != NULL;
    bool is_key = ui_event(ui, BOUGH_EVENT_PRESS) && event->button < BOUGH_MOUSE_LEFT &&
                  event->button != BOUGH_KEY_UP && event->button != BOUGH_KEY_DOWN;
    if (!is_text && !is_key) return TYPING_NONE;
    ui->has_event = false;
    return is_text ? replace_selection(ui, into, event->text) : take_key(ui, into, event);
}

static float width_before(Ui *ui, size_t end) {
    char kept = ui->typed[end];
    ui->typed[end] = '\0';
    float width = ui_text_width(ui, ui->typed);
    ui->typed[end] = kept;
    return width;
}

static size_t caret_at(Ui *ui, float x) {
    size_t at = 0;
    while (ui->typed[at] && width_before(ui, at) + 3 < x) at = next_character(ui->typed, at);
    return at;
}

static Typing type_in(Ui *ui, Id id, BoughRect area) {
    ui->focus_seen = true;
    ui->focus_area = area;
    Typing result = ui_type(ui, (TypedText){ui->typed, sizeof ui->typed, false});
    if (result >= TYPING_LEFT) ui->focus = (Id){0};

    BoughRect line = inset(area, PADDING, 3);
    line.x -= fmaxf(width_before(ui, ui->caret) - line.width, 0);
    Touch touch = ui_touch(ui, id, area);
    if (touch.pressed || touch.moved) ui->caret = caret_at(ui, ui->event.position.x - line.x);
    if (touch.pressed) ui->anchor = ui->caret;

    bough_canvas_fill(ui->canvas, area, 4, theme.well);
    bough_canvas_outline(ui->canvas, area, 4, 1, theme.accent);
    bough_canvas_push_clip(ui->canvas, inset(area, 2, 0));
    float from = width_before(ui, selection_start(ui)), to = width_before(ui, selection_end(ui));
    bough_canvas_fill(ui->canvas,
                      (BoughRect){line.x + from, line.y, fmaxf(to - from, 1), line.height}, 0,
                      to > from ? theme.chosen : theme.text);
    line.width = 1e6F;
    ui_text(ui, line, ui->typed, theme.text, 0);
    bough_canvas_pop_clip(ui->canvas);
    return result;
}

static Touch rest(Ui *ui, Id id, BoughRect area) {
    Touch touch = ui_touch(ui, id, area);
    bough_canvas_fill(ui->canvas, area, 4, theme.well);
    if (touch.hovered || touch.held) bough_canvas_outline(ui->canvas, area, 4, 1, theme.hover);
    return touch;
}

Typing ui_field(Ui *ui, Id id, BoughRect area, const char *text, const char *hint) {
    if (same_id(ui->focus, id)) return type_in(ui, id, area);
    if (rest(ui, id, area).clicked || ui->focus_next) ui_focus(ui, id, text);
    ui_text(ui, inset(area, PADDING, 0), *text ? text : hint,
            *text ? theme.text : faded(theme.dim, 0.7F), 0);
    return TYPING_NONE;
}

const char *short_number(double number) {
    static char text[32];
    double size = fabs(number);
    if (size < 1e-7) return "0";
    snprintf(text, sizeof text, size < 0.1 ? "%.2g" : size < 1 ? "%.3g" : "%.4g", number);
    if (size >= 1000 && size < 1e7) snprintf(text, sizeof text, "%.0f", number);
    return text;
}

static bool read_typed(Ui *ui, double *number, const NumberStyle *style) {
    char *end;
    double read = strtod(ui->typed, &end);
    bool is_number = end != ui->typed && fabs(read) <= FLT_MAX;
    if (end[strspn(end, " ")] || !(is_number || (end == ui->typed && style->optional))) {
        ui->complaint = "That is not a number; write one such as 1.5 or -2e3";
        return false;
    }
    *number = is_number ? read : NAN;
    return true;
}

// The step grows with the number, in powers of ten so that the results stay round.
static double dragged_number(double start, float points, const NumberStyle *style) {
    double step = fmax(style->step, pow(10, floor(log10(fabs(start) / 100))));
    double number = round(start / step + points) * step;
    if (style->whole) number = round(number);
    return style->min < style->max ? fmin(fmax(number, style->min), style->max) : number;
}

static void draw_number(Ui *ui, BoughRect area, double number, const NumberStyle *style) {
    char text[64];
    const char *unit = style->unit ? style->unit : "";
    if (style->steady || style->whole)
        snprintf(text, sizeof text, "%.*f%s", style->whole ? 0 : 3, number, unit);
    else
        snprintf(text, sizeof text, "%s%s", short_number(number), unit);
    if (style->stripe.w > 0)
        bough_canvas_fill(ui->canvas, (BoughRect){area.x, area.y + 4, 2, area.height - 8}, 1,
                          style->stripe);
    bool unset = isnan(number) && style->optional;
    ui_text(ui, inset(area, 2, 0), unset ? "unset" : text, unset ? theme.dim : theme.text, 0.5F);
}

bool ui_number(Ui *ui, Id id, BoughRect area, double *number, const NumberStyle *style) {
    if (same_id(ui->focus, id))
        return type_in(ui, id, area) >= TYPING_LEFT && ui->altered && read_typed(ui, number, style);
    Touch touch = rest(ui, id, area);
    if (touch.pressed) ui->drag_start = isfinite(*number) ? *number : 0;
    if (touch.moved) *number = dragged_number(ui->drag_start, touch.total.x, style);
    if ((touch.clicked && !ui->dragged) || ui->focus_next) {
        char text[32] = "";
        if (!isnan(*number)) snprintf(text, sizeof text, style->whole ? "%.10g" : "%.7g", *number);
        ui_focus(ui, id, text);
    }
    draw_number(ui, area, *number, style);
    return touch.moved;
}
