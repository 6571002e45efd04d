// Morphing and skinning on the GPU. Everything is in buffer textures, which puts no small limit on
// bones, influences or targets. Only what is drawn is deformed.
#include "../../scene/node_internal.h"
#include "renderer_internal.h"

enum {
    // Drivers give up on loops that run much longer.
    MOST_STEPS = 4096,
    // Joints and targets are numbered in floats.
    MOST_NUMBERED = 1 << 23,
};

size_t bough_gl_targets_in_use(const BoughDraw *draw, BoughVec4 *out) {
    size_t count, used = 0;
    const float *weights = bough_mesh_morph_weights(draw->mesh, &count);
    for (size_t i = 0; i < count && i < draw->geometry->data.morph_count; i++) {
        if (weights[i] == 0) continue;
        if (out) out[used] = (BoughVec4){(float)i, weights[i], 0, 0};
        used++;
    }
    return used;
}

// NULL unless the geometry being drawn is skinned.
static const BoughAffine *palette_of(const BoughDraw *draw) {
    const BoughSkin *skin = bough_mesh_active_skin(draw->mesh);
    size_t count = 0, joints = draw->geometry->data.joint_count;
    const BoughAffine *palette = skin ? bough_skin_palette(skin, &count) : NULL;
    return joints && joints <= count ? palette : NULL;
}

uint8_t bough_gl_deformation(const BoughDraw *draw) {
    if (!(BOUGH_NODE_FLAGS(&draw->mesh->base) & BOUGH_NODE_DEFORMED)) return 0;
    return (palette_of(draw) ? BOUGH_SKINNED : 0) |
           (bough_gl_targets_in_use(draw, NULL) ? BOUGH_MORPHED : 0);
}

bool bough_gl_can_deform(const BoughRenderer *renderer, const BoughDraw *draw) {
    const BoughGeometryData *data = &draw->geometry->data;
    size_t bones = 0;
    if (palette_of(draw)) bough_skin_palette(bough_mesh_active_skin(draw->mesh), &bones);
    size_t room = (size_t)renderer->largest_buffer_texture, pose = 3 * bones + data->morph_count;
    return !renderer->options.deform_on_cpu &&
           data->influences + bough_gl_targets_in_use(draw, NULL) <= MOST_STEPS &&
           pose <= MOST_NUMBERED && pose <= room / 2 &&
           data->vertex_count * data->influences <= room &&
           2 * data->vertex_count * data->morph_count <= room;
}

// By the bone that moves the first vertex most, since a draw has one winding.
bool bough_gl_skin_mirrors(const BoughDraw *draw) {
    const BoughGeometryData *data = &draw->geometry->data;
    const BoughAffine *palette = palette_of(draw);
    if (!palette) return false;
    size_t most = 0;
    for (size_t i = 1; i < data->influences; i++)
        if (data->weights[i] > data->weights[most]) most = i;
    return bough_affine_determinant(&palette[data->weights[most] != 0 ? data->joints[most] : 0]) <
           0;
}

static bool make_deformable(BoughRenderer *renderer, BoughResource *resource,
                            const BoughGeometryData *data) {
    size_t pairs = data->vertex_count * data->influences,
           offsets = data->vertex_count * data->morph_count;
    size_t pair_bytes = pairs * sizeof(BoughVec2), offset_bytes = 2 * offsets * sizeof(BoughVec4);
    void *memory =
        bough_gl_scratch(renderer, pair_bytes > offset_bytes ? pair_bytes : offset_bytes);
    if (!memory) return false;
    BoughVec2 *influences = memory;
    for (size_t i = 0; i < pairs; i++)
        influences[i] = (BoughVec2){(float)data->joints[i], data->weights[i]};
    if (pairs)
        bough_gl_fill_buffer(renderer, resource->geometry.influences, BOUGH_UNIT_INFLUENCES,
                             GL_RG32F, memory, pair_bytes);

    BoughVec4 *morphs = memset(memory, 0, offset_bytes);
    for (size_t i = 0; i < offsets; i++) {
        memcpy(&morphs[2 * i], &data->morph_positions[i], sizeof(BoughVec3));
        if (data->morph_normals)
            memcpy(&morphs[2 * i + 1], &data->morph_normals[i], sizeof(BoughVec3));
    }
    if (offsets)
        bough_gl_fill_buffer(renderer, resource->geometry.morphs, BOUGH_UNIT_MORPHS, GL_RGBA32F,
                             memory, offset_bytes);
    if (!bough_gl_check_upload(renderer)) return false;
    resource->geometry.deformable = true;
    resource->bytes += pair_bytes + offset_bytes;
    renderer->counters.uploaded_bytes += pair_bytes + offset_bytes;
    return true;
}

bool bough_gl_bind_deformable(BoughRenderer *renderer, BoughResource *resource,
                              const BoughGeometryData *data) {
    if (!resource->geometry.deformable && !make_deformable(renderer, resource, data)) return false;
    bough_gl_bind_buffer(renderer, resource->geometry.influences, BOUGH_UNIT_INFLUENCES);
    bough_gl_bind_buffer(renderer, resource->geometry.morphs, BOUGH_UNIT_MORPHS);
    glUniform2i(BOUGH_LOCATION(renderer->shader, deform), (GLint)data->influences,
                (GLint)data->vertex_count);
    return true;
}
