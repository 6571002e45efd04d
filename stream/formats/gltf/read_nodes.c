// The tree: nodes with what they hold, levels of detail, and skins.
#include "read_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../scene/light.h"
#include "../../../scene/lod_node.h"
#include "../../../scene/state.h"

#include <math.h>
#include <string.h>

enum {
    SCREEN_HEIGHT = 1080 // turns MSFT_lod's share of the screen into pixels
};

// A node that is yet to be made.
typedef struct Pending {
    BoughGltfItem *item;
    BoughNode *parent;
    const BoughJson *named_at;
    bool is_level; // its LodNode has been made
} Pending;

typedef struct Tree {
    BoughGltfReader *reader;
    BoughNode *root, *offstage;
    BOUGH_VECTOR(Pending) stack;
} Tree;

static BoughNode *add_node(BoughGltfReader *reader, BoughNode *parent, const BoughType *type,
                           const BoughJson *json) {
    BoughNode *node = bough_gltf_new(reader, type, json);
    return node && bough_gltf_check(reader, json,
                                    bough_node_attach(parent, node, reader->context->error))
               ? node
               : NULL;
}

static void read_transform(BoughGltfReader *reader, BoughNode *node, const BoughJson *json) {
    float columns[16];
    if (bough_gltf_floats(reader, json, "matrix", columns, 16)) {
        BoughAffine local = bough_affine_from_columns(columns);
        bough_gltf_have_memory(reader, bough_node_set_local(node, &local));
    }
    BoughVec3 vector;
    BoughQuat rotation;
    if (bough_gltf_floats(reader, json, "translation", &vector.x, 3))
        bough_node_set_translation(node, vector);
    if (bough_gltf_floats(reader, json, "rotation", &rotation.x, 4))
        bough_node_set_rotation(node, rotation);
    if (bough_gltf_floats(reader, json, "scale", &vector.x, 3)) bough_node_set_scale(node, vector);
}

static BoughArray *read_weights(BoughGltfReader *reader, const BoughJson *node,
                                const BoughGltfItem *mesh) {
    const BoughJson *holder = bough_gltf_member(reader, node, "weights") ? node : mesh->json;
    const BoughJson *given = bough_gltf_array(reader, holder, "weights");
    size_t count = mesh->mesh->target_count;
    if (!count) return NULL;
    if (given && given->count > count) count = given->count;
    BoughArray *weights = bough_gltf_new_array(reader, holder, BOUGH_ELEMENT_FLOAT, count, 1, NULL);
    if (weights && given)
        bough_gltf_floats(reader, holder, "weights", bough_array_to_write(weights), given->count);
    return weights;
}

// Makes `node` the mesh if it is one, and otherwise gives it a child for each primitive.
static void add_parts(BoughGltfReader *reader, BoughNode *node, BoughGltfItem *owner,
                      const BoughGltfMesh *mesh, const BoughArray *weights) {
    BoughError *error = reader->context->error;
    for (const BoughGltfPrimitive *each = mesh->primitives; each < mesh->primitives + mesh->count;
         each++) {
        BoughNode *part = bough_is(node, BOUGH_TYPE(BoughMesh))
                              ? node
                              : add_node(reader, node, BOUGH_TYPE(BoughMesh), NULL);
        if (reader->failed) return;
        bool ok = bough_mesh_set_geometry((BoughMesh *)part, each->geometry, error);
        for (size_t i = 0; ok && each->look && i < each->look->state_count; i++)
            ok = bough_node_add_state(part, each->look->states[i], error);
        bough_gltf_check(reader, NULL, ok);
        size_t targets =
            ((BoughVertexGeometry *)each->geometry)->morph_positions ? mesh->target_count : 0;
        if (targets) bough_gltf_set_array(reader, part, "morph_weights", weights);
        if (owner)
            owner->part_count += bough_gltf_have_memory(
                reader, BOUGH_PUSH(reader->parts, (BoughGltfPart){part, owner, targets}));
    }
}

// EXT_mesh_gpu_instancing: a child for each instance, which the renderer draws together anyway.
static void add_instances(BoughGltfReader *reader, BoughGltfItem *item, const BoughJson *attributes,
                          const BoughGltfMesh *mesh, const BoughArray *weights) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const void *rows[3];
    size_t count = 0;
    for (size_t i = 0; i < 3; i++) {
        const BoughArray *array = bough_gltf_read_floats(
            reader, bough_gltf_member(reader, attributes, names[i]), i == 1 ? 4 : 3);
        if (array && count && array->rows != count)
            bough_gltf_fail(reader, attributes, "they differ in length");
        if (array) count = array->rows;
        rows[i] = bough_array_data(array);
    }
    const BoughType *type = mesh->count == 1 ? BOUGH_TYPE(BoughMesh) : BOUGH_TYPE(BoughNode);
    for (size_t i = 0; i < (count ? count : 1); i++) {
        BoughNode *node = add_node(reader, item->node, type, NULL);
        if (!node) return;
        if (rows[0]) bough_node_set_translation(node, ((const BoughVec3 *)rows[0])[i]);
        if (rows[1]) bough_node_set_rotation(node, ((const BoughQuat *)rows[1])[i]);
        if (rows[2]) bough_node_set_scale(node, ((const BoughVec3 *)rows[2])[i]);
        add_parts(reader, node, item, mesh, weights);
    }
}

static BoughNode *itself_or_child(BoughGltfReader *reader, BoughNode *node, const BoughType *type,
                                  BoughGltfItem *device) {
    if (!bough_is(node, type)) node = add_node(reader, node, type, NULL);
    bough_gltf_add_extras(reader, node, device->json);
    BoughGltfUse *use = bough_gltf_allocate(reader, 1, sizeof *use);
    if (use) *use = (BoughGltfUse){node, device->uses};
    device->uses = use;
    return node;
}

// States pass down the tree and glTF's materials do not, so a node with children is never the Mesh.
static void make_node(BoughGltfReader *reader, BoughGltfItem *item, BoughNode *parent,
                      bool is_leaf) {
    const BoughJson *json = item->json, *extensions = bough_gltf_object(reader, json, "extensions");
    const BoughJson *instances = bough_gltf_object(
        reader, bough_gltf_object(reader, extensions, "EXT_mesh_gpu_instancing"), "attributes");
    BoughGltfItem *camera = bough_gltf_link(reader, BOUGH_GLTF_CAMERAS, json, "camera");
    BoughGltfItem *light =
        bough_gltf_link(reader, BOUGH_GLTF_LIGHTS,
                        bough_gltf_object(reader, extensions, "KHR_lights_punctual"), "light");
    BoughGltfItem *mesh_item = bough_gltf_link(reader, BOUGH_GLTF_MESHES, json, "mesh");
    const BoughGltfMesh *mesh = bough_gltf_mesh(reader, mesh_item);
    const BoughType *type = camera  ? BOUGH_TYPE(BoughCamera)
                            : light ? BOUGH_TYPE(BoughLight)
                            : mesh && mesh->count == 1 && is_leaf && !instances
                                ? BOUGH_TYPE(BoughMesh)
                                : BOUGH_TYPE(BoughNode);
    BoughNode *node = item->node = add_node(reader, parent, type, json);
    if (!node) return;
    read_transform(reader, node, json);
    if (!bough_gltf_bool(reader, bough_gltf_object(reader, extensions, "KHR_node_visibility"),
                         "visible", true))
        bough_gltf_have_memory(reader, bough_node_set_visible(node, false));
    if (camera)
        bough_gltf_read_camera(
            reader, itself_or_child(reader, node, BOUGH_TYPE(BoughCamera), camera), camera->json);
    if (light)
        bough_gltf_read_light(reader, itself_or_child(reader, node, BOUGH_TYPE(BoughLight), light),
                              light->json);
    if (!mesh) return;
    item->first_part = (uint32_t)reader->parts.count;
    const BoughArray *weights = read_weights(reader, json, mesh_item);
    if (instances)
        add_instances(reader, item, instances, mesh, weights);
    else
        add_parts(reader, node, item, mesh, weights);
}

static void push(Tree *tree, Pending pending) {
    if (pending.item) bough_gltf_have_memory(tree->reader, BOUGH_PUSH(tree->stack, pending));
}

// So that what was pushed since `first` comes off in the order it went on.
static void reverse_from(Tree *tree, size_t first) {
    for (size_t end = tree->stack.count; first + 1 < end; first++, end--) {
        Pending swapped = tree->stack.items[first];
        tree->stack.items[first] = tree->stack.items[end - 1];
        tree->stack.items[end - 1] = swapped;
    }
}

static void push_all(Tree *tree, const BoughJson *indices, BoughNode *parent, bool are_levels) {
    size_t first = tree->stack.count;
    BOUGH_JSON_EACH(index, indices)
    push(tree, (Pending){bough_gltf_item(tree->reader, BOUGH_GLTF_NODES, index), parent, index,
                         are_levels});
    reverse_from(tree, first);
}

// Without hints, each level serves down to a quarter of the last one's area.
static BoughArray *read_ranges(BoughGltfReader *reader, const BoughJson *json, size_t levels) {
    BoughArray *array = bough_gltf_new_array(reader, json, BOUGH_ELEMENT_FLOAT, levels, 2, NULL);
    if (!array) return NULL;
    const BoughJson *hints =
        bough_json_member(bough_json_member(json, "extras"), "MSFT_screencoverage");
    size_t hinted =
        bough_json_is_array(hints) && hints->span == hints->count + 1 ? hints->count : 0;
    BoughVec2 *ranges = bough_array_to_write(array);
    double share = 1;
    for (size_t i = 0; i < levels; i++) {
        if (i < hinted && bough_json_is_number(hints + 1 + i))
            share = fmin(fmax(bough_json_number(hints + 1 + i), 0), share);
        else
            share = i + 1 < levels ? share / 4 : 0;
        ranges[i] =
            (BoughVec2){(float)(sqrt(share) * SCREEN_HEIGHT), i ? ranges[i - 1].x : INFINITY};
    }
    return array;
}

static void add_levels(Tree *tree, Pending pending, const BoughJson *lower) {
    BoughGltfReader *reader = tree->reader;
    BoughNode *node = add_node(reader, pending.parent, BOUGH_TYPE(BoughLodNode), NULL);
    if (!node) return;
    ((BoughLodNode *)node)->measure = BOUGH_LOD_PIXELS;
    bough_gltf_set_array(reader, node, "ranges",
                         read_ranges(reader, pending.item->json, 1 + (size_t)lower->count));
    push_all(tree, lower, node, true);
    push(tree, (Pending){pending.item, node, pending.named_at, true});
}

// A node has one parent, so where a lower level serves elsewhere too, the one above it takes over.
static void meet_again(Tree *tree, Pending pending) {
    BoughGltfReader *reader = tree->reader;
    if (pending.is_level) {
        BoughArray *array = ((BoughLodNode *)pending.parent)->ranges;
        BoughVec2 *ranges = bough_array_to_write(array);
        size_t level = bough_node_child_count(pending.parent);
        bool is_last =
            !tree->stack.count || tree->stack.items[tree->stack.count - 1].parent != pending.parent;
        ranges[level - 1].x = is_last ? 0 : ranges[level].x;
        // Each later level becomes a child one place earlier, so its range must too.
        if (!bough_gltf_charge(reader, pending.named_at, array->rows - level, sizeof *ranges))
            return;
        memmove(ranges + level, ranges + level + 1, (array->rows - level - 1) * sizeof *ranges);
        return;
    }
    bough_gltf_fail(reader, pending.named_at, "node %td has two parents, or is below itself",
                    pending.item - reader->lists[BOUGH_GLTF_NODES].items);
}

// Makes all that is pending, depth first.
static void grow(Tree *tree) {
    BoughGltfReader *reader = tree->reader;
    while (tree->stack.count && !reader->failed) {
        Pending pending = tree->stack.items[--tree->stack.count];
        const BoughJson *json = pending.item->json;
        if (pending.item->node) {
            meet_again(tree, pending);
            continue;
        }
        const BoughJson *lower =
            bough_gltf_array(reader, bough_gltf_extension(reader, json, "MSFT_lod"), "ids");
        if (lower && !pending.is_level) {
            add_levels(tree, pending, lower);
            continue;
        }
        const BoughJson *children = bough_gltf_array(reader, json, "children");
        make_node(reader, pending.item, pending.parent, !children || !children->count);
        push_all(tree, children, pending.item->node, false);
    }
}

// A lower level of detail counts as a child here, so that it is not taken for a root.
static void find_parents(BoughGltfReader *reader) {
    for (size_t i = 0; i < reader->lists[BOUGH_GLTF_NODES].count; i++) {
        BoughGltfItem *item = &reader->lists[BOUGH_GLTF_NODES].items[i];
        const BoughJson *lists[] = {
            bough_gltf_array(reader, item->json, "children"),
            bough_gltf_array(reader, bough_gltf_extension(reader, item->json, "MSFT_lod"), "ids")};
        for (size_t k = 0; k < BOUGH_COUNT_OF(lists); k++) BOUGH_JSON_EACH(index, lists[k]) {
                BoughGltfItem *child = bough_gltf_item(reader, BOUGH_GLTF_NODES, index);
                if (child) child->parent = item;
            }
    }
}

// A joint that is outside the scene still moves vertices, so its tree goes under a hidden node.
static BoughNode *find_joint(Tree *tree, const BoughJson *index) {
    BoughGltfReader *reader = tree->reader;
    BoughGltfItem *joint = bough_gltf_item(reader, BOUGH_GLTF_NODES, index), *top = joint;
    if (!joint || joint->node) return joint ? joint->node : NULL;
    if (!tree->offstage) {
        find_parents(reader);
        tree->offstage = add_node(reader, tree->root, BOUGH_TYPE(BoughNode), NULL);
        if (!tree->offstage ||
            !bough_gltf_have_memory(reader, bough_node_set_visible(tree->offstage, false)))
            return NULL;
    }
    for (size_t steps = reader->lists[BOUGH_GLTF_NODES].count; steps && top->parent; steps--)
        top = top->parent;
    push(tree, (Pending){top, tree->offstage, .named_at = index});
    grow(tree);
    if (!joint->node) bough_gltf_fail(reader, index, "the joint is in no tree");
    return joint->node;
}

static BoughSkin *read_skin(Tree *tree, BoughGltfItem *item) {
    BoughGltfReader *reader = tree->reader;
    if (item->object) return item->object;
    BoughSkin *skin = item->object = bough_gltf_new(reader, BOUGH_TYPE(BoughSkin), item->json);
    bough_gltf_need(reader, item->json, "joints");
    const BoughJson *joints = bough_gltf_array(reader, item->json, "joints");
    BOUGH_JSON_EACH(index, joints)
    bough_gltf_add_link(reader, skin, "bones", find_joint(tree, index));
    const BoughJson *index = bough_gltf_member(reader, item->json, "inverseBindMatrices");
    const BoughArray *matrices = bough_gltf_read_floats(reader, index, 16);
    if (!matrices || !joints) return skin;
    if (matrices->rows < joints->count)
        bough_gltf_fail(reader, index, "there are %u for %u joints", matrices->rows, joints->count);
    BoughArray *binds =
        bough_gltf_new_array(reader, index, BOUGH_ELEMENT_FLOAT, joints->count, 12, NULL);
    for (size_t i = 0; i < bough_array_rows(binds); i++)
        ((BoughAffine *)bough_array_to_write(binds))[i] =
            bough_affine_from_columns((const float *)bough_array_data(matrices) + 16 * i);
    bough_gltf_set_array(reader, skin, "inverse_binds", binds);
    return skin;
}

// Reading a skin may add parts, which are then reached too.
static void bind_skins(Tree *tree) {
    BoughGltfReader *reader = tree->reader;
    for (size_t i = 0; i < reader->parts.count && !reader->failed; i++) {
        BoughGltfPart part = reader->parts.items[i];
        if (!((BoughVertexGeometry *)bough_mesh_geometry((BoughMesh *)part.node))->joints) continue;
        BoughGltfItem *skin = bough_gltf_link(reader, BOUGH_GLTF_SKINS, part.owner->json, "skin");
        if (skin) bough_gltf_add_link(reader, part.node, "skin", read_skin(tree, skin));
    }
}

// A file with no scene is a library. All its trees are shown, or else all its meshes.
static void push_library(Tree *tree) {
    BoughGltfReader *reader = tree->reader;
    find_parents(reader);
    size_t nodes = reader->lists[BOUGH_GLTF_NODES].count;
    for (size_t i = nodes; i--;) {
        BoughGltfItem *item = &reader->lists[BOUGH_GLTF_NODES].items[i];
        if (!item->parent) push(tree, (Pending){item, tree->root, .named_at = item->json});
    }
    for (size_t i = 0; !nodes && i < reader->lists[BOUGH_GLTF_MESHES].count; i++) {
        BoughGltfItem *item = &reader->lists[BOUGH_GLTF_MESHES].items[i];
        const BoughGltfMesh *mesh = bough_gltf_mesh(reader, item);
        if (mesh) add_parts(reader, tree->root, NULL, mesh, read_weights(reader, NULL, item));
    }
}

// In a library, only a cycle keeps a node from being reached.
static void check_all_made(BoughGltfReader *reader) {
    for (size_t i = 0; i < reader->lists[BOUGH_GLTF_NODES].count; i++) {
        const BoughGltfItem *item = &reader->lists[BOUGH_GLTF_NODES].items[i];
        if (!item->node)
            bough_gltf_fail(reader, item->json, "it, or a node above it, is below itself");
    }
}

static const BoughJson *choose_scene(BoughGltfReader *reader) {
    size_t count = reader->lists[BOUGH_GLTF_SCENES].count;
    if (!count) return NULL;
    const BoughGltfItem *first = reader->lists[BOUGH_GLTF_SCENES].items;
    const BoughGltfItem *named = bough_gltf_link(reader, BOUGH_GLTF_SCENES, reader->top, "scene");
    if (!named) named = first;
    if (count > 1 && !reader->failed)
        bough_read_warn(reader->context, "of its %zu scenes only the default, scenes[%td], is read",
                        count, named - first);
    return named->json;
}

BoughScene *bough_gltf_read_scene(BoughGltfReader *reader) {
    const BoughJson *json = choose_scene(reader);
    BoughScene *scene = bough_gltf_new(reader, BOUGH_TYPE(BoughScene), json);
    bough_gltf_add_extras(reader, scene, reader->top);
    bough_gltf_add_extras(reader, scene, bough_gltf_object(reader, reader->top, "asset"));
    bough_gltf_add_extra(
        reader, scene,
        bough_gltf_member(reader, bough_gltf_object(reader, reader->top, "asset"), "copyright"));
    Tree tree = {reader, .root = bough_gltf_new(reader, BOUGH_TYPE(BoughNode), NULL)};
    bough_gltf_add_link(reader, scene, "root", tree.root);
    if (json)
        push_all(&tree, bough_gltf_array(reader, json, "nodes"), tree.root, false);
    else
        push_library(&tree);
    grow(&tree);
    if (!json) check_all_made(reader);
    bind_skins(&tree);
    bough_free(tree.stack.items);
    return scene;
}
