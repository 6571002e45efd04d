#include "../bundle.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool make_runnable(const char *path, BoughError *error) {
    struct stat status;
    if (stat(path, &status) == 0 &&
        chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2) == 0)
        return true;
    bough_fail(error, BOUGH_ERROR_IO, "cannot let it be run: %s", strerror(errno));
    return bough_error_in_file(error, path);
}
