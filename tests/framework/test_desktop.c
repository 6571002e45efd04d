// Small screens, window managers, compositors and gamepads, played by the test.
#include "tests/support/display.h"
#include "tests/support/stand_in.h"
#include "tests/support/support.h"

#include <bough/bough.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

TestSuite(desktop, .init = start_display, .timeout = 120);

static int swaps, swap_interval = -1, waits, title_bar;
static GLFWgamepadstate *pads[2];
static const char *given_mappings;
static void *wayland_surface;
static void (*while_waiting)(void);

void *glfwGetWaylandWindow(GLFWwindow *window);
void *glfwGetWaylandWindow(GLFWwindow *window) {
    (void)window;
    return wayland_surface;
}

void glfwSwapBuffers(GLFWwindow *window) {
    swaps++;
    REAL(glfwSwapBuffers)(window);
}

void glfwSwapInterval(int interval) {
    REAL(glfwSwapInterval)(swap_interval = interval);
}

void glfwWaitEventsTimeout(double timeout) {
    waits++;
    if (while_waiting)
        while_waiting();
    else
        REAL(glfwWaitEventsTimeout)(timeout);
}

void glfwGetWindowFrameSize(GLFWwindow *window, int *left, int *top, int *right, int *bottom) {
    REAL(glfwGetWindowFrameSize)(window, left, top, right, bottom);
    *top += title_bar;
}

int glfwGetGamepadState(int jid, GLFWgamepadstate *state) {
    if (jid >= 2 || !pads[jid]) return GLFW_FALSE;
    *state = *pads[jid];
    return GLFW_TRUE;
}

int glfwUpdateGamepadMappings(const char *string) {
    return REAL(glfwUpdateGamepadMappings)(given_mappings = string);
}

static BoughWindow *open_sized(int width, int height) {
    BoughWindow *window;
    BoughWindowOptions options = {.title = "probe", .width = width, .height = height};
    must(window = bough_window_open(&options, &error));
    return window;
}

static void assert_opens_as(int width, int height, int want_width, int want_height) {
    BoughWindow *window = open_sized(width, height);
    BoughWindowSize size = bough_window_size(window);
    cr_assert(size.width == want_width && size.height == want_height, "%d by %d", size.width,
              size.height);
    bough_window_close(window);
}

Test(desktop, a_window_shrinks_to_fit_the_screen_with_its_frame) {
    assert_opens_as(1280, 800, 1280, 800);
    assert_opens_as(2560, 400, 1280, 200);
    assert_opens_as(100000, 200000, 400, 800);
    title_bar = 40;
    assert_opens_as(1280, 800, 1216, 760);
    assert_opens_as(1280, 720, 1280, 720);
}

Test(desktop, on_a_dense_screen_too) {
    Display *display = XOpenDisplay(NULL);
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (const unsigned char *)"Xft.dpi: 192\n", 13);
    XCloseDisplay(display);
    assert_opens_as(0, 0, 1280, 720);
    assert_opens_as(300, 200, 600, 400);
}

// Does as a window manager does, and returns whether the window then asked to be drawn.
static bool set_state(BoughWindow *window, long state) {
    for (BoughEvent event; bough_window_next_event(window, &event);) continue;
    Display *display = XOpenDisplay(NULL);
    Window id = strtoul(run_command("xdotool search --name probe").out, NULL, 10);
    Atom name = XInternAtom(display, "WM_STATE", False);
    XChangeProperty(display, id, name, name, 32, PropModeReplace,
                    (unsigned char *)(long[]){state, None}, 2);
    XEvent marker = {
        .xclient = {.type = ClientMessage,
                    .window = id,
                    .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                    .format = 32,
                    .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, id, False, 0, &marker);
    XCloseDisplay(display);
    for (bool redraws = false;; bough_window_wait(window, 1))
        for (BoughEvent event; bough_window_next_event(window, &event);) {
            if (event.kind == BOUGH_EVENT_CLOSE) return redraws;
            redraws |= event.kind == BOUGH_EVENT_REDRAW;
        }
}

// A sleep is never short, however busy the machine is.
static void assert_presenting_rests(BoughWindow *window) {
    uint64_t began = wait_clock_us();
    for (int i = 0; i < 3; i++) bough_window_present(window);
    cr_assert_geq(wait_clock_us() - began, 300000);
}

Test(desktop, a_minimised_window_rests_and_is_drawn_again_afterwards) {
    BoughWindow *window = open_sized(64, 64);
    bough_window_set_vsync(window, false);
    set_state(window, IconicState);
    assert_presenting_rests(window);
    cr_assert_eq(swaps, 0);
    cr_assert(set_state(window, NormalState));
    bough_window_present(window);
    cr_assert_eq(swaps, 1);
    bough_window_close(window);
}

// The client's library is the real one, which Mesa needs, and the compositor is a socket's far end.
static void *client, *connection;
static int compositor;
#define WAYLAND(result, name, ...) ((result(*)(__VA_ARGS__))dlsym(client, name))

// On the wire a message is its object, its size and number, and its arguments.
static void ask_for_a_frame(void) {
    WAYLAND(int, "wl_display_flush", void *)(connection);
    uint32_t sent[16];
    cr_assert_eq(recv(compositor, sent, sizeof sent, MSG_DONTWAIT), 12, "one request is due");
    cr_assert_eq(sent[1], 12 << 16 | 3, "it is wl_surface.frame");
    const uint32_t done[] = {sent[2], 12 << 16, 0};
    cr_assert_eq(write(compositor, done, sizeof done), 12);
    cr_assert_eq(WAYLAND(int, "wl_display_dispatch", void *)(connection), 1);
}

Test(desktop, on_wayland_a_window_waits_for_the_compositor_but_not_for_ever) {
    int ends[2];
    cr_assert(client = dlopen("libwayland-client.so.0", RTLD_NOW));
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    compositor = ends[0];
    connection = WAYLAND(void *, "wl_display_connect_to_fd", int)(ends[1]);
    wayland_surface = WAYLAND(void *, "wl_proxy_create", void *,
                              void *)(connection, dlsym(client, "wl_surface_interface"));
    BoughWindow *window = open_sized(64, 64);
    cr_assert_eq(swap_interval, 0, "EGL's own wait has no limit");

    while_waiting = ask_for_a_frame;
    for (int i = 0; i < 3; i++) bough_window_present(window);
    cr_assert(swaps == 3 && waits == 3);

    while_waiting = NULL;
    bough_window_wake(window);
    assert_presenting_rests(window);
    waits = 0;
    bough_window_wait(window, 1);
    cr_assert_eq(waits, 0, "presenting does not use up a wake");
    bough_window_set_vsync(window, false);
    assert_presenting_rests(window);
    while_waiting = ask_for_a_frame;
    bough_window_present(window);
    bough_window_close(window);
}

// Of the left trigger, as the events have it.
static float pull(BoughWindow *window) {
    static float value;
    for (BoughEvent event; bough_window_next_event(window, &event);)
        if (event.kind == BOUGH_EVENT_AXIS && event.button == BOUGH_PAD_LEFT_TRIGGER)
            value = event.value;
    return value;
}

Test(desktop, a_trigger_that_a_gamepad_lacks_is_at_rest) {
    BoughWindow *window = open_sized(64, 64);
    GLFWgamepadstate without = {0}, with = {.axes = {[4] = -1, [5] = -1}};
    pads[0] = &without;
    cr_assert_eq(pull(window), 0);
    pads[1] = &with;
    for (int quarters = 0; quarters <= 4; quarters++) {
        with.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = (float)quarters / 2 - 1;
        cr_assert_eq(pull(window), (float)quarters / 4);
    }
    pads[1] = NULL;
    cr_assert_eq(pull(window), 0);
    pads[1] = &without;
    cr_assert_eq(pull(window), 0);
    bough_window_close(window);
}

Test(desktop, the_user_s_mappings_go_to_glfw) {
    const char *mapping = "03000000aaaa0000bbbb000000010000,Pad,a:b0,platform:Linux,\n";
    setenv("SDL_GAMECONTROLLERCONFIG", mapping, 1);
    bough_window_close(open_sized(64, 64));
    cr_assert_str_eq(given_mappings, mapping);
}
