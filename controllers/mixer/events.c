// Firing the events that a mixer's layers have passed.
//
// A handler may change or destroy anything. So a poll works from copies of the lists, holding
// references, and checks before each call that the mixer, the layer and the event are still in
// place.
#include "../../object/containers/sort_internal.h"
#include "../../object/containers/vector_internal.h"
#include "mixer_internal.h"

enum {
    MOST_LOOPS = 65536
};

// A place on a clip's timeline with its loops laid end to end. Both ends of a frame are split by
// one formula and events are compared with the parts, so rounding can neither lose nor repeat one.
typedef struct Place {
    double loop, part;
} Place;

// The stretch of a timeline that a layer has passed.
typedef struct Stretch {
    double start, length; // of the clip
    bool repeats, cycles;
    Place from, to;
    double way; // 1 forwards and -1 backwards
} Stretch;

typedef struct Event {
    BoughClipEvent *event; // counted
    size_t index;          // in the clip's list; orders the events of one moment
    double since_start;
    double order; // in the present loop; infinite if it is not passed there
} Event;

typedef struct Poll {
    double now;
    BoughEventHandler *handler;
    void *context;
    BoughWeak *mixer;
    BOUGH_VECTOR(BoughLayer *) layers; // counted
    BOUGH_VECTOR(Event) events;        // of the present layer
    ptrdiff_t layer_shift, event_shift;
} Poll;

static Place place_at(const Stretch *stretch, const BoughTiming *timing, double input) {
    double since_start = timing->frequency * input + timing->phase - stretch->start;
    if (!stretch->repeats) return (Place){0, since_start};
    double loop = floor(since_start / stretch->length);
    return (Place){loop, fmin(fmax(since_start - loop * stretch->length, 0), stretch->length)};
}

static bool is_before(Place a, Place b, double way) {
    return a.loop != b.loop ? way * a.loop < way * b.loop : way * a.part < way * b.part;
}

// A layer that was set to come in later has passed nothing before its start.
static double input_fired(const BoughLayer *layer, double until, double now) {
    if (isnan(until)) return layer->offset;
    bool was_waiting = layer->fade_from == 0 && layer->fade_start == layer->since &&
                       now >= layer->since && layer->speed * (until - layer->offset) < 0;
    return was_waiting ? layer->offset : until;
}

// One that plays once fires its last events in the frame in which it ends.
static bool is_silent(const BoughLayer *layer, double now) {
    return !(bough_layer_standing_weight(layer, now) > 0);
}

static Stretch stretch_passed(const BoughLayer *layer, double until, double now) {
    const BoughTiming own = bough_layer_timing(layer), *timing = &own;
    Stretch stretch = {0};
    double end;
    bough_controller_span(layer->clip, &stretch.start, &end);
    stretch.length = end - stretch.start;
    stretch.repeats =
        timing->repeat != BOUGH_REPEAT_CLAMP && stretch.length > 0 && isfinite(stretch.length);
    stretch.cycles = stretch.repeats && timing->repeat == BOUGH_REPEAT_CYCLE;
    stretch.from = place_at(&stretch, timing, input_fired(layer, until, now));
    stretch.to = place_at(&stretch, timing, bough_layer_input(layer, now));
    stretch.way = is_before(stretch.to, stretch.from, 1) ? -1 : 1;
    return stretch;
}

// For an event within the clip. Lower ones are passed first; infinite if it is not passed in
// `loop`.
static double order_in_loop(const Stretch *stretch, double loop, double since_start) {
    Place place = {loop, since_start};
    if (stretch->cycles) {
        if (fmod(loop, 2) != 0) place.part = stretch->length - place.part;
        // A turning point belongs to two loops, and counts for the one nearer to loop 0.
        if ((place.part == 0 && loop > 0) || (place.part == stretch->length && loop < 0))
            return INFINITY;
    }
    bool passed = !is_before(place, stretch->from, stretch->way) &&
                  is_before(place, stretch->to, stretch->way);
    return passed ? stretch->way * place.part : (double)INFINITY;
}

// Lists the events that may be due. False if memory runs out.
static bool gather_events(Poll *poll, const BoughClip *clip, const Stretch *stretch) {
    bool one_loop = stretch->from.loop == stretch->to.loop;
    poll->events.count = 0;
    for (size_t i = 0; i < bough_list_size(&clip->events); i++) {
        BoughClipEvent *event = bough_list_items(&clip->events)[i];
        double since_start = event->time - stretch->start;
        if (!(since_start >= 0) || since_start > stretch->length ||
            (one_loop && isinf(order_in_loop(stretch, stretch->from.loop, since_start))))
            continue;
        if (!BOUGH_PUSH(poll->events, (Event){event, i, since_start, 0})) return false;
    }
    return true;
}

// Whether the list still has the item that was at `index`. The search spreads out from where the
// last one's `shift` says that it would be.
static bool is_still_listed(const BoughList *list, const void *item, size_t index,
                            ptrdiff_t *shift) {
    void *const *items = bough_list_items(list);
    ptrdiff_t count = (ptrdiff_t)bough_list_size(list), guess = (ptrdiff_t)index + *shift;
    guess = guess >= count ? count - 1 : guess < 0 ? 0 : guess;
    for (ptrdiff_t step = 0; step <= 2 * count; step++) {
        ptrdiff_t at = step % 2 ? guess - (step + 1) / 2 : guess + step / 2;
        if (at < 0 || at >= count || items[at] != item) continue;
        *shift = at - (ptrdiff_t)index;
        return true;
    }
    return false;
}

static bool is_in_mixer(Poll *poll, size_t index) {
    const BoughMixer *mixer = bough_weak_get(poll->mixer);
    return mixer &&
           is_still_listed(&mixer->layers, poll->layers.items[index], index, &poll->layer_shift);
}

static int compare_events(const void *left, const void *right) {
    const Event *a = left, *b = right;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void call_handler(Poll *poll, const BoughLayer *layer, size_t index,
                         const Stretch *stretch) {
    const BoughClip *clip = layer->clip;
    double until = layer->events_until, loops = fabs(stretch->to.loop - stretch->from.loop);
    Event *events = poll->events.items, *end = events + poll->events.count;
    poll->event_shift = 0;
    for (int passed = 0; passed <= MOST_LOOPS && passed <= loops; passed++) {
        double loop = stretch->from.loop + stretch->way * passed;
        for (Event *each = events; each < end; each++)
            each->order = order_in_loop(stretch, loop, each->since_start);
        bough_sort_stably(events, poll->events.count, sizeof *events, compare_events);
        for (const Event *each = events; each < end && !isinf(each->order); each++) {
            if (!is_in_mixer(poll, index) || layer->clip != clip || layer->events_until != until ||
                is_silent(layer, poll->now))
                return;
            if (is_still_listed(&clip->events, each->event, each->index, &poll->event_shift))
                poll->handler(poll->context, layer, each->event);
        }
    }
}

static void fire_events(Poll *poll, const BoughLayer *layer, size_t index, const Stretch *stretch) {
    BoughClip *clip = bough_retain(layer->clip);
    for (size_t i = 0; i < poll->events.count; i++) bough_retain(poll->events.items[i].event);
    call_handler(poll, layer, index, stretch);
    for (size_t i = 0; i < poll->events.count; i++) bough_release(poll->events.items[i].event);
    bough_release(clip);
}

// Done before the first handler is called, so that a poll that calls none allocates nothing.
static bool hold_layers(Poll *poll, BoughMixer *mixer, size_t count) {
    if (!BOUGH_RESERVE(poll->layers, count) || !(poll->mixer = bough_weak_new(mixer))) return false;
    for (size_t i = 0; i < count; i++)
        poll->layers.items[poll->layers.count++] =
            bough_retain(bough_list_items(&mixer->layers)[i]);
    return true;
}

void bough_mixer_poll_events(BoughMixer *mixer, double now, BoughEventHandler *handler,
                             void *context) {
    Poll poll = {.now = now, .handler = handler, .context = context};
    for (size_t i = 0, count = bough_list_size(&mixer->layers); i < count; i++) {
        bool held = i < poll.layers.count; // from then on, `mixer` may be gone
        if (held && !is_in_mixer(&poll, i)) continue;
        BoughLayer *layer = held ? poll.layers.items[i] : bough_list_items(&mixer->layers)[i];
        if (!layer->clip || !bough_list_size(&layer->clip->events) || is_silent(layer, now)) {
            layer->events_until = bough_layer_input(layer, now);
            continue;
        }
        Stretch stretch = stretch_passed(layer, layer->events_until, now);
        if (!gather_events(&poll, layer->clip, &stretch) ||
            (poll.events.count && !held && !hold_layers(&poll, mixer, count)))
            break;
        layer->events_until = bough_layer_input(layer, now);
        if (poll.events.count) fire_events(&poll, layer, i, &stretch);
    }
    for (size_t i = 0; i < poll.layers.count; i++) bough_release(poll.layers.items[i]);
    bough_weak_release(poll.mixer);
    bough_free(poll.layers.items);
    bough_free(poll.events.items);
}

// The scene time at which the layer passes an event that has this order in this loop.
static double time_passed(const BoughLayer *layer, const Stretch *stretch, double loop,
                          double order) {
    const BoughTiming *timing = &layer->clip->base.timing;
    double since_start = (loop != 0 ? loop * stretch->length : 0) + stretch->way * order;
    double input = (since_start + stretch->start - timing->phase) / timing->frequency;
    return layer->since + (input - layer->offset) / layer->speed;
}

// Keeps the earliest, in order.
static void insert_passed(BoughPassedEvents *passed, BoughPassedEvent new) {
    size_t at = passed->count;
    while (at && passed->items[at - 1].time > new.time) at--;
    if (at == BOUGH_MOST_PASSED) return;
    passed->count += passed->count < BOUGH_MOST_PASSED;
    memmove(passed->items + at + 1, passed->items + at, (passed->count - 1 - at) * sizeof new);
    passed->items[at] = new;
}

void bough_layer_list_events(const BoughLayer *layer, double from, double now,
                             BoughPassedEvents *passed) {
    if (!layer->clip || !bough_list_size(&layer->clip->events) || now < layer->since) return;
    double until = from >= layer->since ? bough_layer_input(layer, from) : (double)NAN;
    Stretch stretch = stretch_passed(layer, until, now);
    double loops = fabs(stretch.to.loop - stretch.from.loop);
    for (int turn = 0; turn <= BOUGH_MOST_PASSED && turn <= loops; turn++) {
        double loop = stretch.from.loop + stretch.way * turn;
        for (size_t i = 0; i < bough_list_size(&layer->clip->events); i++) {
            BoughClipEvent *event = bough_list_item(&layer->clip->events, i);
            double part = event->time - stretch.start;
            if (!(part >= 0 && part <= stretch.length)) continue;
            double time = time_passed(layer, &stretch, loop, order_in_loop(&stretch, loop, part));
            // At its very start, a layer that fades in has no weight yet.
            if (isfinite(time) && !(is_silent(layer, time) && is_silent(layer, now)))
                insert_passed(passed, (BoughPassedEvent){event, time});
        }
    }
}
