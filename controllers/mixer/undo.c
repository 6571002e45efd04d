// Taking a mixer's pose back.
//
// The clips may be edited after the undo rows are written, so the layers cannot say what the rows
// are of. Two fields do, with an entry for each channel: `undo_targets` has its object, and
// `undo_fields` a word such as "translation:3", its field and its number of rows. While the mixer
// is bound its table of channels says the same, and is quicker to read. Rows that come without
// those fields, as in a file of release 1.0.0, are of the layers as they stand.
#include "mixer_internal.h"

#include <stdio.h>
#include <stdlib.h>

static void forget_channels(BoughMixer *mixer) {
    for (size_t i = 0; i < bough_list_size(&mixer->undo_targets); i++)
        bough_weak_release(bough_list_items(&mixer->undo_targets)[i]);
    bough_list_free(&mixer->undo_targets);
    bough_free(mixer->undo_fields);
    mixer->undo_fields = NULL;
}

static void forget_pose(BoughMixer *mixer) {
    forget_channels(mixer);
    bough_undo_rows(&mixer->base, 0);
}

// False if memory runs out.
static bool record_channels(BoughMixer *mixer) {
    forget_channels(mixer);
    const BoughMixChannel *channels = mixer->channels.items;
    size_t count = mixer->channels.count, size = 1, used = 0;
    for (size_t i = 0; i < count; i++)
        size += strlen(channels[i].channel.field->name) +
                (channels[i].width < 100 ? sizeof " :99" : sizeof " :4294967295");
    if (!bough_list_reserve(&mixer->undo_targets, count)) return false;
    mixer->undo_fields = bough_allocate(size, 1);
    for (size_t i = 0; mixer->undo_fields && i < count; i++) {
        used += (size_t)snprintf(mixer->undo_fields + used, size - used, "%s%s:%zu", i ? " " : "",
                                 channels[i].channel.field->name, channels[i].width);
        bough_list_put(&mixer->undo_targets, i, channels[i].object, 0);
        channels[i].object->references++;
    }
    return mixer->undo_fields != NULL;
}

bool bough_mixer_prepare(BoughMixer *mixer, BoughUndo **rows) {
    if (!bough_mixer_is_current(mixer)) {
        forget_pose(mixer);
        if (!bough_mixer_bind(mixer)) return false;
    }
    mixer->withdrawn = false;
    if (mixer->width && !mixer->undo_fields && !record_channels(mixer)) return false;
    *rows = bough_undo_rows(&mixer->base, mixer->width);
    return *rows || !mixer->width;
}

// Reads one word of `undo_fields`, and returns what follows it; NULL if there is none. The field is
// left NULL if the object is gone, or has none that fits.
static const char *read_word(const char *word, BoughMixChannel *channel) {
    const char *colon = strchr(bough_bare_name(word), ':');
    if (!colon) return NULL;
    char name[128] = "", *end;
    channel->width = strtoul(colon + 1, &end, 10);
    if ((size_t)(colon - word) < sizeof name) memcpy(name, word, (size_t)(colon - word));
    const BoughObject *object = bough_weak_target(channel->object);
    if (object && bough_channel_bind(&channel->channel, object->type, name, NULL) &&
        (channel->channel.component >= 0 ||
         (channel->channel.field->kind != BOUGH_KIND_ARRAY &&
          channel->width != bough_channel_width(channel->channel, object))))
        channel->channel.field = NULL;
    return end + (*end == ' ');
}

// Restores the numbers that are as they were left, and keeps the rows of the others. True if there
// are no others.
static bool restore_uncovered(BoughUndo *rows, const BoughMixChannel *whole) {
    bool all = true, rotation = bough_channel_is_rotation(whole->channel);
    size_t step = rotation ? 4 : 1;
    for (size_t at = 0; at < whole->width; at += step) {
        BoughFieldChannel part = {whole->channel.field, rotation ? -1 : (int32_t)at};
        float numbers[4];
        bough_channel_read(part, whole->object->object, numbers, step);
        bool covered = false, changed = false;
        for (size_t i = 0; i < step; i++) {
            covered |= memcmp(&numbers[i], &rows[at + i].left, sizeof(float)) != 0;
            changed |= memcmp(&rows[at + i].found, &rows[at + i].left, sizeof(float)) != 0;
        }
        if (!covered) bough_undo_restore(rows + at, part, whole->object->object, step);
        all &= !(covered && changed);
    }
    return all;
}

// A file may hold anything in these fields, so what does not fit is passed over.
static void restore_recorded(BoughMixer *mixer, bool keep_covered) {
    size_t left = bough_array_rows(mixer->base.undo);
    BoughUndo *rows = bough_undo_rows_left(&mixer->base, left);
    const char *word = mixer->undo_fields;
    bool all = true;
    for (size_t i = 0; rows && word && i < bough_list_size(&mixer->undo_targets); i++) {
        BoughMixChannel channel = {.object = bough_list_items(&mixer->undo_targets)[i]};
        word = read_word(word, &channel);
        if (!word || channel.width > left) break;
        if (channel.channel.field && keep_covered)
            all &= restore_uncovered(rows, &channel);
        else if (channel.channel.field)
            bough_undo_restore(rows, channel.channel, channel.object->object, channel.width);
        rows += channel.width;
        left -= channel.width;
    }
    if (all) forget_pose(mixer);
}

static void restore_tracks(const BoughMixer *mixer) {
    for (size_t i = mixer->some_restore_themselves ? mixer->tracks.count : 0; i--;) {
        const BoughMixTrack *track = &mixer->tracks.items[i];
        const BoughControllerMethods *methods = track->type->runtime->methods;
        if (track->restores_itself && bough_weak_target(track->link))
            methods->restore(track->controller, track->target);
    }
}

void bough_mixer_restore(BoughController *controller, BoughObject *target) {
    (void)target;
    BoughMixer *mixer = (BoughMixer *)controller;
    if (!mixer->buffers) {
        if (mixer->undo_fields) restore_recorded(mixer, false);
        if (!bough_mixer_bind(mixer)) return;
    }
    BoughUndo *rows = bough_undo_rows_left(&mixer->base, mixer->width);
    for (size_t i = 0; rows && i < mixer->channels.count; i++) {
        const BoughMixChannel *channel = &mixer->channels.items[i];
        if (channel->object->object)
            bough_undo_restore(rows + channel->first, channel->channel, channel->object->object,
                               channel->width);
    }
    restore_tracks(mixer);
    if (!controller->timing.active) forget_pose(mixer);
}

static void withdraw_recorded(BoughMixer *mixer) {
    restore_tracks(mixer);
    if (!mixer->withdrawn) restore_recorded(mixer, true);
    mixer->withdrawn = true;
    bough_mixer_unbind(mixer);
}

void bough_mixer_withdraw(BoughMixer *mixer) {
    if (mixer->base.undo && !mixer->undo_fields && bough_mixer_bind(mixer) &&
        bough_array_rows(mixer->base.undo) == mixer->width)
        record_channels(mixer);
    withdraw_recorded(mixer);
}

void bough_mixer_layers_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    withdraw_recorded((BoughMixer *)object);
}
