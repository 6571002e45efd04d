// Links into an instance that found nothing. The field goes without, and the instance keeps a note
// of it, so that a file saved meanwhile has the link still.
#include "instance_internal.h"

bool bough_keep_lost_link(BoughInstanceLink *link, BoughLinkPlace place, BoughError *error) {
    link->index = (uint32_t)place.index;
    return bough_set_link(link, "holder", place.holder, error) &&
           bough_set_text(link, "field", place.field->name, error);
}

// A binary file cannot hold an object of an abstract type.
static BoughObject *new_proxy(const BoughType *base) {
    const BoughType *type = base;
    for (size_t i = 0; type->flags & BOUGH_TYPE_ABSTRACT && i < bough_type_count(); i++)
        if (bough_type_derives(bough_type_at(i), base)) type = bough_type_at(i);
    return bough_instantiate(type);
}

bool bough_put_back_lost_link(BoughInstanceLink *link, BoughError *error) {
    BoughObject *holder = bough_weak_get(link->holder);
    const BoughField *field =
        holder && link->field ? bough_type_field(holder->type, link->field, NULL) : NULL;
    if (!field || !bough_kind_is_link(field->kind) || field->target == BOUGH_TYPE(BoughSource) ||
        field == bough_instancing.links ||
        field->flags & (BOUGH_FIELD_IMPLIED | BOUGH_FIELD_SETTINGS))
        return true;
    BoughLinks links = bough_links(holder, field);
    size_t index = link->index < links.count ? link->index : links.count;
    bool is_list = bough_kind_is_list(field->kind);
    bool fills_gap = index < links.count && !bough_links_at(links, index);
    if (!is_list && links.count && bough_links_at(links, 0)) return true; // it has been set since
    BoughObject *proxy = new_proxy(field->target);
    bool ok = (proxy || bough_fail_memory(error)) && bough_set_link(link, "proxy", proxy, error) &&
              (is_list ? bough_insert_link(holder, field, index, proxy, error) &&
                             (!fills_gap || bough_remove_link(holder, field, index + 1) ||
                              bough_fail_memory(error))
                       : bough_store_link(holder, field, proxy, error));
    bough_release(proxy);
    link->index = 0;
    return ok && bough_set_link(link, "holder", NULL, error) &&
           bough_set_text(link, "field", NULL, error);
}
