// Sending one pass's draws. Neighbours that differ only in their transform, pose and choice of
// lights go in one call.
#include "../../object/containers/vector_internal.h"
#include "../../scene/math/simd_internal.h"
#include "renderer_internal.h"

typedef struct Submission {
    BoughRenderer *renderer;
    const BoughDrawing *drawing;
    const BoughStateSet *set; // the last one bound, and what it calls for
    BoughFeatures features;
    BoughRaster raster;
    unsigned constants; // a bit for each attribute whose constant value is set
} Submission;

// Mirroring is judged in the world, where a flattened mesh has a determinant of exactly 0.
static BoughSent sent_for(const BoughRenderer *renderer, const BoughDraw *draw) {
    BoughSent sent = {draw, bough_set_of(draw), bough_gl_deformation(draw),
                      .mirrored = bough_affine_determinant(draw->world) < 0};
    if (sent.deformation) sent.on_cpu = !bough_gl_can_deform(renderer, draw);
    if (sent.deformation & BOUGH_SKINNED) sent.mirrored ^= bough_gl_skin_mirrors(draw);
    return sent;
}

static bool are_alike(const BoughSent *a, const BoughSent *b) {
    return a->set == b->set && a->draw->geometry == b->draw->geometry;
}

static unsigned variety_of(const BoughSent *sent) {
    return sent->mirrored | (unsigned)sent->deformation << 1 | (unsigned)sent->on_cpu << 3 |
           (unsigned)sent->overlays.painted << 4 | (unsigned)(sent->overlays.caught != 0) << 5;
}

// Each variety takes a call of its own, so where order is free they are put together.
static bool gather_varieties(BoughRenderer *renderer, BoughSent *sent, size_t count,
                             uint64_t varieties) {
    if (!(varieties & (varieties - 1)) || bough_phase_of(sent->set) != BOUGH_PHASE_GROUPED)
        return true;
    BoughSent *mixed = bough_gl_scratch(renderer, count * sizeof *mixed);
    if (!mixed) return false;
    memcpy(mixed, sent, count * sizeof *mixed);
    for (; varieties; varieties &= varieties - 1)
        for (size_t i = 0; i < count; i++)
            if (variety_of(&mixed[i]) == (unsigned)__builtin_ctzll(varieties)) *sent++ = mixed[i];
    return true;
}

static bool line_up(BoughRenderer *renderer, const BoughDrawing *drawing) {
    const BoughPass *pass = drawing->pass;
    BoughSent *sent = renderer->sent.items;
    size_t count = 0;
    for (size_t i = 0; i < pass->draws.count; i++)
        if (!drawing->map_bit || pass->in_maps.items[i] & drawing->map_bit)
            sent[count++] = sent_for(renderer, &pass->draws.items[i]);
    renderer->sent.count = count;
    for (size_t i = 0; i < pass->overlays.count; i++) sent[i].overlays = pass->overlays.items[i];
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint64_t varieties = 0;
        for (; end < count && are_alike(&sent[first], &sent[end]); end++)
            varieties |= (uint64_t)1 << variety_of(&sent[end]);
        if (!gather_varieties(renderer, sent + first, end - first, varieties)) return false;
    }
    return true;
}

static bool upload_instances(BoughRenderer *renderer, const BoughDrawing *drawing) {
    size_t count = drawing->pass->draws.count;
    if (!BOUGH_RESERVE(renderer->sent, count) || !BOUGH_RESERVE(renderer->to_eye, count))
        return bough_fail_memory(renderer->error);
    if (!line_up(renderer, drawing) || !bough_gl_fill_pages(renderer, drawing)) return false;
    count = renderer->sent.count;
    Rows view = rows_load(&drawing->frustum.world_to_eye);
    for (size_t i = 0; i < count; i++)
        rows_store(&renderer->to_eye.items[i],
                   rows_mul(view, rows_load(renderer->sent.items[i].draw->world)));
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(BoughAffine)), renderer->to_eye.items,
                 GL_STREAM_DRAW);
    return true;
}

// How many instances from `first` on can share a call.
static size_t run_length(const BoughRenderer *renderer, size_t first) {
    const BoughSent *all = renderer->sent.items;
    size_t end = first + 1;
    while (end < renderer->sent.count && are_alike(&all[first], &all[end]) &&
           variety_of(&all[end]) == variety_of(&all[first]) &&
           all[end].overlays.caught == all[first].overlays.caught && !all[end].starts_page)
        end++;
    return end - first;
}

static BoughResource *bind_posed_on_cpu(BoughRenderer *renderer, BoughMesh *mesh) {
    BoughPose pose;
    if (!bough_mesh_pose(mesh, &pose)) {
        bough_fail_memory(renderer->error);
        return NULL;
    }
    BoughGeometryData posed = *pose.data;
    posed.positions = pose.positions;
    posed.normals = pose.normals;
    return bough_gl_upload_geometry(renderer, &renderer->posed, &posed) ? &renderer->posed : NULL;
}

static void set_states(Submission *submission, const BoughSent *sent) {
    BoughRenderer *renderer = submission->renderer;
    const BoughDrawing *drawing = submission->drawing;
    if (submission->set != sent->set) {
        submission->set = sent->set;
        submission->features = bough_gl_bind_set(renderer, drawing, sent->set);
        submission->raster = bough_gl_raster_of(sent->set, drawing);
        renderer->counters.state_changes++;
    }
    BoughRaster raster = submission->raster;
    if (sent->draw->geometry->data.primitive == BOUGH_PRIMITIVE_SPRITES) raster.culled = 0;
    bough_gl_set_raster(renderer, &raster);
    GLenum front = sent->mirrored ^ (drawing->pass->kind == BOUGH_PASS_MIRROR) ? GL_CW : GL_CCW;
    if (renderer->front_face != front) glFrontFace(renderer->front_face = front);
}

// Until a flush, llvmpipe keeps every triangle in heap that it then gives back to the system. A
// few thousand at a time stay in the cache, and cost no fresh pages.
static void flush_if_due(BoughRenderer *renderer, size_t elements) {
    enum {
        MOST_UNFLUSHED = 3 * 2048
    };
    if (!renderer->flushes_often || (renderer->unflushed += elements) < MOST_UNFLUSHED) return;
    renderer->unflushed = 0;
    glFlush();
}

static void issue(BoughRenderer *renderer, const BoughGpuGeometry *geometry, size_t first,
                  size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    for (GLuint row = 0; row < 3; row++)
        glVertexAttribPointer(
            BOUGH_ATTRIBUTE_TO_EYE + row, 4, GL_FLOAT, GL_FALSE, sizeof(BoughAffine),
            bough_gl_offset(first * sizeof(BoughAffine) + row * sizeof(BoughVec4)));
    bool paged =
        renderer->shader->features & (BOUGH_FEATURE(SKIN) | BOUGH_FEATURE(MORPH) |
                                      BOUGH_FEATURE(CHOSEN_LIGHTS) | BOUGH_FEATURE(PROJECTED));
    if (paged) {
        glBindBuffer(GL_ARRAY_BUFFER, renderer->pages.place_buffer);
        const size_t stride = sizeof(BoughPagePlaces);
        glEnableVertexAttribArray(BOUGH_ATTRIBUTE_PLACES);
        glVertexAttribIPointer(BOUGH_ATTRIBUTE_PLACES, 4, GL_INT, (GLsizei)stride,
                               bough_gl_offset(first * stride));
        glEnableVertexAttribArray(BOUGH_ATTRIBUTE_ORDER);
        glVertexAttribIPointer(BOUGH_ATTRIBUTE_ORDER, 1, GL_INT, (GLsizei)stride,
                               bough_gl_offset(first * stride + offsetof(BoughPagePlaces, order)));
    }
    if (geometry->index_type)
        glDrawElementsInstanced(geometry->mode, geometry->count, geometry->index_type, NULL,
                                (GLsizei)count);
    else
        glDrawArraysInstanced(geometry->mode, 0, geometry->count, (GLsizei)count);
    if (paged) glDisableVertexAttribArray(BOUGH_ATTRIBUTE_PLACES);
    if (paged) glDisableVertexAttribArray(BOUGH_ATTRIBUTE_ORDER);
    flush_if_due(renderer, count * (size_t)geometry->count);
    renderer->counters.draw_calls++;
    renderer->counters.meshes += count;
    if (geometry->mode == GL_TRIANGLES)
        renderer->counters.triangles += count * (size_t)geometry->count / 3;
}

static bool issue_edges(const Submission *submission, const BoughGpuGeometry *geometry,
                        size_t index) {
    BoughRenderer *renderer = submission->renderer;
    BoughGpuGeometry lines;
    bool ok = bough_gl_bind_edges(renderer, submission->drawing, index, &lines);
    if (ok) issue(renderer, &lines, index, 1);
    renderer->counters.triangles += (size_t)geometry->count / 3;
    glDepthRange(0, 1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->indices);
    return ok;
}

// Light that only adds up comes out the same in any order.
static bool sorts_sprites(const BoughDraw *draw) {
    const BoughBlendState *blend = bough_set_of(draw)->states[BOUGH_STATE_BLEND];
    return draw->geometry->data.primitive == BOUGH_PRIMITIVE_SPRITES && blend && blend->enabled &&
           blend->sorted && blend->destination != BOUGH_FACTOR_ONE;
}

// Returns how many draws it dealt with, or 0 on failure.
static size_t submit_run(Submission *submission, size_t first) {
    BoughRenderer *renderer = submission->renderer;
    const BoughSent *sent = &renderer->sent.items[first];
    const BoughDraw *draw = sent->draw;
    if (sent->starts_page) bough_gl_upload_next_page(renderer);
    const BoughGeometryData *data = bough_geometry_data(draw->geometry);
    if (!data->vertex_count) return 1;
    bool sorted = !sent->deformation && sorts_sprites(draw);
    set_states(submission, sent);
    bool by_edges = BOUGH_WEB_WAYS(renderer) && submission->raster.polygon_mode == GL_LINE &&
                    (data->primitive == BOUGH_PRIMITIVE_TRIANGLES ||
                     data->primitive == BOUGH_PRIMITIVE_SPRITES);
    size_t count = sent->on_cpu || sorted || by_edges ? 1 : run_length(renderer, first);
    if (sent->deformation) renderer->counters.deformed += count;

    unsigned on_gpu = sent->on_cpu ? 0 : sent->deformation;
    const BoughPass *caught =
        sent->overlays.caught ? &submission->drawing->list->passes[sent->overlays.caught] : NULL;
    BoughFeatures features = bough_gl_features_for(submission->features, data) |
                             (sent->overlays.painted ? renderer->decals.features : 0) |
                             (caught ? bough_gl_bind_caught(renderer, caught) : 0) |
                             (on_gpu & BOUGH_SKINNED ? BOUGH_FEATURE(SKIN) : 0) |
                             (on_gpu & BOUGH_MORPHED ? BOUGH_FEATURE(MORPH) : 0);
    BoughShader *shader =
        bough_gl_use_shader(renderer, features, sent->set->states[BOUGH_STATE_PROGRAM]);
    if (!shader) return 0;
    bough_gl_set_uniforms(renderer, shader, submission->drawing, sent->set);
    if (caught) bough_gl_set_map_uniforms(renderer, shader, submission->drawing, caught);
    BoughResource *resource = sent->on_cpu ? bind_posed_on_cpu(renderer, draw->mesh)
                                           : bough_gl_bind_geometry(renderer, draw->geometry);
    if (!resource || (on_gpu && !bough_gl_bind_deformable(renderer, resource, data)) ||
        (sorted && !bough_gl_sort_sprites(renderer, data, &renderer->to_eye.items[first])))
        return 0;
    // OpenGL 3.3 leaves an attribute's constant undefined after a draw from its array.
    bough_gl_set_constant_attributes(resource->geometry.lacking & ~submission->constants);
    submission->constants = resource->geometry.lacking;
    if (by_edges) return issue_edges(submission, &resource->geometry, first);
    issue(renderer, &resource->geometry, first, count);
    if (sorted) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, resource->geometry.indices);
    return count;
}

bool bough_gl_submit(BoughRenderer *renderer, const BoughDrawing *drawing) {
    if (!upload_instances(renderer, drawing)) return false;
    renderer->drawing_number++;
    if (!bough_gl_prepare_decals(renderer, drawing)) return false;
    Submission submission = {.renderer = renderer, .drawing = drawing};
    for (size_t i = 0, count; i < renderer->sent.count; i += count) {
        count = submit_run(&submission, i);
        if (!count) return false;
    }
    return true;
}
