// Reads the values that are not links: numbers, vectors, choices, text and arrays.
#include "advice_internal.h"

#include "../../object/elementary_internal.h"
#include "../../object/text/base64_internal.h"
#include "../../object/text/string_internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

static bool read_real(const BoughYaml *node, const char *subject, void *out, bool is_double,
                      BoughError *error) {
    if (node->kind != BOUGH_YAML_SCALAR) return bough_yaml_refuse(node, subject, "a number", error);
    if (bough_parse_real(node->text, out, is_double)) return true;
    double wide = 0;
    bool too_large = bough_parse_real(node->text, &wide, true) && isfinite(wide);
    return bough_yaml_refuse(node, subject,
                             too_large ? "a number that a float can hold" : "a number", error);
}

static bool read_element(const BoughYaml *node, const char *subject, BoughElement element,
                         void *out, BoughError *error) {
    if (element == BOUGH_ELEMENT_FLOAT || element == BOUGH_ELEMENT_DOUBLE)
        return read_real(node, subject, out, element == BOUGH_ELEMENT_DOUBLE, error);
    double number = 0, most = element == BOUGH_ELEMENT_BYTE ? UINT8_MAX : UINT32_MAX;
    if (!read_real(node, subject, &number, true, error)) return false;
    if (!(number >= 0 && number <= most && number == floor(number)))
        return bough_yaml_fail(node, error, "%s takes whole numbers from 0 to %.0f, not %.40s",
                               subject, most, node->text);
    if (element == BOUGH_ELEMENT_BYTE)
        *(uint8_t *)out = (uint8_t)number;
    else
        *(uint32_t *)out = (uint32_t)number;
    return true;
}

static bool read_numbers(const BoughYaml *list, const char *subject, BoughElement element,
                         size_t count, void *out, BoughError *error) {
    if (list->kind != BOUGH_YAML_LIST || list->count != count) {
        char wanted[48];
        snprintf(wanted, sizeof wanted, "a list of %zu number%s", count, count == 1 ? "" : "s");
        return bough_yaml_refuse(list, subject, wanted, error);
    }
    BOUGH_YAML_EACH_ITEM (item, list) {
        if (!read_element(bough_yaml_follow(item), subject, element, out, error)) return false;
        out = (char *)out + bough_element_size(element);
    }
    return true;
}

// Scaled first, so that the squares neither overflow nor vanish.
static double length_of(const double axis[3]) {
    double largest = fmax(fmax(fabs(axis[0]), fabs(axis[1])), fabs(axis[2])), sum = 0;
    for (size_t i = 0; i < 3; i++)
        sum += largest ? axis[i] / largest * (axis[i] / largest) : axis[i];
    return largest ? largest * sqrt(sum) : sum;
}

static bool read_axis_and_angle(const BoughYaml *mapping, float *quaternion, BoughError *error) {
    const BoughYaml *parts[2];
    double axis[3] = {0}, degrees = 0;
    if (!bough_yaml_pick(mapping, BOUGH_CHOICES("axis", "degrees"), parts, error)) return false;
    if (!parts[0] || !parts[1])
        return bough_yaml_fail(mapping, error, "a rotation needs both axis and degrees");
    if (!read_numbers(parts[0], "axis", BOUGH_ELEMENT_DOUBLE, 3, axis, error) ||
        !read_real(parts[1], "degrees", &degrees, true, error))
        return false;
    double length = length_of(axis), half = fmod(degrees / 2, 360);
    if (!isfinite(length + degrees) || (length == 0 && degrees != 0))
        return bough_yaml_fail(mapping, error,
                               "a rotation needs a finite angle and an axis that is not zero");
    // Half turns come out exact.
    double sine = fmod(half, 180) == 0 ? 0 : bough_sin(half * RADIANS_PER_DEGREE);
    double cosine = fabs(fmod(half, 180)) == 90 ? 0 : bough_cos(half * RADIANS_PER_DEGREE);
    for (size_t i = 0; i < 3; i++)
        quaternion[i] = axis[i] == 0 ? 0 : (float)(axis[i] / length * sine);
    quaternion[3] = (float)cosine;
    return true;
}

static bool read_row(const BoughYaml *row, const char *subject, BoughElement element, size_t width,
                     void *out, BoughError *error) {
    if (row->kind == BOUGH_YAML_MAPPING && width == 4 && element == BOUGH_ELEMENT_FLOAT)
        return read_axis_and_angle(row, out, error);
    return read_numbers(row, subject, element, width, out, error);
}

static bool is_list_of_rows(const BoughYaml *node) {
    return node->kind == BOUGH_YAML_LIST && node->count &&
           bough_yaml_follow(node + 1)->kind != BOUGH_YAML_SCALAR;
}

static bool read_matrix(const BoughYaml *node, const char *subject, void *value,
                        BoughError *error) {
    if (node->kind == BOUGH_YAML_LIST && node->count == 12)
        return read_numbers(node, subject, BOUGH_ELEMENT_FLOAT, 12, value, error);
    if (!is_list_of_rows(node) || node->count < 3 || node->count > 4)
        return bough_yaml_refuse(node, subject, "3 rows of 4 numbers", error);
    float rows[4][4] = {[3] = {0, 0, 0, 1}}, (*row)[4] = rows;
    BOUGH_YAML_EACH_ITEM (item, node)
        if (!read_numbers(bough_yaml_follow(item), "each row", BOUGH_ELEMENT_FLOAT, 4, row++,
                          error))
            return false;
    memcpy(value, rows, sizeof(BoughAffine));
    return (rows[3][0] == 0 && rows[3][1] == 0 && rows[3][2] == 0 && rows[3][3] == 1) ||
           bough_yaml_fail(node, error, "the fourth row of %s can only be [0, 0, 0, 1]", subject);
}

static bool read_vector(const BoughYaml *node, const BoughField *field, float *value,
                        BoughError *error) {
    size_t count = bough_kind_numbers(field->kind);
    if (field->flags & BOUGH_FIELD_COLOR && count == 4 && node->kind == BOUGH_YAML_LIST &&
        node->count == 3)
        value[--count] = 1;
    return read_row(node, field->name, BOUGH_ELEMENT_FLOAT, count, value, error) ||
           bough_advise_on_vector(node, field, error);
}

static bool read_bool(const BoughYaml *node, const char *subject, bool *value, BoughError *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; node->kind == BOUGH_YAML_SCALAR && i < BOUGH_COUNT_OF(words); i++) {
        if (bough_casecmp(node->text, words[i]) != 0) continue;
        *value = i % 2;
        return true;
    }
    return bough_yaml_refuse(node, subject, "true or false", error);
}

const BoughField *bough_written_field(const BoughType *type, const char *name, bool *negated,
                                      BoughError *error) {
    const BoughField *field = bough_type_field(type, name, error);
    const BoughField *opposite =
        !field && strncmp(name, "un", 2) == 0 ? bough_type_field(type, name + 2, NULL) : NULL;
    *negated = opposite && opposite->flags & BOUGH_FIELD_NEGATED;
    if (!field && !*negated) bough_advise_on_field(type, name, error);
    return *negated ? opposite : field;
}

static bool read_choice(const BoughYaml *node, const BoughField *field, uint32_t *value,
                        BoughError *error) {
    if (node->kind != BOUGH_YAML_SCALAR)
        return bough_yaml_refuse(node, field->name, "a word", error);
    // Two choices may differ only in case.
    *value = bough_choice_named(field->choices, node->text);
    return *value != UINT32_MAX || bough_field_find_choice(field, node->text, value, error);
}

static bool read_whole(const BoughYaml *node, const BoughField *field, void *value,
                       BoughError *error) {
    double number = 0;
    if (!read_real(node, field->name, &number, true, error) ||
        !bough_field_allows(field, number, error))
        return false;
    bough_value_set_number(field, value, 0, number);
    return true;
}

static bool read_unchecked(const BoughYaml *node, const BoughField *field, void *value,
                           BoughError *error) {
    switch (field->kind) {
    case BOUGH_KIND_BOOL: return read_bool(node, field->name, value, error);
    case BOUGH_KIND_INT:
    case BOUGH_KIND_UINT: return read_whole(node, field, value, error);
    case BOUGH_KIND_CHOICE: return read_choice(node, field, value, error);
    case BOUGH_KIND_DOUBLE: return read_real(node, field->name, value, true, error);
    case BOUGH_KIND_FLOAT: return read_real(node, field->name, value, false, error);
    case BOUGH_KIND_AFFINE: return read_matrix(node, field->name, value, error);
    default: return read_vector(node, field, value, error);
    }
}

bool bough_read_plain(const BoughYaml *node, const BoughField *field, void *value,
                      BoughError *error) {
    return bough_yaml_is_null(node) ||
           (read_unchecked(node, field, value, error) && bough_value_check(field, value, error)) ||
           bough_yaml_blame(node, error);
}

static size_t decode_base64(const BoughYaml *node, uint8_t *out) {
    return bough_from_base64(node->text, strlen(node->text), BOUGH_BASE64_STRICT, out);
}

static bool measure_base64(const BoughYaml *node, const char *subject, size_t *size,
                           BoughError *error) {
    *size = decode_base64(node, NULL);
    return *size != SIZE_MAX || bough_yaml_refuse(node, subject, "base64", error);
}

bool bough_read_text_value(const BoughYaml *node, const char *subject, char **text,
                           BoughError *error) {
    *text = NULL;
    if (node->kind != BOUGH_YAML_SCALAR) return bough_yaml_refuse(node, subject, "text", error);
    size_t size = node->count;
    if (node->binary && !measure_base64(node, subject, &size, error)) return false;
    if (!size || bough_yaml_is_null(node)) return true;
    char *copy = bough_allocate(size + 1, 1);
    if (!copy) return bough_fail_memory(error);
    if (node->binary)
        decode_base64(node, (uint8_t *)copy);
    else
        memcpy(copy, node->text, size);
    if (strlen(copy) == size) return (*text = copy) != NULL;
    bough_free(copy);
    return bough_yaml_fail(node, error, "%s cannot hold a NUL", subject);
}

// Works out the rows and width of an array in any of its three spellings.
static bool measure_array(const BoughYaml *node, const BoughField *field, size_t *rows,
                          size_t *width, BoughError *error) {
    *width = field->width ? field->width : 1;
    if (is_list_of_rows(node)) {
        const BoughYaml *first = bough_yaml_follow(node + 1);
        *rows = node->count;
        if (!field->width) *width = first->kind == BOUGH_YAML_LIST ? first->count : 4;
        return *width || bough_yaml_fail(first, error, "a row of %s cannot be empty", field->name);
    }
    size_t length = node->count;
    if (node->kind == BOUGH_YAML_SCALAR && field->element == BOUGH_ELEMENT_BYTE) {
        if (!measure_base64(node, field->name, &length, error)) return false;
    } else if (node->kind != BOUGH_YAML_LIST) {
        return bough_yaml_refuse(node, field->name, "a list", error);
    }
    *rows = length / *width;
    return length % *width == 0 ||
           bough_yaml_fail(node, error, "%s has %zu numbers, which do not make rows of %zu",
                           field->name, length, *width);
}

// Before anything is allocated, since one long row must not stand for them all.
static bool check_rows(const BoughYaml *list, const BoughField *field, size_t width,
                       BoughError *error) {
    BOUGH_YAML_EACH_ITEM (item, list) {
        const BoughYaml *row = bough_yaml_follow(item);
        if (row->kind == BOUGH_YAML_LIST ? row->count == width
                                         : row->kind == BOUGH_YAML_MAPPING && width == 4)
            continue;
        char subject[BOUGH_LONGEST_NAME + 16];
        snprintf(subject, sizeof subject, "each row of %s", field->name);
        return read_numbers(row, subject, field->element, width, NULL, error);
    }
    return true;
}

static bool fill_array(const BoughYaml *node, const char *subject, BoughArray *array,
                       BoughError *error) {
    uint8_t *out = bough_array_to_write(array);
    if (node->kind == BOUGH_YAML_SCALAR) return decode_base64(node, out) != SIZE_MAX;
    if (!is_list_of_rows(node))
        return read_numbers(node, subject, array->element, node->count, out, error);
    BOUGH_YAML_EACH_ITEM (item, node) {
        if (!read_row(bough_yaml_follow(item), subject, array->element, array->width, out, error))
            return false;
        out += array->width * bough_element_size(array->element);
    }
    return true;
}

bool bough_read_array(BoughReadContext *context, const BoughYaml *node, const BoughField *field,
                      BoughArray **array) {
    BoughError *error = context->error;
    size_t rows = 0, width = 0;
    *array = NULL;
    if (bough_yaml_is_null(node)) return true;
    if (!measure_array(node, field, &rows, &width, error) ||
        (is_list_of_rows(node) && !check_rows(node, field, width, error)))
        return false;
    if (!rows) return true;
    BoughArray *made = bough_array_new(field->element, rows, width, NULL);
    if (!made) return bough_fail_memory(error);
    if (fill_array(node, field->name, made, error)) return (*array = made) != NULL;
    bough_array_release(made);
    return false;
}
