// Quads are streamed each frame. A renderer of their own keeps their shader, the sprites' textures
// and OpenGL's state, as it would a scene's.
#include "quads_internal.h"

#include "renderer_internal.h"

enum {
    UNIT_SPRITE,
    UNIT_ATLAS
};

struct BoughQuadRenderer {
    BoughRenderer *renderer;
    GLuint array, vertices, indices, atlas;
    size_t indexed_quads;
    int atlas_height;
};

static void describe(GLuint index, GLint count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, sizeof(BoughQuadVertex),
                          bough_gl_offset(offset));
}

BoughQuadRenderer *bough_quad_renderer_new(BoughError *error) {
    BoughRenderer *renderer = bough_renderer_new(NULL, error);
    if (!renderer) return NULL;
    BoughQuadRenderer *quads = bough_allocate(1, sizeof *quads);
    if (!quads) {
        bough_renderer_free(renderer);
        bough_fail_memory(error);
        return NULL;
    }
    renderer->premultiplies = true;
    quads->renderer = renderer;
    glGenTextures(1, &quads->atlas);
    glGenBuffers(1, &quads->vertices);
    glGenBuffers(1, &quads->indices);
    glGenVertexArrays(1, &quads->array);
    glBindVertexArray(quads->array);
    glBindBuffer(GL_ARRAY_BUFFER, quads->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, quads->indices);
    describe(0, 3, GL_FLOAT, offsetof(BoughQuadVertex, x));
    describe(1, 2, GL_FLOAT, offsetof(BoughQuadVertex, u));
    describe(2, 4, GL_FLOAT, offsetof(BoughQuadVertex, shape));
    describe(3, 4, GL_UNSIGNED_BYTE, offsetof(BoughQuadVertex, color));
    glBindVertexArray(0);
    return quads;
}

void bough_quad_renderer_free(BoughQuadRenderer *quads) {
    if (!quads) return;
    bough_renderer_free(quads->renderer);
    glDeleteTextures(1, &quads->atlas);
    glDeleteBuffers(2, (GLuint[]){quads->vertices, quads->indices});
    glDeleteVertexArrays(1, &quads->array);
    bough_free(quads);
}

static bool upload_quads(BoughQuadRenderer *quads, const BoughQuadList *list) {
    glBindVertexArray(quads->array);
    glBindBuffer(GL_ARRAY_BUFFER, quads->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * list->quad_count * sizeof *list->vertices),
                 list->vertices, GL_STREAM_DRAW);
    if (list->quad_count <= quads->indexed_quads) return true;
    size_t count = 2 * list->quad_count, size = 6 * count * sizeof(uint32_t);
    uint32_t *indices = bough_gl_scratch(quads->renderer, size);
    if (!indices) return false;
    for (size_t i = 0; i < count; i++) bough_gl_write_quad(indices + 6 * i, (uint32_t)i);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)size, indices, GL_STATIC_DRAW);
    quads->indexed_quads = bough_gl_check_upload(quads->renderer) ? count : 0;
    return quads->indexed_quads != 0;
}

static void upload_atlas(BoughQuadRenderer *quads, BoughQuadAtlas atlas) {
    bough_gl_bind_texture(quads->renderer, UNIT_ATLAS, GL_TEXTURE_2D, quads->atlas);
    int first = atlas.first_changed_row, end = atlas.end_changed_row;
    if (quads->atlas_height != atlas.height) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, atlas.width, atlas.height, 0, GL_RED,
                     GL_UNSIGNED_BYTE, atlas.pixels);
    } else if (first < end) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, atlas.width, end - first, GL_RED,
                        GL_UNSIGNED_BYTE, atlas.pixels + (size_t)first * (size_t)atlas.width);
    }
    quads->atlas_height = bough_gl_check_upload(quads->renderer) ? atlas.height : 0;
}

static void use_brush(BoughRenderer *renderer, BoughQuadBrush brush) {
    static const BoughTextureState clamped = {.wrap_u = BOUGH_WRAP_CLAMP,
                                              .wrap_v = BOUGH_WRAP_CLAMP};
    if (brush.texture &&
        !bough_gl_use_texture(renderer, UNIT_SPRITE, brush.texture, &clamped, brush.pixelated))
        bough_gl_bind_texture(renderer, UNIT_SPRITE, GL_TEXTURE_2D, 0);
    bough_gl_set_raster(renderer,
                        &(BoughRaster){.blend = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                       .depth.compare = brush.depth_tested ? GL_LEQUAL : 0,
                                       .polygon_mode = GL_FILL});
}

static bool draw_batches(BoughRenderer *renderer, const BoughQuadList *list) {
    const BoughShader *shader = bough_gl_use_shader(renderer, BOUGH_FEATURE(QUADS), NULL);
    if (!shader) return false;
    glUniform4f(BOUGH_LOCATION(shader, viewport), 0, 0, (float)list->width, (float)list->height);
    glViewport(0, 0, list->width, list->height);
    glEnable(GL_SCISSOR_TEST);
    for (size_t i = 0, first = 0; i < list->batch_count; first += list->batches[i++].quads) {
        const BoughQuadBatch *batch = &list->batches[i];
        BoughPixelBox clip = batch->clip;
        use_brush(renderer, batch->brush);
        glScissor(clip.left, list->height - clip.bottom, clip.right - clip.left,
                  clip.bottom - clip.top);
        glDrawElements(GL_TRIANGLES, (GLsizei)(6 * batch->quads), GL_UNSIGNED_INT,
                       bough_gl_offset(6 * first * sizeof(uint32_t)));
    }
    return true;
}

bool bough_quad_renderer_draw(BoughQuadRenderer *quads, const BoughQuadList *list,
                              BoughError *error) {
    BoughRenderer *renderer = quads->renderer;
    bough_gl_begin(renderer, error);
    bough_gl_sweep(renderer, false);
    upload_atlas(quads, list->atlas);
    return bough_gl_end(renderer, upload_quads(quads, list) && draw_batches(renderer, list));
}
