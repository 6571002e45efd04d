// For systems whose files have no mode; posix/runnable.c takes this file's place.
#include "bundle.h"

bool make_runnable(const char *path, BoughError *error) {
    (void)path, (void)error;
    return true;
}
