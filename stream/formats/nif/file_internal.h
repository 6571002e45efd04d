// A NIF file parsed into blocks of named values, which point into the file's bytes.
#pragma once

#include "../../../object/containers/little_endian_internal.h"
#include "../../../scene/math.h"
#include "../../format_internal.h"
#include "layout_internal.h"

#include <string.h>

#define NIF_VERSION(a, b, c, d) ((uint32_t)(a) << 24 | (b) << 16 | (c) << 8 | (d))

// The file's numbers for the kinds of key.
enum {
    NIF_LINEAR_KEYS = 1,
    NIF_HERMITE_KEYS = 2,
    NIF_TCB_KEYS = 3,
    NIF_STEP_KEYS = 5,
};

typedef struct NifRecord {
    const struct NifValue *last;
} NifRecord;

// One item of a layout. A single value is an array of one, and text is an array of bytes.
typedef struct NifValue {
    const struct NifValue *earlier;
    const char *name; // not ended by a NUL
    uint32_t name_length, stride;
    size_t count;
    const uint8_t *bytes;
    const NifRecord *records;
} NifValue;

typedef struct NifType {
    const NifLayout *layout;
    const struct NifType *parent;
} NifType;

typedef struct NifBlock {
    NifRecord record;
    const NifType *type; // NULL if it was stepped over
    const char *type_name;
    uint32_t index;
    size_t offset;
    uint32_t size; // 0 if the file does not say
} NifBlock;

typedef struct NifFile {
    BoughReadContext *context;
    uint32_t version, user_version, bethesda_version;
    NifBlock *blocks;
    size_t block_count;
    NifValue roots;
    const uint8_t *bytes;

    // The rest is the parser's.
    size_t at, end;
    NifValue *strings;
    size_t string_count;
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

// For the parser.
bool bough_nif_index_types(NifFile *file);
const NifType *bough_nif_find_type(const NifFile *file, const char *name, size_t length);
// Moves past `count` items and points `value` at them. Fails if the bytes run out.
bool bough_nif_take(NifFile *file, uint64_t count, uint32_t stride, NifValue *value);
// The same for items that follow their count, which has `width` bytes.
bool bough_nif_take_counted(NifFile *file, uint32_t width, uint32_t stride, NifValue *value);
bool bough_nif_check_links(NifFile *file, const NifValue *links);
bool bough_nif_read_record(NifFile *file, const NifType *type, NifRecord *record);

// Whether the type is the one named, or derives from it. False for NULL.
bool bough_nif_derives(const NifType *type, const char *name);
// The last value of this name. One that is not there, or a NULL record, gives an empty array.
const NifValue *bough_nif_value(const NifRecord *record, const char *name);

static inline bool nif_is(const NifBlock *block, const char *type) {
    return block && bough_nif_derives(block->type, type);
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
