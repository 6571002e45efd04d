// KHR_animation_pointer: which fields a pointer drives, and how its values become theirs.
#include "read_internal.h"

#include "../../../scene/light.h"
#include "../../../scene/material.h"
#include "color_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRANSFORM "Texture/extensions/KHR_texture_transform/"
#define GLOSSY "extensions/KHR_materials_pbrSpecularGlossiness/"
#define STRENGTH "extensions/KHR_materials_emissive_strength/emissiveStrength"

// A pointer is a list, an index in it and a property.
typedef struct Pointer {
    BoughGltfList list;
    BoughGltfItem *item; // NULL if the pointer is of no such form
    const char *property;
} Pointer;

// `fixed` is what else the value depends on, in each of these.

static void to_color(const float *fixed, const float *in, float *out) {
    for (size_t i = 0; i < 3; i++) out[i] = bough_gltf_to_gamma(bough_gltf_unit(in[i] * fixed[0]));
}

static void to_strengthened(const float *fixed, const float *in, float *out) {
    to_color(in, fixed, out);
}

// fixed[1] is whether alpha counts.
static void to_diffuse(const float *fixed, const float *in, float *out) {
    to_color(fixed, in, out);
    out[3] = fixed[1] != 0 ? bough_gltf_unit(in[3]) : 1;
}

static void to_shininess(const float *fixed, const float *in, float *out) {
    (void)fixed;
    *out = bough_gltf_shininess(bough_gltf_unit(*in));
}

static void to_highlight(const float *fixed, const float *in, float *out) {
    for (size_t i = 0; i < 3; i++) out[i] = fixed[i] * (1 - bough_gltf_unit(*in));
}

static void to_multiple(const float *fixed, const float *in, float *out) {
    *out = *in * *fixed;
}

static void to_truth(const float *fixed, const float *in, float *out) {
    (void)fixed;
    *out = *in != 0 ? 1.0F : 0.0F;
}

static void to_brightness(const float *fixed, const float *in, float *out) {
    (void)fixed;
    *out = fminf(bough_gltf_light_strength(*in), 1);
}

// A lamp's distance term is fixed by its strength at rest, or is none if that is 0.
static void to_lamp_brightness(const float *fixed, const float *in, float *out) {
    *out = bough_gltf_light_strength(*in) * *fixed;
}

static Pointer parse(BoughGltfReader *reader, const BoughJson *target) {
    static const struct {
        const char *start;
        BoughGltfList list;
    } lists[] = {{"/nodes/", BOUGH_GLTF_NODES},
                 {"/materials/", BOUGH_GLTF_MATERIALS},
                 {"/cameras/", BOUGH_GLTF_CAMERAS},
                 {"/extensions/KHR_lights_punctual/lights/", BOUGH_GLTF_LIGHTS}};
    const char *text = bough_gltf_text(
        reader, bough_gltf_extension(reader, target, BOUGH_GLTF_POINTER), "pointer", "");
    for (size_t i = 0; i < BOUGH_COUNT_OF(lists); i++) {
        size_t length = strlen(lists[i].start);
        if (strncmp(text, lists[i].start, length) != 0) continue;
        size_t digits = strspn(text + length, "0123456789");
        unsigned long index = strtoul(text + length, NULL, 10);
        if (digits && text[length + digits] == '/' && index < reader->lists[lists[i].list].count)
            return (Pointer){lists[i].list, &reader->lists[lists[i].list].items[index],
                             text + length + digits + 1};
    }
    return (Pointer){0};
}

static bool is(Pointer pointer, const char *property) {
    return strcmp(pointer.property, property) == 0;
}

void bough_gltf_survey_pointers(BoughGltfReader *reader) {
    BOUGH_JSON_EACH(animation, bough_gltf_array(reader, reader->top, "animations"))
    BOUGH_JSON_EACH(channel, bough_gltf_array(reader, animation, "channels")) {
        Pointer pointer = parse(reader, bough_gltf_member(reader, channel, "target"));
        if (pointer.item && pointer.list == BOUGH_GLTF_MATERIALS && is(pointer, "emissiveFactor"))
            pointer.item->glow_changes = true;
        if (pointer.item && pointer.list == BOUGH_GLTF_MATERIALS && is(pointer, STRENGTH))
            pointer.item->strength_changes = true;
    }
}

static bool drive(const BoughGltfChannelKeys *keys, void *object, BoughGltfDrive how) {
    if (object) bough_gltf_drive(keys, object, &how);
    return object;
}

static bool drive_number(const BoughGltfChannelKeys *keys, void *object, const char *field,
                         float factor) {
    return drive(
        keys, object,
        (BoughGltfDrive){field, 1, 1, factor == 1 ? NULL : to_multiple, .fixed = {factor}});
}

static bool drive_node(const BoughGltfChannelKeys *keys, Pointer pointer) {
    static const char weight[] = "weights/";
    BoughGltfReader *reader = keys->reader;
    if (is(pointer, "extensions/KHR_node_visibility/visible")) {
        drive(keys, pointer.item->node, (BoughGltfDrive){"visible", 1, 1, to_truth, .steps = true});
        return true;
    }
    if (strncmp(pointer.property, weight, strlen(weight)) != 0)
        return bough_gltf_drive_node(keys, pointer.item, pointer.property);
    char *end, field[48];
    unsigned long target = strtoul(pointer.property + strlen(weight), &end, 10);
    snprintf(field, sizeof field, "morph_weights.%lu", target);
    for (size_t i = 0; !*end && i < pointer.item->part_count; i++) {
        const BoughGltfPart *part = &reader->parts.items[pointer.item->first_part + i];
        if (!bough_gltf_charge(reader, keys->sampler, 1, sizeof *part)) break;
        if (target < part->target_count) drive_number(keys, part->node, field, 1);
    }
    return !*end;
}

static bool drive_texture(const BoughGltfChannelKeys *keys, Pointer pointer, const char *start,
                          void *state) {
    if (strncmp(pointer.property, start, strlen(start)) != 0) return false;
    pointer.property += strlen(start);
    if (is(pointer, "rotation")) return drive_number(keys, state, "rotation", BOUGH_GLTF_DEGREES);
    return (is(pointer, "offset") || is(pointer, "scale")) &&
           drive(keys, state, (BoughGltfDrive){pointer.property, .given = 2, .width = 2});
}

static bool drive_glow(const BoughGltfChannelKeys *keys, Pointer pointer) {
    BoughGltfReader *reader = keys->reader;
    const BoughGltfLook *look = pointer.item->look;
    const BoughJson *json = pointer.item->json;
    BoughGltfDrive how = {look->glow ? "tint" : "emissive", 3, 3, .convert = to_color};
    if (is(pointer, STRENGTH)) {
        if (pointer.item->glow_changes) return false; // one field cannot follow both
        how.given = 1;
        how.convert = to_strengthened;
        bough_gltf_floats(reader, json, "emissiveFactor", how.fixed, 3);
    } else {
        how.fixed[0] = bough_gltf_float(
            reader, bough_gltf_extension(reader, json, "KHR_materials_emissive_strength"),
            "emissiveStrength", 1);
    }
    if (((BoughMaterial *)look->states[0])->lit)
        drive(keys, look->glow ? look->glow : look->states[0], how);
    return true;
}

static bool drive_material(const BoughGltfChannelKeys *keys, Pointer pointer) {
    const BoughGltfLook *look = pointer.item->look;
    if (!look) return true; // nothing shows it
    BoughMaterial *material = look->states[0];
    if (is(pointer, "pbrMetallicRoughness/baseColorFactor") || is(pointer, GLOSSY "diffuseFactor"))
        return !look->has_metal &&
               drive(keys, material,
                     (BoughGltfDrive){"diffuse", 4, 4, to_diffuse,
                                      .fixed = {1, look->is_opaque ? 0.0F : 1.0F}});
    if (is(pointer, "pbrMetallicRoughness/roughnessFactor")) {
        BoughVec3 color = look->highlight;
        return drive(keys, material,
                     (BoughGltfDrive){"shininess", 1, 1, .convert = to_shininess}) &&
               drive(keys, material,
                     (BoughGltfDrive){"specular", 1, 3, to_highlight,
                                      .fixed = {color.x, color.y, color.z}});
    }
    if (is(pointer, "alphaCutoff"))
        return drive_number(keys, look->test, "threshold", material->opacity);
    if (is(pointer, "emissiveFactor") || is(pointer, STRENGTH)) return drive_glow(keys, pointer);
    return drive_texture(keys, pointer, "pbrMetallicRoughness/baseColor" TRANSFORM, look->base) ||
           drive_texture(keys, pointer, GLOSSY "diffuse" TRANSFORM, look->base) ||
           drive_texture(keys, pointer, "emissive" TRANSFORM, look->glow);
}

static bool drive_camera(const BoughGltfChannelKeys *keys, Pointer pointer, void *camera) {
    static const struct {
        const char *property, *field;
        float factor;
    } numbers[] = {{"perspective/yfov", "fov", BOUGH_GLTF_DEGREES},
                   {"perspective/aspectRatio", "aspect", 1},
                   {"perspective/znear", "near", 1},
                   {"perspective/zfar", "far", 1},
                   {"orthographic/ymag", "height", 2},
                   {"orthographic/znear", "near", 1},
                   {"orthographic/zfar", "far", 1}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(numbers); i++)
        if (is(pointer, numbers[i].property))
            return drive_number(keys, camera, numbers[i].field, numbers[i].factor);
    return false;
}

static bool drive_light(const BoughGltfChannelKeys *keys, Pointer pointer, BoughLight *light) {
    if (is(pointer, "color"))
        return drive(keys, light, (BoughGltfDrive){"color", 3, 3, to_color, .fixed = {1}}) &&
               drive(keys, light, (BoughGltfDrive){"specular", 3, 3, to_color, .fixed = {1}});
    if (is(pointer, "intensity"))
        return drive(keys, light,
                     (BoughGltfDrive){"intensity", 1, 1,
                                      light->attenuation.y > 0 ? to_lamp_brightness : to_brightness,
                                      .fixed = {light->attenuation.y}});
    if (is(pointer, "range")) return drive_number(keys, light, "range", 1);
    return is(pointer, "spot/outerConeAngle") &&
           drive_number(keys, light, "spot_angle", BOUGH_GLTF_DEGREES);
}

// Once for each property, whatever it is a property of.
static void warn_of(BoughGltfReader *reader, const BoughJson *target, Pointer pointer) {
    const char *text = bough_gltf_text(
        reader, bough_gltf_extension(reader, target, BOUGH_GLTF_POINTER), "pointer", "");
    const char *key = pointer.item ? pointer.property : text;
    BoughDictionaryEntry *entry = bough_dictionary_entry(&reader->unplayed, key, strlen(key));
    if (bough_gltf_have_memory(reader, entry) && !entry->number++)
        bough_read_warn(reader->context, "the animation of '%.200s' is left out", text);
}

void bough_gltf_read_pointer(const BoughGltfChannelKeys *keys, const BoughJson *target) {
    Pointer pointer = parse(keys->reader, target);
    bool played = pointer.item;
    if (played && pointer.list == BOUGH_GLTF_NODES)
        played = drive_node(keys, pointer);
    else if (played && pointer.list == BOUGH_GLTF_MATERIALS)
        played = drive_material(keys, pointer);
    else if (played)
        for (const BoughGltfUse *use = pointer.item->uses; use && played && !keys->reader->failed;
             use = use->next)
            played = pointer.list == BOUGH_GLTF_CAMERAS ? drive_camera(keys, pointer, use->node)
                                                        : drive_light(keys, pointer, use->node);
    if (!played) warn_of(keys->reader, target, pointer);
}
