// Animations, as clips of linear keys.
#include "convert_internal.h"

#include "../../../scene/math.h"
#include "library_internal.h"

#include <math.h>
#include <stdio.h>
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

// FBX's channels are named like "node*0".
static void add_morphs(const BoughAssimpConverter *converter, Track *track,
                       const struct aiMeshMorphAnim *channel) {
    char name[sizeof channel->mName.data];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(channel->mName.data, "*"),
             channel->mName.data);
    const BoughAssimpNode *node = bough_assimp_find_node(converter, name);
    for (uint32_t i = 0; node && i < node->source->mNumMeshes; i++) {
        unsigned mesh = node->source->mMeshes[i];
        if (mesh < converter->scene->mNumMeshes && converter->geometries[mesh])
            add_weights(track, node->first_part + i,
                        converter->scene->mMeshes[mesh]->mNumAnimMeshes, channel);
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
    if (!node) return;
    drop_shear(track->script, node);
    bough_script_text(track->script, node->object, "name", channel->mNodeName.data);
    add_vectors(track, node->object, "translation", channel->mPositionKeys,
                channel->mNumPositionKeys);
    add_rotations(track, node->object, channel->mRotationKeys, channel->mNumRotationKeys);
    add_vectors(track, node->object, "scale", channel->mScalingKeys, channel->mNumScalingKeys);
}

void bough_assimp_convert_animations(BoughAssimpConverter *converter) {
    BoughScript *script = converter->script;
    for (size_t index = 0; index < converter->scene->mNumAnimations; index++) {
        const struct aiAnimation *source = converter->scene->mAnimations[index];
        Track track = {script, bough_script_new(script, "Clip", source->mName.data),
                       .rate =
                           source->mTicksPerSecond > 0 ? source->mTicksPerSecond : DEFAULT_RATE};
        bough_script_link(script, 0, "clips", track.clip);
        bough_script_text(script, track.clip, "repeat", "wrap");
        bough_script_text(script, track.clip, "wrap_end", "hold");
        for (size_t i = 0; i < source->mNumChannels; i++)
            add_channel(converter, &track, source->mChannels[i]);
        for (size_t i = 0; i < source->mNumMorphMeshChannels; i++)
            add_morphs(converter, &track, source->mMorphMeshChannels[i]);
        if (track.dropped)
            bough_script_warn(script,
                              "the animation '%s' has keys whose times are out of order or not "
                              "finite; they are left out (%zu in all)",
                              source->mName.data, track.dropped);
    }
}
