// Each folder is opened from the one above it without following links, and each file is made new.
#include "../out_folder.h"

#include "../../../object/platform/path_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// The folder that holds `path`'s file, made if need be, or else -1 with errno set.
static int open_folder_of(const char *top, char *path) {
    int folder = open(top, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (char *slash; folder >= 0 && (slash = strchr(path, '/')); path = slash + 1) {
        if (slash == path) continue;
        *slash = '\0';
        int below = mkdirat(folder, path, 0777) == 0 || errno == EEXIST
                        ? openat(folder, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
                        : -1;
        int cause = errno;
        *slash = '/';
        close(folder);
        errno = cause;
        folder = below;
    }
    return folder;
}

// Leaves no file if it fails, and errno set.
static bool write_new_file(int folder, const char *name, const char *bytes, size_t size) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return false;
    ssize_t written = 0;
    for (; size && (written = write(file, bytes, size)) > 0; size -= (size_t)written)
        bytes += written;
    if (close(file) == 0 && !size) return true;
    int cause = errno;
    unlinkat(folder, name, 0);
    errno = cause;
    return false;
}

// A rename replaces a link itself, and leaves the old file whole until then.
static bool replace_file(int folder, const char *name, const char *bytes, size_t size) {
    char temporary[48];
    snprintf(temporary, sizeof temporary, ".bough-extract-%ld", (long)getpid());
    if (!write_new_file(folder, temporary, bytes, size)) return false;
    if (renameat(folder, temporary, folder, name) == 0) return true;
    int cause = errno;
    unlinkat(folder, temporary, 0);
    errno = cause;
    return false;
}

bool write_below(const char *folder, char *path, const char *bytes, size_t size, bool replaces) {
    int home = open_folder_of(folder, path);
    if (home < 0) return false;
    bool ok = (replaces ? replace_file : write_new_file)(home, bough_path_name(path), bytes, size);
    int cause = errno;
    close(home);
    errno = cause;
    return ok;
}
