// Animations: one for each clip, in order, and then one for the controllers outside clips. Those
// always run, so each clip includes them. Keys that glTF can express are copied; the rest is
// sampled.
#include "write_internal.h"

#include "../../../controllers/keyframe_internal.h"
#include "../../../controllers/mixer.h"
#include "../../../controllers/mixer/plan_internal.h"
#include "../../../controllers/modifier.h"
#include "../../../controllers/particle.h"
#include "../../../controllers/script.h"
#include "../../../object/containers/vector_internal.h"

#include <string.h>

static const double ENDLESS_DURATION = 10; // seconds taken of a controller that has no period
static const double LONGEST_LOOP = 30, MOST_TURNS = 16;

// The stage's credit, besides that which each animation's own controllers bring.
enum {
    FIRST_CREDIT = 1 << 21,
    NODE_CREDIT = 1024,
    MOST_LOOSE_CREDITS = 8, // the controllers outside clips bring theirs for so many clips
    // Copies of those controllers, over all clips: so many, or so many of each.
    LOOSE_COPIES = 1 << 16,
    COPIES_OF_EACH_LOOSE = 32,
};

static const char *const path_names[] = {"translation", "rotation", "scale", "weights", "scale"};
static const char *const field_names[] = {"translation", "rotation", "scale", "morph_weights"};

// What drives one path of one entry, in the animation at hand.
typedef struct Driven {
    size_t round;            // of the animator, when this was last set
    const BoughCurve *curve; // if its keys can be copied
    double shift;            // from the keys' times to the animation's
} Driven;

typedef struct Animator {
    BoughGltfWriter *writer;

    Driven *driven; // for each path of each entry
    BoughGltfStage stage;
    BoughGltfTake take;
    size_t round;   // counts the animations begun
    double reached; // by the keys so far
} Animator;

void bough_gltf_add_keys(BoughGltfWriter *writer, json_t *animation, BoughGltfTrack track,
                         const char *interpolation, const float *times, size_t count,
                         const float *values, size_t rows) {
    BoughGltfEntry *entry = &writer->entries.items[track.entry];
    entry->animated |= track.path < BOUGH_GLTF_PRESENCE;
    if (writer->sink) {
        writer->sink->add_keys(writer->sink->context, track, times, count, values);
        return;
    }
    BoughGltfAccessor output = {values, rows, .width = bough_gltf_path_width(entry, track.path)};
    if (track.path == BOUGH_GLTF_WEIGHTS)
        output = (BoughGltfAccessor){values, rows * output.width, .width = 1};
    size_t input =
        bough_gltf_add_accessor(writer, (BoughGltfAccessor){times, count, 1, .bounded = true});
    BoughGltfChannel channel = {animation, json_array_size(json_object_get(animation, "samplers")),
                                track.entry, track.path};
    bough_gltf_append(writer, animation, "samplers",
                      json_pack("{sIsIss}", "input", (json_int_t)input, "output",
                                (json_int_t)bough_gltf_add_accessor(writer, output),
                                "interpolation", interpolation));
    bough_gltf_memory_ok(writer, BOUGH_PUSH(writer->channels, channel));
}

static bool times_can_be_copied(const BoughController *controller, const BoughArray *array,
                                double from, double to) {
    const float *times = bough_array_data(array), last = times[bough_array_length(array) - 1];
    const BoughTiming *timing = &controller->timing;
    bool holds = timing->repeat == BOUGH_REPEAT_CLAMP;
    double start, end;
    bough_controller_span(controller, &start, &end);
    if (timing->frequency != 1 || timing->phase != 0 || times[0] < from || last > to) return false;
    if ((start > from && !(holds && start <= times[0])) || (end < to && !(holds && end >= last)))
        return false;
    for (size_t i = 1; i < bough_array_length(array); i++)
        if (!((float)(times[i] - from) > (float)(times[i - 1] - from))) return false;
    return true;
}

static bool values_can_be_copied(const BoughCurve *curve, BoughGltfPath path) {
    bool cubic = curve->interpolation == BOUGH_INTERPOLATION_HERMITE;
    if (curve->easing != BOUGH_EASING_NONE || curve->clamp_weights || !curve->short_arc ||
        curve->step_at != BOUGH_STEP_AT_KEY || curve->interpolation > BOUGH_INTERPOLATION_HERMITE ||
        (cubic &&
         (curve->tangents != BOUGH_TANGENTS_PER_SECOND || bough_array_length(curve->times) < 2)))
        return false;
    const BoughQuat *q = bough_array_data(curve->values);
    for (size_t i = 0; path == BOUGH_GLTF_ROTATION && i < bough_array_length(curve->times);
         i++, q++) {
        float square = q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w;
        if (cubic ? !(fabsf(square - 1) < 1e-3F) : !isfinite(square)) return false;
    }
    return true;
}

// The controller's keys if, while its scene time goes from `from` to `to`, they are just glTF's.
static const BoughCurve *plain_curve(const BoughController *controller, BoughGltfPath path,
                                     size_t width, double from, double to) {
    const BoughKeyframeController *keys = (const BoughKeyframeController *)controller;
    bool plain = isfinite(from) &&
                 bough_is_exactly(controller, BOUGH_TYPE(BoughKeyframeController)) &&
                 !strchr(keys->field, '.') && bough_curve_width(&keys->curve) == width &&
                 values_can_be_copied(&keys->curve, path) &&
                 times_can_be_copied(controller, keys->curve.times, from, to);
    return plain ? &keys->curve : NULL;
}

static void copy_curve(Animator *animator, BoughGltfTrack track, const Driven *driven) {
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    const BoughCurve *curve = driven->curve;
    size_t count = bough_array_length(curve->times), width = bough_curve_width(curve);
    size_t parts = curve->interpolation == BOUGH_INTERPOLATION_HERMITE ? 3 : 1;
    const BoughArray *sources[] = {parts == 3 ? curve->incoming : curve->values, curve->values,
                                   curve->outgoing};
    float *times = bough_gltf_scratch(animator->writer, count, (1 + parts * width) * sizeof *times);
    if (!times) return;
    float *values = times + count;
    for (size_t i = 0; i < count * parts; i++) {
        memcpy(values + i * width,
               (const float *)bough_array_data(sources[i % parts]) + i / parts * width,
               width * sizeof *values);
        if (parts == 1 && track.path == BOUGH_GLTF_ROTATION)
            ((BoughQuat *)values)[i] = bough_quat_normalize(((BoughQuat *)values)[i]);
    }
    for (size_t i = 0; i < count; i++)
        times[i] = (float)(((const float *)bough_array_data(curve->times))[i] + driven->shift);
    animator->reached = fmax(animator->reached, times[count - 1]);
    bough_gltf_add_keys(animator->writer, animator->take.animation, track,
                        names[curve->interpolation], times, count, values, count * parts);
    bough_free(times);
}

static BoughGltfPath path_of(const void *node, const BoughField *field) {
    for (size_t path = 0; path < BOUGH_COUNT_OF(field_names); path++)
        if (strcmp(field->name, field_names[path]) == 0) return (BoughGltfPath)path;
    return bough_gltf_is_presence(node, field) ? BOUGH_GLTF_PRESENCE : BOUGH_GLTF_PATHS;
}

// Keys are copied only where nothing else drives the track. Returns whether it is exported.
static bool note_track(Animator *animator, BoughGltfTrack track, const BoughController *controller,
                       double from) {
    BoughGltfWriter *writer = animator->writer;
    size_t width = bough_gltf_path_width(&writer->entries.items[track.entry], track.path);
    if (!width) return false;
    Driven *driven = &animator->driven[track.entry * BOUGH_GLTF_PATHS + track.path];
    bool first = driven->round != animator->round;
    *driven = (Driven){animator->round, NULL, -from};
    if (!first) return true;
    if (track.path < BOUGH_GLTF_COLOR)
        driven->curve =
            plain_curve(controller, track.path, width, from, from + animator->take.duration);
    if (writer->sink && driven->curve && driven->curve->interpolation != BOUGH_INTERPOLATION_LINEAR)
        driven->curve = NULL;
    return bough_gltf_memory_ok(writer, BOUGH_PUSH(animator->take.tracks, track));
}

// What is below a node follows it in the list.
static bool note_presence(Animator *animator, size_t top, const BoughController *controller) {
    const BoughGltfWriter *writer = animator->writer;
    bool carried = false;
    for (size_t i = top;
         i == top || (i < writer->entries.count && writer->entries.items[i].parent >= top); i++)
        carried |= note_track(animator, (BoughGltfTrack){i, BOUGH_GLTF_PRESENCE}, controller, NAN);
    return carried;
}

// Whether any material that is exported follows the field.
static bool note_material(Animator *animator, const BoughController *controller,
                          const BoughField *field) {
    const BoughGltfWriter *writer = animator->writer;
    const BoughObject *state = bough_controller_target(controller);
    const BoughMapEntry *last = bough_map_find(&writer->last_user, state);
    unsigned paths = last ? bough_gltf_material_paths(state, field) : 0;
    bool carried = false;
    for (size_t i = paths ? last->number : 0; i; i = writer->users.items[i - 1].earlier)
        for (BoughGltfPath path = BOUGH_GLTF_COLOR; path < BOUGH_GLTF_PATHS; path++)
            if (paths >> path & 1)
                carried |=
                    note_track(animator, (BoughGltfTrack){writer->users.items[i - 1].entry, path},
                               controller, NAN);
    return carried;
}

// Notes what the controller drives. `from` is its scene time at the animation's start, or NaN if
// the two do not keep step. Returns whether any of that is exported.
static bool note(Animator *animator, const BoughController *controller, double from) {
    BoughGltfWriter *writer = animator->writer;
    const BoughObject *target = bough_controller_target(controller);
    const BoughGltfEntry *entry = bough_gltf_entry(writer, target);
    if (!controller->timing.active || !target) return false;
    const BoughMap *written = writer->sink ? writer->sink->written : NULL;
    if (written && bough_map_find(written, controller) && bough_map_find(written, target))
        return false;
    bool is_script = bough_is(controller, BOUGH_TYPE(BoughScriptController));
    if (is_script) bough_gltf_lose(writer, target, "scripts, but for how they move nodes");
    if (is_script || !bough_can_be_track(controller)) return animator->take.tracks_unknown = true;
    bool carried = false;
    const BoughField *field;
    for (size_t i = 0; (field = bough_controller_field(controller, i)); i++) {
        BoughGltfPath path = entry ? path_of(target, field) : BOUGH_GLTF_PATHS;
        size_t place = entry ? (size_t)(entry - writer->entries.items) : 0;
        if (!entry && note_material(animator, controller, field))
            carried = true;
        else if (path == BOUGH_GLTF_PATHS)
            bough_gltf_lose(writer, target, "animation of %s.%s",
                            bough_type_name(bough_type_of(target)), field->name);
        else if (path == BOUGH_GLTF_PRESENCE)
            carried |= note_presence(animator, place, controller);
        else
            carried |= note_track(animator, (BoughGltfTrack){place, path}, controller, from);
    }
    if (!entry && !bough_controller_field(controller, 0) &&
        !bough_is(controller, BOUGH_TYPE(BoughParticleController)))
        bough_gltf_lose(writer, target, "each %s", bough_type_name(bough_type_of(controller)));
    return carried;
}

// The scene time by which a controller has shown all that it does.
static double duration_of(const BoughController *controller) {
    const BoughTiming *timing = &controller->timing;
    const BoughControllerMethods *methods = bough_methods(controller);
    const BoughSpinController *spin = bough_cast(BoughSpinController, controller);
    const BoughWaveController *wave = bough_cast(BoughWaveController, controller);
    double start, end;
    bough_controller_span(controller, &start, &end);
    double length = (end - start) * (timing->repeat == BOUGH_REPEAT_CYCLE ? 2 : 1);
    if (isinf(length))
        length = spin                                  ? 2 * BOUGH_PI / spin->rate
                 : wave                                ? wave->period
                 : methods->stage == BOUGH_STAGE_WORLD ? 0
                                                       : ENDLESS_DURATION * timing->frequency;
    else if (timing->repeat == BOUGH_REPEAT_CLAMP)
        length = fmax(timing->frequency < 0 ? timing->phase - start : end - timing->phase, 0);
    double duration = fabs(length / timing->frequency);
    return duration < 1e30 ? duration : 0;
}

// Keeps the clip's length, and gives an animation in which nothing moves the channel it must have.
static void hold_to_end(Animator *animator) {
    BoughGltfWriter *writer = animator->writer;
    const BoughGltfTake *take = &animator->take;
    bool moves = json_object_get(take->animation, "samplers");
    if (moves && animator->reached >= (float)take->duration) return;
    for (size_t i = 0; i < writer->entries.count * BOUGH_GLTF_PATHS; i++) {
        BoughGltfTrack track = {i / BOUGH_GLTF_PATHS, i % BOUGH_GLTF_PATHS};
        BoughGltfEntry *entry = &writer->entries.items[track.entry];
        entry->needed |= i == 0;
        if (!entry->needed || track.path >= BOUGH_GLTF_WEIGHTS ||
            (moves && animator->driven[i].round == animator->round))
            continue;
        float time = (float)take->duration, value[4];
        bough_gltf_track_value(writer, track, NULL, value);
        bough_gltf_add_keys(writer, take->animation, track, "STEP", &time, 1, value, 1);
        return;
    }
}

// Copies what can be copied, and leaves the other tracks for sampling.
static void write_tracks(Animator *animator) {
    BoughGltfTake *take = &animator->take;
    size_t left = 0;
    animator->reached = 0;
    for (size_t i = 0; i < take->tracks.count && !take->tracks_unknown; i++) {
        BoughGltfTrack track = take->tracks.items[i];
        const Driven *driven = &animator->driven[track.entry * BOUGH_GLTF_PATHS + track.path];
        if (driven->curve)
            copy_curve(animator, track, driven);
        else
            take->tracks.items[left++] = track;
    }
    take->tracks.count = left;
    size_t copied = animator->writer->channels.count;
    if (left || take->tracks_unknown) bough_gltf_sample(animator->writer, &animator->stage, take);
    if (animator->writer->channels.count > copied) animator->reached = INFINITY;
}

static void begin(Animator *animator, json_t *animation, size_t clip, double duration) {
    BoughGltfTake *take = &animator->take;
    *take = (BoughGltfTake){animation, clip, duration, .tracks = take->tracks};
    take->tracks.count = 0;
    animator->round++;
    BoughGltfWriter *writer = animator->writer;
    if (clip != BOUGH_GLTF_NONE && clip >= COPIES_OF_EACH_LOOSE &&
        clip * writer->loose_count >= LOOSE_COPIES) {
        bough_gltf_lose(writer, NULL, "controllers outside clips, in the later of very many clips");
        return;
    }
    for (size_t i = 0; i < writer->loose_count; i++) note(animator, writer->loose[i], 0);
}

static void write_clip(Animator *animator, size_t index) {
    BoughGltfWriter *writer = animator->writer;
    const BoughClip *clip = bough_cast(BoughClip, bough_list_items(&writer->scene->clips)[index]);
    json_t *json =
        clip ? bough_gltf_append(writer, writer->file, "animations", json_object()) : NULL;
    if (!json) return;
    bough_gltf_describe(writer, json, clip);
    const BoughTiming *timing = &clip->base.timing;
    double start, end;
    bough_controller_span(clip, &start, &end);
    bool in_step = timing->frequency == 1 && timing->phase == start &&
                   timing->repeat != BOUGH_REPEAT_CYCLE && timing->active;
    animator->stage.credit += bough_gltf_credit_for(&clip->base);
    begin(animator, json, index, duration_of(&clip->base));
    for (size_t i = 0; i < bough_list_size(&clip->tracks); i++)
        note(animator, bough_list_items(&clip->tracks)[i], in_step ? start : (double)NAN);
    write_tracks(animator);
    if (writer->sink) {
        writer->sink->end_animation(writer->sink->context, &clip->base, animator->take.duration);
        return;
    }
    hold_to_end(animator);
    for (size_t i = 0; i < bough_list_size(&clip->events); i++) {
        const BoughClipEvent *event = bough_list_items(&clip->events)[i];
        bough_gltf_append(
            writer, bough_gltf_within(writer, json, "extras"), BOUGH_GLTF_EVENTS,
            json_pack(
                "{soso}", "name", bough_gltf_string(writer, bough_name(event)), "time",
                bough_gltf_number((float)((event->time - timing->phase) / timing->frequency))));
    }
}

static bool repeats(const BoughController *controller) {
    return controller->timing.repeat != BOUGH_REPEAT_CLAMP ||
           bough_is(controller, BOUGH_TYPE(BoughSpinController)) ||
           bough_is(controller, BOUGH_TYPE(BoughWaveController));
}

// Long enough for each controller to finish and, if that is soon, for the loops to end together.
static double timeline_duration(Animator *animator) {
    const BoughGltfWriter *writer = animator->writer;
    double longest = 0, common = 0;
    animator->round++;
    for (size_t i = 0; i < writer->loose_count; i++) {
        if (!note(animator, writer->loose[i], NAN)) continue;
        double own = duration_of(writer->loose[i]), turns = 1;
        longest = fmax(longest, own);
        if (own == 0 || !repeats(writer->loose[i])) continue;
        if (common == 0) common = own;
        while (turns < MOST_TURNS && fabs(remainder(turns * common, own)) > 1e-4) turns++;
        common = turns < MOST_TURNS ? common * turns : INFINITY;
    }
    double whole =
        common > 0 && common <= LONGEST_LOOP ? common * ceil(longest / common - 1e-4) : 0;
    return fmax(whole, longest);
}

static void list_played_events(BoughGltfWriter *writer) {
    for (size_t i = 0; i < writer->loose_count; i++) {
        const BoughMixer *mixer = bough_cast(BoughMixer, writer->loose[i]);
        for (size_t k = 0; mixer && k < bough_list_count(mixer, "layers"); k++) {
            const BoughLayer *layer = bough_list_at(mixer, "layers", k);
            if (layer->clip && bough_list_size(&layer->clip->events))
                bough_gltf_lose(writer, bough_list_items(&layer->clip->events)[0],
                                "events on the timeline");
        }
    }
}

static void write_timeline(Animator *animator) {
    BoughGltfWriter *writer = animator->writer;
    list_played_events(writer);
    json_t *json = json_pack("{ss}", "name", "timeline");
    double duration = timeline_duration(animator);
    if (bough_gltf_memory_ok(writer, json)) {
        begin(animator, json, BOUGH_GLTF_NONE, duration);
        write_tracks(animator);
        if (writer->sink) writer->sink->end_animation(writer->sink->context, NULL, duration);
    }
    if (json_object_get(json, "samplers")) {
        hold_to_end(animator);
        bough_gltf_add(writer, "animations", json_incref(json));
    }
    json_decref(json);
}

void bough_gltf_write_animations(BoughGltfWriter *writer) {
    Animator animator = {.writer = writer};
    size_t clips = writer->scene ? bough_list_size(&writer->scene->clips) : 0;
    if (!clips && !writer->loose_count) return;
    if (!writer->sink) bough_gltf_plan_materials(writer);
    animator.driven =
        bough_gltf_scratch(writer, writer->entries.count * BOUGH_GLTF_PATHS, sizeof(Driven));
    uint64_t loose_credit = 0;
    for (size_t i = 0; i < writer->loose_count; i++)
        loose_credit += bough_gltf_credit_for(writer->loose[i]);
    animator.stage.credit =
        FIRST_CREDIT + NODE_CREDIT * writer->entries.count +
        loose_credit * (clips < MOST_LOOSE_CREDITS ? clips : MOST_LOOSE_CREDITS);
    for (size_t i = 0; i < clips && !writer->context->failed; i++) {
        animator.stage.progress = 0.5 * (double)i / (double)clips;
        if (bough_write_progress(writer->context, animator.stage.progress))
            write_clip(&animator, i);
    }
    animator.stage.credit += loose_credit;
    if (!writer->context->failed) write_timeline(&animator);
    bough_gltf_free_stage(&animator.stage);
    bough_free(animator.take.tracks.items);
    bough_free(animator.driven);
}

static void put_channel(BoughGltfWriter *writer, const BoughGltfChannel *channel, size_t node) {
    bough_gltf_append(writer, channel->animation, "channels",
                      json_pack("{sIs{sIss}}", "sampler", (json_int_t)channel->sampler, "target",
                                "node", (json_int_t)node, "path", path_names[channel->path]));
}

void bough_gltf_write_channels(BoughGltfWriter *writer) {
    for (size_t i = 0; i < writer->channels.count && !writer->context->failed; i++) {
        const BoughGltfChannel *channel = &writer->channels.items[i];
        const BoughGltfEntry *entry = &writer->entries.items[channel->entry];
        if (channel->path >= BOUGH_GLTF_COLOR) {
            bough_gltf_write_pointer(writer, channel);
            continue;
        }
        bool of_mesh = channel->path >= BOUGH_GLTF_WEIGHTS;
        put_channel(writer, channel, of_mesh ? entry->holder : entry->outer);
        for (size_t k = entry->last_copy; !of_mesh && k != BOUGH_GLTF_NONE;
             k = writer->copies.items[k].earlier)
            put_channel(writer, channel, writer->copies.items[k].outer);
    }
}
