// Shapes' vertices, faces and morph targets.
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/mesh.h"
#include "../../../scene/particles.h"
#include "import_internal.h"

#include <inttypes.h>

typedef BOUGH_VECTOR(uint32_t) Indices;

static void add_triangle(NifImport *import, Indices *indices, uint32_t a, uint32_t b, uint32_t c) {
    if (a == b || b == c || a == c) return;
    bough_nif_check_memory(import, BOUGH_PUSH(*indices, a) && BOUGH_PUSH(*indices, b) &&
                                       BOUGH_PUSH(*indices, c));
}

// From a shape's data, or from a batch of a skin.
static void gather_faces(NifImport *import, const NifRecord *record, Indices *indices) {
    const NifValue *corners = bough_nif_value(record, "corners");
    const NifValue *lengths = bough_nif_value(record, "lengths");
    const NifValue *strips = bough_nif_value(record, "strips");
    if (!bough_nif_spend_bytes(import, 2 * (corners->count + strips->count + lengths->count)))
        return;
    for (size_t i = 0; i + 2 < corners->count; i += 3)
        add_triangle(import, indices, nif_uint_at(corners, i), nif_uint_at(corners, i + 1),
                     nif_uint_at(corners, i + 2));
    for (size_t strip = 0, at = 0; strips->count && strip < lengths->count; strip++) {
        size_t length = nif_uint_at(lengths, strip);
        for (size_t i = 0; i + 2 < length; i++)
            add_triangle(import, indices, nif_uint_at(strips, at + i),
                         nif_uint_at(strips, at + i + 1 + i % 2),
                         nif_uint_at(strips, at + i + 2 - i % 2));
        at += length;
    }
}

// Some files have their faces only in the skin's batches, which number the vertices afresh.
static void gather_batched_faces(NifImport *import, const NifBlock *skin, Indices *indices) {
    const NifValue *batches = bough_nif_batches(import, skin);
    for (size_t i = 0; i < batches->count && bough_nif_spend(import, 1); i++) {
        const NifValue *vertices = bough_nif_value(&batches->records[i], "vertices");
        size_t at = indices->count;
        gather_faces(import, &batches->records[i], indices);
        for (; vertices->count && at < indices->count; at++) {
            uint32_t own = indices->items[at];
            if (own >= vertices->count)
                bough_nif_fail(import, skin,
                               "a face in its batch %zu uses vertex %" PRIu32 " of %zu", i, own,
                               vertices->count);
            indices->items[at] = nif_uint_at(vertices, own);
        }
    }
}

static void gather_lines(NifImport *import, const NifRecord *record, Indices *indices) {
    const NifValue *joined = bough_nif_value(record, "joined");
    if (!bough_nif_spend_bytes(import, joined->count)) return;
    for (uint32_t i = 0; i < joined->count; i++)
        if (nif_uint_at(joined, i))
            bough_nif_check_memory(import,
                                   BOUGH_PUSH(*indices, i) &&
                                       BOUGH_PUSH(*indices, i + 1 < joined->count ? i + 1 : 0));
}

// False if it joins no vertices.
static bool set_indices(NifImport *import, const NifBlock *data, const NifBlock *skin,
                        void *geometry) {
    Indices indices = {0};
    gather_faces(import, &data->record, &indices);
    gather_lines(import, &data->record, &indices);
    if (!indices.count) gather_batched_faces(import, skin, &indices);
    uint32_t count = nif_uint(&data->record, "count");
    for (size_t i = 0; i < indices.count; i++)
        if (indices.items[i] >= count)
            bough_nif_fail(import, data, "a face uses vertex %" PRIu32 ", and there are %" PRIu32,
                           indices.items[i], count);
    bool any = bough_nif_array(import, geometry, "indices", indices.items, indices.count, 1);
    bough_free(indices.items);
    return any;
}

static void copy_vertices(NifImport *import, const NifRecord *data, size_t count, void *geometry) {
    static const char *const fields[] = {"positions", "normals", "colors"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(fields); i++) {
        const NifValue *value = bough_nif_value(data, fields[i]);
        if (value->count)
            bough_nif_array(import, geometry, fields[i], value->bytes, count, value->stride / 4);
    }
    import->has_vertex_colors |= nif_has(data, "colors");
}

static void copy_coordinates(NifImport *import, const NifRecord *data, size_t count,
                             void *geometry) {
    const NifValue *uvs = bough_nif_value(data, "uvs");
    size_t sets = uvs->count / count;
    if (sets > import->most_uv_sets) import->most_uv_sets = sets;
    static const char *const fields[NIF_UV_SETS] = {"uv0", "uv1", "bough:uv2"};
    for (size_t set = 0; set < sets && set < NIF_UV_SETS; set++)
        bough_nif_array(import, geometry, fields[set], uvs->bytes + set * count * uvs->stride,
                        count, 2);
}

const NifBlock *bough_nif_morphs(NifImport *import, const NifBlock *shape) {
    NifChain chain = {.block = shape, .link = "controller", .type = "NiTimeController"};
    for (const NifBlock *controller; (controller = bough_nif_next(import, &chain));) {
        if (!nif_is(controller, "NiGeomMorpherController")) continue;
        const NifBlock *morphs = bough_nif_peek(
            import, controller, bough_nif_value(&controller->record, "data"), 0, "NiMorphData");
        const NifBlock *data = bough_nif_follow(import, shape, "data", "NiObject");
        uint32_t own = nif_uint(nif_of(morphs), "vertices"),
                 count = nif_uint(nif_of(data), "count");
        if (!nif_has(nif_of(morphs), "morphs")) return NULL;
        if (own == count) return nif_keep(import, morphs);
        bough_nif_warn(import, morphs,
                       "it is ignored: it has %" PRIu32 " vertices, and its shape has %" PRIu32,
                       own, count);
        return NULL;
    }
    return NULL;
}

// The first target stands in for the shape's vertices, and the rest are offsets from it.
static void add_morphs(NifImport *import, const NifBlock *data, BoughNode *mesh, void *geometry) {
    const NifValue *morphs = bough_nif_value(&data->record, "morphs");
    size_t count = nif_uint(&data->record, "vertices"), targets = morphs->count - 1;
    bough_nif_array(import, geometry, "positions",
                    bough_nif_value(morphs->records, "offsets")->bytes, count, 3);
    BoughVec3 *offsets =
        bough_nif_array(import, geometry, "morph_positions", NULL, targets * count, 3);
    for (size_t i = 0; offsets && i < targets; i++)
        memcpy(offsets + i * count, bough_nif_value(&morphs->records[i + 1], "offsets")->bytes,
               count * sizeof *offsets);
    bough_nif_array(import, mesh, "morph_weights", NULL, targets, 1);
}

static void *make_surface(NifImport *import, const NifInstance *instance, const NifBlock *data) {
    const NifBlock *skin = bough_nif_follow(import, instance->block, "skin", "NiSkinInstance");
    const NifBlock *morphs = bough_nif_morphs(import, instance->block);
    NifSlot *shared = skin || morphs ? NULL : nif_slot(import, data);
    if (shared && shared->object) return shared->object;
    size_t count = bough_nif_value(&data->record, "positions")->count;
    BoughVertexGeometry *geometry = count ? nif_new(import, BoughVertexGeometry) : NULL;
    if (!geometry || !set_indices(import, data, skin, geometry)) return NULL;
    if (nif_is(data, "NiLinesData")) bough_nif_set_text(import, geometry, "primitive", "lines");
    copy_vertices(import, &data->record, count, geometry);
    copy_coordinates(import, &data->record, count, geometry);
    if (morphs) add_morphs(import, morphs, instance->node, geometry);
    if (skin) bough_nif_add_skin(import, skin, instance->node, geometry);
    if (shared) shared->object = geometry;
    return geometry;
}

static bool has_emitter(NifImport *import, const NifBlock *block) {
    NifChain chain = {.block = block, .link = "controller", .type = "NiTimeController"};
    for (const NifBlock *controller; (controller = bough_nif_next(import, &chain));)
        if (nif_is(controller, "NiParticleSystemController") ||
            nif_is(controller, "NiPSysEmitterCtlr"))
            return true;
    return false;
}

// Particles that nothing emits stay as the file has them.
static void *make_particles(NifImport *import, const NifBlock *block, const NifRecord *data) {
    import->has_vertex_colors = true;
    if (has_emitter(import, block)) return nif_new(import, BoughParticles);
    size_t count = nif_uint(data, "active");
    if (!count || count > bough_nif_value(data, "positions")->count) return NULL;
    BoughVertexGeometry *geometry = nif_new(import, BoughVertexGeometry);
    bough_nif_set_text(import, geometry, "primitive", "sprites");
    copy_vertices(import, data, count, geometry);
    const NifValue *radii = bough_nif_value(data, "radii"), *sizes = bough_nif_value(data, "sizes");
    BoughVec2 *sprites = bough_nif_array(import, geometry, "sprites", NULL, count, 2);
    for (size_t i = 0; sprites && i < count; i++) {
        float radius = radii->count              ? nif_float_at(radii, i)
                       : nif_has(data, "radius") ? nif_float(data, "radius")
                                                 : 1;
        sprites[i].x = 2 * radius * (sizes->count ? nif_float_at(sizes, i) : 1);
    }
    return geometry;
}

void bough_nif_add_geometry(NifImport *import, const NifInstance *instance) {
    const NifBlock *block = instance->block;
    if (nif_is(block, "BSTriShape")) bough_nif_add_packed_shape(import, instance);
    if (!nif_is(block, "NiGeometry")) return;
    bool is_cloud = nif_is(block, "NiParticles");
    const NifBlock *data =
        bough_nif_follow(import, block, "data", is_cloud ? "NiObject" : "NiGeometryData");
    void *geometry = is_cloud ? make_particles(import, block, nif_of(data))
                     : data   ? make_surface(import, instance, data)
                              : NULL;
    bough_nif_set_link(import, instance->node, "geometry", geometry);
}
