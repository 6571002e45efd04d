// Long arrays that shaders read by index: buffer textures, or where there are none, the rows of a
// flat texture. The shaders' header has bough_fetch to match.
#include "renderer_internal.h"

GLint bough_gl_largest_buffer(const BoughRenderer *renderer) {
    if (BOUGH_WEB_WAYS(renderer)) return BOUGH_TEXELS_IN_ROW * renderer->largest_texture;
    // It promises 65536 texels, but past 512 KiB it reads from the start again.
    if (strstr(renderer->driver, "softpipe")) return 32768;
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    return texels;
}

void bough_gl_bind_buffer(BoughRenderer *renderer, const GLuint names[2], GLuint unit) {
    bough_gl_bind_texture(renderer, unit,
                          BOUGH_WEB_WAYS(renderer) ? GL_TEXTURE_2D : GL_TEXTURE_BUFFER, names[1]);
}

static void fill_rows(GLenum format, const float *values, size_t bytes) {
    size_t floats = format == GL_RG32F ? 2 : 4, count = bytes / (floats * sizeof(float));
    GLenum parts = format == GL_RG32F ? GL_RG : GL_RGBA;
    GLsizei rows = (GLsizei)(count / BOUGH_TEXELS_IN_ROW),
            rest = (GLsizei)(count % BOUGH_TEXELS_IN_ROW);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, rows ? BOUGH_TEXELS_IN_ROW : rest,
                 rows + (rest > 0), 0, parts, GL_FLOAT, NULL);
    if (rows)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, BOUGH_TEXELS_IN_ROW, rows, parts, GL_FLOAT, values);
    if (rest)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest, 1, parts, GL_FLOAT,
                        values + floats * (count - (size_t)rest));
}

void bough_gl_fill_buffer(BoughRenderer *renderer, GLuint names[2], GLuint unit, GLenum format,
                          const void *values, size_t bytes) {
    bool is_new = !names[1];
    if (is_new) glGenTextures(1, &names[1]);
    bough_gl_bind_buffer(renderer, names, unit);
    glActiveTexture(GL_TEXTURE0 + unit);
    if (BOUGH_WEB_WAYS(renderer)) {
        fill_rows(format, values, bytes);
        return;
    }
    if (is_new) glGenBuffers(1, &names[0]);
    glBindBuffer(GL_TEXTURE_BUFFER, names[0]);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)bytes, values,
                 is_new ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    glBindBuffer(GL_TEXTURE_BUFFER, 0);
    glTexBuffer(GL_TEXTURE_BUFFER, format, names[0]);
}
