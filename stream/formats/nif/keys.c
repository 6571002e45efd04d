// Keys, fixed values and B-splines become KeyframeControllers.
#include "import_internal.h"

#include "../../../object/containers/sort_internal.h"

#include <float.h>
#include <math.h>

enum {
    NO_HANDLE = 0xFFFF,
};

// Floats in a value of each shape: in the file, and in the field.
static const struct {
    size_t stored, made;
} widths[] = {
    [NIF_FLOAT] = {1, 1}, [NIF_SCALE] = {1, 3},    [NIF_POINT] = {3, 3}, [NIF_OPAQUE] = {3, 4},
    [NIF_COLOR] = {4, 4}, [NIF_ROTATION] = {4, 4}, [NIF_FLAG] = {1, 1},
};

static void convert(NifChannel channel, const float in[4], bool is_tangent, float *out) {
    size_t stored = widths[channel.shape].stored;
    for (size_t i = 0; i < widths[channel.shape].made; i++)
        out[i] = in[(channel.shape == NIF_ROTATION ? i + 1 : i) % stored]; // w is stored first
    if (channel.shape == NIF_OPAQUE) out[3] = is_tangent ? 0 : 1;
    if (channel.gain != 0) out[0] = out[0] * channel.gain + (is_tangent ? 0 : channel.bias);
}

static void unpack(NifChannel channel, const uint8_t *bytes, bool is_tangent, float *out) {
    float in[4] = {*bytes ? 1 : 0};
    if (channel.shape != NIF_FLAG) memcpy(in, bytes, widths[channel.shape].stored * sizeof *in);
    convert(channel, in, is_tangent, out);
}

static BoughKeyframeController *new_keys(NifImport *import, NifChannel channel,
                                         const char *interpolation) {
    BoughKeyframeController *keys = nif_new(import, BoughKeyframeController);
    bough_nif_set_text(import, keys, "field", channel.field);
    bough_nif_set_text(import, keys, "interpolation", interpolation);
    return keys;
}

static int by_time(const void *first, const void *second) {
    const uint8_t *a = *(const uint8_t *const *)first, *b = *(const uint8_t *const *)second;
    float from = nif_unpack_float(a), to = nif_unpack_float(b);
    return from != to ? (from > to) - (from < to) : (a > b) - (a < b);
}

// Where each key starts, in order of time, which editors do not always keep. To be freed.
static const uint8_t **sorted_keys(NifImport *import, const NifValue *list, size_t *count) {
    const uint8_t **keys = bough_allocate(list->count, sizeof *keys);
    *count = 0;
    if (!bough_nif_check_memory(import, keys) || !keys) return keys;
    bool in_order = true;
    for (const uint8_t *key = list->bytes; key < list->bytes + list->count * list->stride;
         key += list->stride) {
        if (!isfinite(nif_unpack_float(key))) continue;
        in_order &= !*count || by_time(&keys[*count - 1], &key) < 0;
        keys[(*count)++] = key;
    }
    if (!in_order) bough_sort_stably(keys, *count, sizeof *keys, by_time);
    return keys;
}

// Fills `field` with the `nth` of the values that follow each key's time.
static void copy_values(NifImport *import, void *controller, const char *field, NifChannel channel,
                        const uint8_t **keys, size_t count, size_t nth) {
    size_t width = widths[channel.shape].made, offset = 4 + nth * 4 * widths[channel.shape].stored;
    float *out = bough_nif_array(import, controller, field, NULL, count, width);
    for (size_t i = 0; out && i < count; i++)
        unpack(channel, keys[i] + offset, nth, out + i * width);
}

BoughKeyframeController *bough_nif_keys(NifImport *import, const NifRecord *group,
                                        NifChannel channel) {
    const NifValue *list = bough_nif_value(group, "keys");
    if (!list->count || !bough_nif_spend_bytes(import, list->count)) return NULL;
    uint32_t kind = channel.shape == NIF_FLAG ? NIF_STEP_KEYS : nif_uint(group, "kind");
    bool turns = channel.shape == NIF_ROTATION; // such keys have no tangents
    size_t count;
    const uint8_t **keys = sorted_keys(import, list, &count);
    const char *interpolation = kind == NIF_HERMITE_KEYS ? (turns ? "squad" : "hermite")
                                : kind == NIF_TCB_KEYS   ? "tcb"
                                : kind == NIF_STEP_KEYS  ? "step"
                                                         : "linear";
    BoughKeyframeController *controller = count ? new_keys(import, channel, interpolation) : NULL;
    float *times = bough_nif_array(import, controller, "times", NULL, count, 1);
    for (size_t i = 0; times && i < count; i++) times[i] = nif_unpack_float(keys[i]);
    copy_values(import, controller, "values", channel, keys, count, 0);
    if (kind == (turns ? NIF_TCB_KEYS : NIF_HERMITE_KEYS))
        bough_nif_set_text(import, controller, "tangents", "per_segment");
    if (kind == NIF_HERMITE_KEYS && !turns) {
        copy_values(import, controller, "incoming", channel, keys, count, 1);
        copy_values(import, controller, "outgoing", channel, keys, count, 2);
    }
    BoughVec3 *tcb =
        kind == NIF_TCB_KEYS ? bough_nif_array(import, controller, "tcb", NULL, count, 3) : NULL;
    for (size_t i = 0; tcb && i < count; i++)
        memcpy(&tcb[i], keys[i] + list->stride - sizeof *tcb, sizeof *tcb);
    bough_free(keys);
    return import->failed ? NULL : controller;
}

// An interpolator's own value, which counts where it has no keys.
static BoughKeyframeController *fixed_value(NifImport *import, const NifValue *value,
                                            NifChannel channel) {
    bool is_flag = channel.shape == NIF_FLAG;
    if (value->count * value->stride != (is_flag ? 1 : 4 * widths[channel.shape].stored))
        return NULL;
    if (is_flag ? nif_uint_at(value, 0) > 1 : !(fabsf(nif_float_at(value, 0)) < FLT_MAX))
        return NULL;
    BoughKeyframeController *keys = new_keys(import, channel, "step");
    bough_nif_array(import, keys, "times", NULL, 1, 1);
    float *out = bough_nif_array(import, keys, "values", NULL, 1, widths[channel.shape].made);
    if (out) unpack(channel, value->bytes, false, out);
    return out ? keys : NULL;
}

// The `nth` curve of the interpolator. Its control points are floats, or 16 bits over a range.
static BoughKeyframeController *spline(NifImport *import, const NifBlock *block, size_t nth,
                                       NifChannel channel) {
    const NifRecord *record = &block->record;
    const NifValue *ranges = bough_nif_value(record, "ranges"),
                   *handles = bough_nif_value(record, "handles");
    size_t first = nif_uint_at(handles, nth), stored = widths[channel.shape].stored;
    if (nth >= handles->count || first == NO_HANDLE || first == UINT32_MAX) return NULL;
    const NifBlock *data = bough_nif_follow(import, block, "spline", "NiBSplineData");
    const NifValue *numbers = bough_nif_value(nif_of(data), ranges->count ? "shorts" : "floats");
    size_t count =
        nif_uint(nif_of(bough_nif_follow(import, block, "basis", "NiBSplineBasisData")), "points");
    float times[] = {nif_float(record, "start"), nif_float(record, "stop")};
    if (count < 4 || first + count * stored > numbers->count || !isfinite(times[1] - times[0]) ||
        times[1] < times[0]) {
        bough_nif_warn(import, block, "a curve is ignored: its times or control points do not fit");
        return NULL;
    }
    BoughKeyframeController *keys = new_keys(import, channel, "bspline");
    size_t width = widths[channel.shape].made;
    bough_nif_array(import, keys, "times", times, 2, 1);
    float *out = bough_nif_array(import, keys, "values", NULL, count, width);
    float middle = nif_float_at(ranges, 2 * nth), reach = nif_float_at(ranges, 2 * nth + 1);
    for (size_t i = 0, at = first; out && i < count; i++) {
        float in[4] = {0};
        for (size_t j = 0; j < stored; j++, at++)
            in[j] = ranges->count
                        ? middle + reach * (float)(int16_t)nif_uint_at(numbers, at) / 32767
                        : nif_float_at(numbers, at);
        convert(channel, in, false, out + i * width);
    }
    return out ? keys : NULL;
}

static bool holds(const NifBlock *data, NifChannel channel) {
    switch (channel.shape) {
    case NIF_FLOAT: return nif_is(data, "NiFloatData") || nif_is(data, "NiPSysEmitterCtlrData");
    case NIF_COLOR: return nif_is(data, "NiColorData");
    case NIF_FLAG: return nif_is(data, "NiBoolData") || nif_is(data, "NiVisData");
    default: return nif_is(data, channel.shape == NIF_SCALE ? "NiFloatData" : "NiPosData");
    }
}

// The keys that `source` is, or that it links to.
static const NifBlock *data_of(NifImport *import, const NifBlock *source) {
    if (!nif_is(source, "NiInterpolator")) return source;
    nif_keep(import, source);
    return bough_nif_peek(import, source, bough_nif_value(&source->record, "data"), 0, "NiObject");
}

BoughKeyframeController *bough_nif_curve(NifImport *import, const NifBlock *source,
                                         NifChannel channel) {
    const NifBlock *data = data_of(import, source);
    BoughKeyframeController *keys = NULL;
    if (holds(data, channel))
        keys = bough_nif_keys(import, nif_of(nif_keep(import, data)), channel);
    else if (nif_is(source, "NiBSplineInterpolator") && channel.shape != NIF_FLAG)
        keys = spline(import, source, 0, channel);
    return keys ? keys : fixed_value(import, bough_nif_value(nif_of(source), "value"), channel);
}

static void *euler_keys(NifImport *import, const NifRecord *group) {
    static const char *const orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const NifValue *axes = bough_nif_value(group, "axes");
    void *euler = axes->count ? bough_nif_new(import, BOUGH_TYPE(BoughEulerController)) : NULL;
    for (size_t i = 0; i < axes->count; i++)
        bough_nif_set_link(import, euler, (char[]){"xyz"[i], '\0'},
                           bough_nif_keys(import, &axes->records[i], (NifChannel){0}));
    uint32_t order = nif_uint(group, "order");
    if (order < BOUGH_COUNT_OF(orders)) bough_nif_set_text(import, euler, "order", orders[order]);
    return euler;
}

void bough_nif_transform_curves(NifImport *import, const NifBlock *source, void *curves[3]) {
    static const NifChannel channels[] = {{.field = "translation", .shape = NIF_POINT},
                                          {.field = "rotation", .shape = NIF_ROTATION},
                                          {.field = "scale", .shape = NIF_SCALE}};
    const NifBlock *data = data_of(import, source);
    const NifRecord *groups =
        nif_is(data, "NiKeyframeData") ? nif_of(nif_keep(import, data)) : NULL;
    const NifRecord *pose = nif_is(source, "NiInterpolator") ? &source->record : NULL;
    const NifValue *valid = bough_nif_value(pose, "valid");
    for (size_t i = 0; i < 3; i++) {
        const NifRecord *group = nif_record(groups, channels[i].field);
        curves[i] = nif_is(source, "NiBSplineTransformInterpolator")
                        ? spline(import, source, i, channels[i])
                    : nif_has(group, "axes") ? euler_keys(import, group)
                                             : bough_nif_keys(import, group, channels[i]);
        if (!curves[i] && (!valid->count || nif_uint_at(valid, i)))
            curves[i] = fixed_value(import, bough_nif_value(pose, channels[i].field), channels[i]);
    }
}
