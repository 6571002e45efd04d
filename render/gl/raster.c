// OpenGL's fixed state: what a set asks for, and setting only what differs.
#include "renderer_internal.h"

#define DIFFERS(group) (memcmp(&now->group, &wanted->group, sizeof now->group) != 0)

static const GLenum compares[] = {GL_ALWAYS,  GL_LESS,     GL_EQUAL,  GL_LEQUAL,
                                  GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_NEVER};

static void take_blend(BoughRaster *raster, const BoughBlendState *blend) {
    static const GLenum factors[] = {GL_ONE,
                                     GL_ZERO,
                                     GL_SRC_COLOR,
                                     GL_ONE_MINUS_SRC_COLOR,
                                     GL_DST_COLOR,
                                     GL_ONE_MINUS_DST_COLOR,
                                     GL_SRC_ALPHA,
                                     GL_ONE_MINUS_SRC_ALPHA,
                                     GL_DST_ALPHA,
                                     GL_ONE_MINUS_DST_ALPHA,
                                     GL_SRC_ALPHA_SATURATE};
    static const GLenum equations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
                                       GL_MIN, GL_MAX};
    if (!blend || !blend->enabled) return;
    raster->blend.equation = equations[blend->equation];
    raster->blend.source = factors[blend->source];
    raster->blend.destination = factors[blend->destination];
}

static void take_stencil(BoughRaster *raster, const BoughStencilState *stencil) {
    static const GLenum actions[] = {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT};
    if (!stencil || !stencil->enabled) return;
    raster->stencil.compare = compares[stencil->compare];
    raster->stencil.on_fail = actions[stencil->on_fail];
    raster->stencil.on_depth_fail = actions[stencil->on_depth_fail];
    raster->stencil.on_pass = actions[stencil->on_pass];
    raster->stencil.reference = stencil->reference < 255 ? stencil->reference : 255;
    raster->stencil.mask = stencil->mask;
    raster->stencil.write_mask = stencil->write_mask;
}

BoughRaster bough_gl_raster_of(const BoughStateSet *set, const BoughDrawing *drawing) {
    BoughRaster raster = BOUGH_PLAIN_RASTER;
    const BoughWireframeState *wireframe = set->states[BOUGH_STATE_WIREFRAME];
    if (wireframe && wireframe->enabled) raster.polygon_mode = GL_LINE;
    if (drawing->height_scale > 0 || drawing->map_bit) raster.depth.compare = GL_LESS;
    if (!bough_pass_has_colors(drawing->pass) && drawing->pass->kind != BOUGH_PASS_MAPS)
        return raster;
    const BoughCullState *cull = set->states[BOUGH_STATE_CULL];
    raster.culled = (GLenum[]){GL_BACK, GL_FRONT, 0}[cull ? cull->faces : BOUGH_CULL_BACK];
    if (drawing->map_bit) return raster;
    if (drawing->view->wireframe) raster.polygon_mode = GL_LINE;

    take_blend(&raster, set->states[BOUGH_STATE_BLEND]);
    take_stencil(&raster, set->states[BOUGH_STATE_STENCIL]);
    const BoughDepthState *depth = set->states[BOUGH_STATE_DEPTH];
    raster.depth.compare = !depth ? GL_LEQUAL : depth->test ? compares[depth->compare] : GL_ALWAYS;
    raster.depth.write = !depth || depth->write;
    const BoughOffsetState *offset = set->states[BOUGH_STATE_OFFSET];
    raster.offset.factor = offset ? offset->factor : 0;
    raster.offset.units = offset ? offset->units : 0;
    return raster;
}

static bool enable(GLenum feature, bool on) {
    if (on)
        glEnable(feature);
    else
        glDisable(feature);
    return on;
}

// Alpha in the picture is coverage: it stays 1 where it is 1, and added light does not raise it.
static void set_blend(const BoughRaster *raster) {
    if (!enable(GL_BLEND, raster->blend.equation)) return;
    glBlendEquationSeparate(raster->blend.equation, GL_FUNC_ADD);
    bool adds = raster->blend.destination == GL_ONE;
    glBlendFuncSeparate(raster->blend.source, raster->blend.destination, adds ? GL_ZERO : GL_ONE,
                        adds ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

static void set_stencil(const BoughRaster *raster) {
    bool on = enable(GL_STENCIL_TEST, raster->stencil.compare);
    glStencilMask(on ? raster->stencil.write_mask : UINT32_MAX);
    if (!on) return;
    glStencilFunc(raster->stencil.compare, (GLint)raster->stencil.reference, raster->stencil.mask);
    glStencilOp(raster->stencil.on_fail, raster->stencil.on_depth_fail, raster->stencil.on_pass);
}

void bough_gl_set_raster(BoughRenderer *renderer, const BoughRaster *wanted) {
    BoughRaster *now = &renderer->raster;
    if (DIFFERS(blend)) set_blend(wanted);
    if (DIFFERS(stencil)) set_stencil(wanted);
    if (DIFFERS(depth)) {
        glDepthFunc(enable(GL_DEPTH_TEST, wanted->depth.compare) ? wanted->depth.compare : GL_LESS);
        glDepthMask((GLboolean)wanted->depth.write);
    }
    if (DIFFERS(offset)) {
        bool offsets = wanted->offset.factor != 0 || wanted->offset.units != 0;
        enable(GL_POLYGON_OFFSET_FILL, offsets);
        if (!BOUGH_IS_WEBGL) enable(GL_POLYGON_OFFSET_LINE, offsets);
        glPolygonOffset(wanted->offset.factor, wanted->offset.units);
    }
    if (DIFFERS(culled))
        glCullFace(enable(GL_CULL_FACE, wanted->culled) ? wanted->culled : GL_BACK);
    if (!BOUGH_IS_WEBGL && DIFFERS(polygon_mode))
        glPolygonMode(GL_FRONT_AND_BACK, BOUGH_WEB_WAYS(renderer) ? GL_FILL : wanted->polygon_mode);
    *now = *wanted;
}

static void unbind_everything(BoughRenderer *renderer) {
    for (GLuint unit = BOUGH_UNITS; unit--;) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, 0);
        glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
        if (!BOUGH_IS_WEBGL) glBindTexture(GL_TEXTURE_BUFFER, 0);
        if (unit >= BOUGH_UNIT_SUN_MAPS) glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
        glBindSampler(unit, 0);
        renderer->bound_textures[unit] = renderer->bound_samplers[unit] = 0;
    }
    glUseProgram(0);
    renderer->shader = NULL;
    glBindVertexArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

// WebGL has none of these switches.
static void reset_desktop_state(void) {
    static const GLenum off[] = {GL_FRAMEBUFFER_SRGB,   GL_PRIMITIVE_RESTART,
                                 GL_COLOR_LOGIC_OP,     GL_DEPTH_CLAMP,
                                 GL_PROGRAM_POINT_SIZE, GL_LINE_SMOOTH,
                                 GL_POLYGON_SMOOTH,     GL_TEXTURE_CUBE_MAP_SEAMLESS,
                                 GL_CLIP_DISTANCE0,     GL_CLIP_DISTANCE1};
    for (size_t i = 0; i < BOUGH_COUNT_OF(off); i++) glDisable(off[i]);
    glEnable(GL_MULTISAMPLE);
    glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    glPointSize(1);
}

void bough_gl_reset(BoughRenderer *renderer) {
    if (!BOUGH_IS_WEBGL) reset_desktop_state();
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_RASTERIZER_DISCARD);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    memset(&renderer->raster, 0xFF, sizeof renderer->raster);
    bough_gl_set_raster(renderer, &BOUGH_PLAIN_RASTER);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ZERO);
    glStencilFunc(GL_ALWAYS, 0, UINT32_MAX);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glFrontFace(renderer->front_face = GL_CCW);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthRange(0, 1);
    glLineWidth(1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_UNPACK_SKIP_IMAGES, 0);
    unbind_everything(renderer);
}
