// Reading and editing link fields of all four kinds.
#pragma once

#include "containers_internal.h"
#include "field_internal.h"
#include "list_internal.h"
#include "object_internal.h"

// A view of a link field; a single link is a list of none or one.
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

static inline BoughObject *bough_links_at(BoughLinks links, size_t index) {
    return links.weak ? bough_weak_target(links.items[index]) : links.items[index];
}

// Edits. They refuse a wrong type, a second sole owner and a counted cycle, and call the hooks.
bool bough_store_link(void *object, const BoughField *field, void *target, BoughError *error);
bool bough_insert_link(void *object, const BoughField *field, size_t index, void *target,
                       BoughError *error);
void bough_remove_link(void *object, const BoughField *field, size_t index);

// For building new graphs: sets a single link that is empty, or appends to a list. Refuses a wrong
// type and a second sole owner, but looks for no cycle and calls no hook.
bool bough_append_link_quietly(void *object, const BoughField *field, void *target,
                               BoughError *error);

// What one field last took, since it mostly takes the same type again. Starts as zeros.
typedef struct BoughLinkMemo {
    const BoughType *type;
    size_t owner_offset; // 0 unless the link makes a sole owner
} BoughLinkMemo;

// The same checks and counting for a counted link that the caller then stores itself. If false,
// nothing has changed, and bough_append_link_quietly will say why.
static inline bool bough_adopt_quietly(BoughObject *object, const BoughField *field,
                                       BoughObject *target, BoughLinkMemo *memo) {
    if (__builtin_expect(target->type != memo->type, 0)) {
        if (!bough_prepared_type_derives(target->type, field->target)) return false;
        size_t offset = target->type->runtime->layout.owner_offset;
        *memo = (BoughLinkMemo){target->type, field->flags & BOUGH_FIELD_SOLE ? offset : 0};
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

// Clears the sole owner of `object` and tells its type; `former` is NULL if the owner is dying.
void bough_disown(BoughObject *object, BoughObject *former);

// Fails if `owner` can be reached from `target` through counted links.
bool bough_check_no_cycle(BoughObject *owner, BoughObject *target, BoughError *error);

// The objects reached from a root through counted links, each once, depth first.
typedef struct BoughReach {
    BOUGH_VECTOR(BoughObject *) objects;
    BoughMap positions; // from an object to its index in `objects`, plus one
} BoughReach;

// Adds `root` and what it owns, except what `skip` (may be NULL) turns down. False if memory runs
// out. Free the result either way.
bool bough_reach(BoughReach *reach, BoughObject *root,
                 bool (*skip)(const BoughObject *object, void *context), void *context);
void bough_reach_free(BoughReach *reach);
