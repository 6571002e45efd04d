// Whole files.
#pragma once

#include "../object/error.h"

BOUGH_BEGIN_API

// Returns the `*size` bytes of a file or pipe and a NUL, to be freed with bough_free. Fails past
// BOUGH_DEFAULT_MAX_BYTES. `size` may be NULL.
void *bough_read_file(const char *path, size_t *size, BoughError *error);

// Writes a temporary file, syncs it and renames it, so that `path` is always whole. A file that was
// there keeps its permissions, and a symbolic link is followed. A pipe or device is written to.
bool bough_write_file(const char *path, const void *bytes, size_t size, BoughError *error);

BOUGH_END_API
