// Turns GLFW's callbacks and gamepad states into a queue of events.
#include "window_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../object/text.h"
#include "../../../object/text/utf8_internal.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

// Presenting may take GLFW's events, and with them the one that was meant to end the next wait.
static atomic_bool woken;

// An event for which there is no memory is lost.
static bool push(GLFWwindow *glfw, BoughEvent event) {
    BoughWindow *window = glfwGetWindowUserPointer(glfw);
    event.modifiers = window->modifiers;
    event.position = window->mouse;
    return BOUGH_PUSH(window->queue, event);
}

static BoughButton button_of_key(int key) {
    static const struct {
        int first, last;
        BoughButton button;
    } runs[] = {
        {GLFW_KEY_A, GLFW_KEY_Z, (BoughButton)'a'},
        {GLFW_KEY_SPACE, GLFW_KEY_GRAVE_ACCENT, BOUGH_KEY_SPACE},
        {GLFW_KEY_ESCAPE, GLFW_KEY_END, BOUGH_KEY_ESCAPE},
        {GLFW_KEY_CAPS_LOCK, GLFW_KEY_PAUSE, BOUGH_KEY_CAPS_LOCK},
        {GLFW_KEY_F1, GLFW_KEY_F12, BOUGH_KEY_F1},
        {GLFW_KEY_KP_0, GLFW_KEY_KP_ENTER, BOUGH_KEY_KEYPAD_0},
        {GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SUPER, BOUGH_KEY_LEFT_SHIFT},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(runs); i++)
        if (key >= runs[i].first && key <= runs[i].last)
            return (BoughButton)((int)runs[i].button + key - runs[i].first);
    return BOUGH_BUTTON_NONE;
}

// X11 reports the modifiers as they were before the event, so their own keys are counted here.
static uint32_t modifiers_after(GLFWwindow *glfw, int key, int reported) {
    uint32_t modifiers = (uint32_t)reported & 15;
    if (key < GLFW_KEY_LEFT_SHIFT || key > GLFW_KEY_RIGHT_SUPER) return modifiers;
    int which = (key - GLFW_KEY_LEFT_SHIFT) % 4;
    bool held = glfwGetKey(glfw, GLFW_KEY_LEFT_SHIFT + which) == GLFW_PRESS ||
                glfwGetKey(glfw, GLFW_KEY_RIGHT_SHIFT + which) == GLFW_PRESS;
    return held ? modifiers | 1U << which : modifiers & ~(1U << which);
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    BoughWindow *window = glfwGetWindowUserPointer(glfw);
    window->modifiers = modifiers_after(glfw, key, modifiers);
    BoughEvent event = {.kind = action == GLFW_RELEASE ? BOUGH_EVENT_RELEASE : BOUGH_EVENT_PRESS,
                        .button = button_of_key(key),
                        .repeat = action == GLFW_REPEAT};
    if (!event.button) return;
    const char *printed = glfwGetKeyName(key, scancode);
    if (printed) bough_utf8_decode(printed, &event.character);
    push(glfw, event);
}

static void on_text(GLFWwindow *glfw, unsigned code) {
    BoughEvent event = {.kind = BOUGH_EVENT_TEXT};
    bough_put_utf8(event.text, code);
    push(glfw, event);
}

static BoughVec2 in_points(const BoughWindow *window, double x, double y) {
    int width;
    glfwGetWindowSize(window->glfw, &width, NULL);
    BoughWindowSize size = bough_window_size(window);
    double factor = (width > 0 ? (double)size.width / width : 1) / size.scale;
    return (BoughVec2){(float)(x * factor), (float)(y * factor)};
}

static void on_move(GLFWwindow *glfw, double x, double y) {
    BoughWindow *window = glfwGetWindowUserPointer(glfw);
    BoughVec2 to = in_points(window, x, y), from = window->mouse_known ? window->mouse : to;
    window->mouse = to;
    window->mouse_known = true;
    push(glfw, (BoughEvent){.kind = BOUGH_EVENT_MOVE, .delta = {to.x - from.x, to.y - from.y}});
}

static void on_mouse_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    BoughWindow *window = glfwGetWindowUserPointer(glfw);
    window->modifiers = modifiers_after(glfw, GLFW_KEY_UNKNOWN, modifiers);
    if (button > BOUGH_MOUSE_FORWARD - BOUGH_MOUSE_LEFT) return;
    push(glfw, (BoughEvent){.kind = action == GLFW_PRESS ? BOUGH_EVENT_PRESS : BOUGH_EVENT_RELEASE,
                            .button = (BoughButton)(BOUGH_MOUSE_LEFT + button)});
}

static void on_wheel(GLFWwindow *glfw, double x, double y) {
    push(glfw, (BoughEvent){.kind = BOUGH_EVENT_WHEEL, .delta = {(float)x, (float)y}});
}

static void on_drop(GLFWwindow *glfw, int count, const char **paths) {
    for (int i = 0; i < count; i++) {
        char *path = bough_copy_text(paths[i]);
        if (path && !push(glfw, (BoughEvent){.kind = BOUGH_EVENT_DROP, .path = path}))
            bough_free(path);
    }
}

static void on_resize(GLFWwindow *glfw, int width, int height) {
    (void)width, (void)height;
    push(glfw, (BoughEvent){.kind = BOUGH_EVENT_RESIZE});
}

static void on_rescale(GLFWwindow *glfw, float x, float y) {
    (void)x, (void)y;
    push(glfw, (BoughEvent){.kind = BOUGH_EVENT_RESIZE});
}

static void on_redraw(GLFWwindow *glfw) {
    push(glfw, (BoughEvent){.kind = BOUGH_EVENT_REDRAW});
}

static void on_minimise(GLFWwindow *glfw, int minimised) {
    ((BoughWindow *)glfwGetWindowUserPointer(glfw))->minimised = minimised;
    if (!minimised) on_redraw(glfw); // nothing was presented meanwhile
}

static void on_focus(GLFWwindow *glfw, int focused) {
    ((BoughWindow *)glfwGetWindowUserPointer(glfw))->modifiers = 0;
    push(glfw, (BoughEvent){.kind = focused ? BOUGH_EVENT_FOCUS : BOUGH_EVENT_BLUR});
}

static void on_close(GLFWwindow *glfw) {
    glfwSetWindowShouldClose(glfw, GLFW_FALSE);
    push(glfw, (BoughEvent){.kind = BOUGH_EVENT_CLOSE});
}

void bough_window_listen(BoughWindow *window) {
    GLFWwindow *glfw = window->glfw;
    double x, y;
    glfwGetCursorPos(glfw, &x, &y);
    window->mouse = in_points(window, x, y);
    window->minimised = glfwGetWindowAttrib(glfw, GLFW_ICONIFIED);
    glfwSetWindowUserPointer(glfw, window);
    glfwSetKeyCallback(glfw, on_key);
    glfwSetCharCallback(glfw, on_text);
    glfwSetCursorPosCallback(glfw, on_move);
    glfwSetMouseButtonCallback(glfw, on_mouse_button);
    glfwSetScrollCallback(glfw, on_wheel);
    glfwSetDropCallback(glfw, on_drop);
    glfwSetFramebufferSizeCallback(glfw, on_resize);
    glfwSetWindowContentScaleCallback(glfw, on_rescale);
    glfwSetWindowRefreshCallback(glfw, on_redraw);
    glfwSetWindowFocusCallback(glfw, on_focus);
    glfwSetWindowIconifyCallback(glfw, on_minimise);
    glfwSetWindowCloseCallback(glfw, on_close);
    const char *mappings = getenv("SDL_GAMECONTROLLERCONFIG");
    if (mappings) glfwUpdateGamepadMappings(mappings);
}

// A trigger rests at -1, but one that the gamepad's mapping lacks is always 0, which is half way.
static float pull_of(float axis, bool *is_there) {
    *is_there |= axis != 0;
    return *is_there ? (axis + 1) / 2 : 0;
}

// Of each control, whichever gamepad's is furthest from rest, in the ranges of BoughButton.
static GLFWgamepadstate read_gamepads(BoughWindow *window) {
    GLFWgamepadstate all = {0}, one;
    for (int pad = GLFW_JOYSTICK_1; pad <= GLFW_JOYSTICK_LAST; pad++) {
        bool *has_trigger = window->has_trigger[pad];
        if (!glfwGetGamepadState(pad, &one)) {
            has_trigger[0] = has_trigger[1] = false;
            continue;
        }
        for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++) all.buttons[i] |= one.buttons[i];
        for (int i = 0; i <= GLFW_GAMEPAD_AXIS_LAST; i++) {
            float value = one.axes[i];
            if (i >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER)
                value = pull_of(value, &has_trigger[i - GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]);
            if (i == GLFW_GAMEPAD_AXIS_LEFT_Y || i == GLFW_GAMEPAD_AXIS_RIGHT_Y) value = -value;
            if (fabsf(value) > fabsf(all.axes[i])) all.axes[i] = value;
        }
    }
    return all;
}

static void poll_gamepads(BoughWindow *window) {
    GLFWgamepadstate now = read_gamepads(window);
    for (int i = 0; i <= GLFW_GAMEPAD_BUTTON_LAST; i++)
        if (now.buttons[i] != window->pad.buttons[i])
            push(window->glfw,
                 (BoughEvent){.kind = now.buttons[i] ? BOUGH_EVENT_PRESS : BOUGH_EVENT_RELEASE,
                              .button = (BoughButton)(BOUGH_PAD_A + i)});
    for (int i = 0; i <= GLFW_GAMEPAD_AXIS_LAST; i++)
        if (now.axes[i] != window->pad.axes[i])
            push(window->glfw, (BoughEvent){.kind = BOUGH_EVENT_AXIS,
                                            .button = (BoughButton)(BOUGH_PAD_LEFT_X + i),
                                            .value = now.axes[i]});
    window->pad = now;
}

bool bough_window_next_event(BoughWindow *window, BoughEvent *event) {
    bough_free(window->lent_path);
    window->lent_path = NULL;
    if (!window->draining) {
        glfwPollEvents();
        poll_gamepads(window);
    }
    window->draining = window->next < window->queue.count;
    if (!window->draining) {
        window->next = window->queue.count = 0;
        return false;
    }
    *event = window->queue.items[window->next++];
    window->lent_path = (char *)event->path;
    return true;
}

void bough_window_wait(BoughWindow *window, double seconds) {
    if (window->next < window->queue.count || !(seconds > 0)) return;
    if (!woken) glfwWaitEventsTimeout(fmin(seconds, 24 * 3600));
    woken = false;
}

void bough_window_wake(BoughWindow *window) {
    (void)window;
    woken = true;
    glfwPostEmptyEvent();
}

void bough_window_discard_events(BoughWindow *window) {
    for (size_t i = window->next; i < window->queue.count; i++)
        bough_free((char *)window->queue.items[i].path);
    bough_free(window->queue.items);
    bough_free(window->lent_path);
}
