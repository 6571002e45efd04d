// The setters of access.h, for a field that is already known to be of the right kind.
#pragma once

#include "access.h"
#include "array_internal.h"

bool bough_store_text(void *object, const BoughField *field, const char *text, BoughError *error);
// Shares `array`, which may be NULL.
bool bough_store_array(void *object, const BoughField *field, const BoughArray *array,
                       BoughError *error);
// The elements of an array that is not empty, copied first if it is shared. Calls no hook.
void *bough_unshare_array(void *object, const BoughField *field);
