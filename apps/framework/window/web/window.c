// The window is the page's canvas, whose size the page decides.
#include "screen_internal.h"

#include "../../../../object/memory.h"
#include "../../../../object/text.h"
#include "../../../../render/gl/web/contexts_internal.h"

static bool is_open;

BoughWindow *bough_window_open(const BoughWindowOptions *options, BoughError *error) {
    static const BoughWindowOptions defaults;
    if (!options) options = &defaults;
    if (is_open) {
        bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "cannot open a window: a page has only one");
        return NULL;
    }
    BoughWindow *window = bough_allocate(1, sizeof *window);
    if (!window) {
        bough_fail_memory(error);
        return NULL;
    }
    window->context = bough_js_new_context(true, options->samples > 1);
    if (!window->context) {
        bough_free(window);
        bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "cannot open a window: " BOUGH_NO_WEBGL);
        return NULL;
    }
    is_open = true;
    bough_window_set_title(window, options->title ? options->title : "Bough");
    bough_window_set_vsync(window, !options->no_vsync);
    bough_window_set_fullscreen(window, options->fullscreen);
    return window;
}

void bough_window_close(BoughWindow *window) {
    if (!window) return;
    bough_js_capture_mouse(false);
    bough_js_set_fullscreen(false);
    bough_js_free_context(window->context);
    bough_free(window->clipboard);
    bough_free(window);
    is_open = false;
}

void bough_window_use(BoughWindow *window) {
    bough_js_use_context(window->context);
}

BoughWindowSize bough_window_size(const BoughWindow *window) {
    (void)window;
    float size[3];
    bough_js_size(size);
    return (BoughWindowSize){(int)size[0], (int)size[1], size[2]};
}

void bough_window_present(BoughWindow *window) {
    bough_js_present(window->vsync);
}

void bough_window_set_title(BoughWindow *window, const char *title) {
    (void)window;
    char printable[512];
    bough_js_set_title(bough_printable(printable, sizeof printable, title));
}

void bough_window_set_vsync(BoughWindow *window, bool vsync) {
    window->vsync = vsync;
    bough_window_use(window);
}

void bough_window_set_fullscreen(BoughWindow *window, bool fullscreen) {
    (void)window;
    bough_js_set_fullscreen(fullscreen);
}

bool bough_window_is_fullscreen(const BoughWindow *window) {
    (void)window;
    return bough_js_is_fullscreen();
}

void bough_window_capture_mouse(BoughWindow *window, bool captured) {
    (void)window;
    bough_js_capture_mouse(captured);
}

const char *bough_window_clipboard(BoughWindow *window) {
    size_t size = bough_js_clipboard(NULL, 0);
    bough_free(window->clipboard);
    window->clipboard = bough_allocate(size, 1);
    if (!window->clipboard) return "";
    bough_js_clipboard(window->clipboard, size);
    return window->clipboard;
}

void bough_window_set_clipboard(BoughWindow *window, const char *text) {
    (void)window;
    bough_js_set_clipboard(text);
}
