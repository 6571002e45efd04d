// Edits of controllers, clips and layers, and of anything from inside an event's handler.
#include "trial.h"

enum {
    MOST_CLIPS = 4,
    MOST_NESTED_HANDLERS = 2,
    MOST_EDITS_IN_A_POLL = 6
};

void add_controller_to(Trial *trial, void *object) {
    void *controller = new_controller_for(trial, object, false);
    if (!controller) return;
    require(trial, insert_anywhere(trial, object, "controllers", controller),
            "a controller was refused");
    bough_release(controller);
}

static void animate_node(Trial *trial) {
    add_controller_to(trial, any_node(trial));
}

static void remove_controller(Trial *trial) {
    BoughController *controller = any_object(trial, BOUGH_TYPE(BoughController));
    if (one_in(trial, 3))
        remove_any(trial, any_node(trial), "controllers");
    else if (controller)
        bough_remove_controller(controller);
}

static void edit_controller(Trial *trial) {
    BoughController *controller = any_object(trial, BOUGH_TYPE(BoughController));
    if (!controller) return;
    BoughTiming *timing = bough_controller_timing(controller);
    switch (below(trial, 6)) {
    case 0: timing->active = !timing->active; break;
    case 1: must(bough_set_number(controller, "active", !timing->active, &error)); break;
    case 2: timing->frequency = between(trial, 0.5F, 2); break;
    default: alter_controller(trial, controller);
    }
}

static void add_track_to(Trial *trial, BoughClip *clip) {
    // Often a second track for one target, so that there is something to blend.
    BoughController *other = bough_list_at(clip, "tracks", 0);
    void *target = other && one_in(trial, 3) ? bough_controller_target(other) : NULL;
    if (!target)
        target =
            one_in(trial, 4) ? any_object(trial, BOUGH_TYPE(BoughControllable)) : any_node(trial);
    void *track = new_controller_for(trial, target, true);
    if (!track) return;
    must(bough_set_link(track, "target", target, &error));
    require(trial, insert_anywhere(trial, clip, "tracks", track), "a track was refused");
    bough_release(track);
}

static BoughClip *some_clip(Trial *trial) {
    BoughClip *clip = one_in(trial, 8) ? NULL : any_object(trial, BOUGH_TYPE(BoughClip));
    if (clip) return clip;
    clip = bough_new(BoughClip);
    bough_controller_timing(clip)->repeat = (BoughRepeat)(1 + below(trial, 2));
    bough_controller_timing(clip)->end = 2;
    for (int i = 0; i < 4; i++) {
        add_track_to(trial, clip);
        must(bough_clip_add_event(clip, "event", between(trial, 0, 2), &error));
    }
    BoughScene *scene = bough_list_at(trial->holdings, "scenes", below(trial, GRAPHS));
    if (bough_list_count(scene, "clips") == MOST_CLIPS) remove_any(trial, scene, "clips");
    must(bough_list_append(scene, "clips", clip, &error));
    bough_release(clip);
    return clip;
}

static void retarget(Trial *trial, BoughController *track) {
    BoughObject *former = bough_controller_target(track);
    must(bough_set_link(track, "target", any_node(trial), &error));
    if (!bough_validate(track, NULL)) must(bough_set_link(track, "target", former, &error));
}

static void edit_clip(Trial *trial) {
    BoughClip *clip = some_clip(trial);
    size_t count = bough_list_count(clip, "tracks");
    BoughController *track = count ? bough_list_at(clip, "tracks", below(trial, count)) : NULL;
    switch (track ? below(trial, 8) : 0) {
    case 0: add_track_to(trial, clip); break;
    case 1: remove_any(trial, clip, "tracks"); break;
    case 2: // the new track may take the old one's address
        remove_any(trial, clip, "tracks");
        add_track_to(trial, clip);
        break;
    case 3: retarget(trial, track); break;
    case 4:
        remove_any(trial, clip, "events");
        must(bough_clip_add_event(clip, "added", between(trial, 0, 2), &error));
        break;
    default: alter_controller(trial, track);
    }
}

// Refused if it is attached already.
static void attach_clip(Trial *trial) {
    BoughClip *clip = some_clip(trial);
    insert_anywhere(trial, any_node(trial), "controllers", clip);
}

static BoughMixer *some_mixer(Trial *trial) {
    BoughMixer *mixer = one_in(trial, 4) ? NULL : any_object(trial, BOUGH_TYPE(BoughMixer));
    return mixer ? mixer : bough_node_mixer(any_node(trial));
}

static void play(Trial *trial) {
    BoughClip *clip = some_clip(trial);
    BoughPlayOptions how = {.now = trial->time};
    how.fade = one_in(trial, 2) ? between(trial, 0, 2) : 0;
    how.mode = one_in(trial, 2) ? BOUGH_LAYER_MIX : (BoughLayerMode)below(trial, 3);
    how.keep_others = one_in(trial, 3);
    must(bough_mixer_play(some_mixer(trial), clip, &how, &error));
}

static void stop(Trial *trial) {
    BoughMixer *mixer = some_mixer(trial);
    if (one_in(trial, 2))
        remove_any(trial, mixer, "layers");
    else
        bough_mixer_stop(mixer, trial->time, (double)below(trial, 2));
}

static void edit_layer(Trial *trial) {
    BoughClip *clip = some_clip(trial);
    BoughLayer *layer = any_object(trial, BOUGH_TYPE(BoughLayer));
    if (!layer) return;
    float amount = between(trial, 0, 1.5F);
    switch (below(trial, 10)) {
    case 0: layer->weight = amount; break;
    case 1: layer->mode = (BoughLayerMode)below(trial, 3); break;
    case 2: bough_layer_set_speed(layer, trial->time, 2 * amount - 1); break;
    case 3: bough_layer_seek(layer, trial->time, amount); break;
    case 4: bough_layer_fade(layer, trial->time, amount, 1); break;
    case 5: must(bough_set_link(layer, "clip", one_in(trial, 6) ? NULL : clip, &error)); break;
    case 6: insert_anywhere(trial, some_mixer(trial), "layers", layer); break;
    case 7: remove_any(trial, layer, "mask"); break;
    default: insert_anywhere(trial, layer, "mask", any_node(trial));
    }
}

typedef struct Polling {
    Trial *trial;
    BoughWeak *mixer;
    int edits;
} Polling;

static void on_event(void *context, const BoughLayer *layer, const BoughClipEvent *event) {
    Polling *polling = context;
    Trial *trial = polling->trial;
    BoughMixer *mixer = bough_weak_get(polling->mixer);
    require(trial, mixer, "a mixer that is gone fired an event");
    trial->events++;
    if (polling->edits++ >= MOST_EDITS_IN_A_POLL) return;
    BoughNode *node = bough_cast(BoughNode, bough_controller_target(mixer));
    switch (below(trial, 16)) {
    case 0: bough_mixer_stop(mixer, trial->time, 0); break;
    case 1:
        must(bough_mixer_play(mixer, layer->clip, &(BoughPlayOptions){.now = trial->time}, &error));
        break;
    case 2: bough_remove_controller(mixer); break;
    case 3: bough_node_detach(node); break;
    case 4: remove_any(trial, layer->clip, "events"); break;
    default: make_edit(trial);
    }
    require(trial, bough_is(layer, BOUGH_TYPE(BoughLayer)) && *bough_name(event),
            "a handler's arguments did not last");
}

static void poll_events(Trial *trial) {
    BoughMixer *mixer = any_object(trial, BOUGH_TYPE(BoughMixer));
    if (!mixer || trial->handlers == MOST_NESTED_HANDLERS) return;
    Polling polling = {trial, bough_weak_new(mixer), 0};
    trial->handlers++;
    bough_mixer_poll_events(mixer, trial->time, on_event, &polling);
    trial->handlers--;
    bough_weak_release(polling.mixer);
}

const Edit animation_edits[] = {
    EDIT(animate_node, 6),
    EDIT(remove_controller, 2),
    EDIT(edit_controller, 5),
    EDIT(edit_clip, 6),
    EDIT(attach_clip, 1),
    EDIT(play, 4),
    EDIT(stop, 1),
    EDIT(edit_layer, 4),
    EDIT(poll_events, 3),
    {0},
};
