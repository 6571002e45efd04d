// An instance's `play`, which becomes the layers of a mixer.
#include "instance_internal.h"

#include "../../../controllers/mixer/mixer_internal.h"
#include "../../../object/names_internal.h"

void bough_cues_changed(BoughObject *instance, const BoughField *field) {
    (void)field;
    if (!((BoughInstance *)instance)->holds_layers)
        bough_instance_cue((BoughInstance *)instance, NULL);
}

static void cue_changed(BoughObject *object, const BoughField *field) {
    BoughInstance *instance = bough_cast(BoughInstance, ((BoughCue *)object)->owner);
    if (instance) bough_cues_changed(&instance->base.base.base, field);
}

#define CUE_FIELD(member, more_flags, ...)                                                         \
    BOUGH_FIELD(BoughCue, member, .flags = BOUGH_FIELD_FIXED | (more_flags),                       \
                .changed = cue_changed, __VA_ARGS__)

BOUGH_DEFINE_TYPE(
    BoughCue, BoughObject, .flags = BOUGH_TYPE_ADDED,
    .help = "A clip that an Instance plays, which takes over from the one before",
    .layout = &(const BoughTypeLayout){.owner_offset = offsetof(BoughCue, owner)},
    BOUGH_FIELDS(
        BOUGH_FIELD(BoughCue, clip, .changed = cue_changed,
                    .help = "The name of one of the source's clips, or its number from 0"),
        CUE_FIELD(at, BOUGH_FIELD_OPTIONAL,
                  .help = "The scene time; unset is when the one before has played once, or 0"),
        CUE_FIELD(fade, 0, .min = 0, .max = 1e9, .help = "Seconds over which it comes in"),
        CUE_FIELD(speed, 0, .initial = {1}, .min = -1e9, .max = 1e9,
                  .help = "Less than 0 plays it backwards from its end"),
        BOUGH_CHOICE_FIELD(BoughCue, repeat,
                           BOUGH_CHOICES("as_clip", "clamp", "wrap", "cycle", "once"),
                           .flags = BOUGH_FIELD_FIXED, .changed = cue_changed,
                           .help = "At its end; `once` goes back to the one before"),
        BOUGH_ADDED_FIELD(BoughCue, keep_others, BOOL, .flags = BOUGH_FIELD_FIXED,
                          .changed = cue_changed,
                          .help = "It plays together with those before, and does not take over")));

bool bough_check_cues(const BoughInstance *instance, BoughError *error) {
    double latest = -INFINITY;
    for (size_t i = 0; i < bough_list_size(&instance->play); i++) {
        double at = ((const BoughCue *)bough_list_items(&instance->play)[i])->at;
        if (isinf(at) || at < latest)
            return bough_fail(
                error, BOUGH_ERROR_INVALID,
                "the times in `play` must be finite and in order, but entry %zu has %g", i + 1, at);
        latest = fmax(latest, at);
    }
    return true;
}

// Seconds of its layer's time; 0 if it has no end.
static double length_of(const BoughClip *clip) {
    double start, end;
    bough_controller_span(clip, &start, &end);
    double length = (end - start) / fabs(clip->base.timing.frequency);
    return isfinite(length) ? length : 0;
}

typedef struct Cueing {
    BoughMixer *mixer;
    size_t standing; // the first of its layers that nothing has taken over from
    double next;     // when the latest has played once
} Cueing;

static void take_over(Cueing *cueing, double time, double fade) {
    for (BoughLayer *layer; (layer = bough_list_item(&cueing->mixer->layers, cueing->standing));
         cueing->standing++) {
        if (layer->mode != BOUGH_LAYER_MIX) continue;
        layer->until = time;
        layer->fade_out = fade;
    }
}

static bool add_layer(Cueing *cueing, const BoughCue *cue, BoughClip *clip, BoughError *error) {
    BoughLayer *layer = bough_object_new(BOUGH_TYPE(BoughLayer), error);
    if (!layer) return false;
    bool once = cue->repeat == BOUGH_LAYER_ONCE,
         is_first = !bough_list_size(&cueing->mixer->layers);
    layer->since = isnan(cue->at) ? cueing->next : cue->at;
    layer->speed = cue->speed;
    layer->offset = cue->speed < 0 ? length_of(clip) : 0;
    layer->at_end = cue->repeat;
    layer->mode = once ? BOUGH_LAYER_OVER : BOUGH_LAYER_MIX;
    layer->fade_out = once ? cue->fade : 0;
    if (!is_first || layer->since != 0 || cue->fade > 0) {
        layer->fade_from = 0;
        layer->fade_start = layer->since;
        layer->fade_duration = cue->fade;
    }
    cueing->next = layer->since + (cue->speed == 0 ? 0 : length_of(clip) / fabs(cue->speed));
    if (!once && !cue->keep_others) take_over(cueing, layer->since, cue->fade);
    bool ok = bough_set_link(layer, "clip", clip, error) &&
              bough_layer_retarget(layer, cueing->mixer, error) &&
              bough_list_append(cueing->mixer, "layers", layer, error);
    bough_release(layer);
    return ok;
}

static BoughMixer *own_mixer(const BoughInstance *instance) {
    BoughMixer *mixer = bough_weak_get(instance->mixer);
    return mixer && mixer->base.base.owner == &instance->base.base.base ? mixer : NULL;
}

// It comes first, so that a game's bough_node_mixer finds it.
static BoughMixer *add_mixer(BoughInstance *instance, BoughError *error) {
    BoughMixer *mixer = bough_object_new(BOUGH_TYPE(BoughMixer), error);
    bool ok = mixer && bough_list_insert(instance, "controllers", 0, mixer, error) &&
              bough_set_link(instance, "mixer", mixer, error);
    bough_release(mixer);
    return ok ? mixer : NULL;
}

bool bough_instance_cue(BoughInstance *instance, BoughError *error) {
    Cueing cueing = {own_mixer(instance), 0, 0};
    if (cueing.mixer) bough_mixer_stop(cueing.mixer, 0, 0);
    for (size_t i = 0; instance->loaded && i < bough_list_size(&instance->play); i++) {
        const BoughCue *cue = bough_list_items(&instance->play)[i];
        BoughClip *clip = bough_instance_find_clip(instance, cue->clip ? cue->clip : "", NULL);
        if (clip && !((cueing.mixer || (cueing.mixer = add_mixer(instance, error))) &&
                      add_layer(&cueing, cue, clip, error)))
            return false;
    }
    return true;
}

// Of two mixers or two layers, which may have copies of one clip.
static bool are_alike(const BoughObject *a, const BoughObject *b) {
    BoughFieldSet fields = a->type->runtime->fields;
    for (size_t f = 0; a->type == b->type && f < fields.count; f++) {
        const BoughField *field = fields.items[f];
        if (bough_is_bookkeeping(a, field)) continue;
        bool same = bough_kind_is_link(field->kind)
                        ? bough_link_count(a, field) == bough_link_count(b, field)
                        : bough_values_equal(a, b, field);
        if (!same) return false;
    }
    return a->type == b->type;
}

bool bough_mixers_play_alike(const BoughMixer *a, const BoughMixer *b) {
    bool alike = b && are_alike(&a->base.base.base, &b->base.base.base);
    for (size_t i = 0; alike && i < bough_list_size(&a->layers); i++) {
        const BoughLayer *first = bough_list_item(&a->layers, i),
                         *second = bough_list_item(&b->layers, i);
        alike = are_alike(&first->base, &second->base) &&
                (first->clip == second->clip ||
                 (!second->track_targets &&
                  !strcmp(bough_name(first->clip), bough_name(second->clip))));
    }
    return alike;
}

bool bough_plays_as_cued(BoughInstance *instance, bool *alike, BoughError *error) {
    BoughMixer *kept = own_mixer(instance);
    *alike = false;
    if (!kept) return true;
    bool ok = bough_set_link(instance, "mixer", NULL, error) && bough_instance_cue(instance, error);
    BoughMixer *made = own_mixer(instance);
    *alike = ok && bough_mixers_play_alike(kept, made);
    if (made) bough_remove_controller(made);
    bough_mixer_forget_pose(kept); // which that removal has had it list again
    return ok && bough_set_link(instance, "mixer", kept, error);
}

bool bough_drop_cue_mixer(BoughInstance *instance, BoughError *error) {
    BoughMixer *kept = own_mixer(instance);
    if (!kept) return bough_set_link(instance, "mixer", NULL, error);
    // Its own reference and `mixer` are two; a third is a link to it.
    if (bough_list_item(bough_controllers_of(instance), 0) != kept ||
        instance->mixer->references > 2)
        return true;
    bool alike;
    if (!bough_plays_as_cued(instance, &alike, error)) return false;
    if (alike) bough_remove_controller(kept);
    return !alike || bough_set_link(instance, "mixer", NULL, error);
}
