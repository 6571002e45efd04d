// Paths, reading within a limit, and files that appear whole or not at all.
#pragma once

#include "../object/containers_internal.h"
#include "file.h"
#include "stream.h"

// What follows the last slash.
const char *bough_path_name(const char *path);
// What follows the name's last dot, or "".
const char *bough_path_suffix(const char *path);
// These return text to free, or NULL if memory runs out.
char *bough_path_folder(const char *path);
// `name` alone if it is absolute.
char *bough_path_join(const char *folder, const char *name);
// The absolute path with no links or dots, as far as it exists; the rest is taken as written.
char *bough_path_resolve(const char *path);
// The way from a folder to a file, both resolved.
char *bough_path_between(const char *folder, const char *file);
// For resolved paths.
bool bough_path_is_within(const char *path, const char *folder);

// Fails with errno's words after `action`, such as "cannot open".
bool bough_fail_system(BoughError *error, const char *action, const char *path);
bool bough_fail_byte_limit(BoughError *error, uint64_t limit);

// A file that is being read, from the hook or the disk. All zeros is closed.
typedef struct BoughOpenFile {
    enum {
        BOUGH_FILE_CLOSED,
        BOUGH_FILE_PLAIN,
        BOUGH_FILE_PIPE,
        BOUGH_FILE_HOOKED
    } kind;
    int descriptor;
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
// As a BoughReadFunction does, and sets errno on failure. A pipe ignores `offset`.
ptrdiff_t bough_file_read(const BoughOpenFile *file, uint64_t offset, void *buffer, size_t size);
void bough_file_close(BoughOpenFile *file);

typedef BOUGH_VECTOR(char *) BoughFileNames;

// What the hook and the disk have in a folder, sorted and once each; nothing if it is not there.
// False, with no names, if memory runs out.
bool bough_list_folder(const char *path, BoughFileNames *names);
void bough_file_names_free(BoughFileNames *names);

typedef struct BoughInput {
    BoughReadFunction *read;
    void *source;
    uint64_t expected; // the likely size, or 0
    uint64_t room;     // the most to accept
    uint64_t limit;    // the figure to name on passing `room`
    BoughProgressFunction *progress;
    void *context;
} BoughInput;

bool bough_read_input(const BoughInput *input, BoughBytes *bytes, BoughError *error);
// The same from a file. Sets the input's first three members.
bool bough_read_path(const char *path, BoughOpenOptions options, BoughInput input,
                     BoughBytes *bytes, BoughError *error);

typedef struct BoughAtomicFile {
    int descriptor;
    char *path;      // with links followed
    char *temporary; // its name until the rename, if it has one yet
    bool direct;     // a pipe or device, which cannot be replaced
} BoughAtomicFile;

// Open, write, sync, commit. Close in every case: it removes what was not committed.
bool bough_atomic_open(BoughAtomicFile *file, const char *path, BoughError *error);
bool bough_atomic_write(BoughAtomicFile *file, const void *bytes, size_t size, BoughError *error);
bool bough_atomic_sync(BoughAtomicFile *file, BoughError *error);
bool bough_atomic_commit(BoughAtomicFile *file, BoughError *error);
void bough_atomic_close(BoughAtomicFile *file);
