// A layer's time and weight.
#include "mixer_internal.h"

#define LAYER_FIELD(member, ...) BOUGH_FIELD(BoughLayer, member, __VA_ARGS__)

static void targets_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughLayer *)object)->revision++;
}

// A clip that is played on targets of the layer's own is not tied to any nodes.
static bool shares_field(const BoughObject *object, const BoughField *field) {
    return field->offset == offsetof(BoughLayer, clip) && !(field->flags & BOUGH_FIELD_COLD) &&
           ((const BoughLayer *)object)->track_targets;
}

BOUGH_DEFINE_TYPE(
    BoughLayer, BoughObject, .help = "A clip that is playing in a mixer",
    .layout = &(const BoughTypeLayout){.shares_field = shares_field},
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughLayer, clip, LINK, BoughClip, .help = "What plays"),
        BOUGH_CHOICE_FIELD(BoughLayer, mode, BOUGH_CHOICES("mix", "over", "add"),
                           .help = "Averaged with others, laid over them, or added to them"),
        LAYER_FIELD(weight, .initial = {1}, .help = "How much it counts"),
        BOUGH_LINK_FIELD(BoughLayer, mask, WEAK_LIST, BoughNode,
                         .help = "If any, it drives only these nodes and what is below them"),
        LAYER_FIELD(since, .help = "The scene time at which the clip is at `offset`"),
        LAYER_FIELD(offset, .help = "Seconds into the clip"),
        LAYER_FIELD(speed, .initial = {1}, .help = "0 pauses; less plays backwards"),
        LAYER_FIELD(fade_start, .help = "The scene time at which the fade begins"),
        LAYER_FIELD(fade_duration, .help = "Seconds"),
        LAYER_FIELD(fade_from, .initial = {1}, .help = "The factor on the weight before the fade"),
        LAYER_FIELD(fade_to, .initial = {1}, .help = "The factor after it"),
        LAYER_FIELD(events_until, .flags = BOUGH_FIELD_OPTIONAL,
                    .help = "Kept by the mixer: how far events have fired; unset means `offset`"),
        BOUGH_ADDED_FIELD(BoughLayer, at_end, CHOICE,
                          .choices = BOUGH_CHOICES("as_clip", "clamp", "wrap", "cycle", "once"),
                          .help = "In place of the clip's `repeat`; `once` ends with the clip"),
        BOUGH_ADDED_FIELD(BoughLayer, until, DOUBLE, .flags = BOUGH_FIELD_OPTIONAL,
                          .help = "The scene time at which it starts to fade out for good"),
        BOUGH_ADDED_FIELD(BoughLayer, fade_out, DOUBLE,
                          .help = "Seconds, from `until` or up to the end of `once`"),
        BOUGH_ADDED_FIELD(BoughLayer, originals, WEAK_LIST, .target = &BoughObject_type,
                          .changed = targets_changed,
                          .help = "Kept by the mixer: the clip's targets, if it drives others"),
        BOUGH_ADDED_FIELD(BoughLayer, targets, WEAK_LIST, .target = &BoughObject_type,
                          .changed = targets_changed,
                          .help = "Kept by the mixer: what it drives in place of those"),
        BOUGH_ADDED_FIELD(BoughLayer, track_targets, ARRAY, .element = BOUGH_ELEMENT_UINT,
                          .width = 1, .changed = targets_changed,
                          .help = "Kept by the mixer: for each track, its place in those lists")));

static float fade_at(const BoughLayer *layer, double now) {
    double passed = now - layer->fade_start;
    if (passed >= layer->fade_duration) return layer->fade_to;
    if (passed <= 0) return layer->fade_from;
    return layer->fade_from +
           (layer->fade_to - layer->fade_from) * (float)(passed / layer->fade_duration);
}

// What is left of a fade that is over in `seconds`.
static float share_left(const BoughLayer *layer, double seconds) {
    return !(seconds > 0) ? 0 : seconds >= layer->fade_out ? 1 : (float)(seconds / layer->fade_out);
}

static float share_before_until(const BoughLayer *layer, double now) {
    return now >= layer->until ? share_left(layer, layer->until + fmax(layer->fade_out, 0) - now)
                               : 1;
}

// The seconds are the clip's, so a layer that is paused keeps its weight.
static float share_of_once(const BoughLayer *layer, double now, double start, double end) {
    if (layer->at_end != BOUGH_LAYER_ONCE || !layer->clip) return 1;
    const BoughTiming *timing = &layer->clip->base.timing;
    double time = timing->frequency * bough_layer_input(layer, now) + timing->phase;
    bool backwards = (timing->frequency < 0) != (layer->speed < 0);
    return share_left(layer, (backwards ? time - start : end - time) / fabs(timing->frequency));
}

static float share_of_once_now(const BoughLayer *layer, double now) {
    double start = 0, end = 0;
    if (layer->at_end == BOUGH_LAYER_ONCE && layer->clip)
        bough_controller_span(layer->clip, &start, &end);
    return share_of_once(layer, now, start, end);
}

float bough_layer_standing_weight(const BoughLayer *layer, double now) {
    return layer->weight * fade_at(layer, now) * share_before_until(layer, now);
}

float bough_layer_weight_within(const BoughLayer *layer, double now, double start, double end) {
    return bough_layer_standing_weight(layer, now) * share_of_once(layer, now, start, end);
}

float bough_layer_weight(const BoughLayer *layer, double now) {
    return bough_layer_standing_weight(layer, now) * share_of_once_now(layer, now);
}

void bough_layer_list_fades(const BoughLayer *layer, double fades[BOUGH_LAYER_FADES][2]) {
    double out = fmax(layer->fade_out, 0), start = NAN, end = NAN;
    fades[0][0] = layer->fade_start;
    fades[0][1] = layer->fade_start + fmax(layer->fade_duration, 0);
    fades[1][0] = layer->until;
    fades[1][1] = layer->until + out;
    fades[2][0] = fades[2][1] = NAN;
    if (layer->at_end != BOUGH_LAYER_ONCE || !layer->clip) return;
    bough_controller_span(layer->clip, &start, &end);
    const BoughTiming *timing = &layer->clip->base.timing;
    bool backwards = (timing->frequency < 0) != (layer->speed < 0);
    double input = ((backwards ? start : end) - timing->phase) / timing->frequency;
    fades[2][1] = layer->since + (input - layer->offset) / layer->speed;
    fades[2][0] = fades[2][1] - out / fabs(layer->speed);
}

bool bough_layer_has_ended(const BoughLayer *layer, double now) {
    return (layer->fade_to == 0 && now >= layer->fade_start + layer->fade_duration) ||
           share_before_until(layer, now) == 0 || share_of_once_now(layer, now) == 0;
}

BoughTiming bough_layer_timing(const BoughLayer *layer) {
    BoughTiming timing = layer->clip->base.timing;
    if (layer->at_end == BOUGH_LAYER_ONCE)
        timing.repeat = BOUGH_REPEAT_CLAMP;
    else if (layer->at_end != BOUGH_LAYER_AS_CLIP)
        timing.repeat = (BoughRepeat)(layer->at_end - BOUGH_LAYER_CLAMP);
    return timing;
}

double bough_layer_time(const BoughLayer *layer, double now) {
    double input = bough_layer_input(layer, now), start, end;
    if (!layer->clip) return input;
    BoughTiming timing = bough_layer_timing(layer);
    bough_controller_span(layer->clip, &start, &end);
    return bough_control_time(&timing, start, end, input);
}

BoughObject *bough_layer_target(const BoughLayer *layer, size_t track) {
    const BoughController *controller =
        layer->clip ? bough_list_item(&layer->clip->tracks, track) : NULL;
    if (!controller) return NULL;
    if (!layer->track_targets) return bough_weak_target(controller->target);
    if (track >= bough_array_rows(layer->track_targets)) return NULL;
    const uint32_t *places = bough_array_data(layer->track_targets);
    return bough_weak_target(bough_list_item(&layer->targets, places[track]));
}

void bough_layer_fade(BoughLayer *layer, double now, float to, double duration) {
    bool never_faded = layer->fade_duration == 0 && layer->fade_start == 0;
    layer->fade_from = never_faded ? layer->fade_to : fade_at(layer, now);
    layer->fade_to = to;
    layer->fade_start = now;
    layer->fade_duration = duration;
}

void bough_layer_set_speed(BoughLayer *layer, double now, double speed) {
    if (isnan(layer->events_until)) layer->events_until = layer->offset;
    layer->offset = bough_layer_input(layer, now);
    layer->since = now;
    layer->speed = speed;
}

void bough_layer_seek(BoughLayer *layer, double now, double clip_time) {
    layer->offset = layer->events_until = clip_time;
    layer->since = now;
}
