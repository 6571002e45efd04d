// Skins. The file lists weights bone by bone, or in batches; Bough has them vertex by vertex.
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/mesh.h"
#include "import_internal.h"

#include <inttypes.h>

typedef struct Influence {
    uint32_t vertex, bone;
    float weight;
} Influence;

typedef struct Weights {
    BOUGH_VECTOR(Influence) influences;
    uint32_t *counts; // for each vertex
    size_t vertices, bones, width;
    bool has_strays;
} Weights;

const NifValue *bough_nif_batches(NifImport *import, const NifBlock *skin) {
    const NifBlock *holder = nif_has(nif_of(skin), "partition")
                                 ? skin
                                 : bough_nif_follow(import, skin, "data", "NiSkinData");
    return bough_nif_value(nif_of(bough_nif_follow(import, holder, "partition", "NiSkinPartition")),
                           "batches");
}

static void add(NifImport *import, Weights *weights, Influence influence) {
    if (influence.weight == 0) return;
    if (influence.vertex >= weights->vertices || influence.bone >= weights->bones) {
        weights->has_strays = true;
    } else if (bough_nif_check_memory(import, BOUGH_PUSH(weights->influences, influence)) &&
               ++weights->counts[influence.vertex] > weights->width) {
        weights->width++;
    }
}

static bool may_read(NifImport *import, const NifValue *list) {
    return bough_nif_spend_bytes(import, 16 + list->count * list->stride);
}

static void gather_by_bone(NifImport *import, const NifValue *bones, Weights *weights) {
    for (uint32_t bone = 0; bone < bones->count; bone++) {
        const NifValue *list = bough_nif_value(&bones->records[bone], "weights");
        if (!may_read(import, list)) return;
        for (size_t i = 0; i < list->count; i++) {
            const uint8_t *item = list->bytes + i * list->stride;
            add(import, weights,
                (Influence){(uint32_t)bough_le(item, 2), bone, nif_unpack_float(item + 2)});
        }
    }
}

// A vertex on the border of two batches is in both, with the same weights.
static void gather_batch(NifImport *import, const NifRecord *batch, Weights *weights) {
    const NifValue *vertices = bough_nif_value(batch, "vertices");
    const NifValue *list = bough_nif_value(batch, "weights");
    const NifValue *joints = bough_nif_value(batch, "joints"),
                   *bones = bough_nif_value(batch, "bones");
    uint32_t width = nif_uint(batch, "width");
    if (!may_read(import, list) || !width) return;
    for (uint32_t i = 0; i < list->count / width; i++) {
        uint32_t vertex = vertices->count ? nif_uint_at(vertices, i) : i;
        if (vertex < weights->vertices && weights->counts[vertex]) continue;
        for (uint32_t j = 0; j < width; j++) {
            size_t at = (size_t)i * width + j, joint = joints->count ? nif_uint_at(joints, at) : j;
            uint32_t bone = joint < bones->count ? nif_uint_at(bones, joint) : UINT32_MAX;
            add(import, weights, (Influence){vertex, bone, nif_float_at(list, at)});
        }
    }
}

static void store(NifImport *import, Weights *weights, void *geometry) {
    size_t width = weights->width;
    uint32_t *joints = bough_nif_array(import, geometry, "joints", NULL, weights->vertices, width);
    float *shares = bough_nif_array(import, geometry, "weights", NULL, weights->vertices, width);
    for (size_t i = weights->influences.count; joints && shares && i-- > 0;) {
        Influence influence = weights->influences.items[i];
        size_t at = influence.vertex * width + --weights->counts[influence.vertex];
        joints[at] = influence.bone;
        shares[at] = influence.weight;
    }
}

// False if there are none.
static bool set_weights(NifImport *import, const NifBlock *skin, const NifValue *bones,
                        BoughVertexGeometry *geometry) {
    Weights weights = {.vertices = bough_array_rows(geometry->positions), .bones = bones->count};
    weights.counts = bough_nif_scratch(import, weights.vertices, sizeof *weights.counts);
    const NifValue *batches = bough_nif_batches(import, skin);
    if (!weights.counts) return false;
    gather_by_bone(import, bones, &weights);
    bool batched = !weights.width;
    for (size_t i = 0; batched && i < batches->count && !import->failed; i++)
        gather_batch(import, &batches->records[i], &weights);
    store(import, &weights, geometry);
    bough_free(weights.influences.items);
    if (!weights.width)
        bough_nif_warn(import, skin, "it has no weights, so its shape is not skinned");
    if (weights.has_strays)
        bough_nif_warn(import, skin, "weights for vertices or bones that it lacks are ignored");
    return weights.width;
}

static void set_bones(NifImport *import, const NifBlock *block, const NifValue *bones,
                      BoughSkin *skin) {
    const NifValue *links = bough_nif_value(&block->record, "bones");
    BoughAffine *binds = bough_nif_array(import, skin, "inverse_binds", NULL, bones->count, 12);
    for (size_t i = 0; binds && i < bones->count && !import->failed; i++) {
        binds[i] = bough_nif_placement(&bones->records[i]);
        BoughNode *bone = nif_node_at(import, block, links, i);
        if (!bone)
            bough_nif_warn(import, block, "bone %zu is not in the scene, so it moves nothing", i);
        if (!import->failed)
            bough_nif_check(import, bough_list_append(skin, "bones", bone, import->error));
    }
}

void bough_nif_add_skin(NifImport *import, const NifBlock *block, BoughNode *mesh, void *geometry) {
    const NifBlock *data = bough_nif_follow(import, block, "data", "NiSkinData");
    const NifValue *bones = bough_nif_value(nif_of(data), "bones");
    size_t linked = bough_nif_value(&block->record, "bones")->count;
    if (data && linked != bones->count)
        bough_nif_fail(import, block, "it has %zu bones, and its data has %zu", linked,
                       bones->count);
    if (!set_weights(import, block, bones, geometry)) return;
    BoughSkin *skin = nif_new(import, BoughSkin);
    set_bones(import, block, bones, skin);
    BoughNode *root = nif_linked_node(import, block, "root");
    BoughAffine root_to_shape = bough_nif_placement(nif_of(data));
    if (root && !import->failed) {
        bough_nif_check(import, bough_set_floats(skin, "root_to_shape", (float *)root_to_shape.rows,
                                                 12, import->error));
        bough_nif_set_link(import, skin, "root", root);
        bough_nif_set_link(import, skin, "shape", mesh);
    }
    bough_nif_set_link(import, mesh, "skin", skin);
}
