#include "keys.h"

#include <math.h>
#include <string.h>

static const double SAME_TIME = 1e-3; // seconds

static bool is_bezier(const void *keys) {
    return bough_get_number(keys, "interpolation") == (double)BOUGH_INTERPOLATION_BEZIER;
}

static const float *floats_of(const void *keys, const char *field) {
    return bough_array_data(bough_get_array(keys, field));
}

size_t key_count(const void *controller) {
    // A B-spline's values are not keys.
    bool has_keys =
        bough_is(controller, BOUGH_TYPE(BoughKeyframeController)) &&
        bough_keyframe_width(controller) &&
        bough_get_number(controller, "interpolation") != (double)BOUGH_INTERPOLATION_BSPLINE;
    return has_keys ? bough_array_length(bough_get_array(controller, "times")) : 0;
}

const float *key_times(const void *controller) {
    return key_count(controller) ? floats_of(controller, "times") : NULL;
}

const float *key_value(const void *keys, size_t index) {
    return floats_of(keys, "values") + index * bough_keyframe_width(keys);
}

size_t key_at(const void *keys, double time) {
    const float *times = key_times(keys);
    size_t best = SIZE_MAX;
    double least = SAME_TIME / 2;
    for (size_t i = 0, count = key_count(keys); i < count; i++) {
        if (fabs(times[i] - time) > least) continue;
        least = fabs(times[i] - time);
        best = i;
    }
    return best;
}

// Rows to take out of an array and to put in, at one place.
typedef struct Splice {
    Document *document;
    void *keys;
    size_t count; // of keys before it
    size_t index, removed, added;
    BoughError *error;
} Splice;

// Leaves alone an array that has no row for each key. A NULL `row` adds zeros.
static bool splice(const Splice *how, const char *field, size_t width, const float *row) {
    if (bough_array_length(bough_get_array(how->keys, field)) != how->count * width) return true;
    const float *old = floats_of(how->keys, field);
    size_t rows = how->count - how->removed + how->added, size = width * sizeof *old;
    size_t after = how->count - how->index - how->removed;
    float *fresh = bough_allocate(rows, size);
    if (!fresh) return bough_fail_memory(how->error);
    if (how->index) memcpy(fresh, old, how->index * size);
    if (row) memcpy(fresh + how->index * width, row, size);
    if (after)
        memcpy(fresh + (rows - after) * width, old + (how->count - after) * width, after * size);
    bool ok = edit_floats(how->document, how->keys, field, fresh, rows, width, how->error);
    bough_free(fresh);
    return ok;
}

static const char *const handle_fields[] = {"incoming", "outgoing"};

// A new Bézier key's handles are on it, and an old one's move with it.
static bool splice_handles(const Splice *how, const float *value, size_t width) {
    bool ok = true, bezier = is_bezier(how->keys);
    if (!how->count || (how->removed && how->added && !bezier)) return true;
    float *row = bough_allocate(width, sizeof *row);
    if (!row) return bough_fail_memory(how->error);
    for (size_t side = 0; ok && side < 2; side++) {
        for (size_t i = 0; bezier && value && i < width; i++) {
            size_t at = how->index * width + i;
            row[i] = value[i];
            if (how->removed)
                row[i] += floats_of(how->keys, handle_fields[side])[at] -
                          floats_of(how->keys, "values")[at];
        }
        ok = splice(how, handle_fields[side], width, how->added ? row : NULL);
    }
    bough_free(row);
    return ok;
}

// One row of tcb stands for all keys, however many.
static bool splice_tcb(const Splice *how) {
    return how->count < 2 || splice(how, "tcb", 3, NULL);
}

bool key_change(Document *document, void *keys, size_t index, const float *value,
                BoughError *error) {
    Splice how = {document, keys, key_count(keys), index, 1, 1, error};
    size_t width = bough_keyframe_width(keys);
    return splice_handles(&how, value, width) && splice(&how, "values", width, value);
}

bool key_set(Document *document, void *keys, double time, const float *value, size_t width,
             BoughError *error) {
    size_t index = key_at(keys, time);
    if (index != SIZE_MAX) return key_change(document, keys, index, value, error);
    Splice how = {document, keys, key_count(keys), 0, 0, 1, error};
    if (!how.count && bough_get_array(keys, "times"))
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "a B-spline has no keys to set");
    const float *times = key_times(keys);
    while (how.index < how.count && times[how.index] < time) how.index++;
    return splice_handles(&how, value, width) && splice_tcb(&how) &&
           splice(&how, "values", width, value) && splice(&how, "times", 1, &(float){(float)time});
}

bool key_move(Document *document, void *keys, size_t index, double time, BoughError *error) {
    Splice how = {document, keys, key_count(keys), index, 1, 1, error};
    const float *times = key_times(keys);
    if (index) time = fmax(time, fmin(times[index - 1] + SAME_TIME, times[index]));
    if (index + 1 < how.count) time = fmin(time, fmax(times[index + 1] - SAME_TIME, times[index]));
    return splice(&how, "times", 1, &(float){(float)time});
}

bool key_remove(Document *document, void *keys, size_t index, BoughError *error) {
    Splice how = {document, keys, key_count(keys), index, 1, 0, error};
    size_t width = bough_keyframe_width(keys);
    return splice_handles(&how, NULL, width) && splice_tcb(&how) &&
           splice(&how, "values", width, NULL) && splice(&how, "times", 1, NULL);
}

// Keys with handles do not seek the short way round, so each is put on the side of the one before.
static bool keep_short_arcs(Document *document, void *keys, BoughError *error) {
    const BoughField *field = bough_controller_field(keys, 0);
    size_t count = key_count(keys);
    if (!field || field->kind != BOUGH_KIND_QUAT || bough_keyframe_width(keys) != 4 || !count ||
        has_handles(keys) || bough_get_number(keys, "short_arc") == 0)
        return true;
    float *values = bough_allocate(count, 4 * sizeof *values);
    if (!values) return bough_fail_memory(error);
    memcpy(values, floats_of(keys, "values"), count * 4 * sizeof *values);
    for (float *key = values + 4; key < values + 4 * count; key += 4) {
        float cosine = 0;
        for (int i = 0; i < 4; i++) cosine += key[i] * key[i - 4];
        for (int i = 0; cosine < 0 && i < 4; i++) key[i] = 0 - key[i];
    }
    bool ok = edit_floats(document, keys, "values", values, count, 4, error);
    bough_free(values);
    return ok;
}

bool keys_interpolate(Document *document, void *keys, BoughInterpolation how, BoughError *error) {
    if (bough_get_number(keys, "interpolation") == (double)how) return true;
    size_t count = key_count(keys), width = bough_keyframe_width(keys);
    bool bezier = how == BOUGH_INTERPOLATION_BEZIER;
    bool gets_handles = bezier || how == BOUGH_INTERPOLATION_HERMITE;
    bool ok = !gets_handles || keep_short_arcs(document, keys, error);
    float *zeros = bough_allocate(count * width, sizeof *zeros);
    if (!zeros) return bough_fail_memory(error);
    for (size_t side = 0; ok && side < 2 && gets_handles; side++)
        ok = edit_floats(document, keys, handle_fields[side],
                         bezier ? floats_of(keys, "values") : zeros, count, width, error);
    bough_free(zeros);
    const BoughField *field = bough_type_field(bough_type_of(keys), "interpolation", NULL);
    return ok && edit_numbers(document, keys, field, &(Numbers){{(double)how}, 1}, error);
}

const BoughField *linked_keys_field(const void *controller, size_t index) {
    const BoughType *type = bough_type_of(controller);
    for (size_t i = 0; i < bough_type_field_count(type); i++) {
        const BoughField *field = bough_type_field_at(type, i);
        if (field->kind == BOUGH_KIND_LINK && key_count(bough_get_link(controller, field->name)) &&
            !index--)
            return field;
    }
    return NULL;
}

bool has_handles(const void *keys) {
    return key_count(keys) && bough_keyframe_width(keys) <= MOST_NUMBERS &&
           (is_bezier(keys) ||
            bough_get_number(keys, "interpolation") == (double)BOUGH_INTERPOLATION_HERMITE);
}

// Seconds to the neighbour on that side, less than 0 for the one before; 0 if there is none.
static double gap_beside(const void *keys, size_t index, int side) {
    size_t other = side < 0 ? index - 1 : index + 1;
    return other < key_count(keys) ? (double)key_times(keys)[other] - key_times(keys)[index] : 0;
}

// How far a handle lies from its key for each unit of a Hermite tangent.
static double reach_of_tangent(const void *keys, size_t index, int side) {
    bool per_second = strcmp(bough_get_text(keys, "tangents"), "per_second") == 0;
    return (per_second ? gap_beside(keys, index, side) : side) / 3.0;
}

bool key_handle(const void *keys, size_t index, int side, double *time, float *value) {
    if (!has_handles(keys) || gap_beside(keys, index, side) == 0) return false;
    size_t width = bough_keyframe_width(keys);
    const float *row = floats_of(keys, handle_fields[side > 0]) + index * width;
    const float *key = key_value(keys, index);
    double reach = reach_of_tangent(keys, index, side);
    *time = key_times(keys)[index] + gap_beside(keys, index, side) / 3;
    for (size_t i = 0; i < width; i++)
        value[i] = is_bezier(keys) ? row[i] : (float)(key[i] + row[i] * reach);
    return true;
}

// Only the numbers that are marked, so that the others stay exact.
static bool put_handle(const Splice *how, int side, const float *value, const bool *changed) {
    size_t width = bough_keyframe_width(how->keys);
    const float *key = key_value(how->keys, how->index);
    double reach = reach_of_tangent(how->keys, how->index, side);
    float row[MOST_NUMBERS];
    memcpy(row, floats_of(how->keys, handle_fields[side > 0]) + how->index * width,
           width * sizeof *row);
    for (size_t i = 0; i < width; i++)
        if (changed[i])
            row[i] = is_bezier(how->keys) ? value[i] : (float)(((double)value[i] - key[i]) / reach);
    return splice(how, handle_fields[side > 0], width, row);
}

bool key_move_handle(Document *document, void *keys, size_t index, int side, const float *value,
                     bool alone, BoughError *error) {
    float present[MOST_NUMBERS] = {0}, opposite[MOST_NUMBERS] = {0};
    bool changed[MOST_NUMBERS] = {0};
    double time;
    if (!key_handle(keys, index, side, &time, present))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the key has no handle there");
    const float *key = key_value(keys, index);
    double ratio = gap_beside(keys, index, -side) / gap_beside(keys, index, side);
    for (size_t i = 0; i < bough_keyframe_width(keys); i++) {
        changed[i] = value[i] != present[i];
        opposite[i] = (float)(key[i] + (value[i] - key[i]) * ratio);
    }
    Splice how = {document, keys, key_count(keys), index, 1, 1, error};
    return put_handle(&how, side, value, changed) &&
           (alone || ratio == 0 || put_handle(&how, -side, opposite, changed));
}
