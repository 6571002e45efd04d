// Windows makes a context only for a window, so there is one, which is never shown.
#include "../offscreen.h"

#include "../current_internal.h"
#include "../renderer_internal.h"

#include <GL/wglew.h>

struct BoughOffscreen {
    HWND window;
    HDC device;
    HGLRC context;
    BoughTarget target;
};

static bool open_window(BoughOffscreen *offscreen) {
    PIXELFORMATDESCRIPTOR wanted = {.nSize = sizeof wanted,
                                    .nVersion = 1,
                                    .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                    .cColorBits = 32};
    offscreen->window =
        CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    offscreen->device = offscreen->window ? GetDC(offscreen->window) : NULL;
    return offscreen->device &&
           SetPixelFormat(offscreen->device, ChoosePixelFormat(offscreen->device, &wanted),
                          &wanted);
}

// The function that makes a modern context can be had only while an old one is current.
static bool open_context(BoughOffscreen *offscreen, BoughError *error) {
    // clang-format off
    static const int wanted[] = {
        WGL_CONTEXT_MAJOR_VERSION_ARB, 3,
        WGL_CONTEXT_MINOR_VERSION_ARB, 3,
        WGL_CONTEXT_PROFILE_MASK_ARB, WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
        0,
    };
    // clang-format on
    HGLRC old = open_window(offscreen) ? wglCreateContext(offscreen->device) : NULL;
    if (old && wglMakeCurrent(offscreen->device, old)) {
        PFNWGLCREATECONTEXTATTRIBSARBPROC create = (PFNWGLCREATECONTEXTATTRIBSARBPROC)(void (*)(
            void))wglGetProcAddress("wglCreateContextAttribsARB");
        offscreen->context = create ? create(offscreen->device, NULL, wanted) : NULL;
        wglMakeCurrent(NULL, NULL);
    }
    if (old) wglDeleteContext(old);
    return offscreen->context ||
           bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                      "Windows gives no OpenGL 3.3 context; install the graphics card's driver, or "
                      "put Mesa's opengl32.dll beside the program");
}

BoughOffscreen *bough_offscreen_new(uint32_t width, uint32_t height, BoughError *error) {
    BoughOffscreen *offscreen = bough_allocate(1, sizeof *offscreen);
    if (!offscreen) {
        bough_fail_memory(error);
        return NULL;
    }
    BoughGlContext before = bough_gl_current_context();
    if (open_context(offscreen, error) && bough_offscreen_use(offscreen, error) &&
        bough_gl_load(error) && bough_target_fit(&offscreen->target, width, height, 0, error)) {
        bough_target_bind(&offscreen->target);
        glClear(GL_COLOR_BUFFER_BIT);
        return offscreen;
    }
    bough_offscreen_free(offscreen);
    bough_gl_restore_context(before);
    return NULL;
}

bool bough_offscreen_use(BoughOffscreen *offscreen, BoughError *error) {
    BoughGlContext before = bough_gl_current_context();
    if (before.handle != offscreen->context &&
        !wglMakeCurrent(offscreen->device, offscreen->context)) {
        bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                   "Windows cannot make the context current (error %lu)", GetLastError());
        bough_gl_restore_context(before);
        return false;
    }
    if (offscreen->target.framebuffer) bough_target_bind(&offscreen->target);
    return true;
}

// The framebuffer goes with the context.
void bough_offscreen_free(BoughOffscreen *offscreen) {
    if (!offscreen) return;
    if (offscreen->context && wglGetCurrentContext() == offscreen->context)
        wglMakeCurrent(NULL, NULL);
    if (offscreen->context) wglDeleteContext(offscreen->context);
    if (offscreen->device) ReleaseDC(offscreen->window, offscreen->device);
    if (offscreen->window) DestroyWindow(offscreen->window);
    bough_free(offscreen);
}
