#include "file_internal.h"

bool bough_write_file(const char *path, const void *bytes, size_t size, BoughError *error) {
    BoughAtomicFile file;
    bool ok = bough_atomic_open(&file, path, error) &&
              bough_atomic_write(&file, bytes, size, error) && bough_atomic_sync(&file, error) &&
              bough_atomic_commit(&file, error);
    bough_atomic_close(&file);
    return ok;
}
