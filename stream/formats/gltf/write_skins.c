// Skins. glTF wants each joint to be a node, and a different one, and has no other transform
// between the joints and the world.
#include "write_internal.h"

#include "../../../object/access.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"

#include <math.h>

typedef struct Rig {
    BoughGltfWriter *writer;
    const BoughSkin *skin;
    // Where NetImmerse's rule moves the result, the bones are copied from `root` to under `base`.
    const BoughGltfEntry *root;
    size_t base;
    BOUGH_VECTOR(BoughGltfEntry *) chain;
} Rig;

static BoughGltfEntry *parent_of(const BoughGltfWriter *writer, const BoughGltfEntry *entry) {
    return entry->parent == BOUGH_GLTF_NONE ? NULL : &writer->entries.items[entry->parent];
}

// Whether the rule changes nothing, now or later: the shape is fixed below the root, and
// `root_to_shape` undoes the way there.
static bool rule_is_idle(const BoughGltfWriter *writer, const BoughGltfEntry *root,
                         const BoughGltfEntry *shape, BoughAffine whole) {
    float reach = bough_vec3_length(bough_affine_column(&whole, 3));
    for (; shape != root; shape = parent_of(writer, shape)) {
        if (!shape || shape->animated) return false;
        BoughAffine local = bough_node_local(shape->node);
        whole = bough_affine_mul(&local, &whole);
    }
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 4; column++)
            if (fabsf(whole.rows[row][column] - (float)(row == column)) >
                1e-5F * (column == 3 ? reach : 1))
                return false;
    return true;
}

static void place_rig(Rig *rig) {
    BoughGltfWriter *writer = rig->writer;
    const BoughGltfEntry *root = bough_gltf_entry(writer, bough_get_link(rig->skin, "root"));
    const BoughGltfEntry *shape = bough_gltf_entry(writer, bough_get_link(rig->skin, "shape"));
    BoughAffine root_to_shape;
    bough_get_floats(rig->skin, "root_to_shape", root_to_shape.rows[0], 12);
    if (!root || !shape || rule_is_idle(writer, root, shape, root_to_shape)) return;
    rig->root = root;
    rig->base = bough_gltf_add_placed(writer, shape->inner, &root_to_shape);
}

static const BoughGltfCopy *copy_in(const Rig *rig, const BoughGltfEntry *entry) {
    const BoughGltfCopy *copy =
        entry->last_copy == BOUGH_GLTF_NONE ? NULL : &rig->writer->copies.items[entry->last_copy];
    return copy && copy->skin == rig->skin ? copy : NULL;
}

// For a bone that is not below the root, and so cannot be copied with its motion.
static size_t add_still_bone(const Rig *rig, const BoughGltfEntry *bone) {
    BoughAffine root = bough_node_compute_world(rig->root->node),
                world = bough_node_compute_world(bone->node);
    bough_affine_invert(&root, &root);
    world = bough_affine_mul(&root, &world);
    bough_gltf_lose(rig->writer, bone->node,
                    "the motion of bones that are not below their skin's root");
    return bough_gltf_add_placed(rig->writer, rig->base, &world);
}

static size_t copy_bone(Rig *rig, BoughGltfEntry *bone) {
    BoughGltfWriter *writer = rig->writer;
    BoughGltfEntry *above = bone;
    for (rig->chain.count = 0; above && above != rig->root && !copy_in(rig, above);
         above = parent_of(writer, above))
        if (!bough_gltf_memory_ok(writer, BOUGH_PUSH(rig->chain, above))) return 0;
    if (!above) return add_still_bone(rig, bone);
    size_t node = above == rig->root ? rig->base : copy_in(rig, above)->inner;
    while (rig->chain.count) {
        BoughGltfEntry *entry = rig->chain.items[--rig->chain.count];
        BoughGltfCopy copy = {.earlier = entry->last_copy, .skin = rig->skin};
        bough_gltf_add_like(writer, node, entry->node, &copy.outer, &copy.inner);
        if (!bough_gltf_memory_ok(writer, BOUGH_PUSH(writer->copies, copy))) return 0;
        entry->last_copy = writer->copies.count - 1;
        node = copy.inner;
    }
    return node;
}

// Returns the joint's node, and stores its inverse bind matrix.
static size_t add_joint(Rig *rig, size_t index, BoughMap *used, float *columns) {
    BoughGltfWriter *writer = rig->writer;
    const BoughArray *binds = bough_get_array(rig->skin, "inverse_binds");
    BoughAffine bind = bough_affine_identity();
    BoughGltfEntry *bone = bough_gltf_entry(writer, bough_list_at(rig->skin, "bones", index));
    if (!bone) { // its vertices stay in the bind pose
        BoughAffine top = bough_node_local(writer->top);
        bough_affine_invert(&top, &bind);
        bough_affine_to_columns(&bind, columns);
        bough_gltf_lose(writer, rig->skin, "bones that are outside the scene");
        return bough_gltf_add_node(writer, writer->entries.items->inner);
    }
    if (binds) bind = ((const BoughAffine *)bough_array_data(binds))[index];
    bough_affine_to_columns(&bind, columns);
    size_t node = rig->root ? copy_bone(rig, bone) : bone->inner;
    if (bough_map_find(used, bone)) return bough_gltf_add_node(writer, node);
    bough_gltf_memory_ok(writer, bough_map_entry(used, bone));
    return node;
}

size_t bough_gltf_write_skin(BoughGltfWriter *writer, BoughSkin *skin) {
    const BoughMapEntry *earlier = bough_map_find(&writer->written, skin);
    if (earlier) return earlier->number;
    size_t count = bough_list_count(skin, "bones");
    float *columns = bough_gltf_scratch(writer, count, 16 * sizeof *columns);
    if (!columns) return 0;
    json_t *json = json_object();
    bough_gltf_describe(writer, json, skin);
    Rig rig = {writer, .skin = skin};
    BoughMap used = {0};
    place_rig(&rig);
    for (size_t i = 0; i < count; i++)
        bough_gltf_append(writer, json, "joints",
                          bough_gltf_index(add_joint(&rig, i, &used, columns + 16 * i)));
    size_t binds =
        bough_gltf_add_accessor(writer, (BoughGltfAccessor){columns, count, .width = 16});
    bough_gltf_put(writer, json, "inverseBindMatrices", bough_gltf_index(binds));
    bough_free(columns);
    bough_free(used.entries);
    bough_free(rig.chain.items);

    size_t index = bough_gltf_add(writer, "skins", json);
    BoughMapEntry *entry = bough_map_entry(&writer->written, skin);
    if (bough_gltf_memory_ok(writer, entry)) entry->number = index;
    return index;
}
