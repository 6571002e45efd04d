// Root motion. A clip's travel is what its root bone has done since the clip's start, level with
// the ground: a shift and, by choice, a turn about the up axis. The pose is left without it, and
// the game is told how much of it has passed.
#include "../../object/elementary_internal.h"
#include "../keyframe.h"
#include "../path.h"
#include "mixer_internal.h"

enum {
    FADE_STEPS = 16,
    MOST_STRETCHES = 1024, // of one call; the last takes all that is left
    MOST_LOOPS = 65536
};

// From the space of the root's parent to that of the mixer's node.
static BoughAffine to_mixer_space(const BoughMixer *mixer, const BoughNode *root) {
    BoughAffine above = bough_affine_identity();
    const BoughObject *owner = mixer->base.base.owner;
    for (const BoughNode *node = root; &node->base.base != owner && (node = node->parent);) {
        if (&node->base.base == owner) break;
        BoughAffine local = bough_node_local(node);
        above = bough_affine_mul(&local, &above);
    }
    return above;
}

static BoughVec3 up_within(const BoughMixer *mixer, const BoughAffine *space) {
    BoughAffine back = bough_affine_identity();
    bough_affine_invert(space, &back);
    return bough_vec3_normalize(bough_affine_direction(&back, mixer->motion_up));
}

static BoughVec3 level(BoughVec3 v, BoughVec3 up) {
    return bough_vec3_sub(v, bough_vec3_scale(up, bough_vec3_dot(v, up)));
}

// The angle about `up` of the turn from `start` to `now`.
static double twist_between(BoughQuat start, BoughQuat now, BoughVec3 up) {
    BoughQuat turn = bough_quat_mul(now, bough_quat_inverse(start));
    double sine = bough_vec3_dot(bough_vec3(turn.x, turn.y, turn.z), up);
    return 2 * bough_atan2(turn.w < 0 ? -sine : sine, fabs((double)turn.w));
}

void bough_keep_in_place(const BoughMixer *mixer, BoughJointPart part, const float *start,
                         float *value) {
    BoughAffine space = to_mixer_space(mixer, bough_weak_get(mixer->motion_root));
    BoughVec3 up = up_within(mixer, &space);
    if (part == BOUGH_JOINT_TRANSLATION) {
        BoughVec3 now = bough_vec3(value[0], value[1], value[2]);
        now = bough_vec3_sub(
            now, level(bough_vec3_sub(now, bough_vec3(start[0], start[1], start[2])), up));
        memcpy(value, &now, sizeof now);
    } else if (part == BOUGH_JOINT_ROTATION && mixer->motion_turns) {
        BoughQuat now = {value[0], value[1], value[2], value[3]};
        double twist = twist_between((BoughQuat){start[0], start[1], start[2], start[3]}, now, up);
        now = bough_quat_mul(bough_quat_axis_angle(up, -twist), now);
        memcpy(value, &now, sizeof now);
    }
}

// In the mixer's space: the turn, and then the shift.
typedef struct Travel {
    double angle;
    BoughVec3 shift;
} Travel;

typedef struct Follower {
    const BoughMixer *mixer;
    BoughNode *root;
    BoughAffine space;
    BoughVec3 up, up_in_parent;
    const BoughLayer *layer;
    BOUGH_VECTOR(BoughController *) tracks; // the layer's that move the root
    double start, end;
} Follower;

typedef struct Placement {
    BoughVec3 translation, scale;
    BoughQuat rotation;
} Placement;

static Placement placement_at(const Follower *follower, double clip_time) {
    Placement before, posed;
    float *members = bough_joint_member(follower->root, BOUGH_JOINT_TRANSLATION);
    memcpy(&before, members, sizeof before);
    for (size_t i = 0; i < follower->tracks.count; i++)
        bough_controller_apply(follower->tracks.items[i], &follower->root->base.base, clip_time);
    memcpy(&posed, members, sizeof posed);
    memcpy(members, &before, sizeof before);
    return posed;
}

static BoughVec3 turned(const Follower *follower, double angle, BoughVec3 v) {
    return bough_quat_rotate(bough_quat_axis_angle(follower->up, angle), v);
}

static Travel travel_at(const Follower *follower, double clip_time) {
    Placement first = placement_at(follower, follower->start),
              now = placement_at(follower, clip_time);
    BoughVec3 up = follower->up_in_parent;
    double angle =
        follower->mixer->motion_turns ? twist_between(first.rotation, now.rotation, up) : 0;
    if (bough_affine_determinant(&follower->space) < 0) angle = -angle;
    BoughVec3 pivot = bough_affine_point(&follower->space, first.translation);
    BoughVec3 shift = bough_affine_direction(
        &follower->space, level(bough_vec3_sub(now.translation, first.translation), up));
    return (Travel){angle,
                    bough_vec3_add(shift, bough_vec3_sub(pivot, turned(follower, angle, pivot)))};
}

static Travel then(const Follower *follower, Travel first, Travel second) {
    return (Travel){first.angle + second.angle,
                    bough_vec3_add(first.shift, turned(follower, first.angle, second.shift))};
}

static Travel reversed(const Follower *follower, Travel travel) {
    return (Travel){-travel.angle,
                    turned(follower, -travel.angle, bough_vec3_scale(travel.shift, -1))};
}

static Travel travel_between(const Follower *follower, double from, double to) {
    BoughTiming timing = bough_layer_timing(follower->layer);
    double length = follower->end - follower->start, times[2], loops[2] = {0, 0};
    for (size_t i = 0; i < 2; i++) {
        double input = bough_layer_input(follower->layer, i ? to : from);
        times[i] = bough_control_time(&timing, follower->start, follower->end, input);
        if (timing.repeat == BOUGH_REPEAT_WRAP && length > 0 && isfinite(length))
            loops[i] = round((timing.frequency * input + timing.phase - times[i]) / length);
    }
    Travel travel = reversed(follower, travel_at(follower, times[0]));
    Travel loop = loops[0] == loops[1] ? (Travel){0} : travel_at(follower, follower->end);
    if (loops[1] < loops[0]) loop = reversed(follower, loop);
    for (int i = 0; i < MOST_LOOPS && i < fabs(loops[1] - loops[0]); i++)
        travel = then(follower, travel, loop);
    travel = then(follower, travel, travel_at(follower, times[1]));
    travel.angle = remainder(travel.angle, 2 * BOUGH_PI);
    return travel;
}

static bool covers(const BoughLayer *layer, const BoughNode *node) {
    size_t count = bough_list_size(&layer->mask);
    for (; count && node; node = node->parent)
        for (size_t i = 0; i < count; i++)
            if (bough_weak_get(bough_list_items(&layer->mask)[i]) == node) return true;
    return !count;
}

// Other tracks could not be run and taken back here.
static bool only_places(const BoughController *track) {
    if (!track->timing.active) return false;
    if (!bough_is(track, BOUGH_TYPE(BoughKeyframeController)))
        return bough_is(track, BOUGH_TYPE(BoughEulerController)) ||
               bough_is(track, BOUGH_TYPE(BoughPathController));
    BoughFieldChannel channel;
    return bough_channel_bind(&channel, BOUGH_TYPE(BoughNode), bough_get_text(track, "field"),
                              NULL) &&
           bough_joint_part_of(channel.field) != BOUGH_NO_JOINT_PART;
}

// False if the layer does not move the root.
static bool follow(Follower *follower, const BoughLayer *layer) {
    follower->layer = layer;
    follower->tracks.count = 0;
    if (!layer->clip || !layer->clip->base.timing.active || !covers(layer, follower->root))
        return false;
    for (size_t i = 0; i < bough_list_size(&layer->clip->tracks); i++) {
        BoughController *track = bough_list_items(&layer->clip->tracks)[i];
        if (bough_layer_target(layer, i) == &follower->root->base.base && only_places(track) &&
            !BOUGH_PUSH(follower->tracks, track))
            return false;
    }
    bough_controller_span(layer->clip, &follower->start, &follower->end);
    return follower->tracks.count;
}

static Travel weighted_sum(Travel a, float a_weight, Travel b, float b_weight) {
    return (Travel){
        a.angle * a_weight + b.angle * b_weight,
        bough_vec3_add(bough_vec3_scale(a.shift, a_weight), bough_vec3_scale(b.shift, b_weight))};
}

static Travel blend_travel(Follower *follower, Travel so_far, bool mix_layers, double from,
                           double to, double weighed_at) {
    const BoughList *layers = &follower->mixer->layers;
    float mixed = 0;
    for (size_t i = 0; i < bough_list_size(layers); i++) {
        const BoughLayer *layer = bough_list_items(layers)[i];
        float weight = bough_layer_weight(layer, weighed_at);
        if ((layer->mode == BOUGH_LAYER_MIX) != mix_layers || !(weight > 0) ||
            !follow(follower, layer))
            continue;
        if (layer->mode == BOUGH_LAYER_OVER) weight = fminf(weight, 1);
        mixed += weight;
        so_far = weighted_sum(so_far, layer->mode == BOUGH_LAYER_OVER ? 1 - weight : 1,
                              travel_between(follower, from, to), weight);
    }
    return mix_layers && mixed > 1 ? weighted_sum(so_far, 1 / mixed, so_far, 0) : so_far;
}

typedef struct Stretch {
    double start, end;
} Stretch;

static void cut_at(Stretch *stretch, double cut, double time) {
    if (cut <= time && cut > stretch->start) stretch->start = cut;
    if (cut > time && cut < stretch->end) stretch->end = cut;
}

// Weights count as steady within a stretch. Stretches are cut by the fades and not by the frames,
// so the travel adds up to the same at any frame rate.
static Stretch stretch_at(const BoughMixer *mixer, double time) {
    Stretch stretch = {-INFINITY, INFINITY};
    const BoughLayer *layer;
    for (size_t i = 0; (layer = bough_list_item(&mixer->layers, i)); i++) {
        double fades[BOUGH_LAYER_FADES][2];
        bough_layer_list_fades(layer, fades);
        for (size_t f = 0; f < BOUGH_LAYER_FADES; f++) {
            double first = fades[f][0], last = fades[f][1];
            cut_at(&stretch, first, time);
            cut_at(&stretch, last, time);
            for (int step = 1; step < FADE_STEPS && first <= time && time < last; step++)
                cut_at(&stretch, first + (last - first) * step / FADE_STEPS, time);
        }
    }
    return stretch;
}

// `from` is the earlier.
static Travel travel_through(Follower *follower, double from, double to) {
    Travel whole = {0};
    for (int count = 1; from < to; count++) {
        Stretch stretch = stretch_at(follower->mixer, from);
        double end = count < MOST_STRETCHES && stretch.end < to ? stretch.end : to;
        double middle = stretch.start / 2 + stretch.end / 2;
        if (!isfinite(middle)) middle = from / 2 + end / 2;
        Travel mixed = blend_travel(follower, (Travel){0}, true, from, end, middle);
        whole = then(follower, whole, blend_travel(follower, mixed, false, from, end, middle));
        from = end;
    }
    return whole;
}

BoughRootMotion bough_mixer_root_motion(BoughMixer *mixer, double from, double to) {
    Follower follower = {mixer, bough_weak_get(mixer->motion_root),
                         .up = bough_vec3_normalize(mixer->motion_up)};
    Travel travel = {0};
    if (follower.root) {
        follower.space = to_mixer_space(mixer, follower.root);
        follower.up_in_parent = up_within(mixer, &follower.space);
        from = bough_controller_time(mixer, from);
        to = bough_controller_time(mixer, to);
        travel = from <= to ? travel_through(&follower, from, to)
                            : reversed(&follower, travel_through(&follower, to, from));
        bough_free(follower.tracks.items);
    }
    return (BoughRootMotion){travel.shift, bough_quat_axis_angle(follower.up, travel.angle)};
}
