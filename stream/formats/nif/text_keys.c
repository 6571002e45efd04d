// Text keys. In a sequence they are events. On the scene's one timeline, lines such as
// "Walk: Start" and "Walk: Stop" also mark out clips.
#include "../../../controllers/particle.h"
#include "../../../object/containers/sort_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/text/string_internal.h"
#include "import_internal.h"

#include <ctype.h>
#include <math.h>

// The lines that share the name before their colon.
typedef struct Group {
    const char *name;
    double start, stop;      // by "Start" and "Stop"
    double earliest, latest; // by others, such as "Chop Start" and "Unequip Stop"
    BoughClip *clip;
} Group;

typedef struct Line {
    const char *text, *mark; // all of it, and what follows the colon
    double time;
    size_t order;
    Group *group;
} Line;

typedef BOUGH_VECTOR(Line) Lines;

static char *trimmed(NifImport *import, const char *text, size_t length) {
    while (length && isspace((unsigned char)*text)) text++, length--;
    while (length && isspace((unsigned char)text[length - 1])) length--;
    char *copy = length ? bough_nif_scratch(import, length + 1, 1) : NULL;
    return copy ? memcpy(copy, text, length) : NULL;
}

static void gather_lines(NifImport *import, const NifBlock *text_keys, Lines *lines) {
    const NifValue *marks = bough_nif_value(nif_of(text_keys), "marks");
    for (size_t i = 0; i < marks->count && !import->failed; i++) {
        const char *text = bough_nif_text(import, &marks->records[i], "string");
        for (size_t length; *text; text += length + (text[length] != '\0')) {
            length = strcspn(text, "\r\n");
            Line line = {.text = trimmed(import, text, length),
                         .time = nif_float(&marks->records[i], "time"),
                         .order = lines->count};
            if (line.text && isfinite(line.time) && bough_nif_spend(import, 1))
                bough_nif_check_memory(import, BOUGH_PUSH(*lines, line));
        }
    }
}

static void add_event(NifImport *import, BoughClip *clip, const Line *line) {
    BoughClipEvent *event = nif_new(import, BoughClipEvent);
    if (event) event->time = line->time;
    bough_nif_set_text(import, event, "name", line->text);
    bough_nif_append(import, clip, "events", event);
}

void bough_nif_add_events(NifImport *import, BoughClip *clip, const NifBlock *text_keys) {
    Lines lines = {0};
    gather_lines(import, text_keys, &lines);
    for (size_t i = 0; i < lines.count; i++)
        if (bough_casecmp(lines.items[i].text, "start") != 0 &&
            bough_casecmp(lines.items[i].text, "end") != 0)
            add_event(import, clip, &lines.items[i]);
    bough_free(lines.items);
}

static bool ends_with(const char *text, const char *word) {
    size_t length = strlen(text), own = strlen(word);
    return length >= own && !bough_casecmp(text + length - own, word);
}

static void join_group(NifImport *import, BoughDictionary *groups, Line *line) {
    const char *colon = strchr(line->text, ':');
    size_t length = colon ? (size_t)(colon - line->text) : 0;
    char *key = trimmed(import, line->text, length);
    if (!key) return;
    for (char *at = key; *at; at++) *at = (char)bough_fold_case(*at);
    void **named = bough_nif_name(import, groups, key);
    if (named && !*named && (*named = bough_nif_scratch(import, 1, sizeof(Group))))
        *(Group *)*named = (Group){trimmed(import, line->text, length), NAN, NAN, NAN, NAN, NULL};
    Group *group = line->group = named ? *named : NULL;
    if (!group) return;
    line->mark = line->text + length + 1 + strspn(line->text + length + 1, " \t");
    if (!bough_casecmp(line->mark, "start")) group->start = line->time;
    if (!bough_casecmp(line->mark, "stop")) group->stop = line->time;
    if (ends_with(line->mark, " start")) group->earliest = fmin(group->earliest, line->time);
    if (ends_with(line->mark, " stop")) group->latest = fmax(group->latest, line->time);
}

// Cuts a copy of the timeline's keys down to those that a clip needs, so that a file with a
// hundred clips is not saved a hundred times over. TCB tangents look one key further.
static void trim(NifImport *import, void *keys, double start, double stop) {
    const BoughTiming *timing = bough_controller_timing(keys);
    if (!bough_is(keys, BOUGH_TYPE(BoughKeyframeController)) || timing->frequency != 1 ||
        timing->phase != 0 || !(timing->start <= start && stop <= timing->end) ||
        !strcmp(bough_get_text(keys, "interpolation"), "bspline"))
        return;
    const BoughArray *array = bough_get_array(keys, "times");
    const float *times = bough_array_data(array);
    size_t count = bough_array_rows(array), first = 0, end = count;
    if (!bough_nif_spend_bytes(import, count)) return;
    while (first + 2 < count && times[first + 2] < start) first++;
    while (end > first + 2 && times[end - 3] > stop) end--;
    static const char *const fields[] = {"times", "values", "incoming", "outgoing", "tcb"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(fields); i++) {
        // The original still holds the array, so it outlasts being replaced here.
        if (!(array = bough_get_array(keys, fields[i]))) continue;
        size_t width = bough_array_width(array);
        bough_nif_array(import, keys, fields[i],
                        (const float *)bough_array_data(array) + first * width, end - first, width);
    }
}

static void add_clip(NifImport *import, Group *group) {
    double start = isnan(group->start) ? group->earliest : group->start;
    double stop = isnan(group->stop) ? group->latest : group->stop;
    if (!(start <= stop) || !(group->clip = nif_new(import, BoughClip))) return;
    bough_nif_set_text(import, group->clip, "name", group->name);
    BoughTiming *timing = bough_controller_timing(group->clip);
    timing->phase = timing->start = start;
    timing->end = stop;
    timing->repeat = BOUGH_REPEAT_WRAP;
    timing->wrap_end = BOUGH_WRAP_END_HOLD;
    timing->precision = BOUGH_PRECISION_FLOAT;
    for (size_t i = 0; i < import->timeline.count && bough_nif_spend(import, 1); i++) {
        BoughController *original = import->timeline.items[i];
        if (!original->timing.active || bough_is(original, BOUGH_TYPE(BoughParticleController)))
            continue;
        void *track = bough_nif_clone(import, original);
        if (track) trim(import, track, start, stop);
        if (!import->failed)
            bough_nif_check(import,
                            bough_clip_add_track(group->clip, track,
                                                 bough_controller_target(original), import->error));
    }
    bough_nif_append(import, import->scene, "clips", group->clip);
}

static int by_time(const void *first, const void *second) {
    const Line *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->order > b->order) - (a->order < b->order);
}

// A clip's events are its own further marks, and the lines of no clip that fall within it.
static void add_events_within(NifImport *import, const Lines *lines, const Group *group) {
    const BoughTiming *timing = bough_controller_timing(group->clip);
    size_t at = 0;
    for (size_t count = lines->count; count > 1; count -= count / 2)
        at += lines->items[at + count / 2].time < timing->start ? count / 2 : 0;
    for (; at < lines->count && lines->items[at].time <= timing->end && bough_nif_spend(import, 1);
         at++) {
        const Line *line = &lines->items[at];
        bool is_event = line->group == group ? bough_casecmp(line->mark, "start") != 0 &&
                                                   bough_casecmp(line->mark, "stop") != 0
                                             : !line->group || !line->group->clip;
        if (is_event && line->time >= timing->start) add_event(import, group->clip, line);
    }
}

void bough_nif_add_marked_clips(NifImport *import) {
    Lines lines = {0};
    BoughDictionary names = {0};
    BOUGH_VECTOR(Group *) groups = {0};
    for (size_t i = 0; i < import->text_keys.count; i++)
        gather_lines(import, import->text_keys.items[i], &lines);
    if (lines.count) bough_sort_stably(lines.items, lines.count, sizeof *lines.items, by_time);
    for (size_t i = 0; i < lines.count; i++) {
        join_group(import, &names, &lines.items[i]);
        if (lines.items[i].group && names.count > groups.count)
            bough_nif_check_memory(import, BOUGH_PUSH(groups, lines.items[i].group));
    }
    for (size_t i = 0; i < groups.count; i++) add_clip(import, groups.items[i]);
    for (size_t i = 0; i < groups.count; i++)
        if (groups.items[i]->clip) add_events_within(import, &lines, groups.items[i]);
    bough_free(groups.items);
    bough_free(names.entries);
    bough_free(lines.items);
}
