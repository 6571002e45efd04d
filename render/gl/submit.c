// Sending one pass's draws. Neighbours that differ only in their transform go in one call.
#include "../../object/containers/vector_internal.h"
#include "../../scene/math/simd_internal.h"
#include "renderer_internal.h"

typedef struct Submission {
    BoughRenderer *renderer;
    const BoughDrawing *drawing;
    const BoughStateSet *set; // the last one bound, and what it calls for
    BoughFeatures features;
    BoughRaster raster;
} Submission;

// Judged in the world, where a flattened mesh has a determinant of exactly 0.
static bool mirrors(const BoughDraw *draw) {
    return bough_affine_determinant(draw->world) < 0;
}

static bool are_alike(const BoughDraw *a, const BoughDraw *b) {
    return a->states == b->states && a->geometry == b->geometry;
}

// Mirrored draws take a call of their own, so where order is free they go after their like.
static void line_up(const BoughPass *pass, BoughInstance *out) {
    const BoughDraw *draws = pass->draws.items;
    for (size_t first = 0, end = 0; first < pass->draws.count; first = end) {
        bool is_free = bough_phase_of(draws[first].states) == BOUGH_PHASE_GROUPED, deferred = false;
        for (; end < pass->draws.count && are_alike(&draws[first], &draws[end]); end++) {
            BoughInstance instance = {&draws[end], mirrors(&draws[end])};
            if (is_free && instance.mirrored)
                deferred = true;
            else
                *out++ = instance;
        }
        for (size_t i = first; deferred && i < end; i++)
            if (mirrors(&draws[i])) *out++ = (BoughInstance){&draws[i], true};
    }
}

static bool upload_instances(BoughRenderer *renderer, const BoughDrawing *drawing) {
    size_t count = drawing->pass->draws.count;
    if (!BOUGH_RESERVE(renderer->instances, count) || !BOUGH_RESERVE(renderer->to_eye, count))
        return bough_fail_memory(renderer->error);
    line_up(drawing->pass, renderer->instances.items);
    renderer->instances.count = count;
    Rows view = rows_load(&drawing->frustum.world_to_eye);
    for (size_t i = 0; i < count; i++)
        rows_store(&renderer->to_eye.items[i],
                   rows_mul(view, rows_load(renderer->instances.items[i].draw->world)));
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(BoughAffine)), renderer->to_eye.items,
                 GL_STREAM_DRAW);
    return true;
}

// How many instances from `first` on can share a call.
static size_t run_length(const BoughRenderer *renderer, size_t first) {
    const BoughInstance *all = renderer->instances.items;
    size_t end = first + 1;
    while (end < renderer->instances.count && are_alike(all[first].draw, all[end].draw) &&
           all[end].mirrored == all[first].mirrored && !bough_gl_deformation(all[end].draw))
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

static void set_states(Submission *submission, const BoughDraw *draw, bool skinned) {
    BoughRenderer *renderer = submission->renderer;
    const BoughDrawing *drawing = submission->drawing;
    if (submission->set != draw->states) {
        submission->set = draw->states;
        submission->features = bough_gl_bind_set(renderer, drawing, draw->states);
        submission->raster = bough_gl_raster_of(draw->states, drawing);
        renderer->counters.state_changes++;
    }
    BoughRaster raster = submission->raster;
    if (draw->geometry->data.primitive == BOUGH_PRIMITIVE_SPRITES) raster.culled = 0;
    bough_gl_set_raster(renderer, &raster);
    bool flipped = mirrors(draw) ^ (skinned && bough_gl_skin_mirrors(draw)) ^
                   (drawing->pass->kind == BOUGH_PASS_MIRROR);
    GLenum front = flipped ? GL_CW : GL_CCW;
    if (renderer->front_face != front) glFrontFace(renderer->front_face = front);
}

static void issue(BoughRenderer *renderer, const BoughGpuGeometry *geometry, size_t first,
                  size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, renderer->instance_buffer);
    for (GLuint row = 0; row < 3; row++)
        glVertexAttribPointer(
            BOUGH_ATTRIBUTE_TO_EYE + row, 4, GL_FLOAT, GL_FALSE, sizeof(BoughAffine),
            bough_gl_offset(first * sizeof(BoughAffine) + row * sizeof(BoughVec4)));
    if (geometry->index_type)
        glDrawElementsInstanced(geometry->mode, geometry->count, geometry->index_type, NULL,
                                (GLsizei)count);
    else
        glDrawArraysInstanced(geometry->mode, 0, geometry->count, (GLsizei)count);
    renderer->counters.draw_calls++;
    renderer->counters.meshes += count;
    if (geometry->mode == GL_TRIANGLES)
        renderer->counters.triangles += count * (size_t)geometry->count / 3;
}

// Light that only adds up comes out the same in any order.
static bool sorts_sprites(const BoughDraw *draw) {
    const BoughBlendState *blend = draw->states->states[BOUGH_STATE_BLEND];
    return draw->geometry->data.primitive == BOUGH_PRIMITIVE_SPRITES && blend && blend->enabled &&
           blend->sorted && blend->destination != BOUGH_FACTOR_ONE;
}

// Returns how many draws it dealt with, or 0 on failure.
static size_t submit_run(Submission *submission, size_t first) {
    BoughRenderer *renderer = submission->renderer;
    const BoughDraw *draw = renderer->instances.items[first].draw;
    const BoughGeometryData *data = bough_geometry_data(draw->geometry);
    if (!data->vertex_count) return 1;
    BoughFeatures deformation = bough_gl_deformation(draw);
    bool on_cpu = deformation && !bough_gl_can_deform(renderer, draw),
         sorted = !deformation && sorts_sprites(draw);
    size_t count = deformation || sorted ? 1 : run_length(renderer, first);
    renderer->counters.deformed += deformation != 0;

    set_states(submission, draw, deformation & BOUGH_FEATURE(SKIN));
    BoughFeatures features =
        bough_gl_features_for(submission->features, data) | (on_cpu ? 0 : deformation);
    BoughShader *shader =
        bough_gl_use_shader(renderer, features, draw->states->states[BOUGH_STATE_PROGRAM]);
    if (!shader) return 0;
    bough_gl_set_uniforms(renderer, shader, submission->drawing, draw->states);
    BoughResource *resource = on_cpu ? bind_posed_on_cpu(renderer, draw->mesh)
                                     : bough_gl_bind_geometry(renderer, draw->geometry);
    if (!resource || (deformation && !on_cpu && !bough_gl_bind_pose(renderer, resource, draw)) ||
        (sorted && !bough_gl_sort_sprites(renderer, data, &renderer->to_eye.items[first])))
        return 0;
    issue(renderer, &resource->geometry, first, count);
    if (sorted) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, resource->geometry.indices);
    return count;
}

bool bough_gl_submit(BoughRenderer *renderer, const BoughDrawing *drawing) {
    if (!upload_instances(renderer, drawing)) return false;
    renderer->drawing_number++;
    // For the arrays that a geometry lacks.
    glVertexAttrib3f(BOUGH_ATTRIBUTE_NORMAL, 0, 0, 1);
    glVertexAttrib4f(BOUGH_ATTRIBUTE_COLOR, 1, 1, 1, 1);
    glVertexAttrib2f(BOUGH_ATTRIBUTE_UV0, 0, 0);
    glVertexAttrib2f(BOUGH_ATTRIBUTE_UV1, 0, 0);
    glVertexAttrib2f(BOUGH_ATTRIBUTE_SPRITE, 1, 0);
    Submission submission = {.renderer = renderer, .drawing = drawing};
    for (size_t i = 0, count; i < drawing->pass->draws.count; i += count) {
        count = submit_run(&submission, i);
        if (!count) return false;
    }
    return true;
}
