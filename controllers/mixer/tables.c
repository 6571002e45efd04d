// Which fields a mixer's tracks drive.
#include "../object/containers/map_internal.h"
#include "../object/containers/vector_internal.h"
#include "keyframe_internal.h"
#include "mixer_internal.h"

void bough_mixer_unbind(BoughMixer *mixer) {
    for (size_t i = 0; i < mixer->channels.count; i++)
        bough_weak_release(mixer->channels.items[i].object);
    for (size_t i = 0; i < mixer->tracks.count; i++) {
        const BoughMixTrack *track = &mixer->tracks.items[i];
        bough_weak_release(track->link);
        if (track->restores_itself) bough_release(track->controller);
    }
    bough_free(mixer->buffers);
    mixer->buffers = NULL;
    mixer->tracks.count = mixer->channels.count = mixer->width = 0;
    mixer->some_restore_themselves = false;
}

// The fields of a track's target that can be blended, and how many numbers it needs of each.
typedef struct Driven {
    const BoughField *fields[BOUGH_MOST_TRACK_FIELDS];
    uint32_t widths[BOUGH_MOST_TRACK_FIELDS];
    size_t count;
} Driven;

// Keys may make an array longer than it is.
static void add_field(Driven *driven, const BoughMixTrack *track, BoughFieldChannel part) {
    size_t width = bough_channel_width((BoughFieldChannel){part.field, -1}, track->target),
           keyed = 0;
    if (part.field->kind == BOUGH_KIND_ARRAY && part.component >= 0)
        keyed = (size_t)part.component + 1;
    else if (part.field->kind == BOUGH_KIND_ARRAY && track->has_keys)
        keyed = bough_keyframe_width((BoughKeyframeController *)track->controller);
    driven->fields[driven->count] = part.field;
    driven->widths[driven->count++] = (uint32_t)(keyed > width ? keyed : width);
}

static Driven find_driven(const BoughMixTrack *track) {
    Driven driven = {0};
    BoughKeyframeController *keys = (BoughKeyframeController *)track->controller;
    if (track->has_keys && bough_keyframe_bind(keys, track->target)) {
        add_field(&driven, track, keys->channel);
        return driven;
    }
    for (size_t i = 0; i < BOUGH_MOST_TRACK_FIELDS; i++) {
        const BoughField *field = bough_controller_field(track->controller, i);
        if (!field) break;
        BoughFieldChannel named = {NULL, -1};
        if (field->kind == BOUGH_KIND_ARRAY)
            bough_channel_bind(&named, track->target->type,
                               bough_get_text(track->controller, "field"), NULL);
        if (bough_field_is_animatable(field))
            add_field(&driven, track, (BoughFieldChannel){field, named.component});
    }
    return driven;
}

__attribute__((noinline)) static bool drives_the_same(const BoughMixer *mixer,
                                                      const BoughMixTrack *track) {
    Driven driven = find_driven(track);
    bool same = driven.count == track->channel_count;
    for (size_t i = 0; same && i < driven.count; i++)
        same = driven.fields[i] == mixer->channels.items[track->channels[i]].channel.field &&
               driven.widths[i] == track->widths[i];
    return same;
}

static bool track_is_current(const BoughMixer *mixer, const BoughMixTrack *track,
                             const BoughController *controller) {
    if (track->controller != controller || track->type != controller->base.type ||
        track->link != controller->target || track->target != bough_weak_target(track->link))
        return false;
    const BoughKeyframeController *keys = (const BoughKeyframeController *)controller;
    bool on_same_transform = track->transform_offset && keys->bound_type &&
                             keys->transform_offset == track->transform_offset;
    return on_same_transform || !track->target || drives_the_same(mixer, track);
}

// Clips and tracks do not know their mixers, and a member such as a path's `follow` may be
// assigned, so each frame checks that they are as they were.
bool bough_mixer_is_current(const BoughMixer *mixer) {
    size_t next = 0;
    for (size_t l = 0; l < bough_list_size(&mixer->layers); l++) {
        const BoughList *tracks = bough_layer_tracks(bough_list_items(&mixer->layers)[l]);
        void *const *controllers = bough_list_items(tracks);
        size_t count = bough_list_size(tracks);
        if (count > mixer->tracks.count - next) return false;
        for (size_t i = 0; i < count; i++)
            if (!track_is_current(mixer, &mixer->tracks.items[next++], controllers[i]))
                return false;
    }
    return mixer->buffers && next == mixer->tracks.count;
}

static bool add_channel(BoughMixer *mixer, BoughMap *known, BoughMixTrack *track,
                        const BoughField *field, uint32_t width) {
    // A member's address tells apart both the object and the field.
    const void *member = bough_value_to_write(track->target, field);
    BoughMapEntry *entry = member ? bough_map_entry(known, member) : NULL;
    if (!entry) return false;
    if (!entry->number) {
        BoughMixChannel channel = {bough_weak_new(track->target), {field, -1}, .first = 0};
        if (!channel.object || !BOUGH_PUSH(mixer->channels, channel)) {
            bough_weak_release(channel.object);
            return false;
        }
        entry->number = mixer->channels.count;
    }
    BoughMixChannel *channel = &mixer->channels.items[entry->number - 1];
    if (width > channel->width) channel->width = width;
    track->widths[track->channel_count] = width;
    track->channels[track->channel_count++] = (uint32_t)entry->number - 1;
    return true;
}

static bool add_track(BoughMixer *mixer, BoughMap *known, BoughController *controller) {
    BoughMixTrack track = {controller, controller->base.type, controller->target,
                           bough_weak_target(controller->target),
                           .has_keys = bough_is(controller, BOUGH_TYPE(BoughKeyframeController))};
    Driven driven = track.target ? find_driven(&track) : (Driven){0};
    for (size_t i = 0; i < driven.count; i++)
        if (!add_channel(mixer, known, &track, driven.fields[i], driven.widths[i])) return false;
    const BoughKeyframeController *keys = (BoughKeyframeController *)controller;
    if (track.has_keys && track.target && keys->bound_type)
        track.transform_offset = keys->transform_offset;
    const BoughControllerMethods *methods = bough_methods(controller);
    track.restores_itself = !driven.count && methods->restore && bough_can_be_track(controller);
    if (!BOUGH_PUSH(mixer->tracks, track)) return false;
    if (track.link) track.link->references++;
    if (track.restores_itself) bough_retain(controller);
    mixer->some_restore_themselves |= track.restores_itself;
    return true;
}

bool bough_mixer_bind(BoughMixer *mixer) {
    bough_mixer_unbind(mixer);
    BoughMap known = {0};
    bool ok = true;
    for (size_t l = 0; l < bough_list_size(&mixer->layers); l++) {
        const BoughList *tracks = bough_layer_tracks(bough_list_items(&mixer->layers)[l]);
        for (size_t i = 0; ok && i < bough_list_size(tracks); i++)
            ok = add_track(mixer, &known, bough_list_items(tracks)[i]);
    }
    bough_free(known.entries);
    for (size_t i = 0; i < mixer->channels.count; i++) {
        mixer->channels.items[i].first = mixer->width;
        mixer->width += mixer->channels.items[i].width;
    }
    if (ok) mixer->buffers = bough_allocate(BOUGH_MIX_BUFFERS * mixer->width, sizeof(float));
    return mixer->buffers != NULL;
}
