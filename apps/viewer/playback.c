// Clips play in the document's own mixer, the current one always from scene time 0. So to fade or
// to loop, the older layers are moved back in time. The scene is posed only when its time or an
// edit calls for it.
#include "playback.h"

#include "notices.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

static const double GLOW_SECONDS = 1;

static const BoughTiming *timing_of(const void *controller) {
    return bough_controller_timing((void *)controller);
}

static TimeMap map_through(TimeMap map, const void *controller) {
    if (!controller) return map;
    const BoughTiming *timing = timing_of(controller);
    return (TimeMap){map.scale * timing->frequency, map.offset * timing->frequency + timing->phase};
}

static TimeMap input_map(const void *mixer, const BoughLayer *layer) {
    TimeMap map = map_through((TimeMap){1, 0}, mixer);
    return (TimeMap){map.scale * layer->speed,
                     layer->offset + (map.offset - layer->since) * layer->speed};
}

TimeMap layer_map(const void *mixer, const BoughLayer *layer) {
    return map_through(input_map(mixer, layer), layer->clip);
}

BoughRepeat layer_repeat(const BoughLayer *layer) {
    switch (layer->at_end) {
    case BOUGH_LAYER_AS_CLIP: return timing_of(layer->clip)->repeat;
    case BOUGH_LAYER_WRAP: return BOUGH_REPEAT_WRAP;
    case BOUGH_LAYER_CYCLE: return BOUGH_REPEAT_CYCLE;
    default: return BOUGH_REPEAT_CLAMP;
    }
}

// A clip of events alone is over when its last has been seen to fire.
static double reach_of_layer(const void *mixer, const BoughLayer *layer) {
    TimeMap map = layer_map(mixer, layer);
    double start, end;
    bough_controller_span(layer->clip, &start, &end);
    if (isinf(end) && !bough_list_count(layer->clip, "tracks")) {
        end = start;
        for (size_t i = 0; i < bough_list_count(layer->clip, "events"); i++) {
            const BoughClipEvent *event = bough_list_at(layer->clip, "events", i);
            end = fmax(end, event->time + FRAME_STEP);
        }
    }
    return ((map.scale < 0 ? start : end) - map.offset) / map.scale;
}

// Returns whether its layers come to a stop.
static bool measure_mixer(Playback *playback, const void *mixer) {
    bool stops = true;
    for (size_t i = 0; i < bough_list_count(mixer, "layers"); i++) {
        const BoughLayer *layer = bough_list_at(mixer, "layers", i);
        if (!layer->clip || isfinite(layer->until)) continue;
        double reach = reach_of_layer(mixer, layer);
        if (isfinite(reach)) playback->length = fmax(playback->length, reach);
        stops &= isfinite(reach) && layer_repeat(layer) == BOUGH_REPEAT_CLAMP;
    }
    return stops;
}

// The scene time at which it has been through once; not finite if it runs on.
static double reach_of(const void *controller) {
    const BoughTiming *timing = timing_of(controller);
    double start, end;
    bough_controller_span(controller, &start, &end);
    double reach = ((timing->frequency < 0 ? start : end) - timing->phase) / timing->frequency;
    if (timing->repeat == BOUGH_REPEAT_CYCLE) reach += (end - start) / fabs(timing->frequency);
    return reach;
}

static bool plays_cues(const BoughController *mixer) {
    return bough_is(mixer->owner, BOUGH_TYPE(BoughInstance)) &&
           bough_get_link(mixer->owner, "mixer") == mixer;
}

// Looping is usual for a clip, and for a scene that would otherwise come to a stop. A cut scene is
// over, too, when its cast only repeat their last clips.
static bool measure(Viewer *viewer) {
    Playback *playback = &viewer->playback;
    size_t count = 1;
    BoughController *clip = playback->clip ? &playback->clip->base : NULL;
    BoughController *const *controllers =
        clip ? &clip : bough_scheduled_controllers(viewer->document->shown->root, &count);
    bool stops = true, idles = false, has_plot = false;
    playback->length = 0;
    for (size_t i = 0; i < count; i++) {
        if ((void *)controllers[i] == viewer->document->mixer) continue;
        if (bough_is(controllers[i], BOUGH_TYPE(BoughMixer))) {
            bool ends = measure_mixer(playback, controllers[i]),
                 is_cast = plays_cues(controllers[i]);
            stops &= ends || is_cast;
            idles |= !ends;
            has_plot |= ends || bough_list_count(controllers[i], "layers") > 1;
            continue;
        }
        has_plot = true;
        double reach = reach_of(controllers[i]);
        if (isfinite(reach)) playback->length = fmax(playback->length, reach);
        stops &= isfinite(reach) && timing_of(controllers[i])->repeat == BOUGH_REPEAT_CLAMP;
    }
    return clip || (stops && (!idles || has_plot));
}

void start_playback(Viewer *viewer) {
    Playback *playback = &viewer->playback;
    bool chosen = playback->loop != playback->usual_loop;
    playback->usual_loop = measure(viewer);
    if (!chosen) playback->loop = playback->usual_loop;
    playback->posed = playback->fading = false;
    memset(playback->fired, 0, sizeof playback->fired);
}

// Makes scene time `seconds` the new 0 for fades, and for all layers but `kept`.
static void shift_layers(BoughMixer *mixer, double seconds, size_t kept) {
    for (size_t i = 0; i < bough_list_count(mixer, "layers"); i++) {
        BoughLayer *layer = bough_list_at(mixer, "layers", i);
        layer->fade_start -= seconds;
        if (i != kept) layer->since -= seconds;
    }
}

// The clip always runs from scene time 0, so the viewer shows what --clip and --time would.
void choose_clip(Viewer *viewer, BoughClip *clip) {
    Playback *playback = &viewer->playback;
    BoughMixer *mixer = viewer->document->mixer;
    if (!mixer) return;
    double fade = playback->playing && playback->speed > 0 ? playback->fade : 0;
    shift_layers(mixer, playback->time, SIZE_MAX);
    if (clip)
        bough_mixer_play(mixer, clip, &(BoughPlayOptions){.fade = fade}, NULL);
    else
        bough_mixer_stop(mixer, 0, fade);
    playback->clip = clip;
    playback->time = 0;
    start_playback(viewer);
    playback->fading = fade > 0;
    check_selection(viewer);
}

static void end_fade(Viewer *viewer) {
    if (viewer->playback.fading) bough_mixer_stop(viewer->document->mixer, 0, 0);
    viewer->playback.fading = viewer->playback.posed = false;
}

void seek(Viewer *viewer, double time) {
    end_fade(viewer);
    viewer->playback.time = time;
    memset(viewer->playback.fired, 0, sizeof viewer->playback.fired);
}

bool is_moving(const Viewer *viewer) {
    const Playback *playback = &viewer->playback;
    size_t count;
    bough_scheduled_controllers(viewer->document->shown->root, &count);
    return playback->playing &&
           (playback->clip || playback->fading || count > (viewer->document->mixer != NULL));
}

float glow_of(const Playback *playback, const BoughClipEvent *event) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(playback->fired); i++)
        if (playback->fired[i].event == event) return playback->fired[i].glow;
    return 0;
}

// It takes its own place again, or else that of the faintest.
static void note_event(void *context, const BoughLayer *layer, const BoughClipEvent *event) {
    (void)layer;
    Playback *playback = context;
    FiredEvent *place = playback->fired;
    for (size_t i = 1; i < BOUGH_COUNT_OF(playback->fired) && place->event != event; i++)
        if (playback->fired[i].event == event || playback->fired[i].glow < place->glow)
            place = &playback->fired[i];
    *place = (FiredEvent){event, .glow = 1};
    bough_printable(place->name, sizeof place->name, label_of(event));
}

// Polls the mixers as a game would. Each is first told where it is, as a seek fires nothing.
static void fire_events(Viewer *viewer, double from, double to) {
    size_t count;
    BoughController *const *controllers =
        bough_scheduled_controllers(viewer->document->shown->root, &count);
    for (size_t i = 0; i < count; i++) {
        BoughMixer *mixer = bough_cast(BoughMixer, controllers[i]);
        if (!mixer || !timing_of(mixer)->active) continue;
        for (size_t k = 0; k < bough_list_count(mixer, "layers"); k++) {
            BoughLayer *layer = bough_list_at(mixer, "layers", k);
            layer->events_until = map_time(input_map(mixer, layer), from);
        }
        bough_mixer_poll_events(mixer, bough_controller_time(mixer, to), note_event,
                                &viewer->playback);
    }
}

void advance(Viewer *viewer, double seconds) {
    Playback *playback = &viewer->playback;
    BoughMixer *mixer = viewer->document->mixer;
    if (!is_moving(viewer)) return;
    viewer->stale = true;
    for (size_t i = 0; i < BOUGH_COUNT_OF(playback->fired); i++)
        playback->fired[i].glow -= (float)(seconds / GLOW_SECONDS);
    double before = playback->time;
    playback->time += seconds * playback->speed;
    fire_events(viewer, before, playback->time);
    size_t layers = playback->fading ? bough_list_count(mixer, "layers") : 0;
    const BoughLayer *newest = layers ? bough_list_at(mixer, "layers", layers - 1) : NULL;
    if (!newest || playback->speed < 0 ||
        playback->time > newest->fade_start + newest->fade_duration)
        end_fade(viewer);
    if (!playback->loop || !(playback->length > 0)) return;
    double passed = floor(playback->time / playback->length) * playback->length;
    playback->time -= passed;
    if (playback->fading) shift_layers(mixer, passed, playback->clip ? layers - 1 : SIZE_MAX);
    if (passed != 0 && before >= 0 && before <= playback->length)
        fire_events(viewer, passed > 0 ? 0 : playback->length, playback->time);
}

void pose(Viewer *viewer) {
    Playback *playback = &viewer->playback;
    Document *document = viewer->document;
    bool edited = playback->posed_revision != document->revision;
    if (playback->posed && !edited && playback->posed_time == playback->time) return;
    if (playback->clip && !bough_list_count(document->mixer, "layers"))
        bough_mixer_play(document->mixer, playback->clip, NULL, NULL);
    if (edited) measure(viewer);
    if (!bough_update(document->shown->root, playback->time))
        notify(viewer, theme.bad, "Out of memory");
    for (size_t i = 0; i < viewer->selection.hidden.count; i++)
        bough_node_set_visible(viewer->selection.hidden.items[i], false);
    playback->posed = true;
    playback->poses++;
    playback->posed_time = playback->time;
    playback->posed_revision = document->revision;
}

// The clip, if the controller's time comes through it.
static const BoughClip *clip_above(const Viewer *viewer, const void *controller) {
    return !controller || bough_get_link(controller, "target") ? viewer->playback.clip : NULL;
}

static double time_through(double time, const void *controller) {
    if (!controller) return time;
    const BoughTiming *timing = timing_of(controller);
    double start, end, plain = timing->frequency * time + timing->phase;
    bough_controller_span(controller, &start, &end);
    bool holds = timing->repeat == BOUGH_REPEAT_CLAMP || !(end > start);
    if (holds) return fmin(fmax(plain, timing->start), timing->end);
    return plain >= start && plain <= end ? plain : bough_controller_time(controller, time);
}

double key_time(const Viewer *viewer, const void *controller) {
    return time_through(time_through(viewer->playback.time, clip_above(viewer, controller)),
                        controller);
}

TimeMap time_map(const Viewer *viewer, const void *controller) {
    return map_through(map_through((TimeMap){1, 0}, clip_above(viewer, controller)), controller);
}

void seek_control_time(Viewer *viewer, const void *controller, double time) {
    TimeMap map = time_map(viewer, controller);
    viewer->playback.playing = false;
    seek(viewer, map.scale != 0 ? (time - map.offset) / map.scale : time);
}
