// Joints, and the clips that move them.
#include "iqm_internal.h"

enum {
    CHANNELS = 10, // of a transform: translation, rotation and scale. Version 1 lacks w
    ROTATION = 3,
    SCALE = 7,
    ANIMATION_SIZE = 20,
    LOOPS = 1,
    USUAL_RATE = 24, // for an animation that has none
};

typedef struct Transform {
    float channels[CHANNELS];
} Transform;

// Where a joint's channels are among those of a frame.
typedef struct Track {
    const uint8_t *pose;
    size_t first_channel;
} Track;

static size_t stored_channels(const IqmReader *reader) {
    return reader->header[IQM_VERSION] == 1 ? CHANNELS - 1 : CHANNELS;
}

static Transform completed(const IqmReader *reader, Transform stored) {
    float *all = stored.channels, *q = all + ROTATION;
    for (size_t i = 0; i < CHANNELS; i++)
        if (!bough_quake_finite(reader->import, all[i], "a joint's transform")) all[i] = 0;
    if (stored_channels(reader) < CHANNELS) {
        memmove(all + SCALE, all + SCALE - 1, 3 * sizeof *all);
        q[3] = -sqrtf(fmaxf(1 - q[0] * q[0] - q[1] * q[1] - q[2] * q[2], 0));
    }
    BoughQuat turn = bough_quat_normalize((BoughQuat){q[0], q[1], q[2], q[3]});
    memcpy(q, &turn, sizeof turn);
    return stored;
}

static BoughAffine place_joint(BoughNode *joint, Transform transform) {
    const float *all = transform.channels, *q = all + ROTATION, *s = all + SCALE;
    bough_node_set_translation(joint, bough_vec3(all[0], all[1], all[2]));
    bough_node_set_rotation(joint, (BoughQuat){q[0], q[1], q[2], q[3]});
    bough_node_set_scale(joint, bough_vec3(s[0], s[1], s[2]));
    return bough_node_local(joint);
}

// Parents come first. A root has a negative one.
static BoughNode *add_joint(IqmReader *reader, const uint8_t *parent_at, const char *name) {
    QuakeImport *import = reader->import;
    int32_t parent = (int32_t)bough_le32(parent_at);
    size_t index = reader->joint_count;
    if (parent >= 0 && (size_t)parent >= index)
        bough_quake_fail(import, BOUGH_ERROR_INVALID,
                         "joint %zu has the parent %d, which does not come before it", index,
                         parent);
    if (import->failed) return NULL;
    reader->joint_count++;
    return reader->joints[index] =
               bough_quake_child(import, parent < 0 ? import->scene->root : reader->joints[parent],
                                 BOUGH_TYPE(BoughNode), name);
}

void bough_iqm_read_joints(IqmReader *reader) {
    QuakeImport *import = reader->import;
    size_t channels = stored_channels(reader);
    QuakeTable joints = iqm_table(reader, IQM_JOINTS, 8 + 4 * channels, "its joints");
    if (!joints.count) return;
    reader->joints = bough_quake_scratch(import, joints.count, sizeof(BoughNode *));
    reader->skin = quake_new(import, BoughSkin);
    BoughAffine *binds = bough_quake_scratch(import, joints.count, sizeof *binds);
    for (size_t i = 0; binds && i < joints.count; i++) {
        const uint8_t *row = quake_row(joints, i);
        BoughNode *joint = add_joint(reader, row + 4, bough_iqm_name(reader, row));
        if (!joint) return;
        Transform stored = {0};
        for (size_t c = 0; c < channels; c++) stored.channels[c] = quake_float(row + 8 + 4 * c);
        binds[i] = place_joint(joint, completed(reader, stored));
        int32_t parent = (int32_t)bough_le32(row + 4);
        if (parent >= 0) binds[i] = bough_affine_mul(&binds[parent], &binds[i]);
        BoughAffine inverse = bough_affine_identity();
        bough_affine_invert(&binds[i], &inverse);
        if (!import->failed)
            bough_quake_check(import,
                              bough_skin_add_bone(reader->skin, joint, &inverse, import->error));
    }
}

// A pose has a parent, a bit for each channel that moves, the channels' offsets, and their scales.
static uint32_t moving_channels(const IqmReader *reader, const uint8_t *pose) {
    return bough_le32(pose + 4) & ((1U << stored_channels(reader)) - 1);
}

static Transform transform_in(const IqmReader *reader, Track track, const uint8_t *frame) {
    size_t channels = stored_channels(reader), next = track.first_channel;
    Transform stored = {0};
    for (size_t c = 0; c < channels; c++) {
        stored.channels[c] = quake_float(track.pose + 8 + 4 * c);
        if (moving_channels(reader, track.pose) >> c & 1)
            stored.channels[c] += (float)bough_le(frame + 2 * next++, 2) *
                                  quake_float(track.pose + 8 + 4 * (channels + c));
    }
    return completed(reader, stored);
}

// A file of animation alone may have no joints, and its poses then make nameless ones.
static Track *read_tracks(IqmReader *reader, QuakeTable poses, QuakeTable frames) {
    QuakeImport *import = reader->import;
    bool makes_joints = !reader->joint_count;
    if (makes_joints)
        reader->joints = bough_quake_scratch(import, poses.count, sizeof(BoughNode *));
    if (!makes_joints && poses.count != reader->joint_count)
        bough_quake_fail(import, BOUGH_ERROR_INVALID, "it has %zu joints, but poses for %zu",
                         reader->joint_count, poses.count);
    Track *tracks = bough_quake_scratch(import, poses.count, sizeof *tracks);
    size_t channels = 0;
    for (size_t i = 0; !import->failed && i < poses.count; i++) {
        tracks[i] = (Track){quake_row(poses, i), channels};
        for (uint32_t bits = moving_channels(reader, tracks[i].pose); bits; bits &= bits - 1)
            channels++;
        if (channels > reader->header[IQM_CHANNELS])
            bough_quake_fail(import, BOUGH_ERROR_INVALID,
                             "its poses move more than the %u channels that a frame has",
                             reader->header[IQM_CHANNELS]);
        BoughNode *joint = makes_joints ? add_joint(reader, tracks[i].pose, NULL) : NULL;
        if (joint && frames.count)
            place_joint(joint, transform_in(reader, tracks[i], frames.bytes));
    }
    return tracks;
}

typedef struct Keys {
    BoughClip *clip;
    size_t count;
    float *times, *values;
    Transform *transforms;
} Keys;

// What stands still needs only the first key and the last.
static void add_track(QuakeImport *import, const Keys *keys, BoughNode *joint, const char *field,
                      size_t first, size_t width) {
    bool moves = false;
    for (size_t key = 0; key < keys->count; key++)
        for (size_t i = 0; i < width; i++) {
            keys->values[key * width + i] = keys->transforms[key].channels[first + i];
            moves |= keys->values[key * width + i] != keys->values[i];
        }
    const float ends[] = {0, keys->times[keys->count - 1]};
    bool is_short = !moves && keys->count > 2;
    bough_quake_track(import, keys->clip,
                      bough_quake_keys(import, field, is_short ? 2 : keys->count, width,
                                       is_short ? ends : keys->times, keys->values),
                      joint);
}

static void add_clip(const IqmReader *reader, const uint8_t *animation, const Track *tracks,
                     QuakeTable frames) {
    QuakeImport *import = reader->import;
    const char *name = bough_iqm_name(reader, animation);
    size_t first = bough_le32(animation + 4), count = bough_le32(animation + 8);
    double rate = quake_float(animation + 12) >= 1e-3F ? quake_float(animation + 12) : USUAL_RATE;
    bool loops = bough_le32(animation + 16) & LOOPS;
    if (first > frames.count || count > frames.count - first)
        bough_quake_fail(import, BOUGH_ERROR_INVALID,
                         "animation '%.200s' has %zu frames from %zu, but there are %zu", name,
                         count, first, frames.count);
    Keys keys = {bough_quake_clip(import, name, loops), .count = count + loops};
    if (!count || !bough_quake_charge(import, keys.count, reader->joint_count * sizeof(Transform)))
        return;
    keys.times = bough_quake_scratch(import, keys.count, sizeof *keys.times);
    keys.values = bough_quake_scratch(import, keys.count, 4 * sizeof *keys.values);
    keys.transforms = bough_quake_scratch(import, keys.count, sizeof *keys.transforms);
    for (size_t i = 0; !import->failed && i < reader->joint_count; i++) {
        for (size_t key = 0; key < keys.count; key++) {
            keys.times[key] = (float)((double)key / rate);
            keys.transforms[key] =
                transform_in(reader, tracks[i], quake_row(frames, first + key % count));
        }
        add_track(import, &keys, reader->joints[i], "translation", 0, 3);
        add_track(import, &keys, reader->joints[i], "rotation", ROTATION, 4);
        add_track(import, &keys, reader->joints[i], "scale", SCALE, 3);
    }
}

void bough_iqm_read_animations(IqmReader *reader) {
    QuakeImport *import = reader->import;
    QuakeTable poses = iqm_table(reader, IQM_POSES, 8 + 8 * stored_channels(reader), "its poses");
    QuakeTable animations = iqm_table(reader, IQM_ANIMATIONS, ANIMATION_SIZE, "its animations");
    QuakeTable frames = bough_quake_table(import, reader->file, reader->header[IQM_FRAMES_AT],
                                          reader->header[IQM_FRAMES],
                                          2 * (uint64_t)reader->header[IQM_CHANNELS], "its frames");
    if (!poses.count || !animations.count) return;
    const Track *tracks = read_tracks(reader, poses, frames);
    for (size_t i = 0; !import->failed && i < animations.count; i++)
        add_clip(reader, quake_row(animations, i), tracks, frames);
}
