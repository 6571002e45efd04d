#include "field_internal.h"

#include "text.h"
#include "text/string_internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    size_t size, numbers;
} kinds[BOUGH_KIND_COUNT] = {
    [BOUGH_KIND_BOOL] = {"bool", sizeof(bool), 1},
    [BOUGH_KIND_INT] = {"int", sizeof(int32_t), 1},
    [BOUGH_KIND_UINT] = {"uint", sizeof(uint32_t), 1},
    [BOUGH_KIND_CHOICE] = {"choice", sizeof(uint32_t), 1},
    [BOUGH_KIND_DOUBLE] = {"double", sizeof(double), 1},
    [BOUGH_KIND_FLOAT] = {"float", sizeof(float), 1},
    [BOUGH_KIND_VEC2] = {"vec2", sizeof(BoughVec2), 2},
    [BOUGH_KIND_VEC3] = {"vec3", sizeof(BoughVec3), 3},
    [BOUGH_KIND_VEC4] = {"vec4", sizeof(BoughVec4), 4},
    [BOUGH_KIND_QUAT] = {"quat", sizeof(BoughQuat), 4},
    [BOUGH_KIND_AFFINE] = {"affine", sizeof(BoughAffine), 12},
    [BOUGH_KIND_TEXT] = {"text", sizeof(char *), 0},
    [BOUGH_KIND_ARRAY] = {"array", sizeof(void *), 0},
    [BOUGH_KIND_LINK] = {"link", sizeof(void *), 0},
    [BOUGH_KIND_WEAK] = {"weak", sizeof(void *), 0},
    [BOUGH_KIND_LIST] = {"list", sizeof(BoughList), 0},
    [BOUGH_KIND_WEAK_LIST] = {"weak_list", sizeof(BoughList), 0},
};

const char *bough_kind_name(BoughKind kind) {
    return kinds[kind].name;
}

const char *bough_element_name(BoughElement element) {
    static const char *const names[] = {"byte", "uint", "float", "double"};
    return names[element];
}

size_t bough_kind_numbers(BoughKind kind) {
    return kinds[kind].numbers;
}

size_t bough_kind_size(BoughKind kind) {
    return kinds[kind].size;
}

bool bough_field_is_animatable(const BoughField *field) {
    if (field->kind == BOUGH_KIND_ARRAY)
        return field->element == BOUGH_ELEMENT_FLOAT && field->flags & BOUGH_FIELD_ANIMATED;
    return bough_kind_is_plain(field->kind) && !(field->flags & BOUGH_FIELD_FIXED);
}

size_t bough_field_choice_count(const BoughField *field) {
    size_t count = 0;
    while (field->choices && field->choices[count]) count++;
    return count;
}

bool bough_field_find_choice(const BoughField *field, const char *name, uint32_t *choice,
                             BoughError *error) {
    BoughSuggestion suggestion = {.word = name};
    char all[256] = "";
    for (uint32_t i = 0; field->choices[i]; i++) {
        if (bough_casecmp(field->choices[i], name) != 0) continue;
        *choice = i;
        return true;
    }
    for (const char *const *each = field->choices; *each; each++) {
        bough_suggest(&suggestion, *each);
        size_t used = strlen(all);
        snprintf(all + used, sizeof all - used, "%s%s", used ? ", " : "", *each);
    }
    if (suggestion.best)
        return bough_fail(error, BOUGH_ERROR_INVALID, "%s cannot be '%s'; did you mean '%s'?",
                          field->name, name, suggestion.best);
    return bough_fail(error, BOUGH_ERROR_INVALID, "%s cannot be '%s'; choose from %s", field->name,
                      name, all);
}

static bool is_whole(const BoughField *field) {
    return field->kind <= BOUGH_KIND_CHOICE;
}

// False if the field takes every number. A whole number is held to what its member can store too.
static bool find_limits(const BoughField *field, double *min, double *max) {
    bool declared = field->min < field->max;
    *min = field->min;
    *max = field->max;
    if (!is_whole(field)) return declared;
    double least = field->kind == BOUGH_KIND_INT ? INT32_MIN : 0;
    double most = field->kind == BOUGH_KIND_BOOL   ? 1
                  : field->kind == BOUGH_KIND_INT  ? INT32_MAX
                  : field->kind == BOUGH_KIND_UINT ? UINT32_MAX
                                                   : (double)bough_field_choice_count(field) - 1;
    *min = declared && field->min > least ? ceil(field->min) : least;
    *max = declared && field->max < most ? floor(field->max) : most;
    return true;
}

void bough_value_set_default(const BoughField *field, void *value) {
    static const BoughAffine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    if (field->kind == BOUGH_KIND_AFFINE)
        *(BoughAffine *)value = identity;
    else if (field->kind == BOUGH_KIND_QUAT)
        *(BoughQuat *)value = (BoughQuat){0, 0, 0, 1};
    else if (field->flags & BOUGH_FIELD_OPTIONAL)
        bough_value_set_number(field, value, 0, (double)NAN);
    else
        for (size_t i = 0; i < kinds[field->kind].numbers; i++)
            bough_value_set_number(field, value, i, field->initial[i]);
}

double bough_value_number(const BoughField *field, const void *value, size_t index) {
    switch (field->kind) {
    case BOUGH_KIND_BOOL: return *(const uint8_t *)value;
    case BOUGH_KIND_INT: return *(const int32_t *)value;
    case BOUGH_KIND_UINT:
    case BOUGH_KIND_CHOICE: return *(const uint32_t *)value;
    case BOUGH_KIND_DOUBLE: return *(const double *)value;
    default: return ((const float *)value)[index];
    }
}

static bool is_unset(const BoughField *field, double number) {
    return field->flags & BOUGH_FIELD_OPTIONAL && isnan(number);
}

void bough_value_set_number(const BoughField *field, void *value, size_t index, double number) {
    double min, max;
    if (find_limits(field, &min, &max) && !is_unset(field, number))
        number = fmin(fmax(is_whole(field) ? floor(number + 0.5) : number, min), max);
    switch (field->kind) {
    case BOUGH_KIND_BOOL: *(bool *)value = number != 0; break;
    case BOUGH_KIND_INT: *(int32_t *)value = (int32_t)number; break;
    case BOUGH_KIND_UINT:
    case BOUGH_KIND_CHOICE: *(uint32_t *)value = (uint32_t)number; break;
    case BOUGH_KIND_DOUBLE: *(double *)value = number; break;
    default: ((float *)value)[index] = (float)number;
    }
}

bool bough_field_allows(const BoughField *field, double number, BoughError *error) {
    double min, max;
    if (!find_limits(field, &min, &max) || is_unset(field, number)) return true;
    // A limit such as 0.1 must allow its nearest float.
    bool is_float = field->kind >= BOUGH_KIND_FLOAT;
    if (!(number >= (is_float ? fmin(min, (float)min) : min) &&
          number <= (is_float ? fmax(max, (float)max) : max)))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "%s is %.10g, but must be from %.10g to %.10g", field->name, number, min,
                          max);
    if (is_whole(field) && number != floor(number))
        return bough_fail(error, BOUGH_ERROR_INVALID, "%s is %.10g, but must be a whole number",
                          field->name, number);
    return true;
}

bool bough_field_is_restricted(const BoughField *field) {
    return field->kind == BOUGH_KIND_BOOL || field->kind == BOUGH_KIND_CHOICE ||
           (bough_kind_is_plain(field->kind) && field->min < field->max);
}

bool bough_value_check(const BoughField *field, const void *value, BoughError *error) {
    for (size_t i = 0; i < kinds[field->kind].numbers; i++)
        if (!bough_field_allows(field, bough_value_number(field, value, i), error)) return false;
    return true;
}
