// A scene from Morrowind has one timeline and its text keys, and its clips are only parts of that.
// While they still agree, the timeline and those keys are written, and the clips need nothing more.
#include "../../../controllers/clip.h"
#include "../../../controllers/keyframe_internal.h"
#include "../../../object/text/string_internal.h"
#include "../../../object/user_data.h"
#include "../../../scene/walk.h"
#include "export_internal.h"

#include <ctype.h>

// NULL for any other entry.
static const BoughUserData *as_text_key(const void *object) {
    const BoughUserData *entry = object;
    return !strcmp(bough_name(entry), "NiTextKeyExtraData") &&
                   bough_array_length(entry->numbers) == 1
               ? entry
               : NULL;
}

static float time_of(const BoughUserData *key) {
    return (float)*(const double *)bough_array_data(key->numbers);
}

bool bough_nif_has_text_keys(const void *node) {
    for (size_t i = 0; i < bough_list_count(node, "user_data"); i++)
        if (as_text_key(bough_list_at(node, "user_data", i))) return true;
    return false;
}

NifBlock *bough_nif_own_text_keys(NifExport *out, const void *node) {
    size_t entries = bough_list_count(node, "user_data"), count = 0;
    for (size_t i = 0; i < entries; i++)
        count += as_text_key(bough_list_at(node, "user_data", i)) != NULL;
    NifBlock *block = bough_nif_add_block(out->file, "NiTextKeyExtraData");
    NifRecord *mark = bough_nif_put_records(out->file, nif_fields(block), "marks", count);
    for (size_t i = 0; mark && i < entries; i++) {
        const BoughUserData *key = as_text_key(bough_list_at(node, "user_data", i));
        if (!key) continue;
        nif_put_float(out->file, mark, "time", time_of(key));
        bough_nif_put_text(out->file, mark++, "string", key->text);
    }
    return block;
}

// What the text keys say, as "TIME LINE", "TIME GROUP:" and "stops GROUP"; and "clip NAME".
typedef struct Lines {
    NifExport *out;
    BoughDictionary said;
    BOUGH_VECTOR(const char *) started; // groups
} Lines;

static const char *at_time(Lines *lines, double time, const char *text, const char *end) {
    return bough_nif_print(lines->out, "%a %s%s", (double)(float)time, text, end);
}

static bool says(const Lines *lines, const char *text) {
    return bough_nif_is_claimed(lines->out, &lines->said, text);
}

static const char *trimmed(NifExport *out, const char *text, size_t length) {
    while (length && isspace((unsigned char)*text)) text++, length--;
    while (length && isspace((unsigned char)text[length - 1])) length--;
    return bough_nif_print(out, "%.*s", (int)length, text);
}

static void add_line(Lines *lines, float time, const char *line) {
    NifExport *out = lines->out;
    bough_nif_claim(out, &lines->said, at_time(lines, time, line, ""));
    const char *colon = strchr(line, ':');
    if (!colon) return;
    const char *group = trimmed(out, line, (size_t)(colon - line));
    const char *mark = trimmed(out, colon + 1, strlen(colon + 1));
    bough_nif_claim(out, &lines->said, at_time(lines, time, group, ":"));
    if (!bough_casecmp(mark, "stop"))
        bough_nif_claim(out, &lines->said, bough_nif_print(out, "stops %s", group));
    if (!bough_casecmp(mark, "start")) nif_had_memory(out, BOUGH_PUSH(lines->started, group));
}

static void gather_lines(Lines *lines, const void *node) {
    for (size_t i = 0; i < bough_list_count(node, "user_data"); i++) {
        const BoughUserData *key = as_text_key(bough_list_at(node, "user_data", i));
        size_t length;
        for (const char *text = key ? key->text : NULL; text && *text && nif_is_well(lines->out);
             text += length + (text[length] != '\0')) {
            length = strcspn(text, "\r\n");
            add_line(lines, time_of(key), trimmed(lines->out, text, length));
        }
    }
}

static bool has_rows(const BoughArray *whole, size_t first, const BoughArray *part) {
    if (!whole || !part) return whole == part;
    size_t width = bough_array_width(whole);
    return width == bough_array_width(part) &&
           first + bough_array_rows(part) <= bough_array_rows(whole) &&
           !memcmp((const float *)bough_array_data(whole) + first * width, bough_array_data(part),
                   bough_array_length(part) * sizeof(float));
}

static bool has_keys_of(const BoughKeyframeController *whole, const BoughKeyframeController *part) {
    if (!whole || !part) return whole == part;
    const BoughCurve *a = &whole->curve, *b = &part->curve;
    const float *times = bough_array_data(a->times), *own = bough_array_data(b->times);
    size_t first = 0;
    for (size_t count = own ? bough_array_length(a->times) : 0; count;) {
        size_t half = count / 2;
        if (times[first + half] < *own)
            first += half + 1, count -= half + 1;
        else
            count = half;
    }
    return a->interpolation == b->interpolation && has_rows(a->times, first, b->times) &&
           has_rows(a->values, first, b->values) && has_rows(a->incoming, first, b->incoming) &&
           has_rows(a->outgoing, first, b->outgoing) && has_rows(a->tcb, first, b->tcb);
}

static bool has_same_keys(const void *whole, const void *track) {
    if (!bough_is(track, BOUGH_TYPE(BoughEulerController)))
        return has_keys_of(bough_cast(BoughKeyframeController, whole),
                           bough_cast(BoughKeyframeController, track));
    for (const char *axis = "xyz"; *axis; axis++) {
        const char name[] = {*axis, '\0'};
        if (!has_keys_of(bough_get_link(whole, name), bough_get_link(track, name))) return false;
    }
    return true;
}

// Whether just one of its target's own controllers does what the track does, with those keys.
static bool is_part_of_timeline(const BoughController *track) {
    const void *target = bough_controller_target(track), *whole = NULL;
    const BoughKeyframeController *keys = bough_cast(BoughKeyframeController, track);
    for (size_t i = 0; target && i < bough_list_count(target, "controllers"); i++) {
        const void *other = bough_list_at(target, "controllers", i);
        if (bough_type_of(other) != bough_type_of(track) ||
            (keys && strcmp(bough_get_text(other, "field"), bough_get_text(keys, "field")) != 0))
            continue;
        if (whole) return false;
        whole = other;
    }
    return whole && has_same_keys(whole, track);
}

static bool marks_clip(Lines *lines, const BoughClip *clip) {
    const BoughTiming *timing = &clip->base.timing;
    bool agrees = timing->frequency == 1 &&
                  says(lines, at_time(lines, timing->start, bough_name(clip), ":")) &&
                  says(lines, at_time(lines, timing->end, bough_name(clip), ":"));
    for (size_t i = 0; agrees && i < bough_list_count(clip, "events"); i++) {
        const BoughClipEvent *event = bough_list_at(clip, "events", i);
        agrees = says(lines, at_time(lines, event->time, bough_name(event), ""));
    }
    for (size_t i = 0; agrees && i < bough_list_count(clip, "tracks"); i++)
        agrees = is_part_of_timeline(bough_list_at(clip, "tracks", i));
    bough_nif_claim(lines->out, &lines->said,
                    bough_nif_print(lines->out, "clip %s", bough_name(clip)));
    return agrees;
}

bool bough_nif_marks_all_clips(NifExport *out, const BoughScene *scene, const void *node) {
    Lines lines = {.out = out};
    gather_lines(&lines, node);
    bool agrees = true;
    for (size_t i = 0; agrees && i < bough_list_count(scene, "clips"); i++) {
        const BoughClip *clip = bough_cast(BoughClip, bough_list_at(scene, "clips", i));
        agrees = clip && marks_clip(&lines, clip);
    }
    // A clip that was removed must not come back.
    for (size_t i = 0; agrees && i < lines.started.count; i++)
        agrees = says(&lines, bough_nif_print(out, "clip %s", lines.started.items[i])) ||
                 !says(&lines, bough_nif_print(out, "stops %s", lines.started.items[i]));
    bough_free(lines.said.entries);
    bough_free(lines.started.items);
    return agrees;
}

size_t bough_nif_find_text_keys(const BoughScene *scene, const BoughNode **last) {
    size_t count = 0;
    BoughWalk walk = {.top = scene ? scene->root : NULL};
    for (const BoughNode *node; walk.top && (node = bough_walk_next(&walk));)
        if (bough_nif_has_text_keys(node)) *last = node, count++;
    bough_walk_end(&walk);
    return count;
}
