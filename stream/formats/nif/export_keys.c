// The plan's keys, for one take or for all of them on one timeline.
#include "../../../controllers/clip.h"
#include "../../../object/containers/sort_internal.h"
#include "export_internal.h"

#include <math.h>

// Rows of a time and a value, as the file has them.
typedef struct Rows {
    NifExport *out;
    BoughGltfTrack track;
    size_t target; // of a weight
    float *rest;
    size_t width; // of a row
    NifFloats floats;
} Rows;

// Only the even part can change.
static float scale_key(const Rows *rows, BoughVec3 scale) {
    BoughVec3 rest = *(const BoughVec3 *)rows->rest;
    float even = bough_nif_even_scale(scale), at_rest = bough_nif_even_scale(rest);
    BoughVec3 written =
        at_rest > 0 ? bough_vec3_scale(rest, even / at_rest) : bough_vec3(even, even, even);
    if (bough_vec3_length(bough_vec3_sub(written, scale)) > 1e-3F * bough_vec3_length(scale))
        NIF_LOSE(rows->out, rows->out->plan.entries.items[rows->track.entry].node,
                 "keys that scale unevenly");
    return even;
}

static void add_row(Rows *rows, float time, const float *value) {
    size_t count = rows->floats.count, width = rows->width;
    if (!nif_had_memory(rows->out, BOUGH_RESERVE(rows->floats, count + width))) return;
    float *row = rows->floats.items + count, *last = count ? row - width : NULL;
    // Far along the timeline, two times may round to one.
    row[0] = last && time <= last[0] ? nextafterf(last[0], INFINITY) : time;
    if (rows->track.path == BOUGH_GLTF_ROTATION) {
        for (size_t i = 0; i < 4; i++) row[1 + i] = value[(i + 3) % 4];
        bool flips =
            last && row[1] * last[1] + row[2] * last[2] + row[3] * last[3] + row[4] * last[4] < 0;
        for (size_t i = 1; flips && i < 5; i++) row[i] = -row[i];
    } else if (rows->track.path == BOUGH_GLTF_SCALE) {
        row[1] = scale_key(rows, *(const BoughVec3 *)value);
    } else if (rows->track.path == BOUGH_GLTF_WEIGHTS) {
        row[1] = rows->target ? value[rows->target - 1] - rows->rest[rows->target - 1] : 0;
    } else {
        memcpy(row + 1, value, (width - 1) * sizeof *row);
    }
    rows->floats.count += width;
}

// With a key at each end, so that nothing of its neighbours shows.
static void add_take(Rows *rows, size_t take, float start) {
    const NifExport *out = rows->out;
    const NifRun *run = out->placed[rows->track.entry].runs[rows->track.path];
    size_t width =
        bough_gltf_path_width(&out->plan.entries.items[rows->track.entry], rows->track.path);
    float duration = out->takes.items[take].duration;
    while (run && run->take != take) run = run->earlier;
    NifRun still = {.count = 1, .times = (float[]){0}, .values = rows->rest};
    if (!run) run = &still;
    if (run->times[0] > 0) add_row(rows, start, run->values);
    for (size_t i = 0; i < run->count; i++)
        add_row(rows, start + run->times[i], run->values + i * width);
    if (run->times[run->count - 1] < duration)
        add_row(rows, start + duration, run->values + (run->count - 1) * width);
}

// Free the result's items.
static NifFloats rows_of(NifExport *out, BoughGltfTrack track, size_t take, size_t target) {
    static const size_t widths[BOUGH_GLTF_PATHS] = {4, 5, 2, 2, 2};
    size_t width = bough_gltf_path_width(&out->plan.entries.items[track.entry], track.path);
    Rows rows = {out, track, target, bough_gltf_scratch(&out->plan, width + 4, sizeof(float)),
                 .width = widths[track.path]};
    if (!rows.rest) return rows.floats;
    bough_gltf_track_value(&out->plan, track, NULL, rows.rest);
    if (take != NIF_TIMELINE)
        add_take(&rows, take, 0);
    else if (out->has_clips || !out->takes.count)
        add_row(&rows, 0, rows.rest);
    for (size_t i = 0; take == NIF_TIMELINE && i < out->takes.count; i++)
        add_take(&rows, i, out->takes.items[i].start);
    bough_free(rows.rest);
    return rows.floats;
}

static void put_rows(NifExport *out, NifRecord *group, NifFloats rows) {
    bough_nif_put_uint(out->file, group, "kind", NIF_LINEAR_KEYS);
    bough_nif_put_floats(out->file, group, "keys", rows.items, rows.count);
    bough_free(rows.items);
}

static bool has_interpolators(const NifExport *out) {
    return out->file->version >= NIF_FIRST_WITH_INTERPOLATORS;
}

static NifBlock *interpolated(NifExport *out, const char *type, NifBlock *data) {
    if (!has_interpolators(out)) return data;
    NifBlock *interpolator = bough_nif_add_block(out->file, type);
    bough_nif_put_link(out->file, nif_fields(interpolator), "data", data);
    return interpolator;
}

NifBlock *bough_nif_transform_keys(NifExport *out, size_t entry, size_t take) {
    static const char *const groups[] = {"translation", "rotation", "scale"};
    NifBlock *data = bough_nif_add_block(out->file, has_interpolators(out) ? "NiTransformData"
                                                                           : "NiKeyframeData");
    for (BoughGltfPath path = 0; path < BOUGH_GLTF_WEIGHTS; path++)
        if (out->placed[entry].runs[path])
            put_rows(out, bough_nif_put_records(out->file, nif_fields(data), groups[path], 1),
                     rows_of(out, (BoughGltfTrack){entry, path}, take, 0));
    NifBlock *source = interpolated(out, "NiTransformInterpolator", data);
    if (source == data) return data;
    const BoughNode *node = out->plan.entries.items[entry].node;
    BoughQuat q = bough_quat_normalize(bough_node_rotation(node));
    nif_put_vec3(out->file, nif_fields(source), "translation", bough_node_translation(node));
    bough_nif_put_floats(out->file, nif_fields(source), "rotation", (float[]){q.w, q.x, q.y, q.z},
                         4);
    nif_put_float(out->file, nif_fields(source), "scale",
                  bough_nif_even_scale(bough_node_scale(node)));
    return source;
}

NifBlock *bough_nif_presence_keys(NifExport *out, size_t entry, size_t take) {
    NifFloats rows = rows_of(out, (BoughGltfTrack){entry, BOUGH_GLTF_PRESENCE}, take, 0);
    NifBlock *data =
        bough_nif_add_block(out->file, has_interpolators(out) ? "NiBoolData" : "NiVisData");
    size_t count = rows.count / 2;
    uint8_t *keys = bough_nif_keep(out, count, 5);
    for (size_t i = 0; keys && i < count; i++) {
        memcpy(keys + 5 * i, &rows.items[2 * i], 4);
        keys[5 * i + 4] = rows.items[2 * i + 1] != 0;
    }
    if (has_interpolators(out))
        bough_nif_put_uint(out->file, nif_fields(data), "kind", NIF_STEP_KEYS);
    if (keys) bough_nif_put(out->file, nif_fields(data), "keys", keys, count, 5);
    bough_free(rows.items);
    return interpolated(out, "NiBoolInterpolator", data);
}

void bough_nif_put_weight_keys(NifExport *out, NifRecord *group, size_t entry, size_t take,
                               size_t target) {
    put_rows(out, group, rows_of(out, (BoughGltfTrack){entry, BOUGH_GLTF_WEIGHTS}, take, target));
}

NifBlock *bough_nif_weight_keys(NifExport *out, size_t entry, size_t take, size_t target) {
    NifBlock *data = bough_nif_add_block(out->file, "NiFloatData");
    bough_nif_put_weight_keys(out, nif_fields(data), entry, take, target);
    return interpolated(out, "NiFloatInterpolator", data);
}

typedef struct Mark {
    float time;
    size_t order;
    const char *text;
} Mark;

typedef BOUGH_VECTOR(Mark) Marks;

static void add_mark(NifExport *out, Marks *marks, float time, const char *text) {
    Mark mark = {time, marks->count, text};
    nif_had_memory(out, BOUGH_PUSH(*marks, mark));
}

static void mark_take(NifExport *out, Marks *marks, const NifTake *take, bool on_timeline) {
    float start = on_timeline ? take->start : 0;
    add_mark(out, marks, start,
             on_timeline ? bough_nif_print(out, "%s: Start", take->name) : "start");
    for (size_t i = 0; take->clip && i < bough_list_count(take->clip, "events"); i++) {
        const BoughClipEvent *event = bough_list_at(take->clip, "events", i);
        float time =
            (float)((event->time - take->clip->timing.phase) / take->clip->timing.frequency);
        if (time >= -1e-4F && time <= take->duration + 1e-4F)
            add_mark(out, marks, start + fminf(fmaxf(time, 0), take->duration), bough_name(event));
        else
            NIF_LOSE(out, event, "events outside their clips");
    }
    add_mark(out, marks, start + take->duration,
             on_timeline ? bough_nif_print(out, "%s: Stop", take->name) : "end");
}

static int by_time(const void *first, const void *second) {
    const Mark *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time)
                              : (a->order > b->order) - (a->order < b->order);
}

NifBlock *bough_nif_text_keys(NifExport *out, size_t take) {
    Marks marks = {0};
    for (size_t i = 0; i < out->takes.count; i++)
        if (take == NIF_TIMELINE || take == i)
            mark_take(out, &marks, &out->takes.items[i], take == NIF_TIMELINE);
    if (marks.count) bough_sort_stably(marks.items, marks.count, sizeof *marks.items, by_time);
    NifBlock *block = bough_nif_add_block(out->file, "NiTextKeyExtraData");
    NifRecord *records = bough_nif_put_records(out->file, nif_fields(block), "marks", marks.count);
    for (size_t i = 0; records && i < marks.count; i++) {
        nif_put_float(out->file, &records[i], "time", marks.items[i].time);
        bough_nif_put_text(out->file, &records[i], "string", marks.items[i].text);
    }
    bough_free(marks.items);
    return block;
}
