#include "renderer_internal.h"

#include "../../object/assert_internal.h"
#include "../../scene/states/shared_image_internal.h"
#include "current_internal.h"

#include <stdlib.h>

static void assert_context(const BoughRenderer *renderer) {
    BOUGH_ASSERT(glGetString(GL_VERSION) && bough_gl_current_context().handle == renderer->context,
                 "the context in which the renderer was made is current");
}

void bough_gl_begin(BoughRenderer *renderer, BoughError *error) {
    assert_context(renderer);
    bough_gl_drain_errors();
    renderer->error = error;
    renderer->fell_short = false;
    bough_gl_reset(renderer);
}

bool bough_gl_end(BoughRenderer *renderer, bool ok) {
    bough_gl_reset(renderer);
    return ok && !renderer->fell_short && bough_gl_check_errors(renderer->error);
}

bool bough_gl_check_upload(BoughRenderer *renderer) {
    if (bough_gl_check_errors(renderer->error)) return true;
    renderer->fell_short = true;
    return false;
}

BoughRenderer *bough_renderer_new(const BoughRendererOptions *options, BoughError *error) {
    if (!bough_gl_load(error)) return NULL;
    BoughRenderer *renderer = bough_allocate(1, sizeof *renderer);
    if (!renderer) {
        bough_fail_memory(error);
        return NULL;
    }
    if (BOUGH_ASSERTING) renderer->context = bough_gl_current_context().handle;
    bough_expect_drawing();
    if (options) renderer->options = *options;
    bough_gl_name_driver(renderer->driver);
    renderer->flushes_often = strstr(renderer->driver, "llvmpipe");
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->largest_texture);
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &renderer->largest_cube);
    const char *ways = getenv("BOUGH_GL_WAYS");
    renderer->takes_web_ways = ways && strcmp(ways, "web") == 0;
    renderer->largest_buffer_texture = bough_gl_largest_buffer(renderer);
    glGenFramebuffers(1, &renderer->copy_framebuffer);
    glGenVertexArrays(1, &renderer->empty_array);
    glGenBuffers(1, &renderer->instance_buffer);
    glGenBuffers(1, &renderer->sorted_indices);
    return renderer;
}

void bough_renderer_free(BoughRenderer *renderer) {
    if (!renderer) return;
    // With no context the calls below do nothing, but in another they would delete its objects.
    if (BOUGH_ASSERTING && glGetString(GL_VERSION)) assert_context(renderer);
    bough_gl_sweep(renderer, true);
    bough_gl_free_shaders(&renderer->shaders);
    bough_gl_free_geometry(&renderer->posed.geometry);
    for (size_t i = 0; i < BOUGH_MAX_PASSES; i++) bough_target_free(&renderer->targets[i]);
    glDeleteSamplers(BOUGH_SAMPLER_KINDS, renderer->samplers);
    glDeleteFramebuffers(1, &renderer->copy_framebuffer);
    glDeleteVertexArrays(1, &renderer->empty_array);
    glDeleteBuffers(2, (GLuint[]){renderer->instance_buffer, renderer->sorted_indices});
    bough_gl_free_pages(&renderer->pages);
    bough_gl_free_maps(&renderer->shadows);
    bough_gl_free_decals(&renderer->decals);
    bough_draw_list_free(renderer->own_list);
    bough_free(renderer->resources.items);
    bough_free(renderer->resource_map.entries);
    bough_free(renderer->shared_textures.entries);
    bough_free(renderer->sent.items);
    bough_free(renderer->to_eye.items);
    bough_free(renderer->scratch.items);
    bough_free(renderer);
}

const char *bough_renderer_driver(const BoughRenderer *renderer) {
    return renderer->driver;
}

static bool check_viewport(BoughViewport box, BoughError *error) {
    GLint largest[2] = {0};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, largest);
    return (box.width && box.height && box.width <= (uint32_t)largest[0] &&
            box.height <= (uint32_t)largest[1]) ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT,
                      "the viewport is %u by %u, but must be from 1 by 1 to %d by %d", box.width,
                      box.height, largest[0], largest[1]);
}

bool bough_renderer_draw(BoughRenderer *renderer, const BoughDrawList *list, const BoughView *view,
                         BoughError *error) {
    assert_context(renderer);
    if (!list->pass_count)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the draw list has not been culled");
    if (!view) view = &list->passes->view;
    if (!check_viewport(view->viewport, error)) return false;
    GLint drawn = 0, read = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
    renderer->counters = (BoughRenderCounters){0};
    bough_gl_sweep(renderer, false);
    bough_gl_begin(renderer, error);
    bool ok = bough_gl_draw_passes(renderer, list, view, (GLuint)drawn);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)drawn);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)read);
    return bough_gl_end(renderer, ok);
}

bool bough_render(BoughRenderer *renderer, BoughNode *top, const BoughView *view,
                  BoughError *error) {
    if (!renderer->own_list) renderer->own_list = bough_draw_list_new();
    if (!renderer->own_list) return bough_fail_memory(error);
    return bough_cull(renderer->own_list, top, view, error) &&
           bough_renderer_draw(renderer, renderer->own_list, NULL, error);
}

bool bough_renderer_upload(BoughRenderer *renderer, void *resource, BoughError *error) {
    BoughGeometry *geometry = bough_cast(BoughGeometry, resource);
    BoughTexture *texture = bough_cast(BoughTexture, resource);
    if (!geometry && !texture)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "only a Geometry or a Texture can be uploaded");
    bough_gl_begin(renderer, error);
    if (texture)
        bough_gl_use_texture(renderer, BOUGH_TEXTURE_BASE, texture, &(BoughTextureState){0}, false);
    return bough_gl_end(renderer, !geometry || bough_gl_bind_geometry(renderer, geometry));
}

bool bough_renderer_read(BoughRenderer *renderer, BoughViewport part, uint8_t *rgba,
                         BoughError *error) {
    assert_context(renderer);
    bough_gl_drain_errors();
    if (!check_viewport(part, error)) return false;
    bough_gl_read_pixels(part, rgba);
    return bough_gl_check_errors(error);
}

void bough_renderer_finish(BoughRenderer *renderer) {
    assert_context(renderer);
    glFinish();
}
