// Animations: each becomes a clip, with a track for each channel.
#include "read_internal.h"

#include "../../../controllers/clip.h"
#include "../../../controllers/keyframe.h"

#include <math.h>
#include <string.h>

typedef struct Keys {
    const char *interpolation;
    const BoughArray *times, *values, *incoming, *outgoing;
} Keys;

typedef struct Animation {
    BoughGltfReader *reader;
    BoughClip *clip;
    const BoughJson **samplers;
    size_t sampler_count;
} Animation;

static const BoughArray *read_times(BoughGltfReader *reader, const BoughJson *sampler) {
    const BoughJson *index = bough_gltf_need(reader, sampler, "input");
    const BoughArray *array = bough_gltf_read_floats(reader, index, 1);
    // Channels share the array, but each takes the time to check it.
    if (!array || !bough_gltf_charge(reader, index, array->rows, sizeof(float))) return NULL;
    const float *times = bough_array_data(array);
    for (size_t i = 0; i < array->rows; i++) {
        if (isfinite(times[i]) && (!i || times[i] >= times[i - 1])) continue;
        bough_gltf_fail(reader, index, "key %zu is at %g, but times must be finite and rise", i,
                        times[i]);
        return NULL;
    }
    return array;
}

// One of every `parts` runs of `width` numbers.
static BoughArray *take_part(BoughGltfReader *reader, const BoughArray *all, size_t width,
                             size_t part, size_t parts) {
    size_t count = bough_array_length(all) / width / parts;
    BoughArray *array = bough_gltf_new_array(reader, NULL, BOUGH_ELEMENT_FLOAT, count, width, NULL);
    const float *from = bough_array_data(all);
    for (size_t i = 0; array && i < count; i++)
        memcpy((float *)bough_array_to_write(array) + i * width, from + (i * parts + part) * width,
               width * sizeof *from);
    return array;
}

static bool read_values(BoughGltfReader *reader, const BoughJson *sampler, size_t width,
                        Keys *keys) {
    static const char *const given[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const char *const own[] = {"linear", "step", "hermite"};
    size_t choice = bough_gltf_choice(reader, sampler, "interpolation", given, 0);
    const BoughJson *index = bough_gltf_need(reader, sampler, "output");
    const BoughArray *all = bough_gltf_read_floats(reader, index, 0);
    size_t parts = choice == 2 ? 3 : 1, count = keys->times->rows;
    if (bough_array_length(all) != count * parts * width)
        bough_gltf_fail(reader, index, "it has %zu numbers, but %zu %s keys of %zu need %zu",
                        bough_array_length(all), count, given[choice], width,
                        count * parts * width);
    if (!all || reader->failed) return false;
    keys->interpolation = own[choice];
    keys->values =
        parts == 1 && all->width == width ? all : take_part(reader, all, width, parts / 2, parts);
    if (parts == 3) {
        keys->incoming = take_part(reader, all, width, 0, parts);
        keys->outgoing = take_part(reader, all, width, 2, parts);
    }
    return !reader->failed;
}

static void add_track(const Animation *animation, BoughNode *target, const char *field,
                      const Keys *keys) {
    BoughGltfReader *reader = animation->reader;
    void *track = bough_gltf_new(reader, BOUGH_TYPE(BoughKeyframeController), NULL);
    bough_gltf_set_text(reader, track, "field", field);
    bough_gltf_set_text(reader, track, "interpolation", keys->interpolation);
    bough_gltf_set_array(reader, track, "times", keys->times);
    bough_gltf_set_array(reader, track, "values", keys->values);
    bough_gltf_set_array(reader, track, "incoming", keys->incoming);
    bough_gltf_set_array(reader, track, "outgoing", keys->outgoing);
    if (!reader->failed)
        bough_gltf_check(
            reader, NULL,
            bough_clip_add_track(animation->clip, track, target, reader->context->error));
}

static void add_morph_tracks(const Animation *animation, const BoughGltfItem *node,
                             const BoughJson *sampler, Keys *keys) {
    BoughGltfReader *reader = animation->reader;
    for (size_t i = 0; i < node->part_count; i++) {
        const BoughGltfPart *part = &reader->parts.items[node->first_part + i];
        if (!bough_gltf_charge(reader, sampler, keys->times->rows, sizeof(float))) return;
        if (part->target_count &&
            (keys->values || read_values(reader, sampler, part->target_count, keys)))
            add_track(animation, part->node, "morph_weights", keys);
    }
}

static void read_channel(const Animation *animation, const BoughJson *json) {
    BoughGltfReader *reader = animation->reader;
    size_t place = bough_gltf_size(reader, json, "sampler", BOUGH_GLTF_REQUIRED);
    if (place >= animation->sampler_count) {
        bough_gltf_fail(reader, json, "its sampler is %zu, but the animation has %zu", place,
                        animation->sampler_count);
        return;
    }
    const BoughJson *sampler = animation->samplers[place],
                    *target = bough_gltf_need(reader, json, "target");
    const BoughGltfItem *node = bough_gltf_link(reader, BOUGH_GLTF_NODES, target, "node");
    const char *path = bough_gltf_text(reader, target, "path", "");
    Keys keys = {.times = read_times(reader, sampler)};
    if (!keys.times) return;
    // A channel that drives nothing here still counts towards the length.
    BoughTiming *timing = bough_controller_timing(animation->clip);
    timing->end =
        fmax(timing->end, ((const float *)bough_array_data(keys.times))[keys.times->rows - 1]);

    bool turns = strcmp(path, "rotation") == 0, morphs = strcmp(path, "weights") == 0;
    if (!turns && !morphs && strcmp(path, "translation") != 0 && strcmp(path, "scale") != 0)
        bough_gltf_warn_once(
            reader, BOUGH_GLTF_WARN_CHANNEL, target,
            "only transforms and morph weights are animated; other channels are left out");
    else if (node && node->node && morphs)
        add_morph_tracks(animation, node, sampler, &keys);
    else if (node && node->node && read_values(reader, sampler, turns ? 4 : 3, &keys))
        add_track(animation, node->node, path, &keys);
}

static bool is_event(const BoughJson *json) {
    const BoughJson *time = bough_json_member(json, "time");
    return json->count == 2 && bough_json_is_string(bough_json_member(json, "name")) &&
           bough_json_is_number(time) && isfinite(bough_json_number(time));
}

// Extras are anyone's, so a value of another shape stays user data.
static bool read_events(const Animation *animation, const BoughJson *events) {
    BoughGltfReader *reader = animation->reader;
    if (strcmp(events->key, BOUGH_GLTF_EVENTS) != 0 || !bough_json_is_array(events)) return false;
    BOUGH_JSON_EACH(json, events)
    if (!is_event(json)) return false;
    BOUGH_JSON_EACH(json, events) {
        BoughClipEvent *event = bough_gltf_new(reader, BOUGH_TYPE(BoughClipEvent), json);
        if (event) event->time = bough_json_number(bough_json_member(json, "time"));
        bough_gltf_add_link(reader, animation->clip, "events", event);
    }
    return true;
}

static void read_name_and_extras(const Animation *animation, const BoughJson *json) {
    BoughGltfReader *reader = animation->reader;
    const BoughJson *extras = bough_gltf_member(reader, json, "extras");
    bough_gltf_set_text(reader, animation->clip, "name", bough_gltf_text(reader, json, "name", ""));
    if (!bough_json_is_object(extras)) {
        bough_gltf_add_extras(reader, animation->clip, json);
        return;
    }
    BOUGH_JSON_EACH(value, extras)
    if (!read_events(animation, value)) bough_gltf_add_extra(reader, animation->clip, value);
}

static BoughClip *read_animation(BoughGltfReader *reader, const BoughJson *json) {
    const BoughJson *samplers = bough_gltf_array(reader, json, "samplers");
    Animation animation = {reader, .clip = bough_gltf_new(reader, BOUGH_TYPE(BoughClip), NULL)};
    read_name_and_extras(&animation, json);
    animation.samplers =
        bough_gltf_allocate(reader, samplers ? samplers->count : 0, sizeof(void *));
    if (!animation.samplers) return NULL;
    BOUGH_JSON_EACH(sampler, samplers) animation.samplers[animation.sampler_count++] = sampler;
    BoughTiming *timing = bough_controller_timing(animation.clip);
    timing->start = timing->end = 0;
    timing->repeat = BOUGH_REPEAT_WRAP;
    timing->wrap_end = BOUGH_WRAP_END_HOLD;
    BOUGH_JSON_EACH(channel, bough_gltf_array(reader, json, "channels"))
    read_channel(&animation, channel);
    return animation.clip;
}

void bough_gltf_read_animations(BoughGltfReader *reader, BoughScene *scene) {
    BOUGH_JSON_EACH(json, bough_gltf_array(reader, reader->top, "animations"))
    bough_gltf_add_link(reader, scene, "clips", read_animation(reader, json));
}
