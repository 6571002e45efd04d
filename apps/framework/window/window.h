// A window with an OpenGL 3.3 core context, and its events. Use it from the main thread.
//
//     for (BoughEvent event; bough_window_next_event(window, &event);) handle(&event);
//     draw();
//     bough_window_present(window);
//
// Positions are in points from the top left. A point is `scale` pixels, so that an interface keeps
// its size on a dense display.
#pragma once

#include "button.h"

BOUGH_BEGIN_API

typedef struct BoughWindow BoughWindow;

typedef struct BoughWindowOptions {
    const char *title; // UTF-8
    int width, height; // in points; 0 is 1280 by 720. Both shrink alike to fit the screen
    int samples;       // for each pixel, against jagged edges; 0 is none
    bool fullscreen;
    bool no_vsync;
} BoughWindowOptions;

typedef struct BoughWindowSize {
    int width, height; // in pixels; at least 1
    float scale;       // pixels to a point
} BoughWindowSize;

typedef enum BoughEventKind {
    BOUGH_EVENT_PRESS,   // button (a key, or of the mouse or a gamepad), repeat, character
    BOUGH_EVENT_RELEASE, // button, character
    BOUGH_EVENT_TEXT,    // text: one typed character
    BOUGH_EVENT_MOVE,    // delta, in points, with y downwards
    BOUGH_EVENT_WHEEL,   // delta, in notches; y is positive away from the user
    BOUGH_EVENT_AXIS,    // button (a gamepad's stick or trigger), value
    BOUGH_EVENT_DROP,    // path: one event for each dropped file
    BOUGH_EVENT_RESIZE,  // the size or the scale changed
    BOUGH_EVENT_REDRAW,  // what the window showed was lost
    BOUGH_EVENT_FOCUS,
    BOUGH_EVENT_BLUR,  // every held key and mouse button is released too
    BOUGH_EVENT_CLOSE, // only a request: ignore it to refuse
} BoughEventKind;

typedef enum BoughModifiers {
    BOUGH_MODIFIER_SHIFT = 1 << 0,
    BOUGH_MODIFIER_CONTROL = 1 << 1,
    BOUGH_MODIFIER_ALT = 1 << 2,
    BOUGH_MODIFIER_SUPER = 1 << 3,
} BoughModifiers;

typedef struct BoughEvent {
    BoughEventKind kind;
    uint32_t modifiers; // in every event
    BoughVec2 position; // of the mouse, in every event

    BoughButton button;
    bool repeat;        // the key is held, and this is not its first press
    uint32_t character; // what the key prints in the user's layout, unshifted; for shortcuts
    BoughVec2 delta;
    float value;
    char text[8];     // UTF-8
    const char *path; // lasts until the next event is taken
} BoughEvent;

// Opens a window and makes its context current, in place of any other. Fails if there is no display
// or no OpenGL 3.3, and that other is then still current. `options` may be NULL.
BoughWindow *bough_window_open(const BoughWindowOptions *options, BoughError *error);
// Free what draws in it first. Takes NULL.
void bough_window_close(BoughWindow *window);

// Takes the oldest event. False once those that had arrived are used up; it never waits.
bool bough_window_next_event(BoughWindow *window, BoughEvent *event);
// Sleeps until there is an event, or for at most `seconds`. Gamepads do not wake it.
void bough_window_wait(BoughWindow *window, double seconds);
// Ends a wait early. Any thread may call it.
void bough_window_wake(BoughWindow *window);

BoughWindowSize bough_window_size(const BoughWindow *window);
// Makes its context current again, after another window's or an offscreen one has been used.
void bough_window_use(BoughWindow *window);
// Makes this window what is drawn to, and clears its colour, depth and stencil.
void bough_window_clear(BoughWindow *window, BoughVec4 color);
// Copies what has been drawn and not yet presented: red, green, blue and 255 for each pixel, from
// the top row down. Free it with bough_free. NULL if memory runs out.
uint8_t *bough_window_read_pixels(BoughWindow *window, BoughError *error);
// Shows what has been drawn. With vsync it waits for the display. While the window is minimised it
// waits a tenth of a second, with or without vsync.
void bough_window_present(BoughWindow *window);

void bough_window_set_title(BoughWindow *window, const char *title);
void bough_window_set_vsync(BoughWindow *window, bool vsync);
void bough_window_set_fullscreen(BoughWindow *window, bool fullscreen);
bool bough_window_is_fullscreen(const BoughWindow *window);
// Hides the pointer and keeps it in the window, so that movement has no end.
void bough_window_capture_mouse(BoughWindow *window, bool captured);

// The clipboard's text, or "". Lasts until the next call.
const char *bough_window_clipboard(BoughWindow *window);
void bough_window_set_clipboard(BoughWindow *window, const char *text);

BOUGH_END_API
