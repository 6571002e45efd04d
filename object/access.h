// Getting and setting any object's fields by name.
//
// A setter fails if there is no such field, or the value is of the wrong kind or out of range.
// A getter then returns NaN, 0 or NULL.
#pragma once

#include "array.h"
#include "object.h"

BOUGH_BEGIN_API

// A bool, int, uint, choice, float or double.
double bough_get_number(const void *object, const char *field);
bool bough_set_number(void *object, const char *field, double number, BoughError *error);

// A number, vector, rotation or matrix; or a whole array of floats. The getter copies at most
// `capacity` numbers and returns how many there are.
size_t bough_get_floats(const void *object, const char *field, float *out, size_t capacity);
bool bough_set_floats(void *object, const char *field, const float *numbers, size_t count,
                      BoughError *error);

// Text, which is copied, or a choice by its name.
const char *bough_get_text(const void *object, const char *field);
bool bough_set_text(void *object, const char *field, const char *text, BoughError *error);

// An array. The setter copies `rows` times `width` elements of the field's element type, or
// stores zeros if `data` is NULL.
const BoughArray *bough_get_array(const void *object, const char *field);
bool bough_set_array(void *object, const char *field, const void *data, size_t rows, size_t width,
                     BoughError *error);
// The array's elements, to change in place before the next call that reads the object. Call it
// again for each change. NULL if the array is empty or memory runs out.
void *bough_edit_array(void *object, const char *field, BoughError *error);

// A counted or weak link. A link that would make a counted cycle is refused.
void *bough_get_link(const void *object, const char *field);
bool bough_set_link(void *object, const char *field, void *target, BoughError *error);

// A list of counted or weak links; the first two also read a single link as a list.
size_t bough_list_count(const void *object, const char *field);
void *bough_list_at(const void *object, const char *field, size_t index);
bool bough_list_append(void *object, const char *field, void *target, BoughError *error);
bool bough_list_insert(void *object, const char *field, size_t index, void *target,
                       BoughError *error);
bool bough_list_remove(void *object, const char *field, size_t index, BoughError *error);

BOUGH_END_API
