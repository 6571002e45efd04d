#include "../failure_internal.h"

#include <errno.h>
#include <string.h>

BoughSystemFailure bough_system_failure(void) {
    return errno == ENOENT ? BOUGH_SYSTEM_MISSING : BOUGH_SYSTEM_OTHER;
}

void bough_set_system_failure(BoughSystemFailure failure) {
    errno = failure == BOUGH_SYSTEM_MISSING ? ENOENT : EIO;
}

bool bough_fail_system(BoughError *error, const char *action, const char *path) {
    char words[128];
    int number = errno;
#ifdef __GLIBC__
    const char *reason = strerror_r(number, words, sizeof words);
#else
    const char *reason = strerror_r(number, words, sizeof words) ? "unknown error" : words;
#endif
    bough_fail(error, number == ENOMEM ? BOUGH_ERROR_MEMORY : BOUGH_ERROR_IO, "%s: %s", action,
               reason);
    return bough_error_in_file(error, path);
}
