// Typing in the console, and drawing it.
#include "console_internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SLIDE_SECONDS 0.12

enum {
    PAGE_LINES = 8,
    MARGIN = 10,
    PROMPT_HEIGHT = 28
};

bool bough_console_is_open(const BoughConsole *console) {
    return console->open;
}

// The cursor one character to the left or right, or where it is if that is an end.
static size_t beside_cursor(const BoughConsole *console, bool right) {
    size_t at = console->cursor;
    if (right ? !console->typed[at] : at == 0) return at;
    do at = right ? at + 1 : at - 1;
    while (at > 0 && (console->typed[at] & 0xC0) == 0x80);
    return at;
}

static void replace(BoughConsole *console, size_t from, size_t to, const char *text) {
    size_t tail = strlen(console->typed + to) + 1, length = strlen(text);
    if (from + length + tail > sizeof console->typed) return;
    memmove(console->typed + from + length, console->typed + to, tail);
    for (size_t i = 0; i < length; i++) console->typed[from + i] = text[i];
    console->cursor = from + length;
}

static void recall(BoughConsole *console, size_t back) {
    if (back > console->entered || back > BOUGH_CONSOLE_HISTORY) return;
    console->recalled = back;
    replace(console, 0, strlen(console->typed),
            back ? console->history[(console->entered - back) % BOUGH_CONSOLE_HISTORY] : "");
}

static void enter(BoughConsole *console) {
    if (!console->typed[0]) return;
    char *line = console->history[console->entered++ % BOUGH_CONSOLE_HISTORY];
    memcpy(line, console->typed, sizeof console->typed);
    recall(console, 0);
    console->scroll = 0;
    bough_console_print(console, "> %s", line);
    BoughError error;
    bough_fail(&error, BOUGH_ERROR_INVALID, "the command failed");
    if (!bough_console_run(console, line, &error))
        bough_console_log(console, BOUGH_LOG_ERROR, error.message);
}

static void scroll(BoughConsole *console, double lines) {
    bough_lock(&console->lock);
    double oldest = fmin((double)console->printed, BOUGH_CONSOLE_LINES) - 1;
    bough_unlock(&console->lock);
    console->scroll = (size_t)fmax(fmin((double)console->scroll + lines, oldest), 0);
}

static void press(BoughConsole *console, BoughButton key) {
    size_t cursor = console->cursor;
    switch (key) {
    case BOUGH_KEY_ESCAPE: console->open = false; break;
    case BOUGH_KEY_ENTER:
    case BOUGH_KEY_KEYPAD_ENTER: enter(console); break;
    case BOUGH_KEY_TAB: bough_console_complete(console); break;
    case BOUGH_KEY_BACKSPACE: replace(console, beside_cursor(console, false), cursor, ""); break;
    case BOUGH_KEY_DELETE: replace(console, cursor, beside_cursor(console, true), ""); break;
    case BOUGH_KEY_LEFT: console->cursor = beside_cursor(console, false); break;
    case BOUGH_KEY_RIGHT: console->cursor = beside_cursor(console, true); break;
    case BOUGH_KEY_HOME: console->cursor = 0; break;
    case BOUGH_KEY_END: console->cursor = strlen(console->typed); break;
    case BOUGH_KEY_UP: recall(console, console->recalled + 1); break;
    case BOUGH_KEY_DOWN: recall(console, console->recalled - 1); break;
    case BOUGH_KEY_PAGE_UP: scroll(console, PAGE_LINES); break;
    case BOUGH_KEY_PAGE_DOWN: scroll(console, -PAGE_LINES); break;
    default: break;
    }
}

bool bough_console_handle(BoughConsole *console, const BoughEvent *event) {
    bool open = console->open;
    switch (event->kind) {
    case BOUGH_EVENT_PRESS:
        console->skip_text = event->button == '`';
        if (event->button == '`')
            console->open = event->repeat ? open : !open;
        else if (open)
            press(console, event->button);
        return open || console->skip_text;
    case BOUGH_EVENT_TEXT:
        if (console->skip_text) {
            console->skip_text = false;
            return true;
        }
        if (open) replace(console, console->cursor, console->cursor, event->text);
        return open;
    case BOUGH_EVENT_WHEEL:
        if (open) scroll(console, roundf(event->delta.y * 3));
        return open;
    default: return false; // releases go on, so that no key is left held
    }
}

static void draw_lines(BoughConsole *console, BoughCanvas *canvas, BoughRect area) {
    static const BoughVec4 colors[] = {[BOUGH_LOG_DEBUG] = {0.55F, 0.6F, 0.66F, 1},
                                       [BOUGH_LOG_INFO] = {0.86F, 0.89F, 0.93F, 1},
                                       [BOUGH_LOG_WARNING] = {1, 0.8F, 0.35F, 1},
                                       [BOUGH_LOG_ERROR] = {1, 0.45F, 0.4F, 1}};
    BoughTextStyle style = {.size = 13,
                            .face = BOUGH_FACE_MONO,
                            .anchor = {0, 1},
                            .max_width = area.width,
                            .wrap = true};
    BoughVec2 at = {area.x, area.y + area.height};
    bough_lock(&console->lock);
    for (size_t age = console->scroll;
         age < console->printed && age < BOUGH_CONSOLE_LINES && at.y > 0; age++) {
        const BoughConsoleLine *line =
            &console->lines[(console->printed - 1 - age) % BOUGH_CONSOLE_LINES];
        style.color = colors[line->severity & 3];
        at.y -= bough_canvas_text(canvas, at, line->text, &style).y;
    }
    bough_unlock(&console->lock);
}

static void draw_prompt(BoughConsole *console, BoughCanvas *canvas, BoughRect area) {
    const BoughTextStyle style = {.size = 14, .face = BOUGH_FACE_MONO, .anchor = {0, 0.5F}};
    char line[BOUGH_CONSOLE_WIDTH + 2];
    snprintf(line, sizeof line, "> %.*s", (int)console->cursor, console->typed);
    float cursor = bough_canvas_measure(canvas, line, &style).x;
    BoughVec2 at = {MARGIN - fmaxf(cursor + 2 * MARGIN - area.width, 0), area.y + area.height / 2};
    snprintf(line, sizeof line, "> %s", console->typed);
    bough_canvas_fill(canvas, area, 0, (BoughVec4){0.11F, 0.13F, 0.18F, 1});
    bough_canvas_text(canvas, at, line, &style);
    bough_canvas_fill(canvas, (BoughRect){at.x + cursor, at.y - 8, 2, 16}, 0,
                      (BoughVec4){0.4F, 0.8F, 1, 1});
}

void bough_console_draw(BoughConsole *console, BoughCanvas *canvas, double seconds) {
    double move = (console->open ? seconds : -seconds) / SLIDE_SECONDS;
    console->shown = fmin(fmax(console->shown + move, 0), 1);
    if (console->shown == 0) return;
    BoughRect area = bough_canvas_area(canvas);
    float prompt = area.height * 0.55F * (float)console->shown - PROMPT_HEIGHT;
    bough_canvas_fill(canvas, (BoughRect){0, 0, area.width, prompt}, 0,
                      (BoughVec4){0.04F, 0.05F, 0.07F, 0.93F});
    draw_lines(console, canvas, (BoughRect){MARGIN, 0, area.width - 2 * MARGIN, prompt - 4});
    draw_prompt(console, canvas, (BoughRect){0, prompt, area.width, PROMPT_HEIGHT});
}
