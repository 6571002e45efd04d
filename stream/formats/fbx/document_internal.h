// An FBX file as a tree of records, which is the same for the binary form and for text.
//
// The first failure sets the context's error and `failed`. Later calls then do nothing and give
// empty results, so callers need only look now and then. Functions take NULL for a record.
#pragma once

#include "../../../object/containers/vector_internal.h"
#include "../../format_internal.h"

#include <string.h>

typedef enum FbxValueKind {
    FBX_INTEGER,
    FBX_REAL,
    FBX_LETTER, // bare in text, such as a key's `L`; `integer` is its code
    FBX_TEXT,
    FBX_BYTES,
    FBX_ARRAY, // `bytes` is its type's code in a binary file, and `size` covers all of it
} FbxValueKind;

typedef struct FbxValue {
    FbxValueKind kind;
    uint32_t size;
    union {
        int64_t integer;
        double real;
        const char *text;
        const uint8_t *bytes;
    };
} FbxValue;

typedef struct FbxNumbers {
    const double *items;
    size_t count;
    bool mended; // some were beyond a float or not numbers, and are now 0
} FbxNumbers;

typedef struct FbxRecord {
    const char *name;
    const FbxValue *values;
    size_t value_count, child_count;
    struct FbxRecord *parent, *first, *last, *next;
    size_t place; // a line, or an offset
    size_t end;   // the offset after it; in text, not 0 if it has braces
    bool
        is_announced; // an array in text: its value is the count, and its child `a` has the numbers
    FbxNumbers numbers;
} FbxRecord;

typedef struct FbxDocument {
    BoughReadContext *context;
    bool failed, is_text, big_endian;
    uint32_t version; // such as 7400
    FbxRecord top;
    uint64_t work, most_work;
    uint64_t scratch_used, scratch_paid; // zero the first once all scratch has been freed

    BOUGH_VECTOR(void *) blocks;
    uint8_t *spare;
    size_t spare_size;
    struct libdeflate_decompressor *inflater;
} FbxDocument;

// Stops at UINT64_MAX.
static inline uint64_t fbx_product(uint64_t a, uint64_t b) {
    return b && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

// document.c

void fbx_document_free(FbxDocument *document);
// Returns false. `record` gives the place.
bool fbx_fail(FbxDocument *document, const FbxRecord *record, const char *format, ...)
    BOUGH_PRINTF(3, 4);
bool fbx_fail_memory(FbxDocument *document);
// Takes the result of a call that sets the context's error. False if anything has failed.
bool fbx_check(FbxDocument *document, bool ok);
bool fbx_charge(FbxDocument *document, uint64_t count, uint64_t size);
// Counts steps that a file can multiply without taking memory, and fails past the limit.
bool fbx_work(FbxDocument *document, uint64_t steps);
// Zeroed and charged for. It lasts as long as the document.
void *fbx_allocate(FbxDocument *document, size_t count, size_t size);
// Zeroed, and to be freed with bough_free. Only the most that is in use at once is charged for.
void *fbx_scratch(FbxDocument *document, size_t count, size_t size);
char *fbx_copy_text(FbxDocument *document, const void *text, size_t length);
FbxRecord *fbx_add_record(FbxDocument *document, FbxRecord *parent, const void *name, size_t length,
                          size_t place);

#define FBX_PUSH(document, vector, ...)                                                            \
    (((vector).count < (vector).capacity ||                                                        \
      fbx_charge(document, (vector).count + 16, sizeof *(vector).items)) &&                        \
     (BOUGH_PUSH(vector, __VA_ARGS__) || fbx_fail_memory(document)))

static inline bool fbx_same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

// `list` ends with NULL.
bool fbx_is_among(const char *text, const char *const *list);
#define FBX_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

// The first of that name among the children, and among the later siblings.
FbxRecord *fbx_child(const FbxRecord *record, const char *name);
FbxRecord *fbx_next(const FbxRecord *record, const char *name);
#define FBX_EACH(each, record, name)                                                               \
    for (FbxRecord * (each) = fbx_child(record, name); (each); (each) = fbx_next(each, name))

// "" if that value is not text.
const char *fbx_text(const FbxRecord *record, size_t index);
// `fallback` unless that value is a number within a float's range.
double fbx_number(const FbxRecord *record, size_t index, double fallback);
// A record's array, in any of the ways that versions and forms have of writing one.
FbxNumbers fbx_numbers(FbxDocument *document, FbxRecord *record);

// SIZE_MAX unless the number is from 0 and below `count`.
static inline size_t fbx_index(double number, size_t count) {
    return number >= 0 && number < (double)count ? (size_t)number : SIZE_MAX;
}

// parse_binary.c and parse_text.c

bool fbx_is_binary(const uint8_t *bytes, size_t size);
bool fbx_parse_binary(FbxDocument *document, const uint8_t *bytes, size_t size);
// The elements of a record whose first value is an FBX_ARRAY.
double *fbx_unpack_array(FbxDocument *document, const FbxRecord *record, size_t *count);
bool fbx_is_text(const uint8_t *bytes, size_t size);
bool fbx_parse_text(FbxDocument *document, const uint8_t *bytes, size_t size);
