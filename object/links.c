#include "links_internal.h"

static BoughObject **owner_slot(const BoughField *field, const BoughObject *target) {
    size_t offset = bough_owner_offset(field, target->type);
    return offset ? (BoughObject **)((char *)target + offset) : NULL;
}

static bool check_target(const BoughObject *object, const BoughField *field,
                         const BoughObject *target, BoughError *error) {
    if (!target) {
        if (field->kind != BOUGH_KIND_LIST) return true;
        bough_fail(error, BOUGH_ERROR_INVALID, "%s cannot hold a null", field->name);
        return bough_error_in_object(error, object);
    }
    if (!bough_prepared_type_derives(target->type, field->target)) {
        bough_fail(error, BOUGH_ERROR_INVALID, "%s takes a %s, not a %s", field->name,
                   bough_type_name(field->target), bough_type_name(target->type));
        return bough_error_in_object(error, object);
    }
    BoughObject **owner = owner_slot(field, target);
    if (!owner || !*owner) return true;
    bough_fail(error, BOUGH_ERROR_INVALID, "it already belongs to %s '%s', and can have one parent",
               bough_type_name((*owner)->type), bough_name(*owner));
    return bough_error_in_object(error, target);
}

static bool check_edit(BoughObject *object, const BoughField *field, BoughObject *target,
                       BoughError *error) {
    if (!check_target(object, field, target, error)) return false;
    if (!target || bough_kind_is_weak(field->kind)) return true;
    // A file that has such a link still opens, with an ordinary one.
    if (field->flags & BOUGH_FIELD_SOLE && bough_owner_slot(target) && !owner_slot(field, target)) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT,
                   "%s has BOUGH_FIELD_SOLE, but a node's only sole owner is its parent; take the "
                   "flag off, or attach the node as a child and link to it weakly",
                   field->name);
        return bough_error_in_object(error, object);
    }
    return (target->flags & BOUGH_FLAG_BARE && !bough_cold_if_made(target) && target != object) ||
           bough_check_no_cycle(object, target, error);
}

static bool put_in_list(BoughList *list, const BoughField *field, size_t index, void *item) {
    return field->flags & BOUGH_FIELD_OFTEN_EQUAL && list->word
               ? bough_list_put_shared(list, index, item)
               : bough_list_put(list, index, item, bough_place_offset(field));
}

// Puts the link at `index` of a list, or over a single link, and takes its reference.
static bool put(BoughObject *object, const BoughField *field, size_t index, BoughObject *target,
                BoughError *error) {
    bool weak = bough_kind_is_weak(field->kind);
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
    BoughObject **owner = owner_slot(field, target);
    if (owner)
        *owner = object;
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

static void finish_edit(BoughObject *object, const BoughField *field, BoughObject *added,
                        void *removed) {
    const BoughTypeLayout *layout = &object->type->runtime->layout;
    if (!bough_kind_is_weak(field->kind)) {
        if (removed) bough_disown(removed, field, object);
        if (added && owner_slot(field, added)) announce_owner(added, NULL);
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
    if (!check_edit(object, field, target, error) || !put(object, field, 0, target, error))
        return false;
    finish_edit(object, field, target, former);
    return true;
}

__attribute__((flatten)) bool bough_insert_link(void *object, const BoughField *field, size_t index,
                                                void *target, BoughError *error) {
    if (!check_edit(object, field, target, error) || !put(object, field, index, target, error))
        return false;
    finish_edit(object, field, target, NULL);
    return true;
}

bool bough_remove_link_at(void *object, const BoughField *field, size_t place) {
    BoughList *list = (BoughList *)bough_value(object, field);
    if (!bough_list_reserve(list, 0)) return false;
    BoughObject *item = bough_list_places(list).items[place];
    if (field->kind == BOUGH_KIND_LIST && owner_slot(field, item) &&
        item->type->runtime->layout.leaving)
        item->type->runtime->layout.leaving(item);
    finish_edit(object, field, NULL, bough_list_take(list, place, bough_place_offset(field)));
    return true;
}

bool bough_remove_link(void *object, const BoughField *field, size_t index) {
    return bough_remove_link_at(object, field,
                                bough_list_place_of(bough_value(object, field), index));
}

bool bough_append_link_quietly(void *object, const BoughField *field, void *target,
                               BoughError *error) {
    return check_target(object, field, target, error) &&
           put(object, field, bough_link_count(object, field), target, error);
}
