// Taking a mixer's pose back.
//
// The clips may be edited after a pose is written, so the record says by itself what it is of.
// `undo_joints` lists nodes, and `undo_pose` has a row for each. Any other field has its rows in
// `undo`: `undo_targets` has its object, and `undo_fields` a word such as "opacity:1", its name and
// its number of rows. While the mixer is bound its table of channels says the same, and is quicker
// to read. Rows that come without those fields, as in a file of release 1.0.0, are of the layers as
// they stand.
#include "../../object/links_internal.h"
#include "mixer_internal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    JOINT_NUMBERS = 10, // a node's translation, scale and rotation
    FIRST_OF_ROTATION = 6,
};

typedef struct JointRow {
    float found[JOINT_NUMBERS], left[JOINT_NUMBERS];
} JointRow;

// The fourth float of each vector is overwritten by the part after it.
static inline void store_parts(float *numbers, const Float4 parts[BOUGH_JOINT_PARTS]) {
    f4_store(numbers, parts[BOUGH_JOINT_TRANSLATION]);
    f4_store(numbers + 3, parts[BOUGH_JOINT_SCALE]);
    f4_store(numbers + FIRST_OF_ROTATION, parts[BOUGH_JOINT_ROTATION]);
}

static inline bool are_same(const float *a, const float *b) {
    Mask4 same = ((Mask4)f4_load(a) == (Mask4)f4_load(b)) &
                 ((Mask4)f4_load(a + 4) == (Mask4)f4_load(b + 4)) &
                 ((Mask4)f4_load(a + 6) == (Mask4)f4_load(b + 6));
    return bough_lane_bits(same) == 15;
}

// Puts back each number that is as it was left, but a rotation whole or not at all. True if that is
// all that was changed.
static bool restore_uncovered_numbers(const JointRow *row, float *numbers) {
    bool all = true;
    for (size_t at = 0; at <= FIRST_OF_ROTATION; at++) {
        size_t size = (at == FIRST_OF_ROTATION ? 4 : 1) * sizeof(float);
        if (memcmp(numbers + at, row->left + at, size) == 0)
            memcpy(numbers + at, row->found + at, size);
        else
            all &= memcmp(row->found + at, row->left + at, size) == 0;
    }
    return all;
}

static inline void load_parts(const float *numbers, Float4 parts[BOUGH_JOINT_PARTS]) {
    parts[BOUGH_JOINT_TRANSLATION] = f4_load(numbers);
    parts[BOUGH_JOINT_SCALE] = f4_load(numbers + 3);
    parts[BOUGH_JOINT_ROTATION] = f4_load(numbers + FIRST_OF_ROTATION);
}

static bool can_write_over_rows(const BoughMixer *mixer) {
    return bough_array_rows(mixer->undo_pose) == bough_list_size(&mixer->undo_joints) &&
           !bough_array_is_shared(mixer->undo_pose);
}

// NULL if there are no joints, or memory runs out.
static JointRow *rows_to_write(BoughMixer *mixer) {
    size_t count = bough_list_size(&mixer->undo_joints);
    if (!can_write_over_rows(mixer)) {
        bough_array_release(mixer->undo_pose);
        mixer->undo_pose =
            count ? bough_array_new(BOUGH_ELEMENT_FLOAT, count, (size_t)2 * JOINT_NUMBERS, NULL)
                  : NULL;
    }
    return mixer->undo_pose ? bough_array_to_write(mixer->undo_pose) : NULL;
}

static inline void write_joint(BoughNode *node, JointRow *row, const Float4 *parts) {
    store_parts(row->left, parts);
    store_parts(bough_joint_member(node, BOUGH_JOINT_TRANSLATION), parts);
    bough_node_mark_moved(node);
    // The walk comes soon, and needs the rest of it.
    bough_fetch_line(&node->world);
    bough_fetch_line(&node->geometry);
    bough_fetch_line(node->children.word);
}

void bough_mixer_write_joints(BoughMixer *mixer, const Float4 *rest, const Float4 *pose) {
    void *const *joints = bough_list_items(&mixer->undo_joints);
    JointRow *rows = rows_to_write(mixer);
    size_t count = rows ? bough_list_size(&mixer->undo_joints) : 0;
    for (size_t i = 0; i < count; i++, rest += BOUGH_JOINT_PARTS, pose += BOUGH_JOINT_PARTS) {
        store_parts(rows[i].found, rest);
        write_joint((BoughNode *)((const BoughWeak *)joints[i])->object, &rows[i],
                    (Float4[]){pose[0], pose[1], pose[2]});
    }
}

void bough_mixer_put_joints(BoughMixer *mixer, const BoughClipPlan *plan, const uint32_t *sources,
                            const Float4 *pose) {
    void *const *joints = bough_list_items(&mixer->undo_joints);
    const BoughPlanTarget *targets = plan->targets;
    if (!can_write_over_rows(mixer)) bough_mixer_catch_up(mixer);
    bool is_put_off = mixer->is_put_off;
    mixer->is_put_off = false;
    JointRow *rows = rows_to_write(mixer);
    size_t count = rows ? bough_list_size(&mixer->undo_joints) : 0;
    for (size_t i = 0; i < count; i++) {
        BoughNode *node = (BoughNode *)((const BoughWeak *)joints[i])->object;
        Float4 parts[BOUGH_JOINT_PARTS];
        float *numbers = bough_joint_member(node, BOUGH_JOINT_TRANSLATION);
        if (is_put_off && are_same(numbers, rows[i].left)) {
            load_parts(rows[i].found, parts);
        } else {
            if (is_put_off) restore_uncovered_numbers(&rows[i], numbers);
            load_parts(numbers, parts);
            store_parts(rows[i].found, parts);
        }
        size_t source = sources[i];
        unsigned driven = source == BOUGH_NO_JOINT ? 0 : targets[source].parts;
#pragma GCC unroll 3
        for (size_t part = 0; part < BOUGH_JOINT_PARTS; part++)
            if (driven >> part & 1) parts[part] = pose[source * BOUGH_JOINT_PARTS + part];
        write_joint(node, &rows[i], parts);
    }
}

// True if nothing was covered. Doing it twice does no harm, since the second finds it all covered.
static bool restore_joints(const BoughMixer *mixer) {
    const JointRow *rows = bough_array_data(mixer->undo_pose);
    void *const *joints = bough_list_items(&mixer->undo_joints);
    size_t count = bough_list_size(&mixer->undo_joints);
    if (bough_array_rows(mixer->undo_pose) != count) return true;
    bool all = true;
    for (size_t i = 0; i < count; i++) {
        BoughNode *node = (BoughNode *)bough_weak_target(joints[i]);
        if (!node) continue;
        float *numbers = bough_joint_member(node, BOUGH_JOINT_TRANSLATION);
        if (are_same(numbers, rows[i].left))
            memcpy(numbers, rows[i].found, sizeof rows[i].found);
        else
            all &= restore_uncovered_numbers(&rows[i], numbers);
        bough_node_mark_moved(node);
    }
    return all;
}

void bough_mixer_catch_up(BoughMixer *mixer) {
    if (mixer->is_put_off) restore_joints(mixer);
    mixer->is_put_off = false;
}

static void forget_channels(BoughMixer *mixer) {
    bough_weak_list_clear(&mixer->undo_targets);
    bough_free(mixer->undo_fields);
    mixer->undo_fields = NULL;
}

static void forget_fields(BoughMixer *mixer) {
    forget_channels(mixer);
    bough_undo_rows(&mixer->base, 0);
}

static void forget_joints(BoughMixer *mixer) {
    bough_mixer_unclaim(mixer);
    bough_weak_list_clear(&mixer->undo_joints);
    bough_array_release(mixer->undo_pose);
    mixer->undo_pose = NULL;
}

void bough_mixer_forget_pose(BoughMixer *mixer) {
    bough_mixer_unbind(mixer);
    forget_fields(mixer);
    forget_joints(mixer);
}

static size_t row_count(const BoughMixTables *tables) {
    return tables->width - tables->joint_width;
}

// False if memory runs out.
static bool record_channels(BoughMixer *mixer) {
    forget_channels(mixer);
    const BoughMixChannel *channels = mixer->tables->channels.items;
    size_t count = mixer->tables->channels.count, size = 1, used = 0, listed = 0;
    for (size_t i = 0; i < count; i++)
        size += strlen(channels[i].channel.field->name) +
                (channels[i].width < 100 ? sizeof " :99" : sizeof " :4294967295");
    if (!bough_list_reserve(&mixer->undo_targets, count)) return false;
    mixer->undo_fields = bough_allocate(size, 1);
    for (size_t i = 0; mixer->undo_fields && i < count; i++) {
        if (channels[i].is_joint) continue;
        used +=
            (size_t)snprintf(mixer->undo_fields + used, size - used, "%s%s:%zu", used ? " " : "",
                             channels[i].channel.field->name, channels[i].width);
        bough_list_put(&mixer->undo_targets, listed++, channels[i].object, 0);
        channels[i].object->references++;
    }
    return mixer->undo_fields != NULL;
}

bool bough_mixer_prepare(BoughMixer *mixer, BoughMixScratch *scratch, BoughUndo **rows) {
    if (!bough_mixer_is_current(mixer, scratch)) {
        bough_mixer_catch_up(mixer);
        forget_fields(mixer);
        // The second check is for a plan that there was no memory for at the first.
        if (!bough_mixer_bind(mixer, true) || !bough_mixer_is_current(mixer, scratch)) return false;
        if (scratch->batch_count && !bough_mixer_keeps_to_itself(mixer))
            bough_mixers_catch_up(scratch);
    }
    mixer->withdrawn = false;
    size_t count = row_count(mixer->tables);
    *rows = NULL;
    if (!count) return true;
    if (!mixer->undo_fields && !record_channels(mixer)) return false;
    return (*rows = bough_undo_rows(&mixer->base, count)) != NULL;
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
    if (all) forget_fields(mixer);
}

static void restore_tracks(const BoughMixTables *tables) {
    for (size_t i = tables && tables->some_restore_themselves ? tables->tracks.count : 0; i--;) {
        const BoughMixTrack *track = &tables->tracks.items[i];
        const BoughControllerMethods *methods =
            track->restores_itself ? bough_methods(track->controller) : NULL;
        if (methods && bough_weak_target(track->link))
            methods->restore(track->controller, track->target);
    }
}

static void restore_channels(BoughMixer *mixer) {
    const BoughMixTables *tables = mixer->tables;
    BoughUndo *rows = bough_undo_rows_left(&mixer->base, row_count(tables));
    for (size_t i = 0; rows && i < tables->channels.count; i++) {
        const BoughMixChannel *channel = &tables->channels.items[i];
        if (!channel->is_joint && channel->object->object)
            bough_undo_restore(rows + (channel->first - tables->joint_width), channel->channel,
                               channel->object->object, channel->width);
    }
}

// Says what the rows of release 1.0.0 are of.
static void record_bare_rows(BoughMixer *mixer) {
    if (!mixer->base.undo || mixer->undo_fields || !bough_mixer_bind(mixer, false)) return;
    if (bough_array_rows(mixer->base.undo) == mixer->tables->width) record_channels(mixer);
    bough_mixer_unbind(mixer);
}

void bough_mixer_restore(BoughMixer *mixer) {
    mixer->is_held = false;
    mixer->held_step = NAN;
    if (!mixer->is_put_off) restore_joints(mixer);
    if (mixer->tables) {
        restore_channels(mixer);
    } else {
        record_bare_rows(mixer);
        restore_recorded(mixer, false);
        bough_mixer_bind(mixer, true); // for the tracks that restore themselves
    }
    restore_tracks(mixer->tables);
    if (mixer->base.base.timing.active) return;
    forget_fields(mixer);
    forget_joints(mixer);
}

static void withdraw_recorded(BoughMixer *mixer) {
    restore_tracks(mixer->tables);
    bough_mixer_unbind(mixer);
    mixer->is_held = false;
    if (mixer->withdrawn) return;
    mixer->withdrawn = true;
    restore_recorded(mixer, true);
    if (restore_joints(mixer)) forget_joints(mixer);
}

void bough_mixer_withdraw(BoughMixer *mixer) {
    record_bare_rows(mixer);
    withdraw_recorded(mixer);
}

void bough_mixer_layers_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    withdraw_recorded((BoughMixer *)object);
}
