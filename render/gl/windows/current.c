#include "../current_internal.h"

#include <windows.h>

BoughGlContext bough_gl_current_context(void) {
    return (BoughGlContext){wglGetCurrentContext(), .display = wglGetCurrentDC()};
}

void bough_gl_release_context(void) {
    if (wglGetCurrentContext()) wglMakeCurrent(NULL, NULL);
}

void bough_gl_restore_context(BoughGlContext context) {
    if (wglGetCurrentContext() != context.handle) wglMakeCurrent(context.display, context.handle);
}
