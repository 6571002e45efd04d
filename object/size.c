#include "size_internal.h"

#include "array_internal.h"
#include "links_internal.h"

#include <string.h>

BoughObjectSize bough_object_size(const BoughObject *object) {
    const BoughTypeRuntime *runtime = object->type->runtime;
    BoughObjectSize size = {.own = object->type->size};
    if (bough_cold_if_made(object)) size.own += runtime->layout.cold_size;
    for (size_t i = 0; i < runtime->owning.count; i++) {
        const BoughField *field = runtime->owning.items[i];
        const void *value = *(void *const *)bough_value(object, field);
        if (!value) continue;
        if (field->kind == BOUGH_KIND_ARRAY)
            size.arrays += bough_array_bytes(value);
        else if (field->kind == BOUGH_KIND_TEXT)
            size.own += strlen(value) + 1;
        else
            size.own += bough_link_count(object, field) * sizeof(void *);
    }
    return size;
}

uint64_t bough_object_demand(const BoughObject *object) {
    uint64_t bytes = 0;
    for (const BoughType *type = object->type; type && type->runtime->demands; type = type->parent)
        if (type->demand) bytes = bough_capped_sum(bytes, type->demand(object));
    return bytes;
}
