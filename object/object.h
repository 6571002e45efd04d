// Objects: counted, typed, and named. A `void *object` parameter takes any of them.
//
// A function named _new, _clone or _load returns one reference, which the caller releases. Every
// other pointer that the library returns is borrowed: it lasts while its owner holds it. A
// function that stores a link takes a reference of its own.
//
// The members of base structs are private. Where a header comments on a member, it may be read;
// if it is a number, choice or vector it may be assigned too, unless the header says otherwise.
// Text, arrays and links are changed through the functions in access.h.
//
// An object and all that it links to belong to one thread at a time.
#pragma once

#include "type.h"

BOUGH_BEGIN_API

struct BoughObject {
    const BoughType *type;
    void *extra;
    uint32_t references;
    uint32_t flags;
};

BOUGH_DECLARE_TYPE(BoughObject);

// A new object with every field at its default. NULL if memory runs out or the type is abstract.
void *bough_object_new(const BoughType *type, BoughError *error);
#define bough_new(Struct) ((Struct *)bough_object_new(BOUGH_TYPE(Struct), NULL))
// The same through the factory.
void *bough_object_new_named(const char *type_name, BoughError *error);

// Returns `object`. Both take NULL.
void *bough_retain(void *object);
// The last release clears weak references to the object and destroys it. What it owned follows
// breadth first, in the order of fields and lists.
void bough_release(void *object);
size_t bough_reference_count(const void *object);
// Objects that exist now, on all threads.
size_t bough_live_objects(void);

// NULL for NULL.
const BoughType *bough_type_of(const void *object);
// Both are false for NULL.
bool bough_is(const void *object, const BoughType *base);
bool bough_is_exactly(const void *object, const BoughType *type);
// `object` if it derives from `base`, or else NULL.
void *bough_object_cast(const void *object, const BoughType *base);
#define bough_cast(Struct, object) ((Struct *)bough_object_cast(object, BOUGH_TYPE(Struct)))

// Never NULL; "" if the object has no name. Names need not be unique, nor UTF-8.
const char *bough_name(const void *object);
// Copies `name`. Fails only if memory runs out.
bool bough_set_name(void *object, const char *name);

// Checks the object and all that it owns, as loading does.
bool bough_validate(void *object, BoughError *error);

// A weak reference reads as NULL once its object is destroyed. NULL is the empty reference.
// Returns NULL if `object` is NULL or memory runs out.
BoughWeak *bough_weak_new(void *object);
void *bough_weak_get(const BoughWeak *weak);
void bough_weak_release(BoughWeak *weak);

BOUGH_END_API
