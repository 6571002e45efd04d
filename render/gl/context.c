#include "context_internal.h"

#include <GL/glew.h>
#include <string.h>

// A lost context gives them for ever.
void bough_gl_drain_errors(void) {
    for (int i = 0; i < 16 && glGetError() != GL_NO_ERROR; i++) continue;
}

bool bough_gl_load(BoughError *error) {
    if (!glGetString(GL_VERSION))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "no OpenGL context is current");
    glewExperimental = GL_TRUE;
    GLenum status = glewInit();
    bough_gl_drain_errors();
    // Under EGL and Wayland, GLEW misses GLX after it has loaded all that is needed.
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "OpenGL does not load: %s",
                          (const char *)glewGetErrorString(status));
    return GLEW_VERSION_3_3 ||
           bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "drawing needs OpenGL 3.3, and this is %s",
                      (const char *)glGetString(GL_VERSION));
}

bool bough_gl_check_errors(BoughError *error) {
    GLenum code = glGetError();
    bough_gl_drain_errors();
    if (code == GL_OUT_OF_MEMORY)
        return bough_fail(error, BOUGH_ERROR_MEMORY, "the GPU is out of memory");
    return code == GL_NO_ERROR ||
           bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "OpenGL reports error 0x%x", code);
}

static void swap_bytes(uint8_t *a, uint8_t *b, size_t size) {
    uint8_t spare[1024];
    for (size_t at = 0; at < size; at += sizeof spare) {
        size_t part = size - at < sizeof spare ? size - at : sizeof spare;
        memcpy(spare, a + at, part);
        memcpy(a + at, b + at, part);
        memcpy(b + at, spare, part);
    }
}

void bough_gl_read_pixels(BoughViewport part, uint8_t *rgba) {
    size_t stride = (size_t)4 * part.width;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glPixelStorei(GL_PACK_SKIP_ROWS, 0);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
    memset(rgba, 0, stride * part.height); // OpenGL leaves what is outside the framebuffer alone
    glReadPixels(part.x, part.y, (GLsizei)part.width, (GLsizei)part.height, GL_RGBA,
                 GL_UNSIGNED_BYTE, rgba);
    for (size_t row = 0; row < part.height / 2; row++)
        swap_bytes(rgba + stride * row, rgba + stride * (part.height - 1 - row), stride);
    for (size_t i = 3; i < stride * part.height; i += 4) rgba[i] = 255;
}

void bough_gl_read_window(BoughViewport whole, uint8_t *rgba) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    bough_gl_read_pixels(whole, rgba);
}

void bough_gl_clear_window(BoughViewport whole, BoughVec4 color) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(whole.x, whole.y, (GLsizei)whole.width, (GLsizei)whole.height);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(UINT32_MAX);
    glClearBufferfv(GL_COLOR, 0, &color.x);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
}
