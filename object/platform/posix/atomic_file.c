// The bytes go to a temporary file in the same folder, which is synced and then renamed.
#include "../atomic_file_internal.h"

#include "../../memory.h"
#include "../failure_internal.h"
#include "../path_internal.h"
#include "descriptor_internal.h"
#include "ownership_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    MOST_ATTEMPTS = 1000
};

// Unlike realpath, also follows a link to a file that is not there yet. NULL if memory runs out.
static char *follow_links(const char *path) {
    char *current = bough_copy_text(path), target[PATH_MAX];
    for (int i = 0; current && i < MOST_LINKS; i++) {
        ssize_t length = readlink(current, target, sizeof target - 1);
        if (length < 0) break;
        target[length] = '\0';
        char *folder = bough_path_folder(current);
        bough_free(current);
        current = folder ? bough_path_join(folder, target) : NULL;
        bough_free(folder);
    }
    return current;
}

// Creates the file under a fresh name beside its path, or gives that name to an unnamed one.
static bool name_temporary(BoughAtomicFile *file) {
    size_t folder = (size_t)(bough_path_name(file->path) - file->path), size = folder + 64;
    char *name = bough_allocate(size, 1), own[40];
    if (!name) return errno = ENOMEM, false;
    bool is_open = file->handle >= 0;
    snprintf(own, sizeof own, "/proc/self/fd/%d", (int)file->handle);
    for (int i = 0; i < MOST_ATTEMPTS; i++) {
        snprintf(name, size, "%.*s.bough-%d-%d.tmp", (int)folder, file->path, (int)gettid(), i);
        if (!is_open) file->handle = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (is_open ? linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0
                    : file->handle >= 0) {
            file->temporary = name;
            return true;
        }
        if (errno != EEXIST) break;
    }
    bough_free(name);
    return false;
}

// A file without a name leaves nothing behind after a kill, but not every system has them.
static bool open_temporary(BoughAtomicFile *file) {
    char *folder = bough_path_folder(file->path);
    if (!folder) return errno = ENOMEM, false;
    if (access("/proc/self/fd", X_OK) == 0)
        file->handle = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    bough_free(folder);
    return file->handle >= 0 || name_temporary(file);
}

bool bough_atomic_open(BoughAtomicFile *file, const char *path, BoughError *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    *file = (BoughAtomicFile){.handle = -1, .direct = exists && !S_ISREG(old.st_mode)};
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT || !*path)
        return bough_fail_system(error, "cannot write", path);
    file->path = file->direct ? bough_copy_text(path) : follow_links(path);
    if (!file->path) return bough_fail_memory(error);
    if (file->direct) file->handle = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (file->direct ? file->handle < 0 : !open_temporary(file))
        return bough_fail_system(error, "cannot write", path);
    return !exists || file->direct || bough_keep_ownership((int)file->handle, path, &old, error);
}

bool bough_atomic_write(BoughAtomicFile *file, const void *bytes, size_t size, BoughError *error) {
    return bough_write_all((int)file->handle, bytes, size) ||
           bough_fail_system(error, "cannot write", file->path);
}

bool bough_atomic_sync(BoughAtomicFile *file, BoughError *error) {
    if (file->direct) return true;
    if ((fsync((int)file->handle) != 0 && errno != EINVAL) ||
        (!file->temporary && !name_temporary(file)))
        return bough_fail_system(error, "cannot write", file->path);
    int closed = close((int)file->handle);
    file->handle = -1;
    return closed == 0 || bough_fail_system(error, "cannot write", file->path);
}

bool bough_atomic_commit(BoughAtomicFile *file, BoughError *error) {
    if (!file->temporary) return true; // it was written directly
    if (rename(file->temporary, file->path) != 0)
        return bough_fail_system(error, "cannot replace", file->path);
    // The rename has happened, so failing to sync it is no reason to report failure.
    memcpy(file->temporary + (bough_path_name(file->temporary) - file->temporary), ".", 2);
    int folder = open(file->temporary, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    bough_free(file->temporary);
    file->temporary = NULL;
    return true;
}

void bough_atomic_close(BoughAtomicFile *file) {
    if (file->path && file->handle >= 0) close((int)file->handle);
    if (file->temporary) unlink(file->temporary);
    bough_free(file->temporary);
    bough_free(file->path);
    *file = (BoughAtomicFile){0};
}
