#include "../current_internal.h"

#include <EGL/egl.h>
#include <GL/glx.h>

BoughGlContext bough_gl_current_context(void) {
    if (eglGetCurrentContext())
        return (BoughGlContext){
            eglGetCurrentContext(), eglGetCurrentDisplay(), true,
            .egl_surfaces = {eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ)}};
    return (BoughGlContext){
        glXGetCurrentContext(), glXGetCurrentDisplay(),
        .glx_drawables = {glXGetCurrentDrawable(), glXGetCurrentReadDrawable()}};
}

void bough_gl_release_context(void) {
    BoughGlContext now = bough_gl_current_context();
    if (now.is_egl)
        eglMakeCurrent(now.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    else if (now.handle)
        glXMakeCurrent(now.display, None, NULL);
}

void bough_gl_restore_context(BoughGlContext context) {
    if (bough_gl_current_context().handle == context.handle) return;
    bough_gl_release_context();
    if (context.is_egl)
        eglMakeCurrent(context.display, context.egl_surfaces[0], context.egl_surfaces[1],
                       context.handle);
    else if (context.handle)
        glXMakeContextCurrent(context.display, context.glx_drawables[0], context.glx_drawables[1],
                              context.handle);
}
