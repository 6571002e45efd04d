// The tree, and each node's mesh.
#include "write_internal.h"

#include "../../../object/access.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/elementary_internal.h"
#include "../../../scene/billboard_node.h"
#include "../../../scene/decal.h"
#include "../../../scene/light.h"
#include "../../../scene/lod_node.h"
#include "../../../scene/node_internal.h"
#include "../../../scene/switch_node.h"
#include "../instance/instance.h"

#include <math.h>
#include <string.h>

size_t bough_gltf_add_node(BoughGltfWriter *writer, size_t parent) {
    size_t index = bough_gltf_add(writer, "nodes", json_object());
    if (parent == BOUGH_GLTF_NONE)
        bough_gltf_append(writer, writer->roots, "nodes", bough_gltf_index(index));
    else
        bough_gltf_append(writer, bough_gltf_element(writer, "nodes", parent), "children",
                          bough_gltf_index(index));
    return index;
}

static bool all_are(BoughVec3 v, float value) {
    return v.x == value && v.y == value && v.z == value;
}

static bool turns(BoughQuat q) {
    return isfinite(q.x + q.y + q.z + q.w) && !all_are(bough_vec3(q.x, q.y, q.z), 0);
}

static size_t add_parts(BoughGltfWriter *writer, size_t parent, BoughVec3 translation,
                        BoughQuat rotation, BoughVec3 scale) {
    size_t index = bough_gltf_add_node(writer, parent);
    json_t *json = bough_gltf_element(writer, "nodes", index);
    rotation = bough_quat_normalize(rotation);
    if (!all_are(translation, 0))
        bough_gltf_put(writer, json, "translation", bough_gltf_numbers(&translation.x, 3));
    if (turns(rotation))
        bough_gltf_put(writer, json, "rotation", bough_gltf_numbers(&rotation.x, 4));
    if (!all_are(scale, 1)) bough_gltf_put(writer, json, "scale", bough_gltf_numbers(&scale.x, 3));
    return index;
}

// Of an axis that is flattened, rounding leaves a speck that points anywhere.
static void drop_specks(BoughAffine *m) {
    float lengths[3];
    for (size_t i = 0; i < 3; i++) lengths[i] = bough_vec3_length(bough_affine_column(m, i));
    for (size_t i = 0; i < 3; i++)
        if (lengths[i] < 1e-6F * (lengths[0] + lengths[1] + lengths[2]))
            m->rows[0][i] = m->rows[1][i] = m->rows[2][i] = 0;
}

// Jacobi's method: turns pairs of axes until those of `m` are at right angles. Returns the rotation
// that, applied before the new `m`, gives the old one.
static BoughQuat remove_shear(BoughAffine *m) {
    BoughQuat total = bough_quat_identity();
    const BoughAffine given = *m;
    for (size_t step = 0; step < 24; step++) {
        size_t about = step % 3;
        BoughVec3 a = bough_affine_column(m, (about + 1) % 3),
                  b = bough_affine_column(m, (about + 2) % 3);
        double angle = bough_atan(2.0 * bough_vec3_dot(a, b) /
                                  ((double)bough_vec3_dot(a, a) - bough_vec3_dot(b, b))) /
                       2;
        if (!isfinite(angle)) continue;
        BoughAffine identity = bough_affine_identity();
        BoughVec3 axis = bough_affine_column(&identity, about);
        total = bough_quat_normalize(bough_quat_mul(total, bough_quat_axis_angle(axis, angle)));
        BoughAffine turn = bough_affine_compose(bough_vec3(0, 0, 0), total, bough_vec3(1, 1, 1));
        *m = bough_affine_mul(&given, &turn);
    }
    drop_specks(m);
    return bough_quat_inverse(total);
}

size_t bough_gltf_add_placed(BoughGltfWriter *writer, size_t parent, const BoughAffine *transform) {
    BoughVec3 translation, scale;
    BoughQuat rotation;
    if (bough_affine_decompose(transform, &translation, &rotation, &scale))
        return add_parts(writer, parent, translation, rotation, scale);
    BoughAffine square = *transform;
    BoughQuat first = remove_shear(&square);
    bough_affine_decompose(&square, &translation, &rotation, &scale);
    return add_parts(writer, add_parts(writer, parent, translation, rotation, scale),
                     bough_vec3(0, 0, 0), first, bough_vec3(1, 1, 1));
}

static bool find_matrix(const BoughNode *node, BoughAffine *matrix) {
    BoughAffine identity = bough_affine_identity();
    bough_get_floats(node, "matrix", matrix->rows[0], 12);
    return memcmp(matrix, &identity, sizeof identity) != 0;
}

void bough_gltf_add_like(BoughGltfWriter *writer, size_t parent, const BoughNode *node,
                         size_t *outer, size_t *inner) {
    BoughAffine matrix;
    *outer = add_parts(writer, parent, bough_node_translation(node), bough_node_rotation(node),
                       bough_node_scale(node));
    *inner = find_matrix(node, &matrix) ? bough_gltf_add_placed(writer, *outer, &matrix) : *outer;
}

// Whether the entry adds nothing to its parent but what it holds.
static bool is_bare(const BoughGltfEntry *entry) {
    const BoughNode *node = entry->node;
    BoughAffine matrix;
    return !entry->animated && !entry->is_bone && !*bough_name(node) &&
           !bough_list_count(node, "user_data") && all_are(bough_node_translation(node), 0) &&
           !turns(bough_node_rotation(node)) && all_are(bough_node_scale(node), 1) &&
           !find_matrix(node, &matrix);
}

// The joints of a skin must have a common root.
static bool can_omit_top(const BoughGltfWriter *writer) {
    return is_bare(writer->entries.items) && bough_is_exactly(writer->top, BOUGH_TYPE(BoughNode)) &&
           (!writer->has_skins ||
            (bough_node_child_count(writer->top) == 1 && !writer->has_lost_bones));
}

// A node's mesh, which also takes in bare children as further primitives.
typedef struct Mesh {
    json_t *json;
    BoughSkin *skin;
    bool morphs;
} Mesh;

static bool can_join(const Mesh *mesh, const BoughGltfEntry *entry) {
    const BoughGeometryData *data = bough_gltf_geometry(entry);
    return data && !entry->blinks && !bough_node_child_count(entry->node) && is_bare(entry) &&
           !data->morph_count && !mesh->morphs &&
           (!mesh->json || mesh->skin == bough_gltf_skin(entry));
}

static void add_primitive(BoughGltfWriter *writer, Mesh *mesh, const BoughGltfEntry *entry) {
    if (!mesh->json) {
        *mesh = (Mesh){json_object(), .skin = bough_gltf_skin(entry)};
        bough_gltf_describe(writer, mesh->json, bough_mesh_geometry((BoughMesh *)entry->node));
    }
    bough_gltf_append(writer, mesh->json, "primitives", bough_gltf_write_primitive(writer, entry));
    size_t targets = bough_gltf_path_width(entry, BOUGH_GLTF_WEIGHTS);
    float *weights = targets ? bough_gltf_scratch(writer, targets, sizeof *weights) : NULL;
    if (!weights) return;
    mesh->morphs = true;
    bough_gltf_track_value(
        writer, (BoughGltfTrack){(size_t)(entry - writer->entries.items), BOUGH_GLTF_WEIGHTS}, NULL,
        weights);
    bough_gltf_put(writer, mesh->json, "weights", bough_gltf_numbers(weights, targets));
    bough_free(weights);
}

// Returns the skin that the node needs, or NULL.
static BoughSkin *write_mesh(BoughGltfWriter *writer, BoughGltfEntry *entry) {
    float size = entry->hidden_now ? 0 : 1;
    entry->holder = bough_gltf_path_width(entry, BOUGH_GLTF_PRESENCE)
                        ? add_parts(writer, entry->inner, bough_vec3(0, 0, 0),
                                    bough_quat_identity(), bough_vec3(size, size, size))
                        : entry->inner;
    json_t *json = bough_gltf_element(writer, "nodes", entry->holder);
    Mesh mesh = {0};
    if (bough_gltf_geometry(entry)) add_primitive(writer, &mesh, entry);
    for (size_t i = 0; i < bough_node_child_count(entry->node); i++) {
        BoughGltfEntry *child = bough_gltf_entry(writer, bough_node_child(entry->node, i));
        if (!can_join(&mesh, child)) continue;
        add_primitive(writer, &mesh, child);
        child->needed = false;
    }
    if (mesh.json)
        bough_gltf_put(writer, json, "mesh",
                       bough_gltf_index(bough_gltf_share(writer, "meshes", mesh.json)));
    return mesh.skin;
}

static bool is_carried(const BoughNode *node) {
    const BoughType *const types[] = {BOUGH_TYPE(BoughNode),    BOUGH_TYPE(BoughMesh),
                                      BOUGH_TYPE(BoughCamera),  BOUGH_TYPE(BoughLight),
                                      BOUGH_TYPE(BoughLodNode), BOUGH_TYPE(BoughSwitchNode),
                                      BOUGH_TYPE(BoughInstance)};
    for (size_t i = 0; i < BOUGH_COUNT_OF(types); i++)
        if (bough_is_exactly(node, types[i])) return true;
    return false;
}

static void list_losses(BoughGltfWriter *writer, const BoughGltfEntry *entry) {
    const BoughNode *node = entry->node;
    const BoughMesh *mesh = bough_cast(BoughMesh, node);
    BoughGeometry *geometry = mesh ? bough_mesh_geometry(mesh) : NULL;
    if (entry->shown && BOUGH_NODE_FLAGS(node) & BOUGH_NODE_OPTS_OUT)
        bough_gltf_lose(writer, node, "which nodes cast and receive shadows and decals");
    if (!entry->shown) {
        if (geometry)
            bough_gltf_lose(writer, node,
                            "meshes that are hidden, switched off, or of less detail");
    } else if (geometry && bough_geometry_data(geometry)->primitive == BOUGH_PRIMITIVE_SPRITES) {
        bough_gltf_lose(writer, node, "particles and sprites");
    } else if (bough_is(node, BOUGH_TYPE(BoughBillboardNode))) {
        bough_gltf_lose(writer, node, "the turning of billboards");
    } else if (bough_is(node, BOUGH_TYPE(BoughDecal))) {
        bough_gltf_lose(writer, node, "decals and blob shadows");
    } else if (!is_carried(node)) {
        bough_gltf_lose(writer, node, "what a %s adds to a node",
                        bough_type_name(bough_type_of(node)));
    }
}

static size_t add_upright_root(BoughGltfWriter *writer) {
    float unit = writer->scene ? writer->scene->unit : 1;
    if (!writer->scene || (writer->scene->up == BOUGH_UP_Y && unit == 1)) return BOUGH_GLTF_NONE;
    BoughQuat turn = bough_quat_between(bough_scene_up(writer->scene), bough_vec3(0, 1, 0));
    return add_parts(writer, BOUGH_GLTF_NONE, bough_vec3(0, 0, 0), turn,
                     bough_vec3(unit, unit, unit));
}

typedef struct Skinned {
    json_t *node;
    BoughSkin *skin;
} Skinned;

void bough_gltf_write_nodes(BoughGltfWriter *writer) {
    BOUGH_VECTOR(Skinned) skinned = {0};
    size_t above = add_upright_root(writer), count = writer->entries.count;
    for (size_t i = 0; i < count && !writer->context->failed; i++) {
        BoughGltfEntry *entry = &writer->entries.items[i];
        if (i % 256 == 0)
            bough_write_progress(writer->context, 0.5 + 0.4 * (double)i / (double)count);
        list_losses(writer, entry);
        if (i == 0) entry->inner = above;
        if (!entry->needed || (i == 0 && can_omit_top(writer))) continue;
        bough_gltf_add_like(writer, i ? writer->entries.items[entry->parent].inner : above,
                            entry->node, &entry->outer, &entry->inner);
        json_t *json = bough_gltf_element(writer, "nodes", entry->inner);
        bough_gltf_describe(writer, json, entry->node);
        if (entry->shown) bough_gltf_write_device(writer, entry);
        BoughSkin *skin = write_mesh(writer, entry);
        if (skin) bough_gltf_memory_ok(writer, BOUGH_PUSH(skinned, (Skinned){json, skin}));
    }
    for (size_t i = 0; i < skinned.count && !writer->context->failed; i++)
        bough_gltf_put(writer, skinned.items[i].node, "skin",
                       bough_gltf_index(bough_gltf_write_skin(writer, skinned.items[i].skin)));
    bough_free(skinned.items);
}
