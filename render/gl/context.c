#include "context_internal.h"

#include "api_internal.h"
#include "current_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *text_of(GLenum name) {
    const char *text = (const char *)glGetString(name);
    return text ? text : "unknown";
}

void bough_gl_name_driver(char name[BOUGH_DRIVER_NAME_SIZE]) {
    snprintf(name, BOUGH_DRIVER_NAME_SIZE, "%.150s, OpenGL %.90s", text_of(GL_RENDERER),
             text_of(GL_VERSION));
}

bool bough_gl_fail(BoughError *error, BoughErrorKind kind, const char *format, ...) {
    char cause[700], driver[BOUGH_DRIVER_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bough_gl_name_driver(driver);
    return bough_fail(error, kind, "%s (on %s)", cause, driver);
}

// The one that matters most. A lost context gives them for ever.
static GLenum take_errors(void) {
    GLenum worst = GL_NO_ERROR, code;
    for (int i = 0; i < 16 && (code = glGetError()) != GL_NO_ERROR; i++)
        if (worst == GL_NO_ERROR || code == GL_OUT_OF_MEMORY) worst = code;
    return worst;
}

void bough_gl_drain_errors(void) {
    take_errors();
}

#ifdef __EMSCRIPTEN__
// The functions are linked in, and a context is made for WebGL 2 or not at all.
bool bough_gl_load(BoughError *error) {
    return bough_gl_current_context().handle ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT, "no OpenGL context is current");
}
#else
// OpenGL ES starts with its name, and so counts as 0.
static bool is_new_enough(const char *version) {
    char *rest;
    long major = strtol(version, &rest, 10);
    return major > 3 || (major == 3 && *rest == '.' && strtol(rest + 1, NULL, 10) >= 3);
}

// Some from each version, and from each extension that a version took in.
static bool has_functions(void) {
    return glActiveTexture && glBlendFuncSeparate && glBufferData && glCreateShader &&
           glClearBufferfv && glGenVertexArrays && glBlitFramebuffer && glTexBuffer &&
           glDrawElementsInstanced && glGetUniformIndices && glDrawElementsBaseVertex &&
           glProvokingVertex && glGenSamplers && glVertexAttribDivisor;
}

// GLEW's status also covers GLX or EGL, whichever it was built for, and the context may be the
// other's. Its flags for versions say only that the names resolve, which any name may.
bool bough_gl_load(BoughError *error) {
    const char *version = (const char *)glGetString(GL_VERSION);
    if (!version) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "no OpenGL context is current");
    if (!is_new_enough(version))
        return bough_gl_fail(error, BOUGH_ERROR_UNSUPPORTED, "drawing needs OpenGL 3.3");
    glewExperimental = GL_TRUE;
    GLenum status = glewInit();
    bough_gl_drain_errors();
    return has_functions() ||
           bough_gl_fail(error, BOUGH_ERROR_UNSUPPORTED,
                         "OpenGL's functions do not load; GLEW's status is %u", status);
}
#endif

bool bough_gl_check_errors(BoughError *error) {
    GLenum code = take_errors();
    if (code == GL_OUT_OF_MEMORY)
        return bough_gl_fail(error, BOUGH_ERROR_MEMORY, "the GPU is out of memory");
    return code == GL_NO_ERROR ||
           bough_gl_fail(error, BOUGH_ERROR_UNSUPPORTED, "OpenGL reports error 0x%x", code);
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
