// The page keeps the queue.
#include "screen_internal.h"

#include <math.h>
#include <stdio.h>

bool bough_window_next_event(BoughWindow *window, BoughEvent *event) {
    BoughPageEvent given;
    if (!bough_js_next_event(&given, window->text, sizeof window->text)) return false;
    *event = (BoughEvent){.kind = (BoughEventKind)given.kind,
                          .modifiers = (uint32_t)given.modifiers,
                          .position = {(float)given.x, (float)given.y},
                          .repeat = given.repeat != 0,
                          .character = (uint32_t)given.character,
                          .delta = {(float)given.delta_x, (float)given.delta_y},
                          .value = (float)given.value};
    if (event->kind == BOUGH_EVENT_DROP)
        event->path = window->text;
    else if (event->kind == BOUGH_EVENT_TEXT)
        snprintf(event->text, sizeof event->text, "%.4s", window->text);
    else if (*window->text)
        event->button = bough_button_find(window->text, NULL);
    return true;
}

void bough_window_wait(BoughWindow *window, double seconds) {
    (void)window;
    if (seconds > 0) bough_js_wait(fmin(seconds, 24 * 3600));
}

void bough_window_wake(BoughWindow *window) {
    (void)window;
    bough_js_wake();
}
