// The samplers that a user's program declares. Left on unit 0 they would share it with the base
// texture, and OpenGL refuses to draw with two types of sampler on one unit.
#include "renderer_internal.h"

enum {
    LONGEST_NAME = 1024,
    MOST_SAMPLERS = 128
};

static bool is_sampler(GLenum type) {
    return (type >= GL_SAMPLER_1D && type <= GL_SAMPLER_2D_RECT_SHADOW) ||
           (type >= GL_SAMPLER_1D_ARRAY && type <= GL_SAMPLER_CUBE_SHADOW) ||
           (type >= GL_INT_SAMPLER_1D && type <= GL_UNSIGNED_INT_SAMPLER_BUFFER) ||
           (type >= GL_SAMPLER_2D_MULTISAMPLE &&
            type <= GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY);
}

bool bough_gl_place_own_samplers(BoughShader *shader, BoughError *error) {
    GLint uniforms = 0, room = 0, units[MOST_SAMPLERS];
    for (GLint i = 0; i < MOST_SAMPLERS; i++) units[i] = BOUGH_UNITS + i;
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &room);
    room = room - BOUGH_UNITS < MOST_SAMPLERS ? room - BOUGH_UNITS : MOST_SAMPLERS;
    glGetProgramiv(shader->program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLint i = 0; i < uniforms; i++) {
        char name[LONGEST_NAME] = "";
        GLint count = 0;
        GLenum type = 0;
        glGetActiveUniform(shader->program, (GLuint)i, sizeof name, NULL, &count, &type, name);
        if (!is_sampler(type) || strncmp(name, "bough_", 6) == 0) continue;
        if (count > room - shader->own_samplers)
            return bough_gl_fail(error, BOUGH_ERROR_LIMIT,
                                 "it has more than %d samplers of its own", room);
        glUniform1iv(glGetUniformLocation(shader->program, name), count,
                     units + shader->own_samplers);
        shader->own_samplers += count;
    }
    return true;
}

void bough_gl_empty_own_samplers(const BoughRenderer *renderer, const BoughShader *shader) {
    static const GLenum targets[] = {GL_TEXTURE_2D,        GL_TEXTURE_2D_ARRAY,
                                     GL_TEXTURE_3D,        GL_TEXTURE_CUBE_MAP,
                                     GL_TEXTURE_1D,        GL_TEXTURE_1D_ARRAY,
                                     GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D_MULTISAMPLE,
                                     GL_TEXTURE_BUFFER,    GL_TEXTURE_2D_MULTISAMPLE_ARRAY};
    size_t count = BOUGH_WEB_WAYS(renderer) ? 4 : BOUGH_COUNT_OF(targets); // it has the first
    for (GLint i = 0; i < shader->own_samplers; i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)(BOUGH_UNITS + i));
        for (size_t k = 0; k < count; k++) glBindTexture(targets[k], 0);
    }
}
