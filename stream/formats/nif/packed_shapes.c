// Skyrim Special Edition's shapes, whose vertices are packed in the shape or in its skin.
#include "../../../scene/mesh.h"
#include "half_internal.h"
#include "import_internal.h"
#include "skyrim_internal.h"

#include <inttypes.h>

typedef struct Packing {
    const NifValue *vertices, *format;
} Packing;

// The part in the first vertex, or NULL if they have none or it does not fit.
static const uint8_t *first_part(Packing packing, uint32_t place) {
    size_t offset = nif_part_offset(packing.format, place);
    bool is_there = packing.vertices->count && nif_vertex_parts(packing.format) >> place & 1;
    return is_there && offset + 4 <= packing.vertices->stride ? packing.vertices->bytes + offset
                                                              : NULL;
}

static void unpack_uvs(NifImport *import, Packing packing, void *geometry) {
    const uint8_t *in = first_part(packing, NIF_UV_PART);
    size_t count = in ? packing.vertices->count : 0;
    BoughVec2 *uvs = bough_nif_array(import, geometry, "uv0", NULL, count, 2);
    for (size_t i = 0; uvs && i < count; i++, in += packing.vertices->stride)
        uvs[i] = (BoughVec2){nif_from_half(bough_le32(in) & 0xFFFF),
                             nif_from_half(bough_le32(in) >> 16)};
}

static void unpack_normals(NifImport *import, Packing packing, void *geometry) {
    const uint8_t *in = first_part(packing, NIF_NORMAL_PART);
    size_t count = in ? packing.vertices->count : 0;
    BoughVec3 *normals = bough_nif_array(import, geometry, "normals", NULL, count, 3);
    for (size_t i = 0; normals && i < count; i++, in += packing.vertices->stride)
        normals[i] = bough_vec3_normalize(
            bough_vec3((float)in[0] - 127.5F, (float)in[1] - 127.5F, (float)in[2] - 127.5F));
}

static void unpack_colors(NifImport *import, Packing packing, void *geometry) {
    const uint8_t *in = first_part(packing, NIF_COLOR_PART);
    size_t count = in ? packing.vertices->count : 0;
    float *colors = bough_nif_array(import, geometry, "colors", NULL, count, 4);
    for (size_t i = 0; colors && i < count; i++, in += packing.vertices->stride)
        for (size_t j = 0; j < 4; j++) colors[4 * i + j] = (float)in[j] / 255;
    import->has_vertex_colors |= count > 0;
}

// A face that the game reshapes has its positions apart from the rest.
static const NifValue *positions_of(const NifBlock *shape, Packing packing) {
    const NifValue *moving = bough_nif_value(&shape->record, "moving_positions");
    if (moving->count) return moving;
    bool is_packed = nif_vertex_parts(packing.format) & NIF_VERTEX_POSITION &&
                     packing.vertices->stride >= sizeof(BoughVec3);
    return is_packed && packing.vertices->count ? packing.vertices : NULL;
}

// A skinned shape has its faces in the batches, which here number vertices as the shape does.
static bool set_faces(NifImport *import, const NifBlock *shape, const NifValue *batches,
                      size_t vertices, void *geometry) {
    const NifRecord *lists = nif_has(&shape->record, "corners") ? &shape->record : batches->records;
    size_t list_count = lists == &shape->record ? 1 : batches->count, total = 0;
    const char *field = lists == &shape->record ? "corners" : "shape_corners";
    for (size_t i = 0; i < list_count && bough_nif_spend(import, 1); i++)
        total += bough_nif_value(&lists[i], field)->count;
    uint32_t *out = bough_nif_array(import, geometry, "indices", NULL, total, 1);
    for (size_t i = 0; out && i < list_count; i++) {
        const NifValue *corners = bough_nif_value(&lists[i], field);
        for (size_t j = 0; j < corners->count; j++, out++)
            if ((*out = nif_uint_at(corners, j)) >= vertices)
                bough_nif_fail(import, shape, "a face uses vertex %" PRIu32 ", and there are %zu",
                               *out, vertices);
    }
    return out;
}

void bough_nif_add_packed_shape(NifImport *import, const NifInstance *instance) {
    const NifBlock *shape = instance->block;
    const NifBlock *skin = bough_nif_follow(import, shape, "skin", "NiSkinInstance");
    const NifBlock *partition = bough_nif_follow(import, skin, "partition", "NiSkinPartition");
    const NifRecord *holder = nif_of(nif_has(nif_of(partition), "packed") ? partition : shape);
    Packing packing = {bough_nif_value(holder, "packed"), bough_nif_value(holder, "vertex_format")};
    const NifValue *positions = positions_of(shape, packing);
    if (!positions) return;
    if (packing.vertices->count && packing.vertices->count != positions->count) {
        bough_nif_warn(import, shape, "it is left out: it has %zu positions for %zu vertices",
                       positions->count, packing.vertices->count);
        return;
    }
    void *geometry = nif_new(import, BoughVertexGeometry);
    if (!set_faces(import, shape, bough_nif_value(nif_of(partition), "batches"), positions->count,
                   geometry))
        return;
    BoughVec3 *out = bough_nif_array(import, geometry, "positions", NULL, positions->count, 3);
    if (!out) return;
    for (size_t i = 0; i < positions->count; i++)
        memcpy(&out[i], positions->bytes + i * positions->stride, sizeof *out);
    unpack_uvs(import, packing, geometry);
    unpack_normals(import, packing, geometry);
    unpack_colors(import, packing, geometry);
    if (skin) bough_nif_add_skin(import, skin, instance->node, geometry);
    bough_nif_set_link(import, instance->node, "geometry", geometry);
}
