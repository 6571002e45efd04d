// Copies of what any field holds, lists apart.
#pragma once

#include <bough/bough.h>

typedef struct Value {
    double numbers[12];
    void *bytes; // text, or an array's elements
    size_t size, rows, width;
    void *link; // borrowed
} Value;

static inline bool is_list(const BoughField *field) {
    return field->kind == BOUGH_KIND_LIST || field->kind == BOUGH_KIND_WEAK_LIST;
}

static inline bool holds_links(const BoughField *field) {
    return is_list(field) || field->kind == BOUGH_KIND_LINK || field->kind == BOUGH_KIND_WEAK;
}

size_t element_size(BoughElement element);
// The value owns its bytes, which bough_free frees.
bool value_read(const void *object, const BoughField *field, Value *value, BoughError *error);
bool value_write(void *object, const BoughField *field, const Value *value, BoughError *error);
bool values_equal(const Value *a, const Value *b);

enum {
    MOST_NUMBERS = 64
};

// A number, a vector or a short array of floats.
typedef struct Numbers {
    double at[MOST_NUMBERS];
    size_t count; // 0 for any other field
} Numbers;

Numbers numbers_of(const void *object, const BoughField *field);
Numbers vec3_numbers(BoughVec3 vector);
Numbers quat_numbers(BoughQuat rotation);
BoughVec3 numbers_vec3(const Numbers *numbers);
// Of unit length.
BoughQuat numbers_quat(const Numbers *numbers);

#define DEGREES (180 / BOUGH_PI) // in a radian

// Degrees about x, then y, then z.
Numbers angles_of(BoughQuat q);
BoughQuat rotation_of(const Numbers *angles);
