// The pictures of one view: render textures, mirrors and shadows, then the view's own.
#include "renderer_internal.h"

static void join_cube_faces(void) {
    if (!BOUGH_IS_WEBGL) glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS); // there they always are
}

static void set_viewport(BoughViewport box) {
    glViewport(box.x, box.y, (GLsizei)box.width, (GLsizei)box.height);
}

// Clearing ignores the viewport.
static void clear(BoughRenderer *renderer, BoughViewport box, const BoughVec4 *color) {
    bough_gl_set_raster(renderer, &BOUGH_PLAIN_RASTER);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box.x, box.y, (GLsizei)box.width, (GLsizei)box.height);
    if (color) glClearBufferfv(GL_COLOR, 0, &color->x);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    glDisable(GL_SCISSOR_TEST);
}

static void cover_viewport(BoughRenderer *renderer, const BoughShader *shader, BoughViewport box) {
    glUniform4f(BOUGH_LOCATION(shader, viewport), (float)box.x, (float)box.y, (float)box.width,
                (float)box.height);
    glBindVertexArray(renderer->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    renderer->counters.draw_calls++;
}

static bool draw_sky(BoughRenderer *renderer, const BoughDrawing *drawing) {
    const BoughSkyBox *sky = drawing->list->sky;
    BoughAffine to_sky;
    if (!sky || drawing->view->overlay || !bough_affine_invert(&sky->base.world, &to_sky) ||
        !bough_gl_use_texture(renderer, BOUGH_TEXTURE_CUBE, sky->texture, NULL,
                              drawing->view->look.nearest_texels))
        return true;
    const BoughShader *shader = bough_gl_use_shader(renderer, BOUGH_FEATURE(SKY), NULL);
    if (!shader) return false;
    float columns[16];
    to_sky = bough_affine_mul(&to_sky, &drawing->frustum.eye_to_world);
    bough_affine_to_columns(&to_sky, columns);
    glUniformMatrix4fv(BOUGH_LOCATION(shader, eye_to_world), 1, GL_FALSE, columns);
    BoughVec2 extent =
        drawing->frustum.viewpoint.orthographic ? (BoughVec2){0, 0} : drawing->frustum.extent;
    glUniform4f(BOUGH_LOCATION(shader, screen), extent.x, extent.y, 0, 0);
    cover_viewport(renderer, shader, drawing->viewport);
    return true;
}

static BoughVec4 plane_in_eye_space(const BoughDrawing *drawing) {
    BoughVec4 plane = drawing->pass->plane;
    return bough_plane_transform(bough_plane_normal(plane), -plane.w,
                                 &drawing->frustum.world_to_eye);
}

// Makes the projection first press everything onto the plane, away from the light. What is under
// the plane, or higher than the light, has no shadow.
static void flatten(BoughDrawing *drawing) {
    const BoughShadowNode *shadow = drawing->pass->subject;
    BoughVec4 plane = plane_in_eye_space(drawing),
              place = bough_light_place(bough_weak_get(shadow->light));
    BoughVec3 at = {place.x, place.y, place.z};
    at = (place.w != 0 ? bough_affine_point
                       : bough_affine_direction)(&drawing->frustum.world_to_eye, at);
    const float light[] = {at.x, at.y, at.z, place.w}, p[] = {plane.x, plane.y, plane.z, plane.w};
    float height = bough_vec3_dot(bough_plane_normal(plane), at) + plane.w * place.w;
    const float *from = drawing->frustum.projection;
    for (size_t row = 0; row < 4; row++) {
        float projected = 0;
        for (size_t i = 0; i < 4; i++) projected += from[4 * i + row] * light[i];
        for (size_t column = 0; column < 4; column++)
            drawing->projection[4 * column + row] -= projected * p[column] / height;
    }
    drawing->clip_planes[0] = plane;
    if (place.w != 0)
        drawing->clip_planes[1] =
            (BoughVec4){-plane.x, -plane.y, -plane.z, height * 0.999F - plane.w};
}

// Of a planar shadow, or NULL.
static const BoughPass *blockers_of(const BoughDrawing *drawing) {
    const BoughPass *pass = drawing->pass, *end = drawing->list->passes + drawing->list->pass_count;
    for (const BoughPass *each = pass; pass->kind == BOUGH_PASS_SHADOW && each < end; each++)
        if (each->kind == BOUGH_PASS_BLOCKERS && each->subject == pass->subject &&
            each->parent == pass->parent)
            return each;
    return NULL;
}

// They are flattened like the casters, and rub out the shadows of those that are above them.
static bool submit_blockers(BoughRenderer *renderer, BoughDrawing drawing,
                            const BoughPass *blockers) {
    drawing.pass = blockers;
    drawing.clip_planes[0] = plane_in_eye_space(&drawing);
    return bough_gl_submit(renderer, &drawing);
}

// Into the bound framebuffer. `background` is NULL to keep what is there.
static bool paint(BoughRenderer *renderer, BoughDrawing drawing, const BoughVec4 *background) {
    BoughPassKind kind = drawing.pass->kind;
    memcpy(drawing.projection, drawing.frustum.projection, sizeof drawing.projection);
    drawing.clip_planes[0] = drawing.clip_planes[1] = (BoughVec4){0, 0, 0, 1};
    if (kind == BOUGH_PASS_MIRROR) drawing.clip_planes[0] = plane_in_eye_space(&drawing);
    if (kind == BOUGH_PASS_SHADOW) flatten(&drawing);
    set_viewport(drawing.viewport);
    clear(renderer, drawing.viewport, background);
    if (kind != BOUGH_PASS_SHADOW && !draw_sky(renderer, &drawing)) return false;
    bool clips =
        (kind == BOUGH_PASS_MIRROR || kind == BOUGH_PASS_SHADOW) && !BOUGH_WEB_WAYS(renderer);
    for (GLenum i = 0; clips && i < 2; i++) glEnable(GL_CLIP_DISTANCE0 + i);
    const BoughPass *blockers = blockers_of(&drawing);
    if (blockers) drawing.height_scale = blockers->maps.far;
    bool ok = bough_gl_submit(renderer, &drawing) &&
              (!blockers || submit_blockers(renderer, drawing, blockers));
    for (GLenum i = 0; clips && i < 2; i++) glDisable(GL_CLIP_DISTANCE0 + i);
    return ok;
}

static BoughVec4 background_of(const BoughDrawing *drawing) {
    BoughVec3 color = drawing->view->background;
    bool empty = drawing->pass->kind == BOUGH_PASS_SHADOW ||
                 (drawing->pass->kind == BOUGH_PASS_MAIN && drawing->view->overlay);
    return empty ? (BoughVec4){0} : (BoughVec4){color.x, color.y, color.z, 1};
}

// Into the pass's own target.
static bool paint_apart(BoughRenderer *renderer, BoughDrawing drawing) {
    BoughTarget *target = &renderer->targets[drawing.pass - drawing.list->passes];
    bough_gl_reset(renderer); // the target's textures may be bound, or about to be replaced
    if (!bough_target_fit(target, drawing.viewport.width, drawing.viewport.height,
                          drawing.view->samples, renderer->error))
        return false;
    join_cube_faces();
    bough_target_bind(target);
    drawing.viewport.x = drawing.viewport.y = 0;
    BoughVec4 background = background_of(&drawing);
    if (!paint(renderer, drawing, &background)) return false;
    bough_target_resolve(target);
    return true;
}

static bool is_child(const BoughDrawing *drawing, size_t index, BoughPassKind kind) {
    const BoughPass *passes = drawing->list->passes;
    return passes[index].kind == kind && &passes[passes[index].parent] == drawing->pass;
}

static bool paint_shadows(BoughRenderer *renderer, const BoughDrawing *drawing) {
    for (size_t i = 1; i < drawing->list->pass_count; i++) {
        BoughDrawing shadow = *drawing;
        shadow.pass = &drawing->list->passes[i];
        if (is_child(drawing, i, BOUGH_PASS_SHADOW) && !paint_apart(renderer, shadow)) return false;
    }
    return bough_gl_paint_maps(renderer, drawing);
}

static bool paint_mirrors(BoughRenderer *renderer, const BoughDrawing *drawing) {
    for (size_t i = 1; i < drawing->list->pass_count; i++) {
        if (!is_child(drawing, i, BOUGH_PASS_MIRROR)) continue;
        BoughDrawing mirror = *drawing;
        mirror.pass = &drawing->list->passes[i];
        mirror.frustum = bough_frustum_reflect(drawing->frustum, mirror.pass->plane);
        if (!paint_shadows(renderer, &mirror) || !paint_apart(renderer, mirror)) return false;
    }
    return true;
}

// Backwards, because a texture that is seen in another's picture was found after it.
static bool paint_textures(BoughRenderer *renderer, const BoughDrawList *list) {
    for (size_t i = list->pass_count; i--;) {
        const BoughPass *pass = &list->passes[i];
        if (pass->kind != BOUGH_PASS_TEXTURE) continue;
        BoughDrawing drawing = {.list = list,
                                .pass = pass,
                                .view = &pass->view,
                                .frustum = pass->frustum,
                                .viewport = pass->view.viewport};
        if (!paint_shadows(renderer, &drawing) || !paint_apart(renderer, drawing) ||
            !bough_gl_fill_texture(renderer, (BoughTexture *)pass->subject, &renderer->targets[i]))
            return false;
    }
    return true;
}

// Depth is copied too, for whatever is drawn afterwards.
static bool present(BoughRenderer *renderer, const BoughView *view) {
    bough_gl_reset(renderer);
    set_viewport(view->viewport);
    clear(renderer, view->viewport, NULL);
    const BoughShader *shader = bough_gl_use_shader(
        renderer, BOUGH_FEATURE(PRESENT) | (view->look.color_16_bit ? BOUGH_FEATURE(QUANTIZE) : 0),
        NULL);
    if (!shader) return false;
    BoughRaster raster = BOUGH_PLAIN_RASTER;
    raster.depth.compare = GL_ALWAYS;
    if (view->overlay) {
        raster.blend.equation = GL_FUNC_ADD;
        raster.blend.source = GL_ONE;
        raster.blend.destination = GL_ONE_MINUS_SRC_ALPHA;
    }
    bough_gl_set_raster(renderer, &raster);
    bough_gl_bind_texture(renderer, 0, GL_TEXTURE_2D, renderer->targets[0].color);
    bough_gl_bind_texture(renderer, 1, GL_TEXTURE_2D, renderer->targets[0].depth);
    glUniform1f(BOUGH_LOCATION(shader, dither), view->look.dither);
    cover_viewport(renderer, shader, view->viewport);
    return true;
}

bool bough_gl_draw_passes(BoughRenderer *renderer, const BoughDrawList *list, const BoughView *view,
                          GLuint framebuffer) {
    BoughDrawing drawing = {
        .list = list, .pass = list->passes, .view = view, .viewport = view->viewport};
    drawing.frustum =
        view == &list->passes->view ? list->passes->frustum : bough_view_frustum(view, list->bound);
    uint32_t pixel_size = bough_view_pixel_size(view);
    drawing.viewport.width = (view->viewport.width - 1) / pixel_size + 1;
    drawing.viewport.height = (view->viewport.height - 1) / pixel_size + 1;
    if (!paint_textures(renderer, list) || !paint_mirrors(renderer, &drawing) ||
        !paint_shadows(renderer, &drawing))
        return false;

    bool apart = pixel_size > 1 || view->samples > 1 || view->look.color_16_bit;
    if (apart && !paint_apart(renderer, drawing)) return false;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (apart) return present(renderer, view);
    join_cube_faces();
    BoughVec4 background = background_of(&drawing);
    return paint(renderer, drawing, view->overlay ? NULL : &background);
}
