// Type records, and the factory that finds them by name.
//
//     typedef struct { BoughNode base; float mass; } Crate;
//     BOUGH_DEFINE_TYPE(Crate, BoughNode, .help = "Something to push",
//         BOUGH_FIELDS(BOUGH_FIELD(Crate, mass, .initial = {1}, .help = "Kilograms")));
//
// Your types and fields may have any names, whatever Bough has or adds. Where both have one, a
// prefix tells them apart, wherever a name is taken: "bough:Room" and "app:Room". The bare name is
// Bough's if release 1.0.0 used it, and otherwise yours. Only C names that start with Bough, bough_
// or BOUGH_ are reserved.
#pragma once

#include "error.h"
#include "field.h"

BOUGH_BEGIN_API

typedef enum BoughTypeFlags {
    BOUGH_TYPE_ABSTRACT = 1 << 0, // only a base for other types
    BOUGH_TYPE_RESOURCE = 1 << 1, // made to be shared, as geometry is; inherited
} BoughTypeFlags;

struct BoughType {
    const char *name; // files and bough_type_name leave out a leading "Bough"
    const BoughType *parent;
    size_t size; // of the struct, whose first member is the parent's struct
    const char *help;
    uint32_t flags;
    const BoughField *fields; // its own, not its parent's
    size_t field_count;
    // Its family's table, such as BoughControllerMethods. Each member that is left out, or all
    // of them if this is NULL, is the parent's.
    const void *methods;

    // Checks what the field table cannot, once every link is in place. Ancestors' run first.
    bool (*validate)(BoughObject *object, BoughError *error);
    // Frees what is not a field. Runs before the ancestors', while the fields are still whole.
    void (*finalize)(BoughObject *object);

    const char *formerly; // an earlier name, which files may still use
    uint32_t version;
    // Called for an object from a file that has a lower version of this type, before validate.
    // `dropped` holds the file's fields that the type no longer has, or is NULL.
    bool (*migrate)(BoughObject *object, uint32_t file_version, const BoughObject *dropped,
                    BoughError *error);
    // The bytes that the object will take beyond its fields, such as vertices that it generates.
    // Loading adds its ancestors', and refuses a file that passes `limits.max_bytes`. Called once
    // every link is in place but before validate, so it must trust no value.
    uint64_t (*demand)(const BoughObject *object);

    // The rest is the library's.
    const struct BoughTypeLayout *layout;
    struct BoughTypeRuntime *runtime;
    void *reserved[3];
};

// The record of the type whose struct is `Struct`.
#define BOUGH_TYPE(Struct) ((const BoughType *)&Struct##_type)
#define BOUGH_DECLARE_TYPE(Struct) extern BoughType Struct##_type

// Defines the record and enters it in the factory before main, or when a plugin is loaded.
// Further arguments set members of BoughType. See bough_check_types for failure.
#define BOUGH_DEFINE_TYPE(Struct, Parent, ...)                                                     \
    BOUGH_DECLARE_TYPE(Struct);                                                                    \
    __attribute__((constructor)) static void Struct##_register(void) {                             \
        bough_type_register(&Struct##_type, NULL);                                                 \
    }                                                                                              \
    BoughType Struct##_type = {                                                                    \
        .name = #Struct, .parent = &Parent##_type, .size = sizeof(Struct), __VA_ARGS__}

#define BOUGH_FIELDS(...)                                                                          \
    .fields = (const BoughField[]){__VA_ARGS__},                                                   \
    .field_count = sizeof((const BoughField[]){__VA_ARGS__}) / sizeof(BoughField)

// Enters a record, which must last as long as the program. Fails if another of the program's types
// has its name, or if a field is ill formed or repeats the name of another of the program's.
// Without `error`, bough_check_types reports it. A field that repeats a bare name of Bough's is
// renamed "app:NAME", in a copy of the table that replaces `fields`.
bool bough_type_register(BoughType *type, BoughError *error);
// Fails with the first refusal that a static initialiser met since the last call.
bool bough_check_types(BoughError *error);

// By present or former name; NULL if there is none.
const BoughType *bough_type_find(const char *name);
// The registered types, in order of name.
size_t bough_type_count(void);
const BoughType *bough_type_at(size_t index);

// The shortest name that finds it, or "null" for NULL. Loading a plugin may give it a prefix.
const char *bough_type_name(const BoughType *type);
// True for `base` itself too.
bool bough_type_derives(const BoughType *type, const BoughType *base);

// All of a type's fields, its ancestors' first.
size_t bough_type_field_count(const BoughType *type);
const BoughField *bough_type_field_at(const BoughType *type, size_t index);
// By present or former name. On failure the error suggests the nearest.
const BoughField *bough_type_field(const BoughType *type, const char *name, BoughError *error);
// The shortest name that finds one of the type's fields: its `name`, less a prefix that it does not
// need in this type.
const char *bough_type_field_name(const BoughType *type, const BoughField *field);

BOUGH_END_API
