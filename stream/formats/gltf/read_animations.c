// Animations: each becomes a clip, with a track for each channel.
#include "read_internal.h"

#include "../../../controllers/clip.h"

#include <math.h>
#include <string.h>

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
    BoughGltfChannelKeys keys = {reader, animation->clip, sampler, read_times(reader, sampler)};
    if (!keys.times) return;
    // A channel that drives nothing here still counts towards the length.
    BoughTiming *timing = bough_controller_timing(animation->clip);
    timing->end =
        fmax(timing->end, ((const float *)bough_array_data(keys.times))[keys.times->rows - 1]);

    if (strcmp(path, "pointer") == 0 && bough_gltf_extension(reader, target, BOUGH_GLTF_POINTER))
        bough_gltf_read_pointer(&keys, target);
    else if (!bough_gltf_drive_node(&keys, node, path))
        bough_gltf_warn_once(reader, BOUGH_GLTF_WARN_CHANNEL, target,
                             "only transforms and morph weights are animated without a pointer; "
                             "other channels are left out");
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
