#include "access_internal.h"

#include "links_internal.h"

#include <math.h>
#include <string.h>

#define KIND(name) (1U << BOUGH_KIND_##name)
enum {
    NUMBERS = KIND(BOOL) | KIND(INT) | KIND(UINT) | KIND(CHOICE) | KIND(DOUBLE) | KIND(FLOAT),
    FLOATS = NUMBERS | KIND(VEC2) | KIND(VEC3) | KIND(VEC4) | KIND(QUAT) | KIND(AFFINE),
    LINKS = KIND(LINK) | KIND(WEAK),
    LISTS = KIND(LIST) | KIND(WEAK_LIST),
};

static const BoughField *find(const void *object, const char *name, unsigned kinds,
                              BoughError *error) {
    const BoughField *field = bough_type_field(bough_type_of(object), name, error);
    if (!field || kinds & 1U << field->kind) return field;
    bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s is of kind %s, which this call does not take", name,
               bough_kind_name(field->kind));
    bough_error_in_object(error, object);
    return NULL;
}

static bool store_numbers(void *object, const BoughField *field, const double *numbers,
                          BoughError *error) {
    size_t count = bough_kind_numbers(field->kind);
    for (size_t i = 0; i < count; i++)
        if (!bough_field_allows(field, numbers[i], error))
            return bough_error_in_object(error, object);
    void *value = bough_value_to_write(object, field);
    if (!value) return bough_fail_memory(error);
    for (size_t i = 0; i < count; i++) bough_value_set_number(field, value, i, numbers[i]);
    bough_notify(object, field);
    return true;
}

double bough_get_number(const void *object, const char *field) {
    const BoughField *found = find(object, field, NUMBERS, NULL);
    return found ? bough_value_number(found, bough_value(object, found), 0) : (double)NAN;
}

bool bough_set_number(void *object, const char *field, double number, BoughError *error) {
    const BoughField *found = find(object, field, NUMBERS, error);
    return found && store_numbers(object, found, (double[BOUGH_MOST_NUMBERS]){number}, error);
}

size_t bough_get_floats(const void *object, const char *field, float *out, size_t capacity) {
    const BoughField *found = find(object, field, FLOATS | KIND(ARRAY), NULL);
    if (!found) return 0;
    const void *value = bough_value(object, found);
    if (found->kind == BOUGH_KIND_ARRAY) {
        const BoughArray *array = *(BoughArray *const *)value;
        size_t length = found->element == BOUGH_ELEMENT_FLOAT ? bough_array_length(array) : 0;
        for (size_t i = 0; i < length && i < capacity; i++)
            out[i] = ((const float *)bough_array_data(array))[i];
        return length;
    }
    size_t count = bough_kind_numbers(found->kind);
    for (size_t i = 0; i < count && i < capacity; i++)
        out[i] = (float)bough_value_number(found, value, i);
    return count;
}

bool bough_set_floats(void *object, const char *field, const float *numbers, size_t count,
                      BoughError *error) {
    const BoughField *found = find(object, field, FLOATS | KIND(ARRAY), error);
    if (!found) return false;
    if (found->kind == BOUGH_KIND_ARRAY) {
        size_t width = found->width ? found->width : 1;
        if (found->element == BOUGH_ELEMENT_FLOAT && count % width == 0)
            return bough_set_array(object, field, numbers, count / width, width, error);
    } else if (count == bough_kind_numbers(found->kind)) {
        double wide[BOUGH_MOST_NUMBERS] = {0};
        for (size_t i = 0; i < count; i++) wide[i] = numbers[i];
        return store_numbers(object, found, wide, error);
    }
    bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s cannot be set from %zu floats", field, count);
    return bough_error_in_object(error, object);
}

const char *bough_get_text(const void *object, const char *field) {
    const BoughField *found = find(object, field, KIND(TEXT) | KIND(CHOICE), NULL);
    if (!found) return NULL;
    const void *value = bough_value(object, found);
    if (found->kind == BOUGH_KIND_TEXT) return *(char *const *)value ? *(char *const *)value : "";
    uint32_t choice = *(const uint32_t *)value;
    return choice < bough_field_choice_count(found) ? found->choices[choice] : NULL;
}

bool bough_store_text(void *object, const BoughField *field, const char *text, BoughError *error) {
    bool empty = !text || !*text;
    if (empty && !*(char *const *)bough_value(object, field)) return true;
    char **value = bough_value_to_write(object, field), *copy = NULL;
    if (!value || (!empty && !(copy = bough_field_text_new(field, text, strlen(text)))))
        return bough_fail_memory(error);
    bough_field_text_free(field, *value);
    *value = copy;
    bough_notify(object, field);
    return true;
}

bool bough_set_text(void *object, const char *field, const char *text, BoughError *error) {
    const BoughField *found = find(object, field, KIND(TEXT) | KIND(CHOICE), error);
    if (!found) return false;
    if (found->kind == BOUGH_KIND_TEXT) return bough_store_text(object, found, text, error);
    uint32_t choice = 0;
    if (!bough_field_find_choice(found, text ? text : "", &choice, error))
        return bough_error_in_object(error, object);
    return bough_set_number(object, field, choice, error);
}

const BoughArray *bough_get_array(const void *object, const char *field) {
    const BoughField *found = find(object, field, KIND(ARRAY), NULL);
    return found ? *(BoughArray *const *)bough_value(object, found) : NULL;
}

bool bough_store_array(void *object, const BoughField *field, const BoughArray *array,
                       BoughError *error) {
    if (array && field->width && array->width != field->width) {
        bough_fail(error, BOUGH_ERROR_INVALID, "each row of %s takes %u numbers, not %u",
                   field->name, field->width, array->width);
        return bough_error_in_object(error, object);
    }
    BoughArray *former = *(BoughArray *const *)bough_value(object, field);
    if (former == array) return true;
    BoughArray **value = bough_value_to_write(object, field);
    if (!value) return bough_fail_memory(error);
    *value = bough_array_retain(array);
    bough_array_release(former);
    bough_notify(object, field);
    return true;
}

bool bough_set_array(void *object, const char *field, const void *data, size_t rows, size_t width,
                     BoughError *error) {
    const BoughField *found = find(object, field, KIND(ARRAY), error);
    if (!found) return false;
    BoughArray *array = NULL;
    if (rows && width && !(array = bough_array_new(found->element, rows, width, data)))
        return bough_fail_memory(error);
    bool ok = bough_store_array(object, found, array, error);
    bough_array_release(array);
    return ok;
}

void *bough_unshare_array(void *object, const BoughField *field) {
    BoughArray **value = (BoughArray **)bough_value(object, field), *array = *value;
    if (bough_array_is_shared(array)) {
        BoughArray *own = bough_array_new(array->element, array->rows, array->width, array + 1);
        if (!own) return NULL;
        bough_array_release(array);
        *value = own;
    }
    return bough_array_to_write(*value);
}

void *bough_edit_array(void *object, const char *field, BoughError *error) {
    const BoughField *found = find(object, field, KIND(ARRAY), error);
    if (!found) return NULL;
    if (!*(BoughArray *const *)bough_value(object, found)) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s is empty", field);
        bough_error_in_object(error, object);
        return NULL;
    }
    void *elements = bough_unshare_array(object, found);
    if (elements)
        bough_notify(object, found);
    else
        bough_fail_memory(error);
    return elements;
}

void *bough_get_link(const void *object, const char *field) {
    return find(object, field, LINKS, NULL) ? bough_list_at(object, field, 0) : NULL;
}

bool bough_set_link(void *object, const char *field, void *target, BoughError *error) {
    const BoughField *found = find(object, field, LINKS, error);
    return found && bough_store_link(object, found, target, error);
}

size_t bough_list_count(const void *object, const char *field) {
    const BoughField *found = find(object, field, LINKS | LISTS, NULL);
    return found ? bough_link_count(object, found) : 0;
}

void *bough_list_at(const void *object, const char *field, size_t index) {
    const BoughField *found = find(object, field, LINKS | LISTS, NULL);
    if (!found) return NULL;
    void *item = bough_list_item(bough_value(object, found), index);
    return bough_kind_is_weak(found->kind) ? bough_weak_target(item) : item;
}

// The list field, if `index` is below its count plus `past_end`.
static const BoughField *find_list(const void *object, const char *name, size_t index,
                                   size_t past_end, BoughError *error) {
    const BoughField *field = find(object, name, LISTS, error);
    if (!field || index < bough_link_count(object, field) + past_end) return field;
    bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s has %zu items, so there is no place %zu", name,
               bough_link_count(object, field), index);
    bough_error_in_object(error, object);
    return NULL;
}

bool bough_list_append(void *object, const char *field, void *target, BoughError *error) {
    const BoughField *found = find(object, field, LISTS, error);
    return found &&
           bough_insert_link(object, found, bough_link_count(object, found), target, error);
}

bool bough_list_insert(void *object, const char *field, size_t index, void *target,
                       BoughError *error) {
    const BoughField *found = find_list(object, field, index, 1, error);
    return found && bough_insert_link(object, found, index, target, error);
}

bool bough_list_remove(void *object, const char *field, size_t index, BoughError *error) {
    const BoughField *found = find_list(object, field, index, 0, error);
    return found && (bough_remove_link(object, found, index) || bough_fail_memory(error));
}
