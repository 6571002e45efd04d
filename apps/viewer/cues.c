#include "cues.h"

#include "by_name.h"

#include <math.h>
#include <stdio.h>

const BoughScene *source_scene(const void *instance) {
    if (!bough_is(instance, BOUGH_TYPE(BoughInstance))) return NULL;
    const void *source = bough_get_link(instance, "loaded");
    return source ? bough_get_link(source, "scene") : NULL;
}

void *performer_of(const Document *document, const BoughNode *node) {
    for (; node; node = bough_node_parent(node)) {
        const BoughScene *source = source_scene(node);
        if (source && twin_of(document, node) &&
            bough_list_count(source, "clips") + bough_list_count(node, "play"))
            return (void *)node;
    }
    return NULL;
}

static CueSpan span_of(const void *instance, void *cue, double unless_given) {
    double at = bough_get_number(cue, "at"), repeat = bough_get_number(cue, "repeat");
    CueSpan span = {cue, bough_instance_find_clip(instance, bough_get_text(cue, "clip"), NULL),
                    isnan(at) ? unless_given : at, bough_get_number(cue, "fade"), .end = INFINITY};
    if (!span.clip) {
        span.end = span.start;
        return span;
    }
    const BoughTiming *timing = &span.clip->base.timing;
    double first, last;
    bough_controller_span(span.clip, &first, &last);
    double length = (last - first) / fabs(timing->frequency * bough_get_number(cue, "speed"));
    span.length = isfinite(length) ? length : 0;
    span.repeats = repeat == (double)BOUGH_LAYER_AS_CLIP
                       ? timing->repeat != BOUGH_REPEAT_CLAMP
                       : repeat == (double)BOUGH_LAYER_WRAP || repeat == (double)BOUGH_LAYER_CYCLE;
    if (repeat == (double)BOUGH_LAYER_ONCE) span.end = span.start + span.length;
    return span;
}

CueSpans cue_spans(const void *instance) {
    CueSpans spans = {0};
    size_t count = instance ? bough_list_count(instance, "play") : 0;
    if (!BOUGH_RESERVE(spans, count)) return spans;
    CueSpan *standing = NULL;
    for (double next = 0; spans.count < count; spans.count++) {
        CueSpan *span = &spans.items[spans.count];
        *span = span_of(instance, bough_list_at(instance, "play", spans.count), next);
        if (span->clip) next = span->start + span->length;
        if (isfinite(span->end)) continue;
        if (standing) standing->end = span->start + span->fade;
        standing = span;
    }
    return spans;
}

// The instance would make one unasked, which would have no twin, and which undo would leave behind.
static bool give_mixer(Document *document, void *instance, BoughError *error) {
    const BoughController *mixer = bough_get_link(instance, "mixer");
    if (mixer && mixer->owner == instance) return true;
    void *made = document_new_object(document, BOUGH_TYPE(BoughMixer), error);
    return made && edit_insert(document, instance, "controllers", 0, made, error) &&
           edit_link(document, instance, "mixer", made, error);
}

// By its number where its name would find another.
bool cue_set_clip(Document *document, const void *instance, void *cue, const BoughClip *clip,
                  BoughError *error) {
    const char *name = bough_name(clip);
    if (*name && bough_instance_find_clip(instance, name, NULL) == clip)
        return edit_text(document, cue, "clip", name, error);
    char number[24];
    snprintf(number, sizeof number, "%zu", place_in_list(source_scene(instance), "clips", clip));
    return edit_text(document, cue, "clip", number, error);
}

void *cue_add(Document *document, void *instance, const BoughClip *clip, double at, double fade,
              BoughError *error) {
    CueSpans spans = cue_spans(instance);
    size_t place = 0;
    while (place < spans.count && !(spans.items[place].start > at)) place++;
    bough_free(spans.items);
    const BoughField *play = bough_type_field(BOUGH_TYPE(BoughInstance), "play", NULL);
    void *cue = document_new_object(document, play->target, error);
    bool ok = cue && cue_set_clip(document, instance, cue, clip, error) &&
              edit_number(document, cue, "at", at, error) &&
              edit_number(document, cue, "fade", fade, error) &&
              give_mixer(document, instance, error) &&
              edit_insert(document, instance, "play", place, cue, error);
    return ok ? cue : NULL;
}

bool cue_move(Document *document, const void *instance, void *cue, double at, BoughError *error) {
    CueSpans spans = cue_spans(instance);
    size_t place = place_in_list(instance, "play", cue);
    if (!isnan(at) && place < spans.count) {
        size_t next = place + 1; // those that follow on are pushed along
        while (next < spans.count && isnan(bough_get_number(spans.items[next].cue, "at"))) next++;
        at = fmax(at, place ? spans.items[place - 1].start : fmin(spans.items[0].start, 0));
        if (next < spans.count) at = fmin(at, spans.items[next].start);
    }
    bough_free(spans.items);
    return edit_number(document, cue, "at", at, error);
}
