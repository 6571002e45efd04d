// Shorthands for fields that are known by name.
#pragma once

#include "document.h"

// The list's count if it is not there.
static inline size_t place_in_list(const void *object, const char *list, const void *item) {
    size_t place = 0, count = bough_list_count(object, list);
    while (place < count && bough_list_at(object, list, place) != item) place++;
    return place;
}

static inline bool edit_number(Document *document, void *object, const char *name, double number,
                               BoughError *error) {
    const BoughField *field = bough_type_field(bough_type_of(object), name, error);
    return field && edit_numbers(document, object, field, &(Numbers){{number}, 1}, error);
}
