// A layer's time, weight and events.
#include "mixer_internal.h"

enum {
    MOST_LOOPS = 65536
};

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

// A place on a clip's timeline with its loops laid end to end. Both ends of a frame are split by
// one formula and events are compared with the parts, so rounding can neither lose nor repeat one.
typedef struct Place {
    double loop, part;
    size_t event; // orders the events of one moment
} Place;

typedef struct Timeline {
    const BoughClip *clip;
    double start, length;
    bool repeats;
} Timeline;

static Place place_at(const Timeline *line, double input) {
    const BoughTiming *timing = &line->clip->base.timing;
    double since_start = timing->frequency * input + timing->phase - line->start;
    double loop = line->repeats ? floor(since_start / line->length) : 0;
    if (!line->repeats) return (Place){0, since_start, 0};
    return (Place){loop, fmin(fmax(since_start - loop * line->length, 0), line->length), 0};
}

// Where in `loop` the event falls; NaN if it does not.
static double part_of_event(const Timeline *line, double loop, size_t index) {
    double part =
        ((BoughClipEvent *)bough_list_items(&line->clip->events)[index])->time - line->start;
    if (part < 0 || part > line->length) return NAN;
    if (!line->repeats || line->clip->base.timing.repeat != BOUGH_REPEAT_CYCLE) return part;
    if (fmod(loop, 2) != 0) part = line->length - part;
    // A turning point belongs to two loops, and counts for the one nearer to loop 0.
    return (part == 0 && loop > 0) || (part == line->length && loop < 0) ? (double)NAN : part;
}

// `way` is 1 forwards and -1 backwards.
static bool is_before(Place a, Place b, double way) {
    if (a.loop != b.loop) return way * a.loop < way * b.loop;
    return a.part != b.part ? way * a.part < way * b.part : a.event < b.event;
}

static void fire_events(const BoughLayer *layer, double from_input, double to_input,
                        BoughEventHandler *handler, void *context) {
    Timeline line = {.clip = layer->clip};
    double end;
    bough_controller_span(layer->clip, &line.start, &end);
    line.length = end - line.start;
    line.repeats = layer->clip->base.timing.repeat != BOUGH_REPEAT_CLAMP && line.length > 0 &&
                   isfinite(line.length);
    Place at = place_at(&line, from_input), to = place_at(&line, to_input);
    double way = is_before(to, at, 1) ? -1 : 1, first_loop = at.loop;
    for (int passed = 0; passed <= MOST_LOOPS && passed <= fabs(to.loop - first_loop);) {
        double loop = first_loop + way * passed;
        Place next = to;
        for (size_t i = 0; i < bough_list_size(&layer->clip->events); i++) {
            Place place = {loop, part_of_event(&line, loop, i), i};
            if (!isnan(place.part) && !is_before(place, at, way) && is_before(place, next, way))
                next = place;
        }
        if (is_before(next, to, way)) {
            handler(context, layer, bough_list_items(&layer->clip->events)[next.event]);
            at = (Place){next.loop, next.part, next.event + 1};
        } else {
            passed++;
        }
    }
}

void bough_mixer_poll_events(BoughMixer *mixer, double now, BoughEventHandler *handler,
                             void *context) {
    for (size_t i = 0; i < bough_list_size(&mixer->layers); i++) {
        BoughLayer *layer = bough_list_items(&mixer->layers)[i];
        double from = isnan(layer->events_until) ? layer->offset : layer->events_until;
        layer->events_until = bough_layer_input(layer, now);
        if (layer->clip && bough_list_size(&layer->clip->events) &&
            !bough_layer_has_faded_out(layer, now))
            fire_events(layer, from, layer->events_until, handler, context);
    }
}
