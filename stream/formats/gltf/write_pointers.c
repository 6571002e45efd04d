// Animated materials, as KHR_animation_pointer: which there are, and the channels that name them.
#include "write_internal.h"

#include "../../../controllers/clip.h"
#include "../../../object/list_internal.h"
#include "../../../scene/material.h"
#include "../../../scene/raster.h"

#include <stdio.h>
#include <string.h>

#define BASE "pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/"
#define GLOW "emissiveTexture/extensions/KHR_texture_transform/"

enum {
    BASE_TRANSFORM = 7U << BOUGH_GLTF_BASE_OFFSET,
    GLOW_TRANSFORM = 7U << BOUGH_GLTF_GLOW_OFFSET,
};

static const struct {
    const char *pointer; // within the material
    size_t width;
} properties[BOUGH_GLTF_PATHS] = {
    [BOUGH_GLTF_COLOR] = {"pbrMetallicRoughness/baseColorFactor", 4},
    [BOUGH_GLTF_EMISSION] = {"emissiveFactor", 3},
    [BOUGH_GLTF_ROUGHNESS] = {"pbrMetallicRoughness/roughnessFactor", 1},
    [BOUGH_GLTF_CUTOFF] = {"alphaCutoff", 1},
    [BOUGH_GLTF_BASE_OFFSET] = {BASE "offset", 2},
    [BOUGH_GLTF_BASE_TURN] = {BASE "rotation", 1},
    [BOUGH_GLTF_BASE_SCALE] = {BASE "scale", 2},
    [BOUGH_GLTF_GLOW_OFFSET] = {GLOW "offset", 2},
    [BOUGH_GLTF_GLOW_TURN] = {GLOW "rotation", 1},
    [BOUGH_GLTF_GLOW_SCALE] = {GLOW "scale", 2},
};

// All that decides what material a mesh is given.
typedef struct Look {
    BoughGltfStates states;
    size_t attributes;
} Look;

size_t bough_gltf_material_width(const BoughGltfEntry *entry, BoughGltfPath path) {
    return entry->material_paths >> path & 1 ? properties[path].width : 0;
}

static bool is(const BoughField *field, const char *name) {
    return strcmp(field->name, name) == 0;
}

unsigned bough_gltf_material_paths(const void *state, const BoughField *field) {
    const BoughMaterial *material = bough_cast(BoughMaterial, state);
    const BoughTextureState *stage = bough_cast(BoughTextureState, state);
    if (material) {
        if (is(field, "diffuse") || is(field, "opacity")) return BOUGH_GLTF_BIT(COLOR);
        if (is(field, "emissive"))
            return material->lit ? BOUGH_GLTF_BIT(EMISSION) : BOUGH_GLTF_BIT(COLOR);
        return is(field, "specular") || is(field, "shininess") ? BOUGH_GLTF_BIT(ROUGHNESS) : 0;
    }
    if (bough_is(state, BOUGH_TYPE(BoughAlphaTestState)))
        return is(field, "threshold") ? BOUGH_GLTF_BIT(CUTOFF) : 0;
    if (!stage || (stage->stage != BOUGH_TEXTURE_BASE && stage->stage != BOUGH_TEXTURE_GLOW))
        return 0;
    bool is_base = stage->stage == BOUGH_TEXTURE_BASE;
    if (is(field, "tint")) return is_base ? BOUGH_GLTF_BIT(COLOR) : BOUGH_GLTF_BIT(EMISSION);
    // glTF has no centre, so each of these may move the offset.
    unsigned parts = is(field, "offset") || is(field, "center") ? 1
                     : is(field, "rotation")                    ? 3
                     : is(field, "scale")                       ? 5
                                                                : 0;
    // The base texture is the emissive one too, where there is no other.
    return parts << BOUGH_GLTF_GLOW_OFFSET | (is_base ? parts << BOUGH_GLTF_BASE_OFFSET : 0);
}

static void note_controller(BoughGltfWriter *writer, BoughMap *driven,
                            const BoughController *controller) {
    const BoughObject *target = bough_controller_target(controller);
    const BoughField *field;
    for (size_t i = 0; controller->timing.active && (field = bough_controller_field(controller, i));
         i++) {
        unsigned paths = bough_gltf_material_paths(target, field);
        BoughMapEntry *entry = paths ? bough_map_entry(driven, target) : NULL;
        if (paths && bough_gltf_memory_ok(writer, entry)) entry->number |= paths;
    }
}

static bool has_picture(const BoughGltfStates *states, BoughTextureStage stage) {
    const BoughTextureState *state = states->of[BOUGH_STATE_TEXTURE + stage];
    return state && state->texture && (state->texture->encoded || state->texture->pixels);
}

// Takes out of `paths` those that the material will not have.
static unsigned keep_written(unsigned paths, const BoughGltfStates *states, bool has_uvs) {
    const BoughMaterial *material = states->of[BOUGH_STATE_MATERIAL];
    bool has_base = has_uvs && has_picture(states, BOUGH_TEXTURE_BASE);
    bool has_glow = has_uvs && has_picture(states, BOUGH_TEXTURE_GLOW);
    bool glows =
        paths & BOUGH_GLTF_BIT(EMISSION) || (material && bough_vec3_length(material->emissive) > 0);
    if (!has_base) paths &= ~(unsigned)BASE_TRANSFORM;
    if (!has_glow && !(has_base && glows)) paths &= ~(unsigned)GLOW_TRANSFORM;
    if (material && !material->lit) paths &= ~(GLOW_TRANSFORM | BOUGH_GLTF_BIT(EMISSION));
    return paths;
}

static bool may_be_baked(const BoughGltfStates *states) {
    for (BoughTextureStage stage = BOUGH_TEXTURE_DARK; stage <= BOUGH_TEXTURE_DECAL2; stage++)
        if (has_picture(states, stage)) return true;
    return false;
}

static void add_user(BoughGltfWriter *writer, const void *state, size_t entry) {
    BoughMapEntry *last = bough_map_entry(&writer->last_user, state);
    if (bough_gltf_memory_ok(
            writer, last && BOUGH_PUSH(writer->users, (BoughGltfUser){entry, last->number})))
        last->number = writer->users.count;
}

// `leaders` owns its keys.
static void find_leader(BoughGltfWriter *writer, const BoughMap *driven, BoughDictionary *leaders,
                        size_t place) {
    BoughGltfEntry *entry = &writer->entries.items[place];
    const BoughGeometryData *data = bough_gltf_geometry(entry);
    if (!data) return;
    Look look = {writer->state_sets.items[entry->states],
                 !data->colors + 2U * !data->uvs[0] + 4U * !data->uvs[1] + 8U * !data->uv2};
    unsigned paths = 0;
    for (size_t kind = 0; kind < BOUGH_STATE_KINDS; kind++) {
        const void *state = look.states.of[kind];
        const BoughMapEntry *found = state ? bough_map_find(driven, state) : NULL;
        if (found) paths |= (unsigned)found->number;
    }
    paths = keep_written(paths, &look.states, data->uvs[0] || data->uvs[1]);
    if (!paths) return;
    if (may_be_baked(&look.states)) {
        bough_gltf_lose(writer, entry->node, "animation of materials whose stages are baked");
        return;
    }
    const BoughDictionaryEntry *earlier = bough_dictionary_find(leaders, &look, sizeof look);
    entry->leader = earlier ? earlier->pointer : entry;
    if (earlier) return;
    Look *key = bough_gltf_scratch(writer, 1, sizeof *key);
    BoughDictionaryEntry *added =
        key ? bough_dictionary_entry(leaders, memcpy(key, &look, sizeof look), sizeof look) : NULL;
    if (!added) bough_free(key);
    if (!bough_gltf_memory_ok(writer, added)) return;
    added->pointer = entry;
    entry->material_paths = paths;
    for (size_t kind = 0; kind < BOUGH_STATE_KINDS; kind++)
        if (look.states.of[kind] && bough_map_find(driven, look.states.of[kind]))
            add_user(writer, look.states.of[kind], place);
}

void bough_gltf_plan_materials(BoughGltfWriter *writer) {
    BoughMap driven = {0};
    BoughDictionary leaders = {0};
    for (size_t i = 0; i < writer->loose_count; i++)
        note_controller(writer, &driven, writer->loose[i]);
    for (size_t i = 0; writer->scene && i < bough_list_size(&writer->scene->clips); i++) {
        const BoughClip *clip = bough_cast(BoughClip, bough_list_items(&writer->scene->clips)[i]);
        for (size_t k = 0; clip && k < bough_list_size(&clip->tracks); k++)
            note_controller(writer, &driven, bough_list_items(&clip->tracks)[k]);
    }
    for (size_t i = 0; driven.count && i < writer->entries.count && !writer->context->failed; i++)
        find_leader(writer, &driven, &leaders, i);
    for (size_t i = 0; i < leaders.count; i++) bough_free((void *)leaders.entries[i].key);
    bough_free(leaders.entries);
    bough_free(driven.entries);
}

static bool has_property(const json_t *json, const char *pointer) {
    for (size_t length; json && *pointer; pointer += length + (pointer[length] == '/')) {
        char key[32];
        length = strcspn(pointer, "/");
        snprintf(key, sizeof key, "%.*s", (int)length, pointer);
        json = json_object_get(json, key);
    }
    return json;
}

// Where the material turns out to lack the property, the channel is left without a node, which
// glTF allows, since an animation must have one.
void bough_gltf_write_pointer(BoughGltfWriter *writer, const BoughGltfChannel *channel) {
    const BoughGltfEntry *entry = &writer->entries.items[channel->entry];
    const char *property = properties[channel->path].pointer;
    bool exists =
        entry->material &&
        has_property(bough_gltf_element(writer, "materials", entry->material - 1), property);
    json_t *json = bough_gltf_append(writer, channel->animation, "channels",
                                     json_pack("{sIs{ss}}", "sampler", (json_int_t)channel->sampler,
                                               "target", "path", exists ? "pointer" : "weights"));
    if (!exists) {
        bough_gltf_lose(writer, entry->node, "animation of %s", property);
        return;
    }
    char pointer[160];
    snprintf(pointer, sizeof pointer, "/materials/%zu/%s", entry->material - 1, property);
    bough_gltf_put(writer,
                   bough_gltf_extend(writer, json_object_get(json, "target"), BOUGH_GLTF_POINTER),
                   "pointer", json_string(pointer));
}
