#include "../window_internal.h"

#include "../../../../object/platform/clock_internal.h"
#include "../../../../object/platform/library_internal.h"

// Only a GLFW that is built for Wayland has it, and that may not be the one that Bough was built
// on.
extern void *glfwGetWaylandWindow(GLFWwindow *window) __attribute__((weak));

enum {
    SURFACE_FRAME = 3 // the number of the request wl_surface.frame
};

// GLFW has loaded the library already, if it is needed.
static struct {
    void *(*request)(void *proxy, uint32_t number, const void *result_interface, ...);
    int (*listen)(void *proxy, const void *listener, void *context);
    void (*destroy)(void *proxy);
    const void *callback_interface;
} client;

static bool find_client(void) {
    const char *reason;
    BoughLibrary *library = bough_library_find("libwayland-client.so.0", &reason);
    if (!library) return false;
    *(void **)&client.request = bough_library_symbol(library, "wl_proxy_marshal_constructor");
    *(void **)&client.listen = bough_library_symbol(library, "wl_proxy_add_listener");
    *(void **)&client.destroy = bough_library_symbol(library, "wl_proxy_destroy");
    client.callback_interface = bough_library_symbol(library, "wl_callback_interface");
    return client.request && client.listen && client.destroy && client.callback_interface;
}

BoughWaylandFrames bough_wayland_frames_of(GLFWwindow *glfw) {
    void *surface = glfwGetWaylandWindow ? glfwGetWaylandWindow(glfw) : NULL;
    return (BoughWaylandFrames){.surface = surface && find_client() ? surface : NULL};
}

void bough_wayland_stop(BoughWaylandFrames *frames) {
    if (frames->callback) client.destroy(frames->callback);
    frames->callback = NULL;
}

static void on_done(void *frames, void *callback, uint32_t milliseconds) {
    (void)callback, (void)milliseconds;
    bough_wayland_stop(frames);
}

void bough_wayland_begin_frame(BoughWaylandFrames *frames) {
    static const struct {
        void (*done)(void *frames, void *callback, uint32_t milliseconds);
    } listener = {on_done};
    if (!frames->surface || frames->callback) return;
    frames->callback =
        client.request(frames->surface, SURFACE_FRAME, client.callback_interface, NULL);
    frames->since_us = bough_clock_us();
    if (frames->callback) client.listen(frames->callback, &listener, frames);
}

void bough_wayland_end_frame(BoughWaylandFrames *frames, bool vsync, uint64_t limit_us) {
    if (!frames->callback) return;
    uint64_t now = bough_clock_us(), end = now + limit_us;
    if (!vsync && now - frames->since_us < limit_us) return;
    for (; frames->callback && now < end; now = bough_clock_us())
        glfwWaitEventsTimeout((double)(end - now) / 1e6);
}
