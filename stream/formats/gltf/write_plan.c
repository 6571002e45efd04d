// Listing the scene's nodes, with what is visible and which states are in force.
#include "write_internal.h"

#include "../../../controllers/clip.h"
#include "../../../object/access.h"
#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/list_internal.h"
#include "../../../scene/graph/graph_internal.h"
#include "../../../scene/light.h"
#include "../../../scene/switch_node.h"
#include "../../../scene/update.h"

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
    if (path >= BOUGH_GLTF_COLOR) return bough_gltf_material_width(entry, path);
    if (path < BOUGH_GLTF_WEIGHTS) return !entry->needed ? 0 : path == BOUGH_GLTF_ROTATION ? 4 : 3;
    const BoughGeometryData *data = bough_gltf_geometry(entry);
    if (path == BOUGH_GLTF_WEIGHTS) return data ? data->morph_count : 0;
    if (entry->may_hide) return 3;
    return data && entry->blinks && !bough_gltf_skin(entry) ? 3 : 0;
}

bool bough_gltf_is_presence(const void *node, const BoughField *field) {
    return strcmp(field->name, "visible") == 0 ||
           (strcmp(field->name, "index") == 0 && bough_is(node, BOUGH_TYPE(BoughSwitchNode)));
}

static bool is_drawn(const BoughGltfWriter *writer, size_t place, BoughNode *const *nodes) {
    const BoughGltfEntry *entries = writer->entries.items;
    if (writer->sink) {
        const BoughNode *node = nodes ? nodes[place] : entries[place].node;
        const BoughNode *above = bough_node_parent(node);
        return bough_node_visible(node) &&
               (!place || !entries[entries[place].parent].switches ||
                bough_node_child(above, (size_t)((const BoughSwitchNode *)above)->index) == node);
    }
    if (!nodes) return !entries[place].hidden_now;
    for (; place != BOUGH_GLTF_NONE && entries[place].blinks; place = entries[place].parent) {
        const BoughSwitchNode *above = bough_cast(BoughSwitchNode, bough_node_parent(nodes[place]));
        if (!bough_node_visible(nodes[place]) ||
            (above && bough_node_child(&above->base, (size_t)above->index) != nodes[place]))
            return false;
    }
    return true;
}

void bough_gltf_track_value(const BoughGltfWriter *writer, BoughGltfTrack track,
                            BoughNode *const *nodes, float *out) {
    const BoughGltfEntry *entry = &writer->entries.items[track.entry];
    const BoughNode *node = nodes ? nodes[track.entry] : entry->node;
    if (track.path >= BOUGH_GLTF_COLOR) {
        bough_gltf_material_value(writer, track, nodes ? node : NULL, out);
    } else if (track.path == BOUGH_GLTF_PRESENCE) {
        out[0] = out[1] = out[2] = is_drawn(writer, track.entry, nodes);
    } else if (track.path == BOUGH_GLTF_WEIGHTS) {
        size_t count, width = bough_gltf_path_width(entry, track.path);
        const float *weights = bough_mesh_morph_weights((const BoughMesh *)node, &count);
        for (size_t i = 0; i < width; i++) out[i] = i < count ? weights[i] : 0;
    } else if (track.path == BOUGH_GLTF_ROTATION) {
        *(BoughQuat *)out = bough_quat_normalize(bough_node_rotation(node));
    } else {
        *(BoughVec3 *)out =
            track.path == BOUGH_GLTF_SCALE ? bough_node_scale(node) : bough_node_translation(node);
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

enum {
    HIDES = 1,
    SWITCHES = 2,
};

static void note_presence(BoughGltfWriter *writer, BoughMap *driven,
                          const BoughController *controller) {
    const BoughObject *target = bough_controller_target(controller);
    const BoughField *field;
    for (size_t i = 0; controller->timing.active && (field = bough_controller_field(controller, i));
         i++) {
        if (!bough_gltf_is_presence(target, field)) continue;
        BoughMapEntry *entry = bough_map_entry(driven, target);
        if (bough_gltf_memory_ok(writer, entry))
            entry->number |= field->kind == BOUGH_KIND_BOOL ? HIDES : SWITCHES;
    }
}

// From each node that controllers hide or switch to which of those they do.
static BoughMap find_presence_targets(BoughGltfWriter *writer) {
    BoughMap driven = {0};
    for (size_t i = 0; i < writer->loose_count; i++)
        note_presence(writer, &driven, writer->loose[i]);
    for (size_t i = 0; writer->scene && i < bough_list_size(&writer->scene->clips); i++) {
        const BoughClip *clip = bough_cast(BoughClip, bough_list_items(&writer->scene->clips)[i]);
        for (size_t k = 0; clip && k < bough_list_size(&clip->tracks); k++)
            note_presence(writer, &driven, bough_list_items(&clip->tracks)[k]);
    }
    return driven;
}

static bool is_driven(const BoughMap *driven, const BoughNode *node, size_t how) {
    const BoughMapEntry *entry = bough_map_find(driven, node);
    return entry && entry->number & how;
}

// `passes` is whether it is let through now, and `changes` whether a controller decides that.
static void restrict_entry(BoughGltfEntry *entry, bool passes, bool changes) {
    entry->shown &= passes || changes;
    entry->blinks |= changes;
    entry->hidden_now |= !passes;
}

static void list_nodes(BoughGltfWriter *writer, const BoughMap *driven) {
    BOUGH_VECTOR(BoughGltfEntry) stack = {0};
    BoughGltfEntry top = {writer->top, BOUGH_GLTF_NONE, .shown = true,
                          .last_copy = BOUGH_GLTF_NONE};
    bough_gltf_memory_ok(writer, BOUGH_PUSH(stack, top));
    while (stack.count && !writer->context->failed) {
        BoughGltfEntry entry = stack.items[--stack.count];
        const BoughNode *node = entry.node;
        restrict_entry(&entry, bough_node_visible(node), is_driven(driven, node, HIDES));
        entry.switches = is_driven(driven, node, SWITCHES);
        if (writer->sink) entry.shown = true, entry.may_hide = entry.blinks;
        if (entry.shown) entry.states = inherit_states(writer, node, entry.states);
        entry.needed = entry.shown;
        for (size_t i = bough_node_child_count(node); i--;) {
            BoughGltfEntry child = entry;
            child.node = bough_node_child(node, i);
            child.parent = writer->entries.count;
            restrict_entry(&child, bough_node_shows_child(node, i, NULL), entry.switches);
            bough_gltf_memory_ok(writer, BOUGH_PUSH(stack, child));
        }
        // No scale hides these, so they stay as they are now.
        if (entry.blinks && !writer->sink &&
            (bough_gltf_skin(&entry) || bough_is(node, BOUGH_TYPE(BoughLight)))) {
            bough_gltf_lose(writer, node, "showing and hiding of skinned meshes and lights");
            entry.shown &= !entry.hidden_now;
        }
        BoughMapEntry *found = bough_map_entry(&writer->entry_of, node);
        if (bough_gltf_memory_ok(writer, found && BOUGH_PUSH(writer->entries, entry)))
            found->number = writer->entries.count - 1;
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
    if (!bough_gltf_memory_ok(writer,
                              bough_graph_to_update(writer->top, bough_graph_refresh(writer->top))))
        return;
    writer->loose = bough_scheduled_controllers(writer->top, &writer->loose_count);
    BoughMap driven = find_presence_targets(writer);
    BoughGltfStates above;
    for (size_t kind = 0; kind < BOUGH_STATE_KINDS; kind++)
        above.of[kind] =
            bough_node_effective_state(bough_node_parent(writer->top), (BoughStateKind)kind, NULL);
    if (bough_gltf_memory_ok(writer, BOUGH_PUSH(writer->state_sets, above)))
        list_nodes(writer, &driven);
    bough_free(driven.entries);

    BoughMap seen = {0};
    for (size_t i = 0; i < writer->entries.count && !writer->context->failed; i++) {
        const BoughSkin *skin = bough_gltf_skin(&writer->entries.items[i]);
        if (skin && !bough_map_find(&seen, skin) &&
            bough_gltf_memory_ok(writer, bough_map_entry(&seen, skin)))
            need_bones(writer, skin);
    }
    bough_free(seen.entries);
}
