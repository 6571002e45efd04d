// The page's canvas. apps/web/library.js has these functions, and page/screen.js does the work.
#pragma once

#include "../../../../object/platform/path_internal.h"
#include "../window.h"

struct BoughWindow {
    int context;
    bool vsync;
    char text[BOUGH_PATH_SIZE]; // of the last event
    char *clipboard;
};

// An event, but for its text. library.js fills it in this order.
typedef struct BoughPageEvent {
    double kind, modifiers, x, y, repeat, character, delta_x, delta_y, value;
} BoughPageEvent;

// `text` gets the name of the button, what was typed, or the path.
bool bough_js_next_event(BoughPageEvent *event, char *text, size_t size);
// These two hand control to the browser.
void bough_js_wait(double seconds);
void bough_js_present(bool vsync);
void bough_js_wake(void);

// Width, height and scale.
void bough_js_size(float size[3]);
void bough_js_set_title(const char *title);
void bough_js_set_fullscreen(bool fullscreen);
bool bough_js_is_fullscreen(void);
void bough_js_capture_mouse(bool captured);
// Returns the bytes that all of it needs, with its NUL.
size_t bough_js_clipboard(char *text, size_t size);
void bough_js_set_clipboard(const char *text);
