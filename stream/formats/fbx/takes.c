// Takes: stacks of layers in version 7, and trees of channels before it. Each becomes a clip.
#include "animation_internal.h"

#include "../../../object/containers/sort_internal.h"

static const FbxLayer BASE_LAYER = {.mode = FBX_LAYER_REPLACE, .weight = 100};

static FbxTake *add_take(FbxImport *import, const char *name) {
    if (!FBX_PUSH(import->document, import->takes, (FbxTake){.name = name})) return NULL;
    return &import->takes.items[import->takes.count - 1];
}

static void add_drive(FbxImport *import, FbxTake *take, FbxDrive drive) {
    drive.rank = take->drives.count;
    (void)FBX_PUSH(import->document, take->drives, drive);
}

// A curve node has "d|X", "d|Y" and "d|Z", or one channel that is named after its property.
static size_t component_of(const char *channel) {
    if (strncmp(channel, "d|", 2) == 0) channel += 2;
    return fbx_same(channel, "Y") ? 1 : fbx_same(channel, "Z") ? 2 : 0;
}

static FbxDrive drive_of(FbxImport *import, const FbxObject *node, const FbxLink *target) {
    FbxDrive drive = {target->holder, target->property, .layer = &BASE_LAYER};
    drive.fixed =
        fbx_rest_vector(drive.object, drive.property, fbx_same(drive.property, "Lcl Scaling"));
    if (!fbx_work(import->document, node->properties.count + strlen(drive.property) + 16))
        return drive;
    for (size_t i = 0; i < node->properties.count; i++) {
        const FbxProperty *property = &node->properties.items[i];
        double *fixed = &drive.fixed.at[component_of(property->name)];
        if (strncmp(property->name, "d|", 2) == 0)
            *fixed = fbx_number(property->record, property->first, *fixed);
    }
    FBX_EACH_SOURCE(link, node) {
        const FbxCurve **curve = &drive.curves[component_of(link->property)];
        if (fbx_work(import->document, 1) && !*curve &&
            fbx_is(link->source, "AnimationCurve", NULL))
            *curve = fbx_read_curve(import, link->source);
    }
    return drive;
}

static const FbxLayer *read_layer(FbxImport *import, const FbxObject *object) {
    FbxLayer *layer = fbx_allocate(import->document, 1, sizeof *layer);
    if (!layer) return &BASE_LAYER;
    layer->mode = (unsigned)fbx_choice(object, "BlendMode", 3, FBX_LAYER_ADD);
    layer->weight = fbx_rest(object, "Weight", 100);
    layer->composes_turns = fbx_rest(object, "RotationAccumulationMode", 0) == 0;
    layer->multiplies_scales = fbx_rest(object, "ScaleAccumulationMode", 0) == 0;
    FBX_EACH_SOURCE(link, object) {
        if (fbx_same(link->property, "Weight"))
            layer->weight_curve = drive_of(import, link->source, link).curves[0];
    }
    return layer;
}

static void add_layer(FbxImport *import, FbxTake *take, const FbxObject *object,
                      const FbxLayer *layer) {
    FBX_EACH_SOURCE(member, object) {
        if (!fbx_work(import->document, 1)) return;
        if (*member->property || !fbx_is(member->source, "AnimationCurveNode", NULL)) continue;
        FBX_EACH_HOLDER(target, member->source) {
            if (!fbx_work(import->document, 1)) return;
            if (!*target->property || fbx_is(target->holder, "AnimationLayer", NULL)) continue;
            FbxDrive drive = drive_of(import, member->source, target);
            drive.layer = layer;
            add_drive(import, take, drive);
        }
    }
}

// The lowest layer counts in full, whatever its mode.
static void read_stack(FbxImport *import, const FbxObject *stack) {
    FbxTake *take = add_take(import, stack->name);
    if (!take) return;
    take->start = fbx_rest(stack, "LocalStart", 0);
    take->stop = fbx_rest(stack, "LocalStop", 0);
    bool has_solo = false, is_base = true;
    FBX_EACH_SOURCE(link, stack) has_solo |= fbx_rest(link->source, "Solo", 0) != 0;
    FBX_EACH_SOURCE(link, stack) {
        const FbxObject *layer = link->source;
        if (!fbx_is(layer, "AnimationLayer", NULL) || import->document->failed) continue;
        if (fbx_rest(layer, "Mute", 0) != 0 ||
            (has_solo && !is_base && fbx_rest(layer, "Solo", 0) == 0))
            fbx_lose(import, layer->name, "layers of animation that are muted are left out");
        else
            add_layer(import, take, layer, is_base ? &BASE_LAYER : read_layer(import, layer));
        is_base = false;
    }
}

static void read_component(FbxImport *import, FbxDrive *drive, size_t index, FbxRecord *channel) {
    drive->fixed.at[index] = fbx_number(fbx_child(channel, "Default"), 0, drive->fixed.at[index]);
    drive->curves[index] = fbx_read_channel_curve(import, channel, drive->object->name);
}

static void read_channel(FbxImport *import, FbxTake *take, const FbxObject *object,
                         const char *property, FbxRecord *channel) {
    FbxDrive drive = {object, property, .layer = &BASE_LAYER};
    drive.fixed = fbx_rest_vector(object, property, fbx_same(property, "Lcl Scaling"));
    read_component(import, &drive, 0, channel);
    FBX_EACH(part, channel, "Channel") {
        read_component(import, &drive, component_of(fbx_text(part, 0)), part);
    }
    add_drive(import, take, drive);
}

static void read_channels(FbxImport *import, FbxTake *take, const FbxObject *object,
                          const FbxRecord *record) {
    static const char *const parts[][2] = {
        {"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}};
    FBX_EACH(channel, record, "Channel") {
        if (!fbx_same(fbx_text(channel, 0), "Transform")) {
            read_channel(import, take, object, fbx_text(channel, 0), channel);
            continue;
        }
        FBX_EACH(part, channel, "Channel") {
            for (size_t i = 0; i < BOUGH_COUNT_OF(parts); i++)
                if (fbx_same(fbx_text(part, 0), parts[i][0]))
                    read_channel(import, take, object, parts[i][1], part);
        }
    }
}

static void read_times(FbxTake *take, const FbxRecord *record) {
    take->start = fbx_number(fbx_child(record, "LocalTime"), 0, 0);
    take->stop = fbx_number(fbx_child(record, "LocalTime"), 1, 0);
}

static void read_old_take(FbxImport *import, const FbxRecord *record) {
    FbxTake *take = add_take(import, fbx_text(record, 0));
    if (!take) return;
    read_times(take, record);
    for (const FbxRecord *each = record->first; each; each = each->next) {
        const FbxObject *object = each->first ? fbx_object_at(import, each, 0) : NULL;
        if (object) read_channels(import, take, object, each);
    }
}

// A stack without a length may have one in the older section. Failing that, its keys decide.
static void find_length(FbxImport *import, FbxTake *take, const FbxRecord *section) {
    for (const FbxRecord *each = section ? section->first : NULL; each; each = each->next) {
        if (!fbx_work(import->document, 4 + strlen(take->name))) return;
        if (!fbx_same(each->name, "Take") || !fbx_same(fbx_text(each, 0), take->name)) continue;
        read_times(take, each);
        if (take->stop > take->start) return;
        break;
    }
    double start = INFINITY, stop = -INFINITY;
    for (size_t i = 0; i < 3 * take->drives.count; i++) {
        const FbxCurve *curve = take->drives.items[i / 3].curves[i % 3];
        if (!curve) continue;
        start = fmin(start, curve->keys->time);
        stop = fmax(stop, curve->keys[curve->count - 1].time);
    }
    take->start = start <= stop ? start : 0;
    take->stop = start <= stop ? stop : 0;
}

void fbx_read_takes(FbxImport *import) {
    const FbxRecord *section = fbx_child(&import->document->top, "Takes");
    for (size_t i = 0; i < import->object_count; i++)
        if (fbx_is(&import->objects[i], "AnimationStack", NULL))
            read_stack(import, &import->objects[i]);
    if (!import->takes.count) FBX_EACH(each, section, "Take") read_old_take(import, each);
    for (size_t i = 0; i < import->takes.count; i++) {
        FbxTake *take = &import->takes.items[i];
        if (!(take->stop > take->start)) find_length(import, take, section);
        if (take->drives.count)
            bough_sort_stably(take->drives.items, take->drives.count, sizeof(FbxDrive),
                              fbx_compare_drives);
    }
}

// Some exporters put a blend channel's keys on its mesh as well.
static void note_unused(FbxImport *import, const FbxDrive *drive) {
    bool varies = false;
    for (int i = 0; i < 3; i++) varies |= drive->curves[i] && drive->curves[i]->varies;
    if (varies && !drive->used && !fbx_has_channel(import, drive->object, drive->property))
        fbx_lose(import, drive->object->name, "the animation of '%.80s' is left out",
                 drive->property);
}

// Exporters add a take whether or not anything moves; one that drives nothing makes no clip.
void fbx_make_clips(FbxImport *import) {
    FbxDocument *document = import->document;
    for (size_t i = 0; i < import->takes.count; i++) {
        const FbxTake *take = &import->takes.items[i];
        if (!take->drives.count) continue;
        BoughClip *clip = fbx_new(import, BOUGH_TYPE(BoughClip), take->name);
        fbx_bake(import, take, clip);
        double done = 0.7 + 0.3 * (double)i / (double)import->takes.count;
        if (document->failed || !fbx_check(document, bough_read_progress(document->context, done)))
            return;
        for (size_t k = 0; k < take->drives.count; k++) note_unused(import, &take->drives.items[k]);
        BoughTiming *timing = bough_controller_timing(clip);
        timing->repeat = BOUGH_REPEAT_WRAP;
        timing->wrap_end = BOUGH_WRAP_END_HOLD;
        timing->end = fbx_float((take->stop - take->start) / import->ticks_per_second);
        fbx_append(import, import->scene, "clips", clip);
    }
}
