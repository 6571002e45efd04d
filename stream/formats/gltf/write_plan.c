// Listing the scene's nodes, with what is visible and which states are in force.
#include "write_internal.h"

#include "../../../object/access.h"
#include "../../../object/list_internal.h"

#include <string.h>

BoughGltfEntry *bough_gltf_entry(const BoughGltfWriter *writer, const void *node) {
    const BoughMapEntry *found = node ? bough_map_find(&writer->entry_of, node) : NULL;
    return found ? &writer->entries.items[found->number] : NULL;
}

const BoughGeometryData *bough_gltf_geometry(const BoughGltfEntry *entry) {
    const BoughMesh *mesh = entry->shown ? bough_cast(BoughMesh, entry->node) : NULL;
    BoughGeometry *geometry = mesh ? bough_mesh_geometry(mesh) : NULL;
    const BoughGeometryData *data = geometry ? bough_geometry_data(geometry) : NULL;
    return data && data->vertex_count && data->primitive != BOUGH_PRIMITIVE_SPRITES ? data : NULL;
}

BoughSkin *bough_gltf_skin(const BoughGltfEntry *entry) {
    const BoughGeometryData *data = bough_gltf_geometry(entry);
    return data && data->joint_count ? bough_get_link(entry->node, "skin") : NULL;
}

size_t bough_gltf_path_width(const BoughGltfEntry *entry, BoughGltfPath path) {
    if (path != BOUGH_GLTF_WEIGHTS) return !entry->needed ? 0 : path == BOUGH_GLTF_ROTATION ? 4 : 3;
    const BoughGeometryData *data = bough_gltf_geometry(entry);
    return data ? data->morph_count : 0;
}

void bough_gltf_path_value(const BoughNode *node, BoughGltfPath path, float *out, size_t width) {
    if (path == BOUGH_GLTF_WEIGHTS) {
        size_t count;
        const float *weights = bough_mesh_morph_weights((const BoughMesh *)node, &count);
        for (size_t i = 0; i < width; i++) out[i] = i < count ? weights[i] : 0;
    } else if (path == BOUGH_GLTF_ROTATION) {
        BoughQuat rotation = bough_quat_normalize(bough_node_rotation(node));
        memcpy(out, &rotation, sizeof rotation);
    } else {
        BoughVec3 v =
            path == BOUGH_GLTF_SCALE ? bough_node_scale(node) : bough_node_translation(node);
        memcpy(out, &v, sizeof v);
    }
}

// The place of the set in force at `node`, given that of its parent.
static size_t inherit_states(BoughGltfWriter *writer, const BoughNode *node, size_t above) {
    size_t count = bough_list_size(&node->states);
    if (!count) return above;
    const BoughGltfStates inherited = writer->state_sets.items[above];
    BoughGltfStates set = inherited;
    for (size_t i = 0; i < count; i++) {
        BoughState *state = bough_list_items(&node->states)[i];
        BoughStateKind kind = bough_state_kind(state);
        if (kind == BOUGH_STATE_KINDS) continue;
        BoughState *rival = inherited.of[kind];
        set.of[kind] = rival && rival->override && !state->protect ? rival : state;
    }
    return bough_gltf_memory_ok(writer, BOUGH_PUSH(writer->state_sets, set))
               ? writer->state_sets.count - 1
               : above;
}

static void list_nodes(BoughGltfWriter *writer) {
    BOUGH_VECTOR(BoughGltfEntry) stack = {0};
    BoughGltfEntry top = {writer->top, BOUGH_GLTF_NONE, .shown = true};
    bough_gltf_memory_ok(writer, BOUGH_PUSH(stack, top));
    while (stack.count && !writer->context->failed) {
        BoughGltfEntry entry = stack.items[--stack.count];
        entry.needed = entry.shown = entry.shown && bough_node_visible(entry.node);
        if (entry.shown) entry.states = inherit_states(writer, entry.node, entry.states);
        entry.outer = entry.inner = entry.last_copy = BOUGH_GLTF_NONE;
        size_t place = writer->entries.count;
        BoughMapEntry *found = bough_map_entry(&writer->entry_of, entry.node);
        if (!bough_gltf_memory_ok(writer, found && BOUGH_PUSH(writer->entries, entry))) break;
        found->number = place;
        for (size_t i = bough_node_child_count(entry.node); i--;) {
            BoughGltfEntry child = {bough_node_child(entry.node, i), place, entry.states,
                                    .shown =
                                        entry.shown && bough_node_shows_child(entry.node, i, NULL)};
            bough_gltf_memory_ok(writer, BOUGH_PUSH(stack, child));
        }
    }
    bough_free(stack.items);
}

// False if the node is not under the top.
static bool need_bone(BoughGltfWriter *writer, const BoughNode *node) {
    BoughGltfEntry *entry = bough_gltf_entry(writer, node);
    if (!entry) return false;
    entry->is_bone = true;
    for (; !entry->needed; entry = &writer->entries.items[entry->parent]) {
        entry->needed = true;
        if (entry->parent == BOUGH_GLTF_NONE) break;
    }
    return true;
}

static void need_bones(BoughGltfWriter *writer, const BoughSkin *skin) {
    writer->has_skins = true;
    for (size_t i = 0, count = bough_list_count(skin, "bones"); i < count; i++)
        writer->has_lost_bones |= !need_bone(writer, bough_list_at(skin, "bones", i));
    need_bone(writer, bough_get_link(skin, "root"));
    need_bone(writer, bough_get_link(skin, "shape"));
}

void bough_gltf_plan(BoughGltfWriter *writer) {
    BoughGltfStates above;
    for (size_t kind = 0; kind < BOUGH_STATE_KINDS; kind++)
        above.of[kind] =
            bough_node_effective_state(bough_node_parent(writer->top), (BoughStateKind)kind, NULL);
    if (bough_gltf_memory_ok(writer, BOUGH_PUSH(writer->state_sets, above))) list_nodes(writer);

    BoughMap seen = {0};
    for (size_t i = 0; i < writer->entries.count && !writer->context->failed; i++) {
        const BoughSkin *skin = bough_gltf_skin(&writer->entries.items[i]);
        if (skin && !bough_map_find(&seen, skin) &&
            bough_gltf_memory_ok(writer, bough_map_entry(&seen, skin)))
            need_bones(writer, skin);
    }
    bough_free(seen.entries);
}
