// Compiling shaders, and keeping those that have been compiled.
#include "../../object/containers/vector_internal.h"
#include "../../object/log.h"
#include "../../object/text/string_internal.h"
#include "renderer_internal.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define NAME_OF_FEATURE(name) #name,
#define NAME_OF_UNIFORM(name) "bough_" #name,

static const char *const stage_names[] = {"vertex", "fragment"};

// Drivers write "0:3(5): error: ...", "0(3) : error ..." or "ERROR: 0:3: ...". Returns 0 if the
// message has no line, and otherwise moves past it.
static size_t take_line_number(const char **message) {
    const char *at = *message;
    if (strncmp(at, "ERROR: ", 7) == 0) at += 7;
    if (!isdigit((unsigned char)at[0]) || (at[1] != ':' && at[1] != '(') ||
        !isdigit((unsigned char)at[2]))
        return 0;
    char *end;
    size_t line = strtoul(at + 2, &end, 10);
    *message = end + strspn(end, "()0123456789: ");
    return line;
}

// Reports the first line of the log that is not a warning.
static bool fail_with_log(const char *log, const char *what, BoughError *error) {
    const char *found = bough_casestr(log, "error"), *message = found ? found : log;
    while (message > log && message[-1] != '\n') message--;
    size_t line = take_line_number(&message);
    if (strncmp(message, "error: ", 7) == 0) message += 7;
    int length = (int)strcspn(message, "\n");
    if (line)
        return bough_fail(error, BOUGH_ERROR_INVALID, "line %zu of its %s shader: %.*s", line, what,
                          length, message);
    return bough_fail(error, BOUGH_ERROR_INVALID, "its %s shader: %.*s", what, length, message);
}

// clang-format off
static const char desktop_header[] =
    "#version 330 core\n"
    "#define BOUGH_WEB 0\n"
    "#define BOUGH_TEXELS samplerBuffer\n"
    "#define bough_fetch texelFetch\n";

static const char web_header[] =
    "#version 300 es\n"
    "precision highp float;\n"
    "precision highp int;\n"
    "precision highp sampler2D;\n"
    "precision highp sampler3D;\n"
    "precision highp samplerCube;\n"
    "precision highp sampler2DArray;\n"
    "precision highp sampler2DArrayShadow;\n"
    "#define BOUGH_WEB 1\n"
    "#define BOUGH_TEXELS sampler2D\n"
    "#define bough_fetch(texels, at) texelFetch(texels, ivec2((at) & 2047, (at) >> 11), 0)\n";
// clang-format on
_Static_assert(BOUGH_TEXELS_IN_ROW == 1 << 11, "as bough_fetch has it");

static void write_header(char *out, size_t size, BoughFeatures features, size_t stage,
                         bool for_web) {
    static const char *const names[] = {BOUGH_FEATURE_LIST(NAME_OF_FEATURE)};
    size_t used =
        (size_t)snprintf(out, size, "%s#define BOUGH_VARYING %s\n#define BOUGH_LIGHTS %d\n",
                         for_web ? web_header : desktop_header, stage ? "in" : "out",
                         (int)(features >> BOUGH_LIGHT_COUNT_SHIFT));
    for (size_t i = 0; i < BOUGH_COUNT_OF(names); i++)
        used += (size_t)snprintf(out + used, size - used, "#define BOUGH_%s %d\n", names[i],
                                 (int)(features >> i & 1));
}

// The header has the version, so a user's own is left out, and the lines keep their numbers.
static const char *past_version(const char *text, char line_mark[32]) {
    const char *start = text + strspn(text, " \t\r\n");
    size_t line = 1;
    if (strncmp(start, "#version", 8) == 0)
        for (start += strcspn(start, "\n"); text < start; text++) line += *text == '\n';
    snprintf(line_mark, 32, "#line %zu\n", line);
    return text;
}

static const BoughGlsl *source_for(BoughFeatures features) {
    if (features & BOUGH_FEATURE(QUADS)) return &bough_quad_glsl;
    return features & (BOUGH_FEATURE(SKY) | BOUGH_FEATURE(PRESENT)) ? &bough_screen_glsl
                                                                    : &bough_surface_glsl;
}

// What goes before and after the `main`, or NULL.
static const char *const *wrapping_for(BoughFeatures features, size_t stage, bool is_own,
                                       bool for_web) {
    if (is_own && stage == 0 && features & BOUGH_WRAPPED_FEATURES) return bough_wrapping_glsl;
    return for_web && source_for(features) == &bough_surface_glsl ? bough_web_wrapping_glsl[stage]
                                                                  : NULL;
}

static bool attach_stage(GLuint program, BoughFeatures features, size_t stage, const char *own,
                         bool for_web, BoughError *error) {
    const BoughGlsl *glsl = source_for(features);
    char header[4096], line_mark[32], log[2048] = "";
    write_header(header, sizeof header, features, stage, for_web);
    const char *pieces[16] = {header};
    GLsizei count = 1;
    for (const char *const *piece = glsl->common; *piece; piece++) pieces[count++] = *piece;
    for (const char *const *piece = glsl->stages[stage]; *piece; piece++) pieces[count++] = *piece;
    const char *const *wrapping = wrapping_for(features, stage, own, for_web);
    if (wrapping) pieces[count++] = wrapping[0];
    pieces[count++] = line_mark;
    pieces[count++] = past_version(own ? own : glsl->mains[stage], line_mark);
    if (wrapping) pieces[count++] = wrapping[1];

    GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    glShaderSource(shader, count, pieces, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, shader);
    else
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled ||
           (bough_gl_check_errors(error) && fail_with_log(log, stage_names[stage], error));
}

static bool link_program(GLuint program, BoughError *error) {
    char log[2048] = "";
    GLint linked = 0;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked ||
           (bough_gl_check_errors(error) && fail_with_log(log, "vertex and fragment", error));
}

// Leaves it in use.
static void find_uniforms(BoughShader *shader) {
    static const char *const uniforms[] = {BOUGH_UNIFORM_LIST(NAME_OF_UNIFORM)};
    static const char *const samplers[BOUGH_UNITS] = {
        "bough_base",      "bough_dark",       "bough_detail",
        "bough_decal",     "bough_decal2",     "bough_gloss",
        "bough_glow",      "bough_sphere",     "bough_cube",
        "bough_mirror",    "bough_shadow",     "bough_influences",
        "bough_morphs",    "bough_page",       "bough_sun_maps",
        "bough_lamp_maps", "bough_projectors", "bough_projected_images"};
    glUseProgram(shader->program);
    for (size_t i = 0; i < BOUGH_UNIFORMS; i++)
        shader->locations[i] = glGetUniformLocation(shader->program, uniforms[i]);
    for (GLint unit = 0; unit < BOUGH_UNITS; unit++)
        glUniform1i(glGetUniformLocation(shader->program, samplers[unit]), unit);
}

static BoughShader *find_or_compile(BoughRenderer *renderer, BoughShaders *shaders,
                                    BoughFeatures features, const BoughProgram *own,
                                    BoughError *error) {
    for (size_t i = 0; i < shaders->count; i++)
        if (shaders->items[i]->features == features) return shaders->items[i];
    BoughShader *shader = bough_allocate(1, sizeof *shader);
    GLuint program = glCreateProgram();
    bool for_web = BOUGH_WEB_WAYS(renderer);
    if (!shader || !BOUGH_RESERVE(*shaders, shaders->count + 1)) {
        bough_fail_memory(error);
    } else if (attach_stage(program, features, 0, own ? own->vertex : NULL, for_web, error) &&
               attach_stage(program, features, 1, own ? own->fragment : NULL, for_web, error) &&
               link_program(program, error)) {
        *shader = (BoughShader){.features = features, .program = program};
        find_uniforms(shader);
        renderer->shader = NULL;
        if (!own || bough_gl_place_own_samplers(shader, error))
            return shaders->items[shaders->count++] = shader;
    }
    glDeleteProgram(program);
    bough_free(shader);
    return NULL;
}

void bough_gl_free_shaders(BoughShaders *shaders) {
    for (size_t i = 0; i < shaders->count; i++) {
        glDeleteProgram(shaders->items[i]->program);
        bough_free(shaders->items[i]);
    }
    bough_free(shaders->items);
    *shaders = (BoughShaders){0};
}

static BoughGpuProgram *compiled_of(BoughRenderer *renderer, BoughProgram *program) {
    BoughResource *resource = bough_gl_resource(renderer, program, BOUGH_GPU_PROGRAM);
    if (!resource) return NULL;
    if (resource->version != program->version + 1) {
        bough_gl_free_shaders(&resource->program.shaders);
        resource->program.broken = false;
        resource->version = program->version + 1;
        renderer->shader = NULL;
    }
    return &resource->program;
}

static BoughFeatures features_of(const BoughProgram *program) {
    return BOUGH_FEATURE(CUSTOM) | (program->vertex ? BOUGH_FEATURE(OWN_VERTEX) : 0);
}

static BoughShader *custom_shader(BoughRenderer *renderer, BoughFeatures features,
                                  BoughProgram *program) {
    BoughGpuProgram *compiled = compiled_of(renderer, program);
    if (!compiled || compiled->broken) return NULL;
    BoughError error;
    BoughShader *shader = find_or_compile(renderer, &compiled->shaders,
                                          features | features_of(program), program, &error);
    if (shader) return shader;
    if (error.kind == BOUGH_ERROR_MEMORY) { // no fault of the program's, so it is tried again
        renderer->fell_short = true;
        bough_fail(renderer->error, error.kind, "%s", error.cause);
        return NULL;
    }
    compiled->broken = true;
    bough_error_in_object(&error, program);
    bough_log(BOUGH_LOG_ERROR, "%s", error.message);
    return NULL;
}

// One that does not compile is the driver's doing, so the error names it.
static BoughShader *built_in_shader(BoughRenderer *renderer, BoughFeatures features) {
    BoughError error;
    BoughShader *shader = find_or_compile(renderer, &renderer->shaders, features, NULL, &error);
    if (!shader && error.kind == BOUGH_ERROR_INVALID)
        bough_gl_fail(renderer->error, error.kind, "a built-in program fails: %s", error.cause);
    else if (!shader)
        bough_fail(renderer->error, error.kind, "%s", error.cause);
    return shader;
}

BoughShader *bough_gl_use_shader(BoughRenderer *renderer, BoughFeatures features,
                                 BoughProgram *program) {
    bool custom =
        program && (program->vertex || program->fragment) && !renderer->options.no_programs;
    BoughShader *shader = custom ? custom_shader(renderer, features, program) : NULL;
    if (!shader) shader = built_in_shader(renderer, features);
    if (shader && shader != renderer->shader) {
        glUseProgram(shader->program);
        bough_gl_empty_own_samplers(renderer, shader);
        renderer->shader = shader;
        renderer->counters.shader_changes++;
    }
    return shader;
}

bool bough_renderer_check_program(BoughRenderer *renderer, BoughProgram *program,
                                  BoughError *error) {
    bough_gl_drain_errors();
    renderer->error = error;
    BoughGpuProgram *compiled = compiled_of(renderer, program);
    bool ok = compiled &&
              find_or_compile(renderer, &compiled->shaders, features_of(program), program, error);
    glUseProgram(0);
    return ok || bough_error_in_object(error, program);
}
