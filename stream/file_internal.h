// Files from the hook or the disk, and reading within a limit.
#pragma once

#include "../object/containers/dictionary_internal.h"
#include "../object/containers/vector_internal.h"
#include "../object/platform/atomic_file_internal.h"
#include "../object/platform/disk_internal.h"
#include "file.h"
#include "stream.h"

bool bough_fail_byte_limit(BoughError *error, uint64_t limit);

// A file that is being read, from the hook or the disk. All zeros is closed.
typedef struct BoughOpenFile {
    enum {
        BOUGH_FILE_CLOSED,
        BOUGH_FILE_ON_DISK,
        BOUGH_FILE_HOOKED
    } kind;
    BoughDiskFile disk;
    void *handle;  // the hook's
    uint64_t size; // 0 for a pipe
} BoughOpenFile;

typedef struct BoughOpenOptions {
    bool allow_pipe;
    bool skip_hook;
    // What bough_path_resolve made of the path, if that was checked and so is what must be opened.
    const char *resolved;
} BoughOpenOptions;

// The error names no file. A failure leaves `file` closed.
bool bough_file_open(BoughOpenFile *file, const char *path, BoughOpenOptions options,
                     BoughError *error);
// As bough_disk_read does.
ptrdiff_t bough_file_read(const BoughOpenFile *file, uint64_t offset, void *buffer, size_t size);
void bough_file_close(BoughOpenFile *file);

typedef BOUGH_VECTOR(char *) BoughFileNames;

// What the hook and the disk have in a folder, sorted and once each; nothing if it is not there.
// False, with no names, if memory runs out.
bool bough_list_folder(const char *path, BoughFileNames *names);
void bough_file_names_free(BoughFileNames *names);

typedef struct BoughByteSource {
    BoughReadFunction *read;
    void *source;
    uint64_t expected; // the likely size, or 0
    uint64_t room;     // the most to accept
    uint64_t limit;    // the figure to name on passing `room`
    BoughProgressFunction *progress;
    void *context;
} BoughByteSource;

bool bough_read_input(const BoughByteSource *input, BoughBytes *bytes, BoughError *error);
// The same from a file. Sets the input's first three members.
bool bough_read_path(const char *path, BoughOpenOptions options, BoughByteSource input,
                     BoughBytes *bytes, BoughError *error);

// The files that a load has read or missed. All zeros is empty.
typedef struct BoughFilesRead {
    BoughDictionary stamps; // from a resolved path, which it owns, to its bough_disk_stamp
    uint32_t first_sum;     // the CRC-32 of the first
} BoughFilesRead;

// Keeps the stamp of a file that is noted already. False if memory runs out.
bool bough_files_read_add(BoughFilesRead *files, const char *path, size_t stamp);
void bough_files_read_free(BoughFilesRead *files);
