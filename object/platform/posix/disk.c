#include "../disk_internal.h"

#include "../../containers/dictionary_internal.h"
#include "../../memory.h"
#include "descriptor_internal.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __EMSCRIPTEN__ // where no signal interrupts a call
#define TEMP_FAILURE_RETRY(call) (call)
#endif

_Static_assert(BOUGH_PATH_SIZE >= PATH_MAX, "realpath may write PATH_MAX bytes");

static bool check_kind(const struct stat *status, bool allow_pipe, BoughError *error) {
    if (S_ISREG(status->st_mode) || (allow_pipe && S_ISFIFO(status->st_mode))) return true;
    return bough_fail(error, BOUGH_ERROR_IO, "this is a %s, not a file",
                      S_ISDIR(status->st_mode) ? "folder" : "device, pipe or socket");
}

bool bough_disk_open(BoughDiskFile *file, const char *path, bool allow_pipe, BoughError *error) {
    // Opening a device or a pipe can itself do things, so look first; and again after, in case of
    // a swap.
    struct stat status;
    if (stat(path, &status) != 0) return bough_fail_system(error, "cannot open", NULL);
    if (!check_kind(&status, allow_pipe, error)) return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (allow_pipe ? 0 : O_NONBLOCK));
    if (descriptor < 0) return bough_fail_system(error, "cannot open", NULL);
    bool ok = fstat(descriptor, &status) == 0 ? check_kind(&status, allow_pipe, error)
                                              : bough_fail_system(error, "cannot open", NULL);
    if (!ok)
        close(descriptor);
    else if (S_ISREG(status.st_mode))
        *file = (BoughDiskFile){descriptor, .size = (uint64_t)status.st_size};
    else
        *file = (BoughDiskFile){descriptor, .is_pipe = true};
    return ok;
}

ptrdiff_t bough_disk_read(const BoughDiskFile *file, uint64_t offset, void *buffer, size_t size) {
    int descriptor = (int)file->handle;
    return TEMP_FAILURE_RETRY(file->is_pipe ? read(descriptor, buffer, size)
                                            : pread(descriptor, buffer, size, (off_t)offset));
}

void bough_disk_close(const BoughDiskFile *file) {
    close((int)file->handle);
}

bool bough_write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            TEMP_FAILURE_RETRY(write(descriptor, (const char *)bytes + done, size - done));
        if (count < 0) return false;
        done += (size_t)count;
    }
    return true;
}

size_t bough_disk_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const uint64_t facts[] = {status.st_ino, (uint64_t)status.st_size,
                              (uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec};
    return (size_t)bough_hash_bytes(facts, sizeof facts) | 1;
}

bool bough_disk_can_read(const char *path) {
    return access(path, R_OK) == 0;
}

bool bough_disk_real_path(const char *path, char out[BOUGH_PATH_SIZE]) {
    return realpath(path, out) != NULL;
}

void bough_disk_list(const char *folder, void (*add)(void *context, const char *name),
                     void *context) {
    DIR *stream = opendir(folder);
    if (!stream) return;
    for (const struct dirent *item; (item = readdir(stream));) add(context, item->d_name);
    closedir(stream);
}

bool bough_make_folders_of(const char *path, BoughError *error) {
    char *folder = bough_copy_text(path);
    if (!folder) return bough_fail_memory(error);
    bool ok = true;
    for (char *slash = folder; ok && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ok = mkdir(folder, 0700) == 0 || errno == EEXIST ||
             bough_fail_system(error, "cannot make the folder", folder);
        *slash = '/';
    }
    bough_free(folder);
    return ok;
}

FILE *bough_disk_create_stream(const char *path) {
    return fopen(path, "we");
}
