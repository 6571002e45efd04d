// How Bough's types and fields share their names with a program's; docs/files.md has the rule.
//
// A name is bare, or has a prefix that says whose it is: `bough:Room`, `app:Room`. A bare name that
// release 1.0.0 used is Bough's, and any other is the program's if the program has it. So whatever
// the library adds is marked:
//
//     BOUGH_DEFINE_TYPE(BoughRope, BoughNode, .flags = BOUGH_TYPE_ADDED, BOUGH_FIELDS(...));
//     BOUGH_ADDED_FIELD(BoughNodeCold, layer, UINT, .flags = BOUGH_FIELD_COLD, .help = "...")
//
// The fields that a type is first released with need no mark. The library's own calls name what is
// marked in full, as in bough_get_number(node, "bough:layer"), and so does a `.formerly`.
#pragma once

#include "type.h"

#include <string.h>

#define BOUGH_LIBRARY_PREFIX "bough:"
#define BOUGH_PROGRAM_PREFIX "app:"

enum {
    BOUGH_TYPE_ADDED = 1 << 16 // in the flags of a built-in type that release 1.0.0 lacks
};

// A field that joins a released type. `Kind` is such as BOOL or LINK; give `.choices`, `.element`,
// `.width` or `.target` as the kind needs.
// clang-format off
#define BOUGH_ADDED_FIELD(Struct, member, Kind, ...)                                               \
    {.name = BOUGH_LIBRARY_PREFIX #member, .kind = BOUGH_KIND_##Kind,                              \
     .offset = offsetof(Struct, member), __VA_ARGS__}
// clang-format on

typedef enum BoughOrigin {
    BOUGH_ORIGIN_PROGRAM,   // foreign types too
    BOUGH_ORIGIN_CORE,      // in libbough-core 1.0.0
    BOUGH_ORIGIN_FRAMEWORK, // in libbough 1.0.0, so a program of the core alone may have the name
    BOUGH_ORIGIN_ADDED,
} BoughOrigin;

// What follows the prefix, or NULL if the name does not start with it.
static inline const char *bough_after_prefix(const char *name, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 ? name + length : NULL;
}

const char *bough_bare_name(const char *name);
// The name in the record, less the "Bough" of a struct's.
const char *bough_record_name(const BoughType *type);
BoughOrigin bough_record_origin(const BoughType *type);
// Never another type's in the same program, though a foreign type's may be.
const char *bough_type_file_name(const BoughType *type);

// For bough_type_prepare: the room that a type's names take, and the setting of them.
size_t bough_type_names_size(const BoughType *type);
void bough_type_set_names(const BoughType *type, struct BoughTypeRuntime *runtime, char *room);
// If a program's type repeats the name of a field that it inherits from Bough, gives it an
// allocated copy of its table, in which that field has the program's prefix. False if memory runs
// out.
bool bough_type_prefix_fields(BoughType *type);

// As bough_type_find and bough_type_field, for a name that a file declares. There a bare name never
// means something that Bough added.
const BoughType *bough_type_for_file_name(const char *name);
const BoughField *bough_field_for_file_name(const BoughType *type, const char *name);
// The program's type, or the program's field of a type, that has or had this bare name.
const BoughType *bough_program_type(const char *name);
const BoughField *bough_program_field(const BoughType *type, const char *name);
// What bough_check_types would report, if anything, which is left for it to report.
bool bough_peek_type_fault(BoughError *fault);
