// What OpenGL and GLEW are allowed to do, though Mesa here does not.
#include "picture.h"
#include "render/gl/quads_internal.h"
#include "tests/support/stand_in.h"

#define GLEW_NO_GLU
#include <GL/glew.h>
#include <string.h>

TestSuite(drivers, .init = open_picture, .fini = close_picture, .timeout = 120);

static size_t uploads_until_full; // 0 is never
static GLenum next_error, glew_status;
static bool glew_loses_a_function;
static const char *claimed_version;
static size_t vertex_shaders, invariant_shaders;
static struct {
    PFNGLBUFFERDATAPROC buffer_data;
    PFNGLGENERATEMIPMAPPROC generate_mipmap;
    PFNGLCOMPILESHADERPROC compile_shader;
    PFNGLDRAWELEMENTSINSTANCEDPROC draw_elements;
} real;

static bool has_room(void) {
    if (!uploads_until_full || --uploads_until_full) return true;
    next_error = GL_OUT_OF_MEMORY;
    return false;
}

GLenum glGetError(void) {
    GLenum code = next_error;
    next_error = GL_NO_ERROR;
    return code ? code : REAL(glGetError)();
}

const GLubyte *glGetString(GLenum name) {
    return name == GL_VERSION && claimed_version ? (const GLubyte *)claimed_version
                                                 : REAL(glGetString)(name);
}

void glTexImage2D(GLenum target, GLint level, GLint internalformat, GLsizei width, GLsizei height,
                  GLint border, GLenum format, GLenum type, const void *values) {
    __typeof__(glTexImage2D) *upload = REAL(glTexImage2D);
    if (has_room())
        upload(target, level, internalformat, width, height, border, format, type, values);
}

// A buffer with no room keeps its size, so that the rest of the frame is safe to draw.
static void buffer_data(GLenum target, GLsizeiptr size, const void *values, GLenum usage) {
    void *zeros = has_room() ? NULL : bough_allocate(size + 1, 1);
    real.buffer_data(target, size, zeros ? zeros : values, usage);
    bough_free(zeros);
}

static void generate_mipmap(GLenum target) {
    if (has_room()) real.generate_mipmap(target);
}

static void compile_shader(GLuint shader) {
    static char source[1 << 16];
    GLint type;
    glGetShaderiv(shader, GL_SHADER_TYPE, &type);
    glGetShaderSource(shader, sizeof source, NULL, source);
    vertex_shaders += type == GL_VERTEX_SHADER;
    invariant_shaders += strstr(source, "\ninvariant gl_Position;") != NULL;
    if (has_room()) real.compile_shader(shader);
}

// Section 2.8.3 of OpenGL 3.3: the current values of enabled arrays are then indeterminate.
static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei copies) {
    real.draw_elements(mode, count, type, at, copies);
    for (GLuint i = 0; i < 16; i++) {
        GLint enabled;
        glGetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        if (enabled) glVertexAttrib4f(i, 0.5F, 0.5F, 0.5F, 0.5F);
    }
}

GLenum glewInit(void) {
    GLenum status = REAL(glewInit)();
    real = (__typeof__(real)){glBufferData, glGenerateMipmap, glCompileShader,
                              glDrawElementsInstanced};
    glBufferData = buffer_data;
    glGenerateMipmap = generate_mipmap;
    glCompileShader = compile_shader;
    glDrawElementsInstanced = draw_elements;
    if (glew_loses_a_function) glGenSamplers = NULL;
    return glew_status ? glew_status : status;
}

static void renew_renderer(void) {
    bough_renderer_free(renderer);
    must(renderer = bough_renderer_new(NULL, &error));
}

Test(drivers, glew_is_judged_by_the_functions_that_it_loaded) {
    glew_status = GLEW_ERROR_GLX_VERSION_11_ONLY;
    renew_renderer();
    add_patch(root, 0, 1, 0, 0, 1);
    assert_middle(1, 0, 0);
    glew_status = GLEW_OK;
    glew_loses_a_function = true;
    must_fail(bough_renderer_new(NULL, &error), "functions do not load");
}

Test(drivers, an_old_context_is_refused_though_every_name_resolves) {
    const char *const old[] = {"2.1 Mesa", "3.2.0", "OpenGL ES 3.3"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(old); i++) {
        claimed_version = old[i];
        must_fail(bough_renderer_new(NULL, &error), "needs OpenGL 3.3");
        must_fail(bough_renderer_new(NULL, &error), old[i]);
    }
    claimed_version = "4.0.0";
    renew_renderer();
}

Test(drivers, an_error_in_drawing_names_the_renderer) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    assert_contains(bough_renderer_driver(renderer), name);
    assert_contains(bough_renderer_driver(renderer), (const char *)glGetString(GL_VERSION));
    add_quad(root, 0);
    draw();
    uploads_until_full = 1;
    must_fail(bough_render(renderer, root, &view, &error), name);
    must_fail(bough_offscreen_new(1 << 30, 1, &error), name);
}

Test(drivers, every_shader_of_a_surface_places_its_vertices_alike) {
    add_quad(root, 0);
    BoughProgram *program = add_state(add_patch(root, 0, 1, 0, 0, 1), BoughProgram);
    must(bough_set_text(program, "vertex",
                        "void main() { bough_vertex(bough_in_position, bough_in_normal); }",
                        &error));
    assert_middle(1, 0, 0);
    cr_assert(vertex_shaders == 2 && invariant_shaders == 2);
}

Test(drivers, an_attribute_with_no_array_is_the_same_after_one_that_had_it) {
    add_state(root, BoughOrderState)->sorted = false;
    must(bough_set_text(add_state(root, BoughProgram), "fragment",
                        "void main() { bough_fragment(vec4(bough_uv0.x + bough_uv1.x, "
                        "bough_vertex_color.g, bough_normal.z, 1)); }",
                        &error));
    for (int i = 0; i < 4; i++) {
        BoughGeometry *geometry = add_quad(root, (float)i)->geometry;
        if (i % 2)
            must(bough_set_array(geometry, "normals", NULL, 0, 3, &error) &&
                 bough_set_array(geometry, "uv1", NULL, 0, 2, &error) &&
                 bough_set_array(geometry, "uv0", NULL, 0, 2, &error));
        else
            must(bough_set_array(geometry, "colors", NULL, 4, 4, &error));
    }
    assert_middle(0, 1, 1);
}

// Fails each upload of a first frame in turn. The frame after must be whole.
static void fill_the_gpu_at_each_upload(size_t least_uploads, BoughVec3 want) {
    drawn();
    size_t nth = 1;
    for (bool reached = true; reached; nth++) {
        renew_renderer();
        BoughError failure;
        uploads_until_full = nth;
        bool ok = bough_renderer_draw(renderer, list, NULL, &failure);
        reached = !uploads_until_full;
        uploads_until_full = 0;
        cr_assert(reached ? !ok && failure.kind == BOUGH_ERROR_MEMORY : ok, "upload %zu", nth);
        assert_middle(want.x, want.y, want.z);
    }
    cr_assert_gt(nth - 1, least_uploads);
    cr_assert_eq(log_count, 0, "%s", logged);
}

Test(drivers, what_the_gpu_had_no_room_for_is_sent_again) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    BoughTextureState *state = add_four_colors(quad, BOUGH_TEXTURE_BASE);
    state->mipmap = BOUGH_MIPMAP_NEAREST;
    // The last level is the mean of red, green, blue and white.
    must(bough_set_text(add_state(quad, BoughProgram), "fragment",
                        "void main() { bough_fragment(textureLod(bough_base, bough_uv0, 1.)); }",
                        &error));
    // Instances, image, levels, two shaders, vertices and indices.
    fill_the_gpu_at_each_upload(7, bough_vec3(0.5F, 0.5F, 0.5F));
}

Test(drivers, so_are_morph_targets) {
    BoughNode *quad = add_patch(root, 0, 1, 0, 0, 1);
    move_to(quad, 3, 0, 0);
    const BoughVec3 back[] = {{-3, 0, 0}, {-3, 0, 0}, {-3, 0, 0}, {-3, 0, 0}};
    must(bough_set_array(quad->geometry, "morph_positions", back, 4, 3, &error) &&
         bough_set_array(quad, "morph_weights", (float[]){1}, 1, 1, &error));
    fill_the_gpu_at_each_upload(8, bough_vec3(1, 0, 0));
}

Test(drivers, so_are_the_glyphs_and_indices_of_a_canvas) {
    BoughQuadVertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (BoughQuadVertex){.x = i == 1 || i == 2 ? SIDE : 0,
                                       .y = i < 2 ? 0 : SIDE,
                                       .shape = {BOUGH_QUAD_GLYPH},
                                       .color = {0, 255, 0, 255}};
    BoughQuadBatch batch = {1, .clip = {0, 0, SIDE, SIDE}};
    BoughQuadList glyph = {SIDE,
                           SIDE,
                           corners,
                           1,
                           &batch,
                           1,
                           {(const uint8_t[]){255, 255, 255, 255}, .width = 4, .height = 1}};
    for (size_t nth = 1; nth <= 3; nth++) { // the atlas, the vertices and the indices
        BoughQuadRenderer *quads;
        must(quads = bough_quad_renderer_new(&error));
        uploads_until_full = nth;
        must_fail(bough_quad_renderer_draw(quads, &glyph, &error), "out of memory");
        draw();
        must(bough_quad_renderer_draw(quads, &glyph, &error) &&
             bough_renderer_read(renderer, view.viewport, **pixels, &error));
        assert_pixel(5, 20, 0, 1, 0);
        bough_quad_renderer_free(quads);
    }
}
