// Reading and editing link fields of all four kinds.
#pragma once

#include "containers/map_internal.h"
#include "containers/vector_internal.h"
#include "field_internal.h"
#include "list_internal.h"
#include "object_internal.h"

// A view of a link field, for going through it all; a single link is a list of none or one.
typedef struct BoughLinks {
    void **items; // objects, or BoughWeak pointers if `weak`
    size_t count;
    bool weak;
} BoughLinks;

static inline BoughLinks bough_links(const void *object, const BoughField *field) {
    const BoughList *list = bough_value(object, field);
    return (BoughLinks){bough_list_items(list), bough_list_size(list),
                        bough_kind_is_weak(field->kind)};
}

static inline size_t bough_link_count(const void *object, const BoughField *field) {
    return bough_list_size(bough_value(object, field));
}

static inline BoughObject *bough_links_at(BoughLinks links, size_t index) {
    return links.weak ? bough_weak_target(links.items[index]) : links.items[index];
}

// Edits. They refuse a wrong type, a second sole owner and a counted cycle, and call the hooks.
bool bough_store_link(void *object, const BoughField *field, void *target, BoughError *error);
bool bough_insert_link(void *object, const BoughField *field, size_t index, void *target,
                       BoughError *error);
// Fails only for a shared list, if memory runs out.
bool bough_remove_link(void *object, const BoughField *field, size_t index);
bool bough_remove_link_at(void *object, const BoughField *field, size_t place);

// For building new graphs: sets a single link that is empty, or appends to a list. Refuses a wrong
// type and a second sole owner, but looks for no cycle and calls no hook.
bool bough_append_link_quietly(void *object, const BoughField *field, void *target,
                               BoughError *error);

// Empties a list of weak links, and calls no hook.
static inline void bough_weak_list_clear(BoughList *list) {
    for (size_t i = 0; i < bough_list_size(list); i++)
        bough_weak_release(bough_list_items(list)[i]);
    bough_list_free(list);
}

// Where an object of `type` keeps its owner when `field` links to it; 0 if that makes no owner.
static inline size_t bough_owner_offset(const BoughField *field, const BoughType *type) {
    const BoughTypeLayout *layout = &type->runtime->layout;
    uint32_t needed = layout->place_offset ? BOUGH_FIELD_PLACES : BOUGH_FIELD_SOLE;
    return field->flags & needed && bough_kind_is_counted(field->kind) ? layout->owner_offset : 0;
}

// 0 unless the field's targets keep their places.
static inline size_t bough_place_offset(const BoughField *field) {
    return field->flags & BOUGH_FIELD_PLACES ? field->target->runtime->layout.place_offset : 0;
}

// What one field last took, since it mostly takes the same type again. Starts as zeros.
typedef struct BoughLinkMemo {
    const BoughType *type;
    size_t owner_offset; // 0 unless the link makes a sole owner
} BoughLinkMemo;

// The same checks and counting for a counted link that the caller then stores itself, with its
// place. If false, nothing has changed, and bough_append_link_quietly will say why.
static inline bool bough_adopt_quietly(BoughObject *object, const BoughField *field,
                                       BoughObject *target, BoughLinkMemo *memo) {
    if (__builtin_expect(target->type != memo->type, 0)) {
        if (!bough_prepared_type_derives(target->type, field->target)) return false;
        *memo = (BoughLinkMemo){target->type, bough_owner_offset(field, target->type)};
    }
    BoughObject **owner =
        memo->owner_offset ? (BoughObject **)((char *)target + memo->owner_offset) : NULL;
    if (owner && *owner) return false;
    if (owner)
        *owner = object;
    else
        target->flags |= BOUGH_FLAG_SHARED;
    target->references++;
    return true;
}

// If `field` made `object` an owner's, undoes that and tells its type. `former` is NULL if the
// owner is dying.
void bough_disown(BoughObject *object, const BoughField *field, BoughObject *former);

// Fails if `owner` can be reached from `target` through counted links.
bool bough_check_no_cycle(BoughObject *owner, BoughObject *target, BoughError *error);

// The objects reached from a root through counted links, each once, depth first.
typedef struct BoughReach {
    BOUGH_VECTOR(BoughObject *) objects;
    BoughMap positions; // from an object to its index in `objects`, plus one
    bool sharing;       // leave out the fields that a layout's `shares_field` names
} BoughReach;

// Adds `root` and what it owns, except what `skip` (may be NULL) turns down. False if memory runs
// out. Free the result either way.
bool bough_reach(BoughReach *reach, BoughObject *root,
                 bool (*skip)(const BoughObject *object, void *context), void *context);
void bough_reach_free(BoughReach *reach);

// Copies exactly these objects, with the links among them; links to others are kept. Each of
// `copies` gets a reference. False, with none, if memory runs out.
bool bough_clone_listed(const BoughReach *originals, BoughObject **copies);
