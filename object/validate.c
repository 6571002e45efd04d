#include "links_internal.h"

bool bough_validate_one(BoughObject *object, BoughError *error) {
    const BoughTypeRuntime *runtime = object->type->runtime;
    for (size_t i = 0; i < runtime->restricted.count; i++) {
        const BoughField *field = runtime->restricted.items[i];
        if (field->flags & BOUGH_FIELD_COLD && !bough_cold_if_made(object)) continue;
        if (!bough_value_check(field, bough_value(object, field), error))
            return bough_error_in_object(error, object);
    }
    return bough_run_validators(object, error);
}

bool bough_validate(void *object, BoughError *error) {
    BoughReach reach = {0};
    bool ok = bough_reach(&reach, object, NULL, NULL) || bough_fail_memory(error);
    for (size_t i = 0; ok && i < reach.objects.count; i++)
        ok = bough_validate_one(reach.objects.items[i], error);
    bough_reach_free(&reach);
    return ok;
}
