// File formats of your own. Loading and saving use one as they do Bough's, which are made this way.
//
//     BOUGH_DEFINE_FORMAT(map, .suffixes = BOUGH_SUFFIXES("map"), .recognise = is_map,
//                         .read = read_map, .write = write_map);
//
// Readers and writers run in the "C" locale, and on any thread. A context lasts for the call.
#pragma once

#include "file.h"
#include "stream.h"

BOUGH_BEGIN_API

typedef struct BoughReadContext BoughReadContext;
typedef struct BoughWriteContext BoughWriteContext;

// Formats are asked in this order, and within each step a program's come before Bough's. Before
// the last resorts, a file goes to the reader of its suffix, which can say best what is wrong.
typedef enum BoughCertainty {
    BOUGH_BY_SIGNATURE,
    BOUGH_BY_GUESS,
    BOUGH_AS_LAST_RESORT,
} BoughCertainty;

typedef struct BoughFormat {
    const char *name;
    const char *const *suffixes; // in lower case, without the dot, ending with NULL; may be NULL
    BoughCertainty certainty;
    // `size` is not 0, and `suffix` is the path's or "". NULL: known by suffix alone.
    bool (*recognise)(const uint8_t *bytes, size_t size, const char *suffix);
    // Either may be NULL. On failure they set context->error, to which the file's name is added.
    // `read` returns a reference to the top object, normally a Scene; no NUL need follow `bytes`.
    // bough_validate is called after `read` and before `write`.
    void *(*read)(BoughReadContext *context, const uint8_t *bytes, size_t size);
    bool (*write)(BoughWriteContext *context, BoughObject *object);

    // The rest is the library's.
    bool validates; // by itself, in place of bough_validate
    bool built_in;
    struct BoughFormat *next;
    void *reserved[4];
} BoughFormat;

#define BOUGH_SUFFIXES(...) ((const char *const[]){__VA_ARGS__, NULL})
// Defines a format named `word`, and enters it before main, or when a plugin is loaded.
#define BOUGH_DEFINE_FORMAT(word, ...)                                                             \
    static BoughFormat word##_format;                                                              \
    __attribute__((constructor)) static void enter_##word##_format(void) {                         \
        bough_format_register(&word##_format);                                                     \
    }                                                                                              \
    static BoughFormat word##_format = {.name = #word, .built_in = BOUGH_BUILT_IN, __VA_ARGS__}

// Enters a record, which must last as long as the program, while no other thread loads or saves.
void bough_format_register(BoughFormat *format);

// Reading

struct BoughReadContext {
    const char *path;                // NULL if the bytes have no place
    const BoughLoadOptions *options; // never NULL, and with every limit filled in
    BoughError *error;               // never NULL

    // The rest is private.
    struct BoughLoadTotals *totals;
    const BoughReadContext *includer;
    BoughFileForm *form; // being noted; NULL in an included file
};

// The file's name is put in front.
void bough_read_warn(BoughReadContext *context, const char *format, ...) BOUGH_PRINTF(2, 3);
// These three set context->error when they return false. Progress is from 0 to 1.
bool bough_read_progress(BoughReadContext *context, double fraction);
// Both count towards the load's limits. Call them before making what the file only declares or
// holds compressed. Files' own bytes are counted already, and so is each type's `demand`.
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
// Release the result.
void *bough_read_included(BoughReadContext *context, const char *name, BoughError *error);

// Writing

struct BoughWriteContext {
    const char *path;                // NULL when saving to memory or to a function
    const char *suffix;              // the one asked for, from the format's own list; or its name
    const BoughSaveOptions *options; // never NULL
    BoughError *error;               // never NULL
    // Set, with the error, by the first of the calls below that fails. Later ones do nothing and
    // the save fails, so a writer need only look now and then.
    bool failed;

    // The rest is private.
    struct BoughOutput *output;
    bool is_packed; // see instancing_internal.h; the graph was validated before that
    const struct BoughMap *originals; // of the objects of a packed graph, if there is a form
    const struct BoughDraft *draft;   // see text/rewrite_internal.h
};

bool bough_write_bytes(BoughWriteContext *context, const void *bytes, size_t size);
bool bough_write_format(BoughWriteContext *context, const char *format, ...) BOUGH_PRINTF(2, 3);
bool bough_write_progress(BoughWriteContext *context, double fraction);
// For what the format cannot carry.
void bough_write_warn(BoughWriteContext *context, const char *format, ...) BOUGH_PRINTF(2, 3);
// For an image that came from `path`: the path by which the file being written can link to it, to
// be freed with bough_free. NULL means embed it: linking is off, or no file has these bytes, or the
// context failed.
char *bough_write_link(BoughWriteContext *context, const char *path, const void *bytes,
                       size_t size);

BOUGH_END_API
