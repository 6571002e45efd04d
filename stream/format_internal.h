// The table of file formats, and what their readers and writers are given.
//
//     BOUGH_DEFINE_FORMAT(obj, .suffixes = BOUGH_SUFFIXES("obj"), .certainty = BOUGH_BY_GUESS,
//                         .recognise = looks_like_obj, .read = read_obj, .write = write_obj);
//
// Readers and writers run in the "C" locale, and on any thread.
#pragma once

#include "../object/containers_internal.h"
#include "file_internal.h"

#include <sys/types.h>

typedef struct BoughReadContext BoughReadContext;
typedef struct BoughWriteContext BoughWriteContext;

// Formats are asked in this order. Before the last resorts, a file goes to the reader of its
// suffix, which can say best what is wrong with it.
typedef enum BoughCertainty {
    BOUGH_BY_SIGNATURE,
    BOUGH_BY_GUESS,
    BOUGH_AS_LAST_RESORT,
} BoughCertainty;

typedef struct BoughFormat {
    const char *name;
    const char *const *suffixes; // in lower case, without the dot, ending with NULL
    BoughCertainty certainty;
    // `size` is not 0, and `suffix` is the path's or "". NULL: known by suffix alone.
    bool (*recognise)(const uint8_t *bytes, size_t size, const char *suffix);
    // Either may be NULL. On failure they set context->error, to which the file's name is added.
    // No NUL need follow `bytes`.
    void *(*read)(BoughReadContext *context, const uint8_t *bytes, size_t size);
    bool (*write)(BoughWriteContext *context, BoughObject *object);
    // Otherwise bough_validate is called after `read` and before `write`.
    bool validates;
    struct BoughFormat *next;
} BoughFormat;

#define BOUGH_SUFFIXES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define BOUGH_DEFINE_FORMAT(word, ...)                                                             \
    static BoughFormat word##_format;                                                              \
    __attribute__((constructor)) static void enter_##word##_format(void) {                         \
        bough_format_register(&word##_format);                                                     \
    }                                                                                              \
    static BoughFormat word##_format = {.name = #word, __VA_ARGS__}

// For static initialisers only.
void bough_format_register(BoughFormat *format);
// By name or suffix in any case, with or without a dot.
const BoughFormat *bough_format_named(const char *name, bool to_write, BoughError *error);
const BoughFormat *bough_format_of(const uint8_t *bytes, size_t size, const char *path,
                                   BoughError *error);

// Reading

struct BoughReadContext {
    const char *path;                // NULL if the bytes have no place
    const BoughLoadOptions *options; // never NULL, and with every limit filled in
    BoughError *error;               // never NULL

    // The rest is private.
    struct BoughLoadTotals *totals;
    const BoughReadContext *includer;
    dev_t device;
    ino_t inode;
};

// The file's name is put in front.
void bough_read_warn(BoughReadContext *context, const char *format, ...) BOUGH_PRINTF(2, 3);
// These three set context->error when they return false.
bool bough_read_progress(BoughReadContext *context, double fraction);
// Call before making what the file only declares or holds compressed. Files' own bytes are counted
// already.
bool bough_read_charge_bytes(BoughReadContext *context, uint64_t count);
bool bough_read_charge_objects(BoughReadContext *context, uint64_t count);

typedef enum BoughReferenceKind {
    BOUGH_REFERENCE_DECODED, // an image or the like: from anywhere, but drop it unless it decodes
    BOUGH_REFERENCE_RAW,     // used as it is, so only from within the folder
} BoughReferenceKind;

// Reads a file that this one names, from `folder`, or from its own if that is NULL. The error is
// BOUGH_ERROR_IO if the file is missing, unreadable, a URL or a device, which for an image calls
// for a warning. Any other kind should end the load.
bool bough_read_reference(BoughReadContext *context, const char *folder, const char *name,
                          BoughReferenceKind kind, BoughBytes *bytes, BoughError *error);
// Loads a scene file that this one names, in any format, and refuses files that include each other.
void *bough_read_included(BoughReadContext *context, const char *name, BoughError *error);

// Writing

struct BoughWriteContext {
    const char *path;                // NULL when saving to memory or to a function
    const char *suffix;              // the one asked for, from the format's own list
    const BoughSaveOptions *options; // never NULL
    BoughError *error;               // never NULL
    // Set, with the error, by the first of the calls below that fails. Later ones do nothing, so a
    // writer need only look now and then.
    bool failed;

    // The rest is private.
    double progress;
    BOUGH_VECTOR(uint8_t) buffer;
    BoughWriteFunction *write;
    void *sink;
    BoughAtomicFile *file;
};

bool bough_write_bytes(BoughWriteContext *context, const void *bytes, size_t size);
bool bough_write_text(BoughWriteContext *context, const char *text);
bool bough_write_format(BoughWriteContext *context, const char *format, ...) BOUGH_PRINTF(2, 3);
// Room for `size` bytes, or NULL. Fill some, then say how many.
uint8_t *bough_write_reserve(BoughWriteContext *context, size_t size);
void bough_write_advance(BoughWriteContext *context, size_t size);
bool bough_write_progress(BoughWriteContext *context, double fraction);
void bough_write_warn(BoughWriteContext *context, const char *format, ...) BOUGH_PRINTF(2, 3);
// For an image that came from `path`: the path by which the file being written can link to it, to
// be freed. NULL means embed it: linking is off, or no file has these bytes, or the context failed.
char *bough_write_link(BoughWriteContext *context, const char *path, const void *bytes,
                       size_t size);
