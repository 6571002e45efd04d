// The mesh of an MD2 or MDL. Their normals are numbers in a table of the games' own, and coarse, so
// each frame's are worked out from its triangles.
#include "../../../controllers/flip.h"
#include "../../../object/containers/map_internal.h"
#include "../../../scene/texture_state.h"
#include "files_internal.h"
#include "frames_internal.h"

// Fills in the indices, and returns how many vertices there are, with a corner for each.
static size_t join_corners(QuakeImport *import, const QuakePackedModel *model, uint32_t *indices,
                           QuakeCorner *vertices) {
    BoughMap known = {0};
    size_t count = 0;
    for (size_t i = 0; i < model->corner_count; i++) {
        QuakeCorner corner = model->corners[i];
        uintptr_t key = ((uintptr_t)corner.position << 16 | corner.variant) + 1;
        BoughMapEntry *entry = bough_map_entry(&known, bough_chain_key(key));
        if (!bough_quake_check_memory(import, entry) || !entry) break;
        if (!entry->number) {
            vertices[count] = corner;
            entry->number = ++count;
        }
        indices[i - i % 3 + (3 - i % 3) % 3] = (uint32_t)entry->number - 1;
    }
    bough_free(known.entries);
    return count;
}

static BoughVec3 unpack(const QuakePackedFrame *frame, size_t position) {
    const uint8_t *packed = frame->positions + 4 * position;
    return bough_vec3_add(frame->offset, bough_vec3((float)packed[0] * frame->scale.x,
                                                    (float)packed[1] * frame->scale.y,
                                                    (float)packed[2] * frame->scale.z));
}

static void sum_normals(const QuakePackedModel *model, const QuakePackedFrame *frame,
                        BoughVec3 *sums) {
    memset(sums, 0, model->position_count * sizeof *sums);
    for (const QuakeCorner *corners = model->corners;
         corners < model->corners + model->corner_count; corners += 3) {
        BoughVec3 first = unpack(frame, corners[0].position);
        BoughVec3 area =
            bough_vec3_cross(bough_vec3_sub(unpack(frame, corners[2].position), first),
                             bough_vec3_sub(unpack(frame, corners[1].position), first));
        for (size_t i = 0; i < 3; i++)
            sums[corners[i].position] = bough_vec3_add(sums[corners[i].position], area);
    }
}

static BoughVec3 normal_from(BoughVec3 sum) {
    float length = bough_vec3_length(sum);
    return length > 0 && isfinite(length) ? bough_vec3_normalize(sum) : bough_vec3(0, 0, 1);
}

static void *make_geometry(QuakeImport *import, const QuakePackedModel *model) {
    void *geometry = quake_new(import, BoughVertexGeometry);
    uint32_t *indices = bough_quake_array(import, geometry, "indices", model->corner_count, 1);
    QuakeCorner *vertices = bough_quake_scratch(import, model->corner_count, sizeof *vertices);
    BoughVec3 *sums = bough_quake_scratch(import, model->position_count, sizeof *sums);
    if (!indices || !vertices || !sums ||
        !bough_quake_charge(import, model->frame_count, model->corner_count))
        return geometry;
    size_t count = join_corners(import, model, indices, vertices);
    BoughVec2 *uvs = bough_quake_array(import, geometry, "uv0", count, 2);
    for (size_t i = 0; uvs && i < count; i++) uvs[i] = vertices[i].uv;
    QuakeFrameArrays arrays = bough_quake_begin_frames(import, geometry, model->frame_count, count);
    for (size_t frame = 0; arrays.positions && frame < model->frame_count; frame++) {
        sum_normals(model, &model->frames[frame], sums);
        for (size_t i = 0; i < count; i++) {
            arrays.positions[frame * count + i] =
                unpack(&model->frames[frame], vertices[i].position);
            arrays.normals[frame * count + i] = normal_from(sums[vertices[i].position]);
        }
    }
    bough_quake_end_frames(import, geometry, arrays, model->frame_count, count);
    return geometry;
}

QuakePart bough_quake_add_packed(QuakeImport *import, const QuakePackedModel *model) {
    if (!model->frame_count)
        bough_quake_fail(import, BOUGH_ERROR_INVALID, "the model has no frames");
    QuakePart part = {model->frame_count, bough_quake_scratch(import, 1, sizeof(BoughNode *)),
                      .mesh_count = 1};
    if (!part.meshes) return (QuakePart){0};
    *part.meshes = bough_quake_child(import, import->scene->root, BOUGH_TYPE(BoughMesh), "model");
    bough_quake_link(import, *part.meshes, "geometry", make_geometry(import, model));
    bough_quake_rest_at(import, &part, 0);
    return import->failed ? (QuakePart){0} : part;
}

void *bough_quake_add_skins(QuakeImport *import, BoughNode *mesh, const char *stage,
                            void *const *textures, size_t count) {
    if (!count || import->failed) return NULL;
    void *state = quake_new(import, BoughTextureState);
    bough_quake_set_text(import, state, "stage", stage);
    bough_quake_link(import, state, "texture", textures[0]);
    bough_quake_append(import, mesh, "states", state);
    if (count == 1) return state;
    void *skins = bough_quake_new(import, BOUGH_TYPE(BoughFlipController), "skins");
    for (size_t i = 0; i < count; i++) bough_quake_append(import, skins, "textures", textures[i]);
    bough_quake_set_number(import, skins, "active", false);
    bough_quake_set_number(import, skins, "interval", 1);
    bough_quake_append(import, state, "controllers", skins);
    return state;
}
