// A page's files have one owner, and only their permissions to keep.
#include "../posix/ownership_internal.h"

bool bough_keep_ownership(int descriptor, const char *path, const struct stat *old,
                          BoughError *error) {
    (void)path, (void)error;
    fchmod(descriptor, old->st_mode & 0777);
    return true;
}
