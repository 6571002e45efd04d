// Immediate-mode widgets. The whole interface is run once for each event, so that none is lost
// however slow the frames are, and then once more to be drawn. The first widget that wants the
// event takes it.
#pragma once

#include "controls.h"

enum {
    ROW = 22, // points
    GAP = 8,
    LONGEST_TYPED = 4096
};

typedef struct Theme {
    BoughVec4 bar, panel, well, control, hover, edge, chosen, shade;
    BoughVec4 text, dim, accent, key, warning, bad, axes[4];
} Theme;

extern const Theme theme;

// Tells a widget from all others, from pass to pass.
typedef struct Id {
    const void *owner, *part;
    size_t index;
} Id;

typedef struct Ui {
    BoughWindow *window;
    BoughCanvas *canvas;
    ControlList controls;

    BoughEvent event;
    bool has_event, is_drawn;
    bool blocked; // a menu or a dialog lies over what is being run
    BoughRect clip;
    const char *tip;       // about what is under the mouse
    const char *complaint; // about what was typed

    Id held; // by the mouse
    BoughButton held_by;
    BoughVec2 pressed_at;
    bool dragged;
    double drag_start; // the held widget's own

    Id focus;
    BoughRect focus_area;
    bool focus_seen, focus_next, leaving;
    char typed[LONGEST_TYPED];
    size_t caret, anchor; // what lies between them is selected
    bool altered;
} Ui;

typedef struct Touch {
    bool hovered, pressed, held, moved, clicked;
    BoughVec2 delta; // of this move
    BoughVec2 total; // since the press
} Touch;

typedef enum Icon {
    ICON_PLAY,
    ICON_PAUSE,
    ICON_BACK,
    ICON_FORWARD,
    ICON_REWIND,
    ICON_CLOSED,
    ICON_OPEN,
    ICON_KEY,
    ICON_CROSS,
    ICON_TICK,
    ICON_DOT,
    ICON_UP,
} Icon;

// ui.c

// `event` is NULL for the pass that is drawn.
void ui_begin(Ui *ui, const BoughEvent *event);
void ui_end(Ui *ui);
// Lets go of the mouse and the keyboard.
void ui_reset(Ui *ui);

bool same_id(Id a, Id b);
// Each takes a strip off `from`, and returns it.
BoughRect cut_left(BoughRect *from, float width);
BoughRect cut_right(BoughRect *from, float width);
BoughRect cut_top(BoughRect *from, float height);
BoughRect cut_bottom(BoughRect *from, float height);
BoughRect inset(BoughRect rect, float x, float y);
BoughVec2 middle_of(BoughRect rect);
BoughVec4 faded(BoughVec4 color, float opacity);

// Neither drawing nor the mouse reaches outside it until ui_unclip. They do not nest.
void ui_clip(Ui *ui, BoughRect area);
void ui_unclip(Ui *ui);

// This pass's event, if it is of this kind and nothing has taken it.
const BoughEvent *ui_event(const Ui *ui, BoughEventKind kind);
// Takes a press of this key.
bool ui_key(Ui *ui, BoughButton key);
// Takes the wheel's notches over the area.
float ui_wheel(Ui *ui, BoughRect area);
bool ui_hovers(const Ui *ui, BoughRect area);
void ui_tip(Ui *ui, BoughRect area, const char *tip);
Touch ui_touch(Ui *ui, Id id, BoughRect area);
// Enters the area in the list of controls, if one is wanted and it is in sight. Returns `area`.
BoughRect ui_named(Ui *ui, BoughRect area, const char *format, ...) BOUGH_PRINTF(3, 4);

// One line, cut to fit. `align` is 0 for left, 0.5 for centred and 1 for right. Returns its width.
float ui_text(Ui *ui, BoughRect area, const char *text, BoughVec4 color, float align);
float ui_bold(Ui *ui, BoughRect area, const char *text, BoughVec4 color);
// Wrapped to the area's width. Returns its height; a colour of no opacity only measures.
float ui_paragraph(Ui *ui, BoughRect area, const char *text, BoughVec4 color);
float ui_text_width(Ui *ui, const char *text);
void ui_icon(Ui *ui, BoughVec2 middle, Icon icon, BoughVec4 color);
// A floating box with a shadow.
void ui_card(Ui *ui, BoughRect area, BoughVec4 edge);

// Each is true when clicked.
bool ui_button(Ui *ui, Id id, BoughRect area, const char *label, bool on);
bool ui_icon_button(Ui *ui, Id id, BoughRect area, Icon icon, BoughVec4 color);
bool ui_drop_down(Ui *ui, Id id, BoughRect area, const char *label);
bool ui_check_box(Ui *ui, Id id, BoughRect area, bool on);
// A row of a list, of which only the background is drawn.
bool ui_list_row(Ui *ui, Id id, BoughRect area, bool chosen);
// Runs the wheel and a bar at the right of the area, for content that is `height` points high.
void ui_scroll(Ui *ui, BoughRect area, double height, double *offset);

// ui_field.c

typedef enum Typing {
    TYPING_NONE,
    TYPING_ALTERED,
    TYPING_LEFT, // with Tab or the mouse
    TYPING_ENTERED,
} Typing;

typedef struct TypedText {
    char *text;
    size_t room;
    bool has_lines;
} TypedText;

// Takes this pass's event, if it is typing, into a text that the Ui's caret is in.
Typing ui_type(Ui *ui, TypedText into);
size_t previous_character(const char *text, size_t at);
size_t line_start(const char *text, size_t at);
// A line of text to edit. Unless the result is TYPING_NONE, the new text is in ui->typed.
Typing ui_field(Ui *ui, Id id, BoughRect area, const char *text, const char *hint);
// Starts typing in that field, with all of `text` selected.
void ui_focus(Ui *ui, Id id, const char *text);
// Whether the event is for something else, so that the typing must first be ended with `leaving`.
bool ui_interrupts_typing(const Ui *ui, const BoughEvent *event);
// What the key prints in the user's layout, but for digits and other alphabets, which go by their
// place on a US keyboard. 0 if it prints nothing.
char ui_shortcut_letter(const BoughEvent *event);

typedef struct NumberStyle {
    double step;      // for each point dragged
    double min, max;  // of a drag, if min < max
    bool whole;       // no fractions
    bool optional;    // an empty field is NaN
    bool steady;      // always shows three decimals, as a running clock should
    const char *unit; // may be NULL
    BoughVec4 stripe;
} NumberStyle;

// A number to drag, or to click and type. True when it has changed.
bool ui_number(Ui *ui, Id id, BoughRect area, double *number, const NumberStyle *style);
// In a few characters. Lasts until the next call.
const char *short_number(double number);
