#include "../offscreen.h"

#include "../current_internal.h"
#include "../renderer_internal.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

// The display is the process's, shared with any other context, so it is never terminated.
struct BoughOffscreen {
    EGLDisplay display;
    EGLContext context;
    BoughTarget target;
};

static bool try_display(BoughOffscreen *offscreen, EGLDisplay display) {
    // clang-format off
    static const EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    // clang-format on
    if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    offscreen->display = display;
    offscreen->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    return offscreen->context != EGL_NO_CONTEXT;
}

// For drivers that lack Mesa's surfaceless platform.
static EGLDisplay display_of_first_device(void) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT device;
    EGLint count = 0;
    return query && query(1, &device, &count) && count
               ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL)
               : EGL_NO_DISPLAY;
}

static bool open_context(BoughOffscreen *offscreen, BoughError *error) {
    return try_display(offscreen,
                       eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)) ||
           try_display(offscreen, display_of_first_device()) ||
           bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                      "EGL gives no OpenGL 3.3 context (error 0x%x); on Debian, libegl-mesa0 and "
                      "libgl1-mesa-dri provide one",
                      (unsigned)eglGetError());
}

BoughOffscreen *bough_offscreen_new(uint32_t width, uint32_t height, BoughError *error) {
    BoughOffscreen *offscreen = bough_allocate(1, sizeof *offscreen);
    if (!offscreen) {
        bough_fail_memory(error);
        return NULL;
    }
    EGLenum api = eglQueryAPI();
    BoughGlContext before = bough_gl_current_context();
    if (open_context(offscreen, error) && bough_offscreen_use(offscreen, error) &&
        bough_gl_load(error) && bough_target_fit(&offscreen->target, width, height, 0, error)) {
        bough_target_bind(&offscreen->target);
        glClear(GL_COLOR_BUFFER_BIT);
        return offscreen;
    }
    bough_offscreen_free(offscreen);
    eglBindAPI(api);
    bough_gl_restore_context(before);
    return NULL;
}

bool bough_offscreen_use(BoughOffscreen *offscreen, BoughError *error) {
    BoughGlContext before = bough_gl_current_context();
    if (before.handle != offscreen->context) bough_gl_release_context();
    if (!eglBindAPI(EGL_OPENGL_API) ||
        !eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context)) {
        bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                   "EGL cannot make the context current (error 0x%x)", (unsigned)eglGetError());
        bough_gl_restore_context(before);
        return false;
    }
    if (offscreen->target.framebuffer) bough_target_bind(&offscreen->target);
    return true;
}

// The framebuffer goes with the context.
void bough_offscreen_free(BoughOffscreen *offscreen) {
    if (offscreen && offscreen->context) {
        if (eglGetCurrentContext() == offscreen->context)
            eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    bough_free(offscreen);
}
