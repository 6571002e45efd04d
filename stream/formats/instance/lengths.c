// Lengths in world units, which no node's scale carries. An instance converts those of its copies.
#include "instance_internal.h"

#include "../../../scene/light.h"
#include "../../../scene/lod_node.h"
#include "../../../scene/material.h"

#include <float.h>

static bool may_have_lengths(const BoughObject *object) {
    return bough_is(object, BOUGH_TYPE(BoughCamera)) || bough_is(object, BOUGH_TYPE(BoughLight)) ||
           bough_is(object, BOUGH_TYPE(BoughLodNode)) ||
           bough_is(object, BOUGH_TYPE(BoughFogState));
}

// The power of a length that the field's number at `index` is; 0 if it is none.
static int power_of(const BoughObject *object, const BoughField *field, size_t index) {
    const void *value = bough_value(object, field);
    const BoughLodNode *lod = bough_cast(BoughLodNode, object);
    const BoughFogState *fog = bough_cast(BoughFogState, object);
    if (lod && value == &lod->ranges)
        return lod->units == BOUGH_LOD_WORLD_UNITS && lod->measure != BOUGH_LOD_PIXELS
                   ? 1 + lod->squared
                   : 0;
    if (fog && (value == &fog->start || value == &fog->end)) return !fog->relative;
    if (fog) return value == &fog->density ? -1 : 0;
    const BoughLight *light = bough_cast(BoughLight, object);
    if (light && value == &light->attenuation) return -(int)index;
    if (light) return value == &light->range;
    const BoughCamera *camera = bough_cast(BoughCamera, object);
    return camera && (value == &camera->near || value == &camera->far || value == &camera->height);
}

static bool is_length(const BoughObject *object, const BoughField *field) {
    return power_of(object, field, 1) != 0;
}

static size_t numbers_in(const BoughObject *object, const BoughField *field,
                         const float **numbers) {
    const void *value = *numbers = bough_value(object, field);
    if (bough_kind_is_plain(field->kind)) return bough_kind_size(field->kind) / sizeof(float);
    *numbers = bough_array_data(*(BoughArray *const *)value);
    return bough_array_length(*(BoughArray *const *)value);
}

// The largest float stands for no limit, and so stays as it is.
static float converted(float number, int power, float scale) {
    if (!(fabsf(number) < FLT_MAX)) return number;
    double result = number;
    for (; power > 0; power--) result *= scale;
    for (; power < 0; power++) result /= scale;
    return (float)fmin(fmax(result, -FLT_MAX), FLT_MAX);
}

bool bough_convert_lengths(BoughObject *copy, float scale, BoughError *error) {
    if (!may_have_lengths(copy)) return true;
    BoughFieldSet fields = copy->type->runtime->fields;
    for (size_t f = 0; f < fields.count; f++) {
        const BoughField *field = fields.items[f];
        const float *numbers;
        size_t count = is_length(copy, field) ? numbers_in(copy, field, &numbers) : 0;
        if (!count) continue;
        float *edited = bough_kind_is_plain(field->kind)
                            ? (float *)numbers
                            : bough_edit_array(copy, field->name, error);
        if (!edited) return false;
        for (size_t i = 0; i < count; i++)
            edited[i] = converted(edited[i], power_of(copy, field, i), scale);
    }
    return true;
}

bool bough_is_as_converted(const BoughObject *original, const BoughObject *copy,
                           const BoughField *field, float scale) {
    if (scale == 1 || !is_length(original, field)) return bough_values_equal(original, copy, field);
    const float *given, *actual;
    size_t count = numbers_in(original, field, &given);
    bool same = numbers_in(copy, field, &actual) == count;
    for (size_t i = 0; same && i < count; i++)
        same = actual[i] == converted(given[i], power_of(original, field, i), scale);
    return same;
}
