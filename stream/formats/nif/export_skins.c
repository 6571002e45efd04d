// Skins: weights bone by bone, and again in the batches that Oblivion draws.
#include "../../../object/text/string_internal.h"
#include "export_internal.h"

enum {
    BATCH_BONES = 18,
    BATCH_WIDTH = 4,
    WEIGHT_SIZE = 6,
};

// A vertex's heaviest influences, adding up to 1.
typedef struct Heaviest {
    uint32_t bones[BATCH_WIDTH];
    float weights[BATCH_WIDTH];
} Heaviest;

typedef struct Batch {
    uint16_t bones[BATCH_BONES];
    size_t bone_count;
    BOUGH_VECTOR(uint16_t) corners;
} Batch;

typedef BOUGH_VECTOR(Batch) Batches;

static Heaviest heaviest_of(NifExport *out, const NifPiece *piece, size_t vertex,
                            const uint32_t *bones) {
    const BoughGeometryData *data = piece->data;
    Heaviest best = {0};
    size_t first = piece->vertices.items[vertex] * data->influences, count = 0;
    for (size_t i = first; i < first + data->influences; i++) {
        float weight = data->weights[i];
        if (!(weight > 0)) continue;
        size_t at = count < BATCH_WIDTH ? count : BATCH_WIDTH - 1;
        if (++count > BATCH_WIDTH)
            NIF_LOSE(out, NULL,
                     "more than four bones for a vertex, in the batches that games draw");
        if (weight <= best.weights[at]) continue;
        for (; at && best.weights[at - 1] < weight; at--)
            best.weights[at] = best.weights[at - 1], best.bones[at] = best.bones[at - 1];
        best.weights[at] = weight;
        best.bones[at] = bones ? bones[data->joints[i]] : data->joints[i];
    }
    float sum = best.weights[0] + best.weights[1] + best.weights[2] + best.weights[3];
    for (size_t i = 0; sum > 0 && i < BATCH_WIDTH; i++) best.weights[i] /= sum;
    return best;
}

static size_t place_in(const Batch *batch, uint32_t bone) {
    size_t place = 0;
    while (place < batch->bone_count && batch->bones[place] != bone) place++;
    return place;
}

static bool take_bones(Batch *batch, const Heaviest *vertices, const uint16_t *face) {
    size_t before = batch->bone_count;
    for (size_t i = 0; i < (size_t)3 * BATCH_WIDTH; i++) {
        const Heaviest *vertex = &vertices[face[i / BATCH_WIDTH]];
        uint32_t bone = vertex->bones[i % BATCH_WIDTH];
        if (vertex->weights[i % BATCH_WIDTH] == 0 || place_in(batch, bone) < batch->bone_count)
            continue;
        if (batch->bone_count == BATCH_BONES) {
            batch->bone_count = before;
            return false;
        }
        batch->bones[batch->bone_count++] = (uint16_t)bone;
    }
    return true;
}

// `numbers` is all zeros, before and after.
static void put_batch(NifExport *out, NifRecord *record, Batch *batch, const Heaviest *all,
                      uint32_t *numbers) {
    NifFile *file = out->file;
    size_t corners = batch->corners.count, count = 0;
    uint16_t *vertices = bough_gltf_scratch(&out->plan, corners, sizeof *vertices);
    float *weights = bough_gltf_scratch(&out->plan, corners, BATCH_WIDTH * sizeof *weights);
    uint8_t *joints = bough_gltf_scratch(&out->plan, corners, BATCH_WIDTH);
    for (size_t i = 0; joints && i < corners; i++) {
        uint16_t vertex = batch->corners.items[i];
        if (!numbers[vertex]) vertices[count] = vertex, numbers[vertex] = (uint32_t)++count;
        batch->corners.items[i] = (uint16_t)(numbers[vertex] - 1);
    }
    for (size_t i = 0; i < count * BATCH_WIDTH; i++) {
        const Heaviest *vertex = &all[vertices[i / BATCH_WIDTH]];
        weights[i] = vertex->weights[i % BATCH_WIDTH];
        if (weights[i] != 0) joints[i] = (uint8_t)place_in(batch, vertex->bones[i % BATCH_WIDTH]);
        numbers[vertices[i / BATCH_WIDTH]] = 0;
    }
    bough_nif_put(file, record, "bones", batch->bones, batch->bone_count, 2);
    bough_nif_put(file, record, "vertices", vertices, count, 2);
    bough_nif_put(file, record, "weights", weights, count * BATCH_WIDTH, 4);
    bough_nif_put(file, record, "corners", batch->corners.items, corners, 2);
    bough_nif_put(file, record, "joints", joints, count * BATCH_WIDTH, 1);
    bough_free(vertices);
    bough_free(weights);
    bough_free(joints);
}

// Each face goes in the first batch that has room for its bones.
static NifBlock *make_partition(NifExport *out, const NifPiece *piece, const uint32_t *bones) {
    size_t count = piece->vertices.count;
    Heaviest *all = bough_gltf_scratch(&out->plan, count, sizeof *all);
    uint32_t *numbers = bough_gltf_scratch(&out->plan, count, sizeof *numbers);
    Batches batches = {0};
    for (size_t i = 0; numbers && i < count; i++) all[i] = heaviest_of(out, piece, i, bones);
    for (size_t i = 0; numbers && i < piece->corners.count && nif_is_well(out); i += 3) {
        const uint16_t *face = piece->corners.items + i;
        size_t at = 0;
        for (; at < batches.count || nif_had_memory(out, BOUGH_PUSH(batches, (Batch){0})); at++)
            if (take_bones(&batches.items[at], all, face)) break;
        for (size_t k = 0; k < 3 && nif_is_well(out); k++)
            nif_had_memory(out, BOUGH_PUSH(batches.items[at].corners, face[k]));
    }
    NifBlock *partition = bough_nif_add_block(out->file, "NiSkinPartition");
    NifRecord *records =
        bough_nif_put_records(out->file, nif_fields(partition), "batches", batches.count);
    for (size_t i = 0; i < batches.count; i++) {
        if (records && nif_is_well(out))
            put_batch(out, &records[i], &batches.items[i], all, numbers);
        bough_free(batches.items[i].corners.items);
    }
    bough_free(batches.items);
    bough_free(all);
    bough_free(numbers);
    return partition;
}

static BoughAffine bind_of(const NifRecord *bone) {
    BoughAffine bind;
    for (size_t i = 0; i < 12; i++)
        bind.rows[i / 4][i % 4] =
            i % 4 == 3 ? nif_float_at(bough_nif_value(bone, "translation"), i / 4)
                       : nif_float(bone, "scale") *
                             nif_float_at(bough_nif_value(bone, "rotation"), i / 4 * 3 + i % 4);
    return bind;
}

static void put_bone(NifExport *out, NifRecord *record, uint32_t bone, const NifPiece *piece,
                     const uint32_t *bones) {
    const BoughGeometryData *data = piece->data;
    uint8_t *rows = bough_gltf_scratch(&out->plan, piece->vertices.count, WEIGHT_SIZE);
    BoughVec3 *points = bough_gltf_scratch(&out->plan, piece->vertices.count, sizeof *points);
    BoughAffine bind = bind_of(record);
    size_t count = 0;
    for (size_t i = 0; points && i < piece->vertices.count; i++) {
        size_t vertex = piece->vertices.items[i];
        float weight = 0;
        for (size_t k = vertex * data->influences; k < (vertex + 1) * data->influences; k++)
            if (data->weights[k] != 0 && (bones ? bones[data->joints[k]] : data->joints[k]) == bone)
                weight += data->weights[k];
        if (weight == 0) continue;
        memcpy(bough_put_bytes(rows + count * WEIGHT_SIZE, &(uint16_t){(uint16_t)i}, 2), &weight,
               sizeof weight);
        points[count++] = bough_affine_point(&bind, data->positions[vertex]);
    }
    if (points) {
        bough_nif_put(out->file, record, "weights", rows, count, WEIGHT_SIZE);
        bough_nif_put_bound(out->file, record, points, count);
    }
    bough_free(rows);
    bough_free(points);
}

void bough_nif_put_weights(NifExport *out, NifBlock *instance, const NifPiece *piece,
                           const uint32_t *bones, bool partitions) {
    NifFile *file = out->file;
    NifRecord *data = nif_fields(bough_nif_linked(file, nif_fields(instance), "data", 0));
    if (bough_nif_can_hold(data, "weighted")) bough_nif_put_uint(file, data, "weighted", 1);
    const NifValue *records = bough_nif_value(data, "bones");
    for (uint32_t i = 0; i < records->count && nif_is_well(out); i++)
        put_bone(out, &records->records[i], i, piece, bones);
    NifRecord *holder =
        bough_nif_can_hold(nif_fields(instance), "partition") ? nif_fields(instance) : data;
    if (partitions && piece->corners.count)
        bough_nif_put_link(file, holder, "partition", make_partition(out, piece, bones));
}

// What the node's block leaves for those below it to do.
static BoughAffine passed_by(const NifExport *out, const void *node) {
    const BoughGltfEntry *entry = bough_gltf_entry(&out->plan, node);
    return entry ? out->placed[entry - out->plan.entries.items].passed : bough_affine_identity();
}

static BoughAffine product(BoughAffine a, BoughAffine b) {
    return bough_affine_mul(&a, &b);
}

static BoughAffine inverse(BoughAffine m) {
    return bough_affine_invert(&m, &m) ? m : bough_affine_identity();
}

static void put_root(NifExport *out, NifBlock *instance, NifBlock *data, const BoughNode *mesh,
                     const BoughAffine *world) {
    const BoughSkin *skin = bough_get_link(mesh, "skin");
    const BoughNode *root = bough_get_link(skin, "root"), *shape = bough_get_link(skin, "shape");
    NifBlock *own = shape ? nif_block_for(out, root) : NULL;
    BoughAffine to_shape = inverse(*world);
    if (own) {
        bough_get_floats(skin, "root_to_shape", to_shape.rows[0], 12);
        if (shape != mesh)
            to_shape = product(
                product(inverse(bough_node_compute_world(mesh)), bough_node_compute_world(shape)),
                to_shape);
        to_shape = product(product(passed_by(out, mesh), to_shape), inverse(passed_by(out, root)));
    }
    bough_nif_put_link(out->file, nif_fields(instance), "root", own ? own : out->root);
    bough_nif_put_placement(out, nif_fields(data), &to_shape, mesh);
}

NifBlock *bough_nif_export_skin(NifExport *out, size_t entry, const NifPiece *piece,
                                const BoughAffine *world) {
    NifFile *file = out->file;
    const BoughNode *mesh = out->plan.entries.items[entry].node;
    const BoughSkin *skin = bough_get_link(mesh, "skin");
    const BoughGeometryData *geometry = piece->data;
    const BoughArray *binds = bough_get_array(skin, "inverse_binds");
    // A shape lists only the bones that move it.
    uint32_t *bones = bough_nif_keep(out, geometry->joint_count, sizeof *bones), count = 0;
    bool *used = bough_nif_keep(out, geometry->joint_count, sizeof *used);
    if (!used) return NULL;
    for (size_t i = 0; i < piece->vertices.count * geometry->influences; i++) {
        size_t at = piece->vertices.items[i / geometry->influences] * geometry->influences +
                    i % geometry->influences;
        if (geometry->weights[at] != 0) used[geometry->joints[at]] = true;
    }
    for (size_t i = 0; i < geometry->joint_count; i++) bones[i] = count, count += used[i];
    NifBlock *instance = bough_nif_add_block(file, "NiSkinInstance"),
             *data = bough_nif_add_block(file, "NiSkinData");
    bough_nif_put_link(file, nif_fields(instance), "data", data);
    put_root(out, instance, data, mesh, world);
    NifRecord *records = bough_nif_put_records(file, nif_fields(data), "bones", count);
    NifNumbers links = {0};
    for (size_t i = 0; records && i < geometry->joint_count; i++) {
        if (!used[i]) continue;
        const BoughNode *bone =
            i < bough_list_count(skin, "bones") ? bough_list_at(skin, "bones", i) : NULL;
        NifBlock *block = nif_block_for(out, bone);
        BoughAffine bind = bough_affine_identity();
        if (block && i < bough_array_rows(binds))
            bind = ((const BoughAffine *)bough_array_data(binds))[i];
        if (!block) NIF_LOSE(out, mesh, "bones that are outside the scene");
        bind = product(passed_by(out, bone), bind);
        bough_nif_put_placement(out, &records[bones[i]], &bind, bone);
        nif_add_link(out, &links, block ? block : out->root);
    }
    nif_put_links(file, nif_fields(instance), "bones", &links);
    bough_nif_put_weights(out, instance, piece, bones, file->version > NIF_MORROWIND);
    return instance;
}
