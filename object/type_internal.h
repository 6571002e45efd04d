// What the library works out from a type record.
#pragma once

#include "layout_internal.h"
#include "names_internal.h"
#include "pool_internal.h"
#include "type.h"

typedef struct BoughFieldSet {
    const BoughField **items;
    size_t count;
} BoughFieldSet;

typedef struct BoughTypeRuntime {
    // The factory makes `name` the full one if another type has a better right to the bare one.
    const char *_Atomic name;
    const char *full_name;
    BoughOrigin origin;
    bool registered, resource;
    bool foreign;             // see foreign_internal.h
    const BoughType *exactly; // itself, or the known type that a foreign one only amends
    BoughTypeLayout layout;
    const void *methods;
    const BoughType **lineage; // from Object at 0 to the type itself at `depth`
    size_t depth;
    BoughFieldSet fields;     // all, ancestors' first
    BoughFieldSet aliased;    // those with a prefix or a former name
    BoughFieldSet owning;     // those that are not plain
    BoughFieldSet hot;        // those that an object has without a cold part, the name among them
    BoughFieldSet counted[2]; // links: of those, and of all
    BoughFieldSet weak[2];
    BoughFieldSet restricted; // plain, with values to refuse
    // The validate methods of its lineage, in order, ending with NULL.
    bool (**validators)(BoughObject *object, BoughError *error);
    bool validates_hot; // one of them must see even an object that has no cold part
    bool demands;       // its lineage has a demand method, or its layout an `optional`
    void *prototype, *cold_prototype;
    BoughPool pool;
} BoughTypeRuntime;

// Builds type->runtime, and its ancestors', if it is not there yet.
bool bough_type_prepare(const BoughType *type, BoughError *error);
// The same for one whose parent is prepared, taking its fields' names as they are.
bool bough_type_build(BoughType *type, BoughError *error);

// For prepared types, as every object's is.
static inline bool bough_prepared_type_derives(const BoughType *type, const BoughType *base) {
    const BoughTypeRuntime *own = type->runtime, *other = base->runtime;
    return other && other->depth <= own->depth && own->lineage[other->depth] == base;
}
