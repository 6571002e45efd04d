// Loading and saving, in every format that the library knows.
#pragma once

#include "../object/object.h"
#include "../object/task.h"

BOUGH_BEGIN_API

// Told how much of the work is done, from 0 to 1. Returning false cancels it.
typedef bool BoughProgressFunction(void *context, double fraction);
// `message` is printable UTF-8 and lasts for the call.
typedef void BoughWarningFunction(void *context, const char *message);
// Stores up to `size` bytes and returns how many: 0 at the end, -1 on failure.
typedef ptrdiff_t BoughReadFunction(void *source, void *buffer, size_t size);
// Takes all `size` bytes, or returns false.
typedef bool BoughWriteFunction(void *sink, const void *bytes, size_t size);

#define BOUGH_DEFAULT_MAX_BYTES ((uint64_t)4 << 30)
#define BOUGH_DEFAULT_MAX_OBJECTS 20000000
#define BOUGH_DEFAULT_MAX_NESTING 256

// A member left at zero has its default. A load that passes one fails with BOUGH_ERROR_LIMIT.
// Decoded images and ClodMeshes' levels have `max_bytes` again between them; those that do not fit
// are left out of drawing, with a warning.
typedef struct BoughLimits {
    uint64_t max_bytes;   // read, inflated, expanded and generated, with the files referred to
    uint64_t max_objects; // likewise over all files
    uint64_t max_nesting; // of a text file's brackets and indents
    uint64_t reserved[5];
} BoughLimits;

typedef struct BoughSourceCache BoughSourceCache; // see formats/instance/instance.h

// How a file was written, which its scene does not say: which images and sources it links to,
// whether it is compressed and, of text, its comments, layout, ids and `{file:}` links. It belongs
// to the same thread as its scene, and holds what the text includes.
typedef struct BoughFileForm BoughFileForm;

// Takes NULL.
void bough_file_form_free(BoughFileForm *form);

typedef struct BoughLoadOptions {
    const char *format; // a name or suffix, such as "yaml"; by default the content decides
    // For bough_load_memory and bough_load_from: the name for messages, and the place from which
    // other files are found. Without it no other file is read.
    const char *path;
    BoughLimits limits;
    BoughWorkers *workers; // to share the inflating

    // For files that are not trusted: a folder outside which nothing that they name is read, even
    // through a symbolic link.
    const char *confine;
    // Lets raw data, such as a glTF buffer, come from outside the folder of the file that names it.
    bool allow_outside_data;

    // For game files. Each list ends with NULL.
    const char *const *texture_folders;
    const char *const *archives;
    const char *encoding; // of their names, such as "windows-1251"

    // For the formats that Assimp reads: run it in a child process, so that its crash or hang is
    // only an error, and stop it after so many seconds (0 is 60).
    bool isolate_assimp;
    uint64_t assimp_seconds;

    BoughProgressFunction *progress;
    BoughWarningFunction *warn; // by default warnings go to bough_log
    void *context;              // for those two

    // Keeps the sources of Instances from load to load. Without one, each load reads each once.
    BoughSourceCache *sources;
    // Receives the file's form, for saving it again as it was. Free it. It is NULL after a failure,
    // and for a format that is not one of Bough's own two.
    BoughFileForm **form;
    // A file that the caller means to write over. The load fails if it has to read that as well.
    const char *destination;
} BoughLoadOptions;

// Each returns the file's top object, which may be of any type, or NULL on failure. `options` may
// be NULL. Where only a Scene will do, use bough_load_scene.
void *bough_load(const char *path, const BoughLoadOptions *options, BoughError *error);
void *bough_load_memory(const void *bytes, size_t size, const BoughLoadOptions *options,
                        BoughError *error);
void *bough_load_from(BoughReadFunction *read, void *source, const BoughLoadOptions *options,
                      BoughError *error);

// How Instances' sources are saved in Bough's own two forms.
typedef enum BoughSourceSaving {
    BOUGH_SOURCES_USUAL,    // linked in text, and embedded in binary
    BOUGH_SOURCES_LINKED,   // a path and the changes; where that would lose something, it warns
    BOUGH_SOURCES_EMBEDDED, // whole, and each once
} BoughSourceSaving;

typedef struct BoughSaveOptions {
    const char *format;    // a name or suffix; by default the path's suffix, or without one "bough"
    bool compress;         // with zlib, where the format can
    BoughWorkers *workers; // to share the compressing; the bytes are the same without

    // Name each image's file instead of embedding it. An image whose file is not there, or has
    // other bytes, is embedded after all, with a warning.
    bool link_images;
    // The file that the images' paths start from, if not the one being written.
    const char *source_path;

    BoughProgressFunction *progress;
    BoughWarningFunction *warn; // by default warnings go to bough_log
    void *context;              // for those two

    BoughSourceSaving sources;
    // From the load that gave the object; may be NULL. What the options above do not ask for is as
    // it was in that file, and text changes only where the scene has. What cannot be kept is named
    // in a warning.
    const BoughFileForm *form;
} BoughSaveOptions;

// Each saves `object` and all that it owns, and refuses a graph that would not load. Weak links to
// other objects are saved as null. `options` may be NULL.
//
// Atomic: after a failure, a full disk or a kill, what was at `path` is whole.
bool bough_save(void *object, const char *path, const BoughSaveOptions *options, BoughError *error);
// Returns `*size` bytes and a NUL, to be freed with bough_free.
void *bough_save_memory(void *object, size_t *size, const BoughSaveOptions *options,
                        BoughError *error);
bool bough_save_to(void *object, BoughWriteFunction *write, void *sink,
                   const BoughSaveOptions *options, BoughError *error);

// Fails, listing the choices, unless scenes can be saved under this format name or suffix.
bool bough_can_save_as(const char *format, BoughError *error);

BOUGH_END_API
