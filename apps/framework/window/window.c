#include "window_internal.h"

#include "../../../object/text.h"
#include "../../../render/gl/context_internal.h"

static bool fail_in_glfw(BoughError *error, const char *what) {
    const char *reason = NULL;
    glfwGetError(&reason);
    return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "%s: %s", what,
                      reason ? reason : "no reason was given");
}

static bool create(BoughWindow *window, const BoughWindowOptions *options, BoughError *error) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, options->samples);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Bough");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "bough");
    char title[512];
    bough_printable(title, sizeof title, options->title ? options->title : "Bough");
    window->glfw = glfwCreateWindow(options->width > 0 ? options->width : 1280,
                                    options->height > 0 ? options->height : 720, title, NULL, NULL);
    if (!window->glfw) return fail_in_glfw(error, "cannot open a window with OpenGL 3.3");

    glfwMakeContextCurrent(window->glfw);
    return bough_gl_load(error);
}

BoughWindow *bough_window_open(const BoughWindowOptions *options, BoughError *error) {
    static const BoughWindowOptions defaults;
    if (!options) options = &defaults;
    // Never undone: the application may use GLFW too, and Mesa leaks each time it is unloaded.
    if (!glfwInit()) {
        fail_in_glfw(error, "cannot open a window");
        return NULL;
    }
    BoughWindow *window = bough_allocate(1, sizeof *window);
    if (!window) {
        bough_fail_memory(error);
        return NULL;
    }
    if (!create(window, options, error)) {
        bough_window_close(window);
        return NULL;
    }
    bough_window_listen(window);
    bough_window_set_vsync(window, !options->no_vsync);
    bough_window_set_fullscreen(window, options->fullscreen);
    return window;
}

void bough_window_close(BoughWindow *window) {
    if (!window) return;
    glfwDestroyWindow(window->glfw);
    bough_window_discard_events(window);
    bough_free(window);
}

BoughWindowSize bough_window_size(const BoughWindow *window) {
    BoughWindowSize size;
    glfwGetFramebufferSize(window->glfw, &size.width, &size.height);
    glfwGetWindowContentScale(window->glfw, &size.scale, NULL);
    if (size.width < 1) size.width = 1;
    if (size.height < 1) size.height = 1;
    if (!(size.scale > 0)) size.scale = 1;
    return size;
}

static void make_current(BoughWindow *window) {
    if (glfwGetCurrentContext() != window->glfw) glfwMakeContextCurrent(window->glfw);
}

static BoughViewport whole_of(const BoughWindow *window) {
    BoughWindowSize size = bough_window_size(window);
    return (BoughViewport){0, 0, (uint32_t)size.width, (uint32_t)size.height};
}

void bough_window_clear(BoughWindow *window, BoughVec4 color) {
    make_current(window);
    bough_gl_clear_window(whole_of(window), color);
}

uint8_t *bough_window_read_pixels(BoughWindow *window, BoughError *error) {
    BoughViewport whole = whole_of(window);
    uint8_t *pixels = bough_allocate(whole.height, (size_t)4 * whole.width);
    if (!pixels) {
        bough_fail_memory(error);
        return NULL;
    }
    make_current(window);
    bough_gl_read_window(whole, pixels);
    return pixels;
}

void bough_window_present(BoughWindow *window) {
    glfwSwapBuffers(window->glfw);
}

void bough_window_set_title(BoughWindow *window, const char *title) {
    char printable[512];
    glfwSetWindowTitle(window->glfw, bough_printable(printable, sizeof printable, title));
}

void bough_window_set_vsync(BoughWindow *window, bool vsync) {
    window->vsync = vsync;
    make_current(window);
    glfwSwapInterval(vsync);
}

// The monitor that holds the middle of the window, or else the main one.
static GLFWmonitor *monitor_under(const int box[4]) {
    int count, x = box[0] + box[2] / 2, y = box[1] + box[3] / 2;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left, top;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

void bough_window_set_fullscreen(BoughWindow *window, bool fullscreen) {
    if (fullscreen == bough_window_is_fullscreen(window)) return;
    int *box = window->windowed;
    if (fullscreen) {
        glfwGetWindowPos(window->glfw, &box[0], &box[1]);
        glfwGetWindowSize(window->glfw, &box[2], &box[3]);
        GLFWmonitor *monitor = monitor_under(box);
        const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
        if (!mode) return;
        glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    } else {
        glfwSetWindowMonitor(window->glfw, NULL, box[0], box[1], box[2], box[3], GLFW_DONT_CARE);
    }
    window->mouse_known = false;
    bough_window_set_vsync(window, window->vsync); // some drivers forget it
}

bool bough_window_is_fullscreen(const BoughWindow *window) {
    return glfwGetWindowMonitor(window->glfw) != NULL;
}

void bough_window_capture_mouse(BoughWindow *window, bool captured) {
    int mode = captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL;
    if (glfwGetInputMode(window->glfw, GLFW_CURSOR) == mode) return;
    glfwSetInputMode(window->glfw, GLFW_CURSOR, mode);
    window->mouse_known = false;
}

const char *bough_window_clipboard(BoughWindow *window) {
    const char *text = glfwGetClipboardString(window->glfw);
    return text ? text : "";
}

void bough_window_set_clipboard(BoughWindow *window, const char *text) {
    glfwSetClipboardString(window->glfw, text);
}
