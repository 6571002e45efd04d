// Which OpenGL context is current on this thread. On Linux a window's may be GLX's and an offscreen
// one is EGL's, and neither of those gives way to the other: GLX ends the process if it is asked
// to.
#pragma once

#include <stdbool.h>

// All zeros is none.
typedef struct BoughGlContext {
    void *handle, *display;
    bool is_egl;
    void *egl_surfaces[2]; // to draw to, and to read from
    unsigned long glx_drawables[2];
} BoughGlContext;

BoughGlContext bough_gl_current_context(void);
// Leaves none current, whoever made the one that is.
void bough_gl_release_context(void);
// Goes back to one that was current earlier, and still exists.
void bough_gl_restore_context(BoughGlContext context);
