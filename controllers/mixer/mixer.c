// Blending a mixer's layers into one pose.
#include "mixer_internal.h"

#include "../object/clone.h"
#include "../object/containers/map_internal.h"
#include "common_internal.h"
#include "keyframe_internal.h"

// Each has a place for every channel.
typedef struct Buffers {
    float *rest;      // what the fields hold without any clip
    float *pose;      // the blend so far
    float *sampled;   // what the present track gives
    float *reference; // what it gives at its clip's start, for an additive layer
} Buffers;

static void copy(float *to, const float *from, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] = from[i];
}

// Runs the track on the rest values, reads the result into `out`, and puts them back.
static void run_and_read(const BoughMixer *mixer, const BoughMixTrack *track, const float *rest,
                         double time, float *out) {
    const BoughControllerMethods *methods = bough_methods(track->controller);
    // A clip that is attached runs its tracks too, and needs what they have noted for `restore`.
    bool borrowed = methods->restore && ((BoughController *)track->controller->owner)->owner;
    BoughController *controller =
        borrowed ? bough_clone(track->controller, NULL, NULL) : track->controller;
    if (controller) bough_controller_apply(controller, track->target, time);
    for (size_t i = 0; i < track->channel_count; i++) {
        const BoughMixChannel *channel = &mixer->channels.items[track->channels[i]];
        bough_channel_read(channel->channel, track->target, out + channel->first, channel->width);
    }
    if (controller && methods->restore) methods->restore(controller, track->target);
    for (size_t i = 0; i < track->channel_count; i++) {
        const BoughMixChannel *channel = &mixer->channels.items[track->channels[i]];
        bough_channel_write(channel->channel, track->target, rest + channel->first, channel->width);
    }
    if (borrowed) bough_release(controller);
}

// Writes what the track gives into `out`, and returns the part of each channel that it drives.
static BoughFieldChannel sample(const BoughMixer *mixer, const BoughMixTrack *track,
                                const float *rest, double time, float *out) {
    const BoughMixChannel *first = &mixer->channels.items[track->channels[0]];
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
    run_and_read(mixer, track, rest, time, out);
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
    Buffers buffers;
    float *mixed; // for each number, the weight of the mix layers so far
    const BoughLayer *layer;
    double time, start;
    float weight;
    size_t mask; // counts the layers so far that have one
} Pass;

// The mixer's `masked` holds, for each node met in this frame, twice the number of the last mask
// that it was tested against, plus 1 if it was within that. So no path is climbed twice.
static bool note_masked(const Pass *pass, const void *node, bool within) {
    BoughMapEntry *entry = bough_map_entry(&pass->mixer->masked, node);
    if (entry) entry->number = 2 * pass->mask + within;
    return entry != NULL;
}

// False if memory runs out.
static bool begin_mask(Pass *pass) {
    BoughMap *masked = &pass->mixer->masked;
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
        const BoughMapEntry *entry = bough_map_find(&pass->mixer->masked, known);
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
    if (mode == BOUGH_LAYER_ADD)
        sample(pass->mixer, track, buffers.rest, pass->start, buffers.reference);
    BoughFieldChannel part = sample(pass->mixer, track, buffers.rest, pass->time, buffers.sampled);
    for (size_t i = 0; i < track->channel_count; i++) {
        BoughMixChannel *channel = &pass->mixer->channels.items[track->channels[i]];
        bool whole = part.component < 0 || (size_t)part.component >= channel->width;
        bool rotation = whole && bough_channel_is_rotation(channel->channel);
        size_t first = channel->first + (whole ? 0 : (size_t)part.component);
        size_t end = first + (whole ? channel->width : 1), step = rotation ? 4 : 1;
        channel->driven = true;
        for (size_t at = first; at < end; at += step) {
            float share = pass->weight;
            if (mode == BOUGH_LAYER_MIX) {
                for (size_t k = 0; k < step; k++) pass->mixed[at + k] += pass->weight;
                share /= pass->mixed[at];
            }
            if (mode == BOUGH_LAYER_ADD)
                add(buffers.pose + at, buffers.sampled + at, buffers.reference + at, step, rotation,
                    share);
            else
                blend(buffers.pose + at, buffers.sampled + at, step, rotation, share);
        }
    }
}

static void blend_layers(Pass *pass, bool mix_layers, double now) {
    const BoughMixer *mixer = pass->mixer;
    for (size_t l = 0, first = 0, count; l < bough_list_size(&mixer->layers); l++, first += count) {
        const BoughLayer *layer = pass->layer = bough_list_items(&mixer->layers)[l];
        count = bough_list_size(bough_layer_tracks(layer));
        pass->weight = bough_layer_weight(layer, now);
        if (!count || (layer->mode == BOUGH_LAYER_MIX) != mix_layers || !(pass->weight > 0) ||
            !layer->clip->base.timing.active)
            continue;
        bool has_mask = bough_list_size(&layer->mask);
        if (has_mask && !begin_mask(pass)) continue;
        double end;
        bough_controller_span(layer->clip, &pass->start, &end);
        pass->time = bough_control_time(&layer->clip->base.timing, pass->start, end,
                                        bough_layer_input(layer, now));
        for (const BoughMixTrack *track = mixer->tracks.items + first;
             track < mixer->tracks.items + first + count; track++) {
            if (!track->target || !track->controller->timing.active ||
                (has_mask && !is_in_mask(pass, track->target)))
                continue;
            if (track->channel_count)
                blend_track(pass, track);
            else if (pass->weight >= 0.5F &&
                     bough_can_be_track(track->controller)) // nothing to blend, as with a flip
                bough_controller_apply(track->controller, track->target, pass->time);
        }
    }
}

// Gives the rest values what the mix layers' weights leave of 1.
static void make_up_weight(const Pass *pass) {
    for (size_t i = 0; i < pass->mixer->channels.count; i++) {
        const BoughMixChannel *channel = &pass->mixer->channels.items[i];
        bool rotation = bough_channel_is_rotation(channel->channel);
        size_t step = rotation ? 4 : 1;
        for (size_t at = channel->first; at < channel->first + channel->width; at += step)
            if (pass->mixed[at] > 0 && pass->mixed[at] < 1)
                blend(pass->buffers.pose + at, pass->buffers.rest + at, step, rotation,
                      1 - pass->mixed[at]);
    }
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    (void)target;
    BoughMixer *mixer = (BoughMixer *)controller;
    BoughUndo *undo;
    if (!bough_mixer_prepare(mixer, &undo)) return;
    size_t width = mixer->width;
    float *next = mixer->buffers;
    Pass pass = {
        mixer, {next, next + width, next + 2 * width, next + 3 * width}, .mixed = next + 4 * width};
    for (size_t i = 0; i < mixer->channels.count; i++) {
        BoughMixChannel *channel = &mixer->channels.items[i];
        bough_channel_read(channel->channel, channel->object->object,
                           pass.buffers.rest + channel->first, channel->width);
        channel->driven = false;
    }
    copy(pass.buffers.pose, pass.buffers.rest, width);
    memset(pass.mixed, 0, width * sizeof(float));
    blend_layers(&pass, true, time);
    make_up_weight(&pass);
    blend_layers(&pass, false, time);
    for (size_t i = 0; undo && i < mixer->channels.count; i++) {
        const BoughMixChannel *channel = &mixer->channels.items[i];
        if (channel->driven)
            bough_undo_write(undo + channel->first, channel->channel, channel->object->object,
                             pass.buffers.pose + channel->first, channel->width);
        else
            memset(undo + channel->first, 0, channel->width * sizeof *undo);
    }
}

static void record_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    bough_mixer_unbind((BoughMixer *)object);
    ((BoughMixer *)object)->withdrawn = false;
}

static void finalize(BoughObject *object) {
    BoughMixer *mixer = (BoughMixer *)object;
    bough_mixer_unbind(mixer);
    bough_free(mixer->tracks.items);
    bough_free(mixer->channels.items);
    bough_free(mixer->masked.entries);
}

BOUGH_DEFINE_TYPE(
    BoughMixer, BoughModifier, .help = "Plays and blends clips", .finalize = finalize,
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .restore = bough_mixer_restore,
                                               .drives = bough_drives_nothing,
                                               .stage = BOUGH_STAGE_CLIPS},
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughMixer, layers, LIST, BoughLayer,
                         .changed = bough_mixer_layers_changed,
                         .help = "One for each clip that plays"),
        BOUGH_ADDED_FIELD(BoughMixer, undo_targets, WEAK_LIST, .target = &BoughObject_type,
                          .changed = record_changed,
                          .help = "Kept by the mixer: the objects that `undo` is of"),
        BOUGH_ADDED_FIELD(BoughMixer, undo_fields, TEXT, .changed = record_changed,
                          .help = "Kept by the mixer: for each of those, a field and its rows")));
