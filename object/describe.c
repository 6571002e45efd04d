#include "describe_internal.h"

#include "field_internal.h"
#include "text.h"
#include "text/number_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

BOUGH_PRINTF(2, 3) static void add(BoughDescription *out, const char *format, ...) {
    size_t used = strlen(out->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->text + used, sizeof out->text - used, format, arguments);
    va_end(arguments);
}

// With enough digits to tell it from its neighbours.
static void add_number(BoughDescription *out, double number, bool is_float) {
    char text[BOUGH_NUMBER_SIZE];
    bough_print_shortest(text, number, is_float);
    add(out, "%s", text);
}

static void add_numbers(BoughDescription *out, const double *numbers, size_t count,
                        bool are_floats) {
    for (size_t i = 0; i < count; i++) {
        add(out, "%s", i ? ", " : count > 1 ? "[" : "");
        add_number(out, numbers[i], are_floats);
    }
    if (count > 1) add(out, "]");
}

static void add_quoted(BoughDescription *out, const char *text) {
    char shown[200];
    add(out, "'%s'", bough_printable(shown, sizeof shown, text ? text : ""));
}

BoughDescription bough_describe_value(const BoughField *field, const void *value) {
    BoughDescription out = {""};
    double numbers[BOUGH_MOST_NUMBERS] = {0};
    size_t count = bough_kind_numbers(field->kind);
    for (size_t i = 0; i < count; i++) numbers[i] = bough_value_number(field, value, i);
    if (field->kind == BOUGH_KIND_TEXT)
        add_quoted(&out, *(char *const *)value);
    else if (field->kind == BOUGH_KIND_BOOL)
        add(&out, "%s", numbers[0] != 0 ? "true" : "false");
    else if (field->kind == BOUGH_KIND_CHOICE &&
             numbers[0] < (double)bough_field_choice_count(field))
        add(&out, "%s", field->choices[(size_t)numbers[0]]);
    else if (field->flags & BOUGH_FIELD_OPTIONAL && numbers[0] != numbers[0])
        add(&out, "unset");
    else
        add_numbers(&out, numbers, count, field->kind >= BOUGH_KIND_FLOAT);
    return out;
}

BoughDescription bough_describe_shape(const BoughArray *array) {
    BoughDescription out = {""};
    if (!array)
        add(&out, "empty");
    else if (array->width == 1)
        add(&out, "%u %s%s", array->rows, bough_element_name(array->element),
            array->rows == 1 ? "" : "s");
    else
        add(&out, "%u row%s of %u", array->rows, array->rows == 1 ? "" : "s", array->width);
    return out;
}

double bough_array_number(const BoughArray *array, size_t index) {
    const void *data = bough_array_data(array);
    switch (array->element) {
    case BOUGH_ELEMENT_BYTE: return ((const uint8_t *)data)[index];
    case BOUGH_ELEMENT_UINT: return ((const uint32_t *)data)[index];
    case BOUGH_ELEMENT_FLOAT: return ((const float *)data)[index];
    default: return ((const double *)data)[index];
    }
}

BoughDescription bough_describe_elements(const BoughArray *array, size_t start, size_t count) {
    BoughDescription out = {""};
    double numbers[BOUGH_MOST_NUMBERS];
    for (size_t i = 0; i < count; i++) numbers[i] = bough_array_number(array, start + i);
    add_numbers(&out, numbers, count, array->element == BOUGH_ELEMENT_FLOAT);
    return out;
}

BoughDescription bough_describe_object(const BoughObject *object) {
    BoughDescription out = {""};
    add(&out, "%.100s", object ? bough_type_name(object->type) : "none");
    if (!object || !*bough_name(object)) return out;
    add(&out, " ");
    add_quoted(&out, bough_name(object));
    return out;
}
