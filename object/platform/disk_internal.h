// The system's files and folders. After a failure that takes no error, see failure_internal.h.
#pragma once

#include "failure_internal.h"
#include "path_internal.h"

#include <stdio.h>

typedef struct BoughDiskFile {
    intptr_t handle;
    uint64_t size; // 0 for a pipe
    bool is_pipe;
} BoughDiskFile;

// Opens a file to read, and refuses folders and devices. The error names no file.
bool bough_disk_open(BoughDiskFile *file, const char *path, bool allow_pipe, BoughError *error);
// Returns how many bytes were read: 0 at the end, and -1 on failure. A pipe ignores `offset`.
ptrdiff_t bough_disk_read(const BoughDiskFile *file, uint64_t offset, void *buffer, size_t size);
void bough_disk_close(const BoughDiskFile *file);

// A number that changes when the file does; 0 if there is no such file.
size_t bough_disk_stamp(const char *path);
bool bough_disk_can_read(const char *path);
// The absolute path with no links or dots. False unless all of it exists.
bool bough_disk_real_path(const char *path, char out[BOUGH_PATH_SIZE]);
// Calls `add` with each name in a folder, in no order; with none if it cannot be read.
void bough_disk_list(const char *folder, void (*add)(void *context, const char *name),
                     void *context);
// Makes the missing folders above a file, for this user alone.
BOUGH_PRIVATE_API bool bough_make_folders_of(const char *path, BoughError *error);
// Like fopen with "w", but no child process inherits it.
BOUGH_PRIVATE_API FILE *bough_disk_create_stream(const char *path);
