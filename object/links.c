#include "links_internal.h"

// A link that is to be made.
typedef struct Link {
    BoughObject *object;
    const BoughField *field;
    BoughObject *target;
    BoughObject **owner; // where the target keeps its owner, if the link makes one
} Link;

static BoughObject **owner_slot(const BoughField *field, const BoughObject *target) {
    size_t offset =
        target && field->flags & BOUGH_FIELD_SOLE ? bough_owner_offset(field, target->type) : 0;
    return offset ? (BoughObject **)((char *)target + offset) : NULL;
}

static Link link_to(void *object, const BoughField *field, void *target) {
    return (Link){object, field, target, owner_slot(field, target)};
}

static bool check_target(Link link, BoughError *error) {
    const BoughField *field = link.field;
    if (!link.target) {
        if (field->kind != BOUGH_KIND_LIST) return true;
        bough_fail(error, BOUGH_ERROR_INVALID, "%s cannot hold a null", field->name);
        return bough_error_in_object(error, link.object);
    }
    if (!bough_prepared_type_derives(link.target->type, field->target)) {
        bough_fail(error, BOUGH_ERROR_INVALID, "%s takes a %s, not a %s", field->name,
                   bough_type_name(field->target), bough_type_name(link.target->type));
        return bough_error_in_object(error, link.object);
    }
    if (!link.owner || !*link.owner) return true;
    bough_fail(error, BOUGH_ERROR_INVALID, "it already belongs to %s '%s', and can have one parent",
               bough_type_name((*link.owner)->type), bough_name(*link.owner));
    return bough_error_in_object(error, link.target);
}

static bool check_edit(Link link, BoughError *error) {
    if (!check_target(link, error)) return false;
    if (!link.target || bough_kind_is_weak(link.field->kind)) return true;
    // A file that has such a link still opens, with an ordinary one.
    if (!link.owner && link.field->flags & BOUGH_FIELD_SOLE && bough_owner_slot(link.target)) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT,
                   "%s has BOUGH_FIELD_SOLE, but a node's only sole owner is its parent; take the "
                   "flag off, or attach the node as a child and link to it weakly",
                   link.field->name);
        return bough_error_in_object(error, link.object);
    }
    return (link.target->flags & BOUGH_FLAG_BARE && link.target != link.object) ||
           bough_check_no_cycle(link.object, link.target, error);
}

static bool put_in_list(BoughList *list, const BoughField *field, size_t index, void *item) {
    return field->flags & BOUGH_FIELD_OFTEN_EQUAL && list->word
               ? bough_list_put_shared(list, index, item)
               : bough_list_put(list, index, item, bough_place_offset(field));
}

// Puts the link at `index` of a list, or over a single link, and takes its reference.
static bool put(Link link, size_t index, BoughError *error) {
    BoughObject *object = link.object, *target = link.target;
    const BoughField *field = link.field;
    bool weak = bough_kind_is_weak(field->kind);
    const BoughTypeLayout *layout = &object->type->runtime->layout;
    if (layout->will_link && !weak && target && !layout->will_link(object, field, target))
        return bough_fail_memory(error);
    void *value = bough_value_to_write(object, field), *item = target;
    if (!value || (weak && target && !(item = bough_weak_new(target))))
        return bough_fail_memory(error);
    if (!bough_kind_is_list(field->kind)) {
        *(void **)value = item;
    } else if (!put_in_list(value, field, index, item)) {
        if (weak) bough_weak_release(item);
        return bough_fail_memory(error);
    }
    if (weak || !target) return true;
    object->flags &= ~(uint32_t)BOUGH_FLAG_BARE;
    target->references++;
    if (link.owner)
        *link.owner = object;
    else
        target->flags |= BOUGH_FLAG_SHARED;
    return true;
}

static void announce_owner(BoughObject *object, BoughObject *former) {
    const BoughTypeLayout *layout = &object->type->runtime->layout;
    if (layout->owner_changed) layout->owner_changed(object, former);
}

void bough_disown(BoughObject *object, const BoughField *field, BoughObject *former) {
    BoughObject **owner = owner_slot(field, object);
    if (!owner) return;
    *owner = NULL;
    announce_owner(object, former);
}

static void finish_edit(Link link, void *removed) {
    BoughObject *object = link.object;
    const BoughField *field = link.field;
    const BoughTypeLayout *layout = &object->type->runtime->layout;
    if (!bough_kind_is_weak(field->kind)) {
        if (removed) bough_disown(removed, field, object);
        if (link.owner) announce_owner(link.target, NULL);
        if (layout->link_changed) layout->link_changed(object, field);
    }
    bough_notify(object, field);
    if (!removed) return;
    if (bough_kind_is_weak(field->kind))
        bough_weak_release(removed);
    else
        bough_release(removed);
}

// These two are most of the work of building a scene, so their helpers are inlined.
__attribute__((flatten)) bool bough_store_link(void *object, const BoughField *field, void *target,
                                               BoughError *error) {
    void *former = *(void *const *)bough_value(object, field);
    if (former == target) return true;
    Link link = link_to(object, field, target);
    if (!check_edit(link, error) || !put(link, 0, error)) return false;
    finish_edit(link, former);
    return true;
}

__attribute__((flatten)) bool bough_insert_link(void *object, const BoughField *field, size_t index,
                                                void *target, BoughError *error) {
    Link link = link_to(object, field, target);
    if (!check_edit(link, error) || !put(link, index, error)) return false;
    finish_edit(link, NULL);
    return true;
}

bool bough_remove_link_at(void *object, const BoughField *field, size_t place) {
    BoughList *list = (BoughList *)bough_value(object, field);
    if (!bough_list_reserve(list, 0)) return false;
    BoughObject *item = bough_list_places(list).items[place];
    if (field->kind == BOUGH_KIND_LIST && owner_slot(field, item) &&
        item->type->runtime->layout.leaving)
        item->type->runtime->layout.leaving(item);
    finish_edit(link_to(object, field, NULL),
                bough_list_take(list, place, bough_place_offset(field)));
    return true;
}

bool bough_remove_link(void *object, const BoughField *field, size_t index) {
    return bough_remove_link_at(object, field,
                                bough_list_place_of(bough_value(object, field), index));
}

__attribute__((flatten)) bool bough_append_link_quietly(void *object, const BoughField *field,
                                                        void *target, BoughError *error) {
    Link link = link_to(object, field, target);
    return check_target(link, error) && put(link, bough_link_count(object, field), error);
}
