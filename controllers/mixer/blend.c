// Blending a mixer's layers into one pose.
#include "mixer_internal.h"

#include "../../object/clone.h"
#include "../keyframe_internal.h"
#include "slerp_internal.h"

// Each is laid out as the pose.
typedef struct Buffers {
    float *rest;      // what the fields hold without any clip
    float *pose;      // the blend so far
    float *sampled;   // what the present track gives
    float *reference; // what it gives at its clip's start, for an additive layer
    float *mixed;     // for each number, the weight of the mix layers so far
} Buffers;

static void copy(float *to, const float *from, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] = from[i];
}

// Runs the track on the rest values, reads the result into `out`, and puts them back.
static void run_and_read(const BoughMixTables *tables, const BoughMixTrack *track,
                         const float *rest, double time, float *out) {
    const BoughControllerMethods *methods = bough_methods(track->controller);
    // A clip that is attached runs its tracks too, and needs what they have noted for `restore`.
    bool borrowed = methods->restore && ((BoughController *)track->controller->owner)->owner;
    BoughController *controller =
        borrowed ? bough_clone(track->controller, NULL, NULL) : track->controller;
    if (controller) bough_controller_apply(controller, track->target, time);
    for (size_t i = 0; i < track->channel_count; i++) {
        const BoughMixChannel *channel = &tables->channels.items[track->channels[i]];
        bough_channel_read(channel->channel, track->target, out + channel->first, channel->width);
    }
    if (controller && methods->restore) methods->restore(controller, track->target);
    for (size_t i = 0; i < track->channel_count; i++) {
        const BoughMixChannel *channel = &tables->channels.items[track->channels[i]];
        bough_channel_write(channel->channel, track->target, rest + channel->first, channel->width);
    }
    if (borrowed) bough_release(controller);
}

// Writes what the track gives into `out`, and returns the part of each channel that it drives.
static BoughFieldChannel sample(const BoughMixTables *tables, const BoughMixTrack *track,
                                const float *rest, double time, float *out) {
    const BoughMixChannel *first = &tables->channels.items[track->channels[0]];
    BoughKeyframeController *keys = (BoughKeyframeController *)track->controller;
    if (track->has_keys &&
        (keys->bound_type == track->target->type || bough_keyframe_bind(keys, track->target))) {
        size_t at = keys->channel.component < 0 ? 0 : (size_t)keys->channel.component;
        size_t width = keys->transform_offset ? first->width : bough_keyframe_width(keys);
        if (at + width <= first->width) {
            if (width < first->width) copy(out + first->first, rest + first->first, first->width);
            double control = bough_control_time(
                &keys->base.timing,
                isnan(keys->base.timing.start) ? keys->first_time : keys->base.timing.start,
                isnan(keys->base.timing.end) ? keys->last_time : keys->base.timing.end, time);
            bough_keyframe_sample_bound(keys, control, out + first->first + at);
            return keys->channel;
        }
    }
    run_and_read(tables, track, rest, time, out);
    BoughFieldChannel part = {NULL, -1};
    if (bough_is(track->controller, BOUGH_TYPE(BoughWaveController)))
        bough_channel_bind(&part, track->target->type,
                           ((BoughWaveController *)track->controller)->field, NULL);
    return part;
}

static BoughQuat quat_at(const float *numbers) {
    return bough_quat_normalize((BoughQuat){numbers[0], numbers[1], numbers[2], numbers[3]});
}

static void blend(float *pose, const float *value, size_t width, bool rotation, float share) {
    if (share >= 1) {
        copy(pose, value, width);
    } else if (rotation) {
        BoughQuat q = bough_quat_slerp(quat_at(pose), quat_at(value), share);
        memcpy(pose, &q, sizeof q);
    } else {
        for (size_t i = 0; i < width; i++) pose[i] += (value[i] - pose[i]) * share;
    }
}

static void add(float *pose, const float *value, const float *reference, size_t width,
                bool rotation, float weight) {
    if (rotation) {
        BoughQuat change = bough_quat_mul(bough_quat_inverse(quat_at(reference)), quat_at(value));
        BoughQuat q =
            bough_quat_mul(quat_at(pose), bough_quat_slerp(bough_quat_identity(), change, weight));
        memcpy(pose, &q, sizeof q);
    } else {
        for (size_t i = 0; i < width; i++) pose[i] += (value[i] - reference[i]) * weight;
    }
}

typedef struct Pass {
    BoughMixer *mixer;
    BoughMixTables *tables;
    BoughMixScratch *scratch;
    BoughMap *masked;
    Buffers buffers;
    Float4 *values, *references; // poses of the present layer's plan
    BoughKeyPlace *places;
    bool has_mixed; // some mix layer has been blended
    bool is_light;  // one of those has a weight of less than 1
    size_t mask;    // counts the layers so far that have one

    const BoughLayer *layer;
    const BoughMixLayer *bound;
    double time;
    float weight;
    bool has_mask;
} Pass;

// `masked` holds, for each node met in this frame, twice the number of the last mask
// that it was tested against, plus 1 if it was within that. So no path is climbed twice.
static bool note_masked(const Pass *pass, const void *node, bool within) {
    BoughMapEntry *entry = bough_map_entry(pass->masked, node);
    if (entry) entry->number = 2 * pass->mask + within;
    return entry != NULL;
}

// NULL if memory runs out.
static BoughMixRoom *room_of(const BoughMixScratch *scratch) {
    if (!*scratch->kept) *scratch->kept = bough_allocate(1, sizeof **scratch->kept);
    return *scratch->kept;
}

// False if memory runs out.
static bool begin_mask(Pass *pass) {
    BoughMixRoom *room = room_of(pass->scratch);
    if (!room) return false;
    BoughMap *masked = pass->masked = &room->masked;
    if (!pass->mask++ && masked->count) {
        memset(masked->entries, 0, masked->capacity * sizeof *masked->entries);
        masked->count = 0;
    }
    for (size_t i = 0; i < bough_list_size(&pass->layer->mask); i++) {
        const BoughObject *node = bough_weak_target(bough_list_items(&pass->layer->mask)[i]);
        if (node && !note_masked(pass, node, true)) return false;
    }
    return true;
}

static bool is_in_mask(const Pass *pass, const BoughObject *target) {
    const BoughNode *node = bough_cast(BoughNode, target), *known = node;
    bool within = false;
    for (; known; known = known->parent) {
        const BoughMapEntry *entry = bough_map_find(pass->masked, known);
        if (!entry || entry->number / 2 != pass->mask) continue;
        within = entry->number % 2;
        break;
    }
    for (; node != known; node = node->parent) note_masked(pass, node, within);
    return within;
}

static void blend_track(const Pass *pass, const BoughMixTrack *track) {
    Buffers buffers = pass->buffers;
    BoughLayerMode mode = pass->layer->mode;
    bool stays = track->link == pass->mixer->motion_root;
    if (mode == BOUGH_LAYER_ADD || stays)
        sample(pass->tables, track, buffers.rest, pass->bound->plan->start, buffers.reference);
    BoughFieldChannel part = sample(pass->tables, track, buffers.rest, pass->time, buffers.sampled);
    for (size_t i = 0; i < track->channel_count; i++) {
        BoughMixChannel *channel = &pass->tables->channels.items[track->channels[i]];
        if (stays)
            bough_keep_in_place(pass->mixer, bough_joint_part_of(channel->channel.field),
                                buffers.reference + channel->first,
                                buffers.sampled + channel->first);
        bool whole = part.component < 0 || (size_t)part.component >= channel->width;
        bool rotation = whole && bough_channel_is_rotation(channel->channel);
        size_t first = channel->first + (whole ? 0 : (size_t)part.component);
        size_t end = first + (whole ? channel->width : 1), step = rotation ? 4 : 1;
        channel->driven = true;
        for (size_t at = first; at < end; at += step) {
            float share = pass->weight;
            if (mode == BOUGH_LAYER_MIX) {
                for (size_t k = 0; k < step; k++) buffers.mixed[at + k] += pass->weight;
                share /= buffers.mixed[at];
            }
            if (mode == BOUGH_LAYER_ADD)
                add(buffers.pose + at, buffers.sampled + at, buffers.reference + at, step, rotation,
                    share);
            else
                blend(buffers.pose + at, buffers.sampled + at, step, rotation, share);
        }
    }
}

static void blend_tracks(const Pass *pass) {
    for (size_t i = pass->bound->first_track; i < pass->bound->end_track; i++) {
        const BoughMixTrack *track = &pass->tables->tracks.items[i];
        if (!track->controller->timing.active ||
            (pass->has_mask && !is_in_mask(pass, track->target)))
            continue;
        if (track->channel_count)
            blend_track(pass, track);
        else if (pass->weight >= 0.5F &&
                 bough_can_be_track(track->controller)) // nothing to blend, as with a flip
            bough_controller_apply(track->controller, track->target, pass->time);
    }
}

// Where the plan's target goes in the pose, in steps of four floats; SIZE_MAX if nowhere.
static inline size_t place_of(const Pass *pass, size_t target) {
    uint32_t joint = pass->bound->joints[target];
    if (joint == BOUGH_NO_JOINT ||
        (pass->has_mask &&
         !is_in_mask(pass, bough_weak_target(bough_list_items(&pass->mixer->undo_joints)[joint]))))
        return SIZE_MAX;
    return (size_t)joint * BOUGH_JOINT_PARTS;
}

static inline Float4 lerp(Float4 from, Float4 to, Float4 share) {
    return f4_choose(share >= 1, to, from + (to - from) * share);
}

// For the first mix layer, and one that covers all: no arithmetic is needed.
static void put_dense(const Pass *pass) {
    const BoughPlanTarget *targets = pass->bound->plan->targets;
    const uint32_t *joints = pass->bound->joints;
    const Float4 *values = pass->values, weight = f4_all(pass->weight);
    Float4 *pose = (Float4 *)pass->buffers.pose, *mixed = (Float4 *)pass->buffers.mixed;
    for (size_t i = 0, count = pass->bound->plan->target_count; i < count; i++) {
        if (joints[i] == BOUGH_NO_JOINT) continue;
        size_t first = (size_t)joints[i] * BOUGH_JOINT_PARTS;
        unsigned parts = targets[i].parts;
#pragma GCC unroll 3
        for (size_t part = 0; part < BOUGH_JOINT_PARTS; part++) {
            if (!(parts >> part & 1)) continue;
            pose[first + part] = values[i * BOUGH_JOINT_PARTS + part];
            mixed[first + part] = weight;
        }
    }
}

static void blend_dense(const Pass *pass) {
    const BoughClipPlan *plan = pass->bound->plan;
    Float4 *pose = (Float4 *)pass->buffers.pose, *mixed = (Float4 *)pass->buffers.mixed;
    const Float4 *values = pass->values, weight = f4_all(pass->weight);
    bool mixes = pass->layer->mode == BOUGH_LAYER_MIX;
    BoughSlerpQueue queue;
    queue.count = 0;
    for (size_t i = 0, count = plan->target_count; i < count; i++) {
        size_t first = place_of(pass, i);
        unsigned parts = first == SIZE_MAX ? 0 : plan->targets[i].parts;
#pragma GCC unroll 3
        for (size_t part = 0; part < BOUGH_JOINT_PARTS; part++) {
            if (!(parts >> part & 1)) continue;
            Float4 *at = &pose[first + part], value = values[i * BOUGH_JOINT_PARTS + part];
            Float4 share = mixes ? weight / (mixed[first + part] += weight) : weight;
            if (part != BOUGH_JOINT_ROTATION)
                *at = lerp(*at, value, share);
            else if (share[0] >= 1 || bough_lane_bits(*at == value) == 15)
                *at = value;
            else
                bough_slerp_later(&queue, *at, value, share[0], at);
        }
    }
    bough_slerp_flush(&queue);
}

static void add_dense(const Pass *pass) {
    const BoughClipPlan *plan = pass->bound->plan;
    bough_plan_sample(plan, plan->start, pass->places, pass->references);
    for (size_t i = 0; i < plan->target_count; i++) {
        size_t first = place_of(pass, i);
        for (size_t part = 0; first != SIZE_MAX && part < BOUGH_JOINT_PARTS; part++) {
            size_t own = i * BOUGH_JOINT_PARTS + part;
            if (plan->targets[i].parts >> part & 1)
                add(pass->buffers.pose + 4 * (first + part), (const float *)&pass->values[own],
                    (const float *)&pass->references[own], 3, part == BOUGH_JOINT_ROTATION,
                    pass->weight);
        }
    }
}

static float weight_of(const BoughLayer *layer, const BoughClipPlan *plan, double now) {
    if (!plan || !plan->track_count || !layer->clip->base.timing.active) return 0;
    return bough_layer_weight_within(layer, now, plan->start, plan->end);
}

static void sample_layer(Pass *pass, double now) {
    const BoughClipPlan *plan = pass->bound->plan;
    BoughTiming timing = bough_layer_timing(pass->layer);
    pass->time =
        bough_control_time(&timing, plan->start, plan->end, bough_layer_input(pass->layer, now));
    bough_plan_sample(plan, pass->time, pass->places, pass->values);
}

static void blend_layer(Pass *pass, double now) {
    const BoughLayer *layer = pass->layer;
    pass->weight = weight_of(layer, pass->bound->plan, now);
    pass->has_mask = bough_list_size(&layer->mask);
    if (!(pass->weight > 0) || (pass->has_mask && !begin_mask(pass))) return;
    sample_layer(pass, now);
    bool mixes = layer->mode == BOUGH_LAYER_MIX;
    if (layer->mode == BOUGH_LAYER_ADD)
        add_dense(pass);
    else if (!pass->has_mask && (mixes ? !pass->has_mixed : pass->weight >= 1))
        put_dense(pass);
    else
        blend_dense(pass);
    pass->has_mixed |= mixes;
    pass->is_light |= mixes && pass->weight < 1;
    blend_tracks(pass);
}

static void blend_layers(Pass *pass, bool mix_layers, double now) {
    for (size_t i = 0; i < pass->tables->layer_count; i++) {
        pass->layer = bough_list_items(&pass->mixer->layers)[i];
        pass->bound = &pass->tables->layers[i];
        if ((pass->layer->mode == BOUGH_LAYER_MIX) == mix_layers) blend_layer(pass, now);
    }
}

// Gives the rest values what the mix layers' weights leave of 1.
static void make_up_weight(const Pass *pass) {
    Buffers buffers = pass->buffers;
    Float4 *pose = (Float4 *)buffers.pose;
    const Float4 *rest = (Float4 *)buffers.rest, *mixed = (Float4 *)buffers.mixed;
    BoughSlerpQueue queue;
    queue.count = 0;
    for (size_t at = 0; at < pass->tables->joint_width / 4; at++) {
        Mask4 short_of_one = (mixed[at] > 0) & (mixed[at] < 1);
        if (!bough_lane_bits(short_of_one)) continue;
        if (at % BOUGH_JOINT_PARTS != BOUGH_JOINT_ROTATION)
            pose[at] = f4_choose(short_of_one, lerp(pose[at], rest[at], 1 - mixed[at]), pose[at]);
        else if (short_of_one[0])
            bough_slerp_later(&queue, pose[at], rest[at], 1 - mixed[at][0], &pose[at]);
    }
    bough_slerp_flush(&queue);
    for (size_t i = 0; i < pass->tables->channels.count; i++) {
        const BoughMixChannel *channel = &pass->tables->channels.items[i];
        if (channel->is_joint) continue;
        bool rotation = bough_channel_is_rotation(channel->channel);
        size_t step = rotation ? 4 : 1;
        for (size_t at = channel->first; at < channel->first + channel->width; at += step)
            if (buffers.mixed[at] > 0 && buffers.mixed[at] < 1)
                blend(buffers.pose + at, buffers.rest + at, step, rotation, 1 - buffers.mixed[at]);
    }
}

// False if memory runs out.
static bool lay_out(Pass *pass) {
    _Static_assert(sizeof(BoughKeyPlace) <= sizeof(Float4), "it takes the room of one");
    size_t each = pass->tables->width / 4 + 1,
           dense = pass->tables->most_targets * BOUGH_JOINT_PARTS;
    size_t count = 5 * each + 2 * dense + pass->tables->most_timelines;
    Float4 *next = pass->scratch->floats;
    if (count > BOUGH_COUNT_OF(pass->scratch->floats)) {
        BoughMixRoom *room = room_of(pass->scratch);
        if (!room || !BOUGH_RESERVE(room->floats, count)) return false;
        next = room->floats.items;
    }
    float **buffers[] = {&pass->buffers.rest, &pass->buffers.pose, &pass->buffers.sampled,
                         &pass->buffers.reference, &pass->buffers.mixed};
    for (size_t i = 0; i < BOUGH_COUNT_OF(buffers); i++, next += each) *buffers[i] = (float *)next;
    pass->values = next;
    pass->references = next + dense;
    pass->places = (BoughKeyPlace *)(next + 2 * dense);
    return true;
}

static void read_rest(const Pass *pass) {
    Float4 *rest = (Float4 *)pass->buffers.rest;
    void *const *joints = bough_list_items(&pass->mixer->undo_joints);
    for (size_t i = 0, count = bough_list_size(&pass->mixer->undo_joints); i < count; i++) {
        BoughNode *node = (BoughNode *)((const BoughWeak *)joints[i])->object;
#pragma GCC unroll 3
        for (BoughJointPart part = 0; part < BOUGH_JOINT_PARTS; part++)
            *rest++ = f4_load(bough_joint_member(node, part));
    }
    for (size_t i = 0; i < pass->tables->channels.count; i++) {
        BoughMixChannel *channel = &pass->tables->channels.items[i];
        bough_channel_read(channel->channel, channel->object->object,
                           pass->buffers.rest + channel->first, channel->width);
        channel->driven = false;
    }
}

static void write_channels(const Pass *pass, BoughUndo *undo) {
    for (size_t i = 0; i < pass->tables->channels.count; i++) {
        const BoughMixChannel *channel = &pass->tables->channels.items[i];
        if (channel->is_joint || !undo) continue;
        BoughUndo *rows = undo + (channel->first - pass->tables->joint_width);
        if (channel->driven)
            bough_undo_write(rows, channel->channel, channel->object->object,
                             pass->buffers.pose + channel->first, channel->width);
        else
            memset(rows, 0, channel->width * sizeof *rows);
        // It may be the timing of a clip or track that a later mixer plays.
        if (bough_is(channel->object->object, BOUGH_TYPE(BoughController)))
            bough_forget_checked_plans(pass->scratch);
    }
}

// Mostly one clip plays alone, and there is nothing to blend. It is then left in `pass`.
static bool find_lone_layer(Pass *pass, double now) {
    if (pass->tables->tracks.count) return false;
    for (size_t i = 0; i < pass->tables->layer_count; i++) {
        const BoughLayer *layer = bough_list_items(&pass->mixer->layers)[i];
        float weight = weight_of(layer, pass->tables->layers[i].plan, now);
        if (!(weight > 0)) continue;
        if (pass->layer || weight < 1 || layer->mode == BOUGH_LAYER_ADD ||
            bough_list_size(&layer->mask))
            return false;
        pass->layer = layer;
        pass->bound = &pass->tables->layers[i];
    }
    return pass->layer;
}

// For each joint, the target of the layer's plan that drives it. False if one has two.
static bool find_sources(const Pass *pass, uint32_t *sources) {
    memset(sources, 0xFF, pass->tables->joint_width / BOUGH_JOINT_WIDTH * sizeof *sources);
    const uint32_t *joints = pass->bound->joints;
    for (size_t i = 0, count = pass->bound->plan->target_count; i < count; i++) {
        if (joints[i] == BOUGH_NO_JOINT) continue;
        if (sources[joints[i]] != BOUGH_NO_JOINT) return false;
        sources[joints[i]] = (uint32_t)i;
    }
    return true;
}

void bough_mixer_pose(BoughMixer *mixer, BoughMixScratch *scratch, double time) {
    BoughUndo *undo;
    if (!bough_mixer_prepare(mixer, scratch, &undo)) return;
    Pass pass = {mixer, mixer->tables, .scratch = scratch};
    if (!lay_out(&pass)) return;
    uint32_t *sources = (uint32_t *)pass.buffers.mixed;
    if (find_lone_layer(&pass, time) && find_sources(&pass, sources)) {
        sample_layer(&pass, time);
        bough_mixer_put_joints(mixer, pass.bound->plan, sources, pass.values);
        return;
    }
    bough_mixer_catch_up(mixer);
    read_rest(&pass);
    size_t size = pass.tables->width * sizeof(float);
    memcpy(pass.buffers.pose, pass.buffers.rest, size);
    memset(pass.buffers.mixed, 0, size);
    blend_layers(&pass, true, time);
    if (pass.is_light) make_up_weight(&pass);
    blend_layers(&pass, false, time);
    bough_mixer_write_joints(mixer, (Float4 *)pass.buffers.rest, (Float4 *)pass.buffers.pose);
    write_channels(&pass, undo);
}
