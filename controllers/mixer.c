// Blending a mixer's layers into one pose.
#include "mixer_internal.h"

#include "common_internal.h"
#include "keyframe_internal.h"
#include "modifier_internal.h"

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

// Writes what the track gives into `out`, and returns the part of each channel that it drives.
// Keys are sampled directly; any other controller is run on the rest values, and read back.
static BoughChannel sample(const BoughMixer *mixer, const BoughMixTrack *track, const float *rest,
                           double time, float *out) {
    const BoughMixChannel *channels = mixer->channels.items, *first = &channels[track->channels[0]];
    BoughKeyframeController *keys = bough_cast(BoughKeyframeController, track->controller);
    if (keys && bough_keyframe_bind(keys, track->target) &&
        keys->channel.field == first->channel.field) {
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
    bough_controller_apply(track->controller, track->target, time);
    for (size_t i = 0; i < track->channel_count; i++) {
        const BoughMixChannel *channel = &channels[track->channels[i]];
        bough_channel_read(channel->channel, track->target, out + channel->first, channel->width);
        bough_channel_write(channel->channel, track->target, rest + channel->first, channel->width);
    }
    BoughChannel part = {NULL, -1};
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

static bool is_in_mask(const BoughLayer *layer, const BoughObject *target) {
    size_t count = bough_list_size(&layer->mask);
    for (const BoughNode *node = count ? bough_cast(BoughNode, target) : NULL; node;
         node = node->parent)
        for (size_t i = 0; i < count; i++)
            if (bough_weak_target(bough_list_items(&layer->mask)[i]) == &node->base.base)
                return true;
    return !count;
}

typedef struct Pass {
    BoughMixer *mixer;
    Buffers buffers;
    float *mixed; // for each number, the weight of the mix layers so far
    const BoughLayer *layer;
    double time, start;
    float weight;
} Pass;

static void blend_track(const Pass *pass, const BoughMixTrack *track) {
    Buffers buffers = pass->buffers;
    BoughLayerMode mode = pass->layer->mode;
    if (mode == BOUGH_LAYER_ADD)
        sample(pass->mixer, track, buffers.rest, pass->start, buffers.reference);
    BoughChannel part = sample(pass->mixer, track, buffers.rest, pass->time, buffers.sampled);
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
        double end;
        bough_controller_span(layer->clip, &pass->start, &end);
        pass->time = bough_control_time(&layer->clip->base.timing, pass->start, end,
                                        bough_layer_input(layer, now));
        for (const BoughMixTrack *track = mixer->tracks.items + first;
             track < mixer->tracks.items + first + count; track++) {
            if (!track->target || !track->controller->timing.active ||
                !is_in_mask(layer, track->target))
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
    if (!bough_mixer_bind(mixer)) return;
    size_t width = mixer->width;
    BoughUndo *undo = bough_undo_rows(&mixer->base, width);
    if (width && !undo) return;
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

static void restore(BoughController *controller, BoughObject *target) {
    (void)target;
    BoughMixer *mixer = (BoughMixer *)controller;
    // One that was loaded or cloned in mid-play has its undo rows, but no tables yet.
    if (!mixer->base.undo || (!mixer->buffers && !bough_mixer_bind(mixer))) return;
    BoughUndo *undo = bough_undo_rows_left(&mixer->base, mixer->width);
    for (size_t i = 0; undo && i < mixer->channels.count; i++) {
        const BoughMixChannel *channel = &mixer->channels.items[i];
        if (channel->object->object)
            bough_undo_restore(undo + channel->first, channel->channel, channel->object->object,
                               channel->width);
    }
}

// The undo rows mean nothing for other layers, so they are used up now.
static void layers_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    BoughMixer *mixer = (BoughMixer *)object;
    if (mixer->buffers) restore(&mixer->base.base, NULL);
    bough_undo_rows(&mixer->base, 0);
    bough_mixer_unbind(mixer);
}

static void finalize(BoughObject *object) {
    BoughMixer *mixer = (BoughMixer *)object;
    bough_mixer_unbind(mixer);
    bough_free(mixer->tracks.items);
    bough_free(mixer->channels.items);
}

BOUGH_DEFINE_TYPE(BoughMixer, BoughModifier, .help = "Plays and blends clips", .finalize = finalize,
                  .methods = &(const BoughControllerMethods){.apply = apply,
                                                             .restore = restore,
                                                             .drives = bough_drives_nothing,
                                                             .stage = BOUGH_STAGE_CLIPS},
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughMixer, layers, LIST, BoughLayer,
                                                .changed = layers_changed,
                                                .help = "One for each clip that plays")));

BoughMixer *bough_node_mixer(BoughNode *node) {
    const BoughList *controllers = bough_controllers_of(node);
    for (size_t i = 0; i < bough_list_size(controllers); i++)
        if (bough_is(bough_list_items(controllers)[i], BOUGH_TYPE(BoughMixer)))
            return bough_list_items(controllers)[i];
    return bough_new_controller(node, BOUGH_TYPE(BoughMixer), NULL);
}

static void fade_out(BoughMixer *mixer, const BoughLayer *kept, bool mix_only, double now,
                     double fade) {
    for (size_t i = bough_list_size(&mixer->layers); i--;) {
        BoughLayer *layer = bough_list_items(&mixer->layers)[i];
        if (layer == kept || (mix_only && layer->mode != BOUGH_LAYER_MIX)) continue;
        if (!(fade > 0) || bough_layer_has_faded_out(layer, now))
            bough_list_remove(mixer, "layers", i, NULL);
        else
            bough_layer_fade(layer, now, 0, fade);
    }
}

BoughLayer *bough_mixer_play(BoughMixer *mixer, BoughClip *clip, const BoughPlayOptions *options,
                             BoughError *error) {
    BoughPlayOptions how = options ? *options : (BoughPlayOptions){0};
    restore(&mixer->base.base, NULL);
    BoughLayer *layer = bough_object_new(BOUGH_TYPE(BoughLayer), error);
    bool ok = layer && bough_set_link(layer, "clip", clip, error) &&
              bough_set_number(layer, "mode", how.mode, error) &&
              bough_list_append(mixer, "layers", layer, error);
    bough_release(layer);
    if (!ok) return NULL;
    layer->since = how.now;
    if (how.fade > 0) {
        layer->fade_to = 0;
        bough_layer_fade(layer, how.now, 1, how.fade);
    }
    if (how.mode == BOUGH_LAYER_MIX && !how.keep_others)
        fade_out(mixer, layer, true, how.now, how.fade);
    for (size_t i = bough_list_size(&mixer->layers); i--;)
        if (bough_layer_has_faded_out(bough_list_items(&mixer->layers)[i], how.now))
            bough_list_remove(mixer, "layers", i, NULL);
    return layer;
}

void bough_mixer_stop(BoughMixer *mixer, double now, double fade) {
    restore(&mixer->base.base, NULL);
    fade_out(mixer, NULL, false, now, fade);
}
