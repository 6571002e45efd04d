// Files that appear whole or not at all.
#pragma once

#include "../error.h"

// All zeros is closed.
typedef struct BoughAtomicFile {
    intptr_t handle; // means nothing while `path` is NULL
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
