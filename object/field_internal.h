// Fields' values by their addresses, for code that works on any type.
#pragma once

#include "error.h"
#include "field.h"

enum {
    BOUGH_KIND_COUNT = BOUGH_KIND_WEAK_LIST + 1,
    BOUGH_MOST_NUMBERS = 12
};

// A plain value owns no memory, so it can be copied and compared as bytes.
static inline bool bough_kind_is_plain(BoughKind kind) {
    return kind <= BOUGH_KIND_AFFINE;
}

static inline bool bough_kind_is_link(BoughKind kind) {
    return kind >= BOUGH_KIND_LINK;
}

static inline bool bough_kind_is_weak(BoughKind kind) {
    return kind == BOUGH_KIND_WEAK || kind == BOUGH_KIND_WEAK_LIST;
}

static inline bool bough_kind_is_counted(BoughKind kind) {
    return kind == BOUGH_KIND_LINK || kind == BOUGH_KIND_LIST;
}

static inline bool bough_kind_is_list(BoughKind kind) {
    return kind >= BOUGH_KIND_LIST;
}

// The size of the member.
size_t bough_kind_size(BoughKind kind);
size_t bough_field_choice_count(const BoughField *field);
// The number of the choice with this name in any case. On failure suggests the nearest.
bool bough_field_find_choice(const BoughField *field, const char *name, uint32_t *choice,
                             BoughError *error);

// These take plain kinds only, and `value` is the member's address.
void bough_value_set_default(const BoughField *field, void *value);
double bough_value_number(const BoughField *field, const void *value, size_t index);
// Stores the nearest number that the field allows.
void bough_value_set_number(const BoughField *field, void *value, size_t index, double number);
bool bough_field_allows(const BoughField *field, double number, BoughError *error);
// True if some values of the member's C type are not allowed.
bool bough_field_is_restricted(const BoughField *field);
bool bough_value_check(const BoughField *field, const void *value, BoughError *error);
