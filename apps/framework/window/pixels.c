// Clearing and reading a window, which is the same on every system.
#include "window.h"

#include "../../../object/memory.h"
#include "../../../render/gl/context_internal.h"

static BoughViewport whole_of(const BoughWindow *window) {
    BoughWindowSize size = bough_window_size(window);
    return (BoughViewport){0, 0, (uint32_t)size.width, (uint32_t)size.height};
}

void bough_window_clear(BoughWindow *window, BoughVec4 color) {
    bough_window_use(window);
    bough_gl_clear_window(whole_of(window), color);
}

uint8_t *bough_window_read_pixels(BoughWindow *window, BoughError *error) {
    BoughViewport whole = whole_of(window);
    uint8_t *pixels = bough_allocate(whole.height, (size_t)4 * whole.width);
    if (!pixels) {
        bough_fail_memory(error);
        return NULL;
    }
    bough_window_use(window);
    bough_gl_read_window(whole, pixels);
    return pixels;
}
