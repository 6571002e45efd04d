// A layer's time and weight.
#include "mixer_internal.h"

#define LAYER_FIELD(member, ...) BOUGH_FIELD(BoughLayer, member, __VA_ARGS__)

BOUGH_DEFINE_TYPE(
    BoughLayer, BoughObject, .help = "A clip that is playing in a mixer",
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
                    .help = "Kept by the mixer: how far events have fired; unset means `offset`")));

static float fade_at(const BoughLayer *layer, double now) {
    double passed = now - layer->fade_start;
    if (passed >= layer->fade_duration) return layer->fade_to;
    if (passed <= 0) return layer->fade_from;
    return layer->fade_from +
           (layer->fade_to - layer->fade_from) * (float)(passed / layer->fade_duration);
}

float bough_layer_weight(const BoughLayer *layer, double now) {
    return layer->weight * fade_at(layer, now);
}

double bough_layer_time(const BoughLayer *layer, double now) {
    double input = bough_layer_input(layer, now);
    return layer->clip ? bough_controller_time(layer->clip, input) : input;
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
