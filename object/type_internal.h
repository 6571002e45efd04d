// What the library works out from a type record, and the parts of one that only it may set.
#pragma once

#include "pool_internal.h"
#include "type.h"

// For a type whose objects hold the bytes of a file, as a texture does. With a path and no bytes,
// loading reads the file; and saving can leave the bytes out.
typedef struct BoughFileBacking {
    size_t path_offset, bytes_offset; // of a text and a byte array in the object's struct
    // True if the object has its content in some other way, so that no file is wanted.
    bool (*is_filled)(const BoughObject *object);
    // True if the bytes are of the right kind. Any other file is never embedded.
    bool (*accepts)(const void *bytes, size_t size, BoughError *error);
    // Does now, on a loading thread, the decoding that first use would do.
    void (*decode)(BoughObject *object);
} BoughFileBacking;

// Each member that is zero is inherited.
typedef struct BoughTypeLayout {
    // The cold part holds what most objects lack, and is allocated on the first write to it. Like
    // the object's struct, it starts with its parent's.
    size_t cold_size;
    uint32_t flags; // added to BoughObject.flags of each new object
    // Where an object keeps the owner whose BOUGH_FIELD_SOLE field holds it.
    size_t owner_offset;
    // Called after an edit gives the object an owner or takes it from `former`.
    void (*owner_changed)(BoughObject *object, BoughObject *former);
    const BoughFileBacking *backing;
    // Its own validate passes every object that has no cold part. Not inherited.
    bool validates_only_cold;
} BoughTypeLayout;

typedef struct BoughFieldSet {
    const BoughField **items;
    size_t count;
} BoughFieldSet;

typedef struct BoughTypeRuntime {
    const char *name;
    bool registered, resource;
    bool foreign;             // see foreign_internal.h
    const BoughType *exactly; // itself, or the known type that a foreign one only amends
    BoughTypeLayout layout;
    const void *methods;
    const BoughType **lineage; // from Object at 0 to the type itself at `depth`
    size_t depth;
    BoughFieldSet fields;     // all, ancestors' first
    BoughFieldSet owning;     // those that are not plain
    BoughFieldSet restricted; // plain, with values to refuse
    // The validate methods of its lineage, in order, ending with NULL.
    bool (**validators)(BoughObject *object, BoughError *error);
    bool validates_hot; // one of them must see even an object that has no cold part
    void *prototype, *cold_prototype;
    BoughPool pool;
} BoughTypeRuntime;

// Builds type->runtime, and its ancestors', if it is not there yet.
bool bough_type_prepare(const BoughType *type, BoughError *error);

// For prepared types, as every object's is.
static inline bool bough_prepared_type_derives(const BoughType *type, const BoughType *base) {
    const BoughTypeRuntime *own = type->runtime, *other = base->runtime;
    return other && other->depth <= own->depth && own->lineage[other->depth] == base;
}
