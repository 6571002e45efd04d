// Edits of whole link fields, for going between proxies and what they stand for.
#include "instance_internal.h"

static bool redirect_field(BoughObject *holder, const BoughField *field, BoughRedirect *redirect,
                           void *context, BoughError *error) {
    for (size_t i = 0; i < bough_link_count(holder, field); i++) {
        void *item = bough_list_item(bough_value(holder, field), i);
        BoughObject *former = bough_kind_is_weak(field->kind) ? bough_weak_target(item) : item;
        BoughObject *target = former;
        if (former && !redirect(context, (BoughLinkPlace){holder, field, i}, &target)) return false;
        if (target == former) continue;
        if (!bough_kind_is_list(field->kind)) return bough_store_link(holder, field, target, error);
        bool drops = !target && field->kind == BOUGH_KIND_LIST;
        if (!drops && !bough_insert_link(holder, field, i + 1, target, error)) return false;
        if (!bough_remove_link(holder, field, i)) return bough_fail_memory(error);
        i -= drops;
    }
    return true;
}

bool bough_redirect_links(BoughObject *holder, BoughRedirect *redirect, void *context,
                          BoughError *error) {
    const BoughFieldSet sets[] = {bough_counted_fields(holder), bough_weak_fields(holder)};
    for (size_t s = 0; s < BOUGH_COUNT_OF(sets); s++)
        for (size_t f = 0; f < sets[s].count; f++)
            if (!redirect_field(holder, sets[s].items[f], redirect, context, error)) return false;
    return true;
}

bool bough_clear_links(void *object, const BoughField *field, BoughError *error) {
    if (!bough_kind_is_list(field->kind)) return bough_store_link(object, field, NULL, error);
    for (size_t count = bough_link_count(object, field); count; count--)
        if (!bough_remove_link(object, field, count - 1)) return bough_fail_memory(error);
    return true;
}
