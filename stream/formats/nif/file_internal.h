// A NIF file as blocks of named values. Those of a parsed file point into its bytes.
// edit_internal.h changes and writes them.
#pragma once

#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/little_endian_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/math.h"
#include "../../format_internal.h"
#include "layout_internal.h"

#include <string.h>

#define NIF_VERSION(a, b, c, d) ((uint32_t)(a) << 24 | (b) << 16 | (c) << 8 | (d))
#define NIF_NONE UINT32_MAX // as a link or a string
#define NIF_LONGEST_TYPE_NAME 128
// Before 3.3 these stand where a type's name would.
#define NIF_ROOT_MARK "Top Level Object"
#define NIF_END_MARK "End Of File"

// Where the framing changes.
enum {
    NIF_LAST_WITH_NOTICES = NIF_VERSION(3, 1, 0, 0),
    NIF_FIRST_WITH_NUMBERS = NIF_VERSION(3, 3, 0, 13), // for links, and a list of roots
    NIF_FIRST_UNDISPUTED = NIF_VERSION(4, 1, 0, 12),   // between the engine and editors
    NIF_FIRST_WITH_TYPES = NIF_VERSION(5, 0, 0, 1),
    NIF_FIRST_WITH_GROUPS = NIF_VERSION(5, 0, 0, 6),
    NIF_FIRST_WITH_USER = NIF_VERSION(10, 0, 1, 8),
    NIF_FIRST_WITH_BYTE_ORDER = NIF_VERSION(20, 0, 0, 3),
    NIF_FIRST_WITH_STRINGS = NIF_VERSION(20, 1, 0, 1),
    NIF_FIRST_WITH_SIZES = NIF_VERSION(20, 2, 0, 5),
};

// The file's numbers for the kinds of key.
enum {
    NIF_LINEAR_KEYS = 1,
    NIF_HERMITE_KEYS = 2,
    NIF_TCB_KEYS = 3,
    NIF_STEP_KEYS = 5,
};

// What a packed vertex may have, in the order that it has them.
enum {
    NIF_VERTEX_POSITION = 1 << 0,
    NIF_VERTEX_UV = 1 << 1,
    NIF_VERTEX_UV2 = 1 << 2,
    NIF_VERTEX_NORMAL = 1 << 3,
    NIF_VERTEX_TANGENT = 1 << 4,
    NIF_VERTEX_COLOR = 1 << 5,
    NIF_VERTEX_SKIN = 1 << 6,
    NIF_VERTEX_EYE = 1 << 8,
};

typedef struct NifRecord {
    struct NifValue *last;
    const struct NifType *type;
    struct NifRecord *outer; // NULL for a block's own
} NifRecord;

// One field. A single value is an array of one, and text is an array of bytes.
typedef struct NifValue {
    struct NifValue *earlier;
    const NifItem *item;
    size_t count;
    const uint8_t *bytes;
    NifRecord *records;
    uint32_t stride;
    uint32_t string; // which of the header's it is, where text is kept there
    bool is_default; // so it is made again if its count changes
} NifValue;

typedef struct NifType {
    const NifLayout *layout;
    const struct NifType *parent;
    bool varies; // from game to game, so that a block that does not fit may still be sound
    bool is_registered;
    const NifItem *items; // once it is; its ancestors' too
    size_t item_count;
} NifType;

typedef struct NifBlock {
    NifRecord record;
    const NifType *type; // NULL if it was stepped over
    const char *type_name;
    uint32_t index; // what links to it hold; only writing renumbers
    size_t offset;
    uint32_t size;        // 0 if the file does not say
    uint32_t type_number; // in `type_names`, below a top bit that some files set
    uint32_t tag;         // before 3.3 its address, and in 10.0 and 10.1 its group
    NifValue rest;        // the bytes that no layout accounts for
    bool was_owned, is_removed;
} NifBlock;

// A list of texts in the header. It only grows, since unknown blocks may name any of them.
typedef struct NifTable {
    BOUGH_VECTOR(NifValue) texts;
    BoughDictionary numbers; // of the first with each text, from 1; filled when one is sought
    size_t numbered;
} NifTable;

typedef struct NifFile {
    BoughReadContext *context; // whose limits it counts towards; may be NULL
    BoughError *error;
    bool failed; // see edit_internal.h

    uint32_t version, user_version, bethesda_version;
    bool is_from_editor; // see layout_internal.h
    NifValue heading;    // the first line, without its end
    NifValue credits[3]; // up to 3.1 the lines that follow; Bethesda's author and two scripts
    uint32_t byte_order, longest_string;
    NifTable type_names, strings;
    NifValue groups, roots;
    NifValue trailer; // whatever follows the roots

    NifBlock *blocks; // those that were read
    size_t block_count;
    BOUGH_VECTOR(NifBlock *) added;
    const uint8_t *bytes;

    // The rest is the parser's.
    size_t at, end;
    bool is_counting; // the blocks, in a first pass over a file from before 3.3
    BoughDictionary addresses;
    NifType *types; // in order of name
    size_t type_count;
    struct NifChunk *chunks;
} NifFile;

// Sets context->error on failure. Free the file either way; `bytes` must outlive it.
bool bough_nif_parse(NifFile *file, BoughReadContext *context, const uint8_t *bytes, size_t size);
void bough_nif_free(NifFile *file);

// Zeroed memory that lasts as long as the file. NULL, with the error set, if there is none.
void *bough_nif_allocate(NifFile *file, size_t count, size_t size);
// A copy up to the first NUL, that lasts as long as the file. NULL as above.
const char *bough_nif_copy_text(NifFile *file, const uint8_t *bytes, size_t size);
// Adds the block's type, index and offset, and the version, to the error. Returns false.
bool bough_nif_blame(const NifFile *file, const NifBlock *block);
// Such as "20.0.0.5".
const char *bough_nif_version_text(uint32_t version, char out[16]);

// The number of the first such text, which is copied and added if it is new. NIF_NONE, with the
// error set, if memory runs out.
uint32_t bough_nif_intern(NifFile *file, NifTable *table, const void *text, size_t size);

// For the readers and writers.
// Fails for a version that Bough does not read.
bool bough_nif_check_version(NifFile *file);
// The version that a first line ends with, or 0.
uint32_t bough_nif_version_in(const NifValue *heading);
bool bough_nif_has_bethesda_header(const NifFile *file);
// Whether the block comes after its `tag`.
bool bough_nif_has_tag(const NifFile *file, const NifBlock *block);
// Sets `type_name` and `type` from `type_number`.
bool bough_nif_identify(NifFile *file, NifBlock *block);
// Reads up to the first block. `types` and `sizes` are what it says of each.
bool bough_nif_read_header(NifFile *file, NifValue *types, NifValue *sizes);
// Moves past `count` items and points `value` at them. Fails if the bytes run out.
bool bough_nif_take(NifFile *file, uint64_t count, uint32_t stride, NifValue *value);
// The same for items that follow their count, which has `width` bytes.
bool bough_nif_take_counted(NifFile *file, uint32_t width, uint32_t stride, NifValue *value);
bool bough_nif_take_number(NifFile *file, uint32_t width, uint32_t *number);
bool bough_nif_take_type_name(NifFile *file, NifValue *name);
// Refuses a count of things that cannot all fit, before memory is spent on them.
bool bough_nif_could_hold(NifFile *file, uint32_t count, uint32_t least_size);
// Checks the links among a value's cells, which have just been taken.
bool bough_nif_read_links(NifFile *file, const char *cells, NifValue *value);
bool bough_nif_read_record(NifFile *file, const NifType *type, NifRecord *record);

// Types

bool bough_nif_index_types(NifFile *file);
const NifType *bough_nif_find_type(const NifFile *file, const char *name, size_t length);
// NULL unless it is a type of block. What follows a byte of 1 in the name is not the type's.
const NifType *bough_nif_block_type(const NifFile *file, const char *name);
// Checks the layouts of the type and of the records in it, and gives them their items.
bool bough_nif_register(NifFile *file, const NifType *type);
// Whether any layout, in any version, has a field of this name.
bool bough_nif_is_field_name(const char *name);
// Whether the type is the one named, or derives from it. False for NULL.
bool bough_nif_derives(const NifType *type, const char *name);

// Values

// One that is not there, or a NULL record, gives an empty array. A name that no layout has is a
// mistake, which debug builds assert.
const NifValue *bough_nif_value(const NifRecord *record, const char *name);

static inline bool nif_is(const NifBlock *block, const char *type) {
    return block && bough_nif_derives(block->type, type);
}

static inline const NifBlock *nif_block_of(const NifRecord *record) {
    while (record->outer) record = record->outer;
    return (const NifBlock *)record;
}

static inline float nif_unpack_float(const uint8_t *bytes) {
    uint32_t bits = bough_le32(bytes);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// Past the end of an array, and for a value that is not there, all of these give zeros.

// The whole number that starts an item.
static inline uint32_t nif_uint_at(const NifValue *value, size_t index) {
    return index < value->count ? (uint32_t)bough_le(value->bytes + index * value->stride,
                                                     value->stride < 4 ? value->stride : 4)
                                : 0;
}

// Counts in floats, whatever the size of an item.
static inline float nif_float_at(const NifValue *value, size_t index) {
    return index < value->count * value->stride / 4 ? nif_unpack_float(value->bytes + 4 * index)
                                                    : 0;
}

// The NIF_VERTEX bits of a `vertex_format`.
static inline uint32_t nif_vertex_parts(const NifValue *format) {
    return nif_uint_at(format, 1) >> 12;
}

static inline bool nif_has(const NifRecord *record, const char *name) {
    return bough_nif_value(record, name)->count > 0;
}

static inline uint32_t nif_uint(const NifRecord *record, const char *name) {
    return nif_uint_at(bough_nif_value(record, name), 0);
}

static inline float nif_float(const NifRecord *record, const char *name) {
    return nif_float_at(bough_nif_value(record, name), 0);
}

static inline BoughVec3 nif_vec3(const NifRecord *record, const char *name) {
    const NifValue *value = bough_nif_value(record, name);
    return bough_vec3(nif_float_at(value, 0), nif_float_at(value, 1), nif_float_at(value, 2));
}

// The first record of this name, or NULL.
static inline const NifRecord *nif_record(const NifRecord *record, const char *name) {
    const NifValue *value = bough_nif_value(record, name);
    return value->count ? value->records : NULL;
}
