#include "window_internal.h"

#include "../../../object/platform/clock_internal.h"
#include "../../../object/text.h"
#include "../../../render/gl/context_internal.h"
#include "../../../render/gl/current_internal.h"

#include <math.h>

// Under the loop's longest frame, so that a game that nobody sees keeps time.
#define UNSEEN_FRAME_US 100000

// GLFW keeps a note of its own of what is current, which no other context's use changes.
typedef struct Current {
    GLFWwindow *glfw;
    BoughGlContext gl;
} Current;

static Current what_is_current(void) {
    return (Current){glfwGetCurrentContext(), bough_gl_current_context()};
}

static void go_back_to(Current before) {
    if (glfwGetCurrentContext() != before.glfw) {
        bough_gl_release_context();
        glfwMakeContextCurrent(before.glfw);
    }
    bough_gl_restore_context(before.gl);
}

void bough_window_use(BoughWindow *window) {
    Current now = what_is_current();
    if (now.glfw == window->glfw && now.gl.handle == window->context) return;
    bough_gl_release_context();
    glfwMakeContextCurrent(window->glfw);
}

static bool fail_in_glfw(BoughError *error, const char *what) {
    const char *reason = NULL;
    glfwGetError(&reason);
    return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "%s: %s", what,
                      reason ? reason : "no reason was given");
}

// What a size in points must be multiplied by to fit the main screen, with so many pixels of frame.
static double share_that_fits(double width, double height, int frame_width, int frame_height) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    int room_width = 0, room_height = 0;
    float scale = 1;
    if (monitor) {
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &room_width, &room_height);
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    }
    if (room_width <= frame_width || room_height <= frame_height || !(scale > 0)) return 1;
    return fmin(
        fmin((room_width - frame_width) / width, (room_height - frame_height) / height) / scale, 1);
}

static int scaled(int side, double share) {
    return (int)fmax(side * share + 1e-6, 1);
}

// The frame's size is known only once there is a window.
static void make_room_for_frame(GLFWwindow *glfw, int width_in_points, int height_in_points) {
    int left, top, right, bottom, width, height;
    glfwGetWindowFrameSize(glfw, &left, &top, &right, &bottom);
    glfwGetWindowSize(glfw, &width, &height);
    double share = share_that_fits(width_in_points, height_in_points, left + right, top + bottom);
    if (share < 1) glfwSetWindowSize(glfw, scaled(width, share), scaled(height, share));
}

static bool create(BoughWindow *window, const BoughWindowOptions *options, BoughError *error) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SAMPLES, options->samples);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Bough");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "bough");
    char title[512];
    bough_printable(title, sizeof title, options->title ? options->title : "Bough");
    int width = options->width > 0 ? options->width : 1280;
    int height = options->height > 0 ? options->height : 720;
    double share = share_that_fits(width, height, 0, 0);
    width = scaled(width, share);
    height = scaled(height, share);
    bough_gl_release_context();
    window->glfw = glfwCreateWindow(width, height, title, NULL, NULL);
    glfwDefaultWindowHints(); // or a window of the application's own would be hidden too
    if (!window->glfw) return fail_in_glfw(error, "cannot open a window with OpenGL 3.3");
    make_room_for_frame(window->glfw, width, height);
    glfwShowWindow(window->glfw);
    window->wayland = bough_wayland_frames_of(window->glfw);

    glfwMakeContextCurrent(window->glfw);
    window->context = bough_gl_current_context().handle;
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
    Current before = what_is_current();
    if (!create(window, options, error)) {
        bough_window_close(window);
        go_back_to(before);
        return NULL;
    }
    bough_window_listen(window);
    bough_window_set_vsync(window, !options->no_vsync);
    bough_window_set_fullscreen(window, options->fullscreen);
    return window;
}

void bough_window_close(BoughWindow *window) {
    if (!window) return;
    Current before = what_is_current();
    if (before.glfw == window->glfw) before.glfw = NULL;
    if (before.gl.handle == window->context) before.gl = (BoughGlContext){0};
    bough_gl_release_context();
    bough_wayland_stop(&window->wayland);
    glfwDestroyWindow(window->glfw);
    go_back_to(before);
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

void bough_window_present(BoughWindow *window) {
    // A swap would return at once, or on some servers take a second.
    if (window->minimised) {
        bough_sleep_us(UNSEEN_FRAME_US);
        return;
    }
    Current before = what_is_current();
    bough_window_use(window);
    bough_wayland_begin_frame(&window->wayland);
    glfwSwapBuffers(window->glfw);
    bough_wayland_end_frame(&window->wayland, window->vsync, UNSEEN_FRAME_US);
    go_back_to(before);
}

void bough_window_set_title(BoughWindow *window, const char *title) {
    char printable[512];
    glfwSetWindowTitle(window->glfw, bough_printable(printable, sizeof printable, title));
}

void bough_window_set_vsync(BoughWindow *window, bool vsync) {
    window->vsync = vsync;
    bough_window_use(window);
    glfwSwapInterval(vsync && !window->wayland.surface);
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
