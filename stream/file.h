// Whole files, and a hook through which all files are read.
#pragma once

#include "../object/error.h"

BOUGH_BEGIN_API

// The owner frees `data` with bough_free. A NUL follows it.
typedef struct BoughBytes {
    uint8_t *data;
    size_t size;
} BoughBytes;

// Returns the `*size` bytes of a file or pipe and a NUL, to be freed with bough_free. Fails past
// BOUGH_DEFAULT_MAX_BYTES. `size` may be NULL.
void *bough_read_file(const char *path, size_t *size, BoughError *error);
// Whether the hook or the disk has this file, and lets it be read. If not, errno says why.
bool bough_can_read_file(const char *path);

// Writes a temporary file, syncs it and renames it, so that `path` is always whole. A file that was
// there keeps who may use it, and a symbolic link is followed. A pipe or device is written to.
bool bough_write_file(const char *path, const void *bytes, size_t size, BoughError *error);

typedef enum BoughHookAnswer {
    BOUGH_HOOK_PASS,    // leave it to the disk
    BOUGH_HOOK_OPENED,  // `*file` and `*size` are set
    BOUGH_HOOK_MISSING, // there is no such file, whatever the disk has
    BOUGH_HOOK_FAILED,  // `error`, which is never NULL, says why
} BoughHookAnswer;

// Takes a name in a folder, and copies it. A slash in it ends it, and repeats do no harm.
typedef void BoughNameFunction(void *names, const char *name);

// Is asked before the disk about every file that the library reads, on any thread. Writing always
// goes to the disk.
//
// Paths come with no ".", ".." or symbolic links. Those below `root` start from it, as in
// "maps/one.glb", and all others are absolute.
typedef struct BoughFileHook {
    BoughHookAnswer (*open)(void *context, const char *path, void **file, uint64_t *size,
                            BoughError *error);
    // Stores all `size` bytes, which lie within the file, or returns false.
    bool (*read)(void *context, void *file, uint64_t offset, void *buffer, size_t size);
    void (*close)(void *context, void *file); // may be NULL
    // Adds the files and folders in `folder`, which ends in a slash or is "" for the root, to those
    // on the disk. May be NULL, but old formats' textures are sought through it.
    void (*list)(void *context, const char *folder, BoughNameFunction *add, void *names);
    void *context;
    const char *root; // a folder, which need not exist; NULL is the present working directory
    void *reserved[4];
} BoughFileHook;

// Copies the struct and its root; NULL removes the hook. Call it while no file is being read and
// no archive is open.
bool bough_set_file_hook(const BoughFileHook *hook, BoughError *error);

BOUGH_END_API
