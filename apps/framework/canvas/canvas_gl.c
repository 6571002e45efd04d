// Draws a canvas's batches. It sets all the state that it depends on, and restores none.
#include "canvas_internal.h"

#include <GL/glew.h>
#include <limits.h>

static const char vertex_source[] =
    "#version 330 core\n"
    "uniform vec2 target;\n"
    "layout(location = 0) in vec3 place;\n"
    "layout(location = 1) in vec2 in_uv;\n"
    "layout(location = 2) in vec4 in_shape;\n"
    "layout(location = 3) in vec4 in_color;\n"
    "out vec2 uv;\n"
    "flat out vec4 shape, color;\n"
    "void main() {\n"
    "    uv = in_uv, shape = in_shape, color = in_color;\n"
    "    gl_Position = vec4((place.xy / target * 2.0 - 1.0) * vec2(1, -1), place.z, 1);\n"
    "}\n";

static const char fragment_source[] =
    "#version 330 core\n"
    "uniform sampler2D atlas, sprite;\n"
    "in vec2 uv;\n"
    "flat in vec4 shape, color;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    result = vec4(color.rgb * color.a, color.a);\n"
    "    if (shape.x >= 0.0) {\n"
    "        vec2 past = abs(uv) - shape.xy + shape.z;\n"
    "        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.z;\n"
    "        if (shape.w > 0.0) outside = max(outside, -outside - shape.w);\n"
    "        result *= clamp(0.5 - outside, 0.0, 1.0);\n"
    "    } else if (shape.x == -2.0) {\n"
    "        result *= pow(texelFetch(atlas, ivec2(uv), 0).r, 0.85);\n" // thin strokes stay seen
    "    } else if (shape.x == -3.0) {\n"
    "        result *= texture(sprite, uv);\n"
    "    }\n"
    "}\n";

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void describe(GLuint index, GLint count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, sizeof(BoughCanvasVertex),
                          (const void *)offset); // NOLINT(performance-no-int-to-ptr): OpenGL's way
}

static bool start(BoughCanvasGl *gl, BoughError *error) {
    if (!glGetString(GL_VERSION))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a canvas needs a current OpenGL context");
    if (!glCreateProgram) glewInit(); // the context is the application's own
    if (!glCreateProgram || !glGenVertexArrays)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "a canvas needs OpenGL 3.3");
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char reason[512] = "";
        glGetProgramInfoLog(program, sizeof reason, NULL, reason);
        glDeleteProgram(program);
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "the canvas's shader fails: %s", reason);
    }
    gl->program = program;
    glGenTextures(1, &gl->atlas);
    glGenBuffers(1, &gl->vertex_buffer);
    glGenBuffers(1, &gl->index_buffer);
    glGenVertexArrays(1, &gl->vertex_array);
    glBindVertexArray(gl->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gl->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->index_buffer);
    describe(0, 3, GL_FLOAT, offsetof(BoughCanvasVertex, x));
    describe(1, 2, GL_FLOAT, offsetof(BoughCanvasVertex, u));
    describe(2, 4, GL_FLOAT, offsetof(BoughCanvasVertex, shape));
    describe(3, 4, GL_UNSIGNED_BYTE, offsetof(BoughCanvasVertex, color));
    return true;
}

void bough_canvas_gl_free(BoughCanvasGl *gl) {
    if (!gl->program) return;
    bough_sprites_sweep(gl, true);
    bough_free(gl->sprites.items);
    glDeleteProgram(gl->program);
    glDeleteTextures(1, &gl->atlas);
    glDeleteBuffers(1, &gl->vertex_buffer);
    glDeleteBuffers(1, &gl->index_buffer);
    glDeleteVertexArrays(1, &gl->vertex_array);
}

static bool upload_indices(BoughCanvasGl *gl, size_t quads) {
    static const uint32_t pattern[] = {0, 1, 2, 0, 2, 3};
    if (quads <= gl->indexed_quads) return true;
    quads *= 2;
    uint32_t *indices = bough_reallocate(NULL, quads, sizeof pattern);
    if (!indices) return false;
    for (size_t i = 0; i < quads * 6; i++) indices[i] = (uint32_t)(i / 6 * 4) + pattern[i % 6];
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(quads * sizeof pattern), indices,
                 GL_STATIC_DRAW);
    bough_free(indices);
    gl->indexed_quads = quads;
    return true;
}

static void upload_atlas(BoughCanvasGl *gl, BoughAtlas *atlas) {
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindTexture(GL_TEXTURE_2D, gl->atlas);
    int first = atlas->first_changed_row, end = atlas->shelf_y + atlas->shelf_height;
    if (gl->atlas_height != atlas->height) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, BOUGH_ATLAS_WIDTH, atlas->height, 0, GL_RED,
                     GL_UNSIGNED_BYTE, atlas->pixels);
    } else if (first < end) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, BOUGH_ATLAS_WIDTH, end - first, GL_RED,
                        GL_UNSIGNED_BYTE, atlas->pixels + (size_t)first * BOUGH_ATLAS_WIDTH);
    }
    gl->atlas_height = atlas->height;
    atlas->first_changed_row = INT_MAX;
}

static void set_state(const BoughCanvas *canvas) {
    static const GLenum unwanted[] = {GL_CULL_FACE, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL,
                                      GL_SAMPLE_ALPHA_TO_COVERAGE, GL_FRAMEBUFFER_SRGB};
    for (size_t i = 0; i < BOUGH_COUNT_OF(unwanted); i++) glDisable(unwanted[i]);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_LEQUAL);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glViewport(0, 0, canvas->size.width, canvas->size.height);

    GLuint program = canvas->gl.program;
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "target"), (float)canvas->size.width,
                (float)canvas->size.height);
    glUniform1i(glGetUniformLocation(program, "sprite"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindSampler(1, 0);
}

static bool draw_batch(BoughCanvas *canvas, const BoughCanvasBatch *batch, size_t first) {
    BoughCanvasBrush brush = batch->brush;
    if (brush.texture && !bough_sprite_bind(&canvas->gl, brush.texture, brush.pixelated))
        return false;
    BoughPixelBox clip = batch->clip;
    glScissor(clip.left, canvas->size.height - clip.bottom, clip.right - clip.left,
              clip.bottom - clip.top);
    (brush.depth_tested ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)(batch->quads * 6), GL_UNSIGNED_INT, NULL,
                             (GLint)(first * 4));
    return true;
}

bool bough_canvas_end(BoughCanvas *canvas, BoughError *error) {
    BoughCanvasGl *gl = &canvas->gl;
    if (canvas->out_of_memory) return bough_fail_memory(error);
    if (canvas->vertices.count == 0) return true;
    if (!gl->program && !start(gl, error)) return false;
    glBindVertexArray(gl->vertex_array);
    if (!upload_indices(gl, canvas->vertices.count / 4)) return bough_fail_memory(error);
    glBindBuffer(GL_ARRAY_BUFFER, gl->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->vertices.count * sizeof(BoughCanvasVertex)),
                 canvas->vertices.items, GL_STREAM_DRAW);
    upload_atlas(gl, &canvas->atlas);
    set_state(canvas);
    bough_sprites_sweep(gl, false);
    bool drawn = true;
    for (size_t i = 0, first = 0; drawn && i < canvas->batches.count; i++) {
        drawn = draw_batch(canvas, &canvas->batches.items[i], first);
        first += canvas->batches.items[i].quads;
    }
    glDisable(GL_SCISSOR_TEST); // these two would hinder whoever clears next
    glDepthMask(GL_TRUE);
    glBindVertexArray(0);
    glActiveTexture(GL_TEXTURE0);
    return drawn || bough_fail_memory(error);
}
