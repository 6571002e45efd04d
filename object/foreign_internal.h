// Types made at run time from a file's description, to hold what this program does not know.
//
// One derives from the nearest known type and appends its fields to that type's struct, so its
// objects act as that type, and everything that works from field tables carries the rest along.
// They are not in the factory, and last as long as an object or a derived type needs them.
#pragma once

#include "object_internal.h"

typedef struct BoughForeignRecord {
    const char *name;
    const BoughType *parent;
    uint32_t version;
    // Set if this is no new type, but more fields or a later version of that ancestor.
    const BoughType *amends;
    const BoughField *fields;        // their offsets are ignored
    const char *const *target_names; // one for each field; NULL where it is no link
    size_t field_count;
} BoughForeignRecord;

// Copies the record and its text. Returns one reference.
const BoughType *bough_foreign_type_new(const BoughForeignRecord *record, BoughError *error);
// These take any type, and NULL, from any thread.
const BoughType *bough_foreign_type_retain(const BoughType *type);
void bough_foreign_type_release(const BoughType *type);

// NULL for a type of the program's own.
const BoughForeignRecord *bough_foreign_record(const BoughType *type);
bool bough_foreign_types_exist(void);

// For each object of a foreign type, as it is made and after it is destroyed.
void bough_foreign_object_made(const BoughType *type);
void bough_foreign_object_gone(const BoughType *type);
size_t bough_foreign_live_objects(void);
