#include "channel_internal.h"

#include <stdlib.h>

enum {
    LONGEST_NAME = 128,
    LAST_ARRAY_COMPONENT = 65535
};

static long component_named(const char *name) {
    static const char letters[] = "xyzwrgba";
    const char *letter = name[0] && !name[1] ? strchr(letters, name[0]) : NULL;
    if (letter) return (long)(letter - letters) % 4;
    char *end;
    long number = strtol(name, &end, 10);
    return *name >= '0' && *name <= '9' && !*end ? number : -1;
}

bool bough_channel_bind(BoughFieldChannel *channel, const BoughType *type, const char *path,
                        BoughError *error) {
    *channel = (BoughFieldChannel){NULL, -1};
    if (!path) return bough_fail(error, BOUGH_ERROR_INVALID, "it needs a `field` to drive");
    char name[LONGEST_NAME] = "";
    size_t length = strcspn(path, ".");
    memcpy(name, path, length < sizeof name ? length : sizeof name - 1);
    const BoughField *field = bough_type_field(type, name, error);
    if (!field) return false;
    if (!bough_field_is_animatable(field))
        return bough_fail(error, BOUGH_ERROR_INVALID, "%s of %s cannot be animated", name,
                          bough_type_name(type));
    if (path[length]) {
        long component = component_named(path + length + 1);
        long last = field->kind == BOUGH_KIND_ARRAY ? LAST_ARRAY_COMPONENT
                                                    : (long)bough_kind_numbers(field->kind) - 1;
        if (component < 0 || component > last)
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "%s has no part '%s'; use x, y, z, w, or r, g, b, a, or 0 to %ld",
                              name, path + length + 1, last);
        channel->component = (int32_t)component;
    }
    channel->field = field;
    return true;
}

bool bough_channel_validate(BoughFieldChannel *channel, const BoughController *controller,
                            const char *path, BoughError *error) {
    const BoughObject *target = bough_controller_target(controller);
    *channel = (BoughFieldChannel){NULL, -1};
    return !target || bough_channel_bind(channel, target->type, path, error);
}

const char *bough_channel_name(const BoughController *controller, const char *path) {
    BoughFieldChannel channel;
    bough_channel_validate(&channel, controller, path, NULL);
    return channel.field ? channel.field->name : NULL;
}

uint64_t bough_channel_demand(const char *path) {
    const char *dot = path ? strchr(path, '.') : NULL;
    long component = dot ? component_named(dot + 1) : 0;
    return component > 0 && component <= LAST_ARRAY_COMPONENT ? (uint64_t)component * sizeof(float)
                                                              : 0;
}

static const BoughArray *array_of(BoughFieldChannel channel, const BoughObject *object) {
    return *(BoughArray *const *)bough_value(object, channel.field);
}

size_t bough_channel_width(BoughFieldChannel channel, const BoughObject *object) {
    if (channel.component >= 0) return 1;
    return channel.field->kind == BOUGH_KIND_ARRAY ? bough_array_length(array_of(channel, object))
                                                   : bough_kind_numbers(channel.field->kind);
}

static size_t first_of(BoughFieldChannel channel) {
    return channel.component < 0 ? 0 : (size_t)channel.component;
}

void bough_channel_read(BoughFieldChannel channel, const BoughObject *object, float *out,
                        size_t count) {
    const BoughField *field = channel.field;
    size_t first = first_of(channel);
    if (field->kind == BOUGH_KIND_ARRAY) {
        const BoughArray *array = array_of(channel, object);
        const float *numbers = bough_array_data(array);
        for (size_t i = 0; i < count; i++)
            out[i] = first + i < bough_array_length(array) ? numbers[first + i] : 0;
    } else if (field->kind >= BOUGH_KIND_FLOAT) {
        const float *numbers = bough_value(object, field);
        for (size_t i = 0; i < count; i++) out[i] = numbers[first + i];
    } else {
        *out = (float)bough_value_number(field, bough_value(object, field), 0);
    }
}

static float *array_to_write(BoughFieldChannel channel, BoughObject *object, size_t length) {
    const BoughArray *old = array_of(channel, object);
    if (old && bough_array_length(old) >= length) return bough_unshare_array(object, channel.field);
    size_t width = channel.field->width ? channel.field->width : 1;
    BoughArray **value = bough_value_to_write(object, channel.field);
    BoughArray *grown =
        value ? bough_array_new(BOUGH_ELEMENT_FLOAT, (length + width - 1) / width, width, NULL)
              : NULL;
    if (!grown) return NULL;
    if (old) memcpy(bough_array_to_write(grown), bough_array_data(old), bough_array_bytes(old));
    bough_array_release(*value);
    *value = grown;
    return bough_array_to_write(grown);
}

void bough_channel_write(BoughFieldChannel channel, BoughObject *object, const float *values,
                         size_t count) {
    const BoughField *field = channel.field;
    size_t first = first_of(channel);
    if (!count) return;
    bool is_array = field->kind == BOUGH_KIND_ARRAY;
    void *value = is_array ? array_to_write(channel, object, first + count)
                           : bough_value_to_write(object, field);
    if (!value) return;
    if (is_array || (field->kind >= BOUGH_KIND_FLOAT && !(field->min < field->max)))
        for (size_t i = 0; i < count; i++) ((float *)value)[first + i] = values[i];
    else
        for (size_t i = 0; i < count; i++)
            bough_value_set_number(field, value, first + i, values[i]);
    bough_notify(object, field);
}
