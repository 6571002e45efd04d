// Waiting for the display on Wayland. A compositor does not say that a window is minimised; it only
// stops asking for frames, and EGL's own wait for that has no limit. So the window waits instead.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct GLFWwindow;

typedef struct BoughWaylandFrames {
    void *surface;     // NULL unless the window is Wayland's; nothing below then does anything
    void *callback;    // NULL once the compositor has asked for another frame
    uint64_t since_us; // when that was made
} BoughWaylandFrames;

BoughWaylandFrames bough_wayland_frames_of(struct GLFWwindow *glfw);
// These go before and after a swap. The second waits at most `limit_us` for the compositor to ask
// for another frame: always with vsync, and otherwise only if it has not asked for that long.
void bough_wayland_begin_frame(BoughWaylandFrames *frames);
void bough_wayland_end_frame(BoughWaylandFrames *frames, bool vsync, uint64_t limit_us);
// Call it before the window is destroyed.
void bough_wayland_stop(BoughWaylandFrames *frames);
