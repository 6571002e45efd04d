// Fields as words: copying, checking and blending.
#include "schema_internal.h"

#include "../entities/world_internal.h"

#include <math.h>
#include <string.h>

size_t bough_field_words(const BoughField *field) {
    if (field->kind == BOUGH_KIND_WEAK) return 1;
    return field->kind == BOUGH_KIND_DOUBLE ? 2 : bough_kind_numbers(field->kind);
}

static void split(double number, uint32_t *words) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    words[0] = (uint32_t)bits;
    words[1] = (uint32_t)(bits >> 32);
}

static double number_at(const BoughField *field, const uint32_t *words, size_t index) {
    if (field->kind == BOUGH_KIND_INT) return (int32_t)words[0];
    if (field->kind < BOUGH_KIND_DOUBLE) return words[0];
    if (field->kind == BOUGH_KIND_DOUBLE) {
        uint64_t bits = words[0] | (uint64_t)words[1] << 32;
        double number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    float number;
    memcpy(&number, &words[index], sizeof number);
    return number;
}

static void set_number(const BoughField *field, uint32_t *words, size_t index, double number) {
    if (field->kind < BOUGH_KIND_DOUBLE)
        words[0] = (uint32_t)(int64_t)number;
    else if (field->kind == BOUGH_KIND_DOUBLE)
        split(number, words);
    else
        memcpy(&words[index], &(float){(float)number}, sizeof(float));
}

void bough_field_to_words(const BoughField *field, const void *value, uint32_t *words) {
    const char *member = (const char *)value + bough_member_offset(field);
    switch (field->kind) {
    case BOUGH_KIND_WEAK: return;
    case BOUGH_KIND_BOOL: words[0] = *member != 0; return;
    case BOUGH_KIND_DOUBLE: split(*(const double *)member, words); return;
    default: memcpy(words, member, bough_member_size(field));
    }
}

void bough_field_from_words(const BoughField *field, const uint32_t *words, void *value) {
    char *member = (char *)value + bough_member_offset(field);
    switch (field->kind) {
    case BOUGH_KIND_WEAK: return;
    case BOUGH_KIND_BOOL: *(bool *)member = words[0]; return;
    case BOUGH_KIND_DOUBLE: *(double *)member = number_at(field, words, 0); return;
    default: memcpy(member, words, bough_member_size(field));
    }
}

static void find_limits(const BoughField *field, double *min, double *max) {
    *min = -INFINITY;
    *max = INFINITY;
    if (field->kind == BOUGH_KIND_BOOL) {
        *max = 1;
    } else if (field->kind == BOUGH_KIND_CHOICE) {
        size_t last = 0;
        while (field->choices[last + 1]) last++;
        *max = (double)last;
    } else if (field->min < field->max) {
        *min = field->min;
        *max = field->max;
    }
    if (field->kind <= BOUGH_KIND_DOUBLE) return;
    *min = (float)*min; // as a limit of 0.1 allows the float that is nearest to it
    *max = (float)*max;
}

const BoughField *bough_part_mend(const BoughPart *part, uint32_t *words) {
    const BoughField *mended = NULL;
    for (size_t f = 0, at = 0; f < part->field_count; at += bough_field_words(&part->fields[f++])) {
        const BoughField *field = &part->fields[f];
        double min, max;
        find_limits(field, &min, &max);
        for (size_t i = 0, count = bough_kind_numbers(field->kind); i < count; i++) {
            double number = number_at(field, words + at, i);
            if (number >= min && number <= max) continue;
            if (isnan(number) && field->flags & BOUGH_FIELD_OPTIONAL) continue;
            if (isnan(number)) number = number_at(field, part->defaults + at, i);
            set_number(field, words + at, i, fmin(fmax(number, min), max));
            mended = field;
        }
    }
    return mended;
}

static void blend_rotation(uint32_t *words, const uint32_t *goal, double share) {
    BoughQuat from, to;
    memcpy(&from, words, sizeof from);
    memcpy(&to, goal, sizeof to);
    from = bough_quat_slerp(bough_quat_normalize(from), bough_quat_normalize(to), (float)share);
    if (isfinite(from.x + from.y + from.z + from.w)) memcpy(words, &from, sizeof from);
}

static void blend_field(const BoughField *field, uint32_t *words, const uint32_t *goal,
                        double share) {
    if (field->kind == BOUGH_KIND_QUAT) {
        blend_rotation(words, goal, share);
        return;
    }
    for (size_t i = 0, count = bough_kind_numbers(field->kind); i < count; i++) {
        double from = number_at(field, words, i), to = number_at(field, goal, i);
        double between = from + (to - from) * share;
        if (between >= fmin(from, to) && between <= fmax(from, to))
            set_number(field, words, i, between);
    }
}

void bough_part_blend(const BoughPart *part, uint32_t *words, const uint32_t *goal, double share) {
    for (size_t f = 0, at = 0; f < part->field_count; at += bough_field_words(&part->fields[f++])) {
        const BoughField *field = &part->fields[f];
        if (field->kind >= BOUGH_KIND_DOUBLE && field->kind <= BOUGH_KIND_QUAT &&
            !(field->flags & BOUGH_FIELD_FIXED) &&
            memcmp(words + at, goal + at, bough_field_words(field) * sizeof *words) != 0)
            blend_field(field, words + at, goal + at, share);
    }
}

bool bough_net_state_reset(const BoughSchema *schema, uint64_t parts, BoughNetState *state) {
    state->parts = parts;
    state->count = 0;
    for (size_t i = 0; i < schema->part_count; i++) {
        const BoughPart *part = &schema->parts[i];
        if (!bough_has_part(parts, i)) continue;
        if (state->count + part->words > BOUGH_MOST_WORDS) return false;
        memcpy(state->words + state->count, part->defaults, part->words * sizeof(uint32_t));
        state->count += part->words;
    }
    return true;
}
