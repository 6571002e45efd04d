// A channel's keys, as a track of its clip.
#include "read_internal.h"

#include "../../../controllers/clip.h"
#include "../../../controllers/keyframe.h"

#include <math.h>
#include <string.h>

enum {
    WIDEST = 4,   // of a value that is converted
    HALVINGS = 8, // of the time between two keys, at most
};

static const float TOLERANCE = 1.0F / 512; // as a share of the value, or of 1 if that is more

typedef struct Keys {
    const char *interpolation;
    const BoughArray *times, *values, *incoming, *outgoing;
} Keys;

typedef struct Key {
    float time, value[WIDEST];
} Key;

typedef struct Converter {
    BoughGltfReader *reader;
    const BoughGltfDrive *how;
    const BoughKeyframeController *source;
    BOUGH_VECTOR(Key) keys;
} Converter;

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
    if (bough_array_length(all) != (uint64_t)count * parts * width)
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

static void *new_track(BoughGltfReader *reader, const char *field, const Keys *keys) {
    void *track = bough_gltf_new(reader, BOUGH_TYPE(BoughKeyframeController), NULL);
    bough_gltf_set_text(reader, track, "field", field);
    bough_gltf_set_text(reader, track, "interpolation", keys->interpolation);
    bough_gltf_set_array(reader, track, "times", keys->times);
    bough_gltf_set_array(reader, track, "values", keys->values);
    bough_gltf_set_array(reader, track, "incoming", keys->incoming);
    bough_gltf_set_array(reader, track, "outgoing", keys->outgoing);
    return reader->failed ? NULL : track;
}

static void add_track(const BoughGltfChannelKeys *channel, void *target, const char *field,
                      const Keys *keys) {
    BoughGltfReader *reader = channel->reader;
    void *track = new_track(reader, field, keys);
    if (track)
        bough_gltf_check(
            reader, NULL,
            bough_clip_add_track(channel->clip, track, target, reader->context->error));
}

static Key key_at(const Converter *converter, float time) {
    Key key = {.time = time};
    float given[WIDEST];
    bough_keyframe_sample(converter->source, time, given);
    converter->how->convert(converter->how->fixed, given, key.value);
    return key;
}

static bool keep(Converter *converter, Key key) {
    return bough_gltf_charge(converter->reader, NULL, 2, sizeof key) &&
           bough_gltf_have_memory(converter->reader, BOUGH_PUSH(converter->keys, key));
}

static bool is_straight(const Converter *converter, const Key *from, const Key *to) {
    for (int quarter = 1; quarter < 4; quarter++) {
        float u = (float)quarter / 4;
        Key probe = key_at(converter, from->time + (to->time - from->time) * u);
        for (size_t i = 0; i < converter->how->width; i++)
            if (fabsf(from->value[i] + (to->value[i] - from->value[i]) * u - probe.value[i]) >
                TOLERANCE * fmaxf(fabsf(probe.value[i]), 1))
                return false;
    }
    return true;
}

// Adds keys short of `end`, until straight lines between them follow the converted curve.
static void approach(Converter *converter, Key end) {
    Key pending[HALVINGS + 1] = {end};
    size_t depth[HALVINGS + 1] = {0};
    for (size_t top = 0;;) {
        const Key *last = &converter->keys.items[converter->keys.count - 1];
        float middle = last->time / 2 + pending[top].time / 2;
        if (depth[top] < HALVINGS && middle > last->time && middle < pending[top].time &&
            !is_straight(converter, last, &pending[top])) {
            depth[top + 1] = ++depth[top];
            pending[++top] = key_at(converter, middle);
        } else if (!top || !keep(converter, pending[top--])) {
            return;
        }
    }
}

// What is straight in glTF's terms is curved in Bough's, for colours above all.
static void convert_keys(BoughGltfReader *reader, const BoughGltfDrive *how, Keys *keys) {
    Converter converter = {reader, how, .source = new_track(reader, how->field, keys)};
    bool steps = how->steps || strcmp(keys->interpolation, "step") == 0;
    const float *times = bough_array_data(keys->times), *values = bough_array_data(keys->values);
    for (size_t i = 0; i < keys->times->rows && !reader->failed; i++) {
        Key key = {.time = times[i]};
        how->convert(how->fixed, values + i * how->given, key.value);
        if (converter.keys.count && !steps) approach(&converter, key);
        keep(&converter, key);
    }
    size_t count = converter.keys.count;
    BoughArray *when = bough_gltf_new_array(reader, NULL, BOUGH_ELEMENT_FLOAT, count, 1, NULL);
    BoughArray *what =
        bough_gltf_new_array(reader, NULL, BOUGH_ELEMENT_FLOAT, count, how->width, NULL);
    for (size_t i = 0; what && i < count; i++) {
        ((float *)bough_array_to_write(when))[i] = converter.keys.items[i].time;
        memcpy((float *)bough_array_to_write(what) + i * how->width, converter.keys.items[i].value,
               how->width * sizeof(float));
    }
    *keys = (Keys){steps ? "step" : "linear", .times = when, .values = what};
    bough_free(converter.keys.items);
}

void bough_gltf_drive(const BoughGltfChannelKeys *channel, void *object,
                      const BoughGltfDrive *how) {
    Keys keys = {.times = channel->times};
    if (!read_values(channel->reader, channel->sampler, how->given, &keys)) return;
    if (how->convert) convert_keys(channel->reader, how, &keys);
    add_track(channel, object, how->field, &keys);
}

static void add_morph_tracks(const BoughGltfChannelKeys *channel, const BoughGltfItem *node) {
    BoughGltfReader *reader = channel->reader;
    Keys keys = {.times = channel->times};
    for (size_t i = 0; i < node->part_count; i++) {
        const BoughGltfPart *part = &reader->parts.items[node->first_part + i];
        if (!bough_gltf_charge(reader, channel->sampler, keys.times->rows, sizeof(float))) return;
        if (part->target_count &&
            (keys.values || read_values(reader, channel->sampler, part->target_count, &keys)))
            add_track(channel, part->node, "morph_weights", &keys);
    }
}

bool bough_gltf_drive_node(const BoughGltfChannelKeys *channel, const BoughGltfItem *node,
                           const char *path) {
    bool turns = strcmp(path, "rotation") == 0, morphs = strcmp(path, "weights") == 0;
    if (!turns && !morphs && strcmp(path, "translation") != 0 && strcmp(path, "scale") != 0)
        return false;
    if (node && node->node && morphs)
        add_morph_tracks(channel, node);
    else if (node && node->node)
        bough_gltf_drive(channel, node->node, &(BoughGltfDrive){path, .given = turns ? 4 : 3});
    return true;
}
