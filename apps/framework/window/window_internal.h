#pragma once

#include "../../../object/containers/vector_internal.h"
#include "wayland_internal.h"
#include "window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct BoughWindow {
    GLFWwindow *glfw;
    void *context; // as bough_gl_current_context has it
    BoughWaylandFrames wayland;
    bool vsync, minimised;
    int windowed[4]; // x, y, width and height to go back to from full screen

    BOUGH_VECTOR(BoughEvent) queue;
    size_t next;   // in the queue
    bool draining; // the system has been asked for events, and the queue has not yet run dry
    char *lent_path;
    uint32_t modifiers;
    BoughVec2 mouse;
    bool mouse_known;     // false when the next position may be a jump rather than a movement
    GLFWgamepadstate pad; // all gamepads as one
    bool has_trigger[GLFW_JOYSTICK_LAST + 1][2];
};

// Also hands GLFW the user's mappings of gamepads.
void bough_window_listen(BoughWindow *window);
void bough_window_discard_events(BoughWindow *window);
