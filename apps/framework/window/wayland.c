// For systems that have no Wayland; posix/wayland.c takes this file's place.
#include "wayland_internal.h"

BoughWaylandFrames bough_wayland_frames_of(struct GLFWwindow *glfw) {
    (void)glfw;
    return (BoughWaylandFrames){0};
}

void bough_wayland_begin_frame(BoughWaylandFrames *frames) {
    (void)frames;
}

void bough_wayland_end_frame(BoughWaylandFrames *frames, bool vsync, uint64_t limit_us) {
    (void)frames, (void)vsync, (void)limit_us;
}

void bough_wayland_stop(BoughWaylandFrames *frames) {
    (void)frames;
}
