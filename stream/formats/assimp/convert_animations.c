// Animations, as clips of linear keys.
#include "convert_internal.h"

#include "../../../scene/math.h"
#include "library_internal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_RATE = 25 // ticks in a second, where the file does not say
};

typedef struct Track {
    BoughScript *script;
    uint32_t clip;
    double rate;
    size_t count, width;
    float *times, *values;
    size_t dropped; // keys, over the whole clip
} Track;

static bool begin(Track *track, size_t most, size_t width) {
    track->count = 0;
    track->width = width;
    track->times = most && width
                       ? bough_assimp_allocate(track->script, most, (1 + width) * sizeof(float))
                       : NULL;
    track->values = track->times ? track->times + most : NULL;
    return track->times;
}

// Room for a key's value, or NULL if its time is out of order.
static float *add_key(Track *track, double ticks) {
    float time = (float)(ticks / track->rate);
    if (!isfinite(time) || (track->count && time < track->times[track->count - 1])) {
        track->dropped++;
        return NULL;
    }
    track->times[track->count] = time;
    return track->values + track->width * track->count++;
}

static void finish(Track *track, uint32_t target, const char *field) {
    if (track->count) {
        uint32_t keys = bough_script_new(track->script, "KeyframeController", "");
        bough_script_text(track->script, keys, "field", field);
        bough_script_array(track->script, keys, "times", track->times, track->count, 1);
        bough_script_array(track->script, keys, "values", track->values, track->count,
                           track->width);
        bough_script_link(track->script, keys, "target", target);
        bough_script_link(track->script, track->clip, "tracks", keys);
    }
    bough_free(track->times);
}

static void add_vectors(Track *track, uint32_t target, const char *field,
                        const struct aiVectorKey *keys, size_t count) {
    if (!keys || !begin(track, count, 3)) return;
    for (size_t i = 0; i < count; i++) {
        float *value = add_key(track, keys[i].mTime);
        if (value) memcpy(value, &keys[i].mValue, 3 * sizeof *value);
    }
    finish(track, target, field);
}

static void add_rotations(Track *track, uint32_t target, const struct aiQuatKey *keys,
                          size_t count) {
    if (!keys || !begin(track, count, 4)) return;
    size_t size = bough_assimp_library()->rotation_key_size;
    for (size_t i = 0; i < count; i++) {
        const struct aiQuatKey *key = (const void *)((const char *)keys + i * size);
        float *value = add_key(track, key->mTime);
        struct aiQuaternion q = key->mValue;
        if (value) memcpy(value, (float[]){q.x, q.y, q.z, q.w}, 4 * sizeof *value);
    }
    finish(track, target, "rotation");
}

static void add_weights(Track *track, uint32_t target, size_t targets,
                        const struct aiMeshMorphAnim *channel) {
    if (!begin(track, channel->mNumKeys, targets)) return;
    for (const struct aiMeshMorphKey *key = channel->mKeys;
         key < channel->mKeys + channel->mNumKeys; key++) {
        float *value = add_key(track, key->mTime);
        for (size_t i = 0; value && i < key->mNumValuesAndWeights; i++)
            if (key->mValues[i] < targets) value[key->mValues[i]] = (float)key->mWeights[i];
    }
    finish(track, target, "morph_weights");
}

static void add_morphs(const BoughAssimpConverter *converter, Track *track,
                       const struct aiMeshMorphAnim *channel) {
    const BoughAssimpNode *node = bough_assimp_find_node(converter, channel->mName.data);
    for (uint32_t i = 0; node && i < node->source->mNumMeshes; i++) {
        unsigned mesh = node->source->mMeshes[i];
        if (mesh < converter->scene->mNumMeshes && converter->geometries[mesh])
            add_weights(track, node->first_part + i, converter->meshes[mesh]->mNumAnimMeshes,
                        channel);
    }
}

// Keys replace the whole transform, so a moving node must keep no part of it in `matrix`.
static void drop_shear(BoughScript *script, const BoughAssimpNode *node) {
    BoughAffine local, identity = bough_affine_identity();
    BoughVec3 translation, scale;
    BoughQuat rotation;
    memcpy(&local, &node->source->mTransformation, sizeof local);
    if (bough_affine_decompose(&local, &translation, &rotation, &scale)) return;
    bough_script_floats(script, node->object, "matrix", identity.rows[0], 12);
    bough_script_floats(script, node->object, "rotation", &rotation.x, 4);
    bough_script_floats(script, node->object, "scale", &scale.x, 3);
}

// An added node that moves gets its name back, so that the clip can be bound to another file.
static void add_channel(const BoughAssimpConverter *converter, Track *track,
                        const struct aiNodeAnim *channel) {
    const BoughAssimpNode *node = bough_assimp_find_node(converter, channel->mNodeName.data);
    if (!node) {
        bough_assimp_lose(converter->hints, "animation of nodes that are not there",
                          channel->mNodeName.data);
        return;
    }
    if (node + 1 < converter->nodes.items + converter->nodes.count &&
        strcmp(node[1].source->mName.data, channel->mNodeName.data) == 0)
        bough_assimp_lose(converter->hints, "animation of all but the first node of a name",
                          channel->mNodeName.data);
    if (bough_assimp_is(converter->hints, "3ds") &&
        (channel->mNumPositionKeys > 2 || channel->mNumRotationKeys > 2))
        bough_assimp_lose(converter->hints, "the curves between keys, which are joined by lines",
                          channel->mNodeName.data);
    drop_shear(track->script, node);
    bough_script_text(track->script, node->object, "name", channel->mNodeName.data);
    add_vectors(track, node->object, "translation", channel->mPositionKeys,
                channel->mNumPositionKeys);
    add_rotations(track, node->object, channel->mRotationKeys, channel->mNumRotationKeys);
    add_vectors(track, node->object, "scale", channel->mScalingKeys, channel->mNumScalingKeys);
}

static Track add_clip(BoughScript *script, const char *name, double rate) {
    Track track = {script, bough_script_new(script, "Clip", name), .rate = rate};
    bough_script_link(script, 0, "clips", track.clip);
    bough_script_text(script, track.clip, "repeat", "wrap");
    bough_script_text(script, track.clip, "wrap_end", "hold");
    return track;
}

static Track add_take(BoughAssimpHints *hints, const struct aiAnimation *source) {
    const char *name = source->mName.data;
    BoughAssimpSpan span = {0};
    for (char *at; hints->spans.count && (at = strstr(name, BOUGH_ASSIMP_TAKE));) {
        unsigned long index = strtoul(at + strlen(BOUGH_ASSIMP_TAKE), &at, 10);
        if (index < hints->spans.count) span = hints->spans.items[index];
        name = at + (*at == ' ');
    }
    if (hints->spans.count && name == source->mName.data)
        bough_assimp_lose(hints, "the parting of clips that are as long and move one node each",
                          name);
    Track track = add_clip(hints->script, name,
                           source->mTicksPerSecond > 0 ? source->mTicksPerSecond : DEFAULT_RATE);
    if (!(span.end > span.start)) return track;
    bough_script_number(hints->script, track.clip, "start", span.start);
    bough_script_number(hints->script, track.clip, "phase", span.start);
    bough_script_number(hints->script, track.clip, "end", span.end);
    return track;
}

static void add_hinted_keys(Track *track, uint32_t part, size_t targets,
                            const BoughAssimpMorphKeys *given) {
    const BoughAssimpKeys *keys = &given->keys;
    for (size_t column = 0; column < keys->width && given->target + column < targets; column++) {
        if (!begin(track, keys->times.count, 1)) return;
        for (size_t i = 0; i < keys->times.count; i++) {
            float *value = add_key(track, keys->times.items[i] * track->rate);
            if (value) *value = keys->values.items[i * keys->width + column];
        }
        char field[48];
        snprintf(field, sizeof field, "morph_weights.%zu", given->target + column);
        finish(track, part, field);
    }
}

static void add_hinted_morphs(const BoughAssimpConverter *converter, Track *track) {
    const BoughAssimpHints *hints = converter->hints;
    for (size_t i = 0; hints->morph_keys.count && i < converter->nodes.count; i++) {
        const BoughAssimpNode *node = &converter->nodes.items[i];
        for (uint32_t part = 0; part < node->source->mNumMeshes; part++) {
            unsigned index = node->source->mMeshes[part];
            if (index >= converter->scene->mNumMeshes || !converter->geometries[index]) continue;
            const struct aiMesh *mesh = converter->meshes[index];
            for (size_t k = 0; mesh->mNumAnimMeshes && k < hints->morph_keys.count; k++) {
                const BoughAssimpMorphKeys *keys = &hints->morph_keys.items[k];
                if (strcmp(hints->morphs.items[keys->morph].geometry, mesh->mName.data) == 0)
                    add_hinted_keys(track, node->first_part + part, mesh->mNumAnimMeshes, keys);
            }
        }
    }
}

void bough_assimp_convert_animations(BoughAssimpConverter *converter) {
    BoughScript *script = converter->script;
    for (size_t index = 0; index < converter->scene->mNumAnimations; index++) {
        const struct aiAnimation *source = converter->scene->mAnimations[index];
        Track track = add_take(converter->hints, source);
        for (size_t i = 0; i < source->mNumChannels; i++)
            add_channel(converter, &track, source->mChannels[i]);
        for (size_t i = 0; i < source->mNumMorphMeshChannels; i++)
            add_morphs(converter, &track, source->mMorphMeshChannels[i]);
        if (converter->scene->mNumAnimations == 1) add_hinted_morphs(converter, &track);
        if (source->mNumMeshChannels)
            bough_assimp_lose(converter->hints, "vertex animation", source->mName.data);
        if (track.dropped)
            bough_script_warn(script,
                              "the animation '%s' has keys whose times are out of order or not "
                              "finite; they are left out (%zu in all)",
                              source->mName.data, track.dropped);
    }
    if (converter->scene->mNumAnimations == 1 || !converter->hints->morph_keys.count) return;
    Track track = add_clip(script, "morphs", 1);
    add_hinted_morphs(converter, &track);
}
