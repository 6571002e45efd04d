// Edits of keys, of controllers' timing, and of clips. This reverses keys.c.
#include "../../../controllers/clip.h"
#include "../../../controllers/keyframe_internal.h"
#include "../../../object/text/string_internal.h"
#include "export_edits_internal.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const char CURVE[] = "times values incoming outgoing tcb interpolation tangents";
static const char TIMING[] = "start end frequency phase repeat active";

// Where a field's keys are kept.
typedef struct Channel {
    const char *field, *data; // the type of a new block of keys
    size_t width;             // in floats; 0 for a byte
} Channel;

static const Channel channels[] = {{"translation", "NiTransformData", 3},
                                   {"rotation", "NiTransformData", 4},
                                   {"scale", "NiTransformData", 1},
                                   {"opacity", "NiFloatData", 1},
                                   {"intensity", "NiFloatData", 1},
                                   {"morph_weights.", "NiFloatData", 1},
                                   {"ambient", "NiPosData", 3},
                                   {"diffuse", "NiPosData", 3},
                                   {"specular", "NiPosData", 3},
                                   {"emissive", "NiPosData", 3},
                                   {"color", "NiPosData", 3},
                                   {"visible", "NiBoolData", 0}};
static const Channel ANGLE = {"", NULL, 1};

static bool is_transform(const Channel *channel) {
    return channel && channel->data && !strcmp(channel->data, "NiTransformData");
}

static const char *field_of(const void *controller) {
    const BoughKeyframeController *keys = bough_cast(BoughKeyframeController, controller);
    if (bough_is(controller, BOUGH_TYPE(BoughEulerController))) return "rotation";
    return keys && keys->field ? keys->field : "";
}

// NULL for a controller whose keys cannot go back.
static const Channel *channel_of(const void *controller) {
    const char *field = field_of(controller);
    if (bough_is(bough_controller_target(controller), BOUGH_TYPE(BoughTextureState))) return NULL;
    for (size_t i = 0; i < BOUGH_COUNT_OF(channels); i++) {
        const char *own = channels[i].field;
        if (!strncmp(field, own, strlen(own) + !strchr(own, '.'))) return &channels[i];
    }
    return NULL;
}

// The block of keys that `holder` links to, copied first if another has it too.
static NifBlock *own_data(NifEditor *editor, NifBlock *holder) {
    NifFile *file = editor->file;
    NifBlock *data = bough_nif_linked(file, nif_fields(holder), "data", 0);
    if (!data || data->index >= file->block_count || editor->data_users[data->index] < 2)
        return data;
    editor->data_users[data->index]--;
    data = bough_nif_copy_block(file, data);
    bough_nif_put_link(file, &holder->record, "data", data);
    return data;
}

// The group of keys that a controller was read from. An interpolator that had none is given some.
static NifRecord *group_of(NifEditor *editor, const NifOriginal *original, const Channel *channel) {
    NifFile *file = editor->file;
    NifBlock *source = nif_block(file, original->keys),
             *controller = nif_block(file, original->block);
    if (!nif_is(source, "NiInterpolator") && nif_has(nif_fields(controller), "data"))
        source = own_data(editor, controller);
    NifBlock *data = source;
    if (nif_is(source, "NiMorphData") && *channel->field == 'm') {
        const NifValue *morphs = bough_nif_value(&source->record, "morphs");
        size_t target =
            strtoul(field_of(original->pristine) + strlen(channel->field), NULL, 10) + 1;
        if (target < morphs->count && bough_nif_can_hold(&morphs->records[target], "keys"))
            return &morphs->records[target];
        data = source = bough_nif_linked(file, nif_fields(controller), "weights", target);
    }
    if (nif_is(source, "NiInterpolator")) {
        if (!bough_nif_can_hold(&source->record, "data")) return NULL;
        data = own_data(editor, source);
        if (!data)
            bough_nif_put_link(file, &source->record, "data",
                               data = bough_nif_add_block(file, channel->data));
    }
    if (nif_is(data, "NiKeyframeData"))
        return is_transform(channel) ? bough_nif_put_records(file, &data->record, channel->field, 1)
                                     : NULL;
    return nif_is(data, channel->data) || (!channel->width && nif_is(data, "NiVisData"))
               ? &data->record
               : NULL;
}

// A curve as the file's rows.
typedef struct Keys {
    uint32_t kind; // 0 if the file has none like it
    size_t count, stride;
    uint8_t *bytes;
} Keys;

static uint8_t *put_value(uint8_t *at, const Channel *channel, const float *value, float gain) {
    if (!channel->width) *at++ = *value >= 0.5F;
    for (size_t i = 0; i < channel->width; i++)
        at = bough_put_bytes(at, &(float){gain * value[channel->width == 4 ? (i + 3) % 4 : i]}, 4);
    return at;
}

static uint32_t kind_of(const NifFile *file, const BoughCurve *curve, const Channel *channel) {
    if (!bough_curve_width(curve) || bough_curve_width(curve) < channel->width) return 0;
    if (!channel->width) return NIF_STEP_KEYS;
    switch (curve->interpolation) {
    case BOUGH_INTERPOLATION_LINEAR: return NIF_LINEAR_KEYS;
    case BOUGH_INTERPOLATION_HERMITE: return channel->width == 4 ? 0 : NIF_HERMITE_KEYS;
    case BOUGH_INTERPOLATION_TCB: return NIF_TCB_KEYS;
    case BOUGH_INTERPOLATION_STEP:
        return file->version >= NIF_VERSION(10, 1, 0, 0) ? NIF_STEP_KEYS : 0;
    default: return 0;
    }
}

static Keys keys_of(NifEditor *editor, const BoughKeyframeController *controller,
                    const Channel *channel) {
    const BoughCurve *curve = &controller->curve;
    size_t width = bough_curve_width(curve), size = channel->width ? 4 * channel->width : 1;
    Keys keys = {kind_of(editor->file, curve, channel), .count = bough_array_length(curve->times)};
    keys.stride = 4 + size +
                  (keys.kind == NIF_HERMITE_KEYS ? 2 * size
                   : keys.kind == NIF_TCB_KEYS   ? 12
                                                 : 0);
    keys.bytes = keys.kind ? bough_nif_keep(editor->out, keys.count, keys.stride) : NULL;
    if (!keys.bytes) return (Keys){0};
    const float *times = bough_array_data(curve->times);
    for (size_t i = 0; i < keys.count; i++) {
        const float *value = (const float *)bough_array_data(curve->values) + i * width;
        uint8_t *at = put_value(bough_put_bytes(keys.bytes + i * keys.stride, &times[i], 4),
                                channel, value, 1);
        if (width == 3 && channel->width == 1 && (value[0] != value[1] || value[1] != value[2]))
            NIF_LOSE(editor->out, bough_controller_target(controller), "keys that scale unevenly");
        if (width == 4 && channel->width == 3 && value[3] != 1)
            NIF_LOSE(editor->out, bough_controller_target(controller),
                     "the alpha of a colour's keys");
        if (keys.kind == NIF_TCB_KEYS && curve->tcb)
            memcpy(at, (const BoughVec3 *)bough_array_data(curve->tcb) + i, 12);
        if (keys.kind != NIF_HERMITE_KEYS) continue;
        bool by_time = curve->tangents == BOUGH_TANGENTS_PER_SECOND;
        at = put_value(at, channel, (const float *)bough_array_data(curve->incoming) + i * width,
                       by_time && i ? times[i] - times[i - 1] : 1);
        put_value(at, channel, (const float *)bough_array_data(curve->outgoing) + i * width,
                  by_time && i + 1 < keys.count ? times[i + 1] - times[i] : 1);
    }
    return keys;
}

static void put_keys(NifFile *file, NifRecord *group, Keys keys) {
    // Keys of the old kind must be gone before the kind changes.
    if (bough_nif_can_hold(group, "kind") && nif_uint(group, "kind") != keys.kind) {
        bough_nif_put_uint(file, group, "count", 0);
        if (keys.count) bough_nif_put_uint(file, group, "kind", keys.kind);
    }
    if (keys.count) bough_nif_put(file, group, "keys", keys.bytes, keys.count, keys.stride);
}

static float time_at(const uint8_t *bytes, size_t stride, size_t index) {
    return nif_unpack_float(bytes + index * stride);
}

// Replaces only the run of keys that has changed, as `old` may be part of the group's.
static bool splice(NifEditor *editor, NifRecord *group, Keys old, Keys new) {
    const NifValue *had = bough_nif_value(group, "keys");
    size_t stride = new.stride, same_first = 0, same_last = 0,
           least = old.count < new.count ? old.count : new.count;
    if (old.kind != new.kind || had->stride != stride) return false;
    while (same_first < least &&
           !memcmp(old.bytes + same_first * stride, new.bytes + same_first *stride, stride))
        same_first++;
    while (same_first + same_last < least &&
           !memcmp(old.bytes + (old.count - 1 - same_last) * stride,
                   new.bytes + (new.count - 1 - same_last) * stride, stride))
        same_last++;
    uint8_t *bytes = bough_nif_keep(editor->out, had->count + new.count, stride);
    size_t count = 0, gone = same_first, added = same_first;
    for (size_t i = 0; bytes && i <= had->count; i++) {
        float time = i < had->count ? time_at(had->bytes, stride, i) : FLT_MAX;
        for (; added < new.count - same_last &&time_at(new.bytes, stride, added) <= time; added++)
            memcpy(bytes + count++ * stride, new.bytes + added *stride, stride);
        if (gone < old.count - same_last && time == time_at(old.bytes, stride, gone))
            gone++;
        else if (i < had->count)
            memcpy(bytes + count++ * stride, had->bytes + i * stride, stride);
    }
    if (!bytes || gone < old.count - same_last) return false;
    bough_nif_put(editor->file, group, "keys", bytes, count, stride);
    return true;
}

// The controller on the file's one timeline of which a clip's track is a part.
static const NifOriginal *timeline_of(const NifEditor *editor, const void *track) {
    const void *target = bough_controller_target(track);
    if (!bough_is(((const BoughController *)track)->owner, BOUGH_TYPE(BoughClip)) || !target)
        return NULL;
    for (size_t i = 0; i < bough_list_count(target, "controllers"); i++) {
        const void *other = bough_list_at(target, "controllers", i);
        if (bough_type_of(other) == bough_type_of(track) &&
            !strcmp(field_of(other), field_of(track)))
            return nif_original(&editor->index, other);
    }
    return NULL;
}

static bool same_curve(const BoughCurve *a, const BoughCurve *b) {
    return a->interpolation == b->interpolation && a->tangents == b->tangents &&
           bough_nif_same_array(a->times, b->times) && bough_nif_same_array(a->values, b->values) &&
           bough_nif_same_array(a->incoming, b->incoming) &&
           bough_nif_same_array(a->outgoing, b->outgoing) && bough_nif_same_array(a->tcb, b->tcb);
}

static bool edit_curve(NifEditor *editor, NifRecord *group, const Channel *channel,
                       const void *before, const void *after, bool is_part) {
    Keys old = keys_of(editor, before, channel), new = keys_of(editor, after, channel);
    if (!group || !new.kind) return false;
    if (splice(editor, group, old, new)) return true;
    if (!is_part) put_keys(editor->file, group, new);
    return !is_part;
}

// A node that is placed twice has its controllers twice, and the file has them once.
static void note_if_shared(const NifEditor *editor, const NifOriginal *source) {
    const void *target = bough_controller_target(source->pristine);
    for (const NifOriginal *each = nif_first_of(editor, nif_block(editor->file, source->block));
         each; each = nif_next_of(editor, each))
        if (each->keys == source->keys && bough_nif_present(editor, each) &&
            bough_controller_target(each->pristine) != target)
            NIF_LOSE(editor->out, target,
                     "that keys were changed for only one user of their block");
}

// An Euler controller's axes are controllers that have no blocks of their own.
static void edit_axes(NifEdit *edit, const NifOriginal *source, const Channel *channel) {
    for (size_t i = 0; i < 3; i++) {
        const char axis[] = {"xyz"[i], '\0'};
        const BoughKeyframeController *old = bough_get_link(edit->before, axis),
                                      *new = bough_get_link(edit->after, axis);
        if (!old || !new || same_curve(&old->curve, &new->curve)) continue;
        note_if_shared(edit->editor, source);
        const NifValue *axes = bough_nif_value(group_of(edit->editor, source, channel), "axes");
        if (!edit_curve(edit->editor, axes->count ? &axes->records[i] : NULL, &ANGLE, old, new,
                        source != edit->original))
            NIF_LOSE(edit->editor->out, bough_controller_target(edit->after),
                     "a change to the keys of an angle");
    }
}

static void put_timing(NifFile *file, NifRecord *record, const BoughController *controller) {
    static const uint32_t cycles[] = {
        [BOUGH_REPEAT_WRAP] = 0, [BOUGH_REPEAT_CYCLE] = 1, [BOUGH_REPEAT_CLAMP] = 2};
    const BoughTiming *timing = &controller->timing;
    double start, end;
    bough_controller_span(controller, &start, &end);
    nif_put_float(file, record, "start", (float)fmax(start, -FLT_MAX));
    nif_put_float(file, record, "stop", (float)fmin(end, FLT_MAX));
    nif_put_float(file, record, "frequency", (float)timing->frequency);
    if (bough_nif_can_hold(record, "phase"))
        nif_put_float(file, record, "phase", (float)timing->phase);
    if (bough_nif_can_hold(record, "cycle"))
        bough_nif_put_uint(file, record, "cycle", cycles[timing->repeat]);
    else
        bough_nif_put_uint(file, record, "flags",
                           (nif_uint(record, "flags") & ~14U) | cycles[timing->repeat] << 1 |
                               (uint32_t)timing->active << 3);
}

static void edit_timing(NifEdit *edit) {
    const BoughController *controller = edit->after;
    if (!nif_is(edit->block, "NiTimeController") ||
        bough_is(controller->owner, BOUGH_TYPE(BoughClip)) || !bough_nif_takes(edit, TIMING))
        return;
    put_timing(edit->editor->file, &edit->block->record, controller);
    for (const NifOriginal *each = nif_first_of(edit->editor, edit->block); each;
         each = nif_next_of(edit->editor, each)) {
        const BoughController *other = bough_nif_present(edit->editor, each);
        const BoughTiming *a = &controller->timing, *b = other ? &other->timing : a;
        if (a->start != b->start || a->end != b->end || a->frequency != b->frequency ||
            a->phase != b->phase || a->repeat != b->repeat || a->active != b->active)
            NIF_LOSE(edit->editor->out, bough_controller_target(controller),
                     "different timing for the curves of one block; all get the last one changed");
    }
}

void bough_nif_edit_keys(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    edit_timing(edit);
    const Channel *channel = channel_of(edit->before);
    const NifOriginal *source =
        edit->original->keys != NIF_NONE ? edit->original : timeline_of(editor, edit->before);
    if (!channel || !source) return;
    if (bough_is(edit->after, BOUGH_TYPE(BoughEulerController))) {
        edit_axes(edit, source, channel);
        // They follow it in the list.
        for (size_t i = 1;
             i <= 3 && edit->original + i < editor->origin->objects + editor->origin->count; i++)
            for (const char *axis = "xyz"; *axis; axis++)
                if (edit[i].after &&
                    edit[i].after == bough_get_link(edit->after, (char[]){*axis, '\0'}))
                    bough_nif_takes(&edit[i], CURVE);
    } else if (bough_nif_takes(edit, CURVE)) {
        note_if_shared(editor, source);
        if (!edit_curve(editor, group_of(editor, source, channel), channel, edit->before,
                        edit->after, source != edit->original))
            NIF_LOSE(editor->out, bough_controller_target(edit->after),
                     "a change to keys of %s, of a kind that their block cannot hold",
                     field_of(edit->after));
    }
}

static void remove_keys(NifEditor *editor, const void *controller) {
    const NifOriginal *original = nif_original(&editor->index, controller);
    const Channel *channel = channel_of(controller);
    NifBlock *block = nif_block(editor->file, original->block),
             *source = nif_block(editor->file, original->keys);
    bool is_track = bough_is(((const BoughController *)controller)->owner, BOUGH_TYPE(BoughClip));
    if (!nif_present_of(editor, bough_controller_target(controller))) return;
    if (!is_track && block && !nif_is(block, "NiGeomMorpherController") &&
        bough_nif_is_gone(editor, block)) {
        bough_nif_remove_block(block);
        return;
    }
    NifRecord *group = is_transform(channel) ? group_of(editor, original, channel) : NULL;
    if (!group) {
        NIF_LOSE(editor->out, bough_controller_target(controller), "the removal of a %s",
                 bough_type_name(bough_type_of(controller)));
        return;
    }
    put_keys(editor->file, group, (Keys){0});
    if (nif_is(source, "NiTransformInterpolator"))
        bough_nif_put_floats(editor->file, &source->record, channel->field,
                             (float[]){-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX}, channel->width);
}

// A node has one controller for its transform, so new keys join those that it has.
static bool add_keys(NifEdit *edit, const BoughKeyframeController *controller) {
    NifEditor *editor = edit->editor;
    NifFile *file = editor->file;
    const Channel *channel = controller ? channel_of(controller) : NULL;
    Keys keys = is_transform(channel) && nif_is(edit->block, "NiAVObject")
                    ? keys_of(editor, controller, channel)
                    : (Keys){0};
    if (!keys.kind || controller->curve.easing != BOUGH_EASING_NONE) return false;
    NifBlock *block = bough_nif_linked(file, &edit->block->record, "controller", 0);
    for (size_t i = 0; block && (block->is_removed || !nif_is(block, "NiKeyframeController")); i++)
        block =
            i < nif_block_limit(file) ? bough_nif_linked(file, &block->record, "next", 0) : NULL;
    bool is_late = file->version >= NIF_FIRST_WITH_INTERPOLATORS;
    const char *link = is_late ? "interpolator" : "data";
    if (!block) {
        block = bough_nif_add_controller(
            editor->out, edit->block, is_late ? "NiTransformController" : "NiKeyframeController");
        bough_nif_put_link(
            file, nif_fields(block), link,
            bough_nif_add_block(file, is_late ? "NiTransformInterpolator" : "NiKeyframeData"));
        put_timing(file, nif_fields(block), &controller->base);
    } else {
        double start, end;
        bough_controller_span(controller, &start, &end);
        if ((float)start != nif_float(&block->record, "start") ||
            (float)end != nif_float(&block->record, "stop"))
            NIF_LOSE(editor->out, edit->after, "the timing of new keys on a node that had some");
    }
    const NifBlock *source = bough_nif_linked(file, nif_fields(block), link, 0);
    NifRecord *group =
        source ? group_of(editor, &(NifOriginal){.block = block->index, .keys = source->index},
                          channel)
               : NULL;
    if (group) put_keys(file, group, keys);
    return group;
}

static void remove_missing(NifEdit *edit, const char *list) {
    for (size_t i = 0; i < bough_list_count(edit->before, list); i++) {
        const BoughController *old = bough_list_at(edit->before, list, i),
                              *now = nif_present_of(edit->editor, old);
        if (!now || now->owner != edit->after) remove_keys(edit->editor, old);
    }
}

static bool is_new_here(const NifEdit *edit, const void *controller) {
    const NifOriginal *original = nif_original(&edit->editor->index, controller);
    return !original || ((const BoughController *)original->pristine)->owner != edit->before;
}

void bough_nif_edit_controller_list(NifEdit *edit) {
    if (!bough_nif_takes(edit, "controllers")) return;
    remove_missing(edit, "controllers");
    for (size_t i = 0; i < bough_list_count(edit->after, "controllers"); i++) {
        const void *controller = bough_list_at(edit->after, "controllers", i);
        if (is_new_here(edit, controller) &&
            !add_keys(edit, bough_cast(BoughKeyframeController, controller)))
            NIF_LOSE(edit->editor->out, edit->after, "a new %s on what the file had",
                     bough_type_name(bough_type_of(controller)));
    }
}

void bough_nif_edit_clip(NifEdit *edit) {
    NifFile *file = edit->editor->file;
    if (bough_nif_takes(edit, "tracks")) {
        remove_missing(edit, "tracks");
        for (size_t i = 0; i < bough_list_count(edit->after, "tracks"); i++)
            if (is_new_here(edit, bough_list_at(edit->after, "tracks", i)))
                NIF_LOSE(edit->editor->out, edit->after, "new tracks in a clip");
    }
    if (!nif_is(edit->block, "NiSequence")) return;
    if (bough_nif_takes(edit, "name"))
        bough_nif_put_text(file, &edit->block->record, "name", bough_name(edit->after));
    if (nif_has(&edit->block->record, "cycle") &&
        bough_nif_takes(edit, "start end frequency repeat"))
        put_timing(file, &edit->block->record, edit->after);
}

// A new clip is most often from a KF file, which is not written.
static void note_renamed_targets(NifEditor *editor, const void *clip) {
    for (size_t i = 0; i < bough_list_count(clip, "tracks"); i++) {
        const void *target = bough_controller_target(bough_list_at(clip, "tracks", i));
        const NifOriginal *original = nif_original(&editor->index, target);
        if (original && strcmp(bough_name(original->pristine), bough_name(target)) != 0)
            NIF_LOSE(editor->out, original->pristine,
                     "a node's new name, to the KF files that move it by its old one");
    }
}

void bough_nif_edit_clip_list(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    if (!bough_nif_takes(edit, "clips")) return;
    for (size_t i = 0; i < bough_list_count(edit->before, "clips"); i++) {
        const void *clip = bough_list_at(edit->before, "clips", i);
        NifBlock *sequence = nif_source_of(editor, clip);
        if (nif_present_of(editor, clip)) continue;
        if (!sequence) NIF_LOSE(editor->out, clip, "the removal of a clip that text keys mark");
        for (size_t k = 0; sequence && k < editor->file->block_count; k++)
            if (nif_is(&editor->file->blocks[k], "NiControllerManager"))
                bough_nif_relink(editor, &editor->file->blocks[k], "sequences", sequence, NULL);
        bough_nif_remove_block(sequence);
    }
    for (size_t i = 0; i < bough_list_count(edit->after, "clips"); i++) {
        const void *clip = bough_list_at(edit->after, "clips", i);
        if (nif_original(&editor->index, clip)) continue;
        if (!editor->marked) NIF_LOSE(editor->out, clip, "new clips");
        note_renamed_targets(editor, clip);
    }
}
