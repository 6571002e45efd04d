// Which fields a mixer's tracks drive.
#include "keyframe_internal.h"
#include "mixer_internal.h"

void bough_mixer_unbind(BoughMixer *mixer) {
    for (size_t i = 0; i < mixer->channels.count; i++)
        bough_weak_release(mixer->channels.items[i].object);
    bough_free(mixer->buffers);
    mixer->buffers = NULL;
    mixer->tracks.count = mixer->channels.count = mixer->width = 0;
}

// Clips and tracks do not know their mixers, so each frame checks that they are as they were.
static bool is_current(const BoughMixer *mixer) {
    const BoughMixTrack *track = mixer->tracks.items;
    size_t left = mixer->tracks.count;
    for (size_t l = 0; l < bough_list_size(&mixer->layers); l++) {
        const BoughList *tracks = bough_layer_tracks(bough_list_items(&mixer->layers)[l]);
        for (size_t i = 0; i < bough_list_size(tracks); i++, track++, left--) {
            const BoughController *controller = bough_list_items(tracks)[i];
            if (!left || track->controller != controller ||
                track->target != bough_weak_target(controller->target))
                return false;
            // Another object may have taken the address of one that is gone.
            if (track->channel_count && !mixer->channels.items[track->channels[0]].object->object)
                return false;
        }
    }
    return mixer->buffers && !left;
}

// Keys may make an array longer than it is now.
static size_t width_needed(BoughController *controller, BoughObject *target,
                           const BoughField *field) {
    size_t width = bough_channel_width((BoughChannel){field, -1}, target), keyed = 0;
    if (field->kind != BOUGH_KIND_ARRAY) return width;
    BoughChannel channel = {NULL, -1};
    bough_channel_bind(&channel, target->type, bough_get_text(controller, "field"), NULL);
    if (channel.component >= 0)
        keyed = (size_t)channel.component + 1;
    else if (bough_is(controller, BOUGH_TYPE(BoughKeyframeController)))
        keyed = bough_keyframe_width((BoughKeyframeController *)controller);
    return keyed > width ? keyed : width;
}

static bool add_channel(BoughMixer *mixer, BoughMap *known, BoughMixTrack *track,
                        const BoughField *field) {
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
    size_t width = width_needed(track->controller, track->target, field);
    if (width > channel->width) channel->width = width;
    track->channels[track->channel_count++] = (uint32_t)entry->number - 1;
    return true;
}

static bool add_track(BoughMixer *mixer, BoughMap *known, BoughController *controller) {
    BoughMixTrack track = {controller, bough_weak_target(controller->target), .channel_count = 0};
    for (size_t i = 0; track.target && i < BOUGH_COUNT_OF(track.channels); i++) {
        const BoughField *field = bough_controller_field(controller, i);
        if (!field) break;
        if (bough_field_is_animatable(field) && !add_channel(mixer, known, &track, field))
            return false;
    }
    return BOUGH_PUSH(mixer->tracks, track);
}

bool bough_mixer_bind(BoughMixer *mixer) {
    if (is_current(mixer)) return true;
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
