#include "clip.h"

#include "../object/access.h"
#include "../object/text.h"
#include "../scene/controller_internal.h"
#include "common_internal.h"
#include "ik.h"
#include "mixer.h"
#include "mixer/plan_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A clip within a clip would let a file choose how deep calls go, and the other two change what a
// mixer cannot know to put back.
bool bough_can_be_track(const BoughController *controller) {
    return !bough_is(controller, BOUGH_TYPE(BoughClip)) &&
           !bough_is(controller, BOUGH_TYPE(BoughMixer)) &&
           !bough_is(controller, BOUGH_TYPE(BoughIkController));
}

static void apply_track(BoughController *track, double time) {
    BoughObject *target = bough_weak_target(track->target);
    if (target && bough_can_be_track(track)) bough_controller_apply(track, target, time);
}

static const BoughControllerMethods *methods_at(const BoughList *tracks, size_t index) {
    return bough_methods(bough_list_items(tracks)[index]);
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    (void)target;
    const BoughList *tracks = &((BoughClip *)controller)->tracks;
    size_t count = bough_list_size(tracks), i = 0;
    for (; i < count && methods_at(tracks, i)->stage != BOUGH_STAGE_WORLD; i++)
        apply_track(bough_list_items(tracks)[i], time);
    // A look-at must not see what the tracks after it left in an earlier frame.
    for (size_t later = i; later < count; later++)
        if (!methods_at(tracks, later)->restore) apply_track(bough_list_items(tracks)[later], time);
    for (; i < count; i++) apply_track(bough_list_items(tracks)[i], time);
}

static void restore(BoughController *controller, BoughObject *owner) {
    (void)owner;
    const BoughList *tracks = &((BoughClip *)controller)->tracks;
    for (size_t i = bough_list_size(tracks); i--;) {
        BoughController *track = bough_list_items(tracks)[i];
        const BoughControllerMethods *methods = bough_methods(track);
        if (methods->restore && bough_weak_target(track->target) && bough_can_be_track(track))
            methods->restore(track, bough_weak_target(track->target));
    }
}

static void span(const BoughController *controller, double *start, double *end) {
    const BoughList *tracks = &((const BoughClip *)controller)->tracks;
    *start = *end = 0;
    if (!isnan(controller->timing.end)) return;
    bool runs_on = false;
    for (size_t i = 0; i < bough_list_size(tracks); i++) {
        const BoughController *track = bough_list_items(tracks)[i];
        double first, last;
        if (!bough_can_be_track(track)) continue;
        bough_controller_span(track, &first, &last);
        double reached = ((track->timing.frequency < 0 ? first : last) - track->timing.phase) /
                         track->timing.frequency;
        runs_on |= isinf(last);
        if (isfinite(reached) && reached > *end) *end = reached;
    }
    if (runs_on && *end == 0) *end = INFINITY;
}

static bool check_track(const BoughController *track, BoughError *error) {
    return bough_can_be_track(track) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "a %s cannot be a track",
                      bough_type_name(bough_type_of(track)));
}

static bool validate(BoughObject *object, BoughError *error) {
    const BoughList *tracks = &((BoughClip *)object)->tracks;
    for (size_t i = 0; i < bough_list_size(tracks); i++)
        if (!check_track(bough_list_items(tracks)[i], error)) return false;
    return true;
}

static void tracks_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    bough_clip_drop_plan(object);
}

BOUGH_DEFINE_TYPE(BoughClipEvent, BoughObject, .help = "A named moment of a clip",
                  BOUGH_FIELDS(BOUGH_FIELD(BoughClipEvent, time,
                                           .help = "The clip's control time")));

static uint64_t demand(const BoughObject *object) {
    const BoughList *tracks = &((const BoughClip *)object)->tracks;
    uint64_t bytes = 0;
    for (size_t i = 0; i < bough_list_size(tracks); i++)
        bytes += bough_driven_particles_demand(bough_list_items(tracks)[i]);
    return bytes;
}

BOUGH_DEFINE_TYPE(BoughClip, BoughController, .help = "A named animation", .validate = validate,
                  .demand = demand, .finalize = bough_clip_drop_plan,
                  .methods = &(const BoughControllerMethods){.apply = apply,
                                                             .span = span,
                                                             .restore = restore,
                                                             .drives = bough_drives_nothing,
                                                             .stage = BOUGH_STAGE_CLIPS},
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughClip, tracks, LIST, BoughController,
                                                .flags = BOUGH_FIELD_SOLE,
                                                .changed = tracks_changed,
                                                .help = "Controllers, each with a `target`"),
                               BOUGH_LINK_FIELD(BoughClip, events, LIST, BoughClipEvent,
                                                .help = "Its named moments")));

bool bough_clip_add_track(BoughClip *clip, void *controller, void *target, BoughError *error) {
    if (!bough_list_append(clip, "tracks", controller, error)) return false;
    if (check_track(controller, error) && bough_set_link(controller, "target", target, error))
        return true;
    bough_list_remove(clip, "tracks", bough_list_size(&clip->tracks) - 1, NULL);
    return false;
}

bool bough_clip_add_event(BoughClip *clip, const char *name, double time, BoughError *error) {
    BoughClipEvent *event = bough_object_new(BOUGH_TYPE(BoughClipEvent), error);
    if (event) event->time = time;
    bool ok = event && bough_set_text(event, "name", name, error) &&
              bough_list_append(clip, "events", event, error);
    bough_release(event);
    return ok;
}

static bool fail_to_find(const BoughScene *scene, const char *name, BoughError *error) {
    size_t count = bough_list_size(&scene->clips);
    BoughSuggestion suggestion = {.word = name};
    char names[600] = "";
    for (size_t i = 0, used = 0; i < count; i++, used = strlen(names)) {
        const char *each = bough_name(bough_list_items(&scene->clips)[i]);
        bough_suggest(&suggestion, each);
        snprintf(names + used, sizeof names - used, "%s%zu '%s'", i ? ", " : "", i, each);
    }
    if (suggestion.best)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is no clip '%s'; did you mean '%s'?",
                          name, suggestion.best);
    return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is no clip '%s'; the scene has %s", name,
                      count ? names : "none");
}

BoughClip *bough_scene_find_clip(const BoughScene *scene, const char *name, BoughError *error) {
    void **clips = bough_list_items(&scene->clips);
    size_t count = bough_list_size(&scene->clips), index = 0;
    while (index < count && strcmp(bough_name(clips[index]), name) != 0) index++;
    if (index == count && *name && !name[strspn(name, "0123456789")])
        index = strtoul(name, NULL, 10);
    BoughClip *clip = index < count ? bough_cast(BoughClip, clips[index]) : NULL;
    if (!clip) fail_to_find(scene, name, error);
    return clip;
}
