// Objects' storage, for code that works on any type.
#pragma once

#include "object.h"
#include "type_internal.h"

enum {
    // Once held by a link that is not BOUGH_FIELD_SOLE, so its owners cannot be listed.
    BOUGH_FLAG_SHARED = 1 << 0,
    // It goes without its BoughOptionalMemory, as its clones do.
    BOUGH_FLAG_OVER_LIMIT = 1 << 1,
    // Made by bough_object_new and given no counted link since, so it can close no cycle.
    BOUGH_FLAG_BARE = 1 << 3,
    BOUGH_FLAG_FIRST_FREE = 1 << 4, // this bit and those above are the derived types'
};

struct BoughWeak {
    BoughObject *object;
    char *name;        // the object's, while that has no cold part
    size_t references; // the object's own among them
};

// BoughObject.extra is the object's name, or NULL, until it needs more. Then it is the address of
// its BoughWeak or of its cold part, plus one of these, and the name is there. So a bone or a
// track's target does not pay for a cold part.
enum {
    BOUGH_EXTRA_COLD = 1,
    BOUGH_EXTRA_WEAK = 2,
};

typedef struct BoughObjectCold {
    char *name;
    BoughList user_data;
    BoughWeak *weak;
    struct BoughKeyIndex *keys; // of `user_data`, when that is long
} BoughObjectCold;

// Like bough_object_new for a prepared type, and makes abstract ones too.
void *bough_instantiate(const BoughType *type);
// The cold part, allocated if need be; NULL if memory runs out.
void *bough_cold_to_write(void *object);

// A copy of `size` bytes and a NUL, for a text field; NULL if memory runs out.
char *bough_field_text_new(const BoughField *field, const char *text, size_t size);
// Takes NULL too.
void bough_field_text_free(const BoughField *field, char *text);
// The `changed` hook of `user_data`; `field` may be NULL.
void bough_drop_key_index(BoughObject *object, const BoughField *field);

// NULL if it has none.
static inline void *bough_cold_if_made(const void *object) {
    char *extra = ((const BoughObject *)object)->extra;
    return (uintptr_t)extra & BOUGH_EXTRA_COLD ? extra - BOUGH_EXTRA_COLD : NULL;
}

// What the weak references to it share; NULL if there has never been one.
static inline BoughWeak *bough_weak_if_made(const void *object) {
    char *extra = ((const BoughObject *)object)->extra;
    if ((uintptr_t)extra & BOUGH_EXTRA_WEAK) return (BoughWeak *)(extra - BOUGH_EXTRA_WEAK);
    const BoughObjectCold *cold = bough_cold_if_made(object);
    return cold ? cold->weak : NULL;
}

static inline bool bough_is_weakly_held(const void *object) {
    const BoughWeak *weak = bough_weak_if_made(object);
    return weak && weak->references > 1;
}

// The cold part, or its defaults. It is not where to look for the name.
static inline const void *bough_cold(const void *object) {
    const void *cold = bough_cold_if_made(object);
    return cold ? cold : ((const BoughObject *)object)->type->runtime->cold_prototype;
}

static inline char **bough_name_slot(const void *object) {
    BoughObjectCold *cold = bough_cold_if_made(object);
    if (cold) return &cold->name;
    BoughWeak *weak = bough_weak_if_made(object);
    return weak ? &weak->name : (char **)&((BoughObject *)object)->extra;
}

static inline const void *bough_methods(const void *object) {
    return ((const BoughObject *)object)->type->runtime->methods;
}

// The link fields in which it may have any links.
static inline BoughFieldSet bough_counted_fields(const BoughObject *object) {
    return object->type->runtime->counted[bough_cold_if_made(object) != NULL];
}

static inline BoughFieldSet bough_weak_fields(const BoughObject *object) {
    return object->type->runtime->weak[bough_cold_if_made(object) != NULL];
}

// The address of a field's value.
static inline const void *bough_value(const void *object, const BoughField *field) {
    if (!(field->flags & BOUGH_FIELD_COLD)) return (const char *)object + field->offset;
    if (field->flags & BOUGH_FIELD_NAME) return bough_name_slot(object);
    return (const char *)bough_cold(object) + field->offset;
}

// The same for writing; NULL if memory runs out.
static inline void *bough_value_to_write(void *object, const BoughField *field) {
    if (!(field->flags & BOUGH_FIELD_COLD)) return (char *)object + field->offset;
    if (field->flags & BOUGH_FIELD_NAME) return bough_name_slot(object);
    char *part = bough_cold_to_write(object);
    return part ? part + field->offset : NULL;
}

static inline const void *bough_default_value(const BoughType *type, const BoughField *field) {
    return bough_value(type->runtime->prototype, field);
}

static inline void bough_notify(void *object, const BoughField *field) {
    if (field->changed) field->changed(object, field);
}

// Where the object keeps its sole owner, or NULL if its type has none.
static inline BoughObject **bough_owner_slot(const void *object) {
    size_t offset = ((const BoughObject *)object)->type->runtime->layout.owner_offset;
    return offset ? (BoughObject **)((char *)object + offset) : NULL;
}

static inline BoughObject *bough_weak_target(const BoughWeak *weak) {
    return weak ? weak->object : NULL;
}

// Checks one object: its fields' limits, then each validate method of its lineage.
bool bough_validate_one(BoughObject *object, BoughError *error);

// False if no validate method could refuse the object.
static inline bool bough_needs_validating(const BoughObject *object) {
    return bough_cold_if_made(object) || object->type->runtime->validates_hot;
}

// The second half of bough_validate_one.
static inline bool bough_run_validators(BoughObject *object, BoughError *error) {
    const BoughTypeRuntime *runtime = object->type->runtime;
    for (size_t i = 0; runtime->validators[i]; i++)
        if (!runtime->validators[i](object, error)) return bough_error_in_object(error, object);
    return true;
}
