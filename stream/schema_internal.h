// What a file says of its types, for the binary stream and the text form alike: matching that with
// the program's types when loading, and working it out when saving.
#pragma once

#include "../object/array_internal.h"
#include "../object/containers/dictionary_internal.h"
#include "../object/containers/map_internal.h"
#include "../object/containers/vector_internal.h"
#include "../object/links_internal.h"
#include "budget_internal.h"

#include <string.h>

// Limits of the file format.
enum {
    BOUGH_FORMAT_VERSION = 1,
    BOUGH_MOST_TYPES = 4096,
    BOUGH_MOST_ANCESTORS = 32,
    BOUGH_MOST_FIELDS = 256, // of a type, with its ancestors'
    BOUGH_MOST_CHOICES = 256,
    BOUGH_LONGEST_NAME = 255,
};

// Rotations and matrices are left out, as they always start as the identity.
static inline bool bough_kind_has_default(BoughKind kind) {
    return kind <= BOUGH_KIND_VEC4;
}

// Nearly all of a large scene is these, in the object's own struct and with no limits to check.
typedef enum BoughShortcut {
    BOUGH_SHORTCUT_NONE,
    BOUGH_SHORTCUT_VEC3,
    BOUGH_SHORTCUT_QUAT,
    BOUGH_SHORTCUT_LINK,
    BOUGH_SHORTCUT_LIST,
} BoughShortcut;

static inline BoughShortcut bough_shortcut_for(const BoughField *field) {
    if (field->flags & BOUGH_FIELD_COLD || bough_field_is_restricted(field))
        return BOUGH_SHORTCUT_NONE;
    switch (field->kind) {
    case BOUGH_KIND_VEC3: return BOUGH_SHORTCUT_VEC3;
    case BOUGH_KIND_QUAT: return BOUGH_SHORTCUT_QUAT;
    case BOUGH_KIND_LINK: return BOUGH_SHORTCUT_LINK;
    case BOUGH_KIND_LIST: return BOUGH_SHORTCUT_LIST;
    default: return BOUGH_SHORTCUT_NONE;
    }
}

// A choice that the program lacks is kept in a foreign field with this flag, named as the real one
// with a question mark after it. Its choice 0 means that none is kept. The real field has its
// default meanwhile, and wins once it is given another value.
enum {
    BOUGH_FIELD_STAND_IN = 1 << 16
};

// NULL if the type has none.
const BoughField *bough_stand_in_for(const BoughType *type, const BoughField *field);

// UINT32_MAX if the name is not among the choices.
static inline uint32_t bough_choice_named(const char *const *choices, const char *name) {
    for (uint32_t i = 0; choices[i]; i++)
        if (strcmp(choices[i], name) == 0) return i;
    return UINT32_MAX;
}

// Loading

typedef union BoughDefault {
    uint32_t word;
    double number;
    float floats[4];
} BoughDefault;

typedef struct BoughFileField {
    const char *name, *target;
    BoughKind kind;
    BoughElement element;
    uint32_t width;
    const char **choices; // ending with NULL
    bool has_default;
    BoughDefault initial; // laid out as the member would be
    bool warned;
} BoughFileField;

// Where a field of the file goes.
typedef struct BoughSlot {
    BoughFileField *source;
    const BoughField *field;
    bool dropped; // into the object that `migrate` gets, not the one being loaded
    bool other_default, restricted;
    uint8_t shortcut;
    uint32_t offset; // the field's
    BoughLinkMemo last_target;
    // For a choice: the program's number for each of the file's. One that it lacks has its number
    // in the stand-in instead, negated.
    const int32_t *choices;
    uint32_t choice_count;
    const BoughField *stand_in; // or NULL
} BoughSlot;

typedef struct BoughFileType {
    const char *name;
    struct BoughFileType *parent;
    uint32_t version;
    BoughFileField *fields; // its own
    size_t field_count;
    bool declared; // by the file, and not only used in it
    bool complete; // a writer described it, so every field that it had is listed

    // Set by bough_schema_bind.
    const BoughType *known;   // the program's type of this name, or NULL
    const BoughType *type;    // of its objects
    const BoughType *dropped; // holds the fields that only `migrate` wants, or NULL
    BoughSlot *slots;         // for every field, ancestors' first
    size_t slot_count;
    bool migrates;
    bool ordinary; // bough_instantiate is all that its objects need
    bool used, warned;
} BoughFileType;

typedef struct BoughMigration {
    BoughObject *object, *dropped;
    const BoughFileType *type;
} BoughMigration;

// All zeros but for the context is empty. Its functions report to the context's error.
typedef struct BoughFileSchema {
    BoughReadContext *context;
    BOUGH_VECTOR(BoughFileType *) types;
    BoughDictionary by_name;
    BOUGH_VECTOR(void *) allocations;
    BOUGH_VECTOR(BoughMigration) migrations;
    BOUGH_VECTOR(BoughObject *) backed;
    BOUGH_VECTOR(BoughObject *) demanding; // those that are to be charged for
    size_t demanding_held;                 // how many of them are counted
    // Some values did not come straight from the file, so all must be checked afterwards.
    bool adapted;
} BoughFileSchema;

// Zeroed memory that lasts as long as the schema.
void *bough_schema_allocate(BoughFileSchema *schema, size_t count, size_t size);
// A lasting copy of the name of a type, field or choice, if it is a fit one.
const char *bough_schema_name(BoughFileSchema *schema, const void *text, size_t size);
// Refuses a second type of one name. `name` must last.
BoughFileType *bough_schema_add(BoughFileSchema *schema, const char *name);
BoughFileType *bough_schema_find(const BoughFileSchema *schema, const char *name);
// Call before making the type's first object. Warns of what the program does not know.
bool bough_schema_bind(BoughFileSchema *schema, BoughFileType *type);
// Stores a choice given by the file's number for it.
bool bough_slot_set_choice(BoughReadContext *context, const BoughSlot *slot, BoughObject *object,
                           uint32_t choice);

// Call for each use of an array after its first.
static inline bool bough_read_charge_reuse(BoughReadContext *context, const BoughArray *array) {
    return bough_read_charge_bytes(context, bough_reuse_cost(bough_array_bytes(array)));
}

// A new object with the file's defaults. `*dropped` is NULL, or borrowed from the schema.
BoughObject *bough_schema_instantiate(BoughFileSchema *schema, const BoughFileType *type,
                                      BoughObject **dropped);
// Once every link is in place: reads linked images, and migrates, which may destroy objects.
bool bough_schema_complete(BoughFileSchema *schema);
// If so, the graph is to be unpacked next.
bool bough_schema_has_instances(const BoughFileSchema *schema);
// Last before validation: charges the load for what the file's own objects ask for.
bool bough_schema_charge(BoughFileSchema *schema);
void bough_file_schema_free(BoughFileSchema *schema);

// Saving

typedef struct BoughSavedField {
    const BoughField *field;
    const char *target;
    const void *initial;
    BOUGH_VECTOR(const char *) choices; // the field's, then those of other files, then NULL
    bool built_in;                      // and with no choices added
} BoughSavedField;

// All that is called by one name: the program's type and its amendments, or foreign types.
typedef struct BoughSavedType {
    const char *name;
    struct BoughSavedType *parent;
    uint32_t version;
    BOUGH_VECTOR(BoughSavedField) fields; // its own
    bool built_in;
    size_t number; // from 1 in order of first use; 0 until then
} BoughSavedType;

// One field of an object, ready for the inner loop.
typedef struct BoughStep {
    const BoughField *field, *stand_in;
    const BoughSavedField *saved;
    const void *initial;
    uint32_t offset, index; // in the object or its cold part; among the saved type's fields
    uint8_t kind, shortcut, mask_byte, mask_bit;
    bool cold, restricted;
} BoughStep;

typedef struct BoughSteps {
    const BoughStep *first, *end;
} BoughSteps;

// What an object has beside its struct, which decides the fields that need be looked at.
typedef enum BoughParts {
    BOUGH_PARTS_NONE,
    BOUGH_PARTS_NAME,
    BOUGH_PARTS_WEAK, // which holds the name
    BOUGH_PARTS_COLD,
    BOUGH_PARTS_COUNT
} BoughParts;

static inline BoughParts bough_parts_of(const BoughObject *object) {
    if (!object->extra) return BOUGH_PARTS_NONE;
    if (bough_cold_if_made(object)) return BOUGH_PARTS_COLD;
    return bough_weak_if_made(object) ? BOUGH_PARTS_WEAK : BOUGH_PARTS_NAME;
}

// How objects of one type are saved.
typedef struct BoughSavePlan {
    const BoughSavedType *saved;
    size_t field_count; // the saved type's, with its ancestors'
    BoughSteps fields[BOUGH_PARTS_COUNT], counted[BOUGH_PARTS_COUNT];
    bool has_hot_text;
} BoughSavePlan;

typedef struct BoughSaveSchema {
    BoughWriteContext *context;
    BOUGH_VECTOR(BoughSavedType *) types, numbered;
    BoughDictionary by_name;
    BoughMap entered, plans; // from a BoughType to its saved type, and to its plan
    BOUGH_VECTOR(BoughSavePlan *) allocations;
} BoughSaveSchema;

// Free the schema whether or not this succeeds.
bool bough_save_schema_start(BoughSaveSchema *schema, BoughWriteContext *context, BoughObject *top);
const BoughSavePlan *bough_save_plan(BoughSaveSchema *schema, const BoughType *type);
void bough_save_schema_free(BoughSaveSchema *schema);

static inline const void *bough_step_value(const BoughObject *object, const BoughStep *step) {
    return (step->cold ? (const char *)object->extra - BOUGH_EXTRA_COLD : (const char *)object) +
           step->offset;
}

// The file's number for the object's choice, which must be a valid one.
uint32_t bough_saved_choice(const BoughObject *object, const BoughStep *step);

// Numbers arrays by their contents, so that a file never shows what happened to be shared in
// memory.
typedef struct BoughArrayCatalog {
    BoughMap by_address;
    BoughDictionary by_content;
} BoughArrayCatalog;

// From 1, in the order that the contents were first met; 0 if memory runs out.
size_t bough_catalog_array(BoughArrayCatalog *catalog, const BoughArray *array);
void bough_array_catalog_free(BoughArrayCatalog *catalog);

// Files that objects hold: see BoughFileBacking.

// A missing or unfit file is a warning.
bool bough_read_backings(BoughReadContext *context, BoughObject *const *objects, size_t count);
// What to save in the object's place: itself, or a shallow copy that links to its file instead of
// holding it. Hand the result to bough_free_saved_view. NULL on failure.
BoughObject *bough_saved_view(BoughWriteContext *context, BoughObject *object);
void bough_free_saved_view(BoughObject *view, const BoughObject *object);
